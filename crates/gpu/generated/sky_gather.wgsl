@compute @workgroup_size(8, 8) fn sky_gather(@builtin(global_invocation_id) id: vec3u) { if any(id.xy >= frame.size) { return; } let own = receiver_index(id.xy); var open = open_sums[own]; var whole = whole_sums[own]; if positions[own].normal != NONE { let stride = receiver_index(params.axis); let place = dot(id.xy, params.axis); let ahead = lenders_along(own, own, stride, dot(frame.size, params.axis) - 1u - place); let behind = lenders_along(own, own - stride, 0u - stride, place); let lent = vec4f(1.0, 1.0, 1.0, ramp(sky.shared_gloss, sharpest_lobe(material_at(id.xy)).w)); for (var forth = 1u; forth < sky.spacing; forth++) { let back = sky.spacing - forth; let others = vec2u(own + forth * stride, own - back * stride); var lends = vec2(forth <= ahead.on_surface, back <= behind.on_surface); var trust = 1.0; if !any(lends) { lends = vec2(forth <= ahead.before_wall && is_near(own, others.x), back <= behind.before_wall && is_near(own, others.y)); trust = sky.loose_weight; } let nearness = vec2f(f32(back), f32(forth)) * vec2f(lends); let weights = nearness * (trust / max(nearness.x + nearness.y, 1.0)); let lenders = select(vec2u(own), others, lends); open += lent * (weights.x * open_sums[lenders.x] + weights.y * open_sums[lenders.y]); whole += lent * (weights.x * whole_sums[lenders.x] + weights.y * whole_sums[lenders.y]); } } open_out[own] = open; whole_out[own] = whole; }
@group(0) @binding(1) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(2) var<storage, read_write> open_out: array<vec4f>;
@group(0) @binding(3) var<storage, read> open_sums: array<vec4f>;
@group(0) @binding(4) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(6) var<storage, read> sky_links: array<u32>;
@group(0) @binding(7) var<storage, read_write> whole_out: array<vec4f>;
@group(0) @binding(8) var<storage, read> whole_sums: array<vec4f>;
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(9) var<uniform> params: SkyGatherParams;
@group(0) @binding(5) var<uniform> sky: SkyFrame;
const FINISH_LAYER = 2u;
const FULL_TINT = 1023u;
const JOINED = 1u;
const MATERIAL_LAYER = 0u;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const RECEIVER_TEXTURE_ROWS = 8192u;
const SHAPE_LAYER = 1u;
const SKY_LEVELS = 8u;
const TINT_SHIFTS = vec3u(0u, 10u, 20u);
const WALLED = 2u;
fn has_coat(material: GBufferMaterial) -> bool { return HAS_FINISHES && material.finish.coat > 0.0; }
fn is_near(own: u32, other: u32) -> bool { let position = positions[own].position; let farthest = sky.near_spacings * f32(sky.spacing) * pixel_size_at(position); return positions[other].normal != NONE && distance(positions[other].position, position) <= farthest; }
fn lenders_along(own: u32, first_link: u32, stride: u32, room: u32) -> Lenders { let normal = unpack_normal(positions[own].normal); var found = Lenders(0u, 0u); for (var steps = 0u; steps < min(room, sky.spacing - 1u); steps++) { let link = sky_links[first_link + steps * stride]; if link == WALLED { break; } let is_alike = dot(unpack_normal(positions[own + (steps + 1u) * stride].normal), normal) >= sky.least_cosine; found.on_surface += u32(found.on_surface == steps && link == JOINED && is_alike); found.before_wall++; } return found; }
fn material_at(at: vec2u) -> GBufferMaterial { var material = unpack_material(textureLoad(gbuffer_materials, receiver_texel(at), MATERIAL_LAYER, 0)); material.reflectance = unpack_dark(textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0).w); if HAS_FINISHES { material.finish = unpack_finish(textureLoad(gbuffer_materials, receiver_texel(at), FINISH_LAYER, 0)); } return material; }
fn pixel_size_at(position: vec3f) -> f32 { return frame.pixel_size * select(dot(frame.forward, position - frame.eye), 1.0, frame.orthographic != 0u); }
fn ramp(ends: vec2f, value: f32) -> f32 { return saturate((value - ends.x) / (ends.y - ends.x)); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn sharpest_lobe(material: GBufferMaterial) -> vec4f { let coat = vec4f(material.finish.coat_normal, material.finish.coat_roughness); return select(vec4f(material.normal, material.roughness), coat, has_coat(material) && coat.w < material.roughness); }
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
struct Lenders { on_surface: u32, before_wall: u32 }
struct PackedReceiver { position: vec3f, normal: u32 }
struct SkyFrame { image_from_world: array<vec4f, 3>, levels: array<vec4u, SKY_LEVELS>, total: vec3f, intensity: f32, first_lobe: u32, first_direction: u32, shows_background: u32, parts: u32, spacing: u32, rays: u32, gloss_rays: u32, loose_weight: f32, least_cosine: f32, most_slope: f32, near_spacings: f32, least_frost: f32, shared_gloss: vec2f, spread_gloss: vec2f, matt_gloss: vec2f, first_pixel: vec2u }
struct SkyGatherParams { axis: vec2u }
