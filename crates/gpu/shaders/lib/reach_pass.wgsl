// What every source of shadows has in common: which slots an invocation has, and where they go.

import package::lib::frame::frame;
import package::lib::lights::{lights, faces};
import package::lib::lists::{light_ids, list_of, mask_of};
import package::lib::mask_layout::{pack_visibility, word_of_slot, TILE_RECEIVERS};
import package::lib::math::TILE_SIDE;
import package::lib::receivers::{receiver_at, Receiver};

struct ReachParams {
    // In tiles.
    first_row: u32,
    // An invocation takes this many slots, starting at its z times as many. If they are less than
    // a word's, the masks have been cleared.
    slots: u32,
}

@group(0) @binding(0) var<uniform> params: ReachParams;
@group(0) @binding(0) var<storage, read_write> masks: array<atomic<u32>>;

// One invocation's part of a receiver's mask.
struct Task {
    at: vec2u,
    receiver: Receiver,
    list: u32,
    list_length: u32,
    first_word: u32,
    // Its slots, which run on past the list to the end of the receiver's words.
    first_slot: u32,
    end_slot: u32,
}

fn slots_a_word() -> u32 {
    return 32u >> firstTrailingBit(frame.mask_bits);
}

fn task_of(id: vec3u) -> Task {
    var task: Task;
    // Each eight invocations take 4 × 2 pixels, whose rays are more alike than those of a row.
    task.at = vec2u((id.x & ~4u) | ((id.y & 1u) << 2u), (id.y & ~1u) | ((id.x >> 2u) & 1u));
    task.at.y += TILE_SIDE * params.first_row;
    let mask = mask_of(task.at);
    task.first_word = mask.x;
    task.first_slot = id.z * params.slots;
    task.end_slot = min(task.first_slot + params.slots, mask.y * slots_a_word());
    if all(task.at < frame.size) && task.first_slot < task.end_slot {
        task.receiver = receiver_at(task.at);
        task.list = list_of(task.at).x;
        task.list_length = list_of(task.at).y;
    }
    return task;
}

fn light_in_slot(task: Task, slot: u32) -> u32 {
    return light_ids[task.list + slot];
}

// The end of the task's lights in the word that starts at slot `first`.
fn word_end(task: Task, first: u32) -> u32 {
    return min(first + slots_a_word(), min(task.end_slot, task.list_length));
}

// A bit for each slot of one word, from `first` on, whose light faces the receiver.
fn facing_slots(task: Task, first: u32) -> u32 {
    var facing = 0u;
    for (var slot = first; slot < word_end(task, first); slot++) {
        facing |= u32(faces(lights[light_in_slot(task, slot)], task.receiver)) << (slot - first);
    }
    return facing;
}

fn slot_bits(slot: u32, visibility: f32) -> u32 {
    return pack_visibility(frame.mask_bits, slot, visibility);
}

fn word_at(task: Task, slot: u32) -> u32 {
    return task.first_word + TILE_RECEIVERS * word_of_slot(frame.mask_bits, slot);
}

fn store_word(task: Task, slot: u32, word: u32) {
    let at = word_at(task, slot);
    if params.slots >= slots_a_word() {
        atomicStore(&masks[at], word);
    } else if word != 0u {
        atomicOr(&masks[at], word);
    }
}
