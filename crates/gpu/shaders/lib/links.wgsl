// A link is a ray that a patch has traced, and keeps. While the geometry stands, light flows along it for the cost
// of one load. The patches of each 4 × 4 sites share out one set of directions, and the photons likewise.

import package::lib::math::{unit_or, PI};
import package::lib::patches::{cache, patches, lattice_axes, normal_of, SOURCE_LINKS};

const PHASES_A_SIDE = 4u;
const PHASES = 16u;
const PHOTONS_A_PHASE = 64u;
// In turns. It spreads a whole spiral evenly, and so does sixteen times this, which is one phase's step.
const SPIRAL_TURN = 0.21137288;
const PHASE_TURN = 0.381966;

// What a link leads to.
const TO_SOURCE = 0u;
const TO_SKY = 1u;
// A source that has been asked for. It is traced again in the next frame.
const TO_PENDING = 2u;
const TO_UNKNOWN = 3u;

struct Link {
    end: u32,
    source: u32,
    // How far it counts as near, rather than shared with the neighbours.
    nearness: f32,
    // The share of the source's shot light that is left to photons.
    photon_share: f32,
    // What glass lets through.
    passed: f32,
}

const LINK_SHIFTS = vec3u(18u, 22u, 26u);
const LINK_STEPS = 15.0;

fn pack_link(link: Link) -> u32 {
    let shares = vec3u(saturate(vec3f(link.nearness, link.photon_share, link.passed)) * LINK_STEPS + 0.5) << LINK_SHIFTS;
    return link.source | shares.x | shares.y | shares.z | (link.end << 30u);
}

fn unpack_link(word: u32) -> Link {
    let shares = vec3f((vec3u(word) >> LINK_SHIFTS) & vec3u(15u)) / LINK_STEPS;
    return Link(word >> 30u, word & 0x3ffffu, shares.x, shares.y, shares.z);
}

fn link_count(slot: u32) -> u32 {
    return select(SOURCE_LINKS, cache.shown_links, slot < cache.slots);
}

// Link by link, with those of the sources last.
fn link_index(slot: u32, link: u32) -> u32 {
    return (slot / cache.slots * cache.shown_links + link) * cache.slots + slot % cache.slots;
}

fn phase_of(slot: u32) -> u32 {
    let within = bitcast<vec2u>(patches[slot].lattice) % PHASES_A_SIDE;
    return within.y * PHASES_A_SIDE + within.x;
}

// One of a phase's `count` points of a spiral: its way round, and how far along it is, from 0 to 1.
fn spiral_step(index: u32, count: u32, phase: u32) -> vec3f {
    let angle = 2.0 * PI * fract(f32(index) * PHASE_TURN + f32(phase) * SPIRAL_TURN);
    return vec3f(cos(angle), sin(angle), (f32(index * PHASES + phase) + 0.5) / f32(count * PHASES));
}

// Neighbours have nearly the same.
fn axes_of(slot: u32) -> mat3x3f {
    let normal = normal_of(slot);
    let lattice = lattice_axes(patches[slot].axis);
    let tangent = unit_or(cross(lattice[1], normal), lattice[0]);
    return mat3x3f(tangent, cross(normal, tangent), normal);
}

// In the patch's axes, by the cosine.
fn link_direction(link: u32, count: u32, phase: u32) -> vec3f {
    let step = spiral_step(link, count, phase);
    return vec3f(step.xy * sqrt(step.z), sqrt(1.0 - step.z));
}

// Photons lie the denser the nearer their light is. Beyond about this distance from a point, they find its
// light better than links do.
fn photon_start(position: vec3f) -> f32 {
    var nearest = 1e30;
    for (var shooter = 0u; shooter < cache.shooter_count; shooter++) {
        nearest = min(nearest, distance(position, cache.shooters[shooter].xyz));
    }
    return 0.5 * nearest * sqrt(f32(max(cache.shooter_count, 1u)));
}

fn photon_share(distance: f32, start: f32) -> f32 {
    return saturate(distance / max(start, 1e-18) - 1.0);
}
