@compute @workgroup_size(8, 8) fn pages_want(@builtin(global_invocation_id) id: vec3u) { if any(id.xy >= frame.size) { return; } let list = list_of(id.xy); if list.y == 0u { return; } let receiver = receiver_at(id.xy); for (var entry = list.x; entry < list.x + list.y; entry++) { let index = light_ids[entry]; let light = lights[index]; if faces(light, receiver) && casts_shadow(light) && !is_grazed(receiver, incident(light, receiver.position).towards) { let level = level_for(index, light, receiver.position, receiver.normal); if level != NONE { want(locate(index, light, receiver.position, level).key, 0u); } } } }
@group(0) @binding(1) var fade_thresholds: texture_2d<f32>;
@group(0) @binding(3) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(0) var<storage, read_write> counters: Counters;
@group(0) @binding(4) var<storage, read> light_ids: array<u32>;
@group(0) @binding(6) var<storage, read_write> page_words: array<atomic<u32>>;
@group(0) @binding(7) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(8) var<storage, read> spans: array<vec2u>;
@group(0) @binding(5) var<storage> lights: array<Light>;
@group(0) @binding(2) var<uniform> frame: Frame;
const ALL_LAYERS = 255u;
const CASTS_SHADOW = 131072u;
const DIRECTIONAL = 65536u;
const GRAZING = 0.05;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const NO_NORMAL = 4294934527u;
const PAGE_PROBES = 64u;
const RECEIVER_TEXTURE_ROWS = 8192u;
const SHAPE_LAYER = 1u;
const STEPS = 31.0;
fn apex(light: Light) -> vec3f { return select(light.position, vec3f(0.0), is_directional(light)); }
fn casts_shadow(light: Light) -> bool { return (light.flags & CASTS_SHADOW) != 0u; }
fn claim(at: u32, word: u32) -> u32 { var old = atomicLoad(&page_words[at]); while (old == NONE) { let outcome = atomicCompareExchangeWeak(&page_words[at], NONE, word); if outcome.exchanged { break; } old = outcome.old_value; } return old; }
fn cosine_on(normal: vec3f, towards: vec3f) -> f32 { return select(dot(normal, towards), 1.0, MAY_LACK_NORMALS && all(normal == vec3f(0.0))); }
fn cutoff_weight(light: Light, arriving: Incident, cosine: f32) -> f32 { let lux = greatest(arriving.lux) * cosine; if (frame.cutoff_lux > 0.0) & !is_directional(light) { return saturate(lux / frame.cutoff_lux - 1.0); } return f32(lux > 0.0); }
fn face_axes(light: Light, face: u32) -> mat3x3f { if is_directional(light) { let pole = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(light.direction.y) < 0.9); let across = normalize(cross(light.direction, pole)); return mat3x3f(across, cross(light.direction, across), light.direction); } let axis = vec3f(vec3u(face >> 1u) == vec3u(0u, 1u, 2u)); return mat3x3f(axis.zxy, axis.yzx, axis * select(1.0, -1.0, (face & 1u) != 0u)); }
fn faces(light: Light, receiver: Receiver) -> bool { return weight_at(receiver, light, incident(light, receiver.position)) > 0.0 && (light.flags & receiver.layers) != 0u; }
fn fade_weight(light: Light, arriving: Incident, fade_threshold: f32) -> f32 { if fade_threshold > 0.0 && may_fade(light) { return saturate(greatest(arriving.lux) / fade_threshold - 1.0); } return 1.0; }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn half_pages(key: vec3u) -> f32 { return bitcast<f32>((126u + (key.x & 31u)) << 23u); }
fn hash_coordinate(coordinate: vec3i) -> u32 { let scattered = bitcast<vec3u>(coordinate) * vec3u(2654435761u, 2246822519u, 3266489917u); var hash = scattered.x + scattered.y + scattered.z; hash = (hash ^ (hash >> 15u)) * 739982445u; return hash ^ (hash >> 14u); }
fn incident(light: Light, position: vec3f) -> Incident { if is_directional(light) { return Incident(-light.direction, 1e30, light.emitted); } let offset = light.position - position; let squared = max(dot(offset, offset), 1e-30); let over_distance = inverseSqrt(squared); let towards = offset * over_distance; let beyond = squared * light.inverse_range * light.inverse_range; let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale); let falloff = saturate(1.0 - beyond * beyond) * cone * cone / max(squared, 1e-8); return Incident(towards, squared * over_distance, light.emitted * falloff); }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn is_grazed(receiver: Receiver, towards: vec3f) -> bool { return dot(receiver.normal, towards) <= select(0.0, GRAZING, receiver.bulge > 0.0); }
fn level_for(id: u32, light: Light, position: vec3f, normal: vec3f) -> u32 { let offset = position - light.position; let parallel = is_directional(light); let half_face = select(greatest(abs(offset)), frame.caster_radius, parallel); let away = select(normalize(offset), light.direction, parallel); let texel = pixel_size_at(position) * sqrt(clamp(-dot(normal, away), 0.125, 1.0)); let level = ceil(log2(2.0 * half_face / (STEPS * texel))); let traced = light.radius > 0.0 || id >= 16777215u || (HYBRID_MAPS && level < 1.0); return select(u32(clamp(level, 0.0, select(15.0, 31.0, parallel))), NONE, traced); }
fn list_of(at: vec2u) -> vec2u { return spans[receiver_index(at)]; }
fn lit_layers(light: Light) -> u32 { return light.flags & ALL_LAYERS; }
fn locate(id: u32, light: Light, position: vec3f, level: u32) -> PageLocation { let offset = position - apex(light); let size = abs(offset); let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z)); let along = select(select(offset.z, offset.y, axis == 1u), offset.x, axis == 0u); let face = select(2u * axis + u32(along < 0.0), 0u, is_directional(light)); let axes = face_axes(light, face); let local = offset * axes; let half_side = half_pages(vec3u(level)); let at = select(local.xy / local.z + 1.0, local.xy / frame.caster_radius, is_directional(light)) * half_side; let page = select(clamp(floor(at), vec2f(0.0), vec2f(2.0 * half_side - 1.0)), floor(at), is_directional(light)); let key = vec3u((id << 8u) | (face << 5u) | level, bitcast<vec2u>(vec2i(page)) ^ vec2u(2147483648u)); return PageLocation(key, (at - page) * STEPS, axes, local); }
fn may_fade(light: Light) -> bool { return !is_directional(light) && lit_layers(light) == ALL_LAYERS; }
fn page_hash(key: vec3u) -> u32 { return hash_coordinate(bitcast<vec3i>(key)); }
fn pixel_size_at(position: vec3f) -> f32 { return frame.pixel_size * select(dot(frame.forward, position - frame.eye), 1.0, frame.orthographic != 0u); }
fn receiver_at(at: vec2u) -> Receiver { let stored = positions[receiver_index(at)]; let shape = textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0); let in_air = MAY_LACK_NORMALS && stored.normal == NO_NORMAL; let normal = select(unpack_normal(stored.normal), vec3f(0.0), in_air); let smooth_normal = select(unpack_normal(shape.x), vec3f(0.0), in_air); var fade_threshold = 0.0; if HAS_RESIDUAL { fade_threshold = textureLoad(fade_thresholds, receiver_texel(at), 0).x; } return Receiver(stored.position, normal, smooth_normal, bitcast<f32>(shape.y), shape.z, fade_threshold); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn table_length() -> u32 { return arrayLength(&page_words) / 4u; }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn want(key: vec3u, lost: u32) { let hash = page_hash(key); for (var probe = 0u; probe < PAGE_PROBES; probe++) { let at = 4u * ((hash + probe) & (table_length() - 1u)); let first = claim(at, key.x); if first != NONE && first != key.x { continue; } let second = claim(at + 1u, key.y); if second != NONE && second != key.y { continue; } let third = claim(at + 2u, key.z); if third == NONE { atomicAdd(&counters.pages_listed, 1u); } else if third != key.z { continue; } if (atomicLoad(&page_words[at + 3u]) & (1u << lost)) != 0u { atomicAnd(&page_words[at + 3u], ~(1u << lost)); } return; } atomicMax(&counters.pages_listed, 2u * table_length()); }
fn weight_at(receiver: Receiver, light: Light, arriving: Incident) -> f32 { var weight = cutoff_weight(light, arriving, cosine_on(receiver.smooth_normal, arriving.towards)); if HAS_RESIDUAL { weight *= fade_weight(light, arriving, receiver.fade_threshold); } return weight; }
override HAS_RESIDUAL: bool;
override HYBRID_MAPS: bool;
override MAY_LACK_NORMALS: bool;
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32 }
struct Incident { towards: vec3f, distance: f32, lux: vec3f }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct PackedReceiver { position: vec3f, normal: u32 }
struct PageLocation { key: vec3u, texel: vec2f, axes: mat3x3f, local: vec3f }
struct Receiver { position: vec3f, normal: vec3f, smooth_normal: vec3f, bulge: f32, layers: u32, fade_threshold: f32 }
