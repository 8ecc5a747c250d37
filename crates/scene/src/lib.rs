//! Meshes, instances, materials, lights and cameras, with handles and edits.
//!
//! A [`Scene`] checks whatever is put into it, and keeps a journal of edits, so that a renderer
//! does work only for what changed since its last [`Revision`].
//!
//! ```
//! use glam::{DVec3, Vec3};
//! use lampgrid_scene::{Instance, Light, Material, Mesh, Scene, Transform};
//!
//! let mut scene = Scene::new();
//! let grey = scene.add_material(Material::diffuse(Vec3::splat(0.5)))?;
//! let cube = scene.add_mesh(Mesh::cuboid(Vec3::ZERO, Vec3::ONE, grey))?;
//! let crate_ = scene.add_instance(Instance::new(cube, Transform::IDENTITY))?;
//! scene.add_light(Light::point(DVec3::new(0.0, 3.0, 0.0), 40.0))?;
//!
//! let seen = scene.instances().revision();
//! scene.move_instance(crate_, Transform::from_translation(DVec3::X))?;
//! assert_eq!(scene.instances().edited_since(seen), Some(&[crate_.index()][..]));
//! # Ok::<(), lampgrid_scene::SceneError>(())
//! ```

mod batch;
mod bounds;
mod camera;
mod deformer;
mod error;
mod fog;
mod instance;
mod material;
mod mesh;
mod profile;
mod replica;
mod scene;
mod sky;
mod table;
mod texture;
mod tone_map;
mod transform;

pub use bounds::Bounds;
pub use camera::{Camera, Lens};
pub use deformer::{CheckedDeformation, Deformation, Deformer, Influence, Morph, Skin};
pub use error::SceneError;
pub use fog::Fog;
pub use instance::Instance;
pub use lampgrid_light::{
    Incident, Layers, Light, LightId, LightKind, Outline, ProfileId, ProfileUse, axes_across,
};
pub use lampgrid_profile::{Profile, ProfileError};
pub use lampgrid_sky::{Lobe, Sky, SkyDirection, SkyError, SkyImage};
pub use material::{AlphaMode, Material};
pub use mesh::{Mesh, Part, Pose};
pub use replica::{Feed, Replica};
pub use scene::Scene;
pub use table::{Handle, Revision, Table};
pub use texture::{
    BlockFormat, BlockSource, Sampler, Texture, TextureUse, Wrap, linear_from_srgb, luminance,
    srgb_from_linear,
};
pub use tone_map::ToneMap;
pub use transform::Transform;

/// The former name of [`Revision`].
#[deprecated(note = "renamed to `Revision`")]
pub type Mark = Revision;
