// Smooth light is found at every fourth pixel each way, and interpolated between those.

import package::lib::frame::{frame, pixel_size_at, receiver_index};
import package::lib::math::NONE;
import package::lib::packing::unpack_normal;
import package::lib::receivers::positions;

const COARSE_SPACING = 4u;
// A point lends its light to a pixel if their normals have this cosine, and it is no more than so many pixels off that
// one's plane and away from it.
const LENDING_COSINE = 0.95;
const LENDING_HEIGHT = 1.0;
const LENDING_DISTANCE = 64.0;

// The lattice ends on the last pixels.
fn pixel_of_point(point: vec2u) -> vec2u {
    return min(COARSE_SPACING * point, frame.size - 1u);
}

fn has_receiver(at: vec2u) -> bool {
    return all(at < frame.size) && positions[receiver_index(at)].normal != NONE;
}

// One of the four points round a pixel.
fn point_beside(at: vec2u, corner: u32) -> vec2u {
    return at / COARSE_SPACING + vec2u(corner & 1u, corner >> 1u);
}

// Its bilinear weight, but 0 if it lies on another surface.
fn weight_of_point(at: vec2u, corner: u32) -> f32 {
    let own = positions[receiver_index(at)];
    let other = positions[receiver_index(pixel_of_point(point_beside(at, corner)))];
    let normal = unpack_normal(own.normal);
    let offset = other.position - own.position;
    let size = pixel_size_at(own.position);
    let is_near = abs(dot(offset, normal)) <= LENDING_HEIGHT * size && length(offset) <= LENDING_DISTANCE * size;
    let lends = other.normal != NONE && is_near && dot(unpack_normal(other.normal), normal) >= LENDING_COSINE;
    // None is quite 0, so that a pixel on a line of the lattice has all four to choose from.
    let nearness = 1.001 - abs(vec2f(point_beside(at, corner)) - vec2f(at) / f32(COARSE_SPACING));
    return select(0.0, nearness.x * nearness.y, lends);
}
