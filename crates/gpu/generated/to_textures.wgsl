@compute @workgroup_size(8, 8) fn to_textures(@builtin(global_invocation_id) id: vec3u) { if all(id.xy < frame.size) { textureStore(radiance_out, id.xy, radiance[receiver_index(id.xy)]); textureStore(picture_out, id.xy, unpack4x8unorm(picture[receiver_index(id.xy)])); } }
@group(0) @binding(2) var picture_out: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(4) var radiance_out: texture_storage_2d<rgba32float, write>;
@group(0) @binding(1) var<storage> picture: array<u32>;
@group(0) @binding(3) var<storage> radiance: array<vec4f>;
@group(0) @binding(0) var<uniform> frame: Frame;
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
