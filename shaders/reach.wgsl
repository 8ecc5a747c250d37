// Writes each pixel's mask, with a ray to each light that faces it and casts a shadow.

import package::lib::cells::lists;
import package::lib::frame::{has, SHADOWS};
import package::lib::light::{lights, incident, CASTS_SHADOW};
import package::lib::mask::combine;
import package::lib::reach_pass::{facing_slots, receiver_of, slots_a_word, store_word};
import package::lib::trace::traced_share;

@compute @workgroup_size(8, 8)
fn reach_by_rays(@builtin(global_invocation_id) id: vec3u) {
    let receiver = receiver_of(id);
    for (var first = receiver.first_slot; first < receiver.end_slot; first += slots_a_word()) {
        var word = 0u;
        for (var facing = facing_slots(receiver, first); facing != 0u; facing &= facing - 1u) {
            let slot = first + firstTrailingBit(facing);
            let light = lights[lists[receiver.list + slot]];
            var share = 1.0;
            if has(SHADOWS) && (light.flags & CASTS_SHADOW) != 0u {
                share = traced_share(light, receiver.position, incident(light, receiver.position));
            }
            word |= combine(slot, share);
        }
        store_word(receiver, first, word);
    }
}
