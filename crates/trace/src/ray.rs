use std::cmp::Reverse;

use glam::{Vec2, Vec3, Vec4};
use lampgrid_scene::Layers;

use crate::node::MAX_DEPTH;
use crate::scene_bvh::Sought;
use crate::smallness::A_HALVING;
use crate::{GpuInstance, Node, SceneBvh, Triangle};

/// Triangles count as this much larger, in barycentric units, so that no ray slips between two.
const EDGE: f32 = 2e-6;
/// Distances that differ by less than this fraction are equal but for rounding.
const TIE: f32 = 4e-6;
/// A hit this far from the edges and from the end, as a fraction, does not depend on rounding.
const WELL_INSIDE: f32 = 1e-3;

/// A segment from `origin` to `origin + length * direction`, relative to the hierarchy's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Where it goes; of any length.
    pub direction: Vec3,
    /// Where it ends, in units of `direction`. It may be infinite.
    pub length: f32,
}

impl Ray {
    /// A ray with these fields.
    #[inline]
    pub fn new(origin: Vec3, direction: Vec3, length: f32) -> Self {
        Self { origin, direction, length }
    }
}

/// Where a ray meets a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far along the ray, in units of its direction.
    pub distance: f32,
    /// The instance's index in the scene.
    pub instance: u32,
    /// The triangle's index in [`SceneBvh::triangles`].
    pub triangle: u32,
    /// The weights of the second and third corners.
    pub weights: Vec2,
    /// Whether the ray meets the front.
    pub front: bool,
}

impl SceneBvh {
    /// The nearest hit that `accept` takes. Among those in one plane the smaller instance or part of a mesh
    /// wins, as a tile does over a floor; then the instance with the lower index, and in it the later triangle.
    pub fn closest(&self, ray: Ray, mut accept: impl FnMut(&Hit) -> bool) -> Option<Hit> {
        let mut best: Option<Hit> = None;
        self.trace::<true>(ray, None, |hit| {
            let beats =
                |best: Hit| hit.distance * (1.0 + TIE) < best.distance || self.rank(&hit) < self.rank(&best);
            if best.is_none_or(beats) && accept(&hit) {
                best = Some(hit);
            }
            best.map_or(ray.length, |best| ray.length.min(best.distance * (1.0 + TIE)))
        });
        best
    }

    /// Among hits in one plane, the least shows.
    fn rank(&self, hit: &Hit) -> impl Ord {
        let triangle = &self.triangles[hit.triangle as usize];
        let smallness = self.mesh(triangle.mesh).map_or(0, |tree| tree.smallness(triangle));
        let size_exponent =
            (self.instances[hit.instance as usize].flags >> 16).saturating_sub(smallness / A_HALVING);
        (size_exponent, hit.instance, Reverse((smallness, triangle.source)))
    }

    /// Whether `accept` takes any hit on an instance on one of `layers`.
    pub fn any(&self, ray: Ray, layers: Layers, mut accept: impl FnMut(&Hit) -> bool) -> bool {
        self.trace::<false>(ray, Some(layers), |hit| if accept(&hit) { -1.0 } else { ray.length }) < 0.0
    }

    /// Where the ray passes well inside one triangle of one instance. Whatever this finds, [`any`](Self::any)
    /// finds too, so an occluder cache that tries it first changes no result.
    #[inline]
    pub fn clear_hit(&self, ray: Ray, instance: u32, triangle: u32) -> Option<Hit> {
        let local = in_object(ray, self.instances.get(instance as usize)?);
        let length = ray.length * (1.0 - WELL_INSIDE);
        let (distance, weights, front) = meet(self.triangles.get(triangle as usize)?, &local, length)?;
        let margin = weights.min_element().min(1.0 - weights.element_sum());
        (margin > WELL_INSIDE).then_some(Hit { distance, instance, triangle, weights, front })
    }

