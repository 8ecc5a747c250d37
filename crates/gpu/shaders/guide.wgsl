// Lets a pixel's further samples borrow the light of its guide. `Guiding` in `lampgrid-frame` has the rules.

import package::lib::colors::radiance;
import package::lib::frame::{frame, pixel_size_at, receiver_index};
import package::lib::math::NONE;
import package::lib::packing::{unpack_material, unpack_normal, GBufferMaterial};
import package::lib::receivers::{material_at, positions, PackedReceiver, MATERIAL_LAYER};

struct GuideParams {
    color_floor: f32,
    most_bend: f32,
    most_height: f32,
    least_cosine: f32,
    most_color_ratio: f32,
    most_finish_step: f32,
    // From the guide's sample to this one, in pixels.
    step: vec2f,
    // The guide's pixel that is the region's first.
    corner: vec2u,
    guide_columns: u32,
}

@group(0) @binding(0) var<uniform> params: GuideParams;
// Luminance over colour, and 1 where that is smooth.
@group(0) @binding(0) var<storage, read_write> guide_light: array<vec4f>;
@group(0) @binding(0) var<storage> guide_positions: array<PackedReceiver>;
@group(0) @binding(0) var guide_materials: texture_2d_array<u32>;

// Negative where there is nothing to light, which no lit neighbour is smooth beside.
fn light_over_color(at: vec2u) -> vec3f {
    let light = radiance[receiver_index(at)].rgb / (material_at(at).color + params.color_floor);
    return select(light, vec3f(-1e37), positions[receiver_index(at)].normal == NONE);
}

fn is_straight(at: vec2u, own: vec3f, step: vec2i) -> bool {
    let ends = light_over_color(vec2u(vec2i(at) - step)) + light_over_color(vec2u(vec2i(at) + step));
    return all(abs(ends - 2.0 * own) <= params.most_bend * own);
}

@compute @workgroup_size(8, 8)
fn guide_keep(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy;
    if any(at >= frame.size) {
        return;
    }
    let own = light_over_color(at);
    let is_inside = all(at > vec2u(0u)) && all(at + 1u < frame.size);
    let is_smooth = is_inside
        && is_straight(at, own, vec2i(1, 0))
        && is_straight(at, own, vec2i(0, 1))
        && is_straight(at, own, vec2i(1, 1))
        && is_straight(at, own, vec2i(1, -1));
    guide_light[receiver_index(at)] = vec4f(own, f32(is_smooth));
}

fn guide_index(at: vec2u) -> u32 {
    return at.y * params.guide_columns + at.x;
}

fn interpolated_light(at: vec2u) -> vec3f {
    let beside = vec2u(vec2i(at) + vec2i(sign(params.step)));
    let weights = abs(params.step);
    let near_row = mix(guide_light[guide_index(at)], guide_light[guide_index(vec2u(beside.x, at.y))], weights.x);
    let far_row = mix(guide_light[guide_index(vec2u(at.x, beside.y))], guide_light[guide_index(beside)], weights.x);
    return mix(near_row, far_row, weights.y).rgb;
}

fn is_alike(own: GBufferMaterial, guide: GBufferMaterial) -> bool {
    let ratio = (own.color + params.color_floor) / (guide.color + params.color_floor);
    let finish_step = max(abs(own.roughness - guide.roughness), abs(own.metallic - guide.metallic));
    return own.layers == guide.layers
        && dot(own.normal, guide.normal) >= params.least_cosine
        && all(max(ratio, 1.0 / ratio) <= vec3f(params.most_color_ratio))
        && finish_step <= params.most_finish_step;
}

fn is_in_plane(position: vec3f, guide: PackedReceiver) -> bool {
    return abs(dot(position - guide.position, unpack_normal(guide.normal))) <= params.most_height * pixel_size_at(position);
}

// A receiver that borrows its light is left with nothing to light.
@compute @workgroup_size(8, 8)
fn guide_follow(@builtin(global_invocation_id) id: vec3u) {
    let index = receiver_index(id.xy);
    let at = id.xy + params.corner;
    if any(id.xy >= frame.size) || guide_light[guide_index(at)].w == 0.0 || positions[index].normal == NONE {
        return;
    }
    let material = material_at(id.xy);
    let light = interpolated_light(at) * (material.color + params.color_floor);
    // It may glow where the guide does not.
    let covers_glow = all(radiance[index].rgb <= light * (1.0 + params.most_bend));
    let is_same_surface = is_in_plane(positions[index].position, guide_positions[guide_index(at)])
        && is_alike(material, unpack_material(textureLoad(guide_materials, at, MATERIAL_LAYER, 0)));
    if covers_glow && is_same_surface {
        radiance[index] = vec4f(light, radiance[index].a);
        positions[index].normal = NONE;
    }
}
