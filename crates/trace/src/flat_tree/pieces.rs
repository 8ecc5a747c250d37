//! The leaves of a flat tree.

use std::collections::HashMap;

use glam::{DVec3, Vec3A};
use lampgrid_scene::{AlphaMode, Bounds, Handle, Instance, Scene};
use rayon::prelude::*;

use super::slices;
use crate::build::{Contents, Item};
use crate::{Aabb, GpuInstance, MeshTree, Node, SceneBvh};

/// A ray in a mesh's space may lie this far from its twin in the world's, as a share of the coordinates.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

/// A leaf of a mesh's tree, or one of its triangles, on one instance.
///
/// Pieces lie in blocks among the nodes, since shaders have no buffer to spare. Each takes two of a block's `planes`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub instance: u32,
    /// As a node's child.
    pub leaf: u32,
}

impl Piece {
    const A_BLOCK: u32 = 12;
    /// The low bits of a child give its place in its block.
    const PLACE_BITS: u32 = 4;
    /// Its other bits can name no more, and are not all set.
    pub(super) const MOST_BLOCKS: u64 = (!Node::PIECE >> Self::PLACE_BITS) as u64;
    /// With these bits set, a word is an ordinary float, which no device changes on its way.
    const AS_FLOAT: u32 = Node::ITEM;

    /// The child that names a piece by its number.
    pub(super) fn child(first_block: u32, number: u32) -> u32 {
        Node::PIECE | (first_block + number / Self::A_BLOCK) << Self::PLACE_BITS | (number % Self::A_BLOCK)
    }

    /// The one that `child` names.
    #[inline]
    pub fn at(nodes: &[Node], child: u32) -> Self {
        let words = nodes[((child ^ Node::PIECE) >> Self::PLACE_BITS) as usize].planes.as_flattened();
        let place = (child % (1 << Self::PLACE_BITS)) as usize;
        let [instance, leaf] = [0, 1].map(|word| words[2 * place + word].to_bits() ^ Self::AS_FLOAT);
        Self { instance, leaf: leaf | Node::LEAF }
    }

    pub(super) fn blocks(pieces: impl Iterator<Item = Self>) -> Vec<Node> {
        let words = pieces.flat_map(|piece| [piece.instance, piece.leaf]);
        let floats: Vec<f32> = words.map(|word| f32::from_bits(word | Self::AS_FLOAT)).collect();
        let block = |floats: &[f32]| {
            let mut block = Node::empty(Node::NONE);
            block.planes.as_flattened_mut()[..floats.len()].copy_from_slice(floats);
            block
        };
        floats.chunks(2 * Self::A_BLOCK as usize).map(block).collect()
    }
}

/// What the boxes of an instance's pieces need.
pub(super) fn padding_of(record: &GpuInstance, bounds: Bounds, origin: DVec3) -> f32 {
    let shrink = record.object_from_world.map(|row| row.truncate().abs().element_sum());
    // How much its transform can magnify rounding. That is 1 if it only moves and scales evenly.
    let distortion = record.stretch * shrink.into_iter().fold(0.0, f32::max);
    let pivot = Vec3A::from(record.translation());
    let in_object = rounding_of(Aabb::relative(bounds, origin + pivot.as_dvec3()));
    let in_world = rounding_of(Aabb::relative(bounds, origin).union(Aabb { min: pivot, max: pivot }));
    distortion * in_object + in_world
}

/// What a ray near a box owes to its distance from the origin.
pub(super) fn rounding_of(aabb: Aabb) -> f32 {
    ROUNDING * aabb.min.abs().max(aabb.max.abs()).max_element()
}

/// The pieces of one tree.
#[derive(Default)]
pub(super) struct Pieces {
    /// Each has the number of its piece.
    pub items: Vec<Item>,
    pub pieces: Vec<Piece>,
}

impl Pieces {
    fn push(&mut self, item: Item, piece: Piece) {
        self.items.push(Item { id: self.pieces.len() as u32, ..item });
        self.pieces.push(piece);
    }

    fn append(&mut self, other: Self) {
        other.items.into_iter().zip(other.pieces).for_each(|(item, piece)| self.push(item, piece));
    }
}

/// How a triangle is flattened, which follows from its material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It may be sliced, as it does no harm if a ray meets it twice.
    Solid,
    /// Glass would dim a ray twice, and a cut-out is too dear to test twice.
    Whole,
    /// Such as the panes and the bulb of a lantern, which every ray to it would have to test.
    Shadowless,
}

impl Role {
    /// Whether triangles that were flattened in this role are still right in that one.
    pub fn suits(self, now: Self) -> bool {
        self == now || now == Self::Shadowless
    }

    pub fn of(scene: &Scene, material: u32) -> Self {
        match scene.materials().at(material) {
            Some(material) if !material.casts_shadow => Self::Shadowless,
            Some(material) if material.alpha_mode == AlphaMode::Opaque && !material.is_translucent() => {
                Self::Solid
            }
            _ => Self::Whole,
        }
    }
}

/// Instances in pieces.
#[derive(Default)]
pub(super) struct Cut {
    pub casters: Pieces,
    pub shadowless: Pieces,
    /// By material index, where a change of role would make the pieces wrong.
    pub roles: HashMap<u32, Role>,
}

