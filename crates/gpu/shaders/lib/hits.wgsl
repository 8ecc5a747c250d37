// The triangle that each pixel or fragment shows.

import package::lib::features::{OF_FRAGMENTS, OF_RAYS};
import package::lib::frame::receiver_index;

struct Fragment {
    // Column and row, 16 bits each.
    pixel: u32,
    // The one in front of it in that pixel, or NONE.
    nearer: u32,
    // A tint: how much the eye sees of what is behind it, where it covers the pixel.
    see_through: u32,
}

// Instance and triangle, or NONE. In the triangle, this flag is clear if no translucent surface lies in front.
const VEILED = 0x80000000u;
@group(0) @binding(0) var<storage, read_write> triangle_ids: array<vec2u>;
@group(0) @binding(0) var<storage, read_write> fragments: array<Fragment>;

fn ids_of(stored: vec2u) -> vec2u {
    return vec2u(stored.x, stored.y & ~VEILED);
}

fn pixel_of(at: vec2u) -> vec2f {
    if OF_FRAGMENTS {
        let pixel = fragments[receiver_index(at)].pixel;
        return vec2f(vec2u(pixel & 0xffffu, pixel >> 16u));
    }
    return select(vec2f(at), vec2f(0.0), OF_RAYS);
}
