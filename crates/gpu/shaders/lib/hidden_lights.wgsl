// Whether a light gives nothing to any receiver of a group.

import package::lib::bvh::{instances, triangles, times, translation};
import package::lib::cone::is_solid;
import package::lib::light::{caster_layers, is_area, is_directional, touches, Light, OrientedBox};
import package::lib::lights::cutoff_of;
import package::lib::math::{greatest, NONE};
import package::lib::occluder_cache::is_current;
import package::lib::trace::Hit;

// Lengths count as this share of the coordinates less sure than they look, to cover rounding.
const LEEWAY = 2e-5;
// An outline that is fitted to an emitter lies within so many of its radii.
const FITTED_RADII = 2.0;

// Receivers that face about the same way.
struct Group {
    // Round the starts of their rays. Its third axis is the first one's normal.
    volume: OrientedBox,
    // The most that another's normal differs from that.
    tilt: f32,
}

fn in_group(group: Group, position: vec3f) -> vec3f {
    return group.volume.axes * (position - group.volume.origin) - group.volume.center;
}

// False if it is out of range, behind them all, or below its cut-off.
fn may_show(light: Light, group: Group) -> bool {
    let offset = in_group(group, light.position);
    let half_size = group.volume.half_size + group.volume.pad;
    let radius = select(0.0, light.radius, is_area(light));
    let height = offset.z + half_size.z + group.tilt * length(abs(offset) + half_size) + radius;
    let nearest = max(length(max(abs(offset) - half_size, vec3f(0.0))), 1e-9);
    let gap = max(nearest - radius, 0.0);
    let is_strong = greatest(light.emitted) * min(height / nearest, 1.0) > 0.999 * cutoff_of(light) * gap * gap;
    return is_directional(light) || (is_strong && touches(light, group.volume));
}

// The least that a linear function takes in the group's box, if it is `at_center` in the middle.
fn least_in(group: Group, gradient: vec3f, at_center: f32) -> f32 {
    return at_center - dot(abs(gradient), group.volume.half_size);
}

// Whether the whole group lies in the umbra of one triangle.
fn is_hidden_by(occluder: Hit, light: Light, group: Group) -> bool {
    if occluder.instance == NONE || !is_current(occluder.instance, occluder.triangle, caster_layers(light)) || !is_solid(occluder.triangle) {
        return false;
    }
    let rows = instances[occluder.instance].world_from_object;
    let stored = triangles[occluder.triangle];
    let shift = translation(rows) - light.position;
    // From the light, along the group's axes.
    var corners = group.volume.axes * mat3x3f(times(rows, stored.a) + shift, times(rows, stored.b) + shift, times(rows, stored.c) + shift);
    let center = -in_group(group, light.position);
    let size = greatest(abs(corners[0]) + abs(corners[1]) + abs(corners[2]) + abs(center) + abs(light.position) + abs(shift));
    let radius = light.radius * select(1.0, FITTED_RADII, is_area(light)) + LEEWAY * size;
    let across = cross(corners[1] - corners[0], corners[2] - corners[0]);
    let side = sign(dot(across, corners[0]));
    let normal = across * (side / max(length(across), 1e-18));
    let light_height = dot(normal, corners[0]);
    let depth = dot(normal, center) - light_height;
    var is_hidden = light_height > radius && least_in(group, normal, depth) > LEEWAY * size;
    for (var edge = 0u; edge < 3u; edge++) {
        // Of the plane through the edge and the light's centre. The penumbra widens from it with the depth.
        let spanned = cross(corners[edge], corners[(edge + 1u) % 3u]);
        let inwards = spanned * (side * (light_height - radius) / max(length(spanned), 1e-18));
        is_hidden &= least_in(group, inwards - radius * normal, dot(inwards, center) - radius * depth) > 0.0;
    }
    return is_hidden;
}
