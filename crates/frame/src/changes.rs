//! Where casters have changed, which is what makes shadow maps stale.

use glam::DVec3;
use lampgrid_scene::Scene;
use lampgrid_trace::{Aabb, SceneBvh};

use crate::material_statistics::Occluders;

/// The radius is kept until it is this many times what the casters need.
const LOOSEST_RADIUS: f32 = 16.0;
/// The boxes before and after a move count as one if that has at most this many times the area.
const MERGED_AREA: f32 = 1.2;

/// What has become of the casters since the last frame that used shadow maps.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// Every caster lies within this distance of the origin. It is a power of two.
    pub radius: f32,
    /// Boxes around all that has come, gone or moved. With `None`, every page is stale.
    pub boxes: Option<Vec<Aabb>>,
}

#[derive(Debug, Default)]
pub(crate) struct ChangeTracker {
    /// By instance index.
    boxes: Vec<Option<Aabb>>,
    /// The origin and the radius of the last frame.
    frame: Option<(DVec3, f32)>,
}

impl ChangeTracker {
    /// `bvh` must remember its edits since the last call.
    pub fn changes(&mut self, scene: &Scene, bvh: &SceneBvh, occluders: Occluders) -> Changes {
        let origin = bvh.origin();
        let bounds = bvh.bounds();
        let extent = bounds.min.abs().max(bounds.max.abs()).length().clamp(1e-9, 1e18);
        let old = self
            .frame
            .map(|(_, radius)| radius)
            .filter(|&radius| (extent..LOOSEST_RADIUS * extent).contains(&radius));
        let radius = old.unwrap_or_else(|| extent.log2().ceil().exp2());
        let box_of = |index: u32| {
            let instance = scene.instances().at(index).filter(|instance| instance.visible)?;
            Some(Aabb::relative(scene.instance_bounds(instance), origin))
        };
        let edits = bvh.instances().edits();
        let count = scene.instances().index_end();
        let same_frame = self.frame.replace((origin, radius)) == Some((origin, radius));
        if !same_frame || occluders == Occluders::MayHaveChanged || !edits.runs.is_empty() {
            self.boxes = (0..count).map(box_of).collect();
            return Changes { radius, boxes: None };
        }
        self.boxes.resize(count as usize, None);
        let mut boxes = Vec::new();
        for &index in &edits.items {
            let new = box_of(index);
            match (std::mem::replace(&mut self.boxes[index as usize], new), new) {
                (Some(old), Some(new)) if old.union(new).area() < MERGED_AREA * new.area() => {
                    boxes.push(old.union(new))
                }
                (old, new) => boxes.extend(old.into_iter().chain(new)),
            }
        }
        Changes { radius, boxes: Some(boxes) }
    }
}
