// Gives each tile of pixels its beams, and finds out what lies in them.

import package::lib::beams::{
    beam_to, footprint_of, light_of_beam, Beam, Footprint, BEAMS_A_TILE, FINDINGS_A_SIDE, FIRST_LIGHT_LAYER,
};
import package::lib::beam_search::{is_searching, search_in, step_search, Stretch, ROUNDING};
import package::lib::cone::{cone_start, walk_cone, UNLIMITED_STEPS};
import package::lib::disc::sample_count;
import package::lib::far_cones::{length_to_cut, pack_far_cone, FarCone};
import package::lib::filters::filtered_light;
import package::lib::frame::frame;
import package::lib::light::{caster_layers, cone_to, incident, is_area, is_soft, Light};
import package::lib::lights::{lights, faces};
import package::lib::lists::{light_ids, list_of};
import package::lib::mask_layout::TILE_RECEIVERS;
import package::lib::math::{greatest, NONE, TILE_SIDE};
import package::lib::outline::is_emitter;
import package::lib::receivers::{receiver_at, Receiver};

struct BeamParams {
    // The band, in tiles.
    first_row: u32,
    rows: u32,
}

@group(0) @binding(0) var<uniform> params: BeamParams;
@group(0) @binding(0) var tile_beams_out: texture_storage_2d_array<rgba32uint, write>;
@group(0) @binding(0) var findings_out: texture_storage_2d_array<rgba32uint, write>;

// A tile looks no further in its list for lights to give beams to.
const MOST_SLOTS = 128u;
// A beam that is wider than this share of its length meets too much that its rays do not.
const WIDEST_BEAM = 0.25;
const MOST_STEPS_AT_A_CUT = 48;
// Beyond a cut, the radius of any penumbra is at least this many times the beam's width.
const SMOOTHNESS = 2.0;
// A cut lies so far off that the cones of near and far pixels differ there by at most 1 in this.
const LIKENESS = 16.0;
// Where a cut is not empty, the next is tried so many times as far off, in terms of the penumbra.
const FURTHER = 2.0;
const CUTS_TRIED = 3u;
// A cut that leaves less than this share of the beam saves nothing.
const LEAST_FAR_SHARE = 0.03;
// The space that must be empty at a cut: its radius and half of its depth, in radii of the cones there.
const CLEARANCE = vec2f(1.1, 0.3);

fn is_in_band(tile: vec2u) -> bool {
    return tile.x * TILE_SIDE < frame.size.x && tile.y < params.rows;
}

// A dispatch has so many rows for each rank of beam, in whole workgroups. This moves the rank to z.
fn with_rank(invocation: vec3u, rows: u32) -> vec3u {
    let padded = (rows + TILE_SIDE - 1u) / TILE_SIDE * TILE_SIDE;
    return vec3u(invocation.x, invocation.y % padded, invocation.y / padded);
}

fn width_of(beam: Beam) -> f32 {
    return 2.0 * max(beam.half_size.x, beam.half_size.y);
}

fn is_lit(at: vec2u) -> bool {
    return all(at < frame.size) && list_of(at).y != 0u;
}

// `first` is the tile's first pixel.
fn footprint_around(first: vec2u, corners: array<Receiver, 4>) -> Footprint {
    let center = 0.25 * (corners[0].position + corners[1].position + corners[2].position + corners[3].position);
    let right = 0.25 * ((corners[1].position - corners[0].position) + (corners[3].position - corners[2].position));
    let down = 0.25 * ((corners[2].position - corners[0].position) + (corners[3].position - corners[1].position));
    var slack = 0.0;
    for (var index = 0u; index < TILE_RECEIVERS; index++) {
        let step = vec2u(index % TILE_SIDE, index / TILE_SIDE);
        let receiver = receiver_at(first + step);
        let place = vec2f(step) * (2.0 / f32(TILE_SIDE - 1u)) - 1.0;
        let off = length(receiver.position - center - mat2x3f(right, down) * place) + abs(receiver.bulge);
        slack = select(slack, max(slack, off), is_lit(first + step));
    }
    let is_wide = dot(right, right) > dot(down, down);
    return Footprint(center, slack + ROUNDING * greatest(abs(center)), select(down, right, is_wide), select(right, down, is_wide));
}

fn deserves_beam(light: Light, footprint: Footprint, corners: array<Receiver, 4>) -> bool {
    let is_faced = faces(light, corners[0]) || faces(light, corners[3]) || faces(light, corners[1]) || faces(light, corners[2]);
    if !is_faced || is_area(light) || is_emitter(light) || !is_soft(light) {
        return false;
    }
    let beam = beam_to(light, footprint);
    // It fails for a beam that is not finite, too.
    let sizes = 2.0 * beam.half_size;
    return all(sizes > vec3f(0.0)) && all(sizes < vec3f(beam.length * WIDEST_BEAM));
}

