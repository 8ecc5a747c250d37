// Cheaper shadows: tests a coarse lattice of pixels, and fills in finer ones wherever their neighbours agree.
//
// One dispatch has the points of one lattice that the next coarser one lacks. It only decides: whatever needs
// a test goes to the queue. The masks have been cleared.

import package::lib::features::{HAS_SOFT_LIGHTS, IS_FAST, LATTICE_TAKES_EMITTERS, LATTICE_TAKES_HARD};
import package::lib::frame::{frame, pixel_size_at};
import package::lib::light::{casts_shadow, is_directional, is_soft, Light};
import package::lib::lights::{lights, faces, is_far_emitter, strength_at, WEAK_STRENGTH};
import package::lib::math::{greatest, TILE_SIDE};
import package::lib::outline::is_emitter;
import package::lib::queue::{put_off, BY_CONE, BY_RAY, IF_SHORT};
import package::lib::reach_pass::{
    params, add_visibility, light_in_slot, stored_visibility, task_at, Task,
};
import package::lib::shadow_tests::{cache_blocks_cone, cache_blocks_ray};

const COARSEST_SPACING = 4u;
// From this radius in pixels on, a light's penumbrae are wide enough to be interpolated.
const WIDE_PIXELS = 1.0;
// From this radius on, its shadows have no detail that the coarsest lattice would miss.
const SMOOTH_PIXELS = 2.0;
// The most by which neighbours in a penumbra may differ.
const MOST_SPREAD = 0.4;
const ANY_SPREAD = 2.0;
// In cut-offs: so little of an emitter's light that a pixel may err by it. Among many lights a cut-off is 2% of their mean.
const FAINT_STRENGTH = 2.0;
const FAST_FAINT_STRENGTH = 16.0;
// An emitter of a smaller radius over its distance has penumbrae that a few rays can stand for.
const NARROW_SLOPE = 0.02;
// Neighbours lie on the receiver's surface if their normals have this cosine, and they are no more than so many
// spacings off its plane and away from it.
const LEAST_COSINE = 0.7;
const MOST_HEIGHT = 1.0;
const MOST_DISTANCE = 16.0;

// The two or four points of the coarser lattice around a receiver. Where there are two, each comes twice.
struct Neighbours {
    tasks: array<Task, 4>,
    // 1 for each that lies on the receiver's surface.
    weights: vec4f,
}

fn is_on_surface(task: Task, neighbour: Task) -> bool {
    let spacing = f32(params.spacing) * pixel_size_at(task.receiver.position);
    let offset = neighbour.receiver.position - task.receiver.position;
    let is_near = abs(dot(offset, task.receiver.normal)) <= MOST_HEIGHT * spacing && length(offset) <= MOST_DISTANCE * spacing;
    return neighbour.list_length > 0u && is_near && dot(neighbour.receiver.normal, task.receiver.normal) >= LEAST_COSINE;
}

fn neighbours_of(task: Task) -> Neighbours {
    var around: Neighbours;
    let step = task.at & vec2u(params.spacing);
    let end = min(frame.size, vec2u(frame.size.x, TILE_SIDE * (params.first_row + params.rows)));
    if params.spacing < COARSEST_SPACING && all(task.at + step < end) {
        let low = task.at - step;
        let high = task.at + step;
        around.tasks = array(task_at(low, 0u), task_at(vec2u(high.x, low.y), 0u), task_at(vec2u(low.x, high.y), 0u), task_at(high, 0u));
        around.weights = vec4f(vec4(
            is_on_surface(task, around.tasks[0]), is_on_surface(task, around.tasks[1]),
            is_on_surface(task, around.tasks[2]), is_on_surface(task, around.tasks[3]),
        ));
    }
    return around;
}

// Lists are in the order of their ids.
fn visibility_at(neighbour: Task, task: Task, own_slot: u32) -> vec3f {
    var slot = own_slot;
    if neighbour.list != task.list {
        let light = light_in_slot(task, own_slot);
        slot = 0u;
        for (var count = neighbour.list_length; count > 1u; count -= count / 2u) {
            slot += select(0u, count / 2u, light_in_slot(neighbour, slot + count / 2u) <= light);
        }
        if light_in_slot(neighbour, slot) != light {
            return vec3f(0.0);
        }
    }
    return stored_visibility(neighbour, slot);
}

