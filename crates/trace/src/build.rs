//! Builds four-wide trees from the top down by the surface area heuristic (Wald 2007).
//!
//! The depth is bounded by [`MAX_DEPTH`] whatever the input, since a shader's stack cannot grow.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::Vec3A;
use rayon::prelude::*;

use crate::node::{Aabb, MAX_DEPTH, Node};

const BINS: usize = 16;
/// Up to this many items, every split is tried.
const SWEEP: usize = 48;
/// A group of this many items is worth a thread.
const PARALLEL: usize = 1 << 13;

/// The triangles inside a box.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contents {
    /// Their summed area.
    pub area: f32,
    pub triangles: f32,
}

impl Contents {
    pub fn joined(self, other: Self) -> Self {
        Self { area: self.area + other.area, triangles: self.triangles + other.triangles }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Item {
    pub aabb: Aabb,
    pub contents: Contents,
    pub id: u32,
}

impl Item {
    fn center(&self) -> Vec3A {
        self.aabb.min + self.aabb.max
    }
}

#[derive(Clone, Copy)]
struct Group {
    start: usize,
    end: usize,
    aabb: Aabb,
    contents: Contents,
}

impl Group {
    fn of(items: &[Item], start: usize, end: usize) -> Self {
        let mut aabb = Aabb::EMPTY;
        let mut contents = Contents::default();
        for item in &items[start..end] {
            aabb = aabb.union(item.aabb);
            contents = contents.joined(item.contents);
        }
        Self { start, end, aabb, contents }
    }

    /// The chance that a ray through the box is stopped, were the triangles strewn at random, over the
    /// cost of finding out.
    fn stopping_rate(&self) -> f32 {
        let optical_depth = self.contents.area / self.aabb.area().max(f32::MIN_POSITIVE);
        (1.0 - (-optical_depth).exp()) / (1.0 + self.contents.triangles.max(1.0).log2())
    }

    fn len(&self) -> usize {
        self.end - self.start
    }
}

/// Reorders `items`, and returns nodes whose leaves name runs of at most `leaf_size` of them.
/// The root comes first, and every node before its children.
pub(crate) fn build(items: &mut [Item], leaf_size: usize) -> Vec<Node> {
    subtree(items, 0, leaf_size, 1)
}

/// The same for a run of items, which is `first` into the whole.
fn subtree(items: &mut [Item], first: usize, leaf_size: usize, depth: u32) -> Vec<Node> {
    let nodes = Vec::with_capacity(items.len() / (2 * leaf_size) + 1);
    let mut builder = Builder { nodes, items, first, leaf_size };
    builder.node(Group::of(builder.items, 0, builder.items.len()), Node::NONE, depth);
    builder.nodes
}

struct Builder<'a> {
    items: &'a mut [Item],
    first: usize,
    nodes: Vec<Node>,
    leaf_size: usize,
}

impl Builder<'_> {
    fn node(&mut self, all: Group, parent: u32, depth: u32) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node::empty(parent));
        self.nodes[index].below = [(self.first + all.start) as u32, all.len() as u32];
        // Even splits quarter a group at each level. They take over when only they can finish in time.
        let even = all.len() as u64 > 1 << (2 * MAX_DEPTH.saturating_sub(depth + 1));
        let weight = |group: &Group| if even { group.len() as f32 } else { group.aabb.area() };
        let mut groups = [all; 4];
        let mut count = all.len().min(1);
        while count < 4 {
            let open = (0..count).filter(|&lane| groups[lane].len() > self.leaf_size);
            let Some(lane) = open.max_by(|&a, &b| weight(&groups[a]).total_cmp(&weight(&groups[b]))) else {
                break;
            };
            let Group { start, end, .. } = groups[lane];
            let middle = start + split(&mut self.items[start..end], even);
            groups[lane] = Group::of(self.items, start, middle);
            groups[count] = Group::of(self.items, middle, end);
            count += 1;
        }
        // Shadow rays take children in order, and end at the first that stops them.
        groups[..count].sort_by(|a, b| b.stopping_rate().total_cmp(&a.stopping_rate()));
        let mut subtrees = self.subtrees_in_parallel(&groups[..count], depth + 1);
        for (lane, group) in groups[..count].iter().enumerate() {
            let at = (4 * index + lane) as u32;
            self.nodes[index].children[lane] = if group.len() <= self.leaf_size {
                Node::leaf((self.first + group.start) as u32, group.len() as u32)
            } else if let Some(subtree) = subtrees.remove(&group.start) {
                self.hang(subtree, at)
            } else {
                self.node(*group, at, depth + 1)
            };
            self.nodes[index].set_box(lane, group.aabb);
        }
        index as u32
    }

    /// The trees of the large groups by their starts, if there are several.
    fn subtrees_in_parallel(&mut self, groups: &[Group], depth: u32) -> BTreeMap<usize, Vec<Node>> {
        let large = groups.iter().filter(|group| group.len() >= PARALLEL);
        if large.clone().count() < 2 {
            return BTreeMap::new();
        }
        let mut large: Vec<&Group> = large.collect();
        large.sort_by_key(|group| Reverse(group.start));
        let mut before = &mut *self.items;
        let mut runs = Vec::new();
        for group in large {
            let run;
            (before, run) = before[..group.end].split_at_mut(group.start);
            runs.push((group.start, run));
        }
        let built = |(start, run)| (start, subtree(run, self.first + start, self.leaf_size, depth));
        runs.into_par_iter().map(built).collect()
    }

    /// Adds a tree below the lane `at`, and returns its root.
    fn hang(&mut self, subtree: Vec<Node>, at: u32) -> u32 {
        let root = self.nodes.len() as u32;
        self.nodes.extend(subtree.into_iter().map(|node| node.moved(root, |leaf| leaf)));
        self.nodes[root as usize].parent = at;
        root
    }
}

