@compute @workgroup_size(64) fn pages_keep(@builtin(global_invocation_id) id: vec3u) { let page_index = item_index(id); if page_index >= pool.capacity { return; } let page = held[page_index]; if page.key.x == NONE || is_stale(page) { held[page_index].key.x = NONE; free_indices[atomicAdd(&page_state.empty, 1u)] = page_index; return; } for (var probe = 0u; probe < PAGE_PROBES; probe++) { let at = (page_hash(page.key) + probe) & (table_length() - 1u); let entry = entry_at(at); if all(entry.xyz == page.key) && lacks_index(entry) { atomicStore(&page_words[4u * at + 3u], select(page_index, LEFT_TO_RAYS, (page.flags & CROWDED) != 0u)); atomicAdd(&counters.pages_needed, 1u); return; } if entry.x == NONE { break; } } free_indices[pool.capacity - 1u - atomicAdd(&page_state.idle, 1u)] = page_index; }
@group(0) @binding(2) var<storage, read_write> counters: Counters;
@group(0) @binding(4) var<storage, read_write> free_indices: array<u32>;
@group(0) @binding(5) var<storage, read_write> held: array<HeldPage>;
@group(0) @binding(7) var<storage, read_write> page_state: PageState;
@group(0) @binding(8) var<storage, read_write> page_words: array<atomic<u32>>;
@group(0) @binding(0) var<storage> box_nodes: array<Node>;
@group(0) @binding(1) var<storage> changes: array<vec4f>;
@group(0) @binding(6) var<storage> lights: array<Light>;
@group(0) @binding(3) var<uniform> frame: Frame;
@group(0) @binding(9) var<uniform> pool: PoolParams;
const CROWDED = 2147483648u;
const DIRECTIONAL = 65536u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const ITEM = 3221225472u;
const LEFT_TO_RAYS = 4294967279u;
const NONE = 4294967295u;
const PAGE_PROBES = 64u;
const PAGE_SIDE = 32u;
const STEPS = 31.0;
const UNASSIGNED = 4294967280u;
fn apex(light: Light) -> vec3f { return select(light.position, vec3f(0.0), is_directional(light)); }
fn as_held(key: vec3u) -> HeldPage { let light = lights[key.x >> 8u]; return HeldPage(key, light.flags, select(light.position, light.direction, is_directional(light)), light.range); }
fn boxes_in(root: u32, least: vec3f, most: vec3f) -> BoxSearch { box_stack[0] = root; return BoxSearch(least, most, 1u); }
fn entry_at(entry: u32) -> vec4u { let at = 4u * entry; return vec4u(atomicLoad(&page_words[at]), atomicLoad(&page_words[at + 1u]), atomicLoad(&page_words[at + 2u]), atomicLoad(&page_words[at + 3u])); }
fn face_axes(light: Light, face: u32) -> mat3x3f { if is_directional(light) { let pole = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(light.direction.y) < 0.9); let across = normalize(cross(light.direction, pole)); return mat3x3f(across, cross(light.direction, across), light.direction); } let axis = vec3f(vec3u(face >> 1u) == vec3u(0u, 1u, 2u)); return mat3x3f(axis.zxy, axis.yzx, axis * select(1.0, -1.0, (face & 1u) != 0u)); }
fn farness(light: Light) -> u32 { let cells = distance(light.position, frame.eye) / frame.cell_size; return select(u32(min(4.0 * log2(1.0 + cells), 31.0)), 0u, is_directional(light)); }
fn half_pages(key: vec3u) -> f32 { return bitcast<f32>((126u + (key.x & 31u)) << 23u); }
fn hash_coordinate(coordinate: vec3i) -> u32 { let scattered = bitcast<vec3u>(coordinate) * vec3u(2654435761u, 2246822519u, 3266489917u); var hash = scattered.x + scattered.y + scattered.z; hash = (hash ^ (hash >> 15u)) * 739982445u; return hash ^ (hash >> 14u); }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn is_stale(page: HeldPage) -> bool { if (page.key.x >> 8u) >= pool.lights { return true; } let now = as_held(page.key); if any(now.pose != page.pose) || now.range != page.range || now.flags != (page.flags & ~CROWDED) { return true; } let view = page_view(lights[page.key.x >> 8u], page.key); var search = boxes_in(pool.root, view.apex - view.range, view.apex + view.range); for (var change = next_box(&search); change != NONE; change = next_box(&search)) { let least = changes[2u * change].xyz - view.apex; let most = changes[2u * change + 1u].xyz - view.apex; let far_sides = f32(PAGE_SIDE) * view.w; if length(clamp(vec3f(0.0), least, most)) <= view.range && meets(view.x, least, most) && meets(view.y, least, most) && meets(far_sides - view.x, least, most) && meets(far_sides - view.y, least, most) { return true; } } return false; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn lacks_index(entry: vec4u) -> bool { if entry.w < UNASSIGNED || entry.w == NONE { return false; } let lost = levels_lost(farness(lights[entry.x >> 8u]), atomicLoad(&page_state.shortage)); return (entry.w & (1u << lost)) == 0u; }
fn levels_lost(farness: u32, shortage: u32) -> u32 { return (max(shortage + farness, 31u) - 24u) / 8u; }
fn meets(plane: vec4f, least: vec3f, most: vec3f) -> bool { return dot(plane, vec4f(select(least, most, plane.xyz > vec3f(0.0)), 1.0)) >= 0.0; }
fn near_plane() -> f32 { return 1e-8 * frame.caster_radius; }
fn next_box(search: ptr<function, BoxSearch>) -> u32 { let least = (*search).least; let most = (*search).most; while ((*search).height > 0u) { (*search).height--; let child = box_stack[(*search).height]; if child >= ITEM { return child - ITEM; } let near = overlap(child, 0u, least.x, most.x) & overlap(child, 1u, least.y, most.y) & overlap(child, 2u, least.z, most.z); let met = select(vec4u(NONE), box_nodes[child].children, near); push_box(search, met.x); push_box(search, met.y); push_box(search, met.z); push_box(search, met.w); } return NONE; }
fn overlap(node: u32, axis: u32, least: f32, most: f32) -> vec4<bool> { return (box_nodes[node].planes[axis] <= vec4f(most)) & (box_nodes[node].planes[axis + 3u] >= vec4f(least)); }
fn page_corner(key: vec3u) -> vec2f { return vec2f(bitcast<vec2i>(key.yz ^ vec2u(2147483648u))); }
fn page_hash(key: vec3u) -> u32 { return hash_coordinate(bitcast<vec3i>(key)); }
fn page_view(light: Light, key: vec3u) -> PageView { let axes = face_axes(light, (key.x >> 5u) & 7u); let half_side = half_pages(key); var scale = STEPS * half_side; var shift = STEPS * (half_side - page_corner(key)) + 0.5; var z = vec4f(0.0, 0.0, 0.0, near_plane()); var w = vec4f(axes[2], 0.0); if is_directional(light) { scale /= frame.caster_radius; shift = 0.5 - STEPS * page_corner(key); z = 0.5 * vec4f(-axes[2] / frame.caster_radius, 1.0); w = vec4f(0.0, 0.0, 0.0, 1.0); } let x = vec4f(axes[0] * scale, 0.0) + shift.x * w; return PageView(apex(light), light.range, x, vec4f(axes[1] * scale, 0.0) + shift.y * w, z, w); }
fn push_box(search: ptr<function, BoxSearch>, child: u32) { if child != NONE { box_stack[(*search).height] = child; (*search).height++; } }
fn table_length() -> u32 { return arrayLength(&page_words) / 4u; }
struct BoxSearch { least: vec3f, most: vec3f, height: u32 }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct HeldPage { key: vec3u, flags: u32, pose: vec3f, range: f32 }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct Node { planes: array<vec4f, 6>, children: vec4u, parent: u32, first_triangle_below: u32, triangles_below: u32 }
struct PageState { shortage: atomic<u32>, empty: atomic<u32>, idle: atomic<u32>, needs: array<atomic<u32>, 128> }
struct PageView { apex: vec3f, range: f32, x: vec4f, y: vec4f, z: vec4f, w: vec4f }
struct PoolParams { capacity: u32, columns: u32, most_drawn: u32, lights: u32, root: u32 }
var<private> box_stack: array<u32, 58>;
