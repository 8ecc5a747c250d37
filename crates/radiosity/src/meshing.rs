//! Cuts triangles into patches. A triangle is first halved into blocks, by size alone; a block is
//! split further where a wall divides it, and is made anew whenever its cuts change.

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use crate::patch::{Account, Node, Patch, State};
use crate::patches::Patches;
use crate::pattern::{mix, samples};
use crate::region::{Cut, MANY_CUTS, Plane, Region};
use crate::scale::Scale;
use crate::triangle::{Aabb, Triangle};
use crate::world::{Object, World};

/// A small emitter stores more rays, up to as many as this many elements would.
const EMITTER_ELEMENTS: f32 = 512.0;

/// A part of one side of a triangle.
#[derive(Clone, Copy)]
struct Piece {
    instance: u32,
    source: u32,
    back: bool,
    triangle: Triangle,
    normal: Vec3,
    ray_offset: f32,
    seed: u32,
}

impl Piece {
    fn halves(&self, edge: u8) -> [Self; 2] {
        let halves = self.triangle.halves(edge);
        [0, 1].map(|half| Self { triangle: halves[half], seed: mix(self.seed, half as u32), ..*self })
    }

    /// Pieces stay well above the size at which rounding shows.
    fn limit(&self, size: f32) -> f32 {
        size.max(64.0 * self.ray_offset)
    }
}

/// A block to look at, because of the change at index `cause`.
struct Block<'a> {
    piece: Piece,
    node: &'a mut Node,
    cause: usize,
    boost: u32,
}

/// A block's patches before they have ids.
enum Draft {
    Patch(Box<(Patch, Account)>),
    Split(u8, Box<[Draft; 2]>),
}

pub struct Mesher<'a> {
    pub world: &'a World,
    pub scale: Scale,
    /// The queue's next position.
    pub position: u64,
    /// Gets the patches that are replaced.
    pub retired: Vec<u32>,
}

impl Mesher<'_> {
    /// Meshes the objects in `replaced` anew, and the blocks of others whose cuts within `changes`
    /// differ. Returns, for each change, the box around the latter.
    pub fn remesh(&mut self, patches: &mut Patches, replaced: &[u32], changes: &[Aabb]) -> Vec<Aabb> {
        let mut trees = std::mem::take(&mut patches.trees);
        trees.resize_with(self.world.objects.len(), Vec::new);
        let mut old_trees = Vec::new();
        for &instance in replaced {
            let count = self.world.object(instance).map_or(0, Object::triangle_count);
            let old = std::mem::replace(
                &mut trees[instance as usize],
                (0..count).map(|_| Default::default()).collect(),
            );
            old.as_flattened().iter().for_each(|root| self.retire(patches, root));
            old_trees.push(old);
        }

        let mut recut = vec![Aabb::EMPTY; changes.len()];
        let mut blocks = Vec::new();
        for (faces, instance) in trees.iter_mut().zip(0..) {
            let Some(object) = self.world.object(instance) else { continue };
            let is_new = replaced.binary_search(&instance).is_ok();
            let near = changes.iter().copied().enumerate().filter(|(_, aabb)| aabb.meets(&object.aabb));
            let near: Vec<_> = if is_new { vec![(usize::MAX, Aabb::ALL)] } else { near.collect() };
            if !near.is_empty() {
                self.find_blocks(object, instance, faces, &near, &mut blocks);
            }
        }
        for batch in blocks.chunks_mut(8192) {
            let drafts: Vec<_> = batch.par_iter().map(|block| self.redraft(block, patches)).collect();
            for (block, draft) in batch.iter_mut().zip(drafts) {
                let Some(draft) = draft else { continue };
                let Piece { instance, source, back, triangle, .. } = block.piece;
                let old = std::mem::take(block.node);
                self.retire(patches, &old);
                let before = if let Some(aabb) = recut.get_mut(block.cause) {
                    *aabb = aabb.union(triangle.aabb());
                    Some((&old, triangle))
                } else {
                    let faces = replaced.binary_search(&instance).map_or(&[][..], |at| &old_trees[at]);
                    let root = faces.get(source as usize).map(|sides| &sides[usize::from(back)]);
                    root.zip(self.world.object(instance).map(|object| object.triangle(source)))
                };
                *block.node = install(draft, patches, before);
            }
        }
        patches.trees = trees;
        recut
    }

    fn retire(&mut self, patches: &mut Patches, node: &Node) {
        node.for_each_patch(&mut |id| {
            patches.retire(id, self.position);
            self.retired.push(id);
        });
    }

    fn find_blocks<'a>(
        &self,
        object: &Object,
        instance: u32,
        faces: &'a mut [[Node; 2]],
        changes: &[(usize, Aabb)],
        blocks: &mut Vec<Block<'a>>,
    ) {
        let boost = boost(self.world, object, &self.scale);
        let ray_offset = self.scale.ray_offset(&object.aabb);
        let mut stack = Vec::new();
        for (sides, source) in faces.iter_mut().zip(0..) {
            let triangle = object.triangle(source);
            if !triangle.area().is_normal() {
                continue;
            }
            let Some(front) = (triangle.cross() * object.handedness()).try_normalize() else { continue };
            for (node, (back, normal)) in sides.iter_mut().zip([(false, front), (true, -front)]) {
                let seed = mix(source, back.into());
                stack.push((node, Piece { instance, source, back, triangle, normal, ray_offset, seed }));
            }
            while let Some((node, piece)) = stack.pop() {
                let aabb = piece.triangle.aabb().padded(8.0 * ray_offset);
                let Some(&(cause, _)) = changes.iter().find(|change| change.1.meets(&aabb)) else { continue };
                let Some(edge) = self.scale.edge_to_split(&piece.triangle, piece.limit(self.scale.patch()))
                else {
                    blocks.push(Block { piece, node, cause, boost });
                    continue;
                };
                if matches!(node, Node::Empty) {
                    *node = Node::Split(edge, Box::default());
                }
                if let Node::Split(_, halves) = node {
                    stack.extend(halves.iter_mut().zip(piece.halves(edge)));
                }
            }
        }
    }

    /// The block's new patches, unless the old ones stand.
    fn redraft(&self, block: &Block, patches: &Patches) -> Option<Draft> {
        let Piece { triangle, normal, ray_offset, .. } = block.piece;
        let plane = Plane::new(&triangle, normal, ray_offset);
        let (cuts, signature) = plane.cuts(self.world, &triangle, normal, ray_offset);
        let old = &patches.geometry[block.node.locate(Vec2::ZERO).0 as usize];
        let stands = !matches!(block.node, Node::Empty) && old.signature == signature;
        (!stands).then(|| self.draft(block.piece, &plane, &cuts, signature, block.boost))
    }

    fn draft(&self, piece: Piece, plane: &Plane, cuts: &[Cut], signature: u32, boost: u32) -> Draft {
        let edge = piece.triangle.edge_over(piece.limit(self.scale.finest()));
        let crowded = cuts.len() > MANY_CUTS && edge.is_some();
        let region =
            (!cuts.is_empty() && !crowded).then(|| Box::new(Region::new(*plane, cuts, &piece.triangle)));
        if let Some(edge) = edge.filter(|_| crowded || region.as_ref().is_some_and(|region| region.divided)) {
            let half = |half: Piece| {
                self.draft(half, plane, &plane.touching(cuts, &half.triangle), signature, boost)
            };
            return Draft::Split(edge, Box::new(piece.halves(edge).map(half)));
        }
        let Piece { instance, source, back, triangle, normal, ray_offset, seed } = piece;
        let mut patch =
            Patch { instance, source, back, triangle, normal, ray_offset, seed, signature, region, boost: 0 };
        let mut account = Account { state: State::Bare, needs_light: true, ..Account::default() };
        average_material(self.world, &mut patch, &mut account, boost);
        Draft::Patch(Box::new((patch, account)))
    }
}

