//! Finds a time among keys, and interpolates between them.

use glam::{DVec3, Quat, Vec2, Vec3};

use crate::json::Interpolation;
use crate::tree::unit_rotation;

/// Where a time lies among a list of keys. Before the first and after the last, `from` equals `to`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub from: usize,
    pub to: usize,
    /// From 0 at `from` towards 1 at `to`.
    pub weight: f64,
    seconds_apart: f64,
}

impl Cursor {
    /// `times` is not empty, and does not fall.
    pub fn new(times: &[f32], time: f64) -> Self {
        // Rounded as the keys were, so that a step that lies on a frame shows in that frame.
        let passed = times.partition_point(|&key| key <= time as f32);
        let from = passed.saturating_sub(1);
        let to = passed.min(times.len() - 1);
        let seconds_apart = f64::from(times[to]) - f64::from(times[from]);
        let elapsed = (time - f64::from(times[from])).max(0.0);
        let weight = if from == to { 0.0 } else { elapsed / seconds_apart };
        Self { from, to, weight, seconds_apart }
    }

    /// In `f64`, so that motion far from the origin is as smooth as near it.
    #[inline]
    pub fn between(&self, from: Vec3, to: Vec3) -> DVec3 {
        from.as_dvec3() + (to.as_dvec3() - from.as_dvec3()) * self.weight
    }
}

/// One channel's values: a row for each key, or for a spline three: its in-tangent, value and out-tangent.
#[derive(Clone, Copy)]
pub struct Keys<'a> {
    pub values: &'a [f32],
    /// From one row to the next.
    pub stride: usize,
    pub interpolation: Interpolation,
}

impl Keys<'_> {
    #[inline]
    pub fn component(&self, at: &Cursor, component: usize) -> f64 {
        let value = |row: usize| f64::from(self.values[row * self.stride + component]);
        let t = at.weight;
        match self.interpolation {
            Interpolation::Step => value(at.from),
            Interpolation::Linear => value(at.from) + (value(at.to) - value(at.from)) * t,
            Interpolation::CubicSpline => {
                let start = value(3 * at.from + 1);
                let leaving = value(3 * at.from + 2);
                let arriving = value(3 * at.to);
                let end = value(3 * at.to + 1);
                let tangents = at.seconds_apart * t * (1.0 - t) * ((1.0 - t) * leaving - t * arriving);
                start + (end - start) * t * t * (3.0 - 2.0 * t) + tangents
            }
        }
    }

    #[inline]
    pub fn vector(&self, at: &Cursor) -> DVec3 {
        DVec3::new(self.component(at, 0), self.component(at, 1), self.component(at, 2))
    }

    /// Linear keys are of unit length.
    #[inline]
    pub fn rotation(&self, at: &Cursor) -> Quat {
        if self.interpolation != Interpolation::Linear {
            return unit_rotation([0, 1, 2, 3].map(|component| self.component(at, component) as f32));
        }
        let from = Quat::from_slice(&self.values[at.from * self.stride..]);
        let to = Quat::from_slice(&self.values[at.to * self.stride..]);
        if from == to { from } else { slerp(from, to, at.weight as f32) }
    }
}

/// Down to this cosine between two keys, the series in [`slerp`] is exact in single precision.
const NEAR: f32 = 0.9;

/// Neighbouring keys are nearly always close, and then need no trigonometry: sin(tθ) / sin θ is
/// t (1 + b₁ (1 + b₂ (1 + …))), where bᵢ = (t² − i²) (cos θ − 1) / (i (2i + 1)).
#[inline]
fn slerp(from: Quat, to: Quat, t: f32) -> Quat {
    let cosine = from.dot(to);
    if cosine.abs() < NEAR {
        return from.slerp(to, t).normalize();
    }
    let t = Vec2::new(1.0 - t, t);
    let b = |i: f32| (t * t - i * i) * ((cosine.abs() - 1.0) * (i * (2.0 * i + 1.0)).recip());
    let weights = t * (1.0 + b(1.0) * (1.0 + b(2.0) * (1.0 + b(3.0) * (1.0 + b(4.0)))));
    from * weights.x + to * weights.y.copysign(cosine)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slerp_turns_evenly_the_short_way() {
        let from = Quat::from_rotation_y(0.7);
        for degrees in 0..180 {
            let angle = (degrees as f32).to_radians();
            let to = from * Quat::from_rotation_x(angle);
            for t in [0.0, 0.1, 0.5, 0.8, 1.0] {
                let expected = from * Quat::from_rotation_x(t * angle);
                assert!(slerp(from, to, t).abs_diff_eq(expected, 1e-6), "{degrees}°, {t}");
                assert!(slerp(from, -to, t).abs_diff_eq(expected, 1e-6), "{degrees}°, {t}");
            }
        }
    }
}
