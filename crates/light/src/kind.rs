//! The kinds of light. Only this crate can match on them all, so other crates ask it. Where they must
//! still change for a new kind, they assert [`LightKind::COUNT`] at compile time.

use glam::Vec3;

/// The shape of a light's emission.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum LightKind {
    /// Shines equally in all directions.
    Point,
    /// Shines in a cone about [`Light::direction`](crate::Light::direction).
    Spot {
        /// The half-angle, in radians, at which the light starts to fade.
        inner_angle: f32,
        /// The half-angle, in radians and at most π/2, at which it is gone.
        outer_angle: f32,
    },
    /// Shines along [`Light::direction`](crate::Light::direction) from infinitely far away.
    Directional,
    /// A flat panel that shines from the side that [`Light::direction`](crate::Light::direction) points to.
    Rectangle {
        /// The unit vector along its width, which is square to its direction.
        right: Vec3,
        /// Its whole width.
        width: f32,
        /// Its whole height.
        height: f32,
    },
    /// A round panel.
    Disc {
        /// Its radius.
        radius: f32,
    },
    /// A ball that shines outwards.
    Sphere {
        /// Its radius.
        radius: f32,
    },
    /// A cylinder along [`Light::direction`](crate::Light::direction) that shines outwards, but not from its ends.
    Tube {
        /// Its radius.
        radius: f32,
        /// Its whole length.
        length: f32,
    },
}

impl LightKind {
    /// How many kinds there are. Code that must handle each of them can assert it in a `const`.
    // The match stops compiling when a kind is added, so the number cannot be forgotten.
    pub const COUNT: usize = match Self::Point {
        Self::Point
        | Self::Spot { .. }
        | Self::Directional
        | Self::Rectangle { .. }
        | Self::Disc { .. }
        | Self::Sphere { .. }
        | Self::Tube { .. } => 7,
    };

    /// Whether the light is infinitely far away, so that its position and range mean nothing.
    #[inline]
    pub const fn is_directional(self) -> bool {
        matches!(self, Self::Directional)
    }

    /// The inner and the outer half-angle of the light's cone, if it has one.
    #[inline]
    pub const fn cone_angles(self) -> Option<[f32; 2]> {
        match self {
            Self::Spot { inner_angle, outer_angle } => Some([inner_angle, outer_angle]),
            _ => None,
        }
    }
}
