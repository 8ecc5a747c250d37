//! How a light varies with direction: by a measured luminaire's IES file, or by a picture.
//!
//! A [`Profile`] gives shares from 0 to 1, so a light's bounds hold with it as without it.
//!
//! ```
//! use glam::Vec3;
//! use lampgrid_profile::Profile;
//!
//! // 800 cd straight ahead, and none at a right angle.
//! let profile = Profile::from_ies(b"TILT=NONE\n1 -1 1 2 1 1 2 0 0 0\n1 1 10\n0 90\n0\n800 0")?;
//! let candela = profile.peak() * profile.towards(Vec3::new(1.0, 0.0, -1.0)).x;
//! assert!((candela - 400.0).abs() < 0.1);
//! # Ok::<(), lampgrid_profile::ProfileError>(())
//! ```

mod error;
mod ies;
mod picture;
mod profile;
mod web;

pub use self::error::ProfileError;
pub use self::profile::{Layout, Profile};
