use std::collections::BTreeSet;
use std::sync::OnceLock;

use glam::DVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree, RTreeObject};
use slotmap::SlotMap;

use crate::geometry::SLACK;
use crate::{MAX_COORDINATE, Region, View, Visibility, Wall, WallId, Walls, WallsError};

slotmap::new_key_type! {
    /// A handle to a lamp. Once the lamp is removed, its handle is refused.
    pub struct LampId;
}

#[derive(Clone, Debug)]
struct Lamp {
    view: View,
    /// Empty until it is first asked for, and again after an edit that concerns it.
    lit: OnceLock<Visibility>,
}

/// A box that holds all that a view can reach.
fn bounds(view: &View) -> AABB<[f64; 2]> {
    let range = view.radius.unwrap_or(4.0 * MAX_COORDINATE) * SLACK;
    AABB::from_corners((view.eye - range).into(), (view.eye + range).into())
}

type Footprint = GeomWithData<Rectangle<[f64; 2]>, LampId>;

fn footprint(id: LampId, view: &View) -> Footprint {
    GeomWithData::new(bounds(view).into(), id)
}

/// Walls and the lamps among them. A lamp lights all that its [`View`] sees, with no falloff.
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
        self.wall_changed(id, None);
        Ok(id)
    }

    /// Moves a wall by putting `wall` in its place, and returns what it was.
    pub fn set_wall(&mut self, id: WallId, wall: Wall) -> Result<Wall, WallsError> {
        let old = self.walls.set(id, wall)?;
        self.wall_changed(id, Some(old));
        Ok(old)
    }

    /// Opens or closes a wall as a door.
    pub fn set_open(&mut self, id: WallId, open: bool) -> Result<(), WallsError> {
        let wall = self.walls.get(id).ok_or(WallsError::NoSuchWall)?;
        self.set_wall(id, wall.with_open(open)).map(drop)
    }

    /// Removes a wall and returns it.
    pub fn remove_wall(&mut self, id: WallId) -> Result<Wall, WallsError> {
        let old = self.walls.remove(id)?;
        self.wall_changed(id, Some(old));
        Ok(old)
    }

    fn wall_changed(&mut self, id: WallId, old: Option<Wall>) {
        let [old, new] = [old, self.walls.get(id)].map(|wall| wall.and_then(|wall| wall.blocker(id)));
        if old == new {
            return;
        }
        for (wall, went_up) in [(old, false), (new, true)] {
            let Some(wall) = wall else { continue };
            for near in self.footprints.locate_in_envelope_intersecting(wall.envelope()) {
                let lit = &mut self.lamps[near.data].lit;
                if lit.get().is_some_and(|lit| if went_up { lit.is_cut_by(&wall) } else { lit.ends_at(id) }) {
                    lit.take();
                    self.changed.insert(near.data);
                }
            }
        }
    }

    /// Adds a lamp.
    pub fn add_lamp(&mut self, view: View) -> Result<LampId, WallsError> {
        let view = view.checked()?;
        let id = self.lamps.insert(Lamp { view, lit: OnceLock::new() });
        self.footprints.insert(footprint(id, &view));
        self.changed.insert(id);
        Ok(id)
    }

    /// Moves, turns or resizes a lamp, and returns what it was.
    pub fn set_lamp(&mut self, id: LampId, view: View) -> Result<View, WallsError> {
        let view = view.checked()?;
        let lamp = self.lamps.get_mut(id).ok_or(WallsError::NoSuchLamp)?;
        let old = lamp.view;
        if view != old {
            *lamp = Lamp { view, lit: OnceLock::new() };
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
        lamp.lit.get_or_init(|| self.walls.visibility_of_checked(lamp.view))
    }

    /// What one lamp lights.
    pub fn lit_by(&self, id: LampId) -> Result<&Visibility, WallsError> {
        Ok(self.light(self.lamps.get(id).ok_or(WallsError::NoSuchLamp)?))
    }

    /// The lamps that light `point`, in no set order.
    pub fn lamps_at(&self, point: impl Into<DVec2>) -> impl Iterator<Item = LampId> {
        let point = point.into();
        let near = self.footprints.locate_in_envelope_intersecting(AABB::from_point(point.into()));
        near.map(|near| near.data).filter(move |&id| self.light(&self.lamps[id]).contains(point))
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
        Ok(Sight { lighting: self, in_view: self.walls.visibility(view)? })
    }
}

/// What an observer sees: all that is lit, in line of sight, and within the view's radius and cone.
#[derive(Clone, Debug)]
pub struct Sight<'a> {
    lighting: &'a Lighting,
    in_view: Visibility,
}

impl Sight<'_> {
    /// All that is in view, lit or not.
    pub fn in_view(&self) -> &Visibility {
        &self.in_view
    }

    /// Whether `point` is in view and lit.
    pub fn sees(&self, point: impl Into<DVec2>) -> bool {
        let point = point.into();
        self.in_view.contains(point) && self.lighting.is_lit(point)
    }

    /// All that is in view and lit. Fails if both the observer's view and a lamp's have no end.
    pub fn region(&self) -> Result<Region, WallsError> {
        let lighting = self.lighting;
        let view = self.in_view.view();
        let outline = self.in_view.polygon().ok();
        let area = match &outline {
            Some(outline) => outline.iter().fold(AABB::from_point(view.eye.into()), |area, &point| {
                area.merged(&AABB::from_point(point.into()))
            }),
            None => bounds(&view),
        };
        // Whichever side is endless is cut off well beyond the other.
        let beyond = |eye: DVec2, points: &mut dyn Iterator<Item = &DVec2>| {
            2.0 * points.fold(0.0, |farthest: f64, point| farthest.max(point.distance(eye)))
        };
        let mut lit = Vec::new();
        for near in lighting.footprints.locate_in_envelope_intersecting(area) {
            let lamp = lighting.light(&lighting.lamps[near.data]);
            lit.push(match &outline {
                Some(outline) if !lamp.is_bounded() => {
                    lamp.polygon_within(beyond(lamp.view().eye, &mut outline.iter()))
                }
                _ => lamp.polygon()?,
            });
        }
        let outline = outline
            .unwrap_or_else(|| self.in_view.polygon_within(beyond(view.eye, &mut lit.iter().flatten())));
        Ok(Region::shared(&outline, lit.iter().map(Vec::as_slice)))
    }
}
