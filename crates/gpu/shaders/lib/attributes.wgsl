// What a triangle has beside its corners: vertices and a material.

import package::lib::texel_array::texel_of;

struct Vertex {
    uvs: vec4f,
    // Octahedral, or NONE. The tangent's lowest bit is set where the bitangent is reversed.
    normal: u32,
    tangent: u32,
    // RGBA, 16 bits each.
    color: vec2u,
}

struct TextureUse {
    // The columns of the UV transform.
    linear: vec4f,
    offset: vec2f,
    // Which image with which sampler, counted through all banks; NONE where there is no texture.
    image: u32,
    // The wrap along u and along v, two bits each, the flags below, and from LAYER_SHIFT on the layer.
    flags: u32,
}

const WRAP_MIRROR = 1u;
const WRAP_CLAMP = 2u;
const WRAP_BITS = 2u;
const SMOOTH = 16u;
const SECOND_UV = 32u;
const MIPMAPPED = 64u;
const LAYER_SHIFT = 16u;

struct Material {
    base_color: vec4f,
    emission: vec3f,
    flags: u32,
    metallic: f32,
    roughness: f32,
    specular: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    alpha_cutoff: f32,
    // In `alpha_texels`: the first, and the width in the low half and the height in the high one, or 0.
    alpha_address: u32,
    alpha_size: u32,
    // The dielectric's, seen head on. It may exceed 1.
    reflectance: vec3f,
    clearcoat: f32,
    sheen_color: vec3f,
    sheen_roughness: f32,
    clearcoat_roughness: f32,
    clearcoat_normal_scale: f32,
    textures: array<TextureUse, TEXTURE_USES>,
}

const DOUBLE_SIDED = 1u;
const MASKED = 2u;
// Blended, or transmissive.
const TRANSLUCENT = 4u;
const UNLIT = 8u;
const SHADOWLESS = 16u;
const BLENDED = 32u;
// Red, green and blue follow its alpha in `alpha_texels`, and with the second flag they are sRGB.
const HAS_TINT_TEXELS = 64u;
const SRGB_TINT = 128u;
// The high half of the flags is the transmission, from 0 to 1.
const TRANSMISSION_SHIFT = 16u;

// A material's textures.
const BASE_COLOR = 0u;
const METALLIC_ROUGHNESS = 1u;
const NORMAL = 2u;
const OCCLUSION = 3u;
const EMISSION = 4u;
const CORE_TEXTURE_USES = 5u;
const SPECULAR = 5u;
const SPECULAR_COLOR = 6u;
const CLEARCOAT = 7u;
const CLEARCOAT_ROUGHNESS = 8u;
const CLEARCOAT_NORMAL = 9u;
const SHEEN_COLOR = 10u;
const SHEEN_ROUGHNESS = 11u;
const TEXTURE_USES = 12u;

// The host does not compile unless its records take as many.
const VERTEX_TEXELS = 2u;
const MATERIAL_TEXELS = 31u;

// For each triangle, three vertex indices and its smallness.
@group(0) @binding(0) var corners: texture_2d<u32>;
@group(0) @binding(0) var vertices: texture_2d<u32>;
@group(0) @binding(0) var materials: texture_2d<u32>;
// See `alpha.wgsl`.
@group(0) @binding(0) var alpha_texels: texture_2d_array<f32>;

fn load_vertex(index: u32) -> Vertex {
    let uvs = textureLoad(vertices, texel_of(VERTEX_TEXELS * index), 0);
    let rest = textureLoad(vertices, texel_of(VERTEX_TEXELS * index + 1u), 0);
    return Vertex(bitcast<vec4f>(uvs), rest.x, rest.y, rest.zw);
}

fn vertices_of(triangle: u32) -> array<Vertex, 3> {
    let indices = textureLoad(corners, texel_of(triangle), 0);
    return array(load_vertex(indices.x), load_vertex(indices.y), load_vertex(indices.z));
}

const SMALLNESS_A_HALVING = 4u;

// See `MeshTree::smallness` in `lampgrid-trace`.
fn smallness_of(triangle: u32) -> u32 {
    return textureLoad(corners, texel_of(triangle), 0).w;
}

fn vertex_color(vertex: Vertex) -> vec4f {
    return vec4f(unpack2x16unorm(vertex.color.x), unpack2x16unorm(vertex.color.y));
}

fn material_texel(material: u32, texel: u32) -> vec4u {
    return textureLoad(materials, texel_of(MATERIAL_TEXELS * material + texel), 0);
}

// All but its textures. What a caller does not read is not loaded.
fn load_material(index: u32) -> Material {
    let second = material_texel(index, 1u);
    let third = bitcast<vec4f>(material_texel(index, 2u));
    let fourth = material_texel(index, 3u);
    var material: Material;
    material.base_color = bitcast<vec4f>(material_texel(index, 0u));
    material.emission = bitcast<vec3f>(second.xyz);
    material.flags = second.w;
    material.metallic = third.x;
    material.roughness = third.y;
    material.specular = third.z;
    material.normal_scale = third.w;
    material.occlusion_strength = bitcast<f32>(fourth.x);
    material.alpha_cutoff = bitcast<f32>(fourth.y);
    material.alpha_address = fourth.z;
    material.alpha_size = fourth.w;
    let fifth = bitcast<vec4f>(material_texel(index, 4u));
    let sixth = bitcast<vec4f>(material_texel(index, 5u));
    let seventh = bitcast<vec4f>(material_texel(index, 6u));
    material.reflectance = fifth.xyz;
    material.clearcoat = fifth.w;
    material.sheen_color = sixth.xyz;
    material.sheen_roughness = sixth.w;
    material.clearcoat_roughness = seventh.x;
    material.clearcoat_normal_scale = seventh.y;
    return material;
}

// Multiplies the factors that a texture is for by one of its texels.
fn multiply_factors(material: ptr<function, Material>, which: u32, texel: vec4f) {
    switch which {
        case BASE_COLOR: { (*material).base_color *= texel; }
        case METALLIC_ROUGHNESS: {
            (*material).roughness *= texel.g;
            (*material).metallic *= texel.b;
        }
        case EMISSION: { (*material).emission *= texel.rgb; }
        case SPECULAR: { (*material).specular *= texel.a; }
        case SPECULAR_COLOR: { (*material).reflectance *= texel.rgb; }
        case CLEARCOAT: { (*material).clearcoat *= texel.r; }
        case CLEARCOAT_ROUGHNESS: { (*material).clearcoat_roughness *= texel.g; }
        case SHEEN_COLOR: { (*material).sheen_color *= texel.rgb; }
        case SHEEN_ROUGHNESS: { (*material).sheen_roughness *= texel.a; }
        default: {}
    }
}

fn transmission_of(flags: u32) -> f32 {
    return f32(flags >> TRANSMISSION_SHIFT) / 65535.0;
}

fn material_flags(index: u32) -> u32 {
    return material_texel(index, 1u).w;
}

fn load_texture_use(material: u32, which: u32) -> TextureUse {
    let first = MATERIAL_TEXELS - 2u * (TEXTURE_USES - which);
    let rest = material_texel(material, first + 1u);
    return TextureUse(bitcast<vec4f>(material_texel(material, first)), bitcast<vec2f>(rest.xy), rest.z, rest.w);
}

// `sets` holds both UV sets, or a change in them.
fn uv_vector(used: TextureUse, sets: vec4f) -> vec2f {
    let uv = select(sets.xy, sets.zw, (used.flags & SECOND_UV) != 0u);
    return used.linear.xy * uv.x + used.linear.zw * uv.y;
}
