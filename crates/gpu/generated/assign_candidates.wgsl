@compute @workgroup_size(64) fn assign_candidates(@builtin(global_invocation_id) thread: vec3u) { let id = item_index(thread); if id >= params.lights || lights[id].range == 0.0 { return; } let covered = bricks_of(lights[id]); let span = covered.span; if FRUSTUM_CELLS || f32(span.x) * f32(span.y) * f32(span.z) > f32(min(cell_count(), MOST_BRICKS)) { candidates[atomicAdd(&counters.wide_lights, 1u)] = id; return; } var occupied = 0u; for (var step = 0u; step < span.x * span.y * span.z && occupied == 0u; step++) { occupied = atomicLoad(&bricks[brick_word(brick_in(covered, step))]); } if occupied != 0u { candidates[params.lights - 1u - atomicAdd(&counters.near_lights, 1u)] = id; } }
@group(0) @binding(0) var<storage, read_write> bricks: array<atomic<u32>>;
@group(0) @binding(1) var<storage, read_write> candidates: array<u32>;
@group(0) @binding(2) var<storage, read> cell_list: array<Cell>;
@group(0) @binding(3) var<storage, read_write> counters: Counters;
@group(0) @binding(5) var<storage> lights: array<Light>;
@group(0) @binding(4) var<uniform> frame: Frame;
@group(0) @binding(6) var<uniform> params: AssignParams;
const BRICK_SHIFT = vec3u(2u, 2u, 1u);
const CELL_PAD = 0.001;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const MOST_BRICKS = 4096u;
fn brick_in(covered: BrickBox, step: u32) -> vec3i { let span = covered.span; return covered.low + vec3i(vec3u(step % span.x, step / span.x % span.y, step / (span.x * span.y))); }
fn brick_word(brick: vec3i) -> u32 { return hash_coordinate(brick) & (arrayLength(&bricks) - 1u); }
fn bricks_of(light: Light) -> BrickBox { let range = light.range / frame.cell_size + 2.0 * CELL_PAD; let low = whole(to_grid(light.position) - range) >> BRICK_SHIFT; return BrickBox(low, vec3u((whole(to_grid(light.position) + range) >> BRICK_SHIFT) - low + 1)); }
fn cell_count() -> u32 { return min(atomicLoad(&counters.cells), arrayLength(&cell_list)); }
fn hash_coordinate(coordinate: vec3i) -> u32 { let scattered = bitcast<vec3u>(coordinate) * vec3u(2654435761u, 2246822519u, 3266489917u); var hash = scattered.x + scattered.y + scattered.z; hash = (hash ^ (hash >> 15u)) * 739982445u; return hash ^ (hash >> 14u); }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn to_grid(v: vec3f) -> vec3f { return vec3f(dot(frame.grid_u, v), dot(frame.grid_v, v), dot(frame.grid_normal, v)); }
fn whole(v: vec3f) -> vec3i { return vec3i(floor(clamp(v, vec3f(-1000000000.0), vec3f(1000000000.0)))); }
override FRUSTUM_CELLS: bool;
struct AssignParams { lights: u32, bounded_root: u32, boundless_root: u32 }
struct BrickBox { low: vec3i, span: vec3u }
struct Cell { coordinate: vec3i, state: u32, first: u32, kept: u32, listed: u32 }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
