// Lays fog over pixels, or over the fragments of blended surfaces.
// The twin of `fog/volume.rs` in `lampgrid-cpu`, which gives the reasons.

import package::lib::colors::{radiance, unlit};
import package::lib::features::{HAS_UNLIT, SHOWS_IRRADIANCE};
import package::lib::fog::{fog, column_index, column_to, opacity_of, optical_depth, slice_index, FogColumn};
import package::lib::frame::{frame, receiver_index};
import package::lib::hits::{fragments, triangle_ids, pixel_of};
import package::lib::math::NONE;
import package::lib::packing::unpack_tint;
import package::lib::receivers::positions;

struct FogOverParams {
    // The region's first pixel, from the corner of the first column's square.
    corner: vec2u,
}

@group(0) @binding(0) var<uniform> params: FogOverParams;
@group(0) @binding(0) var<storage> columns: array<FogColumn>;
// From the camera to the end of each slice.
@group(0) @binding(0) var<storage> scattered: array<vec4f>;

const LONG_ENOUGH = 0.9;
const SHORTEST = 0.05;
const SHORTNESS_POWER = 16.0;

// From the camera to `share` of the column's length.
fn scattered_in(column: vec2u, share: f32) -> vec3f {
    let slices = min(share, 1.0) * f32(fog.slices);
    let slice = min(u32(slices), fog.slices - 1u);
    let before = scattered[slice_index(column, max(slice, 1u) - 1u)].rgb * f32(slice > 0u);
    let within = mix(before, scattered[slice_index(column, slice)].rgb, slices - f32(slice));
    return within * clamp(share, 1.0, 1.0 / LONG_ENOUGH);
}

fn scattered_to(pixel: vec2u, distance: f32) -> vec3f {
    let at = pixel + params.corner;
    let onwards = (vec2f(at % fog.spacing) + 0.5) / f32(fog.spacing);
    var sum = vec4f(0.0);
    for (var around = 0u; around < 9u; around++) {
        let step = vec2u(around % 3u, around / 3u);
        let column = at / fog.spacing + step - 1u;
        let share = distance / max(columns[column_index(column)].length, 1e-20);
        let nearby = select(select(vec2f(1.0), onwards, step == vec2u(2u)), 1.0 - onwards, step == vec2u(0u));
        let alike = pow(clamp(1.0 / max(share * LONG_ENOUGH, 1.0), SHORTEST, 1.0), SHORTNESS_POWER);
        sum += vec4f(scattered_in(column, share), 1.0) * (nearby.x * nearby.y * alike);
    }
    return sum.rgb / sum.a;
}

fn lay_over(at: vec2u, pixel: vec2f, hidden: vec3f) {
    let index = receiver_index(at);
    let own = column_to(pixel, positions[index].position);
    let light = scattered_to(vec2u(pixel), own.length);
    if SHOWS_IRRADIANCE {
        radiance[index] = vec4f(light, 1.0);
        return;
    }
    let depth = optical_depth(own, 0.0, own.length);
    let glow = light + frame.ambient * fog.color * opacity_of(depth);
    radiance[index] = vec4f(radiance[index].rgb * exp(-depth) + glow * hidden, radiance[index].a);
    if HAS_UNLIT {
        unlit[index] *= exp(-depth);
    }
}

@compute @workgroup_size(8, 8)
fn fog_over_pixels(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < frame.size) {
        lay_over(id.xy, vec2f(id.xy), vec3f(1.0));
    }
}

// What shows through a fragment has the fog in front of the fragment already.
@compute @workgroup_size(8, 8)
fn fog_over_fragments(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < frame.size) && triangle_ids[receiver_index(id.xy)].x != NONE {
        lay_over(id.xy, pixel_of(id.xy), 1.0 - unpack_tint(fragments[receiver_index(id.xy)].see_through));
    }
}
