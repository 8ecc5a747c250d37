//! What arrives at a point, by `KHR_lights_punctual`.

use glam::{DVec3, Vec3};

use crate::{Light, LightKind};

/// Nearer than the root of this, a light grows no brighter.
const LEAST_DISTANCE_SQUARED: f32 = 1e-8;
/// Keeps the direction to a light finite at the light itself.
const LEAST_DIVISOR: f32 = 1e-15;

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

impl Incident {
    /// Parallel light that travels along `direction`.
    #[inline]
    pub fn from_afar(direction: Vec3, lux: Vec3) -> Self {
        Self { towards: -direction, distance: f32::INFINITY, lux }
    }

    /// Light from a point that lies at `to_light` from the receiver and shines along `direction`. The
    /// last two arguments are [`Light::inverse_range`] and [`Light::cone_scale_offset`].
    #[inline]
    pub fn from_point(
        to_light: Vec3,
        direction: Vec3,
        candela: Vec3,
        inverse_range: f32,
        [cone_scale, cone_offset]: [f32; 2],
    ) -> Self {
        let squared = to_light.length_squared();
        let distance = squared.sqrt();
        let towards = to_light / distance.max(LEAST_DIVISOR);
        let window = window(distance, inverse_range);
        let cone = (cone_offset - towards.dot(direction) * cone_scale).clamp(0.0, 1.0);
        let falloff = window * cone * cone / squared.max(LEAST_DISTANCE_SQUARED);
        Self { towards, distance, lux: candela * falloff }
    }
}

/// What a light's range leaves of it at a distance from its position.
#[inline]
pub(crate) fn window(distance: f32, inverse_range: f32) -> f32 {
    (1.0 - (distance * inverse_range).powi(4)).max(0.0)
}

impl Light {
    /// The intensity of the brightest colour channel. For an area light it is in candela, where that is greatest.
    #[inline]
    pub fn peak_intensity(&self) -> f32 {
        self.intensity * self.color.max_element() * self.kind.candela_per_intensity()
    }

    /// 1 ÷ range, or 0 for an endless light. It is finite, and so is its square.
    #[inline]
    pub fn inverse_range(&self) -> f32 {
        self.range.map_or(0.0, |range| range.recip().min(1e18))
    }

    /// The `[scale, offset]` for which the cone's factor is `saturate(cos θ · scale + offset)²`.
    #[inline]
    pub fn cone_scale_offset(&self) -> [f32; 2] {
        let Some([inner_angle, outer_angle]) = self.kind.cone_angles() else { return [0.0, 1.0] };
        let outer = outer_angle.cos();
        let scale = 1.0 / (inner_angle.cos() - outer).max(1e-3);
        [scale, -outer * scale]
    }

    /// What arrives at `position`, before any shadow. For an area light that is exact only from afar.
    #[inline]
    pub fn incident(&self, position: DVec3) -> Incident {
        let emitted = self.color * self.intensity;
        match self.kind {
            LightKind::Point | LightKind::Spot { .. } => {
                let to_light = (self.position - position).as_vec3();
                let cone = self.cone_scale_offset();
                Incident::from_point(to_light, self.direction, emitted, self.inverse_range(), cone)
            }
            LightKind::Directional => Incident::from_afar(self.direction, emitted),
            LightKind::Rectangle { .. }
            | LightKind::Disc { .. }
            | LightKind::Sphere { .. }
            | LightKind::Tube { .. } => {
                let (towards, distance) = (self.position - position).as_vec3().normalize_and_length();
                self.outline(position)
                    .map_or(Incident { towards, distance, lux: Vec3::ZERO }, |it| it.incident())
            }
        }
    }

    /// Lux on a surface at `position` with the unit `normal`, before any shadow.
    #[inline]
    pub fn irradiance(&self, position: DVec3, normal: Vec3) -> Vec3 {
        if self.kind.is_area() {
            return self.outline(position).map_or(Vec3::ZERO, |outline| outline.irradiance(normal));
        }
        let incident = self.incident(position);
        incident.lux * normal.dot(incident.towards).max(0.0)
    }
}
