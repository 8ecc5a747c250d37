// Gives each pixel its cell's list, and each tile room for its masks.

import package::lib::cells::{cells, find_cell, pixel_lists, place_of};
import package::lib::frame::{counters, frame, pixel_index, NONE};
import package::lib::gbuffer::points;
import package::lib::mask::{mask_tiles, tile_index};

@compute @workgroup_size(8, 8)
fn slots_of_pixels(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let pixel = pixel_index(id.xy);
    var list = vec2u(0u);
    if points[pixel].normal != NONE {
        let cell = find_cell(place_of(points[pixel].position));
        if cell != NONE {
            list = vec2u(cells[cell].first, cells[cell].kept);
        }
    }
    pixel_lists[pixel] = list;
}

struct Band {
    // In tiles.
    first_row: u32,
    rows: u32,
    // The words that the masks have room for.
    room: u32,
    // How many of a pixel's slots one invocation of the next pass takes.
    slots: u32,
}

var<immediate> band: Band;
// The next pass's workgroups.
@group(0) @binding(0) var<storage, read_write> reach_groups: array<atomic<u32>>;

@compute @workgroup_size(8, 8)
fn slots_of_tiles(@builtin(global_invocation_id) id: vec3u) {
    let tile = id.xy + vec2u(0u, band.first_row);
    if id.y >= band.rows || any(8u * tile >= frame.size) {
        return;
    }
    var slots = 0u;
    for (var i = 0u; i < 64u; i++) {
        let pixel = min(8u * tile + vec2u(i & 7u, i >> 3u), frame.size - 1u);
        slots = max(slots, pixel_lists[pixel_index(pixel)].y);
    }
    if slots > band.slots {
        atomicMax(&reach_groups[2], min((slots + band.slots - 1u) / band.slots, 65535u));
    }
    let words = (slots * frame.mask_bits + 31u) / 32u;
    // Counted in words of a whole tile, so that the count cannot wrap.
    let end = atomicAdd(&counters.band_words, words) + words;
    atomicMax(&counters.most_band_words, end);
    mask_tiles[tile_index(tile)] = select(vec2u(0u), vec2u(64u * (end - words), words), end <= band.room / 64u);
}
