// The patches that hold live bounce light. `docs/bounce.md` has the method.
//
// A patch lies on a surface, near a site of a lattice whose spacing is a power of two. There are two kinds, each with
// a hash table of its own: receivers show the first, and the links of both kinds lead to the second, the sources.
// Where walls part the surface round a site, each side has its own patch.

import package::lib::bvh::PRESENT;
import package::lib::math::{greatest, hash_coordinate, Ray, NONE};
import package::lib::packing::{pack_normal, unpack_normal};
import package::lib::trace::{trace, ANY_UNCUT_CASTER};

const SHOWN = 0u;
const SOURCE = 1u;
// The slots of a bucket, and the sides of a site.
const WAYS = 16u;
const SIDES = 4u;
// After an edit, a patch that it stirs traces its links and all else again in so many frames.
const REFRESH_FRAMES = 4u;
// While nothing stirs it, a patch takes only one turn in so many.
const CALM_TURNS = 16u;
// A source's stamp is this much older than that of the patch which needs it. So stamps count the links back to
// what is in view.
const STAMP_STEP = 8u;
const SOURCE_LINKS = 32u;
const MOST_SHOOTERS = 8u;
// The sky's map has so many rows of equal area, and as many columns.
const SKY_MAP_SIDE = 8u;
const STIRRED_VECTORS = 512u;
const STIRRED_LEVELS_BELOW_ONE = 10u;
// So that sites seldom lie on a model's walls.
const LATTICE_SHIFT = 0.372;
// For each kind, the cosine between the normals of a patch and of any point that it serves.
const LEAST_LIKENESS = vec2f(0.85, 0.3);

struct PatchFrame {
    eye: vec3f,
    // A shown patch's size is its distance from the eye times this, or else the least size.
    spacing: f32,
    least_size: f32,
    // Of each kind.
    slots: u32,
    // Counted from the cache's start, plus enough that no stamp is negative.
    now: u32,
    shown_links: u32,
    // Whether something that all links depend on has been edited within the last refresh.
    is_stirred: u32,
    // A bit for each size of the cubes in `stirred_cubes`, which are powers of two.
    stirred_levels: u32,
    // Whether sources give their emission, since no emitter does.
    emits: u32,
    shooter_count: u32,
    // The ids of the lights that shoot photons, and their positions.
    shooter_ids: array<vec4u, 2>,
    shooters: array<vec4f, MOST_SHOOTERS>,
    // In lux, as if it filled the hemisphere.
    sky_map: array<vec4f, 64>,
    // A bit, by its hash, for each cube near something that has moved within the last refresh.
    stirred_cubes: array<vec4u, STIRRED_VECTORS>,
}

const FREE = 0u;
const CLAIMED = 1u;
// Seated, with no links yet.
const UNLINKED = 2u;
const LINKED = 3u;
// Links may lead to it for another frame, and its neighbours until they look again.
const RETIRED = 4u;

struct Patch {
    position: vec3f,
    normal: u32,
    // Of bounce light.
    lux: vec3f,
    // How far above it lies the open point that others look at.
    lift: f32,
    // The mean of its light's directions, along the surface.
    lean: vec3f,
    // Points of its plane see it from within this distance.
    clearance: f32,
    // Where the point that it sits on was at first.
    home: vec3f,
    // The frame in which it was last needed.
    stamp: u32,
    // From that point to itself.
    offset: vec3f,
    state: u32,
    weights: vec2f,
    // NONE if it sits on nothing.
    instance: u32,
    triangle: u32,
    lattice: vec2i,
    level: i32,
    axis: u32,
    // Back and forth along each axis of the lattice, or NONE.
    neighbors: vec4u,
    // The part of its lux that comes from nearby, and the share of its links that lead further.
    near_lux: vec3f,
    far_share: f32,
    // The share of its links whose light is known.
    known: f32,
    has_pending: u32,
    // Whether its walk ended short of its site.
    fell_short: u32,
}

struct Source {
    // In lux.
    exitance: vec3f,
    // The latest stamp that a link has brought, or 0 once it has retired.
    stamp: u32,
    // The part of its exitance that photons may carry instead.
    shot: vec3f,
    // What it gives with no bounce light.
    direct: vec3f,
    reflectance: vec3f,
}

