@compute @workgroup_size(64) fn cull_count(@builtin(global_invocation_id) id: vec3u) { if in_view(item_index(id)) { atomicAdd(&tallies[FIRST_BATCH_TALLY + batch_of(item_index(id))], 1u); } }
@group(0) @binding(3) var<storage, read_write> tallies: array<atomic<u32>>;
@group(0) @binding(1) var<storage> instances: array<GpuInstance>;
@group(0) @binding(2) var<storage> mesh_draws: array<MeshDraw>;
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(4) var<uniform> params: CullParams;
const DRAWN_TALLY = RASTER_PIPELINES;
const FIRST_BATCH_TALLY = DRAWN_TALLY + 1u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const MIRRORED = 512u;
const ONE_SIDED = 0u;
const RASTER_PIPELINES = TESTED + 1u;
const TESTED = TWO_SIDED + 1u;
const TWO_SIDED = ONE_SIDED + 1u;
fn batch_of(instance: u32) -> u32 { return 2u * instances[instance].mesh + u32((instances[instance].flags & MIRRORED) != 0u); }
fn clip_from_object(instance: GpuInstance) -> array<vec4f, 4> { let rows = params.clip_from_eye; return array(clip_row(rows[0], instance), clip_row(rows[1], instance), clip_row(rows[2], instance), clip_row(rows[3], instance)); }
fn clip_row(row: vec4f, instance: GpuInstance) -> vec4f { let m = instance.world_from_object; let shift = dot(row.xyz, translation(m) - frame.eye) + row.w; return vec4f(m[0].xyz * row.x + m[1].xyz * row.y + m[2].xyz * row.z, shift); }
fn in_view(instance: u32) -> bool { if instance >= frame.instances || instances[instance].flags == 0u { return false; } let mesh = mesh_draws[instances[instance].mesh]; let m = clip_from_object(instances[instance]); return is_inside(m[3] + m[0], mesh) && is_inside(m[3] - m[0], mesh) && is_inside(m[3] + m[1], mesh) && is_inside(m[3] - m[1], mesh) && is_inside(m[3] - m[2], mesh); }
fn is_inside(plane: vec4f, mesh: MeshDraw) -> bool { return dot(plane, vec4f(mesh.center, 1.0)) + dot(abs(plane.xyz), mesh.half_size) >= 0.0; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn translation(rows: array<vec4f, 3>) -> vec3f { return vec3f(rows[0].w, rows[1].w, rows[2].w); }
struct CullParams { clip_from_eye: mat4x4f, batches: u32 }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct MeshDraw { center: vec3f, first_triangle: u32, half_size: vec3f, triangles: u32, pipeline: u32 }
