@compute @workgroup_size(64) fn lbvh_nodes(@builtin(global_invocation_id) id: vec3u) { let node = item_index(id); if 4u * node >= max(params.count, 1u) { return; } var planes: array<vec4f, 6>; var children = vec4u(NONE); for (var slot = 0u; slot < 4u; slot++) { let item = 4u * node + slot; var least = vec3f(1e18); var most = vec3f(-1e18); if item < params.count && params.below_start == NONE { let triangle = sorted[item]; least = min(triangle.a, min(triangle.b, triangle.c)); most = max(triangle.a, max(triangle.b, triangle.c)); let pad = 2.4e-7 * max(abs(least), abs(most)); least -= pad; most += pad; children[slot] = LEAF | (item << 2u); } else if item < params.count { children[slot] = params.below_start + item; for (var axis = 0u; axis < 3u; axis++) { let low = built[children[slot]].planes[axis]; let high = built[children[slot]].planes[axis + 3u]; least[axis] = min(min(low.x, low.y), min(low.z, low.w)); most[axis] = max(max(high.x, high.y), max(high.z, high.w)); } } for (var axis = 0u; axis < 3u; axis++) { planes[axis][slot] = least[axis]; planes[axis + 3u][slot] = most[axis]; } } built[params.level_start + node] = Node(planes, children, NONE, 0u, params.triangles); }
@group(0) @binding(0) var<storage, read_write> built: array<Node>;
@group(0) @binding(1) var<storage, read> sorted: array<Triangle>;
@group(0) @binding(2) var<uniform> params: LbvhParams;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const LEAF = 2147483648u;
const NONE = 4294967295u;
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
struct LbvhParams { world_from_object: mat3x4f, stride: u32, index_bytes: u32, first: u32, count: u32, run_length: u32, partner: u32, level_start: u32, below_start: u32, triangles: u32 }
struct Node { planes: array<vec4f, 6>, children: vec4u, parent: u32, first_triangle_below: u32, triangles_below: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
