@compute @workgroup_size(8, 8) fn bloom_halve(@builtin(global_invocation_id) id: vec3u) { if any(id.xy >= params.coarse_size) { return; } let tent = vec4f(0.125, 0.375, 0.375, 0.125); var sum = vec4f(0.0); for (var tap = 0; tap < 16; tap++) { let offset = vec2i(tap % 4, tap / 4); let texel = fine[texel_index(2 * vec2i(id.xy) + offset - 1, params.fine_size)]; sum += tent[offset.x] * tent[offset.y] * clamp(texel, vec4f(0.0), vec4f(BRIGHTEST)); } coarse[texel_index(vec2i(id.xy), params.coarse_size)] = sum; }
@group(0) @binding(0) var<storage, read_write> coarse: array<vec4f>;
@group(0) @binding(1) var<storage, read> fine: array<vec4f>;
@group(0) @binding(2) var<uniform> params: BloomParams;
const BRIGHTEST = 1e30;
fn texel_index(at: vec2i, size: vec2u) -> u32 { let inside = vec2u(clamp(at, vec2i(0), vec2i(size) - 1)); return inside.y * size.x + inside.x; }
struct BloomParams { fine_size: vec2u, coarse_size: vec2u, share: f32 }
