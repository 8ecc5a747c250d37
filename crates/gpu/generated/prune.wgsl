@compute @workgroup_size(8, 8) fn prune(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) { let at = id.xy + vec2u(0u, TILE_SIDE * params.first_row); var list = vec2u(0u); var receiver: Receiver; if all(at < frame.size) && list_of(at).y >= SHORTEST_PRUNED_LIST { list = list_of(at); receiver = receiver_at(at); } loop { let first = elect(lane, list, receiver); if first.length == 0u { break; } let is_alike = dot(receiver.smooth_normal, first.normal) >= GROUP_COSINE || lane == atomicLoad(&leading_lane); let is_member = is_alike && all(list == vec2u(first.first, first.length)); let pruned = pruned_list(at, first, group_round(first, lane, receiver, is_member), lane); if is_member { spans[receiver_index(at)] = pruned; list = vec2u(0u); } } }
@group(0) @binding(1) var fade_thresholds: texture_2d<f32>;
@group(0) @binding(3) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(7) var materials: texture_2d<u32>;
@group(0) @binding(9) var occluder_cache: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(0) var<storage, read_write> counters: Counters;
@group(0) @binding(5) var<storage, read_write> light_ids: array<u32>;
@group(0) @binding(10) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(11) var<storage, read_write> spans: array<vec2u>;
@group(0) @binding(4) var<storage> instances: array<GpuInstance>;
@group(0) @binding(6) var<storage> lights: array<Light>;
@group(0) @binding(8) var<storage> nodes: array<Node>;
@group(0) @binding(12) var<storage> triangles: array<Triangle>;
@group(0) @binding(2) var<uniform> frame: Frame;
@group(0) @binding(13) var<uniform> params: PruneParams;
const ALL_LAYERS = 255u;
const CASTS_SHADOW = 131072u;
const DIRECTIONAL = 65536u;
const EMITTER = 1310720u;
const FITTED_RADII = 2.0;
const GROUP_COSINE = 0.9;
const LEEWAY = 2e-5;
const LONGEST_RUN = 32u;
const MASKED = 2u;
const MATERIAL_TEXELS = 31u;
const MOST_CANDIDATES = 1024u;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const NO_NORMAL = 4294934527u;
const OCCLUDERS_A_ROW = 2048u;
const OCCLUDER_TILE_SIDE = 16u;
const PROFILED = 4194304u;
const RECEIVER_TEXTURE_ROWS = 8192u;
const SHADOWLESS = 16u;
const SHAPE = 1835008u;
const SHAPE_LAYER = 1u;
const SHORTEST_PRUNED_LIST = 32u;
const TEXEL_ARRAY_WIDTH = 8192u;
const TILE_RECEIVERS = TILE_SIDE * TILE_SIDE;
const TILE_SIDE = 8u;
const TRANSLUCENT = 4u;
fn axes_across(axis: vec3f) -> mat2x3f { let side = select(-1.0, 1.0, axis.z >= 0.0); let a = -1.0 / (side + axis.z); let b = axis.x * axis.y * a; return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y)); }
fn cached_instance(texel: vec2u) -> u32 { return textureLoad(occluder_cache, texel).x; }
fn cached_triangle(texel: vec2u) -> u32 { return textureLoad(occluder_cache, texel + vec2u(1u, 0u)).x; }
fn caster_layers(light: Light) -> u32 { return (light.flags >> 8u) & ALL_LAYERS; }
fn casts_shadow(light: Light) -> bool { return (light.flags & CASTS_SHADOW) != 0u; }
fn cone_extent(cosines: vec3f, cosine: f32, sine: f32) -> vec3f { let rim = cosines * cosine + sqrt(max(1.0 - cosines * cosines, vec3f(0.0))) * sine; return select(max(rim, vec3f(0.0)), vec3f(1.0), cosines >= vec3f(cosine)); }
fn count_bits(lane: u32, bits: u32) -> vec2u { workgroupBarrier(); run_counts[lane] = countOneBits(bits); workgroupBarrier(); var counts = vec2u(0u); for (var other = 0u; other < TILE_RECEIVERS; other++) { counts += vec2u(run_counts[other] * u32(other < lane), run_counts[other]); } return counts; }
fn cutoff_of(light: Light) -> f32 { let beyond = max(light.range - light.radius, 1e-18); return max(frame.cutoff_lux, select(0.0, greatest(light.emitted) / (beyond * beyond), is_emitter(light))); }
fn elect(lane: u32, list: vec2u, receiver: Receiver) -> Leader { if lane == 0u { atomicStore(&leading_lane, NONE); leader.length = 0u; } workgroupBarrier(); if list.y != 0u { atomicMin(&leading_lane, lane); } workgroupBarrier(); if lane == atomicLoad(&leading_lane) { leader = Leader(receiver.position, list.x, receiver.smooth_normal, list.y); } return workgroupUniformLoad(&leader); }
fn find_candidates(first: Leader, group: Group, lane: u32) -> u32 { var count = 0u; for (var start = 0u; start < first.length; start += LONGEST_RUN * TILE_RECEIVERS) { let run = first.first + start + run_of(lane, min(first.length - start, LONGEST_RUN * TILE_RECEIVERS)); var showing = 0u; for (var entry = run.x; entry < run.y; entry++) { showing |= u32(may_show(lights[light_ids[entry]], group)) << (entry - run.x); } let counts = count_bits(lane, showing); for (var place = count + counts.x; showing != 0u && place < MOST_CANDIDATES; place++) { candidates[place] = light_ids[run.x + firstTrailingBit(showing)]; showing &= showing - 1u; } count += counts.y; } workgroupBarrier(); return count; }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn group_round(first: Leader, lane: u32, receiver: Receiver, is_member: bool) -> Group { let across = axes_across(first.normal); let axes = transpose(mat3x3f(across[0], across[1], first.normal)); let place = axes * (receiver.position - first.position); let tilt = distance(receiver.smooth_normal, first.normal); lows[lane] = select(vec3f(0.0), place - abs(receiver.bulge), is_member); highs[lane] = select(vec4f(0.0), vec4f(place + abs(receiver.bulge), tilt), is_member); for (var half = TILE_RECEIVERS / 2u; half > 0u; half /= 2u) { workgroupBarrier(); if lane < half { lows[lane] = min(lows[lane], lows[lane + half]); highs[lane] = max(highs[lane], highs[lane + half]); } } workgroupBarrier(); let half_size = 0.5 * (highs[0].xyz - lows[0]); let pad = 1e-5 * greatest(abs(first.position) + half_size); return Group(OrientedBox(first.position, axes, lows[0] + half_size, half_size, pad), highs[0].w + 1e-5); }
fn has_profile(light: Light) -> bool { return HAS_PROFILES && (light.flags & PROFILED) != 0u; }
fn in_group(group: Group, position: vec3f) -> vec3f { return group.volume.axes * (position - group.volume.origin) - group.volume.center; }
fn is_area(light: Light) -> bool { return HAS_AREA_LIGHTS && (light.flags & SHAPE) != 0u; }
fn is_current(instance: u32, triangle: u32, layers: u32) -> bool { if (instances[instance].flags & layers) == 0u { return false; } let root = &nodes[instances[instance].root]; return triangle - (*root).first_triangle_below < (*root).triangles_below; }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn is_emitter(light: Light) -> bool { return (light.flags & SHAPE) == EMITTER; }
fn is_hidden_by(occluder: Hit, light: Light, group: Group) -> bool { if occluder.instance == NONE || !is_current(occluder.instance, occluder.triangle, caster_layers(light)) || !is_solid(occluder.triangle) { return false; } let rows = instances[occluder.instance].world_from_object; let stored = triangles[occluder.triangle]; let shift = translation(rows) - light.position; var corners = group.volume.axes * mat3x3f(times(rows, stored.a) + shift, times(rows, stored.b) + shift, times(rows, stored.c) + shift); let center = -in_group(group, light.position); let size = greatest(abs(corners[0]) + abs(corners[1]) + abs(corners[2]) + abs(center) + abs(light.position) + abs(shift)); let radius = light.radius * select(1.0, FITTED_RADII, is_area(light)) + LEEWAY * size; let across = cross(corners[1] - corners[0], corners[2] - corners[0]); let side = sign(dot(across, corners[0])); let normal = across * (side / max(length(across), 1e-18)); let light_height = dot(normal, corners[0]); let depth = dot(normal, center) - light_height; var is_hidden = light_height > radius && least_in(group, normal, depth) > LEEWAY * size; for (var edge = 0u; edge < 3u; edge++) { let spanned = cross(corners[edge], corners[(edge + 1u) % 3u]); let inwards = spanned * (side * (light_height - radius) / max(length(spanned), 1e-18)); is_hidden &= least_in(group, inwards - radius * normal, dot(inwards, center) - radius * depth) > 0.0; } return is_hidden; }
fn is_solid(triangle: u32) -> bool { return !TESTS_MATERIALS || (material_flags(triangles[triangle].material) & (MASKED | SHADOWLESS | TRANSLUCENT)) == 0u; }
fn least_in(group: Group, gradient: vec3f, at_center: f32) -> f32 { return at_center - dot(abs(gradient), group.volume.half_size); }
fn list_of(at: vec2u) -> vec2u { return spans[receiver_index(at)]; }
fn material_flags(index: u32) -> u32 { return material_texel(index, 1u).w; }
fn material_texel(material: u32, texel: u32) -> vec4u { return textureLoad(materials, texel_of(MATERIAL_TEXELS * material + texel), 0); }
fn may_show(light: Light, group: Group) -> bool { let offset = in_group(group, light.position); let half_size = group.volume.half_size + group.volume.pad; let radius = select(0.0, light.radius, is_area(light)); let height = offset.z + half_size.z + group.tilt * length(abs(offset) + half_size) + radius; let nearest = max(length(max(abs(offset) - half_size, vec3f(0.0))), 1e-9); let gap = max(nearest - radius, 0.0); let is_strong = greatest(light.emitted) * min(height / nearest, 1.0) > 0.999 * cutoff_of(light) * gap * gap; return is_directional(light) || (is_strong && touches(light, group.volume)); }
fn occluder_texel(at: vec2u, light: u32) -> vec2u { let tile = at / OCCLUDER_TILE_SIDE; let entry = (((tile.x + (tile.y << 12u)) * 2654435761u) >> 8u) + light; return vec2u(2u * (entry % OCCLUDERS_A_ROW), (entry / OCCLUDERS_A_ROW) & (textureDimensions(occluder_cache).y - 1u)); }
fn outer_cosine(light: Light) -> f32 { if has_profile(light) { return lights[u32(light.cone_cosine)].cone_cosine; } return light.cone_cosine; }
fn past_walls(at: vec2u, run: vec2u, group: Group) -> u32 { var open = 0u; var wall = Hit(0.0, NONE, NONE); for (var entry = run.x; entry < run.y; entry++) { let light = lights[candidates[entry]]; let may_hide = casts_shadow(light) && !is_directional(light); var is_hidden = may_hide && is_hidden_by(wall, light, group); if may_hide && !is_hidden { let texel = occluder_texel(at, candidates[entry]); wall = Hit(0.0, select(NONE, cached_instance(texel), cached_instance(texel) < frame.instances), cached_triangle(texel)); is_hidden = is_hidden_by(wall, light, group); } open |= u32(!is_hidden) << (entry - run.x); } return open; }
fn pruned_list(at: vec2u, first: Leader, group: Group, lane: u32) -> vec2u { let found = find_candidates(first, group, lane); let run = run_of(lane, select(0u, found, found <= MOST_CANDIDATES)); var open = past_walls(at, run, group); let counts = count_bits(lane, open); if lane == 0u { first_kept = params.first_id + atomicAdd(&counters.tile_ids, counts.y); } workgroupBarrier(); if found > MOST_CANDIDATES || first_kept + counts.y > arrayLength(&light_ids) { return vec2u(first.first, first.length); } for (var place = first_kept + counts.x; open != 0u; place++) { light_ids[place] = candidates[run.x + firstTrailingBit(open)]; open &= open - 1u; } return vec2u(first_kept, counts.y); }
fn receiver_at(at: vec2u) -> Receiver { let stored = positions[receiver_index(at)]; let shape = textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0); let in_air = MAY_LACK_NORMALS && stored.normal == NO_NORMAL; let normal = select(unpack_normal(stored.normal), vec3f(0.0), in_air); let smooth_normal = select(unpack_normal(shape.x), vec3f(0.0), in_air); var fade_threshold = 0.0; if HAS_RESIDUAL { fade_threshold = textureLoad(fade_thresholds, receiver_texel(at), 0).x; } let to_eye = select(towards_eye(stored.position), unpack_coarse_normal(shape.z), OF_RAYS); return Receiver(stored.position, normal, smooth_normal, bitcast<f32>(shape.y), shape.z & 255u, fade_threshold, to_eye); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn run_of(lane: u32, count: u32) -> vec2u { return min((count + TILE_RECEIVERS - 1u) / TILE_RECEIVERS * (lane + vec2u(0u, 1u)), vec2u(count)); }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f { return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v)); }
fn touches(light: Light, volume: OrientedBox) -> bool { if is_directional(light) { return true; } let to_box = volume.center - volume.axes * (light.position - volume.origin); let gap = max(abs(to_box) - volume.half_size, vec3f(0.0)); if dot(gap, gap) > (light.range + volume.pad) * (light.range + volume.pad) { return false; } let cosine = outer_cosine(light); if cosine <= -1.0 { return true; } let axis = volume.axes * light.direction; let sine = sqrt(max(1.0 - cosine * cosine, 0.0)); let beyond = to_box - volume.half_size - volume.pad > light.range * cone_extent(axis, cosine, sine); let behind = to_box + volume.half_size + volume.pad < -light.range * cone_extent(-axis, cosine, sine); let along = dot(to_box, axis); let aside = length(cross(to_box, axis)); return !any(beyond) && !any(behind) && aside * cosine - along * sine <= length(volume.half_size) + volume.pad; }
fn towards_eye(position: vec3f) -> vec3f { if OF_RAYS { return -own_ray.direction; } return select(normalize(frame.eye - position), -frame.forward, frame.orthographic != 0u); }
fn translation(rows: array<vec4f, 3>) -> vec3f { return vec3f(rows[0].w, rows[1].w, rows[2].w); }
fn unpack_coarse_normal(word: u32) -> vec3f { return unpack_normal(((word & 4293918720u) | ((word >> 4u) & 65520u) | 524296u) + NORMAL_BIAS); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
override HAS_AREA_LIGHTS: bool;
override HAS_PROFILES: bool;
override HAS_RESIDUAL: bool;
override MAY_LACK_NORMALS: bool;
override OF_RAYS: bool;
override TESTS_MATERIALS: bool;
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct Group { volume: OrientedBox, tilt: f32 }
struct Hit { distance: f32, instance: u32, triangle: u32 }
struct Leader { position: vec3f, first: u32, normal: vec3f, length: u32 }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct Node { planes: array<vec4f, 6>, children: vec4u, parent: u32, first_triangle_below: u32, triangles_below: u32 }
struct OrientedBox { origin: vec3f, axes: mat3x3f, center: vec3f, half_size: vec3f, pad: f32 }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct PackedReceiver { position: vec3f, normal: u32 }
struct PruneParams { first_row: u32, first_id: u32 }
struct Receiver { position: vec3f, normal: vec3f, smooth_normal: vec3f, bulge: f32, layers: u32, fade_threshold: f32, to_eye: vec3f }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
var<private> own_ray: OwnRay;
var<workgroup> candidates: array<u32, MOST_CANDIDATES>;
var<workgroup> first_kept: u32;
var<workgroup> highs: array<vec4f, TILE_RECEIVERS>;
var<workgroup> leader: Leader;
var<workgroup> leading_lane: atomic<u32>;
var<workgroup> lows: array<vec3f, TILE_RECEIVERS>;
var<workgroup> run_counts: array<u32, TILE_RECEIVERS>;
