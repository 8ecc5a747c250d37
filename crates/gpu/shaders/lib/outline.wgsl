// An area light as one point sees it: a flat parallelogram or ellipse of even luminance. The twin of `outline.rs`
// and `area.rs` in `lampgrid-light`, and of `area_record.rs` in `lampgrid-frame`, which describes the record.

import package::lib::emitter::{next_piece, tree_length, whole_emitter};
import package::lib::light::{Incident, Light};
import package::lib::math::{unit_or, PI};

const SHAPE = 0x1c0000u;
const RECTANGLE = 0x40000u;
const DISC = 0x80000u;
const TUBE = 0x100000u;
const EMITTER = 0x140000u;
// A rectangle's shorter side is its height.
const WIDE = 0x200000u;

// An outline whose size over its distance is below this gives what a point would.
const POINT_SLOPE = 0.03;
// An ellipse is summed as a polygon of equal area, which has few corners below this slope.
const COARSE_SLOPE = 0.4242641;

struct Outline {
    // From the point that sees it.
    center: vec3f,
    // From the centre to the middles of two sides.
    axes: mat2x3f,
    // Zero where there is nothing to see.
    luminance: vec3f,
    // The share of the way to it, at its end, in which nothing counts as blocking it.
    clearance: f32,
    is_round: bool,
    // It only resembles its source, and so may poke through a wall that the source does not.
    is_fitted: bool,
}

fn is_emitter(light: Light) -> bool {
    return (light.flags & SHAPE) == EMITTER;
}

// Two unit vectors that are square to `axis` and to each other (Duff and others 2017).
fn axes_across(axis: vec3f) -> mat2x3f {
    let side = select(-1.0, 1.0, axis.z >= 0.0);
    let a = -1.0 / (side + axis.z);
    let b = axis.x * axis.y * a;
    return mat2x3f(
        vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x),
        vec3f(b, side + axis.y * axis.y * a, -axis.y),
    );
}

// Likewise, but they turn smoothly with `towards` in all but one seldom direction.
fn axes_facing(towards: vec3f) -> mat2x3f {
    let askew = vec3f(0.31, 0.17, 0.93);
    let across = normalize(cross(towards, askew) + vec3f(1e-9, 0.0, 0.0));
    return mat2x3f(across, cross(towards, across));
}

fn stored_side(light: Light) -> vec3f {
    return axes_across(light.direction) * vec2f(light.cone_scale, light.cone_offset);
}

// From a rectangle's centre to its right and its top.
fn rectangle_axes(light: Light) -> mat2x3f {
    let short = stored_side(light);
    let squared = dot(short, short);
    let long = cross(light.direction, short) * sqrt((light.radius * light.radius - squared) / squared);
    if (light.flags & WIDE) != 0u {
        return mat2x3f(long, short);
    }
    return mat2x3f(short, -long);
}

fn shape_outline(light: Light, position: vec3f) -> Outline {
    let shape = light.flags & SHAPE;
    let offset = light.position - position;
    var outline = Outline(offset, mat2x3f(), vec3f(0.0), 0.0, shape != RECTANGLE && shape != TUBE, false);
    var area = PI * light.radius * light.radius;
    var shows = dot(offset, light.direction) < 0.0;
    if shape == RECTANGLE {
        outline.axes = rectangle_axes(light);
        area = 4.0 * length(outline.axes[0]) * length(outline.axes[1]);
    } else if shape == DISC {
        outline.axes = axes_across(light.direction) * light.radius;
    } else if shape == TUBE {
        // A strip as wide as it looks, at the mean depth of the side that shows.
        let radius = light.cone_scale;
        let to_axis = offset - light.direction * dot(offset, light.direction);
        let gap = max(length(to_axis), radius);
        let bulge = radius * mix(0.25 * PI, 1.0, radius / gap);
        let half_width = (gap - bulge) * radius * inverseSqrt(max((gap - radius) * (gap + radius), 1e-30));
        outline.center -= to_axis * (bulge / gap);
        outline.axes = mat2x3f(light.direction * light.cone_offset, cross(light.direction, to_axis) * (half_width / gap));
        area = 4.0 * radius * light.cone_offset;
        shows = gap > radius;
    } else {
        // The circle along which rays from the point touch a sphere.
        let near = max(1.0 - light.radius * light.radius / max(dot(offset, offset), 1e-30), 0.0);
        outline.center *= near;
        outline.axes = axes_facing(unit_or(offset, light.direction)) * (light.radius * sqrt(near));
        shows = near > 0.0;
    }
    let beyond = dot(offset, offset) * light.inverse_range * light.inverse_range;
    outline.luminance = select(vec3f(0.0), light.emitted * (saturate(1.0 - beyond * beyond) / area), shows);
    return outline;
}

// The whole light as one outline.
fn coarsest_outline(light: Light, position: vec3f) -> Outline {
    if is_emitter(light) {
        return whole_emitter(light, position);
    }
    return shape_outline(light, position);
}

// A walk through the outlines that add up to a light. It is over once `next` has reached `end`.
struct OutlineWalk {
    next: u32,
    end: u32,
}

