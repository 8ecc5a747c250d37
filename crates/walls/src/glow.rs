use glam::DVec3;

use crate::WallsError;

/// How a lamp fades with the distance d, up to its radius r. An endless lamp's r is infinite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Falloff {
    /// It does not.
    #[default]
    None,
    /// 1 − d/r.
    Linear,
    /// (1 − d²/r²)², as the lamps of a map do.
    Smooth,
    /// The same over d², but no brighter than at a distance of 1.
    InverseSquare,
}

/// The light of a lamp. The default is white, of brightness 1, and does not fade.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Glow {
    /// Linear RGB.
    pub color: DVec3,
    /// A factor on that. At 0 the lamp lights nothing.
    pub brightness: f64,
    /// How it fades.
    pub falloff: Falloff,
    /// Whether walls block it.
    pub casts_shadow: bool,
}

impl Default for Glow {
    fn default() -> Self {
        Self::new(1.0, Falloff::None)
    }
}

impl Glow {
    /// White light that walls block.
    pub const fn new(brightness: f64, falloff: Falloff) -> Self {
        Self { color: DVec3::ONE, brightness, falloff, casts_shadow: true }
    }

    /// This light in another linear RGB colour.
    #[must_use]
    pub fn with_color(self, color: impl Into<DVec3>) -> Self {
        Self { color: color.into(), ..self }
    }

    /// What a lamp of this `radius` gives at a `distance` within it.
    pub fn at(&self, distance: f64, radius: f64) -> DVec3 {
        let fraction = if distance > 0.0 { (distance / radius).min(1.0) } else { 0.0 };
        let window = (1.0 - fraction * fraction).powi(2);
        let share = match self.falloff {
            Falloff::None => 1.0,
            Falloff::Linear => 1.0 - fraction,
            Falloff::Smooth => window,
            Falloff::InverseSquare => window / distance.max(1.0).powi(2),
        };
        self.color * (self.brightness * share)
    }

    pub(crate) fn is_dark(&self) -> bool {
        self.color * self.brightness == DVec3::ZERO
    }

    pub(crate) fn checked(self) -> Result<Self, WallsError> {
        let signs = self.brightness >= 0.0 && self.color.min_element() >= 0.0;
        (signs && (self.color * self.brightness).is_finite()).then_some(self).ok_or(WallsError::Glow)
    }
}
