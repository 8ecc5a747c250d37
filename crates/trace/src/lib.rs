//! Ray queries on a scene, and the hierarchy that the GPU reads.
//!
//! [`SceneBvh`] follows a [`Scene`](lampgrid_scene::Scene) through its edits. It has two levels,
//! both of four-wide nodes in one array: a tree over the instances, and a tree for each mesh.
//!
//! ```
//! use glam::{DVec3, Vec3};
//! use lampgrid_scene::{Instance, Layers, Material, Mesh, Scene, Transform};
//! use lampgrid_trace::{SceneBvh, Ray};
//!
//! let mut scene = Scene::new();
//! let material = scene.add_material(Material::default())?;
//! let roof = scene.add_mesh(Mesh::cuboid(Vec3::new(-1.0, 2.0, -1.0), Vec3::new(1.0, 3.0, 1.0), material))?;
//! scene.add_instance(Instance::new(roof, Transform::IDENTITY))?;
//!
//! let mut bvh = SceneBvh::default();
//! bvh.sync(&scene, DVec3::ZERO);
//! assert!(bvh.any(Ray::new(Vec3::ZERO, Vec3::Y, 10.0), Layers::ALL, |_| true));
//! assert!(!bvh.any(Ray::new(Vec3::ZERO, Vec3::X, 10.0), Layers::ALL, |_| true));
//! # Ok::<(), lampgrid_scene::SceneError>(())
//! ```

mod box_tree;
mod build;
mod cone;
mod disc;
mod flat_tree;
mod gpu_instance;
mod mesh_tree;
mod node;
mod ray;
mod scene_bvh;
mod slivers;
mod smallness;
mod store;

pub use box_tree::BoxTree;
pub use cone::{Cone, ConeHit};
pub use disc::DiscSamples;
pub use flat_tree::FlatRoots;
pub use gpu_instance::GpuInstance;
pub use mesh_tree::{MeshTree, Triangle};
pub use node::{Aabb, Node};
pub use ray::{Hit, Ray};
pub use scene_bvh::SceneBvh;
pub use store::{Edits, Store};

/// The former name of [`SceneBvh`].
#[deprecated(note = "renamed to `SceneBvh`")]
pub type Geometry = SceneBvh;

/// The former name of [`GpuInstance`].
#[deprecated(note = "renamed to `GpuInstance`")]
pub type Placement = GpuInstance;
