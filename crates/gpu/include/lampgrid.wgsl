// Reads and writes lampgrid's clusters and masks. `width` is the image's, and `bits` the bits of a mask
// for each light. Positions are measured from the frame's origin. Other names than these may change.
//
//     lampgrid_slots(pixel, width)                  how many lights the pixel's cell has
//     lampgrid_light_id(pixel, width, slot)         the light in a slot
//     lampgrid_reach(pixel, width, bits, slot)      how much of it reaches the pixel, from 0 to 1
//     lampgrid_irradiance(id, position, normal)     the lux that it gives a surface before any shadow
//     lampgrid_word(pixel, width, bits, slot)       the index of a slot's word, or all ones if there was no room
//     lampgrid_combine(bits, slot, reach)           what to OR into that word
//
// Made by `cargo xtask shaders`.
// Declare these storage buffers beside it, in any group:
//
//     lampgrid_lights: array<LampgridLight>    lampgrid_lists: array<u32>    lampgrid_pixel_lists: array<vec2u>
//     lampgrid_tiles: array<vec2u>             lampgrid_words: array<u32>

const ANGLE_SLACK = 0.001;

const BLEND_BAND = 0.25;

const COARSE_SLOPE = 0.4242641;

const LAMPGRID_DIRECTIONAL = 65536u;

const LAMPGRID_DISC = 524288u;

const LAMPGRID_EMITTER = 1310720u;

const LAMPGRID_EXACT_PIECE = 524288u;

const LAMPGRID_NONE = 4294967295u;

const PI = 3.14159265;

const PICTURE = 0.0;

const POINT_SLOPE = 0.03;

const LAMPGRID_PROFILED = 4194304u;

const LAMPGRID_RECTANGLE = 262144u;

const LAMPGRID_ROUND_PIECE = 262144u;

const ROUND_STRETCH = 1.1547005;

const LAMPGRID_SHAPE = 1835008u;

const LAMPGRID_TILE_RECEIVERS = LAMPGRID_TILE_SIDE * LAMPGRID_TILE_SIDE;

const LAMPGRID_TILE_SIDE = 8u;

const LAMPGRID_TUBE = 1048576u;

const TYPE_B = 2.0;

const TYPE_C = 1.0;

const LAMPGRID_WIDE = 2097152u;

fn lampgrid_all_visible(bits: u32) -> u32 {
    return (1u << bits) - 1u;
}

fn lampgrid_arc_between(start: vec3f, end: vec3f) -> vec3f {
    let scale = 1.0 / max(length(start) * length(end), 1e-36);
    let normal = cross(start, end - start) * scale;
    let sine = max(length(normal), 1e-18);
    let cosine = dot(start, end) * scale;
    let series = 1.0 + sine * sine * (1.0 / 6.0 + 0.075 * sine * sine);
    return normal * select(atan2(sine, cosine) / sine, series, sine < 0.1 && cosine > 0.0);
}

fn lampgrid_area_along(outline: LampgridOutline, towards: vec3f) -> f32 {
    return abs(dot(cross(outline.axes[0], outline.axes[1]), towards)) * select(4.0, PI, outline.is_round);
}

fn lampgrid_area_irradiance(light: LampgridLight, position: vec3f, normal: vec3f) -> vec3f {
    var lux = vec3f(0.0);
    var walk = lampgrid_outlines_of(light);
    while (walk.next < walk.end) {
        let outline = lampgrid_next_outline(light, position, 1.0, &walk);
        if !lampgrid_is_dark(outline) {
            lux += lampgrid_outline_irradiance(outline, normal);
        }
    }
    return lux;
}

fn lampgrid_axes_across(axis: vec3f) -> mat2x3f {
    let side = select(-1.0, 1.0, axis.z >= 0.0);
    let a = -1.0 / (side + axis.z);
    let b = axis.x * axis.y * a;
    return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y));
}

fn lampgrid_axes_facing(towards: vec3f) -> mat2x3f {
    let askew = vec3f(0.31, 0.17, 0.93);
    let across = normalize(cross(towards, askew) + vec3f(1e-9, 0.0, 0.0));
    return mat2x3f(across, cross(towards, across));
}

fn lampgrid_coarsest_outline(light: LampgridLight, position: vec3f) -> LampgridOutline {
    if lampgrid_is_emitter(light) {
        return lampgrid_whole_emitter(light, position);
    }
    return lampgrid_shape_outline(light, position);
}

