use glam::DVec2;

use crate::geometry::checked;
use crate::{MAX_COORDINATE, WallsError};

/// The directions within some angle of an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cone {
    /// The axis, of any length but 0.
    pub direction: DVec2,
    /// Radians to each side of the axis. π or more is all round.
    pub half_angle: f64,
}

/// Where an observer looks from, or a lamp shines from, and how far and wide.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct View {
    /// The observer's or lamp's position.
    pub eye: DVec2,
    /// How far it reaches. `None` is endless.
    pub radius: Option<f64>,
    /// Which way it faces. `None` is all round.
    pub cone: Option<Cone>,
    /// How many straight steps stand for a whole circle in an outline; at least 8 are taken. The
    /// default, 256, loses 0.01% of a disc's area.
    pub circle_steps: u16,
}

impl View {
    /// An endless view all round `eye`.
    pub fn at(eye: impl Into<DVec2>) -> Self {
        Self { eye: eye.into(), radius: None, cone: None, circle_steps: 256 }
    }

    /// This view, ending at `radius`.
    #[must_use]
    pub fn with_radius(self, radius: f64) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// This view, narrowed to `half_angle` radians on each side of `direction`.
    #[must_use]
    pub fn with_cone(self, direction: impl Into<DVec2>, half_angle: f64) -> Self {
        Self { cone: Some(Cone { direction: direction.into(), half_angle }), ..self }
    }

    /// This view with another number of [`circle_steps`](Self::circle_steps).
    #[must_use]
    pub fn with_circle_steps(self, circle_steps: u16) -> Self {
        Self { circle_steps, ..self }
    }

    pub(crate) fn checked(self) -> Result<Self, WallsError> {
        if let Some(radius) = self.radius.filter(|radius| !(0.0..=MAX_COORDINATE).contains(radius)) {
            return Err(WallsError::Radius(radius));
        }
        let valid = |cone: Cone| {
            cone.direction.is_finite() && cone.direction != DVec2::ZERO && cone.half_angle >= 0.0
        };
        if !self.cone.is_none_or(valid) {
            return Err(WallsError::Cone);
        }
        Ok(Self { eye: checked(self.eye)?, ..self })
    }

    pub(crate) fn range(&self) -> f64 {
        self.radius.unwrap_or(f64::INFINITY)
    }
}
