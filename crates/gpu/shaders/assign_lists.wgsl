// Turns the pairs that were found into each cell's list: the kept lights, then the dropped, each by ascending id.
// So the lists do not depend on who came first.
//
// In a short list each pair counts those that come before it. A long one is sorted by a workgroup (Batcher 1968).

import package::lib::cells::{cell_list, cell_box, OCCUPIED};
import package::lib::counters::counters;
import package::lib::frame::frame;
import package::lib::light::{is_directional, Light, OrientedBox};
import package::lib::lights::lights;
import package::lib::lists::light_ids;
import package::lib::math::{greatest, item_index, GROUPS_A_ROW};
import package::lib::pairs::{cell_count, Pair};

struct RankParams {
    // Not 0 to rank by distance alone.
    by_distance: u32,
}

struct LongList {
    cell: u32,
    first: u32,
    kept: u32,
    listed: u32,
}

// In a pair's cell.
const DROPPED = 0x80000000u;
const TIE_KEY_WORDS = 18u;
const LONGEST_SHORT_LIST = 128u;
const SORTING_LANES = 256u;
// After the three counts of workgroups.
const LONG_LISTS_WORD = 3u;

@group(0) @binding(0) var<uniform> params: RankParams;
// Each cell's pairs: those that were found, and later those that have been placed.
@group(0) @binding(0) var<storage, read_write> cell_counts: array<atomic<u32>>;
@group(0) @binding(0) var<storage> found_pairs: array<Pair>;
// Cell by cell.
@group(0) @binding(0) var<storage, read_write> pairs: array<Pair>;
// By id, what `lampgrid_cluster::tie_key` gives.
@group(0) @binding(0) var<storage> tie_keys: array<array<u32, TIE_KEY_WORDS>>;
@group(0) @binding(0) var<storage, read_write> long_lists_out: array<LongList>;
@group(0) @binding(0) var<storage, read_write> long_groups_out: array<atomic<u32>>;
// The same two. Barriers may depend only on what nobody writes.
@group(0) @binding(0) var<storage> long_lists: array<LongList>;
@group(0) @binding(0) var<storage> long_groups: array<u32>;

@compute @workgroup_size(64)
fn assign_spans(@builtin(global_invocation_id) id: vec3u) {
    let cell = item_index(id);
    if cell >= cell_count() {
        return;
    }
    let count = atomicExchange(&cell_counts[cell], 0u);
    let kept = min(count, frame.capacity);
    let first = atomicAdd(&counters.pairs, count);
    cell_list[cell].first = first;
    cell_list[cell].kept = kept;
    cell_list[cell].listed = count;
    atomicMax(&counters.longest_list, count);
    if count > kept && cell_list[cell].state == OCCUPIED {
        atomicAdd(&counters.dropped, count - kept);
    }
    if count > LONGEST_SHORT_LIST {
        let index = atomicAdd(&long_groups_out[LONG_LISTS_WORD], 1u);
        long_lists_out[index] = LongList(cell, first, kept, count);
        atomicMax(&long_groups_out[0], min(index + 1u, GROUPS_A_ROW));
    }
}

@compute @workgroup_size(64)
fn assign_place(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) < atomicLoad(&counters.pairs) {
        let pair = found_pairs[item_index(id)];
        pairs[cell_list[pair.cell].first + atomicAdd(&cell_counts[pair.cell], 1u)] = pair;
    }
}

fn is_in_short_list(pair: u32) -> bool {
    return pair < atomicLoad(&counters.pairs) && cell_list[pairs[pair].cell & ~DROPPED].listed <= LONGEST_SHORT_LIST;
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
    if !is_in_short_list(pair) {
        return;
    }
    let cell = cell_list[pairs[pair].cell];
    if cell.listed == cell.kept {
        return;
    }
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
        pairs[pair].cell |= DROPPED;
    }
}

fn sort_key(pair: Pair) -> u32 {
    return pair.light | (pair.cell & DROPPED);
}

@compute @workgroup_size(64)
fn assign_sort(@builtin(global_invocation_id) id: vec3u) {
    let pair = item_index(id);
    if !is_in_short_list(pair) {
        return;
    }
    let cell = cell_list[pairs[pair].cell & ~DROPPED];
    let key = sort_key(pairs[pair]);
    var rank = 0u;
    for (var other = cell.first; other < cell.first + cell.listed; other++) {
        rank += u32(sort_key(pairs[other]) < key);
    }
    light_ids[cell.first + rank] = pairs[pair].light;
}

// A step of a bitonic sort merges runs of x into runs of twice that, and compares items that lie y apart.
const FIRST_STEP = vec2u(1u);

fn next_step(step: vec2u) -> vec2u {
    return select(vec2u(step.x, step.y / 2u), vec2u(2u * step.x), step.y == 1u);
}

// The places of one comparison. Every one puts the lesser item first, so places beyond the list need no items.
fn compared(step: vec2u, comparison: u32) -> vec2u {
    let low = 2u * comparison - (comparison & (step.y - 1u));
    return vec2u(low, low ^ select(step.y, 2u * step.y - 1u, step.x == step.y));
}

fn swap_pairs(at: vec2u) {
    let first = pairs[at.x];
    pairs[at.x] = pairs[at.y];
    pairs[at.y] = first;
}

// Each pair holds its impact in place of its cell.
fn is_stronger(a: Pair, b: Pair) -> bool {
    return outranks(bitcast<f32>(a.cell), bitcast<f32>(b.cell)) || (a.cell == b.cell && wins_tie(a.light, b.light));
}

fn drop_weakest(list: LongList, lane: u32) {
    let volume = cell_box(cell_list[list.cell].coordinate);
    for (var pair = list.first + lane; pair < list.first + list.listed; pair += SORTING_LANES) {
        pairs[pair].cell = bitcast<u32>(impact(lights[pairs[pair].light], volume));
    }
    storageBarrier();
    for (var step = FIRST_STEP; step.x < list.listed; step = next_step(step)) {
        for (var comparison = lane; compared(step, comparison).x < list.listed; comparison += SORTING_LANES) {
            let at = list.first + compared(step, comparison);
            if at.y < list.first + list.listed && is_stronger(pairs[at.y], pairs[at.x]) {
                swap_pairs(at);
            }
        }
        storageBarrier();
    }
    for (var rank = lane; rank < list.listed; rank += SORTING_LANES) {
        pairs[list.first + rank].cell = list.cell | select(0u, DROPPED, rank >= list.kept);
    }
}

@compute @workgroup_size(256)
fn assign_drop_long(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    for (var index = group.x; index < long_groups[LONG_LISTS_WORD]; index += GROUPS_A_ROW) {
        if long_lists[index].kept < long_lists[index].listed {
            drop_weakest(long_lists[index], lane);
        }
    }
}

fn sort_by_id(list: LongList, lane: u32) {
    for (var step = FIRST_STEP; step.x < list.listed; step = next_step(step)) {
        for (var comparison = lane; compared(step, comparison).x < list.listed; comparison += SORTING_LANES) {
            let at = list.first + compared(step, comparison);
            if at.y < list.first + list.listed && sort_key(pairs[at.y]) < sort_key(pairs[at.x]) {
                swap_pairs(at);
            }
        }
        storageBarrier();
    }
    for (var pair = list.first + lane; pair < list.first + list.listed; pair += SORTING_LANES) {
        light_ids[pair] = pairs[pair].light;
    }
}

@compute @workgroup_size(256)
fn assign_sort_long(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    for (var index = group.x; index < long_groups[LONG_LISTS_WORD]; index += GROUPS_A_ROW) {
        sort_by_id(long_lists[index], lane);
    }
}
