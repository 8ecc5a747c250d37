// What the passes over one array of receivers asked for. A count above a buffer's capacity tells the
// host to grow the buffer.

struct Counters {
    cells: atomic<u32>,
    // Pairs of cell and light: those in the lists, and all that were found.
    pairs: atomic<u32>,
    most_pairs: atomic<u32>,
    longest_list: atomic<u32>,
    dropped: atomic<u32>,
    // In the lists that tiles have in place of their cells'.
    tile_ids: atomic<u32>,
    wide_lights: atomic<u32>,
    near_lights: atomic<u32>,
    // Of the masks of one band, counted in words of a whole tile so that it cannot wrap.
    band_words: atomic<u32>,
    most_band_words: atomic<u32>,
    fragments: atomic<u32>,
    // Pages in the table, pages that are read, those of them that the pool lacked, and those left to rays.
    pages_listed: atomic<u32>,
    pages_needed: atomic<u32>,
    pages_absent: atomic<u32>,
    pages_failed: atomic<u32>,
    caster_batches: atomic<u32>,
    casters: atomic<u32>,
}

@group(0) @binding(0) var<storage, read_write> counters: Counters;
