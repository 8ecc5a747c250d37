//! lampgrid's GPU passes and their order, for any graphics API.
//!
//! A backend implements [`Encoder`](encoder::Encoder). A [`Recorder`] records frames through it and
//! reads their reports, and never waits. [`Blocking`] makes a [`Backend`](lampgrid_frame::Backend) of
//! that. `lampgrid-vulkan` and `lampgrid-wgpu` are built so; engines use those.

mod blocking;
mod capacities;
pub mod encoder;
mod engine_lights;
mod external;
mod fog;
mod gpu;
mod interface;
mod job;
mod live_bounce;
mod mirror;
mod order;
mod passes;
mod point_masks;
mod pool;
mod recorder;
mod reflections;
mod report;
mod samples;
mod scene_data;
mod supervision;
mod trial;

pub use blocking::{Blocking, Queue};
pub use engine_lights::EngineLights;
pub use external::{Caster, GBuffer, GLSL, Indices, Masks, Occlusion, WGSL};
pub use interface::ALL_PROGRAMS;
pub use job::{Delivery, Job, Outputs};
pub use passes::tone::OutputTextures;
pub use recorder::Recorder;
pub use report::{Pending, Report};
