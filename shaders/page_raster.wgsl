// Clears pages of the pool, and rasterises casters into them.

import package::lib::pages::{in_pool, SIDE};
import package::lib::scene::{materials, triangles, cut_out, MASKED};

struct Pool {
    // In pages.
    size: vec2u,
}

struct InPage {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) triangle: u32,
    @location(1) weights: vec2f,
}

var<immediate> pool: Pool;

@vertex
fn page_clear(@builtin(vertex_index) vertex: u32, @location(0) place: u32) -> @builtin(position) vec4f {
    let corner = (vec2u(0x32u, 0x2cu) >> vec2u(vertex)) & vec2u(1u);
    return in_pool(vec4f(vec2f(corner * SIDE), 0.0, 1.0), place, pool.size);
}

@vertex
fn page_vertex(@location(0) clip: vec4f, @location(1) ids: vec2u) -> InPage {
    return InPage(clip, ids.x, unpack2x16unorm(ids.y));
}

@fragment
fn page_tested(@location(0) @interpolate(flat) triangle: u32, @location(1) weights: vec2f) {
    let material = triangles[triangle].material;
    if (materials[material].flags & MASKED) != 0u && cut_out(triangle, material, weights) {
        discard;
    }
}
