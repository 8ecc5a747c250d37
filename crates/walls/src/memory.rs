use std::sync::OnceLock;

use glam::DVec2;

use crate::Region;
use crate::geometry::checked;
use crate::patches::Patches;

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

/// Fog of war as polygons: what is seen now, and all that was ever seen.
///
/// An update costs what is near the observer, however much has been explored and however often. To that end a sight is
/// not remembered if less than [`TOLERANCE`](Self::TOLERANCE) of it is new, and that only in slivers. So
/// all but that share of each sight stays explored, the error does not build up, and nothing is explored that was not seen.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Stored", into = "Stored"))]
pub struct Memory {
    now: Region,
    remembered: Patches,
    /// Joined when it is first asked for.
    explored: OnceLock<Region>,
}

impl PartialEq for Memory {
    fn eq(&self, other: &Self) -> bool {
        self.now == other.now && self.explored() == other.explored()
    }
}

impl Memory {
    /// The most of a sight's area that may be forgotten.
    pub const TOLERANCE: f64 = 1e-3;

    /// A memory of nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// A memory of what was `explored`, in which nothing is seen now.
    pub fn of(explored: Region) -> Self {
        let mut remembered = Patches::default();
        remembered.add(&explored);
        Self { now: Region::default(), remembered, explored: explored.into() }
    }

    /// Makes `seen` what is seen now, and remembers it. For a party, pass the union of their sights.
    pub fn update(&mut self, seen: Region) {
        let gain = self.remembered.gain(&seen);
        let area = seen.area();
        if gain.area() > Self::TOLERANCE * area || gain.greatest_width() > Self::TOLERANCE * area.sqrt() {
            self.remembered.add(&seen);
        }
        self.now = seen;
        self.explored.take();
    }

    /// What is known of `point`.
    pub fn at(&self, point: impl Into<DVec2>) -> Seen {
        match checked(point.into()) {
            Ok(point) if self.now.contains(point) => Seen::Now,
            Ok(point) if self.remembered.contains(point) => Seen::Before,
            _ => Seen::Never,
        }
    }

    /// What is seen now.
    pub fn now(&self) -> &Region {
        &self.now
    }

    /// What is seen now or was seen before. The first call after an update visits the whole outline.
    pub fn explored(&self) -> &Region {
        self.explored.get_or_init(|| self.remembered.union(&self.now))
    }

    /// The same without the little of the present sight that will be forgotten. Keep this for [`of`](Self::of), so
    /// that a memory that is stored after every step stays as small as one that is not.
    pub fn remembered(&self) -> Region {
        self.remembered.union(&Region::default())
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "Memory")]
struct Stored {
    now: Region,
    explored: Region,
}

#[cfg(feature = "serde")]
impl From<Memory> for Stored {
    fn from(memory: Memory) -> Self {
        Self { explored: memory.explored().clone(), now: memory.now }
    }
}

#[cfg(feature = "serde")]
impl From<Stored> for Memory {
    fn from(Stored { now, explored }: Stored) -> Self {
        Self { now, ..Self::of(explored) }
    }
}
