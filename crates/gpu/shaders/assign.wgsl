// Finds the lights of each listed cell, as pairs in any order. With `assign_lists`, the twin of `lampgrid-cluster`.

import package::lib::box_tree::{boxes_in, next_box, push_box};
import package::lib::cells::{
    bricks, cell_list, brick_word, cell_box, cell_in_brick, find_cell, to_grid, whole, BRICK_SHIFT, CELL_PAD,
};
import package::lib::counters::counters;
import package::lib::features::FRUSTUM_CELLS;
import package::lib::frame::frame;
import package::lib::light::{touches, Light};
import package::lib::lights::lights;
import package::lib::math::{item_index, GROUP_ITEMS, NONE};
import package::lib::pairs::{cell_count, Pair};

struct AssignParams {
    lights: u32,
    // Of the trees over the lights that have bounds, and over those that have none.
    bounded_root: u32,
    boundless_root: u32,
}

const LANES_A_LIGHT = 8u;
const MOST_BRICKS = 4096u;
const GATHERED_PAIRS = 256u;
// Pairs are counted no further, so that the count cannot wrap.
const MOST_COUNTED_PAIRS = 0x80000000u;

@group(0) @binding(0) var<uniform> params: AssignParams;
// Each cell's pairs so far.
@group(0) @binding(0) var<storage, read_write> cell_counts: array<atomic<u32>>;
@group(0) @binding(0) var<storage, read_write> found_pairs: array<Pair>;
// From the start, the lights that cover too many bricks to walk through. From the end, the others that cover any.
@group(0) @binding(0) var<storage, read_write> candidates: array<u32>;

// A workgroup gathers its pairs, so that it asks for room only once.
var<workgroup> gathered: array<Pair, GATHERED_PAIRS>;
var<workgroup> gathered_count: atomic<u32>;
var<workgroup> first_gathered: u32;

fn room_for(count: u32) -> u32 {
    if count == 0u || atomicLoad(&counters.most_pairs) >= MOST_COUNTED_PAIRS {
        return MOST_COUNTED_PAIRS;
    }
    return atomicAdd(&counters.most_pairs, count);
}

fn store_pair(place: u32, pair: Pair) {
    if place < arrayLength(&found_pairs) {
        found_pairs[place] = pair;
        atomicAdd(&cell_counts[pair.cell], 1u);
    }
}

fn start_gathering(lane: u32) {
    if lane == 0u {
        atomicStore(&gathered_count, 0u);
    }
    workgroupBarrier();
}

fn offer(light: u32, cell: u32) {
    let place = atomicAdd(&gathered_count, 1u);
    if place < GATHERED_PAIRS {
        gathered[place] = Pair(light, cell);
    } else {
        store_pair(room_for(1u), Pair(light, cell));
    }
}

fn store_gathered(lane: u32) {
    workgroupBarrier();
    let count = min(atomicLoad(&gathered_count), GATHERED_PAIRS);
    if lane == 0u {
        first_gathered = room_for(count);
    }
    workgroupBarrier();
    for (var place = lane; place < count; place += GROUP_ITEMS) {
        store_pair(first_gathered + place, gathered[place]);
    }
}

fn find_lights_of(index: u32) {
    let cell = cell_list[index];
    let volume = cell_box(cell.coordinate);
    let center = volume.origin + volume.center * volume.axes;
    let extent = (volume.half_size + volume.pad) * mat3x3f(abs(volume.axes[0]), abs(volume.axes[1]), abs(volume.axes[2]));
    var search = boxes_in(params.bounded_root, center - extent, center + extent);
    push_box(&search, params.boundless_root);
    for (var light = next_box(&search); light != NONE; light = next_box(&search)) {
        if touches(lights[light], volume) {
            offer(light, index);
        }
    }
}

@compute @workgroup_size(64)
fn assign_by_cell(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    start_gathering(lane);
    if item_index(id) < cell_count() {
        find_lights_of(item_index(id));
    }
    store_gathered(lane);
}

// The bricks that a light's range covers.
struct BrickBox {
    low: vec3i,
    span: vec3u,
}

fn bricks_of(light: Light) -> BrickBox {
    let range = light.range / frame.cell_size + 2.0 * CELL_PAD;
    let low = whole(to_grid(light.position) - range) >> BRICK_SHIFT;
    return BrickBox(low, vec3u((whole(to_grid(light.position) + range) >> BRICK_SHIFT) - low + 1));
}

fn brick_in(covered: BrickBox, step: u32) -> vec3i {
    let span = covered.span;
    return covered.low + vec3i(vec3u(step % span.x, step / span.x % span.y, step / (span.x * span.y)));
}

// Most lights of a large scene are near no receiver, and end here.
@compute @workgroup_size(64)
fn assign_candidates(@builtin(global_invocation_id) thread: vec3u) {
    let id = item_index(thread);
    if id >= params.lights || lights[id].range == 0.0 {
        return;
    }
    let covered = bricks_of(lights[id]);
    let span = covered.span;
    if FRUSTUM_CELLS || f32(span.x) * f32(span.y) * f32(span.z) > f32(min(cell_count(), MOST_BRICKS)) {
        candidates[atomicAdd(&counters.wide_lights, 1u)] = id;
        return;
    }
    var occupied = 0u;
    for (var step = 0u; step < span.x * span.y * span.z && occupied == 0u; step++) {
        occupied = atomicLoad(&bricks[brick_word(brick_in(covered, step))]);
    }
    if occupied != 0u {
        candidates[params.lights - 1u - atomicAdd(&counters.near_lights, 1u)] = id;
    }
}

fn find_cells_of(id: u32, lane: u32) {
    let light = lights[id];
    let covered = bricks_of(light);
    // The lanes divide each brick's cells, since most bricks are empty.
    for (var step = 0u; step < covered.span.x * covered.span.y * covered.span.z; step++) {
        let brick = brick_in(covered, step);
        var bits = atomicLoad(&bricks[brick_word(brick)]) & (0x01010101u << lane);
        for (; bits != 0u; bits &= bits - 1u) {
            let coordinate = cell_in_brick(brick, firstTrailingBit(bits));
            if touches(light, cell_box(coordinate)) {
                let cell = find_cell(coordinate);
                if cell != NONE {
                    offer(id, cell);
                }
            }
        }
    }
}

@compute @workgroup_size(64)
fn assign_by_light(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) lane: u32) {
    start_gathering(lane);
    let candidate = item_index(thread) / LANES_A_LIGHT;
    if candidate < atomicLoad(&counters.near_lights) {
        find_cells_of(candidates[params.lights - 1u - candidate], lane % LANES_A_LIGHT);
    }
    store_gathered(lane);
}

// Tries every wide light on every cell. Each group takes its part of the runs of 64 cells.
@compute @workgroup_size(64)
fn assign_wide(
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    start_gathering(lane);
    let runs = max((cell_count() + GROUP_ITEMS - 1u) / GROUP_ITEMS, 1u);
    let count = atomicLoad(&counters.wide_lights);
    for (var at = vec2u(group.x % runs, group.x / runs); at.y < count; ) {
        let cell = GROUP_ITEMS * at.x + lane;
        if cell < cell_count() && touches(lights[candidates[at.y]], cell_box(cell_list[cell].coordinate)) {
            offer(candidates[at.y], cell);
        }
        at = vec2u((at.x + groups.x) % runs, at.y + (at.x + groups.x) / runs);
    }
    store_gathered(lane);
}
