@compute @workgroup_size(8, 8) fn sky_rays(@builtin(global_invocation_id) id: vec3u) { let group = id.xy / TILE_SIDE; let at = (group / sky.spacing * TILE_SIDE + id.xy % TILE_SIDE) * sky.spacing + group % sky.spacing; if any(at >= frame.size) { return; } let index = receiver_index(at); if positions[index].normal == NONE || (OF_BACKS && greatest(frosted_tint(material_at(at))) < sky.least_frost) { open_sums[index] = vec4f(0.0); whole_sums[index] = NOT_LIT; return; } let receiver = receiver_at(at); var first_ray = params.first_ray; var end_ray = sky.rays; var lobe: vec4f; if !SHOWS_IRRADIANCE && !OF_BACKS { let material = material_at(at); lobe = sharpest_lobe(material); let gloss_rays = select(min(sky.gloss_rays, 1u), sky.gloss_rays, spread_of(lobe.w) > 0.0); end_ray += select(0u, gloss_rays, lobe.w < sky.matt_gloss.y); first_ray = max(first_ray, select(0u, sky.rays, OF_FRAGMENTS && !needs_diffuse(material))); } let share = share_of(at); let shares = sky.spacing * sky.spacing; var open = select(open_sums[index], vec4f(0.0), params.first_ray == 0u); var whole = select(whole_sums[index], vec4f(0.0), params.first_ray == 0u); for (var number = first_ray; number < min(end_ray, params.end_ray); number++) { var ray: SkyRay; if SHOWS_IRRADIANCE || number < sky.rays { ray = diffuse_ray(receiver, number * shares + share); } else { ray = gloss_ray(receiver, lobe, (number - sky.rays) * shares + share); } if any(ray.weight > vec4f(0.0)) { let passed = passage_along(Ray(ray_origin(receiver, ray.towards), ray.towards, TO_THE_SKY), ALL_LAYERS).light; open += ray.weight * vec4f(passed, dot(passed, vec3f(1.0)) / 3.0); whole += ray.weight; } } open_sums[index] = open; whole_sums[index] = whole; }
@group(0) @binding(0) var alpha_texels: texture_2d_array<f32>;
@group(0) @binding(1) var corners: texture_2d<u32>;
@group(0) @binding(2) var fade_thresholds: texture_2d<f32>;
@group(0) @binding(4) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(6) var materials: texture_2d<u32>;
@group(0) @binding(13) var vertices: texture_2d<u32>;
@group(0) @binding(8) var<storage, read_write> open_sums: array<vec4f>;
@group(0) @binding(9) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(14) var<storage, read_write> whole_sums: array<vec4f>;
@group(0) @binding(5) var<storage> instances: array<GpuInstance>;
@group(0) @binding(7) var<storage> nodes: array<Node>;
@group(0) @binding(11) var<storage> sky_texels: array<vec4f>;
@group(0) @binding(12) var<storage> triangles: array<Triangle>;
@group(0) @binding(3) var<uniform> frame: Frame;
@group(0) @binding(15) var<uniform> params: SkyRayParams;
@group(0) @binding(10) var<uniform> sky: SkyFrame;
const ALL_LAYERS = 255u;
const ALPHA_SIDE = 4096u;
const ANY_CASTER_PAST_FILTERS = 2u;
const ANY_UNCUT_CASTER = 1u;
const BASE_COLOR = 0u;
const BLENDED = 32u;
const DECAL_SLACK = 1e-5;
const DOUBLE_SIDED = 1u;
const EDGE = 2e-6;
const FINISH_LAYER = 2u;
const FLATTENED = 1024u;
const FULL_TINT = 1023u;
const GLOSS_FLOOR = 0.001;
const GOLDEN_TURN = 0.381966;
const GRAZING = 0.05;
const HAS_TINT_TEXELS = 64u;
const ITEM = 3221225472u;
const LEAF = 2147483648u;
const LEAST_RISE = 0.02;
const MASKED = 2u;
const MATERIAL_LAYER = 0u;
const MATERIAL_TEXELS = 31u;
const NEAREST_CASTER = 5u;
const NEAREST_SOLID = 3u;
const NEAREST_TRANSLUCENT = 4u;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const NOT_LIT = vec4f(-1.0);
const NO_NORMAL = 4294934527u;
const PI = 3.14159265;
const PIECE = 3758096384u;
const RECEIVER_TEXTURE_ROWS = 8192u;
const SECOND_UV = 32u;
const SHADOWLESS = 16u;
const SHAPE_LAYER = 1u;
const SKY_LEVELS = 8u;
const SMALLNESS_A_HALVING = 4u;
const SMOOTH = 16u;
const SRGB_TINT = 128u;
const TEXEL_ARRAY_WIDTH = 8192u;
const TEXTURE_USES = 12u;
const TIE = 4e-6;
const TILE_SIDE = 8u;
const TINT_SHIFTS = vec3u(0u, 10u, 20u);
const TO_THE_SKY = 1e30;
const TRANSLUCENT = 4u;
const TRANSMISSION_SHIFT = 16u;
const VERTEX_TEXELS = 2u;
const WRAP_BITS = 2u;
const WRAP_CLAMP = 2u;
const WRAP_MIRROR = 1u;
fn alpha_at(triangle: u32, material: u32, weights: vec2f) -> f32 { return alpha_in(alpha_map(triangle, material), weights); }
fn alpha_in(map: AlphaMap, weights: vec2f) -> f32 { let point = interpolated(map.corners, weights); if HAS_ALPHA_TEXTURES && map.size.x != 0u { return point.z * bilinear_alpha(map.address, map.size, point.xy, map.flags); } return point.z; }
fn alpha_map(triangle: u32, material_index: u32) -> AlphaMap { let material = load_material(material_index); let v = vertices_of(triangle); var map = AlphaMap(mat3x3f(), material.alpha_address, vec2u(material.alpha_size & 65535u, material.alpha_size >> 16u), 0u); map.corners[0].z = material.base_color.a * vertex_color(v[0]).a; map.corners[1].z = material.base_color.a * vertex_color(v[1]).a; map.corners[2].z = material.base_color.a * vertex_color(v[2]).a; if HAS_ALPHA_TEXTURES && material.alpha_size != 0u { let used = load_texture_use(material_index, BASE_COLOR); map.flags = used.flags; map.corners[0] += vec3f(uv_vector(used, v[0].uvs) + used.offset, 0.0); map.corners[1] += vec3f(uv_vector(used, v[1].uvs) + used.offset, 0.0); map.corners[2] += vec3f(uv_vector(used, v[2].uvs) + used.offset, 0.0); } return map; }
fn alpha_texel(address: u32) -> f32 { let row = address / ALPHA_SIDE; return textureLoad(alpha_texels, vec2u(address % ALPHA_SIDE, row % ALPHA_SIDE), row / ALPHA_SIDE, 0).x; }
fn axes_across(axis: vec3f) -> mat2x3f { let side = select(-1.0, 1.0, axis.z >= 0.0); let a = -1.0 / (side + axis.z); let b = axis.x * axis.y * a; return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y)); }
fn beats(hit: Hit, best: Hit) -> bool { if best.instance == NONE || hit.distance * (1.0 + TIE) < best.distance { return true; } if hit.distance > best.distance * (1.0 + TIE) { return false; } let smallness = vec2u(smallness_of(hit.triangle), smallness_of(best.triangle)); if hit.instance != best.instance { let sizes = vec2i(vec2u(size_exponent(hit.instance), size_exponent(best.instance))) - vec2i(smallness / SMALLNESS_A_HALVING); return select(sizes.x < sizes.y, hit.instance < best.instance, sizes.x == sizes.y); } let is_later = triangles[hit.triangle].source > triangles[best.triangle].source; return select(smallness.x > smallness.y, is_later, smallness.x == smallness.y); }
fn bilinear_alpha(first: u32, size: vec2u, uv: vec2f, flags: u32) -> f32 { let extent = vec2f(size); let at = uv * extent - 0.5; let corner = floor(at); let weight = select(step(vec2f(0.5), at - corner), at - corner, (flags & SMOOTH) != 0u); let wrap = vec2u(flags, flags >> WRAP_BITS) & vec2u(WRAP_MIRROR | WRAP_CLAMP); let left = wrapped(corner.x, extent.x, wrap.x); let right = wrapped(corner.x + 1.0, extent.x, wrap.x); let upper = first + size.x * wrapped(corner.y, extent.y, wrap.y); let lower = first + size.x * wrapped(corner.y + 1.0, extent.y, wrap.y); let top = mix(alpha_texel(upper + left), alpha_texel(upper + right), weight.x); return mix(top, mix(alpha_texel(lower + left), alpha_texel(lower + right), weight.x), weight.y); }
fn blurred_image(direction: vec3f, roughness: f32) -> vec3f { let over_first = roughness * roughness * f32(1u << (SKY_LEVELS - 2u)); let level = select(1.0 + log2(max(over_first, 1.0)), over_first, over_first < 1.0); let finer = min(u32(level), SKY_LEVELS - 2u); let place = place_of(direction); return mix(level_at(finer, place), level_at(finer + 1u, place), level - f32(finer)); }
fn children_met(node: u32, ray: Slabs, length: f32, wanted: u32) -> vec4u { let far = vec3u(3u, 5u, 7u) - ray.near; let enter = max(max(crossing(node, ray.near.x, ray.inverse.x, ray.shift.x), vec4f(0.0)), max(crossing(node, ray.near.y, ray.inverse.y, ray.shift.y), crossing(node, ray.near.z, ray.inverse.z, ray.shift.z))); let leave = min(min(crossing(node, far.x, ray.inverse.x, ray.shift.x), vec4f(length)), min(crossing(node, far.y, ray.inverse.y, ray.shift.y), crossing(node, far.z, ray.inverse.z, ray.shift.z))); if is_for_shadow(wanted) { return select(vec4u(NONE), nodes[node].children, enter <= leave); } return nearest_first(select(vec4u(NONE), nodes[node].children, enter * (1.0 - 5e-7) <= leave), enter); }
fn counts(triangle: u32, weights: vec2f, distance: f32, front: bool, wanted: u32) -> bool { if !TESTS_MATERIALS && (front || is_for_casters(wanted)) { return true; } let material = triangles[triangle].material; let flags = material_flags(material); if !is_for_casters(wanted) && !front && (flags & DOUBLE_SIDED) == 0u { return false; } if !TESTS_MATERIALS { return true; } if FILTERS_LIGHT && wanted == ANY_CASTER_PAST_FILTERS && (flags & (TRANSLUCENT | SHADOWLESS)) == TRANSLUCENT { return filter_light(triangle, material, weights, distance); } if (wanted == NEAREST_SOLID || wanted == NEAREST_CASTER) && (flags & TRANSLUCENT) != 0u { nearest_veil = min(nearest_veil, distance); } if ((flags & TRANSLUCENT) != 0u) != (wanted == NEAREST_TRANSLUCENT) || (is_for_casters(wanted) && (flags & SHADOWLESS) != 0u) { return false; } return (flags & MASKED) == 0u || (wanted != ANY_UNCUT_CASTER && !cut_out(triangle, material, weights)); }
fn crossing(node: u32, plane: u32, inverse: f32, shift: f32) -> vec4f { return fma(nodes[node].planes[plane], vec4f(inverse), vec4f(shift)); }
fn cut_out(triangle: u32, material: u32, weights: vec2f) -> bool { return alpha_at(triangle, material, weights) < load_material(material).alpha_cutoff; }
fn diffuse_ray(receiver: Receiver, index: u32) -> SkyRay { let texel = sky.first_direction + 2u * sky.parts * index; let towards = from_image(sky_texels[texel].xyz); let cosine = select(dot(receiver.smooth_normal, towards), 1.0, all(receiver.normal == vec3f(0.0))); return SkyRay(towards, vec4f(sky_texels[texel + 1u].rgb * cosine, 0.0)); }
fn filter_light(triangle: u32, material: u32, weights: vec2f, distance: f32) -> bool { if abs(distance - filter_distance) > TIE * distance { passed_light *= transmittance_at(triangle, material, weights); filter_distance = distance; } return all(passed_light == vec3f(0.0)); }
fn from_image(direction: vec3f) -> vec3f { let rows = sky.image_from_world; return rows[0].xyz * direction.x + rows[1].xyz * direction.y + rows[2].xyz * direction.z; }
fn frosted_tint(material: GBufferMaterial) -> vec3f { return tint_of(material) * (material.roughness * material.roughness); }
fn gloss_ray(receiver: Receiver, lobe: vec4f, index: u32) -> SkyRay { let inside = (f32(index) + 0.5) / f32(sky.gloss_rays * sky.spacing * sky.spacing); let turn = 2.0 * PI * fract(f32(index) * GOLDEN_TURN); let slope = vec2f(cos(turn), sin(turn)) * (spread_of(lobe.w) * sqrt(inside / (1.0 - inside))); let mirrored = reflect(-receiver.to_eye, normalize(lobe.xyz + axes_across(lobe.xyz) * slope)); let rise = dot(receiver.smooth_normal, mirrored); let towards = normalize(mirrored + receiver.smooth_normal * max(LEAST_RISE - rise, 0.0)); let luminance = dot(blurred_image(towards, 0.5 * lobe.w) + GLOSS_FLOOR * sky.total, vec3f(1.0)); return SkyRay(towards, vec4f(0.0, 0.0, 0.0, max(rise, LEAST_RISE) * luminance)); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn has_coat(material: GBufferMaterial) -> bool { return HAS_FINISHES && material.finish.coat > 0.0; }
fn has_sheen(material: GBufferMaterial) -> bool { return HAS_FINISHES && any(material.finish.sheen_color > vec3f(0.0)); }
fn interpolated(corners: mat3x3f, weights: vec2f) -> vec3f { return corners[0] + (corners[1] - corners[0]) * weights.x + (corners[2] - corners[0]) * weights.y; }
fn is_for_casters(wanted: u32) -> bool { return is_for_shadow(wanted) || wanted == NEAREST_CASTER; }
fn is_for_shadow(wanted: u32) -> bool { return wanted <= ANY_CASTER_PAST_FILTERS; }
fn is_instance(child: u32) -> bool { return (child >= ITEM) & (!HAS_FLAT_TREE | (child < PIECE)); }
fn is_piece(child: u32) -> bool { return HAS_FLAT_TREE & (child >= PIECE) & (child != NONE); }
fn level_at(level: u32, place: vec2f) -> vec3f { let stored = sky.levels[level]; return texel_within(stored.x, stored.y, quad_at(place, stored.yz)).rgb; }
fn load_material(index: u32) -> Material { let second = material_texel(index, 1u); let third = bitcast<vec4f>(material_texel(index, 2u)); let fourth = material_texel(index, 3u); var material: Material; material.base_color = bitcast<vec4f>(material_texel(index, 0u)); material.emission = bitcast<vec3f>(second.xyz); material.flags = second.w; material.metallic = third.x; material.roughness = third.y; material.specular = third.z; material.normal_scale = third.w; material.occlusion_strength = bitcast<f32>(fourth.x); material.alpha_cutoff = bitcast<f32>(fourth.y); material.alpha_address = fourth.z; material.alpha_size = fourth.w; let fifth = bitcast<vec4f>(material_texel(index, 4u)); let sixth = bitcast<vec4f>(material_texel(index, 5u)); let seventh = bitcast<vec4f>(material_texel(index, 6u)); material.reflectance = fifth.xyz; material.clearcoat = fifth.w; material.sheen_color = sixth.xyz; material.sheen_roughness = sixth.w; material.clearcoat_roughness = seventh.x; material.clearcoat_normal_scale = seventh.y; return material; }
fn load_texture_use(material: u32, which: u32) -> TextureUse { let first = MATERIAL_TEXELS - 2u * (TEXTURE_USES - which); let rest = material_texel(material, first + 1u); return TextureUse(bitcast<vec4f>(material_texel(material, first)), bitcast<vec2f>(rest.xy), rest.z, rest.w); }
fn load_vertex(index: u32) -> Vertex { let uvs = textureLoad(vertices, texel_of(VERTEX_TEXELS * index), 0); let rest = textureLoad(vertices, texel_of(VERTEX_TEXELS * index + 1u), 0); return Vertex(bitcast<vec4f>(uvs), rest.x, rest.y, rest.zw); }
fn material_at(at: vec2u) -> GBufferMaterial { var material = unpack_material(textureLoad(gbuffer_materials, receiver_texel(at), MATERIAL_LAYER, 0)); material.reflectance = unpack_dark(textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0).w); if HAS_FINISHES { material.finish = unpack_finish(textureLoad(gbuffer_materials, receiver_texel(at), FINISH_LAYER, 0)); } return material; }
fn material_flags(index: u32) -> u32 { return material_texel(index, 1u).w; }
fn material_texel(material: u32, texel: u32) -> vec4u { return textureLoad(materials, texel_of(MATERIAL_TEXELS * material + texel), 0); }
fn meet(triangle: u32, edge: f32, origin: vec3f, direction: vec3f, after: f32, length: f32, wanted: u32) -> f32 { let a = triangles[triangle].a; let ab = triangles[triangle].b - a; let ac = triangles[triangle].c - a; let normal = cross(ab, ac); let swept = cross(origin - a, direction); let facing = -dot(normal, direction); let solved = vec3f(dot(ac, swept), -dot(ab, swept), dot(normal, origin - a)) * (1.0 / facing); let inside = solved.x >= -edge && solved.y >= -edge && solved.x + solved.y <= 1.0 + edge; if inside && solved.z > after && solved.z <= length && counts(triangle, solved.xy, solved.z, facing > 0.0, wanted) { return solved.z; } return -1.0; }
fn nearest_first(children: vec4u, distances: vec4f) -> vec4u { var swap = (distances.xz > distances.yw).xxyy; var c = select(children, children.yxwz, swap); var d = select(distances, distances.yxwz, swap); swap = (d.xy > d.zw).xyxy; c = select(c, c.zwxy, swap); d = select(d, d.zwxy, swap); return select(c, c.xzyw, d.y > d.z); }
fn needs_diffuse(material: GBufferMaterial) -> bool { let roughest = max(material.roughness, select(0.0, material.finish.coat_roughness, has_coat(material))); return max(material.transmission, material.metallic) < 1.0 || has_sheen(material) || roughest > sky.matt_gloss.x; }
fn passage_along(ray: Ray, layers: u32) -> Passage { start_filtering(); let occluder = trace(ray, 0.0, layers, ANY_CASTER_PAST_FILTERS); return Passage(occluder, select(vec3f(0.0), passed_light, occluder.instance == NONE)); }
fn piece_of(child: u32, layers: u32) -> Piece { let place = child & 15u; let two = bitcast<vec4u>(nodes[(child - PIECE) >> 4u].planes[place / 2u]) - ITEM; let words = select(two.xy, two.zw, place % 2u == 1u); let flags = instances[words.x].flags; return Piece(words.x, select(NONE, LEAF | words.y, ((flags & layers) != 0u) & ((flags & FLATTENED) != 0u))); }
fn place_of(direction: vec3f) -> vec2f { let turned = to_image(direction); let level = length(turned.xz); let around = select(atan2(turned.z, turned.x), 0.0, level == 0.0); return vec2f(0.5 + around / (2.0 * PI), atan2(level, turned.y) / PI); }
fn position_in_object(object_from_world: array<vec4f, 3>, position: vec3f) -> vec3f { return times(object_from_world, position - translation(object_from_world)); }
fn quad_at(place: vec2f, size: vec2u) -> Quad { let at = max((place + vec2f(1.0, 0.0)) * vec2f(size) - 0.5, vec2f(0.0)); let first = vec2u(at); return Quad((first.x + vec2u(0u, 1u)) % size.x, min(first.y + vec2u(0u, 1u), vec2u(size.y - 1u)), fract(at)); }
fn ramp(ends: vec2f, value: f32) -> f32 { return saturate((value - ends.x) / (ends.y - ends.x)); }
fn ray_origin(receiver: Receiver, towards: vec3f) -> vec3f { let facing = dot(receiver.normal, towards); let share = select(saturate(1.0 - facing / GRAZING), f32(facing < 0.0), receiver.bulge < 0.0); return receiver.position + receiver.normal * (receiver.bulge * share); }
fn receiver_at(at: vec2u) -> Receiver { let stored = positions[receiver_index(at)]; let shape = textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0); let in_air = MAY_LACK_NORMALS && stored.normal == NO_NORMAL; let normal = select(unpack_normal(stored.normal), vec3f(0.0), in_air); let smooth_normal = select(unpack_normal(shape.x), vec3f(0.0), in_air); var fade_threshold = 0.0; if HAS_RESIDUAL { fade_threshold = textureLoad(fade_thresholds, receiver_texel(at), 0).x; } let to_eye = select(towards_eye(stored.position), unpack_coarse_normal(shape.z), OF_RAYS); return Receiver(stored.position, normal, smooth_normal, bitcast<f32>(shape.y), shape.z & 255u, fade_threshold, to_eye); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn share_of(at: vec2u) -> u32 { let pixel = sky.first_pixel + at; return (pixel.x + pixel.y) % sky.spacing * sky.spacing + (pixel.x + 2u * pixel.y) % sky.spacing; }
fn sharpest_lobe(material: GBufferMaterial) -> vec4f { let coat = vec4f(material.finish.coat_normal, material.finish.coat_roughness); return select(vec4f(material.normal, material.roughness), coat, has_coat(material) && coat.w < material.roughness); }
fn size_exponent(instance: u32) -> u32 { return instances[instance].flags >> 16u; }
fn slabs(origin: vec3f, direction: vec3f) -> Slabs { let backwards = direction < vec3f(0.0); let inverse = select(vec3f(1.0), vec3f(-1.0), backwards) / max(abs(direction), vec3f(1e-18)); return Slabs(inverse, -origin * inverse, select(vec3u(0u, 1u, 2u), vec3u(3u, 4u, 5u), backwards)); }
fn smallness_of(triangle: u32) -> u32 { return textureLoad(corners, texel_of(triangle), 0).w; }
fn spread_of(roughness: f32) -> f32 { return roughness * roughness * ramp(sky.spread_gloss, roughness); }
fn start_filtering() { passed_light = vec3f(1.0); filter_distance = -1.0; }
fn start_of_walk(wanted: u32) -> Start { if !HAS_FLAT_TREE { return Start(frame.bvh_root, 0u); } let height = select(2u, 1u, is_for_shadow(wanted)); node_stack[0] = frame.shadowless_root; node_stack[height - 1u] = frame.loose_root; return Start(frame.casters_root, height); }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn texel_within(first: u32, columns: u32, quad: Quad) -> vec4f { let upper = first + quad.rows.x * columns + quad.columns; let lower = first + quad.rows.y * columns + quad.columns; return mix(mix(sky_texels[upper.x], sky_texels[upper.y], quad.within.x), mix(sky_texels[lower.x], sky_texels[lower.y], quad.within.x), quad.within.y); }
fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f { return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v)); }
fn tint_of(material: GBufferMaterial) -> vec3f { return material.color * (material.transmission * (1.0 - material.metallic)); }
fn tint_texel(map: AlphaMap, weights: vec2f, material_flags: u32) -> vec3f { var texel = vec3f(0.0); for (var channel = 0u; channel < 3u; channel++) { let first = map.address + (channel + 1u) * map.size.x * map.size.y; let value = bilinear_alpha(first, map.size, interpolated(map.corners, weights).xy, map.flags); texel = select(texel, vec3f(value), vec3u(channel) == vec3u(0u, 1u, 2u)); } let decoded = select(pow((texel + 0.055) / 1.055, vec3f(2.4)), texel / 12.92, texel <= vec3f(0.04045)); return select(texel, decoded, (material_flags & SRGB_TINT) != 0u); }
fn to_image(direction: vec3f) -> vec3f { let rows = sky.image_from_world; return vec3f(dot(rows[0].xyz, direction), dot(rows[1].xyz, direction), dot(rows[2].xyz, direction)); }
fn towards_eye(position: vec3f) -> vec3f { if OF_RAYS { return -own_ray.direction; } return select(normalize(frame.eye - position), -frame.forward, frame.orthographic != 0u); }
fn trace(ray: Ray, after: f32, layers: u32, wanted: u32) -> Hit { var hit = Hit(ray.length, NONE, NONE); var length = ray.length; var origin = ray.origin; var direction = ray.direction; var box_ray = slabs(origin, direction); let start = start_of_walk(wanted); var child = start.root; var height = start.height; var instance = NONE; var entered = NONE; loop { if is_instance(child) { instance = child - ITEM; child = NONE; if (instances[instance].flags & layers) != 0u { let rows = instances[instance].object_from_world; origin = position_in_object(rows, ray.origin); direction = times(rows, ray.direction); box_ray = slabs(origin, direction); child = instances[instance].root; entered = height; } } if child < LEAF { loop { let met = children_met(child, box_ray, length, wanted); child = met.w; if met.z != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.z; } if met.y != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.y; } if met.x != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.x; } if IN_SOFTWARE && ((child == NONE) & (height != 0u) & (height != entered)) { height--; child = node_stack[height]; } continuing { break if !IN_SOFTWARE | (child >= LEAF); } } } if is_piece(child) { let piece = piece_of(child, layers); let rows = instances[piece.instance].object_from_world; origin = position_in_object(rows, ray.origin); direction = times(rows, ray.direction); instance = piece.instance; child = piece.leaf; } if child >= LEAF && child < ITEM { let first = (child - LEAF) >> 2u; let last = first + (child & 3u); for (var triangle = first; triangle <= last; triangle++) { let found = Hit(meet(triangle, EDGE, origin, direction, after, length, wanted), instance, triangle); if found.distance >= 0.0 && (is_for_shadow(wanted) || select(beats(found, hit), found.distance < hit.distance, wanted == NEAREST_CASTER)) { hit = found; length = select(min(ray.length, found.distance * (1.0 + DECAL_SLACK)), length, is_for_shadow(wanted)); } } if is_for_shadow(wanted) && hit.instance != NONE { break; } child = NONE; } if child == NONE { if height == 0u { break; } if height == entered { box_ray = slabs(ray.origin, ray.direction); entered = NONE; } height--; child = node_stack[height]; } } return hit; }
fn translation(rows: array<vec4f, 3>) -> vec3f { return vec3f(rows[0].w, rows[1].w, rows[2].w); }
fn transmission_of(flags: u32) -> f32 { return f32(flags >> TRANSMISSION_SHIFT) / 65535.0; }
fn transmittance_at(triangle: u32, material_index: u32, weights: vec2f) -> vec3f { let material = load_material(material_index); let map = alpha_map(triangle, material_index); let alpha = alpha_in(map, weights); let is_hole = (material.flags & MASKED) != 0u && alpha < material.alpha_cutoff; let coverage = select(f32(!is_hole), saturate(alpha), (material.flags & BLENDED) != 0u); let v = vertices_of(triangle); let colors = mat3x3f(vertex_color(v[0]).rgb, vertex_color(v[1]).rgb, vertex_color(v[2]).rgb); var color = material.base_color.rgb * interpolated(colors, weights); if TINTS_LIGHT && HAS_ALPHA_TEXTURES && (material.flags & HAS_TINT_TEXELS) != 0u { color *= tint_texel(map, weights, material.flags); } return mix(vec3f(1.0), saturate(color) * (transmission_of(material.flags) * saturate(1.0 - material.metallic)), coverage); }
fn unpack_coarse_normal(word: u32) -> vec3f { return unpack_normal(((word & 4293918720u) | ((word >> 4u) & 65520u) | 524296u) + NORMAL_BIAS); }
fn unpack_dark(code: u32) -> vec3f { return unpack_tint(code) * unpack_tint(code); }
fn unpack_finish(code: vec4u) -> Finish { let coat = unpack2x16unorm(code.z); return Finish(unpack_dark(code.x), bitcast<f32>(code.y), coat.x, coat.y, unpack_normal(code.w)); }
fn unpack_material(code: vec4u) -> GBufferMaterial { let second = unpack2x16unorm(code.z); let color = vec3f(unpack2x16unorm(code.y), second.x); let bytes = unpack4x8unorm(code.w); let metallic = select(unpack2x16unorm(code.w).x, bytes.y, OF_FRAGMENTS); let transmission = select(0.0, bytes.x, OF_FRAGMENTS); return GBufferMaterial(unpack_normal(code.x), color, metallic, second.y, bytes.z, transmission, code.w >> 24u, vec3f(0.0), Finish()); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn unpack_tint(code: u32) -> vec3f { return vec3f((vec3u(code) >> TINT_SHIFTS) & vec3u(FULL_TINT)) / f32(FULL_TINT); }
fn uv_vector(used: TextureUse, sets: vec4f) -> vec2f { let uv = select(sets.xy, sets.zw, (used.flags & SECOND_UV) != 0u); return used.linear.xy * uv.x + used.linear.zw * uv.y; }
fn vertex_color(vertex: Vertex) -> vec4f { return vec4f(unpack2x16unorm(vertex.color.x), unpack2x16unorm(vertex.color.y)); }
fn vertices_of(triangle: u32) -> array<Vertex, 3> { let indices = textureLoad(corners, texel_of(triangle), 0); return array(load_vertex(indices.x), load_vertex(indices.y), load_vertex(indices.z)); }
fn wrapped(texel: f32, size: f32, wrap: u32) -> u32 { var inside = texel; if wrap != WRAP_CLAMP { let period = select(size, 2.0 * size, wrap == WRAP_MIRROR); inside -= period * floor((texel + 0.5) / period); inside = min(inside, 2.0 * size - 1.0 - inside); } return u32(clamp(inside, 0.0, size - 1.0)); }
override FILTERS_LIGHT: bool;
override HAS_ALPHA_TEXTURES: bool;
override HAS_FINISHES: bool;
override HAS_FLAT_TREE: bool;
override HAS_RESIDUAL: bool;
override IN_SOFTWARE: bool;
override MAY_LACK_NORMALS: bool;
override OF_BACKS: bool;
override OF_FRAGMENTS: bool;
override OF_RAYS: bool;
override SHOWS_IRRADIANCE: bool;
override TESTS_MATERIALS: bool;
override TINTS_LIGHT: bool;
struct AlphaMap { corners: mat3x3f, address: u32, size: vec2u, flags: u32 }
struct Finish { sheen_color: vec3f, sheen_roughness: f32, coat: f32, coat_roughness: f32, coat_normal: vec3f }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GBufferMaterial { normal: vec3f, color: vec3f, metallic: f32, roughness: f32, specular: f32, transmission: f32, layers: u32, reflectance: vec3f, finish: Finish }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct Hit { distance: f32, instance: u32, triangle: u32 }
struct Material { base_color: vec4f, emission: vec3f, flags: u32, metallic: f32, roughness: f32, specular: f32, normal_scale: f32, occlusion_strength: f32, alpha_cutoff: f32, alpha_address: u32, alpha_size: u32, reflectance: vec3f, clearcoat: f32, sheen_color: vec3f, sheen_roughness: f32, clearcoat_roughness: f32, clearcoat_normal_scale: f32, textures: array<TextureUse, TEXTURE_USES> }
struct Node { planes: array<vec4f, 6>, children: vec4u, parent: u32, first_triangle_below: u32, triangles_below: u32 }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct PackedReceiver { position: vec3f, normal: u32 }
struct Passage { occluder: Hit, light: vec3f }
struct Piece { instance: u32, leaf: u32 }
struct Quad { columns: vec2u, rows: vec2u, within: vec2f }
struct Ray { origin: vec3f, direction: vec3f, length: f32 }
struct Receiver { position: vec3f, normal: vec3f, smooth_normal: vec3f, bulge: f32, layers: u32, fade_threshold: f32, to_eye: vec3f }
struct SkyFrame { image_from_world: array<vec4f, 3>, levels: array<vec4u, SKY_LEVELS>, total: vec3f, intensity: f32, first_lobe: u32, first_direction: u32, shows_background: u32, parts: u32, spacing: u32, rays: u32, gloss_rays: u32, loose_weight: f32, least_cosine: f32, most_slope: f32, near_spacings: f32, least_frost: f32, shared_gloss: vec2f, spread_gloss: vec2f, matt_gloss: vec2f, first_pixel: vec2u }
struct SkyRay { towards: vec3f, weight: vec4f }
struct SkyRayParams { first_ray: u32, end_ray: u32 }
struct Slabs { inverse: vec3f, shift: vec3f, near: vec3u }
struct Start { root: u32, height: u32 }
struct TextureUse { linear: vec4f, offset: vec2f, image: u32, flags: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
struct Vertex { uvs: vec4f, normal: u32, tangent: u32, color: vec2u }
var<private> filter_distance: f32;
var<private> nearest_veil: f32 = 3e38;
var<private> node_stack: array<u32, 110>;
var<private> own_ray: OwnRay;
var<private> passed_light: vec3f;
