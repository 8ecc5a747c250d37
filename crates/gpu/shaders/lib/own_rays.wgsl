// For receivers that are seen along rays of their own, rather than by the camera. The rays follow the ids of their
// triangles in one buffer, since `resolve` has no binding to spare.

import package::lib::features::OF_RAYS;
import package::lib::frame::{frame, own_ray, receiver_index, OwnRay};
import package::lib::hits::triangle_ids;

const PAIRS_A_RAY = 4u;

fn first_pair(at: vec2u) -> u32 {
    return frame.size.x * frame.size.y + PAIRS_A_RAY * receiver_index(at);
}

// Textures are filtered over `width`.
fn store_ray(at: vec2u, origin: vec3f, direction: vec3f, width: f32) {
    let pairs = transpose(mat2x4f(vec4f(origin, width), vec4f(direction, 0.0)));
    for (var pair = 0u; pair < PAIRS_A_RAY; pair++) {
        triangle_ids[first_pair(at) + pair] = bitcast<vec2u>(pairs[pair]);
    }
}

// From here on, `camera_ray` and `towards_eye` are those of this receiver.
fn look_along_ray(at: vec2u) {
    if OF_RAYS {
        var pairs: mat4x2f;
        for (var pair = 0u; pair < PAIRS_A_RAY; pair++) {
            pairs[pair] = bitcast<vec2f>(triangle_ids[first_pair(at) + pair]);
        }
        let ray = transpose(pairs);
        own_ray = OwnRay(ray[0].xyz, ray[0].w, ray[1].xyz);
    }
}
