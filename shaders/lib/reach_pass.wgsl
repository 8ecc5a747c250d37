// What every source of reachability shares: which slots an invocation has, and where they go.

import package::lib::cells::{lists, pixel_lists};
import package::lib::frame::{frame, pixel_index};
import package::lib::light::lights;
import package::lib::mask::mask_of;
import package::lib::receiver::{faces, point_at, Receiver};

struct Reach {
    first_row: u32,
    // An invocation takes this many slots, starting at its z times as many. If they are less than
    // a word's, the masks have been cleared.
    slots: u32,
}

var<immediate> job: Reach;
@group(0) @binding(0) var<storage, read_write> masks_out: array<atomic<u32>>;

// One invocation's part of a pixel's mask.
struct Task {
    pixel: vec2u,
    point: Receiver,
    list: u32,
    list_length: u32,
    first_word: u32,
    // Its slots, which run on past the list to the end of the pixel's words.
    first_slot: u32,
    end_slot: u32,
}

fn slots_a_word() -> u32 {
    return 32u >> firstTrailingBit(frame.mask_bits);
}

fn task_of(id: vec3u) -> Task {
    var task: Task;
    // Each eight invocations take 4 × 2 pixels, whose rays are more alike than those of a row.
    task.pixel = vec2u((id.x & ~4u) | ((id.y & 1u) << 2u), (id.y & ~1u) | ((id.x >> 2u) & 1u)) + vec2u(0u, 8u * job.first_row);
    let mask = mask_of(task.pixel);
    task.first_word = mask.x;
    task.first_slot = id.z * job.slots;
    task.end_slot = min(task.first_slot + job.slots, mask.y * slots_a_word());
    if all(task.pixel < frame.size) && task.first_slot < task.end_slot {
        let pixel = pixel_index(task.pixel);
        task.point = point_at(pixel);
        task.list = pixel_lists[pixel].x;
        task.list_length = pixel_lists[pixel].y;
    }
    return task;
}

// The end of the task's lights in the word that starts at slot `first`.
fn word_end(task: Task, first: u32) -> u32 {
    return min(first + slots_a_word(), min(task.end_slot, task.list_length));
}

// A bit for each slot of one word, from `first` on, whose light faces the point.
fn facing_slots(task: Task, first: u32) -> u32 {
    var facing = 0u;
    for (var slot = first; slot < word_end(task, first); slot++) {
        facing |= u32(faces(lights[lists[task.list + slot]], task.point)) << (slot - first);
    }
    return facing;
}

fn word_at(task: Task, slot: u32) -> u32 {
    return task.first_word + 64u * ((slot * frame.mask_bits) >> 5u);
}

fn store_word(task: Task, slot: u32, word: u32) {
    let at = word_at(task, slot);
    if job.slots >= slots_a_word() {
        atomicStore(&masks_out[at], word);
    } else if word != 0u {
        atomicOr(&masks_out[at], word);
    }
}
