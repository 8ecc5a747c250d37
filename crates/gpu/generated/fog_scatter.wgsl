@compute @workgroup_size(8, 8) fn fog_scatter(@builtin(global_invocation_id) id: vec3u) { let at = id.xy + vec2u(0u, TILE_SIDE * params.first_row); if any(at >= frame.size) { return; } let task = task_at(at, 0u); var sum = vec3f(0.0); if task.list_length > 0u { let column = columns[column_index(vec2u(at.x, at.y % fog.size.y))]; let slice = at.y / fog.size.y; let shares = shares_of(column, slice); for (var slot = 0u; slot < min(task.list_length, task.end_slot); slot++) { let visibility = stored_visibility(task, slot); if any(visibility > vec3f(0.0)) { sum += visibility * from_light(lights[light_in_slot(task, slot)], column, slice, shares); } } } scattered[receiver_index(at)] = vec4f(min(sum, vec3f(BRIGHTEST)) * fog.color, 0.0); }
@group(0) @binding(1) var fade_thresholds: texture_2d<f32>;
@group(0) @binding(4) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(5) var<storage, read> light_ids: array<u32>;
@group(0) @binding(7) var<storage, read_write> masks: array<atomic<u32>>;
@group(0) @binding(8) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(9) var<storage, read_write> scattered: array<vec4f>;
@group(0) @binding(10) var<storage, read> spans: array<vec2u>;
@group(0) @binding(0) var<storage> columns: array<FogColumn>;
@group(0) @binding(6) var<storage> lights: array<Light>;
@group(0) @binding(2) var<uniform> fog: Fog;
@group(0) @binding(3) var<uniform> frame: Frame;
@group(0) @binding(11) var<uniform> params: ReachParams;
const BLUR = 0.25;
const BRIGHTEST = 1e34;
const DIRECTIONAL = 65536u;
const NORMAL_BIAS = 2147450879u;
const NO_NORMAL = 4294934527u;
const PI = 3.14159265;
const QUARTERS = 4u;
const RECEIVER_TEXTURE_ROWS = 8192u;
const SHAPE_LAYER = 1u;
const THIN = 0.001;
const TILE_RECEIVERS = TILE_SIDE * TILE_SIDE;
const TILE_SIDE = 8u;
fn all_visible(bits: u32) -> u32 { return (1u << bits) - 1u; }
fn column_index(column: vec2u) -> u32 { return column.y * fog.size.x + column.x; }
fn cutoff_weight(light: Light, arriving: Incident, cosine: f32) -> f32 { let lux = greatest(arriving.lux) * cosine; if (frame.cutoff_lux > 0.0) & !is_directional(light) { return saturate(lux / frame.cutoff_lux - 1.0); } return f32(lux > 0.0); }
fn from_light(light: Light, column: FogColumn, slice: u32, shares: vec4f) -> vec3f { var sum = vec3f(0.0); var lit = 0.0; for (var quarter = 0u; quarter < QUARTERS; quarter++) { let middle = quarter_position(column, slice * QUARTERS + quarter); let arriving = incident(light, middle); let weight = cutoff_weight(light, arriving, 1.0); let turned = phase(dot(arriving.towards, column.direction)); sum += arriving.lux * (weight * nearness(light, column, middle) * turned * shares[quarter]); lit += f32(weight > 0.0); } return sum * (f32(QUARTERS) / max(lit, 1.0)); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn incident(light: Light, position: vec3f) -> Incident { if is_directional(light) { return Incident(-light.direction, 1e30, light.emitted); } let offset = light.position - position; let squared = max(dot(offset, offset), 1e-30); let over_distance = inverseSqrt(squared); let towards = offset * over_distance; let beyond = squared * light.inverse_range * light.inverse_range; let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale); let falloff = saturate(1.0 - beyond * beyond) * cone * cone / max(squared, 1e-8); return Incident(towards, squared * over_distance, light.emitted * falloff); }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn light_in_slot(task: Task, slot: u32) -> u32 { return light_ids[task.list + slot]; }
fn list_of(at: vec2u) -> vec2u { return spans[receiver_index(at)]; }
fn mask_of(at: vec2u) -> vec2u { return spans[tile_span_index(at / TILE_SIDE)] + vec2u(place_in_tile(at), 0u); }
fn nearness(light: Light, column: FogColumn, middle: vec3f) -> f32 { let offset = light.position - middle; let aside = cross(offset, column.direction); let along = dot(offset, column.direction); let blur = BLUR * f32(fog.spacing) * pixel_size_at(middle); let gap = sqrt(dot(aside, aside) + blur * blur + 1e-30); let span = quarter_length(column); let squared = dot(offset, offset); if is_directional(light) || squared > 100.0 * (span * span + blur * blur) { return 1.0; } return squared * atan2(gap * span, gap * gap + along * along - 0.25 * span * span) / max(gap * span, 1e-30); }
fn opacity_of(optical_depth: f32) -> f32 { return select(1.0 - exp(-optical_depth), optical_depth, optical_depth < THIN); }
fn optical_depth(column: FogColumn, start: f32, span: f32) -> f32 { let climb = column.direction.y * span * fog.inverse_falloff; let first = (column.origin.y + column.direction.y * start - fog.base_height) * fog.inverse_falloff; let low = min(first, first + climb); let rise = max(abs(climb), 1e-20); let below = clamp(-low, 0.0, rise); return fog.density * span * ((below + exp(-max(low, 0.0)) * opacity_of(rise - below)) / rise); }
fn phase(cosine: f32) -> f32 { let g = fog.anisotropy; let squared = 1.0 + g * g - 2.0 * g * cosine; return (1.0 - g * g) / (4.0 * PI * squared * sqrt(squared)); }
fn pixel_size_at(position: vec3f) -> f32 { return frame.pixel_size * select(dot(frame.forward, position - frame.eye), 1.0, frame.orthographic != 0u); }
fn place_in_tile(at: vec2u) -> u32 { return TILE_SIDE * (at.y % TILE_SIDE) + at.x % TILE_SIDE; }
fn quarter_length(column: FogColumn) -> f32 { return column.length / f32(QUARTERS * fog.slices); }
fn quarter_position(column: FogColumn, quarter: u32) -> vec3f { return column.origin + column.direction * ((f32(quarter) + 0.5) * quarter_length(column)); }
fn receiver_at(at: vec2u) -> Receiver { let stored = positions[receiver_index(at)]; let shape = textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0); let in_air = MAY_LACK_NORMALS && stored.normal == NO_NORMAL; let normal = select(unpack_normal(stored.normal), vec3f(0.0), in_air); let smooth_normal = select(unpack_normal(shape.x), vec3f(0.0), in_air); var fade_threshold = 0.0; if HAS_RESIDUAL { fade_threshold = textureLoad(fade_thresholds, receiver_texel(at), 0).x; } return Receiver(stored.position, normal, smooth_normal, bitcast<f32>(shape.y), shape.z, fade_threshold); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn shares_of(column: FogColumn, slice: u32) -> vec4f { let span = quarter_length(column); var passed = exp(-optical_depth(column, 0.0, f32(slice * QUARTERS) * span)); var shares: vec4f; for (var quarter = 0u; quarter < QUARTERS; quarter++) { shares[quarter] = passed * opacity_of(optical_depth(column, f32(slice * QUARTERS + quarter) * span, span)); passed -= shares[quarter]; } return shares; }
fn slots_a_word() -> u32 { return 32u >> firstTrailingBit(frame.mask_bits); }
fn stored_visibility(task: Task, slot: u32) -> vec3f { let at = word_at(task, slot); var visibility = vec3f(unpack_visibility(frame.mask_bits, slot, atomicLoad(&masks[at]))); if TINTS_LIGHT { visibility.r = unpack_visibility(frame.mask_bits, slot, atomicLoad(&masks[at + task.plane_words])); visibility.b = unpack_visibility(frame.mask_bits, slot, atomicLoad(&masks[at + 2u * task.plane_words])); } return visibility; }
fn task_at(at: vec2u, first_slot: u32) -> Task { var task: Task; task.at = at; let mask = mask_of(task.at); task.first_word = mask.x; task.plane_words = TILE_RECEIVERS * mask.y; task.first_slot = first_slot; task.end_slot = min(task.first_slot + params.slots, mask.y * slots_a_word()); if all(task.at < frame.size) && task.first_slot < task.end_slot { task.receiver = receiver_at(task.at); task.list = list_of(task.at).x; task.list_length = list_of(task.at).y; } return task; }
fn tile_index(tile: vec2u, width: u32) -> u32 { return tile.y * ((width + TILE_SIDE - 1u) / TILE_SIDE) + tile.x; }
fn tile_span_index(tile: vec2u) -> u32 { return frame.first_tile_span + tile_index(tile, frame.size.x); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn unpack_visibility(bits: u32, slot: u32, word: u32) -> f32 { return f32((word >> (slot * bits % 32u)) & all_visible(bits)) / f32(all_visible(bits)); }
fn word_at(task: Task, slot: u32) -> u32 { return task.first_word + TILE_RECEIVERS * word_of_slot(frame.mask_bits, slot); }
fn word_of_slot(bits: u32, slot: u32) -> u32 { return slot * bits / 32u; }
override HAS_RESIDUAL: bool;
override MAY_LACK_NORMALS: bool;
override TINTS_LIGHT: bool;
struct Fog { color: vec3f, density: f32, anisotropy: f32, range: f32, base_height: f32, inverse_falloff: f32, first_column: vec2u, size: vec2u, spacing: u32, slices: u32 }
struct FogColumn { origin: vec3f, length: f32, direction: vec3f }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32 }
struct Incident { towards: vec3f, distance: f32, lux: vec3f }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct PackedReceiver { position: vec3f, normal: u32 }
struct ReachParams { first_row: u32, slots: u32, rows: u32, spacing: u32 }
struct Receiver { position: vec3f, normal: vec3f, smooth_normal: vec3f, bulge: f32, layers: u32, fade_threshold: f32 }
struct Task { at: vec2u, receiver: Receiver, list: u32, list_length: u32, first_word: u32, plane_words: u32, first_slot: u32, end_slot: u32 }
