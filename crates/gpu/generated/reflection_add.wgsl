@compute @workgroup_size(8, 8) fn reflection_add(@builtin(global_invocation_id) id: vec3u) { let index = receiver_index(id.xy); if any(id.xy >= frame.size) || all(mirror_weights[index] == vec4f(0.0)) { return; } radiance[index] += mirror_weights[index] * select(vec4f(frame.ambient, 0.0), mirrored_radiance[index], mirrored_radiance[index].a > 0.0); if HAS_UNLIT { unlit[index] += mirror_weights[index] * mirrored_unlit[index]; } }
@group(0) @binding(1) var<storage, read> mirror_weights: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> radiance: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> unlit: array<vec4f>;
@group(0) @binding(2) var<storage> mirrored_radiance: array<vec4f>;
@group(0) @binding(3) var<storage> mirrored_unlit: array<vec4f>;
@group(0) @binding(0) var<uniform> frame: Frame;
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
override HAS_UNLIT: bool;
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
