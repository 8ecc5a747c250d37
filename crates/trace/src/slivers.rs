//! Long, slanting triangles have boxes that are nearly empty, and in a fan those overlap by the thousand. So a tree may
//! list such a triangle several times, each with the box of one slice (Ernst and Greiner 2007).

use glam::Vec3;

use crate::build::{Contents, Item};
use crate::{Aabb, Triangle};

/// A mesh is left alone unless its triangles' boxes cover its own so many times over.
const LEAST_OVERLAP: f32 = 16.0;
/// A triangle gets a slice for each time that its box has this many times its area,
const WASTE_A_SLICE: f32 = 16.0;
/// up to this many.
const MOST_SLICES: f32 = 32.0;

/// `items` are those of `triangles`. The slices of one have its id.
pub(crate) fn sliced(items: Vec<Item>, triangles: &[Triangle]) -> Vec<Item> {
    let whole = items.iter().map(|item| item.aabb).fold(Aabb::EMPTY, Aabb::union);
    if items.iter().map(|item| item.aabb.area()).sum::<f32>() <= LEAST_OVERLAP * whole.area() {
        return items;
    }
    items.into_iter().flat_map(|item| slices_of(item, &triangles[item.id as usize])).collect()
}

fn slices_of(item: Item, triangle: &Triangle) -> impl Iterator<Item = Item> {
    let count =
        ((item.aabb.area() / (WASTE_A_SLICE * item.contents.area)) as u32).clamp(1, MOST_SLICES as u32);
    let Triangle { a, b, c, .. } = *triangle;
    let base_length = |[_, start, end]: &[Vec3; 3]| start.distance_squared(*end);
    let [tip, start, end] = [[b, c, a], [c, a, b]]
        .into_iter()
        .fold([a, b, c], |best, other| if base_length(&other) < base_length(&best) { other } else { best });
    let contents = Contents { area: item.contents.area / count as f32, ..item.contents };
    (0..count).map(move |slice| {
        let [near, far] = [slice, slice + 1].map(|step| step as f32 / count as f32);
        let corners = [tip.lerp(start, near), tip.lerp(start, far), tip.lerp(end, near), tip.lerp(end, far)];
        // The corners carry the rounding of the whole triangle's coordinates, however near to 0 they lie.
        let rounding = 4.0 * f32::EPSILON * a.abs().max(b.abs()).max(c.abs());
        let min = corners.into_iter().fold(Vec3::INFINITY, Vec3::min) - rounding;
        let max = corners.into_iter().fold(Vec3::NEG_INFINITY, Vec3::max) + rounding;
        Item { aabb: Aabb::padded(min, max), contents, id: item.id }
    })
}
