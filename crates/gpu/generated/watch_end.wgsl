@compute @workgroup_size(1) fn watch_end() { verdict_word = textureLoad(verdict, vec2u(0u), 0).x; }
@group(0) @binding(0) var verdict: texture_2d<u32>;
@group(0) @binding(1) var<storage, read_write> verdict_word: u32;
