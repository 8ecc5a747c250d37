// Poses morphed and skinned meshes, and refits their trees. The twin of `Deformer` in `lampgrid-scene`.
//
// Each dispatch covers every such mesh, and passes over those that have not changed.

import package::lib::attributes::corners;
import package::lib::bvh::{Triangle, LEAF};
import package::lib::math::{item_index, unit_or, GROUP_ITEMS, NONE};
import package::lib::packing::{pack_normal, pack_tangent};
import package::lib::texel_array::texel_of;

struct RestVertex {
    position: vec3f,
    // The sign of the bitangent.
    handedness: f32,
    normal: vec3f,
    color_low: u32,
    tangent: vec3f,
    color_high: u32,
    // In `influences` and in `morph_offsets`: the first of each, then the end of each.
    lists: vec4u,
}

struct JointInfluence {
    joint: u32,
    weight: f32,
}

struct MorphOffset {
    position: vec3f,
    weight_index: u32,
    normal: vec3f,
    tangent: vec3f,
}

struct DeformedMesh {
    first_rest_vertex: u32,
    vertex_count: u32,
    // In `vertices`, and in `posed_positions`.
    first_vertex: u32,
    first_position: u32,
    // In `pose_values`, or NONE for a mesh that has not changed: three rows for each joint, then the weights by fours.
    first_value: u32,
    joint_count: u32,
    weight_count: u32,
}

struct DeformParams {
    first: u32,
    count: u32,
}

@group(0) @binding(0) var<uniform> params: DeformParams;
@group(0) @binding(0) var<storage> deformed_meshes: array<DeformedMesh>;
@group(0) @binding(0) var<storage> pose_values: array<vec4f>;
@group(0) @binding(0) var<storage> rest_vertices: array<RestVertex>;
@group(0) @binding(0) var<storage> influences: array<JointInfluence>;
@group(0) @binding(0) var<storage> morph_offsets: array<MorphOffset>;
// For each workgroup's worth of `posed_positions`, its mesh.
@group(0) @binding(0) var<storage> group_meshes: array<u32>;
@group(0) @binding(0) var<storage, read_write> posed_positions: array<vec4f>;
@group(0) @binding(0) var vertices_out: texture_storage_2d<rgba32uint, write>;
// Each node with its mesh, those nearest to the leaves first.
@group(0) @binding(0) var<storage> refit_order: array<vec2u>;
// As words, since four invocations write to each vector.
@group(0) @binding(0) var<storage, read_write> node_words: array<u32>;
@group(0) @binding(0) var<storage, read_write> posed_triangles: array<Triangle>;

const NODE_WORDS = 32u;
const FIRST_CHILD_WORD = 24u;
// As `Aabb::padded` in `lampgrid-trace` has them.
const BOX_PADDING = 2.4e-7;
const FARTHEST_PLANE = 1e18;

fn morphed(rest: RestVertex, mesh: DeformedMesh) -> RestVertex {
    var vertex = rest;
    for (var entry = rest.lists.y; entry < rest.lists.w; entry++) {
        let offset = morph_offsets[entry];
        if offset.weight_index < mesh.weight_count {
            let weight = pose_values[mesh.first_value + 3u * mesh.joint_count + offset.weight_index / 4u][offset.weight_index % 4u];
            vertex.position += weight * offset.position;
            vertex.normal += weight * offset.normal;
            vertex.tangent += weight * offset.tangent;
        }
    }
    return vertex;
}

fn skinned(rest: RestVertex, mesh: DeformedMesh) -> RestVertex {
    if mesh.joint_count == 0u || rest.lists.x == rest.lists.z {
        return rest;
    }
    var rows = mat3x4f();
    for (var entry = rest.lists.x; entry < rest.lists.z; entry++) {
        let first = mesh.first_value + 3u * influences[entry].joint;
        rows += mat3x4f(pose_values[first], pose_values[first + 1u], pose_values[first + 2u]) * influences[entry].weight;
    }
    // The cofactors are the inverse transpose up to a factor, and exist at a scale of zero too.
    let cofactors = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    var vertex = rest;
    vertex.position = vec4f(rest.position, 1.0) * rows;
    vertex.normal = rest.normal * cofactors * select(1.0, -1.0, dot(rows[0].xyz, cofactors[0]) < 0.0);
    vertex.tangent = vec4f(rest.tangent, 0.0) * rows;
    return vertex;
}

