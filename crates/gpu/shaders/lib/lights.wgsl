// The scene's lights, and how much of each a frame keeps.

import package::lib::features::{HAS_RESIDUAL, MAY_LACK_NORMALS};
import package::lib::frame::frame;
import package::lib::light::{incident, is_directional, lit_layers, shadow_ray, Incident, Light, ALL_LAYERS};
import package::lib::math::{greatest, Ray};
import package::lib::receivers::{ray_origin, Receiver};

// By id.
@group(0) @binding(0) var<storage> lights: array<Light>;

// A receiver with no normal faces every light.
fn cosine_on(normal: vec3f, towards: vec3f) -> f32 {
    return select(dot(normal, towards), 1.0, MAY_LACK_NORMALS && all(normal == vec3f(0.0)));
}

// A light fades out between twice the cut-off and the cut-off.
fn cutoff_weight(light: Light, arriving: Incident, cosine: f32) -> f32 {
    let lux = greatest(arriving.lux) * cosine;
    if (frame.cutoff_lux > 0.0) & !is_directional(light) {
        return saturate(lux / frame.cutoff_lux - 1.0);
    }
    return f32(lux > 0.0);
}

// Whether a full cell may fade this light into its residual irradiance, which knows no layers.
fn may_fade(light: Light) -> bool {
    return !is_directional(light) && lit_layers(light) == ALL_LAYERS;
}

// How much of a light is shaded by itself, rather than as residual irradiance.
fn fade_weight(light: Light, arriving: Incident, fade_threshold: f32) -> f32 {
    if fade_threshold > 0.0 && may_fade(light) {
        return saturate(greatest(arriving.lux) / fade_threshold - 1.0);
    }
    return 1.0;
}

fn weight_at(receiver: Receiver, light: Light, arriving: Incident) -> f32 {
    var weight = cutoff_weight(light, arriving, cosine_on(receiver.smooth_normal, arriving.towards));
    if HAS_RESIDUAL {
        weight *= fade_weight(light, arriving, receiver.fade_threshold);
    }
    return weight;
}

// Whether a light would reach the receiver if nothing stood between. Most lights of a cell fail this, at
// far less than the cost of a shadow.
fn faces(light: Light, receiver: Receiver) -> bool {
    return weight_at(receiver, light, incident(light, receiver.position)) > 0.0 && (light.flags & receiver.layers) != 0u;
}

fn origin_towards(light: Light, receiver: Receiver) -> vec3f {
    return ray_origin(receiver, incident(light, receiver.position).towards);
}

fn ray_to(light: Light, receiver: Receiver) -> Ray {
    let origin = origin_towards(light, receiver);
    return shadow_ray(origin, incident(light, origin));
}
