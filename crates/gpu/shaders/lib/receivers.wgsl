// The points that are lit: pixels, fragments of blended surfaces, or any others.

import package::lib::features::{HAS_FINISHES, HAS_RESIDUAL, MAY_LACK_NORMALS, OF_RAYS};
import package::lib::frame::{frame, receiver_index, towards_eye};
import package::lib::packing::{unpack_coarse_normal, unpack_dark, unpack_finish, unpack_material, unpack_normal, GBufferMaterial, NO_NORMAL};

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
    // The normal that decides which lights it faces: on a smooth surface, that of the vertices.
    smooth_normal: vec3f,
    // How far along `normal` a ray to a grazing light starts, to clear the facets of a smooth surface. It is
    // negative on a leaf with bent normals, where it leads to the other side.
    bulge: f32,
    layers: u32,
    // The lux at which a light has faded wholly into the residual irradiance of a full cell.
    fade_threshold: f32,
    to_eye: vec3f,
}

@group(0) @binding(0) var<storage, read_write> positions: array<PackedReceiver>;
@group(0) @binding(0) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(0) var fade_thresholds: texture_2d<f32>;

// The layers of `gbuffer_materials`. The second has all that shadows need, and one word more:
// | smooth normal | bulge | layers, and the way back along its own ray | reflectance |.
// The third is there only if the scene has finishes.
const MATERIAL_LAYER = 0u;
const SHAPE_LAYER = 1u;
const FINISH_LAYER = 2u;

// Light that falls on a triangle at less than this cosine may be cut off by the triangles beside it.
const GRAZING = 0.05;

// A texture takes this many rows of receivers, and further ones beside those.
const RECEIVER_TEXTURE_ROWS = 8192u;

fn receiver_texel(at: vec2u) -> vec2u {
    return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS);
}

fn material_at(at: vec2u) -> GBufferMaterial {
    var material = unpack_material(textureLoad(gbuffer_materials, receiver_texel(at), MATERIAL_LAYER, 0));
    material.reflectance = unpack_dark(textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0).w);
    if HAS_FINISHES {
        material.finish = unpack_finish(textureLoad(gbuffer_materials, receiver_texel(at), FINISH_LAYER, 0));
    }
    return material;
}

fn receiver_at(at: vec2u) -> Receiver {
    let stored = positions[receiver_index(at)];
    let shape = textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0);
    let in_air = MAY_LACK_NORMALS && stored.normal == NO_NORMAL;
    let normal = select(unpack_normal(stored.normal), vec3f(0.0), in_air);
    let smooth_normal = select(unpack_normal(shape.x), vec3f(0.0), in_air);
    var fade_threshold = 0.0;
    if HAS_RESIDUAL {
        fade_threshold = textureLoad(fade_thresholds, receiver_texel(at), 0).x;
    }
    let to_eye = select(towards_eye(stored.position), unpack_coarse_normal(shape.z), OF_RAYS);
    return Receiver(stored.position, normal, smooth_normal, bitcast<f32>(shape.y), shape.z & 0xffu, fade_threshold, to_eye);
}

// Where a ray to a light in this direction starts.
fn ray_origin(receiver: Receiver, towards: vec3f) -> vec3f {
    let facing = dot(receiver.normal, towards);
    let share = select(saturate(1.0 - facing / GRAZING), f32(facing < 0.0), receiver.bulge < 0.0);
    return receiver.position + receiver.normal * (receiver.bulge * share);
}

// The normal of the horizon, under which no part of a light in this direction counts.
fn zenith_of(receiver: Receiver, towards: vec3f) -> vec3f {
    let when_behind = select(receiver.smooth_normal, -receiver.normal, receiver.bulge < 0.0);
    return select(when_behind, receiver.normal, dot(receiver.normal, towards) > 0.0);
}

// Whether a shadow map, which knows only the flat triangle, would be wrong about a light in this direction.
fn is_grazed(receiver: Receiver, towards: vec3f) -> bool {
    return dot(receiver.normal, towards) <= select(0.0, GRAZING, receiver.bulge > 0.0);
}
