use lampgrid_grid::{Footprint, Grid, Volume};
use lampgrid_light::{Light, LightId};

use crate::ClusterError;

/// The sphere or cone outside which `light` gives nothing, or less than `cutoff_lux`. A dark light has
/// none, and that of a directional light is an endless sphere.
#[inline]
pub fn lit_volume(light: &Light, cutoff_lux: f32) -> Option<Volume> {
    let bounds = light.bounds(cutoff_lux)?;
    Some(Volume::cone(bounds.center, bounds.axis, bounds.radius, bounds.half_angle))
}

/// Whether the light is in every cell. Such lights are kept apart from those with a footprint.
#[inline]
pub(crate) fn is_sun(light: &Light) -> bool {
    light.kind.is_directional() && light.peak_intensity() > 0.0
}

/// The cells of a point or spot light that is not dark.
#[inline]
pub(crate) fn footprint(grid: &Grid, light: &Light, cutoff_lux: f32) -> Option<Footprint> {
    if light.kind.is_directional() {
        return None;
    }
    lit_volume(light, cutoff_lux).map(|volume| grid.footprint(&volume))
}

#[inline]
pub(crate) fn validate(id: LightId, light: &Light) -> Result<(), ClusterError> {
    light.validate().map_err(|cause| ClusterError::Light(id, cause))
}
