use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3, Vec3A};
use lampgrid_scene::Bounds;

/// Coordinates are clamped to this, so that areas and slab tests stay finite.
const FAR: f32 = 1e18;

/// The deepest that a tree gets. A traversal stacks at most three children a level, in two trees.
pub(crate) const MAX_DEPTH: u32 = 18;

/// A box along the axes, in single precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    /// The least corner.
    pub min: Vec3A,
    /// The greatest corner.
    pub max: Vec3A,
}

impl Aabb {
    /// Holds nothing, and leaves a union unchanged.
    pub const EMPTY: Self = Self { min: Vec3A::splat(FAR), max: Vec3A::splat(-FAR) };

    /// The box between two corners, padded by what rounding can move a ray.
    #[inline]
    pub fn padded(min: Vec3, max: Vec3) -> Self {
        let min = Vec3A::from(min);
        let max = Vec3A::from(max);
        let pad = 2.0 * f32::EPSILON * min.abs().max(max.abs()).min(Vec3A::splat(FAR));
        let clamp = |corner: Vec3A| corner.max(Vec3A::splat(-FAR)).min(Vec3A::splat(FAR));
        Self { min: clamp(min - pad), max: clamp(max + pad) }
    }

    /// `bounds` as seen from `origin`.
    #[inline]
    pub fn relative(bounds: Bounds, origin: DVec3) -> Self {
        Self::padded((bounds.min - origin).as_vec3(), (bounds.max - origin).as_vec3())
    }

    /// This box, moved by `step`.
    pub(crate) fn shifted(self, step: DVec3) -> Self {
        Self::relative(Bounds { min: self.min.as_dvec3(), max: self.max.as_dvec3() }, -step)
    }

    pub(crate) fn widened(self, margin: f32) -> Self {
        Self::padded((self.min - margin).into(), (self.max + margin).into())
    }

    /// The least box around both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub(crate) fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & self.max.cmpge(other.max)).all()
    }

    /// Half of the surface area, to which the chance of meeting a ray is proportional.
    #[inline]
    pub fn area(self) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        size.x * (size.y + size.z) + size.y * size.z
    }
}

/// Four children and their boxes, laid out for one SIMD test.
///
/// ```text
/// child: 0 | node index                     an inner node
///        1 0 | first triangle | count − 1   (28 and 2 bits) triangles
///        1 1 | item                         an instance, or a light
///        1 1 1 | block | place              (25 and 4 bits) only in a flat tree: triangles of one instance
///        all ones                           unused; its box is empty
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct Node {
    /// Least x, y, z, then greatest x, y, z; each for the four children.
    pub planes: [[f32; 4]; 6],
    /// See above.
    pub children: [u32; 4],
    /// Four times the parent's index plus this node's lane in it, or all ones at a root.
    pub(crate) parent: u32,
    /// In a mesh's tree, the first of the triangles below it, and their number.
    pub(crate) below: [u32; 2],
    padding: u32,
}

impl Node {
    pub(crate) const LEAF: u32 = 1 << 31;
    pub(crate) const ITEM: u32 = 3 << 30;
    pub(crate) const PIECE: u32 = 7 << 29;
    pub(crate) const NONE: u32 = u32::MAX;

    pub(crate) fn empty(parent: u32) -> Self {
        let planes = [FAR, FAR, FAR, -FAR, -FAR, -FAR].map(|plane| [plane; 4]);
        Self { planes, children: [Self::NONE; 4], parent, below: [0; 2], padding: 0 }
    }

    #[inline]
    pub(crate) fn child_box(&self, lane: usize) -> Aabb {
        let [x0, y0, z0, x1, y1, z1] = self.planes.each_ref().map(|plane| plane[lane]);
        Aabb { min: Vec3A::new(x0, y0, z0), max: Vec3A::new(x1, y1, z1) }
    }

    #[inline]
    pub(crate) fn set_box(&mut self, lane: usize, aabb: Aabb) {
        for axis in 0..3 {
            self.planes[axis][lane] = aabb.min[axis];
            self.planes[axis + 3][lane] = aabb.max[axis];
        }
    }

    /// Replaces the box of each child.
    pub(crate) fn change_boxes(&mut self, change: impl Fn(Aabb) -> Aabb) {
        for lane in 0..4 {
            if self.children[lane] != Self::NONE {
                self.set_box(lane, change(self.child_box(lane)));
            }
        }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        (0..4).map(|lane| self.child_box(lane)).fold(Aabb::EMPTY, Aabb::union)
    }

    /// The child that names one to four triangles.
    #[inline]
    pub(crate) fn leaf(first: u32, count: u32) -> u32 {
        Self::LEAF | first << 2 | (count - 1)
    }

    /// The triangles of a leaf.
    #[inline]
    pub(crate) fn triangles(child: u32) -> std::ops::Range<u32> {
        let first = (child & !Self::LEAF) >> 2;
        first..first + (child & 3) + 1
    }

    /// This node once its tree has moved to `first_node`, and its leaves have been renamed.
    pub(crate) fn moved(mut self, first_node: u32, leaf: impl Fn(u32) -> u32) -> Self {
        for child in self.children.iter_mut().filter(|child| **child != Self::NONE) {
            *child = if *child & Self::LEAF == 0 { *child + first_node } else { leaf(*child) };
        }
        if self.parent != Self::NONE {
            self.parent += 4 * first_node;
        }
        self
    }
}
