@compute @workgroup_size(64) fn lbvh_sort(@builtin(global_invocation_id) id: vec3u) { let own = item_index(id); let other = own ^ params.partner; if own < other && other < params.count && (order[own].x > order[other].x) == ((own & params.run_length) == 0u) { let moved = order[own]; order[own] = order[other]; order[other] = moved; } }
@group(0) @binding(0) var<storage, read_write> order: array<vec2u>;
@group(0) @binding(1) var<uniform> params: LbvhParams;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
struct LbvhParams { world_from_object: mat3x4f, stride: u32, index_bytes: u32, first: u32, count: u32, run_length: u32, partner: u32, level_start: u32, below_start: u32, triangles: u32 }
