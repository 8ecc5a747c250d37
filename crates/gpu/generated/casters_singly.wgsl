@compute @workgroup_size(64) fn casters_singly(@builtin(global_invocation_id) id: vec3u) { if item_index(id) >= min(atomicLoad(&counters.caster_batches), arrayLength(&batches)) { return; } let batch = batches[item_index(id)]; let view = view_of(batch.x); let rows = to_object(mat4x4f(view.x, view.y, view.z, view.w), view.apex, batch.y); for (var triangle = batch.z; triangle < batch.z + batch.w; triangle++) { let a = vec4f(triangles[triangle].a, 1.0) * rows; let b = vec4f(triangles[triangle].b, 1.0) * rows; let c = vec4f(triangles[triangle].c, 1.0) * rows; if shows(a, b, c) && !(TESTS_MATERIALS && (material_flags(triangles[triangle].material) & (TRANSLUCENT | SHADOWLESS)) != 0u) { add_caster(batch.x, triangle, a, b, c); } } }
@group(0) @binding(7) var materials: texture_2d<u32>;
@group(0) @binding(0) var<storage, read> batches: array<vec4u>;
@group(0) @binding(1) var<storage, read_write> caster_corners: array<CasterCorner>;
@group(0) @binding(2) var<storage, read_write> counters: Counters;
@group(0) @binding(4) var<storage, read> held: array<HeldPage>;
@group(0) @binding(8) var<storage, read> page_jobs: array<vec2u>;
@group(0) @binding(9) var<storage, read_write> page_words: array<atomic<u32>>;
@group(0) @binding(5) var<storage> instances: array<GpuInstance>;
@group(0) @binding(6) var<storage> lights: array<Light>;
@group(0) @binding(11) var<storage> triangles: array<Triangle>;
@group(0) @binding(3) var<uniform> frame: Frame;
@group(0) @binding(10) var<uniform> pool: PoolParams;
const DIRECTIONAL = 65536u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const LEFT_TO_RAYS = 4294967279u;
const MATERIAL_TEXELS = 31u;
const PAGE_SIDE = 32u;
const SHADOWLESS = 16u;
const STEPS = 31.0;
const TEXEL_ARRAY_WIDTH = 8192u;
const TRANSLUCENT = 4u;
fn add_caster(job: u32, triangle: u32, a: vec4f, b: vec4f, c: vec4f) { polygon_corners[0] = a; polygon_corners[1] = b; polygon_corners[2] = c; polygon_weights[0] = vec2f(0.0); polygon_weights[1] = vec2f(1.0, 0.0); polygon_weights[2] = vec2f(0.0, 1.0); var count = 3u; var source = 0u; for (var side = 0u; side < 4u; side++) { let axis = vec2f(vec2u(side & 1u) == vec2u(0u, 1u)); let plane = select(vec4f(axis, 0.0, 0.0), vec4f(-axis, 0.0, f32(PAGE_SIDE)), side >= 2u); if min(dot(plane, a), min(dot(plane, b), dot(plane, c))) < 0.0 { count = cut(source, count, plane); source = 8u - source; } } if count < 3u { return; } let first = atomicAdd(&counters.casters, count - 2u); let capacity = arrayLength(&caster_corners) / 3u; if first + count - 2u > capacity { fail(job); } let size = vec2u(pool.columns, pool.capacity / pool.columns); for (var i = 0u; i < 3u * min(count - 2u, capacity - min(first, capacity)); i++) { let at = source + select(i / 3u + i % 3u, 0u, i % 3u == 0u); let corner = polygon_corners[at]; let within = clamp(corner.xy, vec2f(0.0), vec2f(f32(PAGE_SIDE) * max(corner.w, 0.0))); let clip = in_pool(vec4f(within, corner.zw), page_jobs[job].x, size); caster_corners[3u * first + i] = CasterCorner(array(clip.x, clip.y, clip.z, clip.w), triangle, pack2x16unorm(polygon_weights[at])); } }
fn apex(light: Light) -> vec3f { return select(light.position, vec3f(0.0), is_directional(light)); }
fn cut(source: u32, count: u32, plane: vec4f) -> u32 { var kept = 0u; for (var i = 0u; i < count; i++) { let here = source + i; let next = source + select(i + 1u, 0u, i + 1u == count); let heights = vec2f(dot(plane, polygon_corners[here]), dot(plane, polygon_corners[next])); if heights.x >= 0.0 && kept < 8u { polygon_corners[8u - source + kept] = polygon_corners[here]; polygon_weights[8u - source + kept] = polygon_weights[here]; kept++; } if (heights.x >= 0.0) != (heights.y >= 0.0) && kept < 8u { let ends = select(vec2u(next, here), vec2u(here, next), heights.x >= 0.0); let fraction = max(heights.x, heights.y) / abs(heights.x - heights.y); polygon_corners[8u - source + kept] = mix(polygon_corners[ends.x], polygon_corners[ends.y], fraction); polygon_weights[8u - source + kept] = mix(polygon_weights[ends.x], polygon_weights[ends.y], fraction); kept++; } } return kept; }
fn face_axes(light: Light, face: u32) -> mat3x3f { if is_directional(light) { let pole = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(light.direction.y) < 0.9); let across = normalize(cross(light.direction, pole)); return mat3x3f(across, cross(light.direction, across), light.direction); } let axis = vec3f(vec3u(face >> 1u) == vec3u(0u, 1u, 2u)); return mat3x3f(axis.zxy, axis.yzx, axis * select(1.0, -1.0, (face & 1u) != 0u)); }
fn fail(job: u32) { leave_to_rays(job); atomicMax(&counters.pages_failed, 1u); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn half_pages(key: vec3u) -> f32 { return bitcast<f32>((126u + (key.x & 31u)) << 23u); }
fn in_pool(clip: vec4f, page_index: u32, size: vec2u) -> vec4f { let page = vec2f(vec2u(page_index % size.x, page_index / size.x)); return vec4f((clip.xy / f32(PAGE_SIDE) + page * clip.w) * (2.0 / vec2f(size)) - clip.w, clip.zw); }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn leave_to_rays(job: u32) { atomicStore(&page_words[4u * page_jobs[job].y + 3u], LEFT_TO_RAYS); }
fn material_flags(index: u32) -> u32 { return material_texel(index, 1u).w; }
fn material_texel(material: u32, texel: u32) -> vec4u { return textureLoad(materials, texel_of(MATERIAL_TEXELS * material + texel), 0); }
fn near_plane() -> f32 { return 1e-8 * frame.caster_radius; }
fn page_corner(key: vec3u) -> vec2f { return vec2f(bitcast<vec2i>(key.yz ^ vec2u(2147483648u))); }
fn page_view(light: Light, key: vec3u) -> PageView { let axes = face_axes(light, (key.x >> 5u) & 7u); let half_side = half_pages(key); var scale = STEPS * half_side; var shift = STEPS * (half_side - page_corner(key)) + 0.5; var z = vec4f(0.0, 0.0, 0.0, near_plane()); var w = vec4f(axes[2], 0.0); if is_directional(light) { scale /= frame.caster_radius; shift = 0.5 - STEPS * page_corner(key); z = 0.5 * vec4f(-axes[2] / frame.caster_radius, 1.0); w = vec4f(0.0, 0.0, 0.0, 1.0); } let x = vec4f(axes[0] * scale, 0.0) + shift.x * w; return PageView(apex(light), light.range, x, vec4f(axes[1] * scale, 0.0) + shift.y * w, z, w); }
fn shows(a: vec4f, b: vec4f, c: vec4f) -> bool { if min(a.w, min(b.w, c.w)) <= 0.0 { let far_sides = max(f32(PAGE_SIDE) * a.w - a.xy, max(f32(PAGE_SIDE) * b.w - b.xy, f32(PAGE_SIDE) * c.w - c.xy)); return all(min(max(a.xy, max(b.xy, c.xy)), far_sides) >= vec2f(0.0)); } let x = vec3f(a.x, b.x, c.x) / vec3f(a.w, b.w, c.w) - 0.5; let y = vec3f(a.y, b.y, c.y) / vec3f(a.w, b.w, c.w) - 0.5; let least = max(ceil(-vec2f(greatest(-x), greatest(-y)) - 0.0625), vec2f(0.0)); let most = min(floor(vec2f(greatest(x), greatest(y)) + 0.0625), vec2f(f32(PAGE_SIDE) - 1.0)); if any(least > most) { return false; } let turn = sign((x.y - x.x) * (y.z - y.x) - (y.y - y.x) * (x.z - x.x)); let across = (y - y.yzx) * turn; let down = (x.yzx - x) * turn; let inside = max(across * (least.x - x), across * (most.x - x)) + max(down * (least.y - y), down * (most.y - y)); return all(inside >= -0.0625 * (abs(across) + abs(down))); }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn to_object(columns: mat4x4f, apex: vec3f, instance: u32) -> mat4x4f { let m = instances[instance].world_from_object; return mat4x4f(vec4f(m[0].xyz, m[0].w - apex.x), vec4f(m[1].xyz, m[1].w - apex.y), vec4f(m[2].xyz, m[2].w - apex.z), vec4f(0.0, 0.0, 0.0, 1.0)) * columns; }
fn view_of(job: u32) -> PageView { let key = held[page_jobs[job].x].key; return page_view(lights[key.x >> 8u], key); }
override TESTS_MATERIALS: bool;
struct CasterCorner { clip: array<f32, 4>, triangle: u32, weights: u32 }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct HeldPage { key: vec3u, flags: u32, pose: vec3f, range: f32 }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct PageView { apex: vec3f, range: f32, x: vec4f, y: vec4f, z: vec4f, w: vec4f }
struct PoolParams { capacity: u32, columns: u32, most_drawn: u32, lights: u32, root: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
var<private> polygon_corners: array<vec4f, 16>;
var<private> polygon_weights: array<vec2f, 16>;
