// What live bounce light adds to a receiver.

import package::lib::brdf::{clear_tint, wide_gloss};
import package::lib::colors::radiance;
import package::lib::features::SHOWS_IRRADIANCE;
import package::lib::frame::receiver_index;
import package::lib::math::{greatest, PI};
import package::lib::mirrors::mirror_of;
import package::lib::receivers::{material_at, receiver_at};

// If light varies evenly with direction, a tilt of the normal changes the lux by this times the lean, and the
// luminance along a direction differs from the mean by the second.
const LUX_A_LEAN = 2.667;
const LUMINANCE_A_LEAN = 4.0;

// Weighted sums over patches.
struct Arriving {
    lux: vec3f,
    weight: f32,
    lean: vec3f,
    normal: vec3f,
}

fn add_bounce(at: vec2u, arriving: Arriving) {
    let receiver = receiver_at(at);
    let material = material_at(at);
    let normal = select(material.normal, receiver.normal, SHOWS_IRRADIANCE);
    var light = arriving.lux * max(1.0 + LUX_A_LEAN * dot(arriving.lean, normal - arriving.normal), 0.0);
    if !SHOWS_IRRADIANCE {
        // The rougher it is, the nearer to the normal is the middle of its highlight.
        let mirrored = mix(reflect(-receiver.to_eye, normal), normal, material.roughness);
        let glossy = arriving.lux * max(1.0 + LUMINANCE_A_LEAN * dot(arriving.lean, mirrored - arriving.normal), 0.0);
        let sheen = wide_gloss(material, normal, receiver.to_eye);
        let gloss = mix(sheen, material.color, material.metallic) * (1.0 - mirror_of(material, receiver.to_eye).shares.x);
        let matt = (material.color * (1.0 - material.metallic) - clear_tint(material)) * (1.0 - greatest(sheen));
        light = (matt * light + gloss * glossy) / PI;
    }
    radiance[receiver_index(at)] += vec4f(light, 0.0);
}
