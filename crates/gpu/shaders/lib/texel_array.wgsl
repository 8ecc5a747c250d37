// Arrays that lie in textures, four words a texel, since WebGPU promises a shader only eight buffers.

const TEXEL_ARRAY_WIDTH = 8192u;

fn texel_of(index: u32) -> vec2u {
    return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH);
}
