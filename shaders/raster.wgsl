// Finds each pixel's triangle by rasterising. The triangles themselves are the vertex buffer.

import package::lib::frame::{has, ALPHA};
import package::lib::scene::{materials, triangles, cut_out, BLENDED, DOUBLE_SIDED, MASKED};

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) ids: vec2u,
    @location(1) weights: vec2f,
}

@vertex
fn raster_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) position: vec3f,
    @location(1) x: vec4f,
    @location(2) y: vec4f,
    @location(3) z: vec4f,
    @location(4) w: vec4f,
    @location(5) instance: u32,
) -> Corner {
    let p = vec4f(position, 1.0);
    let weights = vec2f(vec2u(vertex % 3u) == vec2u(1u, 2u));
    return Corner(vec4f(dot(x, p), dot(y, p), dot(z, p), dot(w, p)), vec2u(instance, vertex / 3u), weights);
}

@fragment
fn raster_plain(corner: Corner) -> @location(0) vec2u {
    return vec2u(corner.ids.x & 0x7fffffffu, corner.ids.y);
}

@fragment
fn raster_tested(corner: Corner, @builtin(front_facing) counter_clockwise: bool) -> @location(0) vec2u {
    let material = triangles[corner.ids.y].material;
    let flags = materials[material].flags;
    let front = counter_clockwise != (corner.ids.x >= 0x80000000u);
    if (!front && (flags & DOUBLE_SIDED) == 0u) || (flags & BLENDED) != 0u {
        discard;
    }
    if has(ALPHA) && (flags & MASKED) != 0u && cut_out(corner.ids.y, material, corner.weights) {
        discard;
    }
    return vec2u(corner.ids.x & 0x7fffffffu, corner.ids.y);
}
