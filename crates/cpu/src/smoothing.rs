//! The smooth surface that a triangle's vertex normals stand for.
//!
//! Light falls on that surface, but shadows are cast by flat triangles. Where the two disagree, a
//! shadow ray starts off the triangle, so that the terminator shows no facets.

use glam::Vec3;

/// Vertex normals whose mean is further from the triangle's than this cosine were bent on purpose.
const BENT_COSINE: f32 = 0.87;
/// A corner's normal that is further from the triangle's than this cosine belongs to a sharp edge.
const SHARP_COSINE: f32 = 0.64;
/// Normals that close in by this many radians along an edge make a hollow.
const HOLLOW_ANGLE: f32 = 0.1;
/// Normals that point further behind their triangle than this cosine were meant for its other winding.
const REVERSED_COSINE: f32 = -0.5;
/// The same for a cut-out, whose normals may be those of a whole crown of leaves.
const REVERSED_CUT_OUT_COSINE: f32 = -0.99;

/// A triangle in the world's space.
pub(crate) struct Facet {
    /// From each corner to the next.
    pub edges: [Vec3; 3],
    pub normal: Vec3,
    /// Of unit length.
    pub corner_normals: [Vec3; 3],
}

impl Facet {
    fn mean_cosine(&self) -> f32 {
        self.corner_normals.iter().sum::<Vec3>().normalize_or(self.normal).dot(self.normal)
    }

    /// Whether the file wound the triangle against its normals.
    pub fn is_reversed(&self, is_cut_out: bool) -> bool {
        self.mean_cosine() < if is_cut_out { REVERSED_CUT_OUT_COSINE } else { REVERSED_COSINE }
    }

    /// The [`Point::bulge`](crate::point::Point::bulge) where the corners have these weights, for a
    /// position that has been lifted by `lift`.
    pub fn bulge(&self, weights: Vec3, lift: f32) -> f32 {
        let next = |corner: usize| (corner + 1) % 3;
        let per_edge = |value: &dyn Fn(usize) -> f32| Vec3::from_array([0, 1, 2].map(value));
        let normals = self.corner_normals;
        let spreads = per_edge(&|corner| (normals[next(corner)] - normals[corner]).dot(self.edges[corner]));
        let is_hollow = spreads.cmplt(-HOLLOW_ANGLE * per_edge(&|corner| self.edges[corner].length())).any();
        if self.mean_cosine() < BENT_COSINE && !is_hollow {
            return -2.0 * lift;
        }
        if normals.iter().any(|normal| normal.dot(self.normal) < SHARP_COSINE) {
            return 0.0;
        }
        // On a sphere this is twice the sag, as is the offset of Hanika (2021).
        spreads.max(Vec3::ZERO).dot(per_edge(&|corner| weights[corner] * weights[next(corner)]))
    }
}
