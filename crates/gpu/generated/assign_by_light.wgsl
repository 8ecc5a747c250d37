@compute @workgroup_size(64) fn assign_by_light(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) lane: u32) { start_gathering(lane); let candidate = item_index(thread) / LANES_A_LIGHT; if candidate < atomicLoad(&counters.near_lights) { find_cells_of(candidates[params.lights - 1u - candidate], lane % LANES_A_LIGHT); } store_gathered(lane); }
@group(0) @binding(0) var<storage, read_write> bricks: array<atomic<u32>>;
@group(0) @binding(1) var<storage, read> candidates: array<u32>;
@group(0) @binding(2) var<storage, read_write> cell_counts: array<atomic<u32>>;
@group(0) @binding(3) var<storage, read> cell_list: array<Cell>;
@group(0) @binding(4) var<storage, read> cell_table: array<u32>;
@group(0) @binding(5) var<storage, read_write> counters: Counters;
@group(0) @binding(6) var<storage, read_write> found_pairs: array<Pair>;
@group(0) @binding(8) var<storage> lights: array<Light>;
@group(0) @binding(7) var<uniform> frame: Frame;
@group(0) @binding(9) var<uniform> params: AssignParams;
const BRICK_SHIFT = vec3u(2u, 2u, 1u);
const CELL_PAD = 0.001;
const DIRECTIONAL = 65536u;
const FRUSTUM_TILE = 32.0;
const GATHERED_PAIRS = 256u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const LANES_A_LIGHT = 8u;
const MOST_COUNTED_PAIRS = 2147483648u;
const MOST_PROBES = 128u;
const NONE = 4294967295u;
const PROFILED = 4194304u;
fn brick_in(covered: BrickBox, step: u32) -> vec3i { let span = covered.span; return covered.low + vec3i(vec3u(step % span.x, step / span.x % span.y, step / (span.x * span.y))); }
fn brick_word(brick: vec3i) -> u32 { return hash_coordinate(brick) & (arrayLength(&bricks) - 1u); }
fn bricks_of(light: Light) -> BrickBox { let range = light.range / frame.cell_size + 2.0 * CELL_PAD; let low = whole(to_grid(light.position) - range) >> BRICK_SHIFT; return BrickBox(low, vec3u((whole(to_grid(light.position) + range) >> BRICK_SHIFT) - low + 1)); }
fn cell_box(coordinate: vec3i) -> OrientedBox { if !FRUSTUM_CELLS { let axes = transpose(mat3x3f(frame.grid_u, frame.grid_v, frame.grid_normal)) * frame.cell_size; let center = (vec3f(coordinate) + 0.5) * frame.cell_size; return OrientedBox(vec3f(0.0), axes, center, vec3f(0.5 * frame.cell_size), CELL_PAD * frame.cell_size); } let low = vec3f(coordinate) - CELL_PAD; let high = vec3f(coordinate) + (1.0 + CELL_PAD); let tile = FRUSTUM_TILE * frame.pixel_size; let depths = frame.near * exp2(vec2f(low.z, high.z) * log2(1.0 + tile)); let parallel = frame.orthographic != 0u; let least = select(vec3f(min(low.xy * depths.x, low.xy * depths.y) * tile, depths.x), low * tile, parallel); let most = select(vec3f(max(high.xy * depths.x, high.xy * depths.y) * tile, depths.y), high * tile, parallel); return OrientedBox(frame.eye, transpose(mat3x3f(frame.right, -frame.up, frame.forward)), 0.5 * (least + most), 0.5 * (most - least), 0.0); }
fn cell_in_brick(brick: vec3i, bit: u32) -> vec3i { return (brick << BRICK_SHIFT) + vec3i(vec3u(bit & 3u, (bit >> 2u) & 3u, bit >> 4u)); }
fn cone_extent(cosines: vec3f, cosine: f32, sine: f32) -> vec3f { let rim = cosines * cosine + sqrt(max(1.0 - cosines * cosines, vec3f(0.0))) * sine; return select(max(rim, vec3f(0.0)), vec3f(1.0), cosines >= vec3f(cosine)); }
fn find_cell(coordinate: vec3i) -> u32 { let hash = hash_coordinate(coordinate); for (var probe = 0u; probe < MOST_PROBES; probe++) { let cell = cell_table[(hash + probe) & (arrayLength(&cell_table) - 1u)] - 1u; if cell == NONE || all(cell_list[cell].coordinate == coordinate) { return cell; } } return NONE; }
fn find_cells_of(id: u32, lane: u32) { let light = lights[id]; let covered = bricks_of(light); for (var step = 0u; step < covered.span.x * covered.span.y * covered.span.z; step++) { let brick = brick_in(covered, step); var bits = atomicLoad(&bricks[brick_word(brick)]) & (16843009u << lane); for (; bits != 0u; bits &= bits - 1u) { let coordinate = cell_in_brick(brick, firstTrailingBit(bits)); if touches(light, cell_box(coordinate)) { let cell = find_cell(coordinate); if cell != NONE { offer(id, cell); } } } } }
fn has_profile(light: Light) -> bool { return HAS_PROFILES && (light.flags & PROFILED) != 0u; }
fn hash_coordinate(coordinate: vec3i) -> u32 { let scattered = bitcast<vec3u>(coordinate) * vec3u(2654435761u, 2246822519u, 3266489917u); var hash = scattered.x + scattered.y + scattered.z; hash = (hash ^ (hash >> 15u)) * 739982445u; return hash ^ (hash >> 14u); }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn offer(light: u32, cell: u32) { let place = atomicAdd(&gathered_count, 1u); if place < GATHERED_PAIRS { gathered[place] = Pair(light, cell); } else { store_pair(room_for(1u), Pair(light, cell)); } }
fn outer_cosine(light: Light) -> f32 { if has_profile(light) { return lights[u32(light.cone_cosine)].cone_cosine; } return light.cone_cosine; }
fn room_for(count: u32) -> u32 { if count == 0u || atomicLoad(&counters.most_pairs) >= MOST_COUNTED_PAIRS { return MOST_COUNTED_PAIRS; } return atomicAdd(&counters.most_pairs, count); }
fn start_gathering(lane: u32) { if lane == 0u { atomicStore(&gathered_count, 0u); } workgroupBarrier(); }
fn store_gathered(lane: u32) { workgroupBarrier(); let count = min(atomicLoad(&gathered_count), GATHERED_PAIRS); if lane == 0u { first_gathered = room_for(count); } workgroupBarrier(); for (var place = lane; place < count; place += GROUP_ITEMS) { store_pair(first_gathered + place, gathered[place]); } }
fn store_pair(place: u32, pair: Pair) { if place < arrayLength(&found_pairs) { found_pairs[place] = pair; atomicAdd(&cell_counts[pair.cell], 1u); } }
fn to_grid(v: vec3f) -> vec3f { return vec3f(dot(frame.grid_u, v), dot(frame.grid_v, v), dot(frame.grid_normal, v)); }
fn touches(light: Light, volume: OrientedBox) -> bool { if is_directional(light) { return true; } let to_box = volume.center - volume.axes * (light.position - volume.origin); let gap = max(abs(to_box) - volume.half_size, vec3f(0.0)); if dot(gap, gap) > (light.range + volume.pad) * (light.range + volume.pad) { return false; } let cosine = outer_cosine(light); if cosine <= -1.0 { return true; } let axis = volume.axes * light.direction; let sine = sqrt(max(1.0 - cosine * cosine, 0.0)); let beyond = to_box - volume.half_size - volume.pad > light.range * cone_extent(axis, cosine, sine); let behind = to_box + volume.half_size + volume.pad < -light.range * cone_extent(-axis, cosine, sine); let along = dot(to_box, axis); let aside = length(cross(to_box, axis)); return !any(beyond) && !any(behind) && aside * cosine - along * sine <= length(volume.half_size) + volume.pad; }
fn whole(v: vec3f) -> vec3i { return vec3i(floor(clamp(v, vec3f(-1000000000.0), vec3f(1000000000.0)))); }
override FRUSTUM_CELLS: bool;
override HAS_PROFILES: bool;
struct AssignParams { lights: u32, bounded_root: u32, boundless_root: u32 }
struct BrickBox { low: vec3i, span: vec3u }
struct Cell { coordinate: vec3i, state: u32, first: u32, kept: u32, listed: u32 }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct OrientedBox { origin: vec3f, axes: mat3x3f, center: vec3f, half_size: vec3f, pad: f32 }
struct Pair { light: u32, cell: u32 }
var<workgroup> first_gathered: u32;
var<workgroup> gathered: array<Pair, GATHERED_PAIRS>;
var<workgroup> gathered_count: atomic<u32>;
