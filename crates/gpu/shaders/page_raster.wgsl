// Clears pages of the pool, and rasterises casters into them.

import package::lib::alpha::cut_out;
import package::lib::attributes::{material_flags, MASKED};
import package::lib::bvh::triangles;
import package::lib::math::{square_corner, to_clip};
import package::lib::page_pool::{page_jobs, pool};
import package::lib::pages::{in_pool, CasterCorner, PAGE_SIDE};

struct InPage {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) triangle: u32,
    @location(1) weights: vec2f,
}

@group(0) @binding(0) var<storage> caster_corners: array<CasterCorner>;

@vertex
fn page_clear(@builtin(vertex_index) vertex: u32, @builtin(instance_index) job: u32) -> @builtin(position) vec4f {
    let corner = vec4f(vec2f(square_corner(vertex) * PAGE_SIDE), 0.0, 1.0);
    return to_clip(in_pool(corner, page_jobs[job].x, vec2u(pool.columns, pool.capacity / pool.columns)));
}

@vertex
fn page_solid(@builtin(vertex_index) vertex: u32) -> InPage {
    let corner = caster_corners[vertex];
    let clip = vec4f(corner.clip[0], corner.clip[1], corner.clip[2], corner.clip[3]);
    return InPage(to_clip(clip), corner.triangle, unpack2x16unorm(corner.weights));
}

@fragment
fn page_tested(corner: InPage) {
    let material = triangles[corner.triangle].material;
    if (material_flags(material) & MASKED) != 0u && cut_out(corner.triangle, material, corner.weights) {
        discard;
    }
}
