//! The triangles near a box, from the nodes that `lampgrid_trace::Node` documents.

use glam::Vec3;
use lampgrid_trace::{Geometry, Node};

use crate::triangle::Span;

const LEAF: u32 = 1 << 31;
const PAYLOAD: u32 = (1 << 30) - 1;

/// Calls `found` with the instance, and the place in its mesh, of each triangle that may meet `span`.
pub fn triangles_near(geometry: &Geometry, span: &Span, mut found: impl FnMut(u32, u32)) {
    leaves(geometry.nodes(), geometry.root(), span, &mut |instance| {
        let placement = &geometry.placements()[instance as usize];
        let center = placement.vector_to_object(span.center() - placement.translation());
        let half =
            Vec3::from_array(placement.object_from_world.map(|row| row.truncate().abs().dot(span.half())));
        leaves(geometry.nodes(), placement.root, &Span::about(center, half), &mut |leaf| {
            let triangles = &geometry.triangles()[leaf as usize >> 2..][..=leaf as usize & 3];
            triangles.iter().for_each(|triangle| found(instance, triangle.source));
        });
    });
}

fn leaves(nodes: &[Node], index: u32, span: &Span, found: &mut impl FnMut(u32)) {
    let Some(Node { planes, children, .. }) = nodes.get(index as usize) else { return };
    for (place, &child) in children.iter().enumerate() {
        let meets =
            |axis: usize| planes[axis][place] <= span.max[axis] && planes[axis + 3][place] >= span.min[axis];
        if child == u32::MAX || !(0..3).all(meets) {
            continue;
        }
        if child & LEAF == 0 { leaves(nodes, child, span, found) } else { found(child & PAYLOAD) }
    }
}
