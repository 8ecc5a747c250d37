use lampgrid_grid::{Footprint, Grid, Volume};
use lampgrid_light::{Light, LightId, LightKind};

use crate::ClusterError;

/// The sphere or cone outside which `light` gives nothing, or less than `cutoff_lux`. A dark light has
/// none, and that of a directional light is an endless sphere.
#[inline]
pub fn lit_volume(light: &Light, cutoff_lux: f32) -> Option<Volume> {
    (light.peak_intensity() > 0.0).then(|| {
        let radius = f64::from(light.effective_range(cutoff_lux));
        match light.kind {
            LightKind::Spot { outer_angle, .. } => {
                let (axis, mut half_angle) = (light.direction.as_dvec3(), f64::from(outer_angle));
                // A valid direction may be a little too long, which widens the cone that it lights.
                if axis.length_squared() > 1.0 + 1e-6 {
                    half_angle = (half_angle.cos() / axis.length()).acos();
                }
                Volume::cone(light.position, axis, radius, half_angle)
            }
            _ => Volume::sphere(light.position, radius),
        }
    })
}

/// Whether the light is in every cell. Such lights are kept apart from those with a footprint.
#[inline]
pub(crate) fn is_sun(light: &Light) -> bool {
    light.kind == LightKind::Directional && light.peak_intensity() > 0.0
}

/// The cells of a point or spot light that is not dark.
#[inline]
pub(crate) fn footprint(grid: &Grid, light: &Light, cutoff_lux: f32) -> Option<Footprint> {
    if light.kind == LightKind::Directional {
        return None;
    }
    lit_volume(light, cutoff_lux).map(|volume| grid.footprint(&volume))
}

#[inline]
pub(crate) fn validate(id: LightId, light: &Light) -> Result<(), ClusterError> {
    light.validate().map_err(|cause| ClusterError::Light(id, cause))
}
