@compute @workgroup_size(1) fn queue_close() { let wanted = atomicLoad(&masks[length_word()]) / (TILE_RECEIVERS / WORDS_AN_ENTRY) + 1u; atomicMax(&counters.most_band_words, atomicLoad(&counters.band_words) + wanted); let groups = (queue_length() + GROUP_ITEMS - 1u) / GROUP_ITEMS; queue_groups[0] = min(groups, GROUPS_A_ROW); queue_groups[1] = (groups + GROUPS_A_ROW - 1u) / GROUPS_A_ROW; queue_groups[2] = 1u; }
@group(0) @binding(0) var<storage, read_write> counters: Counters;
@group(0) @binding(1) var<storage, read_write> masks: array<atomic<u32>>;
@group(0) @binding(2) var<storage, read_write> queue_groups: array<u32>;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const TILE_RECEIVERS = TILE_SIDE * TILE_SIDE;
const TILE_SIDE = 8u;
const WORDS_AN_ENTRY = 2u;
fn capacity_word() -> u32 { return arrayLength(&masks) - 2u; }
fn length_word() -> u32 { return arrayLength(&masks) - 1u; }
fn queue_length() -> u32 { return min(atomicLoad(&masks[length_word()]), atomicLoad(&masks[capacity_word()])); }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
