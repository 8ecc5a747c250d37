// Finds the triangles that each new page shows: first in batches through the hierarchy, then singly.
//
// They are clipped to their pages here, which is many times faster than a rasteriser's clip distances.

import package::lib::attributes::{material_flags, TRANSLUCENT, SHADOWLESS};
import package::lib::bvh::{instances, nodes, triangles, ITEM, LEAF};
import package::lib::counters::counters;
import package::lib::draws::DrawArguments;
import package::lib::features::TESTS_MATERIALS;
import package::lib::frame::frame;
import package::lib::light::caster_layers;
import package::lib::lights::lights;
import package::lib::math::{greatest, item_index, NONE};
import package::lib::page_pool::{held, page_jobs, page_words, pool, job_count, CROWDED};
import package::lib::pages::{in_pool, page_view, CasterCorner, PageView, LEFT_TO_RAYS, PAGE_SIDE};
import package::lib::trace::node_stack;

// Job, instance, first triangle and count.
@group(0) @binding(0) var<storage, read_write> batches: array<vec4u>;
@group(0) @binding(0) var<storage, read_write> caster_corners: array<CasterCorner>;
// Two indirect draws: the squares that clear the pages, then the casters.
@group(0) @binding(0) var<storage, read_write> page_draws: array<DrawArguments>;

const BATCH = 16u;
// A page whose search takes more steps than this would hold the frame up, and is left to rays.
const MOST_STEPS = 16384u;

fn view_of(job: u32) -> PageView {
    let key = held[page_jobs[job].x].key;
    return page_view(lights[key.x >> 8u], key);
}

fn leave_to_rays(job: u32) {
    atomicStore(&page_words[4u * page_jobs[job].y + 3u], LEFT_TO_RAYS);
}

// The page is drawn again in a later frame, which has more room.
fn fail(job: u32) {
    leave_to_rays(job);
    atomicMax(&counters.pages_failed, 1u);
}

// The columns x, y, z and w of a view, for positions measured from the apex.
fn to_object(columns: mat4x4f, apex: vec3f, instance: u32) -> mat4x4f {
    let m = instances[instance].world_from_object;
    return mat4x4f(vec4f(m[0].xyz, m[0].w - apex.x), vec4f(m[1].xyz, m[1].w - apex.y), vec4f(m[2].xyz, m[2].w - apex.z), vec4f(0.0, 0.0, 0.0, 1.0)) * columns;
}

// How far each of a node's boxes extends to the inside of a plane.
fn inside(plane: vec4f, least: mat3x4f, most: mat3x4f) -> vec4f {
    return most * max(plane.xyz, vec3f(0.0)) + least * min(plane.xyz, vec3f(0.0)) + plane.w;
}

fn add_batch(job: u32, instance: u32, first: u32, count: u32) {
    let at = atomicAdd(&counters.caster_batches, 1u);
    if at < arrayLength(&batches) {
        batches[at] = vec4u(job, instance, first, count);
    } else {
        fail(job);
    }
}

