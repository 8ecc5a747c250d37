//! An area light as one point sees it, and the light that it gives there.

use std::f32::consts::{PI, SQRT_2, TAU};

use glam::{Vec2, Vec3};

use crate::Incident;

/// An outline whose size over its distance is below this gives what a point would.
const POINT_SLOPE: f32 = 0.03;
/// An ellipse is summed as a polygon of equal area, which has few corners if its size over its distance is below this.
const COARSE_SLOPE: f32 = 0.3;
const FEW_CORNERS: u32 = 8;
const MANY_CORNERS: u32 = 24;
/// Below this sine, an angle over its sine comes from a series.
const SMALL_SINE: f32 = 0.1;

/// A flat parallelogram or ellipse of even luminance. Every area light looks like one from any point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// From the point that sees it.
    pub center: Vec3,
    /// From the centre to the middles of two sides. They need not be square to each other.
    pub axes: [Vec3; 2],
    /// Whether it is the ellipse within that parallelogram.
    pub is_round: bool,
    /// In cd/m² and linear RGB.
    pub luminance: Vec3,
    /// The share of the way to it, at its end, in which nothing counts as blocking it. The glowing surface
    /// that it stands for lies there.
    pub clearance: f32,
    /// Whether it only resembles its source, and so may poke through a wall that the source does not.
    pub is_fitted: bool,
}

impl Outline {
    /// A parallelogram of 1 cd/m².
    #[inline]
    pub fn parallelogram(center: Vec3, axes: [Vec3; 2]) -> Self {
        Self { center, axes, is_round: false, luminance: Vec3::ONE, clearance: 0.0, is_fitted: false }
    }

    /// An ellipse of 1 cd/m².
    #[inline]
    pub fn ellipse(center: Vec3, axes: [Vec3; 2]) -> Self {
        Self { is_round: true, ..Self::parallelogram(center, axes) }
    }

    /// Its point at coordinates from −1 to 1.
    #[inline]
    pub fn point(&self, at: Vec2) -> Vec3 {
        self.center + self.axes[0] * at.x + self.axes[1] * at.y
    }

    /// Its image under a linear map.
    #[inline]
    #[must_use]
    pub fn mapped(&self, map: impl Fn(Vec3) -> Vec3) -> Self {
        Self { center: map(self.center), axes: self.axes.map(map), ..*self }
    }

    /// Its size over its distance.
    #[inline]
    pub fn slope(&self) -> f32 {
        let [u, v] = self.axes;
        ((u.length_squared() + v.length_squared()) / self.center.length_squared()).sqrt()
    }

    /// Its area as it is seen along the unit vector `towards`.
    #[inline]
    pub fn area_along(&self, towards: Vec3) -> f32 {
        self.axes[0].cross(self.axes[1]).dot(towards).abs() * if self.is_round { PI } else { 4.0 }
    }

    /// The one direction, and the lux facing it, that stand in for it. That is exact from afar.
    #[inline]
    pub fn incident(&self) -> Incident {
        let (towards, distance) = self.center.normalize_and_length();
        let area = self.area_along(towards);
        let lux = self.luminance * (area / (distance * distance + area / PI).max(f32::MIN_POSITIVE));
        Incident { towards, distance: distance * (1.0 - self.clearance), lux }
    }

    /// The integral of the direction over its part above the horizon of `normal`, by Lambert's formula. Times the
    /// luminance, that is the irradiance vector. A zero normal has no horizon.
    pub fn light_vector(&self, normal: Vec3) -> Vec3 {
        let slope = self.slope();
        let height = |point: Vec3| if normal == Vec3::ZERO { 1.0 } else { normal.dot(point) };
        if slope < POINT_SLOPE {
            let (towards, distance) = self.center.normalize_and_length();
            return towards
                * (f32::from(height(towards) > 0.0) * self.area_along(towards) / (distance * distance));
        }
        let (count, first) = self.polygon(slope);
        let turn = Vec2::from_angle(TAU / count as f32);
        let mut at = first;
        let mut from = self.point(first);
        let mut sum = Vec3::ZERO;
        let mut sets = Vec3::ZERO;
        let mut rises = Vec3::ZERO;
        for corner in 1..=count {
            at = if corner == count { first } else { turn.rotate(at) };
            let to = self.point(at);
            let crossing = || from.lerp(to, height(from) / (height(from) - height(to)));
            match [from, to].map(|end| height(end) > 0.0) {
                [true, true] => sum += arc(from, to),
                [true, false] => {
                    sets = crossing();
                    sum += arc(from, sets);
                }
                [false, true] => {
                    rises = crossing();
                    sum += arc(rises, to);
                }
                [false, false] => {}
            }
            from = to;
        }
        let winding = self.axes[0].cross(self.axes[1]).dot(self.center);
        if winding == 0.0 { Vec3::ZERO } else { (sum + arc(sets, rises)) * (0.5 * winding.signum()) }
    }

    /// Lux on a surface with the unit `normal`, or on one that faces the light if that is zero.
    #[inline]
    pub fn irradiance(&self, normal: Vec3) -> Vec3 {
        let vector = self.light_vector(normal);
        self.luminance * if normal == Vec3::ZERO { vector.length() } else { vector.dot(normal).max(0.0) }
    }

    /// How many corners it is summed with, and the coordinates of the first.
    fn polygon(&self, slope: f32) -> (u32, Vec2) {
        if !self.is_round {
            return (4, Vec2::ONE);
        }
        let count = if slope < SQRT_2 * COARSE_SLOPE { FEW_CORNERS } else { MANY_CORNERS };
        let angle = TAU / count as f32;
        (count, Vec2::X * (angle / angle.sin()).sqrt())
    }
}

/// The angle between two points, along the normal of their plane.
#[inline]
fn arc(from: Vec3, to: Vec3) -> Vec3 {
    let scale = (from.length() * to.length()).max(f32::MIN_POSITIVE).recip();
    // Through the difference, so that a short edge keeps its precision.
    let normal = from.cross(to - from) * scale;
    let sine = normal.length();
    let cosine = from.dot(to) * scale;
    if sine < SMALL_SINE && cosine > 0.0 {
        normal * (1.0 + sine * sine * (1.0 / 6.0 + 0.075 * sine * sine))
    } else {
        normal * (sine.atan2(cosine) / sine.max(1e-20))
    }
}
