@compute @workgroup_size(64) fn lbvh_copy(@builtin(global_invocation_id) id: vec3u) { let index = item_index(id); if index < params.count { let triangle = Triangle(external_corner(3u * index), 0u, external_corner(3u * index + 1u), 0u, external_corner(3u * index + 2u), 0u); unsorted[params.first + index] = triangle; for (var axis = 0u; axis < 3u; axis++) { atomicMax(&extent[axis], ordered(center(triangle)[axis])); atomicMax(&extent[axis + 3u], ordered(-center(triangle)[axis])); } } }
@group(0) @binding(0) var<storage, read_write> extent: array<atomic<u32>, 6>;
@group(0) @binding(3) var<storage, read_write> unsorted: array<Triangle>;
@group(0) @binding(1) var<storage> external_indices: array<u32>;
@group(0) @binding(2) var<storage> external_vertices: array<f32>;
@group(0) @binding(4) var<uniform> params: LbvhParams;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
fn center(triangle: Triangle) -> vec3f { return triangle.a + triangle.b + triangle.c; }
fn external_corner(corner: u32) -> vec3f { var index = corner; if params.index_bytes == 4u { index = external_indices[corner]; } else if params.index_bytes == 2u { index = (external_indices[corner / 2u] >> (16u * (corner & 1u))) & 65535u; } let at = min(index, (arrayLength(&external_vertices) - 3u) / params.stride) * params.stride; let position = vec3f(external_vertices[at], external_vertices[at + 1u], external_vertices[at + 2u]); return vec4f(position, 1.0) * params.world_from_object; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn ordered(value: f32) -> u32 { let bits = bitcast<u32>(value); return select(bits | 2147483648u, ~bits, bits >= 2147483648u); }
struct LbvhParams { world_from_object: mat3x4f, stride: u32, index_bytes: u32, first: u32, count: u32, run_length: u32, partner: u32, level_start: u32, below_start: u32, triangles: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
