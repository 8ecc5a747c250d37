// Gives each listed cell its lights. The twin of `lampgrid-cluster`.
//
// Pairs of cell and light are found twice, in either order: to count them, and then to store them.
// Each pair then finds its own rank in its cell, so the lists do not depend on who came first.

import package::lib::box_tree::{boxes_in, next_box, push_box};
import package::lib::cells::{
    bricks, cell_list, brick_word, cell_box, cell_in_brick, find_cell, to_grid, whole, BRICK_SHIFT, CELL_PAD, OCCUPIED,
};
import package::lib::counters::counters;
import package::lib::features::FRUSTUM_CELLS;
import package::lib::frame::frame;
import package::lib::light::{is_directional, touches, Light, OrientedBox};
import package::lib::lights::lights;
import package::lib::lists::light_ids;
import package::lib::math::{greatest, item_index, GROUP_ITEMS, NONE};

struct AssignParams {
    lights: u32,
    // Not 0 to rank by distance alone.
    by_distance: u32,
    // Of the trees over the lights that have bounds, and over those that have none.
    bounded_root: u32,
    boundless_root: u32,
}

struct Pair {
    light: u32,
    // With DROPPED.
    cell: u32,
}

const DROPPED = 0x80000000u;
const LANES_A_LIGHT = 8u;
const MOST_BRICKS = 4096u;
const TIE_KEY_WORDS = 18u;

@group(0) @binding(0) var<uniform> params: AssignParams;
// Each cell's pairs so far.
@group(0) @binding(0) var<storage, read_write> cell_counts: array<atomic<u32>>;
@group(0) @binding(0) var<storage, read_write> pairs: array<Pair>;
// From the start, the lights that cover too many bricks to walk through. From the end, the others that cover any.
@group(0) @binding(0) var<storage, read_write> candidates: array<u32>;
// By id, what `lampgrid_cluster::tie_key` gives.
@group(0) @binding(0) var<storage> tie_keys: array<array<u32, TIE_KEY_WORDS>>;

fn cell_count() -> u32 {
    return min(atomicLoad(&counters.cells), arrayLength(&cell_list));
}

@compute @workgroup_size(64)
fn assign_by_cell(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index >= cell_count() {
        return;
    }
    let cell = cell_list[index];
    let volume = cell_box(cell.coordinate);
    let center = volume.origin + volume.center * volume.axes;
    let extent = (volume.half_size + volume.pad) * mat3x3f(abs(volume.axes[0]), abs(volume.axes[1]), abs(volume.axes[2]));
    var search = boxes_in(params.bounded_root, center - extent, center + extent);
    push_box(&search, params.boundless_root);
    var count = 0u;
    for (var light = next_box(&search); light != NONE; light = next_box(&search)) {
        if touches(lights[light], volume) {
            if count < cell.listed {
                pairs[cell.first + count] = Pair(light, index);
            }
            count++;
        }
    }
    atomicStore(&cell_counts[index], count);
}

