// How much of an area light a receiver sees, ray by ray.

import package::lib::area_shadow::{cone_to_outline, share_seen, weight_along};
import package::lib::disc::{spiral_point, DISC_PATTERN, GOLDEN_TURN};
import package::lib::emitter::shadow_nearness;
import package::lib::light::{caster_layers, Light};
import package::lib::math::{greatest, Ray, NONE};
import package::lib::outline::{is_dark, next_outline, outline_irradiance, outlines_of};
import package::lib::receivers::{zenith_of, Receiver};
import package::lib::trace::{passage_along, Hit, Passage};

// Of `count` points on an outline. A lone one is the centre.
fn point_on_outline(index: u32, count: u32, is_round: bool) -> vec2f {
    let on_square = 2.0 * vec2f((f32(index) + 0.5) / f32(count), fract((f32(index) + 0.5) * GOLDEN_TURN)) - 1.0;
    return select(on_square * f32(count > 1u), spiral_point(index, count), is_round);
}

// Each outline gets a ray for every `lux_a_ray` that it may give, and at most `most_rays`.
fn area_by_rays(light: Light, receiver: Receiver, lux_a_ray: f32, most_rays: u32) -> Passage {
    var seen = vec3f(0.0);
    var all_light = vec3f(0.0);
    var occluder = Hit(0.0, NONE, NONE);
    var walk = outlines_of(light);
    while walk.next < walk.end {
        let outline = next_outline(light, receiver.position, shadow_nearness(light, receiver.position), &walk);
        if is_dark(outline) {
            continue;
        }
        let cone = cone_to_outline(outline, receiver, DISC_PATTERN);
        let zenith = zenith_of(receiver, cone.axis.direction);
        let lux = outline_irradiance(outline, zenith);
        let is_bright = greatest(lux) >= lux_a_ray * f32(most_rays);
        let count = select(u32(ceil(greatest(lux) / max(lux_a_ray, 1e-30))), most_rays, is_bright);
        var sums = vec4f(0.0);
        for (var index = 0u; index < count; index++) {
            let direction = cone.axis.direction + cone.radii * point_on_outline(index, count, outline.is_round);
            let weight = weight_along(direction, zenith);
            if weight > 0.0 {
                let passage = passage_along(Ray(cone.axis.origin, direction, cone.axis.length), caster_layers(light));
                sums += weight * vec4f(passage.light, 1.0);
                occluder = passage.occluder;
            }
        }
        if sums.w > 0.0 {
            seen += lux * sums.rgb / sums.w;
            all_light += lux;
        }
    }
    return Passage(occluder, share_seen(seen, all_light));
}
