//! Rules lights out for a whole run of neighbouring receivers at once.
//!
//! A cell lists every light that could matter anywhere in it, facing any way. Most endless lights are
//! far off and low, and give a surface less than the cut-off.

use glam::{Vec3, Vec3A};
use lampgrid_frame::PackedLight;

use crate::point::Point;

/// Bounds are loosened by this factor, so that rounding rules out no light that counts.
const MARGIN: f32 = 1.01;
/// Likewise, heights over the horizon are raised by this fraction of the distance.
const HORIZON_MARGIN: f32 = 1e-5;

/// The least and greatest positions and normals of some points.
pub(crate) struct PointBounds {
    positions: [Vec3A; 2],
    normals: [Vec3A; 2],
}

impl PointBounds {
    pub fn around<'a>(points: impl Iterator<Item = &'a Point>) -> Self {
        let widened = |[min, max]: [Vec3A; 2], low: Vec3A, high: Vec3A| [min.min(low), max.max(high)];
        let mut positions = [Vec3A::INFINITY, Vec3A::NEG_INFINITY];
        let mut normals = positions;
        for point in points {
            positions = widened(positions, point.position.into(), point.position.into());
            normals = if point.normal == Vec3::ZERO {
                [Vec3A::NEG_ONE, Vec3A::ONE]
            } else {
                widened(normals, point.smooth_normal.into(), point.smooth_normal.into())
            };
        }
        Self { positions, normals }
    }

    /// It is false only if the light's [weight](Point::weight) is 0 at every point.
    #[inline]
    pub fn may_be_lit_by(&self, light: &PackedLight, cutoff_lux: f32) -> bool {
        if light.is_directional() {
            return true;
        }
        // An area light counts as the worst point of the box around it.
        let extent = if light.is_area() { light.radius } else { 0.0 };
        let low = Vec3A::from(light.position) - self.positions[1] - extent;
        let high = Vec3A::from(light.position) - self.positions[0] + extent;
        let distance = low.max(-high).max(Vec3A::ZERO).length();
        let [least, greatest] = self.normals;
        let heights = (low * least).max(low * greatest).max(high * least).max(high * greatest);
        let height = (heights + HORIZON_MARGIN * low.abs().max(high.abs())).element_sum();
        // The cosine is at most height ÷ distance, and the lux that face the light candela ÷ distance².
        let cosine = (height / distance).min(1.0);
        let is_too_dim = MARGIN * light.emitted.max_element() * cosine < cutoff_lux * distance * distance;
        !(height < 0.0 || is_too_dim || distance > MARGIN * light.range())
    }
}
