@compute @workgroup_size(1) fn watch_start() { textureStore(verdict_out, vec2u(0u), vec4u(0u)); }
@group(0) @binding(0) var verdict_out: texture_storage_2d<r32uint, write>;
