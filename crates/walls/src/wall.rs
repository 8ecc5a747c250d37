use glam::DVec2;
use rstar::{AABB, RTreeObject};

use crate::geometry::checked;
use crate::{Blocking, ObjectId, WallsError};

slotmap::new_key_type! {
    /// A handle to a wall. Once the wall is removed, its handle is refused.
    pub struct WallId;
}

/// A straight wall of no thickness, which blocks from both sides unless it is given another [`Blocking`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Wall {
    /// Its two ends.
    pub ends: [DVec2; 2],
    /// An open wall, such as an open door, blocks nothing.
    pub open: bool,
}

impl Wall {
    /// A closed wall from `a` to `b`.
    pub fn new(a: impl Into<DVec2>, b: impl Into<DVec2>) -> Self {
        Self { ends: [a.into(), b.into()], open: false }
    }

    /// This wall, opened or closed.
    #[must_use]
    pub fn with_open(self, open: bool) -> Self {
        Self { open, ..self }
    }

    pub(crate) fn checked(self) -> Result<Self, WallsError> {
        Ok(Self { ends: [checked(self.ends[0])?, checked(self.ends[1])?], ..self })
    }
}

/// A wall as a set holds it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    pub wall: Wall,
    pub blocking: Blocking,
    /// The object that it is an edge of.
    pub object: Option<ObjectId>,
}

impl Standing {
    pub fn plain(wall: Wall) -> Self {
        Self { wall, blocking: Blocking::default(), object: None }
    }

    pub fn blocker(&self, id: WallId) -> Option<Blocker> {
        let Self { wall: Wall { ends, open }, blocking, object } = *self;
        (!open && ends[0] != ends[1]).then_some(Blocker { ends, id, blocking, object })
    }
}

/// A wall that is closed and has some length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blocker {
    pub ends: [DVec2; 2],
    pub id: WallId,
    pub blocking: Blocking,
    pub object: Option<ObjectId>,
}

impl RTreeObject for Blocker {
    type Envelope = AABB<[f64; 2]>;

    fn envelope(&self) -> Self::Envelope {
        AABB::from_corners(self.ends[0].into(), self.ends[1].into())
    }
}
