use glam::Vec3;
use lampgrid_frame::PackedLight;
use lampgrid_scene::Layers;
use lampgrid_trace::Ray;

/// A light as one point receives it, before any shadow.
pub(crate) struct Incident<'a> {
    pub light: &'a PackedLight,
    pub towards: Vec3,
    pub distance: f32,
    /// On a surface that faces the light.
    pub lux: Vec3,
}

impl<'a> Incident<'a> {
    #[inline]
    pub fn new(light: &'a PackedLight, position: Vec3) -> Self {
        if light.flags & PackedLight::DIRECTIONAL != 0 {
            return Self { light, towards: -light.direction, distance: 1e30, lux: light.emitted };
        }
        let offset = light.position - position;
        let squared = offset.length_squared().max(1e-30);
        let distance = squared.sqrt();
        let towards = offset / distance;
        let out = squared * light.inverse_range * light.inverse_range;
        let cone = (light.cone_offset - towards.dot(light.direction) * light.cone_scale).clamp(0.0, 1.0);
        let falloff = (1.0 - out * out).max(0.0) * cone * cone / squared.max(1e-8);
        Self { light, towards, distance, lux: light.emitted * falloff }
    }

    pub fn is_directional(&self) -> bool {
        self.light.flags & PackedLight::DIRECTIONAL != 0
    }

    pub fn casts_shadow(&self) -> bool {
        self.light.flags & PackedLight::CASTS_SHADOW != 0
    }

    pub fn lights(&self, layers: Layers) -> bool {
        Layers(self.light.flags as u8).meets(layers)
    }

    pub fn caster_layers(&self) -> Layers {
        Layers((self.light.flags >> 8) as u8)
    }

    /// The share that is kept on a surface: it fades out between twice the cut-off and the cut-off.
    #[inline]
    pub fn above_cutoff(&self, normal: Vec3, cutoff_lux: f32) -> f32 {
        let lux = self.lux.max_element() * normal.dot(self.towards);
        if cutoff_lux > 0.0 && !self.is_directional() {
            (lux / cutoff_lux - 1.0).clamp(0.0, 1.0)
        } else {
            f32::from(lux > 0.0)
        }
    }

    /// Whether a full cell may fade this light into its smooth term, which knows no layers.
    pub fn may_fade(&self) -> bool {
        !self.is_directional() && self.light.flags as u8 == Layers::ALL.0
    }

    /// The share that is shaded by itself, where a full cell's floor is `floor`.
    #[inline]
    pub fn above_floor(&self, floor: f32) -> f32 {
        if floor > 0.0 && self.may_fade() {
            (self.lux.max_element() / floor - 1.0).clamp(0.0, 1.0)
        } else {
            1.0
        }
    }

    /// The ray to the light. It stops short by its rounding error, as a light may lie on a surface.
    pub fn shadow_ray(&self, position: Vec3) -> Ray {
        let slack = 4e-6 * (position.abs().max_element() + self.distance);
        Ray::new(position, self.towards, (self.distance - slack).max(0.0))
    }
}
