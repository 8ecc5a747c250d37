@compute @workgroup_size(64) fn patch_seat(@builtin(global_invocation_id) id: vec3u) { let slot = params.kind * cache.slots + item_index(id); let is_new = patches[slot].state == CLAIMED; if is_new || (is_seated(slot) && patches[slot].fell_short != 0u && is_due(slot) && is_stirred(slot)) { let site = patches[slot].position + way_to_site(slot); let landing = walk(patches[slot].position, normal_of(slot), site, size_of(slot)); if is_new || distance(landing.position, site) <= NEAR_SITE * size_of(slot) { seat(slot, landing); } } if is_seated(slot) && is_due(slot) && (patches[slot].state == UNLINKED || is_worth_checking(slot)) { measure_room(slot); } }
@group(0) @binding(0) var alpha_texels: texture_2d_array<f32>;
@group(0) @binding(2) var corners: texture_2d<u32>;
@group(0) @binding(5) var materials: texture_2d<u32>;
@group(0) @binding(12) var vertices: texture_2d<u32>;
@group(0) @binding(7) var<storage, read_write> patch_claims: array<atomic<u32>>;
@group(0) @binding(8) var<storage, read_write> patch_keys: array<u32>;
@group(0) @binding(9) var<storage, read_write> patches: array<Patch>;
@group(0) @binding(10) var<storage, read_write> sources: array<Source>;
@group(0) @binding(4) var<storage> instances: array<GpuInstance>;
@group(0) @binding(6) var<storage> nodes: array<Node>;
@group(0) @binding(11) var<storage> triangles: array<Triangle>;
@group(0) @binding(1) var<uniform> cache: PatchFrame;
@group(0) @binding(3) var<uniform> frame: Frame;
@group(0) @binding(13) var<uniform> params: PatchParams;
const ALPHA_SIDE = 4096u;
const ANY_CASTER_PAST_FILTERS = 2u;
const ANY_UNCUT_CASTER = 1u;
const BASE_COLOR = 0u;
const BLENDED = 32u;
const CALM_TURNS = 16u;
const CLAIMED = 1u;
const DECAL_SLACK = 1e-5;
const DOUBLE_SIDED = 1u;
const EDGE = 2e-6;
const FLATTENED = 1024u;
const FLOAT = 0.001;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const HAS_TINT_TEXELS = 64u;
const ITEM = 3221225472u;
const LATTICE_SHIFT = 0.372;
const LEAF = 2147483648u;
const LEAST_LIKENESS_AFTER_A_WALK = 0.97;
const LINKED = 3u;
const MASKED = 2u;
const MATERIAL_TEXELS = 31u;
const MOST_LIFT = 0.4;
const MOST_SHOOTERS = 8u;
const NEAREST_CASTER = 5u;
const NEAREST_SOLID = 3u;
const NEAREST_TRANSLUCENT = 4u;
const NEAR_SITE = 0.1;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const PI = 3.14159265;
const PIECE = 3758096384u;
const PRESENT = 256u;
const REACH = 1.6;
const REFRESH_FRAMES = 4u;
const RING_RAYS = 8u;
const SECOND_UV = 32u;
const SHADOWLESS = 16u;
const SIDES = 4u;
const SMALLNESS_A_HALVING = 4u;
const SMOOTH = 16u;
const SRGB_TINT = 128u;
const STIRRED_LEVELS_BELOW_ONE = 10u;
const STIRRED_VECTORS = 512u;
const TEXEL_ARRAY_WIDTH = 8192u;
const TEXTURE_USES = 12u;
const TIE = 4e-6;
const TRANSLUCENT = 4u;
const TRANSMISSION_SHIFT = 16u;
const UNLINKED = 2u;
const VERTEX_TEXELS = 2u;
const WALK_HEIGHT = 0.3;
const WAYS = 16u;
const WRAP_BITS = 2u;
const WRAP_CLAMP = 2u;
const WRAP_MIRROR = 1u;
fn alpha_at(triangle: u32, material: u32, weights: vec2f) -> f32 { return alpha_in(alpha_map(triangle, material), weights); }
fn alpha_in(map: AlphaMap, weights: vec2f) -> f32 { let point = interpolated(map.corners, weights); if HAS_ALPHA_TEXTURES && map.size.x != 0u { return point.z * bilinear_alpha(map.address, map.size, point.xy, map.flags); } return point.z; }
fn alpha_map(triangle: u32, material_index: u32) -> AlphaMap { let material = load_material(material_index); let v = vertices_of(triangle); var map = AlphaMap(mat3x3f(), material.alpha_address, vec2u(material.alpha_size & 65535u, material.alpha_size >> 16u), 0u); map.corners[0].z = material.base_color.a * vertex_color(v[0]).a; map.corners[1].z = material.base_color.a * vertex_color(v[1]).a; map.corners[2].z = material.base_color.a * vertex_color(v[2]).a; if HAS_ALPHA_TEXTURES && material.alpha_size != 0u { let used = load_texture_use(material_index, BASE_COLOR); map.flags = used.flags; map.corners[0] += vec3f(uv_vector(used, v[0].uvs) + used.offset, 0.0); map.corners[1] += vec3f(uv_vector(used, v[1].uvs) + used.offset, 0.0); map.corners[2] += vec3f(uv_vector(used, v[2].uvs) + used.offset, 0.0); } return map; }
fn alpha_texel(address: u32) -> f32 { let row = address / ALPHA_SIDE; return textureLoad(alpha_texels, vec2u(address % ALPHA_SIDE, row % ALPHA_SIDE), row / ALPHA_SIDE, 0).x; }
fn axes_of(slot: u32) -> mat3x3f { let normal = normal_of(slot); let lattice = lattice_axes(patches[slot].axis); let tangent = unit_or(cross(lattice[1], normal), lattice[0]); return mat3x3f(tangent, cross(normal, tangent), normal); }
fn beats(hit: Hit, best: Hit) -> bool { if best.instance == NONE || hit.distance * (1.0 + TIE) < best.distance { return true; } if hit.distance > best.distance * (1.0 + TIE) { return false; } let smallness = vec2u(smallness_of(hit.triangle), smallness_of(best.triangle)); if hit.instance != best.instance { let sizes = vec2i(vec2u(size_exponent(hit.instance), size_exponent(best.instance))) - vec2i(smallness / SMALLNESS_A_HALVING); return select(sizes.x < sizes.y, hit.instance < best.instance, sizes.x == sizes.y); } let is_later = triangles[hit.triangle].source > triangles[best.triangle].source; return select(smallness.x > smallness.y, is_later, smallness.x == smallness.y); }
fn bilinear_alpha(first: u32, size: vec2u, uv: vec2f, flags: u32) -> f32 { let extent = vec2f(size); let at = uv * extent - 0.5; let corner = floor(at); let weight = select(step(vec2f(0.5), at - corner), at - corner, (flags & SMOOTH) != 0u); let wrap = vec2u(flags, flags >> WRAP_BITS) & vec2u(WRAP_MIRROR | WRAP_CLAMP); let left = wrapped(corner.x, extent.x, wrap.x); let right = wrapped(corner.x + 1.0, extent.x, wrap.x); let upper = first + size.x * wrapped(corner.y, extent.y, wrap.y); let lower = first + size.x * wrapped(corner.y + 1.0, extent.y, wrap.y); let top = mix(alpha_texel(upper + left), alpha_texel(upper + right), weight.x); return mix(top, mix(alpha_texel(lower + left), alpha_texel(lower + right), weight.x), weight.y); }
fn children_met(node: u32, ray: Slabs, length: f32, wanted: u32) -> vec4u { let far = vec3u(3u, 5u, 7u) - ray.near; let enter = max(max(crossing(node, ray.near.x, ray.inverse.x, ray.shift.x), vec4f(0.0)), max(crossing(node, ray.near.y, ray.inverse.y, ray.shift.y), crossing(node, ray.near.z, ray.inverse.z, ray.shift.z))); let leave = min(min(crossing(node, far.x, ray.inverse.x, ray.shift.x), vec4f(length)), min(crossing(node, far.y, ray.inverse.y, ray.shift.y), crossing(node, far.z, ray.inverse.z, ray.shift.z))); if is_for_shadow(wanted) { return select(vec4u(NONE), nodes[node].children, enter <= leave); } return nearest_first(select(vec4u(NONE), nodes[node].children, enter * (1.0 - 5e-7) <= leave), enter); }
fn counts(triangle: u32, weights: vec2f, distance: f32, front: bool, wanted: u32) -> bool { if !TESTS_MATERIALS && (front || is_for_casters(wanted)) { return true; } let material = triangles[triangle].material; let flags = material_flags(material); if !is_for_casters(wanted) && !front && (flags & DOUBLE_SIDED) == 0u { return false; } if !TESTS_MATERIALS { return true; } if FILTERS_LIGHT && wanted == ANY_CASTER_PAST_FILTERS && (flags & (TRANSLUCENT | SHADOWLESS)) == TRANSLUCENT { return filter_light(triangle, material, weights, distance); } if (wanted == NEAREST_SOLID || wanted == NEAREST_CASTER) && (flags & TRANSLUCENT) != 0u { nearest_veil = min(nearest_veil, distance); } if ((flags & TRANSLUCENT) != 0u) != (wanted == NEAREST_TRANSLUCENT) || (is_for_casters(wanted) && (flags & SHADOWLESS) != 0u) { return false; } return (flags & MASKED) == 0u || (wanted != ANY_UNCUT_CASTER && !cut_out(triangle, material, weights)); }
fn crossing(node: u32, plane: u32, inverse: f32, shift: f32) -> vec4f { return fma(nodes[node].planes[plane], vec4f(inverse), vec4f(shift)); }
fn cut_out(triangle: u32, material: u32, weights: vec2f) -> bool { return alpha_at(triangle, material, weights) < load_material(material).alpha_cutoff; }
fn facing_normal(instance: u32, triangle: u32, towards: vec3f) -> vec3f { let corners = triangles[triangle]; let normal = unit_or(normal_to_world(instances[instance], cross(corners.b - corners.a, corners.c - corners.a)), towards); return select(-normal, normal, dot(normal, towards) >= 0.0); }
fn filter_light(triangle: u32, material: u32, weights: vec2f, distance: f32) -> bool { if abs(distance - filter_distance) > TIE * distance { passed_light *= transmittance_at(triangle, material, weights); filter_distance = distance; } return all(passed_light == vec3f(0.0)); }
fn floating(landing: Landing, size: f32) -> vec3f { return landing.position + landing.normal * max(FLOAT * size, 4e-6 * greatest(abs(landing.position))); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn hash_coordinate(coordinate: vec3i) -> u32 { let scattered = bitcast<vec3u>(coordinate) * vec3u(2654435761u, 2246822519u, 3266489917u); var hash = scattered.x + scattered.y + scattered.z; hash = (hash ^ (hash >> 15u)) * 739982445u; return hash ^ (hash >> 14u); }
fn interpolated(corners: mat3x3f, weights: vec2f) -> vec3f { return corners[0] + (corners[1] - corners[0]) * weights.x + (corners[2] - corners[0]) * weights.y; }
fn is_due(slot: u32) -> bool { return patches[slot].state == UNLINKED || (cache.now + slot / 64u) % REFRESH_FRAMES == 0u; }
fn is_for_casters(wanted: u32) -> bool { return is_for_shadow(wanted) || wanted == NEAREST_CASTER; }
fn is_for_shadow(wanted: u32) -> bool { return wanted <= ANY_CASTER_PAST_FILTERS; }
fn is_instance(child: u32) -> bool { return (child >= ITEM) & (!HAS_FLAT_TREE | (child < PIECE)); }
fn is_piece(child: u32) -> bool { return HAS_FLAT_TREE & (child >= PIECE) & (child != NONE); }
fn is_seated(slot: u32) -> bool { return patches[slot].state == UNLINKED || patches[slot].state == LINKED; }
fn is_stirred(slot: u32) -> bool { var stirred = cache.is_stirred != 0u; for (var levels = cache.stirred_levels; levels != 0u && !stirred; levels &= levels - 1u) { let level = i32(firstTrailingBit(levels)) - i32(STIRRED_LEVELS_BELOW_ONE); let cube = vec3i(floor(clamp(patches[slot].position * exp2(f32(-level)), vec3f(-1000000000.0), vec3f(1000000000.0)))); let bit = (hash_coordinate(cube) + firstTrailingBit(levels)) % (128u * STIRRED_VECTORS); stirred = ((cache.stirred_cubes[bit / 128u][bit / 32u % 4u] >> (bit % 32u)) & 1u) != 0u; } return stirred; }
fn is_worth_checking(slot: u32) -> bool { return is_stirred(slot) || (cache.now + slot / 64u) % (CALM_TURNS * REFRESH_FRAMES) < REFRESH_FRAMES; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn key_index(slot: u32) -> u32 { let buckets = cache.slots / WAYS; let within = slot % cache.slots; return slot - within + within % buckets * WAYS + within / buckets; }
fn land(ray: Ray, layers: u32) -> Landing { let hit = trace(ray, 0.0, layers, NEAREST_CASTER); if hit.instance == NONE { return Landing(vec3f(0.0), NONE, vec3f(0.0), NONE, ray.length); } let normal = facing_normal(hit.instance, hit.triangle, -ray.direction); return Landing(ray.origin + ray.direction * hit.distance, hit.instance, normal, hit.triangle, hit.distance); }
fn lattice_axes(axis: u32) -> mat3x3f { let across = vec3f(vec3u(axis) == vec3u(0u, 1u, 2u)); return mat3x3f(across.zxy, across.yzx, across); }
fn load_material(index: u32) -> Material { let second = material_texel(index, 1u); let third = bitcast<vec4f>(material_texel(index, 2u)); let fourth = material_texel(index, 3u); var material: Material; material.base_color = bitcast<vec4f>(material_texel(index, 0u)); material.emission = bitcast<vec3f>(second.xyz); material.flags = second.w; material.metallic = third.x; material.roughness = third.y; material.specular = third.z; material.normal_scale = third.w; material.occlusion_strength = bitcast<f32>(fourth.x); material.alpha_cutoff = bitcast<f32>(fourth.y); material.alpha_address = fourth.z; material.alpha_size = fourth.w; let fifth = bitcast<vec4f>(material_texel(index, 4u)); let sixth = bitcast<vec4f>(material_texel(index, 5u)); let seventh = bitcast<vec4f>(material_texel(index, 6u)); material.reflectance = fifth.xyz; material.clearcoat = fifth.w; material.sheen_color = sixth.xyz; material.sheen_roughness = sixth.w; material.clearcoat_roughness = seventh.x; material.clearcoat_normal_scale = seventh.y; return material; }
fn load_texture_use(material: u32, which: u32) -> TextureUse { let first = MATERIAL_TEXELS - 2u * (TEXTURE_USES - which); let rest = material_texel(material, first + 1u); return TextureUse(bitcast<vec4f>(material_texel(material, first)), bitcast<vec2f>(rest.xy), rest.z, rest.w); }
fn load_vertex(index: u32) -> Vertex { let uvs = textureLoad(vertices, texel_of(VERTEX_TEXELS * index), 0); let rest = textureLoad(vertices, texel_of(VERTEX_TEXELS * index + 1u), 0); return Vertex(bitcast<vec4f>(uvs), rest.x, rest.y, rest.zw); }
fn material_flags(index: u32) -> u32 { return material_texel(index, 1u).w; }
fn material_texel(material: u32, texel: u32) -> vec4u { return textureLoad(materials, texel_of(MATERIAL_TEXELS * material + texel), 0); }
fn measure_room(slot: u32) { let axes = axes_of(slot); let size = size_of(slot); var ray = Ray(patches[slot].position, axes[2] * (2.0 * MOST_LIFT * size), 1.0); var open = 1.0; for (var index = 0u; index <= RING_RAYS; index++) { let share = trace(ray, 0.0, PRESENT, NEAREST_CASTER).distance; if index == 0u { patches[slot].lift = share * MOST_LIFT * size; ray.origin += axes[2] * patches[slot].lift; } else { open = min(open, share); } let angle = 2.0 * PI * f32(index) / f32(RING_RAYS); ray.direction = axes * vec3f(REACH * size * vec2f(cos(angle), sin(angle)), -0.9 * patches[slot].lift); } patches[slot].clearance = open * REACH * size * cos(PI / f32(RING_RAYS)); }
fn meet(triangle: u32, edge: f32, origin: vec3f, direction: vec3f, after: f32, length: f32, wanted: u32) -> f32 { let a = triangles[triangle].a; let ab = triangles[triangle].b - a; let ac = triangles[triangle].c - a; let normal = cross(ab, ac); let swept = cross(origin - a, direction); let facing = -dot(normal, direction); let solved = vec3f(dot(ac, swept), -dot(ab, swept), dot(normal, origin - a)) * (1.0 / facing); let inside = solved.x >= -edge && solved.y >= -edge && solved.x + solved.y <= 1.0 + edge; if inside && solved.z > after && solved.z <= length && counts(triangle, solved.xy, solved.z, facing > 0.0, wanted) { return solved.z; } return -1.0; }
fn nearest_first(children: vec4u, distances: vec4f) -> vec4u { var swap = (distances.xz > distances.yw).xxyy; var c = select(children, children.yxwz, swap); var d = select(distances, distances.yxwz, swap); swap = (d.xy > d.zw).xyxy; c = select(c, c.zwxy, swap); d = select(d, d.zwxy, swap); return select(c, c.xzyw, d.y > d.z); }
fn normal_of(slot: u32) -> vec3f { return unpack_normal(patches[slot].normal); }
fn normal_to_world(instance: GpuInstance, normal: vec3f) -> vec3f { let rows = instance.object_from_world; return rows[0].xyz * normal.x + rows[1].xyz * normal.y + rows[2].xyz * normal.z; }
fn on_lattice(position: vec3f, level: i32, axis: u32) -> vec3f { return position * lattice_axes(axis) * exp2(f32(-level)) + LATTICE_SHIFT; }
fn pack_normal(normal: vec3f) -> u32 { let flat = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z)); let folded = (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat >= vec2f(0.0)); return pack2x16snorm(select(flat, folded, normal.z < 0.0)) + NORMAL_BIAS; }
fn piece_of(child: u32, layers: u32) -> Piece { let place = child & 15u; let two = bitcast<vec4u>(nodes[(child - PIECE) >> 4u].planes[place / 2u]) - ITEM; let words = select(two.xy, two.zw, place % 2u == 1u); let flags = instances[words.x].flags; return Piece(words.x, select(NONE, LEAF | words.y, ((flags & layers) != 0u) & ((flags & FLATTENED) != 0u))); }
fn point_of(instance: u32, triangle: u32, weights: vec2f) -> vec3f { let corners = triangles[triangle]; let rows = instances[instance].world_from_object; return times(rows, corners.a + (corners.b - corners.a) * weights.x + (corners.c - corners.a) * weights.y) + translation(rows); }
fn position_in_object(object_from_world: array<vec4f, 3>, position: vec3f) -> vec3f { return times(object_from_world, position - translation(object_from_world)); }
fn seat(slot: u32, landing: Landing) { patches[slot].instance = landing.instance; patches[slot].state = UNLINKED; patches[slot].neighbors = vec4u(NONE); if slot >= cache.slots { sources[slot - cache.slots].stamp = patches[slot].stamp; } patch_keys[key_index(slot)] = atomicLoad(&patch_claims[key_index(slot)]); if landing.instance != NONE { let weights = weights_of(landing.instance, landing.triangle, landing.position); let home = point_of(landing.instance, landing.triangle, weights); patches[slot].position = floating(landing, size_of(slot)); patches[slot].normal = pack_normal(landing.normal); patches[slot].triangle = landing.triangle; patches[slot].weights = weights; patches[slot].home = home; patches[slot].offset = patches[slot].position - home; } patches[slot].fell_short = u32(length(way_to_site(slot)) > NEAR_SITE * size_of(slot)); }
fn seeker_at(slot: u32) -> Seeker { return Seeker(patches[slot].position, normal_of(slot), slot / cache.slots, patches[slot].level, patches[slot].axis); }
fn site_at(seeker: Seeker, lattice: vec2i) -> Site { let axes = lattice_axes(seeker.axis); let own = on_lattice(seeker.position, seeker.level, seeker.axis); let normal = seeker.normal * axes; let aside = vec2f(lattice) - own.xy; let rise = -dot(normal.xy, aside) / normal.z; let hash = hash_coordinate(vec3i(lattice, i32(floor(own.z + rise)))); let facing = 2 * i32(seeker.axis) + i32(normal.z < 0.0); let bucket = hash_coordinate(vec3i(bitcast<i32>(hash), seeker.level, facing)) % (cache.slots / WAYS); let key = (hash_coordinate(vec3i(facing, bitcast<i32>(hash), seeker.level)) | SIDES) & ~(SIDES - 1u); return Site(lattice, seeker.position + axes * vec3f(aside, rise) * exp2(f32(seeker.level)), key, bucket); }
fn size_exponent(instance: u32) -> u32 { return instances[instance].flags >> 16u; }
fn size_of(slot: u32) -> f32 { return exp2(f32(patches[slot].level)); }
fn slabs(origin: vec3f, direction: vec3f) -> Slabs { let backwards = direction < vec3f(0.0); let inverse = select(vec3f(1.0), vec3f(-1.0), backwards) / max(abs(direction), vec3f(1e-18)); return Slabs(inverse, -origin * inverse, select(vec3u(0u, 1u, 2u), vec3u(3u, 4u, 5u), backwards)); }
fn smallness_of(triangle: u32) -> u32 { return textureLoad(corners, texel_of(triangle), 0).w; }
fn start_of_walk(wanted: u32) -> Start { if !HAS_FLAT_TREE { return Start(frame.bvh_root, 0u); } let height = select(2u, 1u, is_for_shadow(wanted)); node_stack[0] = frame.shadowless_root; node_stack[height - 1u] = frame.loose_root; return Start(frame.casters_root, height); }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f { return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v)); }
fn tint_texel(map: AlphaMap, weights: vec2f, material_flags: u32) -> vec3f { var texel = vec3f(0.0); for (var channel = 0u; channel < 3u; channel++) { let first = map.address + (channel + 1u) * map.size.x * map.size.y; let value = bilinear_alpha(first, map.size, interpolated(map.corners, weights).xy, map.flags); texel = select(texel, vec3f(value), vec3u(channel) == vec3u(0u, 1u, 2u)); } let decoded = select(pow((texel + 0.055) / 1.055, vec3f(2.4)), texel / 12.92, texel <= vec3f(0.04045)); return select(texel, decoded, (material_flags & SRGB_TINT) != 0u); }
fn trace(ray: Ray, after: f32, layers: u32, wanted: u32) -> Hit { var hit = Hit(ray.length, NONE, NONE); var length = ray.length; var origin = ray.origin; var direction = ray.direction; var box_ray = slabs(origin, direction); let start = start_of_walk(wanted); var child = start.root; var height = start.height; var instance = NONE; var entered = NONE; loop { if is_instance(child) { instance = child - ITEM; child = NONE; if (instances[instance].flags & layers) != 0u { let rows = instances[instance].object_from_world; origin = position_in_object(rows, ray.origin); direction = times(rows, ray.direction); box_ray = slabs(origin, direction); child = instances[instance].root; entered = height; } } if child < LEAF { loop { let met = children_met(child, box_ray, length, wanted); child = met.w; if met.z != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.z; } if met.y != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.y; } if met.x != NONE { if child != NONE { node_stack[height] = child; height++; } child = met.x; } if IN_SOFTWARE && ((child == NONE) & (height != 0u) & (height != entered)) { height--; child = node_stack[height]; } continuing { break if !IN_SOFTWARE | (child >= LEAF); } } } if is_piece(child) { let piece = piece_of(child, layers); let rows = instances[piece.instance].object_from_world; origin = position_in_object(rows, ray.origin); direction = times(rows, ray.direction); instance = piece.instance; child = piece.leaf; } if child >= LEAF && child < ITEM { let first = (child - LEAF) >> 2u; let last = first + (child & 3u); for (var triangle = first; triangle <= last; triangle++) { let found = Hit(meet(triangle, EDGE, origin, direction, after, length, wanted), instance, triangle); if found.distance >= 0.0 && (is_for_shadow(wanted) || select(beats(found, hit), found.distance < hit.distance, wanted == NEAREST_CASTER)) { hit = found; length = select(min(ray.length, found.distance * (1.0 + DECAL_SLACK)), length, is_for_shadow(wanted)); } } if is_for_shadow(wanted) && hit.instance != NONE { break; } child = NONE; } if child == NONE { if height == 0u { break; } if height == entered { box_ray = slabs(ray.origin, ray.direction); entered = NONE; } height--; child = node_stack[height]; } } return hit; }
fn translation(rows: array<vec4f, 3>) -> vec3f { return vec3f(rows[0].w, rows[1].w, rows[2].w); }
fn transmission_of(flags: u32) -> f32 { return f32(flags >> TRANSMISSION_SHIFT) / 65535.0; }
fn transmittance_at(triangle: u32, material_index: u32, weights: vec2f) -> vec3f { let material = load_material(material_index); let map = alpha_map(triangle, material_index); let alpha = alpha_in(map, weights); let is_hole = (material.flags & MASKED) != 0u && alpha < material.alpha_cutoff; let coverage = select(f32(!is_hole), saturate(alpha), (material.flags & BLENDED) != 0u); let v = vertices_of(triangle); let colors = mat3x3f(vertex_color(v[0]).rgb, vertex_color(v[1]).rgb, vertex_color(v[2]).rgb); var color = material.base_color.rgb * interpolated(colors, weights); if TINTS_LIGHT && HAS_ALPHA_TEXTURES && (material.flags & HAS_TINT_TEXELS) != 0u { color *= tint_texel(map, weights, material.flags); } return mix(vec3f(1.0), saturate(color) * (transmission_of(material.flags) * saturate(1.0 - material.metallic)), coverage); }
fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f { let size = greatest(abs(v)); return select(otherwise, normalize(v / size), size > 1e-30); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn uv_vector(used: TextureUse, sets: vec4f) -> vec2f { let uv = select(sets.xy, sets.zw, (used.flags & SECOND_UV) != 0u); return used.linear.xy * uv.x + used.linear.zw * uv.y; }
fn vertex_color(vertex: Vertex) -> vec4f { return vec4f(unpack2x16unorm(vertex.color.x), unpack2x16unorm(vertex.color.y)); }
fn vertices_of(triangle: u32) -> array<Vertex, 3> { let indices = textureLoad(corners, texel_of(triangle), 0); return array(load_vertex(indices.x), load_vertex(indices.y), load_vertex(indices.z)); }
fn walk(start: vec3f, normal: vec3f, goal: vec3f, size: f32) -> Landing { var end: Landing; for (var halves = 2; halves >= 0; halves--) { let share = 0.5 * f32(halves); let height = size * max(WALK_HEIGHT * share, FLOAT); let above = mix(start, goal, share) + normal * height; if halves == 0 || trace(Ray(start, above - start, 1.0), 0.0, PRESENT, ANY_UNCUT_CASTER).instance == NONE { end = land(Ray(above, -normal, height + WALK_HEIGHT * size), PRESENT); if dot(end.normal, normal) >= select(LEAST_LIKENESS_AFTER_A_WALK, 0.3, halves == 0) { return end; } } } return Landing(start, NONE, normal, NONE, 0.0); }
fn way_to_site(slot: u32) -> vec3f { return site_at(seeker_at(slot), patches[slot].lattice).place - patches[slot].position; }
fn weights_of(instance: u32, triangle: u32, position: vec3f) -> vec2f { let corners = triangles[triangle]; let offset = position_in_object(instances[instance].object_from_world, position) - corners.a; let normal = cross(corners.b - corners.a, corners.c - corners.a); let areas = vec2f(dot(cross(offset, corners.c - corners.a), normal), dot(cross(corners.b - corners.a, offset), normal)); return saturate(areas / max(dot(normal, normal), 1e-36)); }
fn wrapped(texel: f32, size: f32, wrap: u32) -> u32 { var inside = texel; if wrap != WRAP_CLAMP { let period = select(size, 2.0 * size, wrap == WRAP_MIRROR); inside -= period * floor((texel + 0.5) / period); inside = min(inside, 2.0 * size - 1.0 - inside); } return u32(clamp(inside, 0.0, size - 1.0)); }
override FILTERS_LIGHT: bool;
override HAS_ALPHA_TEXTURES: bool;
override HAS_FLAT_TREE: bool;
override IN_SOFTWARE: bool;
override TESTS_MATERIALS: bool;
override TINTS_LIGHT: bool;
struct AlphaMap { corners: mat3x3f, address: u32, size: vec2u, flags: u32 }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct Hit { distance: f32, instance: u32, triangle: u32 }
struct Landing { position: vec3f, instance: u32, normal: vec3f, triangle: u32, distance: f32 }
struct Material { base_color: vec4f, emission: vec3f, flags: u32, metallic: f32, roughness: f32, specular: f32, normal_scale: f32, occlusion_strength: f32, alpha_cutoff: f32, alpha_address: u32, alpha_size: u32, reflectance: vec3f, clearcoat: f32, sheen_color: vec3f, sheen_roughness: f32, clearcoat_roughness: f32, clearcoat_normal_scale: f32, textures: array<TextureUse, TEXTURE_USES> }
struct Node { planes: array<vec4f, 6>, children: vec4u, parent: u32, first_triangle_below: u32, triangles_below: u32 }
struct Patch { position: vec3f, normal: u32, lux: vec3f, lift: f32, lean: vec3f, clearance: f32, home: vec3f, stamp: u32, offset: vec3f, state: u32, weights: vec2f, instance: u32, triangle: u32, lattice: vec2i, level: i32, axis: u32, neighbors: vec4u, near_lux: vec3f, far_share: f32, known: f32, has_pending: u32, fell_short: u32 }
struct PatchFrame { eye: vec3f, spacing: f32, least_size: f32, slots: u32, now: u32, shown_links: u32, is_stirred: u32, stirred_levels: u32, emits: u32, shooter_count: u32, shooter_ids: array<vec4u, 2>, shooters: array<vec4f, MOST_SHOOTERS>, sky_map: array<vec4f, 64>, stirred_cubes: array<vec4u, STIRRED_VECTORS> }
struct PatchParams { kind: u32 }
struct Piece { instance: u32, leaf: u32 }
struct Ray { origin: vec3f, direction: vec3f, length: f32 }
struct Seeker { position: vec3f, normal: vec3f, kind: u32, level: i32, axis: u32 }
struct Site { lattice: vec2i, place: vec3f, key: u32, bucket: u32 }
struct Slabs { inverse: vec3f, shift: vec3f, near: vec3u }
struct Source { exitance: vec3f, stamp: u32, shot: vec3f, direct: vec3f, reflectance: vec3f }
struct Start { root: u32, height: u32 }
struct TextureUse { linear: vec4f, offset: vec2f, image: u32, flags: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
struct Vertex { uvs: vec4f, normal: u32, tangent: u32, color: vec2u }
var<private> filter_distance: f32;
var<private> nearest_veil: f32 = 3e38;
var<private> node_stack: array<u32, 110>;
var<private> passed_light: vec3f;
