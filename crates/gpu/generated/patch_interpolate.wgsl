@compute @workgroup_size(8, 8) fn patch_interpolate(@builtin(global_invocation_id) id: vec3u) { if !has_receiver(id.xy) { return; } var sums: Arriving; var least = vec3f(3e38); var most = vec3f(0.0); for (var corner = 0u; corner < 4u; corner++) { let weight = weight_of_point(id.xy, corner); if weight > 0.0 { let point = point_beside(id.xy, corner); let lux = stored_at(point, 0u); least = min(least, lux); most = max(most, lux); sums.lux += weight * lux; sums.lean += weight * stored_at(point, 1u); sums.normal += weight * stored_at(point, 2u); sums.weight += weight; } } if sums.weight > 0.0 && greatest(most - least) <= MOST_LUX_SPREAD * greatest(most) { add_bounce(id.xy, Arriving(sums.lux / sums.weight, 1.0, sums.lean / sums.weight, sums.normal / sums.weight)); } else { leave(id.xy, select(NEAREST_SITE, EVERY_SITE, sums.weight > 0.0)); } }
@group(0) @binding(0) var fade_thresholds: texture_2d<f32>;
@group(0) @binding(2) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(4) var left_out: texture_storage_2d<r32uint, write>;
@group(0) @binding(5) var points: texture_2d_array<u32>;
@group(0) @binding(3) var<storage, read_write> left_counts_out: array<atomic<u32>>;
@group(0) @binding(6) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(7) var<storage, read_write> radiance: array<vec4f>;
@group(0) @binding(1) var<uniform> frame: Frame;
const COARSE_SPACING = 4u;
const EVERY_SITE = 0u;
const FINISH_LAYER = 2u;
const FULL_TINT = 1023u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const LENDING_COSINE = 0.95;
const LENDING_DISTANCE = 64.0;
const LENDING_HEIGHT = 1.0;
const LUMINANCE_A_LEAN = 4.0;
const LUX_A_LEAN = 2.667;
const MATERIAL_LAYER = 0u;
const MIRROR_ROUGHNESS = vec2f(0.15, 0.35);
const MOST_LUX_SPREAD = 0.5;
const NEAREST_SITE = 1u;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const NO_NORMAL = 4294934527u;
const PI = 3.14159265;
const PLAIN_REFLECTANCE = 0.04;
const RECEIVER_TEXTURE_ROWS = 8192u;
const SHAPE_LAYER = 1u;
const TINT_SHIFTS = vec3u(0u, 10u, 20u);
fn add_bounce(at: vec2u, arriving: Arriving) { let receiver = receiver_at(at); let material = material_at(at); let normal = select(material.normal, receiver.normal, SHOWS_IRRADIANCE); var light = arriving.lux * max(1.0 + LUX_A_LEAN * dot(arriving.lean, normal - arriving.normal), 0.0); if !SHOWS_IRRADIANCE { let mirrored = mix(reflect(-receiver.to_eye, normal), normal, material.roughness); let glossy = arriving.lux * max(1.0 + LUMINANCE_A_LEAN * dot(arriving.lean, mirrored - arriving.normal), 0.0); let sheen = wide_gloss(material, normal, receiver.to_eye); let gloss = mix(sheen, material.color, material.metallic) * (1.0 - mirror_of(material, receiver.to_eye).shares.x); let matt = (material.color * (1.0 - material.metallic) - clear_tint(material)) * (1.0 - greatest(sheen)); light = (matt * light + gloss * glossy) / PI; } radiance[receiver_index(at)] += vec4f(light, 0.0); }
fn clear_tint(material: GBufferMaterial) -> vec3f { return tint_of(material) * (1.0 - material.roughness * material.roughness); }
fn coat_share(finish: Finish, to_eye: vec3f) -> f32 { return finish.coat * mix(PLAIN_REFLECTANCE, 1.0, schlick(abs(dot(finish.coat_normal, to_eye)))); }
fn fresnel(material: GBufferMaterial, grazing: f32) -> vec3f { return material.specular * mix(material.reflectance, vec3f(1.0), grazing); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn has_receiver(at: vec2u) -> bool { return all(at < frame.size) && positions[receiver_index(at)].normal != NONE; }
fn leave(at: vec2u, sites: u32) { let entry = atomicAdd(&left_counts_out[3], 1u); textureStore(left_out, receiver_texel(pixel_of(entry)), vec4u(2u * receiver_index(at) + sites)); if entry % GROUP_ITEMS == 0u { atomicMax(&left_counts_out[0], min(entry / GROUP_ITEMS + 1u, GROUPS_A_ROW)); atomicMax(&left_counts_out[1], entry / GROUP_ITEMS / GROUPS_A_ROW + 1u); } }
fn material_at(at: vec2u) -> GBufferMaterial { var material = unpack_material(textureLoad(gbuffer_materials, receiver_texel(at), MATERIAL_LAYER, 0)); material.reflectance = unpack_dark(textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0).w); if HAS_FINISHES { material.finish = unpack_finish(textureLoad(gbuffer_materials, receiver_texel(at), FINISH_LAYER, 0)); } return material; }
fn mirror_of(material: GBufferMaterial, to_eye: vec3f) -> Mirror { let finish = material.finish; if HAS_FINISHES && finish.coat > 0.0 && finish.coat_roughness < material.roughness { let share = smoothness(finish.coat_roughness); return Mirror(finish.coat_normal, vec3f(coat_share(finish, to_eye) * share), vec2f(0.0, share)); } let grazing = schlick(abs(dot(material.normal, to_eye))); let tint = mix(fresnel(material, grazing), mix(material.color, vec3f(1.0), grazing), material.metallic); return Mirror(material.normal, tint * smoothness(material.roughness), vec2f(smoothness(material.roughness), 0.0)); }
fn pixel_of(index: u32) -> vec2u { return vec2u(index % frame.size.x, index / frame.size.x); }
fn pixel_of_point(point: vec2u) -> vec2u { return min(COARSE_SPACING * point, frame.size - 1u); }
fn pixel_size_at(position: vec3f) -> f32 { return frame.pixel_size * select(dot(frame.forward, position - frame.eye), 1.0, frame.orthographic != 0u); }
fn point_beside(at: vec2u, corner: u32) -> vec2u { return at / COARSE_SPACING + vec2u(corner & 1u, corner >> 1u); }
fn receiver_at(at: vec2u) -> Receiver { let stored = positions[receiver_index(at)]; let shape = textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0); let in_air = MAY_LACK_NORMALS && stored.normal == NO_NORMAL; let normal = select(unpack_normal(stored.normal), vec3f(0.0), in_air); let smooth_normal = select(unpack_normal(shape.x), vec3f(0.0), in_air); var fade_threshold = 0.0; if HAS_RESIDUAL { fade_threshold = textureLoad(fade_thresholds, receiver_texel(at), 0).x; } let to_eye = select(towards_eye(stored.position), unpack_coarse_normal(shape.z), OF_RAYS); return Receiver(stored.position, normal, smooth_normal, bitcast<f32>(shape.y), shape.z & 255u, fade_threshold, to_eye); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn schlick(cosine: f32) -> f32 { let edge = 1.0 - saturate(cosine); return edge * edge * edge * edge * edge; }
fn smoothness(roughness: f32) -> f32 { return f32(REFLECTS) * saturate((MIRROR_ROUGHNESS.y - roughness) / (MIRROR_ROUGHNESS.y - MIRROR_ROUGHNESS.x)); }
fn stored_at(point: vec2u, layer: u32) -> vec3f { return bitcast<vec3f>(textureLoad(points, point, layer, 0).xyz); }
fn tint_of(material: GBufferMaterial) -> vec3f { return material.color * (material.transmission * (1.0 - material.metallic)); }
fn towards_eye(position: vec3f) -> vec3f { if OF_RAYS { return -own_ray.direction; } return select(normalize(frame.eye - position), -frame.forward, frame.orthographic != 0u); }
fn unpack_coarse_normal(word: u32) -> vec3f { return unpack_normal(((word & 4293918720u) | ((word >> 4u) & 65520u) | 524296u) + NORMAL_BIAS); }
fn unpack_dark(code: u32) -> vec3f { return unpack_tint(code) * unpack_tint(code); }
fn unpack_finish(code: vec4u) -> Finish { let coat = unpack2x16unorm(code.z); return Finish(unpack_dark(code.x), bitcast<f32>(code.y), coat.x, coat.y, unpack_normal(code.w)); }
fn unpack_material(code: vec4u) -> GBufferMaterial { let second = unpack2x16unorm(code.z); let color = vec3f(unpack2x16unorm(code.y), second.x); let bytes = unpack4x8unorm(code.w); let metallic = select(unpack2x16unorm(code.w).x, bytes.y, OF_FRAGMENTS); let transmission = select(0.0, bytes.x, OF_FRAGMENTS); return GBufferMaterial(unpack_normal(code.x), color, metallic, second.y, bytes.z, transmission, code.w >> 24u, vec3f(0.0), Finish()); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn unpack_tint(code: u32) -> vec3f { return vec3f((vec3u(code) >> TINT_SHIFTS) & vec3u(FULL_TINT)) / f32(FULL_TINT); }
fn weight_of_point(at: vec2u, corner: u32) -> f32 { let own = positions[receiver_index(at)]; let other = positions[receiver_index(pixel_of_point(point_beside(at, corner)))]; let normal = unpack_normal(own.normal); let offset = other.position - own.position; let size = pixel_size_at(own.position); let is_near = abs(dot(offset, normal)) <= LENDING_HEIGHT * size && length(offset) <= LENDING_DISTANCE * size; let lends = other.normal != NONE && is_near && dot(unpack_normal(other.normal), normal) >= LENDING_COSINE; let nearness = 1.001 - abs(vec2f(point_beside(at, corner)) - vec2f(at) / f32(COARSE_SPACING)); return select(0.0, nearness.x * nearness.y, lends); }
fn wide_gloss(material: GBufferMaterial, normal: vec3f, to_eye: vec3f) -> vec3f { return fresnel(material, schlick(abs(dot(normal, to_eye))) * (1.0 - material.roughness)); }
override HAS_FINISHES: bool;
override HAS_RESIDUAL: bool;
override MAY_LACK_NORMALS: bool;
override OF_FRAGMENTS: bool;
override OF_RAYS: bool;
override REFLECTS: bool;
override SHOWS_IRRADIANCE: bool;
struct Arriving { lux: vec3f, weight: f32, lean: vec3f, normal: vec3f }
struct Finish { sheen_color: vec3f, sheen_roughness: f32, coat: f32, coat_roughness: f32, coat_normal: vec3f }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GBufferMaterial { normal: vec3f, color: vec3f, metallic: f32, roughness: f32, specular: f32, transmission: f32, layers: u32, reflectance: vec3f, finish: Finish }
struct Mirror { normal: vec3f, weight: vec3f, shares: vec2f }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct PackedReceiver { position: vec3f, normal: u32 }
struct Receiver { position: vec3f, normal: vec3f, smooth_normal: vec3f, bulge: f32, layers: u32, fade_threshold: f32, to_eye: vec3f }
var<private> own_ray: OwnRay;
