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
// It takes bindings 0 to 4 of the set LAMPGRID_SET.

#ifndef LAMPGRID_SET
#define LAMPGRID_SET 0
#endif

struct LampgridLight {
    vec3 position;
    float reach;
    vec3 emitted;
    float inverse_range;
    vec3 direction;
    uint flags;
    float cone_scale;
    float cone_offset;
    float cone_cosine;
    float radius;
};
struct LampgridOutlineWalk {
    uint next;
    uint end;
};
struct LampgridOutline {
    vec3 center;
    mat2x3 axes;
    vec3 luminance;
    float clearance;
    bool is_round;
    bool is_fitted;
};
struct LampgridIncident {
    vec3 towards;
    float distance_;
    vec3 lux;
};
const bool LAMPGRID_HAS_PROFILES = true;
const uint LAMPGRID_PROFILED = 4194304u;
const bool LAMPGRID_HAS_AREA_LIGHTS = true;
const uint LAMPGRID_SHAPE = 1835008u;
const uint LAMPGRID_EMITTER = 1310720u;
const uint LAMPGRID_ROUND_PIECE = 262144u;
const uint LAMPGRID_EXACT_PIECE = 524288u;
const uint LAMPGRID_RECTANGLE = 262144u;
const uint LAMPGRID_TUBE = 1048576u;
const uint LAMPGRID_WIDE = 2097152u;
const uint LAMPGRID_DISC = 524288u;
const uint LAMPGRID_DIRECTIONAL = 65536u;
const uint LAMPGRID_TILE_SIDE = 8u;
const uint LAMPGRID_NONE = 4294967295u;
const uint LAMPGRID_TILE_RECEIVERS = 64u;

layout(std430, set = LAMPGRID_SET, binding = 0) readonly buffer LampgridLights { LampgridLight lampgrid_lights[]; };
layout(std430, set = LAMPGRID_SET, binding = 1) readonly buffer LampgridLists { uint lampgrid_lists[]; };
layout(std430, set = LAMPGRID_SET, binding = 2) readonly buffer LampgridPixelLists { uvec2 lampgrid_pixel_lists[]; };
layout(std430, set = LAMPGRID_SET, binding = 3) readonly buffer LampgridTiles { uvec2 lampgrid_tiles[]; };
layout(std430, set = LAMPGRID_SET, binding = 4) buffer LampgridWords { uint lampgrid_words[]; };

uint lampgrid_light_id(uvec2 pixel, uint width, uint slot) {
    uint _e11 = lampgrid_pixel_lists[((pixel.y * width) + pixel.x)].x;
    uint _e14 = lampgrid_lists[(_e11 + slot)];
    return _e14;
}

uint lampgrid_slots(uvec2 pixel_1, uint width_1) {
    uint _e9 = lampgrid_pixel_lists[((pixel_1.y * width_1) + pixel_1.x)].y;
    return _e9;
}

bool lampgrid_has_profile(LampgridLight light) {
    bool local = false;
    if (LAMPGRID_HAS_PROFILES) {
        local = ((light.flags & LAMPGRID_PROFILED) != 0u);
    } else {
        local = false;
    }
    bool _e10 = local;
    return _e10;
}

float lampgrid_degrees_of(float y, float x) {
    return ((x == 0.0) ? (90.0 * sign(y)) : degrees(atan(y, x)));
}

vec3 lampgrid_table_texel(uint table, uint texel) {
    LampgridLight record_3 = lampgrid_lights[(table + (texel / 4u))];
    vec3 of_first_two = (((texel % 2u) == 1u) ? record_3.emitted : record_3.position);
    vec3 of_last_two = (((texel % 2u) == 1u) ? vec3(record_3.cone_scale, record_3.cone_offset, record_3.cone_cosine) : record_3.direction);
    return (((texel % 4u) >= 2u) ? of_last_two : of_first_two);
}

