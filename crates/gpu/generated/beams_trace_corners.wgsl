@compute @workgroup_size(8, 8) fn beams_trace_corners(@builtin(global_invocation_id) invocation: vec3u) { let id = with_rank(invocation, FINDINGS_A_SIDE * params.rows); let tile = id.xy / FINDINGS_A_SIDE; if !is_in_band(tile) || light_of_beam(tile, id.z) == NONE { return; } let light = lights[light_of_beam(tile, id.z)]; let beam = beam_to(light, footprint_of(tile)); let slope = length(cone_to(light, beam.origin, incident(light, beam.origin)).radii[0]); var far = FarCone(vec2u(0u), vec3f(0.0), cut_in(beam, slope, caster_layers(light))); if far.cut > 0.0 { let place = 2.0 * vec2f(id.xy % FINDINGS_A_SIDE) - 1.0; let apex = beam.origin + beam.axes * vec3f(place * beam.half_size.xy, 0.0); let cone = cone_to(light, apex, incident(light, apex)); cone_start = length_to_cut(beam, far.cut, cone.axis); let walked = walk_cone(cone, caster_layers(light), vec2u(NONE), UNLIMITED_STEPS).progress; far.open = walked.open; far.tint = filtered_light(walked.filters, walked.open) / max(sample_count(walked.open), 1.0); } textureStore(findings_out, id.xy, id.z, pack_far_cone(far)); }
@group(0) @binding(0) var alpha_texels: texture_2d_array<f32>;
@group(0) @binding(1) var corners: texture_2d<u32>;
@group(0) @binding(3) var findings_out: texture_storage_2d_array<rgba32uint, write>;
@group(0) @binding(5) var half_planes: texture_2d<u32>;
@group(0) @binding(8) var materials: texture_2d<u32>;
@group(0) @binding(10) var tile_beams: texture_2d_array<u32>;
@group(0) @binding(12) var vertices: texture_2d<u32>;
@group(0) @binding(6) var<storage> instances: array<GpuInstance>;
@group(0) @binding(7) var<storage> lights: array<Light>;
@group(0) @binding(9) var<storage> nodes: array<Node>;
@group(0) @binding(11) var<storage> triangles: array<Triangle>;
@group(0) @binding(2) var<uniform> disc_points: array<vec4f, 64>;
@group(0) @binding(4) var<uniform> frame: Frame;
@group(0) @binding(13) var<uniform> params: BeamParams;
const ALL_LAYERS = 255u;
const ALPHA_SIDE = 4096u;
const ANY_CASTER = 0u;
const ANY_CASTER_PAST_FILTERS = 2u;
const BASE_COLOR = 0u;
const BLENDED = 32u;
const CLEARANCE = vec2f(1.1, 0.3);
const CUTS_TRIED = 3u;
const DIRECTIONAL = 65536u;
const DISC = 524288u;
const DISC_PATTERN = 0u;
const DISC_SAMPLES = 64u;
const EMITTER = 1310720u;
const EVEN_ALPHA = 1e-6;
const EXACT_PIECE = 524288u;
const FINDINGS_A_SIDE = 2u;
const FIRST_LIGHT_LAYER = 3u;
const FLATTENED = 1024u;
const FULL_TINT = 1023u;
const FURTHER = 2.0;
const HALF_PLANES_A_SIDE = 128u;
const HAS_TINT_TEXELS = 64u;
const ITEM = 3221225472u;
const LEAF = 2147483648u;
const LEAST_FAR_SHARE = 0.03;
const LEAVES_A_ROUND = 4u;
const LIKENESS = 16.0;
const MASKED = 2u;
const MATERIAL_TEXELS = 31u;
const MOST_STEPS_AT_A_CUT = 48;
const NODES_A_LEAF = 3u;
const NONE = 4294967295u;
const PI = 3.14159265;
const PIECE = 3758096384u;
const RECTANGLE = 262144u;
const ROUNDING = 4e-6;
const ROUND_PIECE = 262144u;
const ROUND_STRETCH = 1.1547005;
const SECOND_UV = 32u;
const SHADOWLESS = 16u;
const SHAPE = 1835008u;
const SMOOTH = 16u;
const SMOOTHNESS = 2.0;
const SOLIDS_ROUND_A_CORNER = 3u;
const SQUARE_CORNER = 0.70710678;
const SQUARE_PATTERN = 1u;
const SRGB_TINT = 128u;
const STEPS_A_CUT_OUT = 16;
const STEPS_A_TRIANGLE = 1;
const TABLE_ROUNDING = 0.03;
const TEXEL_ARRAY_WIDTH = 8192u;
const TEXTURE_USES = 12u;
const TILE_SIDE = 8u;
const TINT_SHIFTS = vec3u(0u, 10u, 20u);
const TRANSLUCENT = 4u;
const TRANSMISSION_SHIFT = 16u;
const TUBE = 1048576u;
const UNFILTERED_RADIUS = 1.0;
const UNLIMITED_STEPS = 2147483647;
const VERTEX_TEXELS = 2u;
const WIDE = 2097152u;
const WRAP_BITS = 2u;
const WRAP_CLAMP = 2u;
const WRAP_MIRROR = 1u;
fn alpha_in(map: AlphaMap, weights: vec2f) -> f32 { let point = interpolated(map.corners, weights); if HAS_ALPHA_TEXTURES && map.size.x != 0u { return point.z * bilinear_alpha(map.address, map.size, point.xy, map.flags); } return point.z; }
fn alpha_map(triangle: u32, material_index: u32) -> AlphaMap { let material = load_material(material_index); let v = vertices_of(triangle); var map = AlphaMap(mat3x3f(), material.alpha_address, vec2u(material.alpha_size & 65535u, material.alpha_size >> 16u), 0u); map.corners[0].z = material.base_color.a * vertex_color(v[0]).a; map.corners[1].z = material.base_color.a * vertex_color(v[1]).a; map.corners[2].z = material.base_color.a * vertex_color(v[2]).a; if HAS_ALPHA_TEXTURES && material.alpha_size != 0u { let used = load_texture_use(material_index, BASE_COLOR); map.flags = used.flags; map.corners[0] += vec3f(uv_vector(used, v[0].uvs) + used.offset, 0.0); map.corners[1] += vec3f(uv_vector(used, v[1].uvs) + used.offset, 0.0); map.corners[2] += vec3f(uv_vector(used, v[2].uvs) + used.offset, 0.0); } return map; }
fn alpha_texel(address: u32) -> f32 { let row = address / ALPHA_SIDE; return textureLoad(alpha_texels, vec2u(address % ALPHA_SIDE, row % ALPHA_SIDE), row / ALPHA_SIDE, 0).x; }
fn area_along(outline: Outline, towards: vec3f) -> f32 { return abs(dot(cross(outline.axes[0], outline.axes[1]), towards)) * select(4.0, PI, outline.is_round); }
fn axes_across(axis: vec3f) -> mat2x3f { let side = select(-1.0, 1.0, axis.z >= 0.0); let a = -1.0 / (side + axis.z); let b = axis.x * axis.y * a; return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y)); }
fn axes_facing(towards: vec3f) -> mat2x3f { let askew = vec3f(0.31, 0.17, 0.93); let across = normalize(cross(towards, askew) + vec3f(1e-9, 0.0, 0.0)); return mat2x3f(across, cross(towards, across)); }
fn beam_to(light: Light, footprint: Footprint) -> Beam { let arriving = incident(light, footprint.center); let axis = arriving.towards; let askew = vec3f(0.0031, 0.0017, 0.0093) * length(footprint.along); let narrow = normalize(cross(axis, footprint.along + askew)); let axes = mat3x3f(cross(narrow, axis), narrow, axis); let size = abs(footprint.along * axes) + abs(footprint.across * axes) + footprint.slack; let taper = select(1.0 / arriving.distance, 0.0, is_directional(light)); let end = select(arriving.distance, frame.scene_radius + length(footprint.center), is_directional(light)); return Beam(footprint.center, axes, vec3f(size.xy / (1.0 - size.z * taper), size.z), end, taper); }
fn bilinear_alpha(first: u32, size: vec2u, uv: vec2f, flags: u32) -> f32 { let extent = vec2f(size); let at = uv * extent - 0.5; let corner = floor(at); let weight = select(step(vec2f(0.5), at - corner), at - corner, (flags & SMOOTH) != 0u); let wrap = vec2u(flags, flags >> WRAP_BITS) & vec2u(WRAP_MIRROR | WRAP_CLAMP); let left = wrapped(corner.x, extent.x, wrap.x); let right = wrapped(corner.x + 1.0, extent.x, wrap.x); let upper = first + size.x * wrapped(corner.y, extent.y, wrap.y); let lower = first + size.x * wrapped(corner.y + 1.0, extent.y, wrap.y); let top = mix(alpha_texel(upper + left), alpha_texel(upper + right), weight.x); return mix(top, mix(alpha_texel(lower + left), alpha_texel(lower + right), weight.x), weight.y); }
fn can_take(kept: Filter, added: Filter, open: vec2u) -> bool { return is_empty(kept.samples & open) || (kept.tint == added.tint && is_empty(kept.samples & added.samples)); }
fn caster_layers(light: Light) -> u32 { return (light.flags >> 8u) & ALL_LAYERS; }
fn children_in_cone(node: u32, cone: ConeSlabs, length: f32) -> vec4u { let far = vec3u(3u, 5u, 7u) - cone.near; let enter = max(max(crossing(node, cone.near.x, cone.enter_inverse.x, cone.enter_shift.x), vec4f(cone_start)), max(crossing(node, cone.near.y, cone.enter_inverse.y, cone.enter_shift.y), crossing(node, cone.near.z, cone.enter_inverse.z, cone.enter_shift.z))); let leave = min(min(crossing(node, far.x, cone.leave_inverse.x, cone.leave_shift.x), vec4f(length)), min(crossing(node, far.y, cone.leave_inverse.y, cone.leave_shift.y), crossing(node, far.z, cone.leave_inverse.z, cone.leave_shift.z))); return select(vec4u(NONE), nodes[node].children, enter <= leave); }
fn coarsest_outline(light: Light, position: vec3f) -> Outline { if is_emitter(light) { return whole_emitter(light, position); } return shape_outline(light, position); }
fn cone_from_world(cone: Cone) -> mat3x3f { let axis = cone.axis.direction; if HAS_AREA_LIGHTS { let normal = cross(cone.radii[0], cone.radii[1]); return mat3x3f(cross(cone.radii[1], axis), cross(axis, cone.radii[0]), normal) * (1.0 / dot(normal, axis)); } let radii = cone.radii * (1.0 / dot(cone.radii[0], cone.radii[0])); return mat3x3f(radii[0], radii[1], axis); }
fn cone_in(instance: u32, cone: Cone) -> LocalCone { let rows = instances[instance].world_from_object; let to_object = mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz); let apex = position_in_object(instances[instance].object_from_world, cone.axis.origin); let to_cone = to_object * cone_from_world(cone); return LocalCone(apex, to_cone, determinant(to_cone)); }
fn cone_slabs(apex: vec3f, axis: vec3f, radii: mat2x3f, length: f32) -> ConeSlabs { let backwards = axis < vec3f(0.0); let way = select(vec3f(1.0), vec3f(-1.0), backwards); let of_square = SQUARE_CORNER * (abs(radii[0]) + abs(radii[1])); let spread = select(sqrt(radii[0] * radii[0] + radii[1] * radii[1]), of_square, pattern_in_use() == SQUARE_PATTERN); let flattest = abs(axis) - spread; let enter_inverse = way / max(abs(axis) + spread, vec3f(1e-18)); let leave_inverse = way / max(flattest, vec3f(1e-18)); let hindmost = apex + way * min(flattest, vec3f(0.0)) * length; let near = select(vec3u(0u, 1u, 2u), vec3u(3u, 4u, 5u), backwards); return ConeSlabs(enter_inverse, -apex * enter_inverse, leave_inverse, -hindmost * leave_inverse, near); }
fn cone_to(light: Light, position: vec3f, arriving: Incident) -> Cone { let widest_sun = 1.5; let slope = select(light.radius / arriving.distance, tan(min(light.radius, widest_sun)), is_directional(light)); return Cone(shadow_ray(position, arriving), axes_facing(arriving.towards) * clamp(slope, 1e-6, 1000000.0)); }
fn covers_disc(seen: Projection) -> bool { return holds_disc(seen.edges[0]) & holds_disc(seen.edges[1]) & holds_disc(seen.edges[2]) & holds_disc(seen.nearer); }
fn crossing(node: u32, plane: u32, inverse: f32, shift: f32) -> vec4f { return fma(nodes[node].planes[plane], vec4f(inverse), vec4f(shift)); }
fn cut_in(beam: Beam, slope: f32, layers: u32) -> f32 { let depth = beam.half_size.z; var distance = max(SMOOTHNESS * width_of(beam) / slope, LIKENESS * depth); for (var tried = 0u; tried < CUTS_TRIED; tried++) { let cut = depth + distance / (1.0 + distance * beam.taper); if cut > (1.0 - LEAST_FAR_SHARE) * beam.length { break; } let radius = slope * (cut + depth); let half_size = beam.half_size.xy * (1.0 - cut * beam.taper) + CLEARANCE.x * radius; let stretch = Stretch(cut - CLEARANCE.y * radius, cut + CLEARANCE.y * radius, half_size); var search = search_in(beam, stretch, MOST_STEPS_AT_A_CUT); var triangle = NONE; while (is_searching(&search) && triangle == NONE) { triangle = step_search(&search, beam, stretch, layers); } if triangle == NONE && search.steps_left > 0 { return cut; } distance *= FURTHER; } return 0.0; }
fn enter_instance(search: ptr<function, BeamSearch>, beam: Beam, stretch: Stretch, instance: u32) { let rows = instances[instance].object_from_world; let to_world = instances[instance].world_from_object; let axes = mat3x3f(times(rows, beam.axes[0]), times(rows, beam.axes[1]), times(rows, beam.axes[2])); (*search).origin = position_in_object(rows, beam.origin); (*search).to_beam = mat3x3f(to_world[0].xyz, to_world[1].xyz, to_world[2].xyz) * beam.axes; (*search).slabs = stretch_slabs((*search).origin, axes, stretch); (*search).instance = instance; (*search).child = instances[instance].root; (*search).entered = (*search).height; }
fn filtered_alpha(map: AlphaMap, point: vec3f) -> f32 { return point.z * bilinear_alpha(map.address, map.size, point.xy, map.flags); }
fn filtered_light(filters: Filters, open: vec2u) -> vec3f { let first = filters.first.samples; let second = filters.second.samples; let second_tint = unpack_tint(filters.second.tint); let in_first = sample_count(open & first & ~second) + sample_count(open & first & second) * second_tint; let elsewhere = sample_count(open & ~first & ~second) + sample_count(open & ~first & second) * second_tint; return filters.of_all * (in_first * unpack_tint(filters.first.tint) + elsewhere); }
fn first_sample(samples: vec2u) -> u32 { return select(firstTrailingBit(samples.x), 32u + firstTrailingBit(samples.y), samples.x == 0u); }
fn footprint_of(tile: vec2u) -> Footprint { let center = bitcast<vec4f>(textureLoad(tile_beams, tile, 0u, 0)); let along = bitcast<vec4f>(textureLoad(tile_beams, tile, 1u, 0)); let across = bitcast<vec4f>(textureLoad(tile_beams, tile, 2u, 0)); return Footprint(center.xyz, center.w, along.xyz, across.xyz); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn holds_disc(half_plane: vec3f) -> bool { return half_plane.z * abs(half_plane.z) > dot(half_plane.xy, half_plane.xy); }
fn in_emitter(light: Light, to_world: mat3x3f, position: vec3f) -> vec3f { return (position - light.position) * to_world / dot(to_world[0], to_world[0]); }
fn incident(light: Light, position: vec3f) -> Incident { if is_directional(light) { return Incident(-light.direction, 1e30, light.emitted); } if is_area(light) { return incident_from(coarsest_outline(light, position)); } let offset = light.position - position; let squared = max(dot(offset, offset), 1e-30); let over_distance = inverseSqrt(squared); let towards = offset * over_distance; let beyond = squared * light.inverse_range * light.inverse_range; let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale); let falloff = saturate(1.0 - beyond * beyond) * cone * cone / max(squared, 1e-8); return Incident(towards, squared * over_distance, light.emitted * falloff); }
fn incident_from(outline: Outline) -> Incident { let squared = max(dot(outline.center, outline.center), 1e-30); let towards = outline.center * inverseSqrt(squared); let area = area_along(outline, towards); return Incident(towards, sqrt(squared) * (1.0 - outline.clearance), outline.luminance * (area / (squared + area / PI))); }
fn interpolated(corners: mat3x3f, weights: vec2f) -> vec3f { return corners[0] + (corners[1] - corners[0]) * weights.x + (corners[2] - corners[0]) * weights.y; }
fn is_area(light: Light) -> bool { return HAS_AREA_LIGHTS && (light.flags & SHAPE) != 0u; }
fn is_beside_edge(first: vec3f, second: vec3f, opposite: vec3f, half_size: vec2f) -> bool { let normal = vec2f(first.y - second.y, second.x - first.x); let heights = vec2f(dot(normal, first.xy), dot(normal, opposite.xy)); return max(min(heights.x, heights.y), -max(heights.x, heights.y)) > dot(abs(normal), half_size); }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn is_emitter(light: Light) -> bool { return (light.flags & SHAPE) == EMITTER; }
fn is_empty(samples: vec2u) -> bool { return (samples.x | samples.y) == 0u; }
fn is_for_shadow(wanted: u32) -> bool { return wanted <= ANY_CASTER_PAST_FILTERS; }
fn is_in_band(tile: vec2u) -> bool { return tile.x * TILE_SIDE < frame.size.x && tile.y < params.rows; }
fn is_instance(child: u32) -> bool { return (child >= ITEM) & (!HAS_FLAT_TREE | (child < PIECE)); }
fn is_piece(child: u32) -> bool { return HAS_FLAT_TREE & (child >= PIECE) & (child != NONE); }
fn is_searching(search: ptr<function, BeamSearch>) -> bool { return ((*search).steps_left > 0) & (((*search).child != NONE) | ((*search).height != 0u)); }
fn is_solid(triangle: u32) -> bool { return !TESTS_MATERIALS || (material_flags(triangles[triangle].material) & (MASKED | SHADOWLESS | TRANSLUCENT)) == 0u; }
fn length_across(half_plane: vec3f) -> f32 { return length(half_plane.xy); }
fn length_of(cone: Cone) -> f32 { let in_scene = min(cone.axis.length, frame.scene_radius + length(cone.axis.origin)); return select(in_scene, cone.axis.length, HAS_AREA_LIGHTS && is_true_outline); }
fn length_to_cut(beam: Beam, cut: f32, ray: Ray) -> f32 { return (cut - dot(ray.origin - beam.origin, beam.axes[2])) / dot(ray.direction, beam.axes[2]); }
fn light_of_beam(tile: vec2u, rank: u32) -> u32 { return textureLoad(tile_beams, tile, FIRST_LIGHT_LAYER + rank / 4u, 0)[rank % 4u]; }
fn load_material(index: u32) -> Material { let second = material_texel(index, 1u); let third = bitcast<vec4f>(material_texel(index, 2u)); let fourth = material_texel(index, 3u); var material: Material; material.base_color = bitcast<vec4f>(material_texel(index, 0u)); material.emission = bitcast<vec3f>(second.xyz); material.flags = second.w; material.metallic = third.x; material.roughness = third.y; material.specular = third.z; material.normal_scale = third.w; material.occlusion_strength = bitcast<f32>(fourth.x); material.alpha_cutoff = bitcast<f32>(fourth.y); material.alpha_address = fourth.z; material.alpha_size = fourth.w; let fifth = bitcast<vec4f>(material_texel(index, 4u)); let sixth = bitcast<vec4f>(material_texel(index, 5u)); let seventh = bitcast<vec4f>(material_texel(index, 6u)); material.reflectance = fifth.xyz; material.clearcoat = fifth.w; material.sheen_color = sixth.xyz; material.sheen_roughness = sixth.w; material.clearcoat_roughness = seventh.x; material.clearcoat_normal_scale = seventh.y; return material; }
fn load_texture_use(material: u32, which: u32) -> TextureUse { let first = MATERIAL_TEXELS - 2u * (TEXTURE_USES - which); let rest = material_texel(material, first + 1u); return TextureUse(bitcast<vec4f>(material_texel(material, first)), bitcast<vec2f>(rest.xy), rest.z, rest.w); }
fn load_vertex(index: u32) -> Vertex { let uvs = textureLoad(vertices, texel_of(VERTEX_TEXELS * index), 0); let rest = textureLoad(vertices, texel_of(VERTEX_TEXELS * index + 1u), 0); return Vertex(bitcast<vec4f>(uvs), rest.x, rest.y, rest.zw); }
fn material_flags(index: u32) -> u32 { return material_texel(index, 1u).w; }
fn material_texel(material: u32, texel: u32) -> vec4u { return textureLoad(materials, texel_of(MATERIAL_TEXELS * material + texel), 0); }
fn may_touch(stretch: Stretch, a: vec3f, b: vec3f, c: vec3f) -> bool { let least = min(a, min(b, c)); let most = max(a, max(b, c)); let pad = ROUNDING * greatest(max(most, -least)); let start = max(least.z - pad, stretch.start); let end = min(most.z + pad, stretch.end); let half_size = stretch.half_size + pad; if start > end || any(max(least.xy, -most.xy) > half_size) { return false; } let normal = cross(b - a, c - a); let height = dot(normal, a - vec3f(0.0, 0.0, 0.5 * (start + end))); let is_beside_plane = abs(height) > dot(abs(normal), vec3f(half_size, 0.5 * (end - start) + pad)); return !(is_beside_plane | is_beside_edge(a, b, c, half_size) | is_beside_edge(b, c, a, half_size) | is_beside_edge(c, a, b, half_size)); }
fn meet_cone(progress: ptr<function, Progress>, instance: u32, triangle: u32, cone: LocalCone, length: f32) -> vec2u { var seen = project(triangle, cone, length); if misses_disc(seen) { return vec2u(0u); } if HAS_AREA_LIGHTS && is_true_outline { let margin = f32(seen.straddles_disc) * TABLE_ROUNDING; seen.nearer = widened(seen.nearer, margin); seen.edges = mat3x3f(widened(seen.edges[0], margin), widened(seen.edges[1], margin), widened(seen.edges[2], margin)); } else if seen.straddles_disc && !holds_disc(seen.nearer) && is_solid(triangle) { (*progress).open &= ~samples_cut_off(seen); } var hidden = (*progress).open & samples_behind(seen); if cone_start > 0.0 { hidden &= ~samples_in(seen.nearer + vec3f(0.0, 0.0, seen.height / length - seen.height / cone_start)); } if is_empty(hidden) || !is_solid(triangle) { return hidden; } (*progress).open ^= hidden; (*progress).solids++; if covers_disc(seen) { (*progress).occluder = Hit(0.0, instance, triangle); } return vec2u(0u); }
fn misses_disc(seen: Projection) -> bool { return holds_disc(-seen.edges[0]) | holds_disc(-seen.edges[1]) | holds_disc(-seen.edges[2]) | holds_disc(-seen.nearer); }
fn nearest_alpha(first: u32, size: vec2u, uv: vec2f, flags: u32) -> f32 { let wrap = vec2u(flags, flags >> WRAP_BITS) & vec2u(WRAP_MIRROR | WRAP_CLAMP); let period = select(vec2f(1.0), vec2f(2.0), wrap == vec2u(WRAP_MIRROR)); let frequency = select(1.0 / period, vec2f(0.0), wrap == vec2u(WRAP_CLAMP)); let repeated = uv - period * floor(uv * frequency); let fold = select(vec2f(1e30), vec2f(2.0), wrap == vec2u(WRAP_MIRROR)); let at = min(vec2u(min(repeated, fold - repeated) * vec2f(size)), size - 1u); return alpha_texel(first + size.x * at.y + at.x); }
fn no_filters() -> Filters { return Filters(vec3f(1.0), Filter(), Filter()); }
fn pack_far_cone(cone: FarCone) -> vec4u { return vec4u(cone.open, pack_tint(cone.tint), bitcast<u32>(cone.cut)); }
fn pack_tint(tint: vec3f) -> u32 { let fields = vec3u(saturate(tint) * f32(FULL_TINT) + 0.5) << TINT_SHIFTS; return fields.r | fields.g | fields.b; }
fn pass_through(progress: ptr<function, Progress>, triangle: u32, seen: Projection, hidden: vec2u) { let material = triangles[triangle].material; let flags = material_flags(material) & (SHADOWLESS | TRANSLUCENT); if flags == 0u && !stops_at_cut_outs { (*progress).open ^= samples_on_solid(triangle, material, seen.edges, hidden); } else if FILTERS_LIGHT && flags == TRANSLUCENT { let weights = weights_towards(seen, spiral_at(first_sample(hidden))); let transmittance = transmittance_at(triangle, material, weights); (*progress).filters = with_filter((*progress).filters, hidden, transmittance, (*progress).open); } }
fn pattern_in_use() -> u32 { return select(DISC_PATTERN, sample_pattern, HAS_AREA_LIGHTS); }
fn piece_of(child: u32, layers: u32) -> Piece { let place = child & 15u; let two = bitcast<vec4u>(nodes[(child - PIECE) >> 4u].planes[place / 2u]) - ITEM; let words = select(two.xy, two.zw, place % 2u == 1u); let flags = instances[words.x].flags; return Piece(words.x, select(NONE, LEAF | words.y, ((flags & layers) != 0u) & ((flags & FLATTENED) != 0u))); }
fn piece_outline(record: u32, seen_from: vec3f, to_world: mat3x3f, share: f32) -> Outline { let body = lights[record]; let glow = lights[record + 1u]; let rotation = vec4f(glow.cone_scale, glow.cone_offset, glow.cone_cosine, glow.radius); let half_size = body.direction; let offset = rotated_by(vec4f(-rotation.xyz, rotation.w), seen_from - body.position); let away = max(length(offset), 1e-18); let way = offset / away; let area = max(dot(glow.position, abs(way)) + length(glow.emitted * way) + dot(glow.direction, way), 0.0); let cubes = max(length(offset / half_size), 1e-18); let facing = offset / (half_size * cubes); let sine = length(facing.yz); let aside = select(vec2f(1.0, 0.0), facing.yz / sine, sine > 1e-18); let is_round = (body.flags & ROUND_PIECE) != 0u; let stretch = select(1.0, ROUND_STRETCH, is_round); let along = rotated_by(rotation, vec3f(sine, -facing.x * aside) * half_size * stretch); let across = rotated_by(rotation, vec3f(0.0, aside.y, -aside.x) * half_size * stretch); let cut_area = select(4.0, PI, is_round) * stretch * stretch * half_size.x * half_size.y * (half_size.z * cubes / away); let thickness = min(half_size.z / away, 1.0); let nearer = 1.0 + select(0.5, 4.0 / 3.0, is_round) * thickness * thickness; let reach = min(dot(abs(facing), vec3f(body.cone_scale, body.cone_offset, body.cone_cosine)), body.inverse_range); return Outline(to_world * (body.position - seen_from), to_world * mat2x3f(along, across), body.emitted * (share * nearer * area / cut_area), min(reach / cubes, 1.0), is_round, (body.flags & EXACT_PIECE) == 0u); }
fn position_in_object(object_from_world: array<vec4f, 3>, position: vec3f) -> vec3f { return times(object_from_world, position - translation(object_from_world)); }
fn project(triangle: u32, cone: LocalCone, length: f32) -> Projection { let corners = triangles[triangle]; let a = (corners.a - cone.apex) * cone.to_cone; let b = (corners.b - cone.apex) * cone.to_cone; let c = (corners.c - cone.apex) * cone.to_cone; let normal = cross(b - a, c - a); let height = dot(cross(corners.b - corners.a, corners.c - corners.a), corners.a - cone.apex) * cone.volume_scale; let side = sign(height); let is_beyond = vec3f(a.z, b.z, c.z) >= vec3f(length); let nearer = select(normal * side - vec3f(0.0, 0.0, abs(height) / length), vec3f(0.0, 0.0, -1.0), height == 0.0 || all(is_beyond)); return Projection(mat3x3f(cross(b, c), cross(c, a), cross(a, b)) * side, nearer, abs(height), any(is_beyond) && !all(is_beyond)); }
fn push_child(search: ptr<function, BeamSearch>, child: u32) { if child == NONE { return; } if (*search).child != NONE { node_stack[(*search).height] = (*search).child; (*search).height++; } (*search).child = child; }
fn record_of_piece(light: Light, piece: u32) -> u32 { return u32(light.inverse_range) + 2u * piece; }
fn rectangle_axes(light: Light) -> mat2x3f { let short = stored_side(light); let squared = dot(short, short); let long = cross(light.direction, short) * sqrt((light.radius * light.radius - squared) / squared); if (light.flags & WIDE) != 0u { return mat2x3f(long, short); } return mat2x3f(short, -long); }
fn rotated_by(rotation: vec4f, vector: vec3f) -> vec3f { return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector); }
fn sample_count(samples: vec2u) -> f32 { return f32(countOneBits(samples.x) + countOneBits(samples.y)); }
fn samples_behind(seen: Projection) -> vec2u { return samples_in(seen.edges[0]) & samples_in(seen.edges[1]) & samples_in(seen.edges[2]) & samples_in(seen.nearer); }
fn samples_by_texels(map: AlphaMap, cutoff: f32, planes: mat3x3f, normal: vec3f, samples: vec2u) -> vec2u { var solid = vec2u(0u); for (var first = 0u; first < DISC_SAMPLES; first += 8u) { let half = vec2u(vec2u(first / 32u) == vec2u(0u, 1u)); if is_empty(samples & (half * (255u << (first % 32u)))) { continue; } var eight = 0u; for (var index = 0u; index < 8u; index++) { let towards = vec3f(spiral_at(first + index), 1.0); let point = planes * towards / dot(normal, towards); eight |= u32(point.z * nearest_alpha(map.address, map.size, point.xy, map.flags) >= cutoff) << index; } solid |= half * (eight << (first % 32u)); } return solid; }
fn samples_cut_off(seen: Projection) -> vec2u { let nearer = seen.nearer * select(1.0, -1.0, seen.nearer.z < 0.0); let across = transpose(seen.edges); let x = nearer.z * across[0] - nearer.x * across[2]; let y = nearer.z * across[1] - nearer.y * across[2]; let margins = TABLE_ROUNDING * (abs(x) + abs(y)); let beyond = vec3f(0.0, 0.0, select(TABLE_ROUNDING * length_across(nearer), 0.0, seen.nearer.z < 0.0)) - nearer; let sides = transpose(mat3x3f(x, y, margins)); return samples_in(beyond) & samples_in(sides[0]) & samples_in(sides[1]) & samples_in(sides[2]); }
fn samples_in(half_plane: vec3f) -> vec2u { let is_flipped = half_plane.y < 0.0 || (half_plane.y == 0.0 && half_plane.x < 0.0); let upright = select(half_plane, -half_plane, is_flipped); let taxicab = max(abs(upright.x) + upright.y, 1e-36); let scaled = upright / taxicab; let place = vec2f(scaled.z * inverseSqrt(max(dot(scaled.xy, scaled.xy), 1e-12)), scaled.x); let steps = 0.5 * f32(HALF_PLANES_A_SIDE - 1u); let texel = vec2u((clamp(place, vec2f(-1.0), vec2f(1.0)) + 1.0) * steps + 0.5); let samples = textureLoad(half_planes, texel + vec2u(0u, pattern_in_use() * HALF_PLANES_A_SIDE), 0).xy; return samples ^ vec2u(select(0u, NONE, is_flipped)); }
fn samples_on_solid(triangle: u32, material: u32, edges: mat3x3f, samples: vec2u) -> vec2u { let map = alpha_map(triangle, material); let cutoff = load_material(material).alpha_cutoff; let normal = edges[0] + edges[1] + edges[2]; let changes = mat3x3f(vec3f(0.0), map.corners[1] - map.corners[0], map.corners[2] - map.corners[0]) * transpose(edges); if !HAS_ALPHA_TEXTURES || map.size.x == 0u { return samples & samples_in(transpose(changes)[2] + (map.corners[0].z - cutoff + EVEN_ALPHA) * normal); } let center = changes[2] / normal.z; let along_x = (changes[0] - center * normal.x) / normal.z; let along_y = (changes[1] - center * normal.y) / normal.z; let radius = 0.5 * length((abs(along_x.xy) + abs(along_y.xy)) * vec2f(map.size)); if radius > UNFILTERED_RADIUS || (map.flags & SMOOTH) == 0u { return samples & samples_by_texels(map, cutoff, map.corners * transpose(edges), normal, samples); } let middle = map.corners[0] + center; let margins = vec4f(filtered_alpha(map, middle + SQUARE_CORNER * along_x), filtered_alpha(map, middle - SQUARE_CORNER * along_x), filtered_alpha(map, middle + SQUARE_CORNER * along_y), filtered_alpha(map, middle - SQUARE_CORNER * along_y)) - cutoff + EVEN_ALPHA; return samples & samples_in(vec3f((margins.xz - margins.yw) / (2.0 * SQUARE_CORNER), dot(margins, vec4f(0.25)))); }
fn search_in(beam: Beam, stretch: Stretch, most_steps: i32) -> BeamSearch { return BeamSearch(frame.bvh_root, 0u, NONE, NONE, most_steps, stretch_slabs(beam.origin, beam.axes, stretch), vec3f(), mat3x3f()); }
fn shadow_ray(position: vec3f, arriving: Incident) -> Ray { let slack = 4e-6 * (greatest(abs(position)) + arriving.distance); return Ray(position, arriving.towards, arriving.distance - slack); }
fn shape_outline(light: Light, position: vec3f) -> Outline { let shape = light.flags & SHAPE; let offset = light.position - position; var outline = Outline(offset, mat2x3f(), vec3f(0.0), 0.0, shape != RECTANGLE && shape != TUBE, false); var area = PI * light.radius * light.radius; var shows = dot(offset, light.direction) < 0.0; if shape == RECTANGLE { outline.axes = rectangle_axes(light); area = 4.0 * length(outline.axes[0]) * length(outline.axes[1]); } else if shape == DISC { outline.axes = axes_across(light.direction) * light.radius; } else if shape == TUBE { let radius = light.cone_scale; let to_axis = offset - light.direction * dot(offset, light.direction); let gap = max(length(to_axis), radius); let bulge = radius * mix(0.25 * PI, 1.0, radius / gap); let half_width = (gap - bulge) * radius * inverseSqrt(max((gap - radius) * (gap + radius), 1e-30)); outline.center -= to_axis * (bulge / gap); outline.axes = mat2x3f(light.direction * light.cone_offset, cross(light.direction, to_axis) * (half_width / gap)); area = 4.0 * radius * light.cone_offset; shows = gap > radius; } else { let near = max(1.0 - light.radius * light.radius / max(dot(offset, offset), 1e-30), 0.0); outline.center *= near; outline.axes = axes_facing(unit_or(offset, light.direction)) * (light.radius * sqrt(near)); shows = near > 0.0; } let beyond = dot(offset, offset) * light.inverse_range * light.inverse_range; outline.luminance = select(vec3f(0.0), light.emitted * (saturate(1.0 - beyond * beyond) / area), shows); return outline; }
fn spiral_at(index: u32) -> vec2f { let pair = disc_points[(pattern_in_use() * DISC_SAMPLES + index) / 2u]; return select(pair.xy, pair.zw, index % 2u == 1u); }
fn start_of_walk(wanted: u32) -> Start { if !HAS_FLAT_TREE { return Start(frame.bvh_root, 0u); } let height = select(2u, 1u, is_for_shadow(wanted)); node_stack[0] = frame.shadowless_root; node_stack[height - 1u] = frame.loose_root; return Start(frame.casters_root, height); }
fn step_search(search: ptr<function, BeamSearch>, beam: Beam, stretch: Stretch, layers: u32) -> u32 { (*search).steps_left--; if (*search).child == NONE { if (*search).height == (*search).entered { (*search).slabs = stretch_slabs(beam.origin, beam.axes, stretch); (*search).entered = NONE; } (*search).height--; (*search).child = node_stack[(*search).height]; } if (*search).child >= ITEM { let instance = (*search).child - ITEM; (*search).child = NONE; if (instances[instance].flags & layers) != 0u { enter_instance(search, beam, stretch, instance); } } if (*search).child < LEAF { let met = children_in_cone((*search).child, (*search).slabs, stretch.end - stretch.start); (*search).child = met.w; push_child(search, met.z); push_child(search, met.y); push_child(search, met.x); } let leaf = (*search).child; if leaf < LEAF || leaf >= ITEM { return NONE; } let index = ((leaf - LEAF) >> 2u) + (leaf & 3u); (*search).child = select(leaf - 1u, NONE, (leaf & 3u) == 0u); let triangle = triangles[index]; let a = (triangle.a - (*search).origin) * (*search).to_beam; let b = (triangle.b - (*search).origin) * (*search).to_beam; let c = (triangle.c - (*search).origin) * (*search).to_beam; let casts = may_touch(stretch, a, b, c) && !(TESTS_MATERIALS && (material_flags(triangle.material) & SHADOWLESS) != 0u); return select(NONE, index, casts); }
fn stored_side(light: Light) -> vec3f { return axes_across(light.direction) * vec2f(light.cone_scale, light.cone_offset); }
fn stretch_slabs(origin: vec3f, axes: mat3x3f, stretch: Stretch) -> ConeSlabs { let backwards = axes[2] < vec3f(0.0); let way = select(vec3f(1.0), vec3f(-1.0), backwards); let sides = mat2x3f(abs(axes[0]), abs(axes[1])); let start = origin + axes[2] * stretch.start; let extent = sides * stretch.half_size + ROUNDING * (abs(start) + abs(axes[2]) * stretch.end); let inverse = way / max(abs(axes[2]), vec3f(1e-18)); let near = select(vec3u(0u, 1u, 2u), vec3u(3u, 4u, 5u), backwards); return ConeSlabs(inverse, -(start + way * extent) * inverse, inverse, -(start - way * extent) * inverse, near); }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f { return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v)); }
fn tint_texel(map: AlphaMap, weights: vec2f, material_flags: u32) -> vec3f { var texel = vec3f(0.0); for (var channel = 0u; channel < 3u; channel++) { let first = map.address + (channel + 1u) * map.size.x * map.size.y; let value = bilinear_alpha(first, map.size, interpolated(map.corners, weights).xy, map.flags); texel = select(texel, vec3f(value), vec3u(channel) == vec3u(0u, 1u, 2u)); } let decoded = select(pow((texel + 0.055) / 1.055, vec3f(2.4)), texel / 12.92, texel <= vec3f(0.04045)); return select(texel, decoded, (material_flags & SRGB_TINT) != 0u); }
fn translation(rows: array<vec4f, 3>) -> vec3f { return vec3f(rows[0].w, rows[1].w, rows[2].w); }
fn transmission_of(flags: u32) -> f32 { return f32(flags >> TRANSMISSION_SHIFT) / 65535.0; }
fn transmittance_at(triangle: u32, material_index: u32, weights: vec2f) -> vec3f { let material = load_material(material_index); let map = alpha_map(triangle, material_index); let alpha = alpha_in(map, weights); let is_hole = (material.flags & MASKED) != 0u && alpha < material.alpha_cutoff; let coverage = select(f32(!is_hole), saturate(alpha), (material.flags & BLENDED) != 0u); let v = vertices_of(triangle); let colors = mat3x3f(vertex_color(v[0]).rgb, vertex_color(v[1]).rgb, vertex_color(v[2]).rgb); var color = material.base_color.rgb * interpolated(colors, weights); if TINTS_LIGHT && HAS_ALPHA_TEXTURES && (material.flags & HAS_TINT_TEXELS) != 0u { color *= tint_texel(map, weights, material.flags); } return mix(vec3f(1.0), saturate(color) * (transmission_of(material.flags) * saturate(1.0 - material.metallic)), coverage); }
fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f { let size = greatest(abs(v)); return select(otherwise, normalize(v / size), size > 1e-30); }
fn unpack_tint(code: u32) -> vec3f { return vec3f((vec3u(code) >> TINT_SHIFTS) & vec3u(FULL_TINT)) / f32(FULL_TINT); }
fn uv_vector(used: TextureUse, sets: vec4f) -> vec2f { let uv = select(sets.xy, sets.zw, (used.flags & SECOND_UV) != 0u); return used.linear.xy * uv.x + used.linear.zw * uv.y; }
fn vertex_color(vertex: Vertex) -> vec4f { return vec4f(unpack2x16unorm(vertex.color.x), unpack2x16unorm(vertex.color.y)); }
fn vertices_of(triangle: u32) -> array<Vertex, 3> { let indices = textureLoad(corners, texel_of(triangle), 0); return array(load_vertex(indices.x), load_vertex(indices.y), load_vertex(indices.z)); }
fn walk_cone(cone: Cone, layers: u32, risen: vec2u, most_steps: i32) -> ConeWalk { var progress = Progress(risen, no_filters(), Hit(0.0, NONE, NONE), 0u); let length = length_of(cone); var slabs = cone_slabs(cone.axis.origin, cone.axis.direction, cone.radii, length); var local: LocalCone; let start = start_of_walk(ANY_CASTER); var child = select(start.root, NONE, length <= 0.0); var height = select(start.height, 0u, length <= 0.0); var instance = NONE; var entered = NONE; var steps_left = most_steps; while ((child != NONE || height != 0u) && !is_empty(progress.open) && steps_left > 0) { var pending = NONE; var hidden = vec2u(0u); for (var turn = 0u; (turn < LEAVES_A_ROUND) & (pending == NONE) & ((child != NONE) | (height != 0u)) & !is_empty(progress.open); turn++) { if child == NONE { if height == entered { slabs = cone_slabs(cone.axis.origin, cone.axis.direction, cone.radii, length); entered = NONE; } height--; child = node_stack[height]; } if is_instance(child) { instance = child - ITEM; child = NONE; if (instances[instance].flags & layers) != 0u { let rows = instances[instance].object_from_world; local = cone_in(instance, cone); let radii = mat2x3f(times(rows, cone.radii[0]), times(rows, cone.radii[1])); slabs = cone_slabs(local.apex, times(rows, cone.axis.direction), radii, length); child = instances[instance].root; entered = height; } } for (var node = 0u; (node < NODES_A_LEAF) & (child < LEAF); node++) { let met = children_in_cone(child, slabs, length); steps_left--; child = met.w; if met.z != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.z; } if met.y != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.y; } if met.x != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.x; } if (child == NONE) & (height != 0u) & (height != entered) { height--; child = node_stack[height]; } } if is_piece(child) { let piece = piece_of(child, layers); child = piece.leaf; if (child != NONE) & (piece.instance != instance) { instance = piece.instance; local = cone_in(instance, cone); } } while ((child >= LEAF) & (child < ITEM) & (pending == NONE)) { let triangle = ((child - LEAF) >> 2u) + (child & 3u); child = select(child - 1u, NONE, (child & 3u) == 0u); steps_left -= STEPS_A_TRIANGLE; hidden = meet_cone(&progress, instance, triangle, local, length); pending = select(triangle, NONE, is_empty(hidden)); } } if TESTS_MATERIALS && pending != NONE { if (material_flags(triangles[pending].material) & MASKED) != 0u { steps_left = select(steps_left - STEPS_A_CUT_OUT, 0, stops_at_cut_outs); } if steps_left > 0 { pass_through(&progress, pending, project(pending, local, length), hidden); } } } let is_stray = progress.solids >= SOLIDS_ROUND_A_CORNER && is_empty(without_first(progress.open)) && sample_count(risen) > 0.5 * f32(DISC_SAMPLES); let is_finished = steps_left > 0 || is_empty(progress.open); progress.open = select(progress.open, vec2u(0u), is_stray); return ConeWalk(progress, is_finished, steps_left); }
fn weights_towards(seen: Projection, point: vec2f) -> vec2f { let weights = max(vec3f(point, 1.0) * seen.edges, vec3f(1e-36)); return weights.yz / (weights.x + weights.y + weights.z); }
fn whole_emitter(light: Light, position: vec3f) -> Outline { let to_world = world_from_emitter(light); return piece_outline(record_of_piece(light, 0u), in_emitter(light, to_world, position), to_world, 1.0); }
fn widened(half_plane: vec3f, margin: f32) -> vec3f { return half_plane + vec3f(0.0, 0.0, margin * length_across(half_plane)); }
fn width_of(beam: Beam) -> f32 { return 2.0 * max(beam.half_size.x, beam.half_size.y); }
fn with_filter(old: Filters, samples: vec2u, transmittance: vec3f, open: vec2u) -> Filters { var filters = old; let added = Filter(samples, pack_tint(transmittance)); if all(samples == open) { filters.of_all *= transmittance; } else if can_take(old.first, added, open) { filters.first = Filter(old.first.samples | samples, added.tint); } else if can_take(old.second, added, open) { filters.second = Filter(old.second.samples | samples, added.tint); } else { filters.of_all *= mix(vec3f(1.0), transmittance, sample_count(samples) / sample_count(open)); } if is_empty(open & ~filters.first.samples) { filters.of_all *= unpack_tint(filters.first.tint); filters.first = Filter(); } if is_empty(open & ~filters.second.samples) { filters.of_all *= unpack_tint(filters.second.tint); filters.second = Filter(); } return filters; }
fn with_rank(invocation: vec3u, rows: u32) -> vec3u { let padded = (rows + TILE_SIDE - 1u) / TILE_SIDE * TILE_SIDE; return vec3u(invocation.x, invocation.y % padded, invocation.y / padded); }
fn without_first(samples: vec2u) -> vec2u { return samples & (samples - vec2u(1u, u32(samples.x == 0u))); }
fn world_from_emitter(light: Light) -> mat3x3f { let x_axis = stored_side(light); return mat3x3f(x_axis, cross(light.direction, x_axis), light.direction * length(x_axis)); }
fn wrapped(texel: f32, size: f32, wrap: u32) -> u32 { var inside = texel; if wrap != WRAP_CLAMP { let period = select(size, 2.0 * size, wrap == WRAP_MIRROR); inside -= period * floor((texel + 0.5) / period); inside = min(inside, 2.0 * size - 1.0 - inside); } return u32(clamp(inside, 0.0, size - 1.0)); }
override FILTERS_LIGHT: bool;
override HAS_ALPHA_TEXTURES: bool;
override HAS_AREA_LIGHTS: bool;
override HAS_FLAT_TREE: bool;
override TESTS_MATERIALS: bool;
override TINTS_LIGHT: bool;
struct AlphaMap { corners: mat3x3f, address: u32, size: vec2u, flags: u32 }
struct Beam { origin: vec3f, axes: mat3x3f, half_size: vec3f, length: f32, taper: f32 }
struct BeamParams { first_row: u32, rows: u32 }
struct BeamSearch { child: u32, height: u32, entered: u32, instance: u32, steps_left: i32, slabs: ConeSlabs, origin: vec3f, to_beam: mat3x3f }
struct Cone { axis: Ray, radii: mat2x3f }
struct ConeSlabs { enter_inverse: vec3f, enter_shift: vec3f, leave_inverse: vec3f, leave_shift: vec3f, near: vec3u }
struct ConeWalk { progress: Progress, is_finished: bool, steps_left: i32 }
struct FarCone { open: vec2u, tint: vec3f, cut: f32 }
struct Filter { samples: vec2u, tint: u32 }
struct Filters { of_all: vec3f, first: Filter, second: Filter }
struct Footprint { center: vec3f, slack: f32, along: vec3f, across: vec3f }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct Hit { distance: f32, instance: u32, triangle: u32 }
struct Incident { towards: vec3f, distance: f32, lux: vec3f }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct LocalCone { apex: vec3f, to_cone: mat3x3f, volume_scale: f32 }
struct Material { base_color: vec4f, emission: vec3f, flags: u32, metallic: f32, roughness: f32, specular: f32, normal_scale: f32, occlusion_strength: f32, alpha_cutoff: f32, alpha_address: u32, alpha_size: u32, reflectance: vec3f, clearcoat: f32, sheen_color: vec3f, sheen_roughness: f32, clearcoat_roughness: f32, clearcoat_normal_scale: f32, textures: array<TextureUse, TEXTURE_USES> }
struct Node { planes: array<vec4f, 6>, children: vec4u, parent: u32, first_triangle_below: u32, triangles_below: u32 }
struct Outline { center: vec3f, axes: mat2x3f, luminance: vec3f, clearance: f32, is_round: bool, is_fitted: bool }
struct Piece { instance: u32, leaf: u32 }
struct Progress { open: vec2u, filters: Filters, occluder: Hit, solids: u32 }
struct Projection { edges: mat3x3f, nearer: vec3f, height: f32, straddles_disc: bool }
struct Ray { origin: vec3f, direction: vec3f, length: f32 }
struct Start { root: u32, height: u32 }
struct Stretch { start: f32, end: f32, half_size: vec2f }
struct TextureUse { linear: vec4f, offset: vec2f, image: u32, flags: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
struct Vertex { uvs: vec4f, normal: u32, tangent: u32, color: vec2u }
var<private> cone_start: f32;
var<private> is_true_outline: bool;
var<private> node_stack: array<u32, 110>;
var<private> sample_pattern: u32;
var<private> stops_at_cut_outs: bool;
