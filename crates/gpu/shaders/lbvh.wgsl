// An LBVH: one tree over triangles that lie in an engine's own buffers, built with no help from the host.
//
// They are sorted along a Morton curve, and each node then takes the next four of the level below.

import package::lib::bvh::{Node, Triangle, LEAF};
import package::lib::math::{item_index, NONE};

struct LbvhParams {
    // Copying: the rows of the transform, the words from vertex to vertex, the bytes of an index (0, 2 or 4)
    // and where the triangles go.
    world_from_object: mat3x4f,
    stride: u32,
    index_bytes: u32,
    first: u32,
    // The items that this step works on.
    count: u32,
    // Sorting: the length of the runs being merged, and the distance between partners.
    run_length: u32,
    partner: u32,
    // Building: the first node of the level, that of the level below or NONE, and all triangles.
    level_start: u32,
    below_start: u32,
    triangles: u32,
}

@group(0) @binding(0) var<uniform> params: LbvhParams;
@group(0) @binding(0) var<storage> external_vertices: array<f32>;
@group(0) @binding(0) var<storage> external_indices: array<u32>;
@group(0) @binding(0) var<storage, read_write> unsorted: array<Triangle>;
@group(0) @binding(0) var<storage, read_write> sorted: array<Triangle>;
// The greatest x, y, z, -x, -y and -z of the centres, as integers that order as the floats do.
@group(0) @binding(0) var<storage, read_write> extent: array<atomic<u32>, 6>;
// Code and triangle.
@group(0) @binding(0) var<storage, read_write> order: array<vec2u>;
@group(0) @binding(0) var<storage, read_write> built: array<Node>;

fn external_corner(corner: u32) -> vec3f {
    var index = corner;
    if params.index_bytes == 4u {
        index = external_indices[corner];
    } else if params.index_bytes == 2u {
        index = (external_indices[corner / 2u] >> (16u * (corner & 1u))) & 0xffffu;
    }
    let at = min(index, (arrayLength(&external_vertices) - 3u) / params.stride) * params.stride;
    let position = vec3f(external_vertices[at], external_vertices[at + 1u], external_vertices[at + 2u]);
    return vec4f(position, 1.0) * params.world_from_object;
}

fn center(triangle: Triangle) -> vec3f {
    return triangle.a + triangle.b + triangle.c;
}

fn ordered(value: f32) -> u32 {
    let bits = bitcast<u32>(value);
    return select(bits | 0x80000000u, ~bits, bits >= 0x80000000u);
}

fn extent_at(side: u32) -> f32 {
    let bits = atomicLoad(&extent[side]);
    return bitcast<f32>(select(~bits, bits & 0x7fffffffu, bits >= 0x80000000u));
}

@compute @workgroup_size(64)
fn lbvh_copy(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index < params.count {
        let triangle = Triangle(external_corner(3u * index), 0u, external_corner(3u * index + 1u), 0u, external_corner(3u * index + 2u), 0u);
        unsorted[params.first + index] = triangle;
        for (var axis = 0u; axis < 3u; axis++) {
            atomicMax(&extent[axis], ordered(center(triangle)[axis]));
            atomicMax(&extent[axis + 3u], ordered(-center(triangle)[axis]));
        }
    }
}

@compute @workgroup_size(64)
fn lbvh_code(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index < params.count {
        let least = -vec3f(extent_at(3u), extent_at(4u), extent_at(5u));
        let size = vec3f(extent_at(0u), extent_at(1u), extent_at(2u)) - least;
        var bits = min(vec3u((center(unsorted[index]) - least) * (1024.0 / max(max(size.x, size.y), max(size.z, 1e-30)))), vec3u(1023u));
        bits = (bits * 0x00010001u) & vec3u(0xff0000ffu);
        bits = (bits * 0x00000101u) & vec3u(0x0f00f00fu);
        bits = (bits * 0x00000011u) & vec3u(0xc30c30c3u);
        bits = (bits * 0x00000005u) & vec3u(0x49249249u);
        order[index] = vec2u(dot(bits, vec3u(4u, 2u, 1u)), index);
    }
}

// One step of a bitonic sort.
@compute @workgroup_size(64)
fn lbvh_sort(@builtin(global_invocation_id) id: vec3u) {
    let own = item_index(id);
    let other = own ^ params.partner;
    if own < other && other < params.count && (order[own].x > order[other].x) == ((own & params.run_length) == 0u) {
        let moved = order[own];
        order[own] = order[other];
        order[other] = moved;
    }
}

@compute @workgroup_size(64)
fn lbvh_order(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) < params.count {
        sorted[item_index(id)] = unsorted[order[item_index(id)].y];
    }
}

// `count` is the number of items on the level below: triangles or nodes.
@compute @workgroup_size(64)
fn lbvh_nodes(@builtin(global_invocation_id) id: vec3u) {
    let node = item_index(id);
    if 4u * node >= max(params.count, 1u) {
        return;
    }
    var planes: array<vec4f, 6>;
    var children = vec4u(NONE);
    for (var slot = 0u; slot < 4u; slot++) {
        let item = 4u * node + slot;
        var least = vec3f(1e18);
        var most = vec3f(-1e18);
        if item < params.count && params.below_start == NONE {
            let triangle = sorted[item];
            least = min(triangle.a, min(triangle.b, triangle.c));
            most = max(triangle.a, max(triangle.b, triangle.c));
            let pad = 2.4e-7 * max(abs(least), abs(most));
            least -= pad;
            most += pad;
            children[slot] = LEAF | (item << 2u);
        } else if item < params.count {
            children[slot] = params.below_start + item;
            for (var axis = 0u; axis < 3u; axis++) {
                let low = built[children[slot]].planes[axis];
                let high = built[children[slot]].planes[axis + 3u];
                least[axis] = min(min(low.x, low.y), min(low.z, low.w));
                most[axis] = max(max(high.x, high.y), max(high.z, high.w));
            }
        }
        for (var axis = 0u; axis < 3u; axis++) {
            planes[axis][slot] = least[axis];
            planes[axis + 3u][slot] = most[axis];
        }
    }
    // Only the root's triangles are ever asked for.
    built[params.level_start + node] = Node(planes, children, NONE, 0u, params.triangles);
}
