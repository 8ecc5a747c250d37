// From each pixel's triangle to its point, its look, and the light that needs no shadow.

import package::lib::bounce::bounce_lux;
import package::lib::frame::{frame, has, pixel_index, BOUNCE, IRRADIANCE, NONE, PI, UNLIT};
import package::lib::gbuffer::{hits, looks, points, radiance, unlit, pack_look, pack_normal, Point};
import package::lib::scene::triangles;
import package::lib::surface::surface_at;

@compute @workgroup_size(8, 8)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let pixel = pixel_index(id.xy);
    let hit = hits[pixel];
    var point = Point(vec3f(0.0), NONE);
    var light = vec4f(0.0);
    var shown = vec4f(0.0);
    if hit.x != NONE {
        let surface = surface_at(vec2f(id.xy), hit.x, hit.y);
        var lux = vec3f(0.0);
        if has(BOUNCE) {
            lux = bounce_lux(hit.x, triangles[hit.y].source, surface.front, surface.weights);
        }
        point = Point(surface.position, pack_normal(surface.normal));
        looks[pixel] = pack_look(surface.look);
        if has(IRRADIANCE) {
            light = vec4f(lux, 1.0);
        } else if surface.is_unlit {
            light.a = 1.0;
            shown = vec4f(surface.look.color, 0.0);
            point.normal = NONE;
        } else {
            light = vec4f(surface.emission + surface.look.color * (frame.ambient * surface.occlusion + lux / PI), 1.0);
        }
    }
    points[pixel] = point;
    radiance[pixel] = light;
    if has(UNLIT) {
        unlit[pixel] = shown;
    }
}