// Sums over links and photons, which neighbours share. Each has its weight in w.
struct LinkSums {
    far: vec4f,
    lean: vec4f,
    shot: vec4f,
}

struct Photon {
    position: vec3f,
    // From this distance on it starts to take over from links.
    start: f32,
    normal: vec3f,
    lumens: vec3f,
}

@group(0) @binding(0) var<uniform> cache: PatchFrame;
// Bucket by bucket, the keys of the patches that are seated.
@group(0) @binding(0) var<storage, read_write> patch_keys: array<u32>;
// Likewise of all slots that are not free. The count of each kind follows.
@group(0) @binding(0) var<storage, read_write> patch_claims: array<atomic<u32>>;
// Way by way, so that the full slots lie together.
@group(0) @binding(0) var<storage, read_write> patches: array<Patch>;
@group(0) @binding(0) var<storage, read_write> patch_links: array<u32>;
@group(0) @binding(0) var<storage, read_write> sources: array<Source>;
// Twice as many as there are patches.
@group(0) @binding(0) var<storage, read_write> link_sums: array<LinkSums>;
@group(0) @binding(0) var<storage, read_write> photons: array<Photon>;
// For each patch, the lux from the photons of each frame of a refresh.
@group(0) @binding(0) var<storage, read_write> photon_lux: array<vec4f>;

fn key_index(slot: u32) -> u32 {
    let buckets = cache.slots / WAYS;
    let within = slot % cache.slots;
    return slot - within + within % buckets * WAYS + within / buckets;
}

fn size_of(slot: u32) -> f32 {
    return exp2(f32(patches[slot].level));
}

fn normal_of(slot: u32) -> vec3f {
    return unpack_normal(patches[slot].normal);
}

fn is_seated(slot: u32) -> bool {
    return patches[slot].state == UNLINKED || patches[slot].state == LINKED;
}

// Whether an edit may have changed much of what it sees.
fn is_stirred(slot: u32) -> bool {
    var stirred = cache.is_stirred != 0u;
    for (var levels = cache.stirred_levels; levels != 0u && !stirred; levels &= levels - 1u) {
        let level = i32(firstTrailingBit(levels)) - i32(STIRRED_LEVELS_BELOW_ONE);
        let cube = vec3i(floor(clamp(patches[slot].position * exp2(f32(-level)), vec3f(-1e9), vec3f(1e9))));
        let bit = (hash_coordinate(cube) + firstTrailingBit(levels)) % (128u * STIRRED_VECTORS);
        stirred = ((cache.stirred_cubes[bit / 128u][bit / 32u % 4u] >> (bit % 32u)) & 1u) != 0u;
    }
    return stirred;
}

// Patches take turns.
fn is_due(slot: u32) -> bool {
    return patches[slot].state == UNLINKED || (cache.now + slot / 64u) % REFRESH_FRAMES == 0u;
}

// The logarithm of a size, kept well above the rounding of a position.
fn level_of(size: f32, position: vec3f) -> f32 {
    return log2(max(size, 2e-4 * greatest(abs(position)) + 1e-9));
}

fn main_axis(normal: vec3f) -> u32 {
    let size = abs(normal);
    return select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
}

// The two axes of the lattice that lies across `axis`, and that one.
fn lattice_axes(axis: u32) -> mat3x3f {
    let across = vec3f(vec3u(axis) == vec3u(0u, 1u, 2u));
    return mat3x3f(across.zxy, across.yzx, across);
}

fn on_lattice(position: vec3f, level: i32, axis: u32) -> vec3f {
    return position * lattice_axes(axis) * exp2(f32(-level)) + LATTICE_SHIFT;
}

// A point of a surface that looks for a patch.
struct Seeker {
    position: vec3f,
    normal: vec3f,
    kind: u32,
    level: i32,
    axis: u32,
}

struct Site {
    lattice: vec2i,
    // On the seeker's plane.
    place: vec3f,
    // Without its side.
    key: u32,
    bucket: u32,
}

