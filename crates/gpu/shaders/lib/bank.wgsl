// Textures, through hardware samplers and without descriptor indexing.
//
// Textures of one size and format are the layers of an image. A bank binds some images, each with a sampler.

import package::lib::attributes::{uv_vector, TextureUse, LAYER_SHIFT};
import package::lib::features::BANK_IMAGES;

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

// `image` is counted from the bank's first.
fn sample_bank(image: u32, used: TextureUse, uvs: Uvs) -> vec4f {
    let uv = uv_vector(used, uvs.at) + used.offset;
    let x = uv_vector(used, uvs.along_x);
    let y = uv_vector(used, uvs.along_y);
    let layer = used.flags >> LAYER_SHIFT;
    if BANK_IMAGES > 0u && image == 0u { return textureSampleGrad(image_0, sampler_0, uv, layer, x, y); }
    if BANK_IMAGES > 1u && image == 1u { return textureSampleGrad(image_1, sampler_1, uv, layer, x, y); }
    if BANK_IMAGES > 2u && image == 2u { return textureSampleGrad(image_2, sampler_2, uv, layer, x, y); }
    if BANK_IMAGES > 3u && image == 3u { return textureSampleGrad(image_3, sampler_3, uv, layer, x, y); }
    if BANK_IMAGES > 4u && image == 4u { return textureSampleGrad(image_4, sampler_4, uv, layer, x, y); }
    if BANK_IMAGES > 5u && image == 5u { return textureSampleGrad(image_5, sampler_5, uv, layer, x, y); }
    if BANK_IMAGES > 6u && image == 6u { return textureSampleGrad(image_6, sampler_6, uv, layer, x, y); }
    if BANK_IMAGES > 7u && image == 7u { return textureSampleGrad(image_7, sampler_7, uv, layer, x, y); }
    if BANK_IMAGES > 8u && image == 8u { return textureSampleGrad(image_8, sampler_8, uv, layer, x, y); }
    if BANK_IMAGES > 9u && image == 9u { return textureSampleGrad(image_9, sampler_9, uv, layer, x, y); }
    if BANK_IMAGES > 10u && image == 10u { return textureSampleGrad(image_10, sampler_10, uv, layer, x, y); }
    if BANK_IMAGES > 11u && image == 11u { return textureSampleGrad(image_11, sampler_11, uv, layer, x, y); }
    return vec4f(1.0);
}
