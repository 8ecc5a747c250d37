// Soft shadows by one walk of the hierarchy. The twin of `cone.rs` in `lampgrid-trace`.
//
// In a cone's own space the ray to the sample (x, y) is t · (x, y, 1). A triangle hides the samples that lie
// in four half-planes: one for each edge, and one for being nearer than the light.

import package::lib::alpha::transmittance_at;
import package::lib::attributes::{material_flags, MASKED, SHADOWLESS, TRANSLUCENT};
import package::lib::bvh::{instances, nodes, triangles, is_instance, is_piece, piece_of, position_in_object, times, ITEM, LEAF};
import package::lib::cut_out_samples::samples_on_solid;
import package::lib::disc::{
    first_sample, holds_disc, is_empty, pattern_in_use, sample_count, samples_in, spiral_at, without_first, DISC_SAMPLES,
    SQUARE_CORNER, SQUARE_PATTERN, TABLE_ROUNDING,
};
import package::lib::features::{FILTERS_LIGHT, HAS_AREA_LIGHTS, TESTS_MATERIALS};
import package::lib::filters::{filtered_light, no_filters, with_filter, Filters};
import package::lib::frame::frame;
import package::lib::light::Cone;
import package::lib::math::NONE;
import package::lib::trace::{crossing, node_stack, start_of_walk, Hit, Passage, ANY_CASTER};

// Whatever a cone meets before this distance does not count. No triangle may cross the cone there.
var<private> cone_start: f32;

// The light truly has the cone's outline, so a wall through it darkens no part. Whatever sets it puts it back.
var<private> is_true_outline: bool;

// A cone ends unfinished at its first cut-out. A shader that sets it needs far fewer registers.
var<private> stops_at_cut_outs: bool;

// A cone made ready for boxes. Along each axis, its steepest ray is the first to reach a box, and its
// flattest the last to leave it.
struct ConeSlabs {
    enter_inverse: vec3f,
    enter_shift: vec3f,
    leave_inverse: vec3f,
    leave_shift: vec3f,
    near: vec3u,
}

fn cone_slabs(apex: vec3f, axis: vec3f, radii: mat2x3f, length: f32) -> ConeSlabs {
    let backwards = axis < vec3f(0.0);
    let way = select(vec3f(1.0), vec3f(-1.0), backwards);
    let of_square = SQUARE_CORNER * (abs(radii[0]) + abs(radii[1]));
    let spread = select(sqrt(radii[0] * radii[0] + radii[1] * radii[1]), of_square, pattern_in_use() == SQUARE_PATTERN);
    let flattest = abs(axis) - spread;
    let enter_inverse = way / max(abs(axis) + spread, vec3f(1e-18));
    let leave_inverse = way / max(flattest, vec3f(1e-18));
    // A ray that runs the other way is taken to lie all along where it ends.
    let hindmost = apex + way * min(flattest, vec3f(0.0)) * length;
    let near = select(vec3u(0u, 1u, 2u), vec3u(3u, 4u, 5u), backwards);
    return ConeSlabs(enter_inverse, -apex * enter_inverse, leave_inverse, -hindmost * leave_inverse, near);
}

fn children_in_cone(node: u32, cone: ConeSlabs, length: f32) -> vec4u {
    let far = vec3u(3u, 5u, 7u) - cone.near;
    let enter = max(
        max(crossing(node, cone.near.x, cone.enter_inverse.x, cone.enter_shift.x), vec4f(cone_start)),
        max(
            crossing(node, cone.near.y, cone.enter_inverse.y, cone.enter_shift.y),
            crossing(node, cone.near.z, cone.enter_inverse.z, cone.enter_shift.z),
        ),
    );
    let leave = min(
        min(crossing(node, far.x, cone.leave_inverse.x, cone.leave_shift.x), vec4f(length)),
        min(
            crossing(node, far.y, cone.leave_inverse.y, cone.leave_shift.y),
            crossing(node, far.z, cone.leave_inverse.z, cone.leave_shift.z),
        ),
    );
    return select(vec4u(NONE), nodes[node].children, enter <= leave);
}

