// Writes each receiver's mask with the device's own ray queries.

import package::lib::bvh::{instances, nodes};
import package::lib::features::TESTS_MATERIALS;
import package::lib::light::{caster_layers, casts_shadow, incident, soft_ray};
import package::lib::lights::{lights, ray_count};
import package::lib::math::Ray;
import package::lib::reach_pass::{facing_slots, light_in_slot, slot_bits, slots_a_word, store_word, task_of};
import package::lib::trace::{counts, ANY_CASTER};

enable wgpu_ray_query;

@group(0) @binding(0) var structure: acceleration_structure;

fn query_is_clear(ray: Ray, layers: u32) -> bool {
    var query: ray_query;
    let flags = RAY_FLAG_TERMINATE_ON_FIRST_HIT | select(RAY_FLAG_FORCE_OPAQUE, RAY_FLAG_FORCE_NO_OPAQUE, TESTS_MATERIALS);
    rayQueryInitialize(&query, structure, RayDesc(flags, layers, 0.0, max(ray.length, 0.0), ray.origin, ray.direction));
    while rayQueryProceed(&query) {
        let hit = rayQueryGetCandidateIntersection(&query);
        let triangle = nodes[instances[hit.instance_index].root].first_triangle_below + hit.primitive_index;
        if counts(triangle, hit.barycentrics, true, ANY_CASTER) {
            rayQueryConfirmIntersection(&query);
        }
    }
    return rayQueryGetCommittedIntersection(&query).kind == RAY_QUERY_INTERSECTION_NONE;
}

@compute @workgroup_size(8, 8)
fn reach_by_queries(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id);
    let position = task.receiver.position;
    for (var first = task.first_slot; first < task.end_slot; first += slots_a_word()) {
        var word = 0u;
        for (var slots = facing_slots(task, first); slots != 0u; slots &= slots - 1u) {
            let slot = first + firstTrailingBit(slots);
            let light = lights[light_in_slot(task, slot)];
            let arriving = incident(light, position);
            var blocked = 0u;
            for (var i = 0u; i < ray_count(light) && casts_shadow(light); i++) {
                blocked += u32(!query_is_clear(soft_ray(light, position, arriving, i, ray_count(light)), caster_layers(light)));
            }
            word |= slot_bits(slot, 1.0 - f32(blocked) / f32(ray_count(light)));
        }
        store_word(task, first, word);
    }
}
