//! lampgrid's stages on wgpu: Vulkan, Metal, Direct3D 12 and WebGPU.
//!
//! [`Stages`] records a frame into the caller's command encoder, on the caller's device. [`Lighting`]
//! does so for an engine that keeps its own scene, and [`Headless`] waits for each frame:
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
//! let mut backend = lampgrid_wgpu::Headless::new()?;
//! backend.draw(&scene, &View::new(camera, 64, 36)?, &Settings::default())?;
//! assert!(backend.image()?.pixels()[18 * 64 + 32][0] > 1.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A frame with shadow rays runs within WebGPU's default limits, with no optional feature.

mod adapters;
mod engine;
mod gpu;
mod headless;
mod lighting;
mod stages;
#[cfg(feature = "window")]
mod window;

pub use adapters::devices;
pub use engine::{BufferRange, Caster, GBuffer, Indices, Masks, Occlusion, Outputs};
pub use gpu::USEFUL_FEATURES;
pub use headless::Headless;
pub use lampgrid_gpu::{Report, WGSL};
pub use lighting::Lighting;
pub use stages::Stages;
pub use wgpu;
#[cfg(feature = "window")]
pub use window::Window;
