// In real time, the lights that a full cell drops are still shaded in every pixel, but share their shadows: the part of
// their sum that arrives is traced on a coarse lattice.

import package::lib::cells::{cell_list, find_cell_around};
import package::lib::coarse::{has_receiver, pixel_of_point, point_beside, weight_of_point};
import package::lib::colors::radiance;
import package::lib::features::HAS_SHADOWS;
import package::lib::frame::{frame, receiver_index};
import package::lib::light::{caster_layers, casts_shadow, incident, Light};
import package::lib::lights::{lights, cosine_on, faces, ray_to};
import package::lib::lists::light_ids;
import package::lib::math::{greatest, NONE};
import package::lib::receivers::{positions, material_at, receiver_at, receiver_texel, Receiver};
import package::lib::shading::unshadowed;
import package::lib::trace::passage_along;

// For each pixel, where the dropped part of its cell's list starts and ends.
@group(0) @binding(0) var dropped_out: texture_storage_2d<rg32uint, write>;
@group(0) @binding(0) var dropped_lists: texture_2d<u32>;
// For each point of the lattice, what `unblocked_share` gives.
@group(0) @binding(0) var shares_out: texture_storage_2d<rgba16float, write>;
@group(0) @binding(0) var shares: texture_2d<f32>;

// A colour that the lights lack takes their share as if they had so much of it.
const LEAST_TINT = 1e-3;
// A pixel that cannot borrow a share traces the lights that give it more than this share of the strongest.
const LEAST_TRACED = 0.5;

@compute @workgroup_size(8, 8)
fn dropped_of_pixels(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    var list = vec2u(0u);
    if has_receiver(id.xy) {
        let cell = find_cell_around(positions[receiver_index(id.xy)].position);
        if cell != NONE {
            list = cell_list[cell].first + vec2u(cell_list[cell].kept, cell_list[cell].listed);
        }
    }
    textureStore(dropped_out, receiver_texel(id.xy), vec4u(list, 0u, 0u));
}

fn dropped_at(at: vec2u) -> vec2u {
    return textureLoad(dropped_lists, receiver_texel(at), 0).xy;
}

// What a light gives, as far as its share in a sum goes.
fn lux_from(light: Light, receiver: Receiver) -> vec3f {
    let arriving = incident(light, receiver.position);
    let cosine = select(0.0, abs(cosine_on(receiver.smooth_normal, arriving.towards)), faces(light, receiver));
    return (arriving.lux + LEAST_TINT * greatest(arriving.lux)) * cosine;
}

// Of the sum of the dropped lights that give more than `least_lux`. Its w is 0 if there are none, and else 1.
fn unblocked_share(at: vec2u, least_lux: f32) -> vec4f {
    let list = dropped_at(at);
    let receiver = receiver_at(at);
    var arriving = vec3f(0.0);
    var whole = vec3f(0.0);
    for (var entry = list.x; entry < list.y; entry++) {
        // So that lanes trace together, whichever entries they are at.
        while entry < list.y && greatest(lux_from(lights[light_ids[entry]], receiver)) <= least_lux {
            entry++;
        }
        if entry < list.y {
            let light = lights[light_ids[entry]];
            let lux = lux_from(light, receiver);
            var passed = vec3f(1.0);
            if HAS_SHADOWS && casts_shadow(light) {
                passed = passage_along(ray_to(light, receiver), caster_layers(light)).light;
            }
            arriving += lux * passed;
            whole += lux;
        }
    }
    return vec4f(arriving / max(whole, vec3f(1e-36)), f32(greatest(whole) > 0.0));
}

@compute @workgroup_size(8, 8)
fn dropped_shares(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(shares_out)) {
        textureStore(shares_out, id.xy, unblocked_share(pixel_of_point(id.xy), 0.0));
    }
}

fn unshadowed_sum(at: vec2u) -> vec3f {
    let list = dropped_at(at);
    let receiver = receiver_at(at);
    let material = material_at(at);
    var sum = vec3f(0.0);
    for (var entry = list.x; entry < list.y; entry++) {
        if faces(lights[light_ids[entry]], receiver) {
            sum += unshadowed(lights[light_ids[entry]], receiver, material);
        }
    }
    return sum;
}

fn strongest_lux(at: vec2u) -> f32 {
    let list = dropped_at(at);
    let receiver = receiver_at(at);
    var strongest = 0.0;
    for (var entry = list.x; entry < list.y; entry++) {
        strongest = max(strongest, greatest(lux_from(lights[light_ids[entry]], receiver)));
    }
    return strongest;
}

@compute @workgroup_size(8, 8)
fn dropped_light(@builtin(global_invocation_id) id: vec3u) {
    if !has_receiver(id.xy) || dropped_at(id.xy).x == dropped_at(id.xy).y {
        return;
    }
    let sum = unshadowed_sum(id.xy);
    var share = vec4f(0.0);
    var has_dark_point = false;
    for (var corner = 0u; corner < 4u; corner++) {
        let weight = weight_of_point(id.xy, corner);
        let lent = textureLoad(shares, point_beside(id.xy, corner), 0);
        share += weight * lent;
        has_dark_point |= weight > 0.0 && greatest(lent.rgb) == 0.0;
    }
    // A wall that the camera does not see may stand between a dark point and a lit one.
    if (share.w == 0.0 || (has_dark_point && greatest(share.rgb) > 0.0)) && greatest(sum) > 0.0 {
        share = unblocked_share(id.xy, LEAST_TRACED * strongest_lux(id.xy));
    }
    let light = sum * share.rgb / max(share.w, 1e-18);
    radiance[receiver_index(id.xy)] = min(radiance[receiver_index(id.xy)] + vec4f(light, 0.0), vec4f(1e37));
}