    /// `found` returns the ray's new length; a negative one ends the search.
    fn trace<const SORTED: bool>(
        &self,
        ray: Ray,
        layers: Option<Layers>,
        mut found: impl FnMut(Hit) -> f32,
    ) -> f32 {
        if self.nodes.is_empty() || !(ray.origin.is_finite() && ray.direction.is_finite()) {
            return 0.0;
        }
        let mut visit = |leaf: u32, length: f32| {
            let Some((instance, record, child)) = self.enter(leaf) else { return length };
            if layers.is_some_and(|layers| !record.layers().meets(layers)) {
                return length;
            }
            let local = in_object(Ray { length, ..ray }, record);
            let mut test = |leaf: u32, mut length: f32| {
                for triangle in Node::triangles(leaf) {
                    if let Some((distance, weights, front)) =
                        meet(&self.triangles[triangle as usize], &local, length)
                    {
                        length = found(Hit { distance, instance, triangle, weights, front });
                    }
                }
                length
            };
            if child < Node::LEAF {
                walk::<SORTED>(&self.nodes, child, local, test)
            } else {
                test(child, length)
            }
        };
        self.roots_for(if layers.is_some() { Sought::Casters } else { Sought::Surfaces })
            .fold(ray.length, |length, root| {
                walk::<SORTED>(&self.nodes, root, Ray { length, ..ray }, &mut visit)
            })
    }
}

#[inline]
fn in_object(ray: Ray, instance: &GpuInstance) -> Ray {
    let origin = instance.vector_to_object(ray.origin - instance.translation());
    Ray::new(origin, instance.vector_to_object(ray.direction), ray.length)
}

/// Möller and Trumbore's test, with the division put off until there is a hit.
#[inline]
fn meet(triangle: &Triangle, ray: &Ray, length: f32) -> Option<(f32, Vec2, bool)> {
    let ab = triangle.b - triangle.a;
    let ac = triangle.c - triangle.a;
    let from = ray.origin - triangle.a;
    let normal = ab.cross(ac);
    let swept = from.cross(ray.direction);
    let facing = -normal.dot(ray.direction);
    let scaled = Vec3::new(ac.dot(swept), -ab.dot(swept), normal.dot(from)) * facing.signum();
    let scale = facing.abs();
    let inside = scaled.x.min(scaled.y).min(scale - scaled.x - scaled.y) >= -EDGE * scale;
    if !inside || scaled.z <= 0.0 || scale == 0.0 {
        return None;
    }
    let solved = scaled / scale;
    (solved.z <= length).then(|| (solved.z, solved.truncate(), facing > 0.0))
}

/// Calls `leaf` with each leaf whose box the ray meets, and with the ray's length so far.
#[inline]
fn walk<const SORTED: bool>(
    nodes: &[Node],
    root: u32,
    ray: Ray,
    mut leaf: impl FnMut(u32, f32) -> f32,
) -> f32 {
    let inverse = ray.direction.to_array().map(|step| (1.0 / step).clamp(-1e18, 1e18));
    let near = [0, 1, 2].map(|axis| if inverse[axis] < 0.0 { axis + 3 } else { axis });
    let mut length = ray.length.min(f32::MAX);
    let mut stack = [(root, 0.0f32); 3 * MAX_DEPTH as usize + 1];
    let mut height = 1;
    while height > 0 && length >= 0.0 {
        height -= 1;
        let (child, entry) = stack[height];
        if entry > length {
            continue;
        }
        if child & Node::LEAF != 0 {
            length = leaf(child, length).min(f32::MAX);
            continue;
        }
        let node = &nodes[child as usize];
        let mut enter = Vec4::ZERO;
        let mut leave = Vec4::splat(length);
        for axis in 0..3 {
            let along =
                |plane: usize| (Vec4::from_array(node.planes[plane]) - ray.origin[axis]) * inverse[axis];
            enter = enter.max(along(near[axis]));
            leave = leave.min(along(2 * axis + 3 - near[axis]));
        }
        enter *= 1.0 - 4.0 * f32::EPSILON;
        let mut met = enter.cmple(leave).bitmask();
        let enter = enter.to_array();
        let base = height;
        while met != 0 {
            let lane = met.ilog2() as usize % 4;
            met ^= 1 << lane;
            if node.children[lane] == Node::NONE {
                continue;
            }
            let mut at = height;
            while SORTED && at > base && stack[at - 1].1 < enter[lane] {
                stack[at] = stack[at - 1];
                at -= 1;
            }
            stack[at] = (node.children[lane], enter[lane]);
            height += 1;
        }
    }
    length
}
