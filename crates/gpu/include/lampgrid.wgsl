// Reads and writes lampgrid's clusters and masks. `width` is the image's, and `bits` the bits of a mask
// for each light. Positions are measured from the frame's origin. Other names than these may change.
//
//     lampgrid_slots(pixel, width)                  how many lights the pixel's cell has
//     lampgrid_light_id(pixel, width, slot)         the light in a slot
//     lampgrid_reach(pixel, width, bits, slot)      how much of it reaches the pixel, from 0 to 1
//     lampgrid_irradiance(id, position, normal)     the lux that it gives a surface before any shadow
//     lampgrid_word(pixel, width, bits, slot)       the index of a slot's word, or all ones if there was no room
//     lampgrid_combine(bits, slot, reach)           what to OR into that word
//
// Made by `cargo xtask shaders`.
// Declare these storage buffers beside it, in any group:
//
//     lampgrid_lights: array<LampgridLight>    lampgrid_lists: array<u32>    lampgrid_pixel_lists: array<vec2u>
//     lampgrid_tiles: array<vec2u>             lampgrid_words: array<u32>

const LAMPGRID_DIRECTIONAL = 65536u;

const LAMPGRID_NONE = 4294967295u;

const LAMPGRID_TILE_RECEIVERS = LAMPGRID_TILE_SIDE * LAMPGRID_TILE_SIDE;

const LAMPGRID_TILE_SIDE = 8u;

fn lampgrid_all_visible(bits: u32) -> u32 {
    return (1u << bits) - 1u;
}

fn lampgrid_incident(light: LampgridLight, position: vec3f) -> LampgridIncident {
    if lampgrid_is_directional(light) {
        return LampgridIncident(-light.direction, 1e30, light.emitted);
    }
    let offset = light.position - position;
    let squared = max(dot(offset, offset), 1e-30);
    let over_distance = inverseSqrt(squared);
    let towards = offset * over_distance;
    let beyond = squared * light.inverse_range * light.inverse_range;
    let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale);
    let falloff = saturate(1.0 - beyond * beyond) * cone * cone / max(squared, 1e-8);
    return LampgridIncident(towards, squared * over_distance, light.emitted * falloff);
}

fn lampgrid_is_directional(light: LampgridLight) -> bool {
    return (light.flags & LAMPGRID_DIRECTIONAL) != 0u;
}

fn lampgrid_combine(bits: u32, slot: u32, reach: f32) -> u32 {
    return lampgrid_pack_visibility(bits, slot, reach);
}

fn lampgrid_irradiance(id: u32, position: vec3f, normal: vec3f) -> vec3f {
    let arriving = lampgrid_incident(lampgrid_lights[id], position);
    return arriving.lux * max(dot(normal, arriving.towards), 0.0);
}

fn lampgrid_light_id(pixel: vec2u, width: u32, slot: u32) -> u32 {
    return lampgrid_lists[lampgrid_pixel_lists[pixel.y * width + pixel.x].x + slot];
}

fn lampgrid_reach(pixel: vec2u, width: u32, bits: u32, slot: u32) -> f32 {
    let word = lampgrid_word(pixel, width, bits, slot);
    if word == LAMPGRID_NONE {
        return 0.0;
    }
    return lampgrid_unpack_visibility(bits, slot, lampgrid_words[word]);
}

fn lampgrid_slots(pixel: vec2u, width: u32) -> u32 {
    return lampgrid_pixel_lists[pixel.y * width + pixel.x].y;
}

fn lampgrid_word(pixel: vec2u, width: u32, bits: u32, slot: u32) -> u32 {
    let tile = lampgrid_tiles[lampgrid_tile_index(pixel / LAMPGRID_TILE_SIDE, width)];
    let word = lampgrid_word_of_slot(bits, slot);
    return select(LAMPGRID_NONE, tile.x + LAMPGRID_TILE_RECEIVERS * word + lampgrid_place_in_tile(pixel), word < tile.y);
}

fn lampgrid_pack_visibility(bits: u32, slot: u32, visibility: f32) -> u32 {
    return u32(visibility * f32(lampgrid_all_visible(bits)) + 0.5) << (slot * bits % 32u);
}

fn lampgrid_place_in_tile(at: vec2u) -> u32 {
    return LAMPGRID_TILE_SIDE * (at.y % LAMPGRID_TILE_SIDE) + at.x % LAMPGRID_TILE_SIDE;
}

fn lampgrid_tile_index(tile: vec2u, width: u32) -> u32 {
    return tile.y * ((width + LAMPGRID_TILE_SIDE - 1u) / LAMPGRID_TILE_SIDE) + tile.x;
}

fn lampgrid_unpack_visibility(bits: u32, slot: u32, word: u32) -> f32 {
    return f32((word >> (slot * bits % 32u)) & lampgrid_all_visible(bits)) / f32(lampgrid_all_visible(bits));
}

fn lampgrid_word_of_slot(bits: u32, slot: u32) -> u32 {
    return slot * bits / 32u;
}

struct LampgridIncident {
    towards: vec3f,
    distance: f32,
    lux: vec3f
}

struct LampgridLight {
    position: vec3f,
    reach: f32,
    emitted: vec3f,
    inverse_range: f32,
    direction: vec3f,
    flags: u32,
    cone_scale: f32,
    cone_offset: f32,
    cone_cosine: f32,
    radius: f32
}
