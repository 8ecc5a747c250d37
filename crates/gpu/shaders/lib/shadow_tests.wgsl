// The tests of one light from one receiver, by a ray or by a cone, with the occluder cache before and after.

import package::lib::cone::{cone_in, covers_disc, is_solid, length_of, project, trace_cone};
import package::lib::disc::samples_in;
import package::lib::frame::frame;
import package::lib::light::{caster_layers, cone_to, incident, Cone};
import package::lib::lights::{lights, origin_towards, ray_to};
import package::lib::math::Ray;
import package::lib::occluder_cache::{cache_occluder, cached_instance, cached_triangle, is_current, occluder_texel, occludes};
import package::lib::reach_pass::{add_visibility, light_in_slot, Task};
import package::lib::receivers::zenith_of;
import package::lib::trace::passage_along;

fn ray_of(task: Task, light: u32) -> Ray {
    return ray_to(lights[light], task.receiver);
}

fn cone_of(task: Task, light: u32) -> Cone {
    let apex = origin_towards(lights[light], task.receiver);
    return cone_to(lights[light], apex, incident(lights[light], apex));
}

// The half-plane of the disc that is above the receiver's horizon, which is all that counts. With no normal that is all.
fn horizon_of(task: Task, cone: Cone) -> vec3f {
    let normal = zenith_of(task.receiver, cone.axis.direction);
    return vec3f(normal * cone.radii, dot(normal, cone.axis.direction) + f32(all(normal == vec3f(0.0))));
}

fn cache_blocks_ray(task: Task, light: u32) -> bool {
    let texel = occluder_texel(task.at, light);
    let instance = cached_instance(texel);
    let triangle = cached_triangle(texel);
    return instance < frame.instances && occludes(instance, triangle, ray_of(task, light), caster_layers(lights[light]));
}

fn cache_blocks_cone(task: Task, light: u32) -> bool {
    let texel = occluder_texel(task.at, light);
    let instance = cached_instance(texel);
    let triangle = cached_triangle(texel);
    if instance >= frame.instances || !is_current(instance, triangle, caster_layers(lights[light])) {
        return false;
    }
    let cone = cone_of(task, light);
    return covers_disc(project(triangle, cone_in(instance, cone), length_of(cone))) && is_solid(triangle);
}

fn visibility_by_ray(task: Task, light: u32) -> vec3f {
    let passage = passage_along(ray_of(task, light), caster_layers(lights[light]));
    cache_occluder(occluder_texel(task.at, light), passage.occluder.instance, passage.occluder.triangle);
    return passage.light;
}

// Writes the slot, if that many steps are enough, and says whether they were.
fn add_cone(task: Task, slot: u32, most_steps: i32) -> bool {
    let light = light_in_slot(task, slot);
    let cone = cone_of(task, light);
    let traced = trace_cone(cone, caster_layers(lights[light]), samples_in(horizon_of(task, cone)), most_steps);
    if traced.is_finished {
        cache_occluder(occluder_texel(task.at, light), traced.passage.occluder.instance, traced.passage.occluder.triangle);
        add_visibility(task, slot, traced.passage.light);
    }
    return traced.is_finished;
}
