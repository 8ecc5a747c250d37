// Adds up the lights that a receiver's mask lets through. It knows nothing else about shadows.

import package::lib::colors::radiance;
import package::lib::features::TINTS_LIGHT;
import package::lib::frame::{frame, receiver_index};
import package::lib::lights::lights;
import package::lib::lists::{light_ids, list_of, mask_of};
import package::lib::mask_layout::{all_visible, unpack_visibility, TILE_RECEIVERS};
import package::lib::math::TILE_SIDE;
import package::lib::receivers::{material_at, receiver_at};
import package::lib::shading::unshadowed;

struct ShadeParams {
    // In tiles.
    first_row: u32,
}

@group(0) @binding(0) var<uniform> params: ShadeParams;
@group(0) @binding(0) var<storage> masks: array<u32>;

// Red, green and blue.
fn words_at(mask: vec2u, index: u32) -> vec3u {
    let at = mask.x + TILE_RECEIVERS * index;
    if TINTS_LIGHT {
        return vec3u(masks[at + TILE_RECEIVERS * mask.y], masks[at], masks[at + 2u * TILE_RECEIVERS * mask.y]);
    }
    return vec3u(masks[at]);
}

@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy + vec2u(0u, TILE_SIDE * params.first_row);
    if any(at >= frame.size) || list_of(at).y == 0u {
        return;
    }
    let list = list_of(at);
    let receiver = receiver_at(at);
    let material = material_at(at);
    let mask = mask_of(at);
    let shift = firstTrailingBit(frame.mask_bits);
    var sum = vec3f(0.0);
    for (var index = 0u; index < mask.y; index++) {
        let words = words_at(mask, index);
        var word = words.r | words.g | words.b;
        while word != 0u {
            let slot = (32u * index + firstTrailingBit(word)) >> shift;
            if slot >= list.y {
                break;
            }
            let visibility = vec3f(
                unpack_visibility(frame.mask_bits, slot, words.r),
                unpack_visibility(frame.mask_bits, slot, words.g),
                unpack_visibility(frame.mask_bits, slot, words.b),
            );
            sum += visibility * unshadowed(lights[light_ids[list.x + slot]], receiver, material);
            word &= ~(all_visible(frame.mask_bits) << ((slot << shift) & 31u));
        }
    }
    radiance[receiver_index(at)] = min(radiance[receiver_index(at)] + vec4f(sum, 0.0), vec4f(1e37));
}
