// Reads lampgrid's clusters and masks. Declare these storage buffers beside it, in any group:
//
//     lampgrid_lights: array<LampgridLight>    lampgrid_lists: array<u32>    lampgrid_pixel_lists: array<vec2u>
//     lampgrid_tiles: array<vec2u>             lampgrid_words: array<u32>
//
// `width` is the image's, and `bits` the bits of a mask for each light.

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
    radius: f32,
}

fn lampgrid_slots(pixel: vec2u, width: u32) -> u32 {
    return lampgrid_pixel_lists[pixel.y * width + pixel.x].y;
}

fn lampgrid_light_id(pixel: vec2u, width: u32, slot: u32) -> u32 {
    return lampgrid_lists[lampgrid_pixel_lists[pixel.y * width + pixel.x].x + slot];
}

// The index of the word that holds a slot, or all ones if the frame had no room for it.
fn lampgrid_word(pixel: vec2u, width: u32, bits: u32, slot: u32) -> u32 {
    let tile = lampgrid_tiles[pixel.y / 8u * ((width + 7u) / 8u) + pixel.x / 8u];
    let word = slot * bits / 32u;
    return select(0xffffffffu, tile.x + 64u * word + 8u * (pixel.y % 8u) + pixel.x % 8u, word < tile.y);
}

// What to OR into that word.
fn lampgrid_combine(bits: u32, slot: u32, reach: f32) -> u32 {
    return u32(reach * f32((1u << bits) - 1u) + 0.5) << (slot * bits % 32u);
}

// The share of a slot's light that reaches the pixel.
fn lampgrid_reach(pixel: vec2u, width: u32, bits: u32, slot: u32) -> f32 {
    let word = lampgrid_word(pixel, width, bits, slot);
    let full = (1u << bits) - 1u;
    if word == 0xffffffffu {
        return 0.0;
    }
    return f32((lampgrid_words[word] >> (slot * bits % 32u)) & full) / f32(full);
}

// The lux that a light gives a surface before any shadow. The position is measured from the frame's origin.
fn lampgrid_irradiance(id: u32, position: vec3f, normal: vec3f) -> vec3f {
    let light = lampgrid_lights[id];
    if (light.flags & 0x10000u) != 0u {
        return light.emitted * max(-dot(normal, light.direction), 0.0);
    }
    let offset = light.position - position;
    let squared = max(dot(offset, offset), 1e-8);
    let towards = offset * inverseSqrt(squared);
    let beyond = squared * light.inverse_range * light.inverse_range;
    let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale);
    return light.emitted * (saturate(1.0 - beyond * beyond) * cone * cone / squared * max(dot(normal, towards), 0.0));
}
