//! Light from all around, made ready for a renderer.
//!
//! A [`SkyImage`] is split into its [suns](Sun) and a smooth rest. The rest is kept blurred for each
//! roughness, and as sets of [directions](SkyDirection) along which its shadows are tested. A [`Sky`] is
//! such an image with an intensity and a rotation.
//!
//! ```
//! use glam::Vec3;
//! use lampgrid_sky::{Sky, SkyImage};
//!
//! // Bright above the horizon, and black below.
//! let image = SkyImage::new(1, 2, vec![Vec3::ONE, Vec3::ZERO])?;
//! let sky = Sky::new(image).with_intensity(100.0);
//! assert!((sky.irradiance(Vec3::Y).x - 314.2).abs() < 2.0);
//! # Ok::<(), lampgrid_sky::SkyError>(())
//! ```

#[cfg(feature = "decode")]
mod decode;
mod directions;
mod error;
mod image;
mod lobe;
mod panorama;
mod prefilter;
mod sky;
mod suns;

pub use self::directions::SkyDirection;
pub use self::error::SkyError;
pub use self::image::SkyImage;
pub use self::lobe::Lobe;
pub use self::panorama::Panorama;
pub use self::sky::Sky;
pub use self::suns::Sun;
