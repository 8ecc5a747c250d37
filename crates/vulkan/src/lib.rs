//! lampgrid's stages on Vulkan 1.3.
//!
//! [`Stages`] records a frame into a command buffer that it is given, on a [`Device`] that may be
//! borrowed. [`Lighting`] does so for an engine that keeps its own scene, and [`Headless`] has a
//! device and a queue of its own:
//!
//! ```
//! use glam::{DVec3, Vec3};
//! use lampgrid_frame::{Backend, Settings, View};
//! use lampgrid_scene::{Camera, Instance, Light, Material, Mesh, Scene, Transform};
//!
//! let mut scene = Scene::new();
//! let grey = scene.add_material(Material::diffuse(Vec3::splat(0.5)))?;
//! let floor = scene.add_mesh(Mesh::cuboid(Vec3::new(-5.0, -1.0, -5.0), Vec3::new(5.0, 0.0, 5.0), grey))?;
//! scene.add_instance(Instance::new(floor, Transform::IDENTITY))?;
//! scene.add_light(Light::point(DVec3::new(0.0, 2.0, 0.0), 100.0))?;
//! let camera = Camera::looking_at(DVec3::new(0.0, 4.0, 6.0), DVec3::ZERO, Vec3::Y, 0.8);
//!
//! let mut backend = lampgrid_vulkan::Headless::new()?;
//! backend.draw(&scene, &View::new(camera, 64, 36)?, &Settings::default())?;
//! assert!(backend.image()?.pixels()[18 * 64 + 32][0] > 1.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod engine;
mod gpu;
mod headless;
mod lighting;
mod stages;

pub use ash;
pub use engine::{Caster, GBuffer, GLSL, Indices, Masks, Occlusion, Outputs, WGSL};
#[cfg(feature = "window")]
pub use gpu::window::Window;
pub use gpu::{Device, DeviceDesc, Features, devices};
pub use gpu_allocator;
pub use headless::Headless;
pub use lighting::Lighting;
pub use stages::{Report, Stages};
