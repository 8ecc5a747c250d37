// Finds each pixel's triangle by rasterising. The hierarchy's triangles are the vertices.

import package::lib::alpha::cut_out;
import package::lib::attributes::{material_flags, smallness_of, TRANSLUCENT, DOUBLE_SIDED, MASKED, SMALLNESS_A_HALVING};
import package::lib::bvh::{instances, size_exponent, triangles, PRESENT};
import package::lib::draws::{DrawnInstance, DRAWN_MIRRORED};
import package::lib::features::TESTS_MATERIALS;
import package::lib::footprint::weights_at;
import package::lib::frame::{frame, camera_ray, receiver_index};
import package::lib::hits::{triangle_ids, VEILED};
import package::lib::math::{to_clip, NONE, TIE};
import package::lib::trace::{distance_to_plane, trace, NEAREST_SOLID};

// The distance whose depth is 1.
const LEAST_DISTANCE = 1e-15;
// The exponent of a size of 1.
const UNIT_EXPONENT = 127.0;
// A pixel's ray may pass outside its triangle by this much of the triangle's own width.
const MOST_MISS = 0.02;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) ids: vec2u,
    @location(1) weights: vec2f,
}

struct Drawn {
    @location(0) ids: vec2u,
    @builtin(frag_depth) depth: f32,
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

// The rasteriser snaps corners, which tilts its depths. That of the pixel's ray is the same for two triangles
// in one plane, so a small bias lets the smaller one win, as it does for rays.
fn drawn_at(corner: Corner) -> Drawn {
    let ids = vec2u(corner.ids.x & ~DRAWN_MIRRORED, corner.ids.y);
    let ray = camera_ray(floor(corner.clip.xy) - vec2f(params.first_pixel));
    let rank = f32(size_exponent(ids.x)) - UNIT_EXPONENT - f32(smallness_of(ids.y)) / f32(SMALLNESS_A_HALVING);
    let distance = distance_to_plane(ray, ids.x, ids.y) * (1.0 + 2.0 * TIE * rank);
    return Drawn(ids + 1u, LEAST_DISTANCE / max(distance, LEAST_DISTANCE));
}

@fragment
fn raster_plain(corner: Corner) -> Drawn {
    return drawn_at(corner);
}

@fragment
fn raster_tested(corner: Corner, @builtin(front_facing) counter_clockwise: bool) -> Drawn {
    let material = triangles[corner.ids.y].material;
    let flags = material_flags(material);
    let front = counter_clockwise != (corner.ids.x >= DRAWN_MIRRORED);
    if (!front && (flags & DOUBLE_SIDED) == 0u) || (flags & TRANSLUCENT) != 0u {
        discard;
    }
    if TESTS_MATERIALS && (flags & MASKED) != 0u && cut_out(corner.ids.y, material, corner.weights) {
        discard;
    }
    return drawn_at(corner);
}

@compute @workgroup_size(8, 8)
fn raster_copy(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    var ids = textureLoad(drawn_ids, id.xy + params.first_pixel, 0).xy - 1u;
    // Snapping can move a sliver by many times its width.
    if ids.x != NONE && any(weights_at(vec2f(id.xy), instances[ids.x], triangles[ids.y]).xyz < vec3f(-MOST_MISS)) {
        let hit = trace(camera_ray(vec2f(id.xy)), 0.0, PRESENT, NEAREST_SOLID);
        ids = vec2u(hit.instance, hit.triangle);
    }
    triangle_ids[receiver_index(id.xy)] = ids | vec2u(0u, VEILED);
}
