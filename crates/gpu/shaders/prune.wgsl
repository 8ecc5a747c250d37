// Gives the pixels of a tile shorter lists in place of their cells' long ones. Their light stays the same.
//
// A workgroup has one tile. It takes one group of like pixels after another, and its lanes share out their list.
// First go the lights that add nothing. Of the others, each lane has a run with neighbouring ids, which mostly stand
// together: so the wall that the occluder cache has for one is tried on those that follow, and may hide them all.
// Tracing a ray to find a better wall costs more than it saves.

import package::lib::counters::counters;
import package::lib::frame::{frame, receiver_index};
import package::lib::hidden_lights::{is_hidden_by, may_show, Group};
import package::lib::light::{casts_shadow, is_directional, OrientedBox};
import package::lib::lights::lights;
import package::lib::lists::{light_ids, spans, list_of};
import package::lib::mask_layout::TILE_RECEIVERS;
import package::lib::math::{greatest, NONE, TILE_SIDE};
import package::lib::occluder_cache::{cached_instance, cached_triangle, occluder_texel};
import package::lib::outline::axes_across;
import package::lib::receivers::{receiver_at, Receiver};
import package::lib::trace::Hit;

struct PruneParams {
    // In tiles.
    first_row: u32,
    // Where the room for the tiles' lists starts, after those of the cells.
    first_id: u32,
}

@group(0) @binding(0) var<uniform> params: PruneParams;

// A shorter list is not worth pruning.
const SHORTEST_PRUNED_LIST = 32u;
// A list stays as it is if more of its lights than this may show.
const MOST_CANDIDATES = 1024u;
// A lane notes which lights of its run stay in one word.
const LONGEST_RUN = 32u;
// Of the normals of one group.
const GROUP_COSINE = 0.9;

struct Leader {
    position: vec3f,
    first: u32,
    normal: vec3f,
    // 0 once no pixel is left.
    length: u32,
}

var<workgroup> leading_lane: atomic<u32>;
var<workgroup> leader: Leader;
// For each lane, the corners of its part of the box; and its tilt.
var<workgroup> lows: array<vec3f, TILE_RECEIVERS>;
var<workgroup> highs: array<vec4f, TILE_RECEIVERS>;
var<workgroup> run_counts: array<u32, TILE_RECEIVERS>;
var<workgroup> candidates: array<u32, MOST_CANDIDATES>;
var<workgroup> first_kept: u32;

// The first of the lanes that have a list.
fn elect(lane: u32, list: vec2u, receiver: Receiver) -> Leader {
    if lane == 0u {
        atomicStore(&leading_lane, NONE);
        leader.length = 0u;
    }
    workgroupBarrier();
    if list.y != 0u {
        atomicMin(&leading_lane, lane);
    }
    workgroupBarrier();
    if lane == atomicLoad(&leading_lane) {
        leader = Leader(receiver.position, list.x, receiver.smooth_normal, list.y);
    }
    return workgroupUniformLoad(&leader);
}

fn group_round(first: Leader, lane: u32, receiver: Receiver, is_member: bool) -> Group {
    let across = axes_across(first.normal);
    let axes = transpose(mat3x3f(across[0], across[1], first.normal));
    let place = axes * (receiver.position - first.position);
    let tilt = distance(receiver.smooth_normal, first.normal);
    lows[lane] = select(vec3f(0.0), place - abs(receiver.bulge), is_member);
    highs[lane] = select(vec4f(0.0), vec4f(place + abs(receiver.bulge), tilt), is_member);
    for (var half = TILE_RECEIVERS / 2u; half > 0u; half /= 2u) {
        workgroupBarrier();
        if lane < half {
            lows[lane] = min(lows[lane], lows[lane + half]);
            highs[lane] = max(highs[lane], highs[lane + half]);
        }
    }
    workgroupBarrier();
    let half_size = 0.5 * (highs[0].xyz - lows[0]);
    let pad = 1e-5 * greatest(abs(first.position) + half_size);
    return Group(OrientedBox(first.position, axes, lows[0] + half_size, half_size, pad), highs[0].w + 1e-5);
}

