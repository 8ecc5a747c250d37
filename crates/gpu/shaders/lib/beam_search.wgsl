// Finds the casters that may lie in a stretch of a beam.

import package::lib::attributes::{material_flags, SHADOWLESS};
import package::lib::beams::Beam;
import package::lib::bvh::{instances, nodes, triangles, position_in_object, times, ITEM, LEAF};
import package::lib::cone::{children_in_cone, ConeSlabs};
import package::lib::features::TESTS_MATERIALS;
import package::lib::frame::frame;
import package::lib::math::{greatest, NONE};
import package::lib::trace::node_stack;

// Triangles count as this much larger, as a share of their distance, which covers rounding and `EDGE`.
const ROUNDING = 4e-6;

struct Stretch {
    // Along the beam.
    start: f32,
    end: f32,
    half_size: vec2f,
}

struct BeamSearch {
    child: u32,
    height: u32,
    // The stack's height when the instance was entered.
    entered: u32,
    instance: u32,
    // Nodes and triangles. It has failed if this is not above 0.
    steps_left: i32,
    slabs: ConeSlabs,
    // The beam's origin in the instance's space. An offset from that, times `to_beam`, is in the beam's space.
    origin: vec3f,
    to_beam: mat3x3f,
}

fn stretch_slabs(origin: vec3f, axes: mat3x3f, stretch: Stretch) -> ConeSlabs {
    let backwards = axes[2] < vec3f(0.0);
    let way = select(vec3f(1.0), vec3f(-1.0), backwards);
    let sides = mat2x3f(abs(axes[0]), abs(axes[1]));
    let start = origin + axes[2] * stretch.start;
    let extent = sides * stretch.half_size + ROUNDING * (abs(start) + abs(axes[2]) * stretch.end);
    let inverse = way / max(abs(axes[2]), vec3f(1e-18));
    let near = select(vec3u(0u, 1u, 2u), vec3u(3u, 4u, 5u), backwards);
    return ConeSlabs(inverse, -(start + way * extent) * inverse, inverse, -(start - way * extent) * inverse, near);
}

fn is_beside_edge(first: vec3f, second: vec3f, opposite: vec3f, half_size: vec2f) -> bool {
    let normal = vec2f(first.y - second.y, second.x - first.x);
    let heights = vec2f(dot(normal, first.xy), dot(normal, opposite.xy));
    return max(min(heights.x, heights.y), -max(heights.x, heights.y)) > dot(abs(normal), half_size);
}

// By separating axes, against the box round that part of the stretch which the triangle spans.
fn may_touch(stretch: Stretch, a: vec3f, b: vec3f, c: vec3f) -> bool {
    let least = min(a, min(b, c));
    let most = max(a, max(b, c));
    let pad = ROUNDING * greatest(max(most, -least));
    let start = max(least.z - pad, stretch.start);
    let end = min(most.z + pad, stretch.end);
    let half_size = stretch.half_size + pad;
    if start > end || any(max(least.xy, -most.xy) > half_size) {
        return false;
    }
    let normal = cross(b - a, c - a);
    let height = dot(normal, a - vec3f(0.0, 0.0, 0.5 * (start + end)));
    let is_beside_plane = abs(height) > dot(abs(normal), vec3f(half_size, 0.5 * (end - start) + pad));
    return !(is_beside_plane | is_beside_edge(a, b, c, half_size) | is_beside_edge(b, c, a, half_size) | is_beside_edge(c, a, b, half_size));
}

fn search_in(beam: Beam, stretch: Stretch, most_steps: i32) -> BeamSearch {
    return BeamSearch(frame.bvh_root, 0u, NONE, NONE, most_steps, stretch_slabs(beam.origin, beam.axes, stretch), vec3f(), mat3x3f());
}

fn enter_instance(search: ptr<function, BeamSearch>, beam: Beam, stretch: Stretch, instance: u32) {
    let rows = instances[instance].object_from_world;
    let to_world = instances[instance].world_from_object;
    let axes = mat3x3f(times(rows, beam.axes[0]), times(rows, beam.axes[1]), times(rows, beam.axes[2]));
    (*search).origin = position_in_object(rows, beam.origin);
    (*search).to_beam = mat3x3f(to_world[0].xyz, to_world[1].xyz, to_world[2].xyz) * beam.axes;
    (*search).slabs = stretch_slabs((*search).origin, axes, stretch);
    (*search).instance = instance;
    (*search).child = instances[instance].root;
    (*search).entered = (*search).height;
}

fn push_child(search: ptr<function, BeamSearch>, child: u32) {
    if child == NONE {
        return;
    }
    if (*search).child != NONE {
        node_stack[(*search).height] = (*search).child;
        (*search).height++;
    }
    (*search).child = child;
}

fn is_searching(search: ptr<function, BeamSearch>) -> bool {
    return ((*search).steps_left > 0) & (((*search).child != NONE) | ((*search).height != 0u));
}

// Takes one step, and gives the triangle that it has found in `search.instance`, or NONE.
fn step_search(search: ptr<function, BeamSearch>, beam: Beam, stretch: Stretch, layers: u32) -> u32 {
    (*search).steps_left--;
    if (*search).child == NONE {
        if (*search).height == (*search).entered {
            (*search).slabs = stretch_slabs(beam.origin, beam.axes, stretch);
            (*search).entered = NONE;
        }
        (*search).height--;
        (*search).child = node_stack[(*search).height];
    }
    if (*search).child >= ITEM {
        let instance = (*search).child - ITEM;
        (*search).child = NONE;
        if (instances[instance].flags & layers) != 0u {
            enter_instance(search, beam, stretch, instance);
        }
    }
    if (*search).child < LEAF {
        let met = children_in_cone((*search).child, (*search).slabs, stretch.end - stretch.start);
        (*search).child = met.w;
        push_child(search, met.z);
        push_child(search, met.y);
        push_child(search, met.x);
    }
    let leaf = (*search).child;
    if leaf < LEAF || leaf >= ITEM {
        return NONE;
    }
    // A leaf counts down through its triangles.
    let index = ((leaf - LEAF) >> 2u) + (leaf & 3u);
    (*search).child = select(leaf - 1u, NONE, (leaf & 3u) == 0u);
    let triangle = triangles[index];
    let a = (triangle.a - (*search).origin) * (*search).to_beam;
    let b = (triangle.b - (*search).origin) * (*search).to_beam;
    let c = (triangle.c - (*search).origin) * (*search).to_beam;
    let casts = may_touch(stretch, a, b, c) && !(TESTS_MATERIALS && (material_flags(triangle.material) & SHADOWLESS) != 0u);
    return select(NONE, index, casts);
}
