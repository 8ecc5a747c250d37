// What one light adds to one pixel, however the two found each other.

import package::lib::brdf::reflected;
import package::lib::frame::{has, towards_eye, IRRADIANCE, REST};
import package::lib::gbuffer::Look;
import package::lib::light::{above_cutoff, above_floor, incident, Light};

fn unshadowed(light: Light, position: vec3f, normal: vec3f, look: Look) -> vec3f {
    let arriving = incident(light, position);
    var share = above_cutoff(light, arriving, normal);
    if has(REST) {
        share *= above_floor(light, arriving, look.floor);
    }
    if has(IRRADIANCE) {
        return arriving.lux * (share * dot(normal, arriving.towards));
    }
    return arriving.lux * share * reflected(look, normal, towards_eye(position), arriving.towards);
}
