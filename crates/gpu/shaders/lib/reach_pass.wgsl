// What every source of shadows has in common: which slots an invocation has, and where they go.

import package::lib::features::{HAS_SOFT_LIGHTS, LATTICE_TAKES_EMITTERS, SKIPS_LOST_GLINTS, TINTS_LIGHT, WIDE_MASKS};
import package::lib::frame::frame;
import package::lib::glints::shows_nothing_of;
import package::lib::light::is_soft;
import package::lib::lights::{lights, faces};
import package::lib::lists::{light_ids, list_of, mask_of};
import package::lib::mask_layout::{pack_visibility, unpack_visibility, word_of_slot, TILE_RECEIVERS};
import package::lib::math::TILE_SIDE;
import package::lib::outline::is_emitter;
import package::lib::receivers::{material_at, receiver_at, Receiver};

struct ReachParams {
    // In tiles.
    first_row: u32,
    // An invocation takes this many slots, starting at its z times as many. If they are less than
    // a batch, the masks have been cleared.
    slots: u32,
    // In tiles.
    rows: u32,
    // From one point of the lattice to the next.
    spacing: u32,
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
    // From one colour's words to the next one's.
    plane_words: u32,
    // Its slots, which run on past the list to the end of the receiver's words.
    first_slot: u32,
    end_slot: u32,
}

// No list is as long.
const NO_SLOT = 0x80000000u;

fn slots_a_word() -> u32 {
    return 32u >> firstTrailingBit(frame.mask_bits);
}

fn task_of(id: vec3u) -> Task {
    // Each eight invocations take 4 × 2 pixels, whose rays are more alike than those of a row.
    let at = vec2u((id.x & ~4u) | ((id.y & 1u) << 2u), (id.y & ~1u) | ((id.x >> 2u) & 1u));
    return task_at(at + vec2u(0u, TILE_SIDE * params.first_row), id.z * params.slots);
}

fn task_at(at: vec2u, first_slot: u32) -> Task {
    var task: Task;
    task.at = at;
    let mask = mask_of(task.at);
    task.first_word = mask.x;
    task.plane_words = TILE_RECEIVERS * mask.y;
    task.first_slot = first_slot;
    task.end_slot = min(task.first_slot + params.slots, mask.y * slots_a_word());
    if all(task.at < frame.size) && task.first_slot < task.end_slot {
        task.receiver = receiver_at(task.at);
        task.list = list_of(task.at).x;
        task.list_length = list_of(task.at).y;
    }
    return task;
}

// The same task, loaded again for one slot. A compiler cannot tell that it is the same, so it does not hold the
// receiver in registers all through the walks of other slots.
fn reloaded(task: Task, slot: u32) -> Task {
    return task_at(task.at + slot / NO_SLOT, task.first_slot);
}

// Counted within the band.
fn tile_of(task: Task) -> vec2u {
    return task.at / TILE_SIDE - vec2u(0u, params.first_row);
}

fn light_in_slot(task: Task, slot: u32) -> u32 {
    return light_ids[task.list + slot];
}

// Slots are worked on so many at a time, so that lanes whose lights lie in different slots still run together.
const BATCH_SLOTS = 32u;

// The end of the task's lights in the batch that starts at slot `first`.
fn batch_end(task: Task, first: u32) -> u32 {
    return min(first + BATCH_SLOTS, min(task.end_slot, task.list_length));
}

const HARD = false;
const SOFT = true;

// A bit for each slot of one batch whose light is of that softness and faces the receiver.
fn facing_slots(task: Task, first: u32, softness: bool) -> u32 {
    var facing = 0u;
    for (var slot = first; slot < batch_end(task, first); slot++) {
        let light = lights[light_in_slot(task, slot)];
        if (!HAS_SOFT_LIGHTS || is_soft(light) == softness) && !(LATTICE_TAKES_EMITTERS && is_emitter(light) && softness == SOFT) {
            let is_lost = SKIPS_LOST_GLINTS && shows_nothing_of(light, task.receiver, material_at(task.at));
            facing |= u32(!is_lost && faces(light, task.receiver)) << (slot - first);
        }
    }
    return facing;
}

fn word_at(task: Task, slot: u32) -> u32 {
    return task.first_word + TILE_RECEIVERS * word_of_slot(frame.mask_bits, slot);
}

// For a slot that is 0 so far.
fn add_visibility(task: Task, slot: u32, visibility: vec3f) {
    if all(visibility == vec3f(0.0)) {
        return;
    }
    let at = word_at(task, slot);
    atomicOr(&masks[at], pack_visibility(frame.mask_bits, slot, visibility.g));
    if TINTS_LIGHT {
        atomicOr(&masks[at + task.plane_words], pack_visibility(frame.mask_bits, slot, visibility.r));
        atomicOr(&masks[at + 2u * task.plane_words], pack_visibility(frame.mask_bits, slot, visibility.b));
    }
}

fn stored_visibility(task: Task, slot: u32) -> vec3f {
    let at = word_at(task, slot);
    var visibility = vec3f(unpack_visibility(frame.mask_bits, slot, atomicLoad(&masks[at])));
    if TINTS_LIGHT {
        visibility.r = unpack_visibility(frame.mask_bits, slot, atomicLoad(&masks[at + task.plane_words]));
        visibility.b = unpack_visibility(frame.mask_bits, slot, atomicLoad(&masks[at + 2u * task.plane_words]));
    }
    return visibility;
}

// With one bit a light, a batch is one word, which is gathered here.
var<private> batch_word: u32;

// The first source of a frame writes each batch between `begin_batch` and `end_batch`.
fn begin_batch(task: Task, first: u32) {
    batch_word = 0u;
    if !WIDE_MASKS {
        return;
    }
    let end = select(first, min(first + BATCH_SLOTS, task.end_slot), params.slots >= BATCH_SLOTS);
    for (var slot = first; slot < end; slot += slots_a_word()) {
        for (var plane = 0u; plane < select(1u, 3u, TINTS_LIGHT); plane++) {
            atomicStore(&masks[word_at(task, slot) + plane * task.plane_words], 0u);
        }
    }
}

fn set_visibility(task: Task, slot: u32, visibility: vec3f) {
    if WIDE_MASKS {
        add_visibility(task, slot, visibility);
    } else {
        batch_word |= pack_visibility(1u, slot, visibility.g);
    }
}

fn end_batch(task: Task, first: u32) {
    if !WIDE_MASKS {
        atomicStore(&masks[word_at(task, first)], batch_word);
    }
}
