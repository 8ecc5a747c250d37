@compute @workgroup_size(8, 8) fn beams_of_tiles(@builtin(global_invocation_id) id: vec3u) { let tile = id.xy; if !is_in_band(tile) { return; } let first = TILE_SIDE * (tile + vec2u(0u, params.first_row)); let last = first + (TILE_SIDE - 1u); var chosen = vec4u(NONE); var count = 0u; if is_lit(last) && is_lit(first) && is_lit(vec2u(last.x, first.y)) && is_lit(vec2u(first.x, last.y)) { let corners = array(receiver_at(first), receiver_at(vec2u(last.x, first.y)), receiver_at(vec2u(first.x, last.y)), receiver_at(last)); let footprint = footprint_around(first, corners); textureStore(tile_beams_out, tile, 0u, bitcast<vec4u>(vec4f(footprint.center, footprint.slack))); textureStore(tile_beams_out, tile, 1u, bitcast<vec4u>(vec4f(footprint.along, 0.0))); textureStore(tile_beams_out, tile, 2u, bitcast<vec4u>(vec4f(footprint.across, 0.0))); let list = list_of(first); for (var slot = 0u; slot < min(list.y, MOST_SLOTS) && count < BEAMS_A_TILE; slot++) { let light = light_ids[list.x + slot]; if deserves_beam(lights[light], footprint, corners) { chosen = select(chosen, vec4u(light), vec4u(count % 4u) == vec4u(0u, 1u, 2u, 3u)); count++; if count % 4u == 0u { textureStore(tile_beams_out, tile, FIRST_LIGHT_LAYER + count / 4u - 1u, chosen); chosen = vec4u(NONE); } } } } for (var four = count / 4u; four < BEAMS_A_TILE / 4u; four++) { textureStore(tile_beams_out, tile, FIRST_LIGHT_LAYER + four, chosen); chosen = vec4u(NONE); } }
@group(0) @binding(0) var fade_thresholds: texture_2d<f32>;
@group(0) @binding(2) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(7) var tile_beams_out: texture_storage_2d_array<rgba32uint, write>;
@group(0) @binding(3) var<storage, read> light_ids: array<u32>;
@group(0) @binding(5) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(6) var<storage, read> spans: array<vec2u>;
@group(0) @binding(4) var<storage> lights: array<Light>;
@group(0) @binding(1) var<uniform> frame: Frame;
@group(0) @binding(8) var<uniform> params: BeamParams;
const ALL_LAYERS = 255u;
const ANGLE_SLACK = 0.001;
const BEAMS_A_TILE = 16u;
const CASTS_SHADOW = 131072u;
const DIRECTIONAL = 65536u;
const DISC = 524288u;
const EMITTER = 1310720u;
const EXACT_PIECE = 524288u;
const FIRST_LIGHT_LAYER = 3u;
const MOST_SLOTS = 128u;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const NO_NORMAL = 4294934527u;
const PI = 3.14159265;
const PICTURE = 0.0;
const PROFILED = 4194304u;
const RECEIVER_TEXTURE_ROWS = 8192u;
const RECTANGLE = 262144u;
const ROUNDING = 4e-6;
const ROUND_PIECE = 262144u;
const ROUND_STRETCH = 1.1547005;
const SHAPE = 1835008u;
const SHAPE_LAYER = 1u;
const TILE_RECEIVERS = TILE_SIDE * TILE_SIDE;
const TILE_SIDE = 8u;
const TUBE = 1048576u;
const TYPE_B = 2.0;
const TYPE_C = 1.0;
const WIDE = 2097152u;
const WIDEST_BEAM = 0.25;
fn area_along(outline: Outline, towards: vec3f) -> f32 { return abs(dot(cross(outline.axes[0], outline.axes[1]), towards)) * select(4.0, PI, outline.is_round); }
fn area_weight(light: Light, position: vec3f, normal: vec3f, arriving: Incident) -> f32 { let offset = light.position - position; let distance = max(length(offset), 1e-6 * light.radius); let slope = light.radius / distance; let peak = greatest(light.emitted); let lux = greatest(arriving.lux) + select(0.0, peak * slope / (distance * distance), is_emitter(light)); let cutoff = cutoff_of(light); let gap = max(1.0 - slope, 0.001); let cosine = saturate(select(dot(normal, offset) / distance, 1.0, all(normal == vec3f(0.0))) + slope); let most = min(lux / gap, peak / (distance * distance)) * cosine / (gap * gap); return select(f32(most > 0.0), saturate(most / max(cutoff, 1e-36) - 1.0), cutoff > 0.0); }
fn axes_across(axis: vec3f) -> mat2x3f { let side = select(-1.0, 1.0, axis.z >= 0.0); let a = -1.0 / (side + axis.z); let b = axis.x * axis.y * a; return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y)); }
fn axes_facing(towards: vec3f) -> mat2x3f { let askew = vec3f(0.31, 0.17, 0.93); let across = normalize(cross(towards, askew) + vec3f(1e-9, 0.0, 0.0)); return mat2x3f(across, cross(towards, across)); }
fn beam_to(light: Light, footprint: Footprint) -> Beam { let arriving = incident(light, footprint.center); let axis = arriving.towards; let askew = vec3f(0.0031, 0.0017, 0.0093) * length(footprint.along); let narrow = normalize(cross(axis, footprint.along + askew)); let axes = mat3x3f(cross(narrow, axis), narrow, axis); let size = abs(footprint.along * axes) + abs(footprint.across * axes) + footprint.slack; let taper = select(1.0 / arriving.distance, 0.0, is_directional(light)); let end = select(arriving.distance, frame.scene_radius + length(footprint.center), is_directional(light)); return Beam(footprint.center, axes, vec3f(size.xy / (1.0 - size.z * taper), size.z), end, taper); }
fn casts_shadow(light: Light) -> bool { return (light.flags & CASTS_SHADOW) != 0u; }
fn coarsest_outline(light: Light, position: vec3f) -> Outline { if is_emitter(light) { return whole_emitter(light, position); } return shape_outline(light, position); }
fn cosine_on(normal: vec3f, towards: vec3f) -> f32 { return select(dot(normal, towards), 1.0, MAY_LACK_NORMALS && all(normal == vec3f(0.0))); }
fn cutoff_of(light: Light) -> f32 { let beyond = max(light.range - light.radius, 1e-18); return max(frame.cutoff_lux, select(0.0, greatest(light.emitted) / (beyond * beyond), is_emitter(light))); }
fn cutoff_weight(light: Light, arriving: Incident, cosine: f32) -> f32 { let lux = greatest(arriving.lux) * cosine; if (frame.cutoff_lux > 0.0) & !is_directional(light) { return saturate(lux / frame.cutoff_lux - 1.0); } return f32(lux > 0.0); }
fn degrees_of(y: f32, x: f32) -> f32 { return select(degrees(atan2(y, x)), 90.0 * sign(y), x == 0.0); }
fn deserves_beam(light: Light, footprint: Footprint, corners: array<Receiver, 4>) -> bool { let is_faced = faces(light, corners[0]) || faces(light, corners[3]) || faces(light, corners[1]) || faces(light, corners[2]); if !is_faced || is_area(light) || is_emitter(light) || !is_soft(light) { return false; } let beam = beam_to(light, footprint); let sizes = 2.0 * beam.half_size; return all(sizes > vec3f(0.0)) && all(sizes < vec3f(beam.length * WIDEST_BEAM)); }
fn faces(light: Light, receiver: Receiver) -> bool { let is_kept = weight_at(receiver, light, incident(light, receiver.position)) > 0.0 && (light.flags & receiver.layers) != 0u; return is_kept && any(profile_share(light, receiver.position) > vec3f(0.0)); }
fn fade_weight(light: Light, arriving: Incident, fade_threshold: f32) -> f32 { if fade_threshold > 0.0 && may_fade(light) { return saturate(greatest(arriving.lux) / fade_threshold - 1.0); } return 1.0; }
fn footprint_around(first: vec2u, corners: array<Receiver, 4>) -> Footprint { let center = 0.25 * (corners[0].position + corners[1].position + corners[2].position + corners[3].position); let right = 0.25 * ((corners[1].position - corners[0].position) + (corners[3].position - corners[2].position)); let down = 0.25 * ((corners[2].position - corners[0].position) + (corners[3].position - corners[1].position)); var slack = 0.0; for (var index = 0u; index < TILE_RECEIVERS; index++) { let step = vec2u(index % TILE_SIDE, index / TILE_SIDE); let receiver = receiver_at(first + step); let place = vec2f(step) * (2.0 / f32(TILE_SIDE - 1u)) - 1.0; let off = length(receiver.position - center - mat2x3f(right, down) * place) + abs(receiver.bulge); slack = select(slack, max(slack, off), is_lit(first + step)); } let is_wide = dot(right, right) > dot(down, down); return Footprint(center, slack + ROUNDING * greatest(abs(center)), select(down, right, is_wide), select(right, down, is_wide)); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn has_profile(light: Light) -> bool { return HAS_PROFILES && (light.flags & PROFILED) != 0u; }
fn in_emitter(light: Light, to_world: mat3x3f, position: vec3f) -> vec3f { return (position - light.position) * to_world / dot(to_world[0], to_world[0]); }
fn incident(light: Light, position: vec3f) -> Incident { if is_directional(light) { return Incident(-light.direction, 1e30, light.emitted); } if is_area(light) { return incident_from(coarsest_outline(light, position)); } let offset = light.position - position; let squared = max(dot(offset, offset), 1e-30); let over_distance = inverseSqrt(squared); let towards = offset * over_distance; let beyond = squared * light.inverse_range * light.inverse_range; let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale); let falloff = saturate(1.0 - beyond * beyond) * cone * cone / max(squared, 1e-8); return Incident(towards, squared * over_distance, light.emitted * falloff); }
fn incident_from(outline: Outline) -> Incident { let squared = max(dot(outline.center, outline.center), 1e-30); let towards = outline.center * inverseSqrt(squared); let area = area_along(outline, towards); return Incident(towards, sqrt(squared) * (1.0 - outline.clearance), outline.luminance * (area / (squared + area / PI))); }
fn is_area(light: Light) -> bool { return HAS_AREA_LIGHTS && (light.flags & SHAPE) != 0u; }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn is_emitter(light: Light) -> bool { return (light.flags & SHAPE) == EMITTER; }
fn is_in_band(tile: vec2u) -> bool { return tile.x * TILE_SIDE < frame.size.x && tile.y < params.rows; }
fn is_lit(at: vec2u) -> bool { return all(at < frame.size) && list_of(at).y != 0u; }
fn is_soft(light: Light) -> bool { return light.radius > 0.0 && casts_shadow(light); }
fn list_of(at: vec2u) -> vec2u { return spans[receiver_index(at)]; }
fn lit_layers(light: Light) -> u32 { return light.flags & ALL_LAYERS; }
fn may_fade(light: Light) -> bool { return !is_directional(light) && lit_layers(light) == ALL_LAYERS; }
fn measured_share(table: u32, size: vec2u, photometry: f32, way: vec3f) -> vec3f { var angles = vec2f(degrees_of(way.x, length(way.yz)), degrees_of(-way.y, -way.z)); if photometry == TYPE_B { angles = vec2f(degrees_of(way.x, -way.z), degrees_of(-way.y, length(way.xz))); } else if photometry == TYPE_C { let least = table_texel(table, size.x).x; angles = vec2f(degrees_of(length(way.xy), -way.z), least + 360.0 * fract((degrees_of(way.y, way.x) - least) / 360.0)); } let at = vec2f(place_among(table, 0u, size.x, angles.x), place_among(table, size.x, size.y, angles.y)); return texel_between(table, size.x + size.y, size, max(at, vec2f(0.0))) * f32(all(at >= vec2f(0.0))); }
fn picture_level(table: u32, finest: u32, level: u32, point: vec2f) -> vec3f { let side = max(finest >> level, 1u); let at = clamp((0.5 + vec2f(0.5, -0.5) * point) * f32(side) - 0.5, vec2f(0.0), vec2f(f32(side - 1u))); return texel_between(table, (finest * finest - side * side) / 3u * 4u, vec2u(side), at); }
fn piece_outline(record: u32, seen_from: vec3f, to_world: mat3x3f, share: f32) -> Outline { let body = lights[record]; let glow = lights[record + 1u]; let rotation = vec4f(glow.cone_scale, glow.cone_offset, glow.cone_cosine, glow.radius); let half_size = body.direction; let offset = rotated_by(vec4f(-rotation.xyz, rotation.w), seen_from - body.position); let away = max(length(offset), 1e-18); let way = offset / away; let area = max(dot(glow.position, abs(way)) + length(glow.emitted * way) + dot(glow.direction, way), 0.0); let cubes = max(length(offset / half_size), 1e-18); let facing = offset / (half_size * cubes); let sine = length(facing.yz); let aside = select(vec2f(1.0, 0.0), facing.yz / sine, sine > 1e-18); let is_round = (body.flags & ROUND_PIECE) != 0u; let stretch = select(1.0, ROUND_STRETCH, is_round); let along = rotated_by(rotation, vec3f(sine, -facing.x * aside) * half_size * stretch); let across = rotated_by(rotation, vec3f(0.0, aside.y, -aside.x) * half_size * stretch); let cut_area = select(4.0, PI, is_round) * stretch * stretch * half_size.x * half_size.y * (half_size.z * cubes / away); let thickness = min(half_size.z / away, 1.0); let nearer = 1.0 + select(0.5, 4.0 / 3.0, is_round) * thickness * thickness; let reach = min(dot(abs(facing), vec3f(body.cone_scale, body.cone_offset, body.cone_cosine)), body.inverse_range); return Outline(to_world * (body.position - seen_from), to_world * mat2x3f(along, across), body.emitted * (share * nearer * area / cut_area), min(reach / cubes, 1.0), is_round, (body.flags & EXACT_PIECE) == 0u); }
fn place_among(table: u32, first: u32, count: u32, angle: f32) -> f32 { var before = 0u; for (var step = 1u << firstLeadingBit(count); step > 0u; step >>= 1u) { let tried = min(before + step, count - 1u); before = select(before, tried, table_texel(table, first + tried).x <= angle); } let low = table_texel(table, first + before).x; let high = table_texel(table, first + min(before + 1u, count - 1u)).x; let is_inside = angle >= low - ANGLE_SLACK && angle <= high + ANGLE_SLACK; return select(-1.0, f32(before) + saturate((angle - low) / max(high - low, ANGLE_SLACK)), is_inside); }
fn profile_share(light: Light, position: vec3f) -> vec3f { if !has_profile(light) { return vec3f(1.0); } let mount = lights[u32(light.cone_cosine)]; let table = u32(mount.range); let size = vec2u(mount.emitted.xy); let offset = (position - light.position) * mat3x3f(mount.position, cross(mount.position, light.direction), -light.direction); if mount.emitted.z != PICTURE { return measured_share(table, size, mount.emitted.z, offset); } let half_size = vec2f(mount.cone_scale, mount.cone_offset); if !is_area(light) { return picture_level(table, size.x, 0u, offset.xy / max(half_size * -offset.z, vec2f(1e-12))); } let nearest = clamp(offset.xy, -half_size, half_size); let blur = 0.5 * distance(offset, vec3f(nearest, 0.0)) / max(half_size.x, half_size.y); let level = log2(max(min(blur, 1.0) * f32(size.x), 1.0)); let finer = picture_level(table, size.x, u32(level), nearest / half_size); return mix(finer, picture_level(table, size.x, u32(level) + 1u, nearest / half_size), fract(level)); }
fn receiver_at(at: vec2u) -> Receiver { let stored = positions[receiver_index(at)]; let shape = textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0); let in_air = MAY_LACK_NORMALS && stored.normal == NO_NORMAL; let normal = select(unpack_normal(stored.normal), vec3f(0.0), in_air); let smooth_normal = select(unpack_normal(shape.x), vec3f(0.0), in_air); var fade_threshold = 0.0; if HAS_RESIDUAL { fade_threshold = textureLoad(fade_thresholds, receiver_texel(at), 0).x; } let to_eye = select(towards_eye(stored.position), unpack_coarse_normal(shape.z), OF_RAYS); return Receiver(stored.position, normal, smooth_normal, bitcast<f32>(shape.y), shape.z & 255u, fade_threshold, to_eye); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn record_of_piece(light: Light, piece: u32) -> u32 { return u32(light.inverse_range) + 2u * piece; }
fn rectangle_axes(light: Light) -> mat2x3f { let short = stored_side(light); let squared = dot(short, short); let long = cross(light.direction, short) * sqrt((light.radius * light.radius - squared) / squared); if (light.flags & WIDE) != 0u { return mat2x3f(long, short); } return mat2x3f(short, -long); }
fn rotated_by(rotation: vec4f, vector: vec3f) -> vec3f { return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector); }
fn shape_outline(light: Light, position: vec3f) -> Outline { let shape = light.flags & SHAPE; let offset = light.position - position; var outline = Outline(offset, mat2x3f(), vec3f(0.0), 0.0, shape != RECTANGLE && shape != TUBE, false); var area = PI * light.radius * light.radius; var shows = dot(offset, light.direction) < 0.0; if shape == RECTANGLE { outline.axes = rectangle_axes(light); area = 4.0 * length(outline.axes[0]) * length(outline.axes[1]); } else if shape == DISC { outline.axes = axes_across(light.direction) * light.radius; } else if shape == TUBE { let radius = light.cone_scale; let to_axis = offset - light.direction * dot(offset, light.direction); let gap = max(length(to_axis), radius); let bulge = radius * mix(0.25 * PI, 1.0, radius / gap); let half_width = (gap - bulge) * radius * inverseSqrt(max((gap - radius) * (gap + radius), 1e-30)); outline.center -= to_axis * (bulge / gap); outline.axes = mat2x3f(light.direction * light.cone_offset, cross(light.direction, to_axis) * (half_width / gap)); area = 4.0 * radius * light.cone_offset; shows = gap > radius; } else { let near = max(1.0 - light.radius * light.radius / max(dot(offset, offset), 1e-30), 0.0); outline.center *= near; outline.axes = axes_facing(unit_or(offset, light.direction)) * (light.radius * sqrt(near)); shows = near > 0.0; } let beyond = dot(offset, offset) * light.inverse_range * light.inverse_range; outline.luminance = select(vec3f(0.0), light.emitted * (saturate(1.0 - beyond * beyond) / area), shows); return outline; }
fn stored_side(light: Light) -> vec3f { return axes_across(light.direction) * vec2f(light.cone_scale, light.cone_offset); }
fn table_texel(table: u32, texel: u32) -> vec3f { let record = lights[table + texel / 4u]; let of_first_two = select(record.position, record.emitted, texel % 2u == 1u); let of_last_two = select(record.direction, vec3f(record.cone_scale, record.cone_offset, record.cone_cosine), texel % 2u == 1u); return select(of_first_two, of_last_two, texel % 4u >= 2u); }
fn texel_between(table: u32, first: u32, size: vec2u, at: vec2f) -> vec3f { let low = min(vec2u(at), size - 1u); let high = min(low + 1u, size - 1u); let rows = first + vec2u(low.y, high.y) * size.x; let within = at - vec2f(low); return mix(mix(table_texel(table, rows.x + low.x), table_texel(table, rows.x + high.x), within.x), mix(table_texel(table, rows.y + low.x), table_texel(table, rows.y + high.x), within.x), within.y); }
fn towards_eye(position: vec3f) -> vec3f { if OF_RAYS { return -own_ray.direction; } return select(normalize(frame.eye - position), -frame.forward, frame.orthographic != 0u); }
fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f { let size = greatest(abs(v)); return select(otherwise, normalize(v / size), size > 1e-30); }
fn unpack_coarse_normal(word: u32) -> vec3f { return unpack_normal(((word & 4293918720u) | ((word >> 4u) & 65520u) | 524296u) + NORMAL_BIAS); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn weight_at(receiver: Receiver, light: Light, arriving: Incident) -> f32 { var weight = cutoff_weight(light, arriving, cosine_on(receiver.smooth_normal, arriving.towards)); if is_area(light) { weight = area_weight(light, receiver.position, receiver.smooth_normal, arriving); } if HAS_RESIDUAL { weight *= fade_weight(light, arriving, receiver.fade_threshold); } return weight; }
fn whole_emitter(light: Light, position: vec3f) -> Outline { let to_world = world_from_emitter(light); return piece_outline(record_of_piece(light, 0u), in_emitter(light, to_world, position), to_world, 1.0); }
fn world_from_emitter(light: Light) -> mat3x3f { let x_axis = stored_side(light); return mat3x3f(x_axis, cross(light.direction, x_axis), light.direction * length(x_axis)); }
override HAS_AREA_LIGHTS: bool;
override HAS_PROFILES: bool;
override HAS_RESIDUAL: bool;
override MAY_LACK_NORMALS: bool;
override OF_RAYS: bool;
struct Beam { origin: vec3f, axes: mat3x3f, half_size: vec3f, length: f32, taper: f32 }
struct BeamParams { first_row: u32, rows: u32 }
struct Footprint { center: vec3f, slack: f32, along: vec3f, across: vec3f }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct Incident { towards: vec3f, distance: f32, lux: vec3f }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct Outline { center: vec3f, axes: mat2x3f, luminance: vec3f, clearance: f32, is_round: bool, is_fitted: bool }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct PackedReceiver { position: vec3f, normal: u32 }
struct Receiver { position: vec3f, normal: vec3f, smooth_normal: vec3f, bulge: f32, layers: u32, fade_threshold: f32, to_eye: vec3f }
var<private> own_ray: OwnRay;
