// Virtual shadow maps: where pages lie, and the table that finds them. The twin of `lampgrid-pages`.

import package::lib::features::HYBRID_MAPS;
import package::lib::frame::{frame, pixel_size_at};
import package::lib::light::{is_directional, Light};
import package::lib::math::{greatest, hash_coordinate, NONE};

// A page's key is | light, 24 bits | face, 3 | level, 5 |, then its column and row plus 2³¹. The
// table's fourth word is its page index in the pool. Until it has one, that is all ones but for a low bit
// for each number of lost levels at which the page would be needed.
@group(0) @binding(0) var<storage> page_table: array<vec4u>;

struct PageState {
    // See `Budget`.
    shortage: atomic<u32>,
    // The pool's page indices that are empty, and those whose pages this frame does not need.
    empty: atomic<u32>,
    idle: atomic<u32>,
    // The pages that would be needed, by farness and levels lost.
    needs: array<atomic<u32>, 128>,
}

const PAGE_SIDE = 32u;
const STEPS = 31.0;
const UNASSIGNED = 0xfffffff0u;
// In place of a page index: the page needs none.
const LEFT_TO_RAYS = 0xffffffefu;
const LEVELS = 4u;
const PAGE_PROBES = 64u;

fn farness(light: Light) -> u32 {
    let cells = distance(light.position, frame.eye) / frame.cell_size;
    return select(u32(min(4.0 * log2(1.0 + cells), 31.0)), 0u, is_directional(light));
}

// From LEVELS on, the light has no map.
fn levels_lost(farness: u32, shortage: u32) -> u32 {
    return (max(shortage + farness, 31u) - 24u) / 8u;
}

// The level that a receiver wants of a light's map, or NONE if rays serve it.
fn level_for(id: u32, light: Light, position: vec3f, normal: vec3f) -> u32 {
    let offset = position - light.position;
    let parallel = is_directional(light);
    let half_face = select(greatest(abs(offset)), frame.caster_radius, parallel);
    let away = select(normalize(offset), light.direction, parallel);
    let texel = pixel_size_at(position) * sqrt(clamp(-dot(normal, away), 0.125, 1.0));
    let level = ceil(log2(2.0 * half_face / (STEPS * texel)));
    let traced = light.radius > 0.0 || id >= 0xffffffu || (HYBRID_MAPS && level < 1.0);
    return select(u32(clamp(level, 0.0, select(15.0, 31.0, parallel))), NONE, traced);
}

// Across, down, and away from the light.
fn face_axes(light: Light, face: u32) -> mat3x3f {
    if is_directional(light) {
        let pole = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(light.direction.y) < 0.9);
        let across = normalize(cross(light.direction, pole));
        return mat3x3f(across, cross(light.direction, across), light.direction);
    }
    let axis = vec3f(vec3u(face >> 1u) == vec3u(0u, 1u, 2u));
    return mat3x3f(axis.zxy, axis.yzx, axis * select(1.0, -1.0, (face & 1u) != 0u));
}

fn apex(light: Light) -> vec3f {
    return select(light.position, vec3f(0.0), is_directional(light));
}

fn half_pages(key: vec3u) -> f32 {
    return bitcast<f32>((126u + (key.x & 31u)) << 23u);
}

fn page_corner(key: vec3u) -> vec2f {
    return vec2f(bitcast<vec2i>(key.yz ^ vec2u(0x80000000u)));
}

struct PageLocation {
    key: vec3u,
    // From 0 to 31; texels lie at whole numbers.
    texel: vec2f,
    axes: mat3x3f,
    local: vec3f,
}

fn locate(id: u32, light: Light, position: vec3f, level: u32) -> PageLocation {
    let offset = position - apex(light);
    let size = abs(offset);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    let along = select(select(offset.z, offset.y, axis == 1u), offset.x, axis == 0u);
    let face = select(2u * axis + u32(along < 0.0), 0u, is_directional(light));
    let axes = face_axes(light, face);
    let local = offset * axes;
    let half_side = half_pages(vec3u(level));
    let at = select(local.xy / local.z + 1.0, local.xy / frame.caster_radius, is_directional(light)) * half_side;
    let page = select(clamp(floor(at), vec2f(0.0), vec2f(2.0 * half_side - 1.0)), floor(at), is_directional(light));
    let key = vec3u((id << 8u) | (face << 5u) | level, bitcast<vec2u>(vec2i(page)) ^ vec2u(0x80000000u));
    return PageLocation(key, (at - page) * STEPS, axes, local);
}

// The page one level up, or itself at level 0.
fn parent(key: vec3u) -> vec3u {
    return select(vec3u(key.x - 1u, (key.yz >> vec2u(1u)) + 0x40000000u), key, (key.x & 31u) == 0u);
}

fn page_hash(key: vec3u) -> u32 {
    return hash_coordinate(bitcast<vec3i>(key));
}

// A page's index in the pool, or something from LEFT_TO_RAYS on.
fn find_page(key: vec3u) -> u32 {
    let hash = page_hash(key);
    for (var probe = 0u; probe < PAGE_PROBES; probe++) {
        let entry = page_table[(hash + probe) & (arrayLength(&page_table) - 1u)];
        if entry.x == NONE || all(entry.xyz == key) {
            return entry.w;
        }
    }
    return NONE;
}

// Rows that take (position - apex, 1) to a page's homogeneous pixel coordinates and reversed depth.
struct PageView {
    apex: vec3f,
    range: f32,
    x: vec4f,
    y: vec4f,
    z: vec4f,
    w: vec4f,
}

fn near_plane() -> f32 {
    return 1e-8 * frame.caster_radius;
}

fn page_view(light: Light, key: vec3u) -> PageView {
    let axes = face_axes(light, (key.x >> 5u) & 7u);
    let half_side = half_pages(key);
    var scale = STEPS * half_side;
    var shift = STEPS * (half_side - page_corner(key)) + 0.5;
    var z = vec4f(0.0, 0.0, 0.0, near_plane());
    var w = vec4f(axes[2], 0.0);
    if is_directional(light) {
        scale /= frame.caster_radius;
        shift = 0.5 - STEPS * page_corner(key);
        z = 0.5 * vec4f(-axes[2] / frame.caster_radius, 1.0);
        w = vec4f(0.0, 0.0, 0.0, 1.0);
    }
    let x = vec4f(axes[0] * scale, 0.0) + shift.x * w;
    return PageView(apex(light), light.range, x, vec4f(axes[1] * scale, 0.0) + shift.y * w, z, w);
}

// From a page's homogeneous pixel coordinates to the clip space of a pool of `size` pages.
fn in_pool(clip: vec4f, page_index: u32, size: vec2u) -> vec4f {
    let page = vec2f(vec2u(page_index % size.x, page_index / size.x));
    return vec4f((clip.xy / f32(PAGE_SIDE) + page * clip.w) * (2.0 / vec2f(size)) - clip.w, clip.zw);
}

struct CasterCorner {
    // In the pool's clip space.
    clip: array<f32, 4>,
    triangle: u32,
    // Of the triangle's second and third corners, 16 bits each.
    weights: u32,
}
