@compute @workgroup_size(64) fn lbvh_order(@builtin(global_invocation_id) id: vec3u) { if item_index(id) < params.count { sorted[item_index(id)] = unsorted[order[item_index(id)].y]; } }
@group(0) @binding(0) var<storage, read> order: array<vec2u>;
@group(0) @binding(1) var<storage, read_write> sorted: array<Triangle>;
@group(0) @binding(2) var<storage, read> unsorted: array<Triangle>;
@group(0) @binding(3) var<uniform> params: LbvhParams;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
struct LbvhParams { world_from_object: mat3x4f, stride: u32, index_bytes: u32, first: u32, count: u32, run_length: u32, partner: u32, level_start: u32, below_start: u32, triangles: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
