// The life of a patch: it is seated, follows its triangle, finds its neighbours, and retires.

import package::lib::bvh::{instances, triangles, position_in_object, times, translation, PRESENT};
import package::lib::frame::frame;
import package::lib::landing::{facing_normal, floating, walk, Landing};
import package::lib::links::axes_of;
import package::lib::math::{item_index, Ray, NONE, PI};
import package::lib::occluder_cache::is_current;
import package::lib::packing::pack_normal;
import package::lib::patches::{
    cache, patch_claims, patch_keys, patches, sources, find, is_due, is_seated, is_stirred, key_index, normal_of, site_at, size_of, Seeker,
    CALM_TURNS, CLAIMED, FREE, REFRESH_FRAMES, RETIRED, SOURCE, UNLINKED,
};
import package::lib::trace::{trace, NEAREST_CASTER};

struct PatchParams {
    kind: u32,
}

@group(0) @binding(0) var<uniform> params: PatchParams;

// The frames for which a patch of each kind outlives its stamp.
const LIFETIMES = vec2u(12u, 48u);
// One that sits on nothing lasts this long while things move.
const LOOSE_LIFETIME = 8u;
// In sizes: how far its triangle may carry it, the height of its open point, and the farthest that it serves.
const MOST_DRIFT = 0.5;
const MOST_LIFT = 0.4;
const REACH = 1.6;
// In sizes: one that is within this of its site has got there.
const NEAR_SITE = 0.1;
// The cosine between the normals of patches that share their sums.
const NEIGHBOR_LIKENESS = 0.95;
const RING_RAYS = 8u;
// No lookup matches it.
const RETIRED_KEY = 1u;

// Of a patch that is due: whether walls may have come or gone beside it. Edits that stirred nothing are found in time.
fn is_worth_checking(slot: u32) -> bool {
    return is_stirred(slot) || (cache.now + slot / 64u) % (CALM_TURNS * REFRESH_FRAMES) < REFRESH_FRAMES;
}

fn seeker_at(slot: u32) -> Seeker {
    return Seeker(patches[slot].position, normal_of(slot), slot / cache.slots, patches[slot].level, patches[slot].axis);
}

fn point_of(instance: u32, triangle: u32, weights: vec2f) -> vec3f {
    let corners = triangles[triangle];
    let rows = instances[instance].world_from_object;
    return times(rows, corners.a + (corners.b - corners.a) * weights.x + (corners.c - corners.a) * weights.y) + translation(rows);
}

fn weights_of(instance: u32, triangle: u32, position: vec3f) -> vec2f {
    let corners = triangles[triangle];
    let offset = position_in_object(instances[instance].object_from_world, position) - corners.a;
    let normal = cross(corners.b - corners.a, corners.c - corners.a);
    let areas = vec2f(dot(cross(offset, corners.c - corners.a), normal), dot(cross(corners.b - corners.a, offset), normal));
    return saturate(areas / max(dot(normal, normal), 1e-36));
}

// Says whether it is still near its site.
fn follow(slot: u32) -> bool {
    let own = patches[slot];
    if own.instance == NONE {
        return !is_stirred(slot) || (cache.now + slot) % LOOSE_LIFETIME != 0u;
    }
    if own.instance >= frame.instances || !is_current(own.instance, own.triangle, PRESENT) {
        return false;
    }
    let point = point_of(own.instance, own.triangle, own.weights);
    let normal = facing_normal(own.instance, own.triangle, normal_of(slot));
    patches[slot].position = point + own.offset;
    patches[slot].normal = pack_normal(normal);
    return distance(point, own.home) <= MOST_DRIFT * size_of(slot) && abs(normal[own.axis]) > 0.3 && dot(normal, own.offset) > 0.0;
}

@compute @workgroup_size(64)
fn patch_upkeep(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if slot >= 2u * cache.slots || patches[slot].state == FREE {
        return;
    }
    let kind = slot / cache.slots;
    if kind == SOURCE && is_seated(slot) {
        patches[slot].stamp = max(patches[slot].stamp, sources[slot - cache.slots].stamp);
    }
    let age = cache.now - patches[slot].stamp;
    atomicAdd(&patch_claims[2u * cache.slots + kind], 1u);
    if patches[slot].state == RETIRED && age > REFRESH_FRAMES + 1u {
        patches[slot].state = FREE;
        atomicStore(&patch_claims[key_index(slot)], 0u);
    } else if is_seated(slot) && (age > select(LIFETIMES.x, LIFETIMES.y, kind == SOURCE) || !follow(slot)) {
        patches[slot].state = RETIRED;
        patches[slot].stamp = cache.now;
        if kind == SOURCE {
            sources[slot - cache.slots].stamp = 0u;
        }
        patch_keys[key_index(slot)] = 0u;
        atomicStore(&patch_claims[key_index(slot)], RETIRED_KEY);
    }
}

