use std::collections::BTreeSet;
use std::sync::OnceLock;

use glam::{DVec2, DVec3};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree, RTreeObject};
use slotmap::SlotMap;

use crate::blocking::Sense;
use crate::geometry::SLACK;
use crate::wall::Blocker;
use crate::{
    Blocking, Glow, MAX_COORDINATE, ObjectId, Region, Sight, View, Visibility, Wall, WallId, Walls,
    WallsError,
};

slotmap::new_key_type! {
    /// A handle to a lamp. Once the lamp is removed, its handle is refused.
    pub struct LampId;
}

#[derive(Clone, Debug)]
struct Lamp {
    view: View,
    glow: Glow,
    /// Empty until it is first asked for, and again after an edit that concerns it.
    lit: OnceLock<Visibility>,
}

/// A box that holds all that a view can reach.
pub(crate) fn bounds(view: &View) -> AABB<[f64; 2]> {
    let range = view.radius.unwrap_or(4.0 * MAX_COORDINATE) * SLACK;
    AABB::from_corners((view.eye - range).into(), (view.eye + range).into())
}

type Footprint = GeomWithData<Rectangle<[f64; 2]>, LampId>;

fn footprint(id: LampId, view: &View) -> Footprint {
    GeomWithData::new(bounds(view).into(), id)
}

/// Walls and the lamps among them. A lamp lights all that its [`View`] reaches, as brightly as its [`Glow`] says.
///
/// What a lamp lights is computed when first needed, and kept until an edit changes it. Queries are
/// always up to date, and may run on several threads at once.
///
/// ```
/// use lampgrid_walls::{Lighting, View, Wall};
///
/// let mut map = Lighting::default();
/// let door = map.add_wall(Wall::new([1.0, -9.0], [1.0, 9.0]))?;
/// let torch = map.add_lamp(View::at([0.0, 0.0]).with_radius(3.0))?;
/// let far_away = map.add_lamp(View::at([50.0, 0.0]).with_radius(3.0))?;
/// assert_eq!(map.update(), [torch, far_away]);
///
/// map.set_open(door, true)?;
/// assert_eq!(map.update(), [torch]);
/// assert!(map.sight(View::at([8.0, 0.0]))?.sees([2.0, 0.0]));
/// # Ok::<(), lampgrid_walls::WallsError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Lighting {
    walls: Walls,
    lamps: SlotMap<LampId, Lamp>,
    footprints: RTree<Footprint>,
    changed: BTreeSet<LampId>,
}

impl Lighting {
    /// These walls, with no lamps yet.
    pub fn new(walls: Walls) -> Self {
        Self { walls, ..Self::default() }
    }

    /// The walls, for queries that need no light.
    pub fn walls(&self) -> &Walls {
        &self.walls
    }

    /// Adds a wall.
    pub fn add_wall(&mut self, wall: Wall) -> Result<WallId, WallsError> {
        let id = self.walls.add(wall)?;
        self.blocker_changed(None, self.walls.blocker(id));
        Ok(id)
    }

    /// Moves a wall by putting `wall` in its place, and returns what it was.
    pub fn set_wall(&mut self, id: WallId, wall: Wall) -> Result<Wall, WallsError> {
        self.change_wall(id, |walls| walls.set(id, wall))
    }

    /// Opens or closes a wall as a door.
    pub fn set_open(&mut self, id: WallId, open: bool) -> Result<(), WallsError> {
        self.change_wall(id, |walls| walls.set_open(id, open))
    }

    /// Makes a wall block only light, only sight, or only from one side.
    pub fn set_blocking(&mut self, id: WallId, blocking: Blocking) -> Result<(), WallsError> {
        self.change_wall(id, |walls| walls.set_blocking(id, blocking))
    }

    /// Removes a wall and returns it.
    pub fn remove_wall(&mut self, id: WallId) -> Result<Wall, WallsError> {
        self.change_wall(id, |walls| walls.remove(id))
    }

    /// Adds an object. See [`Walls::add_object`].
    pub fn add_object(
        &mut self,
        outline: impl IntoIterator<Item = impl Into<DVec2>>,
    ) -> Result<ObjectId, WallsError> {
        let id = self.walls.add_object(outline)?;
        self.walls.blockers_of(id).into_iter().for_each(|edge| self.blocker_changed(None, Some(edge)));
        Ok(id)
    }

    /// Removes an object.
    pub fn remove_object(&mut self, id: ObjectId) -> Result<(), WallsError> {
        self.walls.blockers_of(id).into_iter().for_each(|edge| self.blocker_changed(Some(edge), None));
        self.walls.remove_object(id)
    }

    fn change_wall<T>(&mut self, id: WallId, edit: impl FnOnce(&mut Walls) -> T) -> T {
        let old = self.walls.blocker(id);
        let outcome = edit(&mut self.walls);
        self.blocker_changed(old, self.walls.blocker(id));
        outcome
    }

    fn blocker_changed(&mut self, old: Option<Blocker>, new: Option<Blocker>) {
        if old == new {
            return;
        }
        for (wall, went_up) in [(old, false), (new, true)] {
            let Some(wall) = wall.filter(|wall| wall.stops(Sense::Light)) else { continue };
            let concerns =
                |lit: &Visibility| if went_up { lit.is_cut_by(&wall) } else { lit.ends_at(wall.id) };
            for near in self.footprints.locate_in_envelope_intersecting(wall.envelope()) {
                let lamp = &mut self.lamps[near.data];
                if lamp.glow.casts_shadow && lamp.lit.get().is_some_and(concerns) {
                    lamp.lit.take();
                    self.changed.insert(near.data);
                }
            }
        }
    }