fn offer(light: u32, cell: u32) {
    let count = atomicAdd(&cell_counts[cell], 1u);
    if count < cell_list[cell].listed {
        pairs[cell_list[cell].first + count] = Pair(light, cell);
    }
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

@compute @workgroup_size(64)
fn assign_by_light(@builtin(global_invocation_id) thread: vec3u) {
    let candidate = item_index(thread) / LANES_A_LIGHT;
    let lane = thread.x % LANES_A_LIGHT;
    if candidate >= atomicLoad(&counters.near_lights) {
        return;
    }
    let id = candidates[params.lights - 1u - candidate];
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

// Tries every wide light on every cell. Each group takes its part of the runs of 64 cells.
@compute @workgroup_size(64)
fn assign_wide(
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let runs = max((cell_count() + GROUP_ITEMS - 1u) / GROUP_ITEMS, 1u);
    let count = atomicLoad(&counters.wide_lights);
    for (var at = vec2u(group.x % runs, group.x / runs); at.y < count; ) {
        let cell = GROUP_ITEMS * at.x + lane;
        if cell < cell_count() && touches(lights[candidates[at.y]], cell_box(cell_list[cell].coordinate)) {
            offer(candidates[at.y], cell);
        }
        at = vec2u((at.x + groups.x) % runs, at.y + (at.x + groups.x) / runs);
    }
}

@compute @workgroup_size(64)
fn assign_spans(@builtin(global_invocation_id) id: vec3u) {
    let cell = item_index(id);
    if cell >= cell_count() {
        return;
    }
    let count = atomicExchange(&cell_counts[cell], 0u);
    let kept = min(count, frame.capacity);
    let first = atomicAdd(&counters.pairs, count);
    atomicMax(&counters.most_pairs, first + count);
    if max(first, first + count) <= arrayLength(&pairs) {
        cell_list[cell].first = first;
        cell_list[cell].kept = kept;
        cell_list[cell].listed = count;
    }
    atomicMax(&counters.longest_list, count);
    if count > kept && cell_list[cell].state == OCCUPIED {
        atomicAdd(&counters.dropped, count - kept);
    }
}

// The cell of a stored pair, or NONE. Where the lists overflowed, some entries hold stale pairs.
fn cell_of_pair(pair: u32) -> u32 {
    if pair >= min(atomicLoad(&counters.pairs), arrayLength(&pairs)) {
        return NONE;
    }
    let cell = pairs[pair].cell & ~DROPPED;
    if cell >= cell_count() || pair - cell_list[cell].first >= cell_list[cell].listed {
        return NONE;
    }
    return cell;
}

fn impact(light: Light, volume: OrientedBox) -> f32 {
    if is_directional(light) {
        // Below zero, where no other impact lies; `outranks` puts them first.
        return -greatest(light.emitted);
    }
    let offset = volume.axes * (light.position - volume.origin) - volume.center;
    let squared = max(dot(offset, offset), 1e-4 * frame.cell_size * frame.cell_size);
    return select(greatest(light.emitted), 1.0, params.by_distance != 0u) / squared;
}

fn outranks(a: f32, b: f32) -> bool {
    return select(a > b, a < b, min(a, b) < 0.0);
}

// Equal impacts go by the lights' own parameters, and by id only between identical lights.
fn wins_tie(a: u32, b: u32) -> bool {
    for (var word = 0u; word < TIE_KEY_WORDS; word++) {
        if tie_keys[a][word] != tie_keys[b][word] {
            return tie_keys[a][word] < tie_keys[b][word];
        }
    }
    return a < b;
}

@compute @workgroup_size(64)
fn assign_drop(@builtin(global_invocation_id) id: vec3u) {
    let pair = item_index(id);
    let index = cell_of_pair(pair);
    if index == NONE || cell_list[index].listed == cell_list[index].kept {
        return;
    }
    let cell = cell_list[index];
    let volume = cell_box(cell.coordinate);
    let light = pairs[pair].light;
    // The pair's own impact comes from the same instructions as its rivals', so that all agree.
    var own = 0.0;
    var stronger = 0u;
    for (var step = 0u; step < cell.listed && stronger < cell.kept; step++) {
        let rival = pairs[cell.first + (pair - cell.first + step) % cell.listed].light;
        let strength = impact(lights[rival], volume);
        if step == 0u {
            own = strength;
        } else if outranks(strength, own) || (strength == own && wins_tie(rival, light)) {
            stronger++;
        }
    }
    if stronger >= cell.kept {
        pairs[pair].cell = index | DROPPED;
    }
}

fn sort_key(pair: Pair) -> u32 {
    return pair.light | (pair.cell & DROPPED);
}

@compute @workgroup_size(64)
fn assign_sort(@builtin(global_invocation_id) id: vec3u) {
    let pair = item_index(id);
    let index = cell_of_pair(pair);
    if index == NONE {
        return;
    }
    let cell = cell_list[index];
    let key = sort_key(pairs[pair]);
    var rank = 0u;
    for (var other = cell.first; other < cell.first + cell.listed; other++) {
        rank += u32(sort_key(pairs[other]) < key);
    }
    light_ids[cell.first + rank] = pairs[pair].light;
}
