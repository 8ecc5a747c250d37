// Finds each pixel's triangle with a ray.

import package::lib::bvh::PRESENT;
import package::lib::frame::{frame, camera_ray, receiver_index};
import package::lib::hits::{triangle_ids, VEILED};
import package::lib::trace::{nearest_veil, trace, DECAL_SLACK, NEAREST_SOLID};

@compute @workgroup_size(8, 8)
fn camera_rays(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < frame.size) {
        let hit = trace(camera_ray(vec2f(id.xy)), 0.0, PRESENT, NEAREST_SOLID);
        let is_veiled = nearest_veil <= hit.distance * (1.0 + 2.0 * DECAL_SLACK);
        triangle_ids[receiver_index(id.xy)] = vec2u(hit.instance, (hit.triangle & ~VEILED) | select(0u, VEILED, is_veiled));
    }
}
