// The scene's lights, and how much of each a frame keeps.

import package::lib::features::{HAS_RESIDUAL, MAY_LACK_NORMALS};
import package::lib::frame::frame;
import package::lib::light::{incident, is_area, is_directional, lit_layers, shadow_ray, Incident, Light, ALL_LAYERS};
import package::lib::math::{greatest, Ray};
import package::lib::outline::is_emitter;
import package::lib::profile::profile_share;
import package::lib::receivers::{ray_origin, Receiver};

// By id. The emitters follow the scene's own, and their pieces come last.
@group(0) @binding(0) var<storage> lights: array<Light>;

// In cut-offs. Pixels that share their shadows may test so weak an emitter by rays in place of cones.
const WEAK_STRENGTH = 64.0;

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

// The frame's cut-off, or an emitter's own, which its range gives.
fn cutoff_of(light: Light) -> f32 {
    let beyond = max(light.range - light.radius, 1e-18);
    return max(frame.cutoff_lux, select(0.0, greatest(light.emitted) / (beyond * beyond), is_emitter(light)));
}

// What the cut-off keeps of an area light, by the most that its nearest and highest part can give.
fn area_weight(light: Light, position: vec3f, normal: vec3f, arriving: Incident) -> f32 {
    let offset = light.position - position;
    let distance = max(length(offset), 1e-6 * light.radius);
    let slope = light.radius / distance;
    let peak = greatest(light.emitted);
    let lux = greatest(arriving.lux) + select(0.0, peak * slope / (distance * distance), is_emitter(light));
    let cutoff = cutoff_of(light);
    let gap = max(1.0 - slope, 1e-3);
    let cosine = saturate(select(dot(normal, offset) / distance, 1.0, all(normal == vec3f(0.0))) + slope);
    let most = min(lux / gap, peak / (distance * distance)) * cosine / (gap * gap);
    return select(f32(most > 0.0), saturate(most / max(cutoff, 1e-36) - 1.0), cutoff > 0.0);
}

// What an area light gives, in cut-offs.
fn strength_at(receiver: Receiver, light: Light) -> f32 {
    return greatest(incident(light, receiver.position).lux) / max(cutoff_of(light), 1e-18);
}

// Whether it is an emitter whose strength can be trusted. One that is near may give much from its nearest part.
fn is_far_emitter(receiver: Receiver, light: Light) -> bool {
    return is_emitter(light) && distance(light.position, receiver.position) > light.radius;
}

// What the cut-off keeps of any light at a point that faces it.
fn kept_in_air(light: Light, position: vec3f, arriving: Incident) -> f32 {
    if is_area(light) {
        return area_weight(light, position, vec3f(0.0), arriving);
    }
    return cutoff_weight(light, arriving, 1.0);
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
    if is_area(light) {
        weight = area_weight(light, receiver.position, receiver.smooth_normal, arriving);
    }
    if HAS_RESIDUAL {
        weight *= fade_weight(light, arriving, receiver.fade_threshold);
    }
    return weight;
}

// Whether a light would reach the receiver if nothing stood between. Most lights of a cell fail this, at
// far less than the cost of a shadow.
fn faces(light: Light, receiver: Receiver) -> bool {
    let is_kept = weight_at(receiver, light, incident(light, receiver.position)) > 0.0 && (light.flags & receiver.layers) != 0u;
    return is_kept && any(profile_share(light, receiver.position) > vec3f(0.0));
}

fn origin_towards(light: Light, receiver: Receiver) -> vec3f {
    return ray_origin(receiver, incident(light, receiver.position).towards);
}

fn ray_to(light: Light, receiver: Receiver) -> Ray {
    let origin = origin_towards(light, receiver);
    return shadow_ray(origin, incident(light, origin));
}
