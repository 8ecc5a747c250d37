// glTF's metallic-roughness model: GGX with height-correlated masking over a Lambertian base, or over the
// thin, unbending glass of KHR_materials_transmission. The twin of `brdf.rs` in `lampgrid-cpu`.

import package::lib::features::HAS_FINISHES;
import package::lib::math::{greatest, unit_or, PI};
import package::lib::packing::{Finish, GBufferMaterial, PLAIN_REFLECTANCE};
import package::lib::sheen::{sheen_albedo, sheen_lobe};

// A mirror's highlight would be infinitely small and bright.
const LEAST_ALPHA = 2e-3;

// How far reflectance has risen from its value head on towards 1.
fn schlick(cosine: f32) -> f32 {
    let edge = 1.0 - saturate(cosine);
    return edge * edge * edge * edge * edge;
}

fn fresnel(material: GBufferMaterial, grazing: f32) -> vec3f {
    return material.specular * mix(material.reflectance, vec3f(1.0), grazing);
}

fn cosine_to_eye(normal: vec3f, to_eye: vec3f) -> f32 {
    return max(abs(dot(normal, to_eye)), 1e-4);
}

// π times the distribution of normals times Smith's visibility.
fn microfacet(normal: vec3f, roughness: f32, halfway: vec3f, to_eye: vec3f, lit: f32) -> f32 {
    let seen = cosine_to_eye(normal, to_eye);
    let alpha = max(roughness * roughness, LEAST_ALPHA);
    let alpha2 = alpha * alpha;
    // Through the sine, since 1 - cos² loses a narrow highlight to rounding.
    let off = cross(normal, halfway);
    let spread = mix(alpha2, 1.0, min(dot(off, off), 1.0));
    let masking = lit * sqrt(mix(seen * seen, 1.0, alpha2)) + seen * sqrt(mix(lit * lit, 1.0, alpha2));
    return 0.5 * alpha2 / (spread * spread * masking);
}

// The light's cosine over π. It fades out as the light sinks to the smooth normal's horizon, where a normal
// texture would still catch it (Chiang, Li and Burley 2019).
fn arriving_share(normal: vec3f, smooth_normal: vec3f, to_light: vec3f) -> f32 {
    let lit = max(dot(normal, to_light), 0.0);
    let ratio = saturate(dot(smooth_normal, to_light) / max(lit * dot(smooth_normal, normal), 1e-9));
    return lit * ratio * (1.0 + ratio * (1.0 - ratio)) / PI;
}

// π times the reflectance of all that lies under the coat.
fn under_coat(material: GBufferMaterial, halfway: vec3f, to_eye: vec3f, to_light: vec3f, highlight_share: f32) -> vec3f {
    let lit = max(dot(material.normal, to_light), 0.0);
    let highlight = highlight_share * microfacet(material.normal, material.roughness, halfway, to_eye, lit);
    let grazing = schlick(dot(to_eye, halfway));
    let mirrored = fresnel(material, grazing);
    let dielectric = material.color * ((1.0 - material.transmission) * (1.0 - greatest(mirrored))) + mirrored * highlight;
    let metal = mix(material.color, vec3f(1.0), grazing) * highlight;
    let bare = mix(dielectric, metal, material.metallic);
    let finish = material.finish;
    if !HAS_FINISHES || all(finish.sheen_color == vec3f(0.0)) {
        return bare;
    }
    let seen = cosine_to_eye(material.normal, to_eye);
    let passed = 1.0 - greatest(finish.sheen_color) * sheen_albedo(finish.sheen_roughness, min(seen, lit));
    return bare * passed + finish.sheen_color * sheen_lobe(finish.sheen_roughness, dot(material.normal, halfway), seen, lit);
}

// How much of what the eye sees is the coat, rather than what lies below.
fn coat_share(finish: Finish, to_eye: vec3f) -> f32 {
    return finish.coat * mix(PLAIN_REFLECTANCE, 1.0, schlick(abs(dot(finish.coat_normal, to_eye))));
}

// Luminance towards `to_eye` for each lux on a surface that faces the light.
fn reflected(material: GBufferMaterial, smooth_normal: vec3f, to_eye: vec3f, to_light: vec3f) -> vec3f {
    return reflected_in_part(material, smooth_normal, to_eye, to_light, vec2f(1.0));
}

// The same with only these shares of the base's highlight and of the coat's.
fn reflected_in_part(material: GBufferMaterial, smooth_normal: vec3f, to_eye: vec3f, to_light: vec3f, shares: vec2f) -> vec3f {
    let halfway = unit_or(to_eye + to_light, material.normal);
    let below = under_coat(material, halfway, to_eye, to_light, shares.x) * arriving_share(material.normal, smooth_normal, to_light);
    let finish = material.finish;
    if !HAS_FINISHES || finish.coat == 0.0 {
        return below;
    }
    let highlight = shares.y * microfacet(finish.coat_normal, finish.coat_roughness, halfway, to_eye, max(dot(finish.coat_normal, to_light), 0.0));
    return mix(below, vec3f(highlight * arriving_share(finish.coat_normal, smooth_normal, to_light)), coat_share(finish, to_eye));
}

fn tint_of(material: GBufferMaterial) -> vec3f {
    return material.color * (material.transmission * (1.0 - material.metallic));
}

// The same for a light behind the surface: the highlight of its mirror image, in the glass's tint.
fn transmitted(material: GBufferMaterial, to_eye: vec3f, to_light: vec3f) -> vec3f {
    let lit = -dot(material.normal, to_light);
    if lit <= 0.0 {
        return vec3f(0.0);
    }
    let halfway = unit_or(to_eye + reflect(to_light, material.normal), material.normal);
    let entering = 1.0 - greatest(fresnel(material, schlick(dot(to_eye, halfway))));
    return tint_of(material) * (entering * microfacet(material.normal, material.roughness, halfway, to_eye, lit) * lit / PI);
}

// What glass passes without scattering it. The rougher it is, the less that is.
fn clear_tint(material: GBufferMaterial) -> vec3f {
    return tint_of(material) * (1.0 - material.roughness * material.roughness);
}

// How much of what lies straight behind the surface the eye sees.
fn see_through(material: GBufferMaterial, to_eye: vec3f) -> vec3f {
    return clear_tint(material) * (1.0 - greatest(fresnel(material, schlick(abs(dot(to_eye, material.normal))))));
}

// What a dielectric's surface reflects of light that comes from all around.
fn wide_gloss(material: GBufferMaterial, normal: vec3f, to_eye: vec3f) -> vec3f {
    return fresnel(material, schlick(abs(dot(normal, to_eye))) * (1.0 - material.roughness));
}

// What that adds to its diffuse colour under bounce light. A ray stands for the share `mirrored` of it.
fn gloss_gain(material: GBufferMaterial, to_eye: vec3f, mirrored: f32) -> vec3f {
    let gloss = wide_gloss(material, material.normal, to_eye);
    let matt = material.color * (1.0 - material.metallic) - clear_tint(material);
    return gloss * ((1.0 - material.metallic) * (1.0 - mirrored)) - matt * greatest(gloss);
}