// A cone in an object's space.
struct LocalCone {
    apex: vec3f,
    // An offset from the apex, times this, is in the cone's space.
    to_cone: mat3x3f,
    volume_scale: f32,
}

// An offset from the apex, times this, is in the cone's space. Only an area light's cone is skewed.
fn cone_from_world(cone: Cone) -> mat3x3f {
    let axis = cone.axis.direction;
    if HAS_AREA_LIGHTS {
        let normal = cross(cone.radii[0], cone.radii[1]);
        return mat3x3f(cross(cone.radii[1], axis), cross(axis, cone.radii[0]), normal) * (1.0 / dot(normal, axis));
    }
    let radii = cone.radii * (1.0 / dot(cone.radii[0], cone.radii[0]));
    return mat3x3f(radii[0], radii[1], axis);
}

fn cone_in(instance: u32, cone: Cone) -> LocalCone {
    let rows = instances[instance].world_from_object;
    let to_object = mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz);
    let apex = position_in_object(instances[instance].object_from_world, cone.axis.origin);
    let to_cone = to_object * cone_from_world(cone);
    return LocalCone(apex, to_cone, determinant(to_cone));
}

// A triangle as the apex sees it.
struct Projection {
    // Each is of the edge opposite one corner, whose weight it gives.
    edges: mat3x3f,
    nearer: vec3f,
    // Its plane's distance from the apex, times the length of its normal.
    height: f32,
    // It has corners on both sides of the disc's plane.
    straddles_disc: bool,
}

fn project(triangle: u32, cone: LocalCone, length: f32) -> Projection {
    let corners = triangles[triangle];
    let a = (corners.a - cone.apex) * cone.to_cone;
    let b = (corners.b - cone.apex) * cone.to_cone;
    let c = (corners.c - cone.apex) * cone.to_cone;
    let normal = cross(b - a, c - a);
    // In the object's space a vast, level triangle keeps its distance from a point just above it.
    let height = dot(cross(corners.b - corners.a, corners.c - corners.a), corners.a - cone.apex) * cone.volume_scale;
    let side = sign(height);
    let is_beyond = vec3f(a.z, b.z, c.z) >= vec3f(length);
    // A triangle that is seen edge on is never nearer, nor is one past the disc, however its plane has been rounded.
    let nearer = select(normal * side - vec3f(0.0, 0.0, abs(height) / length), vec3f(0.0, 0.0, -1.0), height == 0.0 || all(is_beyond));
    return Projection(mat3x3f(cross(b, c), cross(c, a), cross(a, b)) * side, nearer, abs(height), any(is_beyond) && !all(is_beyond));
}

fn length_across(half_plane: vec3f) -> f32 {
    return length(half_plane.xy);
}

fn widened(half_plane: vec3f, margin: f32) -> vec3f {
    return half_plane + vec3f(0.0, 0.0, margin * length_across(half_plane));
}

fn misses_disc(seen: Projection) -> bool {
    return holds_disc(-seen.edges[0]) | holds_disc(-seen.edges[1]) | holds_disc(-seen.edges[2]) | holds_disc(-seen.nearer);
}

fn covers_disc(seen: Projection) -> bool {
    return holds_disc(seen.edges[0]) & holds_disc(seen.edges[1]) & holds_disc(seen.edges[2]) & holds_disc(seen.nearer);
}

fn samples_behind(seen: Projection) -> vec2u {
    return samples_in(seen.edges[0]) & samples_in(seen.edges[1]) & samples_in(seen.edges[2]) & samples_in(seen.nearer);
}

// The samples that a triangle which cuts the disc hides from the disc's centre.
fn samples_cut_off(seen: Projection) -> vec2u {
    let nearer = seen.nearer * select(1.0, -1.0, seen.nearer.z < 0.0);
    let across = transpose(seen.edges);
    let x = nearer.z * across[0] - nearer.x * across[2];
    let y = nearer.z * across[1] - nearer.y * across[2];
    // The table rounds, so the pieces of a wall overlap a little, and leave no gap to what lies straight behind them.
    let margins = TABLE_ROUNDING * (abs(x) + abs(y));
    let beyond = vec3f(0.0, 0.0, select(TABLE_ROUNDING * length_across(nearer), 0.0, seen.nearer.z < 0.0)) - nearer;
    let sides = transpose(mat3x3f(x, y, margins));
    return samples_in(beyond) & samples_in(sides[0]) & samples_in(sides[1]) & samples_in(sides[2]);
}