float lampgrid_place_among(uint table_1, uint first, uint count, float angle) {
    uint before = 0u;
    uint step_ = 0u;
    bool local_1 = false;
    step_ = (1u << uint(findMSB(count)));
    bool loop_init = true;
    while(true) {
        if (!loop_init) {
            uint _e25 = step_;
            step_ = (_e25 >> 1u);
        }
        loop_init = false;
        uint _e10 = step_;
        if ((_e10 > 0u)) {
        } else {
            break;
        }
        {
            uint _e13 = before;
            uint _e14 = step_;
            uint tried = min((_e13 + _e14), (count - 1u));
            uint _e19 = before;
            vec3 _e21 = lampgrid_table_texel(table_1, (first + tried));
            before = ((_e21.x <= angle) ? tried : _e19);
        }
    }
    uint _e28 = before;
    vec3 _e30 = lampgrid_table_texel(table_1, (first + _e28));
    float low = _e30.x;
    uint _e32 = before;
    vec3 _e39 = lampgrid_table_texel(table_1, (first + min((_e32 + 1u), (count - 1u))));
    float high = _e39.x;
    if ((angle >= (low - 0.001))) {
        local_1 = (angle <= (high + 0.001));
    } else {
        local_1 = false;
    }
    bool is_inside = local_1;
    uint _e51 = before;
    return (is_inside ? (float(_e51) + clamp(((angle - low) / max((high - low), 0.001)), 0.0, 1.0)) : -1.0);
}

vec3 lampgrid_texel_between(uint table_2, uint first_1, uvec2 size, vec2 at) {
    uvec2 low_1 = min(uvec2(at), (size - uvec2(1u)));
    uvec2 high_1 = min((low_1 + uvec2(1u)), (size - uvec2(1u)));
    uvec2 rows = (uvec2(first_1) + (uvec2(low_1.y, high_1.y) * size.x));
    vec2 within = (at - vec2(low_1));
    vec3 _e28 = lampgrid_table_texel(table_2, (rows.x + low_1.x));
    vec3 _e32 = lampgrid_table_texel(table_2, (rows.x + high_1.x));
    vec3 _e38 = lampgrid_table_texel(table_2, (rows.y + low_1.x));
    vec3 _e42 = lampgrid_table_texel(table_2, (rows.y + high_1.x));
    return mix(mix(_e28, _e32, within.x), mix(_e38, _e42, within.x), within.y);
}

vec3 lampgrid_measured_share(uint table_3, uvec2 size_1, float photometry, vec3 way) {
    vec2 angles = vec2(0.0);
    float _e7 = lampgrid_degrees_of(way.x, length(way.yz));
    float _e12 = lampgrid_degrees_of(-(way.y), -(way.z));
    angles = vec2(_e7, _e12);
    if ((photometry == 2.0)) {
        float _e20 = lampgrid_degrees_of(way.x, -(way.z));
        float _e25 = lampgrid_degrees_of(-(way.y), length(way.xz));
        angles = vec2(_e20, _e25);
    } else {
        if ((photometry == 1.0)) {
            vec3 _e30 = lampgrid_table_texel(table_3, size_1.x);
            float least = _e30.x;
            float _e36 = lampgrid_degrees_of(length(way.xy), -(way.z));
            float _e39 = lampgrid_degrees_of(way.y, way.x);
            angles = vec2(_e36, (least + (360.0 * fract(((_e39 - least) / 360.0)))));
        }
    }
    float _e51 = angles.x;
    float _e52 = lampgrid_place_among(table_3, 0u, size_1.x, _e51);
    float _e56 = angles.y;
    float _e57 = lampgrid_place_among(table_3, size_1.x, size_1.y, _e56);
    vec2 at_3 = vec2(_e52, _e57);
    vec3 _e65 = lampgrid_texel_between(table_3, (size_1.x + size_1.y), size_1, max(at_3, vec2(0.0)));
    return (_e65 * float(all(greaterThanEqual(at_3, vec2(0.0)))));
}

bool lampgrid_is_area(LampgridLight light_1) {
    bool local_2 = false;
    if (LAMPGRID_HAS_AREA_LIGHTS) {
        local_2 = ((light_1.flags & LAMPGRID_SHAPE) != 0u);
    } else {
        local_2 = false;
    }
    bool _e10 = local_2;
    return _e10;
}

vec3 lampgrid_picture_level(uint table_4, uint finest, uint level, vec2 point) {
    uint side = max((finest >> level), 1u);
    vec2 at_4 = clamp((((vec2(0.5) + (vec2(0.5, -0.5) * point)) * float(side)) - vec2(0.5)), vec2(0.0), vec2(float((side - 1u))));
    vec3 _e34 = lampgrid_texel_between(table_4, ((((finest * finest) - (side * side)) / 3u) * 4u), uvec2(side), at_4);
    return _e34;
}

