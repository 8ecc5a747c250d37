//! From the elements' means to a continuous [`Solution`].

use glam::{Vec3, Vec4};
use rustc_hash::FxHashMap;

use crate::form_factors::{Leaf, Rays, WHOLE};
use crate::patch::Node;
use crate::patches::Patches;
use crate::triangle::next;
use crate::{Piece, Solution};

const NO_VERTEX: u32 = u32::MAX;

/// A piece's index, and the vertices at its corners.
type Smoothed = (u32, [u32; 3]);

struct Smoother<'a> {
    patches: &'a Patches,
    pieces: Vec<Piece>,
    /// Each leaf, with its piece's index.
    leaves: Vec<(u32, &'a Leaf)>,
    /// By vertex, the weighted sum of its leaves, and in w the weight.
    sums: Vec<Vec4>,
    /// By vertex, the ends of an edge of which it is the midpoint, and how many pieces split there.
    splits: Vec<([u32; 2], u32)>,
}

impl Solution {
    pub(crate) fn of(patches: &Patches) -> Self {
        let vertices = patches.welds.end();
        let sums = vec![Vec4::ZERO; vertices];
        let splits = vec![([0; 2], 0); vertices];
        let mut smoother = Smoother { patches, pieces: Vec::new(), leaves: Vec::new(), sums, splits };
        let mut starts = vec![0];
        let mut roots = Vec::new();
        for faces in &patches.trees {
            roots.extend(faces.iter().map(|sides| sides.each_ref().map(|root| Some(smoother.node(root)?.0))));
            starts.push(roots.len() as u32);
        }
        Self { starts, roots, pieces: smoother.finish() }
    }
}

impl<'a> Smoother<'a> {
    fn push(&mut self, piece: Piece) -> u32 {
        self.pieces.push(piece);
        self.pieces.len() as u32 - 1
    }

    fn flat(&mut self, lux: Vec3) -> Smoothed {
        (self.push(Piece::Element([lux; 3])), [NO_VERTEX; 3])
    }

    /// `None` if all of it is dark or unseen.
    fn node(&mut self, node: &Node) -> Option<Smoothed> {
        match node {
            Node::Patch(id, _) if self.patches.accounts[*id as usize].visible => {
                match self.patches.rays[*id as usize].as_deref() {
                    Some(rays) if !rays.leaves.is_empty() => {
                        self.outline(rays, &mut rays.outline.iter(), &mut rays.leaves.iter())
                    }
                    _ => Some(self.patches.irradiance(*id))
                        .filter(|&lux| lux != Vec3::ZERO)
                        .map(|lux| self.flat(lux)),
                }
            }
            Node::Patch(..) | Node::Empty => None,
            Node::Split(edge, halves) => {
                let halves = [self.node(&halves[0]), self.node(&halves[1])];
                halves[0].or(halves[1])?;
                let halves = halves.map(|half| half.unwrap_or_else(|| self.flat(Vec3::ZERO)));
                Some(self.split(*edge, halves))
            }
        }
    }

    fn outline(
        &mut self,
        rays: &Rays,
        codes: &mut std::slice::Iter<u8>,
        leaves: &mut std::slice::Iter<'a, Leaf>,
    ) -> Option<Smoothed> {
        let edge = *codes.next()?;
        if edge != WHOLE {
            let halves = [self.outline(rays, codes, leaves)?, self.outline(rays, codes, leaves)?];
            return Some(self.split(edge, halves));
        }
        let leaf = leaves.next()?;
        let lux = leaf.irradiance(&rays.elements[leaf.element as usize]);
        for corner in (0..3).filter(|corner| leaf.beyond >> corner & 1 == 0) {
            self.sums[leaf.vertices[corner] as usize] += lux.extend(1.0) * leaf.weight;
        }
        let (index, _) = self.flat(lux);
        self.leaves.push((index, leaf));
        Some((index, if leaf.beyond == 0 { leaf.vertices } else { [NO_VERTEX; 3] }))
    }

    fn split(&mut self, edge: u8, [first, second]: [Smoothed; 2]) -> Smoothed {
        let start = first.1[edge as usize];
        let middle = first.1[next(edge)];
        let end = second.1[next(edge)];
        if start.max(middle).max(end) != NO_VERTEX && middle == second.1[edge as usize] {
            let known = &mut self.splits[middle as usize];
            *known = ([start.min(end), start.max(end)], known.1 + 1);
        }
        let mut corners = first.1;
        corners[next(edge)] = end;
        (self.push(Piece::Split { edge, halves: [first.0, second.0] }), corners)
    }

    fn finish(mut self) -> Vec<Piece> {
        let mut values: Vec<Vec3> =
            self.sums.iter().map(|sum| sum.truncate() / sum.w.max(f32::MIN_POSITIVE)).collect();
        let hanging = self.hanging();
        // Twice, because an edge's ends may hang on an edge that comes later.
        for &([start, end], middle) in hanging.iter().chain(&hanging) {
            values[middle as usize] = 0.5 * (values[start as usize] + values[end as usize]);
        }
        for (index, leaf) in self.leaves {
            let mut corners = leaf.vertices.map(|vertex| values[vertex as usize]);
            if leaf.beyond != 0 {
                // A wall runs through it, so it shows the darker side.
                corners = [corners[0].min(corners[1]).min(corners[2]); 3];
            }
            self.pieces[index as usize] = Piece::Element(corners);
        }
        self.pieces
    }

    /// The vertices that lie within a larger neighbour's edge, and must agree with it.
    fn hanging(&self) -> Vec<([u32; 2], u32)> {
        let one_sided = self.splits.iter().zip(0..).filter(|(split, _)| split.1 == 1);
        let mut middles: FxHashMap<[u32; 2], u32> =
            one_sided.map(|(split, middle)| (split.0, middle)).collect();
        let mut is_end = vec![false; self.sums.len()];
        middles.keys().flatten().for_each(|&vertex| is_end[vertex as usize] = true);
        let mut hanging = Vec::new();
        let mut edges = Vec::new();
        for (_, leaf) in self.leaves.iter().filter(|(_, leaf)| leaf.beyond == 0) {
            let [a, b, c] = leaf.vertices;
            edges.extend(
                [[a, b], [b, c], [c, a]]
                    .into_iter()
                    .filter(|ends| ends.iter().all(|&it| is_end[it as usize])),
            );
            while let Some([start, end]) = edges.pop() {
                if let Some(middle) = middles.remove(&[start.min(end), start.max(end)]) {
                    hanging.push(([start, end], middle));
                    edges.extend([[start, middle], [middle, end]]);
                }
            }
        }
        hanging
    }
}
