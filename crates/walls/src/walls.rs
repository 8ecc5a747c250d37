use glam::DVec2;
use rstar::{RStarInsertionStrategy, RTree, RTreeParams};
use slotmap::SlotMap;

use crate::geometry::checked;
use crate::wall::Blocker;
use crate::{View, Visibility, Wall, WallId, WallsError, search};

#[derive(Clone, Copy, Debug)]
struct NodeSize;

impl RTreeParams for NodeSize {
    const MIN_SIZE: usize = 3;
    const MAX_SIZE: usize = 8;
    const REINSERTION_COUNT: usize = 2;
    type DefaultInsertionStrategy = RStarInsertionStrategy;
}

/// A set of walls to look through. An edit takes time in the logarithm of their number.
#[derive(Clone, Debug, Default)]
pub struct Walls {
    walls: SlotMap<WallId, Wall>,
    blockers: RTree<Blocker, NodeSize>,
}

impl Walls {
    /// No walls.
    pub fn new() -> Self {
        Self::default()
    }

    /// Many walls at once, which is quicker than adding each. Until one is removed,
    /// [`iter`](Self::iter) gives their handles in the same order.
    pub fn from_walls(list: impl IntoIterator<Item = Wall>) -> Result<Self, WallsError> {
        let mut walls = SlotMap::with_key();
        let mut blockers = Vec::new();
        for wall in list {
            let wall = wall.checked()?;
            blockers.extend(wall.blocker(walls.insert(wall)));
        }
        Ok(Self { walls, blockers: RTree::bulk_load_with_params(blockers) })
    }

    /// Adds a wall.
    pub fn add(&mut self, wall: Wall) -> Result<WallId, WallsError> {
        let wall = wall.checked()?;
        let id = self.walls.insert(wall);
        if let Some(blocker) = wall.blocker(id) {
            self.blockers.insert(blocker);
        }
        Ok(id)
    }

    /// Moves a wall by putting `wall` in its place, and returns what it was.
    pub fn set(&mut self, id: WallId, wall: Wall) -> Result<Wall, WallsError> {
        let wall = wall.checked()?;
        let old = std::mem::replace(self.walls.get_mut(id).ok_or(WallsError::NoSuchWall)?, wall);
        if let Some(blocker) = old.blocker(id) {
            self.blockers.remove(&blocker);
        }
        if let Some(blocker) = wall.blocker(id) {
            self.blockers.insert(blocker);
        }
        Ok(old)
    }

    /// Opens or closes a wall as a door.
    pub fn set_open(&mut self, id: WallId, open: bool) -> Result<(), WallsError> {
        let wall = self.get(id).ok_or(WallsError::NoSuchWall)?;
        self.set(id, wall.with_open(open)).map(drop)
    }

    /// Removes a wall and returns it.
    pub fn remove(&mut self, id: WallId) -> Result<Wall, WallsError> {
        let old = self.walls.remove(id).ok_or(WallsError::NoSuchWall)?;
        if let Some(blocker) = old.blocker(id) {
            self.blockers.remove(&blocker);
        }
        Ok(old)
    }

    /// The wall with this handle, unless it was removed.
    pub fn get(&self, id: WallId) -> Option<Wall> {
        self.walls.get(id).copied()
    }

    /// Every wall, open or closed.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (WallId, Wall)> {
        self.walls.iter().map(|(id, wall)| (id, *wall))
    }

    /// All that `view` sees, or lights.
    pub fn visibility(&self, view: View) -> Result<Visibility, WallsError> {
        Ok(self.visibility_of_checked(view.checked()?))
    }

    pub(crate) fn visibility_of_checked(&self, view: View) -> Visibility {
        Visibility::new(view, search::horizon(self.blockers.root(), &view))
    }

    /// Whether two points see each other.
    pub fn line_of_sight(&self, a: impl Into<DVec2>, b: impl Into<DVec2>) -> Result<bool, WallsError> {
        Ok(search::line_of_sight(self.blockers.root(), checked(a.into())?, checked(b.into())?))
    }
}
