// The far part of a beam to a soft light, which is traced from the beam's four corners alone.
//
// A cone is widest near its light, and meets most of its triangles there. But whatever lies there has a penumbra
// that is many pixels wide. So a beam is cut in two where it is empty, and each pixel traces only the thin part
// before the cut. As nothing lies across the cut, no wall is missed or counted twice.

import package::lib::beams::{finding, Beam};
import package::lib::filters::{filtered_light, Filters};
import package::lib::math::Ray;
import package::lib::packing::{pack_tint, unpack_tint};

const BEAM_CORNERS = 4u;

struct FarCone {
    open: vec2u,
    // The mean over those samples.
    tint: vec3f,
    // How far along the beam it starts; 0 if the beam is not cut.
    cut: f32,
}

fn pack_far_cone(cone: FarCone) -> vec4u {
    return vec4u(cone.open, pack_tint(cone.tint), bitcast<u32>(cone.cut));
}

fn far_cone(tile: vec2u, rank: u32, corner: u32) -> FarCone {
    let packed = finding(tile, rank, corner);
    return FarCone(packed.xy, unpack_tint(packed.z), bitcast<f32>(packed.w));
}

// From 0 to 1 each way.
fn place_of_corner(corner: u32) -> vec2f {
    return vec2f(vec2u(corner & 1u, corner >> 1u));
}

// How far one of the beam's rays goes to the cut.
fn length_to_cut(beam: Beam, cut: f32, ray: Ray) -> f32 {
    return (cut - dot(ray.origin - beam.origin, beam.axes[2])) / dot(ray.direction, beam.axes[2]);
}

fn open_at_any_corner(tile: vec2u, rank: u32) -> vec2u {
    return far_cone(tile, rank, 0u).open | far_cone(tile, rank, 1u).open | far_cone(tile, rank, 2u).open | far_cone(tile, rank, 3u).open;
}

// The sum over the samples that are `open` up to the cut, for a pixel at this place in the beam.
fn light_past_cut(tile: vec2u, rank: u32, place: vec2f, filters: Filters, open: vec2u) -> vec3f {
    var sum = vec3f(0.0);
    for (var corner = 0u; corner < BEAM_CORNERS; corner++) {
        let far = far_cone(tile, rank, corner);
        let weights = 1.0 - abs(place - place_of_corner(corner));
        sum += weights.x * weights.y * far.tint * filtered_light(filters, open & far.open);
    }
    return sum;
}