fn pack_or_none(direction: vec3f) -> u32 {
    let unit = unit_or(direction, vec3f(0.0));
    return select(pack_normal(unit), NONE, all(unit == vec3f(0.0)));
}

@compute @workgroup_size(64)
fn deform_vertices(@builtin(global_invocation_id) id: vec3u) {
    let position = item_index(id);
    if position >= params.count {
        return;
    }
    let mesh = deformed_meshes[group_meshes[position / GROUP_ITEMS]];
    let index = position - mesh.first_position;
    if mesh.first_value == NONE || index >= mesh.vertex_count {
        return;
    }
    let vertex = skinned(morphed(rest_vertices[mesh.first_rest_vertex + index], mesh), mesh);
    posed_positions[position] = vec4f(vertex.position, 0.0);
    let tangent = pack_tangent(pack_or_none(vertex.tangent), vertex.handedness);
    let second_texel = texel_of(2u * (mesh.first_vertex + index) + 1u);
    textureStore(vertices_out, second_texel, vec4u(pack_or_none(vertex.normal), tangent, vertex.color_low, vertex.color_high));
}

struct Box {
    least: vec3f,
    most: vec3f,
}

fn pose_leaf(leaf: u32, mesh: DeformedMesh) -> Box {
    var least = vec3f(FARTHEST_PLANE);
    var most = vec3f(-FARTHEST_PLANE);
    let first = (leaf - LEAF) >> 2u;
    for (var triangle = first; triangle <= first + (leaf & 3u); triangle++) {
        let at = textureLoad(corners, texel_of(triangle), 0) + (mesh.first_position - mesh.first_vertex);
        let a = posed_positions[at.x].xyz;
        let b = posed_positions[at.y].xyz;
        let c = posed_positions[at.z].xyz;
        posed_triangles[triangle].a = a;
        posed_triangles[triangle].b = b;
        posed_triangles[triangle].c = c;
        least = min(min(least, a), min(b, c));
        most = max(max(most, a), max(b, c));
    }
    let padding = BOX_PADDING * max(abs(least), abs(most));
    return Box(max(least - padding, vec3f(-FARTHEST_PLANE)), min(most + padding, vec3f(FARTHEST_PLANE)));
}

fn plane_of(node: u32, plane: u32) -> vec4f {
    let first = NODE_WORDS * node + 4u * plane;
    return bitcast<vec4f>(vec4u(node_words[first], node_words[first + 1u], node_words[first + 2u], node_words[first + 3u]));
}

fn box_of_node(node: u32) -> Box {
    let least = transpose(mat3x4f(plane_of(node, 0u), plane_of(node, 1u), plane_of(node, 2u)));
    let most = transpose(mat3x4f(plane_of(node, 3u), plane_of(node, 4u), plane_of(node, 5u)));
    return Box(min(min(least[0], least[1]), min(least[2], least[3])), max(max(most[0], most[1]), max(most[2], most[3])));
}

// One level of the trees. Each invocation has one child of one node.
@compute @workgroup_size(64)
fn deform_nodes(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index / 4u >= params.count {
        return;
    }
    let entry = refit_order[params.first + index / 4u];
    let mesh = deformed_meshes[entry.y];
    let first_word = NODE_WORDS * entry.x + index % 4u;
    if mesh.first_value == NONE || node_words[first_word + FIRST_CHILD_WORD] == NONE {
        return;
    }
    let child = node_words[first_word + FIRST_CHILD_WORD];
    var box: Box;
    if child >= LEAF {
        box = pose_leaf(child, mesh);
    } else {
        box = box_of_node(child);
    }
    for (var axis = 0u; axis < 3u; axis++) {
        node_words[first_word + 4u * axis] = bitcast<u32>(box.least[axis]);
        node_words[first_word + 4u * (axis + 3u)] = bitcast<u32>(box.most[axis]);
    }
}
