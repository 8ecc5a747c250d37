//! Loads glTF 2.0 files into a [`Scene`](lampgrid_scene::Scene), plays their animations, and writes [edits](rewrite) back.
//!
//! ```
//! let file = br#"{
//!     "asset": {"version": "2.0"},
//!     "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 40}]}},
//!     "nodes": [{"translation": [0, 3, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
//!     "scenes": [{"nodes": [0]}]
//! }"#;
//! let mut loaded = lampgrid_gltf::load_bytes(file, None, &Default::default())?;
//! if loaded.rig.animation_count() > 0 {
//!     loaded.rig.pose(&mut loaded.scene, 0, 1.5)?;
//! }
//! assert_eq!(loaded.scene.lights().at(0).map(|light| light.position.y), Some(3.0));
//! # Ok::<(), lampgrid_gltf::GltfError>(())
//! ```

mod build;
mod camera;
mod channels;
mod container;
mod data;
mod error;
mod extensions;
mod fog;
mod geometry;
mod json;
mod layout;
mod lending;
mod light;
mod limits;
mod loaded;
mod material;
mod meshes;
mod names;
mod options;
mod profiles;
mod rewrite;
mod rig;
mod sky;
mod split;
mod tree;
mod warnings;

use std::path::Path;

use crate::data::{Data, Store};
pub use crate::error::{ErrorKind, GltfError};
pub use crate::loaded::Loaded;
pub use crate::names::Names;
pub use crate::options::Options;
pub use crate::rewrite::{Edit, Rewritten, SkyEdit, SkySource, rewrite};
pub use crate::rig::Rig;

/// Loads a `.gltf` or `.glb` file. Its contents tell which it is, not its name.
pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Loaded, GltfError> {
    let path = path.as_ref();
    let length = data::file_length(path)?;
    let (document, chunk) = container::open(&mut std::fs::File::open(path)?, length)?;
    let chunk = chunk.map(|range| Store::File { path: path.to_owned(), range });
    let mut loaded = build::build(&Data::new(&document, chunk, path.parent(), options)?, options)?;
    loaded.files.insert(0, path.to_owned());
    Ok(loaded)
}

/// Loads the contents of a `.gltf` or `.glb` file. The files that it names are sought in `folder`;
/// with `None`, no file is read.
pub fn load_bytes(bytes: &[u8], folder: Option<&Path>, options: &Options) -> Result<Loaded, GltfError> {
    let (document, chunk) = container::open(&mut std::io::Cursor::new(bytes), bytes.len() as u64)?;
    let chunk = chunk.map(|range| Store::Bytes(bytes[range.start as usize..range.end as usize].into()));
    build::build(&Data::new(&document, chunk, folder, options)?, options)
}
