//! Closes the gaps where walls miss each other by a hair, as those of a drawn map do.

use glam::DVec2;
use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree, SelectionFunction};

use crate::geometry::side;
use crate::{MAX_COORDINATE, Wall, WallsError};

/// An end gets no more plugs than this, so that a knot of walls costs no more than its ends.
const MOST_PLUGS: u8 = 8;
/// A plug goes past the wall that it meets by this share of the hair, which rounding cannot undo.
const OVERSHOOT: f64 = 1e-4;

/// A short wall across a gap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plug {
    /// It is closed. Open it with either of the walls that it joins.
    pub wall: Wall,
    /// The indices of those: the first with this end, and the one that the end misses.
    pub between: [usize; 2],
}

/// Its place among the distinct ends.
type End = GeomWithData<[f64; 2], usize>;

#[derive(Clone, Copy)]
struct Alongside {
    ends: [DVec2; 2],
    hair: f64,
}

impl SelectionFunction<End> for Alongside {
    fn should_unpack_parent(&self, bounds: &AABB<[f64; 2]>) -> bool {
        let [a, b] = self.ends;
        let min = DVec2::from(bounds.lower()) - self.hair;
        let max = DVec2::from(bounds.upper()) + self.hair;
        let across = (b - a).perp();
        let straddles = across.dot(0.5 * (min + max) - a).abs() <= across.abs().dot(0.5 * (max - min));
        straddles && min.cmple(a.max(b)).all() && max.cmpge(a.min(b)).all()
    }
}

impl Alongside {
    /// Where a plug from `end` stops, if it needs one.
    fn plug_from(&self, end: DVec2) -> Option<DVec2> {
        let [a, b] = self.ends;
        let along = (end - a).dot(b - a) / a.distance_squared(b);
        let (nearest, past) = if along <= 0.0 || along >= 1.0 {
            (if along <= 0.0 { a } else { b }, DVec2::ZERO)
        } else {
            let height = Some(side(a, b, end)).filter(|&height| height != 0.0)?;
            (a.lerp(b, along), (a - b).perp().normalize() * (height.signum() * OVERSHOOT * self.hair))
        };
        let is_gap = !self.ends.contains(&end) && end.distance(nearest) <= self.hair;
        is_gap.then_some(nearest + past)
    }
}

/// A plug from each end of `walls` to each other wall that it misses by at most `hair`. No wall is moved.
pub fn plugs(walls: &[Wall], hair: f64) -> Result<Vec<Plug>, WallsError> {
    if !(0.0..=MAX_COORDINATE).contains(&hair) {
        return Err(WallsError::Radius(hair));
    }
    let walls = walls.iter().map(|wall| wall.checked()).collect::<Result<Vec<_>, _>>()?;
    let solid = || walls.iter().enumerate().filter(|(_, wall)| wall.ends[0] != wall.ends[1]);
    let mut ends: Vec<(DVec2, usize)> =
        solid().flat_map(|(index, wall)| wall.ends.map(|end| (end, index))).collect();
    ends.sort_by(|(a, _), (b, _)| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    ends.dedup_by_key(|(end, _)| *end);
    let mut tree = RTree::bulk_load(
        ends.iter().enumerate().map(|(place, (end, _))| End::new(end.to_array(), place)).collect(),
    );
    let mut counts = vec![0; ends.len()];
    let mut plugs = Vec::new();
    for (index, wall) in solid() {
        let alongside = Alongside { ends: wall.ends, hair };
        let gap = |found: &End| Some((*found, alongside.plug_from(ends[found.data].0)?));
        let gaps: Vec<(End, DVec2)> =
            tree.locate_with_selection_function(alongside).filter_map(gap).collect();
        for (found, stop) in gaps {
            let (end, owner) = ends[found.data];
            plugs.push(Plug { wall: Wall::new(end, stop), between: [owner, index] });
            counts[found.data] += 1;
            if counts[found.data] == MOST_PLUGS {
                tree.remove(&found);
            }
        }
    }
    Ok(plugs)
}
