@compute @workgroup_size(64) fn assign_spans(@builtin(global_invocation_id) id: vec3u) { let cell = item_index(id); if cell >= cell_count() { return; } let count = atomicExchange(&cell_counts[cell], 0u); let kept = min(count, frame.capacity); let first = atomicAdd(&counters.pairs, count); cell_list[cell].first = first; cell_list[cell].kept = kept; cell_list[cell].listed = count; atomicMax(&counters.longest_list, count); if count > kept && cell_list[cell].state == OCCUPIED { atomicAdd(&counters.dropped, count - kept); } if count > LONGEST_SHORT_LIST { let index = atomicAdd(&long_groups_out[LONG_LISTS_WORD], 1u); long_lists_out[index] = LongList(cell, first, kept, count); atomicMax(&long_groups_out[0], min(index + 1u, GROUPS_A_ROW)); } }
@group(0) @binding(0) var<storage, read_write> cell_counts: array<atomic<u32>>;
@group(0) @binding(1) var<storage, read_write> cell_list: array<Cell>;
@group(0) @binding(2) var<storage, read_write> counters: Counters;
@group(0) @binding(4) var<storage, read_write> long_groups_out: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read_write> long_lists_out: array<LongList>;
@group(0) @binding(3) var<uniform> frame: Frame;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const LONGEST_SHORT_LIST = 128u;
const LONG_LISTS_WORD = 3u;
const OCCUPIED = 1u;
fn cell_count() -> u32 { return min(atomicLoad(&counters.cells), arrayLength(&cell_list)); }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
struct Cell { coordinate: vec3i, state: u32, first: u32, kept: u32, listed: u32 }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct LongList { cell: u32, first: u32, kept: u32, listed: u32 }
