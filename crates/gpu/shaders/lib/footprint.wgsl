// Where a pixel's ray meets a triangle, and what the pixel covers of its textures.

import package::lib::attributes::Vertex;
import package::lib::bank::Uvs;
import package::lib::bvh::{position_in_object, times, GpuInstance, Triangle};
import package::lib::frame::camera_ray;

// The corners' weights where a pixel's ray meets the triangle's plane, and how it faces it.
fn weights_at(pixel: vec2f, instance: GpuInstance, triangle: Triangle) -> vec4f {
    let ray = camera_ray(pixel);
    let origin = position_in_object(instance.object_from_world, ray.origin);
    let direction = times(instance.object_from_world, ray.direction);
    let ab = triangle.b - triangle.a;
    let ac = triangle.c - triangle.a;
    let swept = cross(origin - triangle.a, direction);
    let facing = -dot(cross(ab, ac), direction);
    let weights = select(vec2f(dot(ac, swept), -dot(ab, swept)) / facing, vec2f(0.0), abs(facing) < 1e-36);
    return vec4f(1.0 - weights.x - weights.y, weights, facing);
}

// The rasteriser snaps corners, so the ray may pass just outside the triangle.
fn within_triangle(weights: vec3f) -> vec3f {
    let inside = max(weights, vec3f(0.0));
    return inside / (inside.x + inside.y + inside.z);
}

fn uvs_at(pixel: vec2f, instance: GpuInstance, triangle: Triangle, v: array<Vertex, 3>) -> Uvs {
    let sets = mat3x4f(v[0].uvs, v[1].uvs, v[2].uvs);
    let weights = weights_at(pixel, instance, triangle).xyz;
    let along_x = weights_at(pixel + vec2f(1.0, 0.0), instance, triangle).xyz - weights;
    let along_y = weights_at(pixel + vec2f(0.0, 1.0), instance, triangle).xyz - weights;
    return Uvs(sets * within_triangle(weights), sets * along_x, sets * along_y);
}
