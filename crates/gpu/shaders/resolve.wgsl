// From the triangle of each pixel or fragment to its receiver, its material, and the light that needs no shadow.

import package::lib::bounce::bounce_lux;
import package::lib::brdf::{clear_tint, gloss_gain, see_through};
import package::lib::bvh::triangles;
import package::lib::colors::{radiance, unlit};
import package::lib::features::{HAS_BOUNCE, HAS_UNLIT, OF_BACKS, OF_FRAGMENTS, OF_RAYS, SHOWS_IRRADIANCE};
import package::lib::frame::{frame, receiver_index, towards_eye};
import package::lib::hits::{fragments, triangle_ids, ids_of, pixel_of};
import package::lib::materials_out::store_material;
import package::lib::math::{NONE, PI};
import package::lib::mirrors::mirror_of;
import package::lib::own_rays::look_along_ray;
import package::lib::packing::{pack_normal, pack_tint};
import package::lib::receivers::{positions, receiver_texel, PackedReceiver};
import package::lib::surface::surface_at;

@compute @workgroup_size(8, 8)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let index = receiver_index(id.xy);
    let ids = ids_of(triangle_ids[index]);
    var receiver = PackedReceiver(vec3f(0.0), NONE);
    var light = vec4f(0.0);
    var shown = vec4f(0.0);
    if ids.x != NONE {
        look_along_ray(id.xy);
        let surface = surface_at(pixel_of(id.xy), ids, receiver_texel(id.xy));
        let color = surface.material.color;
        var lux = vec3f(0.0);
        if HAS_BOUNCE {
            lux = bounce_lux(ids.x, triangles[ids.y].source, surface.front, surface.weights);
        }
        receiver = PackedReceiver(surface.position, pack_normal(surface.normal));
        store_material(id.xy, surface.material, surface.smooth_normal, surface.bulge);
        let coverage = surface.coverage;
        if OF_FRAGMENTS {
            fragments[index].see_through = pack_tint(see_through(surface.material, towards_eye(surface.position)));
        }
        if OF_BACKS && surface.material.transmission == 0.0 {
            receiver.normal = NONE;
        }
        if SHOWS_IRRADIANCE {
            // The sources of live bounce light start with their own exitance.
            light = vec4f(select(lux, PI * surface.emission, OF_RAYS), coverage);
        } else if surface.is_unlit || coverage == 0.0 {
            light.a = coverage;
            shown = vec4f(color, 0.0);
            receiver.normal = NONE;
        } else {
            let to_eye = towards_eye(surface.position);
            let mirrored = mirror_of(surface.material, to_eye).shares.x;
            let diffuse_color = color * (1.0 - surface.material.metallic * mirrored) - clear_tint(surface.material);
            light = vec4f(surface.emission + diffuse_color * (frame.ambient * surface.occlusion + lux / PI), coverage);
            if HAS_BOUNCE {
                light += vec4f(gloss_gain(surface.material, to_eye, mirrored) * lux / PI, 0.0);
            }
        }
    }
    positions[index] = receiver;
    radiance[index] = light;
    if HAS_UNLIT {
        unlit[index] = shown;
    }
}
