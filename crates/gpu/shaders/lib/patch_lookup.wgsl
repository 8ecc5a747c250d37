// The bounce light of the patches round a receiver. Looking for it asks for those that are missing.

import package::lib::bounce_shading::Arriving;
import package::lib::math::{greatest, NONE};
import package::lib::patches::{
    cache, patches, claim, find, level_of, main_axis, normal_of, on_lattice, site_at, Seeker, LINKED, SHOWN, SIDES,
};
import package::lib::receivers::Receiver;

// A lattice gives way to the next coarser over this share of a level, and to one across another axis as the
// normal's coordinates come within this of each other.
const LEVEL_BAND = 0.3;
const AXIS_BAND = 0.15;
const LEAST_WEIGHT = 1e-3;
// That of a patch which the receiver does not see, where its site has no side left.
const LAST_RESORT = 1e-4;

fn add_site(sums: ptr<function, Arriving>, seeker: Seeker, lattice: vec2i, share: f32) {
    let site = site_at(seeker, lattice);
    let found = find(seeker, site);
    if found.slot == NONE && found.free_side < SIDES {
        claim(seeker, site, found.free_side, cache.now);
        return;
    }
    let slot = select(found.slot, found.darkest, found.slot == NONE);
    if found.slot != NONE && patches[slot].stamp != cache.now {
        patches[slot].stamp = cache.now;
    }
    let likeness = max(dot(normal_of(slot), seeker.normal), 0.0);
    let trust = select(likeness * likeness, LAST_RESORT, found.slot == NONE) * patches[slot].known * patches[slot].known;
    let weight = share * trust * f32(patches[slot].state == LINKED);
    (*sums).lux += weight * patches[slot].lux;
    (*sums).lean += weight * patches[slot].lean;
    (*sums).normal += weight * normal_of(slot);
    (*sums).weight += weight;
}

// Which sites count: all round the receiver, or the nearest alone if that has any light to give.
const EVERY_SITE = 0u;
const NEAREST_SITE = 1u;

// The bit that `arriving_at` has for it.
fn nearest_site(receiver: Receiver, level: f32) -> u32 {
    let axis = main_axis(receiver.normal);
    let corner = vec2u(fract(on_lattice(receiver.position, i32(floor(level)), axis).xy) > vec2f(0.5));
    return 1u << (8u * axis + corner.x + 2u * corner.y);
}

fn arriving_at(receiver: Receiver, sites: u32) -> Arriving {
    let level = level_of(max(distance(receiver.position, cache.eye) * cache.spacing, cache.least_size), receiver.position);
    let coarser = saturate((fract(level) - 1.0) / LEVEL_BAND + 1.0);
    let by_axis = saturate((abs(receiver.normal) - greatest(abs(receiver.normal))) / AXIS_BAND + 1.0);
    // A bit for each axis and level, four times over for the corners. One loop, so that lanes search together.
    let axes = dot(vec3u(by_axis > vec3f(0.0)), vec3u(0xffu, 0xff00u, 0xff0000u));
    var sums: Arriving;
    let first = select(0u, nearest_site(receiver, level), sites == NEAREST_SITE);
    for (var left = axes & select(0x0f0f0fu, 0xffffffu, coarser > 0.0); left != 0u; ) {
        let is_first = (left & first) != 0u;
        let bit = firstTrailingBit(select(left, first, is_first));
        let is_coarser = (bit & 4u) != 0u;
        let seeker = Seeker(receiver.position, receiver.normal, SHOWN, i32(floor(level)) + i32(is_coarser), bit / 8u);
        let place = on_lattice(receiver.position, seeker.level, seeker.axis).xy;
        let corner = vec2i(floor(place)) + vec2i(vec2u(bit, bit >> 1u) & vec2u(1u));
        let nearness = 1.0 - abs(place - vec2f(corner));
        let share = nearness.x * nearness.y * by_axis[seeker.axis] * select(1.0 - coarser, coarser, is_coarser);
        if share > LEAST_WEIGHT {
            add_site(&sums, seeker, corner, share);
        }
        left = select(left ^ (1u << bit), 0u, is_first && sums.weight > LEAST_WEIGHT);
    }
    let each = 1.0 / max(sums.weight, 1e-20);
    return Arriving(sums.lux * each, 1.0, sums.lean * each, sums.normal * each);
}
