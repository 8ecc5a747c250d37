//! Walks of the tree of walls, which open only the boxes that can matter.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use glam::DVec2;
use rstar::{ParentNode, RTreeNode};

use crate::View;
use crate::batches::Batches;
use crate::blocking::Gaze;
use crate::geometry::{SLACK, facing, side};
use crate::horizon::Horizon;
use crate::wall::Blocker;

type Node = ParentNode<Blocker>;

fn corners(node: &Node) -> [DVec2; 2] {
    [node.envelope().lower().into(), node.envelope().upper().into()]
}

#[inline]
fn distance_squared(eye: DVec2, min: DVec2, max: DVec2) -> f64 {
    (min - eye).max(eye - max).max(DVec2::ZERO).length_squared()
}

/// A box still to be opened. The nearest is the greatest, to come first from a heap.
struct Waiting<'a> {
    distance_squared: f64,
    node: &'a Node,
}

impl Ord for Waiting<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        // Floats that are not negative sort as their bits do.
        other.distance_squared.to_bits().cmp(&self.distance_squared.to_bits())
    }
}

impl PartialOrd for Waiting<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Waiting<'_> {}

/// Draws walls into a horizon from near to far, skipping each box that it already hides.
pub(crate) fn horizon(root: &Node, view: &View, gaze: &Gaze) -> Horizon {
    let eye = view.eye;
    let range_squared = view.range().powi(2) * SLACK;
    let mut batches = Batches::new(view);
    let mut waiting = BinaryHeap::with_capacity(64);
    waiting.push(Waiting { distance_squared: 0.0, node: root });
    while let Some(Waiting { distance_squared: nearest, node }) = waiting.pop() {
        if nearest > 0.0 && batches.horizon.hides(corners(node), nearest) {
            continue;
        }
        for child in node.children() {
            match child {
                RTreeNode::Parent(node) => {
                    let [min, max] = corners(node);
                    let distance_squared = distance_squared(eye, min, max);
                    if distance_squared <= range_squared {
                        waiting.push(Waiting { distance_squared, node });
                    }
                }
                RTreeNode::Leaf(wall) => {
                    let [a, b] = wall.ends;
                    let nearest = distance_squared(eye, a.min(b), a.max(b));
                    if nearest <= range_squared && wall.blocks(gaze) {
                        batches.draw(wall, nearest);
                    }
                }
            }
        }
    }
    batches.finish()
}

/// A line is cut when walls that meet it between its ends reach to both its left and its right.
pub(crate) fn line_of_sight(root: &Node, gaze: &Gaze, to: DVec2) -> bool {
    let from = gaze.eye;
    let low = from.min(to);
    let high = from.max(to);
    let meets = |[min, max]: [DVec2; 2]| {
        let leftmost =
            DVec2::new(if to.y > from.y { min.x } else { max.x }, if to.x > from.x { max.y } else { min.y });
        let rightmost = DVec2::select(leftmost.cmpeq(min), max, min);
        min.cmple(high).all()
            && max.cmpge(low).all()
            && side(from, to, leftmost) >= 0.0
            && side(from, to, rightmost) <= 0.0
    };
    let mut left = false;
    let mut right = false;
    let mut waiting = vec![root];
    while let Some(node) = waiting.pop() {
        for child in node.children() {
            match child {
                RTreeNode::Parent(node) => waiting.extend(meets(corners(node)).then_some(node)),
                RTreeNode::Leaf(wall) => {
                    let Some([a, b]) = facing(from, wall.ends).filter(|_| wall.blocks(gaze)) else {
                        continue;
                    };
                    let start = side(from, to, a);
                    let end = side(from, to, b);
                    if start <= 0.0 && end >= 0.0 && side(a, b, to) < 0.0 {
                        right |= start < 0.0;
                        left |= end > 0.0;
                    }
                }
            }
        }
        if left && right {
            return false;
        }
    }
    true
}
