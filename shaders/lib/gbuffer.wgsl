// What each pixel shows, and the light that it has gathered.

import package::lib::frame::NONE;

// The position is lifted off the surface by its own rounding error, so rays start from it as it is.
struct Point {
    position: vec3f,
    // The triangle's normal, turned to the camera; NONE where there is nothing to light.
    normal: u32,
}

struct Look {
    normal: vec3f,
    color: vec3f,
    metallic: f32,
    roughness: f32,
    specular: f32,
    layers: u32,
    // The impact at which a light has faded wholly into the smooth term of a full cell.
    floor: f32,
}

// Instance and triangle, or NONE.
@group(0) @binding(0) var<storage, read_write> hits: array<vec2u>;
@group(0) @binding(0) var<storage, read_write> points: array<Point>;
@group(0) @binding(0) var<storage, read_write> looks: array<vec4u>;
// Luminance, or irradiance, and coverage.
@group(0) @binding(0) var<storage, read_write> radiance: array<vec4f>;
// Colour that neither exposure nor tone mapping touches.
@group(0) @binding(0) var<storage, read_write> unlit: array<vec4f>;

// Octahedral, 16 bits a coordinate. The code -32768 is never made, which leaves 0x80008000 free;
// the sum moves that free code to NONE.
fn pack_normal(normal: vec3f) -> u32 {
    let flat = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    let folded = (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat >= vec2f(0.0));
    return pack2x16snorm(select(flat, folded, normal.z < 0.0)) + 0x7fff7fffu;
}

fn unpack_normal(code: u32) -> vec3f {
    let flat = unpack2x16snorm(code - 0x7fff7fffu);
    let z = 1.0 - abs(flat.x) - abs(flat.y);
    let fold = max(-z, 0.0);
    return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z));
}

// | normal | red, green | blue, metallic, roughness | specular, layers, floor's top half |
fn pack_look(look: Look) -> vec4u {
    let finish = pack4x8unorm(vec4f(0.0, 0.0, look.metallic, look.roughness));
    let last = pack4x8unorm(vec4f(look.specular, 0.0, 0.0, 0.0)) | (look.layers << 8u);
    let blue = pack2x16unorm(vec2f(look.color.b, 0.0));
    let floor = bitcast<u32>(look.floor) & 0xffff0000u;
    return vec4u(pack_normal(look.normal), pack2x16unorm(look.color.rg), blue | finish, last | floor);
}

fn unpack_look(code: vec4u) -> Look {
    let color = vec3f(unpack2x16unorm(code.y), unpack2x16unorm(code.z).x);
    let finish = unpack4x8unorm(code.z);
    let floor = bitcast<f32>(code.w & 0xffff0000u);
    return Look(unpack_normal(code.x), color, finish.z, finish.w, unpack4x8unorm(code.w).x, (code.w >> 8u) & 255u, floor);
}
