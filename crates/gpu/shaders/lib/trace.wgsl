// Rays through the two-level hierarchy of four-wide nodes. The twin of `lampgrid-trace`.

import package::lib::alpha::{cut_out, transmittance_at};
import package::lib::attributes::{material_flags, smallness_of, TRANSLUCENT, DOUBLE_SIDED, MASKED, SHADOWLESS, SMALLNESS_A_HALVING};
import package::lib::bvh::{
    instances, nodes, triangles, distance_to_triangle_plane, is_instance, is_piece, piece_of, position_in_object, size_exponent, times,
    ITEM, LEAF,
};
import package::lib::features::{FILTERS_LIGHT, HAS_FLAT_TREE, IN_SOFTWARE, TESTS_MATERIALS};
import package::lib::frame::frame;
import package::lib::math::{Ray, NONE, TIE};

// Triangles count as this much larger, so that no ray slips between two.
const EDGE = 2e-6;

// Rays go this fraction beyond a solid surface, so that a decal in its plane is drawn.
const DECAL_SLACK = 1e-5;

// What a ray looks for.
const ANY_CASTER = 0u;
// The same, but for cut-outs.
const ANY_UNCUT_CASTER = 1u;
// Any caster, and it multiplies `passed_light` by what each translucent surface on its way lets through.
const ANY_CASTER_PAST_FILTERS = 2u;
const NEAREST_SOLID = 3u;
const NEAREST_TRANSLUCENT = 4u;
// Either side of the nearest surface that stops light.
const NEAREST_CASTER = 5u;

var<private> passed_light: vec3f;
// To the last translucent surface that was passed.
var<private> filter_distance: f32;
// To the nearest translucent surface that a search for a solid one has met.
var<private> nearest_veil: f32 = 3e38;

// Three children a level, in two trees of at most 18 levels, and the roots that are left.
var<private> node_stack: array<u32, 110>;

struct Hit {
    distance: f32,
    instance: u32,
    triangle: u32,
}

// A ray made ready for boxes: it meets the plane at p when t = p · inverse + shift.
struct Slabs {
    inverse: vec3f,
    shift: vec3f,
    // Which of a node's planes are met first.
    near: vec3u,
}

fn is_for_shadow(wanted: u32) -> bool {
    return wanted <= ANY_CASTER_PAST_FILTERS;
}

fn is_for_casters(wanted: u32) -> bool {
    return is_for_shadow(wanted) || wanted == NEAREST_CASTER;
}

// Where a walk starts. Further roots lie on the stack.
struct Start {
    root: u32,
    height: u32,
}

fn start_of_walk(wanted: u32) -> Start {
    if !HAS_FLAT_TREE {
        return Start(frame.bvh_root, 0u);
    }
    let height = select(2u, 1u, is_for_shadow(wanted));
    node_stack[0] = frame.shadowless_root;
    node_stack[height - 1u] = frame.loose_root;
    return Start(frame.casters_root, height);
}

fn slabs(origin: vec3f, direction: vec3f) -> Slabs {
    let backwards = direction < vec3f(0.0);
    let inverse = select(vec3f(1.0), vec3f(-1.0), backwards) / max(abs(direction), vec3f(1e-18));
    return Slabs(inverse, -origin * inverse, select(vec3u(0u, 1u, 2u), vec3u(3u, 4u, 5u), backwards));
}

fn crossing(node: u32, plane: u32, inverse: f32, shift: f32) -> vec4f {
    return fma(nodes[node].planes[plane], vec4f(inverse), vec4f(shift));
}

