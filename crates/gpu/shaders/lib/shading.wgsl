// What one light adds to one receiver, however the two found each other.

import package::lib::brdf::{reflected, transmitted};
import package::lib::features::{OF_BACKS, SHOWS_IRRADIANCE};
import package::lib::frame::towards_eye;
import package::lib::light::{incident, Light};
import package::lib::lights::{cosine_on, weight_at};
import package::lib::packing::GBufferMaterial;
import package::lib::receivers::Receiver;

fn unshadowed(light: Light, receiver: Receiver, material: GBufferMaterial) -> vec3f {
    let arriving = incident(light, receiver.position);
    let lux = arriving.lux * weight_at(receiver, light, arriving);
    if SHOWS_IRRADIANCE {
        return lux * cosine_on(receiver.smooth_normal, arriving.towards);
    }
    if OF_BACKS {
        return lux * transmitted(material, towards_eye(receiver.position), arriving.towards);
    }
    return lux * reflected(material, receiver.smooth_normal, towards_eye(receiver.position), arriving.towards);
}
