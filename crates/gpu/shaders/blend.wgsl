// Lays blended surfaces over the solid ones, in exact order along each pixel's ray.
//
// Their fragments are listed first. Those are then lit as any receivers are, and last laid on from back to front.

import package::lib::alpha::alpha_at;
import package::lib::attributes::load_material;
import package::lib::bvh::{triangles, PRESENT};
import package::lib::colors::{radiance, unlit};
import package::lib::counters::counters;
import package::lib::features::HAS_UNLIT;
import package::lib::frame::{frame, camera_ray, receiver_index};
import package::lib::hits::{fragments, triangle_ids, Fragment};
import package::lib::math::{NONE, TIE, TILE_SIDE};
import package::lib::trace::{distance_to_plane, trace, NEAREST_BLENDED};

struct BlendParams {
    // In tiles.
    first_row: u32,
}

@group(0) @binding(0) var<uniform> params: BlendParams;
@group(0) @binding(0) var<storage> solid_ids: array<vec2u>;
// Each pixel's farthest fragment, or NONE.
@group(0) @binding(0) var farthest_out: texture_storage_2d<r32uint, write>;
@group(0) @binding(0) var farthest: texture_2d<u32>;
// With each fragment's alpha.
@group(0) @binding(0) var<storage> fragment_radiance: array<vec4f>;
@group(0) @binding(0) var<storage> fragment_unlit: array<vec4f>;

// Any further layers are left out, and so are those of which less than this would show.
const MOST_LAYERS = 32u;
const LEAST_TRANSMITTANCE = 1e-3;

// No more than a triangle's alpha anywhere, however its texture is filtered.
fn least_alpha(triangle: u32) -> f32 {
    let material = triangles[triangle].material;
    if load_material(material).alpha_size != 0u {
        return 0.0;
    }
    var least = 1.0;
    for (var corner = 0u; corner < 3u; corner++) {
        least = min(least, alpha_at(triangle, material, vec2f(vec2u(corner) == vec2u(1u, 2u))));
    }
    return max(least, 0.0);
}

@compute @workgroup_size(8, 8)
fn blend_list(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy + vec2u(0u, TILE_SIDE * params.first_row);
    if any(at >= frame.size) {
        return;
    }
    let solid = solid_ids[receiver_index(at)];
    var ray = camera_ray(vec2f(at));
    if solid.x != NONE {
        // A little beyond, so that a decal in the plane of the solid surface is drawn.
        ray.length = distance_to_plane(ray, solid.x, solid.y) * (1.0 + 1e-5);
    }
    var last = NONE;
    var transmittance = 1.0;
    var after = 0.0;
    for (var layer = 0u; layer < MOST_LAYERS && transmittance > LEAST_TRANSMITTANCE; layer++) {
        let hit = trace(ray, after, PRESENT, NEAREST_BLENDED);
        if hit.instance == NONE {
            break;
        }
        // Far enough on that the triangle across a shared edge does not count again.
        after = hit.distance * (1.0 + TIE);
        transmittance *= 1.0 - least_alpha(hit.triangle);
        let fragment = atomicAdd(&counters.fragments, 1u);
        if fragment < arrayLength(&fragments) {
            triangle_ids[fragment] = vec2u(hit.instance, hit.triangle);
            fragments[fragment] = Fragment(at.x | (at.y << 16u), last);
            last = fragment;
        }
    }
    textureStore(farthest_out, at, vec4u(last));
}

@compute @workgroup_size(8, 8)
fn blend_over(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy + vec2u(0u, TILE_SIDE * params.first_row);
    if any(at >= frame.size) {
        return;
    }
    let pixel = receiver_index(at);
    for (var fragment = textureLoad(farthest, at, 0).x; fragment != NONE; fragment = fragments[fragment].nearer) {
        let layer = fragment_radiance[fragment];
        radiance[pixel] = radiance[pixel] * (1.0 - layer.a) + vec4f(layer.rgb, 1.0) * layer.a;
        if HAS_UNLIT {
            unlit[pixel] = unlit[pixel] * (1.0 - layer.a) + fragment_unlit[fragment] * layer.a;
        }
    }
}
