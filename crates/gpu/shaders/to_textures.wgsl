// Copies a finished frame into textures.

import package::lib::frame::{frame, receiver_index};

@group(0) @binding(0) var<storage> radiance: array<vec4f>;
@group(0) @binding(0) var<storage> picture: array<u32>;
@group(0) @binding(0) var radiance_out: texture_storage_2d<rgba32float, write>;
@group(0) @binding(0) var picture_out: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(8, 8)
fn to_textures(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < frame.size) {
        textureStore(radiance_out, id.xy, radiance[receiver_index(id.xy)]);
        textureStore(picture_out, id.xy, unpack4x8unorm(picture[receiver_index(id.xy)]));
    }
}
