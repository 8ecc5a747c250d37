// The smooth term that keeps a full cell from showing its borders or losing its brightness.
//
// Each corner of the grid has a floor: the most that any light dropped from a cell beside it gives
// there. A pixel fades a light out as it falls to the interpolated floor. What is faded or dropped
// is summed at the corners, with and without shadows. A pixel takes the unshadowed sum from all its
// corners, and the share of it that arrives only from those that it sees, so none leaks through a wall.

import package::lib::cells::{cells, find_cell, from_grid, lists, to_grid, whole};
import package::lib::frame::{counters, frame, greatest, has, item_index, pixel_index, Ray, IRRADIANCE, NONE, PI, SHADOWS};
import package::lib::gbuffer::{looks, points, radiance, pack_look, unpack_look, unpack_normal};
import package::lib::light::{lights, above_cutoff, above_floor, caster_layers, incident, may_fade, shadow_ray, CASTS_SHADOW};
import package::lib::trace::is_clear;

// Of a cell's least corner. Faces are +u, -u, +v, -v, +normal, -normal.
struct CellCorner {
    unshadowed: array<vec3f, 6>,
    shadowed: array<vec3f, 6>,
    floor: f32,
}

@group(0) @binding(0) var<storage, read_write> cell_corners: array<CellCorner>;

// Corners sit this far inside their cell, since walls and floors so often lie on round numbers.
const NUDGE = vec3f(0.0113, 0.0079, 0.0053);

fn corner_position(place: vec3i) -> vec3f {
    return from_grid(vec3f(place) + NUDGE);
}

fn corner_step(corner: u32) -> vec3i {
    return vec3i(vec3u(corner, corner >> 1u, corner >> 2u) & vec3u(1u));
}

@compute @workgroup_size(64)
fn rest_of_corners(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index >= min(atomicLoad(&counters.cells), arrayLength(&cells)) {
        return;
    }
    let cell = cells[index];
    let position = corner_position(cell.place);
    var corner: CellCorner;
    var needed = false;
    for (var around = 0u; around < 8u; around++) {
        let beside = find_cell(cell.place - corner_step(around));
        if beside == NONE {
            continue;
        }
        let other = cells[beside];
        needed = needed || other.occupied != 0u;
        for (var entry = other.first + other.kept; entry < other.first + other.all; entry++) {
            let light = lights[lists[entry]];
            corner.floor = max(corner.floor, f32(may_fade(light)) * greatest(incident(light, position).lux));
        }
    }
    for (var entry = cell.first; needed && corner.floor > 0.0 && entry < cell.first + cell.all; entry++) {
        let light = lights[lists[entry]];
        let arriving = incident(light, position);
        let faded = 1.0 - above_floor(light, arriving, corner.floor);
        let lux = arriving.lux * (faded * above_cutoff(light, arriving, arriving.towards));
        if greatest(lux) <= 0.0 {
            continue;
        }
        var seen = 1.0;
        if has(SHADOWS) && (light.flags & CASTS_SHADOW) != 0u {
            seen = f32(is_clear(shadow_ray(position, arriving), caster_layers(light)));
        }
        let cosines = to_grid(arriving.towards) * frame.cell_size;
        for (var axis = 0u; axis < 3u; axis++) {
            let face = 2u * axis + u32(cosines[axis] < 0.0);
            corner.unshadowed[face] += lux * abs(cosines[axis]);
            corner.shadowed[face] += lux * (abs(cosines[axis]) * seen);
        }
    }
    cell_corners[index] = corner;
}

@compute @workgroup_size(8, 8)
fn rest_of_pixels(@builtin(global_invocation_id) id: vec3u) {
    let pixel = pixel_index(id.xy);
    if any(id.xy >= frame.size) || points[pixel].normal == NONE {
        return;
    }
    let position = points[pixel].position;
    let normal = to_grid(unpack_normal(points[pixel].normal)) * frame.cell_size;
    let faces = vec3u(0u, 2u, 4u) + vec3u(normal < vec3f(0.0));
    let shares = normal * normal;
    let place = whole(to_grid(position));
    let within = saturate(to_grid(position) - vec3f(place));
    var look = unpack_look(looks[pixel]);
    var whole_sum = vec3f(0.0);
    var seen_sum = vec3f(0.0);
    var seen_shadowed = vec3f(0.0);
    for (var around = 0u; around < 8u; around++) {
        let cell = find_cell(place + corner_step(around));
        if cell == NONE || cell_corners[cell].floor == 0.0 {
            continue;
        }
        let corner = &cell_corners[cell];
        let along = mix(1.0 - within, within, vec3f(corner_step(around)));
        let weight = along.x * along.y * along.z;
        let unshadowed = weight * (mat3x3f((*corner).unshadowed[faces.x], (*corner).unshadowed[faces.y], (*corner).unshadowed[faces.z]) * shares);
        look.floor += weight * (*corner).floor;
        whole_sum += unshadowed;
        let ray = Ray(position, corner_position(place + corner_step(around)) - position, 1.0);
        if greatest(unshadowed) > 0.0 && (!has(SHADOWS) || is_clear(ray, 255u)) {
            seen_sum += unshadowed;
            seen_shadowed += weight * (mat3x3f((*corner).shadowed[faces.x], (*corner).shadowed[faces.y], (*corner).shadowed[faces.z]) * shares);
        }
    }
    let lux = whole_sum * (seen_shadowed / max(seen_sum, vec3f(1e-30)));
    looks[pixel].w = pack_look(look).w;
    radiance[pixel] += vec4f(select(lux * look.color / PI, lux, has(IRRADIANCE)), 0.0);
}
