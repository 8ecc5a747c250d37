// The tests of one light from one receiver, by a ray or by a cone, with the occluder cache before and after.

import package::lib::area_rays::area_by_rays;
import package::lib::area_shadow::{cone_to_outline, takes_one_cone, trace_area};
import package::lib::cone::{cone_in, covers_disc, is_solid, length_of, project, ConePassage, UNLIMITED_STEPS};
import package::lib::cut_cone::trace_cone_in_tile;
import package::lib::disc::{samples_in, DISC_PATTERN, SQUARE_PATTERN};
import package::lib::features::IS_FAST;
import package::lib::frame::frame;
import package::lib::light::{caster_layers, cone_to, incident, is_area, Cone};
import package::lib::lights::{lights, cutoff_of, origin_towards, ray_to, strength_at};
import package::lib::math::Ray;
import package::lib::occluder_cache::{cache_occluder, cached_instance, cached_triangle, is_current, occluder_texel, occludes};
import package::lib::outline::{coarsest_outline, is_emitter};
import package::lib::reach_pass::{add_visibility, light_in_slot, tile_of, Task};
import package::lib::receivers::zenith_of;
import package::lib::trace::passage_along;

// Each ray to an emitter stands for so many cut-offs, or for more where that would take too many.
const STRENGTH_A_RAY = 1.0;
const STRENGTH_A_FAST_RAY = 4.0;
const MOST_EMITTER_RAYS = 24u;

fn ray_of(task: Task, light: u32) -> Ray {
    return ray_to(lights[light], task.receiver);
}

// For an area light, it goes round the whole.
fn cone_of(task: Task, light: u32) -> Cone {
    if is_area(lights[light]) {
        let outline = coarsest_outline(lights[light], task.receiver.position);
        return cone_to_outline(outline, task.receiver, select(SQUARE_PATTERN, DISC_PATTERN, outline.is_round));
    }
    let apex = origin_towards(lights[light], task.receiver);
    return cone_to(lights[light], apex, incident(lights[light], apex));
}

fn takes_many_cones(task: Task, light: u32) -> bool {
    return is_area(lights[light]) && !takes_one_cone(lights[light], task.receiver.position);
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
    let covers = covers_disc(project(triangle, cone_in(instance, cone), length_of(cone)));
    return covers && is_solid(triangle) && !takes_many_cones(task, light);
}

fn visibility_by_ray(task: Task, light: u32) -> vec3f {
    let passage = passage_along(ray_of(task, light), caster_layers(lights[light]));
    cache_occluder(occluder_texel(task.at, light), passage.occluder.instance, passage.occluder.triangle);
    return passage.light;
}

// An emitter gets a few, and any other light one.
fn visibility_by_few_rays(task: Task, light: u32) -> vec3f {
    if !is_area(lights[light]) || !is_emitter(lights[light]) {
        return visibility_by_ray(task, light);
    }
    let least_a_ray = select(STRENGTH_A_RAY, STRENGTH_A_FAST_RAY, IS_FAST);
    let strength_a_ray = max(least_a_ray, strength_at(task.receiver, lights[light]) / f32(MOST_EMITTER_RAYS));
    let passage = area_by_rays(lights[light], task.receiver, strength_a_ray * cutoff_of(lights[light]), MOST_EMITTER_RAYS);
    cache_occluder(occluder_texel(task.at, light), passage.occluder.instance, passage.occluder.triangle);
    return passage.light;
}

fn trace_to(task: Task, light: u32, most_steps: i32) -> ConePassage {
    if is_area(lights[light]) {
        // Neither a second try nor one ray would do better for a light that looks wide.
        return trace_area(lights[light], task.receiver, select(most_steps, UNLIMITED_STEPS, takes_many_cones(task, light)));
    }
    let cone = cone_of(task, light);
    return trace_cone_in_tile(tile_of(task), light, cone, samples_in(horizon_of(task, cone)), most_steps);
}

// Writes the slot, if that many steps are enough, and says whether they were.
fn add_cone(task: Task, slot: u32, most_steps: i32) -> bool {
    let light = light_in_slot(task, slot);
    let traced = trace_to(task, light, most_steps);
    if traced.is_finished {
        cache_occluder(occluder_texel(task.at, light), traced.passage.occluder.instance, traced.passage.occluder.triangle);
        add_visibility(task, slot, traced.passage.light);
    }
    return traced.is_finished;
}
