// Textures, through hardware samplers and without descriptor indexing.
//
// Textures of one size and format are the layers of an image. A bank binds some images, each with a sampler.

import package::lib::attributes::{uv_vector, TextureUse, LAYER_SHIFT, MIPMAPPED, SMOOTH};
import package::lib::features::{BANK_IMAGES, IN_SOFTWARE};
import package::lib::frame::frame;

// With the four textures that `resolve` reads besides, this is the 16 that WebGPU promises.
const BANK_SIZE = 12u;

@group(0) @binding(0) var image_0: texture_2d_array<f32>;
@group(0) @binding(0) var image_1: texture_2d_array<f32>;
@group(0) @binding(0) var image_2: texture_2d_array<f32>;
@group(0) @binding(0) var image_3: texture_2d_array<f32>;
@group(0) @binding(0) var image_4: texture_2d_array<f32>;
@group(0) @binding(0) var image_5: texture_2d_array<f32>;
@group(0) @binding(0) var image_6: texture_2d_array<f32>;
@group(0) @binding(0) var image_7: texture_2d_array<f32>;
@group(0) @binding(0) var image_8: texture_2d_array<f32>;
@group(0) @binding(0) var image_9: texture_2d_array<f32>;
@group(0) @binding(0) var image_10: texture_2d_array<f32>;
@group(0) @binding(0) var image_11: texture_2d_array<f32>;
@group(0) @binding(0) var sampler_0: sampler;
@group(0) @binding(0) var sampler_1: sampler;
@group(0) @binding(0) var sampler_2: sampler;
@group(0) @binding(0) var sampler_3: sampler;
@group(0) @binding(0) var sampler_4: sampler;
@group(0) @binding(0) var sampler_5: sampler;
@group(0) @binding(0) var sampler_6: sampler;
@group(0) @binding(0) var sampler_7: sampler;
@group(0) @binding(0) var sampler_8: sampler;
@group(0) @binding(0) var sampler_9: sampler;
@group(0) @binding(0) var sampler_10: sampler;
@group(0) @binding(0) var sampler_11: sampler;

// Both UV sets at a point, and their change over one pixel each way.
struct Uvs {
    at: vec4f,
    along_x: vec4f,
    along_y: vec4f,
}

// Lavapipe picks levels coarsely, and its anisotropic filter blurs, so in software the level is given.
fn tap(image: texture_2d_array<f32>, filtering: sampler, uv: vec2f, layer: u32, steps: mat2x2f, level: f32) -> vec4f {
    if IN_SOFTWARE {
        return textureSampleLevel(image, filtering, uv, layer, level);
    }
    return textureSampleGrad(image, filtering, uv, layer, steps[0], steps[1]);
}

fn tap_bank(image: u32, uv: vec2f, layer: u32, steps: mat2x2f, level: f32) -> vec4f {
    if BANK_IMAGES > 0u && image == 0u { return tap(image_0, sampler_0, uv, layer, steps, level); }
    if BANK_IMAGES > 1u && image == 1u { return tap(image_1, sampler_1, uv, layer, steps, level); }
    if BANK_IMAGES > 2u && image == 2u { return tap(image_2, sampler_2, uv, layer, steps, level); }
    if BANK_IMAGES > 3u && image == 3u { return tap(image_3, sampler_3, uv, layer, steps, level); }
    if BANK_IMAGES > 4u && image == 4u { return tap(image_4, sampler_4, uv, layer, steps, level); }
    if BANK_IMAGES > 5u && image == 5u { return tap(image_5, sampler_5, uv, layer, steps, level); }
    if BANK_IMAGES > 6u && image == 6u { return tap(image_6, sampler_6, uv, layer, steps, level); }
    if BANK_IMAGES > 7u && image == 7u { return tap(image_7, sampler_7, uv, layer, steps, level); }
    if BANK_IMAGES > 8u && image == 8u { return tap(image_8, sampler_8, uv, layer, steps, level); }
    if BANK_IMAGES > 9u && image == 9u { return tap(image_9, sampler_9, uv, layer, steps, level); }
    if BANK_IMAGES > 10u && image == 10u { return tap(image_10, sampler_10, uv, layer, steps, level); }
    if BANK_IMAGES > 11u && image == 11u { return tap(image_11, sampler_11, uv, layer, steps, level); }
    return vec4f(1.0);
}

fn image_size(image: u32) -> vec2u {
    if BANK_IMAGES > 0u && image == 0u { return textureDimensions(image_0); }
    if BANK_IMAGES > 1u && image == 1u { return textureDimensions(image_1); }
    if BANK_IMAGES > 2u && image == 2u { return textureDimensions(image_2); }
    if BANK_IMAGES > 3u && image == 3u { return textureDimensions(image_3); }
    if BANK_IMAGES > 4u && image == 4u { return textureDimensions(image_4); }
    if BANK_IMAGES > 5u && image == 5u { return textureDimensions(image_5); }
    if BANK_IMAGES > 6u && image == 6u { return textureDimensions(image_6); }
    if BANK_IMAGES > 7u && image == 7u { return textureDimensions(image_7); }
    if BANK_IMAGES > 8u && image == 8u { return textureDimensions(image_8); }
    if BANK_IMAGES > 9u && image == 9u { return textureDimensions(image_9); }
    if BANK_IMAGES > 10u && image == 10u { return textureDimensions(image_10); }
    if BANK_IMAGES > 11u && image == 11u { return textureDimensions(image_11); }
    return vec2u(1u);
}

// By the equations of the Vulkan specification. The twin of `texture.rs` in `lampgrid-cpu`.
fn filter_in_software(image: u32, used: TextureUse, uv: vec2f, steps: mat2x2f) -> vec4f {
    let size = vec2f(image_size(image));
    let lengths = clamp(vec2f(length(steps[0] * size), length(steps[1] * size)), vec2f(1e-9), vec2f(1e9));
    let longer = max(lengths.x, lengths.y);
    let is_anisotropic = (used.flags & (SMOOTH | MIPMAPPED)) == (SMOOTH | MIPMAPPED);
    let ratio = min(longer / min(lengths.x, lengths.y), select(1.0, frame.anisotropy, is_anisotropic));
    let level = max(log2(longer / ratio), 0.0);
    let major_axis = select(steps[1], steps[0], lengths.x > lengths.y);
    let taps = ceil(ratio);
    var sum = vec4f(0.0);
    for (var index = 1.0; index <= taps; index += 1.0) {
        let offset = (index / (taps + 1.0) - 0.5) * major_axis;
        sum += tap_bank(image, uv + offset, used.flags >> LAYER_SHIFT, steps, level);
    }
    return sum / taps;
}

// `image` is counted from the bank's first.
fn sample_bank(image: u32, used: TextureUse, uvs: Uvs) -> vec4f {
    let uv = uv_vector(used, uvs.at) + used.offset;
    let steps = mat2x2f(uv_vector(used, uvs.along_x), uv_vector(used, uvs.along_y));
    if IN_SOFTWARE {
        return filter_in_software(image, used, uv, steps);
    }
    return tap_bank(image, uv, used.flags >> LAYER_SHIFT, steps, 0.0);
}
