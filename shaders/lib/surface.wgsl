// From a triangle that a pixel's ray meets to its position and material there.

import package::lib::frame::{camera_ray, greatest, has, unit_or, NONE, TEXTURES};
import package::lib::gbuffer::{Look, unpack_normal};
import package::lib::scene::{
    placements, triangles, materials, times, translation, vertex_of, vertex_color, Placement, Triangle, MIRRORED,
    UNLIT_MATERIAL,
};
import package::lib::texture::{Uvs, sample_texture, uv_vector};

// A position is lifted off its surface by this share of the coordinates that it was computed from,
// which is 16 roundings. So no ray meets the surface that it starts on, at any scale.
const LIFT = 2e-6;

struct Surface {
    position: vec3f,
    // The triangle's own, turned to the camera.
    normal: vec3f,
    weights: vec3f,
    front: bool,
    look: Look,
    alpha: f32,
    emission: vec3f,
    occlusion: f32,
    is_unlit: bool,
}

// The corners' weights where a pixel's ray meets the triangle's plane, and how it faces it.
fn weights_at(pixel: vec2f, placement: Placement, triangle: Triangle) -> vec4f {
    let ray = camera_ray(pixel);
    let origin = times(placement.object_from_world, ray.origin - translation(placement.object_from_world));
    let direction = times(placement.object_from_world, ray.direction);
    let ab = triangle.b - triangle.a;
    let ac = triangle.c - triangle.a;
    let swept = cross(origin - triangle.a, direction);
    let facing = -dot(cross(ab, ac), direction);
    let weights = select(vec2f(dot(ac, swept), -dot(ab, swept)) / facing, vec2f(0.0), abs(facing) < 1e-36);
    return vec4f(1.0 - weights.x - weights.y, weights, facing);
}

fn normal_to_world(placement: Placement, normal: vec3f) -> vec3f {
    let rows = placement.object_from_world;
    return rows[0].xyz * normal.x + rows[1].xyz * normal.y + rows[2].xyz * normal.z;
}

fn unpack_or_zero(code: u32) -> vec3f {
    return select(unpack_normal(code), vec3f(0.0), code == NONE);
}

fn surface_at(pixel: vec2f, instance: u32, index: u32) -> Surface {
    let placement = placements[instance];
    let triangle = triangles[index];
    let met = weights_at(pixel, placement, triangle);
    // The rasteriser snaps corners, so the ray may pass just outside the triangle.
    let inside = max(met.xyz, vec3f(0.0));
    let w = inside / (inside.x + inside.y + inside.z);
    let ab = triangle.b - triangle.a;
    let ac = triangle.c - triangle.a;
    let side = select(-1.0, 1.0, met.w > 0.0);
    let outward = unit_or(normal_to_world(placement, cross(ab, ac)), vec3f(0.0, 0.0, 1.0));
    let position = times(placement.world_from_object, triangle.a + ab * w.y + ac * w.z)
        + translation(placement.world_from_object);
    let extent = greatest(max(abs(triangle.a), max(abs(triangle.b), abs(triangle.c))));
    let lift = LIFT * (greatest(abs(position)) + placement.stretch * extent);

    let a = vertex_of(index, 0u);
    let b = vertex_of(index, 1u);
    let c = vertex_of(index, 2u);
    let blended = unpack_or_zero(a.normal) * w.x + unpack_or_zero(b.normal) * w.y + unpack_or_zero(c.normal) * w.z;
    var normal = unit_or(normal_to_world(placement, blended), outward);
    // Some files wind their triangles against their normals.
    normal *= select(1.0, -1.0, dot(normal, outward) < 0.0);

    let material = &materials[triangle.material];
    var color = (*material).base_color * (vertex_color(a) * w.x + vertex_color(b) * w.y + vertex_color(c) * w.z);
    var finish = vec2f((*material).roughness, (*material).metallic);
    var emission = (*material).emission;
    var occlusion = 1.0;
    if has(TEXTURES) {
        let sets = mat3x4f(a.uvs, b.uvs, c.uvs);
        let along_x = weights_at(pixel + vec2f(1.0, 0.0), placement, triangle).xyz - met.xyz;
        let along_y = weights_at(pixel + vec2f(0.0, 1.0), placement, triangle).xyz - met.xyz;
        let uvs = Uvs(sets * w, sets * along_x, sets * along_y);
        // One loop, so that the sampler is compiled once.
        for (var slot = 0u; slot < 5u; slot++) {
            let used = (*material).textures[slot];
            if used.size == 0u {
                continue;
            }
            let texel = sample_texture(used, uvs);
            if slot == 0u {
                color *= texel;
            } else if slot == 1u {
                finish *= texel.gb;
            } else if slot == 3u {
                occlusion = mix(1.0, texel.r, (*material).occlusion_strength);
            } else if slot == 4u {
                emission *= texel.rgb;
            } else {
                var tangent = unpack_or_zero(a.tangent) * w.x + unpack_or_zero(b.tangent) * w.y
                    + unpack_or_zero(c.tangent) * w.z;
                var reversed = (a.tangent & 1u) != 0u;
                if a.tangent == NONE {
                    // Along u; glTF's v runs down the picture, and its bitangent up.
                    let to_b = uv_vector(used, b.uvs - a.uvs);
                    let to_c = uv_vector(used, c.uvs - a.uvs);
                    reversed = to_b.x * to_c.y > to_c.x * to_b.y;
                    tangent = (ab * to_c.y - ac * to_b.y) * select(-1.0, 1.0, reversed);
                }
                tangent = times(placement.world_from_object, tangent);
                tangent = unit_or(tangent - normal * dot(normal, tangent), vec3f(0.0));
                let hand = select(1.0, -1.0, reversed != ((placement.flags & MIRRORED) != 0u));
                let bump = (2.0 * texel.xyz - 1.0) * vec3f(vec2f((*material).normal_scale), 1.0);
                normal = unit_or(tangent * bump.x + cross(normal, tangent) * (hand * bump.y) + normal * bump.z, normal);
            }
        }
    }
    finish = saturate(finish);
    color = saturate(color);
    let look = Look(normal * side, color.rgb, finish.y, finish.x, (*material).specular, placement.flags & 255u, 0.0);
    let is_unlit = ((*material).flags & UNLIT_MATERIAL) != 0u;
    let facing = outward * side;
    return Surface(position + facing * lift, facing, w, side > 0.0, look, color.a, emission, occlusion, is_unlit);
}
