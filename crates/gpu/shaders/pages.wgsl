// Decides which pages a frame needs, which of those the pool has, and where the others go.

import package::lib::box_tree::{boxes_in, next_box};
import package::lib::counters::counters;
import package::lib::frame::frame;
import package::lib::light::{casts_shadow, incident, is_directional};
import package::lib::lights::{lights, faces};
import package::lib::lists::{light_ids, list_of};
import package::lib::math::{item_index, NONE};
import package::lib::page_pool::{held, page_jobs, page_state, page_words, pool, entry_at, table_length, want, HeldPage, CROWDED};
import package::lib::pages::{
    farness, level_for, levels_lost, locate, page_hash, page_view, parent, LEVELS, LEFT_TO_RAYS, PAGE_PROBES, PAGE_SIDE,
    UNASSIGNED,
};
import package::lib::receivers::{is_grazed, receiver_at};

// The least and the greatest corner of each box in which casters have changed.
@group(0) @binding(0) var<storage> changes: array<vec4f>;
// Empty page indices from the front, idle ones from the back.
@group(0) @binding(0) var<storage, read_write> free_indices: array<u32>;

@compute @workgroup_size(8, 8)
fn pages_want(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let list = list_of(id.xy);
    if list.y == 0u {
        return;
    }
    let receiver = receiver_at(id.xy);
    for (var entry = list.x; entry < list.x + list.y; entry++) {
        let index = light_ids[entry];
        let light = lights[index];
        if faces(light, receiver) && casts_shadow(light) && !is_grazed(receiver, incident(light, receiver.position).towards) {
            let level = level_for(index, light, receiver.position, receiver.normal);
            if level != NONE {
                want(locate(index, light, receiver.position, level).key, 0u);
            }
        }
    }
}

@compute @workgroup_size(64)
fn pages_widen(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) >= table_length() || (atomicLoad(&page_words[4u * item_index(id) + 3u]) & 1u) != 0u {
        return;
    }
    var key = entry_at(item_index(id)).xyz;
    for (var lost = 1u; lost < LEVELS; lost++) {
        key = parent(key);
        want(key, lost);
    }
}

@compute @workgroup_size(64)
fn pages_count(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) >= table_length() {
        return;
    }
    let entry = entry_at(item_index(id));
    for (var bits = ~entry.w; bits != 0u; bits &= bits - 1u) {
        atomicAdd(&page_state.needs[LEVELS * farness(lights[entry.x >> 8u]) + firstTrailingBit(bits)], 1u);
    }
}

// Each thread tries one degree of shortage.
@compute @workgroup_size(64)
fn pages_fit(@builtin(local_invocation_index) shortage: u32) {
    var needed = 0u;
    for (var far = 0u; far < 32u; far++) {
        let lost = levels_lost(far, shortage);
        if lost < LEVELS {
            needed += atomicLoad(&page_state.needs[LEVELS * far + lost]);
        }
    }
    if needed > pool.capacity {
        atomicMax(&page_state.shortage, shortage + 1u);
    }
}

fn lacks_index(entry: vec4u) -> bool {
    if entry.w < UNASSIGNED || entry.w == NONE {
        return false;
    }
    let lost = levels_lost(farness(lights[entry.x >> 8u]), atomicLoad(&page_state.shortage));
    return (entry.w & (1u << lost)) == 0u;
}

fn as_held(key: vec3u) -> HeldPage {
    let light = lights[key.x >> 8u];
    return HeldPage(key, light.flags, select(light.position, light.direction, is_directional(light)), light.range);
}

fn meets(plane: vec4f, least: vec3f, most: vec3f) -> bool {
    return dot(plane, vec4f(select(least, most, plane.xyz > vec3f(0.0)), 1.0)) >= 0.0;
}

fn is_stale(page: HeldPage) -> bool {
    if (page.key.x >> 8u) >= pool.lights {
        return true;
    }
    let now = as_held(page.key);
    if any(now.pose != page.pose) || now.range != page.range || now.flags != (page.flags & ~CROWDED) {
        return true;
    }
    let view = page_view(lights[page.key.x >> 8u], page.key);
    var search = boxes_in(pool.root, view.apex - view.range, view.apex + view.range);
    for (var change = next_box(&search); change != NONE; change = next_box(&search)) {
        let least = changes[2u * change].xyz - view.apex;
        let most = changes[2u * change + 1u].xyz - view.apex;
        let far_sides = f32(PAGE_SIDE) * view.w;
        if length(clamp(vec3f(0.0), least, most)) <= view.range && meets(view.x, least, most) && meets(view.y, least, most)
            && meets(far_sides - view.x, least, most) && meets(far_sides - view.y, least, most) {
            return true;
        }
    }
    return false;
}

// One thread for each page of the pool.
@compute @workgroup_size(64)
fn pages_keep(@builtin(global_invocation_id) id: vec3u) {
    let page_index = item_index(id);
    if page_index >= pool.capacity {
        return;
    }
    let page = held[page_index];
    if page.key.x == NONE || is_stale(page) {
        held[page_index].key.x = NONE;
        free_indices[atomicAdd(&page_state.empty, 1u)] = page_index;
        return;
    }
    for (var probe = 0u; probe < PAGE_PROBES; probe++) {
        let at = (page_hash(page.key) + probe) & (table_length() - 1u);
        let entry = entry_at(at);
        if all(entry.xyz == page.key) && lacks_index(entry) {
            atomicStore(&page_words[4u * at + 3u], select(page_index, LEFT_TO_RAYS, (page.flags & CROWDED) != 0u));
            atomicAdd(&counters.pages_needed, 1u);
            return;
        }
        if entry.x == NONE {
            break;
        }
    }
    free_indices[pool.capacity - 1u - atomicAdd(&page_state.idle, 1u)] = page_index;
}

@compute @workgroup_size(64)
fn pages_assign(@builtin(global_invocation_id) id: vec3u) {
    let at = item_index(id);
    if at >= table_length() || !lacks_index(entry_at(at)) {
        return;
    }
    atomicAdd(&counters.pages_needed, 1u);
    let job = atomicAdd(&counters.pages_absent, 1u);
    if job < pool.most_drawn {
        let empty = atomicLoad(&page_state.empty);
        let page_index = free_indices[select(pool.capacity - 1u - (job - empty), job, job < empty)];
        held[page_index] = as_held(entry_at(at).xyz);
        page_jobs[job] = vec2u(page_index, at);
        atomicStore(&page_words[4u * at + 3u], page_index);
    }
}
