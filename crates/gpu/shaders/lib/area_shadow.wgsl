// How much of an area light a receiver sees. The twin of `area_shadow.rs` in `lampgrid-cpu`.
//
// An outline that looks wide is cut into cells of equal angle, with a cone each. Every cell, and every sample
// within it, counts by the light that it gives the receiver.

import package::lib::cone::{is_true_outline, walk_cone, ConePassage};
import package::lib::disc::{
    is_empty, sample_count, sample_pattern, samples_in, spiral_at, DISC_PATTERN, DISC_SAMPLES, SQUARE_CORNER,
    SQUARE_PATTERN,
};
import package::lib::emitter::{is_split, shadow_nearness};
import package::lib::features::{EMITTER_STEPS, TINTS_LIGHT};
import package::lib::filters::filtered_light;
import package::lib::light::{caster_layers, Cone, Light};
import package::lib::math::{greatest, unit_or, Ray, NONE};
import package::lib::outline::{coarsest_outline, is_dark, is_emitter, next_outline, outline_irradiance, outlines_of, slope_of, Outline};
import package::lib::receivers::{ray_origin, zenith_of, Receiver};
import package::lib::trace::{Hit, Passage};

// A cell spans at most this many radians each way, or a quarter of what the outline does.
const WIDEST_CELL = 0.8;
// An outline of a smaller slope is one cell.
const ONE_CELL_SLOPE = 0.35;
// All the cones to an emitter together may take so many times the steps of one.
const LONG_CONES_AN_EMITTER = 3;

// The cone to an outline that the receiver sees, for the disc's samples or else the square's.
fn cone_to_outline(outline: Outline, receiver: Receiver, pattern: u32) -> Cone {
    let apex = ray_origin(receiver, unit_or(outline.center, receiver.normal));
    let to_center = outline.center + (receiver.position - apex);
    let distance = max(length(to_center), 1e-18);
    let normal = unit_or(cross(outline.axes[0], outline.axes[1]), receiver.normal);
    // It stops short of the outline's plane by its rounding error, as a light may lie on a surface.
    let slack = 4e-6 * (greatest(abs(apex)) + distance) / max(abs(dot(normal, to_center)), 1e-18);
    let stretch = select(1.0, 1.0 / SQUARE_CORNER, pattern == SQUARE_PATTERN);
    let axis = Ray(apex, to_center / distance, distance * max(1.0 - outline.clearance - slack, 0.0));
    return Cone(axis, outline.axes * (stretch / distance));
}

// How one axis of an outline is cut. Its coordinate at an angle is foot + height · tan(angle).
struct Cuts {
    count: u32,
    foot: f32,
    height: f32,
    first_angle: f32,
    step: f32,
}

fn cuts_along(center: vec3f, axis: vec3f, other: vec3f) -> Cuts {
    let nearest = center + other * clamp(-dot(center, other) / max(dot(other, other), 1e-30), -1.0, 1.0);
    let squared = max(dot(axis, axis), 1e-30);
    let foot = -dot(nearest, axis) / squared;
    let height = max(length(cross(nearest, axis)) / squared, 1e-3);
    let first_angle = atan((-1.0 - foot) / height);
    let span = atan((1.0 - foot) / height) - first_angle;
    let count = clamp(ceil(span / WIDEST_CELL), 1.0, 4.0);
    return Cuts(u32(count), foot, height, first_angle, span / count);
}

// The middle of a cell, and half of its width.
fn cell_between(cuts: Cuts, index: u32) -> vec2f {
    let inner = cuts.foot + cuts.height * tan(cuts.first_angle + cuts.step * (f32(index) + vec2f(0.0, 1.0)));
    let ends = select(clamp(inner, vec2f(-1.0), vec2f(1.0)), vec2f(-1.0, 1.0), vec2(index == 0u, index + 1u == cuts.count));
    return 0.5 * vec2f(ends.y + ends.x, ends.y - ends.x);
}

fn bit_of_sample(index: u32) -> vec2u {
    return vec2u(vec2u(index / 32u) == vec2u(0u, 1u)) << vec2u(index % 32u);
}

// Those of a cell's samples that lie within the round outline.
fn samples_in_round(middle: vec2f, half_size: vec2f) -> vec2u {
    var within = vec2u(0u);
    for (var index = 0u; index < DISC_SAMPLES; index++) {
        let point = middle + half_size * spiral_at(index) / SQUARE_CORNER;
        within |= bit_of_sample(index) * u32(dot(point, point) <= 1.0);
    }
    return within;
}

// In proportion to the light that comes along a ray of a cone. The ray's length accounts for the outline's slant.
fn weight_along(direction: vec3f, zenith: vec3f) -> f32 {
    let squared = dot(direction, direction);
    let height = select(dot(zenith, direction), sqrt(squared), all(zenith == vec3f(0.0)));
    return max(height, 0.0) / (squared * squared);
}

