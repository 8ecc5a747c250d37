// The 64 points at which a light's disc or square is sampled, and sets of them as two words. Every receiver has the
// same points, so there is no noise. The twin of `DiscSamples` in `lampgrid-trace`.
//
// A half-plane h holds the points p with dot(h, vec3(p, 1)) >= 0.

import package::lib::features::HAS_AREA_LIGHTS;
import package::lib::math::{NONE, PI};

const DISC_SAMPLES = 64u;
const HALF_PLANES_A_SIDE = 128u;
// The table may move a half-plane by this much of the disc's radius.
const TABLE_ROUNDING = 0.03;
const GOLDEN_TURN = 0.381966;

// Each coordinate of a corner of the greatest square in the disc.
const SQUARE_CORNER = 0.70710678;
const DISC_PATTERN = 0u;
const SQUARE_PATTERN = 1u;

// Which samples the functions below are of. Whatever sets it puts it back.
var<private> sample_pattern: u32;

// Both hold one pattern after the other.
@group(0) @binding(0) var half_planes: texture_2d<u32>;
// Two in each.
@group(0) @binding(0) var<uniform> disc_points: array<vec4f, 64>;

fn pattern_in_use() -> u32 {
    return select(DISC_PATTERN, sample_pattern, HAS_AREA_LIGHTS);
}

// Of a sunflower spiral of `count` points. A lone one is the centre.
fn spiral_point(index: u32, count: u32) -> vec2f {
    let turn = 2.0 * PI * fract(f32(index) * GOLDEN_TURN);
    return sqrt((f32(index) + 0.5) / f32(count)) * f32(count > 1u) * vec2f(cos(turn), sin(turn));
}

fn spiral_at(index: u32) -> vec2f {
    let pair = disc_points[(pattern_in_use() * DISC_SAMPLES + index) / 2u];
    return select(pair.xy, pair.zw, index % 2u == 1u);
}

fn is_empty(samples: vec2u) -> bool {
    return (samples.x | samples.y) == 0u;
}

fn sample_count(samples: vec2u) -> f32 {
    return f32(countOneBits(samples.x) + countOneBits(samples.y));
}

fn first_sample(samples: vec2u) -> u32 {
    return select(firstTrailingBit(samples.x), 32u + firstTrailingBit(samples.y), samples.x == 0u);
}

fn without_first(samples: vec2u) -> vec2u {
    return samples & (samples - vec2u(1u, u32(samples.x == 0u)));
}

fn holds_disc(half_plane: vec3f) -> bool {
    return half_plane.z * abs(half_plane.z) > dot(half_plane.xy, half_plane.xy);
}

// Opposite half-planes get opposite sets, so that no light leaks between two triangles.
fn samples_in(half_plane: vec3f) -> vec2u {
    let is_flipped = half_plane.y < 0.0 || (half_plane.y == 0.0 && half_plane.x < 0.0);
    let upright = select(half_plane, -half_plane, is_flipped);
    let taxicab = max(abs(upright.x) + upright.y, 1e-36);
    let scaled = upright / taxicab;
    let place = vec2f(scaled.z * inverseSqrt(max(dot(scaled.xy, scaled.xy), 1e-12)), scaled.x);
    let steps = 0.5 * f32(HALF_PLANES_A_SIDE - 1u);
    let texel = vec2u((clamp(place, vec2f(-1.0), vec2f(1.0)) + 1.0) * steps + 0.5);
    let samples = textureLoad(half_planes, texel + vec2u(0u, pattern_in_use() * HALF_PLANES_A_SIDE), 0).xy;
    return samples ^ vec2u(select(0u, NONE, is_flipped));
}
