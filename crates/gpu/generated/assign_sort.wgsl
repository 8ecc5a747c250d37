@compute @workgroup_size(64) fn assign_sort(@builtin(global_invocation_id) id: vec3u) { let pair = item_index(id); if !is_in_short_list(pair) { return; } let cell = cell_list[pairs[pair].cell & ~DROPPED]; let key = sort_key(pairs[pair]); var rank = 0u; for (var other = cell.first; other < cell.first + cell.listed; other++) { rank += u32(sort_key(pairs[other]) < key); } light_ids[cell.first + rank] = pairs[pair].light; }
@group(0) @binding(0) var<storage, read> cell_list: array<Cell>;
@group(0) @binding(1) var<storage, read_write> counters: Counters;
@group(0) @binding(2) var<storage, read_write> light_ids: array<u32>;
@group(0) @binding(3) var<storage, read> pairs: array<Pair>;
const DROPPED = 2147483648u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const LONGEST_SHORT_LIST = 128u;
fn is_in_short_list(pair: u32) -> bool { return pair < atomicLoad(&counters.pairs) && cell_list[pairs[pair].cell & ~DROPPED].listed <= LONGEST_SHORT_LIST; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn sort_key(pair: Pair) -> u32 { return pair.light | (pair.cell & DROPPED); }
struct Cell { coordinate: vec3i, state: u32, first: u32, kept: u32, listed: u32 }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct Pair { light: u32, cell: u32 }