fn lampgrid_degrees_of(y: f32, x: f32) -> f32 {
    return select(degrees(atan2(y, x)), 90.0 * sign(y), x == 0.0);
}

fn lampgrid_greatest(v: vec3f) -> f32 {
    return max(v.x, max(v.y, v.z));
}

fn lampgrid_has_profile(light: LampgridLight) -> bool {
    return LAMPGRID_HAS_PROFILES && (light.flags & LAMPGRID_PROFILED) != 0u;
}

fn lampgrid_in_emitter(light: LampgridLight, to_world: mat3x3f, position: vec3f) -> vec3f {
    return (position - light.position) * to_world / dot(to_world[0], to_world[0]);
}

fn lampgrid_incident(light: LampgridLight, position: vec3f) -> LampgridIncident {
    if lampgrid_is_directional(light) {
        return LampgridIncident(-light.direction, 1e30, light.emitted);
    }
    if lampgrid_is_area(light) {
        return lampgrid_incident_from(lampgrid_coarsest_outline(light, position));
    }
    let offset = light.position - position;
    let squared = max(dot(offset, offset), 1e-30);
    let over_distance = inverseSqrt(squared);
    let towards = offset * over_distance;
    let beyond = squared * light.inverse_range * light.inverse_range;
    let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale);
    let falloff = saturate(1.0 - beyond * beyond) * cone * cone / max(squared, 1e-8);
    return LampgridIncident(towards, squared * over_distance, light.emitted * falloff);
}

fn lampgrid_incident_from(outline: LampgridOutline) -> LampgridIncident {
    let squared = max(dot(outline.center, outline.center), 1e-30);
    let towards = outline.center * inverseSqrt(squared);
    let area = lampgrid_area_along(outline, towards);
    return LampgridIncident(towards, sqrt(squared) * (1.0 - outline.clearance), outline.luminance * (area / (squared + area / PI)));
}

fn lampgrid_is_area(light: LampgridLight) -> bool {
    return LAMPGRID_HAS_AREA_LIGHTS && (light.flags & LAMPGRID_SHAPE) != 0u;
}

fn lampgrid_is_dark(outline: LampgridOutline) -> bool {
    return all(outline.luminance == vec3f(0.0));
}

fn lampgrid_is_directional(light: LampgridLight) -> bool {
    return (light.flags & LAMPGRID_DIRECTIONAL) != 0u;
}

fn lampgrid_is_emitter(light: LampgridLight) -> bool {
    return (light.flags & LAMPGRID_SHAPE) == LAMPGRID_EMITTER;
}

fn lampgrid_combine(bits: u32, slot: u32, reach: f32) -> u32 {
    return lampgrid_pack_visibility(bits, slot, reach);
}

fn lampgrid_irradiance(id: u32, position: vec3f, normal: vec3f) -> vec3f {
    let share = lampgrid_profile_share(lampgrid_lights[id], position);
    if lampgrid_is_area(lampgrid_lights[id]) {
        return share * lampgrid_area_irradiance(lampgrid_lights[id], position, normal);
    }
    let arriving = lampgrid_incident(lampgrid_lights[id], position);
    return share * arriving.lux * max(dot(normal, arriving.towards), 0.0);
}

fn lampgrid_light_id(pixel: vec2u, width: u32, slot: u32) -> u32 {
    return lampgrid_lists[lampgrid_pixel_lists[pixel.y * width + pixel.x].x + slot];
}

fn lampgrid_reach(pixel: vec2u, width: u32, bits: u32, slot: u32) -> f32 {
    let word = lampgrid_word(pixel, width, bits, slot);
    if word == LAMPGRID_NONE {
        return 0.0;
    }
    return lampgrid_unpack_visibility(bits, slot, lampgrid_words[word]);
}

fn lampgrid_slots(pixel: vec2u, width: u32) -> u32 {
    return lampgrid_pixel_lists[pixel.y * width + pixel.x].y;
}

fn lampgrid_word(pixel: vec2u, width: u32, bits: u32, slot: u32) -> u32 {
    let tile = lampgrid_tiles[lampgrid_tile_index(pixel / LAMPGRID_TILE_SIDE, width)];
    let word = lampgrid_word_of_slot(bits, slot);
    return select(LAMPGRID_NONE, tile.x + LAMPGRID_TILE_RECEIVERS * word + lampgrid_place_in_tile(pixel), word < tile.y);
}

