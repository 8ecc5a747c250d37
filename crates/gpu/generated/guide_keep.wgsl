@compute @workgroup_size(8, 8) fn guide_keep(@builtin(global_invocation_id) id: vec3u) { let at = id.xy; if any(at >= frame.size) { return; } let own = light_over_color(at); let is_inside = all(at > vec2u(0u)) && all(at + 1u < frame.size); let is_smooth = is_inside && is_straight(at, own, vec2i(1, 0)) && is_straight(at, own, vec2i(0, 1)) && is_straight(at, own, vec2i(1, 1)) && is_straight(at, own, vec2i(1, -1)); guide_light[receiver_index(at)] = vec4f(own, f32(is_smooth)); }
@group(0) @binding(1) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(2) var<storage, read_write> guide_light: array<vec4f>;
@group(0) @binding(3) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(4) var<storage, read> radiance: array<vec4f>;
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(5) var<uniform> params: GuideParams;
const FINISH_LAYER = 2u;
const FULL_TINT = 1023u;
const MATERIAL_LAYER = 0u;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const RECEIVER_TEXTURE_ROWS = 8192u;
const SHAPE_LAYER = 1u;
const TINT_SHIFTS = vec3u(0u, 10u, 20u);
fn is_straight(at: vec2u, own: vec3f, step: vec2i) -> bool { let ends = light_over_color(vec2u(vec2i(at) - step)) + light_over_color(vec2u(vec2i(at) + step)); return all(abs(ends - 2.0 * own) <= params.most_bend * own); }
fn light_over_color(at: vec2u) -> vec3f { let light = radiance[receiver_index(at)].rgb / (material_at(at).color + params.color_floor); return select(light, vec3f(-1e37), positions[receiver_index(at)].normal == NONE); }
fn material_at(at: vec2u) -> GBufferMaterial { var material = unpack_material(textureLoad(gbuffer_materials, receiver_texel(at), MATERIAL_LAYER, 0)); material.reflectance = unpack_dark(textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0).w); if HAS_FINISHES { material.finish = unpack_finish(textureLoad(gbuffer_materials, receiver_texel(at), FINISH_LAYER, 0)); } return material; }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn unpack_dark(code: u32) -> vec3f { return unpack_tint(code) * unpack_tint(code); }
fn unpack_finish(code: vec4u) -> Finish { let coat = unpack2x16unorm(code.z); return Finish(unpack_dark(code.x), bitcast<f32>(code.y), coat.x, coat.y, unpack_normal(code.w)); }
fn unpack_material(code: vec4u) -> GBufferMaterial { let second = unpack2x16unorm(code.z); let color = vec3f(unpack2x16unorm(code.y), second.x); let bytes = unpack4x8unorm(code.w); let metallic = select(unpack2x16unorm(code.w).x, bytes.y, OF_FRAGMENTS); let transmission = select(0.0, bytes.x, OF_FRAGMENTS); return GBufferMaterial(unpack_normal(code.x), color, metallic, second.y, bytes.z, transmission, code.w >> 24u, vec3f(0.0), Finish()); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn unpack_tint(code: u32) -> vec3f { return vec3f((vec3u(code) >> TINT_SHIFTS) & vec3u(FULL_TINT)) / f32(FULL_TINT); }
override HAS_FINISHES: bool;
override OF_FRAGMENTS: bool;
struct Finish { sheen_color: vec3f, sheen_roughness: f32, coat: f32, coat_roughness: f32, coat_normal: vec3f }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GBufferMaterial { normal: vec3f, color: vec3f, metallic: f32, roughness: f32, specular: f32, transmission: f32, layers: u32, reflectance: vec3f, finish: Finish }
struct GuideParams { color_floor: f32, most_bend: f32, most_height: f32, least_cosine: f32, most_color_ratio: f32, most_finish_step: f32, step: vec2f, corner: vec2u, guide_columns: u32 }
struct PackedReceiver { position: vec3f, normal: u32 }
