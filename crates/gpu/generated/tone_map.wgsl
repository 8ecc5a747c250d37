@compute @workgroup_size(8, 8) fn tone_map(@builtin(global_invocation_id) id: vec3u) { if any(id.xy >= frame.size) { return; } let pixel = receiver_index(id.xy); var color = clamp(radiance[pixel].rgb * select(params.scale, metered_scale, params.scale == 0.0), vec3f(0.0), vec3f(1e30)); let peak = greatest(color); if peak > 0.5 { let top = 1.0 - 0.25 / peak; color = mix(vec3f(top), color * (top / peak), 1.0 / (1.0 + 0.15 * (peak - top))); } if HAS_UNLIT { color = saturate(color + unlit[pixel].rgb); } let curve = 1.055 * pow(max(color, vec3f(1e-9)), vec3f(1.0 / 2.4)) - 0.055; picture[pixel] = pack4x8unorm(vec4f(select(curve, 12.92 * color, color <= vec3f(0.0031308)), 1.0)); }
@group(0) @binding(1) var<storage, read> metered_scale: f32;
@group(0) @binding(2) var<storage, read_write> picture: array<u32>;
@group(0) @binding(3) var<storage, read> radiance: array<vec4f>;
@group(0) @binding(4) var<storage, read> unlit: array<vec4f>;
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(5) var<uniform> params: ToneParams;
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
override HAS_UNLIT: bool;
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32 }
struct ToneParams { stride: u32, scale: f32 }