fn lampgrid_light_vector(outline: LampgridOutline, normal: vec3f) -> vec3f {
    let horizon = vec4f(normal, f32(all(normal == vec3f(0.0))));
    let slope = lampgrid_slope_of(outline);
    if slope < POINT_SLOPE {
        let squared = max(dot(outline.center, outline.center), 1e-30);
        let towards = outline.center * inverseSqrt(squared);
        return towards * (f32(dot(horizon, vec4f(towards, 1.0)) > 0.0) * lampgrid_area_along(outline, towards) / squared);
    }
    let round_polygon = select(vec4f(0.96592583, 0.25881905, 1.00574106, 0.0), vec4f(0.70710678, 0.70710678, 1.05390737, 0.0), slope < COARSE_SLOPE);
    let polygon = select(vec4f(0.0, 1.0, 1.0, 1.0), round_polygon, outline.is_round);
    let count = select(4u, select(24u, 8u, slope < COARSE_SLOPE), outline.is_round);
    var at = polygon.zw;
    var start = outline.center + outline.axes * at;
    var sum = vec3f(0.0);
    var sets = vec3f(0.0);
    var rises = vec3f(0.0);
    for (var corner = 1u; corner <= count; corner++) {
        at = select(polygon.x * at + polygon.y * vec2f(-at.y, at.x), polygon.zw, corner == count);
        let end = outline.center + outline.axes * at;
        let heights = vec2f(dot(horizon, vec4f(start, 1.0)), dot(horizon, vec4f(end, 1.0)));
        let risen = heights > vec2f(0.0);
        let crossing = mix(start, end, heights.x / select(1.0, heights.x - heights.y, risen.x != risen.y));
        sum += select(vec3f(0.0), lampgrid_arc_between(select(crossing, start, risen.x), select(crossing, end, risen.y)), any(risen));
        sets = select(sets, crossing, risen.x && !risen.y);
        rises = select(rises, crossing, !risen.x && risen.y);
        start = end;
    }
    let winding = sign(dot(cross(outline.axes[0], outline.axes[1]), outline.center));
    return (sum + lampgrid_arc_between(sets, rises)) * (0.5 * winding);
}

fn lampgrid_measured_share(table: u32, size: vec2u, photometry: f32, way: vec3f) -> vec3f {
    var angles = vec2f(lampgrid_degrees_of(way.x, length(way.yz)), lampgrid_degrees_of(-way.y, -way.z));
    if photometry == TYPE_B {
        angles = vec2f(lampgrid_degrees_of(way.x, -way.z), lampgrid_degrees_of(-way.y, length(way.xz)));
    }
    else if photometry == TYPE_C {
        let least = lampgrid_table_texel(table, size.x).x;
        angles = vec2f(lampgrid_degrees_of(length(way.xy), -way.z), least + 360.0 * fract((lampgrid_degrees_of(way.y, way.x) - least) / 360.0));
    }
    let at = vec2f(lampgrid_place_among(table, 0u, size.x, angles.x), lampgrid_place_among(table, size.x, size.y, angles.y));
    return lampgrid_texel_between(table, size.x + size.y, size, max(at, vec2f(0.0))) * f32(all(at >= vec2f(0.0)));
}

fn lampgrid_next_outline(light: LampgridLight, position: vec3f, nearness: f32, walk: ptr<function, LampgridOutlineWalk>) -> LampgridOutline {
    if lampgrid_is_emitter(light) {
        return lampgrid_next_piece(light, position, nearness, walk);
    }
    (*walk).next = 1u;
    return lampgrid_shape_outline(light, position);
}

fn lampgrid_next_piece(light: LampgridLight, position: vec3f, nearness: f32, walk: ptr<function, LampgridOutlineWalk>) -> LampgridOutline {
    let to_world = lampgrid_world_from_emitter(light);
    let seen_from = lampgrid_in_emitter(light, to_world, position);
    var record = 0u;
    var share = 0.0;
    while (share <= 0.0 && (*walk).next < (*walk).end) {
        record = lampgrid_record_of_piece(light, (*walk).next);
        let links = lampgrid_lights[record].flags;
        let parent = record - 2u * ((links >> 8u) & 255u);
        let passed_on = lampgrid_split_share(record, seen_from, nearness);
        share = select(lampgrid_split_share(parent, seen_from, nearness), 1.0, parent == record) - passed_on;
        (*walk).next += select(max(links & 255u, 1u), 1u, passed_on > 0.0);
    }
    return lampgrid_piece_outline(record, seen_from, to_world, max(share, 0.0));
}

