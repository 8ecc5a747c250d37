// Writes each pixel's mask, with a ray to each light that faces it and casts a shadow.

import package::lib::cells::lists;
import package::lib::frame::{has, NONE, SHADOWS, SOFT};
import package::lib::light::{lights, caster_layers, incident, shadow_ray, CASTS_SHADOW};
import package::lib::mask::combine;
import package::lib::reach_pass::{facing_slots, receiver_of, slots_a_word, store_word, Receiver};
import package::lib::suspects::{suspects, is_guilty, suspect_index};
import package::lib::trace::{trace, traced_share, ANY_CASTER};

// Those of `slots` whose light no suspect blocks. All are tried first, so that the searches that
// remain run side by side.
fn unproven(receiver: Receiver, first: u32, slots: u32) -> u32 {
    var left = slots;
    for (var rest = slots; rest != 0u; rest &= rest - 1u) {
        let id = lists[receiver.list + first + firstTrailingBit(rest)];
        let suspect = suspects[suspect_index(receiver.pixel, id)];
        if suspect.x != NONE && (lights[id].flags & CASTS_SHADOW) != 0u {
            let ray = shadow_ray(receiver.position, incident(lights[id], receiver.position));
            left ^= u32(is_guilty(suspect, ray, caster_layers(lights[id]))) << firstTrailingBit(rest);
        }
    }
    return left;
}

fn share_of(receiver: Receiver, id: u32) -> f32 {
    let light = lights[id];
    if !has(SHADOWS) || (light.flags & CASTS_SHADOW) == 0u {
        return 1.0;
    }
    let arriving = incident(light, receiver.position);
    if has(SOFT) {
        return traced_share(light, receiver.position, arriving);
    }
    let hit = trace(shadow_ray(receiver.position, arriving), 0.0, caster_layers(light), ANY_CASTER);
    let at = suspect_index(receiver.pixel, id);
    if hit.instance != NONE || suspects[at].x != NONE {
        suspects[at] = vec2u(hit.instance, hit.triangle);
    }
    return f32(hit.instance == NONE);
}

@compute @workgroup_size(8, 8)
fn reach_by_rays(@builtin(global_invocation_id) id: vec3u) {
    let receiver = receiver_of(id);
    for (var first = receiver.first_slot; first < receiver.end_slot; first += slots_a_word()) {
        var slots = facing_slots(receiver, first);
        if has(SHADOWS) && !has(SOFT) {
            slots = unproven(receiver, first, slots);
        }
        var word = 0u;
        for (; slots != 0u; slots &= slots - 1u) {
            let slot = first + firstTrailingBit(slots);
            word |= combine(slot, share_of(receiver, lists[receiver.list + slot]));
        }
        store_word(receiver, first, word);
    }
}
