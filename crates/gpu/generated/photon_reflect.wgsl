@compute @workgroup_size(64) fn photon_reflect(@builtin(global_invocation_id) id: vec3u) { let index = item_index(id); photons[index].lumens *= material_at(place_of_receiver(first_photon() + index)).color; }
@group(0) @binding(2) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(3) var<storage, read_write> photons: array<Photon>;
@group(0) @binding(0) var<uniform> cache: PatchFrame;
@group(0) @binding(1) var<uniform> frame: Frame;
const FINISH_LAYER = 2u;
const FULL_TINT = 1023u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const MATERIAL_LAYER = 0u;
const MOST_SHOOTERS = 8u;
const NORMAL_BIAS = 2147450879u;
const RECEIVER_TEXTURE_ROWS = 8192u;
const SHAPE_LAYER = 1u;
const SOURCE_SAMPLES = 4u;
const STIRRED_VECTORS = 512u;
const TINT_SHIFTS = vec3u(0u, 10u, 20u);
fn first_photon() -> u32 { return SOURCE_SAMPLES * cache.slots; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn material_at(at: vec2u) -> GBufferMaterial { var material = unpack_material(textureLoad(gbuffer_materials, receiver_texel(at), MATERIAL_LAYER, 0)); material.reflectance = unpack_dark(textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0).w); if HAS_FINISHES { material.finish = unpack_finish(textureLoad(gbuffer_materials, receiver_texel(at), FINISH_LAYER, 0)); } return material; }
fn place_of_receiver(index: u32) -> vec2u { return vec2u(index % frame.size.x, index / frame.size.x); }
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
struct PatchFrame { eye: vec3f, spacing: f32, least_size: f32, slots: u32, now: u32, shown_links: u32, is_stirred: u32, stirred_levels: u32, emits: u32, shooter_count: u32, shooter_ids: array<vec4u, 2>, shooters: array<vec4f, MOST_SHOOTERS>, sky_map: array<vec4f, 64>, stirred_cubes: array<vec4u, STIRRED_VECTORS> }
struct Photon { position: vec3f, start: f32, normal: vec3f, lumens: vec3f }
