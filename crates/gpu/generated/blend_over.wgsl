@compute @workgroup_size(8, 8) fn blend_over(@builtin(global_invocation_id) id: vec3u) { let at = id.xy + vec2u(0u, TILE_SIDE * params.first_row); if any(at >= frame.size) { return; } let pixel = receiver_index(at); for (var fragment = textureLoad(farthest, at, 0).x; fragment != NONE; fragment = fragments[fragment].nearer) { let layer = fragment_radiance[fragment]; let passed = mix(vec3f(1.0), unpack_tint(fragments[fragment].see_through), layer.a); let behind = radiance[pixel]; let uncovered = (passed.r + passed.g + passed.b) / 3.0 * (1.0 - behind.a); radiance[pixel] = vec4f(behind.rgb * passed + layer.rgb * layer.a, 1.0 - uncovered); if HAS_UNLIT { unlit[pixel] = unlit[pixel] * vec4f(passed, 0.0) + fragment_unlit[fragment] * layer.a; } } }
@group(0) @binding(0) var farthest: texture_2d<u32>;
@group(0) @binding(3) var<storage, read> fragments: array<Fragment>;
@group(0) @binding(5) var<storage, read_write> radiance: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> unlit: array<vec4f>;
@group(0) @binding(1) var<storage> fragment_radiance: array<vec4f>;
@group(0) @binding(2) var<storage> fragment_unlit: array<vec4f>;
@group(0) @binding(4) var<uniform> frame: Frame;
@group(0) @binding(7) var<uniform> params: BlendParams;
const FULL_TINT = 1023u;
const NONE = 4294967295u;
const TILE_SIDE = 8u;
const TINT_SHIFTS = vec3u(0u, 10u, 20u);
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn unpack_tint(code: u32) -> vec3f { return vec3f((vec3u(code) >> TINT_SHIFTS) & vec3u(FULL_TINT)) / f32(FULL_TINT); }
override HAS_UNLIT: bool;
struct BlendParams { first_row: u32 }
struct Fragment { pixel: u32, nearer: u32, see_through: u32 }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
