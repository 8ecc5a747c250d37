// Gives each pixel the lights that its block's texels name (Li 2020).

import package::lib::cells::{lists, pixel_lists};
import package::lib::frame::{frame, item_index, pixel_index, NONE};
import package::lib::gbuffer::points;

struct Blocks {
    uv_from_position: mat2x4f,
    side: u32,
    layers: u32,
}

var<immediate> job: Blocks;
// RGBA8, layer by layer.
@group(0) @binding(0) var<storage> block_texels: array<u32>;
// The id of each light that a channel can name.
@group(0) @binding(0) var<storage> block_lights: array<u32>;

// A block's list has room for eight lights, and then its length.
const STRIDE = 9u;

@compute @workgroup_size(64)
fn blocks_list(@builtin(global_invocation_id) id: vec3u) {
    let block = item_index(id);
    if block >= job.side * job.side {
        return;
    }
    var count = 0u;
    for (; count < 4u * job.layers; count++) {
        let channel = (block_texels[block + count / 4u * job.side * job.side] >> (8u * (count & 3u))) & 255u;
        if channel == 255u {
            break;
        }
        lists[STRIDE * block + count] = block_lights[channel];
    }
    lists[STRIDE * block + 8u] = count;
}

@compute @workgroup_size(8, 8)
fn blocks_of_pixels(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let point = points[pixel_index(id.xy)];
    let at = vec2u(clamp(vec4f(point.position, 1.0) * job.uv_from_position * f32(job.side), vec2f(0.0), vec2f(f32(job.side - 1u))));
    let first = STRIDE * (at.y * job.side + at.x);
    pixel_lists[pixel_index(id.xy)] = vec2u(first, select(lists[first + 8u], 0u, point.normal == NONE));
}
