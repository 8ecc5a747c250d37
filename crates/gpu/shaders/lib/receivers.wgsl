// The points that are lit: pixels, fragments of blended surfaces, or any others.

import package::lib::features::{HAS_RESIDUAL, MAY_LACK_NORMALS};
import package::lib::frame::{frame, receiver_index};
import package::lib::packing::{unpack_material, unpack_normal, GBufferMaterial, NO_NORMAL};

// The position is lifted off the surface by its own rounding error, so rays start from it as it is.
struct PackedReceiver {
    position: vec3f,
    // The triangle's own, turned to the camera; NO_NORMAL in the air; NONE where there is nothing to light.
    normal: u32,
}

struct Receiver {
    position: vec3f,
    // Zero in the air.
    normal: vec3f,
    layers: u32,
    // The lux at which a light has faded wholly into the residual irradiance of a full cell.
    fade_threshold: f32,
}

@group(0) @binding(0) var<storage, read_write> positions: array<PackedReceiver>;
@group(0) @binding(0) var gbuffer_materials: texture_2d<u32>;
@group(0) @binding(0) var fade_thresholds: texture_2d<f32>;

// A texture takes this many rows of receivers, and further ones beside those.
const RECEIVER_TEXTURE_ROWS = 8192u;

fn receiver_texel(at: vec2u) -> vec2u {
    return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS);
}

fn material_at(at: vec2u) -> GBufferMaterial {
    return unpack_material(textureLoad(gbuffer_materials, receiver_texel(at), 0));
}

fn receiver_at(at: vec2u) -> Receiver {
    let stored = positions[receiver_index(at)];
    let normal = select(unpack_normal(stored.normal), vec3f(0.0), MAY_LACK_NORMALS && stored.normal == NO_NORMAL);
    var fade_threshold = 0.0;
    if HAS_RESIDUAL {
        fade_threshold = textureLoad(fade_thresholds, receiver_texel(at), 0).x;
    }
    return Receiver(stored.position, normal, material_at(at).layers, fade_threshold);
}