vec3 lampgrid_profile_share(LampgridLight light_2, vec3 position) {
    bool _e2 = lampgrid_has_profile(light_2);
    if (!(_e2)) {
        return vec3(1.0);
    }
    LampgridLight mount = lampgrid_lights[uint(light_2.cone_cosine)];
    uint table_5 = uint(mount.reach);
    uvec2 size_2 = uvec2(mount.emitted.xy);
    vec3 offset = ((position - light_2.position) * mat3x3(mount.position, cross(mount.position, light_2.direction), -(light_2.direction)));
    if ((mount.emitted.z != 0.0)) {
        vec3 _e32 = lampgrid_measured_share(table_5, size_2, mount.emitted.z, offset);
        return _e32;
    }
    vec2 half_size = vec2(mount.cone_scale, mount.cone_offset);
    bool _e36 = lampgrid_is_area(light_2);
    if (!(_e36)) {
        vec3 _e48 = lampgrid_picture_level(table_5, size_2.x, 0u, (offset.xy / max((half_size * -(offset.z)), vec2(1e-12))));
        return _e48;
    }
    vec2 nearest = clamp(offset.xy, -(half_size), half_size);
    float blur = ((0.5 * distance(offset, vec3(nearest, 0.0))) / max(half_size.x, half_size.y));
    float level_1 = log2(max((min(blur, 1.0) * float(size_2.x)), 1.0));
    vec3 _e72 = lampgrid_picture_level(table_5, size_2.x, uint(level_1), (nearest / half_size));
    vec3 _e78 = lampgrid_picture_level(table_5, size_2.x, (uint(level_1) + 1u), (nearest / half_size));
    return mix(_e72, _e78, fract(level_1));
}

bool lampgrid_is_emitter(LampgridLight light_3) {
    return ((light_3.flags & LAMPGRID_SHAPE) == LAMPGRID_EMITTER);
}

uint lampgrid_record_of_piece(LampgridLight light_4, uint piece) {
    return (uint(light_4.inverse_range) + (2u * piece));
}

uint lampgrid_tree_length(LampgridLight light_5) {
    uint _e3 = lampgrid_record_of_piece(light_5, 0u);
    uint _e6 = lampgrid_lights[_e3].flags;
    return (_e6 & 255u);
}

LampgridOutlineWalk lampgrid_outlines_of(LampgridLight light_6) {
    bool _e1 = lampgrid_is_emitter(light_6);
    if (_e1) {
        uint _e3 = lampgrid_tree_length(light_6);
        return LampgridOutlineWalk(0u, _e3);
    }
    return LampgridOutlineWalk(0u, 1u);
}

mat2x3 lampgrid_axes_across(vec3 axis) {
    float side_1 = ((axis.z >= 0.0) ? 1.0 : -1.0);
    float a = (-1.0 / (side_1 + axis.z));
    float b = ((axis.x * axis.y) * a);
    return mat2x3(vec3((1.0 + (((side_1 * axis.x) * axis.x) * a)), (side_1 * b), (-(side_1) * axis.x)), vec3(b, (side_1 + ((axis.y * axis.y) * a)), -(axis.y)));
}

vec3 lampgrid_stored_side(LampgridLight light_7) {
    mat2x3 _e2 = lampgrid_axes_across(light_7.direction);
    return (_e2 * vec2(light_7.cone_scale, light_7.cone_offset));
}

mat3x3 lampgrid_world_from_emitter(LampgridLight light_8) {
    vec3 _e1 = lampgrid_stored_side(light_8);
    return mat3x3(_e1, cross(light_8.direction, _e1), (light_8.direction * length(_e1)));
}

vec3 lampgrid_in_emitter(LampgridLight light_9, mat3x3 to_world, vec3 position_1) {
    return (((position_1 - light_9.position) * to_world) / vec3(dot(to_world[0], to_world[0])));
}

float lampgrid_split_share(uint record, vec3 seen_from, float nearness) {
    vec3 _e6 = lampgrid_lights[record].position;
    float away = (nearness * distance(_e6, seen_from));
    float _e12 = lampgrid_lights[record].reach;
    float _e24 = lampgrid_lights[record].reach;
    return (clamp(((1.0 - (away / max(_e12, 1e-30))) / 0.25), 0.0, 1.0) * float((away < _e24)));
}

vec3 lampgrid_rotated_by(vec4 rotation, vec3 vector) {
    return (vector + (2.0 * cross(rotation.xyz, (cross(rotation.xyz, vector) + (rotation.w * vector)))));
}