@compute @workgroup_size(8, 8)
fn beams_of_tiles(@builtin(global_invocation_id) id: vec3u) {
    let tile = id.xy;
    if !is_in_band(tile) {
        return;
    }
    let first = TILE_SIDE * (tile + vec2u(0u, params.first_row));
    let last = first + (TILE_SIDE - 1u);
    var chosen = vec4u(NONE);
    var count = 0u;
    if is_lit(last) && is_lit(first) && is_lit(vec2u(last.x, first.y)) && is_lit(vec2u(first.x, last.y)) {
        let corners = array(receiver_at(first), receiver_at(vec2u(last.x, first.y)), receiver_at(vec2u(first.x, last.y)), receiver_at(last));
        let footprint = footprint_around(first, corners);
        textureStore(tile_beams_out, tile, 0u, bitcast<vec4u>(vec4f(footprint.center, footprint.slack)));
        textureStore(tile_beams_out, tile, 1u, bitcast<vec4u>(vec4f(footprint.along, 0.0)));
        textureStore(tile_beams_out, tile, 2u, bitcast<vec4u>(vec4f(footprint.across, 0.0)));
        let list = list_of(first);
        for (var slot = 0u; slot < min(list.y, MOST_SLOTS) && count < BEAMS_A_TILE; slot++) {
            let light = light_ids[list.x + slot];
            if deserves_beam(lights[light], footprint, corners) {
                chosen = select(chosen, vec4u(light), vec4u(count % 4u) == vec4u(0u, 1u, 2u, 3u));
                count++;
                if count % 4u == 0u {
                    textureStore(tile_beams_out, tile, FIRST_LIGHT_LAYER + count / 4u - 1u, chosen);
                    chosen = vec4u(NONE);
                }
            }
        }
    }
    for (var four = count / 4u; four < BEAMS_A_TILE / 4u; four++) {
        textureStore(tile_beams_out, tile, FIRST_LIGHT_LAYER + four, chosen);
        chosen = vec4u(NONE);
    }
}

// The nearest of a few places along the beam that is empty, and far enough; or 0. `slope` is that of its cones.
fn cut_in(beam: Beam, slope: f32, layers: u32) -> f32 {
    let depth = beam.half_size.z;
    // The distance at which a cone is as wide as it must be, had the light no end.
    var distance = max(SMOOTHNESS * width_of(beam) / slope, LIKENESS * depth);
    for (var tried = 0u; tried < CUTS_TRIED; tried++) {
        let cut = depth + distance / (1.0 + distance * beam.taper);
        if cut > (1.0 - LEAST_FAR_SHARE) * beam.length {
            break;
        }
        let radius = slope * (cut + depth);
        let half_size = beam.half_size.xy * (1.0 - cut * beam.taper) + CLEARANCE.x * radius;
        let stretch = Stretch(cut - CLEARANCE.y * radius, cut + CLEARANCE.y * radius, half_size);
        var search = search_in(beam, stretch, MOST_STEPS_AT_A_CUT);
        var triangle = NONE;
        while is_searching(&search) && triangle == NONE {
            triangle = step_search(&search, beam, stretch, layers);
        }
        if triangle == NONE && search.steps_left > 0 {
            return cut;
        }
        distance *= FURTHER;
    }
    return 0.0;
}

// An invocation has one corner of one beam.
@compute @workgroup_size(8, 8)
fn beams_trace_corners(@builtin(global_invocation_id) invocation: vec3u) {
    let id = with_rank(invocation, FINDINGS_A_SIDE * params.rows);
    let tile = id.xy / FINDINGS_A_SIDE;
    if !is_in_band(tile) || light_of_beam(tile, id.z) == NONE {
        return;
    }
    let light = lights[light_of_beam(tile, id.z)];
    let beam = beam_to(light, footprint_of(tile));
    let slope = length(cone_to(light, beam.origin, incident(light, beam.origin)).radii[0]);
    var far = FarCone(vec2u(0u), vec3f(0.0), cut_in(beam, slope, caster_layers(light)));
    if far.cut > 0.0 {
        let place = 2.0 * vec2f(id.xy % FINDINGS_A_SIDE) - 1.0;
        let apex = beam.origin + beam.axes * vec3f(place * beam.half_size.xy, 0.0);
        let cone = cone_to(light, apex, incident(light, apex));
        cone_start = length_to_cut(beam, far.cut, cone.axis);
        let walked = walk_cone(cone, caster_layers(light), vec2u(NONE), UNLIMITED_STEPS).progress;
        far.open = walked.open;
        far.tint = filtered_light(walked.filters, walked.open) / max(sample_count(walked.open), 1.0);
    }
    textureStore(findings_out, id.xy, id.z, pack_far_cone(far));
}
