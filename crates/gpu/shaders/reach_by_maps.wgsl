// Writes each receiver's mask from the pool of pages. A second pass, which runs only if it is needed,
// traces rays wherever there is no page.

import package::lib::frame::frame;
import package::lib::light::{caster_layers, casts_shadow, incident, is_directional, Light};
import package::lib::lights::{lights, ray_to};
import package::lib::math::NONE;
import package::lib::page_pool::page_state;
import package::lib::pages::{
    farness, find_page, half_pages, level_for, levels_lost, locate, near_plane, PageLocation, LEFT_TO_RAYS, LEVELS,
    PAGE_SIDE, STEPS,
};
import package::lib::reach_pass::{
    add_visibility, begin_batch, end_batch, facing_slots, light_in_slot, set_visibility, task_of, BATCH_SLOTS, HARD,
};
import package::lib::receivers::{is_grazed, Receiver};
import package::lib::trace::is_clear;

// Reversed depths.
@group(0) @binding(0) var page_depths: texture_depth_2d;
// Not 0 once some receiver has been left to rays: the workgroups of the pass that traces them.
@group(0) @binding(0) var<storage, read_write> fallback_groups: array<atomic<u32>>;

struct Found {
    location: PageLocation,
    page_index: u32,
}

fn page_for(id: u32, light: Light, receiver: Receiver) -> Found {
    let level = level_for(id, light, receiver.position, receiver.normal);
    let lost = levels_lost(farness(light), atomicLoad(&page_state.shortage));
    let location = locate(id, light, receiver.position, max(level & 31u, lost) - lost);
    let needs_ray = level == NONE || lost >= LEVELS || is_grazed(receiver, incident(light, receiver.position).towards);
    return Found(location, select(find_page(location.key), NONE, needs_ray));
}

// Filters 2 × 2 texels. A caster that lies behind either the receiver or its plane does not shade it, so
// no bias has to be tuned.
fn mapped_visibility(light: Light, receiver: Receiver, found: Found) -> f32 {
    let location = found.location;
    let first = min(floor(location.texel), vec2f(STEPS - 1.0));
    let columns = textureDimensions(page_depths).x / PAGE_SIDE;
    let at = PAGE_SIDE * vec2u(found.page_index % columns, found.page_index / columns) + vec2u(first);
    let depths = vec4f(
        textureLoad(page_depths, at, 0),
        textureLoad(page_depths, at + vec2u(1u, 0u), 0),
        textureLoad(page_depths, at + vec2u(0u, 1u), 0),
        textureLoad(page_depths, at + vec2u(1u, 1u), 0),
    );
    let x = vec4f(0.0, 1.0, 0.0, 1.0) + (first.x - location.texel.x);
    let y = vec4f(0.0, 0.0, 1.0, 1.0) + (first.y - location.texel.y);
    let normal = receiver.normal * location.axes;
    let texel = select(location.local.z, frame.caster_radius, is_directional(light)) / (STEPS * half_pages(location.key));
    // How far the plane, raised by a quarter of a texel, lies above each texel's ray at the receiver's depth.
    let raised = 0.25 * texel;
    let aside = (normal.x * x + normal.y * y) * texel;
    var limits: vec4f;
    if is_directional(light) {
        let nearer = max((raised - aside) / max(-normal.z, 1e-6), vec4f(0.0));
        limits = 0.5 - 0.5 * (location.local.z - nearer) / frame.caster_radius + 2e-7;
    } else {
        let height = -dot(normal, location.local);
        limits = near_plane() / location.local.z * max((height - aside) / max(height - raised, 1e-6 * texel), vec4f(1.0)) * (1.0 + 1e-6);
    }
    // The edge is 0.4 texels wide: smooth, and no more blurred than a pixel would make it.
    return saturate(2.5 * dot(vec4f(depths <= limits), (1.0 - abs(x)) * (1.0 - abs(y))) - 0.75);
}

@compute @workgroup_size(8, 8)
fn reach_by_maps(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let task = task_of(id);
    var lacking = false;
    for (var first = task.first_slot; first < task.end_slot; first += BATCH_SLOTS) {
        begin_batch(task, first);
        for (var slots = facing_slots(task, first, HARD); slots != 0u; slots &= slots - 1u) {
            let slot = first + firstTrailingBit(slots);
            let index = light_in_slot(task, slot);
            let light = lights[index];
            var visibility = 1.0;
            if casts_shadow(light) {
                let found = page_for(index, light, task.receiver);
                visibility = 0.0;
                if found.page_index < LEFT_TO_RAYS {
                    visibility = mapped_visibility(light, task.receiver, found);
                } else {
                    lacking = true;
                }
            }
            set_visibility(task, slot, vec3f(visibility));
        }
        end_batch(task, first);
    }
    if lacking && atomicLoad(&fallback_groups[2]) == 0u {
        for (var axis = 0u; axis < 3u; axis++) {
            atomicStore(&fallback_groups[axis], groups[axis]);
        }
    }
}

@compute @workgroup_size(8, 8)
fn reach_without_pages(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id);
    for (var first = task.first_slot; first < task.end_slot; first += BATCH_SLOTS) {
        for (var slots = facing_slots(task, first, HARD); slots != 0u; slots &= slots - 1u) {
            let slot = first + firstTrailingBit(slots);
            let index = light_in_slot(task, slot);
            let light = lights[index];
            if casts_shadow(light) && page_for(index, light, task.receiver).page_index >= LEFT_TO_RAYS {
                let ray = ray_to(light, task.receiver);
                add_visibility(task, slot, vec3f(f32(is_clear(ray, caster_layers(light)))));
            }
        }
    }
}
