// Writes each receiver's mask, with a ray to each hard light that faces it and casts a shadow.

import package::lib::features::HAS_SHADOWS;
import package::lib::light::casts_shadow;
import package::lib::lights::lights;
import package::lib::reach_pass::{
    begin_batch, end_batch, facing_slots, light_in_slot, set_visibility, task_of, Task, BATCH_SLOTS, HARD,
};
import package::lib::shadow_tests::{cache_blocks_ray, visibility_by_ray};

// Those of `slots` whose light no cached occluder blocks. All are tried first, so that the searches that
// remain run side by side.
fn past_cached_occluders(task: Task, first: u32, slots: u32) -> u32 {
    var left = slots;
    for (var untried = slots; untried != 0u; untried &= untried - 1u) {
        let id = light_in_slot(task, first + firstTrailingBit(untried));
        left ^= u32(casts_shadow(lights[id]) && cache_blocks_ray(task, id)) << firstTrailingBit(untried);
    }
    return left;
}

fn visibility_of(task: Task, id: u32) -> vec3f {
    if !HAS_SHADOWS || !casts_shadow(lights[id]) {
        return vec3f(1.0);
    }
    return visibility_by_ray(task, id);
}

@compute @workgroup_size(8, 8)
fn reach_by_rays(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id);
    for (var first = task.first_slot; first < task.end_slot; first += BATCH_SLOTS) {
        var slots = facing_slots(task, first, HARD);
        if HAS_SHADOWS {
            slots = past_cached_occluders(task, first, slots);
        }
        begin_batch(task, first);
        for (; slots != 0u; slots &= slots - 1u) {
            let slot = first + firstTrailingBit(slots);
            set_visibility(task, slot, visibility_of(task, light_in_slot(task, slot)));
        }
        end_batch(task, first);
    }
}