fn lampgrid_outline_irradiance(outline: LampgridOutline, normal: vec3f) -> vec3f {
    let vector = lampgrid_light_vector(outline, normal);
    return outline.luminance * select(max(dot(vector, normal), 0.0), length(vector), all(normal == vec3f(0.0)));
}

fn lampgrid_outlines_of(light: LampgridLight) -> LampgridOutlineWalk {
    if lampgrid_is_emitter(light) {
        return LampgridOutlineWalk(0u, lampgrid_tree_length(light));
    }
    return LampgridOutlineWalk(0u, 1u);
}

fn lampgrid_pack_visibility(bits: u32, slot: u32, visibility: f32) -> u32 {
    return u32(visibility * f32(lampgrid_all_visible(bits)) + 0.5) << (slot * bits % 32u);
}

fn lampgrid_picture_level(table: u32, finest: u32, level: u32, point: vec2f) -> vec3f {
    let side = max(finest >> level, 1u);
    let at = clamp((0.5 + vec2f(0.5, -0.5) * point) * f32(side) - 0.5, vec2f(0.0), vec2f(f32(side - 1u)));
    return lampgrid_texel_between(table, (finest * finest - side * side) / 3u * 4u, vec2u(side), at);
}

fn lampgrid_piece_outline(record: u32, seen_from: vec3f, to_world: mat3x3f, share: f32) -> LampgridOutline {
    let body = lampgrid_lights[record];
    let glow = lampgrid_lights[record + 1u];
    let rotation = vec4f(glow.cone_scale, glow.cone_offset, glow.cone_cosine, glow.radius);
    let half_size = body.direction;
    let offset = lampgrid_rotated_by(vec4f(-rotation.xyz, rotation.w), seen_from - body.position);
    let away = max(length(offset), 1e-18);
    let way = offset / away;
    let area = max(dot(glow.position, abs(way)) + length(glow.emitted * way) + dot(glow.direction, way), 0.0);
    let cubes = max(length(offset / half_size), 1e-18);
    let facing = offset / (half_size * cubes);
    let sine = length(facing.yz);
    let aside = select(vec2f(1.0, 0.0), facing.yz / sine, sine > 1e-18);
    let is_round = (body.flags & LAMPGRID_ROUND_PIECE) != 0u;
    let stretch = select(1.0, ROUND_STRETCH, is_round);
    let along = lampgrid_rotated_by(rotation, vec3f(sine, -facing.x * aside) * half_size * stretch);
    let across = lampgrid_rotated_by(rotation, vec3f(0.0, aside.y, -aside.x) * half_size * stretch);
    let cut_area = select(4.0, PI, is_round) * stretch * stretch * half_size.x * half_size.y * (half_size.z * cubes / away);
    let thickness = min(half_size.z / away, 1.0);
    let nearer = 1.0 + select(0.5, 4.0 / 3.0, is_round) * thickness * thickness;
    let reach = min(dot(abs(facing), vec3f(body.cone_scale, body.cone_offset, body.cone_cosine)), body.inverse_range);
    return LampgridOutline(to_world * (body.position - seen_from), to_world * mat2x3f(along, across), body.emitted * (share * nearer * area / cut_area), min(reach / cubes, 1.0), is_round, (body.flags & LAMPGRID_EXACT_PIECE) == 0u);
}

fn lampgrid_place_among(table: u32, first: u32, count: u32, angle: f32) -> f32 {
    var before = 0u;
    for (var step = 1u << firstLeadingBit(count); step > 0u; step >>= 1u) {
        let tried = min(before + step, count - 1u);
        before = select(before, tried, lampgrid_table_texel(table, first + tried).x <= angle);
    }
    let low = lampgrid_table_texel(table, first + before).x;
    let high = lampgrid_table_texel(table, first + min(before + 1u, count - 1u)).x;
    let is_inside = angle >= low - ANGLE_SLACK && angle <= high + ANGLE_SLACK;
    return select(-1.0, f32(before) + saturate((angle - low) / max(high - low, ANGLE_SLACK)), is_inside);
}

