// Where the rays of bounce light meet a surface, and how a patch finds its seat.

import package::lib::bvh::{instances, triangles, normal_to_world, PRESENT};
import package::lib::math::{greatest, unit_or, Ray, NONE};
import package::lib::trace::{trace, ANY_UNCUT_CASTER, NEAREST_CASTER};

// The cosine between the normals at the two ends of a walk.
const LEAST_LIKENESS_AFTER_A_WALK = 0.97;
// In patch sizes: how high a walk goes, and how far a seat floats.
const WALK_HEIGHT = 0.3;
const FLOAT = 1e-3;

struct Landing {
    position: vec3f,
    // NONE if the ray met nothing.
    instance: u32,
    // Turned to the ray.
    normal: vec3f,
    triangle: u32,
    distance: f32,
}

fn facing_normal(instance: u32, triangle: u32, towards: vec3f) -> vec3f {
    let corners = triangles[triangle];
    let normal = unit_or(normal_to_world(instances[instance], cross(corners.b - corners.a, corners.c - corners.a)), towards);
    return select(-normal, normal, dot(normal, towards) >= 0.0);
}

// Either side of whatever casts a shadow on those layers counts. The ray's direction is a unit vector.
fn land(ray: Ray, layers: u32) -> Landing {
    let hit = trace(ray, 0.0, layers, NEAREST_CASTER);
    if hit.instance == NONE {
        return Landing(vec3f(0.0), NONE, vec3f(0.0), NONE, ray.length);
    }
    let normal = facing_normal(hit.instance, hit.triangle, -ray.direction);
    return Landing(ray.origin + ray.direction * hit.distance, hit.instance, normal, hit.triangle, hit.distance);
}

// Clear of the surface, for a patch of that size.
fn floating(landing: Landing, size: f32) -> vec3f {
    return landing.position + landing.normal * max(FLOAT * size, 4e-6 * greatest(abs(landing.position)));
}

// The surface as near to `goal` as a walk from `start` can get, with no wall between. It tries the whole way,
// half of it, and none.
fn walk(start: vec3f, normal: vec3f, goal: vec3f, size: f32) -> Landing {
    var end: Landing;
    for (var halves = 2; halves >= 0; halves--) {
        let share = 0.5 * f32(halves);
        let height = size * max(WALK_HEIGHT * share, FLOAT);
        let above = mix(start, goal, share) + normal * height;
        if halves == 0 || trace(Ray(start, above - start, 1.0), 0.0, PRESENT, ANY_UNCUT_CASTER).instance == NONE {
            end = land(Ray(above, -normal, height + WALK_HEIGHT * size), PRESENT);
            if dot(end.normal, normal) >= select(LEAST_LIKENESS_AFTER_A_WALK, 0.3, halves == 0) {
                return end;
            }
        }
    }
    return Landing(start, NONE, normal, NONE, 0.0);
}
