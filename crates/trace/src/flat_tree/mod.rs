//! Where instances overlap, a ray enters one after another, and climbs down the tree of each. So those that stand
//! still may share one flat tree, whose leaves are [`Piece`]s of them.
//!
//! Only its boxes are in the world's space. Triangles are still tested in their mesh's, so every hit stays the same.

mod choice;
mod pieces;
mod schedule;
mod slices;

use std::collections::HashMap;
use std::ops::Range;

use glam::{DVec3, Vec3};
use lampgrid_scene::{Handle, Instance, Revision, Scene, Transform};
use rayon::prelude::*;

pub(crate) use self::pieces::Piece;
use self::pieces::{Cut, Pieces, Role};
use self::schedule::Schedule;
use crate::build::{Item, build};
use crate::{Aabb, BoxTree, Node, SceneBvh, Store};

/// An instance as it was flattened.
#[derive(Debug)]
struct Member {
    handle: Handle<Instance>,
    mesh: u32,
    transform: Transform,
    triangles: usize,
}

/// A tree and its pieces, before they are stored.
struct Built {
    nodes: Vec<Node>,
    blocks: Vec<Node>,
}

/// Where those lie.
#[derive(Debug)]
struct Part {
    /// The root comes first.
    nodes: Range<u32>,
    blocks: Range<u32>,
}

impl Built {
    fn new(Pieces { mut items, pieces }: Pieces) -> Self {
        let nodes = build(&mut items, 1);
        Self { nodes, blocks: Piece::blocks(items.iter().map(|item| pieces[item.id as usize])) }
    }

    fn store(self, store: &mut Store<Node>) -> Part {
        let part =
            Part { nodes: store.allocate(self.nodes.len()), blocks: store.allocate(self.blocks.len()) };
        let named = |leaf: u32| Piece::child(part.blocks.start, Node::triangles(leaf).start);
        for (slot, node) in store.edit_run(part.nodes.clone()).iter_mut().zip(self.nodes) {
            *slot = node.moved(part.nodes.start, named);
        }
        store.edit_run(part.blocks.clone()).copy_from_slice(&self.blocks);
        part
    }
}

/// Where the trees start that together stand for [`SceneBvh::root`], once there is a [flat one](SceneBvh::flatten).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FlatRoots {
    /// The pieces that cast shadows.
    pub casters: u32,
    /// The instances that are not flattened.
    pub loose: u32,
    /// The pieces whose material casts none.
    pub shadowless: u32,
}

#[derive(Debug)]
pub(crate) struct FlatTree {
    /// Of the triangles that cast shadows, and of the others.
    parts: [Part; 2],
    /// Over the instances that are not members.
    loose: BoxTree,
    /// By instance index. The pieces of one that has left stay in the tree, and rays pass them by.
    members: HashMap<u32, Member>,
    /// The triangles of the members, and of those that have left.
    held: usize,
    lost: usize,
    /// How much more its boxes may be padded, as each move of the origin does.
    spare_padding: f32,
    /// What it assumes of materials.
    roles: HashMap<u32, Role>,
    materials_seen: Revision,
}

/// A scene's flat tree, and what says when to build one.
#[derive(Debug, Default)]
pub(crate) struct Flattening {
    pub tree: Option<FlatTree>,
    schedule: Schedule,
}

impl FlatTree {
    #[inline]
    fn roots(&self) -> FlatRoots {
        let [casters, shadowless] = self.parts.each_ref().map(|part| part.nodes.start);
        FlatRoots { casters, loose: self.loose.root(), shadowless }
    }

    #[inline]
    pub fn holds(&self, index: u32, instance: &Instance) -> bool {
        self.members.get(&index).is_some_and(|member| {
            member.mesh == instance.mesh.index() && member.transform == instance.transform
        })
    }

    /// Whether giving a loose instance this box would change nothing.
    #[inline]
    pub fn fits(&self, index: u32, aabb: Aabb) -> bool {
        self.loose.fits(index, aabb)
    }

    /// Follows a move of the origin.
    pub fn shift(&mut self, nodes: &mut Store<Node>, step: DVec3) {
        self.loose.shift(nodes, step);
        let shifted = |aabb: Aabb| aabb.shifted(step).widened(pieces::rounding_of(aabb.shifted(step)));
        for part in &self.parts {
            nodes.edit_run(part.nodes.clone()).par_iter_mut().for_each(|node| node.change_boxes(shifted));
        }
        let bounds = self.parts.each_ref().map(|part| nodes[part.nodes.start as usize].bounds());
        self.spare_padding -= pieces::rounding_of(bounds[0].union(bounds[1]));
    }

    fn is_spoilt(&mut self, scene: &Scene) -> bool {
        let materials = scene.materials();
        let has_changed =
            |index: &u32| self.roles.get(index).is_some_and(|role| !role.suits(Role::of(scene, *index)));
        let any_changed = match materials.edited_since(self.materials_seen) {
            Some(edited) => edited.iter().any(has_changed),
            None => self.roles.keys().any(has_changed),
        };
        self.materials_seen = materials.revision();
        any_changed || self.lost > self.held || self.spare_padding < 0.0
    }
}

