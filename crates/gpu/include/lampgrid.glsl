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
// It takes bindings 0 to 4 of the set LAMPGRID_SET.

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
struct LampgridIncident {
    vec3 towards;
    float distance_;
    vec3 lux;
};
const uint LAMPGRID_DIRECTIONAL = 65536u;
const uint LAMPGRID_TILE_SIDE = 8u;
const uint LAMPGRID_NONE = 4294967295u;
const uint LAMPGRID_TILE_RECEIVERS = 64u;

layout(std430, set = LAMPGRID_SET, binding = 0) readonly buffer LampgridLights { LampgridLight lampgrid_lights[]; };
layout(std430, set = LAMPGRID_SET, binding = 1) readonly buffer LampgridLists { uint lampgrid_lists[]; };
layout(std430, set = LAMPGRID_SET, binding = 2) readonly buffer LampgridPixelLists { uvec2 lampgrid_pixel_lists[]; };
layout(std430, set = LAMPGRID_SET, binding = 3) readonly buffer LampgridTiles { uvec2 lampgrid_tiles[]; };
layout(std430, set = LAMPGRID_SET, binding = 4) buffer LampgridWords { uint lampgrid_words[]; };

uint lampgrid_light_id(uvec2 pixel, uint width, uint slot) {
    uint _e11 = lampgrid_pixel_lists[((pixel.y * width) + pixel.x)].x;
    uint _e14 = lampgrid_lists[(_e11 + slot)];
    return _e14;
}

uint lampgrid_slots(uvec2 pixel_1, uint width_1) {
    uint _e9 = lampgrid_pixel_lists[((pixel_1.y * width_1) + pixel_1.x)].y;
    return _e9;
}

bool lampgrid_is_directional(LampgridLight light) {
    return ((light.flags & LAMPGRID_DIRECTIONAL) != 0u);
}

LampgridIncident lampgrid_incident(LampgridLight light_1, vec3 position) {
    bool _e2 = lampgrid_is_directional(light_1);
    if (_e2) {
        return LampgridIncident(-(light_1.direction), 1e30, light_1.emitted);
    }
    vec3 offset = (light_1.position - position);
    float squared = max(dot(offset, offset), 1e-30);
    float over_distance = inversesqrt(squared);
    vec3 towards = (offset * over_distance);
    float beyond = ((squared * light_1.inverse_range) * light_1.inverse_range);
    float cone = clamp((light_1.cone_offset - (dot(towards, light_1.direction) * light_1.cone_scale)), 0.0, 1.0);
    float falloff = (((clamp((1.0 - (beyond * beyond)), 0.0, 1.0) * cone) * cone) / max(squared, 1e-8));
    return LampgridIncident(towards, (squared * over_distance), (light_1.emitted * falloff));
}

vec3 lampgrid_irradiance(uint id, vec3 position_1, vec3 normal) {
    LampgridLight _e5 = lampgrid_lights[id];
    LampgridIncident _e6 = lampgrid_incident(_e5, position_1);
    return (_e6.lux * max(dot(normal, _e6.towards), 0.0));
}

uint lampgrid_all_visible(uint bits) {
    return ((1u << bits) - 1u);
}

uint lampgrid_pack_visibility(uint bits_1, uint slot_1, float visibility) {
    uint _e3 = lampgrid_all_visible(bits_1);
    return (uint(((visibility * float(_e3)) + 0.5)) << ((slot_1 * bits_1) % 32u));
}

uint lampgrid_combine(uint bits_2, uint slot_2, float reach) {
    uint _e3 = lampgrid_pack_visibility(bits_2, slot_2, reach);
    return _e3;
}

uint lampgrid_tile_index(uvec2 tile, uint width_2) {
    return ((tile.y * (((width_2 + LAMPGRID_TILE_SIDE) - 1u) / LAMPGRID_TILE_SIDE)) + tile.x);
}

uint lampgrid_word_of_slot(uint bits_3, uint slot_3) {
    return ((slot_3 * bits_3) / 32u);
}

uint lampgrid_place_in_tile(uvec2 at) {
    return ((LAMPGRID_TILE_SIDE * (at.y % LAMPGRID_TILE_SIDE)) + (at.x % LAMPGRID_TILE_SIDE));
}

uint lampgrid_word(uvec2 pixel_2, uint width_3, uint bits_4, uint slot_4) {
    uint _e8 = lampgrid_tile_index((pixel_2 / uvec2(8u)), width_3);
    uvec2 tile_1 = lampgrid_tiles[_e8];
    uint _e11 = lampgrid_word_of_slot(bits_4, slot_4);
    uint _e17 = lampgrid_place_in_tile(pixel_2);
    return ((_e11 < tile_1.y) ? ((tile_1.x + (LAMPGRID_TILE_RECEIVERS * _e11)) + _e17) : LAMPGRID_NONE);
}

float lampgrid_unpack_visibility(uint bits_5, uint slot_5, uint word) {
    uint _e7 = lampgrid_all_visible(bits_5);
    uint _e10 = lampgrid_all_visible(bits_5);
    return (float(((word >> ((slot_5 * bits_5) % 32u)) & _e7)) / float(_e10));
}

float lampgrid_reach(uvec2 pixel_3, uint width_4, uint bits_6, uint slot_6) {
    uint _e4 = lampgrid_word(pixel_3, width_4, bits_6, slot_6);
    if ((_e4 == LAMPGRID_NONE)) {
        return 0.0;
    }
    uint _e10 = lampgrid_words[_e4];
    float _e11 = lampgrid_unpack_visibility(bits_6, slot_6, _e10);
    return _e11;
}
