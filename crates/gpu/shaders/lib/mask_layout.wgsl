// Reachability masks. The twin of `lampgrid-reach`. It has no bindings, since the public includes are made from it.
//
// Slot s owns bits s·b .. (s + 1)·b, low word first. An 8 × 8 tile gives each of its receivers as many
// words as its longest list needs; word w of the one at (x, y) in it is at first + 64·w + 8·y + x.
// Where shadows are tinted those words are for green, and as many again follow for red, and then for blue.
// Slots differ from cell to cell, so masks must never be filtered.

import package::lib::math::TILE_SIDE;

const TILE_RECEIVERS = TILE_SIDE * TILE_SIDE;

// `width` is counted in receivers.
fn tile_index(tile: vec2u, width: u32) -> u32 {
    return tile.y * ((width + TILE_SIDE - 1u) / TILE_SIDE) + tile.x;
}

fn place_in_tile(at: vec2u) -> u32 {
    return TILE_SIDE * (at.y % TILE_SIDE) + at.x % TILE_SIDE;
}

// Which of a receiver's words holds a slot.
fn word_of_slot(bits: u32, slot: u32) -> u32 {
    return slot * bits / 32u;
}

// The value of a slot whose light is wholly visible.
fn all_visible(bits: u32) -> u32 {
    return (1u << bits) - 1u;
}

fn pack_visibility(bits: u32, slot: u32, visibility: f32) -> u32 {
    return u32(visibility * f32(all_visible(bits)) + 0.5) << (slot * bits % 32u);
}

fn unpack_visibility(bits: u32, slot: u32, word: u32) -> f32 {
    return f32((word >> (slot * bits % 32u)) & all_visible(bits)) / f32(all_visible(bits));
}
