// Gives the sources their direct light, by making receivers of them.

import package::lib::colors::radiance;
import package::lib::frame::{frame, receiver_index};
import package::lib::hits::triangle_ids;
import package::lib::landing::walk;
import package::lib::lights::lights;
import package::lib::links::axes_of;
import package::lib::math::{item_index, NONE, TILE_SIDE};
import package::lib::own_rays::store_ray;
import package::lib::patches::{cache, patches, sources, is_seated, size_of, Source};
import package::lib::reach_pass::{params, light_in_slot, stored_visibility, task_at};
import package::lib::receivers::{positions, material_at};
import package::lib::shading::unshadowed;
import package::lib::source_samples::{first_photon, place_of_receiver, SOURCE_SAMPLES};

// Of each sample, the part of its exitance that comes from lights which shoot photons.
@group(0) @binding(0) var<storage, read_write> shot_light: array<vec4f>;

// A closed room that reflected everything would never settle.
const MOST_REFLECTANCE = 0.95;
// The first sample's place in sizes; the others are turned by quarters.
const SAMPLE_PLACE = vec2f(0.375, 0.125);

@compute @workgroup_size(64)
fn source_sample(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    let slot = cache.slots + index / SOURCE_SAMPLES;
    if index >= first_photon() {
        return;
    }
    var ids = vec2u(NONE);
    if is_seated(slot) {
        let axes = axes_of(slot);
        let turned = select(SAMPLE_PLACE, vec2f(-SAMPLE_PLACE.y, SAMPLE_PLACE.x), index % 2u == 1u);
        let place = vec3f(select(turned, -turned, index % 4u >= 2u), 0.0) * size_of(slot);
        let landing = walk(patches[slot].position, axes[2], patches[slot].position + axes * place, size_of(slot));
        ids = vec2u(landing.instance, landing.triangle);
        store_ray(place_of_receiver(index), landing.position + landing.normal * size_of(slot), -landing.normal, 0.5 * size_of(slot));
    }
    triangle_ids[index] = ids;
}

fn is_shooter(light: u32) -> bool {
    return any(cache.shooter_ids[0] == vec4u(light)) || any(cache.shooter_ids[1] == vec4u(light));
}

// A sample's radiance comes with its emission, and becomes its exitance.
@compute @workgroup_size(8, 8)
fn source_shade(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy + vec2u(0u, TILE_SIDE * params.first_row);
    let index = receiver_index(at);
    if any(at >= frame.size) || positions[index].normal == NONE {
        return;
    }
    let task = task_at(at, 0u);
    let material = material_at(at);
    var lux = vec3f(0.0);
    var shot = vec3f(0.0);
    for (var slot = 0u; slot < min(task.list_length, task.end_slot); slot++) {
        let visibility = stored_visibility(task, slot);
        if any(visibility > vec3f(0.0)) {
            let term = visibility * unshadowed(lights[light_in_slot(task, slot)], task.receiver, material);
            lux += term;
            shot += term * f32(is_shooter(light_in_slot(task, slot)));
        }
    }
    let reflectance = min(material.color, vec3f(MOST_REFLECTANCE));
    radiance[index] = vec4f(min(reflectance * lux + radiance[index].rgb * f32(cache.emits), vec3f(1e30)), 1.0);
    shot_light[index] = vec4f(min(reflectance * shot, vec3f(1e30)), 0.0);
}

@compute @workgroup_size(64)
fn source_collect(@builtin(global_invocation_id) id: vec3u) {
    let source = item_index(id);
    if source >= cache.slots || !is_seated(cache.slots + source) {
        return;
    }
    var direct = vec4f(0.0);
    var shot = vec3f(0.0);
    var reflectance = vec3f(0.0);
    for (var index = SOURCE_SAMPLES * source; index < SOURCE_SAMPLES * (source + 1u); index++) {
        if positions[index].normal != NONE {
            direct += radiance[index];
            shot += shot_light[index].rgb;
            reflectance += min(material_at(place_of_receiver(index)).color, vec3f(MOST_REFLECTANCE));
        }
    }
    let each = 1.0 / max(direct.w, 1.0);
    let exitance = direct.rgb + reflectance * patches[cache.slots + source].lux;
    sources[source] = Source(exitance * each, sources[source].stamp, shot * each, direct.rgb * each, reflectance * each);
}
