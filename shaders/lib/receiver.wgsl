// What a source of shadows needs to know of a pixel.

import package::lib::frame::{has, REST};
import package::lib::gbuffer::{looks, points, unpack_normal};
import package::lib::light::{above_cutoff, above_floor, incident, Light};

struct Receiver {
    position: vec3f,
    normal: vec3f,
    layers: u32,
    floor: f32,
}

fn point_at(pixel: u32) -> Receiver {
    let look = looks[pixel].w;
    return Receiver(points[pixel].position, unpack_normal(points[pixel].normal), (look >> 8u) & 255u, bitcast<f32>(look & 0xffff0000u));
}

// Whether a light would reach the point if nothing stood between. Most lights of a cell fail this, at
// far less than the cost of a shadow.
fn faces(light: Light, point: Receiver) -> bool {
    let arriving = incident(light, point.position);
    var share = above_cutoff(light, arriving, point.normal);
    if has(REST) {
        share *= above_floor(light, arriving, point.floor);
    }
    return share > 0.0 && (light.flags & point.layers) != 0u;
}
