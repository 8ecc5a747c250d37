@compute @workgroup_size(64) fn assign_by_cell(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) { start_gathering(lane); if item_index(id) < cell_count() { find_lights_of(item_index(id)); } store_gathered(lane); }
@group(0) @binding(1) var<storage, read_write> cell_counts: array<atomic<u32>>;
@group(0) @binding(2) var<storage, read> cell_list: array<Cell>;
@group(0) @binding(3) var<storage, read_write> counters: Counters;
@group(0) @binding(4) var<storage, read_write> found_pairs: array<Pair>;
@group(0) @binding(0) var<storage> box_nodes: array<Node>;
@group(0) @binding(6) var<storage> lights: array<Light>;
@group(0) @binding(5) var<uniform> frame: Frame;
@group(0) @binding(7) var<uniform> params: AssignParams;
const CELL_PAD = 0.001;
const DIRECTIONAL = 65536u;
const FRUSTUM_TILE = 32.0;
const GATHERED_PAIRS = 256u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const ITEM = 3221225472u;
const MOST_COUNTED_PAIRS = 2147483648u;
const NONE = 4294967295u;
const PROFILED = 4194304u;
fn boxes_in(root: u32, least: vec3f, most: vec3f) -> BoxSearch { box_stack[0] = root; return BoxSearch(least, most, 1u); }
fn cell_box(coordinate: vec3i) -> OrientedBox { if !FRUSTUM_CELLS { let axes = transpose(mat3x3f(frame.grid_u, frame.grid_v, frame.grid_normal)) * frame.cell_size; let center = (vec3f(coordinate) + 0.5) * frame.cell_size; return OrientedBox(vec3f(0.0), axes, center, vec3f(0.5 * frame.cell_size), CELL_PAD * frame.cell_size); } let low = vec3f(coordinate) - CELL_PAD; let high = vec3f(coordinate) + (1.0 + CELL_PAD); let tile = FRUSTUM_TILE * frame.pixel_size; let depths = frame.near * exp2(vec2f(low.z, high.z) * log2(1.0 + tile)); let parallel = frame.orthographic != 0u; let least = select(vec3f(min(low.xy * depths.x, low.xy * depths.y) * tile, depths.x), low * tile, parallel); let most = select(vec3f(max(high.xy * depths.x, high.xy * depths.y) * tile, depths.y), high * tile, parallel); return OrientedBox(frame.eye, transpose(mat3x3f(frame.right, -frame.up, frame.forward)), 0.5 * (least + most), 0.5 * (most - least), 0.0); }
fn cell_count() -> u32 { return min(atomicLoad(&counters.cells), arrayLength(&cell_list)); }
fn cone_extent(cosines: vec3f, cosine: f32, sine: f32) -> vec3f { let rim = cosines * cosine + sqrt(max(1.0 - cosines * cosines, vec3f(0.0))) * sine; return select(max(rim, vec3f(0.0)), vec3f(1.0), cosines >= vec3f(cosine)); }
fn find_lights_of(index: u32) { let cell = cell_list[index]; let volume = cell_box(cell.coordinate); let center = volume.origin + volume.center * volume.axes; let extent = (volume.half_size + volume.pad) * mat3x3f(abs(volume.axes[0]), abs(volume.axes[1]), abs(volume.axes[2])); var search = boxes_in(params.bounded_root, center - extent, center + extent); push_box(&search, params.boundless_root); for (var light = next_box(&search); light != NONE; light = next_box(&search)) { if touches(lights[light], volume) { offer(light, index); } } }
fn has_profile(light: Light) -> bool { return HAS_PROFILES && (light.flags & PROFILED) != 0u; }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn next_box(search: ptr<function, BoxSearch>) -> u32 { let least = (*search).least; let most = (*search).most; while ((*search).height > 0u) { (*search).height--; let child = box_stack[(*search).height]; if child >= ITEM { return child - ITEM; } let near = overlap(child, 0u, least.x, most.x) & overlap(child, 1u, least.y, most.y) & overlap(child, 2u, least.z, most.z); let met = select(vec4u(NONE), box_nodes[child].children, near); push_box(search, met.x); push_box(search, met.y); push_box(search, met.z); push_box(search, met.w); } return NONE; }
fn offer(light: u32, cell: u32) { let place = atomicAdd(&gathered_count, 1u); if place < GATHERED_PAIRS { gathered[place] = Pair(light, cell); } else { store_pair(room_for(1u), Pair(light, cell)); } }
fn outer_cosine(light: Light) -> f32 { if has_profile(light) { return lights[u32(light.cone_cosine)].cone_cosine; } return light.cone_cosine; }
fn overlap(node: u32, axis: u32, least: f32, most: f32) -> vec4<bool> { return (box_nodes[node].planes[axis] <= vec4f(most)) & (box_nodes[node].planes[axis + 3u] >= vec4f(least)); }
fn push_box(search: ptr<function, BoxSearch>, child: u32) { if child != NONE { box_stack[(*search).height] = child; (*search).height++; } }
fn room_for(count: u32) -> u32 { if count == 0u || atomicLoad(&counters.most_pairs) >= MOST_COUNTED_PAIRS { return MOST_COUNTED_PAIRS; } return atomicAdd(&counters.most_pairs, count); }
fn start_gathering(lane: u32) { if lane == 0u { atomicStore(&gathered_count, 0u); } workgroupBarrier(); }
fn store_gathered(lane: u32) { workgroupBarrier(); let count = min(atomicLoad(&gathered_count), GATHERED_PAIRS); if lane == 0u { first_gathered = room_for(count); } workgroupBarrier(); for (var place = lane; place < count; place += GROUP_ITEMS) { store_pair(first_gathered + place, gathered[place]); } }
fn store_pair(place: u32, pair: Pair) { if place < arrayLength(&found_pairs) { found_pairs[place] = pair; atomicAdd(&cell_counts[pair.cell], 1u); } }
fn touches(light: Light, volume: OrientedBox) -> bool { if is_directional(light) { return true; } let to_box = volume.center - volume.axes * (light.position - volume.origin); let gap = max(abs(to_box) - volume.half_size, vec3f(0.0)); if dot(gap, gap) > (light.range + volume.pad) * (light.range + volume.pad) { return false; } let cosine = outer_cosine(light); if cosine <= -1.0 { return true; } let axis = volume.axes * light.direction; let sine = sqrt(max(1.0 - cosine * cosine, 0.0)); let beyond = to_box - volume.half_size - volume.pad > light.range * cone_extent(axis, cosine, sine); let behind = to_box + volume.half_size + volume.pad < -light.range * cone_extent(-axis, cosine, sine); let along = dot(to_box, axis); let aside = length(cross(to_box, axis)); return !any(beyond) && !any(behind) && aside * cosine - along * sine <= length(volume.half_size) + volume.pad; }
override FRUSTUM_CELLS: bool;
override HAS_PROFILES: bool;
struct AssignParams { lights: u32, bounded_root: u32, boundless_root: u32 }
struct BoxSearch { least: vec3f, most: vec3f, height: u32 }
struct Cell { coordinate: vec3i, state: u32, first: u32, kept: u32, listed: u32 }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct Node { planes: array<vec4f, 6>, children: vec4u, parent: u32, first_triangle_below: u32, triangles_below: u32 }
struct OrientedBox { origin: vec3f, axes: mat3x3f, center: vec3f, half_size: vec3f, pad: f32 }
struct Pair { light: u32, cell: u32 }
var<private> box_stack: array<u32, 58>;
var<workgroup> first_gathered: u32;
var<workgroup> gathered: array<Pair, GATHERED_PAIRS>;
var<workgroup> gathered_count: atomic<u32>;
