@compute @workgroup_size(64) fn deform_nodes(@builtin(global_invocation_id) id: vec3u) { let index = item_index(id); if index / 4u >= params.count { return; } let entry = refit_order[params.first + index / 4u]; let mesh = deformed_meshes[entry.y]; let first_word = NODE_WORDS * entry.x + index % 4u; if mesh.first_value == NONE || node_words[first_word + FIRST_CHILD_WORD] == NONE { return; } let child = node_words[first_word + FIRST_CHILD_WORD]; var box: Box; if child >= LEAF { box = pose_leaf(child, mesh); } else { box = box_of_node(child); } for (var axis = 0u; axis < 3u; axis++) { node_words[first_word + 4u * axis] = bitcast<u32>(box.least[axis]); node_words[first_word + 4u * (axis + 3u)] = bitcast<u32>(box.most[axis]); } }
@group(0) @binding(0) var corners: texture_2d<u32>;
@group(0) @binding(2) var<storage, read_write> node_words: array<u32>;
@group(0) @binding(3) var<storage, read> posed_positions: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> posed_triangles: array<Triangle>;
@group(0) @binding(1) var<storage> deformed_meshes: array<DeformedMesh>;
@group(0) @binding(5) var<storage> refit_order: array<vec2u>;
@group(0) @binding(6) var<uniform> params: DeformParams;
const BOX_PADDING = 2.4e-7;
const FARTHEST_PLANE = 1e18;
const FIRST_CHILD_WORD = 24u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const LEAF = 2147483648u;
const NODE_WORDS = 32u;
const NONE = 4294967295u;
const TEXEL_ARRAY_WIDTH = 8192u;
fn box_of_node(node: u32) -> Box { let least = transpose(mat3x4f(plane_of(node, 0u), plane_of(node, 1u), plane_of(node, 2u))); let most = transpose(mat3x4f(plane_of(node, 3u), plane_of(node, 4u), plane_of(node, 5u))); return Box(min(min(least[0], least[1]), min(least[2], least[3])), max(max(most[0], most[1]), max(most[2], most[3]))); }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn plane_of(node: u32, plane: u32) -> vec4f { let first = NODE_WORDS * node + 4u * plane; return bitcast<vec4f>(vec4u(node_words[first], node_words[first + 1u], node_words[first + 2u], node_words[first + 3u])); }
fn pose_leaf(leaf: u32, mesh: DeformedMesh) -> Box { var least = vec3f(FARTHEST_PLANE); var most = vec3f(-FARTHEST_PLANE); let first = (leaf - LEAF) >> 2u; for (var triangle = first; triangle <= first + (leaf & 3u); triangle++) { let at = textureLoad(corners, texel_of(triangle), 0) + (mesh.first_position - mesh.first_vertex); let a = posed_positions[at.x].xyz; let b = posed_positions[at.y].xyz; let c = posed_positions[at.z].xyz; posed_triangles[triangle].a = a; posed_triangles[triangle].b = b; posed_triangles[triangle].c = c; least = min(min(least, a), min(b, c)); most = max(max(most, a), max(b, c)); } let padding = BOX_PADDING * max(abs(least), abs(most)); return Box(max(least - padding, vec3f(-FARTHEST_PLANE)), min(most + padding, vec3f(FARTHEST_PLANE))); }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
struct Box { least: vec3f, most: vec3f }
struct DeformParams { first: u32, count: u32 }
struct DeformedMesh { first_rest_vertex: u32, vertex_count: u32, first_vertex: u32, first_position: u32, first_value: u32, joint_count: u32, weight_count: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
