// Traces the links that are new, pending or due, and asks for sources where they land.

import package::lib::bvh::PRESENT;
import package::lib::features::FILTERS_LIGHT;
import package::lib::landing::{floating, land};
import package::lib::links::{
    axes_of, link_count, link_direction, link_index, pack_link, phase_of, photon_share, photon_start, unpack_link, Link,
    TO_PENDING, TO_SKY, TO_SOURCE, TO_UNKNOWN,
};
import package::lib::math::{item_index, Ray, NONE};
import package::lib::patches::{
    cache, patch_links, patches, claim, find, is_seated, is_stirred, level_of, main_axis, on_lattice, site_at, size_of, Seeker,
    CALM_TURNS, REFRESH_FRAMES, SIDES, SOURCE, STAMP_STEP, UNLINKED,
};
import package::lib::trace::{nearest_veil, passage_along};

struct PatchParams {
    kind: u32,
}

@group(0) @binding(0) var<uniform> params: PatchParams;

const ENDLESS = 1e30;
// For each kind of patch, its sources' size is at least so many times its own, and this share of a link's length.
const SOURCE_GROWTH = vec2f(2.0, 1.0);
const SOURCE_SPREAD = vec2f(0.2, 0.5);
// A link is near up to the first of these lengths, in sizes, and far from the second.
const NEAR_LENGTHS = vec2f(2.5, 6.0);
// No patch whose stamp is older than this asks for more.
const OLDEST_TO_CLAIM = 23u;

fn link_along(slot: u32, ray: Ray) -> Link {
    nearest_veil = ENDLESS;
    let landing = land(ray, PRESENT);
    var link = Link(TO_SKY, 0u, 0.0, 0.0, 1.0);
    if FILTERS_LIGHT && nearest_veil < landing.distance {
        link.passed = dot(passage_along(Ray(ray.origin, ray.direction, 0.999 * landing.distance), PRESENT).light, vec3f(1.0 / 3.0));
    }
    if landing.instance == NONE {
        return link;
    }
    let size = max(SOURCE_GROWTH[params.kind] * size_of(slot), SOURCE_SPREAD[params.kind] * landing.distance);
    let level = i32(floor(level_of(size, landing.position)));
    let seeker = Seeker(floating(landing, exp2(f32(level))), landing.normal, SOURCE, level, main_axis(landing.normal));
    let site = site_at(seeker, vec2i(round(on_lattice(seeker.position, level, seeker.axis).xy)));
    let found = find(seeker, site);
    let stamp = patches[slot].stamp - STAMP_STEP;
    if found.slot == NONE {
        let may_claim = found.free_side < SIDES && cache.now - patches[slot].stamp <= OLDEST_TO_CLAIM;
        link.end = select(TO_UNKNOWN, TO_PENDING, may_claim && claim(seeker, site, found.free_side, stamp));
        return link;
    }
    link.end = TO_SOURCE;
    link.source = found.slot - cache.slots;
    link.nearness = (NEAR_LENGTHS.y - landing.distance / size_of(slot)) / (NEAR_LENGTHS.y - NEAR_LENGTHS.x);
    link.photon_share = photon_share(landing.distance, photon_start(landing.position));
    return link;
}

// An invocation has one link for each frame of a refresh.
@compute @workgroup_size(64)
fn patch_trace(@builtin(global_invocation_id) id: vec3u) {
    let count = link_count(params.kind * cache.slots);
    let invocations = count / REFRESH_FRAMES;
    let slot = params.kind * cache.slots + item_index(id) / invocations;
    if item_index(id) / invocations >= cache.slots || !is_seated(slot) {
        return;
    }
    let first = item_index(id) % invocations * REFRESH_FRAMES;
    let calm_frame = cache.now + slot / 64u;
    var wanted = u32(calm_frame % CALM_TURNS == 0u) << (calm_frame / CALM_TURNS % REFRESH_FRAMES);
    wanted = select(wanted, 1u << (cache.now % REFRESH_FRAMES), is_stirred(slot));
    wanted = select(wanted, (1u << REFRESH_FRAMES) - 1u, patches[slot].state == UNLINKED);
    for (var turn = 0u; turn < REFRESH_FRAMES && patches[slot].has_pending != 0u; turn++) {
        wanted |= u32(unpack_link(patch_links[link_index(slot, first + turn)]).end == TO_PENDING) << turn;
    }
    for (; wanted != 0u; wanted &= wanted - 1u) {
        let link = first + firstTrailingBit(wanted);
        let direction = axes_of(slot) * link_direction(link, count, phase_of(slot));
        patch_links[link_index(slot, link)] = pack_link(link_along(slot, Ray(patches[slot].position, direction, ENDLESS)));
    }
}
