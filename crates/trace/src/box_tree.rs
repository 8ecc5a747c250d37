use std::ops::Range;

use glam::{DVec3, Vec3, Vec3A};

use crate::build::{Contents, Item, build};
use crate::node::MAX_DEPTH;
use crate::{Aabb, Node, Store};

/// Refits may raise the summed area of all boxes by this factor before the tree is built anew.
const DECAY: f64 = 1.4;
/// The same for a tree whose rebuild would hold up a frame.
const DECAY_IF_LARGE: f64 = 2.0;
/// That is one of this many items.
const LARGE: usize = 4096;
/// A moving item's box is stretched over up to this many more steps, so that most moves touch no node.
const STEPS_AHEAD: f32 = 64.0;
/// 2³² over the golden ratio. Its multiples spread evenly.
const GOLDEN_STEP: u32 = 0x9e37_79b9;
/// A box is left alone until its area is this many times what it needs.
const LOOSE: f32 = 1.2;
/// The same for an item's own box, which has been stretched on purpose.
const LOOSE_LEAF: f32 = 5.0;
/// A moving item's box is padded by this fraction of its least side.
const SLACK: f32 = 0.02;
/// An item whose moves have added this many times its own area to the tree is hung somewhere better.
/// That spreads the upkeep over frames, and rebuilds stay rare.
const STRAYED: f32 = 4.0;
/// No more items than this are hung anew between two calls of `settle`, until the summed area has grown by this factor.
const MOST_REHUNG: u32 = 128;
const URGENT_DECAY: f64 = 1.2;
/// The search for a lane looks at no more nodes than this.
const MOST_VISITS: u32 = 64;

#[derive(Clone, Copy, Debug)]
struct Leaf {
    aabb: Aabb,
    /// Four times the node's index plus the lane in it.
    at: u32,
    contents: Contents,
    /// What its moves have added to the tree's summed area since it was put there.
    added_area: f32,
}

impl Leaf {
    #[inline]
    fn fits(&self, aabb: Aabb) -> bool {
        self.aabb.contains(aabb) && self.aabb.area() <= LOOSE_LEAF * aabb.area()
    }
}

/// A node that the search for a lane has yet to look at.
#[derive(Clone, Copy)]
struct Visit {
    node: u32,
    depth: u32,
    /// The area that the boxes above it would gain.
    growth: f32,
}

/// A box with room for the next steps of `motion`.
fn stretched(aabb: Aabb, motion: Vec3, item: u32) -> Aabb {
    let size = aabb.max - aabb.min;
    // It differs from item to item, so that those which set out together do not all outgrow it in one frame.
    let share = 1.0 - 0.75 * item.wrapping_mul(GOLDEN_STEP) as f32 / u32::MAX as f32;
    let ahead = (Vec3A::from(motion) * STEPS_AHEAD).max(-size).min(size) * share;
    let slack = Vec3A::splat(SLACK * size.min_element());
    Aabb { min: aabb.min.min(aabb.min + ahead) - slack, max: aabb.max.max(aabb.max + ahead) + slack }
}

