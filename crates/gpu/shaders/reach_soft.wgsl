// Adds the lights that have a radius to each receiver's mask, by cones or ray by ray. Only the part of a
// light that is above the receiver's horizon counts.

import package::lib::cone::{cone_in, covers_disc, is_solid, length_of, project, trace_cone};
import package::lib::disc::{samples_in, spiral_point};
import package::lib::frame::frame;
import package::lib::light::{caster_layers, cone_to, incident, Cone};
import package::lib::lights::lights;
import package::lib::math::Ray;
import package::lib::occluder_cache::{cache_occluder, cached_instance, cached_triangle, is_current, occluder_texel};
import package::lib::reach_pass::{add_visibility, facing_slots, light_in_slot, task_of, Task, BATCH_SLOTS, SOFT};
import package::lib::trace::passage_along;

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

@compute @workgroup_size(8, 8)
fn reach_by_cones(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id);
    for (var first = task.first_slot; first < task.end_slot; first += BATCH_SLOTS) {
        for (var slots = past_cached_occluders(task, first, facing_slots(task, first, SOFT)); slots != 0u; slots &= slots - 1u) {
            let slot = first + firstTrailingBit(slots);
            let light = light_in_slot(task, slot);
            let cone = cone_of(task, light);
            let passage = trace_cone(cone, caster_layers(lights[light]), samples_in(horizon_of(task, cone)));
            cache_occluder(occluder_texel(task.at, light), passage.occluder.instance, passage.occluder.triangle);
            add_visibility(task, slot, passage.light);
        }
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
