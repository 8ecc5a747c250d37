//! The frame's stages on threads: the twin against which the shaders are tested, and the backend
//! for machines with no GPU. `frame.rs` has the order of the passes, and each pass is a module.
//!
//! ```
//! use glam::{DVec3, Vec3};
//! use lampgrid_cpu::Cpu;
//! use lampgrid_frame::{Backend, Settings, View};
//! use lampgrid_scene::{Camera, Scene};
//!
//! let camera = Camera::looking_at(DVec3::new(0.0, 2.0, 5.0), DVec3::ZERO, Vec3::Y, 0.8);
//! let mut cpu = Cpu::new();
//! cpu.draw(&Scene::new(), &View::new(camera, 64, 36)?, &Settings::default())?;
//! assert_eq!(cpu.picture()?.pixels.len(), 64 * 36);
//! # Ok::<(), lampgrid_frame::RenderError>(())
//! ```

mod area_shading;
mod area_shadow;
mod backend;
mod blend;
mod brdf;
mod clusters;
mod cull;
mod explain;
mod external;
mod face;
mod fog;
mod frame;
mod gbuffer;
mod guide;
mod intersection;
mod lighting;
mod means;
mod mirror;
mod occluders;
mod pages;
mod point;
mod reach;
mod receivers;
mod residual;
mod shade;
mod shadow;
mod sheen;
mod sky;
mod smoothing;
mod subscene;
mod texture;
mod tracer;
mod viewport;

pub use backend::Cpu;
pub use explain::{Contribution, Explanation, Reason};
pub use external::Shade;
pub use subscene::{Sheet, Subscene};