fn site_at(seeker: Seeker, lattice: vec2i) -> Site {
    let axes = lattice_axes(seeker.axis);
    let own = on_lattice(seeker.position, seeker.level, seeker.axis);
    let normal = seeker.normal * axes;
    let aside = vec2f(lattice) - own.xy;
    let rise = -dot(normal.xy, aside) / normal.z;
    let hash = hash_coordinate(vec3i(lattice, i32(floor(own.z + rise))));
    let facing = 2 * i32(seeker.axis) + i32(normal.z < 0.0);
    let bucket = hash_coordinate(vec3i(bitcast<i32>(hash), seeker.level, facing)) % (cache.slots / WAYS);
    let key = (hash_coordinate(vec3i(facing, bitcast<i32>(hash), seeker.level)) | SIDES) & ~(SIDES - 1u);
    return Site(lattice, seeker.position + axes * vec3f(aside, rise) * exp2(f32(seeker.level)), key, bucket);
}

// Whether no wall parts a point from a patch. Leaves part nothing.
fn sees(seeker: Seeker, slot: u32) -> bool {
    let normal = normal_of(slot);
    let offset = patches[slot].position - seeker.position;
    let likeness = dot(normal, seeker.normal);
    let is_flush = likeness > 0.99 && abs(dot(offset, normal)) < 0.02 * size_of(slot);
    let is_alike = likeness >= LEAST_LIKENESS[seeker.kind];
    if !is_alike || (is_flush && length(offset) < patches[slot].clearance) {
        return is_alike;
    }
    return trace(Ray(seeker.position, offset + normal * patches[slot].lift, 1.0), 0.0, PRESENT, ANY_UNCUT_CASTER).instance == NONE;
}

struct Found {
    // NONE if the seeker sees none of the site's patches.
    slot: u32,
    // Then, the first side that has no patch; `SIDES` if all have one.
    free_side: u32,
    // And the darkest of those that it does not see.
    darkest: u32,
}

fn find(seeker: Seeker, site: Site) -> Found {
    let first = seeker.kind * cache.slots;
    var ways = 0u;
    var sides = 0u;
    for (var way = 0u; way < WAYS; way++) {
        let side = patch_keys[first + site.bucket * WAYS + way] ^ site.key;
        ways |= u32(side < SIDES) << way;
        sides |= u32(side < SIDES) << (side % SIDES);
    }
    var found = Found(NONE, firstTrailingBit(~sides), NONE);
    var least = 3e38;
    for (; ways != 0u && found.slot == NONE; ways &= ways - 1u) {
        let slot = first + firstTrailingBit(ways) * (cache.slots / WAYS) + site.bucket;
        found.slot = select(NONE, slot, sees(seeker, slot));
        found.darkest = select(found.darkest, slot, patches[slot].lux.g < least);
        least = min(least, patches[slot].lux.g);
    }
    return found;
}

// Asks for a patch on one side of a site, and says whether there will be one.
fn claim(seeker: Seeker, site: Site, side: u32, stamp: u32) -> bool {
    let first = seeker.kind * cache.slots;
    let key = site.key | side;
    var free_ways = 0u;
    for (var way = 0u; way < WAYS; way++) {
        let held = atomicLoad(&patch_claims[first + site.bucket * WAYS + way]);
        if held == key {
            return true;
        }
        free_ways |= u32(held == 0u) << way;
    }
    // All who want this key try the same ways in the same order.
    for (; free_ways != 0u; free_ways &= free_ways - 1u) {
        let way = firstTrailingBit(free_ways);
        let outcome = atomicCompareExchangeWeak(&patch_claims[first + site.bucket * WAYS + way], 0u, key);
        if outcome.exchanged {
            var claimed: Patch;
            claimed.position = seeker.position;
            claimed.normal = pack_normal(seeker.normal);
            claimed.stamp = stamp;
            claimed.state = CLAIMED;
            claimed.lattice = site.lattice;
            claimed.level = seeker.level;
            claimed.axis = seeker.axis;
            patches[first + way * (cache.slots / WAYS) + site.bucket] = claimed;
        }
        if outcome.exchanged || outcome.old_value == key {
            return true;
        }
    }
    return false;
}
