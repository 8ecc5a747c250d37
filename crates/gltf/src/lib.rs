//! Loads glTF 2.0 files into a [`Scene`], and plays their animations.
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
mod container;
mod data;
mod error;
mod extensions;
mod geometry;
mod json;
mod layout;
mod light;
mod limits;
mod material;
mod rig;
mod split;
mod tree;
mod warnings;

use std::path::{Path, PathBuf};

use lampgrid_scene::{Bounds, Scene};

use crate::data::{Data, Store};
pub use crate::error::{ErrorKind, GltfError};
pub use crate::rig::Rig;

/// What to load, and what a file may ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The index of the scene. By default it is the one that the file names, or else the first.
    pub scene: Option<usize>,
    /// Lets URIs and symbolic links lead out of the file's folder. They never reach the network.
    pub allow_outside_files: bool,
    /// `(i, n)` loads part `i` of `n`, counted from 0. The parts are compact in space, hold about as
    /// many triangles each, and share no instance. Each has every light and camera.
    pub subscene: Option<(u32, u32)>,
    /// The most bytes of vertices, texels, instances and keys that the file may decode to. It is
    /// 16 GiB by default; lower it for files from strangers.
    pub memory_limit: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { scene: None, allow_outside_files: false, subscene: None, memory_limit: 16 << 30 }
    }
}

/// A file's scene, in its rest pose.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// What is drawn and what shines.
    pub scene: Scene,
    /// The cameras and animations.
    pub rig: Rig,
    /// One line for each kind of flaw that was mended and of feature that was left out.
    pub warnings: Vec<String>,
    /// The box around the whole scene at rest, even where only a [part](Options::subscene) is loaded.
    pub bounds: Bounds,
    /// The file itself, then every file that its buffers and images lie in.
    pub files: Vec<PathBuf>,
    /// The `exposure` in the scene's `extras`, in EV.
    pub exposure_ev: Option<f32>,
}

/// Loads a `.gltf` or `.glb` file. Its contents tell which it is, not its name.
pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Loaded, GltfError> {
    let path = path.as_ref();
    let length = data::file_length(path)?;
    let (document, chunk) = container::open(&mut std::fs::File::open(path)?, length)?;
    let chunk = chunk.map(|range| Store::File { path: path.to_owned(), range });
    let mut loaded = build::build(&Data::new(&document, chunk, path.parent(), options), options)?;
    loaded.files.insert(0, path.to_owned());
    Ok(loaded)
}

/// Loads the contents of a `.gltf` or `.glb` file. The files that it names are sought in `folder`;
/// with `None`, no file is read.
pub fn load_bytes(bytes: &[u8], folder: Option<&Path>, options: &Options) -> Result<Loaded, GltfError> {
    let (document, chunk) = container::open(&mut std::io::Cursor::new(bytes), bytes.len() as u64)?;
    let chunk = chunk.map(|range| Store::Bytes(bytes[range.start as usize..range.end as usize].into()));
    build::build(&Data::new(&document, chunk, folder, options), options)
}
