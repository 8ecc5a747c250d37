//! A light, as clusters, scenes and engines all take it.

use lampgrid::glam::{DVec3, Vec2, Vec3};
use lampgrid::{Light, LightKind};

use crate::border::{self, Growing, struct_size};
use crate::status::{Failure, LampgridStatus, Result, unknown};
use crate::values::{LampgridBool, LampgridLayers, LampgridPoint, LampgridVec3, layers, unless_zero};

/// One of the `LAMPGRID_LIGHT_` constants.
pub type LampgridLightKind = u32;
/// Shines equally in all directions, in candela.
pub const LAMPGRID_LIGHT_POINT: LampgridLightKind = 0;
/// Shines in a cone about its direction, in candela.
pub const LAMPGRID_LIGHT_SPOT: LampgridLightKind = 1;
/// Shines along its direction from infinitely far away, in lux.
pub const LAMPGRID_LIGHT_DIRECTIONAL: LampgridLightKind = 2;
/// A panel of a width and a height that shines along its direction, in nits.
pub const LAMPGRID_LIGHT_RECTANGLE: LampgridLightKind = 3;
/// A round panel of a radius, in nits.
pub const LAMPGRID_LIGHT_DISC: LampgridLightKind = 4;
/// A ball of a radius, in nits.
pub const LAMPGRID_LIGHT_SPHERE: LampgridLightKind = 5;
/// A cylinder of a radius and a length that lies along its direction, in nits.
pub const LAMPGRID_LIGHT_TUBE: LampgridLightKind = 6;

/// A light. By default it is a white, endless point of 1 candela at the origin, which casts a hard shadow.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridLight {
    pub struct_size: u32,
    pub kind: LampgridLightKind,
    /// Where its middle is.
    pub position: LampgridPoint,
    /// Of any length but 0.
    pub direction: LampgridVec3,
    /// A rectangle's width runs as nearly along this as it can.
    pub right: LampgridVec3,
    pub color: LampgridVec3,
    /// In the unit of its kind.
    pub intensity: f32,
    /// The distance at which it has faded to nothing; 0 is endless.
    pub range: f32,
    /// That of a disc, a sphere or a tube. It softens the shadows of a point or a spot, and as an angle those of
    /// a directional light.
    pub radius: f32,
    /// The half-angle at which a spot starts to fade.
    pub inner_angle: f32,
    /// The half-angle, at most a right angle, at which a spot is gone.
    pub outer_angle: f32,
    /// A rectangle's whole width.
    pub width: f32,
    /// A rectangle's whole height.
    pub height: f32,
    /// A tube's whole length.
    pub length: f32,
    pub casts_shadow: LampgridBool,
    /// Objects on these layers are lit.
    pub lit_layers: LampgridLayers,
    /// Objects on these layers block it.
    pub caster_layers: LampgridLayers,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Growing for LampgridLight {}

impl Default for LampgridLight {
    fn default() -> Self {
        Self::from(&Light::point(DVec3::ZERO, 1.0))
    }
}

// Both conversions must know every kind.
const _: () = assert!(LightKind::COUNT == 7);

impl From<&Light> for LampgridLight {
    fn from(light: &Light) -> Self {
        let point = Self {
            struct_size: struct_size::<Self>(),
            kind: LAMPGRID_LIGHT_POINT,
            position: light.position.into(),
            direction: light.direction.into(),
            right: light.right().into(),
            color: light.color.into(),
            intensity: light.intensity,
            range: light.range.unwrap_or_default(),
            radius: light.radius,
            inner_angle: 0.0,
            outer_angle: std::f32::consts::FRAC_PI_4,
            width: 1.0,
            height: 1.0,
            length: 1.0,
            casts_shadow: light.casts_shadow.into(),
            lit_layers: light.lit_layers.0.into(),
            caster_layers: light.caster_layers.0.into(),
        };
        match light.kind {
            LightKind::Spot { inner_angle, outer_angle } => {
                Self { kind: LAMPGRID_LIGHT_SPOT, inner_angle, outer_angle, ..point }
            }
            LightKind::Directional => Self { kind: LAMPGRID_LIGHT_DIRECTIONAL, ..point },
            LightKind::Rectangle { width, height, .. } => {
                Self { kind: LAMPGRID_LIGHT_RECTANGLE, width, height, ..point }
            }
            LightKind::Disc { radius } => Self { kind: LAMPGRID_LIGHT_DISC, radius, ..point },
            LightKind::Sphere { radius } => Self { kind: LAMPGRID_LIGHT_SPHERE, radius, ..point },
            LightKind::Tube { radius, length } => Self { kind: LAMPGRID_LIGHT_TUBE, radius, length, ..point },
            _ => point,
        }
    }
}

