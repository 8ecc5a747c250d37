// Lays blended surfaces over the solid ones, in exact order along each pixel's ray.

import package::lib::frame::{frame, camera_ray, has, pixel_index, NONE, UNLIT};
import package::lib::gbuffer::{hits, radiance, unlit};
import package::lib::light_at::light_at;
import package::lib::scene::PRESENT;
import package::lib::surface::surface_at;
import package::lib::trace::{distance_to_plane, trace, NEAREST_BLENDED};

// Any further layers are left out.
const MOST_LAYERS = 32u;

@compute @workgroup_size(8, 8)
fn blend(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let pixel = pixel_index(id.xy);
    var ray = camera_ray(vec2f(id.xy));
    if hits[pixel].x != NONE {
        // A little beyond, so that a decal in the plane of the solid surface is drawn.
        ray.length = distance_to_plane(ray, hits[pixel].x, hits[pixel].y) * (1.0 + 1e-5);
    }
    var lit = vec3f(0.0);
    var shown = vec3f(0.0);
    var through = 1.0;
    var after = 0.0;
    for (var layer = 0u; layer < MOST_LAYERS && through > 1e-3; layer++) {
        let hit = trace(ray, after, PRESENT, NEAREST_BLENDED);
        if hit.instance == NONE {
            break;
        }
        // Far enough on that the triangle across a shared edge does not count again.
        after = hit.distance * (1.0 + 4e-6);
        let surface = surface_at(vec2f(id.xy), hit.instance, hit.triangle);
        let share = through * surface.alpha;
        if surface.is_unlit {
            shown += share * surface.look.color;
        } else if share > 0.0 {
            let direct = light_at(surface.position, surface.normal, surface.look, -normalize(ray.direction));
            lit += share * (direct + surface.emission + surface.look.color * frame.ambient * surface.occlusion);
        }
        through -= share;
    }
    radiance[pixel] = vec4f(lit, 1.0 - through) + through * radiance[pixel];
    if has(UNLIT) {
        unlit[pixel] = vec4f(shown, 0.0) + through * unlit[pixel];
    }
}
