// Writes each pixel's mask with the device's own ray queries.

import package::lib::cells::lists;
import package::lib::frame::{has, item_index, Ray, ALPHA};
import package::lib::light::{lights, caster_layers, incident, ray_count, soft_ray, CASTS_SHADOW};
import package::lib::mask::combine;
import package::lib::reach_pass::{facing_slots, slots_a_word, store_word, task_of};
import package::lib::scene::{mesh_draws, placements};
import package::lib::trace::{counts, ANY_CASTER};

enable wgpu_ray_query;

// Vulkan's `VkAccelerationStructureInstanceKHR`.
struct QueryInstance {
    world_from_object: array<vec4f, 3>,
    // The mesh's index, and the layers in the top byte.
    mesh: u32,
    flags: u32,
    address: vec2u,
}

@group(0) @binding(0) var structure: acceleration_structure;
@group(0) @binding(0) var<storage> mesh_addresses: array<vec2u>;
@group(0) @binding(0) var<storage, read_write> query_instances: array<QueryInstance>;

struct Place {
    instances: u32,
}

var<immediate> place: Place;

@compute @workgroup_size(64)
fn place_for_queries(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index < place.instances {
        let placement = placements[index];
        let address = select(mesh_addresses[placement.mesh], vec2u(0u), placement.flags == 0u);
        query_instances[index] = QueryInstance(placement.world_from_object, placement.mesh | (placement.flags << 24u), 0u, address);
    }
}

fn query_is_clear(ray: Ray, layers: u32) -> bool {
    var query: ray_query;
    let flags = RAY_FLAG_TERMINATE_ON_FIRST_HIT | select(RAY_FLAG_FORCE_OPAQUE, RAY_FLAG_FORCE_NO_OPAQUE, has(ALPHA));
    rayQueryInitialize(&query, structure, RayDesc(flags, layers, 0.0, max(ray.length, 0.0), ray.origin, ray.direction));
    while rayQueryProceed(&query) {
        let hit = rayQueryGetCandidateIntersection(&query);
        if counts(mesh_draws[hit.instance_custom_data].first_triangle + hit.primitive_index, hit.barycentrics, true, ANY_CASTER) {
            rayQueryConfirmIntersection(&query);
        }
    }
    return rayQueryGetCommittedIntersection(&query).kind == RAY_QUERY_INTERSECTION_NONE;
}

@compute @workgroup_size(8, 8)
fn reach_by_queries(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id);
    for (var first = task.first_slot; first < task.end_slot; first += slots_a_word()) {
        var word = 0u;
        for (var slots = facing_slots(task, first); slots != 0u; slots &= slots - 1u) {
            let slot = first + firstTrailingBit(slots);
            let light = lights[lists[task.list + slot]];
            let arriving = incident(light, task.point.position);
            var blocked = 0u;
            for (var i = 0u; i < ray_count(light) && (light.flags & CASTS_SHADOW) != 0u; i++) {
                blocked += u32(!query_is_clear(soft_ray(light, task.point.position, arriving, i), caster_layers(light)));
            }
            word |= combine(slot, 1.0 - f32(blocked) / f32(ray_count(light)));
        }
        store_word(task, first, word);
    }
}
