@compute @workgroup_size(8, 8) fn proxy_add(@builtin(global_invocation_id) id: vec3u) { if all(id.xy < frame.size) { radiance[receiver_index(id.xy)] += textureLoad(proxy_sums, id.xy + params.first_pixel, 0); } }
@group(0) @binding(1) var proxy_sums: texture_2d<f32>;
@group(0) @binding(2) var<storage, read_write> radiance: array<vec4f>;
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(3) var<uniform> params: ProxyParams;
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct ProxyParams { clip_from_eye: mat4x4f, first_pixel: vec2u, longest_range: f32 }
