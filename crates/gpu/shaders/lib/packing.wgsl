// Normals and G-buffer materials in few bits.

import package::lib::features::OF_FRAGMENTS;
import package::lib::math::NONE;

// What a dielectric with an index of refraction of 1.5 reflects head on.
const PLAIN_REFLECTANCE = 0.04;

// What lies on top of a material.
struct Finish {
    sheen_color: vec3f,
    sheen_roughness: f32,
    coat: f32,
    coat_roughness: f32,
    coat_normal: vec3f,
}

struct GBufferMaterial {
    // The shading normal.
    normal: vec3f,
    color: vec3f,
    metallic: f32,
    roughness: f32,
    specular: f32,
    transmission: f32,
    layers: u32,
    // These two are stored apart. The first is the dielectric's, seen head on.
    reflectance: vec3f,
    finish: Finish,
}

// Octahedral, 16 bits a coordinate. No coordinate is ever -32768, which leaves codes free. Adding this
// moves one of them to NONE, and another to NO_NORMAL.
const NORMAL_BIAS = 0x7fff7fffu;
const NO_NORMAL = 0xffff7fffu;

fn pack_normal(normal: vec3f) -> u32 {
    let flat = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    let folded = (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat >= vec2f(0.0));
    return pack2x16snorm(select(flat, folded, normal.z < 0.0)) + NORMAL_BIAS;
}

fn unpack_normal(code: u32) -> vec3f {
    let flat = unpack2x16snorm(code - NORMAL_BIAS);
    let z = 1.0 - abs(flat.x) - abs(flat.y);
    let fold = max(-z, 0.0);
    return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z));
}

// The same in the high 24 bits of a word.
fn pack_coarse_normal(normal: vec3f) -> u32 {
    let code = pack_normal(normal) - NORMAL_BIAS;
    return (code & 0xfff00000u) | ((code & 0xfff0u) << 4u);
}

fn unpack_coarse_normal(word: u32) -> vec3f {
    return unpack_normal(((word & 0xfff00000u) | ((word >> 4u) & 0xfff0u) | 0x80008u) + NORMAL_BIAS);
}

// Puts the handedness in a packed tangent's lowest bit. The twin of `pack_tangent` in `meshes.rs`.
fn pack_tangent(code: u32, handedness: f32) -> u32 {
    let reversed = select(code | 1u, code - 1u, (code & 0xffffu) == 0xfffeu);
    return select(select(code & ~1u, reversed, handedness < 0.0), NONE, code == NONE);
}

fn unpack_or_zero(code: u32) -> vec3f {
    return select(unpack_normal(code), vec3f(0.0), code == NONE);
}

// | normal | red, green | blue, roughness | metallic, specular, layers |, the lowest bits first. Only fragments
// have a transmission, which takes the low half of the metallic's bits.
fn pack_material(material: GBufferMaterial) -> vec4u {
    let of_fragment = pack4x8unorm(vec4f(material.transmission, material.metallic, 0.0, 0.0));
    let metallic = select(pack2x16unorm(vec2f(material.metallic, 0.0)), of_fragment, OF_FRAGMENTS);
    let factors = metallic | pack4x8unorm(vec4f(0.0, 0.0, material.specular, 0.0));
    return vec4u(
        pack_normal(material.normal),
        pack2x16unorm(material.color.rg),
        pack2x16unorm(vec2f(material.color.b, material.roughness)),
        factors | (material.layers << 24u),
    );
}

fn unpack_material(code: vec4u) -> GBufferMaterial {
    let second = unpack2x16unorm(code.z);
    let color = vec3f(unpack2x16unorm(code.y), second.x);
    let bytes = unpack4x8unorm(code.w);
    let metallic = select(unpack2x16unorm(code.w).x, bytes.y, OF_FRAGMENTS);
    let transmission = select(0.0, bytes.x, OF_FRAGMENTS);
    return GBufferMaterial(unpack_normal(code.x), color, metallic, second.y, bytes.z, transmission, code.w >> 24u, vec3f(0.0), Finish());
}

// White, and matt.
fn plain_material(normal: vec3f, layers: u32) -> GBufferMaterial {
    return GBufferMaterial(normal, vec3f(1.0), 0.0, 1.0, 0.0, 0.0, layers, vec3f(PLAIN_REFLECTANCE), Finish());
}

const TINT_SHIFTS = vec3u(0u, 10u, 20u);
const FULL_TINT = 1023u;

fn pack_tint(tint: vec3f) -> u32 {
    let fields = vec3u(saturate(tint) * f32(FULL_TINT) + 0.5) << TINT_SHIFTS;
    return fields.r | fields.g | fields.b;
}

fn unpack_tint(code: u32) -> vec3f {
    return vec3f((vec3u(code) >> TINT_SHIFTS) & vec3u(FULL_TINT)) / f32(FULL_TINT);
}

// As a tint, with finer steps among dark colours.
fn pack_dark(color: vec3f) -> u32 {
    return pack_tint(sqrt(color));
}

fn unpack_dark(code: u32) -> vec3f {
    return unpack_tint(code) * unpack_tint(code);
}

fn pack_finish(finish: Finish) -> vec4u {
    let coat = pack2x16unorm(vec2f(finish.coat, finish.coat_roughness));
    return vec4u(pack_dark(finish.sheen_color), bitcast<u32>(finish.sheen_roughness), coat, pack_normal(finish.coat_normal));
}

fn unpack_finish(code: vec4u) -> Finish {
    let coat = unpack2x16unorm(code.z);
    return Finish(unpack_dark(code.x), bitcast<f32>(code.y), coat.x, coat.y, unpack_normal(code.w));
}
