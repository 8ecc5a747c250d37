//! What fog does to a ray.

use std::f32::consts::PI;

use glam::{DVec3, Vec3};
use lampgrid_scene::Fog;
use lampgrid_trace::Ray;

/// Below this, 1 − exp(−x) is lost in rounding.
const THIN: f32 = 1e-3;

/// A camera's ray up to where the fog ends for it.
#[derive(Clone, Copy)]
pub(super) struct Column {
    pub origin: Vec3,
    /// A unit vector.
    pub direction: Vec3,
    pub length: f32,
}

/// Fog as seen from the frame's origin.
pub(super) struct Medium {
    pub fog: Fog,
    base_height: f32,
    /// 0 for even fog.
    inverse_falloff: f32,
}

pub(super) fn opacity_of(optical_depth: f32) -> f32 {
    if optical_depth < THIN { optical_depth } else { 1.0 - (-optical_depth).exp() }
}

impl Medium {
    pub fn new(fog: Fog, origin: DVec3) -> Self {
        Self {
            fog,
            base_height: (fog.base_height - origin.y).clamp(-1e17, 1e17) as f32,
            inverse_falloff: fog.falloff_height.map_or(0.0, f32::recip),
        }
    }

    /// Up to a surface at `distance`, which like the ray is in units of depth.
    pub fn column_along(&self, ray: Ray, distance: f32) -> Column {
        let stretch = ray.direction.length();
        let length = (distance.min(ray.length) * stretch).min(self.fog.range);
        Column { origin: ray.origin, direction: ray.direction / stretch, length }
    }

    /// Over `span` of a column, from `start` on. Heights are counted in falloffs above the base.
    pub fn optical_depth(&self, column: &Column, start: f32, span: f32) -> f32 {
        let climb = column.direction.y * span * self.inverse_falloff;
        let first = (column.origin.y + column.direction.y * start - self.base_height) * self.inverse_falloff;
        let low = first.min(first + climb);
        let rise = climb.abs().max(1e-20);
        let below = (-low).max(0.0).min(rise);
        self.fog.density * span * ((below + (-low.max(0.0)).exp() * opacity_of(rise - below)) / rise)
    }

    /// Henyey and Greenstein's, for the cosine of the angle through which light is turned.
    pub fn phase(&self, cosine: f32) -> f32 {
        let g = self.fog.anisotropy;
        let squared = 1.0 + g * g - 2.0 * g * cosine;
        (1.0 - g * g) / (4.0 * PI * squared * squared.sqrt())
    }
}