impl TryFrom<LampgridLight> for Light {
    type Error = Failure;

    fn try_from(given: LampgridLight) -> Result<Self> {
        let LampgridLight { radius, inner_angle, outer_angle, length, intensity, .. } = given;
        let position = given.position.into();
        let direction = Vec3::from(given.direction).normalize_or_zero();
        let mut light = Self::point(position, intensity);
        light.kind = match given.kind {
            LAMPGRID_LIGHT_POINT => LightKind::Point,
            LAMPGRID_LIGHT_SPOT => LightKind::Spot { inner_angle, outer_angle },
            LAMPGRID_LIGHT_DIRECTIONAL => LightKind::Directional,
            LAMPGRID_LIGHT_RECTANGLE => {
                let size = Vec2::new(given.width, given.height);
                Self::rectangle(position, direction, given.right.into(), size, intensity).kind
            }
            LAMPGRID_LIGHT_DISC => LightKind::Disc { radius },
            LAMPGRID_LIGHT_SPHERE => LightKind::Sphere { radius },
            LAMPGRID_LIGHT_TUBE => LightKind::Tube { radius, length },
            other => return Err(unknown("kind of light", other)),
        };
        light.direction = direction;
        light.color = given.color.into();
        light.range = unless_zero(given.range);
        light.radius = if light.kind.is_area() { 0.0 } else { radius };
        light.casts_shadow = given.casts_shadow != 0;
        light.lit_layers = layers(given.lit_layers)?;
        light.caster_layers = layers(given.caster_layers)?;
        Ok(light)
    }
}

pub(crate) unsafe fn read_light(light: *const LampgridLight) -> Result<Light> {
    // SAFETY: the caller's promise.
    unsafe { border::read(light, "light") }?.try_into()
}

pub(crate) unsafe fn read_lights(lights: *const LampgridLight, count: usize) -> Result<Vec<Light>> {
    // SAFETY: the caller's promise.
    unsafe { border::read_all(lights, count, "lights") }?.into_iter().map(Light::try_from).collect()
}

/// Fills a light of `size` bytes with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_light_defaults(light: *mut LampgridLight, size: usize) -> LampgridStatus {
    // SAFETY: the caller's promise.
    unsafe { border::write_defaults(light, size) }
}

#[cfg(test)]
mod tests {
    use lampgrid::Layers;

    use super::*;

    #[test]
    fn every_kind_of_light_comes_back_as_it_went() {
        let at = DVec3::new(1.0, 2.0, 3.0);
        let mut layered = Light::point(at, 4.0).with_range(5.0).with_radius(0.1).with_shadow(false);
        (layered.lit_layers, layered.caster_layers) = (Layers(3), Layers(128));
        let lights: [Light; LightKind::COUNT] = [
            layered,
            Light::spot(at, Vec3::X, 4.0, 0.2, 0.3).with_color(Vec3::new(0.1, 0.2, 0.3)),
            Light::directional(Vec3::NEG_Y, 4.0).with_radius(0.01),
            Light::rectangle(at, Vec3::Y, Vec3::Z, Vec2::new(2.0, 3.0), 4.0),
            Light::disc(at, Vec3::Y, 0.5, 4.0),
            Light::sphere(at, 0.5, 4.0),
            Light::tube(at, at + 2.0 * DVec3::X, 0.5, 4.0),
        ];
        for light in lights {
            assert_eq!(Light::try_from(LampgridLight::from(&light)).unwrap(), light);
        }
    }
}
