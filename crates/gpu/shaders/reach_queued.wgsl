// Works through the shadow tests that were put off.

import package::lib::cone::{SHORT_STEPS, UNLIMITED_STEPS};
import package::lib::counters::counters;
import package::lib::mask_layout::TILE_RECEIVERS;
import package::lib::math::{item_index, GROUPS_A_ROW, GROUP_ITEMS};
import package::lib::queue::{
    capacity_word, is_queued, leave_to_ray, length_word, must_be_short, queue_length, queued_task,
    BY_CONE, BY_RAY, WORDS_AN_ENTRY,
};
import package::lib::reach_pass::{masks, add_visibility, light_in_slot};
import package::lib::shadow_tests::{add_cone, visibility_by_few_rays};

// The workgroups of the passes over the queue.
@group(0) @binding(0) var<storage, read_write> queue_groups: array<u32>;

// It gets the words that the band's masks have left.
@compute @workgroup_size(1)
fn queue_open() {
    let used = TILE_RECEIVERS * min(atomicLoad(&counters.band_words), capacity_word() / TILE_RECEIVERS);
    atomicStore(&masks[capacity_word()], (capacity_word() - used) / WORDS_AN_ENTRY);
    atomicStore(&masks[length_word()], 0u);
}

@compute @workgroup_size(1)
fn queue_close() {
    let wanted = atomicLoad(&masks[length_word()]) / (TILE_RECEIVERS / WORDS_AN_ENTRY) + 1u;
    atomicMax(&counters.most_band_words, atomicLoad(&counters.band_words) + wanted);
    let groups = (queue_length() + GROUP_ITEMS - 1u) / GROUP_ITEMS;
    queue_groups[0] = min(groups, GROUPS_A_ROW);
    queue_groups[1] = (groups + GROUPS_A_ROW - 1u) / GROUPS_A_ROW;
    queue_groups[2] = 1u;
}

@compute @workgroup_size(64)
fn reach_by_queued_rays(@builtin(global_invocation_id) id: vec3u) {
    if is_queued(item_index(id), BY_RAY) {
        let task = queued_task(item_index(id));
        add_visibility(task, task.first_slot, visibility_by_few_rays(task, light_in_slot(task, task.first_slot)));
    }
}

@compute @workgroup_size(64)
fn reach_by_queued_cones(@builtin(global_invocation_id) id: vec3u) {
    if is_queued(item_index(id), BY_CONE) {
        let task = queued_task(item_index(id));
        if !add_cone(task, task.first_slot, select(UNLIMITED_STEPS, SHORT_STEPS, must_be_short(item_index(id)))) {
            leave_to_ray(item_index(id), task.first_slot);
        }
    }
}
