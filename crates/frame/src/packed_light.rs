use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use lampgrid_scene::{Incident, Layers, Light, LightKind};

const _: () = assert!(LightKind::COUNT == 7, "a packed light must describe the new kind of light");

/// A light as the stages read it (`shaders/lib/light.wgsl`). All zeros stands for no light.
///
/// An [area light](Self::is_area) has its peak candela in `emitted`, its shape in the cone's scale and offset, and
/// how far its surface reaches in `radius`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct PackedLight {
    /// Relative to the frame's origin.
    pub position: Vec3,
    /// See [`range`](Self::range).
    pub reach: f32,
    /// Colour times intensity.
    pub emitted: Vec3,
    /// 1 ÷ range, or 0 for an endless light.
    pub inverse_range: f32,
    /// Where it shines.
    pub direction: Vec3,
    /// The lit layers in the low byte, the caster layers in the next, then the constants below.
    pub flags: u32,
    /// See [`Light::cone_scale_offset`].
    pub cone_scale: f32,
    /// See [`Light::cone_scale_offset`].
    pub cone_offset: f32,
    /// The cosine of the outer half-angle, or −1 where there is no cone.
    pub cone_cosine: f32,
    /// See [`Light::radius`].
    pub radius: f32,
}

impl PackedLight {
    /// The light is directional.
    pub const DIRECTIONAL: u32 = 1 << 16;
    /// The light casts a shadow.
    pub const CASTS_SHADOW: u32 = 1 << 17;

    /// The distance beyond which it gives nothing. It is finite, and so is its square.
    #[inline]
    pub fn range(&self) -> f32 {
        self.reach
    }

    /// Whether the light is infinitely far away.
    #[inline]
    pub fn is_directional(&self) -> bool {
        self.flags & Self::DIRECTIONAL != 0
    }

    /// See [`Light::casts_shadow`].
    #[inline]
    pub fn casts_shadow(&self) -> bool {
        self.flags & Self::CASTS_SHADOW != 0
    }

    /// See [`Light::lit_layers`].
    #[inline]
    pub fn lit_layers(&self) -> Layers {
        Layers(self.flags as u8)
    }

    /// See [`Light::caster_layers`].
    #[inline]
    pub fn caster_layers(&self) -> Layers {
        Layers((self.flags >> 8) as u8)
    }

    /// What arrives at `position`, which is relative to the frame's origin, before any shadow.
    #[inline]
    pub fn incident(&self, position: Vec3) -> Incident {
        if self.is_directional() {
            return Incident::from_afar(self.direction, self.emitted);
        }
        if self.is_area() {
            return self.area_incident(position);
        }
        let cone = [self.cone_scale, self.cone_offset];
        Incident::from_point(self.position - position, self.direction, self.emitted, self.inverse_range, cone)
    }

    /// The emitter's radius over its distance from `position`: the slope of the cone that it fills.
    #[inline]
    pub fn slope_from(&self, position: Vec3) -> f32 {
        /// A sun's angular radius is taken to be at most this, short of a right angle.
        const WIDEST_SUN: f32 = 1.5;
        if self.is_directional() {
            self.radius.min(WIDEST_SUN).tan()
        } else {
            self.radius / self.position.distance(position)
        }
    }

    /// The first field alone, which is all that a move changes.
    #[inline]
    pub fn position_of(light: &Light, origin: DVec3) -> Vec3 {
        (light.position - origin).as_vec3().max(Vec3::splat(-1e17)).min(Vec3::splat(1e17))
    }

    /// `light` as seen from `origin`.
    #[inline]
    pub fn new(light: &Light, origin: DVec3, cutoff_lux: f32) -> Self {
        if light.peak_intensity() <= 0.0 {
            return Self::zeroed();
        }
        let [cone_scale, cone_offset] = light.cone_scale_offset();
        let directional = if light.kind.is_directional() { Self::DIRECTIONAL } else { 0 };
        let casts = if light.casts_shadow { Self::CASTS_SHADOW } else { 0 };
        Self {
            position: Self::position_of(light, origin),
            reach: light.effective_range(cutoff_lux).min(1e18),
            emitted: light.color * light.intensity,
            inverse_range: light.inverse_range(),
            direction: light.direction,
            flags: u32::from(light.lit_layers.0)
                | u32::from(light.caster_layers.0) << 8
                | directional
                | casts,
            cone_scale,
            cone_offset,
            cone_cosine: if cone_scale > 0.0 { -cone_offset / cone_scale } else { -1.0 },
            radius: light.radius,
        }
        .with_shape(light.kind)
    }
}
