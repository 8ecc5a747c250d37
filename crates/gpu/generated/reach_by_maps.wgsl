@compute @workgroup_size(8, 8) fn reach_by_maps(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) { let task = task_of(id); var lacking = false; for (var first = task.first_slot; first < task.end_slot; first += BATCH_SLOTS) { begin_batch(task, first); for (var slots = facing_slots(task, first, HARD); slots != 0u; slots &= slots - 1u) { let slot = first + firstTrailingBit(slots); let index = light_in_slot(task, slot); let light = lights[index]; var visibility = 1.0; if casts_shadow(light) { let found = page_for(index, light, task.receiver); visibility = 0.0; if found.page_index < LEFT_TO_RAYS { visibility = mapped_visibility(light, task.receiver, found); } else { lacking = true; } } set_visibility(task, slot, vec3f(visibility)); } end_batch(task, first); } if lacking && atomicLoad(&fallback_groups[2]) == 0u { for (var axis = 0u; axis < 3u; axis++) { atomicStore(&fallback_groups[axis], groups[axis]); } } }
@group(0) @binding(0) var fade_thresholds: texture_2d<f32>;
@group(0) @binding(3) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(7) var page_depths: texture_depth_2d;
@group(0) @binding(1) var<storage, read_write> fallback_groups: array<atomic<u32>>;
@group(0) @binding(4) var<storage, read> light_ids: array<u32>;
@group(0) @binding(6) var<storage, read_write> masks: array<atomic<u32>>;
@group(0) @binding(8) var<storage, read_write> page_state: PageState;
@group(0) @binding(10) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(11) var<storage, read> spans: array<vec2u>;
@group(0) @binding(5) var<storage> lights: array<Light>;
@group(0) @binding(9) var<storage> page_table: array<vec4u>;
@group(0) @binding(2) var<uniform> frame: Frame;
@group(0) @binding(12) var<uniform> params: ReachParams;
const ALL_LAYERS = 255u;
const ANGLE_SLACK = 0.001;
const BATCH_SLOTS = 32u;
const CASTS_SHADOW = 131072u;
const DIRECTIONAL = 65536u;
const DISC = 524288u;
const EMITTER = 1310720u;
const EXACT_PIECE = 524288u;
const FINISH_LAYER = 2u;
const FULL_TINT = 1023u;
const GRAZING = 0.05;
const HARD = false;
const LEAST_ALPHA = 0.002;
const LEAST_GLINT = 0.008;
const LEFT_TO_RAYS = 4294967279u;
const LEVELS = 4u;
const MATERIAL_LAYER = 0u;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const NO_NORMAL = 4294934527u;
const PAGE_PROBES = 64u;
const PAGE_SIDE = 32u;
const PI = 3.14159265;
const PICTURE = 0.0;
const PROFILED = 4194304u;
const RECEIVER_TEXTURE_ROWS = 8192u;
const RECTANGLE = 262144u;
const ROUND_PIECE = 262144u;
const ROUND_STRETCH = 1.1547005;
const SHAPE = 1835008u;
const SHAPE_LAYER = 1u;
const SOFT = true;
const STEPS = 31.0;
const TILE_RECEIVERS = TILE_SIDE * TILE_SIDE;
const TILE_SIDE = 8u;
const TINT_SHIFTS = vec3u(0u, 10u, 20u);
const TUBE = 1048576u;
const TYPE_B = 2.0;
const TYPE_C = 1.0;
const WIDE = 2097152u;
fn add_visibility(task: Task, slot: u32, visibility: vec3f) { if all(visibility == vec3f(0.0)) { return; } let at = word_at(task, slot); atomicOr(&masks[at], pack_visibility(frame.mask_bits, slot, visibility.g)); if TINTS_LIGHT { atomicOr(&masks[at + task.plane_words], pack_visibility(frame.mask_bits, slot, visibility.r)); atomicOr(&masks[at + 2u * task.plane_words], pack_visibility(frame.mask_bits, slot, visibility.b)); } }
fn all_visible(bits: u32) -> u32 { return (1u << bits) - 1u; }
fn apex(light: Light) -> vec3f { return select(light.position, vec3f(0.0), is_directional(light)); }
fn area_along(outline: Outline, towards: vec3f) -> f32 { return abs(dot(cross(outline.axes[0], outline.axes[1]), towards)) * select(4.0, PI, outline.is_round); }
fn area_weight(light: Light, position: vec3f, normal: vec3f, arriving: Incident) -> f32 { let offset = light.position - position; let distance = max(length(offset), 1e-6 * light.radius); let slope = light.radius / distance; let peak = greatest(light.emitted); let lux = greatest(arriving.lux) + select(0.0, peak * slope / (distance * distance), is_emitter(light)); let cutoff = cutoff_of(light); let gap = max(1.0 - slope, 0.001); let cosine = saturate(select(dot(normal, offset) / distance, 1.0, all(normal == vec3f(0.0))) + slope); let most = min(lux / gap, peak / (distance * distance)) * cosine / (gap * gap); return select(f32(most > 0.0), saturate(most / max(cutoff, 1e-36) - 1.0), cutoff > 0.0); }
fn axes_across(axis: vec3f) -> mat2x3f { let side = select(-1.0, 1.0, axis.z >= 0.0); let a = -1.0 / (side + axis.z); let b = axis.x * axis.y * a; return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y)); }
fn axes_facing(towards: vec3f) -> mat2x3f { let askew = vec3f(0.31, 0.17, 0.93); let across = normalize(cross(towards, askew) + vec3f(1e-9, 0.0, 0.0)); return mat2x3f(across, cross(towards, across)); }
fn batch_end(task: Task, first: u32) -> u32 { return min(first + BATCH_SLOTS, min(task.end_slot, task.list_length)); }
fn begin_batch(task: Task, first: u32) { batch_word = 0u; if !WIDE_MASKS { return; } let end = select(first, min(first + BATCH_SLOTS, task.end_slot), params.slots >= BATCH_SLOTS); for (var slot = first; slot < end; slot += slots_a_word()) { for (var plane = 0u; plane < select(1u, 3u, TINTS_LIGHT); plane++) { atomicStore(&masks[word_at(task, slot) + plane * task.plane_words], 0u); } } }
fn casts_shadow(light: Light) -> bool { return (light.flags & CASTS_SHADOW) != 0u; }
fn coarsest_outline(light: Light, position: vec3f) -> Outline { if is_emitter(light) { return whole_emitter(light, position); } return shape_outline(light, position); }
fn cosine_on(normal: vec3f, towards: vec3f) -> f32 { return select(dot(normal, towards), 1.0, MAY_LACK_NORMALS && all(normal == vec3f(0.0))); }
fn cosine_to_eye(normal: vec3f, to_eye: vec3f) -> f32 { return max(abs(dot(normal, to_eye)), 0.0001); }
fn cutoff_of(light: Light) -> f32 { let beyond = max(light.range - light.radius, 1e-18); return max(frame.cutoff_lux, select(0.0, greatest(light.emitted) / (beyond * beyond), is_emitter(light))); }
fn cutoff_weight(light: Light, arriving: Incident, cosine: f32) -> f32 { let lux = greatest(arriving.lux) * cosine; if (frame.cutoff_lux > 0.0) & !is_directional(light) { return saturate(lux / frame.cutoff_lux - 1.0); } return f32(lux > 0.0); }
fn degrees_of(y: f32, x: f32) -> f32 { return select(degrees(atan2(y, x)), 90.0 * sign(y), x == 0.0); }
fn end_batch(task: Task, first: u32) { if !WIDE_MASKS { atomicStore(&masks[word_at(task, first)], batch_word); } }
fn face_axes(light: Light, face: u32) -> mat3x3f { if is_directional(light) { let pole = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(light.direction.y) < 0.9); let across = normalize(cross(light.direction, pole)); return mat3x3f(across, cross(light.direction, across), light.direction); } let axis = vec3f(vec3u(face >> 1u) == vec3u(0u, 1u, 2u)); return mat3x3f(axis.zxy, axis.yzx, axis * select(1.0, -1.0, (face & 1u) != 0u)); }
fn faces(light: Light, receiver: Receiver) -> bool { let is_kept = weight_at(receiver, light, incident(light, receiver.position)) > 0.0 && (light.flags & receiver.layers) != 0u; return is_kept && any(profile_share(light, receiver.position) > vec3f(0.0)); }
fn facing_slots(task: Task, first: u32, softness: bool) -> u32 { var facing = 0u; for (var slot = first; slot < batch_end(task, first); slot++) { let light = lights[light_in_slot(task, slot)]; if (!HAS_SOFT_LIGHTS || is_soft(light) == softness) && !(LATTICE_TAKES_EMITTERS && is_emitter(light) && softness == SOFT) { let is_lost = SKIPS_LOST_GLINTS && shows_nothing_of(light, task.receiver, material_at(task.at)); facing |= u32(!is_lost && faces(light, task.receiver)) << (slot - first); } } return facing; }
fn fade_weight(light: Light, arriving: Incident, fade_threshold: f32) -> f32 { if fade_threshold > 0.0 && may_fade(light) { return saturate(greatest(arriving.lux) / fade_threshold - 1.0); } return 1.0; }
fn farness(light: Light) -> u32 { let cells = distance(light.position, frame.eye) / frame.cell_size; return select(u32(min(4.0 * log2(1.0 + cells), 31.0)), 0u, is_directional(light)); }
fn find_page(key: vec3u) -> u32 { let hash = page_hash(key); for (var probe = 0u; probe < PAGE_PROBES; probe++) { let entry = page_table[(hash + probe) & (arrayLength(&page_table) - 1u)]; if entry.x == NONE || all(entry.xyz == key) { return entry.w; } } return NONE; }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn half_pages(key: vec3u) -> f32 { return bitcast<f32>((126u + (key.x & 31u)) << 23u); }
fn has_profile(light: Light) -> bool { return HAS_PROFILES && (light.flags & PROFILED) != 0u; }
fn hash_coordinate(coordinate: vec3i) -> u32 { let scattered = bitcast<vec3u>(coordinate) * vec3u(2654435761u, 2246822519u, 3266489917u); var hash = scattered.x + scattered.y + scattered.z; hash = (hash ^ (hash >> 15u)) * 739982445u; return hash ^ (hash >> 14u); }
fn in_emitter(light: Light, to_world: mat3x3f, position: vec3f) -> vec3f { return (position - light.position) * to_world / dot(to_world[0], to_world[0]); }
fn incident(light: Light, position: vec3f) -> Incident { if is_directional(light) { return Incident(-light.direction, 1e30, light.emitted); } if is_area(light) { return incident_from(coarsest_outline(light, position)); } let offset = light.position - position; let squared = max(dot(offset, offset), 1e-30); let over_distance = inverseSqrt(squared); let towards = offset * over_distance; let beyond = squared * light.inverse_range * light.inverse_range; let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale); let falloff = saturate(1.0 - beyond * beyond) * cone * cone / max(squared, 1e-8); return Incident(towards, squared * over_distance, light.emitted * falloff); }
fn incident_from(outline: Outline) -> Incident { let squared = max(dot(outline.center, outline.center), 1e-30); let towards = outline.center * inverseSqrt(squared); let area = area_along(outline, towards); return Incident(towards, sqrt(squared) * (1.0 - outline.clearance), outline.luminance * (area / (squared + area / PI))); }
fn is_area(light: Light) -> bool { return HAS_AREA_LIGHTS && (light.flags & SHAPE) != 0u; }
fn is_clear_glass(material: GBufferMaterial) -> bool { let is_bare = material.finish.coat == 0.0 && greatest(material.finish.sheen_color) == 0.0; return material.transmission == 1.0 && material.metallic == 0.0 && is_bare; }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn is_emitter(light: Light) -> bool { return (light.flags & SHAPE) == EMITTER; }
fn is_grazed(receiver: Receiver, towards: vec3f) -> bool { return dot(receiver.normal, towards) <= select(0.0, GRAZING, receiver.bulge > 0.0); }
fn is_soft(light: Light) -> bool { return light.radius > 0.0 && casts_shadow(light); }
fn level_for(id: u32, light: Light, position: vec3f, normal: vec3f) -> u32 { let offset = position - light.position; let parallel = is_directional(light); let half_face = select(greatest(abs(offset)), frame.caster_radius, parallel); let away = select(normalize(offset), light.direction, parallel); let texel = pixel_size_at(position) * sqrt(clamp(-dot(normal, away), 0.125, 1.0)); let level = ceil(log2(2.0 * half_face / (STEPS * texel))); let traced = light.radius > 0.0 || id >= 16777215u || (HYBRID_MAPS && level < 1.0); return select(u32(clamp(level, 0.0, select(15.0, 31.0, parallel))), NONE, traced); }
fn levels_lost(farness: u32, shortage: u32) -> u32 { return (max(shortage + farness, 31u) - 24u) / 8u; }
fn light_in_slot(task: Task, slot: u32) -> u32 { return light_ids[task.list + slot]; }
fn list_of(at: vec2u) -> vec2u { return spans[receiver_index(at)]; }
fn lit_layers(light: Light) -> u32 { return light.flags & ALL_LAYERS; }
fn locate(id: u32, light: Light, position: vec3f, level: u32) -> PageLocation { let offset = position - apex(light); let size = abs(offset); let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z)); let along = select(select(offset.z, offset.y, axis == 1u), offset.x, axis == 0u); let face = select(2u * axis + u32(along < 0.0), 0u, is_directional(light)); let axes = face_axes(light, face); let local = offset * axes; let half_side = half_pages(vec3u(level)); let at = select(local.xy / local.z + 1.0, local.xy / frame.caster_radius, is_directional(light)) * half_side; let page = select(clamp(floor(at), vec2f(0.0), vec2f(2.0 * half_side - 1.0)), floor(at), is_directional(light)); let key = vec3u((id << 8u) | (face << 5u) | level, bitcast<vec2u>(vec2i(page)) ^ vec2u(2147483648u)); return PageLocation(key, (at - page) * STEPS, axes, local); }
fn mapped_visibility(light: Light, receiver: Receiver, found: Found) -> f32 { let location = found.location; let first = min(floor(location.texel), vec2f(STEPS - 1.0)); let columns = textureDimensions(page_depths).x / PAGE_SIDE; let at = PAGE_SIDE * vec2u(found.page_index % columns, found.page_index / columns) + vec2u(first); let depths = vec4f(textureLoad(page_depths, at, 0), textureLoad(page_depths, at + vec2u(1u, 0u), 0), textureLoad(page_depths, at + vec2u(0u, 1u), 0), textureLoad(page_depths, at + vec2u(1u, 1u), 0)); let x = vec4f(0.0, 1.0, 0.0, 1.0) + (first.x - location.texel.x); let y = vec4f(0.0, 0.0, 1.0, 1.0) + (first.y - location.texel.y); let normal = receiver.normal * location.axes; let texel = select(location.local.z, frame.caster_radius, is_directional(light)) / (STEPS * half_pages(location.key)); let raised = 0.25 * texel; let aside = (normal.x * x + normal.y * y) * texel; var limits: vec4f; if is_directional(light) { let nearer = max((raised - aside) / max(-normal.z, 1e-6), vec4f(0.0)); limits = 0.5 - 0.5 * (location.local.z - nearer) / frame.caster_radius + 2e-7; } else { let height = -dot(normal, location.local); limits = near_plane() / location.local.z * max((height - aside) / max(height - raised, 1e-6 * texel), vec4f(1.0)) * (1.0 + 1e-6); } return saturate(2.5 * dot(vec4f(depths <= limits), (1.0 - abs(x)) * (1.0 - abs(y))) - 0.75); }
fn mask_of(at: vec2u) -> vec2u { return spans[tile_span_index(at / TILE_SIDE)] + vec2u(place_in_tile(at), 0u); }
fn material_at(at: vec2u) -> GBufferMaterial { var material = unpack_material(textureLoad(gbuffer_materials, receiver_texel(at), MATERIAL_LAYER, 0)); material.reflectance = unpack_dark(textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0).w); if HAS_FINISHES { material.finish = unpack_finish(textureLoad(gbuffer_materials, receiver_texel(at), FINISH_LAYER, 0)); } return material; }
fn may_fade(light: Light) -> bool { return !is_directional(light) && lit_layers(light) == ALL_LAYERS; }
fn measured_share(table: u32, size: vec2u, photometry: f32, way: vec3f) -> vec3f { var angles = vec2f(degrees_of(way.x, length(way.yz)), degrees_of(-way.y, -way.z)); if photometry == TYPE_B { angles = vec2f(degrees_of(way.x, -way.z), degrees_of(-way.y, length(way.xz))); } else if photometry == TYPE_C { let least = table_texel(table, size.x).x; angles = vec2f(degrees_of(length(way.xy), -way.z), least + 360.0 * fract((degrees_of(way.y, way.x) - least) / 360.0)); } let at = vec2f(place_among(table, 0u, size.x, angles.x), place_among(table, size.x, size.y, angles.y)); return texel_between(table, size.x + size.y, size, max(at, vec2f(0.0))) * f32(all(at >= vec2f(0.0))); }
fn near_plane() -> f32 { return 1e-8 * frame.caster_radius; }
fn pack_visibility(bits: u32, slot: u32, visibility: f32) -> u32 { return u32(visibility * f32(all_visible(bits)) + 0.5) << (slot * bits % 32u); }
fn page_for(id: u32, light: Light, receiver: Receiver) -> Found { let level = level_for(id, light, receiver.position, receiver.normal); let lost = levels_lost(farness(light), atomicLoad(&page_state.shortage)); let location = locate(id, light, receiver.position, max(level & 31u, lost) - lost); let needs_ray = level == NONE || lost >= LEVELS || is_grazed(receiver, incident(light, receiver.position).towards); return Found(location, select(find_page(location.key), NONE, needs_ray)); }
fn page_hash(key: vec3u) -> u32 { return hash_coordinate(bitcast<vec3i>(key)); }
fn picture_level(table: u32, finest: u32, level: u32, point: vec2f) -> vec3f { let side = max(finest >> level, 1u); let at = clamp((0.5 + vec2f(0.5, -0.5) * point) * f32(side) - 0.5, vec2f(0.0), vec2f(f32(side - 1u))); return texel_between(table, (finest * finest - side * side) / 3u * 4u, vec2u(side), at); }
fn piece_outline(record: u32, seen_from: vec3f, to_world: mat3x3f, share: f32) -> Outline { let body = lights[record]; let glow = lights[record + 1u]; let rotation = vec4f(glow.cone_scale, glow.cone_offset, glow.cone_cosine, glow.radius); let half_size = body.direction; let offset = rotated_by(vec4f(-rotation.xyz, rotation.w), seen_from - body.position); let away = max(length(offset), 1e-18); let way = offset / away; let area = max(dot(glow.position, abs(way)) + length(glow.emitted * way) + dot(glow.direction, way), 0.0); let cubes = max(length(offset / half_size), 1e-18); let facing = offset / (half_size * cubes); let sine = length(facing.yz); let aside = select(vec2f(1.0, 0.0), facing.yz / sine, sine > 1e-18); let is_round = (body.flags & ROUND_PIECE) != 0u; let stretch = select(1.0, ROUND_STRETCH, is_round); let along = rotated_by(rotation, vec3f(sine, -facing.x * aside) * half_size * stretch); let across = rotated_by(rotation, vec3f(0.0, aside.y, -aside.x) * half_size * stretch); let cut_area = select(4.0, PI, is_round) * stretch * stretch * half_size.x * half_size.y * (half_size.z * cubes / away); let thickness = min(half_size.z / away, 1.0); let nearer = 1.0 + select(0.5, 4.0 / 3.0, is_round) * thickness * thickness; let reach = min(dot(abs(facing), vec3f(body.cone_scale, body.cone_offset, body.cone_cosine)), body.inverse_range); return Outline(to_world * (body.position - seen_from), to_world * mat2x3f(along, across), body.emitted * (share * nearer * area / cut_area), min(reach / cubes, 1.0), is_round, (body.flags & EXACT_PIECE) == 0u); }
fn pixel_size_at(position: vec3f) -> f32 { return frame.pixel_size * select(dot(frame.forward, position - frame.eye), 1.0, frame.orthographic != 0u); }
fn place_among(table: u32, first: u32, count: u32, angle: f32) -> f32 { var before = 0u; for (var step = 1u << firstLeadingBit(count); step > 0u; step >>= 1u) { let tried = min(before + step, count - 1u); before = select(before, tried, table_texel(table, first + tried).x <= angle); } let low = table_texel(table, first + before).x; let high = table_texel(table, first + min(before + 1u, count - 1u)).x; let is_inside = angle >= low - ANGLE_SLACK && angle <= high + ANGLE_SLACK; return select(-1.0, f32(before) + saturate((angle - low) / max(high - low, ANGLE_SLACK)), is_inside); }
fn place_in_tile(at: vec2u) -> u32 { return TILE_SIDE * (at.y % TILE_SIDE) + at.x % TILE_SIDE; }
fn profile_share(light: Light, position: vec3f) -> vec3f { if !has_profile(light) { return vec3f(1.0); } let mount = lights[u32(light.cone_cosine)]; let table = u32(mount.range); let size = vec2u(mount.emitted.xy); let offset = (position - light.position) * mat3x3f(mount.position, cross(mount.position, light.direction), -light.direction); if mount.emitted.z != PICTURE { return measured_share(table, size, mount.emitted.z, offset); } let half_size = vec2f(mount.cone_scale, mount.cone_offset); if !is_area(light) { return picture_level(table, size.x, 0u, offset.xy / max(half_size * -offset.z, vec2f(1e-12))); } let nearest = clamp(offset.xy, -half_size, half_size); let blur = 0.5 * distance(offset, vec3f(nearest, 0.0)) / max(half_size.x, half_size.y); let level = log2(max(min(blur, 1.0) * f32(size.x), 1.0)); let finer = picture_level(table, size.x, u32(level), nearest / half_size); return mix(finer, picture_level(table, size.x, u32(level) + 1u, nearest / half_size), fract(level)); }
fn receiver_at(at: vec2u) -> Receiver { let stored = positions[receiver_index(at)]; let shape = textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0); let in_air = MAY_LACK_NORMALS && stored.normal == NO_NORMAL; let normal = select(unpack_normal(stored.normal), vec3f(0.0), in_air); let smooth_normal = select(unpack_normal(shape.x), vec3f(0.0), in_air); var fade_threshold = 0.0; if HAS_RESIDUAL { fade_threshold = textureLoad(fade_thresholds, receiver_texel(at), 0).x; } let to_eye = select(towards_eye(stored.position), unpack_coarse_normal(shape.z), OF_RAYS); return Receiver(stored.position, normal, smooth_normal, bitcast<f32>(shape.y), shape.z & 255u, fade_threshold, to_eye); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn record_of_piece(light: Light, piece: u32) -> u32 { return u32(light.inverse_range) + 2u * piece; }
fn rectangle_axes(light: Light) -> mat2x3f { let short = stored_side(light); let squared = dot(short, short); let long = cross(light.direction, short) * sqrt((light.radius * light.radius - squared) / squared); if (light.flags & WIDE) != 0u { return mat2x3f(long, short); } return mat2x3f(short, -long); }
fn rotated_by(rotation: vec4f, vector: vec3f) -> vec3f { return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector); }
fn set_visibility(task: Task, slot: u32, visibility: vec3f) { if WIDE_MASKS { add_visibility(task, slot, visibility); } else { batch_word |= pack_visibility(1u, slot, visibility.g); } }
fn shape_outline(light: Light, position: vec3f) -> Outline { let shape = light.flags & SHAPE; let offset = light.position - position; var outline = Outline(offset, mat2x3f(), vec3f(0.0), 0.0, shape != RECTANGLE && shape != TUBE, false); var area = PI * light.radius * light.radius; var shows = dot(offset, light.direction) < 0.0; if shape == RECTANGLE { outline.axes = rectangle_axes(light); area = 4.0 * length(outline.axes[0]) * length(outline.axes[1]); } else if shape == DISC { outline.axes = axes_across(light.direction) * light.radius; } else if shape == TUBE { let radius = light.cone_scale; let to_axis = offset - light.direction * dot(offset, light.direction); let gap = max(length(to_axis), radius); let bulge = radius * mix(0.25 * PI, 1.0, radius / gap); let half_width = (gap - bulge) * radius * inverseSqrt(max((gap - radius) * (gap + radius), 1e-30)); outline.center -= to_axis * (bulge / gap); outline.axes = mat2x3f(light.direction * light.cone_offset, cross(light.direction, to_axis) * (half_width / gap)); area = 4.0 * radius * light.cone_offset; shows = gap > radius; } else { let near = max(1.0 - light.radius * light.radius / max(dot(offset, offset), 1e-30), 0.0); outline.center *= near; outline.axes = axes_facing(unit_or(offset, light.direction)) * (light.radius * sqrt(near)); shows = near > 0.0; } let beyond = dot(offset, offset) * light.inverse_range * light.inverse_range; outline.luminance = select(vec3f(0.0), light.emitted * (saturate(1.0 - beyond * beyond) / area), shows); return outline; }
fn shows_nothing_of(light: Light, receiver: Receiver, material: GBufferMaterial) -> bool { let offset = light.position - receiver.position; let distance = length(offset); if !is_clear_glass(material) || is_directional(light) || distance <= light.radius { return false; } let is_far_side = dot(receiver.normal, receiver.to_eye) < 0.0; let peak = select(reflect(-receiver.to_eye, material.normal), -receiver.to_eye, is_far_side); let angle = acos(clamp(dot(peak, offset) / distance, -1.0, 1.0)) - asin(light.radius / distance); let alpha = max(material.roughness * material.roughness, LEAST_ALPHA); let root_of_most = alpha * light.range / ((1.0 - cos(angle)) * (distance - light.radius)); return angle > 0.0 && root_of_most * root_of_most < LEAST_GLINT * cosine_to_eye(material.normal, receiver.to_eye); }
fn slots_a_word() -> u32 { return 32u >> firstTrailingBit(frame.mask_bits); }
fn stored_side(light: Light) -> vec3f { return axes_across(light.direction) * vec2f(light.cone_scale, light.cone_offset); }
fn table_texel(table: u32, texel: u32) -> vec3f { let record = lights[table + texel / 4u]; let of_first_two = select(record.position, record.emitted, texel % 2u == 1u); let of_last_two = select(record.direction, vec3f(record.cone_scale, record.cone_offset, record.cone_cosine), texel % 2u == 1u); return select(of_first_two, of_last_two, texel % 4u >= 2u); }
fn task_at(at: vec2u, first_slot: u32) -> Task { var task: Task; task.at = at; let mask = mask_of(task.at); task.first_word = mask.x; task.plane_words = TILE_RECEIVERS * mask.y; task.first_slot = first_slot; task.end_slot = min(task.first_slot + params.slots, mask.y * slots_a_word()); if all(task.at < frame.size) && task.first_slot < task.end_slot { task.receiver = receiver_at(task.at); task.list = list_of(task.at).x; task.list_length = list_of(task.at).y; } return task; }
fn task_of(id: vec3u) -> Task { let at = vec2u((id.x & ~4u) | ((id.y & 1u) << 2u), (id.y & ~1u) | ((id.x >> 2u) & 1u)); return task_at(at + vec2u(0u, TILE_SIDE * params.first_row), id.z * params.slots); }
fn texel_between(table: u32, first: u32, size: vec2u, at: vec2f) -> vec3f { let low = min(vec2u(at), size - 1u); let high = min(low + 1u, size - 1u); let rows = first + vec2u(low.y, high.y) * size.x; let within = at - vec2f(low); return mix(mix(table_texel(table, rows.x + low.x), table_texel(table, rows.x + high.x), within.x), mix(table_texel(table, rows.y + low.x), table_texel(table, rows.y + high.x), within.x), within.y); }
fn tile_index(tile: vec2u, width: u32) -> u32 { return tile.y * ((width + TILE_SIDE - 1u) / TILE_SIDE) + tile.x; }
fn tile_span_index(tile: vec2u) -> u32 { return frame.first_tile_span + tile_index(tile, frame.size.x); }
fn towards_eye(position: vec3f) -> vec3f { if OF_RAYS { return -own_ray.direction; } return select(normalize(frame.eye - position), -frame.forward, frame.orthographic != 0u); }
fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f { let size = greatest(abs(v)); return select(otherwise, normalize(v / size), size > 1e-30); }
fn unpack_coarse_normal(word: u32) -> vec3f { return unpack_normal(((word & 4293918720u) | ((word >> 4u) & 65520u) | 524296u) + NORMAL_BIAS); }
fn unpack_dark(code: u32) -> vec3f { return unpack_tint(code) * unpack_tint(code); }
fn unpack_finish(code: vec4u) -> Finish { let coat = unpack2x16unorm(code.z); return Finish(unpack_dark(code.x), bitcast<f32>(code.y), coat.x, coat.y, unpack_normal(code.w)); }
fn unpack_material(code: vec4u) -> GBufferMaterial { let second = unpack2x16unorm(code.z); let color = vec3f(unpack2x16unorm(code.y), second.x); let bytes = unpack4x8unorm(code.w); let metallic = select(unpack2x16unorm(code.w).x, bytes.y, OF_FRAGMENTS); let transmission = select(0.0, bytes.x, OF_FRAGMENTS); return GBufferMaterial(unpack_normal(code.x), color, metallic, second.y, bytes.z, transmission, code.w >> 24u, vec3f(0.0), Finish()); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn unpack_tint(code: u32) -> vec3f { return vec3f((vec3u(code) >> TINT_SHIFTS) & vec3u(FULL_TINT)) / f32(FULL_TINT); }
fn weight_at(receiver: Receiver, light: Light, arriving: Incident) -> f32 { var weight = cutoff_weight(light, arriving, cosine_on(receiver.smooth_normal, arriving.towards)); if is_area(light) { weight = area_weight(light, receiver.position, receiver.smooth_normal, arriving); } if HAS_RESIDUAL { weight *= fade_weight(light, arriving, receiver.fade_threshold); } return weight; }
fn whole_emitter(light: Light, position: vec3f) -> Outline { let to_world = world_from_emitter(light); return piece_outline(record_of_piece(light, 0u), in_emitter(light, to_world, position), to_world, 1.0); }
fn word_at(task: Task, slot: u32) -> u32 { return task.first_word + TILE_RECEIVERS * word_of_slot(frame.mask_bits, slot); }
fn word_of_slot(bits: u32, slot: u32) -> u32 { return slot * bits / 32u; }
fn world_from_emitter(light: Light) -> mat3x3f { let x_axis = stored_side(light); return mat3x3f(x_axis, cross(light.direction, x_axis), light.direction * length(x_axis)); }
override HAS_AREA_LIGHTS: bool;
override HAS_FINISHES: bool;
override HAS_PROFILES: bool;
override HAS_RESIDUAL: bool;
override HAS_SOFT_LIGHTS: bool;
override HYBRID_MAPS: bool;
override LATTICE_TAKES_EMITTERS: bool;
override MAY_LACK_NORMALS: bool;
override OF_FRAGMENTS: bool;
override OF_RAYS: bool;
override SKIPS_LOST_GLINTS: bool;
override TINTS_LIGHT: bool;
override WIDE_MASKS: bool;
struct Finish { sheen_color: vec3f, sheen_roughness: f32, coat: f32, coat_roughness: f32, coat_normal: vec3f }
struct Found { location: PageLocation, page_index: u32 }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GBufferMaterial { normal: vec3f, color: vec3f, metallic: f32, roughness: f32, specular: f32, transmission: f32, layers: u32, reflectance: vec3f, finish: Finish }
struct Incident { towards: vec3f, distance: f32, lux: vec3f }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct Outline { center: vec3f, axes: mat2x3f, luminance: vec3f, clearance: f32, is_round: bool, is_fitted: bool }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct PackedReceiver { position: vec3f, normal: u32 }
struct PageLocation { key: vec3u, texel: vec2f, axes: mat3x3f, local: vec3f }
struct PageState { shortage: atomic<u32>, empty: atomic<u32>, idle: atomic<u32>, needs: array<atomic<u32>, 128> }
struct ReachParams { first_row: u32, slots: u32, rows: u32, spacing: u32 }
struct Receiver { position: vec3f, normal: vec3f, smooth_normal: vec3f, bulge: f32, layers: u32, fade_threshold: f32, to_eye: vec3f }
struct Task { at: vec2u, receiver: Receiver, list: u32, list_length: u32, first_word: u32, plane_words: u32, first_slot: u32, end_slot: u32 }
var<private> batch_word: u32;
var<private> own_ray: OwnRay;
