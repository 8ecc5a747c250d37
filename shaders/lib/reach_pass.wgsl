// What every source of reachability shares: which slots an invocation has, and where they go.

import package::lib::cells::{lists, pixel_lists};
import package::lib::frame::{frame, has, pixel_index, REST};
import package::lib::gbuffer::{looks, points, unpack_normal};
import package::lib::light::{lights, above_cutoff, above_floor, incident};
import package::lib::mask::mask_of;

struct Reach {
    first_row: u32,
    // An invocation takes this many slots, starting at its z times as many. If they are less than
    // a word's, the masks have been cleared.
    slots: u32,
}

var<immediate> job: Reach;
@group(0) @binding(0) var<storage, read_write> masks_out: array<atomic<u32>>;

struct Receiver {
    pixel: vec2u,
    position: vec3f,
    normal: vec3f,
    layers: u32,
    floor: f32,
    list: u32,
    list_length: u32,
    first_word: u32,
    // The invocation's slots, which run on past the list to the end of the pixel's words.
    first_slot: u32,
    end_slot: u32,
}

fn slots_a_word() -> u32 {
    return 32u >> firstTrailingBit(frame.mask_bits);
}

fn receiver_of(id: vec3u) -> Receiver {
    var receiver: Receiver;
    let at = id.xy + vec2u(0u, 8u * job.first_row);
    let mask = mask_of(at);
    receiver.pixel = at;
    receiver.first_word = mask.x;
    receiver.first_slot = id.z * job.slots;
    receiver.end_slot = min(receiver.first_slot + job.slots, mask.y * slots_a_word());
    if all(at < frame.size) && receiver.first_slot < receiver.end_slot {
        let pixel = pixel_index(at);
        let look = looks[pixel].w;
        receiver.position = points[pixel].position;
        receiver.normal = unpack_normal(points[pixel].normal);
        receiver.layers = (look >> 8u) & 255u;
        receiver.floor = bitcast<f32>(look & 0xffff0000u);
        receiver.list = pixel_lists[pixel].x;
        receiver.list_length = pixel_lists[pixel].y;
    }
    return receiver;
}

// A bit for each slot of one word, from `first` on, whose light would reach the point if nothing
// stood between. Most lights of a cell fail this, at far less than the cost of a shadow.
fn facing_slots(receiver: Receiver, first: u32) -> u32 {
    let end = min(first + slots_a_word(), min(receiver.end_slot, receiver.list_length));
    var facing = 0u;
    for (var slot = first; slot < end; slot++) {
        let light = lights[lists[receiver.list + slot]];
        let arriving = incident(light, receiver.position);
        var share = above_cutoff(light, arriving, receiver.normal);
        if has(REST) {
            share *= above_floor(light, arriving, receiver.floor);
        }
        facing |= u32(share > 0.0 && (light.flags & receiver.layers) != 0u) << (slot - first);
    }
    return facing;
}

fn store_word(receiver: Receiver, slot: u32, word: u32) {
    let at = receiver.first_word + 64u * ((slot * frame.mask_bits) >> 5u);
    if job.slots >= slots_a_word() {
        atomicStore(&masks_out[at], word);
    } else if word != 0u {
        atomicOr(&masks_out[at], word);
    }
}