impl Flattening {
    /// Takes in an instance that is not, or no longer, a member.
    pub fn put(&mut self, nodes: &mut Store<Node>, item: Item, motion: Vec3) {
        self.dismiss(item.id);
        self.tree.iter_mut().for_each(|tree| tree.loose.put_filled(nodes, item, motion));
    }

    pub fn remove(&mut self, nodes: &mut Store<Node>, index: u32) {
        self.dismiss(index);
        self.tree.iter_mut().for_each(|tree| tree.loose.remove(nodes, index));
    }

    /// Dismisses those of `instances` that were flattened with this mesh, which has been edited.
    pub fn dismiss_users(&mut self, mesh: u32, instances: &[u32]) {
        for index in instances {
            if self.tree.as_ref().and_then(|tree| tree.members.get(index)).is_some_and(|it| it.mesh == mesh) {
                self.dismiss(*index);
            }
        }
    }

    fn dismiss(&mut self, index: u32) {
        let Some(tree) = &mut self.tree else { return };
        if let Some(member) = tree.members.remove(&index) {
            tree.held -= member.triangles;
            tree.lost += member.triangles;
            self.schedule.restless.insert(member.handle);
        }
    }

    /// Makes the tree fit to traverse, or drops it if edits have made it slow or wrong.
    pub fn settle(&mut self, scene: &Scene, nodes: &mut Store<Node>) {
        if self.tree.as_mut().is_some_and(|tree| tree.is_spoilt(scene)) {
            self.drop_tree(nodes);
            self.schedule.note_spoilt_tree();
        }
        self.tree.iter_mut().for_each(|tree| tree.loose.settle(nodes));
    }

    fn drop_tree(&mut self, nodes: &mut Store<Node>) {
        if let Some(mut tree) = self.tree.take() {
            tree.parts
                .into_iter()
                .flat_map(|part| [part.nodes, part.blocks])
                .for_each(|run| nodes.release(run));
            tree.loose.release(nodes);
        }
    }
}

impl SceneBvh {
    /// Speeds up rays and cones among overlapping instances, by one more tree over the triangles of them all. Call it
    /// after each [`sync`](Self::sync), with the same scene. That tree takes at most `most_bytes` of the [nodes](Self::nodes).
    ///
    /// It does nothing where instances seldom overlap. Elsewhere its first call takes time for each of their triangles,
    /// up to four million, and so does one after the scene has doubled. An instance that moves, or whose mesh is posed,
    /// just leaves that tree. If edits spoil the tree it is built again, each time after a longer wait.
    ///
    /// Queries find the same hits, but for two things: they may meet a solid triangle more than once, and
    /// [`any`](Self::any) and [`trace_cone`](Self::trace_cone) may pass by one whose material casts no shadow.
    pub fn flatten(&mut self, scene: &Scene, most_bytes: u64) {
        if !self.is_current(scene) || !self.flattening.schedule.advance(scene) {
            return;
        }
        self.flattening.drop_tree(&mut self.nodes);
        let nameable = Piece::MOST_BLOCKS.saturating_sub(self.nodes.len() as u64);
        let room = nameable.min(most_bytes / size_of::<Node>() as u64);
        let chosen = choice::instances_to_flatten(self, scene, &self.flattening.schedule.restless, room);
        if chosen.is_empty() {
            return;
        }
        self.flattening.tree = self.flat_tree(scene, &chosen, room);
        self.sync_instances(scene, (0..scene.instances().index_end()).collect());
        self.flattening.settle(scene, &mut self.nodes);
    }

    /// `None` if it needs more than `room` nodes.
    fn flat_tree(&mut self, scene: &Scene, chosen: &[Handle<Instance>], room: u64) -> Option<FlatTree> {
        let Cut { casters, shadowless, roles } = pieces::cut(self, scene, chosen);
        let built = [casters, shadowless].map(Built::new);
        let count: usize = built.iter().map(|built| built.nodes.len() + built.blocks.len()).sum();
        // The loose instances need at most a node each.
        if (count + scene.instances().len()) as u64 > room {
            return None;
        }
        let member = |&handle: &Handle<Instance>| {
            let Instance { mesh, transform, .. } = *scene.instances().get(handle)?;
            let triangles = self.mesh(mesh.index())?.triangles.len();
            Some((handle.index(), Member { handle, mesh: mesh.index(), transform, triangles }))
        };
        let members: HashMap<u32, Member> = chosen.iter().filter_map(member).collect();
        Some(FlatTree {
            parts: built.map(|built| built.store(&mut self.nodes)),
            loose: BoxTree::default(),
            held: members.values().map(|member| member.triangles).sum(),
            members,
            lost: 0,
            spare_padding: choice::padding_borne(self, chosen),
            roles,
            materials_seen: scene.materials().revision(),
        })
    }

    /// How many instances the [flat tree](Self::flatten) stands for.
    pub fn flattened_instances(&self) -> u32 {
        self.flattening.tree.as_ref().map_or(0, |tree| tree.members.len() as u32)
    }

    /// `None` unless there is a [flat tree](Self::flatten).
    #[inline]
    pub fn flat_roots(&self) -> Option<FlatRoots> {
        self.flattening.tree.as_ref().map(FlatTree::roots)
    }
}