    /// Adds a lamp with the default [`Glow`].
    pub fn add_lamp(&mut self, view: View) -> Result<LampId, WallsError> {
        self.add_lamp_with(view, Glow::default())
    }

    /// Adds a lamp with a brightness, a colour and a falloff.
    pub fn add_lamp_with(&mut self, view: View, glow: Glow) -> Result<LampId, WallsError> {
        let view = view.checked()?;
        let id = self.lamps.insert(Lamp { view, glow: glow.checked()?, lit: OnceLock::new() });
        self.footprints.insert(footprint(id, &view));
        self.changed.insert(id);
        Ok(id)
    }

    /// Dims or recolours a lamp, and returns what it was.
    pub fn set_glow(&mut self, id: LampId, glow: Glow) -> Result<Glow, WallsError> {
        let glow = glow.checked()?;
        let lamp = self.lamps.get_mut(id).ok_or(WallsError::NoSuchLamp)?;
        let old = std::mem::replace(&mut lamp.glow, glow);
        if (old.is_dark(), old.casts_shadow) != (glow.is_dark(), glow.casts_shadow) {
            lamp.lit.take();
            self.changed.insert(id);
        }
        Ok(old)
    }

    /// A lamp's light, unless the lamp was removed.
    pub fn glow(&self, id: LampId) -> Option<Glow> {
        self.lamps.get(id).map(|lamp| lamp.glow)
    }

    /// Moves, turns or resizes a lamp, and returns what it was.
    pub fn set_lamp(&mut self, id: LampId, view: View) -> Result<View, WallsError> {
        let view = view.checked()?;
        let lamp = self.lamps.get_mut(id).ok_or(WallsError::NoSuchLamp)?;
        let old = lamp.view;
        if view != old {
            *lamp = Lamp { view, glow: lamp.glow, lit: OnceLock::new() };
            self.footprints.remove(&footprint(id, &old));
            self.footprints.insert(footprint(id, &view));
            self.changed.insert(id);
        }
        Ok(old)
    }

    /// Removes a lamp and returns it.
    pub fn remove_lamp(&mut self, id: LampId) -> Result<View, WallsError> {
        let old = self.lamps.remove(id).ok_or(WallsError::NoSuchLamp)?.view;
        self.footprints.remove(&footprint(id, &old));
        self.changed.remove(&id);
        Ok(old)
    }

    /// Every lamp.
    pub fn lamps(&self) -> impl ExactSizeIterator<Item = (LampId, View)> {
        self.lamps.iter().map(|(id, lamp)| (id, lamp.view))
    }

    /// Computes the lamps that edits have concerned since the last call, and lists them, so that a
    /// renderer can replace just their polygons.
    pub fn update(&mut self) -> Vec<LampId> {
        let changed = std::mem::take(&mut self.changed);
        for &id in &changed {
            self.light(&self.lamps[id]);
        }
        changed.into_iter().collect()
    }

    fn light<'a>(&self, lamp: &'a Lamp) -> &'a Visibility {
        lamp.lit.get_or_init(|| {
            let view = if lamp.glow.is_dark() { lamp.view.with_radius(0.0) } else { lamp.view };
            if lamp.glow.casts_shadow {
                self.walls.reach(view, Sense::Light)
            } else {
                Walls::new().reach(view, Sense::Light)
            }
        })
    }

    /// What each lamp lights that may reach into a box.
    pub(crate) fn lit_near(&self, area: AABB<[f64; 2]>) -> impl Iterator<Item = &Visibility> {
        self.footprints.locate_in_envelope_intersecting(area).map(|near| self.light(&self.lamps[near.data]))
    }

    /// What one lamp lights.
    pub fn lit_by(&self, id: LampId) -> Result<&Visibility, WallsError> {
        Ok(self.light(self.lamps.get(id).ok_or(WallsError::NoSuchLamp)?))
    }

    /// The lamps that light `point`, in no set order.
    pub fn lamps_at(&self, point: impl Into<DVec2>) -> impl Iterator<Item = LampId> {
        let point = point.into();
        let near = self.footprints.locate_in_envelope_intersecting(AABB::from_point(point.into()));
        let lights = move |lamp: &Lamp| !lamp.glow.is_dark() && self.light(lamp).contains(point);
        near.map(|near| near.data).filter(move |&id| lights(&self.lamps[id]))
    }

    /// How lit `point` is: the sum, in linear RGB, of what each lamp that reaches it gives there.
    pub fn light_at(&self, point: impl Into<DVec2>) -> DVec3 {
        let point = point.into();
        let given = |Lamp { view, glow, .. }: &Lamp| glow.at(view.eye.distance(point), view.range());
        self.lamps_at(point).map(|id| given(&self.lamps[id])).sum()
    }

    /// Whether any lamp lights `point`.
    pub fn is_lit(&self, point: impl Into<DVec2>) -> bool {
        self.lamps_at(point).next().is_some()
    }

    /// The union of what all lamps light. Fails if an endless lamp escapes the walls.
    pub fn lit_region(&self) -> Result<Region, WallsError> {
        let outlines = self.lamps.values().map(|lamp| self.light(lamp).polygon());
        Ok(Region::covered_by(outlines.collect::<Result<Vec<_>, _>>()?.iter().map(Vec::as_slice)))
    }

    /// What an observer sees by these lamps.
    pub fn sight(&self, view: View) -> Result<Sight<'_>, WallsError> {
        Ok(Sight::new(self, self.walls.visibility(view)?))
    }
}