// The way from a patch to its site, on its own plane.
fn way_to_site(slot: u32) -> vec3f {
    return site_at(seeker_at(slot), patches[slot].lattice).place - patches[slot].position;
}

fn seat(slot: u32, landing: Landing) {
    patches[slot].instance = landing.instance;
    patches[slot].state = UNLINKED;
    patches[slot].neighbors = vec4u(NONE);
    if slot >= cache.slots {
        sources[slot - cache.slots].stamp = patches[slot].stamp;
    }
    patch_keys[key_index(slot)] = atomicLoad(&patch_claims[key_index(slot)]);
    if landing.instance != NONE {
        let weights = weights_of(landing.instance, landing.triangle, landing.position);
        let home = point_of(landing.instance, landing.triangle, weights);
        patches[slot].position = floating(landing, size_of(slot));
        patches[slot].normal = pack_normal(landing.normal);
        patches[slot].triangle = landing.triangle;
        patches[slot].weights = weights;
        patches[slot].home = home;
        patches[slot].offset = patches[slot].position - home;
    }
    patches[slot].fell_short = u32(length(way_to_site(slot)) > NEAR_SITE * size_of(slot));
}

// The first ray goes up, and the others from there down to a ring round the patch.
fn measure_room(slot: u32) {
    let axes = axes_of(slot);
    let size = size_of(slot);
    var ray = Ray(patches[slot].position, axes[2] * (2.0 * MOST_LIFT * size), 1.0);
    var open = 1.0;
    for (var index = 0u; index <= RING_RAYS; index++) {
        let share = trace(ray, 0.0, PRESENT, NEAREST_CASTER).distance;
        if index == 0u {
            patches[slot].lift = share * MOST_LIFT * size;
            ray.origin += axes[2] * patches[slot].lift;
        } else {
            open = min(open, share);
        }
        let angle = 2.0 * PI * f32(index) / f32(RING_RAYS);
        ray.direction = axes * vec3f(REACH * size * vec2f(cos(angle), sin(angle)), -0.9 * patches[slot].lift);
    }
    // A wall may come this much nearer between two rays.
    patches[slot].clearance = open * REACH * size * cos(PI / f32(RING_RAYS));
}

@compute @workgroup_size(64)
fn patch_seat(@builtin(global_invocation_id) id: vec3u) {
    let slot = params.kind * cache.slots + item_index(id);
    let is_new = patches[slot].state == CLAIMED;
    // What stopped its walk may have moved away. If it stayed put, the light would depend on the edits that led to it.
    if is_new || (is_seated(slot) && patches[slot].fell_short != 0u && is_due(slot) && is_stirred(slot)) {
        let site = patches[slot].position + way_to_site(slot);
        let landing = walk(patches[slot].position, normal_of(slot), site, size_of(slot));
        if is_new || distance(landing.position, site) <= NEAR_SITE * size_of(slot) {
            seat(slot, landing);
        }
    }
    if is_seated(slot) && is_due(slot) && (patches[slot].state == UNLINKED || is_worth_checking(slot)) {
        measure_room(slot);
    }
}

@compute @workgroup_size(64)
fn patch_find_neighbors(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if !is_seated(slot) || !is_due(slot) {
        return;
    }
    let seeker = seeker_at(slot);
    var neighbors = patches[slot].neighbors;
    let may_be_parted = is_worth_checking(slot);
    for (var way = 0u; way < 4u; way++) {
        if !may_be_parted && neighbors[way] != NONE && is_seated(neighbors[way]) {
            continue;
        }
        let step = select(vec2i(1, 0), vec2i(0, 1), way >= 2u) * select(-1, 1, way % 2u == 1u);
        let found = find(seeker, site_at(seeker, patches[slot].lattice + step)).slot;
        neighbors[way] = select(NONE, found, found != NONE && dot(normal_of(found), seeker.normal) >= NEIGHBOR_LIKENESS);
    }
    patches[slot].neighbors = neighbors;
}
