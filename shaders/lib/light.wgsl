// Lights, and their falloff by KHR_lights_punctual.

import package::lib::frame::{frame, greatest, Ray};

struct Light {
    position: vec3f,
    // Beyond this it gives nothing. It is 0 for an unused record.
    reach: f32,
    // Colour times intensity.
    emitted: vec3f,
    inverse_range: f32,
    direction: vec3f,
    // Lit layers, caster layers, then the flags below.
    flags: u32,
    cone_scale: f32,
    cone_offset: f32,
    // Of the outer half-angle; -1 for a point light.
    cone_cosine: f32,
    radius: f32,
}

const DIRECTIONAL = 0x10000u;
const CASTS_SHADOW = 0x20000u;

@group(0) @binding(0) var<storage> lights: array<Light>;

struct Incident {
    towards: vec3f,
    distance: f32,
    // On a surface that faces the light.
    lux: vec3f,
}

fn incident(light: Light, position: vec3f) -> Incident {
    if (light.flags & DIRECTIONAL) != 0u {
        return Incident(-light.direction, 1e30, light.emitted);
    }
    let offset = light.position - position;
    let squared = max(dot(offset, offset), 1e-30);
    let inverse = inverseSqrt(squared);
    let towards = offset * inverse;
    let out = squared * light.inverse_range * light.inverse_range;
    let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale);
    let falloff = saturate(1.0 - out * out) * cone * cone / max(squared, 1e-8);
    return Incident(towards, squared * inverse, light.emitted * falloff);
}

// The share of a light that is kept on a surface: it fades out between twice the cut-off and the cut-off.
fn above_cutoff(light: Light, arriving: Incident, normal: vec3f) -> f32 {
    let lux = greatest(arriving.lux) * dot(normal, arriving.towards);
    if (frame.cutoff_lux > 0.0) & ((light.flags & DIRECTIONAL) == 0u) {
        return saturate(lux / frame.cutoff_lux - 1.0);
    }
    return f32(lux > 0.0);
}

// Whether a full cell may fade this light into its smooth term, which knows no layers.
fn may_fade(light: Light) -> bool {
    return (light.flags & (DIRECTIONAL | 255u)) == 255u;
}

// The share of a light that is shaded by itself, where a full cell's floor is `floor`.
fn above_floor(light: Light, arriving: Incident, floor: f32) -> f32 {
    if floor > 0.0 && may_fade(light) {
        return saturate(greatest(arriving.lux) / floor - 1.0);
    }
    return 1.0;
}

fn caster_layers(light: Light) -> u32 {
    return (light.flags >> 8u) & 255u;
}

// The ray to the light. It stops short by its rounding error, as a light may lie on a surface.
fn shadow_ray(position: vec3f, arriving: Incident) -> Ray {
    let slack = 4e-6 * (greatest(abs(position)) + arriving.distance);
    return Ray(position, arriving.towards, arriving.distance - slack);
}

fn ray_count(light: Light) -> u32 {
    return select(1u, frame.soft_rays, light.radius > 0.0);
}

// A light with a radius is a disc that faces the point. Every pixel samples it on the same sunflower
// spiral, so there is no noise.
fn soft_ray(light: Light, position: vec3f, arriving: Incident, index: u32) -> Ray {
    let slope = select(light.radius / arriving.distance, tan(min(light.radius, 1.5)), (light.flags & DIRECTIONAL) != 0u);
    let w = arriving.towards;
    let u = normalize(cross(w, vec3f(0.31, 0.17, 0.93)) + vec3f(1e-9, 0.0, 0.0));
    let turn = 6.2831853 * fract(f32(index) * 0.381966);
    let aside = (u * cos(turn) + cross(w, u) * sin(turn)) * (slope * sqrt((f32(index) + 0.5) / f32(ray_count(light))));
    return Ray(position, w + aside, shadow_ray(position, arriving).length);
}
