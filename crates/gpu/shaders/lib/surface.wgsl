// From a triangle that a pixel's ray meets to its position and material there.

import package::lib::attributes::{
    load_material, load_texture_use, transmission_of, uv_vector, vertex_color, vertices_of, TextureUse, Vertex, BASE_COLOR,
    BLENDED, EMISSION, METALLIC_ROUGHNESS, OCCLUSION, TEXTURE_USES, UNLIT,
};
import package::lib::bank::{sample_bank, Uvs, BANK_SIZE};
import package::lib::bvh::{instances, triangles, times, translation, GpuInstance, Triangle, MIRRORED};
import package::lib::features::{BANK_IMAGES, HAS_SPILLED_TEXELS, OF_BACKS, OF_FRAGMENTS};
import package::lib::footprint::{uvs_at, weights_at, within_triangle};
import package::lib::light::ALL_LAYERS;
import package::lib::math::{greatest, unit_or, NONE};
import package::lib::packing::{unpack_or_zero, GBufferMaterial};

// What `spill_texels` has sampled from all banks but the first: a layer for each of a material's textures.
@group(0) @binding(0) var spilled_texels: texture_2d_array<f32>;

// A position is lifted off its surface by this fraction of the coordinates that it was computed from,
// which is 16 roundings. So no ray meets the surface that it starts on, at any scale.
const LIFT = 2e-6;

struct Surface {
    position: vec3f,
    // The triangle's own, turned to the camera, or for the far side from it.
    normal: vec3f,
    weights: vec3f,
    front: bool,
    material: GBufferMaterial,
    coverage: f32,
    emission: vec3f,
    occlusion: f32,
    is_unlit: bool,
}

fn normal_to_world(instance: GpuInstance, normal: vec3f) -> vec3f {
    let rows = instance.object_from_world;
    return rows[0].xyz * normal.x + rows[1].xyz * normal.y + rows[2].xyz * normal.z;
}

fn texel_for(used: TextureUse, which: u32, uvs: Uvs, spill_texel: vec2u) -> vec4f {
    if HAS_SPILLED_TEXELS && used.image >= BANK_SIZE {
        return textureLoad(spilled_texels, spill_texel, which, 0);
    }
    return sample_bank(used.image, used, uvs);
}

// The tangent in the object's space, and in w whether the bitangent is reversed.
fn tangent_at(used: TextureUse, triangle: Triangle, v: array<Vertex, 3>, w: vec3f) -> vec4f {
    if v[0].tangent != NONE {
        let blended = unpack_or_zero(v[0].tangent) * w.x + unpack_or_zero(v[1].tangent) * w.y + unpack_or_zero(v[2].tangent) * w.z;
        return vec4f(blended, f32(v[0].tangent & 1u));
    }
    // Along u; glTF's v runs down the picture, and its bitangent up.
    let to_b = uv_vector(used, v[1].uvs - v[0].uvs);
    let to_c = uv_vector(used, v[2].uvs - v[0].uvs);
    let reversed = to_b.x * to_c.y > to_c.x * to_b.y;
    let along_u = (triangle.b - triangle.a) * to_c.y - (triangle.c - triangle.a) * to_b.y;
    return vec4f(along_u * select(-1.0, 1.0, reversed), f32(reversed));
}

fn bumped(normal: vec3f, bump: vec3f, instance: GpuInstance, in_object: vec4f) -> vec3f {
    let in_world = times(instance.world_from_object, in_object.xyz);
    let tangent = unit_or(in_world - normal * dot(normal, in_world), vec3f(0.0));
    let handedness = select(1.0, -1.0, (in_object.w != 0.0) != ((instance.flags & MIRRORED) != 0u));
    return unit_or(tangent * bump.x + cross(normal, tangent) * (handedness * bump.y) + normal * bump.z, normal);
}

// `ids` are those of the instance and the triangle.
fn surface_at(pixel: vec2f, ids: vec2u, spill_texel: vec2u) -> Surface {
    let instance = instances[ids.x];
    let triangle = triangles[ids.y];
    let met = weights_at(pixel, instance, triangle);
    let w = within_triangle(met.xyz);
    let ab = triangle.b - triangle.a;
    let ac = triangle.c - triangle.a;
    let side = select(-1.0, 1.0, met.w > 0.0);
    let outward = unit_or(normal_to_world(instance, cross(ab, ac)), vec3f(0.0, 0.0, 1.0));
    let position = times(instance.world_from_object, triangle.a + ab * w.y + ac * w.z) + translation(instance.world_from_object);
    let extent = greatest(max(abs(triangle.a), max(abs(triangle.b), abs(triangle.c))));
    let lift = LIFT * (greatest(abs(position)) + instance.stretch * extent);

    let v = vertices_of(ids.y);
    let blended = unpack_or_zero(v[0].normal) * w.x + unpack_or_zero(v[1].normal) * w.y + unpack_or_zero(v[2].normal) * w.z;
    var normal = unit_or(normal_to_world(instance, blended), outward);
    // Some files wind their triangles against their normals.
    normal *= select(1.0, -1.0, dot(normal, outward) < 0.0);

    let material = load_material(triangle.material);
    var color = material.base_color * (vertex_color(v[0]) * w.x + vertex_color(v[1]) * w.y + vertex_color(v[2]) * w.z);
    var finish = vec2f(material.roughness, material.metallic);
    var emission = material.emission;
    var occlusion = 1.0;
    if BANK_IMAGES > 0u {
        let uvs = uvs_at(pixel, instance, triangle, v);
        // One loop, so that the samplers are compiled once.
        for (var which = 0u; which < TEXTURE_USES; which++) {
            let used = load_texture_use(triangle.material, which);
            if used.image == NONE {
                continue;
            }
            let texel = texel_for(used, which, uvs, spill_texel);
            if which == BASE_COLOR {
                color *= texel;
            } else if which == METALLIC_ROUGHNESS {
                finish *= texel.gb;
            } else if which == OCCLUSION {
                occlusion = mix(1.0, texel.r, material.occlusion_strength);
            } else if which == EMISSION {
                emission *= texel.rgb;
            } else {
                let bump = (2.0 * texel.xyz - 1.0) * vec3f(vec2f(material.normal_scale), 1.0);
                normal = bumped(normal, bump, instance, tangent_at(used, triangle, v, w));
            }
        }
    }
    finish = saturate(finish);
    color = saturate(color);
    let transmission = select(0.0, transmission_of(material.flags), OF_FRAGMENTS);
    let layers = instance.flags & ALL_LAYERS;
    let shown = GBufferMaterial(normal * side, color.rgb, finish.y, finish.x, material.specular, transmission, layers);
    let facing = outward * select(side, -side, OF_BACKS);
    let coverage = select(1.0, color.a, OF_FRAGMENTS && (material.flags & BLENDED) != 0u);
    return Surface(position + facing * lift, facing, w, side > 0.0, shown, coverage, emission, occlusion, (material.flags & UNLIT) != 0u);
}
