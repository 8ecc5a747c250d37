//! Groups facets into sources, and makes the tree of each.

use std::collections::VecDeque;

use glam::Vec3;

use super::facets::Facet;
use super::fit::{Fit, ON_A_FACE};
use super::piece::{BLEND_BAND, Piece};

const MOST_SOURCES: usize = 1024;
/// Facets that reach further than this many times the root of their area are more than one source.
const SPARSE: f32 = 3.0;
/// No piece is split once a tree has this many leaves.
const MOST_LEAVES: usize = 16;
/// A piece stands for its children from so many times its radius, plus so many times the root of the area
/// in which its outline is unlike them.
const RADII_TO_SPLIT: f32 = 2.5;
const FLAWS_TO_SPLIT: f32 = 5.0;
/// An outline is as good as whole from this fill on, and has the right shape from the second.
const WHOLE_FILL: f32 = 0.8;
const SOLID_FILL: f32 = 0.6;
/// The variance of colour up to which there is one colour.
const ONE_COLOR: f32 = 0.01;
/// Facets are parted at a gap that is at least this share of their length, rather than cut.
const WIDE_GAP: f32 = 0.05;
const ALWAYS: f32 = 1e30;

/// What becomes one light.
#[derive(Debug)]
pub(super) struct Source {
    pub center: Vec3,
    pub radius: f32,
    /// At its brightest.
    pub candela: Vec3,
    pub lumens: f32,
    /// Measured from `center`.
    pub pieces: Vec<Piece>,
}

struct Node {
    facets: Vec<Facet>,
    fit: Fit,
    children: Vec<usize>,
    may_split: bool,
}

impl Node {
    /// `None` if there are no facets, or their numbers are too small or too large to reckon with.
    fn new(facets: Vec<Facet>) -> Option<Self> {
        let fit = (!facets.is_empty()).then(|| Fit::new(&facets))?;
        let Piece { center, luminance, half_size, reaches, faces, curves, lean, .. } = fit.piece;
        let is_finite = [center, luminance, reaches, faces, curves, lean].iter().all(|it| it.is_finite());
        let is_usable = is_finite && (half_size.x * half_size.y).is_normal() && fit.lumens.is_normal();
        let is_body = fit.is_closed && !fit.is_room && faces == Vec3::ZERO;
        let is_plain = fit.motley < ONE_COLOR && fit.fill > SOLID_FILL;
        let is_simple = fit.piece.links & Piece::EXACT != 0
            || is_plain && (is_body || fit.is_flat && fit.piece.links & Piece::ROUND != 0);
        is_usable.then_some(Self { facets, fit, children: Vec::new(), may_split: !is_simple })
    }

    /// Within this distance the piece will not do.
    fn least_distance(&self) -> f32 {
        let Fit { piece, radius, fill, motley, is_room, .. } = self.fit;
        let flawed = 4.0 * piece.half_size.x * piece.half_size.y * ((WHOLE_FILL - fill).max(0.0) + motley);
        if is_room { ALWAYS } else { RADII_TO_SPLIT * radius + FLAWS_TO_SPLIT * flawed.sqrt() }
    }

    /// A box comes apart into its faces, and all else across its length.
    fn parts(&self) -> Vec<Self> {
        let Fit { piece, fill, is_flat, .. } = self.fit;
        let is_box = !is_flat && fill > SOLID_FILL && piece.faces != Vec3::ZERO;
        let by_face = if is_box { self.by_face() } else { Vec::new() };
        if by_face.len() > 1 { by_face } else { self.halves() }
    }

    fn by_face(&self) -> Vec<Self> {
        const ON_NO_FACE: usize = 6;
        let mut groups = vec![Vec::new(); ON_NO_FACE + 1];
        for facet in &self.facets {
            let normal = self.fit.axes.transpose() * facet.normal;
            let axis = normal.abs().max_position();
            let face = 2 * axis + usize::from(normal[axis] < 0.0);
            groups[if normal[axis].abs() > ON_A_FACE { face } else { ON_NO_FACE }].push(*facet);
        }
        groups.into_iter().filter_map(Self::new).collect()
    }