// The share of the light of the `risen` samples that the `open` ones give.
fn open_share(cone: Cone, zenith: vec3f, risen: vec2u, open: vec2u) -> f32 {
    if is_empty(open) || all(open == risen) {
        return f32(!is_empty(open));
    }
    var sums = vec2f(0.0);
    for (var index = 0u; index < DISC_SAMPLES; index++) {
        let bit = bit_of_sample(index);
        let weight = weight_along(cone.axis.direction + cone.radii * spiral_at(index), zenith);
        sums += select(vec2f(weight), vec2f(0.0), vec2(is_empty(open & bit), is_empty(risen & bit)));
    }
    return sums.x / max(sums.y, 1e-30);
}

// Whether one cone, to the light's coarsest outline, is all that it takes.
fn takes_one_cone(light: Light, position: vec3f) -> bool {
    return slope_of(coarsest_outline(light, position)) < ONE_CELL_SLOPE && !(is_emitter(light) && is_split(light, position));
}

// The steps are for all its cones together.
fn trace_area(light: Light, receiver: Receiver, most_steps: i32) -> ConePassage {
    var seen = vec3f(0.0);
    var all_light = vec3f(0.0);
    var occluder = Hit(0.0, NONE, NONE);
    var is_finished = true;
    var walk = outlines_of(light);
    var outline: Outline;
    var columns: Cuts;
    var rows: Cuts;
    var cells_left = 0u;
    let is_bounded = EMITTER_STEPS != 0u && is_emitter(light);
    var steps_left = select(most_steps, min(most_steps, LONG_CONES_AN_EMITTER * i32(EMITTER_STEPS)), is_bounded);
    // One loop over the cells of all outlines, so that lanes trace together whichever they are at.
    while (cells_left > 0u || walk.next < walk.end) && is_finished {
        while cells_left == 0u && walk.next < walk.end {
            outline = next_outline(light, receiver.position, shadow_nearness(light, receiver.position), &walk);
            columns.count = 1u;
            rows.count = 1u;
            if slope_of(outline) >= ONE_CELL_SLOPE {
                columns = cuts_along(outline.center, outline.axes[0], outline.axes[1]);
                rows = cuts_along(outline.center, outline.axes[1], outline.axes[0]);
            }
            cells_left = columns.count * rows.count * u32(!is_dark(outline));
        }
        if cells_left == 0u {
            break;
        }
        cells_left--;
        let across = cell_between(columns, cells_left % columns.count);
        let up = cell_between(rows, cells_left / columns.count);
        var cell = outline;
        cell.center += outline.axes * vec2f(across.x, up.x);
        cell.axes = mat2x3f(outline.axes[0] * across.y, outline.axes[1] * up.y);
        cell.is_round = outline.is_round && columns.count * rows.count == 1u;

        sample_pattern = select(SQUARE_PATTERN, DISC_PATTERN, cell.is_round);
        is_true_outline = !outline.is_fitted;
        let cone = cone_to_outline(cell, receiver, sample_pattern);
        let zenith = zenith_of(receiver, cone.axis.direction);
        let horizon = vec3f(zenith * cone.radii, dot(zenith, cone.axis.direction) + f32(all(zenith == vec3f(0.0))));
        var risen = samples_in(horizon);
        var lux = outline_irradiance(cell, zenith);
        if outline.is_round && !cell.is_round {
            let within = risen & samples_in_round(vec2f(across.x, up.x), vec2f(across.y, up.y));
            lux *= open_share(cone, zenith, risen, within);
            risen = within;
        }
        let allowed = select(steps_left, min(steps_left, i32(EMITTER_STEPS)), is_bounded);
        let walked = walk_cone(cone, caster_layers(light), risen, allowed);
        let open = walked.progress.open;
        let tint = filtered_light(walked.progress.filters, open) / max(sample_count(open), 1.0);
        steps_left -= allowed - walked.steps_left;
        seen += lux * tint * open_share(cone, zenith, risen, open);
        all_light += lux * f32(!is_empty(risen));
        occluder = walked.progress.occluder;
        is_finished = walked.is_finished;
    }
    sample_pattern = DISC_PATTERN;
    is_true_outline = false;
    return ConePassage(Passage(occluder, share_seen(seen, all_light)), is_finished);
}

// A colour that the light lacks, and every colour in a mask without tints, takes the share of all three.
fn share_seen(seen: vec3f, all_light: vec3f) -> vec3f {
    let overall = dot(seen, vec3f(1.0)) / max(dot(all_light, vec3f(1.0)), 1e-36);
    return saturate(select(vec3f(overall), seen / max(all_light, vec3f(1e-36)), vec3(TINTS_LIGHT) & (all_light > vec3f(0.0))));
}