// Of the second and third corners, where the ray to a point of the disc meets the triangle.
fn weights_towards(seen: Projection, point: vec2f) -> vec2f {
    let weights = max(vec3f(point, 1.0) * seen.edges, vec3f(1e-36));
    return weights.yz / (weights.x + weights.y + weights.z);
}

// What a cone carries through the hierarchy.
struct Progress {
    open: vec2u,
    filters: Filters,
    // One that hides the whole disc, once that is found.
    occluder: Hit,
    // How many solid triangles have hidden samples.
    solids: u32,
}

const SOLIDS_ROUND_A_CORNER = 3u;

fn is_solid(triangle: u32) -> bool {
    return !TESTS_MATERIALS || (material_flags(triangles[triangle].material) & (MASKED | SHADOWLESS | TRANSLUCENT)) == 0u;
}

// Takes in a solid triangle, and gives the samples that any other would hide.
fn meet_cone(progress: ptr<function, Progress>, instance: u32, triangle: u32, cone: LocalCone, length: f32) -> vec2u {
    var seen = project(triangle, cone, length);
    if misses_disc(seen) {
        return vec2u(0u);
    }
    if HAS_AREA_LIGHTS && is_true_outline {
        // So that the table's rounding lets no light past a wall that meets the light's rim.
        let margin = f32(seen.straddles_disc) * TABLE_ROUNDING;
        seen.nearer = widened(seen.nearer, margin);
        seen.edges = mat3x3f(widened(seen.edges[0], margin), widened(seen.edges[1], margin), widened(seen.edges[2], margin));
    } else if seen.straddles_disc && !holds_disc(seen.nearer) && is_solid(triangle) {
        (*progress).open &= ~samples_cut_off(seen);
    }
    var hidden = (*progress).open & samples_behind(seen);
    if cone_start > 0.0 {
        hidden &= ~samples_in(seen.nearer + vec3f(0.0, 0.0, seen.height / length - seen.height / cone_start));
    }
    if is_empty(hidden) || !is_solid(triangle) {
        return hidden;
    }
    (*progress).open ^= hidden;
    (*progress).solids++;
    if covers_disc(seen) {
        (*progress).occluder = Hit(0.0, instance, triangle);
    }
    return vec2u(0u);
}

// Takes in a triangle that lies before the samples `hidden`, and may let them through.
fn pass_through(progress: ptr<function, Progress>, triangle: u32, seen: Projection, hidden: vec2u) {
    let material = triangles[triangle].material;
    let flags = material_flags(material) & (SHADOWLESS | TRANSLUCENT);
    if flags == 0u && !stops_at_cut_outs {
        (*progress).open ^= samples_on_solid(triangle, material, seen.edges, hidden);
    } else if FILTERS_LIGHT && flags == TRANSLUCENT {
        // The first sample is the nearest to the disc's centre.
        let weights = weights_towards(seen, spiral_at(first_sample(hidden)));
        let transmittance = transmittance_at(triangle, material, weights);
        (*progress).filters = with_filter((*progress).filters, hidden, transmittance, (*progress).open);
    }
}

// A cone to a sun ends where the scene does.
fn length_of(cone: Cone) -> f32 {
    let in_scene = min(cone.axis.length, frame.scene_radius + length(cone.axis.origin));
    return select(in_scene, cone.axis.length, HAS_AREA_LIGHTS && is_true_outline);
}

// What a cone may cost, counted in nodes.
const UNLIMITED_STEPS = 0x7fffffff;
const SHORT_STEPS = 48;
const STEPS_A_TRIANGLE = 1;
const STEPS_A_CUT_OUT = 16;

// Lanes wait for one another for no more than so many nodes before a leaf, and leaves before a cut-out.
const NODES_A_LEAF = 3u;
const LEAVES_A_ROUND = 4u;

struct ConePassage {
    // The light is the mean over the risen samples.
    passage: Passage,
    // False if it ran out of steps.
    is_finished: bool,
}

