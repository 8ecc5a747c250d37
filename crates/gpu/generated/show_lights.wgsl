@compute @workgroup_size(8, 8) fn show_lights(@builtin(global_invocation_id) id: vec3u) { let at = pixel_in_band(id); if all(at < frame.size) { let count = list_of(at).y; let heat = saturate(log2(f32(max(count, 1u))) / 8.0); let color = saturate(1.5 - abs(4.0 * heat - vec3f(3.2, 2.0, 0.8))); paint(at, color * color * f32(count > 0u)); } }
@group(0) @binding(1) var<storage, read_write> radiance: array<vec4f>;
@group(0) @binding(2) var<storage, read> spans: array<vec2u>;
@group(0) @binding(3) var<storage, read_write> unlit: array<vec4f>;
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(4) var<uniform> params: ShadeParams;
const TILE_SIDE = 8u;
fn list_of(at: vec2u) -> vec2u { return spans[receiver_index(at)]; }
fn paint(at: vec2u, color: vec3f) { unlit[receiver_index(at)] = vec4f(color, 0.0); radiance[receiver_index(at)] *= vec4f(0.0, 0.0, 0.0, 1.0); }
fn pixel_in_band(id: vec3u) -> vec2u { return id.xy + vec2u(0u, TILE_SIDE * params.first_row); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct ShadeParams { first_row: u32 }
