// Shadowed light at any position, on a surface or not: for blended surfaces, particles and fog.

import package::lib::brdf::reflected;
import package::lib::frame::{has, NONE, SHADOWS};
import package::lib::gbuffer::Look;
import package::lib::light::{lights, above_cutoff, incident, CASTS_SHADOW};
import package::lib::light_tree::{lights_at, next_light};
import package::lib::trace::traced_share;

// The luminance that leaves `position` towards `to_eye`. With a `normal` of zero there is no surface,
// and the result is the lux that arrive from all sides together.
fn light_at(position: vec3f, normal: vec3f, look: Look, to_eye: vec3f) -> vec3f {
    let in_air = all(normal == vec3f(0.0));
    var sum = vec3f(0.0);
    var search = lights_at(position);
    for (var id = next_light(&search); id != NONE; id = next_light(&search)) {
        let light = lights[id];
        let arriving = incident(light, position);
        var share = above_cutoff(light, arriving, select(normal, arriving.towards, in_air));
        if share <= 0.0 || (light.flags & look.layers) == 0u {
            continue;
        }
        if has(SHADOWS) && (light.flags & CASTS_SHADOW) != 0u {
            share *= traced_share(light, position, arriving);
        }
        sum += arriving.lux * share * select(reflected(look, normal, to_eye, arriving.towards), vec3f(1.0), in_air);
    }
    return sum;
}