LampgridOutline lampgrid_piece_outline(uint record_1, vec3 seen_from_1, mat3x3 to_world_1, float share) {
    LampgridLight body = lampgrid_lights[record_1];
    LampgridLight glow = lampgrid_lights[(record_1 + 1u)];
    vec4 rotation_1 = vec4(glow.cone_scale, glow.cone_offset, glow.cone_cosine, glow.radius);
    vec3 half_size_1 = body.direction;
    vec3 _e24 = lampgrid_rotated_by(vec4(-(rotation_1.xyz), rotation_1.w), (seen_from_1 - body.position));
    float away_1 = max(length(_e24), 1e-18);
    vec3 way_1 = (_e24 / vec3(away_1));
    float area_1 = max(((dot(glow.position, abs(way_1)) + length((glow.emitted * way_1))) + dot(glow.direction, way_1)), 0.0);
    float cubes = max(length((_e24 / half_size_1)), 1e-18);
    vec3 facing = (_e24 / (half_size_1 * cubes));
    float sine = length(facing.yz);
    vec2 aside = ((sine > 1e-18) ? (facing.yz / vec2(sine)) : vec2(1.0, 0.0));
    bool is_round = ((body.flags & LAMPGRID_ROUND_PIECE) != 0u);
    float stretch = (is_round ? 1.1547005 : 1.0);
    vec3 _e73 = lampgrid_rotated_by(rotation_1, ((vec3(sine, (-(facing.x) * aside)) * half_size_1) * stretch));
    vec3 _e81 = lampgrid_rotated_by(rotation_1, ((vec3(0.0, aside.y, -(aside.x)) * half_size_1) * stretch));
    float cut_area = ((((((is_round ? 3.1415927 : 4.0) * stretch) * stretch) * half_size_1.x) * half_size_1.y) * ((half_size_1.z * cubes) / away_1));
    float thickness = min((half_size_1.z / away_1), 1.0);
    float nearer = (1.0 + (((is_round ? 1.3333334 : 0.5) * thickness) * thickness));
    float reach_1 = min(dot(abs(facing), vec3(body.cone_scale, body.cone_offset, body.cone_cosine)), body.inverse_range);
    return LampgridOutline((to_world_1 * (body.position - seen_from_1)), (to_world_1 * mat2x3(_e73, _e81)), (body.emitted * (((share * nearer) * area_1) / cut_area)), min((reach_1 / cubes), 1.0), is_round, ((body.flags & LAMPGRID_EXACT_PIECE) == 0u));
}

LampgridOutline lampgrid_next_piece(LampgridLight light_10, vec3 position_2, float nearness_1, inout LampgridOutlineWalk walk) {
    uint record_2 = 0u;
    float share_1 = 0.0;
    bool local_3 = false;
    mat3x3 _e4 = lampgrid_world_from_emitter(light_10);
    vec3 _e5 = lampgrid_in_emitter(light_10, _e4, position_2);
    while(true) {
        float _e10 = share_1;
        if ((_e10 <= 0.0)) {
            uint _e16 = walk.next;
            uint _e18 = walk.end;
            local_3 = (_e16 < _e18);
        } else {
            local_3 = false;
        }
        bool _e21 = local_3;
        if (_e21) {
        } else {
            break;
        }
        {
            uint _e23 = walk.next;
            uint _e24 = lampgrid_record_of_piece(light_10, _e23);
            record_2 = _e24;
            uint _e26 = record_2;
            uint links = lampgrid_lights[_e26].flags;
            uint _e30 = record_2;
            uint parent = (_e30 - (2u * ((links >> 8u) & 255u)));
            uint _e38 = record_2;
            float _e39 = lampgrid_split_share(_e38, _e5, nearness_1);
            float _e40 = lampgrid_split_share(parent, _e5, nearness_1);
            uint _e41 = record_2;
            share_1 = (((parent == _e41) ? 1.0 : _e40) - _e39);
            uint _e47 = walk.next;
            walk.next = (_e47 + ((_e39 > 0.0) ? 1u : max((links & 255u), 1u)));
        }
    }
    uint _e57 = record_2;
    float _e58 = share_1;
    LampgridOutline _e61 = lampgrid_piece_outline(_e57, _e5, _e4, max(_e58, 0.0));
    return _e61;
}

