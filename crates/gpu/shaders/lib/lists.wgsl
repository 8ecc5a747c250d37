// Which lights each receiver may have, and where its mask lies.

import package::lib::frame::{frame, receiver_index};
import package::lib::mask_layout::{place_in_tile, tile_index};
import package::lib::math::TILE_SIDE;

// The cells' lists, one after another.
@group(0) @binding(0) var<storage, read_write> light_ids: array<u32>;
// For each receiver, where its list starts and how many slots it has. Then for each tile, the first
// word of its masks and the words of each.
@group(0) @binding(0) var<storage, read_write> spans: array<vec2u>;

fn list_of(at: vec2u) -> vec2u {
    return spans[receiver_index(at)];
}

fn tile_span_index(tile: vec2u) -> u32 {
    return frame.first_tile_span + tile_index(tile, frame.size.x);
}

// Where a receiver's first word is, and how many it has.
fn mask_of(at: vec2u) -> vec2u {
    return spans[tile_span_index(at / TILE_SIDE)] + vec2u(place_in_tile(at), 0u);
}
