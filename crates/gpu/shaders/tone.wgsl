// Exposure and tone mapping. The twin of `exposure.rs` in `lampgrid-frame`, which gives the reasons.

import package::lib::colors::{radiance, unlit};
import package::lib::features::HAS_UNLIT;
import package::lib::frame::{frame, receiver_index};
import package::lib::math::greatest;
import package::lib::tone_curves::shown;

struct ToneParams {
    // Every so many pixels each way are metered.
    stride: u32,
    // What luminance is multiplied by, or 0 to take it from the meter.
    scale: f32,
    // A factor on either.
    gain: f32,
    curve: u32,
}

const BINS = 256u;
// The top bits of 2⁻³² as a float.
const FIRST_BIN = 4 * (127 - 32);
const BLACK = 64u;
const KEY = 0.2;

@group(0) @binding(0) var<uniform> params: ToneParams;
// Quarter stops from 2⁻³² up.
@group(0) @binding(0) var<storage, read_write> histogram: array<atomic<u32>, BINS>;
@group(0) @binding(0) var<storage, read_write> metered_scale: f32;
// sRGB and alpha, a byte each.
@group(0) @binding(0) var<storage, read_write> picture: array<u32>;

@compute @workgroup_size(8, 8)
fn tone_count(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy * params.stride;
    if any(at >= frame.size) {
        return;
    }
    let luminance = greatest(radiance[receiver_index(at)].rgb);
    if luminance > 0.0 {
        let quarter_stops = i32(bitcast<u32>(luminance) >> 21u) - FIRST_BIN;
        atomicAdd(&histogram[u32(clamp(quarter_stops, 0, i32(BINS) - 1))], 1u);
    }
}

var<workgroup> counts: array<f32, BINS>;

@compute @workgroup_size(64)
fn tone_meter(@builtin(local_invocation_index) lane: u32) {
    for (var bin = lane; bin < BINS; bin += 64u) {
        counts[bin] = f32(atomicLoad(&histogram[bin]));
    }
    workgroupBarrier();
    if lane > 0u {
        return;
    }
    var total = 0.0;
    for (var bin = 0u; bin < BINS; bin++) {
        total += counts[bin];
    }
    var bright = 0u;
    for (var darker = counts[0]; darker < total - floor(0.01 * total); darker += counts[bright]) {
        bright++;
    }
    for (var bin = 0u; bin + BLACK < bright; bin++) {
        total -= counts[bin];
        counts[bin] = 0.0;
    }
    var below = 0.0;
    var sum = 0.0;
    for (var bin = 0u; bin < BINS; bin++) {
        let above = below + counts[bin];
        sum += f32(bin) * max(min(above, 0.95 * total) - max(below, 0.5 * total), 0.0);
        below = above;
    }
    metered_scale = select(KEY * exp2(32.0 - 0.25 * (sum / (0.45 * total) + 0.5)), 1.0, total == 0.0);
}

@compute @workgroup_size(8, 8)
fn tone_map(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let pixel = receiver_index(id.xy);
    let scale = params.gain * select(params.scale, metered_scale, params.scale == 0.0);
    var color = shown(params.curve, radiance[pixel].rgb, scale);
    if HAS_UNLIT {
        color = saturate(color + unlit[pixel].rgb);
    }
    let curve = 1.055 * pow(max(color, vec3f(1e-9)), vec3f(1.0 / 2.4)) - 0.055;
    picture[pixel] = pack4x8unorm(vec4f(select(curve, 12.92 * color, color <= vec3f(0.0031308)), 1.0));
}
