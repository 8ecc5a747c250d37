//! Fog, as scenes and engines both take it.

use lampgrid::Fog;

use crate::border::{self, Growing, struct_size};
use crate::status::{LampgridStatus, Result};
use crate::values::{LampgridVec3, unless_zero};

/// Air that scatters light once on its way to the camera. By default it is white and even, and of no density.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridFog {
    pub struct_size: u32,
    /// The share of light that it takes out of a ray, for each unit of length.
    pub density: f32,
    /// The share of that which it scatters rather than absorbs.
    pub color: LampgridVec3,
    /// From -0.95 to 0.95. Above 0 it glows most around a light that the camera faces.
    pub anisotropy: f32,
    /// It ends this far from the camera.
    pub range: f32,
    /// Above its base it thins by a factor of e over each such height; 0 is even fog.
    pub falloff_height: f32,
    /// The y up to which it has its whole density.
    pub base_height: f64,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Growing for LampgridFog {}

impl Default for LampgridFog {
    fn default() -> Self {
        let Fog { density, color, anisotropy, range, base_height, falloff_height, .. } = Fog::even(0.0);
        Self {
            struct_size: struct_size::<Self>(),
            density,
            color: color.into(),
            anisotropy,
            range,
            falloff_height: falloff_height.unwrap_or_default(),
            base_height,
        }
    }
}

impl From<LampgridFog> for Fog {
    fn from(given: LampgridFog) -> Self {
        let mut fog = Self::even(given.density);
        fog.color = given.color.into();
        fog.anisotropy = given.anisotropy;
        fog.range = given.range;
        fog.falloff_height = unless_zero(given.falloff_height);
        fog.base_height = given.base_height;
        fog
    }
}

pub(crate) unsafe fn read_fog(fog: *const LampgridFog) -> Result<Option<Fog>> {
    // SAFETY: the caller's promise.
    Ok(unsafe { border::read_optional(fog, "fog") }?.map(Fog::from))
}

/// Fills a fog of `size` bytes with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_fog_defaults(fog: *mut LampgridFog, size: usize) -> LampgridStatus {
    // SAFETY: the caller's promise.
    unsafe { border::write_defaults(fog, size) }
}
