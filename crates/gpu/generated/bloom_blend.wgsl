@compute @workgroup_size(8, 8) fn bloom_blend(@builtin(global_invocation_id) id: vec3u) { if any(id.xy >= params.fine_size) { return; } let at = vec2i(id.xy); let weights = vec2f(0.75, 0.25); var glow = vec3f(0.0); for (var tap = 0; tap < 4; tap++) { let offset = vec2i(tap % 2, tap / 2); let texel = coarse[texel_index(at / 2 + offset * (2 * (at % 2) - 1), params.coarse_size)]; glow += weights[offset.x] * weights[offset.y] * texel.rgb; } let index = texel_index(at, params.fine_size); let own = fine[index]; blended[index] = vec4f(own.rgb * (1.0 - params.share) + glow * params.share, own.a); }
@group(0) @binding(0) var<storage, read_write> blended: array<vec4f>;
@group(0) @binding(1) var<storage, read> coarse: array<vec4f>;
@group(0) @binding(2) var<storage, read> fine: array<vec4f>;
@group(0) @binding(3) var<uniform> params: BloomParams;
fn texel_index(at: vec2i, size: vec2u) -> u32 { let inside = vec2u(clamp(at, vec2i(0), vec2i(size) - 1)); return inside.y * size.x + inside.x; }
struct BloomParams { fine_size: vec2u, coarse_size: vec2u, share: f32 }