    fn halves(&self) -> Vec<Self> {
        let axis = self.fit.axes.x_axis;
        let middle = self.fit.piece.center.dot(axis);
        let mut spans: Vec<[f32; 2]> = self.facets.iter().map(|facet| facet.span(axis)).collect();
        spans.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        // Of the gaps, a wide one near the middle is the best.
        let length = 2.0 * self.fit.piece.half_size.x;
        let mut limit = middle;
        let mut best = 0.0;
        let mut end = spans[0][1];
        for [low, high] in spans {
            let place = 0.5 * (end + low);
            let merit = (low - end) / (1.0 + 4.0 * (place - middle).abs() / length);
            if merit > best && low - end > WIDE_GAP * length {
                best = merit;
                limit = place;
            }
            end = end.max(high);
        }
        let mut sides = [Vec::new(), Vec::new()];
        self.facets.iter().for_each(|facet| facet.cut_into(axis, limit, &mut sides));
        sides.into_iter().filter_map(Self::new).collect()
    }
}

/// Splits the piece that is most wrong, again and again.
fn grown(root: Node) -> Vec<Node> {
    let mut nodes = vec![root];
    let mut leaves = 1;
    while leaves < MOST_LEAVES {
        let urgency = |node: &Node| node.fit.lumens * node.least_distance();
        let candidates = nodes.iter().enumerate().filter(|(_, node)| node.may_split);
        let Some((index, _)) = candidates.max_by(|a, b| urgency(a.1).total_cmp(&urgency(b.1))) else { break };
        nodes[index].may_split = false;
        let parts = nodes[index].parts();
        if parts.len() > 1 {
            leaves += parts.len() - 1;
            nodes[index].facets = Vec::new();
            nodes[index].children = (nodes.len()..nodes.len() + parts.len()).collect();
            nodes.extend(parts);
        }
    }
    nodes
}

/// Appends a node's tree. `parent` is the place of its parent in `pieces`, or its own for the root.
fn append_tree(nodes: &[Node], index: usize, parent: usize, pieces: &mut Vec<Piece>) {
    let node = &nodes[index];
    let place = pieces.len();
    pieces.push(Piece { center: node.fit.piece.center - nodes[0].fit.piece.center, ..node.fit.piece });
    for &child in &node.children {
        let child_place = pieces.len();
        append_tree(nodes, child, place, pieces);
        // Then no child is further split than its parent, from anywhere.
        let Piece { center, split_distance, .. } = pieces[child_place];
        let apart = center.distance(pieces[place].center) / (1.0 - BLEND_BAND);
        let around_child = if split_distance > 0.0 { split_distance + apart } else { 0.0 };
        pieces[place].split_distance =
            pieces[place].split_distance.max(node.least_distance()).max(around_child);
    }
    pieces[place].links |= (pieces.len() - place) as u32 | ((place - parent) as u32) << Piece::PARENT_SHIFT;
}

fn source_of(root: Node) -> Source {
    let Fit { piece, radius, lumens, .. } = root.fit;
    let broadest = piece.faces.length() + piece.curves.max_element() + piece.lean.length();
    let mut pieces = Vec::new();
    append_tree(&grown(root), 0, 0, &mut pieces);
    Source { center: piece.center, radius, candela: piece.luminance * broadest, lumens, pieces }
}

pub(super) fn sources_of(facets: Vec<Facet>) -> Vec<Source> {
    let mut groups: VecDeque<Node> = Node::new(facets).into_iter().collect();
    let mut sources = Vec::new();
    while let Some(group) = groups.pop_front() {
        let is_sparse = group.may_split && group.fit.radius > SPARSE * group.fit.area.sqrt();
        let halves = if is_sparse && sources.len() + groups.len() + 1 < MOST_SOURCES {
            group.halves()
        } else {
            Vec::new()
        };
        if halves.len() > 1 { groups.extend(halves) } else { sources.push(source_of(group)) }
    }
    sources
}
