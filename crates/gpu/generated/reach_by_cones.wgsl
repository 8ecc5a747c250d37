@compute @workgroup_size(8, 8) fn reach_by_cones(@builtin(global_invocation_id) id: vec3u) { stops_at_cut_outs = true; let whole = task_of(id); for (var first = whole.first_slot; first < whole.end_slot; first += BATCH_SLOTS) { let task = reloaded(whole, first); var slots = past_cached_occluders(task, first, facing_slots(task, first, SOFT)); if QUEUES_EMITTERS { slots = past_emitters(task, first, slots); } if !IN_SOFTWARE { slots = add_short_cones(task, first, slots); } for (; slots != 0u; slots &= slots - 1u) { put_off(task, first + firstTrailingBit(slots), BY_CONE); } } }
@group(0) @binding(0) var alpha_texels: texture_2d_array<f32>;
@group(0) @binding(1) var corners: texture_2d<u32>;
@group(0) @binding(3) var fade_thresholds: texture_2d<f32>;
@group(0) @binding(4) var findings: texture_2d_array<u32>;
@group(0) @binding(6) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(7) var half_planes: texture_2d<u32>;
@group(0) @binding(12) var materials: texture_2d<u32>;
@group(0) @binding(14) var occluder_cache: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(17) var tile_beams: texture_2d_array<u32>;
@group(0) @binding(19) var vertices: texture_2d<u32>;
@group(0) @binding(9) var<storage, read> light_ids: array<u32>;
@group(0) @binding(11) var<storage, read_write> masks: array<atomic<u32>>;
@group(0) @binding(15) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(16) var<storage, read> spans: array<vec2u>;
@group(0) @binding(8) var<storage> instances: array<GpuInstance>;
@group(0) @binding(10) var<storage> lights: array<Light>;
@group(0) @binding(13) var<storage> nodes: array<Node>;
@group(0) @binding(18) var<storage> triangles: array<Triangle>;
@group(0) @binding(2) var<uniform> disc_points: array<vec4f, 64>;
@group(0) @binding(5) var<uniform> frame: Frame;
@group(0) @binding(20) var<uniform> params: ReachParams;
const ALL_LAYERS = 255u;
const ALPHA_SIDE = 4096u;
const ANGLE_SLACK = 0.001;
const ANY_CASTER = 0u;
const ANY_CASTER_PAST_FILTERS = 2u;
const BASE_COLOR = 0u;
const BATCH_SLOTS = 32u;
const BEAMS_A_TILE = 16u;
const BEAM_CORNERS = 4u;
const BLENDED = 32u;
const BLEND_BAND = 0.25;
const BY_CONE = 2147483648u;
const BY_RAY = 0u;
const CASTS_SHADOW = 131072u;
const COARSE_SLOPE = 0.4242641;
const COHERENT_PIXELS = 100.0;
const COHERENT_STEPS = 96;
const DIRECTIONAL = 65536u;
const DISC = 524288u;
const DISC_PATTERN = 0u;
const DISC_SAMPLES = 64u;
const EMITTER = 1310720u;
const EVEN_ALPHA = 1e-6;
const EXACT_PIECE = 524288u;
const FINDINGS_A_SIDE = 2u;
const FINISH_LAYER = 2u;
const FIRST_LIGHT_LAYER = 3u;
const FLATTENED = 1024u;
const FULL_TINT = 1023u;
const GRAZING = 0.05;
const HALF_PLANES_A_SIDE = 128u;
const HAS_TINT_TEXELS = 64u;
const ITEM = 3221225472u;
const LEAF = 2147483648u;
const LEAST_ALPHA = 0.002;
const LEAST_GLINT = 0.008;
const LEAVES_A_ROUND = 4u;
const LONG_CONES_AN_EMITTER = 3;
const MASKED = 2u;
const MATERIAL_LAYER = 0u;
const MATERIAL_TEXELS = 31u;
const NODES_A_LEAF = 3u;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const NO_NORMAL = 4294934527u;
const NO_SLOT = 2147483648u;
const OCCLUDERS_A_ROW = 2048u;
const OCCLUDER_TILE_SIDE = 16u;
const ONE_CELL_SLOPE = 0.35;
const PI = 3.14159265;
const PICTURE = 0.0;
const PIECE = 3758096384u;
const POINT_SLOPE = 0.03;
const PROFILED = 4194304u;
const RECEIVER_TEXTURE_ROWS = 8192u;
const RECTANGLE = 262144u;
const ROUND_PIECE = 262144u;
const ROUND_STRETCH = 1.1547005;
const SECOND_UV = 32u;
const SHADOWLESS = 16u;
const SHADOW_NEARNESS = vec3f(0.3, 2.0, 6.0);
const SHAPE = 1835008u;
const SHAPE_LAYER = 1u;
const SHORT_STEPS = 48;
const SMOOTH = 16u;
const SOFT = true;
const SOLIDS_ROUND_A_CORNER = 3u;
const SQUARE_CORNER = 0.70710678;
const SQUARE_PATTERN = 1u;
const SRGB_TINT = 128u;
const STEPS_A_CUT_OUT = 16;
const STEPS_A_TRIANGLE = 1;
const SUN_CELLS = 2.0;
const TABLE_ROUNDING = 0.03;
const TEXEL_ARRAY_WIDTH = 8192u;
const TEXTURE_USES = 12u;
const TILE_RECEIVERS = TILE_SIDE * TILE_SIDE;
const TILE_SIDE = 8u;
const TINT_SHIFTS = vec3u(0u, 10u, 20u);
const TRANSLUCENT = 4u;
const TRANSMISSION_SHIFT = 16u;
const TUBE = 1048576u;
const TYPE_B = 2.0;
const TYPE_C = 1.0;
const UNFILTERED_RADIUS = 1.0;
const UNLIMITED_STEPS = 2147483647;
const VERTEX_TEXELS = 2u;
const WEAK_STRENGTH = 64.0;
const WIDE = 2097152u;
const WIDEST_CELL = 0.8;
const WORDS_AN_ENTRY = 2u;
const WRAP_BITS = 2u;
const WRAP_CLAMP = 2u;
const WRAP_MIRROR = 1u;
fn add_cone(task: Task, slot: u32, most_steps: i32) -> bool { let light = light_in_slot(task, slot); let traced = trace_to(task, light, most_steps); if traced.is_finished { cache_occluder(occluder_texel(task.at, light), traced.passage.occluder.instance, traced.passage.occluder.triangle); add_visibility(task, slot, traced.passage.light); } return traced.is_finished; }
fn add_short_cones(whole: Task, first: u32, slots: u32) -> u32 { var unfinished = 0u; for (var left = slots; left != 0u; left &= left - 1u) { let slot = first + firstTrailingBit(left); let task = reloaded(whole, slot); let light = lights[light_in_slot(task, slot)]; let distance = select(incident(light, task.receiver.position).distance, SUN_CELLS * frame.cell_size, is_directional(light)); let is_coherent = distance > COHERENT_PIXELS * pixel_size_at(task.receiver.position); unfinished |= u32(!add_cone(task, slot, select(SHORT_STEPS, COHERENT_STEPS, is_coherent))) << (slot - first); } return unfinished; }
fn add_visibility(task: Task, slot: u32, visibility: vec3f) { if all(visibility == vec3f(0.0)) { return; } let at = word_at(task, slot); atomicOr(&masks[at], pack_visibility(frame.mask_bits, slot, visibility.g)); if TINTS_LIGHT { atomicOr(&masks[at + task.plane_words], pack_visibility(frame.mask_bits, slot, visibility.r)); atomicOr(&masks[at + 2u * task.plane_words], pack_visibility(frame.mask_bits, slot, visibility.b)); } }
fn all_visible(bits: u32) -> u32 { return (1u << bits) - 1u; }
fn alpha_in(map: AlphaMap, weights: vec2f) -> f32 { let point = interpolated(map.corners, weights); if HAS_ALPHA_TEXTURES && map.size.x != 0u { return point.z * bilinear_alpha(map.address, map.size, point.xy, map.flags); } return point.z; }
fn alpha_map(triangle: u32, material_index: u32) -> AlphaMap { let material = load_material(material_index); let v = vertices_of(triangle); var map = AlphaMap(mat3x3f(), material.alpha_address, vec2u(material.alpha_size & 65535u, material.alpha_size >> 16u), 0u); map.corners[0].z = material.base_color.a * vertex_color(v[0]).a; map.corners[1].z = material.base_color.a * vertex_color(v[1]).a; map.corners[2].z = material.base_color.a * vertex_color(v[2]).a; if HAS_ALPHA_TEXTURES && material.alpha_size != 0u { let used = load_texture_use(material_index, BASE_COLOR); map.flags = used.flags; map.corners[0] += vec3f(uv_vector(used, v[0].uvs) + used.offset, 0.0); map.corners[1] += vec3f(uv_vector(used, v[1].uvs) + used.offset, 0.0); map.corners[2] += vec3f(uv_vector(used, v[2].uvs) + used.offset, 0.0); } return map; }
fn alpha_texel(address: u32) -> f32 { let row = address / ALPHA_SIDE; return textureLoad(alpha_texels, vec2u(address % ALPHA_SIDE, row % ALPHA_SIDE), row / ALPHA_SIDE, 0).x; }
fn arc_between(start: vec3f, end: vec3f) -> vec3f { let scale = 1.0 / max(length(start) * length(end), 1e-36); let normal = cross(start, end - start) * scale; let sine = max(length(normal), 1e-18); let cosine = dot(start, end) * scale; let series = 1.0 + sine * sine * (1.0 / 6.0 + 0.075 * sine * sine); return normal * select(atan2(sine, cosine) / sine, series, sine < 0.1 && cosine > 0.0); }
fn area_along(outline: Outline, towards: vec3f) -> f32 { return abs(dot(cross(outline.axes[0], outline.axes[1]), towards)) * select(4.0, PI, outline.is_round); }
fn area_weight(light: Light, position: vec3f, normal: vec3f, arriving: Incident) -> f32 { let offset = light.position - position; let distance = max(length(offset), 1e-6 * light.radius); let slope = light.radius / distance; let peak = greatest(light.emitted); let lux = greatest(arriving.lux) + select(0.0, peak * slope / (distance * distance), is_emitter(light)); let cutoff = cutoff_of(light); let gap = max(1.0 - slope, 0.001); let cosine = saturate(select(dot(normal, offset) / distance, 1.0, all(normal == vec3f(0.0))) + slope); let most = min(lux / gap, peak / (distance * distance)) * cosine / (gap * gap); return select(f32(most > 0.0), saturate(most / max(cutoff, 1e-36) - 1.0), cutoff > 0.0); }
fn axes_across(axis: vec3f) -> mat2x3f { let side = select(-1.0, 1.0, axis.z >= 0.0); let a = -1.0 / (side + axis.z); let b = axis.x * axis.y * a; return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y)); }
fn axes_facing(towards: vec3f) -> mat2x3f { let askew = vec3f(0.31, 0.17, 0.93); let across = normalize(cross(towards, askew) + vec3f(1e-9, 0.0, 0.0)); return mat2x3f(across, cross(towards, across)); }
fn batch_end(task: Task, first: u32) -> u32 { return min(first + BATCH_SLOTS, min(task.end_slot, task.list_length)); }
fn beam_to(light: Light, footprint: Footprint) -> Beam { let arriving = incident(light, footprint.center); let axis = arriving.towards; let askew = vec3f(0.0031, 0.0017, 0.0093) * length(footprint.along); let narrow = normalize(cross(axis, footprint.along + askew)); let axes = mat3x3f(cross(narrow, axis), narrow, axis); let size = abs(footprint.along * axes) + abs(footprint.across * axes) + footprint.slack; let taper = select(1.0 / arriving.distance, 0.0, is_directional(light)); let end = select(arriving.distance, frame.scene_radius + length(footprint.center), is_directional(light)); return Beam(footprint.center, axes, vec3f(size.xy / (1.0 - size.z * taper), size.z), end, taper); }
fn bilinear_alpha(first: u32, size: vec2u, uv: vec2f, flags: u32) -> f32 { let extent = vec2f(size); let at = uv * extent - 0.5; let corner = floor(at); let weight = select(step(vec2f(0.5), at - corner), at - corner, (flags & SMOOTH) != 0u); let wrap = vec2u(flags, flags >> WRAP_BITS) & vec2u(WRAP_MIRROR | WRAP_CLAMP); let left = wrapped(corner.x, extent.x, wrap.x); let right = wrapped(corner.x + 1.0, extent.x, wrap.x); let upper = first + size.x * wrapped(corner.y, extent.y, wrap.y); let lower = first + size.x * wrapped(corner.y + 1.0, extent.y, wrap.y); let top = mix(alpha_texel(upper + left), alpha_texel(upper + right), weight.x); return mix(top, mix(alpha_texel(lower + left), alpha_texel(lower + right), weight.x), weight.y); }
fn bit_of_sample(index: u32) -> vec2u { return vec2u(vec2u(index / 32u) == vec2u(0u, 1u)) << vec2u(index % 32u); }
fn cache_blocks_cone(task: Task, light: u32) -> bool { let texel = occluder_texel(task.at, light); let instance = cached_instance(texel); let triangle = cached_triangle(texel); if instance >= frame.instances || !is_current(instance, triangle, caster_layers(lights[light])) { return false; } let cone = cone_of(task, light); let covers = covers_disc(project(triangle, cone_in(instance, cone), length_of(cone))); return covers && is_solid(triangle) && !takes_many_cones(task, light); }
fn cache_occluder(texel: vec2u, instance: u32, triangle: u32) { if instance != NONE || cached_instance(texel) != NONE { textureStore(occluder_cache, texel, vec4u(instance)); textureStore(occluder_cache, texel + vec2u(1u, 0u), vec4u(triangle)); } }
fn cached_instance(texel: vec2u) -> u32 { return textureLoad(occluder_cache, texel).x; }
fn cached_triangle(texel: vec2u) -> u32 { return textureLoad(occluder_cache, texel + vec2u(1u, 0u)).x; }
fn can_take(kept: Filter, added: Filter, open: vec2u) -> bool { return is_empty(kept.samples & open) || (kept.tint == added.tint && is_empty(kept.samples & added.samples)); }
fn capacity_word() -> u32 { return arrayLength(&masks) - 2u; }
fn caster_layers(light: Light) -> u32 { return (light.flags >> 8u) & ALL_LAYERS; }
fn casts_shadow(light: Light) -> bool { return (light.flags & CASTS_SHADOW) != 0u; }
fn cell_between(cuts: Cuts, index: u32) -> vec2f { let inner = cuts.foot + cuts.height * tan(cuts.first_angle + cuts.step * (f32(index) + vec2f(0.0, 1.0))); let ends = select(clamp(inner, vec2f(-1.0), vec2f(1.0)), vec2f(-1.0, 1.0), vec2(index == 0u, index + 1u == cuts.count)); return 0.5 * vec2f(ends.y + ends.x, ends.y - ends.x); }
fn children_in_cone(node: u32, cone: ConeSlabs, length: f32) -> vec4u { let far = vec3u(3u, 5u, 7u) - cone.near; let enter = max(max(crossing(node, cone.near.x, cone.enter_inverse.x, cone.enter_shift.x), vec4f(cone_start)), max(crossing(node, cone.near.y, cone.enter_inverse.y, cone.enter_shift.y), crossing(node, cone.near.z, cone.enter_inverse.z, cone.enter_shift.z))); let leave = min(min(crossing(node, far.x, cone.leave_inverse.x, cone.leave_shift.x), vec4f(length)), min(crossing(node, far.y, cone.leave_inverse.y, cone.leave_shift.y), crossing(node, far.z, cone.leave_inverse.z, cone.leave_shift.z))); return select(vec4u(NONE), nodes[node].children, enter <= leave); }
fn coarsest_outline(light: Light, position: vec3f) -> Outline { if is_emitter(light) { return whole_emitter(light, position); } return shape_outline(light, position); }
fn cone_from_world(cone: Cone) -> mat3x3f { let axis = cone.axis.direction; if HAS_AREA_LIGHTS { let normal = cross(cone.radii[0], cone.radii[1]); return mat3x3f(cross(cone.radii[1], axis), cross(axis, cone.radii[0]), normal) * (1.0 / dot(normal, axis)); } let radii = cone.radii * (1.0 / dot(cone.radii[0], cone.radii[0])); return mat3x3f(radii[0], radii[1], axis); }
fn cone_in(instance: u32, cone: Cone) -> LocalCone { let rows = instances[instance].world_from_object; let to_object = mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz); let apex = position_in_object(instances[instance].object_from_world, cone.axis.origin); let to_cone = to_object * cone_from_world(cone); return LocalCone(apex, to_cone, determinant(to_cone)); }
fn cone_of(task: Task, light: u32) -> Cone { if is_area(lights[light]) { let outline = coarsest_outline(lights[light], task.receiver.position); return cone_to_outline(outline, task.receiver, select(SQUARE_PATTERN, DISC_PATTERN, outline.is_round)); } let apex = origin_towards(lights[light], task.receiver); return cone_to(lights[light], apex, incident(lights[light], apex)); }
fn cone_slabs(apex: vec3f, axis: vec3f, radii: mat2x3f, length: f32) -> ConeSlabs { let backwards = axis < vec3f(0.0); let way = select(vec3f(1.0), vec3f(-1.0), backwards); let of_square = SQUARE_CORNER * (abs(radii[0]) + abs(radii[1])); let spread = select(sqrt(radii[0] * radii[0] + radii[1] * radii[1]), of_square, pattern_in_use() == SQUARE_PATTERN); let flattest = abs(axis) - spread; let enter_inverse = way / max(abs(axis) + spread, vec3f(1e-18)); let leave_inverse = way / max(flattest, vec3f(1e-18)); let hindmost = apex + way * min(flattest, vec3f(0.0)) * length; let near = select(vec3u(0u, 1u, 2u), vec3u(3u, 4u, 5u), backwards); return ConeSlabs(enter_inverse, -apex * enter_inverse, leave_inverse, -hindmost * leave_inverse, near); }
fn cone_to(light: Light, position: vec3f, arriving: Incident) -> Cone { let widest_sun = 1.5; let slope = select(light.radius / arriving.distance, tan(min(light.radius, widest_sun)), is_directional(light)); return Cone(shadow_ray(position, arriving), axes_facing(arriving.towards) * clamp(slope, 1e-6, 1000000.0)); }
fn cone_to_outline(outline: Outline, receiver: Receiver, pattern: u32) -> Cone { let apex = ray_origin(receiver, unit_or(outline.center, receiver.normal)); let to_center = outline.center + (receiver.position - apex); let distance = max(length(to_center), 1e-18); let normal = unit_or(cross(outline.axes[0], outline.axes[1]), receiver.normal); let slack = 4e-6 * (greatest(abs(apex)) + distance) / max(abs(dot(normal, to_center)), 1e-18); let stretch = select(1.0, 1.0 / SQUARE_CORNER, pattern == SQUARE_PATTERN); let axis = Ray(apex, to_center / distance, distance * max(1.0 - outline.clearance - slack, 0.0)); return Cone(axis, outline.axes * (stretch / distance)); }
fn cosine_on(normal: vec3f, towards: vec3f) -> f32 { return select(dot(normal, towards), 1.0, MAY_LACK_NORMALS && all(normal == vec3f(0.0))); }
fn cosine_to_eye(normal: vec3f, to_eye: vec3f) -> f32 { return max(abs(dot(normal, to_eye)), 0.0001); }
fn covers_disc(seen: Projection) -> bool { return holds_disc(seen.edges[0]) & holds_disc(seen.edges[1]) & holds_disc(seen.edges[2]) & holds_disc(seen.nearer); }
fn crossing(node: u32, plane: u32, inverse: f32, shift: f32) -> vec4f { return fma(nodes[node].planes[plane], vec4f(inverse), vec4f(shift)); }
fn cutoff_of(light: Light) -> f32 { let beyond = max(light.range - light.radius, 1e-18); return max(frame.cutoff_lux, select(0.0, greatest(light.emitted) / (beyond * beyond), is_emitter(light))); }
fn cutoff_weight(light: Light, arriving: Incident, cosine: f32) -> f32 { let lux = greatest(arriving.lux) * cosine; if (frame.cutoff_lux > 0.0) & !is_directional(light) { return saturate(lux / frame.cutoff_lux - 1.0); } return f32(lux > 0.0); }
fn cuts_along(center: vec3f, axis: vec3f, other: vec3f) -> Cuts { let nearest = center + other * clamp(-dot(center, other) / max(dot(other, other), 1e-30), -1.0, 1.0); let squared = max(dot(axis, axis), 1e-30); let foot = -dot(nearest, axis) / squared; let height = max(length(cross(nearest, axis)) / squared, 0.001); let first_angle = atan((-1.0 - foot) / height); let span = atan((1.0 - foot) / height) - first_angle; let count = clamp(ceil(span / WIDEST_CELL), 1.0, 4.0); return Cuts(u32(count), foot, height, first_angle, span / count); }
fn degrees_of(y: f32, x: f32) -> f32 { return select(degrees(atan2(y, x)), 90.0 * sign(y), x == 0.0); }
fn entry_word(entry: u32) -> u32 { return capacity_word() - WORDS_AN_ENTRY * (entry + 1u); }
fn faces(light: Light, receiver: Receiver) -> bool { let is_kept = weight_at(receiver, light, incident(light, receiver.position)) > 0.0 && (light.flags & receiver.layers) != 0u; return is_kept && any(profile_share(light, receiver.position) > vec3f(0.0)); }
fn facing_slots(task: Task, first: u32, softness: bool) -> u32 { var facing = 0u; for (var slot = first; slot < batch_end(task, first); slot++) { let light = lights[light_in_slot(task, slot)]; if (!HAS_SOFT_LIGHTS || is_soft(light) == softness) && !(LATTICE_TAKES_EMITTERS && is_emitter(light) && softness == SOFT) { let is_lost = SKIPS_LOST_GLINTS && shows_nothing_of(light, task.receiver, material_at(task.at)); facing |= u32(!is_lost && faces(light, task.receiver)) << (slot - first); } } return facing; }
fn fade_weight(light: Light, arriving: Incident, fade_threshold: f32) -> f32 { if fade_threshold > 0.0 && may_fade(light) { return saturate(greatest(arriving.lux) / fade_threshold - 1.0); } return 1.0; }
fn far_cone(tile: vec2u, rank: u32, corner: u32) -> FarCone { let packed = finding(tile, rank, corner); return FarCone(packed.xy, unpack_tint(packed.z), bitcast<f32>(packed.w)); }
fn filtered_alpha(map: AlphaMap, point: vec3f) -> f32 { return point.z * bilinear_alpha(map.address, map.size, point.xy, map.flags); }
fn filtered_light(filters: Filters, open: vec2u) -> vec3f { let first = filters.first.samples; let second = filters.second.samples; let second_tint = unpack_tint(filters.second.tint); let in_first = sample_count(open & first & ~second) + sample_count(open & first & second) * second_tint; let elsewhere = sample_count(open & ~first & ~second) + sample_count(open & ~first & second) * second_tint; return filters.of_all * (in_first * unpack_tint(filters.first.tint) + elsewhere); }
fn finding(tile: vec2u, rank: u32, index: u32) -> vec4u { return textureLoad(findings, finding_texel(tile, index), rank, 0); }
fn finding_texel(tile: vec2u, index: u32) -> vec2u { return FINDINGS_A_SIDE * tile + vec2u(index % FINDINGS_A_SIDE, index / FINDINGS_A_SIDE); }
fn first_sample(samples: vec2u) -> u32 { return select(firstTrailingBit(samples.x), 32u + firstTrailingBit(samples.y), samples.x == 0u); }
fn footprint_of(tile: vec2u) -> Footprint { let center = bitcast<vec4f>(textureLoad(tile_beams, tile, 0u, 0)); let along = bitcast<vec4f>(textureLoad(tile_beams, tile, 1u, 0)); let across = bitcast<vec4f>(textureLoad(tile_beams, tile, 2u, 0)); return Footprint(center.xyz, center.w, along.xyz, across.xyz); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn has_profile(light: Light) -> bool { return HAS_PROFILES && (light.flags & PROFILED) != 0u; }
fn holds_disc(half_plane: vec3f) -> bool { return half_plane.z * abs(half_plane.z) > dot(half_plane.xy, half_plane.xy); }
fn horizon_of(task: Task, cone: Cone) -> vec3f { let normal = zenith_of(task.receiver, cone.axis.direction); return vec3f(normal * cone.radii, dot(normal, cone.axis.direction) + f32(all(normal == vec3f(0.0)))); }
fn in_emitter(light: Light, to_world: mat3x3f, position: vec3f) -> vec3f { return (position - light.position) * to_world / dot(to_world[0], to_world[0]); }
fn incident(light: Light, position: vec3f) -> Incident { if is_directional(light) { return Incident(-light.direction, 1e30, light.emitted); } if is_area(light) { return incident_from(coarsest_outline(light, position)); } let offset = light.position - position; let squared = max(dot(offset, offset), 1e-30); let over_distance = inverseSqrt(squared); let towards = offset * over_distance; let beyond = squared * light.inverse_range * light.inverse_range; let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale); let falloff = saturate(1.0 - beyond * beyond) * cone * cone / max(squared, 1e-8); return Incident(towards, squared * over_distance, light.emitted * falloff); }
fn incident_from(outline: Outline) -> Incident { let squared = max(dot(outline.center, outline.center), 1e-30); let towards = outline.center * inverseSqrt(squared); let area = area_along(outline, towards); return Incident(towards, sqrt(squared) * (1.0 - outline.clearance), outline.luminance * (area / (squared + area / PI))); }
fn interpolated(corners: mat3x3f, weights: vec2f) -> vec3f { return corners[0] + (corners[1] - corners[0]) * weights.x + (corners[2] - corners[0]) * weights.y; }
fn is_area(light: Light) -> bool { return HAS_AREA_LIGHTS && (light.flags & SHAPE) != 0u; }
fn is_clear_glass(material: GBufferMaterial) -> bool { let is_bare = material.finish.coat == 0.0 && greatest(material.finish.sheen_color) == 0.0; return material.transmission == 1.0 && material.metallic == 0.0 && is_bare; }
fn is_current(instance: u32, triangle: u32, layers: u32) -> bool { if (instances[instance].flags & layers) == 0u { return false; } let root = &nodes[instances[instance].root]; return triangle - (*root).first_triangle_below < (*root).triangles_below; }
fn is_dark(outline: Outline) -> bool { return all(outline.luminance == vec3f(0.0)); }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn is_emitter(light: Light) -> bool { return (light.flags & SHAPE) == EMITTER; }
fn is_empty(samples: vec2u) -> bool { return (samples.x | samples.y) == 0u; }
fn is_far_emitter(receiver: Receiver, light: Light) -> bool { return is_emitter(light) && distance(light.position, receiver.position) > light.radius; }
fn is_for_shadow(wanted: u32) -> bool { return wanted <= ANY_CASTER_PAST_FILTERS; }
fn is_instance(child: u32) -> bool { return (child >= ITEM) & (!HAS_FLAT_TREE | (child < PIECE)); }
fn is_piece(child: u32) -> bool { return HAS_FLAT_TREE & (child >= PIECE) & (child != NONE); }
fn is_soft(light: Light) -> bool { return light.radius > 0.0 && casts_shadow(light); }
fn is_solid(triangle: u32) -> bool { return !TESTS_MATERIALS || (material_flags(triangles[triangle].material) & (MASKED | SHADOWLESS | TRANSLUCENT)) == 0u; }
fn is_split(light: Light, position: vec3f) -> bool { return split_share(record_of_piece(light, 0u), in_emitter(light, world_from_emitter(light), position), shadow_nearness(light, position)) > 0.0; }
fn length_across(half_plane: vec3f) -> f32 { return length(half_plane.xy); }
fn length_of(cone: Cone) -> f32 { let in_scene = min(cone.axis.length, frame.scene_radius + length(cone.axis.origin)); return select(in_scene, cone.axis.length, HAS_AREA_LIGHTS && is_true_outline); }
fn length_to_cut(beam: Beam, cut: f32, ray: Ray) -> f32 { return (cut - dot(ray.origin - beam.origin, beam.axes[2])) / dot(ray.direction, beam.axes[2]); }
fn length_word() -> u32 { return arrayLength(&masks) - 1u; }
fn light_in_slot(task: Task, slot: u32) -> u32 { return light_ids[task.list + slot]; }
fn light_past_cut(tile: vec2u, rank: u32, place: vec2f, filters: Filters, open: vec2u) -> vec3f { var sum = vec3f(0.0); for (var corner = 0u; corner < BEAM_CORNERS; corner++) { let far = far_cone(tile, rank, corner); let weights = 1.0 - abs(place - place_of_corner(corner)); sum += weights.x * weights.y * far.tint * filtered_light(filters, open & far.open); } return sum; }
fn light_vector(outline: Outline, normal: vec3f) -> vec3f { let horizon = vec4f(normal, f32(all(normal == vec3f(0.0)))); let slope = slope_of(outline); if slope < POINT_SLOPE { let squared = max(dot(outline.center, outline.center), 1e-30); let towards = outline.center * inverseSqrt(squared); return towards * (f32(dot(horizon, vec4f(towards, 1.0)) > 0.0) * area_along(outline, towards) / squared); } let round_polygon = select(vec4f(0.96592583, 0.25881905, 1.00574106, 0.0), vec4f(0.70710678, 0.70710678, 1.05390737, 0.0), slope < COARSE_SLOPE); let polygon = select(vec4f(0.0, 1.0, 1.0, 1.0), round_polygon, outline.is_round); let count = select(4u, select(24u, 8u, slope < COARSE_SLOPE), outline.is_round); var at = polygon.zw; var start = outline.center + outline.axes * at; var sum = vec3f(0.0); var sets = vec3f(0.0); var rises = vec3f(0.0); for (var corner = 1u; corner <= count; corner++) { at = select(polygon.x * at + polygon.y * vec2f(-at.y, at.x), polygon.zw, corner == count); let end = outline.center + outline.axes * at; let heights = vec2f(dot(horizon, vec4f(start, 1.0)), dot(horizon, vec4f(end, 1.0))); let risen = heights > vec2f(0.0); let crossing = mix(start, end, heights.x / select(1.0, heights.x - heights.y, risen.x != risen.y)); sum += select(vec3f(0.0), arc_between(select(crossing, start, risen.x), select(crossing, end, risen.y)), any(risen)); sets = select(sets, crossing, risen.x && !risen.y); rises = select(rises, crossing, !risen.x && risen.y); start = end; } let winding = sign(dot(cross(outline.axes[0], outline.axes[1]), outline.center)); return (sum + arc_between(sets, rises)) * (0.5 * winding); }
fn list_of(at: vec2u) -> vec2u { return spans[receiver_index(at)]; }
fn lit_layers(light: Light) -> u32 { return light.flags & ALL_LAYERS; }
fn load_material(index: u32) -> Material { let second = material_texel(index, 1u); let third = bitcast<vec4f>(material_texel(index, 2u)); let fourth = material_texel(index, 3u); var material: Material; material.base_color = bitcast<vec4f>(material_texel(index, 0u)); material.emission = bitcast<vec3f>(second.xyz); material.flags = second.w; material.metallic = third.x; material.roughness = third.y; material.specular = third.z; material.normal_scale = third.w; material.occlusion_strength = bitcast<f32>(fourth.x); material.alpha_cutoff = bitcast<f32>(fourth.y); material.alpha_address = fourth.z; material.alpha_size = fourth.w; let fifth = bitcast<vec4f>(material_texel(index, 4u)); let sixth = bitcast<vec4f>(material_texel(index, 5u)); let seventh = bitcast<vec4f>(material_texel(index, 6u)); material.reflectance = fifth.xyz; material.clearcoat = fifth.w; material.sheen_color = sixth.xyz; material.sheen_roughness = sixth.w; material.clearcoat_roughness = seventh.x; material.clearcoat_normal_scale = seventh.y; return material; }
fn load_texture_use(material: u32, which: u32) -> TextureUse { let first = MATERIAL_TEXELS - 2u * (TEXTURE_USES - which); let rest = material_texel(material, first + 1u); return TextureUse(bitcast<vec4f>(material_texel(material, first)), bitcast<vec2f>(rest.xy), rest.z, rest.w); }
fn load_vertex(index: u32) -> Vertex { let uvs = textureLoad(vertices, texel_of(VERTEX_TEXELS * index), 0); let rest = textureLoad(vertices, texel_of(VERTEX_TEXELS * index + 1u), 0); return Vertex(bitcast<vec4f>(uvs), rest.x, rest.y, rest.zw); }
fn mask_of(at: vec2u) -> vec2u { return spans[tile_span_index(at / TILE_SIDE)] + vec2u(place_in_tile(at), 0u); }
fn material_at(at: vec2u) -> GBufferMaterial { var material = unpack_material(textureLoad(gbuffer_materials, receiver_texel(at), MATERIAL_LAYER, 0)); material.reflectance = unpack_dark(textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0).w); if HAS_FINISHES { material.finish = unpack_finish(textureLoad(gbuffer_materials, receiver_texel(at), FINISH_LAYER, 0)); } return material; }
fn material_flags(index: u32) -> u32 { return material_texel(index, 1u).w; }
fn material_texel(material: u32, texel: u32) -> vec4u { return textureLoad(materials, texel_of(MATERIAL_TEXELS * material + texel), 0); }
fn may_fade(light: Light) -> bool { return !is_directional(light) && lit_layers(light) == ALL_LAYERS; }
fn measured_share(table: u32, size: vec2u, photometry: f32, way: vec3f) -> vec3f { var angles = vec2f(degrees_of(way.x, length(way.yz)), degrees_of(-way.y, -way.z)); if photometry == TYPE_B { angles = vec2f(degrees_of(way.x, -way.z), degrees_of(-way.y, length(way.xz))); } else if photometry == TYPE_C { let least = table_texel(table, size.x).x; angles = vec2f(degrees_of(length(way.xy), -way.z), least + 360.0 * fract((degrees_of(way.y, way.x) - least) / 360.0)); } let at = vec2f(place_among(table, 0u, size.x, angles.x), place_among(table, size.x, size.y, angles.y)); return texel_between(table, size.x + size.y, size, max(at, vec2f(0.0))) * f32(all(at >= vec2f(0.0))); }
fn meet_cone(progress: ptr<function, Progress>, instance: u32, triangle: u32, cone: LocalCone, length: f32) -> vec2u { var seen = project(triangle, cone, length); if misses_disc(seen) { return vec2u(0u); } if HAS_AREA_LIGHTS && is_true_outline { let margin = f32(seen.straddles_disc) * TABLE_ROUNDING; seen.nearer = widened(seen.nearer, margin); seen.edges = mat3x3f(widened(seen.edges[0], margin), widened(seen.edges[1], margin), widened(seen.edges[2], margin)); } else if seen.straddles_disc && !holds_disc(seen.nearer) && is_solid(triangle) { (*progress).open &= ~samples_cut_off(seen); } var hidden = (*progress).open & samples_behind(seen); if cone_start > 0.0 { hidden &= ~samples_in(seen.nearer + vec3f(0.0, 0.0, seen.height / length - seen.height / cone_start)); } if is_empty(hidden) || !is_solid(triangle) { return hidden; } (*progress).open ^= hidden; (*progress).solids++; if covers_disc(seen) { (*progress).occluder = Hit(0.0, instance, triangle); } return vec2u(0u); }
fn misses_disc(seen: Projection) -> bool { return holds_disc(-seen.edges[0]) | holds_disc(-seen.edges[1]) | holds_disc(-seen.edges[2]) | holds_disc(-seen.nearer); }
fn nearest_alpha(first: u32, size: vec2u, uv: vec2f, flags: u32) -> f32 { let wrap = vec2u(flags, flags >> WRAP_BITS) & vec2u(WRAP_MIRROR | WRAP_CLAMP); let period = select(vec2f(1.0), vec2f(2.0), wrap == vec2u(WRAP_MIRROR)); let frequency = select(1.0 / period, vec2f(0.0), wrap == vec2u(WRAP_CLAMP)); let repeated = uv - period * floor(uv * frequency); let fold = select(vec2f(1e30), vec2f(2.0), wrap == vec2u(WRAP_MIRROR)); let at = min(vec2u(min(repeated, fold - repeated) * vec2f(size)), size - 1u); return alpha_texel(first + size.x * at.y + at.x); }
fn next_outline(light: Light, position: vec3f, nearness: f32, walk: ptr<function, OutlineWalk>) -> Outline { if is_emitter(light) { return next_piece(light, position, nearness, walk); } (*walk).next = 1u; return shape_outline(light, position); }
fn next_piece(light: Light, position: vec3f, nearness: f32, walk: ptr<function, OutlineWalk>) -> Outline { let to_world = world_from_emitter(light); let seen_from = in_emitter(light, to_world, position); var record = 0u; var share = 0.0; while (share <= 0.0 && (*walk).next < (*walk).end) { record = record_of_piece(light, (*walk).next); let links = lights[record].flags; let parent = record - 2u * ((links >> 8u) & 255u); let passed_on = split_share(record, seen_from, nearness); share = select(split_share(parent, seen_from, nearness), 1.0, parent == record) - passed_on; (*walk).next += select(max(links & 255u, 1u), 1u, passed_on > 0.0); } return piece_outline(record, seen_from, to_world, max(share, 0.0)); }
fn no_filters() -> Filters { return Filters(vec3f(1.0), Filter(), Filter()); }
fn occluder_texel(at: vec2u, light: u32) -> vec2u { let tile = at / OCCLUDER_TILE_SIDE; let entry = (((tile.x + (tile.y << 12u)) * 2654435761u) >> 8u) + light; return vec2u(2u * (entry % OCCLUDERS_A_ROW), (entry / OCCLUDERS_A_ROW) & (textureDimensions(occluder_cache).y - 1u)); }
fn open_at_any_corner(tile: vec2u, rank: u32) -> vec2u { return far_cone(tile, rank, 0u).open | far_cone(tile, rank, 1u).open | far_cone(tile, rank, 2u).open | far_cone(tile, rank, 3u).open; }
fn open_share(cone: Cone, zenith: vec3f, risen: vec2u, open: vec2u) -> f32 { if is_empty(open) || all(open == risen) { return f32(!is_empty(open)); } var sums = vec2f(0.0); for (var index = 0u; index < DISC_SAMPLES; index++) { let bit = bit_of_sample(index); let weight = weight_along(cone.axis.direction + cone.radii * spiral_at(index), zenith); sums += select(vec2f(weight), vec2f(0.0), vec2(is_empty(open & bit), is_empty(risen & bit))); } return sums.x / max(sums.y, 1e-30); }
fn origin_towards(light: Light, receiver: Receiver) -> vec3f { return ray_origin(receiver, incident(light, receiver.position).towards); }
fn outline_irradiance(outline: Outline, normal: vec3f) -> vec3f { let vector = light_vector(outline, normal); return outline.luminance * select(max(dot(vector, normal), 0.0), length(vector), all(normal == vec3f(0.0))); }
fn outlines_of(light: Light) -> OutlineWalk { if is_emitter(light) { return OutlineWalk(0u, tree_length(light)); } return OutlineWalk(0u, 1u); }
fn pack_tint(tint: vec3f) -> u32 { let fields = vec3u(saturate(tint) * f32(FULL_TINT) + 0.5) << TINT_SHIFTS; return fields.r | fields.g | fields.b; }
fn pack_visibility(bits: u32, slot: u32, visibility: f32) -> u32 { return u32(visibility * f32(all_visible(bits)) + 0.5) << (slot * bits % 32u); }
fn pass_through(progress: ptr<function, Progress>, triangle: u32, seen: Projection, hidden: vec2u) { let material = triangles[triangle].material; let flags = material_flags(material) & (SHADOWLESS | TRANSLUCENT); if flags == 0u && !stops_at_cut_outs { (*progress).open ^= samples_on_solid(triangle, material, seen.edges, hidden); } else if FILTERS_LIGHT && flags == TRANSLUCENT { let weights = weights_towards(seen, spiral_at(first_sample(hidden))); let transmittance = transmittance_at(triangle, material, weights); (*progress).filters = with_filter((*progress).filters, hidden, transmittance, (*progress).open); } }
fn past_cached_occluders(task: Task, first: u32, slots: u32) -> u32 { var left = slots; for (var untried = slots; untried != 0u; untried &= untried - 1u) { left ^= u32(cache_blocks_cone(task, light_in_slot(task, first + firstTrailingBit(untried)))) << firstTrailingBit(untried); } return left; }
fn past_emitters(task: Task, first: u32, slots: u32) -> u32 { var left = slots; for (var untried = slots; untried != 0u; untried &= untried - 1u) { let slot = first + firstTrailingBit(untried); let light = lights[light_in_slot(task, slot)]; if is_emitter(light) { let is_weak = is_far_emitter(task.receiver, light) && strength_at(task.receiver, light) < WEAK_STRENGTH; put_off(task, slot, select(BY_CONE, BY_RAY, is_weak)); left ^= 1u << (slot - first); } } return left; }
fn pattern_in_use() -> u32 { return select(DISC_PATTERN, sample_pattern, HAS_AREA_LIGHTS); }
fn picture_level(table: u32, finest: u32, level: u32, point: vec2f) -> vec3f { let side = max(finest >> level, 1u); let at = clamp((0.5 + vec2f(0.5, -0.5) * point) * f32(side) - 0.5, vec2f(0.0), vec2f(f32(side - 1u))); return texel_between(table, (finest * finest - side * side) / 3u * 4u, vec2u(side), at); }
fn piece_of(child: u32, layers: u32) -> Piece { let place = child & 15u; let two = bitcast<vec4u>(nodes[(child - PIECE) >> 4u].planes[place / 2u]) - ITEM; let words = select(two.xy, two.zw, place % 2u == 1u); let flags = instances[words.x].flags; return Piece(words.x, select(NONE, LEAF | words.y, ((flags & layers) != 0u) & ((flags & FLATTENED) != 0u))); }
fn piece_outline(record: u32, seen_from: vec3f, to_world: mat3x3f, share: f32) -> Outline { let body = lights[record]; let glow = lights[record + 1u]; let rotation = vec4f(glow.cone_scale, glow.cone_offset, glow.cone_cosine, glow.radius); let half_size = body.direction; let offset = rotated_by(vec4f(-rotation.xyz, rotation.w), seen_from - body.position); let away = max(length(offset), 1e-18); let way = offset / away; let area = max(dot(glow.position, abs(way)) + length(glow.emitted * way) + dot(glow.direction, way), 0.0); let cubes = max(length(offset / half_size), 1e-18); let facing = offset / (half_size * cubes); let sine = length(facing.yz); let aside = select(vec2f(1.0, 0.0), facing.yz / sine, sine > 1e-18); let is_round = (body.flags & ROUND_PIECE) != 0u; let stretch = select(1.0, ROUND_STRETCH, is_round); let along = rotated_by(rotation, vec3f(sine, -facing.x * aside) * half_size * stretch); let across = rotated_by(rotation, vec3f(0.0, aside.y, -aside.x) * half_size * stretch); let cut_area = select(4.0, PI, is_round) * stretch * stretch * half_size.x * half_size.y * (half_size.z * cubes / away); let thickness = min(half_size.z / away, 1.0); let nearer = 1.0 + select(0.5, 4.0 / 3.0, is_round) * thickness * thickness; let reach = min(dot(abs(facing), vec3f(body.cone_scale, body.cone_offset, body.cone_cosine)), body.inverse_range); return Outline(to_world * (body.position - seen_from), to_world * mat2x3f(along, across), body.emitted * (share * nearer * area / cut_area), min(reach / cubes, 1.0), is_round, (body.flags & EXACT_PIECE) == 0u); }
fn pixel_size_at(position: vec3f) -> f32 { return frame.pixel_size * select(dot(frame.forward, position - frame.eye), 1.0, frame.orthographic != 0u); }
fn place_among(table: u32, first: u32, count: u32, angle: f32) -> f32 { var before = 0u; for (var step = 1u << firstLeadingBit(count); step > 0u; step >>= 1u) { let tried = min(before + step, count - 1u); before = select(before, tried, table_texel(table, first + tried).x <= angle); } let low = table_texel(table, first + before).x; let high = table_texel(table, first + min(before + 1u, count - 1u)).x; let is_inside = angle >= low - ANGLE_SLACK && angle <= high + ANGLE_SLACK; return select(-1.0, f32(before) + saturate((angle - low) / max(high - low, ANGLE_SLACK)), is_inside); }
fn place_in_beam(beam: Beam, position: vec3f) -> vec2f { let offset = (position - beam.origin) * beam.axes; return saturate(0.5 + 0.5 * offset.xy / (beam.half_size.xy * (1.0 - offset.z * beam.taper))); }
fn place_in_tile(at: vec2u) -> u32 { return TILE_SIDE * (at.y % TILE_SIDE) + at.x % TILE_SIDE; }
fn place_of_corner(corner: u32) -> vec2f { return vec2f(vec2u(corner & 1u, corner >> 1u)); }
fn position_in_object(object_from_world: array<vec4f, 3>, position: vec3f) -> vec3f { return times(object_from_world, position - translation(object_from_world)); }
fn profile_share(light: Light, position: vec3f) -> vec3f { if !has_profile(light) { return vec3f(1.0); } let mount = lights[u32(light.cone_cosine)]; let table = u32(mount.range); let size = vec2u(mount.emitted.xy); let offset = (position - light.position) * mat3x3f(mount.position, cross(mount.position, light.direction), -light.direction); if mount.emitted.z != PICTURE { return measured_share(table, size, mount.emitted.z, offset); } let half_size = vec2f(mount.cone_scale, mount.cone_offset); if !is_area(light) { return picture_level(table, size.x, 0u, offset.xy / max(half_size * -offset.z, vec2f(1e-12))); } let nearest = clamp(offset.xy, -half_size, half_size); let blur = 0.5 * distance(offset, vec3f(nearest, 0.0)) / max(half_size.x, half_size.y); let level = log2(max(min(blur, 1.0) * f32(size.x), 1.0)); let finer = picture_level(table, size.x, u32(level), nearest / half_size); return mix(finer, picture_level(table, size.x, u32(level) + 1u, nearest / half_size), fract(level)); }
fn project(triangle: u32, cone: LocalCone, length: f32) -> Projection { let corners = triangles[triangle]; let a = (corners.a - cone.apex) * cone.to_cone; let b = (corners.b - cone.apex) * cone.to_cone; let c = (corners.c - cone.apex) * cone.to_cone; let normal = cross(b - a, c - a); let height = dot(cross(corners.b - corners.a, corners.c - corners.a), corners.a - cone.apex) * cone.volume_scale; let side = sign(height); let is_beyond = vec3f(a.z, b.z, c.z) >= vec3f(length); let nearer = select(normal * side - vec3f(0.0, 0.0, abs(height) / length), vec3f(0.0, 0.0, -1.0), height == 0.0 || all(is_beyond)); return Projection(mat3x3f(cross(b, c), cross(c, a), cross(a, b)) * side, nearer, abs(height), any(is_beyond) && !all(is_beyond)); }
fn put_off(task: Task, slot: u32, way: u32) { let entry = atomicAdd(&masks[length_word()], 1u); if entry < atomicLoad(&masks[capacity_word()]) { atomicStore(&masks[entry_word(entry)], receiver_index(task.at)); atomicStore(&masks[entry_word(entry) + 1u], slot | way); } }
fn rank_of_beam(tile: vec2u, light: u32) -> u32 { for (var first = 0u; first < BEAMS_A_TILE; first += 4u) { let four = textureLoad(tile_beams, tile, FIRST_LIGHT_LAYER + first / 4u, 0); if four.w >= light { return select(NONE, first + dot(vec4u(four < vec4u(light)), vec4u(1u)), any(four == vec4u(light))); } } return NONE; }
fn ray_origin(receiver: Receiver, towards: vec3f) -> vec3f { let facing = dot(receiver.normal, towards); let share = select(saturate(1.0 - facing / GRAZING), f32(facing < 0.0), receiver.bulge < 0.0); return receiver.position + receiver.normal * (receiver.bulge * share); }
fn receiver_at(at: vec2u) -> Receiver { let stored = positions[receiver_index(at)]; let shape = textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0); let in_air = MAY_LACK_NORMALS && stored.normal == NO_NORMAL; let normal = select(unpack_normal(stored.normal), vec3f(0.0), in_air); let smooth_normal = select(unpack_normal(shape.x), vec3f(0.0), in_air); var fade_threshold = 0.0; if HAS_RESIDUAL { fade_threshold = textureLoad(fade_thresholds, receiver_texel(at), 0).x; } let to_eye = select(towards_eye(stored.position), unpack_coarse_normal(shape.z), OF_RAYS); return Receiver(stored.position, normal, smooth_normal, bitcast<f32>(shape.y), shape.z & 255u, fade_threshold, to_eye); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn record_of_piece(light: Light, piece: u32) -> u32 { return u32(light.inverse_range) + 2u * piece; }
fn rectangle_axes(light: Light) -> mat2x3f { let short = stored_side(light); let squared = dot(short, short); let long = cross(light.direction, short) * sqrt((light.radius * light.radius - squared) / squared); if (light.flags & WIDE) != 0u { return mat2x3f(long, short); } return mat2x3f(short, -long); }
fn reloaded(task: Task, slot: u32) -> Task { return task_at(task.at + slot / NO_SLOT, task.first_slot); }
fn rotated_by(rotation: vec4f, vector: vec3f) -> vec3f { return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector); }
fn sample_count(samples: vec2u) -> f32 { return f32(countOneBits(samples.x) + countOneBits(samples.y)); }
fn samples_behind(seen: Projection) -> vec2u { return samples_in(seen.edges[0]) & samples_in(seen.edges[1]) & samples_in(seen.edges[2]) & samples_in(seen.nearer); }
fn samples_by_texels(map: AlphaMap, cutoff: f32, planes: mat3x3f, normal: vec3f, samples: vec2u) -> vec2u { var solid = vec2u(0u); for (var first = 0u; first < DISC_SAMPLES; first += 8u) { let half = vec2u(vec2u(first / 32u) == vec2u(0u, 1u)); if is_empty(samples & (half * (255u << (first % 32u)))) { continue; } var eight = 0u; for (var index = 0u; index < 8u; index++) { let towards = vec3f(spiral_at(first + index), 1.0); let point = planes * towards / dot(normal, towards); eight |= u32(point.z * nearest_alpha(map.address, map.size, point.xy, map.flags) >= cutoff) << index; } solid |= half * (eight << (first % 32u)); } return solid; }
fn samples_cut_off(seen: Projection) -> vec2u { let nearer = seen.nearer * select(1.0, -1.0, seen.nearer.z < 0.0); let across = transpose(seen.edges); let x = nearer.z * across[0] - nearer.x * across[2]; let y = nearer.z * across[1] - nearer.y * across[2]; let margins = TABLE_ROUNDING * (abs(x) + abs(y)); let beyond = vec3f(0.0, 0.0, select(TABLE_ROUNDING * length_across(nearer), 0.0, seen.nearer.z < 0.0)) - nearer; let sides = transpose(mat3x3f(x, y, margins)); return samples_in(beyond) & samples_in(sides[0]) & samples_in(sides[1]) & samples_in(sides[2]); }
fn samples_in(half_plane: vec3f) -> vec2u { let is_flipped = half_plane.y < 0.0 || (half_plane.y == 0.0 && half_plane.x < 0.0); let upright = select(half_plane, -half_plane, is_flipped); let taxicab = max(abs(upright.x) + upright.y, 1e-36); let scaled = upright / taxicab; let place = vec2f(scaled.z * inverseSqrt(max(dot(scaled.xy, scaled.xy), 1e-12)), scaled.x); let steps = 0.5 * f32(HALF_PLANES_A_SIDE - 1u); let texel = vec2u((clamp(place, vec2f(-1.0), vec2f(1.0)) + 1.0) * steps + 0.5); let samples = textureLoad(half_planes, texel + vec2u(0u, pattern_in_use() * HALF_PLANES_A_SIDE), 0).xy; return samples ^ vec2u(select(0u, NONE, is_flipped)); }
fn samples_in_round(middle: vec2f, half_size: vec2f) -> vec2u { var within = vec2u(0u); for (var index = 0u; index < DISC_SAMPLES; index++) { let point = middle + half_size * spiral_at(index) / SQUARE_CORNER; within |= bit_of_sample(index) * u32(dot(point, point) <= 1.0); } return within; }
fn samples_on_solid(triangle: u32, material: u32, edges: mat3x3f, samples: vec2u) -> vec2u { let map = alpha_map(triangle, material); let cutoff = load_material(material).alpha_cutoff; let normal = edges[0] + edges[1] + edges[2]; let changes = mat3x3f(vec3f(0.0), map.corners[1] - map.corners[0], map.corners[2] - map.corners[0]) * transpose(edges); if !HAS_ALPHA_TEXTURES || map.size.x == 0u { return samples & samples_in(transpose(changes)[2] + (map.corners[0].z - cutoff + EVEN_ALPHA) * normal); } let center = changes[2] / normal.z; let along_x = (changes[0] - center * normal.x) / normal.z; let along_y = (changes[1] - center * normal.y) / normal.z; let radius = 0.5 * length((abs(along_x.xy) + abs(along_y.xy)) * vec2f(map.size)); if radius > UNFILTERED_RADIUS || (map.flags & SMOOTH) == 0u { return samples & samples_by_texels(map, cutoff, map.corners * transpose(edges), normal, samples); } let middle = map.corners[0] + center; let margins = vec4f(filtered_alpha(map, middle + SQUARE_CORNER * along_x), filtered_alpha(map, middle - SQUARE_CORNER * along_x), filtered_alpha(map, middle + SQUARE_CORNER * along_y), filtered_alpha(map, middle - SQUARE_CORNER * along_y)) - cutoff + EVEN_ALPHA; return samples & samples_in(vec3f((margins.xz - margins.yw) / (2.0 * SQUARE_CORNER), dot(margins, vec4f(0.25)))); }
fn shadow_nearness(light: Light, position: vec3f) -> f32 { return clamp(SHADOW_NEARNESS.z * distance(light.position, position) / light.range, SHADOW_NEARNESS.x, SHADOW_NEARNESS.y); }
fn shadow_ray(position: vec3f, arriving: Incident) -> Ray { let slack = 4e-6 * (greatest(abs(position)) + arriving.distance); return Ray(position, arriving.towards, arriving.distance - slack); }
fn shape_outline(light: Light, position: vec3f) -> Outline { let shape = light.flags & SHAPE; let offset = light.position - position; var outline = Outline(offset, mat2x3f(), vec3f(0.0), 0.0, shape != RECTANGLE && shape != TUBE, false); var area = PI * light.radius * light.radius; var shows = dot(offset, light.direction) < 0.0; if shape == RECTANGLE { outline.axes = rectangle_axes(light); area = 4.0 * length(outline.axes[0]) * length(outline.axes[1]); } else if shape == DISC { outline.axes = axes_across(light.direction) * light.radius; } else if shape == TUBE { let radius = light.cone_scale; let to_axis = offset - light.direction * dot(offset, light.direction); let gap = max(length(to_axis), radius); let bulge = radius * mix(0.25 * PI, 1.0, radius / gap); let half_width = (gap - bulge) * radius * inverseSqrt(max((gap - radius) * (gap + radius), 1e-30)); outline.center -= to_axis * (bulge / gap); outline.axes = mat2x3f(light.direction * light.cone_offset, cross(light.direction, to_axis) * (half_width / gap)); area = 4.0 * radius * light.cone_offset; shows = gap > radius; } else { let near = max(1.0 - light.radius * light.radius / max(dot(offset, offset), 1e-30), 0.0); outline.center *= near; outline.axes = axes_facing(unit_or(offset, light.direction)) * (light.radius * sqrt(near)); shows = near > 0.0; } let beyond = dot(offset, offset) * light.inverse_range * light.inverse_range; outline.luminance = select(vec3f(0.0), light.emitted * (saturate(1.0 - beyond * beyond) / area), shows); return outline; }
fn share_seen(seen: vec3f, all_light: vec3f) -> vec3f { let overall = dot(seen, vec3f(1.0)) / max(dot(all_light, vec3f(1.0)), 1e-36); return saturate(select(vec3f(overall), seen / max(all_light, vec3f(1e-36)), vec3(TINTS_LIGHT) & (all_light > vec3f(0.0)))); }
fn shows_nothing_of(light: Light, receiver: Receiver, material: GBufferMaterial) -> bool { let offset = light.position - receiver.position; let distance = length(offset); if !is_clear_glass(material) || is_directional(light) || distance <= light.radius { return false; } let is_far_side = dot(receiver.normal, receiver.to_eye) < 0.0; let peak = select(reflect(-receiver.to_eye, material.normal), -receiver.to_eye, is_far_side); let angle = acos(clamp(dot(peak, offset) / distance, -1.0, 1.0)) - asin(light.radius / distance); let alpha = max(material.roughness * material.roughness, LEAST_ALPHA); let root_of_most = alpha * light.range / ((1.0 - cos(angle)) * (distance - light.radius)); return angle > 0.0 && root_of_most * root_of_most < LEAST_GLINT * cosine_to_eye(material.normal, receiver.to_eye); }
fn slope_of(outline: Outline) -> f32 { let squared = dot(outline.axes[0], outline.axes[0]) + dot(outline.axes[1], outline.axes[1]); return sqrt(squared / max(dot(outline.center, outline.center), 1e-30)); }
fn slots_a_word() -> u32 { return 32u >> firstTrailingBit(frame.mask_bits); }
fn spiral_at(index: u32) -> vec2f { let pair = disc_points[(pattern_in_use() * DISC_SAMPLES + index) / 2u]; return select(pair.xy, pair.zw, index % 2u == 1u); }
fn split_share(record: u32, seen_from: vec3f, nearness: f32) -> f32 { let away = nearness * distance(lights[record].position, seen_from); return saturate((1.0 - away / max(lights[record].range, 1e-30)) / BLEND_BAND) * f32(away < lights[record].range); }
fn start_of_walk(wanted: u32) -> Start { if !HAS_FLAT_TREE { return Start(frame.bvh_root, 0u); } let height = select(2u, 1u, is_for_shadow(wanted)); node_stack[0] = frame.shadowless_root; node_stack[height - 1u] = frame.loose_root; return Start(frame.casters_root, height); }
fn stored_side(light: Light) -> vec3f { return axes_across(light.direction) * vec2f(light.cone_scale, light.cone_offset); }
fn strength_at(receiver: Receiver, light: Light) -> f32 { return greatest(incident(light, receiver.position).lux) / max(cutoff_of(light), 1e-18); }
fn table_texel(table: u32, texel: u32) -> vec3f { let record = lights[table + texel / 4u]; let of_first_two = select(record.position, record.emitted, texel % 2u == 1u); let of_last_two = select(record.direction, vec3f(record.cone_scale, record.cone_offset, record.cone_cosine), texel % 2u == 1u); return select(of_first_two, of_last_two, texel % 4u >= 2u); }
fn takes_many_cones(task: Task, light: u32) -> bool { return is_area(lights[light]) && !takes_one_cone(lights[light], task.receiver.position); }
fn takes_one_cone(light: Light, position: vec3f) -> bool { return slope_of(coarsest_outline(light, position)) < ONE_CELL_SLOPE && !(is_emitter(light) && is_split(light, position)); }
fn task_at(at: vec2u, first_slot: u32) -> Task { var task: Task; task.at = at; let mask = mask_of(task.at); task.first_word = mask.x; task.plane_words = TILE_RECEIVERS * mask.y; task.first_slot = first_slot; task.end_slot = min(task.first_slot + params.slots, mask.y * slots_a_word()); if all(task.at < frame.size) && task.first_slot < task.end_slot { task.receiver = receiver_at(task.at); task.list = list_of(task.at).x; task.list_length = list_of(task.at).y; } return task; }
fn task_of(id: vec3u) -> Task { let at = vec2u((id.x & ~4u) | ((id.y & 1u) << 2u), (id.y & ~1u) | ((id.x >> 2u) & 1u)); return task_at(at + vec2u(0u, TILE_SIDE * params.first_row), id.z * params.slots); }
fn texel_between(table: u32, first: u32, size: vec2u, at: vec2f) -> vec3f { let low = min(vec2u(at), size - 1u); let high = min(low + 1u, size - 1u); let rows = first + vec2u(low.y, high.y) * size.x; let within = at - vec2f(low); return mix(mix(table_texel(table, rows.x + low.x), table_texel(table, rows.x + high.x), within.x), mix(table_texel(table, rows.y + low.x), table_texel(table, rows.y + high.x), within.x), within.y); }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn tile_index(tile: vec2u, width: u32) -> u32 { return tile.y * ((width + TILE_SIDE - 1u) / TILE_SIDE) + tile.x; }
fn tile_of(task: Task) -> vec2u { return task.at / TILE_SIDE - vec2u(0u, params.first_row); }
fn tile_span_index(tile: vec2u) -> u32 { return frame.first_tile_span + tile_index(tile, frame.size.x); }
fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f { return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v)); }
fn tint_texel(map: AlphaMap, weights: vec2f, material_flags: u32) -> vec3f { var texel = vec3f(0.0); for (var channel = 0u; channel < 3u; channel++) { let first = map.address + (channel + 1u) * map.size.x * map.size.y; let value = bilinear_alpha(first, map.size, interpolated(map.corners, weights).xy, map.flags); texel = select(texel, vec3f(value), vec3u(channel) == vec3u(0u, 1u, 2u)); } let decoded = select(pow((texel + 0.055) / 1.055, vec3f(2.4)), texel / 12.92, texel <= vec3f(0.04045)); return select(texel, decoded, (material_flags & SRGB_TINT) != 0u); }
fn towards_eye(position: vec3f) -> vec3f { if OF_RAYS { return -own_ray.direction; } return select(normalize(frame.eye - position), -frame.forward, frame.orthographic != 0u); }
fn trace_area(light: Light, receiver: Receiver, most_steps: i32) -> ConePassage { var seen = vec3f(0.0); var all_light = vec3f(0.0); var occluder = Hit(0.0, NONE, NONE); var is_finished = true; var walk = outlines_of(light); var outline: Outline; var columns: Cuts; var rows: Cuts; var cells_left = 0u; let is_bounded = EMITTER_STEPS != 0u && is_emitter(light); var steps_left = select(most_steps, min(most_steps, LONG_CONES_AN_EMITTER * i32(EMITTER_STEPS)), is_bounded); while ((cells_left > 0u || walk.next < walk.end) && is_finished) { while (cells_left == 0u && walk.next < walk.end) { outline = next_outline(light, receiver.position, shadow_nearness(light, receiver.position), &walk); columns.count = 1u; rows.count = 1u; if slope_of(outline) >= ONE_CELL_SLOPE { columns = cuts_along(outline.center, outline.axes[0], outline.axes[1]); rows = cuts_along(outline.center, outline.axes[1], outline.axes[0]); } cells_left = columns.count * rows.count * u32(!is_dark(outline)); } if cells_left == 0u { break; } cells_left--; let across = cell_between(columns, cells_left % columns.count); let up = cell_between(rows, cells_left / columns.count); var cell = outline; cell.center += outline.axes * vec2f(across.x, up.x); cell.axes = mat2x3f(outline.axes[0] * across.y, outline.axes[1] * up.y); cell.is_round = outline.is_round && columns.count * rows.count == 1u; sample_pattern = select(SQUARE_PATTERN, DISC_PATTERN, cell.is_round); is_true_outline = !outline.is_fitted; let cone = cone_to_outline(cell, receiver, sample_pattern); let zenith = zenith_of(receiver, cone.axis.direction); let horizon = vec3f(zenith * cone.radii, dot(zenith, cone.axis.direction) + f32(all(zenith == vec3f(0.0)))); var risen = samples_in(horizon); var lux = outline_irradiance(cell, zenith); if outline.is_round && !cell.is_round { let within = risen & samples_in_round(vec2f(across.x, up.x), vec2f(across.y, up.y)); lux *= open_share(cone, zenith, risen, within); risen = within; } let allowed = select(steps_left, min(steps_left, i32(EMITTER_STEPS)), is_bounded); let walked = walk_cone(cone, caster_layers(light), risen, allowed); let open = walked.progress.open; let tint = filtered_light(walked.progress.filters, open) / max(sample_count(open), 1.0); steps_left -= allowed - walked.steps_left; seen += lux * tint * open_share(cone, zenith, risen, open); all_light += lux * f32(!is_empty(risen)); occluder = walked.progress.occluder; is_finished = walked.is_finished; } sample_pattern = DISC_PATTERN; is_true_outline = false; return ConePassage(Passage(occluder, share_seen(seen, all_light)), is_finished); }
fn trace_cone_in_tile(tile: vec2u, light: u32, whole: Cone, risen: vec2u, most_steps: i32) -> ConePassage { var rank = NONE; if CUTS_BEAMS { rank = rank_of_beam(tile, light); } let is_cut = CUTS_BEAMS && rank != NONE && far_cone(tile, rank, 0u).cut > 0.0; var cone = whole; var open = risen; var place = vec2f(0.0); if is_cut { let beam = beam_to(lights[light], footprint_of(tile)); cone.axis.length = length_to_cut(beam, far_cone(tile, rank, 0u).cut, whole.axis); open &= open_at_any_corner(tile, rank); place = place_in_beam(beam, whole.axis.origin); } let walked = walk_cone(cone, caster_layers(lights[light]), open, most_steps); var sum = filtered_light(walked.progress.filters, walked.progress.open); if is_cut { let same_rank = rank + u32(walked.steps_left > most_steps); sum = light_past_cut(tile, same_rank, place, walked.progress.filters, walked.progress.open); } return ConePassage(Passage(walked.progress.occluder, sum / max(sample_count(risen), 1.0)), walked.is_finished); }
fn trace_to(task: Task, light: u32, most_steps: i32) -> ConePassage { if is_area(lights[light]) { return trace_area(lights[light], task.receiver, select(most_steps, UNLIMITED_STEPS, takes_many_cones(task, light))); } let cone = cone_of(task, light); return trace_cone_in_tile(tile_of(task), light, cone, samples_in(horizon_of(task, cone)), most_steps); }
fn translation(rows: array<vec4f, 3>) -> vec3f { return vec3f(rows[0].w, rows[1].w, rows[2].w); }
fn transmission_of(flags: u32) -> f32 { return f32(flags >> TRANSMISSION_SHIFT) / 65535.0; }
fn transmittance_at(triangle: u32, material_index: u32, weights: vec2f) -> vec3f { let material = load_material(material_index); let map = alpha_map(triangle, material_index); let alpha = alpha_in(map, weights); let is_hole = (material.flags & MASKED) != 0u && alpha < material.alpha_cutoff; let coverage = select(f32(!is_hole), saturate(alpha), (material.flags & BLENDED) != 0u); let v = vertices_of(triangle); let colors = mat3x3f(vertex_color(v[0]).rgb, vertex_color(v[1]).rgb, vertex_color(v[2]).rgb); var color = material.base_color.rgb * interpolated(colors, weights); if TINTS_LIGHT && HAS_ALPHA_TEXTURES && (material.flags & HAS_TINT_TEXELS) != 0u { color *= tint_texel(map, weights, material.flags); } return mix(vec3f(1.0), saturate(color) * (transmission_of(material.flags) * saturate(1.0 - material.metallic)), coverage); }
fn tree_length(light: Light) -> u32 { return lights[record_of_piece(light, 0u)].flags & 255u; }
fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f { let size = greatest(abs(v)); return select(otherwise, normalize(v / size), size > 1e-30); }
fn unpack_coarse_normal(word: u32) -> vec3f { return unpack_normal(((word & 4293918720u) | ((word >> 4u) & 65520u) | 524296u) + NORMAL_BIAS); }
fn unpack_dark(code: u32) -> vec3f { return unpack_tint(code) * unpack_tint(code); }
fn unpack_finish(code: vec4u) -> Finish { let coat = unpack2x16unorm(code.z); return Finish(unpack_dark(code.x), bitcast<f32>(code.y), coat.x, coat.y, unpack_normal(code.w)); }
fn unpack_material(code: vec4u) -> GBufferMaterial { let second = unpack2x16unorm(code.z); let color = vec3f(unpack2x16unorm(code.y), second.x); let bytes = unpack4x8unorm(code.w); let metallic = select(unpack2x16unorm(code.w).x, bytes.y, OF_FRAGMENTS); let transmission = select(0.0, bytes.x, OF_FRAGMENTS); return GBufferMaterial(unpack_normal(code.x), color, metallic, second.y, bytes.z, transmission, code.w >> 24u, vec3f(0.0), Finish()); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn unpack_tint(code: u32) -> vec3f { return vec3f((vec3u(code) >> TINT_SHIFTS) & vec3u(FULL_TINT)) / f32(FULL_TINT); }
fn uv_vector(used: TextureUse, sets: vec4f) -> vec2f { let uv = select(sets.xy, sets.zw, (used.flags & SECOND_UV) != 0u); return used.linear.xy * uv.x + used.linear.zw * uv.y; }
fn vertex_color(vertex: Vertex) -> vec4f { return vec4f(unpack2x16unorm(vertex.color.x), unpack2x16unorm(vertex.color.y)); }
fn vertices_of(triangle: u32) -> array<Vertex, 3> { let indices = textureLoad(corners, texel_of(triangle), 0); return array(load_vertex(indices.x), load_vertex(indices.y), load_vertex(indices.z)); }
fn walk_cone(cone: Cone, layers: u32, risen: vec2u, most_steps: i32) -> ConeWalk { var progress = Progress(risen, no_filters(), Hit(0.0, NONE, NONE), 0u); let length = length_of(cone); var slabs = cone_slabs(cone.axis.origin, cone.axis.direction, cone.radii, length); var local: LocalCone; let start = start_of_walk(ANY_CASTER); var child = select(start.root, NONE, length <= 0.0); var height = select(start.height, 0u, length <= 0.0); var instance = NONE; var entered = NONE; var steps_left = most_steps; while ((child != NONE || height != 0u) && !is_empty(progress.open) && steps_left > 0) { var pending = NONE; var hidden = vec2u(0u); for (var turn = 0u; (turn < LEAVES_A_ROUND) & (pending == NONE) & ((child != NONE) | (height != 0u)) & !is_empty(progress.open); turn++) { if child == NONE { if height == entered { slabs = cone_slabs(cone.axis.origin, cone.axis.direction, cone.radii, length); entered = NONE; } height--; child = node_stack[height]; } if is_instance(child) { instance = child - ITEM; child = NONE; if (instances[instance].flags & layers) != 0u { let rows = instances[instance].object_from_world; local = cone_in(instance, cone); let radii = mat2x3f(times(rows, cone.radii[0]), times(rows, cone.radii[1])); slabs = cone_slabs(local.apex, times(rows, cone.axis.direction), radii, length); child = instances[instance].root; entered = height; } } for (var node = 0u; (node < NODES_A_LEAF) & (child < LEAF); node++) { let met = children_in_cone(child, slabs, length); steps_left--; child = met.w; if met.z != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.z; } if met.y != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.y; } if met.x != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.x; } if (child == NONE) & (height != 0u) & (height != entered) { height--; child = node_stack[height]; } } if is_piece(child) { let piece = piece_of(child, layers); child = piece.leaf; if (child != NONE) & (piece.instance != instance) { instance = piece.instance; local = cone_in(instance, cone); } } while ((child >= LEAF) & (child < ITEM) & (pending == NONE)) { let triangle = ((child - LEAF) >> 2u) + (child & 3u); child = select(child - 1u, NONE, (child & 3u) == 0u); steps_left -= STEPS_A_TRIANGLE; hidden = meet_cone(&progress, instance, triangle, local, length); pending = select(triangle, NONE, is_empty(hidden)); } } if TESTS_MATERIALS && pending != NONE { if (material_flags(triangles[pending].material) & MASKED) != 0u { steps_left = select(steps_left - STEPS_A_CUT_OUT, 0, stops_at_cut_outs); } if steps_left > 0 { pass_through(&progress, pending, project(pending, local, length), hidden); } } } let is_stray = progress.solids >= SOLIDS_ROUND_A_CORNER && is_empty(without_first(progress.open)) && sample_count(risen) > 0.5 * f32(DISC_SAMPLES); let is_finished = steps_left > 0 || is_empty(progress.open); progress.open = select(progress.open, vec2u(0u), is_stray); return ConeWalk(progress, is_finished, steps_left); }
fn weight_along(direction: vec3f, zenith: vec3f) -> f32 { let squared = dot(direction, direction); let height = select(dot(zenith, direction), sqrt(squared), all(zenith == vec3f(0.0))); return max(height, 0.0) / (squared * squared); }
fn weight_at(receiver: Receiver, light: Light, arriving: Incident) -> f32 { var weight = cutoff_weight(light, arriving, cosine_on(receiver.smooth_normal, arriving.towards)); if is_area(light) { weight = area_weight(light, receiver.position, receiver.smooth_normal, arriving); } if HAS_RESIDUAL { weight *= fade_weight(light, arriving, receiver.fade_threshold); } return weight; }
fn weights_towards(seen: Projection, point: vec2f) -> vec2f { let weights = max(vec3f(point, 1.0) * seen.edges, vec3f(1e-36)); return weights.yz / (weights.x + weights.y + weights.z); }
fn whole_emitter(light: Light, position: vec3f) -> Outline { let to_world = world_from_emitter(light); return piece_outline(record_of_piece(light, 0u), in_emitter(light, to_world, position), to_world, 1.0); }
fn widened(half_plane: vec3f, margin: f32) -> vec3f { return half_plane + vec3f(0.0, 0.0, margin * length_across(half_plane)); }
fn with_filter(old: Filters, samples: vec2u, transmittance: vec3f, open: vec2u) -> Filters { var filters = old; let added = Filter(samples, pack_tint(transmittance)); if all(samples == open) { filters.of_all *= transmittance; } else if can_take(old.first, added, open) { filters.first = Filter(old.first.samples | samples, added.tint); } else if can_take(old.second, added, open) { filters.second = Filter(old.second.samples | samples, added.tint); } else { filters.of_all *= mix(vec3f(1.0), transmittance, sample_count(samples) / sample_count(open)); } if is_empty(open & ~filters.first.samples) { filters.of_all *= unpack_tint(filters.first.tint); filters.first = Filter(); } if is_empty(open & ~filters.second.samples) { filters.of_all *= unpack_tint(filters.second.tint); filters.second = Filter(); } return filters; }
fn without_first(samples: vec2u) -> vec2u { return samples & (samples - vec2u(1u, u32(samples.x == 0u))); }
fn word_at(task: Task, slot: u32) -> u32 { return task.first_word + TILE_RECEIVERS * word_of_slot(frame.mask_bits, slot); }
fn word_of_slot(bits: u32, slot: u32) -> u32 { return slot * bits / 32u; }
fn world_from_emitter(light: Light) -> mat3x3f { let x_axis = stored_side(light); return mat3x3f(x_axis, cross(light.direction, x_axis), light.direction * length(x_axis)); }
fn wrapped(texel: f32, size: f32, wrap: u32) -> u32 { var inside = texel; if wrap != WRAP_CLAMP { let period = select(size, 2.0 * size, wrap == WRAP_MIRROR); inside -= period * floor((texel + 0.5) / period); inside = min(inside, 2.0 * size - 1.0 - inside); } return u32(clamp(inside, 0.0, size - 1.0)); }
fn zenith_of(receiver: Receiver, towards: vec3f) -> vec3f { let when_behind = select(receiver.smooth_normal, -receiver.normal, receiver.bulge < 0.0); return select(when_behind, receiver.normal, dot(receiver.normal, towards) > 0.0); }
override CUTS_BEAMS: bool;
override EMITTER_STEPS: u32;
override FILTERS_LIGHT: bool;
override HAS_ALPHA_TEXTURES: bool;
override HAS_AREA_LIGHTS: bool;
override HAS_FINISHES: bool;
override HAS_FLAT_TREE: bool;
override HAS_PROFILES: bool;
override HAS_RESIDUAL: bool;
override HAS_SOFT_LIGHTS: bool;
override IN_SOFTWARE: bool;
override LATTICE_TAKES_EMITTERS: bool;
override MAY_LACK_NORMALS: bool;
override OF_FRAGMENTS: bool;
override OF_RAYS: bool;
override QUEUES_EMITTERS: bool;
override SKIPS_LOST_GLINTS: bool;
override TESTS_MATERIALS: bool;
override TINTS_LIGHT: bool;
struct AlphaMap { corners: mat3x3f, address: u32, size: vec2u, flags: u32 }
struct Beam { origin: vec3f, axes: mat3x3f, half_size: vec3f, length: f32, taper: f32 }
struct Cone { axis: Ray, radii: mat2x3f }
struct ConePassage { passage: Passage, is_finished: bool }
struct ConeSlabs { enter_inverse: vec3f, enter_shift: vec3f, leave_inverse: vec3f, leave_shift: vec3f, near: vec3u }
struct ConeWalk { progress: Progress, is_finished: bool, steps_left: i32 }
struct Cuts { count: u32, foot: f32, height: f32, first_angle: f32, step: f32 }
struct FarCone { open: vec2u, tint: vec3f, cut: f32 }
struct Filter { samples: vec2u, tint: u32 }
struct Filters { of_all: vec3f, first: Filter, second: Filter }
struct Finish { sheen_color: vec3f, sheen_roughness: f32, coat: f32, coat_roughness: f32, coat_normal: vec3f }
struct Footprint { center: vec3f, slack: f32, along: vec3f, across: vec3f }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GBufferMaterial { normal: vec3f, color: vec3f, metallic: f32, roughness: f32, specular: f32, transmission: f32, layers: u32, reflectance: vec3f, finish: Finish }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct Hit { distance: f32, instance: u32, triangle: u32 }
struct Incident { towards: vec3f, distance: f32, lux: vec3f }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct LocalCone { apex: vec3f, to_cone: mat3x3f, volume_scale: f32 }
struct Material { base_color: vec4f, emission: vec3f, flags: u32, metallic: f32, roughness: f32, specular: f32, normal_scale: f32, occlusion_strength: f32, alpha_cutoff: f32, alpha_address: u32, alpha_size: u32, reflectance: vec3f, clearcoat: f32, sheen_color: vec3f, sheen_roughness: f32, clearcoat_roughness: f32, clearcoat_normal_scale: f32, textures: array<TextureUse, TEXTURE_USES> }
struct Node { planes: array<vec4f, 6>, children: vec4u, parent: u32, first_triangle_below: u32, triangles_below: u32 }
struct Outline { center: vec3f, axes: mat2x3f, luminance: vec3f, clearance: f32, is_round: bool, is_fitted: bool }
struct OutlineWalk { next: u32, end: u32 }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct PackedReceiver { position: vec3f, normal: u32 }
struct Passage { occluder: Hit, light: vec3f }
struct Piece { instance: u32, leaf: u32 }
struct Progress { open: vec2u, filters: Filters, occluder: Hit, solids: u32 }
struct Projection { edges: mat3x3f, nearer: vec3f, height: f32, straddles_disc: bool }
struct Ray { origin: vec3f, direction: vec3f, length: f32 }
struct ReachParams { first_row: u32, slots: u32, rows: u32, spacing: u32 }
struct Receiver { position: vec3f, normal: vec3f, smooth_normal: vec3f, bulge: f32, layers: u32, fade_threshold: f32, to_eye: vec3f }
struct Start { root: u32, height: u32 }
struct Task { at: vec2u, receiver: Receiver, list: u32, list_length: u32, first_word: u32, plane_words: u32, first_slot: u32, end_slot: u32 }
struct TextureUse { linear: vec4f, offset: vec2f, image: u32, flags: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
struct Vertex { uvs: vec4f, normal: u32, tangent: u32, color: vec2u }
var<private> cone_start: f32;
var<private> is_true_outline: bool;
var<private> node_stack: array<u32, 110>;
var<private> own_ray: OwnRay;
var<private> sample_pattern: u32;
var<private> stops_at_cut_outs: bool;
