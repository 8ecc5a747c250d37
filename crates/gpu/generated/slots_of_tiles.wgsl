@compute @workgroup_size(64) fn slots_of_tiles(@builtin(global_invocation_id) id: vec3u) { let columns = (frame.size.x + TILE_SIDE - 1u) / TILE_SIDE; if id.x >= columns * params.rows { return; } let tile = vec2u(id.x % columns, id.x / columns + params.first_row); var slots = 0u; for (var i = 0u; i < TILE_RECEIVERS; i++) { slots = max(slots, list_of(min(TILE_SIDE * tile + vec2u(i % TILE_SIDE, i / TILE_SIDE), frame.size - 1u)).y); } if slots > params.slots { atomicMax(&reach_groups[2], min((slots + params.slots - 1u) / params.slots, MOST_GROUPS)); } let words = (slots * frame.mask_bits + 31u) / 32u; let in_all_planes = select(1u, 3u, TINTS_LIGHT) * words; let end = atomicAdd(&counters.band_words, in_all_planes) + in_all_planes; atomicMax(&counters.most_band_words, end); let fits = end <= params.capacity / TILE_RECEIVERS; spans[tile_span_index(tile)] = select(vec2u(0u), vec2u(TILE_RECEIVERS * (end - in_all_planes), words), fits); }
@group(0) @binding(0) var<storage, read_write> counters: Counters;
@group(0) @binding(2) var<storage, read_write> reach_groups: array<atomic<u32>>;
@group(0) @binding(3) var<storage, read_write> spans: array<vec2u>;
@group(0) @binding(1) var<uniform> frame: Frame;
@group(0) @binding(4) var<uniform> params: BandParams;
const MOST_GROUPS = 65535u;
const TILE_RECEIVERS = TILE_SIDE * TILE_SIDE;
const TILE_SIDE = 8u;
fn list_of(at: vec2u) -> vec2u { return spans[receiver_index(at)]; }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn tile_index(tile: vec2u, width: u32) -> u32 { return tile.y * ((width + TILE_SIDE - 1u) / TILE_SIDE) + tile.x; }
fn tile_span_index(tile: vec2u) -> u32 { return frame.first_tile_span + tile_index(tile, frame.size.x); }
override TINTS_LIGHT: bool;
struct BandParams { first_row: u32, rows: u32, capacity: u32, slots: u32 }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