fn lampgrid_place_in_tile(at: vec2u) -> u32 {
    return LAMPGRID_TILE_SIDE * (at.y % LAMPGRID_TILE_SIDE) + at.x % LAMPGRID_TILE_SIDE;
}

fn lampgrid_profile_share(light: LampgridLight, position: vec3f) -> vec3f {
    if !lampgrid_has_profile(light) {
        return vec3f(1.0);
    }
    let mount = lampgrid_lights[u32(light.cone_cosine)];
    let table = u32(mount.reach);
    let size = vec2u(mount.emitted.xy);
    let offset = (position - light.position) * mat3x3f(mount.position, cross(mount.position, light.direction), -light.direction);
    if mount.emitted.z != PICTURE {
        return lampgrid_measured_share(table, size, mount.emitted.z, offset);
    }
    let half_size = vec2f(mount.cone_scale, mount.cone_offset);
    if !lampgrid_is_area(light) {
        return lampgrid_picture_level(table, size.x, 0u, offset.xy / max(half_size * -offset.z, vec2f(1e-12)));
    }
    let nearest = clamp(offset.xy, -half_size, half_size);
    let blur = 0.5 * distance(offset, vec3f(nearest, 0.0)) / max(half_size.x, half_size.y);
    let level = log2(max(min(blur, 1.0) * f32(size.x), 1.0));
    let finer = lampgrid_picture_level(table, size.x, u32(level), nearest / half_size);
    return mix(finer, lampgrid_picture_level(table, size.x, u32(level) + 1u, nearest / half_size), fract(level));
}

fn lampgrid_record_of_piece(light: LampgridLight, piece: u32) -> u32 {
    return u32(light.inverse_range) + 2u * piece;
}

fn lampgrid_rectangle_axes(light: LampgridLight) -> mat2x3f {
    let short = lampgrid_stored_side(light);
    let squared = dot(short, short);
    let long = cross(light.direction, short) * sqrt((light.radius * light.radius - squared) / squared);
    if (light.flags & LAMPGRID_WIDE) != 0u {
        return mat2x3f(long, short);
    }
    return mat2x3f(short, -long);
}

