// Adds up the lights that a pixel's mask lets through. It knows nothing else about shadows.

import package::lib::cells::{lists, pixel_lists};
import package::lib::frame::{frame, pixel_index};
import package::lib::gbuffer::{looks, points, radiance, unlit, unpack_look, unpack_normal};
import package::lib::light::lights;
import package::lib::mask::{extract, full_reach, mask_of, masks};
import package::lib::shading::unshadowed;

struct Shade {
    first_row: u32,
}

var<immediate> job: Shade;

@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy + vec2u(0u, 8u * job.first_row);
    let pixel = pixel_index(at);
    if any(at >= frame.size) || pixel_lists[pixel].y == 0u {
        return;
    }
    let list = pixel_lists[pixel];
    let position = points[pixel].position;
    let normal = unpack_normal(points[pixel].normal);
    let look = unpack_look(looks[pixel]);
    let mask = mask_of(at);
    let shift = firstTrailingBit(frame.mask_bits);
    var sum = vec3f(0.0);
    for (var index = 0u; index < mask.y; index++) {
        var word = masks[mask.x + 64u * index];
        while word != 0u {
            let slot = (32u * index + firstTrailingBit(word)) >> shift;
            if slot >= list.y {
                break;
            }
            sum += extract(word, slot) * unshadowed(lights[lists[list.x + slot]], position, normal, look);
            word &= ~(full_reach() << ((slot << shift) & 31u));
        }
    }
    radiance[pixel] = min(radiance[pixel] + vec4f(sum, 0.0), vec4f(1e37));
}

// From blue for one light, through green for 16, to red for 256 or more.
@compute @workgroup_size(8, 8)
fn show_lights(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy + vec2u(0u, 8u * job.first_row);
    if any(at >= frame.size) {
        return;
    }
    let count = pixel_lists[pixel_index(at)].y;
    let heat = saturate(log2(f32(max(count, 1u))) / 8.0);
    let color = saturate(1.5 - abs(4.0 * heat - vec3f(3.2, 2.0, 0.8)));
    unlit[pixel_index(at)] = vec4f(color * color * f32(count > 0u), 0.0);
    radiance[pixel_index(at)] *= vec4f(0.0, 0.0, 0.0, 1.0);
}

// Each light that reaches a pixel adds a colour of its own.
@compute @workgroup_size(8, 8)
fn show_mask(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy + vec2u(0u, 8u * job.first_row);
    if any(at >= frame.size) {
        return;
    }
    let list = pixel_lists[pixel_index(at)];
    let mask = mask_of(at);
    var sum = vec4f(0.0);
    for (var slot = 0u; slot < list.y && slot * frame.mask_bits < 32u * mask.y; slot++) {
        let hue = unpack4x8unorm((lists[list.x + slot] + 1u) * 0x9e3779b1u).yzw;
        sum += vec4f(hue * hue, 1.0) * extract(masks[mask.x + 64u * ((slot * frame.mask_bits) >> 5u)], slot);
    }
    unlit[pixel_index(at)] = vec4f(sum.rgb / (sum.a + 1.0), 0.0);
    radiance[pixel_index(at)] *= vec4f(0.0, 0.0, 0.0, 1.0);
}
