// Adds up the lights that a pixel's mask lets through. It knows nothing else about shadows.

import package::lib::cells::{lists, pixel_lists};
import package::lib::frame::{frame, pixel_index};
import package::lib::gbuffer::{looks, points, radiance, unpack_look, unpack_normal};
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
