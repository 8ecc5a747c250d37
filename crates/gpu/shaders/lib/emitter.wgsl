// Emissive triangles, as a tree of pieces that stand in for them. The twin of `piece.rs` in `lampgrid-frame`,
// which names the fields of the two records that a piece takes.

import package::lib::light::Light;
import package::lib::lights::lights;
import package::lib::math::PI;
import package::lib::outline::{stored_side, Outline, OutlineWalk};

const ROUND_PIECE = 0x40000u;
const EXACT_PIECE = 0x80000u;
// A piece hands over to its children within this share of the distance at which they start.
const BLEND_BAND = 0.25;
// An ellipse has the same spread as a parallelogram whose axes are shorter by this factor.
const ROUND_STRETCH = 1.1547005;
// The least, the greatest, and what it would be at the end of the light's range.
const SHADOW_NEARNESS = vec3f(0.3, 2.0, 6.0);

fn record_of_piece(light: Light, piece: u32) -> u32 {
    return u32(light.inverse_range) + 2u * piece;
}

fn tree_length(light: Light) -> u32 {
    return lights[record_of_piece(light, 0u)].flags & 0xffu;
}

fn world_from_emitter(light: Light) -> mat3x3f {
    let x_axis = stored_side(light);
    return mat3x3f(x_axis, cross(light.direction, x_axis), light.direction * length(x_axis));
}

fn in_emitter(light: Light, to_world: mat3x3f, position: vec3f) -> vec3f {
    return (position - light.position) * to_world / dot(to_world[0], to_world[0]);
}

// The share of a piece's light that its children give. It is never more than its parent's.
fn split_share(record: u32, seen_from: vec3f, nearness: f32) -> f32 {
    let away = nearness * distance(lights[record].position, seen_from);
    return saturate((1.0 - away / max(lights[record].range, 1e-30)) / BLEND_BAND) * f32(away < lights[record].range);
}

fn rotated_by(rotation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

// The cut through a piece's middle that faces the point in the space where the piece is a cube.
fn piece_outline(record: u32, seen_from: vec3f, to_world: mat3x3f, share: f32) -> Outline {
    let body = lights[record];
    let glow = lights[record + 1u];
    let rotation = vec4f(glow.cone_scale, glow.cone_offset, glow.cone_cosine, glow.radius);
    let half_size = body.direction;
    let offset = rotated_by(vec4f(-rotation.xyz, rotation.w), seen_from - body.position);
    let away = max(length(offset), 1e-18);
    let way = offset / away;
    let area = max(dot(glow.position, abs(way)) + length(glow.emitted * way) + dot(glow.direction, way), 0.0);

    let cubes = max(length(offset / half_size), 1e-18);
    let facing = offset / (half_size * cubes);
    let sine = length(facing.yz);
    let aside = select(vec2f(1.0, 0.0), facing.yz / sine, sine > 1e-18);
    let is_round = (body.flags & ROUND_PIECE) != 0u;
    let stretch = select(1.0, ROUND_STRETCH, is_round);
    let along = rotated_by(rotation, vec3f(sine, -facing.x * aside) * half_size * stretch);
    let across = rotated_by(rotation, vec3f(0.0, aside.y, -aside.x) * half_size * stretch);
    let cut_area = select(4.0, PI, is_round) * stretch * stretch * half_size.x * half_size.y * (half_size.z * cubes / away);
    // The side of a body that shows is nearer than its middle, and so brighter.
    let thickness = min(half_size.z / away, 1.0);
    let nearer = 1.0 + select(0.5, 4.0 / 3.0, is_round) * thickness * thickness;
    let reach = min(dot(abs(facing), vec3f(body.cone_scale, body.cone_offset, body.cone_cosine)), body.inverse_range);
    return Outline(
        to_world * (body.position - seen_from),
        to_world * mat2x3f(along, across),
        body.emitted * (share * nearer * area / cut_area),
        min(reach / cubes, 1.0),
        is_round,
        (body.flags & EXACT_PIECE) == 0u,
    );
}

fn whole_emitter(light: Light, position: vec3f) -> Outline {
    let to_world = world_from_emitter(light);
    return piece_outline(record_of_piece(light, 0u), in_emitter(light, to_world, position), to_world, 1.0);
}

// What a shadow test takes its distance to be multiplied by. The farther it is above its cut-off, the more its
// shadows show, and the finer its pieces are.
fn shadow_nearness(light: Light, position: vec3f) -> f32 {
    return clamp(SHADOW_NEARNESS.z * distance(light.position, position) / light.range, SHADOW_NEARNESS.x, SHADOW_NEARNESS.y);
}

// Whether the point is so near that the emitter's shadow is that of more than one outline.
fn is_split(light: Light, position: vec3f) -> bool {
    return split_share(record_of_piece(light, 0u), in_emitter(light, world_from_emitter(light), position), shadow_nearness(light, position)) > 0.0;
}

fn next_piece(light: Light, position: vec3f, nearness: f32, walk: ptr<function, OutlineWalk>) -> Outline {
    let to_world = world_from_emitter(light);
    let seen_from = in_emitter(light, to_world, position);
    var record = 0u;
    var share = 0.0;
    // A piece that keeps no share has children, so this ends at a leaf at the latest.
    while share <= 0.0 && (*walk).next < (*walk).end {
        record = record_of_piece(light, (*walk).next);
        let links = lights[record].flags;
        let parent = record - 2u * ((links >> 8u) & 0xffu);
        let passed_on = split_share(record, seen_from, nearness);
        share = select(split_share(parent, seen_from, nearness), 1.0, parent == record) - passed_on;
        (*walk).next += select(max(links & 0xffu, 1u), 1u, passed_on > 0.0);
    }
    return piece_outline(record, seen_from, to_world, max(share, 0.0));
}
