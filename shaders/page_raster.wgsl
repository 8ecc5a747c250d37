// Clears pages of the pool, and rasterises casters into them.

import package::lib::pages::SIDE;
import package::lib::scene::{materials, triangles, cut_out, MASKED};

enable clip_distances;

struct Pool {
    // In pages.
    size: vec2u,
}

struct InPage {
    @builtin(position) clip: vec4f,
    @builtin(clip_distances) sides: array<f32, 4>,
    @location(0) @interpolate(flat) triangle: u32,
    @location(1) weights: vec2f,
}

var<immediate> pool: Pool;

fn in_pool(clip: vec4f, place: u32) -> vec4f {
    let page = vec2f(vec2u(place % pool.size.x, place / pool.size.x));
    return vec4f((clip.xy / f32(SIDE) + page * clip.w) * (2.0 / vec2f(pool.size)) - clip.w, clip.zw);
}

@vertex
fn page_clear(@builtin(vertex_index) vertex: u32, @location(0) place: u32) -> @builtin(position) vec4f {
    let corner = (vec2u(0x32u, 0x2cu) >> vec2u(vertex)) & vec2u(1u);
    return in_pool(vec4f(vec2f(corner * SIDE), 0.0, 1.0), place);
}

@vertex
fn page_vertex(@builtin(vertex_index) vertex: u32, @location(0) clip: vec4f, @location(1) ids: vec2u) -> InPage {
    let far_sides = f32(SIDE) * clip.w - clip.xy;
    let weights = vec2f(vec2u(vertex % 3u) == vec2u(1u, 2u));
    return InPage(in_pool(clip, ids.x), array(clip.x, clip.y, far_sides.x, far_sides.y), ids.y, weights);
}

@fragment
fn page_tested(@location(0) @interpolate(flat) triangle: u32, @location(1) weights: vec2f) {
    let material = triangles[triangle].material;
    if (materials[material].flags & MASKED) != 0u && cut_out(triangle, material, weights) {
        discard;
    }
}
