//! What the backends share: views, settings, images, statistics, and the [`Backend`] trait.
//!
//! ```
//! use glam::{DVec3, Vec3};
//! use lampgrid_frame::{Planner, Settings, View};
//! use lampgrid_scene::{Camera, Scene};
//!
//! let camera = Camera::looking_at(DVec3::new(0.0, 2.0, 5.0), DVec3::ZERO, Vec3::Y, 0.8);
//! let view = View::new(camera, 640, 360)?;
//! let plan = Planner::default().plan(&Scene::new(), &view, &Settings::default())?;
//! assert_eq!(plan.cutoff_lux, 0.0);
//! # Ok::<(), lampgrid_frame::RenderError>(())
//! ```

mod area_record;
mod backend;
mod bloom;
mod bounce;
mod changes;
mod device;
mod emitters;
mod error;
mod exposure;
mod fog;
mod guiding;
mod highlight;
mod image;
mod light_statistics;
mod live_bounce;
mod look;
mod material_statistics;
mod packed_light;
mod plan;
mod receiver;
mod settings;
mod sky_sampling;
mod tone_curves;
mod view;

pub use backend::{Backend, Stats};
pub use bloom::BloomLevel;
pub use bounce::{Bounce, BounceNode};
pub use changes::Changes;
pub use device::{DeviceChoice, DeviceInfo, DeviceKind, Opened};
pub use emitters::{EmitterLights, Emitters};
pub use error::RenderError;
pub use exposure::{exposure_scale, meter_stride};
pub use fog::FogGrid;
pub use guiding::Guiding;
pub use highlight::Highlight;
pub use image::{Image, Picture};
pub use lampgrid_cluster::{BlockOverflow, Capacity, Order};
pub use lampgrid_grid::Plane;
pub use lampgrid_reach::Bits;
pub use live_bounce::LiveBounce;
pub use look::{Background, Look};
pub use packed_light::PackedLight;
pub use plan::{Plan, Planner};
pub use receiver::Receiver;
pub use settings::{Assign, Overflow, Quality, Ranking, Settings, Shadows, Show, Surfaces};
pub use sky_sampling::SkySampling;
pub use view::{Region, View};
