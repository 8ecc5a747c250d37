// glTF's metallic-roughness model: GGX with height-correlated masking over a Lambertian base.

import package::lib::frame::{PI, unit_or};
import package::lib::gbuffer::Look;

// Luminance towards `to_eye` for each lux on a surface that faces the light.
fn reflected(look: Look, flat_normal: vec3f, to_eye: vec3f, to_light: vec3f) -> vec3f {
    let lit = dot(look.normal, to_light);
    if lit <= 0.0 {
        return vec3f(0.0);
    }
    let half = unit_or(to_eye + to_light, look.normal);
    let seen = max(abs(dot(look.normal, to_eye)), 1e-4);
    let alpha = max(look.roughness * look.roughness, 2e-3);
    let alpha2 = alpha * alpha;
    // Through the sine, since 1 - cos² loses a narrow highlight to rounding.
    let off = cross(look.normal, half);
    let spread = mix(alpha2, 1.0, min(dot(off, off), 1.0));
    let masking = lit * sqrt(mix(seen * seen, 1.0, alpha2)) + seen * sqrt(mix(lit * lit, 1.0, alpha2));
    let highlight = 0.5 * alpha2 / (spread * spread * masking);

    let edge = 1.0 - saturate(dot(to_eye, half));
    let grazing = edge * edge * edge * edge * edge;
    let dielectric = mix(look.color, vec3f(highlight), look.specular * mix(0.04, 1.0, grazing));
    let metal = mix(look.color, vec3f(1.0), grazing) * highlight;

    // A smooth normal still faces a light that its flat triangle has turned from. This rounds the
    // step off (Chiang, Li and Burley 2019), and is 1 where the two normals agree.
    let ratio = saturate(dot(flat_normal, to_light) / max(lit * dot(flat_normal, look.normal), 1e-9));
    let terminator = ratio * (1.0 + ratio * (1.0 - ratio));
    return mix(dielectric, metal, look.metallic) * (lit * terminator / PI);
}
