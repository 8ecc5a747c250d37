// glTF's metallic-roughness model: GGX with height-correlated masking over a Lambertian base.

import package::lib::math::{PI, unit_or};
import package::lib::packing::GBufferMaterial;

// Luminance towards `to_eye` for each lux on a surface that faces the light.
fn reflected(material: GBufferMaterial, flat_normal: vec3f, to_eye: vec3f, to_light: vec3f) -> vec3f {
    let lit = dot(material.normal, to_light);
    if lit <= 0.0 {
        return vec3f(0.0);
    }
    let halfway = unit_or(to_eye + to_light, material.normal);
    let seen = max(abs(dot(material.normal, to_eye)), 1e-4);
    let alpha = max(material.roughness * material.roughness, 2e-3);
    let alpha2 = alpha * alpha;
    // Through the sine, since 1 - cos² loses a narrow highlight to rounding.
    let off = cross(material.normal, halfway);
    let spread = mix(alpha2, 1.0, min(dot(off, off), 1.0));
    let masking = lit * sqrt(mix(seen * seen, 1.0, alpha2)) + seen * sqrt(mix(lit * lit, 1.0, alpha2));
    let highlight = 0.5 * alpha2 / (spread * spread * masking);

    let edge = 1.0 - saturate(dot(to_eye, halfway));
    let grazing = edge * edge * edge * edge * edge;
    let dielectric = mix(material.color, vec3f(highlight), material.specular * mix(0.04, 1.0, grazing));
    let metal = mix(material.color, vec3f(1.0), grazing) * highlight;

    // A smooth normal still faces a light that its flat triangle has turned from. This rounds the
    // step off (Chiang, Li and Burley 2019), and is 1 where the two normals agree.
    let ratio = saturate(dot(flat_normal, to_light) / max(lit * dot(flat_normal, material.normal), 1e-9));
    let terminator = ratio * (1.0 + ratio * (1.0 - ratio));
    return mix(dielectric, metal, material.metallic) * (lit * terminator / PI);
}
