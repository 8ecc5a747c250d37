use glam::{Vec2, Vec3};

use crate::triangle::{all_weights, descend};

/// A side of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The side from which the mesh's corners run counter-clockwise.
    Front,
    /// The other. It has a solution only if its material is double-sided.
    Back,
}

/// A triangle, or a part of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    /// Two halves that meet at the midpoint of an edge.
    Split {
        /// The edge from this corner to the next.
        edge: u8,
        /// Indices into [`Solution::pieces`]. In the first half the midpoint takes the place of
        /// the edge's end, and in the second of its start.
        halves: [u32; 2],
    },
    /// The irradiance at the three corners, in lux and linear RGB, to be interpolated.
    Element([Vec3; 3]),
}

/// The light that reaches each surface from other surfaces: reflected, or [emitted](crate::Options::direct_emission)
/// by materials. What comes straight from the scene's lights is left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solution {
    /// By instance index, where its triangles start in `roots`; then the end of the last.
    pub(crate) starts: Vec<u32>,
    pub(crate) roots: Vec<[Option<u32>; 2]>,
    pub(crate) pieces: Vec<Piece>,
}

impl Solution {
    /// The irradiance in lux on an instance (by its index in the scene) and a triangle (by its place
    /// in the mesh), where the second and third corners have these `weights`.
    pub fn irradiance(&self, instance: u32, triangle: u32, side: Side, weights: Vec2) -> Vec3 {
        let root = self.roots(instance).get(triangle as usize).and_then(|sides| sides[side as usize]);
        let Some(mut index) = root else { return Vec3::ZERO };
        let mut weights = all_weights(weights);
        loop {
            match self.pieces[index as usize] {
                Piece::Split { edge, halves } => index = halves[descend(&mut weights, edge)],
                Piece::Element([a, b, c]) => return a * weights[0] + b * weights[1] + c * weights[2],
            }
        }
    }

    /// One more than the highest instance index.
    pub fn instance_end(&self) -> u32 {
        self.starts.len().saturating_sub(1) as u32
    }

    /// For each triangle of an instance, the pieces that are its front and its back. `None` is dark.
    pub fn roots(&self, instance: u32) -> &[[Option<u32>; 2]] {
        match self.starts.get(instance as usize..) {
            Some(&[start, end, ..]) => &self.roots[start as usize..end as usize],
            _ => &[],
        }
    }

    /// Every piece. Halves come before the piece that they make up.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }
}
