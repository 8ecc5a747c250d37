// Reads and writes lampgrid's clusters and masks. `width` is the image's, and `bits` the bits of a mask
// for each light. Positions are measured from the frame's origin. Other names than these may change.
//
//     lampgrid_slots(pixel, width)                  how many lights the pixel's cell has
//     lampgrid_light_id(pixel, width, slot)         the light in a slot
//     lampgrid_reach(pixel, width, bits, slot)      how much of it reaches the pixel, from 0 to 1
//     lampgrid_irradiance(id, position, normal)     the lux that it gives a surface before any shadow
//     lampgrid_word(pixel, width, bits, slot)       the index of a slot's word, or all ones if there was no room
//     lampgrid_combine(bits, slot, reach)           what to OR into that word

import package::lib::light::{incident, is_area};
import package::lib::lights::lights;
import package::lib::mask_layout::{
    pack_visibility, place_in_tile, tile_index, unpack_visibility, word_of_slot, TILE_RECEIVERS,
};
import package::lib::math::{NONE, TILE_SIDE};
import package::lib::outline::area_irradiance;
import package::lib::profile::profile_share;

@group(0) @binding(1) var<storage> lampgrid_lists: array<u32>;
@group(0) @binding(2) var<storage> lampgrid_pixel_lists: array<vec2u>;
@group(0) @binding(3) var<storage> lampgrid_tiles: array<vec2u>;
@group(0) @binding(4) var<storage, read_write> lampgrid_words: array<u32>;

fn lampgrid_slots(pixel: vec2u, width: u32) -> u32 {
    return lampgrid_pixel_lists[pixel.y * width + pixel.x].y;
}

fn lampgrid_light_id(pixel: vec2u, width: u32, slot: u32) -> u32 {
    return lampgrid_lists[lampgrid_pixel_lists[pixel.y * width + pixel.x].x + slot];
}

fn lampgrid_word(pixel: vec2u, width: u32, bits: u32, slot: u32) -> u32 {
    let tile = lampgrid_tiles[tile_index(pixel / TILE_SIDE, width)];
    let word = word_of_slot(bits, slot);
    return select(NONE, tile.x + TILE_RECEIVERS * word + place_in_tile(pixel), word < tile.y);
}

fn lampgrid_combine(bits: u32, slot: u32, reach: f32) -> u32 {
    return pack_visibility(bits, slot, reach);
}

fn lampgrid_reach(pixel: vec2u, width: u32, bits: u32, slot: u32) -> f32 {
    let word = lampgrid_word(pixel, width, bits, slot);
    if word == NONE {
        return 0.0;
    }
    return unpack_visibility(bits, slot, lampgrid_words[word]);
}

fn lampgrid_irradiance(id: u32, position: vec3f, normal: vec3f) -> vec3f {
    let share = profile_share(lights[id], position);
    if is_area(lights[id]) {
        return share * area_irradiance(lights[id], position, normal);
    }
    let arriving = incident(lights[id], position);
    return share * arriving.lux * max(dot(normal, arriving.towards), 0.0);
}

@compute @workgroup_size(1)
fn uses_everything() {
    let id = lampgrid_light_id(vec2u(0u), 1u, lampgrid_slots(vec2u(0u), 1u));
    let lux = lampgrid_irradiance(id, vec3f(0.0), vec3f(0.0)).x;
    lampgrid_words[0] = lampgrid_combine(1u, 0u, lux * lampgrid_reach(vec2u(0u), 1u, 1u, 0u));
}
