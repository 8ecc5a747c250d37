// From a triangle that a pixel's ray meets to its position and material there.

import package::lib::attributes::{
    load_material, load_texture_use, multiply_factors, transmission_of, uv_vector, vertex_color, vertices_of, TextureUse, Vertex,
    BLENDED, CLEARCOAT_NORMAL, CORE_TEXTURE_USES, MASKED, NORMAL, OCCLUSION, TEXTURE_USES, UNLIT,
};
import package::lib::bank::{sample_bank, Uvs, BANK_SIZE};
import package::lib::brdf::coat_share;
import package::lib::bvh::{instances, triangles, distance_to_triangle_plane, normal_to_world, times, translation, GpuInstance, Triangle, MIRRORED};
import package::lib::features::{BANK_IMAGES, HAS_FINISHES, HAS_SPILLED_TEXELS, OF_BACKS, OF_FRAGMENTS, SHOWS_IRRADIANCE};
import package::lib::footprint::{uvs_at, weights_at, within_triangle};
import package::lib::frame::{camera_ray, towards_eye};
import package::lib::light::ALL_LAYERS;
import package::lib::math::{greatest, unit_or, NONE};
import package::lib::packing::{plain_material, unpack_or_zero, Finish, GBufferMaterial};
import package::lib::smoothing::{bulge_of, is_reversed, Facet};

// What `spill_texels` has sampled from all banks but the first: a layer for each of a material's textures.
@group(0) @binding(0) var spilled_texels: texture_2d_array<f32>;

// A position is lifted off its surface by this fraction of the coordinates that it was computed from,
// which is 16 roundings. So no ray meets the surface that it starts on, at any scale.
const LIFT = 2e-6;
// A triangle is vast if its coordinates are this many times those of the eye and the point that it sees.
const VAST = 64.0;

