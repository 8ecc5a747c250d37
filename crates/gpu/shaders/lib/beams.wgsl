// Beams: all the rays from a tile of pixels to one light, so that the tile can share work on them.
//
// A tile has a beam to each of its first few soft lights that is far enough. Each beam has four texels of findings:
// the cones from its corners. Hard lights have none, since listing a beam's triangles costs what it saves.

import package::lib::frame::frame;
import package::lib::light::{incident, is_directional, Light};
import package::lib::math::NONE;

const BEAMS_A_TILE = 16u;
// The layers of `tile_beams`: the three parts of a footprint, and then its lights, four in each.
const FIRST_LIGHT_LAYER = 3u;
// A beam's findings are a square of texels, in the layer of its rank.
const FINDINGS_A_SIDE = 2u;

// Both cover one band of rows.
@group(0) @binding(0) var tile_beams: texture_2d_array<u32>;
@group(0) @binding(0) var findings: texture_2d_array<u32>;

// Every ray of a tile starts within `slack` of this parallelogram.
struct Footprint {
    center: vec3f,
    slack: f32,
    // From the centre to two sides; the longer first.
    along: vec3f,
    across: vec3f,
}

struct Beam {
    origin: vec3f,
    // The third leads to the light.
    axes: mat3x3f,
    // Of the box that its rays come from. Its sides are those of the beam at the origin.
    half_size: vec3f,
    length: f32,
    // How much of its width it loses in each unit of length; 0 for a sun.
    taper: f32,
}

fn footprint_of(tile: vec2u) -> Footprint {
    let center = bitcast<vec4f>(textureLoad(tile_beams, tile, 0u, 0));
    let along = bitcast<vec4f>(textureLoad(tile_beams, tile, 1u, 0));
    let across = bitcast<vec4f>(textureLoad(tile_beams, tile, 2u, 0));
    return Footprint(center.xyz, center.w, along.xyz, across.xyz);
}

// NONE if the tile has fewer beams.
fn light_of_beam(tile: vec2u, rank: u32) -> u32 {
    return textureLoad(tile_beams, tile, FIRST_LIGHT_LAYER + rank / 4u, 0)[rank % 4u];
}

// Which of a tile's beams leads to a light, or NONE. They are in the order of their lights' ids.
fn rank_of_beam(tile: vec2u, light: u32) -> u32 {
    for (var first = 0u; first < BEAMS_A_TILE; first += 4u) {
        let four = textureLoad(tile_beams, tile, FIRST_LIGHT_LAYER + first / 4u, 0);
        if four.w >= light {
            return select(NONE, first + dot(vec4u(four < vec4u(light)), vec4u(1u)), any(four == vec4u(light)));
        }
    }
    return NONE;
}

fn finding_texel(tile: vec2u, index: u32) -> vec2u {
    return FINDINGS_A_SIDE * tile + vec2u(index % FINDINGS_A_SIDE, index / FINDINGS_A_SIDE);
}

fn finding(tile: vec2u, rank: u32, index: u32) -> vec4u {
    return textureLoad(findings, finding_texel(tile, index), rank, 0);
}

fn beam_to(light: Light, footprint: Footprint) -> Beam {
    let arriving = incident(light, footprint.center);
    let axis = arriving.towards;
    // Keeps the axes steady where the light lies along the footprint.
    let askew = vec3f(3.1e-3, 1.7e-3, 9.3e-3) * length(footprint.along);
    let narrow = normalize(cross(axis, footprint.along + askew));
    let axes = mat3x3f(cross(narrow, axis), narrow, axis);
    let size = abs(footprint.along * axes) + abs(footprint.across * axes) + footprint.slack;
    let taper = select(1.0 / arriving.distance, 0.0, is_directional(light));
    // A sun's rays end where the scene does.
    let end = select(arriving.distance, frame.scene_radius + length(footprint.center), is_directional(light));
    return Beam(footprint.center, axes, vec3f(size.xy / (1.0 - size.z * taper), size.z), end, taper);
}

// Where the ray from a point lies across the beam, from 0 to 1 each way.
fn place_in_beam(beam: Beam, position: vec3f) -> vec2f {
    let offset = (position - beam.origin) * beam.axes;
    return saturate(0.5 + 0.5 * offset.xy / (beam.half_size.xy * (1.0 - offset.z * beam.taper)));
}
