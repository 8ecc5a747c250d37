use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

use crate::LightKind;

/// A light's place in its list. The lights of a cell are always in ascending order of id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct LightId(pub u32);

/// A set of up to eight layers, one a bit. Objects lie on layers, and lights choose among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Layers(pub u8);

impl Layers {
    /// Every layer.
    pub const ALL: Self = Self(u8::MAX);
    /// Layer 0 alone, where objects lie unless they are put elsewhere.
    pub const FIRST: Self = Self(1);

    /// Whether the two sets share a layer.
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// A punctual light. Lengths are in the scene's own unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Light {
    /// Point, spot or directional.
    pub kind: LightKind,
    /// Where a point or spot light is.
    pub position: DVec3,
    /// The unit vector along which a spot or directional light shines.
    pub direction: Vec3,
    /// Linear RGB.
    pub color: Vec3,
    /// Candela; lux for a directional light.
    pub intensity: f32,
    /// The distance at which the light has faded to nothing. `None` is endless.
    pub range: Option<f32>,
    /// The emitter's radius, which softens shadows. For a directional light it is the angular
    /// radius in radians.
    pub radius: f32,
    /// Whether anything blocks this light.
    pub casts_shadow: bool,
    /// Objects on these layers are lit.
    pub lit_layers: Layers,
    /// Objects on these layers block the light.
    pub caster_layers: Layers,
}

/// Why a light cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LightError {
    /// The position holds a NaN or an infinity.
    #[error("its position is not finite")]
    Position,
    /// The direction is not of length 1.
    #[error("its direction is not a unit vector")]
    Direction,
    /// The colour or the intensity is negative or not finite.
    #[error("its colour and intensity must be finite and not negative")]
    Brightness,
    /// The range is zero, negative or NaN.
    #[error("its range must be above 0")]
    Range,
    /// The radius is negative or not finite.
    #[error("its radius must be finite and not negative")]
    Radius,
    /// The cone's angles are out of order or out of range.
    #[error("its cone needs 0 ≤ inner angle ≤ outer angle ≤ π/2")]
    Cone,
}

impl Light {
    /// A white, endless, shadow-casting point light.
    pub fn point(position: DVec3, candela: f32) -> Self {
        Self {
            kind: LightKind::Point,
            position,
            direction: Vec3::NEG_Z,
            color: Vec3::ONE,
            intensity: candela,
            range: None,
            radius: 0.0,
            casts_shadow: true,
            lit_layers: Layers::ALL,
            caster_layers: Layers::ALL,
        }
    }

    /// A white, endless, shadow-casting spot light. The angles are half-angles in radians.
    pub fn spot(position: DVec3, direction: Vec3, candela: f32, inner_angle: f32, outer_angle: f32) -> Self {
        Self {
            kind: LightKind::Spot { inner_angle, outer_angle },
            direction: direction.normalize_or_zero(),
            ..Self::point(position, candela)
        }
    }

    /// A white, shadow-casting sun that shines along `direction`.
    pub fn directional(direction: Vec3, lux: f32) -> Self {
        Self {
            kind: LightKind::Directional,
            direction: direction.normalize_or_zero(),
            ..Self::point(DVec3::ZERO, lux)
        }
    }

    /// This light, ending at `range`.
    #[must_use]
    pub fn with_range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// This light in another linear RGB colour.
    #[must_use]
    pub fn with_color(self, color: Vec3) -> Self {
        Self { color, ..self }
    }

    /// This light with an emitter of the given [`radius`](Self::radius).
    #[must_use]
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// This light with its shadow switched on or off.
    #[must_use]
    pub fn with_shadow(self, casts_shadow: bool) -> Self {
        Self { casts_shadow, ..self }
    }

    /// Checks every field.
    pub fn validate(&self) -> Result<(), LightError> {
        let require = |holds: bool, error: LightError| if holds { Ok(()) } else { Err(error) };
        require(self.position.is_finite(), LightError::Position)?;
        require((self.direction.length_squared() - 1.0).abs() < 1e-3, LightError::Direction)?;
        let signs = self.intensity >= 0.0 && self.color.min_element() >= 0.0;
        require(signs && (self.color * self.intensity).is_finite(), LightError::Brightness)?;
        require(self.range.is_none_or(|range| range > 0.0), LightError::Range)?;
        require(self.radius >= 0.0 && self.radius.is_finite(), LightError::Radius)?;
        if let Some([inner_angle, outer_angle]) = self.kind.cone_angles() {
            // Exporters round π/2 up when they print it.
            let widest = std::f32::consts::FRAC_PI_2 + 1e-4;
            require(
                0.0 <= inner_angle && inner_angle <= outer_angle && outer_angle <= widest,
                LightError::Cone,
            )?;
        }
        Ok(())
    }
}
