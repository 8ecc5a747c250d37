// From an engine's own depth and normals to each pixel's point and look.

import package::lib::frame::{frame, greatest, has, pixel_index, pixel_size_at, unit_or, IRRADIANCE, NONE};
import package::lib::gbuffer::{looks, points, radiance, pack_look, pack_normal, Look, Point};

struct Import {
    // To a position relative to the eye.
    eye_from_clip: mat4x4f,
    empty_depth: f32,
    // The step between two depths of a fixed-point format, or 0.
    depth_step: f32,
    unsigned_normals: u32,
    has_albedo: u32,
}

var<immediate> job: Import;
@group(0) @binding(0) var given_depth: texture_depth_2d;
@group(0) @binding(0) var given_normals: texture_2d<f32>;
@group(0) @binding(0) var given_albedo: texture_2d<f32>;

fn unprojected(pixel: vec2u, depth: f32) -> vec3f {
    let at = job.eye_from_clip * vec4f(2.0 * (vec2f(pixel) + 0.5) / vec2f(frame.size) - 1.0, depth, 1.0);
    return at.xyz / at.w;
}

@compute @workgroup_size(8, 8)
fn import_surfaces(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let pixel = pixel_index(id.xy);
    let depth = textureLoad(given_depth, id.xy, 0);
    if depth == job.empty_depth {
        points[pixel] = Point(vec3f(0.0), NONE);
        radiance[pixel] = vec4f(0.0);
        return;
    }
    let given = textureLoad(given_normals, id.xy, 0);
    let normal = unit_or(select(given.xyz, 2.0 * given.xyz - 1.0, job.unsigned_normals != 0u), -frame.forward);
    let seen = unprojected(id.xy, depth);
    let position = frame.eye + seen;
    // The point is lifted by what the depth's rounding and the rasteriser's snapping may have sunk it.
    let step = max(job.depth_step, 4e-7 * depth) * sign(0.5 - job.empty_depth);
    let rounding = abs(dot(normal, unprojected(id.xy, depth + step) - seen));
    let lift = rounding + 0.125 * pixel_size_at(position) + 4e-6 * greatest(abs(position) + abs(seen));
    var look = Look(normal, vec3f(1.0), 0.0, 1.0, 0.0, 1u, 0.0);
    if job.has_albedo != 0u {
        let albedo = saturate(textureLoad(given_albedo, id.xy, 0));
        look = Look(normal, albedo.rgb, albedo.a, saturate(given.a), 1.0, 1u, 0.0);
    }
    points[pixel] = Point(position + normal * lift, pack_normal(normal));
    looks[pixel] = pack_look(look);
    radiance[pixel] = vec4f(select(look.color * frame.ambient, vec3f(0.0), has(IRRADIANCE)), 1.0);
}
