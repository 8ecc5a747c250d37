// Adds the lights that have a radius to each receiver's mask, by cones or ray by ray. Only the part of a
// light that is above the receiver's horizon counts.
//
// A few cones, in leaves or fine detail, cost a hundred times what the others do, and would leave their
// neighbours idle. They are put off to a queue, which a second pass works through with every lane busy.

import package::lib::cone::{cone_in, covers_disc, is_solid, length_of, project, trace_cone, UNLIMITED_STEPS};
import package::lib::disc::{samples_in, spiral_point};
import package::lib::frame::{frame, receiver_index};
import package::lib::light::{caster_layers, cone_to, incident, Cone};
import package::lib::lights::lights;
import package::lib::math::{item_index, Ray, GROUPS_A_ROW, GROUP_ITEMS};
import package::lib::occluder_cache::{cache_occluder, cached_instance, cached_triangle, is_current, occluder_texel};
import package::lib::reach_pass::{
    masks, params, add_visibility, facing_slots, light_in_slot, task_at, task_of, Task, BATCH_SLOTS, SOFT,
};
import package::lib::trace::passage_along;

// A cone that takes more is put off.
const FIRST_STEPS = 64;

// The workgroups of the pass over the queue.
@group(0) @binding(0) var<storage, read_write> queue_groups: array<u32>;

fn cone_of(task: Task, id: u32) -> Cone {
    return cone_to(lights[id], task.receiver.position, incident(lights[id], task.receiver.position));
}

// The half-plane of the disc that is above it. A receiver with no normal sees all.
fn horizon_of(task: Task, cone: Cone) -> vec3f {
    let normal = task.receiver.normal;
    return vec3f(normal * cone.radii, dot(normal, cone.axis.direction) + f32(all(normal == vec3f(0.0))));
}

// Those of `slots` whose light no cached occluder hides whole.
fn past_cached_occluders(task: Task, first: u32, slots: u32) -> u32 {
    var left = slots;
    for (var untried = slots; untried != 0u; untried &= untried - 1u) {
        let id = light_in_slot(task, first + firstTrailingBit(untried));
        let texel = occluder_texel(task.at, id);
        let instance = cached_instance(texel);
        let triangle = cached_triangle(texel);
        if instance < frame.instances && is_current(instance, triangle, caster_layers(lights[id])) {
            let cone = cone_of(task, id);
            let hides = covers_disc(project(triangle, cone_in(instance, cone), length_of(cone))) && is_solid(triangle);
            left ^= u32(hides) << firstTrailingBit(untried);
        }
    }
    return left;
}

// Says whether that many steps were enough.
fn add_cone(task: Task, slot: u32, most_steps: i32) -> bool {
    let light = light_in_slot(task, slot);
    let cone = cone_of(task, light);
    let traced = trace_cone(cone, caster_layers(lights[light]), samples_in(horizon_of(task, cone)), most_steps);
    if traced.is_finished {
        cache_occluder(occluder_texel(task.at, light), traced.passage.occluder.instance, traced.passage.occluder.triangle);
        add_visibility(task, slot, traced.passage.light);
    }
    return traced.is_finished;
}

// The queue is its length, and then a receiver and a slot for each entry.
fn queue_capacity() -> u32 {
    return (arrayLength(&masks) - params.queue - 1u) / 2u;
}

fn queue_length() -> u32 {
    return min(atomicLoad(&masks[params.queue]), queue_capacity());
}

// Gives those of `slots` for which there was no room.
fn put_off(task: Task, first: u32, slots: u32) -> u32 {
    var left = slots;
    for (var entry = atomicAdd(&masks[params.queue], countOneBits(slots)); entry < queue_capacity() && left != 0u; entry++) {
        atomicStore(&masks[params.queue + 2u * entry + 1u], receiver_index(task.at));
        atomicStore(&masks[params.queue + 2u * entry + 2u], first + firstTrailingBit(left));
        left &= left - 1u;
    }
    return left;
}

@compute @workgroup_size(8, 8)
fn reach_by_cones(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id);
    for (var first = task.first_slot; first < task.end_slot; first += BATCH_SLOTS) {
        var slots = past_cached_occluders(task, first, facing_slots(task, first, SOFT));
        for (var most_steps = FIRST_STEPS; slots != 0u; most_steps = UNLIMITED_STEPS) {
            var unfinished = 0u;
            for (; slots != 0u; slots &= slots - 1u) {
                unfinished |= u32(!add_cone(task, first + firstTrailingBit(slots), most_steps)) << firstTrailingBit(slots);
            }
            if unfinished != 0u && most_steps == FIRST_STEPS {
                slots = put_off(task, first, unfinished);
            }
        }
    }
}

@compute @workgroup_size(1)
fn count_long_cones() {
    let groups = (queue_length() + GROUP_ITEMS - 1u) / GROUP_ITEMS;
    queue_groups[0] = min(groups, GROUPS_A_ROW);
    queue_groups[1] = (groups + GROUPS_A_ROW - 1u) / GROUPS_A_ROW;
    queue_groups[2] = 1u;
}

@compute @workgroup_size(64)
fn reach_by_long_cones(@builtin(global_invocation_id) id: vec3u) {
    let entry = item_index(id);
    if entry < queue_length() {
        let receiver = atomicLoad(&masks[params.queue + 2u * entry + 1u]);
        let slot = atomicLoad(&masks[params.queue + 2u * entry + 2u]);
        add_cone(task_at(vec2u(receiver % frame.size.x, receiver / frame.size.x), slot), slot, UNLIMITED_STEPS);
    }
}

fn visibility_by_rays(task: Task, light: u32) -> vec3f {
    let cone = cone_of(task, light);
    let horizon = horizon_of(task, cone);
    var sum = vec3f(0.0);
    var risen = 0.0;
    for (var index = 0u; index < frame.soft_rays; index++) {
        let point = spiral_point(index, frame.soft_rays);
        if dot(horizon, vec3f(point, 1.0)) >= 0.0 {
            let ray = Ray(cone.axis.origin, cone.axis.direction + cone.radii * point, cone.axis.length);
            sum += passage_along(ray, caster_layers(lights[light])).light;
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