fn lampgrid_rotated_by(rotation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

fn lampgrid_shape_outline(light: LampgridLight, position: vec3f) -> LampgridOutline {
    let shape = light.flags & LAMPGRID_SHAPE;
    let offset = light.position - position;
    var outline = LampgridOutline(offset, mat2x3f(), vec3f(0.0), 0.0, shape != LAMPGRID_RECTANGLE && shape != LAMPGRID_TUBE, false);
    var area = PI * light.radius * light.radius;
    var shows = dot(offset, light.direction) < 0.0;
    if shape == LAMPGRID_RECTANGLE {
        outline.axes = lampgrid_rectangle_axes(light);
        area = 4.0 * length(outline.axes[0]) * length(outline.axes[1]);
    }
    else if shape == LAMPGRID_DISC {
        outline.axes = lampgrid_axes_across(light.direction) * light.radius;
    }
    else if shape == LAMPGRID_TUBE {
        let radius = light.cone_scale;
        let to_axis = offset - light.direction * dot(offset, light.direction);
        let gap = max(length(to_axis), radius);
        let bulge = radius * mix(0.25 * PI, 1.0, radius / gap);
        let half_width = (gap - bulge) * radius * inverseSqrt(max((gap - radius) * (gap + radius), 1e-30));
        outline.center -= to_axis * (bulge / gap);
        outline.axes = mat2x3f(light.direction * light.cone_offset, cross(light.direction, to_axis) * (half_width / gap));
        area = 4.0 * radius * light.cone_offset;
        shows = gap > radius;
    }
    else {
        let near = max(1.0 - light.radius * light.radius / max(dot(offset, offset), 1e-30), 0.0);
        outline.center *= near;
        outline.axes = lampgrid_axes_facing(lampgrid_unit_or(offset, light.direction)) * (light.radius * sqrt(near));
        shows = near > 0.0;
    }
    let beyond = dot(offset, offset) * light.inverse_range * light.inverse_range;
    outline.luminance = select(vec3f(0.0), light.emitted * (saturate(1.0 - beyond * beyond) / area), shows);
    return outline;
}

fn lampgrid_slope_of(outline: LampgridOutline) -> f32 {
    let squared = dot(outline.axes[0], outline.axes[0]) + dot(outline.axes[1], outline.axes[1]);
    return sqrt(squared / max(dot(outline.center, outline.center), 1e-30));
}

fn lampgrid_split_share(record: u32, seen_from: vec3f, nearness: f32) -> f32 {
    let away = nearness * distance(lampgrid_lights[record].position, seen_from);
    return saturate((1.0 - away / max(lampgrid_lights[record].reach, 1e-30)) / BLEND_BAND) * f32(away < lampgrid_lights[record].reach);
}

fn lampgrid_stored_side(light: LampgridLight) -> vec3f {
    return lampgrid_axes_across(light.direction) * vec2f(light.cone_scale, light.cone_offset);
}

fn lampgrid_table_texel(table: u32, texel: u32) -> vec3f {
    let record = lampgrid_lights[table + texel / 4u];
    let of_first_two = select(record.position, record.emitted, texel % 2u == 1u);
    let of_last_two = select(record.direction, vec3f(record.cone_scale, record.cone_offset, record.cone_cosine), texel % 2u == 1u);
    return select(of_first_two, of_last_two, texel % 4u >= 2u);
}

fn lampgrid_texel_between(table: u32, first: u32, size: vec2u, at: vec2f) -> vec3f {
    let low = min(vec2u(at), size - 1u);
    let high = min(low + 1u, size - 1u);
    let rows = first + vec2u(low.y, high.y) * size.x;
    let within = at - vec2f(low);
    return mix(mix(lampgrid_table_texel(table, rows.x + low.x), lampgrid_table_texel(table, rows.x + high.x), within.x), mix(lampgrid_table_texel(table, rows.y + low.x), lampgrid_table_texel(table, rows.y + high.x), within.x), within.y);
}

fn lampgrid_tile_index(tile: vec2u, width: u32) -> u32 {
    return tile.y * ((width + LAMPGRID_TILE_SIDE - 1u) / LAMPGRID_TILE_SIDE) + tile.x;
}

fn lampgrid_tree_length(light: LampgridLight) -> u32 {
    return lampgrid_lights[lampgrid_record_of_piece(light, 0u)].flags & 255u;
}

fn lampgrid_unit_or(v: vec3f, otherwise: vec3f) -> vec3f {
    let size = lampgrid_greatest(abs(v));
    return select(otherwise, normalize(v / size), size > 1e-30);
}

fn lampgrid_unpack_visibility(bits: u32, slot: u32, word: u32) -> f32 {
    return f32((word >> (slot * bits % 32u)) & lampgrid_all_visible(bits)) / f32(lampgrid_all_visible(bits));
}

fn lampgrid_whole_emitter(light: LampgridLight, position: vec3f) -> LampgridOutline {
    let to_world = lampgrid_world_from_emitter(light);
    return lampgrid_piece_outline(lampgrid_record_of_piece(light, 0u), lampgrid_in_emitter(light, to_world, position), to_world, 1.0);
}

fn lampgrid_word_of_slot(bits: u32, slot: u32) -> u32 {
    return slot * bits / 32u;
}

fn lampgrid_world_from_emitter(light: LampgridLight) -> mat3x3f {
    let x_axis = lampgrid_stored_side(light);
    return mat3x3f(x_axis, cross(light.direction, x_axis), light.direction * length(x_axis));
}

const LAMPGRID_HAS_AREA_LIGHTS = true;

const LAMPGRID_HAS_PROFILES = true;

struct LampgridIncident {
    towards: vec3f,
    distance: f32,
    lux: vec3f
}

struct LampgridLight {
    position: vec3f,
    reach: f32,
    emitted: vec3f,
    inverse_range: f32,
    direction: vec3f,
    flags: u32,
    cone_scale: f32,
    cone_offset: f32,
    cone_cosine: f32,
    radius: f32
}

struct LampgridOutline {
    center: vec3f,
    axes: mat2x3f,
    luminance: vec3f,
    clearance: f32,
    is_round: bool,
    is_fitted: bool
}

struct LampgridOutlineWalk {
    next: u32,
    end: u32
}
