// Clears and reads the texel in which a watched program says that its loops were cut short.

@group(0) @binding(0) var verdict_out: texture_storage_2d<r32uint, write>;
@group(0) @binding(0) var verdict: texture_2d<u32>;
@group(0) @binding(0) var<storage, read_write> verdict_word: u32;

@compute @workgroup_size(1)
fn watch_start() {
    textureStore(verdict_out, vec2u(0u), vec4u(0u));
}

@compute @workgroup_size(1)
fn watch_end() {
    verdict_word = textureLoad(verdict, vec2u(0u), 0).x;
}