// Writes the mean of the neighbours on the surface if they are within `spread` of one another, and says whether they were.
fn add_mean(task: Task, slot: u32, around: Neighbours, spread: f32) -> bool {
    var seen: mat4x3f;
    if around.weights.x > 0.0 { seen[0] = visibility_at(around.tasks[0], task, slot); }
    if around.weights.y > 0.0 { seen[1] = visibility_at(around.tasks[1], task, slot); }
    if around.weights.z > 0.0 { seen[2] = visibility_at(around.tasks[2], task, slot); }
    if around.weights.w > 0.0 { seen[3] = visibility_at(around.tasks[3], task, slot); }
    let agree = greatest(max(max(seen[0], seen[1]), max(seen[2], seen[3])) - min(min(seen[0], seen[1]), min(seen[2], seen[3]))) <= spread;
    if agree {
        add_visibility(task, slot, seen * around.weights / dot(around.weights, vec4f(1.0)));
    }
    return agree;
}

fn radius_in_pixels(light: Light, position: vec3f) -> f32 {
    // How wide a sun's penumbra is depends on its occluder alone.
    return select(light.radius / pixel_size_at(position), WIDE_PIXELS, is_directional(light));
}

// How one light's shadow may be had at one point.
struct Leeway {
    // From the neighbours, if they are within `spread` of one another.
    may_blend: bool,
    spread: f32,
    // Otherwise.
    way_to_test: u32,
}

fn leeway_for(task: Task, around: Neighbours, light: Light, is_cone: bool) -> Leeway {
    let radius = select(0.0, radius_in_pixels(light, task.receiver.position), is_cone);
    let is_wide = radius >= WIDE_PIXELS;
    // Only a cone that others will be filled in from is worth any cost.
    let cone = BY_CONE | select(IF_SHORT, 0u, LATTICE_TAKES_EMITTERS || (is_wide && params.spacing > 1u));
    var leeway = Leeway(
        all(around.weights > vec4f(0.0)) && (params.spacing == 1u || radius >= SMOOTH_PIXELS),
        select(0.0, MOST_SPREAD, is_wide),
        select(BY_RAY, cone, is_cone),
    );
    if !is_emitter(light) {
        return leeway;
    }
    let strength = strength_at(task.receiver, light);
    let is_weak = strength < WEAK_STRENGTH && is_far_emitter(task.receiver, light);
    let is_faint = is_weak && strength < select(FAINT_STRENGTH, FAST_FAINT_STRENGTH, IS_FAST);
    if is_faint {
        leeway.may_blend = any(around.weights > vec4f(0.0));
        leeway.spread = ANY_SPREAD;
    } else if !IS_FAST {
        leeway.spread = FAINT_STRENGTH / strength;
    }
    if is_weak && is_cone {
        let looks_small = light.radius < NARROW_SLOPE * distance(light.position, task.receiver.position);
        let is_stray = is_faint && params.spacing < COARSEST_SPACING;
        leeway.way_to_test = select(BY_CONE, BY_RAY, looks_small || is_stray);
    }
    return leeway;
}

@compute @workgroup_size(8, 8)
fn reach_by_lattice(@builtin(global_invocation_id) id: vec3u) {
    let at = params.spacing * id.xy + vec2u(0u, TILE_SIDE * params.first_row);
    let is_coarser = params.spacing < COARSEST_SPACING && all(id.xy % 2u == vec2u(0u));
    if is_coarser || any(at >= frame.size) || at.y >= TILE_SIDE * (params.first_row + params.rows) {
        return;
    }
    let task = task_at(at, 0u);
    if task.list_length == 0u {
        return;
    }
    let around = neighbours_of(task);
    for (var slot = 0u; slot < min(task.end_slot, task.list_length); slot++) {
        let index = light_in_slot(task, slot);
        let light = lights[index];
        let is_taken = select(LATTICE_TAKES_HARD || is_soft(light), is_emitter(light) && is_soft(light), LATTICE_TAKES_EMITTERS);
        if !is_taken || !faces(light, task.receiver) {
            continue;
        }
        if !casts_shadow(light) {
            add_visibility(task, slot, vec3f(1.0));
            continue;
        }
        let is_cone = HAS_SOFT_LIGHTS && is_soft(light);
        let leeway = leeway_for(task, around, light, is_cone);
        if leeway.may_blend && add_mean(task, slot, around, leeway.spread) {
            continue;
        }
        let is_blocked = (is_cone && cache_blocks_cone(task, index)) || (!is_cone && cache_blocks_ray(task, index));
        if !is_blocked {
            put_off(task, slot, leeway.way_to_test);
        }
    }
}
