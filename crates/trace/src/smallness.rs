//! Which of a mesh's triangles shows where two lie in one plane: a decal is the smaller thing, or the later.

use glam::Vec3;

use crate::Triangle;

/// The smallness that each halving adds.
pub(crate) const A_HALVING: u32 = 4;
/// Parts that are smaller than their mesh by more halvings than this count as equally small.
const MOST_HALVINGS: u32 = 7;
/// A triangle is a detail of its part if it is less than this fraction of the part's size.
const DETAIL: f32 = 0.5;

/// A run of triangles with one material.
#[derive(Clone, Copy, Debug)]
struct Part {
    /// In [`Mesh::triangles`](lampgrid_scene::Mesh::triangles).
    end: u32,
    size: f32,
    halvings: u32,
    /// Whether an earlier part is about as large.
    is_overlay: bool,
}

/// The sizes of a mesh's parts.
#[derive(Clone, Debug)]
pub(crate) struct PartSizes(Vec<Part>);

/// The diagonal of their box.
fn size_of(triangles: &[Triangle]) -> f32 {
    let corners = triangles.iter().flat_map(|triangle| [triangle.a, triangle.b, triangle.c]);
    let empty = (Vec3::INFINITY, Vec3::NEG_INFINITY);
    let (min, max) = corners.fold(empty, |(min, max), corner| (min.min(corner), max.max(corner)));
    min.distance(max)
}

impl PartSizes {
    /// `triangles` are in the mesh's own order.
    pub fn new(triangles: &[Triangle]) -> Self {
        let whole = size_of(triangles);
        let mut is_taken = [false; MOST_HALVINGS as usize + 1];
        let mut end = 0;
        let parts = triangles.chunk_by(|a, b| a.material == b.material).map(|run| {
            let size = size_of(run);
            let halvings = ((whole / size).log2().round() as u32).min(MOST_HALVINGS);
            end += run.len() as u32;
            let is_overlay = std::mem::replace(&mut is_taken[halvings as usize], true);
            Part { end, size, halvings, is_overlay }
        });
        Self(parts.collect())
    }

    pub fn smallness(&self, triangle: &Triangle) -> u32 {
        let index = self.0.partition_point(|part| part.end <= triangle.source);
        let Some(part) = self.0.get(index) else { return 0 };
        let is_detail = size_of(&[*triangle]) < DETAIL * part.size;
        A_HALVING * part.halvings + 2 * u32::from(part.is_overlay) + u32::from(is_detail)
    }
}
