use glam::DVec2;
use rstar::{RStarInsertionStrategy, RTree, RTreeParams};
use slotmap::SlotMap;

use crate::blocking::{Gaze, Sense};
use crate::geometry::{checked, side};
use crate::objects::Objects;
use crate::wall::{Blocker, Standing};
use crate::{Blocking, ObjectId, Region, Side, Stops, View, Visibility, Wall, WallId, WallsError, search};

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
    walls: SlotMap<WallId, Standing>,
    objects: Objects,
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
            let wall = Standing::plain(wall.checked()?);
            blockers.extend(wall.blocker(walls.insert(wall)));
        }
        Ok(Self { walls, objects: Objects::default(), blockers: RTree::bulk_load_with_params(blockers) })
    }

    /// Adds a wall.
    pub fn add(&mut self, wall: Wall) -> Result<WallId, WallsError> {
        Ok(self.put_up(Standing::plain(wall.checked()?)))
    }

    fn put_up(&mut self, wall: Standing) -> WallId {
        let id = self.walls.insert(wall);
        if let Some(blocker) = wall.blocker(id) {
            self.blockers.insert(blocker);
        }
        id
    }

    /// Moves a wall by putting `wall` in its place, and returns what it was. It keeps its [`Blocking`].
    pub fn set(&mut self, id: WallId, wall: Wall) -> Result<Wall, WallsError> {
        let wall = wall.checked()?;
        Ok(self.change(id, |standing| standing.wall = wall)?.wall)
    }

    /// Makes a wall block only light, only sight, or only from one side.
    pub fn set_blocking(&mut self, id: WallId, blocking: Blocking) -> Result<(), WallsError> {
        self.change(id, |standing| standing.blocking = blocking).map(drop)
    }

    /// Gives what it was.
    fn change(&mut self, id: WallId, edit: impl FnOnce(&mut Standing)) -> Result<Standing, WallsError> {
        let standing = self.walls.get_mut(id).ok_or(WallsError::NoSuchWall)?;
        let old = *standing;
        edit(standing);
        if let Some(blocker) = old.blocker(id) {
            self.blockers.remove(&blocker);
        }
        if let Some(blocker) = standing.blocker(id) {
            self.blockers.insert(blocker);
        }
        Ok(old)
    }

    /// Opens or closes a wall as a door.
    pub fn set_open(&mut self, id: WallId, open: bool) -> Result<(), WallsError> {
        self.change(id, |standing| standing.wall.open = open).map(drop)
    }

    /// Removes a wall and returns it.
    pub fn remove(&mut self, id: WallId) -> Result<Wall, WallsError> {
        let old = self.walls.remove(id).ok_or(WallsError::NoSuchWall)?;
        if let Some(blocker) = old.blocker(id) {
            self.blockers.remove(&blocker);
        }
        Ok(old.wall)
    }

    /// Adds an object, such as a pillar, which is seen and lit itself and hides what is behind it. An eye or a lamp
    /// inside it is not blocked by it. The outline may wind either way, and its edges become walls.
    pub fn add_object(
        &mut self,
        outline: impl IntoIterator<Item = impl Into<DVec2>>,
    ) -> Result<ObjectId, WallsError> {
        let ring = outline.into_iter().map(|point| checked(point.into())).collect::<Result<Vec<_>, _>>()?;
        let edges = || ring.iter().zip(ring.iter().cycle().skip(1));
        let winds_left = edges().map(|(&a, &b)| side(a, b, ring[0])).sum::<f64>() > 0.0;
        let blocking = Blocking::new(Stops::Both, if winds_left { Side::Left } else { Side::Right });
        let id = self.objects.add(Region::covered_by([ring.as_slice()]));
        let edge = |(&a, &b)| self.put_up(Standing { wall: Wall::new(a, b), blocking, object: Some(id) });
        let edges = edges().map(edge).collect();
        self.objects.all[id].edges = edges;
        Ok(id)
    }

    /// Removes an object, with what is left of its edges.
    pub fn remove_object(&mut self, id: ObjectId) -> Result<(), WallsError> {
        let object = self.objects.remove(id).ok_or(WallsError::NoSuchObject)?;
        object.edges.into_iter().for_each(|edge| _ = self.remove(edge));
        Ok(())
    }

    /// The wall with this handle, unless it was removed.
    pub fn get(&self, id: WallId) -> Option<Wall> {
        self.walls.get(id).map(|standing| standing.wall)
    }

    /// How it blocks.
    pub fn blocking(&self, id: WallId) -> Option<Blocking> {
        self.walls.get(id).map(|standing| standing.blocking)
    }

    /// Every wall, open or closed.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (WallId, Wall)> {
        self.walls.iter().map(|(id, standing)| (id, standing.wall))
    }

    /// All that `view` sees.
    pub fn visibility(&self, view: View) -> Result<Visibility, WallsError> {
        Ok(self.reach(view.checked()?, Sense::Sight))
    }

    /// All that `view` lights. That differs only where walls [stop](Stops) one and not the other.
    pub fn illumination(&self, view: View) -> Result<Visibility, WallsError> {
        Ok(self.reach(view.checked()?, Sense::Light))
    }

    /// Whether `a` sees `b`. It is the same both ways, but for one-sided walls and objects.
    pub fn line_of_sight(&self, a: impl Into<DVec2>, b: impl Into<DVec2>) -> Result<bool, WallsError> {
        let gaze = self.gaze(checked(a.into())?, Sense::Sight);
        Ok(search::line_of_sight(self.blockers.root(), &gaze, checked(b.into())?))
    }

    /// The view has been checked.
    pub(crate) fn reach(&self, view: View, sense: Sense) -> Visibility {
        Visibility::new(view, search::horizon(self.blockers.root(), &view, &self.gaze(view.eye, sense)))
    }

    fn gaze(&self, eye: DVec2, sense: Sense) -> Gaze {
        Gaze { eye, sense, within: self.objects.around(eye) }
    }

    pub(crate) fn blocker(&self, id: WallId) -> Option<Blocker> {
        self.walls.get(id)?.blocker(id)
    }

    pub(crate) fn blockers_of(&self, id: ObjectId) -> Vec<Blocker> {
        let edges = self.objects.all.get(id).into_iter().flat_map(|object| &object.edges);
        edges.filter_map(|&edge| self.blocker(edge)).collect()
    }
}
