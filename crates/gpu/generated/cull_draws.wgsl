@compute @workgroup_size(64) fn cull_draws(@builtin(global_invocation_id) id: vec3u) { let batch = item_index(id); if batch >= params.batches { return; } let count = atomicLoad(&tallies[FIRST_BATCH_TALLY + batch]); if count > 0u { let mesh = mesh_draws[batch / 2u]; let pipeline = select(mesh.pipeline, TESTED, (batch & 1u) != 0u && mesh.pipeline == ONE_SIDED); let first = atomicAdd(&tallies[DRAWN_TALLY], count); atomicStore(&tallies[FIRST_BATCH_TALLY + batch], first); let draw = pipeline * params.batches + atomicAdd(&tallies[pipeline], 1u); draws[draw] = DrawArguments(3u * mesh.triangles, count, 3u * mesh.first_triangle, first); } }
@group(0) @binding(0) var<storage, read_write> draws: array<DrawArguments>;
@group(0) @binding(2) var<storage, read_write> tallies: array<atomic<u32>>;
@group(0) @binding(1) var<storage> mesh_draws: array<MeshDraw>;
@group(0) @binding(3) var<uniform> params: CullParams;
const DRAWN_TALLY = RASTER_PIPELINES;
const FIRST_BATCH_TALLY = DRAWN_TALLY + 1u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const ONE_SIDED = 0u;
const RASTER_PIPELINES = TESTED + 1u;
const TESTED = TWO_SIDED + 1u;
const TWO_SIDED = ONE_SIDED + 1u;
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
struct CullParams { clip_from_eye: mat4x4f, batches: u32 }
struct DrawArguments { vertices: u32, instances: u32, first_vertex: u32, first_instance: u32 }
struct MeshDraw { center: vec3f, first_triangle: u32, half_size: vec3f, triangles: u32, pipeline: u32 }
