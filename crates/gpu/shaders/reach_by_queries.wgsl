// Writes each receiver's mask with the device's own ray queries.

import package::lib::bvh::{instances, nodes};
import package::lib::features::TESTS_MATERIALS;
import package::lib::light::{caster_layers, casts_shadow};
import package::lib::lights::{lights, ray_to};
import package::lib::math::Ray;
import package::lib::reach_pass::{begin_batch, end_batch, facing_slots, light_in_slot, set_visibility, task_of, BATCH_SLOTS, HARD};
import package::lib::trace::{counts, distance_to_plane, passed_light, start_filtering, ANY_CASTER_PAST_FILTERS};

enable wgpu_ray_query;

@group(0) @binding(0) var structure: acceleration_structure;

fn triangle_of(hit: RayIntersection) -> u32 {
    return nodes[instances[hit.instance_index].root].first_triangle_below + hit.primitive_index;
}

// The device's rounding lets a ray meet the vast triangle that it starts just above.
fn lies_ahead(ray: Ray, hit: RayIntersection) -> bool {
    return distance_to_plane(ray, hit.instance_index, triangle_of(hit)) > 0.0;
}

fn queried_visibility(ray: Ray, layers: u32) -> vec3f {
    start_filtering();
    var query: ray_query;
    var checks_each_hit = TESTS_MATERIALS;
    var is_blocked = false;
    loop {
        let flags = RAY_FLAG_TERMINATE_ON_FIRST_HIT | select(RAY_FLAG_FORCE_OPAQUE, RAY_FLAG_FORCE_NO_OPAQUE, checks_each_hit);
        rayQueryInitialize(&query, structure, RayDesc(flags, layers, 0.0, max(ray.length, 0.0), ray.origin, ray.direction));
        while rayQueryProceed(&query) {
            let hit = rayQueryGetCandidateIntersection(&query);
            if lies_ahead(ray, hit) && counts(triangle_of(hit), hit.barycentrics, hit.t, true, ANY_CASTER_PAST_FILTERS) {
                rayQueryConfirmIntersection(&query);
            }
        }
        let found = rayQueryGetCommittedIntersection(&query);
        is_blocked = found.kind != RAY_QUERY_INTERSECTION_NONE;
        if !is_blocked || checks_each_hit || lies_ahead(ray, found) {
            break;
        }
        checks_each_hit = true;
    }
    return select(passed_light, vec3f(0.0), is_blocked);
}

@compute @workgroup_size(8, 8)
fn reach_by_queries(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id);
    for (var first = task.first_slot; first < task.end_slot; first += BATCH_SLOTS) {
        begin_batch(task, first);
        for (var slots = facing_slots(task, first, HARD); slots != 0u; slots &= slots - 1u) {
            let slot = first + firstTrailingBit(slots);
            let light = lights[light_in_slot(task, slot)];
            var visibility = vec3f(1.0);
            if casts_shadow(light) {
                visibility = queried_visibility(ray_to(light, task.receiver), caster_layers(light));
            }
            set_visibility(task, slot, visibility);
        }
        end_batch(task, first);
    }
}
