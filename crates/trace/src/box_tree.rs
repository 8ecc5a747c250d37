use std::ops::Range;

use glam::{DVec3, Vec3, Vec3A};
use lampgrid_scene::Bounds;

use crate::build::{Item, build};
use crate::node::MAX_DEPTH;
use crate::{Aabb, Node, Store};

/// Refits may raise the summed area of all boxes by this factor before the tree is built anew.
const DECAY: f64 = 1.4;
/// A moving item's box is stretched over this many more steps, so that most moves touch no node.
const STEPS_AHEAD: f32 = 16.0;
/// A box is left alone until its area is this many times what it needs.
const LOOSE: f32 = 1.2;
/// The same for an item's own box, which has been stretched on purpose.
const LOOSE_LEAF: f32 = 5.0;
/// A moving item's box is padded by this fraction of its least side.
const SLACK: f32 = 0.02;

#[derive(Clone, Copy, Debug)]
struct Leaf {
    aabb: Aabb,
    /// Four times the node's index plus the lane in it.
    at: u32,
}

/// A tree over numbered boxes that come, move and go. Its nodes live in a [`Store`] that other
/// trees may share; every call must be given the same one.
#[derive(Debug, Default)]
pub struct BoxTree {
    leaves: Vec<Option<Leaf>>,
    /// The root is the first node of the first run.
    runs: Vec<Range<u32>>,
    area: f64,
    built_area: f64,
    /// Set once edits have stopped keeping the nodes right, because a rebuild is due anyway.
    stale: bool,
}

impl BoxTree {
    /// The root's index. It is valid after [`settle`](Self::settle).
    pub fn root(&self) -> u32 {
        self.runs.first().map_or(0, |run| run.start)
    }

    /// Moves every box, which costs far less than building the tree again.
    pub(crate) fn shift(&mut self, nodes: &mut Store<Node>, step: DVec3) {
        let shifted = |aabb: Aabb| {
            let bounds = Bounds { min: aabb.min.as_dvec3(), max: aabb.max.as_dvec3() };
            if bounds.is_empty() { aabb } else { Aabb::relative(bounds, -step) }
        };
        self.leaves.iter_mut().flatten().for_each(|leaf| leaf.aabb = shifted(leaf.aabb));
        self.area = 0.0;
        for run in &self.runs {
            for node in nodes.edit_run(run.clone()) {
                for lane in 0..4 {
                    node.set_box(lane, shifted(node.child_box(lane)));
                    self.area += f64::from(node.child_box(lane).area());
                }
            }
        }
    }

    /// Forgets every item.
    pub(crate) fn clear(&mut self) {
        self.leaves.clear();
        self.stale = true;
    }

    /// Adds an item, or gives it a new box after it has moved by `motion`.
    #[inline]
    pub fn put(&mut self, nodes: &mut Store<Node>, item: u32, aabb: Aabb, motion: Vec3) {
        if self.leaves.len() <= item as usize {
            self.leaves.resize(item as usize + 1, None);
        }
        self.stale |= self.runs.is_empty();
        let leaf = match self.leaves[item as usize] {
            _ if self.stale => Leaf { aabb, at: Node::NONE },
            Some(old) if old.aabb.contains(aabb) && old.aabb.area() <= LOOSE_LEAF * aabb.area() => return,
            Some(Leaf { at, .. }) => {
                let size = aabb.max - aabb.min;
                let ahead = (Vec3A::from(motion) * STEPS_AHEAD).max(-size).min(size);
                let slack = Vec3A::splat(SLACK * size.min_element());
                let min = aabb.min.min(aabb.min + ahead) - slack;
                let max = aabb.max.max(aabb.max + ahead) + slack;
                Leaf { aabb: Aabb { min, max }, at }
            }
            None => Leaf { aabb, at: self.make_lane(nodes, item, aabb) },
        };
        self.leaves[item as usize] = Some(leaf);
        self.refit(nodes, leaf.at, leaf.aabb);
    }

