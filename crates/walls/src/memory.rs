use glam::DVec2;

use crate::Region;

/// What an observer knows of a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Seen {
    /// It was never seen.
    #[default]
    Never,
    /// It was seen once, but is not now.
    Before,
    /// It is seen now.
    Now,
}

/// Fog of war as exact polygons: what is seen now, and all that was ever seen.
///
/// Its cost grows with the outline of what was explored. [`Floor`](crate::Floor) has a fixed cost.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Memory {
    now: Region,
    explored: Region,
}

impl Memory {
    /// A memory of nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes `seen` what is seen now, and remembers it. For a party, pass the union of their sights.
    pub fn update(&mut self, seen: Region) {
        self.explored = self.explored.union(&seen);
        self.now = seen;
    }

    /// What is known of `point`.
    pub fn at(&self, point: impl Into<DVec2>) -> Seen {
        match point.into() {
            point if self.now.contains(point) => Seen::Now,
            point if self.explored.contains(point) => Seen::Before,
            _ => Seen::Never,
        }
    }

    /// What is seen now.
    pub fn now(&self) -> &Region {
        &self.now
    }

    /// What is seen now or was seen before.
    pub fn explored(&self) -> &Region {
        &self.explored
    }
}
