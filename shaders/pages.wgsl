// Decides which pages a frame needs, which of those the pool has, and where the others go.

import package::lib::cells::{lists, pixel_lists};
import package::lib::frame::{counters, frame, item_index, pixel_index, NONE};
import package::lib::light::{lights, Light, CASTS_SHADOW};
import package::lib::light_tree::{boxes_in, next_light};
import package::lib::page_pool::{
    held, pages, page_jobs, page_state, page_words, entry_at, table_length, want, Held, CROWDED,
};
import package::lib::pages::{
    farness, is_parallel, level_for, levels_lost, locate, page_hash, page_view, parent, LEVELS, LEFT_TO_RAYS, PAGE_PROBES,
    SIDE, UNPLACED,
};
import package::lib::receiver::{faces, point_at};

// The least and the greatest corner of each box in which casters have changed.
@group(0) @binding(0) var<storage> changes: array<vec4f>;
// Empty places from the front, idle ones from the back.
@group(0) @binding(0) var<storage, read_write> free_places: array<u32>;

@compute @workgroup_size(8, 8)
fn pages_want(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let list = pixel_lists[pixel_index(id.xy)];
    let point = point_at(pixel_index(id.xy));
    for (var entry = list.x; entry < list.x + list.y; entry++) {
        let index = lists[entry];
        let light = lights[index];
        if faces(light, point) && (light.flags & CASTS_SHADOW) != 0u {
            let level = level_for(index, light, point.position, point.normal);
            if level != NONE {
                want(locate(index, light, point.position, level).key, 0u);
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
    if needed > pages.pool {
        atomicMax(&page_state.shortage, shortage + 1u);
    }
}

fn lacks_place(entry: vec4u) -> bool {
    if entry.w < UNPLACED || entry.w == NONE {
        return false;
    }
    let lost = levels_lost(farness(lights[entry.x >> 8u]), atomicLoad(&page_state.shortage));
    return (entry.w & (1u << lost)) == 0u;
}

fn as_held(key: vec3u) -> Held {
    let light = lights[key.x >> 8u];
    return Held(key, light.flags, select(light.position, light.direction, is_parallel(light)), light.reach);
}

fn meets(plane: vec4f, least: vec3f, most: vec3f) -> bool {
    return dot(plane, vec4f(select(least, most, plane.xyz > vec3f(0.0)), 1.0)) >= 0.0;
}

fn is_stale(page: Held) -> bool {
    if (page.key.x >> 8u) >= pages.lights {
        return true;
    }
    let now = as_held(page.key);
    if any(now.pose != page.pose) || now.reach != page.reach || now.flags != (page.flags & ~CROWDED) {
        return true;
    }
    let view = page_view(lights[page.key.x >> 8u], page.key);
    var search = boxes_in(pages.root, view.apex - view.reach, view.apex + view.reach);
    for (var change = next_light(&search); change != NONE; change = next_light(&search)) {
        let least = changes[2u * change].xyz - view.apex;
        let most = changes[2u * change + 1u].xyz - view.apex;
        let far_sides = f32(SIDE) * view.w;
        if length(clamp(vec3f(0.0), least, most)) <= view.reach && meets(view.x, least, most) && meets(view.y, least, most)
            && meets(far_sides - view.x, least, most) && meets(far_sides - view.y, least, most) {
            return true;
        }
    }
    return false;
}

// One thread for each place of the pool.
@compute @workgroup_size(64)
fn pages_keep(@builtin(global_invocation_id) id: vec3u) {
    let place = item_index(id);
    if place >= pages.pool {
        return;
    }
    let page = held[place];
    if page.key.x == NONE || is_stale(page) {
        held[place].key.x = NONE;
        free_places[atomicAdd(&page_state.empty, 1u)] = place;
        return;
    }
    for (var probe = 0u; probe < PAGE_PROBES; probe++) {
        let at = (page_hash(page.key) + probe) & (table_length() - 1u);
        let entry = entry_at(at);
        if all(entry.xyz == page.key) && lacks_place(entry) {
            atomicStore(&page_words[4u * at + 3u], select(place, LEFT_TO_RAYS, (page.flags & CROWDED) != 0u));
            atomicAdd(&counters.pages_needed, 1u);
            return;
        }
        if entry.x == NONE {
            break;
        }
    }
    free_places[pages.pool - 1u - atomicAdd(&page_state.idle, 1u)] = place;
}

@compute @workgroup_size(64)
fn pages_place(@builtin(global_invocation_id) id: vec3u) {
    let at = item_index(id);
    if at >= table_length() || !lacks_place(entry_at(at)) {
        return;
    }
    atomicAdd(&counters.pages_needed, 1u);
    let job = atomicAdd(&counters.pages_absent, 1u);
    if job < pages.most_drawn {
        let empty = atomicLoad(&page_state.empty);
        let place = free_places[select(pages.pool - 1u - (job - empty), job, job < empty)];
        held[place] = as_held(entry_at(at).xyz);
        page_jobs[job] = vec2u(place, at);
        atomicStore(&page_words[4u * at + 3u], place);
    }
}
