@compute @workgroup_size(64) fn reach_by_queued_cones(@builtin(global_invocation_id) id: vec3u) { if is_queued(item_index(id), BY_CONE) { let task = queued_task(item_index(id)); if !add_cone(task, task.first_slot, select(UNLIMITED_STEPS, SHORT_STEPS, must_be_short(item_index(id)))) { leave_to_ray(item_index(id), task.first_slot); } } }
@group(0) @binding(0) var alpha_texels: texture_2d_array<f32>;
@group(0) @binding(1) var corners: texture_2d<u32>;
@group(0) @binding(3) var fade_thresholds: texture_2d<f32>;
@group(0) @binding(5) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(6) var half_planes: texture_2d<u32>;
@group(0) @binding(11) var materials: texture_2d<u32>;
@group(0) @binding(13) var occluder_cache: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(17) var vertices: texture_2d<u32>;
@group(0) @binding(8) var<storage, read> light_ids: array<u32>;
@group(0) @binding(10) var<storage, read_write> masks: array<atomic<u32>>;
@group(0) @binding(14) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(15) var<storage, read> spans: array<vec2u>;
@group(0) @binding(7) var<storage> instances: array<GpuInstance>;
@group(0) @binding(9) var<storage> lights: array<Light>;
@group(0) @binding(12) var<storage> nodes: array<Node>;
@group(0) @binding(16) var<storage> triangles: array<Triangle>;
@group(0) @binding(2) var<uniform> disc_points: array<vec4f, 32>;
@group(0) @binding(4) var<uniform> frame: Frame;
@group(0) @binding(18) var<uniform> params: ReachParams;
const ALL_LAYERS = 255u;
const ALPHA_SIDE = 4096u;
const BASE_COLOR = 0u;
const BLENDED = 32u;
const BY_CONE = 2147483648u;
const BY_RAY = 0u;
const DIRECTIONAL = 65536u;
const DISC_SAMPLES = 64u;
const FULL_TINT = 1023u;
const GRAZING = 0.05;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const HALF_PLANES_A_SIDE = 128u;
const HAS_TINT_TEXELS = 64u;
const IF_SHORT = 1073741824u;
const ITEM = 3221225472u;
const LEAF = 2147483648u;
const LEAVES_A_ROUND = 4u;
const MASKED = 2u;
const MATERIAL_TEXELS = 31u;
const NODES_A_LEAF = 3u;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const NO_NORMAL = 4294934527u;
const OCCLUDERS_A_ROW = 2048u;
const OCCLUDER_TILE_SIDE = 16u;
const RECEIVER_TEXTURE_ROWS = 8192u;
const SECOND_UV = 32u;
const SHADOWLESS = 16u;
const SHAPE_LAYER = 1u;
const SHORT_STEPS = 48;
const SMOOTH = 16u;
const SOLIDS_ROUND_A_CORNER = 3u;
const SRGB_TINT = 128u;
const STEPS_A_CUT_OUT = 1000;
const STEPS_A_TRIANGLE = 1;
const TABLE_ROUNDING = 0.03;
const TEXEL_ARRAY_WIDTH = 8192u;
const TEXTURE_USES = 12u;
const TILE_RECEIVERS = TILE_SIDE * TILE_SIDE;
const TILE_SIDE = 8u;
const TINT_SHIFTS = vec3u(0u, 10u, 20u);
const TRANSLUCENT = 4u;
const TRANSMISSION_SHIFT = 16u;
const UNFILTERED_RADIUS = 2.0;
const UNLIMITED_STEPS = 2147483647;
const VERTEX_TEXELS = 2u;
const WORDS_AN_ENTRY = 2u;
const WRAP_BITS = 2u;
const WRAP_CLAMP = 2u;
const WRAP_MIRROR = 1u;
fn add_cone(task: Task, slot: u32, most_steps: i32) -> bool { let light = light_in_slot(task, slot); let cone = cone_of(task, light); let traced = trace_cone(cone, caster_layers(lights[light]), samples_in(horizon_of(task, cone)), most_steps); if traced.is_finished { cache_occluder(occluder_texel(task.at, light), traced.passage.occluder.instance, traced.passage.occluder.triangle); add_visibility(task, slot, traced.passage.light); } return traced.is_finished; }
fn add_visibility(task: Task, slot: u32, visibility: vec3f) { if all(visibility == vec3f(0.0)) { return; } let at = word_at(task, slot); atomicOr(&masks[at], pack_visibility(frame.mask_bits, slot, visibility.g)); if TINTS_LIGHT { atomicOr(&masks[at + task.plane_words], pack_visibility(frame.mask_bits, slot, visibility.r)); atomicOr(&masks[at + 2u * task.plane_words], pack_visibility(frame.mask_bits, slot, visibility.b)); } }
fn all_visible(bits: u32) -> u32 { return (1u << bits) - 1u; }
fn alpha_in(map: AlphaMap, weights: vec2f) -> f32 { let point = interpolated(map.corners, weights); if HAS_ALPHA_TEXTURES && map.size.x != 0u { return point.z * bilinear_alpha(map.address, map.size, point.xy, map.flags); } return point.z; }
fn alpha_map(triangle: u32, material_index: u32) -> AlphaMap { let material = load_material(material_index); let v = vertices_of(triangle); var map = AlphaMap(mat3x3f(), material.alpha_address, vec2u(material.alpha_size & 65535u, material.alpha_size >> 16u), 0u); map.corners[0].z = material.base_color.a * vertex_color(v[0]).a; map.corners[1].z = material.base_color.a * vertex_color(v[1]).a; map.corners[2].z = material.base_color.a * vertex_color(v[2]).a; if HAS_ALPHA_TEXTURES && material.alpha_size != 0u { let used = load_texture_use(material_index, BASE_COLOR); map.flags = used.flags; map.corners[0] += vec3f(uv_vector(used, v[0].uvs) + used.offset, 0.0); map.corners[1] += vec3f(uv_vector(used, v[1].uvs) + used.offset, 0.0); map.corners[2] += vec3f(uv_vector(used, v[2].uvs) + used.offset, 0.0); } return map; }
fn alpha_texel(address: u32) -> f32 { let row = address / ALPHA_SIDE; return textureLoad(alpha_texels, vec2u(address % ALPHA_SIDE, row % ALPHA_SIDE), row / ALPHA_SIDE, 0).x; }
fn bilinear_alpha(first: u32, size: vec2u, uv: vec2f, flags: u32) -> f32 { let extent = vec2f(size); let at = uv * extent - 0.5; let corner = floor(at); let weight = select(step(vec2f(0.5), at - corner), at - corner, (flags & SMOOTH) != 0u); let wrap = vec2u(flags, flags >> WRAP_BITS) & vec2u(WRAP_MIRROR | WRAP_CLAMP); let left = wrapped(corner.x, extent.x, wrap.x); let right = wrapped(corner.x + 1.0, extent.x, wrap.x); let upper = first + size.x * wrapped(corner.y, extent.y, wrap.y); let lower = first + size.x * wrapped(corner.y + 1.0, extent.y, wrap.y); let top = mix(alpha_texel(upper + left), alpha_texel(upper + right), weight.x); return mix(top, mix(alpha_texel(lower + left), alpha_texel(lower + right), weight.x), weight.y); }
fn cache_occluder(texel: vec2u, instance: u32, triangle: u32) { if instance != NONE || cached_instance(texel) != NONE { textureStore(occluder_cache, texel, vec4u(instance)); textureStore(occluder_cache, texel + vec2u(1u, 0u), vec4u(triangle)); } }
fn cached_instance(texel: vec2u) -> u32 { return textureLoad(occluder_cache, texel).x; }
fn can_take(kept: Filter, added: Filter, open: vec2u) -> bool { return is_empty(kept.samples & open) || (kept.tint == added.tint && is_empty(kept.samples & added.samples)); }
fn capacity_word() -> u32 { return arrayLength(&masks) - 2u; }
fn caster_layers(light: Light) -> u32 { return (light.flags >> 8u) & ALL_LAYERS; }
fn children_in_cone(node: u32, cone: ConeSlabs, length: f32) -> vec4u { let far = vec3u(3u, 5u, 7u) - cone.near; let enter = max(max(crossing(node, cone.near.x, cone.enter_inverse.x, cone.enter_shift.x), vec4f(0.0)), max(crossing(node, cone.near.y, cone.enter_inverse.y, cone.enter_shift.y), crossing(node, cone.near.z, cone.enter_inverse.z, cone.enter_shift.z))); let leave = min(min(crossing(node, far.x, cone.leave_inverse.x, cone.leave_shift.x), vec4f(length)), min(crossing(node, far.y, cone.leave_inverse.y, cone.leave_shift.y), crossing(node, far.z, cone.leave_inverse.z, cone.leave_shift.z))); return select(vec4u(NONE), nodes[node].children, enter <= leave); }
fn cone_in(instance: u32, cone: Cone) -> LocalCone { let rows = instances[instance].world_from_object; let to_object = mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz); let radii = cone.radii * (1.0 / dot(cone.radii[0], cone.radii[0])); let apex = position_in_object(instances[instance].object_from_world, cone.axis.origin); let to_cone = to_object * mat3x3f(radii[0], radii[1], cone.axis.direction); return LocalCone(apex, to_cone, determinant(to_cone)); }
fn cone_of(task: Task, light: u32) -> Cone { let apex = origin_towards(lights[light], task.receiver); return cone_to(lights[light], apex, incident(lights[light], apex)); }
fn cone_slabs(apex: vec3f, axis: vec3f, radii: mat2x3f, length: f32) -> ConeSlabs { let backwards = axis < vec3f(0.0); let way = select(vec3f(1.0), vec3f(-1.0), backwards); let spread = sqrt(radii[0] * radii[0] + radii[1] * radii[1]); let flattest = abs(axis) - spread; let enter_inverse = way / max(abs(axis) + spread, vec3f(1e-18)); let leave_inverse = way / max(flattest, vec3f(1e-18)); let hindmost = apex + way * min(flattest, vec3f(0.0)) * length; let near = select(vec3u(0u, 1u, 2u), vec3u(3u, 4u, 5u), backwards); return ConeSlabs(enter_inverse, -apex * enter_inverse, leave_inverse, -hindmost * leave_inverse, near); }
fn cone_to(light: Light, position: vec3f, arriving: Incident) -> Cone { let widest_sun = 1.5; let slope = select(light.radius / arriving.distance, tan(min(light.radius, widest_sun)), is_directional(light)); let askew = vec3f(0.31, 0.17, 0.93); let across = normalize(cross(arriving.towards, askew) + vec3f(1e-9, 0.0, 0.0)); return Cone(shadow_ray(position, arriving), mat2x3f(across, cross(arriving.towards, across)) * clamp(slope, 1e-6, 1000000.0)); }
fn covers_disc(seen: Projection) -> bool { return holds_disc(seen.edges[0]) & holds_disc(seen.edges[1]) & holds_disc(seen.edges[2]) & holds_disc(seen.nearer); }
fn crossing(node: u32, plane: u32, inverse: f32, shift: f32) -> vec4f { return fma(nodes[node].planes[plane], vec4f(inverse), vec4f(shift)); }
fn entry_word(entry: u32) -> u32 { return capacity_word() - WORDS_AN_ENTRY * (entry + 1u); }
fn filtered_light(filters: Filters, open: vec2u) -> vec3f { let first = filters.first.samples; let second = filters.second.samples; let second_tint = unpack_tint(filters.second.tint); let in_first = sample_count(open & first & ~second) + sample_count(open & first & second) * second_tint; let elsewhere = sample_count(open & ~first & ~second) + sample_count(open & ~first & second) * second_tint; return filters.of_all * (in_first * unpack_tint(filters.first.tint) + elsewhere); }
fn first_sample(samples: vec2u) -> u32 { return select(firstTrailingBit(samples.x), 32u + firstTrailingBit(samples.y), samples.x == 0u); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn holds_disc(half_plane: vec3f) -> bool { return half_plane.z * abs(half_plane.z) > dot(half_plane.xy, half_plane.xy); }
fn horizon_of(task: Task, cone: Cone) -> vec3f { let normal = zenith_of(task.receiver, cone.axis.direction); return vec3f(normal * cone.radii, dot(normal, cone.axis.direction) + f32(all(normal == vec3f(0.0)))); }
fn incident(light: Light, position: vec3f) -> Incident { if is_directional(light) { return Incident(-light.direction, 1e30, light.emitted); } let offset = light.position - position; let squared = max(dot(offset, offset), 1e-30); let over_distance = inverseSqrt(squared); let towards = offset * over_distance; let beyond = squared * light.inverse_range * light.inverse_range; let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale); let falloff = saturate(1.0 - beyond * beyond) * cone * cone / max(squared, 1e-8); return Incident(towards, squared * over_distance, light.emitted * falloff); }
fn interpolated(corners: mat3x3f, weights: vec2f) -> vec3f { return corners[0] + (corners[1] - corners[0]) * weights.x + (corners[2] - corners[0]) * weights.y; }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn is_empty(samples: vec2u) -> bool { return (samples.x | samples.y) == 0u; }
fn is_queued(entry: u32, way: u32) -> bool { return entry < queue_length() && (atomicLoad(&masks[entry_word(entry) + 1u]) & BY_CONE) == way; }
fn is_solid(triangle: u32) -> bool { return !TESTS_MATERIALS || (material_flags(triangles[triangle].material) & (MASKED | SHADOWLESS | TRANSLUCENT)) == 0u; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn leave_to_ray(entry: u32, slot: u32) { atomicStore(&masks[entry_word(entry) + 1u], slot | BY_RAY); }
fn length_of(cone: Cone) -> f32 { return min(cone.axis.length, frame.scene_radius + length(cone.axis.origin)); }
fn length_word() -> u32 { return arrayLength(&masks) - 1u; }
fn light_in_slot(task: Task, slot: u32) -> u32 { return light_ids[task.list + slot]; }
fn list_of(at: vec2u) -> vec2u { return spans[receiver_index(at)]; }
fn load_material(index: u32) -> Material { let second = material_texel(index, 1u); let third = bitcast<vec4f>(material_texel(index, 2u)); let fourth = material_texel(index, 3u); var material: Material; material.base_color = bitcast<vec4f>(material_texel(index, 0u)); material.emission = bitcast<vec3f>(second.xyz); material.flags = second.w; material.metallic = third.x; material.roughness = third.y; material.specular = third.z; material.normal_scale = third.w; material.occlusion_strength = bitcast<f32>(fourth.x); material.alpha_cutoff = bitcast<f32>(fourth.y); material.alpha_address = fourth.z; material.alpha_size = fourth.w; let fifth = bitcast<vec4f>(material_texel(index, 4u)); let sixth = bitcast<vec4f>(material_texel(index, 5u)); let seventh = bitcast<vec4f>(material_texel(index, 6u)); material.reflectance = fifth.xyz; material.clearcoat = fifth.w; material.sheen_color = sixth.xyz; material.sheen_roughness = sixth.w; material.clearcoat_roughness = seventh.x; material.clearcoat_normal_scale = seventh.y; return material; }
fn load_texture_use(material: u32, which: u32) -> TextureUse { let first = MATERIAL_TEXELS - 2u * (TEXTURE_USES - which); let rest = material_texel(material, first + 1u); return TextureUse(bitcast<vec4f>(material_texel(material, first)), bitcast<vec2f>(rest.xy), rest.z, rest.w); }
fn load_vertex(index: u32) -> Vertex { let uvs = textureLoad(vertices, texel_of(VERTEX_TEXELS * index), 0); let rest = textureLoad(vertices, texel_of(VERTEX_TEXELS * index + 1u), 0); return Vertex(bitcast<vec4f>(uvs), rest.x, rest.y, rest.zw); }
fn mask_of(at: vec2u) -> vec2u { return spans[tile_span_index(at / TILE_SIDE)] + vec2u(place_in_tile(at), 0u); }
fn material_flags(index: u32) -> u32 { return material_texel(index, 1u).w; }
fn material_texel(material: u32, texel: u32) -> vec4u { return textureLoad(materials, texel_of(MATERIAL_TEXELS * material + texel), 0); }
fn meet_cone(progress: ptr<function, Progress>, instance: u32, triangle: u32, cone: LocalCone, length: f32) -> vec2u { let seen = project(triangle, cone, length); if misses_disc(seen) { return vec2u(0u); } if !holds_disc(seen.nearer) && is_solid(triangle) { (*progress).open &= ~samples_cut_off(seen); } let hidden = (*progress).open & samples_behind(seen); if is_empty(hidden) || !is_solid(triangle) { return hidden; } (*progress).open ^= hidden; (*progress).solids++; if covers_disc(seen) { (*progress).occluder = Hit(0.0, instance, triangle); } return vec2u(0u); }
fn misses_disc(seen: Projection) -> bool { return holds_disc(-seen.edges[0]) | holds_disc(-seen.edges[1]) | holds_disc(-seen.edges[2]) | holds_disc(-seen.nearer); }
fn must_be_short(entry: u32) -> bool { return (atomicLoad(&masks[entry_word(entry) + 1u]) & IF_SHORT) != 0u; }
fn nearest_alpha(first: u32, size: vec2u, uv: vec2f, flags: u32) -> f32 { let wrap = vec2u(flags, flags >> WRAP_BITS) & vec2u(WRAP_MIRROR | WRAP_CLAMP); let period = select(vec2f(1.0), vec2f(2.0), wrap == vec2u(WRAP_MIRROR)); let frequency = select(1.0 / period, vec2f(0.0), wrap == vec2u(WRAP_CLAMP)); let repeated = uv - period * floor(uv * frequency); let fold = select(vec2f(1e30), vec2f(2.0), wrap == vec2u(WRAP_MIRROR)); let at = min(vec2u(min(repeated, fold - repeated) * vec2f(size)), size - 1u); return alpha_texel(first + size.x * at.y + at.x); }
fn no_filters() -> Filters { return Filters(vec3f(1.0), Filter(), Filter()); }
fn occluder_texel(at: vec2u, light: u32) -> vec2u { let tile = at / OCCLUDER_TILE_SIDE; let entry = (((tile.x + (tile.y << 12u)) * 2654435761u) >> 8u) + light; return vec2u(2u * (entry % OCCLUDERS_A_ROW), (entry / OCCLUDERS_A_ROW) & (textureDimensions(occluder_cache).y - 1u)); }
fn origin_towards(light: Light, receiver: Receiver) -> vec3f { return ray_origin(receiver, incident(light, receiver.position).towards); }
fn pack_tint(tint: vec3f) -> u32 { let fields = vec3u(saturate(tint) * f32(FULL_TINT) + 0.5) << TINT_SHIFTS; return fields.r | fields.g | fields.b; }
fn pack_visibility(bits: u32, slot: u32, visibility: f32) -> u32 { return u32(visibility * f32(all_visible(bits)) + 0.5) << (slot * bits % 32u); }
fn pass_through(progress: ptr<function, Progress>, triangle: u32, seen: Projection, hidden: vec2u) { let material = triangles[triangle].material; let flags = material_flags(material) & (SHADOWLESS | TRANSLUCENT); if flags == 0u { (*progress).open ^= samples_on_solid(triangle, material, seen, hidden); } else if FILTERS_LIGHT && flags == TRANSLUCENT { let weights = weights_towards(seen, spiral_at(first_sample(hidden))); let transmittance = transmittance_at(triangle, material, weights); (*progress).filters = with_filter((*progress).filters, hidden, transmittance, (*progress).open); } }
fn place_in_tile(at: vec2u) -> u32 { return TILE_SIDE * (at.y % TILE_SIDE) + at.x % TILE_SIDE; }
fn position_in_object(object_from_world: array<vec4f, 3>, position: vec3f) -> vec3f { return times(object_from_world, position - translation(object_from_world)); }
fn project(triangle: u32, cone: LocalCone, length: f32) -> Projection { let corners = triangles[triangle]; let a = (corners.a - cone.apex) * cone.to_cone; let b = (corners.b - cone.apex) * cone.to_cone; let c = (corners.c - cone.apex) * cone.to_cone; let normal = cross(b - a, c - a); let height = dot(cross(corners.b - corners.a, corners.c - corners.a), corners.a - cone.apex) * cone.volume_scale; let side = sign(height); let nearer = normal * side - vec3f(0.0, 0.0, max(abs(height) / length, f32(height == 0.0))); return Projection(mat3x3f(cross(b, c), cross(c, a), cross(a, b)) * side, nearer); }
fn queue_length() -> u32 { return min(atomicLoad(&masks[length_word()]), atomicLoad(&masks[capacity_word()])); }
fn queued_task(entry: u32) -> Task { let receiver = atomicLoad(&masks[entry_word(entry)]); let slot = atomicLoad(&masks[entry_word(entry) + 1u]) & (IF_SHORT - 1u); return task_at(vec2u(receiver % frame.size.x, receiver / frame.size.x), slot); }
fn ray_origin(receiver: Receiver, towards: vec3f) -> vec3f { let facing = dot(receiver.normal, towards); let share = select(saturate(1.0 - facing / GRAZING), f32(facing < 0.0), receiver.bulge < 0.0); return receiver.position + receiver.normal * (receiver.bulge * share); }
fn receiver_at(at: vec2u) -> Receiver { let stored = positions[receiver_index(at)]; let shape = textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0); let in_air = MAY_LACK_NORMALS && stored.normal == NO_NORMAL; let normal = select(unpack_normal(stored.normal), vec3f(0.0), in_air); let smooth_normal = select(unpack_normal(shape.x), vec3f(0.0), in_air); var fade_threshold = 0.0; if HAS_RESIDUAL { fade_threshold = textureLoad(fade_thresholds, receiver_texel(at), 0).x; } return Receiver(stored.position, normal, smooth_normal, bitcast<f32>(shape.y), shape.z, fade_threshold); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn sample_count(samples: vec2u) -> f32 { return f32(countOneBits(samples.x) + countOneBits(samples.y)); }
fn samples_behind(seen: Projection) -> vec2u { return samples_in(seen.edges[0]) & samples_in(seen.edges[1]) & samples_in(seen.edges[2]) & samples_in(seen.nearer); }
fn samples_cut_off(seen: Projection) -> vec2u { let nearer = seen.nearer * select(1.0, -1.0, seen.nearer.z < 0.0); let across = transpose(seen.edges); let x = nearer.z * across[0] - nearer.x * across[2]; let y = nearer.z * across[1] - nearer.y * across[2]; let margins = TABLE_ROUNDING * (abs(x) + abs(y)); let beyond = vec3f(0.0, 0.0, select(TABLE_ROUNDING * length(nearer.xy), 0.0, seen.nearer.z < 0.0)) - nearer; let sides = transpose(mat3x3f(x, y, margins)); return samples_in(beyond) & samples_in(sides[0]) & samples_in(sides[1]) & samples_in(sides[2]); }
fn samples_in(half_plane: vec3f) -> vec2u { let is_flipped = half_plane.y < 0.0 || (half_plane.y == 0.0 && half_plane.x < 0.0); let upright = select(half_plane, -half_plane, is_flipped); let taxicab = max(abs(upright.x) + upright.y, 1e-36); let scaled = upright / taxicab; let place = vec2f(scaled.z * inverseSqrt(max(dot(scaled.xy, scaled.xy), 1e-12)), scaled.x); let steps = 0.5 * f32(HALF_PLANES_A_SIDE - 1u); let samples = textureLoad(half_planes, vec2u((clamp(place, vec2f(-1.0), vec2f(1.0)) + 1.0) * steps + 0.5), 0).xy; return samples ^ vec2u(select(0u, NONE, is_flipped)); }
fn samples_on_solid(triangle: u32, material: u32, seen: Projection, samples: vec2u) -> vec2u { let map = alpha_map(triangle, material); let cutoff = load_material(material).alpha_cutoff; let normal = seen.edges[0] + seen.edges[1] + seen.edges[2]; let planes = map.corners * transpose(seen.edges); let center = planes[2] / normal.z; let along_x = (planes[0] - center * normal.x) / normal.z; let along_y = (planes[1] - center * normal.y) / normal.z; let extent = (abs(along_x) + abs(along_y)) * vec3f(vec2f(map.size), 1.0); let most_change = 2.0 * (extent.x + extent.y + extent.z); let radius = 0.5 * length(extent.xy); var solid = vec2u(0u); if HAS_ALPHA_TEXTURES && map.size.x != 0u && radius > UNFILTERED_RADIUS { for (var first = 0u; first < DISC_SAMPLES; first += 8u) { let half = vec2u(vec2u(first / 32u) == vec2u(0u, 1u)); if is_empty(samples & (half * (255u << (first % 32u)))) { continue; } var eight = 0u; for (var index = 0u; index < 8u; index++) { let towards = vec3f(spiral_at(first + index), 1.0); let point = planes * towards / dot(normal, towards); eight |= u32(point.z * nearest_alpha(map.address, map.size, point.xy, map.flags) >= cutoff) << index; } solid |= half * (eight << (first % 32u)); } return samples & solid; } for (var left = samples; !is_empty(left); ) { let weights = weights_towards(seen, spiral_at(first_sample(left))); let alpha = alpha_in(map, weights); let rest = select(without_first(left), vec2u(0u), abs(alpha - cutoff) > most_change); solid |= select(vec2u(0u), left ^ rest, alpha >= cutoff); left = rest; } return solid; }
fn shadow_ray(position: vec3f, arriving: Incident) -> Ray { let slack = 4e-6 * (greatest(abs(position)) + arriving.distance); return Ray(position, arriving.towards, arriving.distance - slack); }
fn slots_a_word() -> u32 { return 32u >> firstTrailingBit(frame.mask_bits); }
fn spiral_at(index: u32) -> vec2f { let pair = disc_points[index / 2u]; return select(pair.xy, pair.zw, index % 2u == 1u); }
fn task_at(at: vec2u, first_slot: u32) -> Task { var task: Task; task.at = at; let mask = mask_of(task.at); task.first_word = mask.x; task.plane_words = TILE_RECEIVERS * mask.y; task.first_slot = first_slot; task.end_slot = min(task.first_slot + params.slots, mask.y * slots_a_word()); if all(task.at < frame.size) && task.first_slot < task.end_slot { task.receiver = receiver_at(task.at); task.list = list_of(task.at).x; task.list_length = list_of(task.at).y; } return task; }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn tile_index(tile: vec2u, width: u32) -> u32 { return tile.y * ((width + TILE_SIDE - 1u) / TILE_SIDE) + tile.x; }
fn tile_span_index(tile: vec2u) -> u32 { return frame.first_tile_span + tile_index(tile, frame.size.x); }
fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f { return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v)); }
fn tint_texel(map: AlphaMap, weights: vec2f, material_flags: u32) -> vec3f { var texel = vec3f(0.0); for (var channel = 0u; channel < 3u; channel++) { let first = map.address + (channel + 1u) * map.size.x * map.size.y; let value = bilinear_alpha(first, map.size, interpolated(map.corners, weights).xy, map.flags); texel = select(texel, vec3f(value), vec3u(channel) == vec3u(0u, 1u, 2u)); } let decoded = select(pow((texel + 0.055) / 1.055, vec3f(2.4)), texel / 12.92, texel <= vec3f(0.04045)); return select(texel, decoded, (material_flags & SRGB_TINT) != 0u); }
fn trace_cone(cone: Cone, layers: u32, risen: vec2u, most_steps: i32) -> ConePassage { var progress = Progress(risen, no_filters(), Hit(0.0, NONE, NONE), 0u); let length = length_of(cone); var slabs = cone_slabs(cone.axis.origin, cone.axis.direction, cone.radii, length); var local: LocalCone; var child = select(frame.bvh_root, NONE, length <= 0.0); var height = 0u; var instance = NONE; var entered = NONE; var steps_left = most_steps; while ((child != NONE || height != 0u) && !is_empty(progress.open) && steps_left > 0) { var pending = NONE; var hidden = vec2u(0u); for (var turn = 0u; (turn < LEAVES_A_ROUND) & (pending == NONE) & ((child != NONE) | (height != 0u)) & !is_empty(progress.open); turn++) { if child == NONE { if height == entered { slabs = cone_slabs(cone.axis.origin, cone.axis.direction, cone.radii, length); entered = NONE; } height--; child = node_stack[height]; } if child >= ITEM { instance = child - ITEM; child = NONE; if (instances[instance].flags & layers) != 0u { let rows = instances[instance].object_from_world; local = cone_in(instance, cone); let radii = mat2x3f(times(rows, cone.radii[0]), times(rows, cone.radii[1])); slabs = cone_slabs(local.apex, times(rows, cone.axis.direction), radii, length); child = instances[instance].root; entered = height; } } for (var node = 0u; (node < NODES_A_LEAF) & (child < LEAF); node++) { let met = children_in_cone(child, slabs, length); steps_left--; child = met.w; if met.z != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.z; } if met.y != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.y; } if met.x != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.x; } if (child == NONE) & (height != 0u) & (height != entered) { height--; child = node_stack[height]; } } while ((child >= LEAF) & (child < ITEM) & (pending == NONE)) { let triangle = ((child - LEAF) >> 2u) + (child & 3u); child = select(child - 1u, NONE, (child & 3u) == 0u); steps_left -= STEPS_A_TRIANGLE; hidden = meet_cone(&progress, instance, triangle, local, length); pending = select(triangle, NONE, is_empty(hidden)); } } if TESTS_MATERIALS && pending != NONE { steps_left -= select(0, STEPS_A_CUT_OUT, (material_flags(triangles[pending].material) & MASKED) != 0u); if steps_left > 0 { pass_through(&progress, pending, project(pending, local, length), hidden); } } } let is_stray = progress.solids >= SOLIDS_ROUND_A_CORNER && is_empty(without_first(progress.open)) && sample_count(risen) > 0.5 * f32(DISC_SAMPLES); let light = filtered_light(progress.filters, select(progress.open, vec2u(0u), is_stray)) / max(sample_count(risen), 1.0); return ConePassage(Passage(progress.occluder, light), steps_left > 0 || is_empty(progress.open)); }
fn translation(rows: array<vec4f, 3>) -> vec3f { return vec3f(rows[0].w, rows[1].w, rows[2].w); }
fn transmission_of(flags: u32) -> f32 { return f32(flags >> TRANSMISSION_SHIFT) / 65535.0; }
fn transmittance_at(triangle: u32, material_index: u32, weights: vec2f) -> vec3f { let material = load_material(material_index); let map = alpha_map(triangle, material_index); let alpha = alpha_in(map, weights); let is_hole = (material.flags & MASKED) != 0u && alpha < material.alpha_cutoff; let coverage = select(f32(!is_hole), saturate(alpha), (material.flags & BLENDED) != 0u); let v = vertices_of(triangle); let colors = mat3x3f(vertex_color(v[0]).rgb, vertex_color(v[1]).rgb, vertex_color(v[2]).rgb); var color = material.base_color.rgb * interpolated(colors, weights); if TINTS_LIGHT && HAS_ALPHA_TEXTURES && (material.flags & HAS_TINT_TEXELS) != 0u { color *= tint_texel(map, weights, material.flags); } return mix(vec3f(1.0), saturate(color) * (transmission_of(material.flags) * saturate(1.0 - material.metallic)), coverage); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn unpack_tint(code: u32) -> vec3f { return vec3f((vec3u(code) >> TINT_SHIFTS) & vec3u(FULL_TINT)) / f32(FULL_TINT); }
fn uv_vector(used: TextureUse, sets: vec4f) -> vec2f { let uv = select(sets.xy, sets.zw, (used.flags & SECOND_UV) != 0u); return used.linear.xy * uv.x + used.linear.zw * uv.y; }
fn vertex_color(vertex: Vertex) -> vec4f { return vec4f(unpack2x16unorm(vertex.color.x), unpack2x16unorm(vertex.color.y)); }
fn vertices_of(triangle: u32) -> array<Vertex, 3> { let indices = textureLoad(corners, texel_of(triangle), 0); return array(load_vertex(indices.x), load_vertex(indices.y), load_vertex(indices.z)); }
fn weights_towards(seen: Projection, point: vec2f) -> vec2f { let weights = max(vec3f(point, 1.0) * seen.edges, vec3f(1e-36)); return weights.yz / (weights.x + weights.y + weights.z); }
fn with_filter(old: Filters, samples: vec2u, transmittance: vec3f, open: vec2u) -> Filters { var filters = old; let added = Filter(samples, pack_tint(transmittance)); if all(samples == open) { filters.of_all *= transmittance; } else if can_take(old.first, added, open) { filters.first = Filter(old.first.samples | samples, added.tint); } else if can_take(old.second, added, open) { filters.second = Filter(old.second.samples | samples, added.tint); } else { filters.of_all *= mix(vec3f(1.0), transmittance, sample_count(samples) / sample_count(open)); } if is_empty(open & ~filters.first.samples) { filters.of_all *= unpack_tint(filters.first.tint); filters.first = Filter(); } if is_empty(open & ~filters.second.samples) { filters.of_all *= unpack_tint(filters.second.tint); filters.second = Filter(); } return filters; }
fn without_first(samples: vec2u) -> vec2u { return samples & (samples - vec2u(1u, u32(samples.x == 0u))); }
fn word_at(task: Task, slot: u32) -> u32 { return task.first_word + TILE_RECEIVERS * word_of_slot(frame.mask_bits, slot); }
fn word_of_slot(bits: u32, slot: u32) -> u32 { return slot * bits / 32u; }
fn wrapped(texel: f32, size: f32, wrap: u32) -> u32 { var inside = texel; if wrap != WRAP_CLAMP { let period = select(size, 2.0 * size, wrap == WRAP_MIRROR); inside -= period * floor((texel + 0.5) / period); inside = min(inside, 2.0 * size - 1.0 - inside); } return u32(clamp(inside, 0.0, size - 1.0)); }
fn zenith_of(receiver: Receiver, towards: vec3f) -> vec3f { let when_behind = select(receiver.smooth_normal, -receiver.normal, receiver.bulge < 0.0); return select(when_behind, receiver.normal, dot(receiver.normal, towards) > 0.0); }
override FILTERS_LIGHT: bool;
override HAS_ALPHA_TEXTURES: bool;
override HAS_RESIDUAL: bool;
override MAY_LACK_NORMALS: bool;
override TESTS_MATERIALS: bool;
override TINTS_LIGHT: bool;
struct AlphaMap { corners: mat3x3f, address: u32, size: vec2u, flags: u32 }
struct Cone { axis: Ray, radii: mat2x3f }
struct ConePassage { passage: Passage, is_finished: bool }
struct ConeSlabs { enter_inverse: vec3f, enter_shift: vec3f, leave_inverse: vec3f, leave_shift: vec3f, near: vec3u }
struct Filter { samples: vec2u, tint: u32 }
struct Filters { of_all: vec3f, first: Filter, second: Filter }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32 }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct Hit { distance: f32, instance: u32, triangle: u32 }
struct Incident { towards: vec3f, distance: f32, lux: vec3f }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct LocalCone { apex: vec3f, to_cone: mat3x3f, volume_scale: f32 }
struct Material { base_color: vec4f, emission: vec3f, flags: u32, metallic: f32, roughness: f32, specular: f32, normal_scale: f32, occlusion_strength: f32, alpha_cutoff: f32, alpha_address: u32, alpha_size: u32, reflectance: vec3f, clearcoat: f32, sheen_color: vec3f, sheen_roughness: f32, clearcoat_roughness: f32, clearcoat_normal_scale: f32, textures: array<TextureUse, TEXTURE_USES> }
struct Node { planes: array<vec4f, 6>, children: vec4u, parent: u32, first_triangle_below: u32, triangles_below: u32 }
struct PackedReceiver { position: vec3f, normal: u32 }
struct Passage { occluder: Hit, light: vec3f }
struct Progress { open: vec2u, filters: Filters, occluder: Hit, solids: u32 }
struct Projection { edges: mat3x3f, nearer: vec3f }
struct Ray { origin: vec3f, direction: vec3f, length: f32 }
struct ReachParams { first_row: u32, slots: u32, rows: u32, spacing: u32 }
struct Receiver { position: vec3f, normal: vec3f, smooth_normal: vec3f, bulge: f32, layers: u32, fade_threshold: f32 }
struct Task { at: vec2u, receiver: Receiver, list: u32, list_length: u32, first_word: u32, plane_words: u32, first_slot: u32, end_slot: u32 }
struct TextureUse { linear: vec4f, offset: vec2f, image: u32, flags: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
struct Vertex { uvs: vec4f, normal: u32, tangent: u32, color: vec2u }
var<private> node_stack: array<u32, 110>;
