//! The triangles near a box, from the nodes that `lampgrid_trace::Node` documents.

use glam::Vec3;
use lampgrid_trace::{Node, SceneBvh};

use crate::triangle::Aabb;

const LEAF: u32 = 1 << 31;
const PAYLOAD: u32 = (1 << 30) - 1;

/// Calls `found` with the instance, and the index in its mesh, of each triangle that may meet `aabb`.
pub fn triangles_near(bvh: &SceneBvh, aabb: &Aabb, mut found: impl FnMut(u32, u32)) {
    leaves(bvh.nodes(), bvh.root(), aabb, &mut |instance| {
        let placed = &bvh.instances()[instance as usize];
        let center = placed.vector_to_object(aabb.center() - placed.translation());
        let half =
            Vec3::from_array(placed.object_from_world.map(|row| row.truncate().abs().dot(aabb.half())));
        leaves(bvh.nodes(), placed.root, &Aabb::about(center, half), &mut |leaf| {
            let triangles = &bvh.triangles()[leaf as usize >> 2..][..=leaf as usize & 3];
            triangles.iter().for_each(|triangle| found(instance, triangle.source));
        });
    });
}

fn leaves(nodes: &[Node], index: u32, aabb: &Aabb, found: &mut impl FnMut(u32)) {
    let Some(Node { planes, children, .. }) = nodes.get(index as usize) else { return };
    for (lane, &child) in children.iter().enumerate() {
        let meets =
            |axis: usize| planes[axis][lane] <= aabb.max[axis] && planes[axis + 3][lane] >= aabb.min[axis];
        if child == u32::MAX || !(0..3).all(meets) {
            continue;
        }
        if child & LEAF == 0 { leaves(nodes, child, aabb, found) } else { found(child & PAYLOAD) }
    }
}
