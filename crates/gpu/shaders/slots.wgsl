// Gives each receiver its cell's list, and each tile room for its masks.

import package::lib::cells::{cell_list, find_cell_around};
import package::lib::counters::counters;
import package::lib::features::TINTS_LIGHT;
import package::lib::frame::{frame, receiver_index};
import package::lib::lists::{spans, list_of, tile_span_index};
import package::lib::mask_layout::TILE_RECEIVERS;
import package::lib::math::{NONE, TILE_SIDE};
import package::lib::receivers::positions;

@compute @workgroup_size(8, 8)
fn slots_of_receivers(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let receiver = receiver_index(id.xy);
    var list = vec2u(0u);
    if positions[receiver].normal != NONE {
        let cell = find_cell_around(positions[receiver].position);
        if cell != NONE {
            list = vec2u(cell_list[cell].first, cell_list[cell].kept);
        }
    }
    spans[receiver] = list;
}

struct BandParams {
    // In tiles.
    first_row: u32,
    rows: u32,
    // The words that the masks have room for.
    capacity: u32,
    // How many of a receiver's slots one invocation of the next pass takes.
    slots: u32,
}

// What every graphics API allows along each axis of a dispatch.
const MOST_GROUPS = 65535u;

@group(0) @binding(0) var<uniform> params: BandParams;
// The next pass's workgroups.
@group(0) @binding(0) var<storage, read_write> reach_groups: array<atomic<u32>>;

@compute @workgroup_size(64)
fn slots_of_tiles(@builtin(global_invocation_id) id: vec3u) {
    let columns = (frame.size.x + TILE_SIDE - 1u) / TILE_SIDE;
    if id.x >= columns * params.rows {
        return;
    }
    let tile = vec2u(id.x % columns, id.x / columns + params.first_row);
    var slots = 0u;
    for (var i = 0u; i < TILE_RECEIVERS; i++) {
        slots = max(slots, list_of(min(TILE_SIDE * tile + vec2u(i % TILE_SIDE, i / TILE_SIDE), frame.size - 1u)).y);
    }
    if slots > params.slots {
        atomicMax(&reach_groups[2], min((slots + params.slots - 1u) / params.slots, MOST_GROUPS));
    }
    let words = (slots * frame.mask_bits + 31u) / 32u;
    let in_all_planes = select(1u, 3u, TINTS_LIGHT) * words;
    let end = atomicAdd(&counters.band_words, in_all_planes) + in_all_planes;
    atomicMax(&counters.most_band_words, end);
    let fits = end <= params.capacity / TILE_RECEIVERS;
    spans[tile_span_index(tile)] = select(vec2u(0u), vec2u(TILE_RECEIVERS * (end - in_all_planes), words), fits);
}
