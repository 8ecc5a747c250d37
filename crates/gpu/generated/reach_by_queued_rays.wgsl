@compute @workgroup_size(64) fn reach_by_queued_rays(@builtin(global_invocation_id) id: vec3u) { if is_queued(item_index(id), BY_RAY) { let task = queued_task(item_index(id)); add_visibility(task, task.first_slot, visibility_by_few_rays(task, light_in_slot(task, task.first_slot))); } }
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
const ANY_CASTER_PAST_FILTERS = 2u;
const ANY_UNCUT_CASTER = 1u;
const BASE_COLOR = 0u;
const BLENDED = 32u;
const BLEND_BAND = 0.25;
const BY_CONE = 2147483648u;
const BY_RAY = 0u;
const COARSE_SLOPE = 0.4242641;
const DECAL_SLACK = 1e-5;
const DIRECTIONAL = 65536u;
const DISC = 524288u;
const DISC_PATTERN = 0u;
const DOUBLE_SIDED = 1u;
const EDGE = 2e-6;
const EMITTER = 1310720u;
const EXACT_PIECE = 524288u;
const FLATTENED = 1024u;
const GOLDEN_TURN = 0.381966;
const GRAZING = 0.05;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const HAS_TINT_TEXELS = 64u;
const IF_SHORT = 1073741824u;
const ITEM = 3221225472u;
const LEAF = 2147483648u;
const MASKED = 2u;
const MATERIAL_TEXELS = 31u;
const MOST_EMITTER_RAYS = 24u;
const NEAREST_CASTER = 5u;
const NEAREST_SOLID = 3u;
const NEAREST_TRANSLUCENT = 4u;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const NO_NORMAL = 4294934527u;
const OCCLUDERS_A_ROW = 2048u;
const OCCLUDER_TILE_SIDE = 16u;
const PI = 3.14159265;
const PIECE = 3758096384u;
const POINT_SLOPE = 0.03;
const RECEIVER_TEXTURE_ROWS = 8192u;
const RECTANGLE = 262144u;
const ROUND_PIECE = 262144u;
const ROUND_STRETCH = 1.1547005;
const SECOND_UV = 32u;
const SHADOWLESS = 16u;
const SHADOW_NEARNESS = vec3f(0.3, 2.0, 6.0);
const SHAPE = 1835008u;
const SHAPE_LAYER = 1u;
const SMALLNESS_A_HALVING = 4u;
const SMOOTH = 16u;
const SQUARE_CORNER = 0.70710678;
const SQUARE_PATTERN = 1u;
const SRGB_TINT = 128u;
const STRENGTH_A_FAST_RAY = 4.0;
const STRENGTH_A_RAY = 1.0;
const TEXEL_ARRAY_WIDTH = 8192u;
const TEXTURE_USES = 12u;
const TIE = 4e-6;
const TILE_RECEIVERS = TILE_SIDE * TILE_SIDE;
const TILE_SIDE = 8u;
const TRANSLUCENT = 4u;
const TRANSMISSION_SHIFT = 16u;
const TUBE = 1048576u;
const VERTEX_TEXELS = 2u;
const WIDE = 2097152u;
const WORDS_AN_ENTRY = 2u;
const WRAP_BITS = 2u;
const WRAP_CLAMP = 2u;
const WRAP_MIRROR = 1u;
fn add_visibility(task: Task, slot: u32, visibility: vec3f) { if all(visibility == vec3f(0.0)) { return; } let at = word_at(task, slot); atomicOr(&masks[at], pack_visibility(frame.mask_bits, slot, visibility.g)); if TINTS_LIGHT { atomicOr(&masks[at + task.plane_words], pack_visibility(frame.mask_bits, slot, visibility.r)); atomicOr(&masks[at + 2u * task.plane_words], pack_visibility(frame.mask_bits, slot, visibility.b)); } }
fn all_visible(bits: u32) -> u32 { return (1u << bits) - 1u; }
fn alpha_at(triangle: u32, material: u32, weights: vec2f) -> f32 { return alpha_in(alpha_map(triangle, material), weights); }
fn alpha_in(map: AlphaMap, weights: vec2f) -> f32 { let point = interpolated(map.corners, weights); if HAS_ALPHA_TEXTURES && map.size.x != 0u { return point.z * bilinear_alpha(map.address, map.size, point.xy, map.flags); } return point.z; }
fn alpha_map(triangle: u32, material_index: u32) -> AlphaMap { let material = load_material(material_index); let v = vertices_of(triangle); var map = AlphaMap(mat3x3f(), material.alpha_address, vec2u(material.alpha_size & 65535u, material.alpha_size >> 16u), 0u); map.corners[0].z = material.base_color.a * vertex_color(v[0]).a; map.corners[1].z = material.base_color.a * vertex_color(v[1]).a; map.corners[2].z = material.base_color.a * vertex_color(v[2]).a; if HAS_ALPHA_TEXTURES && material.alpha_size != 0u { let used = load_texture_use(material_index, BASE_COLOR); map.flags = used.flags; map.corners[0] += vec3f(uv_vector(used, v[0].uvs) + used.offset, 0.0); map.corners[1] += vec3f(uv_vector(used, v[1].uvs) + used.offset, 0.0); map.corners[2] += vec3f(uv_vector(used, v[2].uvs) + used.offset, 0.0); } return map; }
fn alpha_texel(address: u32) -> f32 { let row = address / ALPHA_SIDE; return textureLoad(alpha_texels, vec2u(address % ALPHA_SIDE, row % ALPHA_SIDE), row / ALPHA_SIDE, 0).x; }
fn arc_between(start: vec3f, end: vec3f) -> vec3f { let scale = 1.0 / max(length(start) * length(end), 1e-36); let normal = cross(start, end - start) * scale; let sine = max(length(normal), 1e-18); let cosine = dot(start, end) * scale; let series = 1.0 + sine * sine * (1.0 / 6.0 + 0.075 * sine * sine); return normal * select(atan2(sine, cosine) / sine, series, sine < 0.1 && cosine > 0.0); }
fn area_along(outline: Outline, towards: vec3f) -> f32 { return abs(dot(cross(outline.axes[0], outline.axes[1]), towards)) * select(4.0, PI, outline.is_round); }
fn area_by_rays(light: Light, receiver: Receiver, lux_a_ray: f32, most_rays: u32) -> Passage { var seen = vec3f(0.0); var all_light = vec3f(0.0); var occluder = Hit(0.0, NONE, NONE); var walk = outlines_of(light); while (walk.next < walk.end) { let outline = next_outline(light, receiver.position, shadow_nearness(light, receiver.position), &walk); if is_dark(outline) { continue; } let cone = cone_to_outline(outline, receiver, DISC_PATTERN); let zenith = zenith_of(receiver, cone.axis.direction); let lux = outline_irradiance(outline, zenith); let is_bright = greatest(lux) >= lux_a_ray * f32(most_rays); let count = select(u32(ceil(greatest(lux) / max(lux_a_ray, 1e-30))), most_rays, is_bright); var sums = vec4f(0.0); for (var index = 0u; index < count; index++) { let direction = cone.axis.direction + cone.radii * point_on_outline(index, count, outline.is_round); let weight = weight_along(direction, zenith); if weight > 0.0 { let passage = passage_along(Ray(cone.axis.origin, direction, cone.axis.length), caster_layers(light)); sums += weight * vec4f(passage.light, 1.0); occluder = passage.occluder; } } if sums.w > 0.0 { seen += lux * sums.rgb / sums.w; all_light += lux; } } return Passage(occluder, share_seen(seen, all_light)); }
fn axes_across(axis: vec3f) -> mat2x3f { let side = select(-1.0, 1.0, axis.z >= 0.0); let a = -1.0 / (side + axis.z); let b = axis.x * axis.y * a; return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y)); }
fn axes_facing(towards: vec3f) -> mat2x3f { let askew = vec3f(0.31, 0.17, 0.93); let across = normalize(cross(towards, askew) + vec3f(1e-9, 0.0, 0.0)); return mat2x3f(across, cross(towards, across)); }
fn beats(hit: Hit, best: Hit) -> bool { if best.instance == NONE || hit.distance * (1.0 + TIE) < best.distance { return true; } if hit.distance > best.distance * (1.0 + TIE) { return false; } let smallness = vec2u(smallness_of(hit.triangle), smallness_of(best.triangle)); if hit.instance != best.instance { let sizes = vec2i(vec2u(size_exponent(hit.instance), size_exponent(best.instance))) - vec2i(smallness / SMALLNESS_A_HALVING); return select(sizes.x < sizes.y, hit.instance < best.instance, sizes.x == sizes.y); } let is_later = triangles[hit.triangle].source > triangles[best.triangle].source; return select(smallness.x > smallness.y, is_later, smallness.x == smallness.y); }
fn bilinear_alpha(first: u32, size: vec2u, uv: vec2f, flags: u32) -> f32 { let extent = vec2f(size); let at = uv * extent - 0.5; let corner = floor(at); let weight = select(step(vec2f(0.5), at - corner), at - corner, (flags & SMOOTH) != 0u); let wrap = vec2u(flags, flags >> WRAP_BITS) & vec2u(WRAP_MIRROR | WRAP_CLAMP); let left = wrapped(corner.x, extent.x, wrap.x); let right = wrapped(corner.x + 1.0, extent.x, wrap.x); let upper = first + size.x * wrapped(corner.y, extent.y, wrap.y); let lower = first + size.x * wrapped(corner.y + 1.0, extent.y, wrap.y); let top = mix(alpha_texel(upper + left), alpha_texel(upper + right), weight.x); return mix(top, mix(alpha_texel(lower + left), alpha_texel(lower + right), weight.x), weight.y); }
fn cache_occluder(texel: vec2u, instance: u32, triangle: u32) { if instance != NONE || cached_instance(texel) != NONE { textureStore(occluder_cache, texel, vec4u(instance)); textureStore(occluder_cache, texel + vec2u(1u, 0u), vec4u(triangle)); } }
fn cached_instance(texel: vec2u) -> u32 { return textureLoad(occluder_cache, texel).x; }
fn capacity_word() -> u32 { return arrayLength(&masks) - 2u; }
fn caster_layers(light: Light) -> u32 { return (light.flags >> 8u) & ALL_LAYERS; }
fn children_met(node: u32, ray: Slabs, length: f32, wanted: u32) -> vec4u { let far = vec3u(3u, 5u, 7u) - ray.near; let enter = max(max(crossing(node, ray.near.x, ray.inverse.x, ray.shift.x), vec4f(0.0)), max(crossing(node, ray.near.y, ray.inverse.y, ray.shift.y), crossing(node, ray.near.z, ray.inverse.z, ray.shift.z))); let leave = min(min(crossing(node, far.x, ray.inverse.x, ray.shift.x), vec4f(length)), min(crossing(node, far.y, ray.inverse.y, ray.shift.y), crossing(node, far.z, ray.inverse.z, ray.shift.z))); if is_for_shadow(wanted) { return select(vec4u(NONE), nodes[node].children, enter <= leave); } return nearest_first(select(vec4u(NONE), nodes[node].children, enter * (1.0 - 5e-7) <= leave), enter); }
fn coarsest_outline(light: Light, position: vec3f) -> Outline { if is_emitter(light) { return whole_emitter(light, position); } return shape_outline(light, position); }
fn cone_to_outline(outline: Outline, receiver: Receiver, pattern: u32) -> Cone { let apex = ray_origin(receiver, unit_or(outline.center, receiver.normal)); let to_center = outline.center + (receiver.position - apex); let distance = max(length(to_center), 1e-18); let normal = unit_or(cross(outline.axes[0], outline.axes[1]), receiver.normal); let slack = 4e-6 * (greatest(abs(apex)) + distance) / max(abs(dot(normal, to_center)), 1e-18); let stretch = select(1.0, 1.0 / SQUARE_CORNER, pattern == SQUARE_PATTERN); let axis = Ray(apex, to_center / distance, distance * max(1.0 - outline.clearance - slack, 0.0)); return Cone(axis, outline.axes * (stretch / distance)); }
fn counts(triangle: u32, weights: vec2f, distance: f32, front: bool, wanted: u32) -> bool { if !TESTS_MATERIALS && (front || is_for_casters(wanted)) { return true; } let material = triangles[triangle].material; let flags = material_flags(material); if !is_for_casters(wanted) && !front && (flags & DOUBLE_SIDED) == 0u { return false; } if !TESTS_MATERIALS { return true; } if FILTERS_LIGHT && wanted == ANY_CASTER_PAST_FILTERS && (flags & (TRANSLUCENT | SHADOWLESS)) == TRANSLUCENT { return filter_light(triangle, material, weights, distance); } if (wanted == NEAREST_SOLID || wanted == NEAREST_CASTER) && (flags & TRANSLUCENT) != 0u { nearest_veil = min(nearest_veil, distance); } if ((flags & TRANSLUCENT) != 0u) != (wanted == NEAREST_TRANSLUCENT) || (is_for_casters(wanted) && (flags & SHADOWLESS) != 0u) { return false; } return (flags & MASKED) == 0u || (wanted != ANY_UNCUT_CASTER && !cut_out(triangle, material, weights)); }
fn crossing(node: u32, plane: u32, inverse: f32, shift: f32) -> vec4f { return fma(nodes[node].planes[plane], vec4f(inverse), vec4f(shift)); }
fn cut_out(triangle: u32, material: u32, weights: vec2f) -> bool { return alpha_at(triangle, material, weights) < load_material(material).alpha_cutoff; }
fn cutoff_of(light: Light) -> f32 { let beyond = max(light.range - light.radius, 1e-18); return max(frame.cutoff_lux, select(0.0, greatest(light.emitted) / (beyond * beyond), is_emitter(light))); }
fn entry_word(entry: u32) -> u32 { return capacity_word() - WORDS_AN_ENTRY * (entry + 1u); }
fn filter_light(triangle: u32, material: u32, weights: vec2f, distance: f32) -> bool { if abs(distance - filter_distance) > TIE * distance { passed_light *= transmittance_at(triangle, material, weights); filter_distance = distance; } return all(passed_light == vec3f(0.0)); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn in_emitter(light: Light, to_world: mat3x3f, position: vec3f) -> vec3f { return (position - light.position) * to_world / dot(to_world[0], to_world[0]); }
fn incident(light: Light, position: vec3f) -> Incident { if is_directional(light) { return Incident(-light.direction, 1e30, light.emitted); } if is_area(light) { return incident_from(coarsest_outline(light, position)); } let offset = light.position - position; let squared = max(dot(offset, offset), 1e-30); let over_distance = inverseSqrt(squared); let towards = offset * over_distance; let beyond = squared * light.inverse_range * light.inverse_range; let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale); let falloff = saturate(1.0 - beyond * beyond) * cone * cone / max(squared, 1e-8); return Incident(towards, squared * over_distance, light.emitted * falloff); }
fn incident_from(outline: Outline) -> Incident { let squared = max(dot(outline.center, outline.center), 1e-30); let towards = outline.center * inverseSqrt(squared); let area = area_along(outline, towards); return Incident(towards, sqrt(squared) * (1.0 - outline.clearance), outline.luminance * (area / (squared + area / PI))); }
fn interpolated(corners: mat3x3f, weights: vec2f) -> vec3f { return corners[0] + (corners[1] - corners[0]) * weights.x + (corners[2] - corners[0]) * weights.y; }
fn is_area(light: Light) -> bool { return HAS_AREA_LIGHTS && (light.flags & SHAPE) != 0u; }
fn is_dark(outline: Outline) -> bool { return all(outline.luminance == vec3f(0.0)); }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn is_emitter(light: Light) -> bool { return (light.flags & SHAPE) == EMITTER; }
fn is_for_casters(wanted: u32) -> bool { return is_for_shadow(wanted) || wanted == NEAREST_CASTER; }
fn is_for_shadow(wanted: u32) -> bool { return wanted <= ANY_CASTER_PAST_FILTERS; }
fn is_instance(child: u32) -> bool { return (child >= ITEM) & (!HAS_FLAT_TREE | (child < PIECE)); }
fn is_piece(child: u32) -> bool { return HAS_FLAT_TREE & (child >= PIECE) & (child != NONE); }
fn is_queued(entry: u32, way: u32) -> bool { return entry < queue_length() && (atomicLoad(&masks[entry_word(entry) + 1u]) & BY_CONE) == way; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn length_word() -> u32 { return arrayLength(&masks) - 1u; }
fn light_in_slot(task: Task, slot: u32) -> u32 { return light_ids[task.list + slot]; }
fn light_vector(outline: Outline, normal: vec3f) -> vec3f { let horizon = vec4f(normal, f32(all(normal == vec3f(0.0)))); let slope = slope_of(outline); if slope < POINT_SLOPE { let squared = max(dot(outline.center, outline.center), 1e-30); let towards = outline.center * inverseSqrt(squared); return towards * (f32(dot(horizon, vec4f(towards, 1.0)) > 0.0) * area_along(outline, towards) / squared); } let round_polygon = select(vec4f(0.96592583, 0.25881905, 1.00574106, 0.0), vec4f(0.70710678, 0.70710678, 1.05390737, 0.0), slope < COARSE_SLOPE); let polygon = select(vec4f(0.0, 1.0, 1.0, 1.0), round_polygon, outline.is_round); let count = select(4u, select(24u, 8u, slope < COARSE_SLOPE), outline.is_round); var at = polygon.zw; var start = outline.center + outline.axes * at; var sum = vec3f(0.0); var sets = vec3f(0.0); var rises = vec3f(0.0); for (var corner = 1u; corner <= count; corner++) { at = select(polygon.x * at + polygon.y * vec2f(-at.y, at.x), polygon.zw, corner == count); let end = outline.center + outline.axes * at; let heights = vec2f(dot(horizon, vec4f(start, 1.0)), dot(horizon, vec4f(end, 1.0))); let risen = heights > vec2f(0.0); let crossing = mix(start, end, heights.x / select(1.0, heights.x - heights.y, risen.x != risen.y)); sum += select(vec3f(0.0), arc_between(select(crossing, start, risen.x), select(crossing, end, risen.y)), any(risen)); sets = select(sets, crossing, risen.x && !risen.y); rises = select(rises, crossing, !risen.x && risen.y); start = end; } let winding = sign(dot(cross(outline.axes[0], outline.axes[1]), outline.center)); return (sum + arc_between(sets, rises)) * (0.5 * winding); }
fn list_of(at: vec2u) -> vec2u { return spans[receiver_index(at)]; }
fn load_material(index: u32) -> Material { let second = material_texel(index, 1u); let third = bitcast<vec4f>(material_texel(index, 2u)); let fourth = material_texel(index, 3u); var material: Material; material.base_color = bitcast<vec4f>(material_texel(index, 0u)); material.emission = bitcast<vec3f>(second.xyz); material.flags = second.w; material.metallic = third.x; material.roughness = third.y; material.specular = third.z; material.normal_scale = third.w; material.occlusion_strength = bitcast<f32>(fourth.x); material.alpha_cutoff = bitcast<f32>(fourth.y); material.alpha_address = fourth.z; material.alpha_size = fourth.w; let fifth = bitcast<vec4f>(material_texel(index, 4u)); let sixth = bitcast<vec4f>(material_texel(index, 5u)); let seventh = bitcast<vec4f>(material_texel(index, 6u)); material.reflectance = fifth.xyz; material.clearcoat = fifth.w; material.sheen_color = sixth.xyz; material.sheen_roughness = sixth.w; material.clearcoat_roughness = seventh.x; material.clearcoat_normal_scale = seventh.y; return material; }
fn load_texture_use(material: u32, which: u32) -> TextureUse { let first = MATERIAL_TEXELS - 2u * (TEXTURE_USES - which); let rest = material_texel(material, first + 1u); return TextureUse(bitcast<vec4f>(material_texel(material, first)), bitcast<vec2f>(rest.xy), rest.z, rest.w); }
fn load_vertex(index: u32) -> Vertex { let uvs = textureLoad(vertices, texel_of(VERTEX_TEXELS * index), 0); let rest = textureLoad(vertices, texel_of(VERTEX_TEXELS * index + 1u), 0); return Vertex(bitcast<vec4f>(uvs), rest.x, rest.y, rest.zw); }
fn mask_of(at: vec2u) -> vec2u { return spans[tile_span_index(at / TILE_SIDE)] + vec2u(place_in_tile(at), 0u); }
fn material_flags(index: u32) -> u32 { return material_texel(index, 1u).w; }
fn material_texel(material: u32, texel: u32) -> vec4u { return textureLoad(materials, texel_of(MATERIAL_TEXELS * material + texel), 0); }
fn meet(triangle: u32, edge: f32, origin: vec3f, direction: vec3f, after: f32, length: f32, wanted: u32) -> f32 { let a = triangles[triangle].a; let ab = triangles[triangle].b - a; let ac = triangles[triangle].c - a; let normal = cross(ab, ac); let swept = cross(origin - a, direction); let facing = -dot(normal, direction); let solved = vec3f(dot(ac, swept), -dot(ab, swept), dot(normal, origin - a)) * (1.0 / facing); let inside = solved.x >= -edge && solved.y >= -edge && solved.x + solved.y <= 1.0 + edge; if inside && solved.z > after && solved.z <= length && counts(triangle, solved.xy, solved.z, facing > 0.0, wanted) { return solved.z; } return -1.0; }
fn nearest_first(children: vec4u, distances: vec4f) -> vec4u { var swap = (distances.xz > distances.yw).xxyy; var c = select(children, children.yxwz, swap); var d = select(distances, distances.yxwz, swap); swap = (d.xy > d.zw).xyxy; c = select(c, c.zwxy, swap); d = select(d, d.zwxy, swap); return select(c, c.xzyw, d.y > d.z); }
fn next_outline(light: Light, position: vec3f, nearness: f32, walk: ptr<function, OutlineWalk>) -> Outline { if is_emitter(light) { return next_piece(light, position, nearness, walk); } (*walk).next = 1u; return shape_outline(light, position); }
fn next_piece(light: Light, position: vec3f, nearness: f32, walk: ptr<function, OutlineWalk>) -> Outline { let to_world = world_from_emitter(light); let seen_from = in_emitter(light, to_world, position); var record = 0u; var share = 0.0; while (share <= 0.0 && (*walk).next < (*walk).end) { record = record_of_piece(light, (*walk).next); let links = lights[record].flags; let parent = record - 2u * ((links >> 8u) & 255u); let passed_on = split_share(record, seen_from, nearness); share = select(split_share(parent, seen_from, nearness), 1.0, parent == record) - passed_on; (*walk).next += select(max(links & 255u, 1u), 1u, passed_on > 0.0); } return piece_outline(record, seen_from, to_world, max(share, 0.0)); }
fn occluder_texel(at: vec2u, light: u32) -> vec2u { let tile = at / OCCLUDER_TILE_SIDE; let entry = (((tile.x + (tile.y << 12u)) * 2654435761u) >> 8u) + light; return vec2u(2u * (entry % OCCLUDERS_A_ROW), (entry / OCCLUDERS_A_ROW) & (textureDimensions(occluder_cache).y - 1u)); }
fn origin_towards(light: Light, receiver: Receiver) -> vec3f { return ray_origin(receiver, incident(light, receiver.position).towards); }
fn outline_irradiance(outline: Outline, normal: vec3f) -> vec3f { let vector = light_vector(outline, normal); return outline.luminance * select(max(dot(vector, normal), 0.0), length(vector), all(normal == vec3f(0.0))); }
fn outlines_of(light: Light) -> OutlineWalk { if is_emitter(light) { return OutlineWalk(0u, tree_length(light)); } return OutlineWalk(0u, 1u); }
fn pack_visibility(bits: u32, slot: u32, visibility: f32) -> u32 { return u32(visibility * f32(all_visible(bits)) + 0.5) << (slot * bits % 32u); }
fn passage_along(ray: Ray, layers: u32) -> Passage { start_filtering(); let occluder = trace(ray, 0.0, layers, ANY_CASTER_PAST_FILTERS); return Passage(occluder, select(vec3f(0.0), passed_light, occluder.instance == NONE)); }
fn piece_of(child: u32, layers: u32) -> Piece { let place = child & 15u; let two = bitcast<vec4u>(nodes[(child - PIECE) >> 4u].planes[place / 2u]) - ITEM; let words = select(two.xy, two.zw, place % 2u == 1u); let flags = instances[words.x].flags; return Piece(words.x, select(NONE, LEAF | words.y, ((flags & layers) != 0u) & ((flags & FLATTENED) != 0u))); }
fn piece_outline(record: u32, seen_from: vec3f, to_world: mat3x3f, share: f32) -> Outline { let body = lights[record]; let glow = lights[record + 1u]; let rotation = vec4f(glow.cone_scale, glow.cone_offset, glow.cone_cosine, glow.radius); let half_size = body.direction; let offset = rotated_by(vec4f(-rotation.xyz, rotation.w), seen_from - body.position); let away = max(length(offset), 1e-18); let way = offset / away; let area = max(dot(glow.position, abs(way)) + length(glow.emitted * way) + dot(glow.direction, way), 0.0); let cubes = max(length(offset / half_size), 1e-18); let facing = offset / (half_size * cubes); let sine = length(facing.yz); let aside = select(vec2f(1.0, 0.0), facing.yz / sine, sine > 1e-18); let is_round = (body.flags & ROUND_PIECE) != 0u; let stretch = select(1.0, ROUND_STRETCH, is_round); let along = rotated_by(rotation, vec3f(sine, -facing.x * aside) * half_size * stretch); let across = rotated_by(rotation, vec3f(0.0, aside.y, -aside.x) * half_size * stretch); let cut_area = select(4.0, PI, is_round) * stretch * stretch * half_size.x * half_size.y * (half_size.z * cubes / away); let thickness = min(half_size.z / away, 1.0); let nearer = 1.0 + select(0.5, 4.0 / 3.0, is_round) * thickness * thickness; let reach = min(dot(abs(facing), vec3f(body.cone_scale, body.cone_offset, body.cone_cosine)), body.inverse_range); return Outline(to_world * (body.position - seen_from), to_world * mat2x3f(along, across), body.emitted * (share * nearer * area / cut_area), min(reach / cubes, 1.0), is_round, (body.flags & EXACT_PIECE) == 0u); }
fn place_in_tile(at: vec2u) -> u32 { return TILE_SIDE * (at.y % TILE_SIDE) + at.x % TILE_SIDE; }
fn point_on_outline(index: u32, count: u32, is_round: bool) -> vec2f { let on_square = 2.0 * vec2f((f32(index) + 0.5) / f32(count), fract((f32(index) + 0.5) * GOLDEN_TURN)) - 1.0; return select(on_square * f32(count > 1u), spiral_point(index, count), is_round); }
fn position_in_object(object_from_world: array<vec4f, 3>, position: vec3f) -> vec3f { return times(object_from_world, position - translation(object_from_world)); }
fn queue_length() -> u32 { return min(atomicLoad(&masks[length_word()]), atomicLoad(&masks[capacity_word()])); }
fn queued_task(entry: u32) -> Task { let receiver = atomicLoad(&masks[entry_word(entry)]); let slot = atomicLoad(&masks[entry_word(entry) + 1u]) & (IF_SHORT - 1u); return task_at(vec2u(receiver % frame.size.x, receiver / frame.size.x), slot); }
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
fn share_seen(seen: vec3f, all_light: vec3f) -> vec3f { let overall = dot(seen, vec3f(1.0)) / max(dot(all_light, vec3f(1.0)), 1e-36); return saturate(select(vec3f(overall), seen / max(all_light, vec3f(1e-36)), vec3(TINTS_LIGHT) & (all_light > vec3f(0.0)))); }
fn size_exponent(instance: u32) -> u32 { return instances[instance].flags >> 16u; }
fn slabs(origin: vec3f, direction: vec3f) -> Slabs { let backwards = direction < vec3f(0.0); let inverse = select(vec3f(1.0), vec3f(-1.0), backwards) / max(abs(direction), vec3f(1e-18)); return Slabs(inverse, -origin * inverse, select(vec3u(0u, 1u, 2u), vec3u(3u, 4u, 5u), backwards)); }
fn slope_of(outline: Outline) -> f32 { let squared = dot(outline.axes[0], outline.axes[0]) + dot(outline.axes[1], outline.axes[1]); return sqrt(squared / max(dot(outline.center, outline.center), 1e-30)); }
fn slots_a_word() -> u32 { return 32u >> firstTrailingBit(frame.mask_bits); }
fn smallness_of(triangle: u32) -> u32 { return textureLoad(corners, texel_of(triangle), 0).w; }
fn spiral_point(index: u32, count: u32) -> vec2f { let turn = 2.0 * PI * fract(f32(index) * GOLDEN_TURN); return sqrt((f32(index) + 0.5) / f32(count)) * f32(count > 1u) * vec2f(cos(turn), sin(turn)); }
fn split_share(record: u32, seen_from: vec3f, nearness: f32) -> f32 { let away = nearness * distance(lights[record].position, seen_from); return saturate((1.0 - away / max(lights[record].range, 1e-30)) / BLEND_BAND) * f32(away < lights[record].range); }
fn start_filtering() { passed_light = vec3f(1.0); filter_distance = -1.0; }
fn start_of_walk(wanted: u32) -> Start { if !HAS_FLAT_TREE { return Start(frame.bvh_root, 0u); } let height = select(2u, 1u, is_for_shadow(wanted)); node_stack[0] = frame.shadowless_root; node_stack[height - 1u] = frame.loose_root; return Start(frame.casters_root, height); }
fn stored_side(light: Light) -> vec3f { return axes_across(light.direction) * vec2f(light.cone_scale, light.cone_offset); }
fn strength_at(receiver: Receiver, light: Light) -> f32 { return greatest(incident(light, receiver.position).lux) / max(cutoff_of(light), 1e-18); }
fn task_at(at: vec2u, first_slot: u32) -> Task { var task: Task; task.at = at; let mask = mask_of(task.at); task.first_word = mask.x; task.plane_words = TILE_RECEIVERS * mask.y; task.first_slot = first_slot; task.end_slot = min(task.first_slot + params.slots, mask.y * slots_a_word()); if all(task.at < frame.size) && task.first_slot < task.end_slot { task.receiver = receiver_at(task.at); task.list = list_of(task.at).x; task.list_length = list_of(task.at).y; } return task; }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn tile_index(tile: vec2u, width: u32) -> u32 { return tile.y * ((width + TILE_SIDE - 1u) / TILE_SIDE) + tile.x; }
fn tile_span_index(tile: vec2u) -> u32 { return frame.first_tile_span + tile_index(tile, frame.size.x); }
fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f { return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v)); }
fn tint_texel(map: AlphaMap, weights: vec2f, material_flags: u32) -> vec3f { var texel = vec3f(0.0); for (var channel = 0u; channel < 3u; channel++) { let first = map.address + (channel + 1u) * map.size.x * map.size.y; let value = bilinear_alpha(first, map.size, interpolated(map.corners, weights).xy, map.flags); texel = select(texel, vec3f(value), vec3u(channel) == vec3u(0u, 1u, 2u)); } let decoded = select(pow((texel + 0.055) / 1.055, vec3f(2.4)), texel / 12.92, texel <= vec3f(0.04045)); return select(texel, decoded, (material_flags & SRGB_TINT) != 0u); }
fn towards_eye(position: vec3f) -> vec3f { if OF_RAYS { return -own_ray.direction; } return select(normalize(frame.eye - position), -frame.forward, frame.orthographic != 0u); }
fn trace(ray: Ray, after: f32, layers: u32, wanted: u32) -> Hit { var hit = Hit(ray.length, NONE, NONE); var length = ray.length; var origin = ray.origin; var direction = ray.direction; var box_ray = slabs(origin, direction); let start = start_of_walk(wanted); var child = start.root; var height = start.height; var instance = NONE; var entered = NONE; loop { if is_instance(child) { instance = child - ITEM; child = NONE; if (instances[instance].flags & layers) != 0u { let rows = instances[instance].object_from_world; origin = position_in_object(rows, ray.origin); direction = times(rows, ray.direction); box_ray = slabs(origin, direction); child = instances[instance].root; entered = height; } } if child < LEAF { loop { let met = children_met(child, box_ray, length, wanted); child = met.w; if met.z != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.z; } if met.y != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.y; } if met.x != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.x; } if IN_SOFTWARE && ((child == NONE) & (height != 0u) & (height != entered)) { height--; child = node_stack[height]; } continuing { break if !IN_SOFTWARE | (child >= LEAF); } } } if is_piece(child) { let piece = piece_of(child, layers); let rows = instances[piece.instance].object_from_world; origin = position_in_object(rows, ray.origin); direction = times(rows, ray.direction); instance = piece.instance; child = piece.leaf; } if child >= LEAF && child < ITEM { let first = (child - LEAF) >> 2u; let last = first + (child & 3u); for (var triangle = first; triangle <= last; triangle++) { let found = Hit(meet(triangle, EDGE, origin, direction, after, length, wanted), instance, triangle); if found.distance >= 0.0 && (is_for_shadow(wanted) || select(beats(found, hit), found.distance < hit.distance, wanted == NEAREST_CASTER)) { hit = found; length = select(min(ray.length, found.distance * (1.0 + DECAL_SLACK)), length, is_for_shadow(wanted)); } } if is_for_shadow(wanted) && hit.instance != NONE { break; } child = NONE; } if child == NONE { if height == 0u { break; } if height == entered { box_ray = slabs(ray.origin, ray.direction); entered = NONE; } height--; child = node_stack[height]; } } return hit; }
fn translation(rows: array<vec4f, 3>) -> vec3f { return vec3f(rows[0].w, rows[1].w, rows[2].w); }
fn transmission_of(flags: u32) -> f32 { return f32(flags >> TRANSMISSION_SHIFT) / 65535.0; }
fn transmittance_at(triangle: u32, material_index: u32, weights: vec2f) -> vec3f { let material = load_material(material_index); let map = alpha_map(triangle, material_index); let alpha = alpha_in(map, weights); let is_hole = (material.flags & MASKED) != 0u && alpha < material.alpha_cutoff; let coverage = select(f32(!is_hole), saturate(alpha), (material.flags & BLENDED) != 0u); let v = vertices_of(triangle); let colors = mat3x3f(vertex_color(v[0]).rgb, vertex_color(v[1]).rgb, vertex_color(v[2]).rgb); var color = material.base_color.rgb * interpolated(colors, weights); if TINTS_LIGHT && HAS_ALPHA_TEXTURES && (material.flags & HAS_TINT_TEXELS) != 0u { color *= tint_texel(map, weights, material.flags); } return mix(vec3f(1.0), saturate(color) * (transmission_of(material.flags) * saturate(1.0 - material.metallic)), coverage); }
fn tree_length(light: Light) -> u32 { return lights[record_of_piece(light, 0u)].flags & 255u; }
fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f { let size = greatest(abs(v)); return select(otherwise, normalize(v / size), size > 1e-30); }
fn unpack_coarse_normal(word: u32) -> vec3f { return unpack_normal(((word & 4293918720u) | ((word >> 4u) & 65520u) | 524296u) + NORMAL_BIAS); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn uv_vector(used: TextureUse, sets: vec4f) -> vec2f { let uv = select(sets.xy, sets.zw, (used.flags & SECOND_UV) != 0u); return used.linear.xy * uv.x + used.linear.zw * uv.y; }
fn vertex_color(vertex: Vertex) -> vec4f { return vec4f(unpack2x16unorm(vertex.color.x), unpack2x16unorm(vertex.color.y)); }
fn vertices_of(triangle: u32) -> array<Vertex, 3> { let indices = textureLoad(corners, texel_of(triangle), 0); return array(load_vertex(indices.x), load_vertex(indices.y), load_vertex(indices.z)); }
fn visibility_by_few_rays(task: Task, light: u32) -> vec3f { if !is_area(lights[light]) || !is_emitter(lights[light]) { return visibility_by_ray(task, light); } let least_a_ray = select(STRENGTH_A_RAY, STRENGTH_A_FAST_RAY, IS_FAST); let strength_a_ray = max(least_a_ray, strength_at(task.receiver, lights[light]) / f32(MOST_EMITTER_RAYS)); let passage = area_by_rays(lights[light], task.receiver, strength_a_ray * cutoff_of(lights[light]), MOST_EMITTER_RAYS); cache_occluder(occluder_texel(task.at, light), passage.occluder.instance, passage.occluder.triangle); return passage.light; }
fn visibility_by_ray(task: Task, light: u32) -> vec3f { let passage = passage_along(ray_of(task, light), caster_layers(lights[light])); cache_occluder(occluder_texel(task.at, light), passage.occluder.instance, passage.occluder.triangle); return passage.light; }
fn weight_along(direction: vec3f, zenith: vec3f) -> f32 { let squared = dot(direction, direction); let height = select(dot(zenith, direction), sqrt(squared), all(zenith == vec3f(0.0))); return max(height, 0.0) / (squared * squared); }
fn whole_emitter(light: Light, position: vec3f) -> Outline { let to_world = world_from_emitter(light); return piece_outline(record_of_piece(light, 0u), in_emitter(light, to_world, position), to_world, 1.0); }
fn word_at(task: Task, slot: u32) -> u32 { return task.first_word + TILE_RECEIVERS * word_of_slot(frame.mask_bits, slot); }
fn word_of_slot(bits: u32, slot: u32) -> u32 { return slot * bits / 32u; }
fn world_from_emitter(light: Light) -> mat3x3f { let x_axis = stored_side(light); return mat3x3f(x_axis, cross(light.direction, x_axis), light.direction * length(x_axis)); }
fn wrapped(texel: f32, size: f32, wrap: u32) -> u32 { var inside = texel; if wrap != WRAP_CLAMP { let period = select(size, 2.0 * size, wrap == WRAP_MIRROR); inside -= period * floor((texel + 0.5) / period); inside = min(inside, 2.0 * size - 1.0 - inside); } return u32(clamp(inside, 0.0, size - 1.0)); }
fn zenith_of(receiver: Receiver, towards: vec3f) -> vec3f { let when_behind = select(receiver.smooth_normal, -receiver.normal, receiver.bulge < 0.0); return select(when_behind, receiver.normal, dot(receiver.normal, towards) > 0.0); }
override FILTERS_LIGHT: bool;
override HAS_ALPHA_TEXTURES: bool;
override HAS_AREA_LIGHTS: bool;
override HAS_FLAT_TREE: bool;
override HAS_RESIDUAL: bool;
override IN_SOFTWARE: bool;
override IS_FAST: bool;
override MAY_LACK_NORMALS: bool;
override OF_RAYS: bool;
override TESTS_MATERIALS: bool;
override TINTS_LIGHT: bool;
struct AlphaMap { corners: mat3x3f, address: u32, size: vec2u, flags: u32 }
struct Cone { axis: Ray, radii: mat2x3f }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct Hit { distance: f32, instance: u32, triangle: u32 }
struct Incident { towards: vec3f, distance: f32, lux: vec3f }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct Material { base_color: vec4f, emission: vec3f, flags: u32, metallic: f32, roughness: f32, specular: f32, normal_scale: f32, occlusion_strength: f32, alpha_cutoff: f32, alpha_address: u32, alpha_size: u32, reflectance: vec3f, clearcoat: f32, sheen_color: vec3f, sheen_roughness: f32, clearcoat_roughness: f32, clearcoat_normal_scale: f32, textures: array<TextureUse, TEXTURE_USES> }
struct Node { planes: array<vec4f, 6>, children: vec4u, parent: u32, first_triangle_below: u32, triangles_below: u32 }
struct Outline { center: vec3f, axes: mat2x3f, luminance: vec3f, clearance: f32, is_round: bool, is_fitted: bool }
struct OutlineWalk { next: u32, end: u32 }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct PackedReceiver { position: vec3f, normal: u32 }
struct Passage { occluder: Hit, light: vec3f }
struct Piece { instance: u32, leaf: u32 }
struct Ray { origin: vec3f, direction: vec3f, length: f32 }
struct ReachParams { first_row: u32, slots: u32, rows: u32, spacing: u32 }
struct Receiver { position: vec3f, normal: vec3f, smooth_normal: vec3f, bulge: f32, layers: u32, fade_threshold: f32, to_eye: vec3f }
struct Slabs { inverse: vec3f, shift: vec3f, near: vec3u }
struct Start { root: u32, height: u32 }
struct Task { at: vec2u, receiver: Receiver, list: u32, list_length: u32, first_word: u32, plane_words: u32, first_slot: u32, end_slot: u32 }
struct TextureUse { linear: vec4f, offset: vec2f, image: u32, flags: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
struct Vertex { uvs: vec4f, normal: u32, tangent: u32, color: vec2u }
var<private> filter_distance: f32;
var<private> nearest_veil: f32 = 3e38;
var<private> node_stack: array<u32, 110>;
var<private> own_ray: OwnRay;
var<private> passed_light: vec3f;
