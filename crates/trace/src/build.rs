//! Builds four-wide trees from the top down by the surface area heuristic (Wald 2007).
//!
//! The depth is bounded by [`MAX_DEPTH`] whatever the input, since a shader's stack cannot grow.

use glam::Vec3A;

use crate::node::{Aabb, MAX_DEPTH, Node};

const BINS: usize = 16;
/// Up to this many items, every split is tried.
const SWEEP: usize = 48;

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
    let mut builder =
        Builder { nodes: Vec::with_capacity(items.len() / (2 * leaf_size) + 1), items, leaf_size };
    builder.node(Group::of(builder.items, 0, builder.items.len()), Node::NONE, 1);
    builder.nodes
}

struct Builder<'a> {
    items: &'a mut [Item],
    nodes: Vec<Node>,
    leaf_size: usize,
}

impl Builder<'_> {
    fn node(&mut self, all: Group, parent: u32, depth: u32) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node::empty(parent));
        self.nodes[index].below = [all.start as u32, all.len() as u32];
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
        for (lane, group) in groups[..count].iter().enumerate() {
            self.nodes[index].children[lane] = if group.len() <= self.leaf_size {
                Node::LEAF | (group.start as u32) << 2 | (group.len() as u32 - 1)
            } else {
                self.node(*group, (4 * index + lane) as u32, depth + 1)
            };
            self.nodes[index].set_box(lane, group.aabb);
        }
        index as u32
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
