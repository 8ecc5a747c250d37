// Reads lampgrid's clusters and masks. It takes bindings 0 to 4 of the set LAMPGRID_SET.
//
// `width` is the image's, and `bits` the bits of a mask for each light.

#ifndef LAMPGRID_SET
#define LAMPGRID_SET 0
#endif

struct LampgridLight {
    vec3 position;
    float reach;
    vec3 emitted;
    float inverse_range;
    vec3 direction;
    uint flags;
    float cone_scale;
    float cone_offset;
    float cone_cosine;
    float radius;
};

layout(std430, set = LAMPGRID_SET, binding = 0) readonly buffer LampgridLights { LampgridLight lampgrid_lights[]; };
layout(std430, set = LAMPGRID_SET, binding = 1) readonly buffer LampgridLists { uint lampgrid_lists[]; };
layout(std430, set = LAMPGRID_SET, binding = 2) readonly buffer LampgridPixelLists { uvec2 lampgrid_pixel_lists[]; };
layout(std430, set = LAMPGRID_SET, binding = 3) readonly buffer LampgridTiles { uvec2 lampgrid_tiles[]; };
layout(std430, set = LAMPGRID_SET, binding = 4) buffer LampgridWords { uint lampgrid_words[]; };

uint lampgrid_slots(uvec2 pixel, uint width) {
    return lampgrid_pixel_lists[pixel.y * width + pixel.x].y;
}

uint lampgrid_light_id(uvec2 pixel, uint width, uint slot) {
    return lampgrid_lists[lampgrid_pixel_lists[pixel.y * width + pixel.x].x + slot];
}

// The index of the word that holds a slot, or all ones if the frame had no room for it.
uint lampgrid_word(uvec2 pixel, uint width, uint bits, uint slot) {
    uvec2 tile = lampgrid_tiles[pixel.y / 8u * ((width + 7u) / 8u) + pixel.x / 8u];
    uint word = slot * bits / 32u;
    return word < tile.y ? tile.x + 64u * word + 8u * (pixel.y % 8u) + pixel.x % 8u : 0xffffffffu;
}

// What to OR into that word.
uint lampgrid_combine(uint bits, uint slot, float reach) {
    return uint(reach * float((1u << bits) - 1u) + 0.5) << (slot * bits % 32u);
}

// The share of a slot's light that reaches the pixel.
float lampgrid_reach(uvec2 pixel, uint width, uint bits, uint slot) {
    uint word = lampgrid_word(pixel, width, bits, slot);
    uint full = (1u << bits) - 1u;
    if (word == 0xffffffffu) {
        return 0.0;
    }
    return float((lampgrid_words[word] >> (slot * bits % 32u)) & full) / float(full);
}

// The lux that a light gives a surface before any shadow. The position is measured from the frame's origin.
vec3 lampgrid_irradiance(uint id, vec3 position, vec3 normal) {
    LampgridLight light = lampgrid_lights[id];
    if ((light.flags & 0x10000u) != 0u) {
        return light.emitted * max(-dot(normal, light.direction), 0.0);
    }
    vec3 offset = light.position - position;
    float squared = max(dot(offset, offset), 1e-8);
    vec3 towards = offset * inversesqrt(squared);
    float beyond = squared * light.inverse_range * light.inverse_range;
    float cone = clamp(light.cone_offset - dot(towards, light.direction) * light.cone_scale, 0.0, 1.0);
    return light.emitted * (clamp(1.0 - beyond * beyond, 0.0, 1.0) * cone * cone / squared * max(dot(normal, towards), 0.0));
}