/// `before` is the tree that lay here, and its triangle.
fn install(draft: Draft, patches: &mut Patches, before: Option<(&Node, Triangle)>) -> Node {
    match draft {
        Draft::Split(edge, halves) => {
            Node::Split(edge, Box::new(halves.map(|half| install(half, patches, before))))
        }
        Draft::Patch(new) => {
            let (patch, mut account) = *new;
            if let Some((tree, triangle)) = before {
                let (old, _) = tree.locate(triangle.weights_of(patch.triangle.center()));
                account.inherited = patches.accounts[old as usize].inherited;
            }
            let has_region = patch.region.is_some();
            Node::Patch(patches.insert(patch, account), has_region)
        }
    }
}

/// How many times the usual rays the object's emitting patches store.
pub fn boost(world: &World, object: &Object, scale: &Scale) -> u32 {
    let emitting = (0..object.triangle_count())
        .filter(|&it| world.material(object, it).is_some_and(|material| material.emits()));
    let elements: f32 = emitting.map(|it| scale.elements_in(object.triangle(it).area()).max(1.0)).sum();
    1 << (EMITTER_ELEMENTS / elements).log2().clamp(0.0, 4.0) as u32
}

/// Gives a patch its area, and the mean of its colours.
pub fn average_material(world: &World, patch: &mut Patch, account: &mut Account, boost: u32) {
    let Some(object) = world.object(patch.instance) else { return };
    let Some(material) = world.material(object, patch.source) else { return };
    let whole = object.triangle(patch.source);
    let points = samples(patch.seed, if material.is_plain(&object.shape.mesh) { 1 } else { 32 });
    let surface_points = points
        .iter()
        .map(|it| object.surface_point(patch.source, whole.weights_of(patch.triangle.at(it.weights))));
    let mut reflectance = Vec3::ZERO;
    let mut emission = Vec3::ZERO;
    let mut present = 0.0f32;
    for surface_point in surface_points {
        let coverage = material.coverage(surface_point);
        reflectance += coverage * material.reflectance(surface_point);
        emission += coverage * material.emission(surface_point);
        present += coverage;
    }
    // Glass still receives light.
    let present = if present > 0.0 { present } else { 1.0 };
    account.visible = !patch.back || material.source.double_sided;
    account.area =
        patch.triangle.area() * patch.living_fraction(&patch.triangle, 64) * present / points.len() as f32;
    account.area = account.area.max(f32::MIN_POSITIVE);
    account.reflectance = reflectance / present;
    let emission = if account.visible { emission / present } else { Vec3::ZERO };
    account.urgent |= emission != account.emission;
    account.emission = emission;
    patch.boost = if emission == Vec3::ZERO { 0 } else { boost };
}
