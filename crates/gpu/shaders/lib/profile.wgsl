// IES profiles and pictures, which dim a light by direction. The twin of `lampgrid-profile`.
//
// Their tables lie among the lights, four texels to a record. `scene_data/profiles.rs` describes a light's mount.

import package::lib::features::HAS_PROFILES;
import package::lib::light::{is_area, Light};
import package::lib::lights::lights;

// Its `cone_cosine` is the index of its mount.
const PROFILED = 0x400000u;
const PICTURE = 0.0;
const TYPE_C = 1.0;
const TYPE_B = 2.0;
// Degrees by which rounding may leave a direction outside those that were measured.
const ANGLE_SLACK = 1e-3;

fn has_profile(light: Light) -> bool {
    return HAS_PROFILES && (light.flags & PROFILED) != 0u;
}

fn outer_cosine(light: Light) -> f32 {
    if has_profile(light) {
        return lights[u32(light.cone_cosine)].cone_cosine;
    }
    return light.cone_cosine;
}

fn table_texel(table: u32, texel: u32) -> vec3f {
    let record = lights[table + texel / 4u];
    let of_first_two = select(record.position, record.emitted, texel % 2u == 1u);
    let of_last_two = select(record.direction, vec3f(record.cone_scale, record.cone_offset, record.cone_cosine), texel % 2u == 1u);
    return select(of_first_two, of_last_two, texel % 4u >= 2u);
}

// Between the columns and the rows on each side of a place, in a grid that starts at the texel `first`.
fn texel_between(table: u32, first: u32, size: vec2u, at: vec2f) -> vec3f {
    let low = min(vec2u(at), size - 1u);
    let high = min(low + 1u, size - 1u);
    let rows = first + vec2u(low.y, high.y) * size.x;
    let within = at - vec2f(low);
    return mix(
        mix(table_texel(table, rows.x + low.x), table_texel(table, rows.x + high.x), within.x),
        mix(table_texel(table, rows.y + low.x), table_texel(table, rows.y + high.x), within.x),
        within.y,
    );
}

// Where an angle lies among `count` that ascend, or -1 outside them.
fn place_among(table: u32, first: u32, count: u32, angle: f32) -> f32 {
    var before = 0u;
    for (var step = 1u << firstLeadingBit(count); step > 0u; step >>= 1u) {
        let tried = min(before + step, count - 1u);
        before = select(before, tried, table_texel(table, first + tried).x <= angle);
    }
    let low = table_texel(table, first + before).x;
    let high = table_texel(table, first + min(before + 1u, count - 1u)).x;
    let is_inside = angle >= low - ANGLE_SLACK && angle <= high + ANGLE_SLACK;
    return select(-1.0, f32(before) + saturate((angle - low) / max(high - low, ANGLE_SLACK)), is_inside);
}

fn degrees_of(y: f32, x: f32) -> f32 {
    return select(degrees(atan2(y, x)), 90.0 * sign(y), x == 0.0);
}

fn measured_share(table: u32, size: vec2u, photometry: f32, way: vec3f) -> vec3f {
    var angles = vec2f(degrees_of(way.x, length(way.yz)), degrees_of(-way.y, -way.z));
    if photometry == TYPE_B {
        angles = vec2f(degrees_of(way.x, -way.z), degrees_of(-way.y, length(way.xz)));
    } else if photometry == TYPE_C {
        let least = table_texel(table, size.x).x;
        angles = vec2f(degrees_of(length(way.xy), -way.z), least + 360.0 * fract((degrees_of(way.y, way.x) - least) / 360.0));
    }
    let at = vec2f(place_among(table, 0u, size.x, angles.x), place_among(table, size.x, size.y, angles.y));
    return texel_between(table, size.x + size.y, size, max(at, vec2f(0.0))) * f32(all(at >= vec2f(0.0)));
}

fn picture_level(table: u32, finest: u32, level: u32, point: vec2f) -> vec3f {
    let side = max(finest >> level, 1u);
    let at = clamp((0.5 + vec2f(0.5, -0.5) * point) * f32(side) - 0.5, vec2f(0.0), vec2f(f32(side - 1u)));
    return texel_between(table, (finest * finest - side * side) / 3u * 4u, vec2u(side), at);
}

// The share of each colour that a light's profile sends to a point.
fn profile_share(light: Light, position: vec3f) -> vec3f {
    if !has_profile(light) {
        return vec3f(1.0);
    }
    let mount = lights[u32(light.cone_cosine)];
    let table = u32(mount.range);
    let size = vec2u(mount.emitted.xy);
    let offset = (position - light.position) * mat3x3f(mount.position, cross(mount.position, light.direction), -light.direction);
    if mount.emitted.z != PICTURE {
        return measured_share(table, size, mount.emitted.z, offset);
    }
    let half_size = vec2f(mount.cone_scale, mount.cone_offset);
    if !is_area(light) {
        return picture_level(table, size.x, 0u, offset.xy / max(half_size * -offset.z, vec2f(1e-12)));
    }
    let nearest = clamp(offset.xy, -half_size, half_size);
    let blur = 0.5 * distance(offset, vec3f(nearest, 0.0)) / max(half_size.x, half_size.y);
    let level = log2(max(min(blur, 1.0) * f32(size.x), 1.0));
    let finer = picture_level(table, size.x, u32(level), nearest / half_size);
    return mix(finer, picture_level(table, size.x, u32(level) + 1u, nearest / half_size), fract(level));
}
