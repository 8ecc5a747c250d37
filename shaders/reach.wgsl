// Writes each pixel's mask, with a ray to each light that faces it and casts a shadow.

import package::lib::cells::lists;
import package::lib::frame::{has, NONE, SHADOWS, SOFT};
import package::lib::light::{lights, caster_layers, incident, shadow_ray, CASTS_SHADOW};
import package::lib::mask::combine;
import package::lib::reach_pass::{facing_slots, task_of, slots_a_word, store_word, Task};
import package::lib::suspects::{suspects, is_guilty, suspect_index};
import package::lib::trace::{trace, traced_share, ANY_CASTER};

// Those of `slots` whose light no suspect blocks. All are tried first, so that the searches that
// remain run side by side.
fn unproven(task: Task, first: u32, slots: u32) -> u32 {
    var left = slots;
    for (var rest = slots; rest != 0u; rest &= rest - 1u) {
        let id = lists[task.list + first + firstTrailingBit(rest)];
        let suspect = suspects[suspect_index(task.pixel, id)];
        if suspect.x != NONE && (lights[id].flags & CASTS_SHADOW) != 0u {
            let ray = shadow_ray(task.point.position, incident(lights[id], task.point.position));
            left ^= u32(is_guilty(suspect, ray, caster_layers(lights[id]))) << firstTrailingBit(rest);
        }
    }
    return left;
}

fn share_of(task: Task, id: u32) -> f32 {
    let light = lights[id];
    if !has(SHADOWS) || (light.flags & CASTS_SHADOW) == 0u {
        return 1.0;
    }
    let arriving = incident(light, task.point.position);
    if has(SOFT) {
        return traced_share(light, task.point.position, arriving);
    }
    let hit = trace(shadow_ray(task.point.position, arriving), 0.0, caster_layers(light), ANY_CASTER);
    let at = suspect_index(task.pixel, id);
    if hit.instance != NONE || suspects[at].x != NONE {
        suspects[at] = vec2u(hit.instance, hit.triangle);
    }
    return f32(hit.instance == NONE);
}

@compute @workgroup_size(8, 8)
fn reach_by_rays(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id);
    for (var first = task.first_slot; first < task.end_slot; first += slots_a_word()) {
        var slots = facing_slots(task, first);
        if has(SHADOWS) && !has(SOFT) {
            slots = unproven(task, first, slots);
        }
        var word = 0u;
        for (; slots != 0u; slots &= slots - 1u) {
            let slot = first + firstTrailingBit(slots);
            word |= combine(slot, share_of(task, lists[task.list + slot]));
        }
        store_word(task, first, word);
    }
}
