@compute @workgroup_size(64) fn deform_vertices(@builtin(global_invocation_id) id: vec3u) { let position = item_index(id); if position >= params.count { return; } let mesh = deformed_meshes[group_meshes[position / GROUP_ITEMS]]; let index = position - mesh.first_position; if mesh.first_value == NONE || index >= mesh.vertex_count { return; } let vertex = skinned(morphed(rest_vertices[mesh.first_rest_vertex + index], mesh), mesh); posed_positions[position] = vec4f(vertex.position, 0.0); let tangent = pack_tangent(pack_or_none(vertex.tangent), vertex.handedness); let second_texel = texel_of(2u * (mesh.first_vertex + index) + 1u); textureStore(vertices_out, second_texel, vec4u(pack_or_none(vertex.normal), tangent, vertex.color_low, vertex.color_high)); }
@group(0) @binding(7) var vertices_out: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(5) var<storage, read_write> posed_positions: array<vec4f>;
@group(0) @binding(0) var<storage> deformed_meshes: array<DeformedMesh>;
@group(0) @binding(1) var<storage> group_meshes: array<u32>;
@group(0) @binding(2) var<storage> influences: array<JointInfluence>;
@group(0) @binding(3) var<storage> morph_offsets: array<MorphOffset>;
@group(0) @binding(4) var<storage> pose_values: array<vec4f>;
@group(0) @binding(6) var<storage> rest_vertices: array<RestVertex>;
@group(0) @binding(8) var<uniform> params: DeformParams;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const TEXEL_ARRAY_WIDTH = 8192u;
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn morphed(rest: RestVertex, mesh: DeformedMesh) -> RestVertex { var vertex = rest; for (var entry = rest.lists.y; entry < rest.lists.w; entry++) { let offset = morph_offsets[entry]; if offset.weight_index < mesh.weight_count { let weight = pose_values[mesh.first_value + 3u * mesh.joint_count + offset.weight_index / 4u][offset.weight_index % 4u]; vertex.position += weight * offset.position; vertex.normal += weight * offset.normal; vertex.tangent += weight * offset.tangent; } } return vertex; }
fn pack_normal(normal: vec3f) -> u32 { let flat = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z)); let folded = (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat >= vec2f(0.0)); return pack2x16snorm(select(flat, folded, normal.z < 0.0)) + NORMAL_BIAS; }
fn pack_or_none(direction: vec3f) -> u32 { let unit = unit_or(direction, vec3f(0.0)); return select(pack_normal(unit), NONE, all(unit == vec3f(0.0))); }
fn pack_tangent(code: u32, handedness: f32) -> u32 { let reversed = select(code | 1u, code - 1u, (code & 65535u) == 65534u); return select(select(code & ~1u, reversed, handedness < 0.0), NONE, code == NONE); }
fn skinned(rest: RestVertex, mesh: DeformedMesh) -> RestVertex { if mesh.joint_count == 0u || rest.lists.x == rest.lists.z { return rest; } var rows = mat3x4f(); for (var entry = rest.lists.x; entry < rest.lists.z; entry++) { let first = mesh.first_value + 3u * influences[entry].joint; rows += mat3x4f(pose_values[first], pose_values[first + 1u], pose_values[first + 2u]) * influences[entry].weight; } let cofactors = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz)); var vertex = rest; vertex.position = vec4f(rest.position, 1.0) * rows; vertex.normal = rest.normal * cofactors * select(1.0, -1.0, dot(rows[0].xyz, cofactors[0]) < 0.0); vertex.tangent = vec4f(rest.tangent, 0.0) * rows; return vertex; }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f { let size = greatest(abs(v)); return select(otherwise, normalize(v / size), size > 1e-30); }
struct DeformParams { first: u32, count: u32 }
struct DeformedMesh { first_rest_vertex: u32, vertex_count: u32, first_vertex: u32, first_position: u32, first_value: u32, joint_count: u32, weight_count: u32 }
struct JointInfluence { joint: u32, weight: f32 }
struct MorphOffset { position: vec3f, weight_index: u32, normal: vec3f, tangent: vec3f }
struct RestVertex { position: vec3f, handedness: f32, normal: vec3f, color_low: u32, tangent: vec3f, color_high: u32, lists: vec4u }
