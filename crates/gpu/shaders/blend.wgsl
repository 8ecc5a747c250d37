// Lays blended and transmissive surfaces over the solid ones, in exact order along each pixel's ray.
//
// Their fragments are listed first. Those are then lit as any receivers are, and last laid on from back to front.

import package::lib::alpha::alpha_map;
import package::lib::attributes::{load_material, transmission_of, BLENDED};
import package::lib::bvh::{triangles, PRESENT};
import package::lib::colors::{radiance, unlit};
import package::lib::counters::counters;
import package::lib::features::HAS_UNLIT;
import package::lib::frame::{frame, camera_ray, receiver_index};
import package::lib::hits::{fragments, triangle_ids, ids_of, Fragment, VEILED};
import package::lib::math::{NONE, TIE, TILE_SIDE};
import package::lib::packing::unpack_tint;
import package::lib::trace::{distance_to_plane, trace, DECAL_SLACK, NEAREST_TRANSLUCENT};

struct BlendParams {
    // In tiles.
    first_row: u32,
}

@group(0) @binding(0) var<uniform> params: BlendParams;
@group(0) @binding(0) var<storage> solid_ids: array<vec2u>;
// Each pixel's farthest fragment, or NONE.
@group(0) @binding(0) var farthest_out: texture_storage_2d<r32uint, write>;
@group(0) @binding(0) var farthest: texture_2d<u32>;
// With each fragment's coverage.
@group(0) @binding(0) var<storage> fragment_radiance: array<vec4f>;
@group(0) @binding(0) var<storage> fragment_unlit: array<vec4f>;

// Any further layers are left out, and so are those of which less than this would show.
const MOST_LAYERS = 32u;
const LEAST_TRANSMITTANCE = 1e-3;

// No more than how much a triangle hides anywhere, however its texture is filtered.
fn least_opacity(triangle: u32) -> f32 {
    let index = triangles[triangle].material;
    let material = load_material(index);
    var least = 1.0;
    if (material.flags & BLENDED) != 0u {
        let corners = alpha_map(triangle, index).corners;
        least = select(0.0, saturate(min(corners[0].z, min(corners[1].z, corners[2].z))), material.alpha_size == 0u);
    }
    return least * (1.0 - transmission_of(material.flags));
}

@compute @workgroup_size(8, 8)
fn blend_list(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy + vec2u(0u, TILE_SIDE * params.first_row);
    if any(at >= frame.size) {
        return;
    }
    if (solid_ids[receiver_index(at)].y & VEILED) == 0u {
        textureStore(farthest_out, at, vec4u(NONE));
        return;
    }
    let solid = ids_of(solid_ids[receiver_index(at)]);
    var ray = camera_ray(vec2f(at));
    if solid.x != NONE {
        ray.length = distance_to_plane(ray, solid.x, solid.y) * (1.0 + DECAL_SLACK);
    }
    var last = NONE;
    var transmittance = 1.0;
    var after = 0.0;
    for (var layer = 0u; layer < MOST_LAYERS && transmittance > LEAST_TRANSMITTANCE; layer++) {
        let hit = trace(ray, after, PRESENT, NEAREST_TRANSLUCENT);
        if hit.instance == NONE {
            break;
        }
        // Far enough on that the triangle across a shared edge does not count again.
        after = hit.distance * (1.0 + TIE);
        transmittance *= 1.0 - least_opacity(hit.triangle);
        let fragment = atomicAdd(&counters.fragments, 1u);
        if fragment < arrayLength(&fragments) {
            triangle_ids[fragment] = vec2u(hit.instance, hit.triangle);
            fragments[fragment] = Fragment(at.x | (at.y << 16u), last, 0u);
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
        let passed = mix(vec3f(1.0), unpack_tint(fragments[fragment].see_through), layer.a);
        let behind = radiance[pixel];
        let uncovered = (passed.r + passed.g + passed.b) / 3.0 * (1.0 - behind.a);
        radiance[pixel] = vec4f(behind.rgb * passed + layer.rgb * layer.a, 1.0 - uncovered);
        if HAS_UNLIT {
            unlit[pixel] = unlit[pixel] * vec4f(passed, 0.0) + fragment_unlit[fragment] * layer.a;
        }
    }
}