fn outlines_of(light: Light) -> OutlineWalk {
    if is_emitter(light) {
        return OutlineWalk(0u, tree_length(light));
    }
    return OutlineWalk(0u, 1u);
}

// It may be dark. An emitter takes its distance to be `nearness` times what it is.
fn next_outline(light: Light, position: vec3f, nearness: f32, walk: ptr<function, OutlineWalk>) -> Outline {
    if is_emitter(light) {
        return next_piece(light, position, nearness, walk);
    }
    (*walk).next = 1u;
    return shape_outline(light, position);
}

fn is_dark(outline: Outline) -> bool {
    return all(outline.luminance == vec3f(0.0));
}

// Its size over its distance.
fn slope_of(outline: Outline) -> f32 {
    let squared = dot(outline.axes[0], outline.axes[0]) + dot(outline.axes[1], outline.axes[1]);
    return sqrt(squared / max(dot(outline.center, outline.center), 1e-30));
}

fn area_along(outline: Outline, towards: vec3f) -> f32 {
    return abs(dot(cross(outline.axes[0], outline.axes[1]), towards)) * select(4.0, PI, outline.is_round);
}

// The one direction, and the lux facing it, that stand in for it. That is exact from afar.
fn incident_from(outline: Outline) -> Incident {
    let squared = max(dot(outline.center, outline.center), 1e-30);
    let towards = outline.center * inverseSqrt(squared);
    let area = area_along(outline, towards);
    return Incident(towards, sqrt(squared) * (1.0 - outline.clearance), outline.luminance * (area / (squared + area / PI)));
}

// The angle between two points, along the normal of their plane.
fn arc_between(start: vec3f, end: vec3f) -> vec3f {
    let scale = 1.0 / max(length(start) * length(end), 1e-36);
    // Through the difference, so that a short edge keeps its precision.
    let normal = cross(start, end - start) * scale;
    let sine = max(length(normal), 1e-18);
    let cosine = dot(start, end) * scale;
    let series = 1.0 + sine * sine * (1.0 / 6.0 + 0.075 * sine * sine);
    return normal * select(atan2(sine, cosine) / sine, series, sine < 0.1 && cosine > 0.0);
}

// The integral of the direction over its part above the horizon of `normal`, by Lambert's formula. Times the
// luminance, that is the irradiance vector. A zero normal has no horizon.
fn light_vector(outline: Outline, normal: vec3f) -> vec3f {
    let horizon = vec4f(normal, f32(all(normal == vec3f(0.0))));
    let slope = slope_of(outline);
    if slope < POINT_SLOPE {
        let squared = max(dot(outline.center, outline.center), 1e-30);
        let towards = outline.center * inverseSqrt(squared);
        return towards * (f32(dot(horizon, vec4f(towards, 1.0)) > 0.0) * area_along(outline, towards) / squared);
    }
    // The cosine and sine from corner to corner, then the first corner.
    let round_polygon = select(vec4f(0.96592583, 0.25881905, 1.00574106, 0.0), vec4f(0.70710678, 0.70710678, 1.05390737, 0.0), slope < COARSE_SLOPE);
    let polygon = select(vec4f(0.0, 1.0, 1.0, 1.0), round_polygon, outline.is_round);
    let count = select(4u, select(24u, 8u, slope < COARSE_SLOPE), outline.is_round);
    var at = polygon.zw;
    var start = outline.center + outline.axes * at;
    var sum = vec3f(0.0);
    var sets = vec3f(0.0);
    var rises = vec3f(0.0);
    for (var corner = 1u; corner <= count; corner++) {
        at = select(polygon.x * at + polygon.y * vec2f(-at.y, at.x), polygon.zw, corner == count);
        let end = outline.center + outline.axes * at;
        let heights = vec2f(dot(horizon, vec4f(start, 1.0)), dot(horizon, vec4f(end, 1.0)));
        let risen = heights > vec2f(0.0);
        let crossing = mix(start, end, heights.x / select(1.0, heights.x - heights.y, risen.x != risen.y));
        sum += select(vec3f(0.0), arc_between(select(crossing, start, risen.x), select(crossing, end, risen.y)), any(risen));
        sets = select(sets, crossing, risen.x && !risen.y);
        rises = select(rises, crossing, !risen.x && risen.y);
        start = end;
    }
    let winding = sign(dot(cross(outline.axes[0], outline.axes[1]), outline.center));
    return (sum + arc_between(sets, rises)) * (0.5 * winding);
}

// Lux on a surface with this normal, or on one that faces the light if that is zero.
fn outline_irradiance(outline: Outline, normal: vec3f) -> vec3f {
    let vector = light_vector(outline, normal);
    return outline.luminance * select(max(dot(vector, normal), 0.0), length(vector), all(normal == vec3f(0.0)));
}

// The same for a whole area light.
fn area_irradiance(light: Light, position: vec3f, normal: vec3f) -> vec3f {
    var lux = vec3f(0.0);
    var walk = outlines_of(light);
    while walk.next < walk.end {
        let outline = next_outline(light, position, 1.0, &walk);
        if !is_dark(outline) {
            lux += outline_irradiance(outline, normal);
        }
    }
    return lux;
}
