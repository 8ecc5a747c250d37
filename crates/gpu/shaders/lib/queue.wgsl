// Shadow tests that are put off to a pass of their own, in which every lane is busy.
//
// A shader has no binding to spare, so the queue lies in the masks' buffer and grows down from its end. The last
// two words are its capacity and its length. Before those come a receiver and a slot for each entry.

import package::lib::frame::{frame, receiver_index};
import package::lib::reach_pass::{masks, task_at, Task};

const WORDS_AN_ENTRY = 2u;
// In an entry's slot.
const BY_RAY = 0u;
const BY_CONE = 0x80000000u;
// A ray stands in for the cone if that is long.
const IF_SHORT = 0x40000000u;

fn capacity_word() -> u32 {
    return arrayLength(&masks) - 2u;
}

fn length_word() -> u32 {
    return arrayLength(&masks) - 1u;
}

fn entry_word(entry: u32) -> u32 {
    return capacity_word() - WORDS_AN_ENTRY * (entry + 1u);
}

fn queue_length() -> u32 {
    return min(atomicLoad(&masks[length_word()]), atomicLoad(&masks[capacity_word()]));
}

// What does not fit is counted, and the frame is not complete. Lanes that call this together get entries in a
// row, so they should have the same slot: their tests are then alike.
fn put_off(task: Task, slot: u32, way: u32) {
    let entry = atomicAdd(&masks[length_word()], 1u);
    if entry < atomicLoad(&masks[capacity_word()]) {
        atomicStore(&masks[entry_word(entry)], receiver_index(task.at));
        atomicStore(&masks[entry_word(entry) + 1u], slot | way);
    }
}

fn is_queued(entry: u32, way: u32) -> bool {
    return entry < queue_length() && (atomicLoad(&masks[entry_word(entry) + 1u]) & BY_CONE) == way;
}

fn must_be_short(entry: u32) -> bool {
    return (atomicLoad(&masks[entry_word(entry) + 1u]) & IF_SHORT) != 0u;
}

fn leave_to_ray(entry: u32, slot: u32) {
    atomicStore(&masks[entry_word(entry) + 1u], slot | BY_RAY);
}

// Its first slot is the entry's.
fn queued_task(entry: u32) -> Task {
    let receiver = atomicLoad(&masks[entry_word(entry)]);
    let slot = atomicLoad(&masks[entry_word(entry) + 1u]) & (IF_SHORT - 1u);
    return task_at(vec2u(receiver % frame.size.x, receiver / frame.size.x), slot);
}
