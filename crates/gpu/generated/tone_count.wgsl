@compute @workgroup_size(8, 8) fn tone_count(@builtin(global_invocation_id) id: vec3u) { let at = id.xy * params.stride; if any(at >= frame.size) { return; } let luminance = greatest(radiance[receiver_index(at)].rgb); if luminance > 0.0 { let quarter_stops = i32(bitcast<u32>(luminance) >> 21u) - FIRST_BIN; atomicAdd(&histogram[u32(clamp(quarter_stops, 0, i32(BINS) - 1))], 1u); } }
@group(0) @binding(1) var<storage, read_write> histogram: array<atomic<u32>, BINS>;
@group(0) @binding(2) var<storage, read> radiance: array<vec4f>;
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(3) var<uniform> params: ToneParams;
const BINS = 256u;
const FIRST_BIN = 4 * (127 - 32);
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct ToneParams { stride: u32, scale: f32, gain: f32, curve: u32 }
