//! The stage's nodes, and how a change runs down them.

use std::ops::Range;

use glam::{Mat3, Quat, Vec3};
use lampgrid_scene::Transform;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::json::Index;

/// The nodes in one thread's task, where the subtrees are smaller than that.
const BATCH: usize = 256;

/// A node relative to its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Local {
    /// A node's matrix is kept as it is until its rotation or scale is animated.
    pub transform: Transform,
    pub rotation: Quat,
    pub scale: Vec3,
    pub shown: bool,
}

impl Local {
    /// Makes the matrix follow the rotation and the scale.
    #[inline]
    pub fn compose(&mut self) {
        let Mat3 { x_axis, y_axis, z_axis } = Mat3::from_quat(self.rotation);
        let scale = self.scale;
        self.transform.linear = Mat3::from_cols(x_axis * scale.x, y_axis * scale.y, z_axis * scale.z);
    }
}

/// What has happened to a node that its contents have not yet followed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Change {
    pub moved: bool,
    pub turned: bool,
    pub toggled: bool,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub local: Local,
    pub world: Transform,
    pub visible: bool,
    /// The last step of the stage in which it or an ancestor changed.
    pub changed: u64,
    pub pending: Change,
    pub parent: Option<u32>,
    pub contents: Range<u32>,
    pub index: Index,
}

/// Whole subtrees, with the nodes between them.
#[derive(Clone, Debug, Default)]
struct Batch {
    nodes: Range<u32>,
    /// The nodes that can change.
    runs: Vec<Range<u32>>,
    size: usize,
}

/// The subtrees that some clips can change, in batches that do not depend on one another.
#[derive(Clone, Debug, Default)]
pub struct Batches {
    batches: Vec<Batch>,
    /// Copies of the parents that lie outside their children's batch. They stand still.
    anchors: FxHashMap<u32, Node>,
}

impl Batches {
    /// The `subtrees` ascend, and do not overlap.
    pub fn new(nodes: &[Node], subtrees: &[Range<u32>]) -> Self {
        let mut all = Self::default();
        let mut batch = Batch::default();
        for subtree in subtrees {
            batch.nodes.end = subtree.end;
            batch.size += subtree.len();
            match batch.runs.last_mut().filter(|run| run.end == subtree.start) {
                Some(run) => run.end = subtree.end,
                None => batch.runs.push(subtree.clone()),
            }
            if let Some(parent) = nodes[subtree.start as usize].parent.filter(|&it| it < batch.nodes.start) {
                all.anchors.entry(parent).or_insert_with(|| nodes[parent as usize].clone());
            }
            if batch.size >= BATCH {
                let next = Batch { nodes: subtree.end..subtree.end, ..Batch::default() };
                all.batches.push(std::mem::replace(&mut batch, next));
            }
        }
        all.batches.extend((batch.size > 0).then_some(batch));
        all
    }

    /// How many nodes can change.
    pub fn size(&self) -> usize {
        self.batches.iter().map(|batch| batch.size).sum()
    }

    /// Lets `drive` pose each batch, given with its first node's index, and carries the changes down.
    /// Returns the nodes whose contents must follow.
    pub fn update(
        &self,
        mut nodes: &mut [Node],
        step: u64,
        in_parallel: bool,
        drive: impl Fn(u32, &mut [Node]) + Sync,
    ) -> Vec<Vec<u32>> {
        let mut tasks = Vec::with_capacity(self.batches.len());
        for batch in &self.batches {
            let (own, later) = nodes.split_at_mut(batch.nodes.len());
            tasks.push((batch, own));
            nodes = later;
        }
        let run = |(batch, nodes): (&Batch, &mut [Node])| {
            drive(batch.nodes.start, nodes);
            self.carry_down(batch, nodes, step)
        };
        if in_parallel {
            tasks.into_par_iter().map(run).collect()
        } else {
            tasks.into_iter().map(run).collect()
        }
    }

    fn carry_down(&self, batch: &Batch, nodes: &mut [Node], step: u64) -> Vec<u32> {
        let first = batch.nodes.start;
        let mut stale = Vec::new();
        for run in &batch.runs {
            for i in run.clone() {
                let (earlier, later) = nodes.split_at_mut((i - first) as usize);
                let node = &mut later[0];
                let parent = node.parent.map(|parent| match parent.checked_sub(first) {
                    Some(within) => &earlier[within as usize],
                    None => &self.anchors[&parent],
                });
                if node.changed == step || parent.is_some_and(|parent| parent.changed == step) {
                    node.changed = step;
                    node.follow(parent);
                    if node.pending != Change::default() {
                        stale.push(i);
                    }
                }
            }
        }
        stale
    }
}

impl Node {
    #[inline]
    fn follow(&mut self, parent: Option<&Self>) {
        let world = parent.map_or(self.local.transform, |parent| parent.world * self.local.transform);
        let visible = self.local.shown && parent.is_none_or(|parent| parent.visible);
        if !self.contents.is_empty() {
            self.pending.moved |= world != self.world;
            self.pending.turned |= world.linear != self.world.linear;
            self.pending.toggled |= visible != self.visible;
        }
        self.world = world;
        self.visible = visible;
    }
}
