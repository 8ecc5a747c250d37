// Writes each pixel's mask from the pool of pages. A second pass, which runs only if it is needed,
// traces rays wherever there is no page.

import package::lib::cells::lists;
import package::lib::frame::{frame, NONE};
import package::lib::light::{lights, incident, Light, CASTS_SHADOW};
import package::lib::mask::combine;
import package::lib::page_pool::page_state;
import package::lib::pages::{
    farness, find_page, half_pages, is_parallel, level_for, levels_lost, locate, near_plane, Spot, LEFT_TO_RAYS, LEVELS, SIDE, STEPS,
};
import package::lib::reach_pass::{masks_out, facing_slots, slots_a_word, store_word, task_of, word_at, word_end};
import package::lib::receiver::{faces, Receiver};
import package::lib::trace::traced_share;

// Reversed depths.
@group(0) @binding(0) var page_pool: texture_depth_2d;

struct Found {
    spot: Spot,
    place: u32,
}

fn page_for(id: u32, light: Light, point: Receiver) -> Found {
    let level = level_for(id, light, point.position, point.normal);
    let lost = levels_lost(farness(light), atomicLoad(&page_state.shortage));
    let spot = locate(id, light, point.position, max(level & 31u, lost) - lost);
    return Found(spot, select(find_page(spot.key), NONE, level == NONE || lost >= LEVELS));
}

// Filters 2 × 2 texels. A caster that lies behind either the point or its plane does not shade it, so
// no bias has to be tuned.
fn mapped_share(light: Light, point: Receiver, found: Found) -> f32 {
    let spot = found.spot;
    let first = min(floor(spot.texel), vec2f(STEPS - 1.0));
    let columns = textureDimensions(page_pool).x / SIDE;
    let at = SIDE * vec2u(found.place % columns, found.place / columns) + vec2u(first);
    let depths = vec4f(
        textureLoad(page_pool, at, 0),
        textureLoad(page_pool, at + vec2u(1u, 0u), 0),
        textureLoad(page_pool, at + vec2u(0u, 1u), 0),
        textureLoad(page_pool, at + vec2u(1u, 1u), 0),
    );
    let x = vec4f(0.0, 1.0, 0.0, 1.0) + (first.x - spot.texel.x);
    let y = vec4f(0.0, 0.0, 1.0, 1.0) + (first.y - spot.texel.y);
    let normal = point.normal * spot.axes;
    let texel = select(spot.local.z, frame.radius, is_parallel(light)) / (STEPS * half_pages(spot.key));
    // How far the plane, raised by a quarter of a texel, lies above each texel's ray at the point's depth.
    let raised = 0.25 * texel;
    let aside = (normal.x * x + normal.y * y) * texel;
    var limits: vec4f;
    if is_parallel(light) {
        let nearer = max((raised - aside) / max(-normal.z, 1e-6), vec4f(0.0));
        limits = 0.5 - 0.5 * (spot.local.z - nearer) / frame.radius + 2e-7;
    } else {
        let height = -dot(normal, spot.local);
        limits = near_plane() / spot.local.z * max((height - aside) / max(height - raised, 1e-6 * texel), vec4f(1.0)) * (1.0 + 1e-6);
    }
    // The edge is 0.4 texels wide: smooth, and no more blurred than a pixel would make it.
    return saturate(2.5 * dot(vec4f(depths <= limits), (1.0 - abs(x)) * (1.0 - abs(y))) - 0.75);
}

@compute @workgroup_size(8, 8)
fn reach_by_maps(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let task = task_of(id);
    var lacking = false;
    for (var first = task.first_slot; first < task.end_slot; first += slots_a_word()) {
        var word = 0u;
        for (var slot = first; slot < word_end(task, first); slot++) {
            let index = lists[task.list + slot];
            let light = lights[index];
            if !faces(light, task.point) {
                continue;
            }
            var share = 1.0;
            if (light.flags & CASTS_SHADOW) != 0u {
                let found = page_for(index, light, task.point);
                share = 0.0;
                if found.place < LEFT_TO_RAYS {
                    share = mapped_share(light, task.point, found);
                } else {
                    lacking = true;
                }
            }
            word |= combine(slot, share);
        }
        store_word(task, first, word);
    }
    if lacking && atomicLoad(&page_state.groups[2]) == 0u {
        for (var axis = 0u; axis < 3u; axis++) {
            atomicStore(&page_state.groups[axis], groups[axis]);
        }
    }
}

@compute @workgroup_size(8, 8)
fn reach_without_pages(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id);
    for (var first = task.first_slot; first < task.end_slot; first += slots_a_word()) {
        for (var slots = facing_slots(task, first); slots != 0u; slots &= slots - 1u) {
            let slot = first + firstTrailingBit(slots);
            let index = lists[task.list + slot];
            let light = lights[index];
            if (light.flags & CASTS_SHADOW) != 0u && page_for(index, light, task.point).place >= LEFT_TO_RAYS {
                let share = traced_share(light, task.point.position, incident(light, task.point.position));
                atomicOr(&masks_out[word_at(task, slot)], combine(slot, share));
            }
        }
    }
}