    /// Removes an item, if it is there.
    pub fn remove(&mut self, nodes: &mut Store<Node>, item: u32) {
        let leaf = self.leaves.get_mut(item as usize).and_then(Option::take);
        if let Some(Leaf { at, .. }) = leaf.filter(|_| !self.stale) {
            nodes.edit(at / 4).children[at as usize % 4] = Node::NONE;
            self.refit(nodes, at, Aabb::EMPTY);
        }
    }

    /// Makes the tree fit to traverse, building it anew if edits have made it slow.
    pub fn settle(&mut self, nodes: &mut Store<Node>) {
        if !self.stale && !self.runs.is_empty() && self.area <= DECAY * self.built_area {
            return;
        }
        self.runs.drain(..).for_each(|run| nodes.release(run));
        let present =
            self.leaves.iter().zip(0..).filter_map(|(leaf, id)| Some(Item { aabb: (*leaf)?.aabb, id }));
        let mut items: Vec<Item> = present.collect();
        let built = build(&mut items, 1);
        let run = nodes.allocate(built.len());
        self.area = 0.0;
        for ((slot, node), index) in nodes.edit_run(run.clone()).iter_mut().zip(built).zip(run.clone()) {
            *slot = node.moved(run.start, |leaf| Node::ITEM | items[Node::triangles(leaf).start as usize].id);
            for lane in 0..4 {
                self.area += f64::from(slot.child_box(lane).area());
                self.relocate(slot.children[lane], 4 * index + lane as u32);
            }
        }
        self.runs.push(run);
        self.built_area = self.area;
        self.stale = false;
    }

    /// Notes where `child` now is, if it is an item.
    fn relocate(&mut self, child: u32, at: u32) {
        if let Some(Some(leaf)) = self.leaves.get_mut((child ^ Node::ITEM) as usize) {
            leaf.at = at;
        }
    }

    /// Walks down where `aabb` adds the least area, to a free lane or a leaf to pair it with.
    fn make_lane(&mut self, nodes: &mut Store<Node>, item: u32, aabb: Aabb) -> u32 {
        let mut index = self.root();
        for _ in 1..MAX_DEPTH {
            let node = nodes[index as usize];
            let growth =
                |lane: &usize| node.child_box(*lane).union(aabb).area() - node.child_box(*lane).area();
            let lane = (0..4).min_by(|a, b| growth(a).total_cmp(&growth(b))).unwrap_or(0);
            let child = node.children[lane];
            let at = 4 * index + lane as u32;
            if child & Node::LEAF == 0 {
                index = child;
            } else if let Some(free) = node.children.iter().position(|&child| child == Node::NONE) {
                nodes.edit(index).children[free] = Node::ITEM | item;
                return 4 * index + free as u32;
            } else {
                let run = nodes.allocate(1);
                let mut pair = Node::empty(at);
                pair.children[..2].copy_from_slice(&[child, Node::ITEM | item]);
                pair.set_box(0, node.child_box(lane));
                self.area += f64::from(node.child_box(lane).area());
                nodes.set(run.start, pair);
                nodes.edit(index).children[lane] = run.start;
                self.relocate(child, 4 * run.start);
                self.runs.push(run.clone());
                // Nodes added one by one must not outnumber those that were built together.
                self.stale = self.runs.len() > self.runs[0].len();
                return 4 * run.start + 1;
            }
        }
        self.stale = true;
        Node::NONE
    }

    /// Sets one box, and those above it for as long as they need it.
    fn refit(&mut self, nodes: &mut Store<Node>, mut at: u32, mut aabb: Aabb) {
        while at != Node::NONE && !self.stale {
            let index = at / 4;
            let lane = at as usize % 4;
            let old = nodes[index as usize].child_box(lane);
            if old.contains(aabb) && old.area() <= LOOSE * aabb.area() {
                break;
            }
            self.area += f64::from(aabb.area()) - f64::from(old.area());
            let node = nodes.edit(index);
            node.set_box(lane, aabb);
            at = node.parent;
            aabb = node.bounds();
        }
    }
}
