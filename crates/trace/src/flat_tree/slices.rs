//! The box of a large, slanting triangle is nearly empty, and meets many others. So such a triangle is cut along the
//! planes of an octree, and listed once for each slice (Karras and Aila 2013).

use glam::DVec3;
use rayon::prelude::*;

/// The cuts in all, for each triangle.
const CUTS_A_TRIANGLE: f32 = 0.2;
/// Of one triangle.
const MOST_CUTS: u32 = 1023;
/// Cuts grow more slowly than wasted area, so that a few vast triangles do not take them all.
const URGE_EXPONENT: f64 = 0.6;
/// The halvings of the search for a rate.
const SEARCH_STEPS: u32 = 13;
/// A plane within this share of a box's side from its end is passed over.
const MARGIN: f64 = 0.05;

struct Plane {
    axis: usize,
    at: f64,
}

fn extent(corners: &[DVec3]) -> [DVec3; 2] {
    let start = [DVec3::INFINITY, DVec3::NEG_INFINITY];
    corners.iter().fold(start, |[low, high], &corner| [low.min(corner), high.max(corner)])
}

/// The plane of the largest cubes that passes through the longest side of the corners' box.
fn plane_through(corners: &[DVec3]) -> Plane {
    let [low, high] = extent(corners);
    let axis = (high - low).max_position();
    let side = high[axis] - low[axis];
    let wide = side.log2().ceil().exp2();
    let plane = |spacing: f64| Plane { axis, at: ((low[axis] + MARGIN * side) / spacing).ceil() * spacing };
    let mut planes = [wide, 0.5 * wide].into_iter().map(plane);
    planes.find(|plane| plane.at < high[axis] - MARGIN * side).unwrap_or_else(|| plane(0.25 * wide))
}

/// How much a triangle gains from being cut. It grows with the area of its box that slices would not need.
pub(super) fn urge(corners: [DVec3; 3]) -> f32 {
    let [a, b, c] = corners;
    let [low, high] = extent(&corners);
    let size = high - low;
    let least_area = 0.5 * (b - a).cross(c - a).abs().element_sum();
    let waste = size.x * (size.y + size.z) + size.y * size.z - least_area;
    Some(waste.powf(URGE_EXPONENT) as f32).filter(|urge| urge.is_finite()).unwrap_or(0.0)
}

pub(super) fn cuts(urge: f32, rate: f32) -> u32 {
    ((rate * urge) as u32).min(MOST_CUTS)
}

/// The cuts for each unit of urge at which the triangles have their share.
pub(super) fn rate(urges: &[Vec<f32>]) -> f32 {
    let wanted = CUTS_A_TRIANGLE * urges.iter().map(Vec::len).sum::<usize>() as f32;
    let cuts_at =
        |rate: f32| -> u64 { urges.par_iter().flatten_iter().map(|&urge| u64::from(cuts(urge, rate))).sum() };
    // Its logarithm is sought, since scenes come in any units.
    let mut bounds = [f32::MIN_EXP, f32::MAX_EXP - 1].map(|exponent| exponent as f32);
    for _ in 0..SEARCH_STEPS {
        let middle = 0.5 * (bounds[0] + bounds[1]);
        bounds[usize::from(cuts_at(middle.exp2()) as f32 > wanted)] = middle;
    }
    bounds[0].exp2()
}

/// Cuts a convex polygon up to so many times, and gives the corners of each slice.
pub(super) fn slice(corners: &[DVec3], cuts: u32, found: &mut impl FnMut(&[DVec3])) {
    if cuts == 0 {
        return found(corners);
    }
    let plane = plane_through(corners);
    let halves = [-1.0, 1.0].map(|side| clipped(corners, |corner| side * (corner[plane.axis] - plane.at)));
    if halves.iter().any(|half| half.len() < 3) {
        return found(corners);
    }
    let [first, second] =
        halves.each_ref().map(|half| extent(half)).map(|[low, high]| (high - low).max_element());
    let for_first = (f64::from(cuts - 1) * first / (first + second)).round() as u32;
    for (half, cuts) in halves.into_iter().zip([for_first, cuts - 1 - for_first]) {
        slice(&half, cuts, found);
    }
}

/// The part of a polygon whose height is not negative.
fn clipped(corners: &[DVec3], height_of: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(&height_of);
        kept.extend((start >= 0.0).then_some(from));
        kept.extend((start * end < 0.0).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}
