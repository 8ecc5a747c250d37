//! A point that receives light, and how much of each light it takes.

use glam::Vec3;
use lampgrid_frame::PackedLight;
use lampgrid_scene::{Incident, Layers};

/// Light that falls on a triangle at less than this cosine may be cut off by the triangles beside it.
const GRAZING: f32 = 0.05;

/// All that clustering, the mask and the sum of light know of a receiver.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    /// From the frame's origin.
    pub position: Vec3,
    /// Of unit length, or zero for a point that faces each light in turn.
    pub normal: Vec3,
    /// The normal that decides which lights it faces: on a smooth surface, that of the vertices.
    pub smooth_normal: Vec3,
    /// How far along `normal` a ray to a grazing light starts, to clear the facets of a smooth surface.
    /// It is negative on a leaf with bent normals, where it leads to the other side.
    pub bulge: f32,
    /// Shadow rays start this far along the normal.
    pub lift: f32,
    pub layers: Layers,
    /// Lights that give fewer lux than this are left to the residual irradiance of a full cell.
    pub fade_threshold: f32,
}

/// An item of an array of receivers. It may be a gap, as a pixel of the sky is.
pub(crate) trait AsPoint: Sync {
    fn point(&self) -> Option<&Point>;
}

impl AsPoint for Point {
    fn point(&self) -> Option<&Point> {
        Some(self)
    }
}

impl<T: AsPoint> AsPoint for Option<T> {
    fn point(&self) -> Option<&Point> {
        self.as_ref()?.point()
    }
}

impl Point {
    /// A point on every layer that is already clear of its surface.
    pub fn new(position: Vec3, normal: Vec3) -> Self {
        Self {
            position,
            normal,
            smooth_normal: normal,
            bulge: 0.0,
            lift: 0.0,
            layers: Layers::ALL,
            fade_threshold: 0.0,
        }
    }

    /// Where a ray to a light in this direction starts.
    pub fn ray_origin(&self, towards: Vec3) -> Vec3 {
        let facing = self.normal.dot(towards);
        let share =
            if self.bulge < 0.0 { f32::from(facing < 0.0) } else { (1.0 - facing / GRAZING).clamp(0.0, 1.0) };
        self.position + self.normal * (self.lift + self.bulge * share)
    }

    /// The normal of the horizon, under which no part of a light in this direction counts.
    pub fn zenith(&self, towards: Vec3) -> Vec3 {
        if self.normal.dot(towards) > 0.0 {
            self.normal
        } else if self.bulge < 0.0 {
            -self.normal
        } else {
            self.smooth_normal
        }
    }

    /// Whether a shadow map, which knows only the flat triangle, would be wrong about a light in this direction.
    pub fn is_grazed(&self, towards: Vec3) -> bool {
        self.normal.dot(towards) <= if self.bulge > 0.0 { GRAZING } else { 0.0 }
    }

    /// The normal on which its light is measured; zero if it faces each light in turn.
    #[inline]
    pub fn facing(&self) -> Vec3 {
        if self.normal == Vec3::ZERO { Vec3::ZERO } else { self.smooth_normal }
    }

    /// The cosine of the angle at which light from `towards` arrives.
    #[inline]
    pub fn cosine(&self, towards: Vec3) -> f32 {
        if self.normal == Vec3::ZERO { 1.0 } else { self.smooth_normal.dot(towards) }
    }

    /// The fraction of a light that would be shaded if nothing stood in its way.
    #[inline]
    pub fn weight(&self, light: &PackedLight, incident: &Incident, cutoff_lux: f32) -> f32 {
        if !light.lit_layers().meets(self.layers) {
            return 0.0;
        }
        let lux = incident.lux.max_element();
        let kept = if light.is_area() {
            light.area_weight(self.position, self.facing(), incident, cutoff_lux)
        } else {
            cutoff_weight(light, lux * self.cosine(incident.towards), cutoff_lux)
        };
        kept * threshold_weight(light, lux, self.fade_threshold)
    }
}

/// Falls from 1 at twice `limit` to 0 at `limit`.
#[inline]
fn fade_out(lux: f32, limit: f32) -> f32 {
    (lux / limit - 1.0).clamp(0.0, 1.0)
}

/// The fraction of a light that the cut-off keeps, where it gives `lux`.
#[inline]
pub(crate) fn cutoff_weight(light: &PackedLight, lux: f32, cutoff_lux: f32) -> f32 {
    if cutoff_lux > 0.0 && !light.is_directional() { fade_out(lux, cutoff_lux) } else { f32::from(lux > 0.0) }
}

/// The same for any light, at a point that faces it.
#[inline]
pub(crate) fn kept_in_air(light: &PackedLight, position: Vec3, incident: &Incident, cutoff_lux: f32) -> f32 {
    if light.is_area() {
        return light.area_weight(position, Vec3::ZERO, incident, cutoff_lux);
    }
    cutoff_weight(light, incident.lux.max_element(), cutoff_lux)
}

/// Whether a full cell may fade this light into its residual irradiance, which knows no layers.
pub(crate) fn may_fade(light: &PackedLight) -> bool {
    !light.is_directional() && light.lit_layers() == Layers::ALL
}

/// The fraction of a light that is shaded by itself, rather than through the residual irradiance.
#[inline]
pub(crate) fn threshold_weight(light: &PackedLight, lux: f32, fade_threshold: f32) -> f32 {
    if fade_threshold > 0.0 && may_fade(light) { fade_out(lux, fade_threshold) } else { 1.0 }
}
