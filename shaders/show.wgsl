// Views of the cells, their lists and the masks.

import package::lib::cells::{lists, pixel_lists, place_of};
import package::lib::frame::{frame, pixel_index, NONE};
import package::lib::gbuffer::{points, radiance, unlit};
import package::lib::mask::{extract, mask_of, masks};

struct Show {
    first_row: u32,
}

var<immediate> job: Show;

fn hue(number: u32) -> vec3f {
    let color = unpack4x8unorm((number + 1u) * 0x9e3779b1u).yzw;
    return color * color;
}

fn paint(at: vec2u, color: vec3f) {
    unlit[pixel_index(at)] = vec4f(color, 0.0);
    radiance[pixel_index(at)] *= vec4f(0.0, 0.0, 0.0, 1.0);
}

// From blue for one light, through green for 16, to red for 256 or more.
@compute @workgroup_size(8, 8)
fn show_lights(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy + vec2u(0u, 8u * job.first_row);
    if all(at < frame.size) {
        let count = pixel_lists[pixel_index(at)].y;
        let heat = saturate(log2(f32(max(count, 1u))) / 8.0);
        let color = saturate(1.5 - abs(4.0 * heat - vec3f(3.2, 2.0, 0.8)));
        paint(at, color * color * f32(count > 0u));
    }
}

// Colours repeat every four cells.
@compute @workgroup_size(8, 8)
fn show_cells(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy + vec2u(0u, 8u * job.first_row);
    if all(at < frame.size) {
        let point = points[pixel_index(at)];
        paint(at, hue(u32(dot(place_of(point.position) & vec3i(3), vec3i(1, 4, 16)))) * f32(point.normal != NONE));
    }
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
        sum += vec4f(hue(lists[list.x + slot]), 1.0) * extract(masks[mask.x + 64u * ((slot * frame.mask_bits) >> 5u)], slot);
    }
    paint(at, sum.rgb / (sum.a + 1.0));
}