mat2x3 lampgrid_rectangle_axes(LampgridLight light_11) {
    vec3 _e1 = lampgrid_stored_side(light_11);
    float squared = dot(_e1, _e1);
    vec3 long_ = (cross(light_11.direction, _e1) * sqrt((((light_11.radius * light_11.radius) - squared) / squared)));
    if (((light_11.flags & LAMPGRID_WIDE) != 0u)) {
        return mat2x3(long_, _e1);
    }
    return mat2x3(_e1, -(long_));
}

mat2x3 lampgrid_axes_facing(vec3 towards) {
    vec3 askew = vec3(0.31, 0.17, 0.93);
    vec3 across = normalize((cross(towards, askew) + vec3(1e-9, 0.0, 0.0)));
    return mat2x3(across, cross(towards, across));
}

float lampgrid_greatest(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

vec3 lampgrid_unit_or(vec3 v_1, vec3 otherwise) {
    float _e3 = lampgrid_greatest(abs(v_1));
    return ((_e3 > 1e-30) ? normalize((v_1 / vec3(_e3))) : otherwise);
}

LampgridOutline lampgrid_shape_outline(LampgridLight light_12, vec3 position_3) {
    bool local_4 = false;
    LampgridOutline outline = LampgridOutline(vec3(0.0), mat2x3(0.0), vec3(0.0), 0.0, false, false);
    float area = 0.0;
    bool shows = false;
    uint shape = (light_12.flags & LAMPGRID_SHAPE);
    vec3 offset_1 = (light_12.position - position_3);
    if ((shape != LAMPGRID_RECTANGLE)) {
        local_4 = (shape != LAMPGRID_TUBE);
    } else {
        local_4 = false;
    }
    bool _e17 = local_4;
    outline = LampgridOutline(offset_1, mat2x3(0.0), vec3(0.0), 0.0, _e17, false);
    area = ((3.1415927 * light_12.radius) * light_12.radius);
    shows = (dot(offset_1, light_12.direction) < 0.0);
    if ((shape == LAMPGRID_RECTANGLE)) {
        mat2x3 _e36 = lampgrid_rectangle_axes(light_12);
        outline.axes = _e36;
        vec3 _e39 = outline.axes[0];
        vec3 _e45 = outline.axes[1];
        area = ((4.0 * length(_e39)) * length(_e45));
    } else {
        if ((shape == LAMPGRID_DISC)) {
            mat2x3 _e52 = lampgrid_axes_across(light_12.direction);
            outline.axes = (_e52 * light_12.radius);
        } else {
            if ((shape == LAMPGRID_TUBE)) {
                float radius = light_12.cone_scale;
                vec3 to_axis = (offset_1 - (light_12.direction * dot(offset_1, light_12.direction)));
                float gap = max(length(to_axis), radius);
                float bulge = (radius * mix(0.7853982, 1.0, (radius / gap)));
                float half_width = (((gap - bulge) * radius) * inversesqrt(max(((gap - radius) * (gap + radius)), 1e-30)));
                vec3 _e80 = outline.center;
                outline.center = (_e80 - (to_axis * (bulge / gap)));
                outline.axes = mat2x3((light_12.direction * light_12.cone_offset), (cross(light_12.direction, to_axis) * (half_width / gap)));
                area = ((4.0 * radius) * light_12.cone_offset);
                shows = (gap > radius);
            } else {
                float near = max((1.0 - ((light_12.radius * light_12.radius) / max(dot(offset_1, offset_1), 1e-30))), 0.0);
                vec3 _e110 = outline.center;
                outline.center = (_e110 * near);
                vec3 _e114 = lampgrid_unit_or(offset_1, light_12.direction);
                mat2x3 _e115 = lampgrid_axes_facing(_e114);
                outline.axes = (_e115 * (light_12.radius * sqrt(near)));
                shows = (near > 0.0);
            }
        }
    }
    float beyond = ((dot(offset_1, offset_1) * light_12.inverse_range) * light_12.inverse_range);
    float _e135 = area;
    bool _e138 = shows;
    outline.luminance = (_e138 ? (light_12.emitted * (clamp((1.0 - (beyond * beyond)), 0.0, 1.0) / _e135)) : vec3(0.0));
    LampgridOutline _e140 = outline;
    return _e140;
}

LampgridOutline lampgrid_next_outline(LampgridLight light_13, vec3 position_4, float nearness_2, inout LampgridOutlineWalk walk_1) {
    bool _e4 = lampgrid_is_emitter(light_13);
    if (_e4) {
        LampgridOutline _e5 = lampgrid_next_piece(light_13, position_4, nearness_2, walk_1);
        return _e5;
    }
    walk_1.next = 1u;
    LampgridOutline _e8 = lampgrid_shape_outline(light_13, position_4);
    return _e8;
}

bool lampgrid_is_dark(LampgridOutline outline_1) {
    return all(equal(outline_1.luminance, vec3(0.0)));
}

float lampgrid_slope_of(LampgridOutline outline_2) {
    float squared_1 = (dot(outline_2.axes[0], outline_2.axes[0]) + dot(outline_2.axes[1], outline_2.axes[1]));
    return sqrt((squared_1 / max(dot(outline_2.center, outline_2.center), 1e-30)));
}

float lampgrid_area_along(LampgridOutline outline_3, vec3 towards_1) {
    return (abs(dot(cross(outline_3.axes[0], outline_3.axes[1]), towards_1)) * (outline_3.is_round ? 3.1415927 : 4.0));
}

vec3 lampgrid_arc_between(vec3 start, vec3 end) {
    bool local_5 = false;
    float scale = (1.0 / max((length(start) * length(end)), 1e-36));
    vec3 normal_4 = (cross(start, (end - start)) * scale);
    float sine_1 = max(length(normal_4), 1e-18);
    float cosine = (dot(start, end) * scale);
    float series = (1.0 + ((sine_1 * sine_1) * (0.16666667 + ((0.075 * sine_1) * sine_1))));
    if ((sine_1 < 0.1)) {
        local_5 = (cosine > 0.0);
    } else {
        local_5 = false;
    }
    bool _e35 = local_5;
    return (normal_4 * (_e35 ? series : (atan(sine_1, cosine) / sine_1)));
}

vec3 lampgrid_light_vector(LampgridOutline outline_4, vec3 normal) {
    vec2 at_1 = vec2(0.0);
    vec3 start_1 = vec3(0.0);
    vec3 sum = vec3(0.0);
    vec3 sets = vec3(0.0);
    vec3 rises = vec3(0.0);
    uint corner = 1u;
    bool local_6 = false;
    bool local_7 = false;
    vec4 horizon = vec4(normal, float(all(equal(normal, vec3(0.0)))));
    float _e8 = lampgrid_slope_of(outline_4);
    if ((_e8 < 0.03)) {
        float squared_2 = max(dot(outline_4.center, outline_4.center), 1e-30);
        vec3 towards_2 = (outline_4.center * inversesqrt(squared_2));
        float _e25 = lampgrid_area_along(outline_4, towards_2);
        return (towards_2 * ((float((dot(horizon, vec4(towards_2, 1.0)) > 0.0)) * _e25) / squared_2));
    }
    vec4 round_polygon = ((_e8 < 0.4242641) ? vec4(0.70710677, 0.70710677, 1.0539074, 0.0) : vec4(0.9659258, 0.25881904, 1.0057411, 0.0));
    vec4 polygon = (outline_4.is_round ? round_polygon : vec4(0.0, 1.0, 1.0, 1.0));
    uint count_1 = (outline_4.is_round ? ((_e8 < 0.4242641) ? 8u : 24u) : 4u);
    at_1 = polygon.zw;
    vec2 _e61 = at_1;
    start_1 = (outline_4.center + (outline_4.axes * _e61));
    bool loop_init_1 = true;
    while(true) {
        if (!loop_init_1) {
            uint _e153 = corner;
            corner = (_e153 + 1u);
        }
        loop_init_1 = false;
        uint _e76 = corner;
        if ((_e76 <= count_1)) {
        } else {
            break;
        }
        {
            vec2 _e79 = at_1;
            float _e83 = at_1.y;
            float _e86 = at_1.x;
            uint _e91 = corner;
            at_1 = ((_e91 == count_1) ? polygon.zw : ((polygon.x * _e79) + (polygon.y * vec2(-(_e83), _e86))));
            vec2 _e96 = at_1;
            vec3 end_1 = (outline_4.center + (outline_4.axes * _e96));
            vec3 _e99 = start_1;
            vec2 heights = vec2(dot(horizon, vec4(_e99, 1.0)), dot(horizon, vec4(end_1, 1.0)));
            bvec2 risen = greaterThan(heights, vec2(0.0));
            vec3 _e110 = start_1;
            vec3 crossing = mix(_e110, end_1, (heights.x / ((risen.x != risen.y) ? (heights.x - heights.y) : 1.0)));
            vec3 _e122 = sum;
            vec3 _e125 = start_1;
            vec3 _e130 = lampgrid_arc_between((risen.x ? _e125 : crossing), (risen.y ? end_1 : crossing));
            sum = (_e122 + (any(risen) ? _e130 : vec3(0.0)));
            vec3 _e134 = sets;
            if (risen.x) {
                local_6 = !(risen.y);
            } else {
                local_6 = false;
            }
            bool _e141 = local_6;
            sets = (_e141 ? crossing : _e134);
            vec3 _e143 = rises;
            if (!(risen.x)) {
                local_7 = risen.y;
            } else {
                local_7 = false;
            }
            bool _e150 = local_7;
            rises = (_e150 ? crossing : _e143);
            start_1 = end_1;
        }
    }
    float winding = sign(dot(cross(outline_4.axes[0], outline_4.axes[1]), outline_4.center));
    vec3 _e163 = sum;
    vec3 _e164 = sets;
    vec3 _e165 = rises;
    vec3 _e166 = lampgrid_arc_between(_e164, _e165);
    return ((_e163 + _e166) * (0.5 * winding));
}

vec3 lampgrid_outline_irradiance(LampgridOutline outline_5, vec3 normal_1) {
    vec3 _e2 = lampgrid_light_vector(outline_5, normal_1);
    return (outline_5.luminance * (all(equal(normal_1, vec3(0.0))) ? length(_e2) : max(dot(_e2, normal_1), 0.0)));
}

vec3 lampgrid_area_irradiance(LampgridLight light_14, vec3 position_5, vec3 normal_2) {
    vec3 lux = vec3(0.0);
    LampgridOutlineWalk walk_2 = LampgridOutlineWalk(0u, 0u);
    LampgridOutlineWalk _e6 = lampgrid_outlines_of(light_14);
    walk_2 = _e6;
    while(true) {
        uint _e9 = walk_2.next;
        uint _e11 = walk_2.end;
        if ((_e9 < _e11)) {
        } else {
            break;
        }
        {
            LampgridOutline _e14 = lampgrid_next_outline(light_14, position_5, 1.0, walk_2);
            bool _e15 = lampgrid_is_dark(_e14);
            if (!(_e15)) {
                vec3 _e17 = lux;
                vec3 _e18 = lampgrid_outline_irradiance(_e14, normal_2);
                lux = (_e17 + _e18);
            }
        }
    }
    vec3 _e20 = lux;
    return _e20;
}

bool lampgrid_is_directional(LampgridLight light_15) {
    return ((light_15.flags & LAMPGRID_DIRECTIONAL) != 0u);
}

LampgridIncident lampgrid_incident_from(LampgridOutline outline_6) {
    float squared_3 = max(dot(outline_6.center, outline_6.center), 1e-30);
    vec3 towards_3 = (outline_6.center * inversesqrt(squared_3));
    float _e9 = lampgrid_area_along(outline_6, towards_3);
    return LampgridIncident(towards_3, (sqrt(squared_3) * (1.0 - outline_6.clearance)), (outline_6.luminance * (_e9 / (squared_3 + (_e9 / 3.1415927)))));
}

LampgridOutline lampgrid_whole_emitter(LampgridLight light_16, vec3 position_6) {
    mat3x3 _e2 = lampgrid_world_from_emitter(light_16);
    uint _e4 = lampgrid_record_of_piece(light_16, 0u);
    vec3 _e5 = lampgrid_in_emitter(light_16, _e2, position_6);
    LampgridOutline _e7 = lampgrid_piece_outline(_e4, _e5, _e2, 1.0);
    return _e7;
}

LampgridOutline lampgrid_coarsest_outline(LampgridLight light_17, vec3 position_7) {
    bool _e2 = lampgrid_is_emitter(light_17);
    if (_e2) {
        LampgridOutline _e3 = lampgrid_whole_emitter(light_17, position_7);
        return _e3;
    }
    LampgridOutline _e4 = lampgrid_shape_outline(light_17, position_7);
    return _e4;
}

LampgridIncident lampgrid_incident(LampgridLight light_18, vec3 position_8) {
    bool _e2 = lampgrid_is_directional(light_18);
    if (_e2) {
        return LampgridIncident(-(light_18.direction), 1e30, light_18.emitted);
    }
    bool _e8 = lampgrid_is_area(light_18);
    if (_e8) {
        LampgridOutline _e9 = lampgrid_coarsest_outline(light_18, position_8);
        LampgridIncident _e10 = lampgrid_incident_from(_e9);
        return _e10;
    }
    vec3 offset_2 = (light_18.position - position_8);
    float squared_4 = max(dot(offset_2, offset_2), 1e-30);
    float over_distance = inversesqrt(squared_4);
    vec3 towards_4 = (offset_2 * over_distance);
    float beyond_1 = ((squared_4 * light_18.inverse_range) * light_18.inverse_range);
    float cone = clamp((light_18.cone_offset - (dot(towards_4, light_18.direction) * light_18.cone_scale)), 0.0, 1.0);
    float falloff = (((clamp((1.0 - (beyond_1 * beyond_1)), 0.0, 1.0) * cone) * cone) / max(squared_4, 1e-8));
    return LampgridIncident(towards_4, (squared_4 * over_distance), (light_18.emitted * falloff));
}

vec3 lampgrid_irradiance(uint id, vec3 position_9, vec3 normal_3) {
    LampgridLight _e5 = lampgrid_lights[id];
    vec3 _e6 = lampgrid_profile_share(_e5, position_9);
    LampgridLight _e9 = lampgrid_lights[id];
    bool _e10 = lampgrid_is_area(_e9);
    if (_e10) {
        LampgridLight _e13 = lampgrid_lights[id];
        vec3 _e14 = lampgrid_area_irradiance(_e13, position_9, normal_3);
        return (_e6 * _e14);
    }
    LampgridLight _e18 = lampgrid_lights[id];
    LampgridIncident _e19 = lampgrid_incident(_e18, position_9);
    return ((_e6 * _e19.lux) * max(dot(normal_3, _e19.towards), 0.0));
}

uint lampgrid_all_visible(uint bits) {
    return ((1u << bits) - 1u);
}

uint lampgrid_pack_visibility(uint bits_1, uint slot_1, float visibility) {
    uint _e3 = lampgrid_all_visible(bits_1);
    return (uint(((visibility * float(_e3)) + 0.5)) << ((slot_1 * bits_1) % 32u));
}

uint lampgrid_combine(uint bits_2, uint slot_2, float reach) {
    uint _e3 = lampgrid_pack_visibility(bits_2, slot_2, reach);
    return _e3;
}

uint lampgrid_tile_index(uvec2 tile, uint width_2) {
    return ((tile.y * (((width_2 + LAMPGRID_TILE_SIDE) - 1u) / LAMPGRID_TILE_SIDE)) + tile.x);
}

uint lampgrid_word_of_slot(uint bits_3, uint slot_3) {
    return ((slot_3 * bits_3) / 32u);
}

uint lampgrid_place_in_tile(uvec2 at_2) {
    return ((LAMPGRID_TILE_SIDE * (at_2.y % LAMPGRID_TILE_SIDE)) + (at_2.x % LAMPGRID_TILE_SIDE));
}

uint lampgrid_word(uvec2 pixel_2, uint width_3, uint bits_4, uint slot_4) {
    uint _e8 = lampgrid_tile_index((pixel_2 / uvec2(8u)), width_3);
    uvec2 tile_1 = lampgrid_tiles[_e8];
    uint _e11 = lampgrid_word_of_slot(bits_4, slot_4);
    uint _e17 = lampgrid_place_in_tile(pixel_2);
    return ((_e11 < tile_1.y) ? ((tile_1.x + (LAMPGRID_TILE_RECEIVERS * _e11)) + _e17) : LAMPGRID_NONE);
}

float lampgrid_unpack_visibility(uint bits_5, uint slot_5, uint word) {
    uint _e7 = lampgrid_all_visible(bits_5);
    uint _e10 = lampgrid_all_visible(bits_5);
    return (float(((word >> ((slot_5 * bits_5) % 32u)) & _e7)) / float(_e10));
}

float lampgrid_reach(uvec2 pixel_3, uint width_4, uint bits_6, uint slot_6) {
    uint _e4 = lampgrid_word(pixel_3, width_4, bits_6, slot_6);
    if ((_e4 == LAMPGRID_NONE)) {
        return 0.0;
    }
    uint _e10 = lampgrid_words[_e4];
    float _e11 = lampgrid_unpack_visibility(bits_6, slot_6, _e10);
    return _e11;
}