// Where a lane's share of so many items starts and ends.
fn run_of(lane: u32, count: u32) -> vec2u {
    return min((count + TILE_RECEIVERS - 1u) / TILE_RECEIVERS * (lane + vec2u(0u, 1u)), vec2u(count));
}

// How many bits the lanes before this one have, and how many all have.
fn count_bits(lane: u32, bits: u32) -> vec2u {
    workgroupBarrier();
    run_counts[lane] = countOneBits(bits);
    workgroupBarrier();
    var counts = vec2u(0u);
    for (var other = 0u; other < TILE_RECEIVERS; other++) {
        counts += vec2u(run_counts[other] * u32(other < lane), run_counts[other]);
    }
    return counts;
}

// Lists the lights that may show, and counts them.
fn find_candidates(first: Leader, group: Group, lane: u32) -> u32 {
    var count = 0u;
    for (var start = 0u; start < first.length; start += LONGEST_RUN * TILE_RECEIVERS) {
        let run = first.first + start + run_of(lane, min(first.length - start, LONGEST_RUN * TILE_RECEIVERS));
        var showing = 0u;
        for (var entry = run.x; entry < run.y; entry++) {
            showing |= u32(may_show(lights[light_ids[entry]], group)) << (entry - run.x);
        }
        let counts = count_bits(lane, showing);
        for (var place = count + counts.x; showing != 0u && place < MOST_CANDIDATES; place++) {
            candidates[place] = light_ids[run.x + firstTrailingBit(showing)];
            showing &= showing - 1u;
        }
        count += counts.y;
    }
    workgroupBarrier();
    return count;
}

// A bit for each of a run of candidates that no one triangle hides.
fn past_walls(at: vec2u, run: vec2u, group: Group) -> u32 {
    var open = 0u;
    var wall = Hit(0.0, NONE, NONE);
    for (var entry = run.x; entry < run.y; entry++) {
        let light = lights[candidates[entry]];
        let may_hide = casts_shadow(light) && !is_directional(light);
        var is_hidden = may_hide && is_hidden_by(wall, light, group);
        if may_hide && !is_hidden {
            let texel = occluder_texel(at, candidates[entry]);
            wall = Hit(0.0, select(NONE, cached_instance(texel), cached_instance(texel) < frame.instances), cached_triangle(texel));
            is_hidden = is_hidden_by(wall, light, group);
        }
        open |= u32(!is_hidden) << (entry - run.x);
    }
    return open;
}

// The group's new list, or the old one if there is no room.
fn pruned_list(at: vec2u, first: Leader, group: Group, lane: u32) -> vec2u {
    let found = find_candidates(first, group, lane);
    let run = run_of(lane, select(0u, found, found <= MOST_CANDIDATES));
    var open = past_walls(at, run, group);
    let counts = count_bits(lane, open);
    if lane == 0u {
        first_kept = params.first_id + atomicAdd(&counters.tile_ids, counts.y);
    }
    workgroupBarrier();
    if found > MOST_CANDIDATES || first_kept + counts.y > arrayLength(&light_ids) {
        return vec2u(first.first, first.length);
    }
    for (var place = first_kept + counts.x; open != 0u; place++) {
        light_ids[place] = candidates[run.x + firstTrailingBit(open)];
        open &= open - 1u;
    }
    return vec2u(first_kept, counts.y);
}

@compute @workgroup_size(8, 8)
fn prune(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let at = id.xy + vec2u(0u, TILE_SIDE * params.first_row);
    var list = vec2u(0u);
    var receiver: Receiver;
    if all(at < frame.size) && list_of(at).y >= SHORTEST_PRUNED_LIST {
        list = list_of(at);
        receiver = receiver_at(at);
    }
    loop {
        let first = elect(lane, list, receiver);
        if first.length == 0u {
            break;
        }
        let is_alike = dot(receiver.smooth_normal, first.normal) >= GROUP_COSINE || lane == atomicLoad(&leading_lane);
        let is_member = is_alike && all(list == vec2u(first.first, first.length));
        let pruned = pruned_list(at, first, group_round(first, lane, receiver, is_member), lane);
        if is_member {
            spans[receiver_index(at)] = pruned;
            list = vec2u(0u);
        }
    }
}
