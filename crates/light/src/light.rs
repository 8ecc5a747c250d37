use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

use crate::LightKind;
use crate::area::square_to;

/// A light's place in its list. The lights of a cell are always in ascending order of id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct LightId(pub u32);

/// A profile's place among those of a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProfileId(pub u32);

/// Which profile a light has, and how it is turned about the light's direction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProfileUse {
    /// The profile.
    pub id: ProfileId,
    /// Its +x runs as nearly along this as it can. A rectangle has its own.
    pub right: Vec3,
}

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

/// A light. Lengths are in the scene's own unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Light {
    /// Its shape.
    pub kind: LightKind,
    /// Where its middle is, unless it is directional.
    pub position: DVec3,
    /// The unit vector along which a spot, a panel or a directional light shines, and a tube lies.
    pub direction: Vec3,
    /// Linear RGB.
    pub color: Vec3,
    /// Candela; lux for a directional light, and cd/m² for an [area light](LightKind::is_area).
    pub intensity: f32,
    /// The distance at which the light has faded to nothing. `None` is endless.
    pub range: Option<f32>,
    /// The emitter's radius, which softens shadows. For a directional light it is the angular
    /// radius in radians. An area light has its own size, and ignores it.
    pub radius: f32,
    /// Whether anything blocks this light.
    pub casts_shadow: bool,
    /// Objects on these layers are lit.
    pub lit_layers: Layers,
    /// Objects on these layers block the light.
    pub caster_layers: Layers,
    /// An IES profile or a picture that dims it by direction. This crate's own sums leave it out, and so are the most
    /// that the light can give. It belongs to a scene, and is not stored with the light.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub profile: Option<ProfileUse>,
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
    /// An area light's size is out of range, or a rectangle's `right` is not a unit vector square to its direction.
    #[error("its sizes must be from 0 to 1,000,000, and a rectangle's sides square to its direction")]
    Shape,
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
            profile: None,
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

    /// This light with a [`profile`](Self::profile), whose +x runs as nearly along `right` as it can.
    #[must_use]
    pub fn with_profile(self, id: ProfileId, right: Vec3) -> Self {
        Self { profile: Some(ProfileUse { id, right }), ..self }
    }

    /// The unit vector, square to its direction, along a rectangle's width or else along its profile's +x.
    pub fn right(&self) -> Vec3 {
        let wanted = match self.kind {
            LightKind::Rectangle { right, .. } => right,
            _ => self.profile.map_or(Vec3::X, |profile| profile.right),
        };
        square_to(self.direction, wanted)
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
        require(self.kind.has_valid_shape(self.direction), LightError::Shape)?;
        require(self.peak_intensity().is_finite(), LightError::Brightness)?;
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
