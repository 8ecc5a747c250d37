// glTF's metallic-roughness model: GGX with height-correlated masking over a Lambertian base, or over the
// thin, unbending glass of KHR_materials_transmission. The twin of `brdf.rs` in `lampgrid-cpu`.

import package::lib::math::{PI, unit_or};
import package::lib::packing::GBufferMaterial;

const DIELECTRIC_REFLECTANCE = 0.04;
// A mirror's highlight would be infinitely small and bright.
const LEAST_ALPHA = 2e-3;

// How far reflectance has risen from its value head on towards 1.
fn schlick(cosine: f32) -> f32 {
    let edge = 1.0 - saturate(cosine);
    return edge * edge * edge * edge * edge;
}

fn fresnel(material: GBufferMaterial, grazing: f32) -> f32 {
    return material.specular * mix(DIELECTRIC_REFLECTANCE, 1.0, grazing);
}

// π times the distribution of normals times Smith's visibility.
fn microfacet(material: GBufferMaterial, halfway: vec3f, to_eye: vec3f, lit: f32) -> f32 {
    let seen = max(abs(dot(material.normal, to_eye)), 1e-4);
    let alpha = max(material.roughness * material.roughness, LEAST_ALPHA);
    let alpha2 = alpha * alpha;
    // Through the sine, since 1 - cos² loses a narrow highlight to rounding.
    let off = cross(material.normal, halfway);
    let spread = mix(alpha2, 1.0, min(dot(off, off), 1.0));
    let masking = lit * sqrt(mix(seen * seen, 1.0, alpha2)) + seen * sqrt(mix(lit * lit, 1.0, alpha2));
    return 0.5 * alpha2 / (spread * spread * masking);
}

// Luminance towards `to_eye` for each lux on a surface that faces the light.
fn reflected(material: GBufferMaterial, flat_normal: vec3f, to_eye: vec3f, to_light: vec3f) -> vec3f {
    let lit = dot(material.normal, to_light);
    if lit <= 0.0 {
        return vec3f(0.0);
    }
    let halfway = unit_or(to_eye + to_light, material.normal);
    let highlight = microfacet(material, halfway, to_eye, lit);
    let grazing = schlick(dot(to_eye, halfway));
    let dielectric = mix(material.color * (1.0 - material.transmission), vec3f(highlight), fresnel(material, grazing));
    let metal = mix(material.color, vec3f(1.0), grazing) * highlight;

    // A smooth normal still faces a light that its flat triangle has turned from. This rounds the
    // step off (Chiang, Li and Burley 2019), and is 1 where the two normals agree.
    let ratio = saturate(dot(flat_normal, to_light) / max(lit * dot(flat_normal, material.normal), 1e-9));
    let terminator = ratio * (1.0 + ratio * (1.0 - ratio));
    return mix(dielectric, metal, material.metallic) * (lit * terminator / PI);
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
    let entering = 1.0 - fresnel(material, schlick(dot(to_eye, halfway)));
    return tint_of(material) * (entering * microfacet(material, halfway, to_eye, lit) * lit / PI);
}

// What glass passes without scattering it. The rougher it is, the less that is.
fn clear_tint(material: GBufferMaterial) -> vec3f {
    return tint_of(material) * (1.0 - material.roughness * material.roughness);
}

// How much of what lies straight behind the surface the eye sees.
fn see_through(material: GBufferMaterial, to_eye: vec3f) -> vec3f {
    return clear_tint(material) * (1.0 - fresnel(material, schlick(abs(dot(to_eye, material.normal)))));
}
