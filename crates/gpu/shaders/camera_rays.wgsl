// Finds each pixel's triangle with a ray.

import package::lib::bvh::PRESENT;
import package::lib::frame::{frame, camera_ray, receiver_index};
import package::lib::hits::triangle_ids;
import package::lib::trace::{trace, NEAREST_SOLID};

@compute @workgroup_size(8, 8)
fn camera_rays(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < frame.size) {
        let hit = trace(camera_ray(vec2f(id.xy)), 0.0, PRESENT, NEAREST_SOLID);
        triangle_ids[receiver_index(id.xy)] = vec2u(hit.instance, hit.triangle);
    }
}
