// Reachability masks. The twin of `lampgrid-reach`.
//
// Slot s owns bits s·b .. (s + 1)·b, low word first. An 8 × 8 tile gives each of its pixels as many
// words as its longest list needs; word w of the pixel at (x, y) in it is at first + 64·w + 8·y + x.
// Slots differ from cell to cell, so masks must never be filtered.

import package::lib::frame::frame;

// For each tile, in rows: its first word, and the words of each pixel.
@group(0) @binding(0) var<storage, read_write> mask_tiles: array<vec2u>;
@group(0) @binding(0) var<storage> masks: array<u32>;

fn tile_index(tile: vec2u) -> u32 {
    return tile.y * ((frame.size.x + 7u) / 8u) + tile.x;
}

// Where a pixel's first word is, and how many it has.
fn mask_of(pixel: vec2u) -> vec2u {
    return mask_tiles[tile_index(pixel / 8u)] + vec2u(8u * (pixel.y & 7u) + (pixel.x & 7u), 0u);
}

fn full_reach() -> u32 {
    return (1u << frame.mask_bits) - 1u;
}

// A slot's share of its word.
fn combine(slot: u32, reach: f32) -> u32 {
    return u32(reach * f32(full_reach()) + 0.5) << ((slot * frame.mask_bits) & 31u);
}

fn extract(word: u32, slot: u32) -> f32 {
    return f32((word >> ((slot * frame.mask_bits) & 31u)) & full_reach()) / f32(full_reach());
}
