//! Where a light gives anything at all.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::DVec3;

use crate::{Light, LightKind};

/// The part of a sphere that lies within an angle of an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LightBounds {
    /// The sphere's centre.
    pub center: DVec3,
    /// The sphere's radius, which may be infinite.
    pub radius: f64,
    /// The axis, of about unit length.
    pub axis: DVec3,
    /// The angle in radians; π for the whole sphere.
    pub half_angle: f64,
}

impl Light {
    /// The distance beyond which the light gives nothing, or less than `cutoff_lux`. It is infinite
    /// for a directional light, and for an endless one when the cut-off is 0.
    #[inline]
    pub fn effective_range(&self, cutoff_lux: f32) -> f32 {
        if self.kind.is_directional() {
            return f32::INFINITY;
        }
        let faded = if cutoff_lux > 0.0 {
            self.kind.extent() + (self.peak_intensity() / cutoff_lux).sqrt()
        } else {
            f32::INFINITY
        };
        self.range.map_or(faded, |range| range.min(faded))
    }

    /// The former name of [`effective_range`](Self::effective_range).
    #[deprecated(note = "renamed to `effective_range`")]
    #[inline]
    pub fn reach(&self, cutoff_lux: f32) -> f32 {
        self.effective_range(cutoff_lux)
    }

    /// The sphere or cone outside which the light gives nothing, or less than `cutoff_lux`. A dark
    /// light has none, and that of a directional light is an endless sphere.
    #[inline]
    pub fn bounds(&self, cutoff_lux: f32) -> Option<LightBounds> {
        let axis = self.direction.as_dvec3();
        let half_angle = match self.kind {
            LightKind::Point | LightKind::Directional | LightKind::Sphere { .. } | LightKind::Tube { .. } => {
                PI
            }
            LightKind::Rectangle { .. } | LightKind::Disc { .. } => FRAC_PI_2,
            LightKind::Spot { outer_angle, .. } => lit_half_angle(axis, outer_angle.into()),
        };
        let radius = self.effective_range(cutoff_lux).into();
        (self.peak_intensity() > 0.0).then_some(LightBounds {
            center: self.position,
            radius,
            axis,
            half_angle,
        })
    }
}

/// A valid direction may be a little too long, which widens the cone that it lights.
#[inline]
fn lit_half_angle(axis: DVec3, outer_angle: f64) -> f64 {
    if axis.length_squared() > 1.0 + 1e-6 { (outer_angle.cos() / axis.length()).acos() } else { outer_angle }
}
