// Views of the cells, their lists and the masks.

import package::lib::cells::cell_coordinate;
import package::lib::colors::{radiance, unlit};
import package::lib::frame::{frame, receiver_index};
import package::lib::lists::{light_ids, list_of, mask_of};
import package::lib::mask_layout::{unpack_visibility, word_of_slot, TILE_RECEIVERS};
import package::lib::math::{NONE, TILE_SIDE};
import package::lib::receivers::positions;

struct ShadeParams {
    // In tiles.
    first_row: u32,
}

@group(0) @binding(0) var<uniform> params: ShadeParams;
@group(0) @binding(0) var<storage> masks: array<u32>;

fn hue(number: u32) -> vec3f {
    let color = unpack4x8unorm((number + 1u) * 0x9e3779b1u).yzw;
    return color * color;
}

fn pixel_in_band(id: vec3u) -> vec2u {
    return id.xy + vec2u(0u, TILE_SIDE * params.first_row);
}

fn paint(at: vec2u, color: vec3f) {
    unlit[receiver_index(at)] = vec4f(color, 0.0);
    radiance[receiver_index(at)] *= vec4f(0.0, 0.0, 0.0, 1.0);
}

// From blue for one light, through green for 16, to red for 256 or more.
@compute @workgroup_size(8, 8)
fn show_lights(@builtin(global_invocation_id) id: vec3u) {
    let at = pixel_in_band(id);
    if all(at < frame.size) {
        let count = list_of(at).y;
        let heat = saturate(log2(f32(max(count, 1u))) / 8.0);
        let color = saturate(1.5 - abs(4.0 * heat - vec3f(3.2, 2.0, 0.8)));
        paint(at, color * color * f32(count > 0u));
    }
}

// Colours repeat every four cells.
@compute @workgroup_size(8, 8)
fn show_cells(@builtin(global_invocation_id) id: vec3u) {
    let at = pixel_in_band(id);
    if all(at < frame.size) {
        let receiver = positions[receiver_index(at)];
        paint(at, hue(u32(dot(cell_coordinate(receiver.position) & vec3i(3), vec3i(1, 4, 16)))) * f32(receiver.normal != NONE));
    }
}

// Each light that reaches a pixel adds a colour of its own.
@compute @workgroup_size(8, 8)
fn show_mask(@builtin(global_invocation_id) id: vec3u) {
    let at = pixel_in_band(id);
    if any(at >= frame.size) {
        return;
    }
    let list = list_of(at);
    let mask = mask_of(at);
    var sum = vec4f(0.0);
    for (var slot = 0u; slot < list.y && word_of_slot(frame.mask_bits, slot) < mask.y; slot++) {
        let word = masks[mask.x + TILE_RECEIVERS * word_of_slot(frame.mask_bits, slot)];
        sum += vec4f(hue(light_ids[list.x + slot]), 1.0) * unpack_visibility(frame.mask_bits, slot, word);
    }
    paint(at, sum.rgb / (sum.a + 1.0));
}
