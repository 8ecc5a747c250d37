// Writes each receiver's mask, with a ray to each light that faces it and casts a shadow.

import package::lib::features::{HAS_SHADOWS, HAS_SOFT_LIGHTS};
import package::lib::frame::frame;
import package::lib::light::{caster_layers, casts_shadow, incident, shadow_ray};
import package::lib::lights::lights;
import package::lib::math::NONE;
import package::lib::occluder_cache::{cache_occluder, cached_instance, cached_triangle, occluder_texel, occludes};
import package::lib::reach_pass::{facing_slots, light_in_slot, slot_bits, slots_a_word, store_word, task_of, Task};
import package::lib::trace::{trace, traced_visibility, ANY_CASTER};

// Those of `slots` whose light no cached occluder blocks. All are tried first, so that the searches that
// remain run side by side.
fn past_cached_occluders(task: Task, first: u32, slots: u32) -> u32 {
    var left = slots;
    for (var untried = slots; untried != 0u; untried &= untried - 1u) {
        let id = light_in_slot(task, first + firstTrailingBit(untried));
        let texel = occluder_texel(task.at, id);
        let instance = cached_instance(texel);
        let triangle = cached_triangle(texel);
        if instance < frame.instances && casts_shadow(lights[id]) {
            let ray = shadow_ray(task.receiver.position, incident(lights[id], task.receiver.position));
            left ^= u32(occludes(instance, triangle, ray, caster_layers(lights[id]))) << firstTrailingBit(untried);
        }
    }
    return left;
}

fn visibility_of(task: Task, id: u32) -> f32 {
    let light = lights[id];
    if !HAS_SHADOWS || !casts_shadow(light) {
        return 1.0;
    }
    let arriving = incident(light, task.receiver.position);
    if HAS_SOFT_LIGHTS {
        return traced_visibility(light, task.receiver.position, arriving);
    }
    let hit = trace(shadow_ray(task.receiver.position, arriving), 0.0, caster_layers(light), ANY_CASTER);
    let texel = occluder_texel(task.at, id);
    if hit.instance != NONE || cached_instance(texel) != NONE {
        cache_occluder(texel, hit.instance, hit.triangle);
    }
    return f32(hit.instance == NONE);
}

@compute @workgroup_size(8, 8)
fn reach_by_rays(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id);
    for (var first = task.first_slot; first < task.end_slot; first += slots_a_word()) {
        var slots = facing_slots(task, first);
        if HAS_SHADOWS && !HAS_SOFT_LIGHTS {
            slots = past_cached_occluders(task, first, slots);
        }
        var word = 0u;
        for (; slots != 0u; slots &= slots - 1u) {
            let slot = first + firstTrailingBit(slots);
            word |= slot_bits(slot, visibility_of(task, light_in_slot(task, slot)));
        }
        store_word(task, first, word);
    }
}
