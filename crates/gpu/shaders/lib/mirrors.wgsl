// Which surfaces show the scene along one ray. The twin of `mirror.rs` in `lampgrid-cpu`.

import package::lib::brdf::{coat_share, fresnel, schlick};
import package::lib::features::{HAS_FINISHES, REFLECTS};
import package::lib::packing::GBufferMaterial;

// A surface is a mirror up to the first roughness, and none from the second.
const MIRROR_ROUGHNESS = vec2f(0.15, 0.35);

struct Mirror {
    normal: vec3f,
    // What it shows of the luminance along its ray.
    weight: vec3f,
    // How much of the base's highlight that stands for, and of the coat's.
    shares: vec2f,
}

fn smoothness(roughness: f32) -> f32 {
    return f32(REFLECTS) * saturate((MIRROR_ROUGHNESS.y - roughness) / (MIRROR_ROUGHNESS.y - MIRROR_ROUGHNESS.x));
}

// That of the coat or of the base, whichever is the smoother.
fn mirror_of(material: GBufferMaterial, to_eye: vec3f) -> Mirror {
    let finish = material.finish;
    if HAS_FINISHES && finish.coat > 0.0 && finish.coat_roughness < material.roughness {
        let share = smoothness(finish.coat_roughness);
        return Mirror(finish.coat_normal, vec3f(coat_share(finish, to_eye) * share), vec2f(0.0, share));
    }
    let grazing = schlick(abs(dot(material.normal, to_eye)));
    let tint = mix(fresnel(material, grazing), mix(material.color, vec3f(1.0), grazing), material.metallic);
    return Mirror(material.normal, tint * smoothness(material.roughness), vec2f(smoothness(material.roughness), 0.0));
}
