// What a material makes of the sky's light. The twin of `sky/shading.rs` in `lampgrid-cpu`.

import package::lib::brdf::{coat_share, fresnel, tint_of};
import package::lib::features::HAS_FINISHES;
import package::lib::math::{greatest, PI};
import package::lib::packing::GBufferMaterial;
import package::lib::sheen::sheen_albedo;
import package::lib::sky_light::{sky, blurred_image, lobe_of, sky_irradiance, Lobe};

// From 0 at the first of `ends` to 1 at the second.
fn ramp(ends: vec2f, value: f32) -> f32 {
    return saturate((value - ends.x) / (ends.y - ends.x));
}

fn has_coat(material: GBufferMaterial) -> bool {
    return HAS_FINISHES && material.finish.coat > 0.0;
}

fn has_sheen(material: GBufferMaterial) -> bool {
    return HAS_FINISHES && any(material.finish.sheen_color > vec3f(0.0));
}

// The normal of the coat or of the base, and in w its roughness.
fn sharpest_lobe(material: GBufferMaterial) -> vec4f {
    let coat = vec4f(material.finish.coat_normal, material.finish.coat_roughness);
    return select(vec4f(material.normal, material.roughness), coat, has_coat(material) && coat.w < material.roughness);
}

// Clear glass and polished metal need none.
fn needs_diffuse(material: GBufferMaterial) -> bool {
    let roughest = max(material.roughness, select(0.0, material.finish.coat_roughness, has_coat(material)));
    return max(material.transmission, material.metallic) < 1.0 || has_sheen(material) || roughest > sky.matt_gloss.x;
}

fn frosted_tint(material: GBufferMaterial) -> vec3f {
    return tint_of(material) * (material.roughness * material.roughness);
}

// The shadowed luminance that a white metal would show. `openness` is the ratio of a receiver's sums.
fn sky_highlight(lobe: Lobe, roughness: f32, openness: vec4f) -> vec3f {
    let open = mix(openness.www, openness.rgb, ramp(sky.matt_gloss, roughness));
    return blurred_image(lobe.center, roughness) * open * (sky.intensity * lobe.albedo);
}

fn sky_reflected(material: GBufferMaterial, to_eye: vec3f, openness: vec4f) -> vec3f {
    let matt = sky_irradiance(material.normal) * openness.rgb / PI;
    let lobe = lobe_of(material.normal, material.roughness, to_eye);
    let mirrored = sky_highlight(lobe, material.roughness, openness);
    let entering = (1.0 - material.transmission) * (1.0 - greatest(fresnel(material, lobe.diffuse_grazing)));
    let dielectric = material.color * entering * matt + fresnel(material, lobe.grazing) * mirrored;
    let metal = mix(material.color, vec3f(1.0), lobe.grazing) * mirrored;
    var light = mix(dielectric, metal, material.metallic);
    let finish = material.finish;
    if has_sheen(material) {
        let sheen = finish.sheen_color * sheen_albedo(finish.sheen_roughness, abs(dot(material.normal, to_eye)));
        light = light * (1.0 - greatest(sheen)) + sheen * matt;
    }
    if has_coat(material) {
        let varnish = sky_highlight(lobe_of(finish.coat_normal, finish.coat_roughness, to_eye), finish.coat_roughness, openness);
        light = mix(light, varnish, coat_share(finish, to_eye));
    }
    return light;
}

// What frosted glass scatters of the sky behind it. `openness` is that of its far side.
fn sky_transmitted(material: GBufferMaterial, to_eye: vec3f, openness: vec3f) -> vec3f {
    let lobe = lobe_of(material.normal, material.roughness, to_eye);
    let entering = 1.0 - greatest(fresnel(material, lobe.grazing));
    let behind = blurred_image(reflect(lobe.center, material.normal), material.roughness);
    return frosted_tint(material) * behind * openness * (sky.intensity * entering);
}