/// One instance, as seen from the hierarchy's origin.
struct Placed<'a> {
    bvh: &'a SceneBvh,
    scene: &'a Scene,
    index: u32,
    instance: &'a Instance,
    tree: &'a MeshTree,
    /// Of its boxes.
    padding: f32,
}

impl<'a> Placed<'a> {
    fn new(bvh: &'a SceneBvh, scene: &'a Scene, handle: Handle<Instance>) -> Option<Self> {
        let instance = scene.instances().get(handle)?;
        let record = bvh.instances().get(handle.index() as usize)?;
        let padding = padding_of(record, scene.instance_bounds(instance), bvh.origin());
        Some(Self { bvh, scene, index: handle.index(), instance, tree: bvh.mesh(record.mesh)?, padding })
    }

    fn leaves(&self) -> impl Iterator<Item = u32> {
        let nodes = &self.bvh.nodes()[self.tree.nodes.start as usize..self.tree.nodes.end as usize];
        nodes.iter().flat_map(|node| node.children).filter(|child| (Node::LEAF..Node::ITEM).contains(child))
    }

    fn corners(&self, triangle: u32) -> [DVec3; 3] {
        let triangle = &self.bvh.triangles()[triangle as usize];
        let transform = &self.instance.transform;
        let linear = transform.linear.as_dmat3();
        let translation = transform.translation - self.bvh.origin();
        [triangle.a, triangle.b, triangle.c].map(|corner| linear * corner.as_dvec3() + translation)
    }

    fn material(&self, triangle: u32) -> u32 {
        self.bvh.triangles()[triangle as usize].material
    }

    fn role(&self, triangle: u32) -> Role {
        Role::of(self.scene, self.material(triangle))
    }

    fn urge_to_slice(&self, triangle: u32) -> f32 {
        if self.role(triangle) == Role::Solid { slices::urge(self.corners(triangle)) } else { 0.0 }
    }

    fn item(&self, corners: impl Iterator<Item = DVec3>, contents: Contents) -> Item {
        let point = |corner: DVec3| Aabb::padded(corner.as_vec3(), corner.as_vec3());
        let aabb = corners.map(point).fold(Aabb::EMPTY, Aabb::union).widened(self.padding);
        Item { aabb, contents, id: 0 }
    }

    fn area(&self, triangle: u32) -> f32 {
        let [a, b, c] = self.corners(triangle);
        0.5 * (b - a).cross(c - a).length() as f32
    }

    /// Those of its triangles, in the order of the mesh's tree.
    fn urges(&self) -> Vec<f32> {
        self.tree.triangles.clone().map(|triangle| self.urge_to_slice(triangle)).collect()
    }

    /// A triangle is cut `rate` times for each unit of its urge.
    fn cut(&self, urges: &[f32], rate: f32) -> Cut {
        let mut cut = Cut::default();
        let cuts_of =
            |triangle: u32| slices::cuts(urges[(triangle - self.tree.triangles.start) as usize], rate);
        for leaf in self.leaves() {
            let triangles = Node::triangles(leaf);
            if triangles.clone().all(|it| cuts_of(it) == 0 && self.role(it) != Role::Shadowless) {
                let area = triangles.clone().map(|triangle| self.area(triangle)).sum();
                let contents = Contents { area, triangles: triangles.len() as f32 };
                let item = self.item(triangles.flat_map(|triangle| self.corners(triangle)), contents);
                cut.casters.push(item, Piece { instance: self.index, leaf });
            } else {
                triangles.for_each(|triangle| self.add_alone(&mut cut, triangle, cuts_of(triangle)));
            }
        }
        cut
    }

    fn add_alone(&self, cut: &mut Cut, triangle: u32, cuts: u32) {
        let role = self.role(triangle);
        if cuts > 0 || role == Role::Shadowless {
            cut.roles.insert(self.material(triangle), role);
        }
        let pieces = if role == Role::Shadowless { &mut cut.shadowless } else { &mut cut.casters };
        let piece = Piece { instance: self.index, leaf: Node::leaf(triangle, 1) };
        let contents = Contents { area: self.area(triangle) / (cuts + 1) as f32, triangles: 1.0 };
        slices::slice(&self.corners(triangle), cuts, &mut |corners| {
            pieces.push(self.item(corners.iter().copied(), contents), piece);
        });
    }
}

pub(super) fn cut(bvh: &SceneBvh, scene: &Scene, instances: &[Handle<Instance>]) -> Cut {
    let placed: Vec<Placed> =
        instances.iter().filter_map(|&handle| Placed::new(bvh, scene, handle)).collect();
    let urges: Vec<Vec<f32>> = placed.par_iter().map(Placed::urges).collect();
    let rate = slices::rate(&urges);
    let cuts: Vec<Cut> =
        placed.par_iter().zip(&urges).map(|(placed, urges)| placed.cut(urges, rate)).collect();
    let mut all = Cut::default();
    for cut in cuts {
        all.casters.append(cut.casters);
        all.shadowless.append(cut.shadowless);
        all.roles.extend(cut.roles);
    }
    all
}
