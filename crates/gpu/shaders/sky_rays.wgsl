// Traces each receiver's share of the sky's directions, and the rays of its highlight. `SkySampling` in
// `lampgrid-frame` has the rules. The twin of `sky/rays.rs` in `lampgrid-cpu`.

import package::lib::disc::GOLDEN_TURN;
import package::lib::features::{OF_BACKS, OF_FRAGMENTS, SHOWS_IRRADIANCE};
import package::lib::frame::{frame, receiver_index};
import package::lib::light::ALL_LAYERS;
import package::lib::math::{greatest, Ray, NONE, PI, TILE_SIDE};
import package::lib::outline::axes_across;
import package::lib::receivers::{positions, material_at, ray_origin, receiver_at, Receiver};
import package::lib::sky_light::{sky, sky_texels, blurred_image, from_image};
import package::lib::sky_shading::{frosted_tint, needs_diffuse, ramp, sharpest_lobe};
import package::lib::sky_sums::{open_sums, whole_sums, NOT_LIT};
import package::lib::trace::passage_along;

// Those of one dispatch. The highlight's are numbered after the others.
struct SkyRayParams {
    first_ray: u32,
    end_ray: u32,
}

@group(0) @binding(0) var<uniform> params: SkyRayParams;

const TO_THE_SKY = 1e30;
// A reflection that would dip under the horizon is raised to this cosine, and counts for as little.
const LEAST_RISE = 0.02;
// A ray of a highlight counts for the sky's luminance along it, plus this share of the sky's total.
const GLOSS_FLOOR = 1e-3;

struct SkyRay {
    towards: vec3f,
    weight: vec4f,
}

// Every row and every column has shares of all heights.
fn share_of(at: vec2u) -> u32 {
    let pixel = sky.first_pixel + at;
    return (pixel.x + pixel.y) % sky.spacing * sky.spacing + (pixel.x + 2u * pixel.y) % sky.spacing;
}

fn diffuse_ray(receiver: Receiver, index: u32) -> SkyRay {
    let texel = sky.first_direction + 2u * sky.parts * index;
    let towards = from_image(sky_texels[texel].xyz);
    let cosine = select(dot(receiver.smooth_normal, towards), 1.0, all(receiver.normal == vec3f(0.0)));
    return SkyRay(towards, vec4f(sky_texels[texel + 1u].rgb * cosine, 0.0));
}

fn spread_of(roughness: f32) -> f32 {
    return roughness * roughness * ramp(sky.spread_gloss, roughness);
}

fn gloss_ray(receiver: Receiver, lobe: vec4f, index: u32) -> SkyRay {
    let inside = (f32(index) + 0.5) / f32(sky.gloss_rays * sky.spacing * sky.spacing);
    let turn = 2.0 * PI * fract(f32(index) * GOLDEN_TURN);
    let slope = vec2f(cos(turn), sin(turn)) * (spread_of(lobe.w) * sqrt(inside / (1.0 - inside)));
    let mirrored = reflect(-receiver.to_eye, normalize(lobe.xyz + axes_across(lobe.xyz) * slope));
    let rise = dot(receiver.smooth_normal, mirrored);
    let towards = normalize(mirrored + receiver.smooth_normal * max(LEAST_RISE - rise, 0.0));
    let luminance = dot(blurred_image(towards, 0.5 * lobe.w) + GLOSS_FLOOR * sky.total, vec3f(1.0));
    return SkyRay(towards, vec4f(0.0, 0.0, 0.0, max(rise, LEAST_RISE) * luminance));
}

// A workgroup takes pixels that are a spacing apart, so that its rays are parallel.
@compute @workgroup_size(8, 8)
fn sky_rays(@builtin(global_invocation_id) id: vec3u) {
    let group = id.xy / TILE_SIDE;
    let at = (group / sky.spacing * TILE_SIDE + id.xy % TILE_SIDE) * sky.spacing + group % sky.spacing;
    if any(at >= frame.size) {
        return;
    }
    let index = receiver_index(at);
    if positions[index].normal == NONE || (OF_BACKS && greatest(frosted_tint(material_at(at))) < sky.least_frost) {
        open_sums[index] = vec4f(0.0);
        whole_sums[index] = NOT_LIT;
        return;
    }
    let receiver = receiver_at(at);
    var first_ray = params.first_ray;
    var end_ray = sky.rays;
    var lobe: vec4f;
    if !SHOWS_IRRADIANCE && !OF_BACKS {
        let material = material_at(at);
        lobe = sharpest_lobe(material);
        let gloss_rays = select(min(sky.gloss_rays, 1u), sky.gloss_rays, spread_of(lobe.w) > 0.0);
        end_ray += select(0u, gloss_rays, lobe.w < sky.matt_gloss.y);
        first_ray = max(first_ray, select(0u, sky.rays, OF_FRAGMENTS && !needs_diffuse(material)));
    }
    let share = share_of(at);
    let shares = sky.spacing * sky.spacing;
    var open = select(open_sums[index], vec4f(0.0), params.first_ray == 0u);
    var whole = select(whole_sums[index], vec4f(0.0), params.first_ray == 0u);
    for (var number = first_ray; number < min(end_ray, params.end_ray); number++) {
        var ray: SkyRay;
        if SHOWS_IRRADIANCE || number < sky.rays {
            ray = diffuse_ray(receiver, number * shares + share);
        } else {
            ray = gloss_ray(receiver, lobe, (number - sky.rays) * shares + share);
        }
        if any(ray.weight > vec4f(0.0)) {
            let passed = passage_along(Ray(ray_origin(receiver, ray.towards), ray.towards, TO_THE_SKY), ALL_LAYERS).light;
            open += ray.weight * vec4f(passed, dot(passed, vec3f(1.0)) / 3.0);
            whole += ray.weight;
        }
    }
    open_sums[index] = open;
    whole_sums[index] = whole;
}
