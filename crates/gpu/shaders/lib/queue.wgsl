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

// `slots` has a bit for each from `first` on. What does not fit is counted, and the frame is not complete.
fn put_off(task: Task, first: u32, slots: u32, way: u32) {
    if slots == 0u {
        return;
    }
    let capacity = atomicLoad(&masks[capacity_word()]);
    var entry = atomicAdd(&masks[length_word()], countOneBits(slots));
    for (var left = slots; left != 0u && entry < capacity; left &= left - 1u) {
        atomicStore(&masks[entry_word(entry)], receiver_index(task.at));
        atomicStore(&masks[entry_word(entry) + 1u], (first + firstTrailingBit(left)) | way);
        entry++;
    }
}

fn is_queued(entry: u32, way: u32) -> bool {
    return entry < queue_length() && (atomicLoad(&masks[entry_word(entry) + 1u]) & BY_CONE) == way;
}

// Its first slot is the entry's.
fn queued_task(entry: u32) -> Task {
    let receiver = atomicLoad(&masks[entry_word(entry)]);
    let slot = atomicLoad(&masks[entry_word(entry) + 1u]) & ~BY_CONE;
    return task_at(vec2u(receiver % frame.size.x, receiver / frame.size.x), slot);
}
