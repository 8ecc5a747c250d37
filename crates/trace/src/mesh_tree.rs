use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use lampgrid_scene::{Handle, Mesh};

use crate::build::{Contents, Item, build};
use crate::slivers::sliced;
use crate::smallness::PartSizes;
use crate::{Aabb, Node, Store};

const TRIANGLES_A_LEAF: usize = 2;
/// Refits may raise the boxes' summed area, relative to the root's, by this factor.
const DECAY: f32 = 2.0;

/// A triangle in its mesh's own space.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Triangle {
    /// The first corner.
    pub a: Vec3,
    /// The material's index in the scene.
    pub material: u32,
    /// The second corner.
    pub b: Vec3,
    /// The triangle's index in [`Mesh::triangles`].
    pub source: u32,
    /// The third corner.
    pub c: Vec3,
    /// The mesh's index in the scene.
    pub mesh: u32,
}

impl Triangle {
    fn bounds(&self) -> Aabb {
        Aabb::padded(self.a.min(self.b).min(self.c), self.a.max(self.b).max(self.c))
    }

    fn contents(&self) -> Contents {
        Contents { area: 0.5 * (self.b - self.a).cross(self.c - self.a).length(), triangles: 1.0 }
    }

    fn pose(&mut self, mesh: &Mesh) {
        [self.a, self.b, self.c] =
            mesh.triangles[self.source as usize].map(|i| mesh.pose.positions[i as usize]);
    }
}

/// Where one mesh lies in a [`SceneBvh`](crate::SceneBvh)'s arrays.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MeshTree {
    /// Its nodes, the root first.
    pub nodes: Range<u32>,
    /// Its triangles, in the order of the leaves.
    pub triangles: Range<u32>,
    pub(crate) handle: Handle<Mesh>,
    /// As it was built.
    pub(crate) contents: Contents,
    built_cost: f32,
    parts: PartSizes,
}

/// How a tree lists long, slanting triangles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Slivers {
    #[default]
    Whole,
    Sliced,
}

/// A mesh's tree before it is stored, so that many can be built at once.
pub(crate) struct Built {
    handle: Handle<Mesh>,
    nodes: Vec<Node>,
    triangles: Vec<Triangle>,
    parts: PartSizes,
}

impl Built {
    pub fn new(handle: Handle<Mesh>, mesh: &Mesh, slivers: Slivers) -> Self {
        let triangle = |((corners, material), source): (([u32; 3], Handle<_>), u32)| {
            let [a, b, c] = corners.map(|i| mesh.pose.positions[i as usize]);
            Triangle { a, material: material.index(), b, source, c, mesh: handle.index() }
        };
        let triangles: Vec<Triangle> = mesh.faces().zip(0..).map(triangle).collect();
        let mut items: Vec<Item> = triangles
            .iter()
            .map(|it| Item { aabb: it.bounds(), contents: it.contents(), id: it.source })
            .collect();
        if slivers == Slivers::Sliced {
            items = sliced(items, &triangles);
        }
        let nodes = build(&mut items, TRIANGLES_A_LEAF);
        let parts = PartSizes::new(&triangles);
        Self {
            handle,
            nodes,
            parts,
            triangles: items.iter().map(|item| triangles[item.id as usize]).collect(),
        }
    }

    pub fn store(self, nodes: &mut Store<Node>, triangles: &mut Store<Triangle>) -> MeshTree {
        let tree = MeshTree {
            nodes: nodes.allocate(self.nodes.len()),
            triangles: triangles.allocate(self.triangles.len()),
            handle: self.handle,
            contents: self
                .triangles
                .iter()
                .map(Triangle::contents)
                .fold(Contents::default(), Contents::joined),
            built_cost: cost(&self.nodes),
            parts: self.parts,
        };
        for (slot, triangle) in triangles.edit_run(tree.triangles.clone()).iter_mut().zip(self.triangles) {
            *slot = triangle;
        }
        for (slot, node) in nodes.edit_run(tree.nodes.clone()).iter_mut().zip(self.nodes) {
            *slot = node.moved(tree.nodes.start, |leaf| leaf + (tree.triangles.start << 2));
            slot.below[0] += tree.triangles.start;
        }
        tree
    }
}

impl MeshTree {
    /// How one of its triangles ranks among others in its plane: 4 for each halving from the mesh's size
    /// to its part's, 2 if an earlier part is as large, and 1 if it is small in its part. The greater shows.
    pub fn smallness(&self, triangle: &Triangle) -> u32 {
        self.parts.smallness(triangle)
    }

    /// Follows the mesh's new pose. The slices are this tree's own runs.
    pub(crate) fn refit(&self, mesh: &Mesh, nodes: &mut [Node], triangles: &mut [Triangle]) -> Quality {
        triangles.iter_mut().for_each(|triangle| triangle.pose(mesh));
        let bounds_of = |triangle: u32| triangles[(triangle - self.triangles.start) as usize].bounds();
        for index in (0..nodes.len()).rev() {
            for (lane, child) in nodes[index].children.into_iter().enumerate() {
                let aabb = match child {
                    Node::NONE => continue,
                    ..Node::LEAF => nodes[(child - self.nodes.start) as usize].bounds(),
                    _ => Node::triangles(child).map(bounds_of).fold(Aabb::EMPTY, Aabb::union),
                };
                nodes[index].set_box(lane, aabb);
            }
        }
        if cost(nodes) <= DECAY * self.built_cost { Quality::Good } else { Quality::Decayed }
    }
}

/// What a refit has left of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quality {
    Good,
    /// It is right, but so slow that it should be built anew.
    Decayed,
}

fn cost(nodes: &[Node]) -> f32 {
    let root = nodes.first().map_or(0.0, |root| root.bounds().area());
    nodes.iter().map(|node| node.bounds().area()).sum::<f32>() / root.max(f32::MIN_POSITIVE)
}