struct ConeWalk {
    progress: Progress,
    is_finished: bool,
    steps_left: i32,
}

fn walk_cone(cone: Cone, layers: u32, risen: vec2u, most_steps: i32) -> ConeWalk {
    var progress = Progress(risen, no_filters(), Hit(0.0, NONE, NONE), 0u);
    let length = length_of(cone);
    var slabs = cone_slabs(cone.axis.origin, cone.axis.direction, cone.radii, length);
    var local: LocalCone;
    let start = start_of_walk(ANY_CASTER);
    var child = select(start.root, NONE, length <= 0.0);
    var height = select(start.height, 0u, length <= 0.0);
    var instance = NONE;
    // The stack's height when the instance was entered.
    var entered = NONE;
    var steps_left = most_steps;
    while (child != NONE || height != 0u) && !is_empty(progress.open) && steps_left > 0 {
        // A lane stops at a triangle that is not solid, so that several take those in together.
        var pending = NONE;
        var hidden = vec2u(0u);
        for (var turn = 0u; (turn < LEAVES_A_ROUND) & (pending == NONE) & ((child != NONE) | (height != 0u)) & !is_empty(progress.open); turn++) {
            if child == NONE {
                if height == entered {
                    slabs = cone_slabs(cone.axis.origin, cone.axis.direction, cone.radii, length);
                    entered = NONE;
                }
                height--;
                child = node_stack[height];
            }
            if is_instance(child) {
                instance = child - ITEM;
                child = NONE;
                if (instances[instance].flags & layers) != 0u {
                    let rows = instances[instance].object_from_world;
                    local = cone_in(instance, cone);
                    let radii = mat2x3f(times(rows, cone.radii[0]), times(rows, cone.radii[1]));
                    slabs = cone_slabs(local.apex, times(rows, cone.axis.direction), radii, length);
                    child = instances[instance].root;
                    entered = height;
                }
            }
            for (var node = 0u; (node < NODES_A_LEAF) & (child < LEAF); node++) {
                let met = children_in_cone(child, slabs, length);
                steps_left--;
                child = met.w;
                if met.z != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.z; }
                if met.y != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.y; }
                if met.x != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.x; }
                if (child == NONE) & (height != 0u) & (height != entered) {
                    height--;
                    child = node_stack[height];
                }
            }
            if is_piece(child) {
                let piece = piece_of(child, layers);
                child = piece.leaf;
                if (child != NONE) & (piece.instance != instance) {
                    instance = piece.instance;
                    local = cone_in(instance, cone);
                }
            }
            while (child >= LEAF) & (child < ITEM) & (pending == NONE) {
                // A leaf counts down through its triangles.
                let triangle = ((child - LEAF) >> 2u) + (child & 3u);
                child = select(child - 1u, NONE, (child & 3u) == 0u);
                steps_left -= STEPS_A_TRIANGLE;
                hidden = meet_cone(&progress, instance, triangle, local, length);
                pending = select(triangle, NONE, is_empty(hidden));
            }
        }
        if TESTS_MATERIALS && pending != NONE {
            if (material_flags(triangles[pending].material) & MASKED) != 0u {
                steps_left = select(steps_left - STEPS_A_CUT_OUT, 0, stops_at_cut_outs);
            }
            if steps_left > 0 {
                pass_through(&progress, pending, project(pending, local, length), hidden);
            }
        }
    }
    // The table's rounding can let one sample slip between the triangles round a corner.
    let is_stray = progress.solids >= SOLIDS_ROUND_A_CORNER && is_empty(without_first(progress.open)) && sample_count(risen) > 0.5 * f32(DISC_SAMPLES);
    let is_finished = steps_left > 0 || is_empty(progress.open);
    progress.open = select(progress.open, vec2u(0u), is_stray);
    return ConeWalk(progress, is_finished, steps_left);
}

fn trace_cone(cone: Cone, layers: u32, risen: vec2u, most_steps: i32) -> ConePassage {
    let walked = walk_cone(cone, layers, risen, most_steps);
    let light = filtered_light(walked.progress.filters, walked.progress.open) / max(sample_count(risen), 1.0);
    return ConePassage(Passage(walked.progress.occluder, light), walked.is_finished);
}
