// The residual irradiance that keeps a full cell from showing its borders or losing its brightness.
//
// Each corner of the grid has a fade threshold: the most that any light dropped from a cell beside it
// gives there. A pixel fades a light out as it falls to the interpolated threshold. What is faded or dropped
// is summed at the corners, with and without shadows. A pixel takes the unshadowed sum from all its
// corners, and the fraction of it that arrives only from those that it sees, so none leaks through a wall.

import package::lib::cells::{cell_list, find_cell, from_grid, to_grid, whole, OCCUPIED};
import package::lib::colors::radiance;
import package::lib::features::{HAS_SHADOWS, SHOWS_IRRADIANCE};
import package::lib::frame::{frame, receiver_index};
import package::lib::light::{caster_layers, casts_shadow, incident, shadow_ray, ALL_LAYERS};
import package::lib::lights::{lights, kept_in_air, fade_weight, may_fade};
import package::lib::lists::light_ids;
import package::lib::math::{greatest, item_index, Ray, NONE, PI};
import package::lib::packing::unpack_normal;
import package::lib::profile::profile_share;
import package::lib::receivers::{positions, material_at, receiver_texel};
import package::lib::trace::{is_clear, passage_along};

// Of a cell's least corner. Faces are +u, -u, +v, -v, +normal, -normal.
struct CellCorner {
    unshadowed: array<vec4f, 6>,
    shadowed: array<vec4f, 6>,
    fade_threshold: f32,
}

@group(0) @binding(0) var<storage, read_write> cell_corners: array<CellCorner>;
@group(0) @binding(0) var thresholds_out: texture_storage_2d<r32float, write>;

// Corners sit this far inside their cell, since walls and floors so often lie on round numbers.
const NUDGE = vec3f(0.0113, 0.0079, 0.0053);

fn corner_position(coordinate: vec3i) -> vec3f {
    return from_grid(vec3f(coordinate) + NUDGE);
}

fn corner_step(corner: u32) -> vec3i {
    return vec3i(vec3u(corner, corner >> 1u, corner >> 2u) & vec3u(1u));
}

@compute @workgroup_size(64)
fn residual_of_corners(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index >= arrayLength(&cell_list) || cell_list[index].state == 0u {
        return;
    }
    let cell = cell_list[index];
    let position = corner_position(cell.coordinate);
    var corner: CellCorner;
    var needed = false;
    for (var around = 0u; around < 8u; around++) {
        let beside = find_cell(cell.coordinate - corner_step(around));
        if beside == NONE {
            continue;
        }
        let other = cell_list[beside];
        needed = needed || other.state == OCCUPIED;
        for (var entry = other.first + other.kept; entry < other.first + other.listed; entry++) {
            let light = lights[light_ids[entry]];
            corner.fade_threshold = max(corner.fade_threshold, f32(may_fade(light)) * greatest(incident(light, position).lux));
        }
    }
    for (var entry = cell.first; needed && corner.fade_threshold > 0.0 && entry < cell.first + cell.listed; entry++) {
        let light = lights[light_ids[entry]];
        let arriving = incident(light, position);
        let faded = 1.0 - fade_weight(light, arriving, corner.fade_threshold);
        let lux = arriving.lux * profile_share(light, position) * (faded * kept_in_air(light, position, arriving));
        if greatest(lux) <= 0.0 {
            continue;
        }
        var seen = vec3f(1.0);
        if HAS_SHADOWS && casts_shadow(light) {
            seen = passage_along(shadow_ray(position, arriving), caster_layers(light)).light;
        }
        let cosines = to_grid(arriving.towards) * frame.cell_size;
        for (var axis = 0u; axis < 3u; axis++) {
            let face = 2u * axis + u32(cosines[axis] < 0.0);
            corner.unshadowed[face] += vec4f(lux * abs(cosines[axis]), 0.0);
            corner.shadowed[face] += vec4f(lux * (abs(cosines[axis]) * seen), 0.0);
        }
    }
    cell_corners[index] = corner;
}

@compute @workgroup_size(8, 8)
fn residual_of_pixels(@builtin(global_invocation_id) id: vec3u) {
    let pixel = receiver_index(id.xy);
    if any(id.xy >= frame.size) || positions[pixel].normal == NONE {
        return;
    }
    let position = positions[pixel].position;
    let normal = to_grid(unpack_normal(positions[pixel].normal)) * frame.cell_size;
    let faces = vec3u(0u, 2u, 4u) + vec3u(normal < vec3f(0.0));
    let axis_weights = normal * normal;
    let coordinate = whole(to_grid(position));
    let within = saturate(to_grid(position) - vec3f(coordinate));
    var fade_threshold = 0.0;
    var whole_sum = vec3f(0.0);
    var seen_sum = vec3f(0.0);
    var seen_shadowed = vec3f(0.0);
    for (var around = 0u; around < 8u; around++) {
        let cell = find_cell(coordinate + corner_step(around));
        if cell == NONE || cell_corners[cell].fade_threshold == 0.0 {
            continue;
        }
        let corner = &cell_corners[cell];
        let along = mix(1.0 - within, within, vec3f(corner_step(around)));
        let weight = along.x * along.y * along.z;
        let unshadowed = weight * (mat3x4f((*corner).unshadowed[faces.x], (*corner).unshadowed[faces.y], (*corner).unshadowed[faces.z]) * axis_weights).rgb;
        fade_threshold += weight * (*corner).fade_threshold;
        whole_sum += unshadowed;
        let ray = Ray(position, corner_position(coordinate + corner_step(around)) - position, 1.0);
        if greatest(unshadowed) > 0.0 && (!HAS_SHADOWS || is_clear(ray, ALL_LAYERS)) {
            seen_sum += unshadowed;
            seen_shadowed += weight * (mat3x4f((*corner).shadowed[faces.x], (*corner).shadowed[faces.y], (*corner).shadowed[faces.z]) * axis_weights).rgb;
        }
    }
    let lux = whole_sum * (seen_shadowed / max(seen_sum, vec3f(1e-30)));
    textureStore(thresholds_out, receiver_texel(id.xy), vec4f(fade_threshold));
    radiance[pixel] += vec4f(select(lux * material_at(id.xy).color / PI, lux, SHOWS_IRRADIANCE), 0.0);
}