/// Partitions two or more items, and returns the length of the first part.
fn split(items: &mut [Item], even: bool) -> usize {
    let corners = (Vec3A::INFINITY, Vec3A::NEG_INFINITY);
    let (low, high) =
        items.iter().fold(corners, |(low, high), item| (low.min(item.center()), high.max(item.center())));
    let best = match items.len() {
        _ if even || low == high => None,
        ..=SWEEP => sweep(items),
        _ => binned(items, low, high),
    };
    best.unwrap_or_else(|| {
        let axis = (high - low).max_position();
        let middle = items.len() / 2;
        items.select_nth_unstable_by(middle, |a, b| a.center()[axis].total_cmp(&b.center()[axis]));
        middle
    })
}

/// The cost and the index of the best cut through a row of at most [`SWEEP`] boxes with their counts.
fn best_cut(length: usize, at: impl Fn(usize) -> (Aabb, u32)) -> Option<(f32, usize)> {
    let join = |(aabb, count): (Aabb, u32), index: usize| (aabb.union(at(index).0), count + at(index).1);
    let mut after = [(0.0, 0); SWEEP];
    let mut side = (Aabb::EMPTY, 0);
    for index in (1..length).rev() {
        side = join(side, index);
        after[index] = (side.0.area(), side.1);
    }
    side = (Aabb::EMPTY, 0);
    let cuts = (1..length).filter_map(|index| {
        side = join(side, index - 1);
        let (area, count) = after[index];
        (side.1 > 0 && count > 0).then(|| (side.0.area() * side.1 as f32 + area * count as f32, index))
    });
    cuts.min_by(|a, b| a.0.total_cmp(&b.0))
}

fn sweep(items: &mut [Item]) -> Option<usize> {
    let sort = |items: &mut [Item], axis: usize| {
        items.sort_unstable_by(|a, b| a.center()[axis].total_cmp(&b.center()[axis]).then(a.id.cmp(&b.id)));
    };
    let cuts = (0..3).filter_map(|axis| {
        sort(items, axis);
        best_cut(items.len(), |index| (items[index].aabb, 1)).map(|(cost, index)| (cost, index, axis))
    });
    let (_, index, axis) = cuts.min_by(|a, b| a.0.total_cmp(&b.0))?;
    sort(items, axis);
    Some(index)
}

fn binned(items: &mut [Item], low: Vec3A, high: Vec3A) -> Option<usize> {
    let scale = BINS as f32 / (high - low).max(Vec3A::splat(1e-30));
    let bins_of =
        |item: &Item| ((item.center() - low) * scale).to_array().map(|bin| (bin as usize).min(BINS - 1));
    let mut bins = [[(Aabb::EMPTY, 0); BINS]; 3];
    for item in items.iter() {
        for (row, bin) in bins.iter_mut().zip(bins_of(item)) {
            row[bin] = (row[bin].0.union(item.aabb), row[bin].1 + 1);
        }
    }
    let cuts =
        (0..3).filter_map(|axis| best_cut(BINS, |bin| bins[axis][bin]).map(|(cost, bin)| (cost, bin, axis)));
    let (_, cut, axis) = cuts.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let mut before = 0;
    for index in 0..items.len() {
        if bins_of(&items[index])[axis] < cut {
            items.swap(before, index);
            before += 1;
        }
    }
    Some(before)
}