/// A tree over numbered boxes that come, move and go. Its nodes live in a [`Store`] that other
/// trees may share; every call must be given the same one.
#[derive(Debug, Default)]
pub struct BoxTree {
    leaves: Vec<Option<Leaf>>,
    /// The root is the first node of the first run.
    runs: Vec<Range<u32>>,
    /// Nodes of those runs that are not in the tree.
    spare: Vec<u32>,
    area: f64,
    built_area: f64,
    /// Since the last `settle`.
    rehung: u32,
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
        self.leaves.iter_mut().flatten().for_each(|leaf| leaf.aabb = leaf.aabb.shifted(step));
        self.area = 0.0;
        for run in &self.runs {
            for node in nodes.edit_run(run.clone()) {
                node.change_boxes(|aabb| aabb.shifted(step));
                self.area += (0..4).map(|lane| f64::from(node.child_box(lane).area())).sum::<f64>();
            }
        }
    }

    /// Gives its nodes back.
    pub(crate) fn release(&mut self, nodes: &mut Store<Node>) {
        self.runs.drain(..).for_each(|run| nodes.release(run));
        self.spare.clear();
    }

    /// Forgets every item.
    pub(crate) fn clear(&mut self) {
        self.leaves.clear();
        self.stale = true;
    }

    /// Adds an item, or gives it a new box after it has moved by `motion`.
    #[inline]
    pub fn put(&mut self, nodes: &mut Store<Node>, item: u32, aabb: Aabb, motion: Vec3) {
        self.put_filled(nodes, Item { aabb, contents: Contents::default(), id: item }, motion);
    }

    /// The same for an item that holds triangles.
    #[inline]
    pub(crate) fn put_filled(&mut self, nodes: &mut Store<Node>, item: Item, motion: Vec3) {
        let Item { aabb, contents, id } = item;
        if self.leaves.len() <= id as usize {
            self.leaves.resize(id as usize + 1, None);
        }
        self.stale |= self.runs.is_empty();
        let mut leaf = Leaf { aabb, contents, at: Node::NONE, added_area: 0.0 };
        match self.leaves[id as usize] {
            _ if self.stale => {}
            Some(old) if old.fits(aabb) => return,
            Some(old) => {
                leaf.aabb = stretched(aabb, motion, id);
                leaf.at = old.at;
                let area_before = self.area;
                self.refit(nodes, leaf.at, leaf.aabb);
                leaf.added_area = old.added_area + (self.area - area_before) as f32;
                let has_time = self.rehung < MOST_REHUNG || self.area > URGENT_DECAY * self.built_area;
                if leaf.added_area > STRAYED * leaf.aabb.area() && has_time {
                    self.rehung += 1;
                    self.unlink(nodes, leaf.at);
                    leaf.at = self.link(nodes, id, leaf.aabb);
                    leaf.added_area = 0.0;
                }
            }
            None => leaf.at = self.link(nodes, id, aabb),
        }
        self.leaves[id as usize] = Some(leaf);
    }

    /// Whether giving an item this box would change nothing.
    #[inline]
    pub(crate) fn fits(&self, item: u32, aabb: Aabb) -> bool {
        !self.stale
            && self.leaves.get(item as usize).is_some_and(|leaf| leaf.is_some_and(|leaf| leaf.fits(aabb)))
    }

    /// Removes an item, if it is there.
    pub fn remove(&mut self, nodes: &mut Store<Node>, item: u32) {
        let leaf = self.leaves.get_mut(item as usize).and_then(Option::take);
        if let Some(Leaf { at, .. }) = leaf.filter(|_| !self.stale) {
            self.unlink(nodes, at);
        }
    }

    /// Makes the tree fit to traverse, building it anew if edits have made it slow.
    pub fn settle(&mut self, nodes: &mut Store<Node>) {
        self.rehung = 0;
        let decay = if self.leaves.len() < LARGE { DECAY } else { DECAY_IF_LARGE };
        if !self.stale && !self.runs.is_empty() && self.area <= decay * self.built_area {
            return;
        }
        self.release(nodes);
        let present = self
            .leaves
            .iter()
            .zip(0..)
            .filter_map(|(leaf, id)| leaf.map(|Leaf { aabb, contents, .. }| Item { aabb, contents, id }));
        let mut items: Vec<Item> = present.collect();
        self.leaves.iter_mut().flatten().for_each(|leaf| leaf.added_area = 0.0);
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

    /// Hangs an item in the tree, and says where.
    fn link(&mut self, nodes: &mut Store<Node>, item: u32, aabb: Aabb) -> u32 {
        let Some(mut at) = self.cheapest_lane(nodes, aabb) else {
            self.stale = true;
            return Node::NONE;
        };
        if nodes[at as usize / 4].children[at as usize % 4] != Node::NONE {
            at = self.push_down(nodes, at);
        }
        nodes.edit(at / 4).children[at as usize % 4] = Node::ITEM | item;
        self.refit(nodes, at, aabb);
        at
    }

    /// The free lane, or the leaf to pair with, where `aabb` adds the least area to the tree. It is found
    /// by branch and bound (Bittner, Hapala and Havran 2013).
    fn cheapest_lane(&self, nodes: &[Node], aabb: Aabb) -> Option<u32> {
        let mut best = None;
        let mut least_cost = f32::INFINITY;
        let mut stack = [Visit { node: self.root(), depth: 1, growth: 0.0 }; 3 * MAX_DEPTH as usize + 1];
        let mut height = 1;
        let mut visits = 0;
        while height > 0 && visits < MOST_VISITS {
            height -= 1;
            let visit = stack[height];
            if visit.growth >= least_cost {
                continue;
            }
            visits += 1;
            let node = &nodes[visit.node as usize];
            let first_pushed = height;
            for (lane, child) in node.children.into_iter().enumerate() {
                let old = node.child_box(lane);
                let cost = visit.growth + if child == Node::NONE { 0.0 } else { old.union(aabb).area() };
                if child & Node::LEAF == 0 {
                    stack[height] = Visit { node: child, depth: visit.depth + 1, growth: cost - old.area() };
                    height += 1;
                } else if cost < least_cost && (child == Node::NONE || visit.depth < MAX_DEPTH) {
                    least_cost = cost;
                    best = Some(4 * visit.node + lane as u32);
                }
            }
            stack[first_pushed..height].sort_unstable_by(|a, b| b.growth.total_cmp(&a.growth));
        }
        best
    }

    /// Puts a new node in place of the leaf `at`, with that leaf in it, and returns a free lane beside it.
    fn push_down(&mut self, nodes: &mut Store<Node>, at: u32) -> u32 {
        let index = self.spare.pop().unwrap_or_else(|| {
            let run = nodes.allocate(1);
            self.runs.push(run.clone());
            run.start
        });
        let lane = at as usize % 4;
        let parent = nodes.edit(at / 4);
        let mut node = Node::empty(at);
        node.children[0] = std::mem::replace(&mut parent.children[lane], index);
        node.set_box(0, parent.child_box(lane));
        self.area += f64::from(node.child_box(0).area());
        self.relocate(node.children[0], 4 * index);
        nodes.set(index, node);
        4 * index + 1
    }

    /// Empties a lane. If that leaves its node one child, the child takes the node's place.
    fn unlink(&mut self, nodes: &mut Store<Node>, at: u32) {
        let index = at / 4;
        nodes.edit(index).children[at as usize % 4] = Node::NONE;
        self.refit(nodes, at, Aabb::EMPTY);
        let node = nodes[index as usize];
        let mut children = node.children.into_iter().filter(|&child| child != Node::NONE);
        let only_child = children.next().unwrap_or(Node::NONE);
        if node.parent == Node::NONE || children.next().is_some() {
            return;
        }
        nodes.edit(node.parent / 4).children[node.parent as usize % 4] = only_child;
        if only_child & Node::LEAF == 0 {
            nodes.edit(only_child).parent = node.parent;
        }
        self.relocate(only_child, node.parent);
        self.area -= f64::from(node.bounds().area());
        self.refit(nodes, node.parent, node.bounds());
        nodes.set(index, Node::empty(Node::NONE));
        self.spare.push(index);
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

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Checks all links and boxes below a node, and gives its items and its summed area.
    fn check(tree: &BoxTree, nodes: &[Node], index: u32, depth: u32) -> (usize, f64) {
        assert!(depth <= MAX_DEPTH);
        let node = &nodes[index as usize];
        let mut items = 0;
        let mut area = 0.0;
        for (lane, child) in node.children.into_iter().enumerate().filter(|&(_, child)| child != Node::NONE) {
            let at = 4 * index + lane as u32;
            area += f64::from(node.child_box(lane).area());
            if child & Node::LEAF == 0 {
                assert_eq!(nodes[child as usize].parent, at);
                assert!(node.child_box(lane).contains(nodes[child as usize].bounds()));
                let below = check(tree, nodes, child, depth + 1);
                items += below.0;
                area += below.1;
            } else {
                let leaf = tree.leaves[(child ^ Node::ITEM) as usize].unwrap();
                assert_eq!(leaf.at, at);
                assert!(node.child_box(lane).contains(leaf.aabb));
                items += 1;
            }
        }
        (items, area)
    }

    #[test]
    fn a_crowd_crosses_a_large_tree_with_no_rebuild() {
        let mut random = Rng::with_seed(1);
        let mut level = |size: f32| size * Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5);
        let mut positions: Vec<Vec3> = (0..LARGE).map(|_| level(300.0)).collect();
        let steps: Vec<Vec3> =
            positions[..LARGE / 8].iter().map(|&start| (level(300.0) - start) / 200.0).collect();
        let box_at = |position: Vec3| Aabb::padded(position - 1.0, position + 1.0);
        let mut nodes = Store::default();
        let mut tree = BoxTree::default();
        for (&position, item) in positions.iter().zip(0..) {
            tree.put(&mut nodes, item, box_at(position), Vec3::ZERO);
        }
        tree.settle(&mut nodes);
        for frame in 0..200 {
            nodes.forget_edits();
            for ((position, &step), item) in positions.iter_mut().zip(&steps).zip(0..) {
                *position += step;
                tree.put(&mut nodes, item, box_at(*position), step);
            }
            tree.remove(&mut nodes, (LARGE - 1 - frame) as u32);
            let built_area = tree.built_area;
            tree.settle(&mut nodes);
            assert_eq!(tree.built_area, built_area);
            let (items, area) = check(&tree, &nodes, tree.root(), 1);
            assert_eq!(items, LARGE - 1 - frame);
            assert!((area / tree.area - 1.0).abs() < 1e-6);
        }
    }
}
