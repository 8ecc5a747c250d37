@compute @workgroup_size(64) fn assign_place(@builtin(global_invocation_id) id: vec3u) { if item_index(id) < atomicLoad(&counters.pairs) { let pair = found_pairs[item_index(id)]; pairs[cell_list[pair.cell].first + atomicAdd(&cell_counts[pair.cell], 1u)] = pair; } }
@group(0) @binding(0) var<storage, read_write> cell_counts: array<atomic<u32>>;
@group(0) @binding(1) var<storage, read> cell_list: array<Cell>;
@group(0) @binding(2) var<storage, read_write> counters: Counters;
@group(0) @binding(4) var<storage, read_write> pairs: array<Pair>;
@group(0) @binding(3) var<storage> found_pairs: array<Pair>;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
struct Cell { coordinate: vec3i, state: u32, first: u32, kept: u32, listed: u32 }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct Pair { light: u32, cell: u32 }
