// Finds each pixel's triangle by rasterising. The hierarchy's triangles are the vertices.

import package::lib::alpha::cut_out;
import package::lib::attributes::{material_flags, TRANSLUCENT, DOUBLE_SIDED, MASKED};
import package::lib::bvh::triangles;
import package::lib::draws::{DrawnInstance, DRAWN_MIRRORED};
import package::lib::features::TESTS_MATERIALS;
import package::lib::frame::{frame, receiver_index};
import package::lib::hits::{triangle_ids, VEILED};
import package::lib::math::to_clip;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) ids: vec2u,
    @location(1) weights: vec2f,
}

struct RasterParams {
    // Of the region, in the image that is drawn to.
    first_pixel: vec2u,
}

@group(0) @binding(0) var<uniform> params: RasterParams;
@group(0) @binding(0) var<storage> drawn: array<DrawnInstance>;
// Instance and triangle, each plus 1, so that a cleared pixel becomes NONE.
@group(0) @binding(0) var drawn_ids: texture_2d<u32>;

@vertex
fn raster_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Corner {
    let triangle = &triangles[vertex / 3u];
    let corner = vertex % 3u;
    let p = vec4f(select(select((*triangle).c, (*triangle).b, corner == 1u), (*triangle).a, corner == 0u), 1.0);
    let rows = drawn[index].clip_from_object;
    let clip = vec4f(dot(rows[0], p), dot(rows[1], p), dot(rows[2], p), dot(rows[3], p));
    return Corner(to_clip(clip), vec2u(drawn[index].instance, vertex / 3u), vec2f(vec2u(corner) == vec2u(1u, 2u)));
}

fn stored_ids(corner: Corner) -> vec2u {
    return vec2u(corner.ids.x & ~DRAWN_MIRRORED, corner.ids.y) + 1u;
}

@fragment
fn raster_plain(corner: Corner) -> @location(0) vec2u {
    return stored_ids(corner);
}

@fragment
fn raster_tested(corner: Corner, @builtin(front_facing) counter_clockwise: bool) -> @location(0) vec2u {
    let material = triangles[corner.ids.y].material;
    let flags = material_flags(material);
    let front = counter_clockwise != (corner.ids.x >= DRAWN_MIRRORED);
    if (!front && (flags & DOUBLE_SIDED) == 0u) || (flags & TRANSLUCENT) != 0u {
        discard;
    }
    if TESTS_MATERIALS && (flags & MASKED) != 0u && cut_out(corner.ids.y, material, corner.weights) {
        discard;
    }
    return stored_ids(corner);
}

@compute @workgroup_size(8, 8)
fn raster_copy(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < frame.size) {
        triangle_ids[receiver_index(id.xy)] = (textureLoad(drawn_ids, id.xy + params.first_pixel, 0).xy - 1u) | vec2u(0u, VEILED);
    }
}
