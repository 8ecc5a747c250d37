@compute @workgroup_size(1) fn queue_open() { let used = TILE_RECEIVERS * min(atomicLoad(&counters.band_words), capacity_word() / TILE_RECEIVERS); atomicStore(&masks[capacity_word()], (capacity_word() - used) / WORDS_AN_ENTRY); atomicStore(&masks[length_word()], 0u); }
@group(0) @binding(0) var<storage, read_write> counters: Counters;
@group(0) @binding(1) var<storage, read_write> masks: array<atomic<u32>>;
const TILE_RECEIVERS = TILE_SIDE * TILE_SIDE;
const TILE_SIDE = 8u;
const WORDS_AN_ENTRY = 2u;
fn capacity_word() -> u32 { return arrayLength(&masks) - 2u; }
fn length_word() -> u32 { return arrayLength(&masks) - 1u; }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
