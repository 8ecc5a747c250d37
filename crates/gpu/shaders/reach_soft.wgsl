// Adds the lights that have a radius to each receiver's mask, by cones or ray by ray.
//
// A few cones in leaves or fine detail cost a hundred times what their neighbours do, and would leave those idle.
// They are put off to the queue, which also keeps cut-outs out of this shader.

import package::lib::area_rays::area_by_rays;
import package::lib::cone::{stops_at_cut_outs, SHORT_STEPS};
import package::lib::disc::spiral_point;
import package::lib::features::{IN_SOFTWARE, QUEUES_EMITTERS};
import package::lib::frame::{frame, pixel_size_at};
import package::lib::light::{caster_layers, incident, is_area, is_directional, Cone};
import package::lib::lights::{lights, is_far_emitter, strength_at, WEAK_STRENGTH};
import package::lib::math::{Ray, NONE};
import package::lib::outline::is_emitter;
import package::lib::queue::{put_off, BY_CONE, BY_RAY};
import package::lib::reach_pass::{add_visibility, facing_slots, light_in_slot, reloaded, task_of, Task, BATCH_SLOTS, SOFT};
import package::lib::shadow_tests::{add_cone, cache_blocks_cone, cone_of, horizon_of};
import package::lib::trace::{passage_along, trace, ANY_UNCUT_CASTER};

// Neighbouring cones differ where the light is fewer pixels away than this.
const COHERENT_PIXELS = 100.0;
// Where they are alike, they stay together for so many steps.
const COHERENT_STEPS = 96;
// What shades a point from a sun is taken to be so many cells away.
const SUN_CELLS = 2.0;

// Those of `slots` whose light no cached occluder hides whole.
fn past_cached_occluders(task: Task, first: u32, slots: u32) -> u32 {
    var left = slots;
    for (var untried = slots; untried != 0u; untried &= untried - 1u) {
        left ^= u32(cache_blocks_cone(task, light_in_slot(task, first + firstTrailingBit(untried)))) << firstTrailingBit(untried);
    }
    return left;
}

// Puts off the emitters among `slots`, and gives the others.
fn past_emitters(task: Task, first: u32, slots: u32) -> u32 {
    var left = slots;
    for (var untried = slots; untried != 0u; untried &= untried - 1u) {
        let slot = first + firstTrailingBit(untried);
        let light = lights[light_in_slot(task, slot)];
        if is_emitter(light) {
            let is_weak = is_far_emitter(task.receiver, light) && strength_at(task.receiver, light) < WEAK_STRENGTH;
            put_off(task, slot, select(BY_CONE, BY_RAY, is_weak));
            left ^= 1u << (slot - first);
        }
    }
    return left;
}

// Gives those of `slots` that took too many steps.
fn add_short_cones(whole: Task, first: u32, slots: u32) -> u32 {
    var unfinished = 0u;
    for (var left = slots; left != 0u; left &= left - 1u) {
        let slot = first + firstTrailingBit(left);
        let task = reloaded(whole, slot);
        let light = lights[light_in_slot(task, slot)];
        let distance = select(incident(light, task.receiver.position).distance, SUN_CELLS * frame.cell_size, is_directional(light));
        let is_coherent = distance > COHERENT_PIXELS * pixel_size_at(task.receiver.position);
        unfinished |= u32(!add_cone(task, slot, select(SHORT_STEPS, COHERENT_STEPS, is_coherent))) << (slot - first);
    }
    return unfinished;
}

@compute @workgroup_size(8, 8)
fn reach_by_cones(@builtin(global_invocation_id) id: vec3u) {
    stops_at_cut_outs = true;
    let whole = task_of(id);
    for (var first = whole.first_slot; first < whole.end_slot; first += BATCH_SLOTS) {
        let task = reloaded(whole, first);
        var slots = past_cached_occluders(task, first, facing_slots(task, first, SOFT));
        if QUEUES_EMITTERS {
            slots = past_emitters(task, first, slots);
        }
        // Lavapipe 22 has turns enough for only one cone an invocation.
        if !IN_SOFTWARE {
            slots = add_short_cones(task, first, slots);
        }
        for (; slots != 0u; slots &= slots - 1u) {
            put_off(task, first + firstTrailingBit(slots), BY_CONE);
        }
    }
}

// Whether a point of a light's disc pokes through a wall.
fn is_cut_off(cone: Cone, point: vec2f, light: u32) -> bool {
    let from_center = Ray(cone.axis.origin + cone.axis.direction * cone.axis.length, cone.radii * point, cone.axis.length);
    return !is_directional(lights[light]) && trace(from_center, 0.0, caster_layers(lights[light]), ANY_UNCUT_CASTER).instance != NONE;
}

fn visibility_by_rays(task: Task, light: u32) -> vec3f {
    if is_area(lights[light]) {
        return area_by_rays(lights[light], task.receiver, 0.0, frame.soft_rays).light;
    }
    let cone = cone_of(task, light);
    let horizon = horizon_of(task, cone);
    var sum = vec3f(0.0);
    var risen = 0.0;
    for (var index = 0u; index < frame.soft_rays; index++) {
        let point = spiral_point(index, frame.soft_rays);
        if dot(horizon, vec3f(point, 1.0)) >= 0.0 {
            let ray = Ray(cone.axis.origin, cone.axis.direction + cone.radii * point, cone.axis.length);
            let passed = passage_along(ray, caster_layers(lights[light])).light;
            if any(passed != vec3f(0.0)) && !is_cut_off(cone, point, light) {
                sum += passed;
            }
            risen += 1.0;
        }
    }
    return sum / max(risen, 1.0);
}

@compute @workgroup_size(8, 8)
fn reach_by_many_rays(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id);
    for (var first = task.first_slot; first < task.end_slot; first += BATCH_SLOTS) {
        for (var slots = facing_slots(task, first, SOFT); slots != 0u; slots &= slots - 1u) {
            let slot = first + firstTrailingBit(slots);
            add_visibility(task, slot, visibility_by_rays(task, light_in_slot(task, slot)));
        }
    }
}