// NONE stands for each child whose box the ray misses within `length`.
fn children_met(node: u32, ray: Slabs, length: f32, wanted: u32) -> vec4u {
    let far = vec3u(3u, 5u, 7u) - ray.near;
    let enter = max(
        max(crossing(node, ray.near.x, ray.inverse.x, ray.shift.x), vec4f(0.0)),
        max(crossing(node, ray.near.y, ray.inverse.y, ray.shift.y), crossing(node, ray.near.z, ray.inverse.z, ray.shift.z)),
    );
    let leave = min(
        min(crossing(node, far.x, ray.inverse.x, ray.shift.x), vec4f(length)),
        min(crossing(node, far.y, ray.inverse.y, ray.shift.y), crossing(node, far.z, ray.inverse.z, ray.shift.z)),
    );
    if is_for_shadow(wanted) {
        return select(vec4u(NONE), nodes[node].children, enter <= leave);
    }
    // From afar, rounding would let a ray pass between two boxes that touch.
    return nearest_first(select(vec4u(NONE), nodes[node].children, enter * (1.0 - 5e-7) <= leave), enter);
}

fn start_filtering() {
    passed_light = vec3f(1.0);
    filter_distance = -1.0;
}

// Says whether no light is left.
fn filter_light(triangle: u32, material: u32, weights: vec2f, distance: f32) -> bool {
    // At an edge, a ray meets both triangles of one surface.
    if abs(distance - filter_distance) > TIE * distance {
        passed_light *= transmittance_at(triangle, material, weights);
        filter_distance = distance;
    }
    return all(passed_light == vec3f(0.0));
}

fn counts(triangle: u32, weights: vec2f, distance: f32, front: bool, wanted: u32) -> bool {
    if !TESTS_MATERIALS && (front || is_for_casters(wanted)) {
        return true;
    }
    let material = triangles[triangle].material;
    let flags = material_flags(material);
    if !is_for_casters(wanted) && !front && (flags & DOUBLE_SIDED) == 0u {
        return false;
    }
    if !TESTS_MATERIALS {
        return true;
    }
    if FILTERS_LIGHT && wanted == ANY_CASTER_PAST_FILTERS && (flags & (TRANSLUCENT | SHADOWLESS)) == TRANSLUCENT {
        return filter_light(triangle, material, weights, distance);
    }
    if (wanted == NEAREST_SOLID || wanted == NEAREST_CASTER) && (flags & TRANSLUCENT) != 0u {
        nearest_veil = min(nearest_veil, distance);
    }
    if ((flags & TRANSLUCENT) != 0u) != (wanted == NEAREST_TRANSLUCENT) || (is_for_casters(wanted) && (flags & SHADOWLESS) != 0u) {
        return false;
    }
    return (flags & MASKED) == 0u || (wanted != ANY_UNCUT_CASTER && !cut_out(triangle, material, weights));
}

// Möller and Trumbore's test: the distance, or a negative number for a miss.
fn meet(triangle: u32, edge: f32, origin: vec3f, direction: vec3f, after: f32, length: f32, wanted: u32) -> f32 {
    let a = triangles[triangle].a;
    let ab = triangles[triangle].b - a;
    let ac = triangles[triangle].c - a;
    let normal = cross(ab, ac);
    let swept = cross(origin - a, direction);
    let facing = -dot(normal, direction);
    let solved = vec3f(dot(ac, swept), -dot(ab, swept), dot(normal, origin - a)) * (1.0 / facing);
    let inside = solved.x >= -edge && solved.y >= -edge && solved.x + solved.y <= 1.0 + edge;
    if inside && solved.z > after && solved.z <= length && counts(triangle, solved.xy, solved.z, facing > 0.0, wanted) {
        return solved.z;
    }
    return -1.0;
}

// Among hits in one plane the smaller instance or part wins; then the lower instance, and in it the later triangle.
fn beats(hit: Hit, best: Hit) -> bool {
    if best.instance == NONE || hit.distance * (1.0 + TIE) < best.distance {
        return true;
    }
    if hit.distance > best.distance * (1.0 + TIE) {
        return false;
    }
    let smallness = vec2u(smallness_of(hit.triangle), smallness_of(best.triangle));
    if hit.instance != best.instance {
        let sizes = vec2i(vec2u(size_exponent(hit.instance), size_exponent(best.instance))) - vec2i(smallness / SMALLNESS_A_HALVING);
        return select(sizes.x < sizes.y, hit.instance < best.instance, sizes.x == sizes.y);
    }
    let is_later = triangles[hit.triangle].source > triangles[best.triangle].source;
    return select(smallness.x > smallness.y, is_later, smallness.x == smallness.y);
}

