// Clear glass shows a light only as a highlight. Where the eye is far from that, the light needs no shadow test.

import package::lib::brdf::{cosine_to_eye, LEAST_ALPHA};
import package::lib::light::{is_directional, Light};
import package::lib::math::greatest;
import package::lib::packing::GBufferMaterial;
import package::lib::receivers::Receiver;

// Of what a white surface would show at the end of the light's range, were the light not faded out there.
const LEAST_GLINT = 0.008;

fn is_clear_glass(material: GBufferMaterial) -> bool {
    let is_bare = material.finish.coat == 0.0 && greatest(material.finish.sheen_color) == 0.0;
    return material.transmission == 1.0 && material.metallic == 0.0 && is_bare;
}

fn shows_nothing_of(light: Light, receiver: Receiver, material: GBufferMaterial) -> bool {
    let offset = light.position - receiver.position;
    let distance = length(offset);
    if !is_clear_glass(material) || is_directional(light) || distance <= light.radius {
        return false;
    }
    let is_far_side = dot(receiver.normal, receiver.to_eye) < 0.0;
    let peak = select(reflect(-receiver.to_eye, material.normal), -receiver.to_eye, is_far_side);
    let angle = acos(clamp(dot(peak, offset) / distance, -1.0, 1.0)) - asin(light.radius / distance);
    // So far from its peak, GGX is under α² ÷ (the eye's cosine · (1 − cos angle)²).
    let alpha = max(material.roughness * material.roughness, LEAST_ALPHA);
    let root_of_most = alpha * light.range / ((1.0 - cos(angle)) * (distance - light.radius));
    return angle > 0.0 && root_of_most * root_of_most < LEAST_GLINT * cosine_to_eye(material.normal, receiver.to_eye);
}
