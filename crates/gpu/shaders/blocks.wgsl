// Gives each pixel the lights that its block's texels name (Li 2020).

import package::lib::frame::{frame, receiver_index};
import package::lib::lists::{light_ids, spans};
import package::lib::math::{item_index, NONE};
import package::lib::receivers::positions;

struct BlockParams {
    uv_from_position: mat2x4f,
    side: u32,
    layers: u32,
}

@group(0) @binding(0) var<uniform> params: BlockParams;
// RGBA8, layer by layer.
@group(0) @binding(0) var<storage> block_texels: array<u32>;
// The id of each light that a channel can name.
@group(0) @binding(0) var<storage> block_lights: array<u32>;

// A block's list has room for eight lights, and then its length.
const BLOCK_LIGHTS = 8u;
const BLOCK_LIST_WORDS = BLOCK_LIGHTS + 1u;
const EMPTY_CHANNEL = 255u;

@compute @workgroup_size(64)
fn blocks_list(@builtin(global_invocation_id) id: vec3u) {
    let block = item_index(id);
    if block >= params.side * params.side {
        return;
    }
    var count = 0u;
    for (; count < 4u * params.layers; count++) {
        let channel = (block_texels[block + count / 4u * params.side * params.side] >> (8u * (count & 3u))) & 255u;
        if channel == EMPTY_CHANNEL {
            break;
        }
        light_ids[BLOCK_LIST_WORDS * block + count] = block_lights[channel];
    }
    light_ids[BLOCK_LIST_WORDS * block + BLOCK_LIGHTS] = count;
}

@compute @workgroup_size(8, 8)
fn blocks_of_pixels(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let receiver = positions[receiver_index(id.xy)];
    let at = vec2u(clamp(vec4f(receiver.position, 1.0) * params.uv_from_position * f32(params.side), vec2f(0.0), vec2f(f32(params.side - 1u))));
    let first = BLOCK_LIST_WORDS * (at.y * params.side + at.x);
    spans[receiver_index(id.xy)] = vec2u(first, select(light_ids[first + BLOCK_LIGHTS], 0u, receiver.normal == NONE));
}