@compute @workgroup_size(64)
fn casters_in_batches(@builtin(global_invocation_id) id: vec3u) {
    let job = item_index(id);
    if job >= job_count() {
        return;
    }
    let view = view_of(job);
    let layers = caster_layers(lights[held[page_jobs[job].x].key.x >> 8u]);
    let relative = mat4x4f(view.x, view.y, view.z, view.w);
    let in_world = mat4x4f(vec4f(1.0, 0.0, 0.0, -view.apex.x), vec4f(0.0, 1.0, 0.0, -view.apex.y), vec4f(0.0, 0.0, 1.0, -view.apex.z), vec4f(0.0, 0.0, 0.0, 1.0)) * relative;
    var rows = in_world;
    var instance = NONE;
    var entered = NONE;
    var height = 1u;
    node_stack[0] = frame.bvh_root;
    for (var step = 0u; height > 0u && step < MOST_STEPS; step++) {
        if height == entered {
            rows = in_world;
            entered = NONE;
        }
        height--;
        var child = node_stack[height];
        if child >= ITEM {
            instance = child - ITEM;
            if (instances[instance].flags & layers) == 0u {
                continue;
            }
            rows = to_object(relative, view.apex, instance);
            child = instances[instance].root;
            entered = height;
        }
        var below = vec2u((child - LEAF) >> 2u, (child & 3u) + 1u);
        if child < LEAF {
            below = vec2u(nodes[child].first_triangle_below, nodes[child].triangles_below);
        }
        if entered != NONE && below.y <= BATCH {
            add_batch(job, instance, below.x, below.y);
            continue;
        }
        let planes = nodes[child].planes;
        let least = mat3x4f(planes[0], planes[1], planes[2]);
        let most = mat3x4f(planes[3], planes[4], planes[5]);
        let far_sides = f32(PAGE_SIDE) * rows[3];
        var depth = min(inside(rows[0], least, most), inside(far_sides - rows[0], least, most));
        depth = min(depth, min(inside(rows[1], least, most), inside(far_sides - rows[1], least, most)));
        depth = min(depth, inside(vec4f(0.0, 0.0, 0.0, view.range) - rows[3], least, most));
        let met = select(vec4u(NONE), nodes[child].children, depth >= vec4f(0.0));
        if met.x != NONE { node_stack[height] = met.x; height++; }
        if met.y != NONE { node_stack[height] = met.y; height++; }
        if met.z != NONE { node_stack[height] = met.z; height++; }
        if met.w != NONE { node_stack[height] = met.w; height++; }
    }
    if height > 0u {
        held[page_jobs[job].x].flags |= CROWDED;
        leave_to_rays(job);
    }
}

// Whether a triangle may cover the centre of one of the page's texels.
fn shows(a: vec4f, b: vec4f, c: vec4f) -> bool {
    if min(a.w, min(b.w, c.w)) <= 0.0 {
        let far_sides = max(f32(PAGE_SIDE) * a.w - a.xy, max(f32(PAGE_SIDE) * b.w - b.xy, f32(PAGE_SIDE) * c.w - c.xy));
        return all(min(max(a.xy, max(b.xy, c.xy)), far_sides) >= vec2f(0.0));
    }
    // The rasteriser moves corners by up to 1/16 of a texel.
    let x = vec3f(a.x, b.x, c.x) / vec3f(a.w, b.w, c.w) - 0.5;
    let y = vec3f(a.y, b.y, c.y) / vec3f(a.w, b.w, c.w) - 0.5;
    let least = max(ceil(-vec2f(greatest(-x), greatest(-y)) - 0.0625), vec2f(0.0));
    let most = min(floor(vec2f(greatest(x), greatest(y)) + 0.0625), vec2f(f32(PAGE_SIDE) - 1.0));
    if any(least > most) {
        return false;
    }
    // One edge may leave all of those centres outside.
    let turn = sign((x.y - x.x) * (y.z - y.x) - (y.y - y.x) * (x.z - x.x));
    let across = (y - y.yzx) * turn;
    let down = (x.yzx - x) * turn;
    let inside = max(across * (least.x - x), across * (most.x - x)) + max(down * (least.y - y), down * (most.y - y));
    return all(inside >= -0.0625 * (abs(across) + abs(down)));
}

// Two polygons of up to eight corners, in a page's homogeneous pixel coordinates, and their weights.
var<private> polygon_corners: array<vec4f, 16>;
var<private> polygon_weights: array<vec2f, 16>;

// Cuts the polygon at `source` to one side of a plane, into the other polygon, and gives its length.
fn cut(source: u32, count: u32, plane: vec4f) -> u32 {
    var kept = 0u;
    for (var i = 0u; i < count; i++) {
        let here = source + i;
        let next = source + select(i + 1u, 0u, i + 1u == count);
        let heights = vec2f(dot(plane, polygon_corners[here]), dot(plane, polygon_corners[next]));
        if heights.x >= 0.0 && kept < 8u {
            polygon_corners[8u - source + kept] = polygon_corners[here];
            polygon_weights[8u - source + kept] = polygon_weights[here];
            kept++;
        }
        if (heights.x >= 0.0) != (heights.y >= 0.0) && kept < 8u {
            // Always from the inside out, so that both triangles of an edge get the very same point.
            let ends = select(vec2u(next, here), vec2u(here, next), heights.x >= 0.0);
            let fraction = max(heights.x, heights.y) / abs(heights.x - heights.y);
            polygon_corners[8u - source + kept] = mix(polygon_corners[ends.x], polygon_corners[ends.y], fraction);
            polygon_weights[8u - source + kept] = mix(polygon_weights[ends.x], polygon_weights[ends.y], fraction);
            kept++;
        }
    }
    return kept;
}

