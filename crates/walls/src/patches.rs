//! A region of any size, kept in pieces of few corners, so that work on it is local.

use glam::DVec2;
use rstar::{AABB, RTree, RTreeObject};

use crate::Region;

/// A patch with more corners is cut in two.
const MOST_CORNERS: usize = 192;
/// Or else it is left, once it is this small beside its distance from the origin.
const LEAST_WIDTH: f64 = 1e-9;

#[derive(Clone, Debug)]
struct Patch {
    bounds: AABB<[f64; 2]>,
    region: Region,
}

impl RTreeObject for Patch {
    type Envelope = AABB<[f64; 2]>;

    fn envelope(&self) -> Self::Envelope {
        self.bounds
    }
}

/// They do not overlap.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patches(RTree<Patch>);

impl Patches {
    pub fn contains(&self, point: DVec2) -> bool {
        let mut near = self.0.locate_in_envelope_intersecting(AABB::from_point(point.into()));
        near.any(|patch| patch.region.contains(point))
    }

    /// What `region` would add.
    pub fn gain(&self, region: &Region) -> Region {
        let Some(bounds) = region.bounds() else { return Region::default() };
        region.outside(self.0.locate_in_envelope_intersecting(bounds).map(|patch| &patch.region))
    }

    pub fn add(&mut self, region: &Region) {
        let Some(bounds) = region.bounds() else { return };
        let near: Vec<Patch> = self.0.drain_in_envelope_intersecting(bounds).collect();
        self.insert(Region::covered_by(
            near.iter().flat_map(|patch| patch.region.rings()).chain(region.rings()),
        ));
    }

    /// All of them, and `other`.
    pub fn union(&self, other: &Region) -> Region {
        Region::covered_by(self.0.iter().flat_map(|patch| patch.region.rings()).chain(other.rings()))
    }

    fn insert(&mut self, region: Region) {
        let Some(bounds) = region.bounds() else { return };
        let [min, max] = [bounds.lower(), bounds.upper()].map(DVec2::from);
        let axis = (max - min).max_position();
        let width = max[axis] - min[axis];
        let corners: usize = region.rings().map(<[DVec2]>::len).sum();
        if corners <= MOST_CORNERS || width <= LEAST_WIDTH * min.abs().max(max.abs()).max_element() {
            return self.0.insert(Patch { bounds, region });
        }
        // A round number is on every grid, so the halves join exactly, and later cuts fall on the same corners.
        let step = (0.5 * width).log2().floor().exp2();
        let cut = (0.5 * (min[axis] + max[axis]) / step).round() * step;
        let [mut end_of_first, mut start_of_second] = [max, min];
        end_of_first[axis] = cut;
        start_of_second[axis] = cut;
        for [a, b] in [[min, end_of_first], [start_of_second, max]] {
            self.insert(Region::shared(&[a, a.with_x(b.x), b, a.with_y(b.y)], region.rings()));
        }
    }
}