// Finds a hit beyond `after`, on an instance that has one of the bits of `layers` in its flags.
fn trace(ray: Ray, after: f32, layers: u32, wanted: u32) -> Hit {
    var hit = Hit(ray.length, NONE, NONE);
    var length = ray.length;
    var origin = ray.origin;
    var direction = ray.direction;
    var box_ray = slabs(origin, direction);
    let start = start_of_walk(wanted);
    var child = start.root;
    var height = start.height;
    var instance = NONE;
    // The stack's height when the instance was entered.
    var entered = NONE;
    loop {
        if is_instance(child) {
            instance = child - ITEM;
            child = NONE;
            if (instances[instance].flags & layers) != 0u {
                let rows = instances[instance].object_from_world;
                origin = position_in_object(rows, ray.origin);
                direction = times(rows, ray.direction);
                box_ray = slabs(origin, direction);
                child = instances[instance].root;
                entered = height;
            }
        }
        if child < LEAF {
            loop {
                let met = children_met(child, box_ray, length, wanted);
                child = met.w;
                if met.z != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.z; }
                if met.y != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.y; }
                if met.x != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.x; }
                // Software stays among the nodes until every lane has found something to test.
                if IN_SOFTWARE && ((child == NONE) & (height != 0u) & (height != entered)) {
                    height--;
                    child = node_stack[height];
                }
                continuing {
                    break if !IN_SOFTWARE | (child >= LEAF);
                }
            }
        }
        if is_piece(child) {
            let piece = piece_of(child, layers);
            let rows = instances[piece.instance].object_from_world;
            origin = position_in_object(rows, ray.origin);
            direction = times(rows, ray.direction);
            instance = piece.instance;
            child = piece.leaf;
        }
        if child >= LEAF && child < ITEM {
            let first = (child - LEAF) >> 2u;
            let last = first + (child & 3u);
            for (var triangle = first; triangle <= last; triangle++) {
                let found = Hit(meet(triangle, EDGE, origin, direction, after, length, wanted), instance, triangle);
                if found.distance >= 0.0 && (is_for_shadow(wanted) || select(beats(found, hit), found.distance < hit.distance, wanted == NEAREST_CASTER)) {
                    hit = found;
                    length = select(min(ray.length, found.distance * (1.0 + DECAL_SLACK)), length, is_for_shadow(wanted));
                }
            }
            if is_for_shadow(wanted) && hit.instance != NONE {
                break;
            }
            child = NONE;
        }
        if child == NONE {
            if height == 0u {
                break;
            }
            if height == entered {
                box_ray = slabs(ray.origin, ray.direction);
                entered = NONE;
            }
            height--;
            child = node_stack[height];
        }
    }
    return hit;
}

// A sorting network.
fn nearest_first(children: vec4u, distances: vec4f) -> vec4u {
    var swap = (distances.xz > distances.yw).xxyy;
    var c = select(children, children.yxwz, swap);
    var d = select(distances, distances.yxwz, swap);
    swap = (d.xy > d.zw).xyxy;
    c = select(c, c.zwxy, swap);
    d = select(d, d.zwxy, swap);
    return select(c, c.xzyw, d.y > d.z);
}

fn is_clear(ray: Ray, layers: u32) -> bool {
    return trace(ray, 0.0, layers, ANY_CASTER).instance == NONE;
}

// What stops a shadow ray, and how much of each colour gets along it.
struct Passage {
    occluder: Hit,
    light: vec3f,
}

fn passage_along(ray: Ray, layers: u32) -> Passage {
    start_filtering();
    let occluder = trace(ray, 0.0, layers, ANY_CASTER_PAST_FILTERS);
    return Passage(occluder, select(vec3f(0.0), passed_light, occluder.instance == NONE));
}

fn distance_to_plane(ray: Ray, instance: u32, triangle: u32) -> f32 {
    return distance_to_triangle_plane(ray, instances[instance], triangles[triangle]);
}
