@compute @workgroup_size(64) fn casters_in_batches(@builtin(global_invocation_id) id: vec3u) { let job = item_index(id); if job >= job_count() { return; } let view = view_of(job); let layers = caster_layers(lights[held[page_jobs[job].x].key.x >> 8u]); let relative = mat4x4f(view.x, view.y, view.z, view.w); let in_world = mat4x4f(vec4f(1.0, 0.0, 0.0, -view.apex.x), vec4f(0.0, 1.0, 0.0, -view.apex.y), vec4f(0.0, 0.0, 1.0, -view.apex.z), vec4f(0.0, 0.0, 0.0, 1.0)) * relative; var rows = in_world; var instance = NONE; var entered = NONE; var height = 1u; node_stack[0] = frame.bvh_root; for (var step = 0u; height > 0u && step < MOST_STEPS; step++) { if height == entered { rows = in_world; entered = NONE; } height--; var child = node_stack[height]; if child >= ITEM { instance = child - ITEM; if (instances[instance].flags & layers) == 0u { continue; } rows = to_object(relative, view.apex, instance); child = instances[instance].root; entered = height; } var below = vec2u((child - LEAF) >> 2u, (child & 3u) + 1u); if child < LEAF { below = vec2u(nodes[child].first_triangle_below, nodes[child].triangles_below); } if entered != NONE && below.y <= BATCH { add_batch(job, instance, below.x, below.y); continue; } let planes = nodes[child].planes; let least = mat3x4f(planes[0], planes[1], planes[2]); let most = mat3x4f(planes[3], planes[4], planes[5]); let far_sides = f32(PAGE_SIDE) * rows[3]; var depth = min(inside(rows[0], least, most), inside(far_sides - rows[0], least, most)); depth = min(depth, min(inside(rows[1], least, most), inside(far_sides - rows[1], least, most))); depth = min(depth, inside(vec4f(0.0, 0.0, 0.0, view.range) - rows[3], least, most)); let met = select(vec4u(NONE), nodes[child].children, depth >= vec4f(0.0)); if met.x != NONE { node_stack[height] = met.x; height++; } if met.y != NONE { node_stack[height] = met.y; height++; } if met.z != NONE { node_stack[height] = met.z; height++; } if met.w != NONE { node_stack[height] = met.w; height++; } } if height > 0u { held[page_jobs[job].x].flags |= CROWDED; leave_to_rays(job); } }
@group(0) @binding(0) var<storage, read_write> batches: array<vec4u>;
@group(0) @binding(1) var<storage, read_write> counters: Counters;
@group(0) @binding(3) var<storage, read_write> held: array<HeldPage>;
@group(0) @binding(7) var<storage, read> page_jobs: array<vec2u>;
@group(0) @binding(8) var<storage, read_write> page_words: array<atomic<u32>>;
@group(0) @binding(4) var<storage> instances: array<GpuInstance>;
@group(0) @binding(5) var<storage> lights: array<Light>;
@group(0) @binding(6) var<storage> nodes: array<Node>;
@group(0) @binding(2) var<uniform> frame: Frame;
@group(0) @binding(9) var<uniform> pool: PoolParams;
const ALL_LAYERS = 255u;
const BATCH = 16u;
const CROWDED = 2147483648u;
const DIRECTIONAL = 65536u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const ITEM = 3221225472u;
const LEAF = 2147483648u;
const LEFT_TO_RAYS = 4294967279u;
const MOST_STEPS = 16384u;
const NONE = 4294967295u;
const PAGE_SIDE = 32u;
const STEPS = 31.0;
fn add_batch(job: u32, instance: u32, first: u32, count: u32) { let at = atomicAdd(&counters.caster_batches, 1u); if at < arrayLength(&batches) { batches[at] = vec4u(job, instance, first, count); } else { fail(job); } }
fn apex(light: Light) -> vec3f { return select(light.position, vec3f(0.0), is_directional(light)); }
fn caster_layers(light: Light) -> u32 { return (light.flags >> 8u) & ALL_LAYERS; }
fn face_axes(light: Light, face: u32) -> mat3x3f { if is_directional(light) { let pole = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(light.direction.y) < 0.9); let across = normalize(cross(light.direction, pole)); return mat3x3f(across, cross(light.direction, across), light.direction); } let axis = vec3f(vec3u(face >> 1u) == vec3u(0u, 1u, 2u)); return mat3x3f(axis.zxy, axis.yzx, axis * select(1.0, -1.0, (face & 1u) != 0u)); }
fn fail(job: u32) { leave_to_rays(job); atomicMax(&counters.pages_failed, 1u); }
fn half_pages(key: vec3u) -> f32 { return bitcast<f32>((126u + (key.x & 31u)) << 23u); }
fn inside(plane: vec4f, least: mat3x4f, most: mat3x4f) -> vec4f { return most * max(plane.xyz, vec3f(0.0)) + least * min(plane.xyz, vec3f(0.0)) + plane.w; }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn job_count() -> u32 { return min(atomicLoad(&counters.pages_absent), pool.most_drawn); }
fn leave_to_rays(job: u32) { atomicStore(&page_words[4u * page_jobs[job].y + 3u], LEFT_TO_RAYS); }
fn near_plane() -> f32 { return 1e-8 * frame.caster_radius; }
fn page_corner(key: vec3u) -> vec2f { return vec2f(bitcast<vec2i>(key.yz ^ vec2u(2147483648u))); }
fn page_view(light: Light, key: vec3u) -> PageView { let axes = face_axes(light, (key.x >> 5u) & 7u); let half_side = half_pages(key); var scale = STEPS * half_side; var shift = STEPS * (half_side - page_corner(key)) + 0.5; var z = vec4f(0.0, 0.0, 0.0, near_plane()); var w = vec4f(axes[2], 0.0); if is_directional(light) { scale /= frame.caster_radius; shift = 0.5 - STEPS * page_corner(key); z = 0.5 * vec4f(-axes[2] / frame.caster_radius, 1.0); w = vec4f(0.0, 0.0, 0.0, 1.0); } let x = vec4f(axes[0] * scale, 0.0) + shift.x * w; return PageView(apex(light), light.range, x, vec4f(axes[1] * scale, 0.0) + shift.y * w, z, w); }
fn to_object(columns: mat4x4f, apex: vec3f, instance: u32) -> mat4x4f { let m = instances[instance].world_from_object; return mat4x4f(vec4f(m[0].xyz, m[0].w - apex.x), vec4f(m[1].xyz, m[1].w - apex.y), vec4f(m[2].xyz, m[2].w - apex.z), vec4f(0.0, 0.0, 0.0, 1.0)) * columns; }
fn view_of(job: u32) -> PageView { let key = held[page_jobs[job].x].key; return page_view(lights[key.x >> 8u], key); }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct HeldPage { key: vec3u, flags: u32, pose: vec3f, range: f32 }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct Node { planes: array<vec4f, 6>, children: vec4u, parent: u32, first_triangle_below: u32, triangles_below: u32 }
struct PageView { apex: vec3f, range: f32, x: vec4f, y: vec4f, z: vec4f, w: vec4f }
struct PoolParams { capacity: u32, columns: u32, most_drawn: u32, lights: u32, root: u32 }
var<private> node_stack: array<u32, 110>;
