// The triangle that last blocked a light for a tile of receivers, which is tried before any search.
//
// An entry may be stale, torn, another tile's or never written. It is only a hint, so it changes no result.

import package::lib::bvh::{instances, nodes, position_in_object, times};
import package::lib::math::{Ray, NONE};
import package::lib::trace::{meet, ANY_CASTER};

// An entry is two texels side by side: the instance or NONE, and the triangle. The height is a power of two.
@group(0) @binding(0) var occluder_cache: texture_storage_2d<r32uint, read_write>;

const OCCLUDERS_A_ROW = 2048u;
const OCCLUDER_TILE_SIDE = 16u;
// A cached occluder counts only this far inside its edges, where a search could not have missed it.
const WELL_INSIDE = -1e-3;

fn occluder_texel(at: vec2u, light: u32) -> vec2u {
    let tile = at / OCCLUDER_TILE_SIDE;
    let entry = (((tile.x + (tile.y << 12u)) * 0x9e3779b1u) >> 8u) + light;
    return vec2u(2u * (entry % OCCLUDERS_A_ROW), (entry / OCCLUDERS_A_ROW) & (textureDimensions(occluder_cache).y - 1u));
}

fn cached_instance(texel: vec2u) -> u32 {
    return textureLoad(occluder_cache, texel).x;
}

fn cached_triangle(texel: vec2u) -> u32 {
    return textureLoad(occluder_cache, texel + vec2u(1u, 0u)).x;
}

// `instance` is NONE if nothing blocked the light.
fn cache_occluder(texel: vec2u, instance: u32, triangle: u32) {
    if instance != NONE || cached_instance(texel) != NONE {
        textureStore(occluder_cache, texel, vec4u(instance));
        textureStore(occluder_cache, texel + vec2u(1u, 0u), vec4u(triangle));
    }
}

// Whether the instance has that triangle, and casts on those layers. It must be below `frame.instances`.
fn is_current(instance: u32, triangle: u32, layers: u32) -> bool {
    if (instances[instance].flags & layers) == 0u {
        return false;
    }
    let root = &nodes[instances[instance].root];
    return triangle - (*root).first_triangle_below < (*root).triangles_below;
}

fn occludes(instance: u32, triangle: u32, ray: Ray, layers: u32) -> bool {
    if !is_current(instance, triangle, layers) {
        return false;
    }
    let rows = instances[instance].object_from_world;
    let origin = position_in_object(rows, ray.origin);
    return meet(triangle, WELL_INSIDE, origin, times(rows, ray.direction), 0.0, ray.length, ANY_CASTER) > 0.0;
}
