// One bounce: each patch sums its links, shares what comes from afar with its neighbours, and passes it on.

import package::lib::links::{
    axes_of, link_count, link_direction, link_index, pack_link, phase_of, unpack_link, Link, PHASES_A_SIDE, TO_PENDING, TO_SKY, TO_SOURCE,
};
import package::lib::math::{item_index, NONE, PI};
import package::lib::patches::{
    cache, link_sums, patch_links, patches, photon_lux, sources, is_seated, LinkSums, LINKED, REFRESH_FRAMES, SKY_MAP_SIDE, SOURCE,
    STAMP_STEP,
};

struct PatchParams {
    kind: u32,
}

@group(0) @binding(0) var<uniform> params: PatchParams;

const ALONG_FIRST_AXIS = 0u;
const ALONG_SECOND_AXIS = 1u;

fn sky_towards(direction: vec3f) -> vec3f {
    let place = vec2f(atan2(direction.z, direction.x + 1e-18) / PI, direction.y);
    let texel = min(vec2u((0.5 + 0.5 * place) * f32(SKY_MAP_SIDE)), vec2u(SKY_MAP_SIDE - 1u));
    return cache.sky_map[texel.y * SKY_MAP_SIDE + texel.x].rgb;
}

// It keeps its source alive, or is traced again if that has retired. Racing stamps only delay one another.
fn followed_link(slot: u32, index: u32) -> Link {
    var link = unpack_link(patch_links[link_index(slot, index)]);
    let held = sources[link.source].stamp;
    let stamp = patches[slot].stamp - STAMP_STEP;
    if link.end == TO_SOURCE && held == 0u {
        link.end = TO_PENDING;
        patch_links[link_index(slot, index)] = pack_link(link);
    } else if link.end == TO_SOURCE && held < stamp {
        sources[link.source].stamp = stamp;
    }
    return link;
}

@compute @workgroup_size(64)
fn patch_gather(@builtin(global_invocation_id) id: vec3u) {
    let slot = params.kind * cache.slots + item_index(id);
    if !is_seated(slot) {
        return;
    }
    let count = link_count(slot);
    let axes = axes_of(slot);
    var sums: LinkSums;
    var near = vec3f(0.0);
    var has_pending = false;
    for (var index = 0u; index < count; index++) {
        let link = followed_link(slot, index);
        let direction = link_direction(index, count, phase_of(slot));
        var seen = vec3f(0.0);
        if link.end == TO_SOURCE {
            seen = max(sources[link.source].exitance - link.photon_share * sources[link.source].shot, vec3f(0.0));
        } else if link.end == TO_SKY && params.kind == SOURCE {
            // What is shown has the sky's own light already.
            seen = sky_towards(axes * direction);
        }
        seen *= link.passed;
        let is_known = f32(link.end <= TO_SKY);
        near += seen * link.nearness;
        sums.far += vec4f(seen, is_known) * (1.0 - link.nearness);
        sums.lean += vec4f(vec3f(direction.xy, 0.0) * dot(seen, vec3f(1.0)), is_known);
        has_pending |= link.end == TO_PENDING;
    }
    let known = max(sums.lean.w, 1.0);
    for (var part = 0u; part < REFRESH_FRAMES; part++) {
        sums.shot += photon_lux[REFRESH_FRAMES * slot + part];
    }
    link_sums[slot] = LinkSums(sums.far, vec4f(axes * sums.lean.xyz, sums.lean.w), vec4f(sums.shot.rgb, 1.0));
    patches[slot].near_lux = near / known;
    patches[slot].far_share = sums.far.w / known;
    patches[slot].known = sums.lean.w / f32(count);
    patches[slot].has_pending = u32(has_pending);
    patches[slot].state = LINKED;
}

// The patches one, two and three steps away.
fn neighbors_along(slot: u32, way: u32) -> vec4u {
    var chain = vec4u(slot, NONE, NONE, NONE);
    for (var step = 1u; step < PHASES_A_SIDE && chain[step - 1u] != NONE; step++) {
        chain[step] = patches[chain[step - 1u]].neighbors[way];
    }
    return chain;
}

// Each other phase is taken from the nearest patches that have it. `first` is where the sums start.
fn shared_along(slot: u32, axis: u32, first: u32) -> LinkSums {
    let behind = neighbors_along(slot, 2u * axis);
    let ahead = neighbors_along(slot, 2u * axis + 1u);
    var sums = link_sums[first + slot];
    for (var forth = 1u; forth < PHASES_A_SIDE; forth++) {
        let back = PHASES_A_SIDE - forth;
        let others = vec2u(ahead[forth], behind[back]);
        let nearness = vec2f(f32(back), f32(forth)) * vec2f(others != vec2u(NONE));
        let weights = nearness / max(nearness.x + nearness.y, 1.0);
        let lenders = first + select(others, vec2u(slot), others == vec2u(NONE));
        sums.far += weights.x * link_sums[lenders.x].far + weights.y * link_sums[lenders.y].far;
        sums.lean += weights.x * link_sums[lenders.x].lean + weights.y * link_sums[lenders.y].lean;
        sums.shot += weights.x * link_sums[lenders.x].shot + weights.y * link_sums[lenders.y].shot;
    }
    return sums;
}

@compute @workgroup_size(64)
fn patch_share(@builtin(global_invocation_id) id: vec3u) {
    let slot = params.kind * cache.slots + item_index(id);
    if is_seated(slot) {
        link_sums[2u * cache.slots + slot] = shared_along(slot, ALONG_FIRST_AXIS, 0u);
    }
}

@compute @workgroup_size(64)
fn patch_finish(@builtin(global_invocation_id) id: vec3u) {
    let slot = params.kind * cache.slots + item_index(id);
    if !is_seated(slot) {
        return;
    }
    let sums = shared_along(slot, ALONG_SECOND_AXIS, 2u * cache.slots);
    let far_lux = patches[slot].far_share * sums.far.rgb / max(sums.far.w, 1e-3);
    let lux = min(patches[slot].near_lux + far_lux + sums.shot.rgb / sums.shot.w, vec3f(1e30));
    patches[slot].lux = lux;
    patches[slot].lean = sums.lean.xyz / max(sums.lean.w * dot(lux, vec3f(1.0)), length(sums.lean.xyz) + 1e-30);
    if params.kind == SOURCE {
        let source = &sources[slot - cache.slots];
        (*source).exitance = (*source).direct + (*source).reflectance * lux;
    }
}
