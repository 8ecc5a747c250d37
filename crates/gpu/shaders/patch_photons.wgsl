// A lamp beside a wall makes a spot that is too small and bright for links to find. So the nearest lights shoot
// photons, which lie densest in just such spots, and each patch gathers some of them.

import package::lib::bvh::{instances, PRESENT};
import package::lib::hits::triangle_ids;
import package::lib::landing::{floating, land};
import package::lib::light::{caster_layers, incident};
import package::lib::lights::lights;
import package::lib::links::{phase_of, photon_share, photon_start, spiral_step, PHASES, PHOTONS_A_PHASE};
import package::lib::math::{greatest, item_index, Ray, NONE, PI};
import package::lib::outline::axes_across;
import package::lib::own_rays::store_ray;
import package::lib::patches::{cache, patches, photon_lux, photons, is_seated, normal_of, Photon, REFRESH_FRAMES, UNLINKED};
import package::lib::profile::{outer_cosine, profile_share};
import package::lib::receivers::material_at;
import package::lib::source_samples::{first_photon, place_of_receiver};
import package::lib::trace::passage_along;

// A photon that would give a patch less than this share of its light is not worth a ray.
const LEAST_SHARE = 0.003;

// Photons are numbered phase by phase, and take turns at the lights.
@compute @workgroup_size(64)
fn photon_shoot(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    let shooters = max(cache.shooter_count, 1u);
    let shooter = index / PHASES % shooters;
    let turn = index / PHASES / shooters;
    let turns = PHOTONS_A_PHASE / shooters;
    var ids = vec2u(NONE);
    var photon: Photon;
    if shooter < cache.shooter_count && turn < turns {
        let light = lights[cache.shooter_ids[shooter / 4u][shooter % 4u]];
        let step = spiral_step(turn, turns, index % PHASES);
        let cosine = mix(1.0, outer_cosine(light), step.z);
        let direction = axes_across(light.direction) * step.xy * sqrt(max(1.0 - cosine * cosine, 0.0)) + light.direction * cosine;
        let landing = land(Ray(light.position, direction, light.range), caster_layers(light));
        if landing.instance != NONE && (instances[landing.instance].flags & light.flags & 0xffu) != 0u {
            let solid_angle = 2.0 * PI * (1.0 - outer_cosine(light)) / f32(turns * PHASES);
            let lux = incident(light, landing.position).lux * profile_share(light, landing.position);
            let passed = passage_along(Ray(light.position, direction, 0.999 * landing.distance), caster_layers(light)).light;
            let lumens = lux * passed * (landing.distance * landing.distance * solid_angle);
            photon = Photon(floating(landing, landing.distance), photon_start(landing.position), landing.normal, lumens);
            ids = vec2u(landing.instance, landing.triangle);
            store_ray(place_of_receiver(first_photon() + index), light.position, direction, landing.distance * sqrt(solid_angle));
        }
    }
    triangle_ids[first_photon() + index] = ids;
    photons[index] = photon;
}

@compute @workgroup_size(64)
fn photon_reflect(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    photons[index].lumens *= material_at(place_of_receiver(first_photon() + index)).color;
}

fn lux_from(photon: Photon, slot: u32) -> vec3f {
    let path = photon.position - patches[slot].position;
    let squared = max(dot(path, path), 1e-18);
    let form = max(dot(normal_of(slot), path), 0.0) * max(-dot(photon.normal, path), 0.0) / (PI * squared * squared);
    let lux = photon.lumens * (f32(PHASES) * form * photon_share(sqrt(squared), photon.start));
    if greatest(lux) * f32(PHOTONS_A_PHASE) <= LEAST_SHARE * greatest(patches[slot].lux) {
        return vec3f(0.0);
    }
    return lux * passage_along(Ray(patches[slot].position, path, 1.0), PRESENT).light;
}

// An invocation has one patch, and the photons of one frame of a refresh.
@compute @workgroup_size(64)
fn photon_gather(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id) % (2u * cache.slots);
    let part = item_index(id) / (2u * cache.slots);
    if is_seated(slot) && (patches[slot].state == UNLINKED || cache.now % REFRESH_FRAMES == part) {
        var lux = vec3f(0.0);
        for (var turn = part; turn < PHOTONS_A_PHASE * u32(cache.shooter_count > 0u); turn += REFRESH_FRAMES) {
            lux += lux_from(photons[turn * PHASES + phase_of(slot)], slot);
        }
        photon_lux[REFRESH_FRAMES * slot + part] = vec4f(min(lux, vec3f(1e30)), 0.0);
    }
}
