//! Outlined things, such as pillars, which are seen and lit themselves and hide what is behind them.

use glam::DVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use slotmap::SlotMap;

use crate::{Region, WallId};

slotmap::new_key_type! {
    /// A handle to an object. Once the object is removed, its handle is refused.
    pub struct ObjectId;
}

#[derive(Clone, Debug)]
pub(crate) struct Object {
    inside: Region,
    pub edges: Vec<WallId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Objects {
    pub all: SlotMap<ObjectId, Object>,
    boxes: RTree<GeomWithData<Rectangle<[f64; 2]>, ObjectId>>,
}

impl Objects {
    /// It has no edges yet.
    pub fn add(&mut self, inside: Region) -> ObjectId {
        let bounds = inside.bounds();
        let id = self.all.insert(Object { inside, edges: Vec::new() });
        if let Some(bounds) = bounds {
            self.boxes.insert(GeomWithData::new(bounds.into(), id));
        }
        id
    }

    pub fn remove(&mut self, id: ObjectId) -> Option<Object> {
        let object = self.all.remove(id)?;
        if let Some(bounds) = object.inside.bounds() {
            self.boxes.remove(&GeomWithData::new(bounds.into(), id));
        }
        Some(object)
    }

    /// Those that hold `point`, in order.
    pub fn around(&self, point: DVec2) -> Vec<ObjectId> {
        let near = self.boxes.locate_in_envelope_intersecting(AABB::from_point(point.into()));
        let mut around: Vec<_> =
            near.map(|it| it.data).filter(|&id| self.all[id].inside.contains(point)).collect();
        around.sort_unstable();
        around
    }
}