struct Surface {
    position: vec3f,
    // The triangle's own, turned to the camera, or for the far side from it.
    normal: vec3f,
    // As a receiver has them.
    smooth_normal: vec3f,
    bulge: f32,
    weights: vec3f,
    front: bool,
    material: GBufferMaterial,
    coverage: f32,
    emission: vec3f,
    occlusion: f32,
    is_unlit: bool,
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

// Where a pixel's ray meets a triangle, and in w how far along `normal` rounding may have moved that.
fn position_and_lift(pixel: vec2f, instance: GpuInstance, triangle: Triangle, w: vec3f, normal: vec3f) -> vec4f {
    let rows = instance.world_from_object;
    let position = times(rows, triangle.a + (triangle.b - triangle.a) * w.y + (triangle.c - triangle.a) * w.z) + translation(rows);
    let extents = max(abs(triangle.a), max(abs(triangle.b), abs(triangle.c)));
    let extent = instance.stretch * greatest(extents);
    let ray = camera_ray(pixel);
    if extent <= VAST * (greatest(abs(position)) + distance(position, ray.origin)) {
        return vec4f(position, LIFT * (greatest(abs(position)) + extent));
    }
    // Of a vast triangle's coordinates, only those along its normal blur its plane.
    let axes = rows[0].xyz * normal.x + rows[1].xyz * normal.y + rows[2].xyz * normal.z;
    let across = dot(abs(axes), extents) + dot(abs(normal), abs(translation(rows)));
    let on_ray = ray.origin + ray.direction * distance_to_triangle_plane(ray, instance, triangle);
    return vec4f(on_ray, LIFT * (greatest(abs(on_ray)) + distance(on_ray, ray.origin) + across));
}

fn corner_normal(instance: GpuInstance, vertex: Vertex, outward: vec3f) -> vec3f {
    return unit_or(normal_to_world(instance, unpack_or_zero(vertex.normal)), outward);
}

fn facet_of(instance: GpuInstance, triangle: Triangle, v: array<Vertex, 3>, outward: vec3f) -> Facet {
    let ab = times(instance.world_from_object, triangle.b - triangle.a);
    let ac = times(instance.world_from_object, triangle.c - triangle.a);
    let normals = mat3x3f(corner_normal(instance, v[0], outward), corner_normal(instance, v[1], outward), corner_normal(instance, v[2], outward));
    return Facet(mat3x3f(ab, ac - ab, -ac), outward, normals);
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
    let placed = position_and_lift(pixel, instance, triangle, w, outward);
    let lift = placed.w;
    var material = load_material(triangle.material);

    let v = vertices_of(ids.y);
    let blended = unpack_or_zero(v[0].normal) * w.x + unpack_or_zero(v[1].normal) * w.y + unpack_or_zero(v[2].normal) * w.z;
    let facet = facet_of(instance, triangle, v, outward);
    let winding = select(1.0, -1.0, is_reversed(facet, (material.flags & (MASKED | BLENDED)) != 0u));
    let vertex_normal = unit_or(normal_to_world(instance, blended), outward) * winding;
    var normal = vertex_normal;
    var coat_normal = vertex_normal;

    material.base_color *= vertex_color(v[0]) * w.x + vertex_color(v[1]) * w.y + vertex_color(v[2]) * w.z;
    var occlusion = 1.0;
    if BANK_IMAGES > 0u {
        let uvs = uvs_at(pixel, instance, triangle, v);
        // One loop, so that the samplers are compiled once.
        for (var which = 0u; which < select(CORE_TEXTURE_USES, TEXTURE_USES, HAS_FINISHES); which++) {
            let used = load_texture_use(triangle.material, which);
            if used.image == NONE {
                continue;
            }
            let texel = texel_for(used, which, uvs, spill_texel);
            if which == OCCLUSION {
                occlusion = mix(1.0, texel.r, material.occlusion_strength);
            } else if which == NORMAL || which == CLEARCOAT_NORMAL {
                let scale = select(material.clearcoat_normal_scale, material.normal_scale, which == NORMAL);
                let bump = (2.0 * texel.xyz - 1.0) * vec3f(scale, scale, 1.0);
                let mapped = bumped(vertex_normal, bump, instance, tangent_at(used, triangle, v, w));
                normal = select(normal, mapped, which == NORMAL);
                coat_normal = select(mapped, coat_normal, which == NORMAL);
            } else {
                multiply_factors(&material, which, texel);
            }
        }
    }
    let color = saturate(material.base_color);
    var shown = plain_material(normal * side, instance.flags & ALL_LAYERS);
    shown.color = color.rgb;
    shown.metallic = saturate(material.metallic);
    shown.roughness = saturate(material.roughness);
    shown.specular = saturate(material.specular);
    shown.transmission = select(0.0, transmission_of(material.flags), OF_FRAGMENTS);
    shown.reflectance = saturate(material.reflectance);
    if HAS_FINISHES {
        let factors = saturate(vec3f(material.sheen_roughness, material.clearcoat, material.clearcoat_roughness));
        shown.finish = Finish(saturate(material.sheen_color), factors.x, factors.y, factors.z, coat_normal * side);
        material.emission *= 1.0 - coat_share(shown.finish, towards_eye(placed.xyz));
    }
    let facing = outward * select(side, -side, OF_BACKS);
    let coverage = select(1.0, color.a, OF_FRAGMENTS && (material.flags & BLENDED) != 0u);
    var smooth_normal = facing;
    var bulge = 0.0;
    if !SHOWS_IRRADIANCE && !OF_BACKS {
        smooth_normal = vertex_normal * side;
        bulge = bulge_of(Facet(facet.edges, facing, facet.corner_normals * (winding * side)), w, lift);
    }
    let is_unlit = (material.flags & UNLIT) != 0u;
    return Surface(placed.xyz + facing * lift, facing, smooth_normal, bulge, w, side > 0.0, shown, coverage, material.emission, occlusion, is_unlit);
}
