// Adds up the lights that a pixel's mask lets through, by Bevy's own functions.

#define_import_path lampgrid::direct

#import bevy_pbr::clustered_forward::{ClusterableObjectIndexRanges, get_clusterable_object_id}
#import bevy_pbr::lighting::{LightingInput, directional_light, point_light, spot_light}
#import bevy_pbr::mesh_view_bindings::lights
#import lampgrid::bindings::{
    KIND_BITS, POINT, RECTANGLE, SPOT, SUN, lists, params, pixel_lists, radiance, rectangles, sources, tiles, words,
}
#import lampgrid::rectangle::rectangle_light

const TILE_SIDE: u32 = 8u;
const TILE_PIXELS: u32 = 64u;
const WORD_BITS: u32 = 32u;
const WITH_DIFFUSE: bool = true;
const WITH_TEXTURE: bool = true;

fn light_by_id(id: u32, surface: ptr<function, LightingInput>) -> vec3f {
    let index = sources[id] >> KIND_BITS;
    let kind = sources[id] & ((1u << KIND_BITS) - 1u);
    if kind == POINT {
        return point_light(index, surface, WITH_DIFFUSE, WITH_TEXTURE);
    } else if kind == SPOT {
        return spot_light(index, surface, WITH_DIFFUSE);
    } else if kind == SUN {
        return directional_light(index, surface, WITH_DIFFUSE);
    } else if kind == RECTANGLE {
        return rectangle_light(rectangles[index], surface);
    }
    return vec3f(0.0);
}

// For red, green and blue. `tile` is its first word, and its words a pixel.
fn words_at(pixel: vec2u, tile: vec2u, index: u32) -> vec3u {
    let green = tile.x + TILE_PIXELS * index + TILE_SIDE * (pixel.y % TILE_SIDE) + pixel.x % TILE_SIDE;
    if params.is_tinted == 0u {
        return vec3u(words[green]);
    }
    let plane = TILE_PIXELS * tile.y;
    return vec3u(words[green + plane], words[green], words[green + 2u * plane]);
}

fn shadowed_light(pixel: vec2u, surface: ptr<function, LightingInput>) -> vec3f {
    let width = textureDimensions(radiance).x;
    let list = pixel_lists[pixel.y * width + pixel.x];
    let tile = tiles[pixel.y / TILE_SIDE * ((width + TILE_SIDE - 1u) / TILE_SIDE) + pixel.x / TILE_SIDE];
    let shift = firstTrailingBit(params.mask_bits);
    let whole = (1u << params.mask_bits) - 1u;
    let word_count = min(tile.y, ((list.y << shift) + WORD_BITS - 1u) / WORD_BITS);
    var sum = vec3f(0.0);
    for (var index = 0u; index < word_count; index++) {
        let colors = words_at(pixel, tile, index);
        var left = colors.r | colors.g | colors.b;
        while left != 0u {
            let first_bit = (firstTrailingBit(left) >> shift) << shift;
            let slot = (WORD_BITS * index + first_bit) >> shift;
            if slot >= list.y {
                break;
            }
            let reach = vec3f((colors >> vec3u(first_bit)) & vec3u(whole)) / f32(whole);
            sum += reach * light_by_id(lists[list.x + slot], surface);
            left &= ~(whole << first_bit);
        }
    }
    return sum;
}

// A pixel's own list will not do for a `NotShadowReceiver`, since it may lack the lights that a wall hides.
fn unshadowed_light(cluster: ClusterableObjectIndexRanges, surface: ptr<function, LightingInput>) -> vec3f {
    var sum = vec3f(0.0);
    for (var at = cluster.first_point_light_index_offset; at < cluster.first_spot_light_index_offset; at++) {
        sum += point_light(get_clusterable_object_id(at), surface, WITH_DIFFUSE, WITH_TEXTURE);
    }
    for (var at = cluster.first_spot_light_index_offset; at < cluster.first_reflection_probe_index_offset; at++) {
        sum += spot_light(get_clusterable_object_id(at), surface, WITH_DIFFUSE);
    }
    for (var index = 0u; index < lights.n_directional_lights; index++) {
        sum += directional_light(index, surface, WITH_DIFFUSE);
    }
    for (var index = 0u; index < params.rectangle_count; index++) {
        sum += rectangle_light(rectangles[index], surface);
    }
    return sum;
}
