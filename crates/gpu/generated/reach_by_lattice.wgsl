@compute @workgroup_size(8, 8) fn reach_by_lattice(@builtin(global_invocation_id) id: vec3u) { let at = params.spacing * id.xy + vec2u(0u, TILE_SIDE * params.first_row); let is_coarser = params.spacing < COARSEST_SPACING && all(id.xy % 2u == vec2u(0u)); if is_coarser || any(at >= frame.size) || at.y >= TILE_SIDE * (params.first_row + params.rows) { return; } let task = task_at(at, 0u); if task.list_length == 0u { return; } let around = neighbours_of(task); for (var slot = 0u; slot < min(task.end_slot, task.list_length); slot++) { let index = light_in_slot(task, slot); let light = lights[index]; let is_taken = select(LATTICE_TAKES_HARD || is_soft(light), is_emitter(light) && is_soft(light), LATTICE_TAKES_EMITTERS); if !is_taken || !faces(light, task.receiver) { continue; } if !casts_shadow(light) { add_visibility(task, slot, vec3f(1.0)); continue; } let is_cone = HAS_SOFT_LIGHTS && is_soft(light); let leeway = leeway_for(task, around, light, is_cone); if leeway.may_blend && add_mean(task, slot, around, leeway.spread) { continue; } let is_blocked = (is_cone && cache_blocks_cone(task, index)) || (!is_cone && cache_blocks_ray(task, index)); if !is_blocked { put_off(task, slot, leeway.way_to_test); } } }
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
const ANGLE_SLACK = 0.001;
const ANY_CASTER = 0u;
const ANY_CASTER_PAST_FILTERS = 2u;
const ANY_SPREAD = 2.0;
const ANY_UNCUT_CASTER = 1u;
const BASE_COLOR = 0u;
const BLENDED = 32u;
const BLEND_BAND = 0.25;
const BY_CONE = 2147483648u;
const BY_RAY = 0u;
const CASTS_SHADOW = 131072u;
const COARSEST_SPACING = 4u;
const DIRECTIONAL = 65536u;
const DISC = 524288u;
const DISC_PATTERN = 0u;
const DOUBLE_SIDED = 1u;
const EMITTER = 1310720u;
const EXACT_PIECE = 524288u;
const FAINT_STRENGTH = 2.0;
const FAST_FAINT_STRENGTH = 16.0;
const GRAZING = 0.05;
const HAS_TINT_TEXELS = 64u;
const IF_SHORT = 1073741824u;
const LEAST_COSINE = 0.7;
const MASKED = 2u;
const MATERIAL_TEXELS = 31u;
const MOST_DISTANCE = 16.0;
const MOST_HEIGHT = 1.0;
const MOST_SPREAD = 0.4;
const NARROW_SLOPE = 0.02;
const NEAREST_CASTER = 5u;
const NEAREST_SOLID = 3u;
const NEAREST_TRANSLUCENT = 4u;
const NORMAL_BIAS = 2147450879u;
const NO_NORMAL = 4294934527u;
const OCCLUDERS_A_ROW = 2048u;
const OCCLUDER_TILE_SIDE = 16u;
const ONE_CELL_SLOPE = 0.35;
const PI = 3.14159265;
const PICTURE = 0.0;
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
const SMOOTH = 16u;
const SMOOTH_PIXELS = 2.0;
const SQUARE_CORNER = 0.70710678;
const SQUARE_PATTERN = 1u;
const SRGB_TINT = 128u;
const TEXEL_ARRAY_WIDTH = 8192u;
const TEXTURE_USES = 12u;
const TIE = 4e-6;
const TILE_RECEIVERS = TILE_SIDE * TILE_SIDE;
const TILE_SIDE = 8u;
const TRANSLUCENT = 4u;
const TRANSMISSION_SHIFT = 16u;
const TUBE = 1048576u;
const TYPE_B = 2.0;
const TYPE_C = 1.0;
const VERTEX_TEXELS = 2u;
const WEAK_STRENGTH = 64.0;
const WELL_INSIDE = -0.001;
const WIDE = 2097152u;
const WIDE_PIXELS = 1.0;
const WORDS_AN_ENTRY = 2u;
const WRAP_BITS = 2u;
const WRAP_CLAMP = 2u;
const WRAP_MIRROR = 1u;
fn add_mean(task: Task, slot: u32, around: Neighbours, spread: f32) -> bool { var seen: mat4x3f; if around.weights.x > 0.0 { seen[0] = visibility_at(around.tasks[0], task, slot); } if around.weights.y > 0.0 { seen[1] = visibility_at(around.tasks[1], task, slot); } if around.weights.z > 0.0 { seen[2] = visibility_at(around.tasks[2], task, slot); } if around.weights.w > 0.0 { seen[3] = visibility_at(around.tasks[3], task, slot); } let agree = greatest(max(max(seen[0], seen[1]), max(seen[2], seen[3])) - min(min(seen[0], seen[1]), min(seen[2], seen[3]))) <= spread; if agree { add_visibility(task, slot, seen * around.weights / dot(around.weights, vec4f(1.0))); } return agree; }
fn add_visibility(task: Task, slot: u32, visibility: vec3f) { if all(visibility == vec3f(0.0)) { return; } let at = word_at(task, slot); atomicOr(&masks[at], pack_visibility(frame.mask_bits, slot, visibility.g)); if TINTS_LIGHT { atomicOr(&masks[at + task.plane_words], pack_visibility(frame.mask_bits, slot, visibility.r)); atomicOr(&masks[at + 2u * task.plane_words], pack_visibility(frame.mask_bits, slot, visibility.b)); } }
fn all_visible(bits: u32) -> u32 { return (1u << bits) - 1u; }
fn alpha_at(triangle: u32, material: u32, weights: vec2f) -> f32 { return alpha_in(alpha_map(triangle, material), weights); }
fn alpha_in(map: AlphaMap, weights: vec2f) -> f32 { let point = interpolated(map.corners, weights); if HAS_ALPHA_TEXTURES && map.size.x != 0u { return point.z * bilinear_alpha(map.address, map.size, point.xy, map.flags); } return point.z; }
fn alpha_map(triangle: u32, material_index: u32) -> AlphaMap { let material = load_material(material_index); let v = vertices_of(triangle); var map = AlphaMap(mat3x3f(), material.alpha_address, vec2u(material.alpha_size & 65535u, material.alpha_size >> 16u), 0u); map.corners[0].z = material.base_color.a * vertex_color(v[0]).a; map.corners[1].z = material.base_color.a * vertex_color(v[1]).a; map.corners[2].z = material.base_color.a * vertex_color(v[2]).a; if HAS_ALPHA_TEXTURES && material.alpha_size != 0u { let used = load_texture_use(material_index, BASE_COLOR); map.flags = used.flags; map.corners[0] += vec3f(uv_vector(used, v[0].uvs) + used.offset, 0.0); map.corners[1] += vec3f(uv_vector(used, v[1].uvs) + used.offset, 0.0); map.corners[2] += vec3f(uv_vector(used, v[2].uvs) + used.offset, 0.0); } return map; }
fn alpha_texel(address: u32) -> f32 { let row = address / ALPHA_SIDE; return textureLoad(alpha_texels, vec2u(address % ALPHA_SIDE, row % ALPHA_SIDE), row / ALPHA_SIDE, 0).x; }
fn area_along(outline: Outline, towards: vec3f) -> f32 { return abs(dot(cross(outline.axes[0], outline.axes[1]), towards)) * select(4.0, PI, outline.is_round); }
fn area_weight(light: Light, position: vec3f, normal: vec3f, arriving: Incident) -> f32 { let offset = light.position - position; let distance = max(length(offset), 1e-6 * light.radius); let slope = light.radius / distance; let peak = greatest(light.emitted); let lux = greatest(arriving.lux) + select(0.0, peak * slope / (distance * distance), is_emitter(light)); let cutoff = cutoff_of(light); let gap = max(1.0 - slope, 0.001); let cosine = saturate(select(dot(normal, offset) / distance, 1.0, all(normal == vec3f(0.0))) + slope); let most = min(lux / gap, peak / (distance * distance)) * cosine / (gap * gap); return select(f32(most > 0.0), saturate(most / max(cutoff, 1e-36) - 1.0), cutoff > 0.0); }
fn axes_across(axis: vec3f) -> mat2x3f { let side = select(-1.0, 1.0, axis.z >= 0.0); let a = -1.0 / (side + axis.z); let b = axis.x * axis.y * a; return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y)); }
fn axes_facing(towards: vec3f) -> mat2x3f { let askew = vec3f(0.31, 0.17, 0.93); let across = normalize(cross(towards, askew) + vec3f(1e-9, 0.0, 0.0)); return mat2x3f(across, cross(towards, across)); }
fn bilinear_alpha(first: u32, size: vec2u, uv: vec2f, flags: u32) -> f32 { let extent = vec2f(size); let at = uv * extent - 0.5; let corner = floor(at); let weight = select(step(vec2f(0.5), at - corner), at - corner, (flags & SMOOTH) != 0u); let wrap = vec2u(flags, flags >> WRAP_BITS) & vec2u(WRAP_MIRROR | WRAP_CLAMP); let left = wrapped(corner.x, extent.x, wrap.x); let right = wrapped(corner.x + 1.0, extent.x, wrap.x); let upper = first + size.x * wrapped(corner.y, extent.y, wrap.y); let lower = first + size.x * wrapped(corner.y + 1.0, extent.y, wrap.y); let top = mix(alpha_texel(upper + left), alpha_texel(upper + right), weight.x); return mix(top, mix(alpha_texel(lower + left), alpha_texel(lower + right), weight.x), weight.y); }
fn cache_blocks_cone(task: Task, light: u32) -> bool { let texel = occluder_texel(task.at, light); let instance = cached_instance(texel); let triangle = cached_triangle(texel); if instance >= frame.instances || !is_current(instance, triangle, caster_layers(lights[light])) { return false; } let cone = cone_of(task, light); let covers = covers_disc(project(triangle, cone_in(instance, cone), length_of(cone))); return covers && is_solid(triangle) && !takes_many_cones(task, light); }
fn cache_blocks_ray(task: Task, light: u32) -> bool { let texel = occluder_texel(task.at, light); let instance = cached_instance(texel); let triangle = cached_triangle(texel); return instance < frame.instances && occludes(instance, triangle, ray_of(task, light), caster_layers(lights[light])); }
fn cached_instance(texel: vec2u) -> u32 { return textureLoad(occluder_cache, texel).x; }
fn cached_triangle(texel: vec2u) -> u32 { return textureLoad(occluder_cache, texel + vec2u(1u, 0u)).x; }
fn capacity_word() -> u32 { return arrayLength(&masks) - 2u; }
fn caster_layers(light: Light) -> u32 { return (light.flags >> 8u) & ALL_LAYERS; }
fn casts_shadow(light: Light) -> bool { return (light.flags & CASTS_SHADOW) != 0u; }
fn coarsest_outline(light: Light, position: vec3f) -> Outline { if is_emitter(light) { return whole_emitter(light, position); } return shape_outline(light, position); }
fn cone_from_world(cone: Cone) -> mat3x3f { let axis = cone.axis.direction; if HAS_AREA_LIGHTS { let normal = cross(cone.radii[0], cone.radii[1]); return mat3x3f(cross(cone.radii[1], axis), cross(axis, cone.radii[0]), normal) * (1.0 / dot(normal, axis)); } let radii = cone.radii * (1.0 / dot(cone.radii[0], cone.radii[0])); return mat3x3f(radii[0], radii[1], axis); }
fn cone_in(instance: u32, cone: Cone) -> LocalCone { let rows = instances[instance].world_from_object; let to_object = mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz); let apex = position_in_object(instances[instance].object_from_world, cone.axis.origin); let to_cone = to_object * cone_from_world(cone); return LocalCone(apex, to_cone, determinant(to_cone)); }
fn cone_of(task: Task, light: u32) -> Cone { if is_area(lights[light]) { let outline = coarsest_outline(lights[light], task.receiver.position); return cone_to_outline(outline, task.receiver, select(SQUARE_PATTERN, DISC_PATTERN, outline.is_round)); } let apex = origin_towards(lights[light], task.receiver); return cone_to(lights[light], apex, incident(lights[light], apex)); }
fn cone_to(light: Light, position: vec3f, arriving: Incident) -> Cone { let widest_sun = 1.5; let slope = select(light.radius / arriving.distance, tan(min(light.radius, widest_sun)), is_directional(light)); return Cone(shadow_ray(position, arriving), axes_facing(arriving.towards) * clamp(slope, 1e-6, 1000000.0)); }
fn cone_to_outline(outline: Outline, receiver: Receiver, pattern: u32) -> Cone { let apex = ray_origin(receiver, unit_or(outline.center, receiver.normal)); let to_center = outline.center + (receiver.position - apex); let distance = max(length(to_center), 1e-18); let normal = unit_or(cross(outline.axes[0], outline.axes[1]), receiver.normal); let slack = 4e-6 * (greatest(abs(apex)) + distance) / max(abs(dot(normal, to_center)), 1e-18); let stretch = select(1.0, 1.0 / SQUARE_CORNER, pattern == SQUARE_PATTERN); let axis = Ray(apex, to_center / distance, distance * max(1.0 - outline.clearance - slack, 0.0)); return Cone(axis, outline.axes * (stretch / distance)); }
fn cosine_on(normal: vec3f, towards: vec3f) -> f32 { return select(dot(normal, towards), 1.0, MAY_LACK_NORMALS && all(normal == vec3f(0.0))); }
fn counts(triangle: u32, weights: vec2f, distance: f32, front: bool, wanted: u32) -> bool { if !TESTS_MATERIALS && (front || is_for_casters(wanted)) { return true; } let material = triangles[triangle].material; let flags = material_flags(material); if !is_for_casters(wanted) && !front && (flags & DOUBLE_SIDED) == 0u { return false; } if !TESTS_MATERIALS { return true; } if FILTERS_LIGHT && wanted == ANY_CASTER_PAST_FILTERS && (flags & (TRANSLUCENT | SHADOWLESS)) == TRANSLUCENT { return filter_light(triangle, material, weights, distance); } if (wanted == NEAREST_SOLID || wanted == NEAREST_CASTER) && (flags & TRANSLUCENT) != 0u { nearest_veil = min(nearest_veil, distance); } if ((flags & TRANSLUCENT) != 0u) != (wanted == NEAREST_TRANSLUCENT) || (is_for_casters(wanted) && (flags & SHADOWLESS) != 0u) { return false; } return (flags & MASKED) == 0u || (wanted != ANY_UNCUT_CASTER && !cut_out(triangle, material, weights)); }
fn covers_disc(seen: Projection) -> bool { return holds_disc(seen.edges[0]) & holds_disc(seen.edges[1]) & holds_disc(seen.edges[2]) & holds_disc(seen.nearer); }
fn cut_out(triangle: u32, material: u32, weights: vec2f) -> bool { return alpha_at(triangle, material, weights) < load_material(material).alpha_cutoff; }
fn cutoff_of(light: Light) -> f32 { let beyond = max(light.range - light.radius, 1e-18); return max(frame.cutoff_lux, select(0.0, greatest(light.emitted) / (beyond * beyond), is_emitter(light))); }
fn cutoff_weight(light: Light, arriving: Incident, cosine: f32) -> f32 { let lux = greatest(arriving.lux) * cosine; if (frame.cutoff_lux > 0.0) & !is_directional(light) { return saturate(lux / frame.cutoff_lux - 1.0); } return f32(lux > 0.0); }
fn degrees_of(y: f32, x: f32) -> f32 { return select(degrees(atan2(y, x)), 90.0 * sign(y), x == 0.0); }
fn entry_word(entry: u32) -> u32 { return capacity_word() - WORDS_AN_ENTRY * (entry + 1u); }
fn faces(light: Light, receiver: Receiver) -> bool { let is_kept = weight_at(receiver, light, incident(light, receiver.position)) > 0.0 && (light.flags & receiver.layers) != 0u; return is_kept && any(profile_share(light, receiver.position) > vec3f(0.0)); }
fn fade_weight(light: Light, arriving: Incident, fade_threshold: f32) -> f32 { if fade_threshold > 0.0 && may_fade(light) { return saturate(greatest(arriving.lux) / fade_threshold - 1.0); } return 1.0; }
fn filter_light(triangle: u32, material: u32, weights: vec2f, distance: f32) -> bool { if abs(distance - filter_distance) > TIE * distance { passed_light *= transmittance_at(triangle, material, weights); filter_distance = distance; } return all(passed_light == vec3f(0.0)); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn has_profile(light: Light) -> bool { return HAS_PROFILES && (light.flags & PROFILED) != 0u; }
fn holds_disc(half_plane: vec3f) -> bool { return half_plane.z * abs(half_plane.z) > dot(half_plane.xy, half_plane.xy); }
fn in_emitter(light: Light, to_world: mat3x3f, position: vec3f) -> vec3f { return (position - light.position) * to_world / dot(to_world[0], to_world[0]); }
fn incident(light: Light, position: vec3f) -> Incident { if is_directional(light) { return Incident(-light.direction, 1e30, light.emitted); } if is_area(light) { return incident_from(coarsest_outline(light, position)); } let offset = light.position - position; let squared = max(dot(offset, offset), 1e-30); let over_distance = inverseSqrt(squared); let towards = offset * over_distance; let beyond = squared * light.inverse_range * light.inverse_range; let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale); let falloff = saturate(1.0 - beyond * beyond) * cone * cone / max(squared, 1e-8); return Incident(towards, squared * over_distance, light.emitted * falloff); }
fn incident_from(outline: Outline) -> Incident { let squared = max(dot(outline.center, outline.center), 1e-30); let towards = outline.center * inverseSqrt(squared); let area = area_along(outline, towards); return Incident(towards, sqrt(squared) * (1.0 - outline.clearance), outline.luminance * (area / (squared + area / PI))); }
fn interpolated(corners: mat3x3f, weights: vec2f) -> vec3f { return corners[0] + (corners[1] - corners[0]) * weights.x + (corners[2] - corners[0]) * weights.y; }
fn is_area(light: Light) -> bool { return HAS_AREA_LIGHTS && (light.flags & SHAPE) != 0u; }
fn is_current(instance: u32, triangle: u32, layers: u32) -> bool { if (instances[instance].flags & layers) == 0u { return false; } let root = &nodes[instances[instance].root]; return triangle - (*root).first_triangle_below < (*root).triangles_below; }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn is_emitter(light: Light) -> bool { return (light.flags & SHAPE) == EMITTER; }
fn is_far_emitter(receiver: Receiver, light: Light) -> bool { return is_emitter(light) && distance(light.position, receiver.position) > light.radius; }
fn is_for_casters(wanted: u32) -> bool { return is_for_shadow(wanted) || wanted == NEAREST_CASTER; }
fn is_for_shadow(wanted: u32) -> bool { return wanted <= ANY_CASTER_PAST_FILTERS; }
fn is_on_surface(task: Task, neighbour: Task) -> bool { let spacing = f32(params.spacing) * pixel_size_at(task.receiver.position); let offset = neighbour.receiver.position - task.receiver.position; let is_near = abs(dot(offset, task.receiver.normal)) <= MOST_HEIGHT * spacing && length(offset) <= MOST_DISTANCE * spacing; return neighbour.list_length > 0u && is_near && dot(neighbour.receiver.normal, task.receiver.normal) >= LEAST_COSINE; }
fn is_soft(light: Light) -> bool { return light.radius > 0.0 && casts_shadow(light); }
fn is_solid(triangle: u32) -> bool { return !TESTS_MATERIALS || (material_flags(triangles[triangle].material) & (MASKED | SHADOWLESS | TRANSLUCENT)) == 0u; }
fn is_split(light: Light, position: vec3f) -> bool { return split_share(record_of_piece(light, 0u), in_emitter(light, world_from_emitter(light), position), shadow_nearness(light, position)) > 0.0; }
fn leeway_for(task: Task, around: Neighbours, light: Light, is_cone: bool) -> Leeway { let radius = select(0.0, radius_in_pixels(light, task.receiver.position), is_cone); let is_wide = radius >= WIDE_PIXELS; let cone = BY_CONE | select(IF_SHORT, 0u, LATTICE_TAKES_EMITTERS || (is_wide && params.spacing > 1u)); var leeway = Leeway(all(around.weights > vec4f(0.0)) && (params.spacing == 1u || radius >= SMOOTH_PIXELS), select(0.0, MOST_SPREAD, is_wide), select(BY_RAY, cone, is_cone)); if !is_emitter(light) { return leeway; } let strength = strength_at(task.receiver, light); let is_weak = strength < WEAK_STRENGTH && is_far_emitter(task.receiver, light); let is_faint = is_weak && strength < select(FAINT_STRENGTH, FAST_FAINT_STRENGTH, IS_FAST); if is_faint { leeway.may_blend = any(around.weights > vec4f(0.0)); leeway.spread = ANY_SPREAD; } else if !IS_FAST { leeway.spread = FAINT_STRENGTH / strength; } if is_weak && is_cone { let looks_small = light.radius < NARROW_SLOPE * distance(light.position, task.receiver.position); let is_stray = is_faint && params.spacing < COARSEST_SPACING; leeway.way_to_test = select(BY_CONE, BY_RAY, looks_small || is_stray); } return leeway; }
fn length_of(cone: Cone) -> f32 { let in_scene = min(cone.axis.length, frame.scene_radius + length(cone.axis.origin)); return select(in_scene, cone.axis.length, HAS_AREA_LIGHTS && is_true_outline); }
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
fn measured_share(table: u32, size: vec2u, photometry: f32, way: vec3f) -> vec3f { var angles = vec2f(degrees_of(way.x, length(way.yz)), degrees_of(-way.y, -way.z)); if photometry == TYPE_B { angles = vec2f(degrees_of(way.x, -way.z), degrees_of(-way.y, length(way.xz))); } else if photometry == TYPE_C { let least = table_texel(table, size.x).x; angles = vec2f(degrees_of(length(way.xy), -way.z), least + 360.0 * fract((degrees_of(way.y, way.x) - least) / 360.0)); } let at = vec2f(place_among(table, 0u, size.x, angles.x), place_among(table, size.x, size.y, angles.y)); return texel_between(table, size.x + size.y, size, max(at, vec2f(0.0))) * f32(all(at >= vec2f(0.0))); }
fn meet(triangle: u32, edge: f32, origin: vec3f, direction: vec3f, after: f32, length: f32, wanted: u32) -> f32 { let a = triangles[triangle].a; let ab = triangles[triangle].b - a; let ac = triangles[triangle].c - a; let normal = cross(ab, ac); let swept = cross(origin - a, direction); let facing = -dot(normal, direction); let solved = vec3f(dot(ac, swept), -dot(ab, swept), dot(normal, origin - a)) * (1.0 / facing); let inside = solved.x >= -edge && solved.y >= -edge && solved.x + solved.y <= 1.0 + edge; if inside && solved.z > after && solved.z <= length && counts(triangle, solved.xy, solved.z, facing > 0.0, wanted) { return solved.z; } return -1.0; }
fn neighbours_of(task: Task) -> Neighbours { var around: Neighbours; let step = task.at & vec2u(params.spacing); let end = min(frame.size, vec2u(frame.size.x, TILE_SIDE * (params.first_row + params.rows))); if params.spacing < COARSEST_SPACING && all(task.at + step < end) { let low = task.at - step; let high = task.at + step; around.tasks = array(task_at(low, 0u), task_at(vec2u(high.x, low.y), 0u), task_at(vec2u(low.x, high.y), 0u), task_at(high, 0u)); around.weights = vec4f(vec4(is_on_surface(task, around.tasks[0]), is_on_surface(task, around.tasks[1]), is_on_surface(task, around.tasks[2]), is_on_surface(task, around.tasks[3]))); } return around; }
fn occluder_texel(at: vec2u, light: u32) -> vec2u { let tile = at / OCCLUDER_TILE_SIDE; let entry = (((tile.x + (tile.y << 12u)) * 2654435761u) >> 8u) + light; return vec2u(2u * (entry % OCCLUDERS_A_ROW), (entry / OCCLUDERS_A_ROW) & (textureDimensions(occluder_cache).y - 1u)); }
fn occludes(instance: u32, triangle: u32, ray: Ray, layers: u32) -> bool { if !is_current(instance, triangle, layers) { return false; } let rows = instances[instance].object_from_world; let origin = position_in_object(rows, ray.origin); return meet(triangle, WELL_INSIDE, origin, times(rows, ray.direction), 0.0, ray.length, ANY_CASTER) > 0.0; }
fn origin_towards(light: Light, receiver: Receiver) -> vec3f { return ray_origin(receiver, incident(light, receiver.position).towards); }
fn pack_visibility(bits: u32, slot: u32, visibility: f32) -> u32 { return u32(visibility * f32(all_visible(bits)) + 0.5) << (slot * bits % 32u); }
fn picture_level(table: u32, finest: u32, level: u32, point: vec2f) -> vec3f { let side = max(finest >> level, 1u); let at = clamp((0.5 + vec2f(0.5, -0.5) * point) * f32(side) - 0.5, vec2f(0.0), vec2f(f32(side - 1u))); return texel_between(table, (finest * finest - side * side) / 3u * 4u, vec2u(side), at); }
fn piece_outline(record: u32, seen_from: vec3f, to_world: mat3x3f, share: f32) -> Outline { let body = lights[record]; let glow = lights[record + 1u]; let rotation = vec4f(glow.cone_scale, glow.cone_offset, glow.cone_cosine, glow.radius); let half_size = body.direction; let offset = rotated_by(vec4f(-rotation.xyz, rotation.w), seen_from - body.position); let away = max(length(offset), 1e-18); let way = offset / away; let area = max(dot(glow.position, abs(way)) + length(glow.emitted * way) + dot(glow.direction, way), 0.0); let cubes = max(length(offset / half_size), 1e-18); let facing = offset / (half_size * cubes); let sine = length(facing.yz); let aside = select(vec2f(1.0, 0.0), facing.yz / sine, sine > 1e-18); let is_round = (body.flags & ROUND_PIECE) != 0u; let stretch = select(1.0, ROUND_STRETCH, is_round); let along = rotated_by(rotation, vec3f(sine, -facing.x * aside) * half_size * stretch); let across = rotated_by(rotation, vec3f(0.0, aside.y, -aside.x) * half_size * stretch); let cut_area = select(4.0, PI, is_round) * stretch * stretch * half_size.x * half_size.y * (half_size.z * cubes / away); let thickness = min(half_size.z / away, 1.0); let nearer = 1.0 + select(0.5, 4.0 / 3.0, is_round) * thickness * thickness; let reach = min(dot(abs(facing), vec3f(body.cone_scale, body.cone_offset, body.cone_cosine)), body.inverse_range); return Outline(to_world * (body.position - seen_from), to_world * mat2x3f(along, across), body.emitted * (share * nearer * area / cut_area), min(reach / cubes, 1.0), is_round, (body.flags & EXACT_PIECE) == 0u); }
fn pixel_size_at(position: vec3f) -> f32 { return frame.pixel_size * select(dot(frame.forward, position - frame.eye), 1.0, frame.orthographic != 0u); }
fn place_among(table: u32, first: u32, count: u32, angle: f32) -> f32 { var before = 0u; for (var step = 1u << firstLeadingBit(count); step > 0u; step >>= 1u) { let tried = min(before + step, count - 1u); before = select(before, tried, table_texel(table, first + tried).x <= angle); } let low = table_texel(table, first + before).x; let high = table_texel(table, first + min(before + 1u, count - 1u)).x; let is_inside = angle >= low - ANGLE_SLACK && angle <= high + ANGLE_SLACK; return select(-1.0, f32(before) + saturate((angle - low) / max(high - low, ANGLE_SLACK)), is_inside); }
fn place_in_tile(at: vec2u) -> u32 { return TILE_SIDE * (at.y % TILE_SIDE) + at.x % TILE_SIDE; }
fn position_in_object(object_from_world: array<vec4f, 3>, position: vec3f) -> vec3f { return times(object_from_world, position - translation(object_from_world)); }
fn profile_share(light: Light, position: vec3f) -> vec3f { if !has_profile(light) { return vec3f(1.0); } let mount = lights[u32(light.cone_cosine)]; let table = u32(mount.range); let size = vec2u(mount.emitted.xy); let offset = (position - light.position) * mat3x3f(mount.position, cross(mount.position, light.direction), -light.direction); if mount.emitted.z != PICTURE { return measured_share(table, size, mount.emitted.z, offset); } let half_size = vec2f(mount.cone_scale, mount.cone_offset); if !is_area(light) { return picture_level(table, size.x, 0u, offset.xy / max(half_size * -offset.z, vec2f(1e-12))); } let nearest = clamp(offset.xy, -half_size, half_size); let blur = 0.5 * distance(offset, vec3f(nearest, 0.0)) / max(half_size.x, half_size.y); let level = log2(max(min(blur, 1.0) * f32(size.x), 1.0)); let finer = picture_level(table, size.x, u32(level), nearest / half_size); return mix(finer, picture_level(table, size.x, u32(level) + 1u, nearest / half_size), fract(level)); }
fn project(triangle: u32, cone: LocalCone, length: f32) -> Projection { let corners = triangles[triangle]; let a = (corners.a - cone.apex) * cone.to_cone; let b = (corners.b - cone.apex) * cone.to_cone; let c = (corners.c - cone.apex) * cone.to_cone; let normal = cross(b - a, c - a); let height = dot(cross(corners.b - corners.a, corners.c - corners.a), corners.a - cone.apex) * cone.volume_scale; let side = sign(height); let is_beyond = vec3f(a.z, b.z, c.z) >= vec3f(length); let nearer = select(normal * side - vec3f(0.0, 0.0, abs(height) / length), vec3f(0.0, 0.0, -1.0), height == 0.0 || all(is_beyond)); return Projection(mat3x3f(cross(b, c), cross(c, a), cross(a, b)) * side, nearer, abs(height), any(is_beyond) && !all(is_beyond)); }
fn put_off(task: Task, slot: u32, way: u32) { let entry = atomicAdd(&masks[length_word()], 1u); if entry < atomicLoad(&masks[capacity_word()]) { atomicStore(&masks[entry_word(entry)], receiver_index(task.at)); atomicStore(&masks[entry_word(entry) + 1u], slot | way); } }
fn radius_in_pixels(light: Light, position: vec3f) -> f32 { return select(light.radius / pixel_size_at(position), WIDE_PIXELS, is_directional(light)); }
fn ray_of(task: Task, light: u32) -> Ray { return ray_to(lights[light], task.receiver); }
fn ray_origin(receiver: Receiver, towards: vec3f) -> vec3f { let facing = dot(receiver.normal, towards); let share = select(saturate(1.0 - facing / GRAZING), f32(facing < 0.0), receiver.bulge < 0.0); return receiver.position + receiver.normal * (receiver.bulge * share); }
fn ray_to(light: Light, receiver: Receiver) -> Ray { let origin = origin_towards(light, receiver); return shadow_ray(origin, incident(light, origin)); }
fn receiver_at(at: vec2u) -> Receiver { let stored = positions[receiver_index(at)]; let shape = textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0); let in_air = MAY_LACK_NORMALS && stored.normal == NO_NORMAL; let normal = select(unpack_normal(stored.normal), vec3f(0.0), in_air); let smooth_normal = select(unpack_normal(shape.x), vec3f(0.0), in_air); var fade_threshold = 0.0; if HAS_RESIDUAL { fade_threshold = textureLoad(fade_thresholds, receiver_texel(at), 0).x; } let to_eye = select(towards_eye(stored.position), unpack_coarse_normal(shape.z), OF_RAYS); return Receiver(stored.position, normal, smooth_normal, bitcast<f32>(shape.y), shape.z & 255u, fade_threshold, to_eye); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn record_of_piece(light: Light, piece: u32) -> u32 { return u32(light.inverse_range) + 2u * piece; }
fn rectangle_axes(light: Light) -> mat2x3f { let short = stored_side(light); let squared = dot(short, short); let long = cross(light.direction, short) * sqrt((light.radius * light.radius - squared) / squared); if (light.flags & WIDE) != 0u { return mat2x3f(long, short); } return mat2x3f(short, -long); }
fn rotated_by(rotation: vec4f, vector: vec3f) -> vec3f { return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector); }
fn shadow_nearness(light: Light, position: vec3f) -> f32 { return clamp(SHADOW_NEARNESS.z * distance(light.position, position) / light.range, SHADOW_NEARNESS.x, SHADOW_NEARNESS.y); }
fn shadow_ray(position: vec3f, arriving: Incident) -> Ray { let slack = 4e-6 * (greatest(abs(position)) + arriving.distance); return Ray(position, arriving.towards, arriving.distance - slack); }
fn shape_outline(light: Light, position: vec3f) -> Outline { let shape = light.flags & SHAPE; let offset = light.position - position; var outline = Outline(offset, mat2x3f(), vec3f(0.0), 0.0, shape != RECTANGLE && shape != TUBE, false); var area = PI * light.radius * light.radius; var shows = dot(offset, light.direction) < 0.0; if shape == RECTANGLE { outline.axes = rectangle_axes(light); area = 4.0 * length(outline.axes[0]) * length(outline.axes[1]); } else if shape == DISC { outline.axes = axes_across(light.direction) * light.radius; } else if shape == TUBE { let radius = light.cone_scale; let to_axis = offset - light.direction * dot(offset, light.direction); let gap = max(length(to_axis), radius); let bulge = radius * mix(0.25 * PI, 1.0, radius / gap); let half_width = (gap - bulge) * radius * inverseSqrt(max((gap - radius) * (gap + radius), 1e-30)); outline.center -= to_axis * (bulge / gap); outline.axes = mat2x3f(light.direction * light.cone_offset, cross(light.direction, to_axis) * (half_width / gap)); area = 4.0 * radius * light.cone_offset; shows = gap > radius; } else { let near = max(1.0 - light.radius * light.radius / max(dot(offset, offset), 1e-30), 0.0); outline.center *= near; outline.axes = axes_facing(unit_or(offset, light.direction)) * (light.radius * sqrt(near)); shows = near > 0.0; } let beyond = dot(offset, offset) * light.inverse_range * light.inverse_range; outline.luminance = select(vec3f(0.0), light.emitted * (saturate(1.0 - beyond * beyond) / area), shows); return outline; }
fn slope_of(outline: Outline) -> f32 { let squared = dot(outline.axes[0], outline.axes[0]) + dot(outline.axes[1], outline.axes[1]); return sqrt(squared / max(dot(outline.center, outline.center), 1e-30)); }
fn slots_a_word() -> u32 { return 32u >> firstTrailingBit(frame.mask_bits); }
fn split_share(record: u32, seen_from: vec3f, nearness: f32) -> f32 { let away = nearness * distance(lights[record].position, seen_from); return saturate((1.0 - away / max(lights[record].range, 1e-30)) / BLEND_BAND) * f32(away < lights[record].range); }
fn stored_side(light: Light) -> vec3f { return axes_across(light.direction) * vec2f(light.cone_scale, light.cone_offset); }
fn stored_visibility(task: Task, slot: u32) -> vec3f { let at = word_at(task, slot); var visibility = vec3f(unpack_visibility(frame.mask_bits, slot, atomicLoad(&masks[at]))); if TINTS_LIGHT { visibility.r = unpack_visibility(frame.mask_bits, slot, atomicLoad(&masks[at + task.plane_words])); visibility.b = unpack_visibility(frame.mask_bits, slot, atomicLoad(&masks[at + 2u * task.plane_words])); } return visibility; }
fn strength_at(receiver: Receiver, light: Light) -> f32 { return greatest(incident(light, receiver.position).lux) / max(cutoff_of(light), 1e-18); }
fn table_texel(table: u32, texel: u32) -> vec3f { let record = lights[table + texel / 4u]; let of_first_two = select(record.position, record.emitted, texel % 2u == 1u); let of_last_two = select(record.direction, vec3f(record.cone_scale, record.cone_offset, record.cone_cosine), texel % 2u == 1u); return select(of_first_two, of_last_two, texel % 4u >= 2u); }
fn takes_many_cones(task: Task, light: u32) -> bool { return is_area(lights[light]) && !takes_one_cone(lights[light], task.receiver.position); }
fn takes_one_cone(light: Light, position: vec3f) -> bool { return slope_of(coarsest_outline(light, position)) < ONE_CELL_SLOPE && !(is_emitter(light) && is_split(light, position)); }
fn task_at(at: vec2u, first_slot: u32) -> Task { var task: Task; task.at = at; let mask = mask_of(task.at); task.first_word = mask.x; task.plane_words = TILE_RECEIVERS * mask.y; task.first_slot = first_slot; task.end_slot = min(task.first_slot + params.slots, mask.y * slots_a_word()); if all(task.at < frame.size) && task.first_slot < task.end_slot { task.receiver = receiver_at(task.at); task.list = list_of(task.at).x; task.list_length = list_of(task.at).y; } return task; }
fn texel_between(table: u32, first: u32, size: vec2u, at: vec2f) -> vec3f { let low = min(vec2u(at), size - 1u); let high = min(low + 1u, size - 1u); let rows = first + vec2u(low.y, high.y) * size.x; let within = at - vec2f(low); return mix(mix(table_texel(table, rows.x + low.x), table_texel(table, rows.x + high.x), within.x), mix(table_texel(table, rows.y + low.x), table_texel(table, rows.y + high.x), within.x), within.y); }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn tile_index(tile: vec2u, width: u32) -> u32 { return tile.y * ((width + TILE_SIDE - 1u) / TILE_SIDE) + tile.x; }
fn tile_span_index(tile: vec2u) -> u32 { return frame.first_tile_span + tile_index(tile, frame.size.x); }
fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f { return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v)); }
fn tint_texel(map: AlphaMap, weights: vec2f, material_flags: u32) -> vec3f { var texel = vec3f(0.0); for (var channel = 0u; channel < 3u; channel++) { let first = map.address + (channel + 1u) * map.size.x * map.size.y; let value = bilinear_alpha(first, map.size, interpolated(map.corners, weights).xy, map.flags); texel = select(texel, vec3f(value), vec3u(channel) == vec3u(0u, 1u, 2u)); } let decoded = select(pow((texel + 0.055) / 1.055, vec3f(2.4)), texel / 12.92, texel <= vec3f(0.04045)); return select(texel, decoded, (material_flags & SRGB_TINT) != 0u); }
fn towards_eye(position: vec3f) -> vec3f { if OF_RAYS { return -own_ray.direction; } return select(normalize(frame.eye - position), -frame.forward, frame.orthographic != 0u); }
fn translation(rows: array<vec4f, 3>) -> vec3f { return vec3f(rows[0].w, rows[1].w, rows[2].w); }
fn transmission_of(flags: u32) -> f32 { return f32(flags >> TRANSMISSION_SHIFT) / 65535.0; }
fn transmittance_at(triangle: u32, material_index: u32, weights: vec2f) -> vec3f { let material = load_material(material_index); let map = alpha_map(triangle, material_index); let alpha = alpha_in(map, weights); let is_hole = (material.flags & MASKED) != 0u && alpha < material.alpha_cutoff; let coverage = select(f32(!is_hole), saturate(alpha), (material.flags & BLENDED) != 0u); let v = vertices_of(triangle); let colors = mat3x3f(vertex_color(v[0]).rgb, vertex_color(v[1]).rgb, vertex_color(v[2]).rgb); var color = material.base_color.rgb * interpolated(colors, weights); if TINTS_LIGHT && HAS_ALPHA_TEXTURES && (material.flags & HAS_TINT_TEXELS) != 0u { color *= tint_texel(map, weights, material.flags); } return mix(vec3f(1.0), saturate(color) * (transmission_of(material.flags) * saturate(1.0 - material.metallic)), coverage); }
fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f { let size = greatest(abs(v)); return select(otherwise, normalize(v / size), size > 1e-30); }
fn unpack_coarse_normal(word: u32) -> vec3f { return unpack_normal(((word & 4293918720u) | ((word >> 4u) & 65520u) | 524296u) + NORMAL_BIAS); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn unpack_visibility(bits: u32, slot: u32, word: u32) -> f32 { return f32((word >> (slot * bits % 32u)) & all_visible(bits)) / f32(all_visible(bits)); }
fn uv_vector(used: TextureUse, sets: vec4f) -> vec2f { let uv = select(sets.xy, sets.zw, (used.flags & SECOND_UV) != 0u); return used.linear.xy * uv.x + used.linear.zw * uv.y; }
fn vertex_color(vertex: Vertex) -> vec4f { return vec4f(unpack2x16unorm(vertex.color.x), unpack2x16unorm(vertex.color.y)); }
fn vertices_of(triangle: u32) -> array<Vertex, 3> { let indices = textureLoad(corners, texel_of(triangle), 0); return array(load_vertex(indices.x), load_vertex(indices.y), load_vertex(indices.z)); }
fn visibility_at(neighbour: Task, task: Task, own_slot: u32) -> vec3f { var slot = own_slot; if neighbour.list != task.list { let light = light_in_slot(task, own_slot); slot = 0u; for (var count = neighbour.list_length; count > 1u; count -= count / 2u) { slot += select(0u, count / 2u, light_in_slot(neighbour, slot + count / 2u) <= light); } if light_in_slot(neighbour, slot) != light { return vec3f(0.0); } } return stored_visibility(neighbour, slot); }
fn weight_at(receiver: Receiver, light: Light, arriving: Incident) -> f32 { var weight = cutoff_weight(light, arriving, cosine_on(receiver.smooth_normal, arriving.towards)); if is_area(light) { weight = area_weight(light, receiver.position, receiver.smooth_normal, arriving); } if HAS_RESIDUAL { weight *= fade_weight(light, arriving, receiver.fade_threshold); } return weight; }
fn whole_emitter(light: Light, position: vec3f) -> Outline { let to_world = world_from_emitter(light); return piece_outline(record_of_piece(light, 0u), in_emitter(light, to_world, position), to_world, 1.0); }
fn word_at(task: Task, slot: u32) -> u32 { return task.first_word + TILE_RECEIVERS * word_of_slot(frame.mask_bits, slot); }
fn word_of_slot(bits: u32, slot: u32) -> u32 { return slot * bits / 32u; }
fn world_from_emitter(light: Light) -> mat3x3f { let x_axis = stored_side(light); return mat3x3f(x_axis, cross(light.direction, x_axis), light.direction * length(x_axis)); }
fn wrapped(texel: f32, size: f32, wrap: u32) -> u32 { var inside = texel; if wrap != WRAP_CLAMP { let period = select(size, 2.0 * size, wrap == WRAP_MIRROR); inside -= period * floor((texel + 0.5) / period); inside = min(inside, 2.0 * size - 1.0 - inside); } return u32(clamp(inside, 0.0, size - 1.0)); }
override FILTERS_LIGHT: bool;
override HAS_ALPHA_TEXTURES: bool;
override HAS_AREA_LIGHTS: bool;
override HAS_PROFILES: bool;
override HAS_RESIDUAL: bool;
override HAS_SOFT_LIGHTS: bool;
override IS_FAST: bool;
override LATTICE_TAKES_EMITTERS: bool;
override LATTICE_TAKES_HARD: bool;
override MAY_LACK_NORMALS: bool;
override OF_RAYS: bool;
override TESTS_MATERIALS: bool;
override TINTS_LIGHT: bool;
struct AlphaMap { corners: mat3x3f, address: u32, size: vec2u, flags: u32 }
struct Cone { axis: Ray, radii: mat2x3f }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct Incident { towards: vec3f, distance: f32, lux: vec3f }
struct Leeway { may_blend: bool, spread: f32, way_to_test: u32 }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct LocalCone { apex: vec3f, to_cone: mat3x3f, volume_scale: f32 }
struct Material { base_color: vec4f, emission: vec3f, flags: u32, metallic: f32, roughness: f32, specular: f32, normal_scale: f32, occlusion_strength: f32, alpha_cutoff: f32, alpha_address: u32, alpha_size: u32, reflectance: vec3f, clearcoat: f32, sheen_color: vec3f, sheen_roughness: f32, clearcoat_roughness: f32, clearcoat_normal_scale: f32, textures: array<TextureUse, TEXTURE_USES> }
struct Neighbours { tasks: array<Task, 4>, weights: vec4f }
struct Node { planes: array<vec4f, 6>, children: vec4u, parent: u32, first_triangle_below: u32, triangles_below: u32 }
struct Outline { center: vec3f, axes: mat2x3f, luminance: vec3f, clearance: f32, is_round: bool, is_fitted: bool }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct PackedReceiver { position: vec3f, normal: u32 }
struct Projection { edges: mat3x3f, nearer: vec3f, height: f32, straddles_disc: bool }
struct Ray { origin: vec3f, direction: vec3f, length: f32 }
struct ReachParams { first_row: u32, slots: u32, rows: u32, spacing: u32 }
struct Receiver { position: vec3f, normal: vec3f, smooth_normal: vec3f, bulge: f32, layers: u32, fade_threshold: f32, to_eye: vec3f }
struct Task { at: vec2u, receiver: Receiver, list: u32, list_length: u32, first_word: u32, plane_words: u32, first_slot: u32, end_slot: u32 }
struct TextureUse { linear: vec4f, offset: vec2f, image: u32, flags: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
struct Vertex { uvs: vec4f, normal: u32, tangent: u32, color: vec2u }
var<private> filter_distance: f32;
var<private> is_true_outline: bool;
var<private> nearest_veil: f32 = 3e38;
var<private> own_ray: OwnRay;
var<private> passed_light: vec3f;
