// Traces one ray from each smooth receiver, and once what it meets has been lit, adds that.

import package::lib::bvh::PRESENT;
import package::lib::colors::{radiance, unlit};
import package::lib::features::HAS_UNLIT;
import package::lib::frame::{frame, pixel_size_at, receiver_index};
import package::lib::hits::triangle_ids;
import package::lib::math::{greatest, Ray, NONE};
import package::lib::mirrors::mirror_of;
import package::lib::own_rays::store_ray;
import package::lib::receivers::{positions, material_at, ray_origin, receiver_at};
import package::lib::trace::{trace, NEAREST_SOLID};

@group(0) @binding(0) var<storage, read_write> mirror_weights: array<vec4f>;
@group(0) @binding(0) var<storage> mirrored_radiance: array<vec4f>;
@group(0) @binding(0) var<storage> mirrored_unlit: array<vec4f>;

// A ray that would dip under the triangle is raised to this cosine.
const LEAST_RISE = 0.02;

@compute @workgroup_size(8, 8)
fn reflection_rays(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let index = receiver_index(id.xy);
    var ids = vec2u(NONE);
    var weight = vec3f(0.0);
    if positions[index].normal != NONE {
        let receiver = receiver_at(id.xy);
        let mirror = mirror_of(material_at(id.xy), receiver.to_eye);
        weight = mirror.weight;
        if greatest(weight) > 0.0 {
            let mirrored = reflect(-receiver.to_eye, mirror.normal);
            let direction = normalize(mirrored + receiver.normal * max(LEAST_RISE - dot(receiver.normal, mirrored), 0.0));
            let origin = ray_origin(receiver, direction);
            let hit = trace(Ray(origin, direction, 1e30), 0.0, PRESENT, NEAREST_SOLID);
            ids = vec2u(hit.instance, hit.triangle);
            let spread = frame.pixel_size * f32(frame.orthographic == 0u);
            store_ray(id.xy, origin, direction, pixel_size_at(origin) + spread * hit.distance);
        }
    }
    triangle_ids[index] = ids;
    mirror_weights[index] = vec4f(weight, 0.0);
}

// A ray that meets nothing shows the ambient light. The sky's own passes show the sky.
@compute @workgroup_size(8, 8)
fn reflection_add(@builtin(global_invocation_id) id: vec3u) {
    let index = receiver_index(id.xy);
    if any(id.xy >= frame.size) || all(mirror_weights[index] == vec4f(0.0)) {
        return;
    }
    radiance[index] += mirror_weights[index] * select(vec4f(frame.ambient, 0.0), mirrored_radiance[index], mirrored_radiance[index].a > 0.0);
    if HAS_UNLIT {
        unlit[index] += mirror_weights[index] * mirrored_unlit[index];
    }
}
