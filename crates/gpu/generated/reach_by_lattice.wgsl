@compute @workgroup_size(8, 8) fn reach_by_lattice(@builtin(global_invocation_id) id: vec3u) { let at = params.spacing * id.xy + vec2u(0u, TILE_SIDE * params.first_row); let is_coarser = params.spacing < COARSEST_SPACING && all(id.xy % 2u == vec2u(0u)); if is_coarser || any(at >= frame.size) || at.y >= TILE_SIDE * (params.first_row + params.rows) { return; } let task = task_at(at, 0u); if task.list_length == 0u { return; } let around = neighbours_of(task); for (var slot = 0u; slot < min(task.end_slot, task.list_length); slot++) { let index = light_in_slot(task, slot); let light = lights[index]; if !(LATTICE_TAKES_HARD || is_soft(light)) || !faces(light, task.receiver) { continue; } if !casts_shadow(light) { add_visibility(task, slot, vec3f(1.0)); continue; } let is_cone = HAS_SOFT_LIGHTS && is_soft(light); let radius = select(0.0, radius_in_pixels(light, task.receiver.position), is_cone); let is_wide = radius >= WIDE_PIXELS; let may_blend = around.are_usable && (params.spacing == 1u || radius >= SMOOTH_PIXELS); if may_blend && add_mean(task, slot, around, select(0.0, MOST_SPREAD, is_wide)) { continue; } if is_cone && !cache_blocks_cone(task, index) { put_off(task, slot, BY_CONE | select(IF_SHORT, 0u, is_wide && params.spacing > 1u)); } else if !is_cone && !cache_blocks_ray(task, index) { put_off(task, slot, BY_RAY); } } }
@group(0) @binding(0) var alpha_texels: texture_2d_array<f32>;
@group(0) @binding(1) var corners: texture_2d<u32>;
@group(0) @binding(2) var fade_thresholds: texture_2d<f32>;
@group(0) @binding(4) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(9) var materials: texture_2d<u32>;
@group(0) @binding(11) var occluder_cache: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(15) var vertices: texture_2d<u32>;
@group(0) @binding(6) var<storage, read> light_ids: array<u32>;
@group(0) @binding(8) var<storage, read_write> masks: array<atomic<u32>>;
@group(0) @binding(12) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(13) var<storage, read> spans: array<vec2u>;
@group(0) @binding(5) var<storage> instances: array<GpuInstance>;
@group(0) @binding(7) var<storage> lights: array<Light>;
@group(0) @binding(10) var<storage> nodes: array<Node>;
@group(0) @binding(14) var<storage> triangles: array<Triangle>;
@group(0) @binding(3) var<uniform> frame: Frame;
@group(0) @binding(16) var<uniform> params: ReachParams;
const ALL_LAYERS = 255u;
const ALPHA_SIDE = 4096u;
const ANY_CASTER = 0u;
const ANY_CASTER_PAST_FILTERS = 2u;
const ANY_UNCUT_CASTER = 1u;
const BASE_COLOR = 0u;
const BLENDED = 32u;
const BY_CONE = 2147483648u;
const BY_RAY = 0u;
const CASTS_SHADOW = 131072u;
const COARSEST_SPACING = 4u;
const DIRECTIONAL = 65536u;
const DOUBLE_SIDED = 1u;
const GRAZING = 0.05;
const HAS_TINT_TEXELS = 64u;
const IF_SHORT = 1073741824u;
const LEAST_COSINE = 0.7;
const MASKED = 2u;
const MATERIAL_TEXELS = 31u;
const MOST_DISTANCE = 16.0;
const MOST_HEIGHT = 1.0;
const MOST_SPREAD = 0.4;
const NEAREST_SOLID = 3u;
const NEAREST_TRANSLUCENT = 4u;
const NORMAL_BIAS = 2147450879u;
const NO_NORMAL = 4294934527u;
const OCCLUDERS_A_ROW = 2048u;
const OCCLUDER_TILE_SIDE = 16u;
const RECEIVER_TEXTURE_ROWS = 8192u;
const SECOND_UV = 32u;
const SHADOWLESS = 16u;
const SHAPE_LAYER = 1u;
const SMOOTH = 16u;
const SMOOTH_PIXELS = 2.0;
const SRGB_TINT = 128u;
const TEXEL_ARRAY_WIDTH = 8192u;
const TEXTURE_USES = 12u;
const TIE = 4e-6;
const TILE_RECEIVERS = TILE_SIDE * TILE_SIDE;
const TILE_SIDE = 8u;
const TRANSLUCENT = 4u;
const TRANSMISSION_SHIFT = 16u;
const VERTEX_TEXELS = 2u;
const WELL_INSIDE = -0.001;
const WIDE_PIXELS = 1.0;
const WORDS_AN_ENTRY = 2u;
const WRAP_BITS = 2u;
const WRAP_CLAMP = 2u;
const WRAP_MIRROR = 1u;
fn add_mean(task: Task, slot: u32, around: Neighbours, spread: f32) -> bool { let a = visibility_at(around.tasks[0], task, slot); let b = visibility_at(around.tasks[1], task, slot); let c = visibility_at(around.tasks[2], task, slot); let d = visibility_at(around.tasks[3], task, slot); let agree = greatest(max(max(a, b), max(c, d)) - min(min(a, b), min(c, d))) <= spread; if agree { add_visibility(task, slot, 0.25 * (a + b + c + d)); } return agree; }
fn add_visibility(task: Task, slot: u32, visibility: vec3f) { if all(visibility == vec3f(0.0)) { return; } let at = word_at(task, slot); atomicOr(&masks[at], pack_visibility(frame.mask_bits, slot, visibility.g)); if TINTS_LIGHT { atomicOr(&masks[at + task.plane_words], pack_visibility(frame.mask_bits, slot, visibility.r)); atomicOr(&masks[at + 2u * task.plane_words], pack_visibility(frame.mask_bits, slot, visibility.b)); } }
fn all_visible(bits: u32) -> u32 { return (1u << bits) - 1u; }
fn alpha_at(triangle: u32, material: u32, weights: vec2f) -> f32 { return alpha_in(alpha_map(triangle, material), weights); }
fn alpha_in(map: AlphaMap, weights: vec2f) -> f32 { let point = interpolated(map.corners, weights); if HAS_ALPHA_TEXTURES && map.size.x != 0u { return point.z * bilinear_alpha(map.address, map.size, point.xy, map.flags); } return point.z; }
fn alpha_map(triangle: u32, material_index: u32) -> AlphaMap { let material = load_material(material_index); let v = vertices_of(triangle); var map = AlphaMap(mat3x3f(), material.alpha_address, vec2u(material.alpha_size & 65535u, material.alpha_size >> 16u), 0u); map.corners[0].z = material.base_color.a * vertex_color(v[0]).a; map.corners[1].z = material.base_color.a * vertex_color(v[1]).a; map.corners[2].z = material.base_color.a * vertex_color(v[2]).a; if HAS_ALPHA_TEXTURES && material.alpha_size != 0u { let used = load_texture_use(material_index, BASE_COLOR); map.flags = used.flags; map.corners[0] += vec3f(uv_vector(used, v[0].uvs) + used.offset, 0.0); map.corners[1] += vec3f(uv_vector(used, v[1].uvs) + used.offset, 0.0); map.corners[2] += vec3f(uv_vector(used, v[2].uvs) + used.offset, 0.0); } return map; }
fn alpha_texel(address: u32) -> f32 { let row = address / ALPHA_SIDE; return textureLoad(alpha_texels, vec2u(address % ALPHA_SIDE, row % ALPHA_SIDE), row / ALPHA_SIDE, 0).x; }
fn bilinear_alpha(first: u32, size: vec2u, uv: vec2f, flags: u32) -> f32 { let extent = vec2f(size); let at = uv * extent - 0.5; let corner = floor(at); let weight = select(step(vec2f(0.5), at - corner), at - corner, (flags & SMOOTH) != 0u); let wrap = vec2u(flags, flags >> WRAP_BITS) & vec2u(WRAP_MIRROR | WRAP_CLAMP); let left = wrapped(corner.x, extent.x, wrap.x); let right = wrapped(corner.x + 1.0, extent.x, wrap.x); let upper = first + size.x * wrapped(corner.y, extent.y, wrap.y); let lower = first + size.x * wrapped(corner.y + 1.0, extent.y, wrap.y); let top = mix(alpha_texel(upper + left), alpha_texel(upper + right), weight.x); return mix(top, mix(alpha_texel(lower + left), alpha_texel(lower + right), weight.x), weight.y); }
fn cache_blocks_cone(task: Task, light: u32) -> bool { let texel = occluder_texel(task.at, light); let instance = cached_instance(texel); let triangle = cached_triangle(texel); if instance >= frame.instances || !is_current(instance, triangle, caster_layers(lights[light])) { return false; } let cone = cone_of(task, light); return covers_disc(project(triangle, cone_in(instance, cone), length_of(cone))) && is_solid(triangle); }
fn cache_blocks_ray(task: Task, light: u32) -> bool { let texel = occluder_texel(task.at, light); let instance = cached_instance(texel); let triangle = cached_triangle(texel); return instance < frame.instances && occludes(instance, triangle, ray_of(task, light), caster_layers(lights[light])); }
fn cached_instance(texel: vec2u) -> u32 { return textureLoad(occluder_cache, texel).x; }
fn cached_triangle(texel: vec2u) -> u32 { return textureLoad(occluder_cache, texel + vec2u(1u, 0u)).x; }
fn capacity_word() -> u32 { return arrayLength(&masks) - 2u; }
fn caster_layers(light: Light) -> u32 { return (light.flags >> 8u) & ALL_LAYERS; }
fn casts_shadow(light: Light) -> bool { return (light.flags & CASTS_SHADOW) != 0u; }
fn cone_in(instance: u32, cone: Cone) -> LocalCone { let rows = instances[instance].world_from_object; let to_object = mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz); let radii = cone.radii * (1.0 / dot(cone.radii[0], cone.radii[0])); let apex = position_in_object(instances[instance].object_from_world, cone.axis.origin); let to_cone = to_object * mat3x3f(radii[0], radii[1], cone.axis.direction); return LocalCone(apex, to_cone, determinant(to_cone)); }
fn cone_of(task: Task, light: u32) -> Cone { let apex = origin_towards(lights[light], task.receiver); return cone_to(lights[light], apex, incident(lights[light], apex)); }
fn cone_to(light: Light, position: vec3f, arriving: Incident) -> Cone { let widest_sun = 1.5; let slope = select(light.radius / arriving.distance, tan(min(light.radius, widest_sun)), is_directional(light)); let askew = vec3f(0.31, 0.17, 0.93); let across = normalize(cross(arriving.towards, askew) + vec3f(1e-9, 0.0, 0.0)); return Cone(shadow_ray(position, arriving), mat2x3f(across, cross(arriving.towards, across)) * clamp(slope, 1e-6, 1000000.0)); }
fn cosine_on(normal: vec3f, towards: vec3f) -> f32 { return select(dot(normal, towards), 1.0, MAY_LACK_NORMALS && all(normal == vec3f(0.0))); }
fn counts(triangle: u32, weights: vec2f, distance: f32, front: bool, wanted: u32) -> bool { if !TESTS_MATERIALS && (front || is_for_shadow(wanted)) { return true; } let material = triangles[triangle].material; let flags = material_flags(material); if !is_for_shadow(wanted) && !front && (flags & DOUBLE_SIDED) == 0u { return false; } if !TESTS_MATERIALS { return true; } if FILTERS_LIGHT && wanted == ANY_CASTER_PAST_FILTERS && (flags & (TRANSLUCENT | SHADOWLESS)) == TRANSLUCENT { return filter_light(triangle, material, weights, distance); } if wanted == NEAREST_SOLID && (flags & TRANSLUCENT) != 0u { nearest_veil = min(nearest_veil, distance); } if ((flags & TRANSLUCENT) != 0u) != (wanted == NEAREST_TRANSLUCENT) || (is_for_shadow(wanted) && (flags & SHADOWLESS) != 0u) { return false; } return (flags & MASKED) == 0u || (wanted != ANY_UNCUT_CASTER && !cut_out(triangle, material, weights)); }
fn covers_disc(seen: Projection) -> bool { return holds_disc(seen.edges[0]) & holds_disc(seen.edges[1]) & holds_disc(seen.edges[2]) & holds_disc(seen.nearer); }
fn cut_out(triangle: u32, material: u32, weights: vec2f) -> bool { return alpha_at(triangle, material, weights) < load_material(material).alpha_cutoff; }
fn cutoff_weight(light: Light, arriving: Incident, cosine: f32) -> f32 { let lux = greatest(arriving.lux) * cosine; if (frame.cutoff_lux > 0.0) & !is_directional(light) { return saturate(lux / frame.cutoff_lux - 1.0); } return f32(lux > 0.0); }
fn entry_word(entry: u32) -> u32 { return capacity_word() - WORDS_AN_ENTRY * (entry + 1u); }
fn faces(light: Light, receiver: Receiver) -> bool { return weight_at(receiver, light, incident(light, receiver.position)) > 0.0 && (light.flags & receiver.layers) != 0u; }
fn fade_weight(light: Light, arriving: Incident, fade_threshold: f32) -> f32 { if fade_threshold > 0.0 && may_fade(light) { return saturate(greatest(arriving.lux) / fade_threshold - 1.0); } return 1.0; }
fn filter_light(triangle: u32, material: u32, weights: vec2f, distance: f32) -> bool { if abs(distance - filter_distance) > TIE * distance { passed_light *= transmittance_at(triangle, material, weights); filter_distance = distance; } return all(passed_light == vec3f(0.0)); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn holds_disc(half_plane: vec3f) -> bool { return half_plane.z * abs(half_plane.z) > dot(half_plane.xy, half_plane.xy); }
fn incident(light: Light, position: vec3f) -> Incident { if is_directional(light) { return Incident(-light.direction, 1e30, light.emitted); } let offset = light.position - position; let squared = max(dot(offset, offset), 1e-30); let over_distance = inverseSqrt(squared); let towards = offset * over_distance; let beyond = squared * light.inverse_range * light.inverse_range; let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale); let falloff = saturate(1.0 - beyond * beyond) * cone * cone / max(squared, 1e-8); return Incident(towards, squared * over_distance, light.emitted * falloff); }
fn interpolated(corners: mat3x3f, weights: vec2f) -> vec3f { return corners[0] + (corners[1] - corners[0]) * weights.x + (corners[2] - corners[0]) * weights.y; }
fn is_current(instance: u32, triangle: u32, layers: u32) -> bool { if (instances[instance].flags & layers) == 0u { return false; } let root = &nodes[instances[instance].root]; return triangle - (*root).first_triangle_below < (*root).triangles_below; }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn is_for_shadow(wanted: u32) -> bool { return wanted <= ANY_CASTER_PAST_FILTERS; }
fn is_on_surface(task: Task, neighbour: Task) -> bool { let spacing = f32(params.spacing) * pixel_size_at(task.receiver.position); let offset = neighbour.receiver.position - task.receiver.position; let is_near = abs(dot(offset, task.receiver.normal)) <= MOST_HEIGHT * spacing && length(offset) <= MOST_DISTANCE * spacing; return neighbour.list_length > 0u && is_near && dot(neighbour.receiver.normal, task.receiver.normal) >= LEAST_COSINE; }
fn is_soft(light: Light) -> bool { return light.radius > 0.0 && casts_shadow(light); }
fn is_solid(triangle: u32) -> bool { return !TESTS_MATERIALS || (material_flags(triangles[triangle].material) & (MASKED | SHADOWLESS | TRANSLUCENT)) == 0u; }
fn length_of(cone: Cone) -> f32 { return min(cone.axis.length, frame.scene_radius + length(cone.axis.origin)); }
fn length_word() -> u32 { return arrayLength(&masks) - 1u; }
fn light_in_slot(task: Task, slot: u32) -> u32 { return light_ids[task.list + slot]; }
fn list_of(at: vec2u) -> vec2u { return spans[receiver_index(at)]; }
fn lit_layers(light: Light) -> u32 { return light.flags & ALL_LAYERS; }
fn load_material(index: u32) -> Material { let second = material_texel(index, 1u); let third = bitcast<vec4f>(material_texel(index, 2u)); let fourth = material_texel(index, 3u); var material: Material; material.base_color = bitcast<vec4f>(material_texel(index, 0u)); material.emission = bitcast<vec3f>(second.xyz); material.flags = second.w; material.metallic = third.x; material.roughness = third.y; material.specular = third.z; material.normal_scale = third.w; material.occlusion_strength = bitcast<f32>(fourth.x); material.alpha_cutoff = bitcast<f32>(fourth.y); material.alpha_address = fourth.z; material.alpha_size = fourth.w; let fifth = bitcast<vec4f>(material_texel(index, 4u)); let sixth = bitcast<vec4f>(material_texel(index, 5u)); let seventh = bitcast<vec4f>(material_texel(index, 6u)); material.reflectance = fifth.xyz; material.clearcoat = fifth.w; material.sheen_color = sixth.xyz; material.sheen_roughness = sixth.w; material.clearcoat_roughness = seventh.x; material.clearcoat_normal_scale = seventh.y; return material; }
fn load_texture_use(material: u32, which: u32) -> TextureUse { let first = MATERIAL_TEXELS - 2u * (TEXTURE_USES - which); let rest = material_texel(material, first + 1u); return TextureUse(bitcast<vec4f>(material_texel(material, first)), bitcast<vec2f>(rest.xy), rest.z, rest.w); }
fn load_vertex(index: u32) -> Vertex { let uvs = textureLoad(vertices, texel_of(VERTEX_TEXELS * index), 0); let rest = textureLoad(vertices, texel_of(VERTEX_TEXELS * index + 1u), 0); return Vertex(bitcast<vec4f>(uvs), rest.x, rest.y, rest.zw); }
fn mask_of(at: vec2u) -> vec2u { return spans[tile_span_index(at / TILE_SIDE)] + vec2u(place_in_tile(at), 0u); }
fn material_flags(index: u32) -> u32 { return material_texel(index, 1u).w; }
fn material_texel(material: u32, texel: u32) -> vec4u { return textureLoad(materials, texel_of(MATERIAL_TEXELS * material + texel), 0); }
fn may_fade(light: Light) -> bool { return !is_directional(light) && lit_layers(light) == ALL_LAYERS; }
fn meet(triangle: u32, edge: f32, origin: vec3f, direction: vec3f, after: f32, length: f32, wanted: u32) -> f32 { let a = triangles[triangle].a; let ab = triangles[triangle].b - a; let ac = triangles[triangle].c - a; let normal = cross(ab, ac); let swept = cross(origin - a, direction); let facing = -dot(normal, direction); let solved = vec3f(dot(ac, swept), -dot(ab, swept), dot(normal, origin - a)) * (1.0 / facing); let inside = solved.x >= -edge && solved.y >= -edge && solved.x + solved.y <= 1.0 + edge; if inside && solved.z > after && solved.z <= length && counts(triangle, solved.xy, solved.z, facing > 0.0, wanted) { return solved.z; } return -1.0; }
fn neighbours_of(task: Task) -> Neighbours { var around: Neighbours; let step = task.at & vec2u(params.spacing); let end = min(frame.size, vec2u(frame.size.x, TILE_SIDE * (params.first_row + params.rows))); if params.spacing < COARSEST_SPACING && all(task.at + step < end) { let low = task.at - step; let high = task.at + step; around.tasks = array(task_at(low, 0u), task_at(vec2u(high.x, low.y), 0u), task_at(vec2u(low.x, high.y), 0u), task_at(high, 0u)); around.are_usable = is_on_surface(task, around.tasks[0]) & is_on_surface(task, around.tasks[1]) & is_on_surface(task, around.tasks[2]) & is_on_surface(task, around.tasks[3]); } return around; }
fn occluder_texel(at: vec2u, light: u32) -> vec2u { let tile = at / OCCLUDER_TILE_SIDE; let entry = (((tile.x + (tile.y << 12u)) * 2654435761u) >> 8u) + light; return vec2u(2u * (entry % OCCLUDERS_A_ROW), (entry / OCCLUDERS_A_ROW) & (textureDimensions(occluder_cache).y - 1u)); }
fn occludes(instance: u32, triangle: u32, ray: Ray, layers: u32) -> bool { if !is_current(instance, triangle, layers) { return false; } let rows = instances[instance].object_from_world; let origin = position_in_object(rows, ray.origin); return meet(triangle, WELL_INSIDE, origin, times(rows, ray.direction), 0.0, ray.length, ANY_CASTER) > 0.0; }
fn origin_towards(light: Light, receiver: Receiver) -> vec3f { return ray_origin(receiver, incident(light, receiver.position).towards); }
fn pack_visibility(bits: u32, slot: u32, visibility: f32) -> u32 { return u32(visibility * f32(all_visible(bits)) + 0.5) << (slot * bits % 32u); }
fn pixel_size_at(position: vec3f) -> f32 { return frame.pixel_size * select(dot(frame.forward, position - frame.eye), 1.0, frame.orthographic != 0u); }
fn place_in_tile(at: vec2u) -> u32 { return TILE_SIDE * (at.y % TILE_SIDE) + at.x % TILE_SIDE; }
fn position_in_object(object_from_world: array<vec4f, 3>, position: vec3f) -> vec3f { return times(object_from_world, position - translation(object_from_world)); }
fn project(triangle: u32, cone: LocalCone, length: f32) -> Projection { let corners = triangles[triangle]; let a = (corners.a - cone.apex) * cone.to_cone; let b = (corners.b - cone.apex) * cone.to_cone; let c = (corners.c - cone.apex) * cone.to_cone; let normal = cross(b - a, c - a); let height = dot(cross(corners.b - corners.a, corners.c - corners.a), corners.a - cone.apex) * cone.volume_scale; let side = sign(height); let nearer = normal * side - vec3f(0.0, 0.0, max(abs(height) / length, f32(height == 0.0))); return Projection(mat3x3f(cross(b, c), cross(c, a), cross(a, b)) * side, nearer); }
fn put_off(task: Task, slot: u32, way: u32) { let entry = atomicAdd(&masks[length_word()], 1u); if entry < atomicLoad(&masks[capacity_word()]) { atomicStore(&masks[entry_word(entry)], receiver_index(task.at)); atomicStore(&masks[entry_word(entry) + 1u], slot | way); } }
fn radius_in_pixels(light: Light, position: vec3f) -> f32 { return select(light.radius / pixel_size_at(position), WIDE_PIXELS, is_directional(light)); }
fn ray_of(task: Task, light: u32) -> Ray { return ray_to(lights[light], task.receiver); }
fn ray_origin(receiver: Receiver, towards: vec3f) -> vec3f { let facing = dot(receiver.normal, towards); let share = select(saturate(1.0 - facing / GRAZING), f32(facing < 0.0), receiver.bulge < 0.0); return receiver.position + receiver.normal * (receiver.bulge * share); }
fn ray_to(light: Light, receiver: Receiver) -> Ray { let origin = origin_towards(light, receiver); return shadow_ray(origin, incident(light, origin)); }
fn receiver_at(at: vec2u) -> Receiver { let stored = positions[receiver_index(at)]; let shape = textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0); let in_air = MAY_LACK_NORMALS && stored.normal == NO_NORMAL; let normal = select(unpack_normal(stored.normal), vec3f(0.0), in_air); let smooth_normal = select(unpack_normal(shape.x), vec3f(0.0), in_air); var fade_threshold = 0.0; if HAS_RESIDUAL { fade_threshold = textureLoad(fade_thresholds, receiver_texel(at), 0).x; } return Receiver(stored.position, normal, smooth_normal, bitcast<f32>(shape.y), shape.z, fade_threshold); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn shadow_ray(position: vec3f, arriving: Incident) -> Ray { let slack = 4e-6 * (greatest(abs(position)) + arriving.distance); return Ray(position, arriving.towards, arriving.distance - slack); }
fn slots_a_word() -> u32 { return 32u >> firstTrailingBit(frame.mask_bits); }
fn stored_visibility(task: Task, slot: u32) -> vec3f { let at = word_at(task, slot); var visibility = vec3f(unpack_visibility(frame.mask_bits, slot, atomicLoad(&masks[at]))); if TINTS_LIGHT { visibility.r = unpack_visibility(frame.mask_bits, slot, atomicLoad(&masks[at + task.plane_words])); visibility.b = unpack_visibility(frame.mask_bits, slot, atomicLoad(&masks[at + 2u * task.plane_words])); } return visibility; }
fn task_at(at: vec2u, first_slot: u32) -> Task { var task: Task; task.at = at; let mask = mask_of(task.at); task.first_word = mask.x; task.plane_words = TILE_RECEIVERS * mask.y; task.first_slot = first_slot; task.end_slot = min(task.first_slot + params.slots, mask.y * slots_a_word()); if all(task.at < frame.size) && task.first_slot < task.end_slot { task.receiver = receiver_at(task.at); task.list = list_of(task.at).x; task.list_length = list_of(task.at).y; } return task; }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn tile_index(tile: vec2u, width: u32) -> u32 { return tile.y * ((width + TILE_SIDE - 1u) / TILE_SIDE) + tile.x; }
fn tile_span_index(tile: vec2u) -> u32 { return frame.first_tile_span + tile_index(tile, frame.size.x); }
fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f { return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v)); }
fn tint_texel(map: AlphaMap, weights: vec2f, material_flags: u32) -> vec3f { var texel = vec3f(0.0); for (var channel = 0u; channel < 3u; channel++) { let first = map.address + (channel + 1u) * map.size.x * map.size.y; let value = bilinear_alpha(first, map.size, interpolated(map.corners, weights).xy, map.flags); texel = select(texel, vec3f(value), vec3u(channel) == vec3u(0u, 1u, 2u)); } let decoded = select(pow((texel + 0.055) / 1.055, vec3f(2.4)), texel / 12.92, texel <= vec3f(0.04045)); return select(texel, decoded, (material_flags & SRGB_TINT) != 0u); }
fn translation(rows: array<vec4f, 3>) -> vec3f { return vec3f(rows[0].w, rows[1].w, rows[2].w); }
fn transmission_of(flags: u32) -> f32 { return f32(flags >> TRANSMISSION_SHIFT) / 65535.0; }
fn transmittance_at(triangle: u32, material_index: u32, weights: vec2f) -> vec3f { let material = load_material(material_index); let map = alpha_map(triangle, material_index); let alpha = alpha_in(map, weights); let is_hole = (material.flags & MASKED) != 0u && alpha < material.alpha_cutoff; let coverage = select(f32(!is_hole), saturate(alpha), (material.flags & BLENDED) != 0u); let v = vertices_of(triangle); let colors = mat3x3f(vertex_color(v[0]).rgb, vertex_color(v[1]).rgb, vertex_color(v[2]).rgb); var color = material.base_color.rgb * interpolated(colors, weights); if TINTS_LIGHT && HAS_ALPHA_TEXTURES && (material.flags & HAS_TINT_TEXELS) != 0u { color *= tint_texel(map, weights, material.flags); } return mix(vec3f(1.0), saturate(color) * (transmission_of(material.flags) * saturate(1.0 - material.metallic)), coverage); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn unpack_visibility(bits: u32, slot: u32, word: u32) -> f32 { return f32((word >> (slot * bits % 32u)) & all_visible(bits)) / f32(all_visible(bits)); }
fn uv_vector(used: TextureUse, sets: vec4f) -> vec2f { let uv = select(sets.xy, sets.zw, (used.flags & SECOND_UV) != 0u); return used.linear.xy * uv.x + used.linear.zw * uv.y; }
fn vertex_color(vertex: Vertex) -> vec4f { return vec4f(unpack2x16unorm(vertex.color.x), unpack2x16unorm(vertex.color.y)); }
fn vertices_of(triangle: u32) -> array<Vertex, 3> { let indices = textureLoad(corners, texel_of(triangle), 0); return array(load_vertex(indices.x), load_vertex(indices.y), load_vertex(indices.z)); }
fn visibility_at(neighbour: Task, task: Task, own_slot: u32) -> vec3f { var slot = own_slot; if neighbour.list != task.list { let light = light_in_slot(task, own_slot); slot = 0u; for (var count = neighbour.list_length; count > 1u; count -= count / 2u) { slot += select(0u, count / 2u, light_in_slot(neighbour, slot + count / 2u) <= light); } if light_in_slot(neighbour, slot) != light { return vec3f(0.0); } } return stored_visibility(neighbour, slot); }
fn weight_at(receiver: Receiver, light: Light, arriving: Incident) -> f32 { var weight = cutoff_weight(light, arriving, cosine_on(receiver.smooth_normal, arriving.towards)); if HAS_RESIDUAL { weight *= fade_weight(light, arriving, receiver.fade_threshold); } return weight; }
fn word_at(task: Task, slot: u32) -> u32 { return task.first_word + TILE_RECEIVERS * word_of_slot(frame.mask_bits, slot); }
fn word_of_slot(bits: u32, slot: u32) -> u32 { return slot * bits / 32u; }
fn wrapped(texel: f32, size: f32, wrap: u32) -> u32 { var inside = texel; if wrap != WRAP_CLAMP { let period = select(size, 2.0 * size, wrap == WRAP_MIRROR); inside -= period * floor((texel + 0.5) / period); inside = min(inside, 2.0 * size - 1.0 - inside); } return u32(clamp(inside, 0.0, size - 1.0)); }
override FILTERS_LIGHT: bool;
override HAS_ALPHA_TEXTURES: bool;
override HAS_RESIDUAL: bool;
override HAS_SOFT_LIGHTS: bool;
override LATTICE_TAKES_HARD: bool;
override MAY_LACK_NORMALS: bool;
override TESTS_MATERIALS: bool;
override TINTS_LIGHT: bool;
struct AlphaMap { corners: mat3x3f, address: u32, size: vec2u, flags: u32 }
struct Cone { axis: Ray, radii: mat2x3f }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32 }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct Incident { towards: vec3f, distance: f32, lux: vec3f }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct LocalCone { apex: vec3f, to_cone: mat3x3f, volume_scale: f32 }
struct Material { base_color: vec4f, emission: vec3f, flags: u32, metallic: f32, roughness: f32, specular: f32, normal_scale: f32, occlusion_strength: f32, alpha_cutoff: f32, alpha_address: u32, alpha_size: u32, reflectance: vec3f, clearcoat: f32, sheen_color: vec3f, sheen_roughness: f32, clearcoat_roughness: f32, clearcoat_normal_scale: f32, textures: array<TextureUse, TEXTURE_USES> }
struct Neighbours { tasks: array<Task, 4>, are_usable: bool }
struct Node { planes: array<vec4f, 6>, children: vec4u, parent: u32, first_triangle_below: u32, triangles_below: u32 }
struct PackedReceiver { position: vec3f, normal: u32 }
struct Projection { edges: mat3x3f, nearer: vec3f }
struct Ray { origin: vec3f, direction: vec3f, length: f32 }
struct ReachParams { first_row: u32, slots: u32, rows: u32, spacing: u32 }
struct Receiver { position: vec3f, normal: vec3f, smooth_normal: vec3f, bulge: f32, layers: u32, fade_threshold: f32 }
struct Task { at: vec2u, receiver: Receiver, list: u32, list_length: u32, first_word: u32, plane_words: u32, first_slot: u32, end_slot: u32 }
struct TextureUse { linear: vec4f, offset: vec2f, image: u32, flags: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
struct Vertex { uvs: vec4f, normal: u32, tangent: u32, color: vec2u }
var<private> filter_distance: f32;
var<private> nearest_veil: f32 = 3e38;
var<private> passed_light: vec3f;
