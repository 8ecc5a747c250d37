// From an engine's own depth and normals to each pixel's receiver and material.

import package::lib::colors::radiance;
import package::lib::features::SHOWS_IRRADIANCE;
import package::lib::frame::{frame, pixel_size_at, receiver_index};
import package::lib::materials_out::store_material;
import package::lib::math::{greatest, unit_or, NONE};
import package::lib::packing::{pack_normal, plain_material};
import package::lib::receivers::{positions, PackedReceiver};

struct ExternalParams {
    // To a position relative to the eye.
    eye_from_clip: mat4x4f,
    empty_depth: f32,
    // The step between two depths of a fixed-point format, or 0.
    depth_step: f32,
    unsigned_normals: u32,
    has_albedo: u32,
}

@group(0) @binding(0) var<uniform> params: ExternalParams;
@group(0) @binding(0) var external_depth: texture_depth_2d;
@group(0) @binding(0) var external_normals: texture_2d<f32>;
@group(0) @binding(0) var external_albedo: texture_2d<f32>;

const FIRST_LAYER = 1u;

fn unprojected(pixel: vec2u, depth: f32) -> vec3f {
    let at = params.eye_from_clip * vec4f(2.0 * (vec2f(pixel) + 0.5) / vec2f(frame.size) - 1.0, depth, 1.0);
    return at.xyz / at.w;
}

@compute @workgroup_size(8, 8)
fn external_gbuffer(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let pixel = receiver_index(id.xy);
    let depth = textureLoad(external_depth, id.xy, 0);
    if depth == params.empty_depth {
        positions[pixel] = PackedReceiver(vec3f(0.0), NONE);
        radiance[pixel] = vec4f(0.0);
        return;
    }
    let stored = textureLoad(external_normals, id.xy, 0);
    let normal = unit_or(select(stored.xyz, 2.0 * stored.xyz - 1.0, params.unsigned_normals != 0u), -frame.forward);
    let seen = unprojected(id.xy, depth);
    let position = frame.eye + seen;
    // The point is lifted by what the depth's rounding and the rasteriser's snapping may have sunk it.
    let step = max(params.depth_step, 4e-7 * depth) * sign(0.5 - params.empty_depth);
    let rounding = abs(dot(normal, unprojected(id.xy, depth + step) - seen));
    let lift = rounding + 0.125 * pixel_size_at(position) + 4e-6 * greatest(abs(position) + abs(seen));
    var material = plain_material(normal, FIRST_LAYER);
    if params.has_albedo != 0u {
        let albedo = saturate(textureLoad(external_albedo, id.xy, 0));
        material.color = albedo.rgb;
        material.metallic = albedo.a;
        material.roughness = saturate(stored.a);
        material.specular = 1.0;
    }
    positions[pixel] = PackedReceiver(position + normal * lift, pack_normal(normal));
    store_material(id.xy, material, normal, 0.0);
    radiance[pixel] = vec4f(select(material.color * frame.ambient, vec3f(0.0), SHOWS_IRRADIANCE), 1.0);
}
