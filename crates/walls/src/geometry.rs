//! The exact predicates on which every decision rests, and the few rounded constructions.

use std::cmp::Ordering;

use glam::DVec2;

use crate::{MAX_COORDINATE, WallsError};

/// A distance so far past every coordinate that a point there stands for a direction.
const FAR: f64 = 1e40;

/// Far more than the rounding error of a [`Ray::turn`], which is under 2e-15.
pub(crate) const TURN_ERROR: f64 = 1e-14;

/// A factor that covers the rounding error of a squared distance.
pub(crate) const SLACK: f64 = 1.0 + 1e-12;

/// Refuses what would overflow the predicates, and rounds to 0 what would underflow them.
pub(crate) fn checked(point: DVec2) -> Result<DVec2, WallsError> {
    match point.to_array().into_iter().find(|value| value.is_nan() || value.abs() > MAX_COORDINATE) {
        Some(value) => Err(WallsError::Coordinate(value)),
        None => Ok(flushed(point)),
    }
}

#[inline]
pub(crate) fn flushed(point: DVec2) -> DVec2 {
    point.map(|value| if value.abs() < 1e-100 { 0.0 } else { value })
}

/// Positive if `point` is left of the line from `a` to `b`, and 0 if on it. The sign is exact.
#[inline]
pub(crate) fn side(a: DVec2, b: DVec2, point: DVec2) -> f64 {
    let coord = |p: DVec2| robust::Coord { x: p.x, y: p.y };
    robust::orient2d(coord(a), coord(b), coord(point))
}

/// The ends of a wall in counter-clockwise order about the eye, unless it is seen edge-on.
#[inline]
pub(crate) fn facing(eye: DVec2, [a, b]: [DVec2; 2]) -> Option<[DVec2; 2]> {
    let turn = side(a, b, eye);
    (turn != 0.0).then_some(if turn > 0.0 { [a, b] } else { [b, a] })
}

/// Where the line through `p` and `q` meets a segment, rounded. It is never past the segment's ends.
#[inline]
pub(crate) fn meeting(p: DVec2, q: DVec2, [a, b]: [DVec2; 2]) -> DVec2 {
    let from_a = side(q, a, p).abs();
    let from_b = side(q, b, p).abs();
    // Stepping from the nearer end keeps a point near that end accurate on a long wall.
    let (near, far, gap) = if from_a < from_b { (a, b, from_a) } else { (b, a, from_b) };
    if gap == 0.0 { near } else { flushed(near + (far - near) * (gap / (from_a + from_b))) }
}

/// A direction from the eye, held exactly as a point that lies in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    /// Rises from 0 to 4 with the angle from +x. It settles all but the closest comparisons.
    pub turn: f64,
    pub through: DVec2,
}

impl Ray {
    /// `through` must differ from `eye`.
    #[inline]
    pub fn new(eye: DVec2, through: DVec2) -> Self {
        let offset = through - eye;
        let rise = offset.y / (offset.x.abs() + offset.y.abs());
        let lap = if offset.y < 0.0 { 4.0 } else { 0.0 };
        Self { turn: if offset.x < 0.0 { 2.0 - rise } else { lap + rise }, through }
    }

    pub fn along(eye: DVec2, unit: DVec2) -> Self {
        Self::new(eye, flushed(eye + unit * FAR))
    }

    /// +x, where the lap starts.
    pub fn first(eye: DVec2) -> Self {
        Self { turn: 0.0, through: DVec2::new(FAR, eye.y) }
    }

    /// +x again, where the lap ends.
    pub fn last(eye: DVec2) -> Self {
        Self { turn: 4.0, ..Self::first(eye) }
    }

    /// The exact order by angle.
    #[inline]
    pub fn order(&self, other: &Self, eye: DVec2) -> Ordering {
        let mut lead = self.turn - other.turn;
        if lead.abs() <= TURN_ERROR {
            lead = side(eye, other.through, self.through);
        }
        lead.partial_cmp(&0.0).unwrap_or(Ordering::Equal)
    }
}
