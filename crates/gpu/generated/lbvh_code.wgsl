@compute @workgroup_size(64) fn lbvh_code(@builtin(global_invocation_id) id: vec3u) { let index = item_index(id); if index < params.count { let least = -vec3f(extent_at(3u), extent_at(4u), extent_at(5u)); let size = vec3f(extent_at(0u), extent_at(1u), extent_at(2u)) - least; var bits = min(vec3u((center(unsorted[index]) - least) * (1024.0 / max(max(size.x, size.y), max(size.z, 1e-30)))), vec3u(1023u)); bits = (bits * 65537u) & vec3u(4278190335u); bits = (bits * 257u) & vec3u(251719695u); bits = (bits * 17u) & vec3u(3272356035u); bits = (bits * 5u) & vec3u(1227133513u); order[index] = vec2u(dot(bits, vec3u(4u, 2u, 1u)), index); } }
@group(0) @binding(0) var<storage, read_write> extent: array<atomic<u32>, 6>;
@group(0) @binding(1) var<storage, read_write> order: array<vec2u>;
@group(0) @binding(2) var<storage, read> unsorted: array<Triangle>;
@group(0) @binding(3) var<uniform> params: LbvhParams;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
fn center(triangle: Triangle) -> vec3f { return triangle.a + triangle.b + triangle.c; }
fn extent_at(side: u32) -> f32 { let bits = atomicLoad(&extent[side]); return bitcast<f32>(select(~bits, bits & 2147483647u, bits >= 2147483648u)); }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
struct LbvhParams { world_from_object: mat3x4f, stride: u32, index_bytes: u32, first: u32, count: u32, run_length: u32, partner: u32, level_start: u32, below_start: u32, triangles: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
