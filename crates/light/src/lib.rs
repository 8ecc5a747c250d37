//! Point, spot and directional lights, with the falloff of `KHR_lights_punctual`, and area lights.
//!
//! ```
//! use glam::{DVec3, Vec3};
//! use lampgrid_light::Light;
//!
//! let lamp = Light::point(DVec3::new(0.0, 2.0, 0.0), 100.0);
//! assert_eq!(lamp.irradiance(DVec3::ZERO, Vec3::Y), Vec3::splat(25.0));
//! ```

mod area;
mod bounds;
mod falloff;
mod kind;
mod light;
mod outline;

pub use area::axes_across;
pub use bounds::LightBounds;
pub use falloff::Incident;
pub use kind::LightKind;
pub use light::{Layers, Light, LightError, LightId, ProfileId, ProfileUse};
pub use outline::Outline;