fn add_caster(job: u32, triangle: u32, a: vec4f, b: vec4f, c: vec4f) {
    polygon_corners[0] = a;
    polygon_corners[1] = b;
    polygon_corners[2] = c;
    polygon_weights[0] = vec2f(0.0);
    polygon_weights[1] = vec2f(1.0, 0.0);
    polygon_weights[2] = vec2f(0.0, 1.0);
    var count = 3u;
    var source = 0u;
    for (var side = 0u; side < 4u; side++) {
        let axis = vec2f(vec2u(side & 1u) == vec2u(0u, 1u));
        let plane = select(vec4f(axis, 0.0, 0.0), vec4f(-axis, 0.0, f32(PAGE_SIDE)), side >= 2u);
        if min(dot(plane, a), min(dot(plane, b), dot(plane, c))) < 0.0 {
            count = cut(source, count, plane);
            source = 8u - source;
        }
    }
    if count < 3u {
        return;
    }
    let first = atomicAdd(&counters.casters, count - 2u);
    let capacity = arrayLength(&caster_corners) / 3u;
    if first + count - 2u > capacity {
        fail(job);
    }
    let size = vec2u(pool.columns, pool.capacity / pool.columns);
    for (var i = 0u; i < 3u * min(count - 2u, capacity - min(first, capacity)); i++) {
        let at = source + select(i / 3u + i % 3u, 0u, i % 3u == 0u);
        let corner = polygon_corners[at];
        // Rounding must not carry a corner into the next page.
        let within = clamp(corner.xy, vec2f(0.0), vec2f(f32(PAGE_SIDE) * max(corner.w, 0.0)));
        let clip = in_pool(vec4f(within, corner.zw), page_jobs[job].x, size);
        caster_corners[3u * first + i] = CasterCorner(array(clip.x, clip.y, clip.z, clip.w), triangle, pack2x16unorm(polygon_weights[at]));
    }
}

@compute @workgroup_size(64)
fn casters_singly(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) >= min(atomicLoad(&counters.caster_batches), arrayLength(&batches)) {
        return;
    }
    let batch = batches[item_index(id)];
    let view = view_of(batch.x);
    let rows = to_object(mat4x4f(view.x, view.y, view.z, view.w), view.apex, batch.y);
    for (var triangle = batch.z; triangle < batch.z + batch.w; triangle++) {
        let a = vec4f(triangles[triangle].a, 1.0) * rows;
        let b = vec4f(triangles[triangle].b, 1.0) * rows;
        let c = vec4f(triangles[triangle].c, 1.0) * rows;
        if shows(a, b, c) && !(TESTS_MATERIALS && (material_flags(triangles[triangle].material) & (TRANSLUCENT | SHADOWLESS)) != 0u) {
            add_caster(batch.x, triangle, a, b, c);
        }
    }
}

// Forgets the pages that ran out of room, and sizes the draws.
@compute @workgroup_size(64)
fn casters_finish(@builtin(global_invocation_id) id: vec3u) {
    let job = item_index(id);
    if job == 0u {
        page_draws[0] = DrawArguments(6u, job_count(), 0u, 0u);
        page_draws[1] = DrawArguments(3u * min(atomicLoad(&counters.casters), arrayLength(&caster_corners) / 3u), 1u, 0u, 0u);
    }
    if job < job_count() && atomicLoad(&page_words[4u * page_jobs[job].y + 3u]) == LEFT_TO_RAYS {
        let page = &held[page_jobs[job].x];
        (*page).key.x = select(NONE, (*page).key.x, ((*page).flags & CROWDED) != 0u);
    }
}
