// What one light adds to one receiver, however the two found each other.

import package::lib::brdf::{reflected, transmitted};
import package::lib::features::{OF_BACKS, SHOWS_IRRADIANCE};
import package::lib::highlight::area_luminance;
import package::lib::light::{incident, is_area, Light};
import package::lib::lights::{cosine_on, weight_at};
import package::lib::outline::area_irradiance;
import package::lib::packing::GBufferMaterial;
import package::lib::profile::profile_share;
import package::lib::receivers::Receiver;

fn unshadowed(light: Light, receiver: Receiver, material: GBufferMaterial) -> vec3f {
    let arriving = incident(light, receiver.position);
    let weight = weight_at(receiver, light, arriving) * profile_share(light, receiver.position);
    if is_area(light) {
        if SHOWS_IRRADIANCE {
            return weight * area_irradiance(light, receiver.position, receiver.smooth_normal);
        }
        return weight * area_luminance(light, receiver.position, material, receiver.smooth_normal, receiver.to_eye);
    }
    let lux = arriving.lux * weight;
    if SHOWS_IRRADIANCE {
        return lux * cosine_on(receiver.smooth_normal, arriving.towards);
    }
    if OF_BACKS {
        return lux * transmitted(material, receiver.to_eye, arriving.towards);
    }
    return lux * reflected(material, receiver.smooth_normal, receiver.to_eye, arriving.towards);
}
