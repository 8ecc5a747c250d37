// The light model: all that shaders know of a light's kind. The twin of `lampgrid-light`.
//
// The public includes are made from it, so it binds nothing but the lights, which hold emitters' pieces and profiles too.

import package::lib::features::HAS_AREA_LIGHTS;
import package::lib::math::{greatest, Ray};
import package::lib::outline::{axes_facing, coarsest_outline, incident_from, SHAPE};
import package::lib::profile::outer_cosine;

struct Light {
    position: vec3f,
    // Beyond this it gives nothing. It is 0 for an unused record.
    range: f32,
    // Colour times intensity.
    emitted: vec3f,
    // Of the window of KHR_lights_punctual; 0 for an endless light.
    inverse_range: f32,
    direction: vec3f,
    // Lit layers, caster layers, then the flags below, the shape of `outline.wgsl` and the flag of `profile.wgsl`.
    flags: u32,
    cone_scale: f32,
    cone_offset: f32,
    // Of the outer half-angle; -1 for a point light. `outer_cosine` reads it.
    cone_cosine: f32,
    radius: f32,
}

const DIRECTIONAL = 0x10000u;
const CASTS_SHADOW = 0x20000u;
const ALL_LAYERS = 255u;

fn is_directional(light: Light) -> bool {
    return (light.flags & DIRECTIONAL) != 0u;
}

// It has a surface. Its `emitted` is then its peak candela, and its `radius` how far that surface reaches.
fn is_area(light: Light) -> bool {
    return HAS_AREA_LIGHTS && (light.flags & SHAPE) != 0u;
}

fn casts_shadow(light: Light) -> bool {
    return (light.flags & CASTS_SHADOW) != 0u;
}

fn lit_layers(light: Light) -> u32 {
    return light.flags & ALL_LAYERS;
}

fn caster_layers(light: Light) -> u32 {
    return (light.flags >> 8u) & ALL_LAYERS;
}

struct Incident {
    towards: vec3f,
    distance: f32,
    // On a surface that faces the light.
    lux: vec3f,
}

// The falloff, before any profile. For an area light it is exact only from afar.
fn incident(light: Light, position: vec3f) -> Incident {
    if is_directional(light) {
        return Incident(-light.direction, 1e30, light.emitted);
    }
    if is_area(light) {
        return incident_from(coarsest_outline(light, position));
    }
    let offset = light.position - position;
    let squared = max(dot(offset, offset), 1e-30);
    let over_distance = inverseSqrt(squared);
    let towards = offset * over_distance;
    let beyond = squared * light.inverse_range * light.inverse_range;
    let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale);
    let falloff = saturate(1.0 - beyond * beyond) * cone * cone / max(squared, 1e-8);
    return Incident(towards, squared * over_distance, light.emitted * falloff);
}

// A box along its own three axes, which are the rows of `axes`, from `origin`.
struct OrientedBox {
    origin: vec3f,
    axes: mat3x3f,
    center: vec3f,
    half_size: vec3f,
    // What lights are widened by, to cover rounding.
    pad: f32,
}

// How far a cone of length 1 extends along axes with which its own makes these cosines.
fn cone_extent(cosines: vec3f, cosine: f32, sine: f32) -> vec3f {
    let rim = cosines * cosine + sqrt(max(1.0 - cosines * cosines, vec3f(0.0))) * sine;
    return select(max(rim, vec3f(0.0)), vec3f(1.0), cosines >= vec3f(cosine));
}

// The bounds: whether a light may light any of a box. They lie within `range` of its position.
fn touches(light: Light, volume: OrientedBox) -> bool {
    if is_directional(light) {
        return true;
    }
    let to_box = volume.center - volume.axes * (light.position - volume.origin);
    let gap = max(abs(to_box) - volume.half_size, vec3f(0.0));
    if dot(gap, gap) > (light.range + volume.pad) * (light.range + volume.pad) {
        return false;
    }
    let cosine = outer_cosine(light);
    if cosine <= -1.0 {
        return true;
    }
    let axis = volume.axes * light.direction;
    let sine = sqrt(max(1.0 - cosine * cosine, 0.0));
    let beyond = to_box - volume.half_size - volume.pad > light.range * cone_extent(axis, cosine, sine);
    let behind = to_box + volume.half_size + volume.pad < -light.range * cone_extent(-axis, cosine, sine);
    let along = dot(to_box, axis);
    let aside = length(cross(to_box, axis));
    return !any(beyond) && !any(behind) && aside * cosine - along * sine <= length(volume.half_size) + volume.pad;
}

// The ray to the light. It stops short by its rounding error, as a light may lie on a surface.
fn shadow_ray(position: vec3f, arriving: Incident) -> Ray {
    let slack = 4e-6 * (greatest(abs(position)) + arriving.distance);
    return Ray(position, arriving.towards, arriving.distance - slack);
}

fn is_soft(light: Light) -> bool {
    return light.radius > 0.0 && casts_shadow(light);
}

// The rays from a point to a disc. That to the point p of the unit disc runs along `axis.direction + radii * p`.
struct Cone {
    axis: Ray,
    radii: mat2x3f,
}

// The outline: a light with a radius is a disc that faces the point.
fn cone_to(light: Light, position: vec3f, arriving: Incident) -> Cone {
    let widest_sun = 1.5;
    let slope = select(light.radius / arriving.distance, tan(min(light.radius, widest_sun)), is_directional(light));
    return Cone(shadow_ray(position, arriving), axes_facing(arriving.towards) * clamp(slope, 1e-6, 1e6));
}
