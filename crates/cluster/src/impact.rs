use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use lampgrid_grid::{Cell, Grid};
use lampgrid_light::Light;

use crate::tie_key;

/// Gives a light's impact from the light and its squared distance.
pub type ImpactFn = dyn Fn(&Light, f32) -> f32 + Send + Sync;

/// How much a point or spot light matters to a cell.
///
/// Distance is measured to the middle of the cell, within the plane if the grid is flat, and counts
/// as at least a hundredth of the cell's side.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Impact {
    /// 1 ÷ distance²: the nearest lights win.
    Distance,
    /// Peak intensity ÷ distance².
    #[default]
    Intensity,
    /// The user's function; see [`Impact::custom`]. It cannot be serialised.
    #[cfg_attr(feature = "serde", serde(skip))]
    Custom(Arc<ImpactFn>),
}

impl Impact {
    /// Impact by a function of the light and its squared distance, which must give the same answer
    /// each time. The greatest wins, and NaN loses to any number.
    pub fn custom(impact: impl Fn(&Light, f32) -> f32 + Send + Sync + 'static) -> Self {
        Self::Custom(Arc::new(impact))
    }

    /// Where `light` stands among the lights of `cell`. A full cell keeps the greatest.
    #[inline]
    pub fn rank<'a>(&self, grid: &Grid, cell: Cell, light: &'a Light) -> Rank<'a> {
        self.rank_at(light, grid.distance_squared(cell, light.position), grid.cell_size())
    }

    #[inline]
    pub(crate) fn rank_at<'a>(&self, light: &'a Light, distance_squared: f64, cell_size: f64) -> Rank<'a> {
        if light.kind.is_directional() {
            return Rank { score: Score::new(true, light.peak_intensity()), light };
        }
        let squared = distance_squared.max((cell_size / 100.0).powi(2)) as f32;
        let impact = match self {
            Self::Distance => squared.recip(),
            Self::Intensity => light.peak_intensity() / squared,
            Self::Custom(impact) => impact(light, squared),
        };
        Rank { score: Score::new(false, impact), light }
    }
}

impl fmt::Debug for Impact {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Distance => "Distance",
            Self::Intensity => "Intensity",
            Self::Custom(_) => "Custom(..)",
        })
    }
}

/// The part of a rank that needs no light.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Score {
    directional: bool,
    impact: f32,
}

impl Score {
    #[inline]
    fn new(directional: bool, impact: f32) -> Self {
        // `max` turns NaN into the least of all, and adding 0 turns −0 into 0.
        Self { directional, impact: impact.max(f32::NEG_INFINITY) + 0.0 }
    }
}

/// A light's standing in one cell; the greater is the stronger.
///
/// Directional lights outrank all others, and go by peak intensity among themselves. The rest go by
/// impact. A tie goes to the lesser [`tie_key`], which starts with the position.
/// Only lights that are the same in every field rank equal.
#[derive(Clone, Copy, Debug)]
pub struct Rank<'a> {
    pub(crate) score: Score,
    pub(crate) light: &'a Light,
}

impl Rank<'_> {
    /// The light's impact on the cell, which is infinite for a directional light.
    #[inline]
    pub fn impact(&self) -> f32 {
        if self.score.directional { f32::INFINITY } else { self.score.impact }
    }
}

impl Ord for Rank<'_> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let ours = self.score;
        let theirs = other.score;
        let by_score = ours.directional.cmp(&theirs.directional).then(ours.impact.total_cmp(&theirs.impact));
        by_score.then_with(|| break_tie(self.light, other.light))
    }
}

impl PartialOrd for Rank<'_> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Rank<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Rank<'_> {}

#[cold]
fn break_tie(ours: &Light, theirs: &Light) -> Ordering {
    tie_key(theirs).cmp(&tie_key(ours))
}
