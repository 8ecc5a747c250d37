use glam::DVec2;

use crate::ObjectId;
use crate::geometry::side;
use crate::wall::Blocker;

/// What a wall stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Stops {
    /// Light and sight.
    #[default]
    Both,
    /// Light alone, as a tinted pane does.
    Light,
    /// Sight alone, as frosted glass does.
    Sight,
}

/// The side of a wall on which an eye or a lamp must be for the wall to stop it. Left and right are those of a walk
/// from its first end to its second, when y is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Side {
    /// Either.
    #[default]
    Both,
    /// Only the left.
    Left,
    /// Only the right.
    Right,
}

/// How a closed wall blocks. By default it stops everything, from both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Blocking {
    /// What it stops.
    pub stops: Stops,
    /// From which side.
    pub from: Side,
}

impl Blocking {
    /// A wall that `stops` what comes `from` a side.
    pub const fn new(stops: Stops, from: Side) -> Self {
        Self { stops, from }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Light,
    Sight,
}

/// An eye or a lamp, as far as that decides which walls count.
pub(crate) struct Gaze {
    pub eye: DVec2,
    pub sense: Sense,
    /// The objects that it is in, in order.
    pub within: Vec<ObjectId>,
}

impl Blocker {
    #[inline]
    pub fn stops(&self, sense: Sense) -> bool {
        !matches!((self.blocking.stops, sense), (Stops::Light, Sense::Sight) | (Stops::Sight, Sense::Light))
    }

    #[inline]
    pub fn blocks(&self, gaze: &Gaze) -> bool {
        let [a, b] = self.ends;
        let faces_it = match self.blocking.from {
            Side::Both => true,
            Side::Left => side(a, b, gaze.eye) > 0.0,
            Side::Right => side(a, b, gaze.eye) < 0.0,
        };
        let surrounds_it = self.object.is_some_and(|object| gaze.within.binary_search(&object).is_ok());
        self.stops(gaze.sense) && faces_it && !surrounds_it
    }
}
