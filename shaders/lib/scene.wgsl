// Instances, triangles and materials, as `lampgrid-trace` and the backend lay them out.

import package::lib::frame::{has, TEXTURES};
import package::lib::texture::{TextureUse, sample_alpha};

struct Placement {
    // Rows, with the translation in w.
    object_from_world: array<vec4f, 3>,
    root: u32,
    // Layers in the low byte, then the flags below, and in the third byte the exponent of its size.
    flags: u32,
    mesh: u32,
    stretch: f32,
    world_from_object: array<vec4f, 3>,
}

const PRESENT = 256u;
const MIRRORED = 512u;

struct MeshDraw {
    center: vec3f,
    first_triangle: u32,
    half: vec3f,
    triangles: u32,
    // Which pipeline draws it: one-sided, two-sided, or tested in the fragment shader.
    pipeline: u32,
}

struct Triangle {
    a: vec3f,
    material: u32,
    b: vec3f,
    source: u32,
    c: vec3f,
    mesh: u32,
}

struct Vertex {
    uvs: vec4f,
    // Octahedral, or NONE. The tangent's lowest bit is set where the bitangent is reversed.
    normal: u32,
    tangent: u32,
    // RGBA, 16 bits each.
    color: vec2u,
}

struct Material {
    base_color: vec4f,
    emission: vec3f,
    flags: u32,
    metallic: f32,
    roughness: f32,
    specular: f32,
    alpha_cutoff: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    // Base colour, metallic-roughness, normal, occlusion, emission.
    textures: array<TextureUse, 5>,
}

const DOUBLE_SIDED = 1u;
const MASKED = 2u;
const BLENDED = 4u;
const UNLIT_MATERIAL = 8u;
const SHADOWLESS = 16u;

@group(0) @binding(0) var<storage> placements: array<Placement>;
@group(0) @binding(0) var<storage> mesh_draws: array<MeshDraw>;
@group(0) @binding(0) var<storage> triangles: array<Triangle>;
// Three vertex indices for each triangle.
@group(0) @binding(0) var<storage> corners: array<u32>;
@group(0) @binding(0) var<storage> vertices: array<Vertex>;
@group(0) @binding(0) var<storage> materials: array<Material>;

fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f {
    return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v));
}

fn translation(rows: array<vec4f, 3>) -> vec3f {
    return vec3f(rows[0].w, rows[1].w, rows[2].w);
}

fn vertex_of(triangle: u32, corner: u32) -> Vertex {
    return vertices[corners[3u * triangle + corner]];
}

fn vertex_color(vertex: Vertex) -> vec4f {
    return vec4f(unpack2x16unorm(vertex.color.x), unpack2x16unorm(vertex.color.y));
}

// Whether a masked material has a hole where the second and third corners weigh `weights`.
fn cut_out(triangle: u32, material: u32, weights: vec2f) -> bool {
    let a = vertex_of(triangle, 0u);
    let b = vertex_of(triangle, 1u);
    let c = vertex_of(triangle, 2u);
    let w = vec3f(1.0 - weights.x - weights.y, weights);
    let painted = vertex_color(a).a + dot(weights, vec2f(vertex_color(b).a, vertex_color(c).a) - vertex_color(a).a);
    var alpha = materials[material].base_color.a * painted;
    if has(TEXTURES) {
        alpha *= sample_alpha(materials[material].textures[0], a.uvs * w.x + b.uvs * w.y + c.uvs * w.z);
    }
    return alpha < materials[material].alpha_cutoff;
}
