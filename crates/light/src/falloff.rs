use glam::{DVec3, Vec3};

use crate::{Light, LightKind};

/// A light as one point receives it, before any shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Incident {
    /// The unit vector from the point to the light.
    pub towards: Vec3,
    /// The distance to the light; infinite for a directional one.
    pub distance: f32,
    /// Lux, in linear RGB, on a surface that faces the light.
    pub lux: Vec3,
}

impl Light {
    /// The intensity of the brightest colour channel.
    #[inline]
    pub fn peak_intensity(&self) -> f32 {
        self.intensity * self.color.max_element()
    }

    /// The distance beyond which the light gives nothing, or less than `cutoff_lux`. It is infinite
    /// for a directional light, and for an endless one when the cut-off is 0.
    #[inline]
    pub fn effective_range(&self, cutoff_lux: f32) -> f32 {
        if self.kind == LightKind::Directional {
            return f32::INFINITY;
        }
        let faded =
            if cutoff_lux > 0.0 { (self.peak_intensity() / cutoff_lux).sqrt() } else { f32::INFINITY };
        self.range.map_or(faded, |range| range.min(faded))
    }

    /// The former name of [`effective_range`](Self::effective_range).
    #[deprecated(note = "renamed to `effective_range`")]
    #[inline]
    pub fn reach(&self, cutoff_lux: f32) -> f32 {
        self.effective_range(cutoff_lux)
    }

    /// The `[scale, offset]` for which the cone's factor is `saturate(cos θ · scale + offset)²`.
    #[inline]
    pub fn cone_scale_offset(&self) -> [f32; 2] {
        match self.kind {
            LightKind::Spot { inner_angle, outer_angle } => {
                let outer = outer_angle.cos();
                let scale = 1.0 / (inner_angle.cos() - outer).max(1e-3);
                [scale, -outer * scale]
            }
            LightKind::Point | LightKind::Directional => [0.0, 1.0],
        }
    }

    /// What arrives at `position`, before any shadow.
    #[inline]
    pub fn incident(&self, position: DVec3) -> Incident {
        let emitted = self.color * self.intensity;
        if self.kind == LightKind::Directional {
            return Incident { towards: -self.direction, distance: f32::INFINITY, lux: emitted };
        }
        let offset = (self.position - position).as_vec3();
        let squared = offset.length_squared();
        let distance = squared.sqrt();
        let towards = offset / distance.max(f32::MIN_POSITIVE);
        let window = self.range.map_or(1.0, |range| (1.0 - (distance / range).powi(4)).max(0.0));
        let [scale, shift] = self.cone_scale_offset();
        let cone = (shift - towards.dot(self.direction) * scale).clamp(0.0, 1.0);
        Incident { towards, distance, lux: emitted * (window * cone * cone / squared.max(1e-8)) }
    }

    /// Lux on a surface at `position` with the unit `normal`, before any shadow.
    #[inline]
    pub fn irradiance(&self, position: DVec3, normal: Vec3) -> Vec3 {
        let incident = self.incident(position);
        incident.lux * normal.dot(incident.towards).max(0.0)
    }
}
