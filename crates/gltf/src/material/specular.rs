//! `KHR_materials_specular` and `KHR_materials_ior`, as one weight on a dielectric's highlights.

use glam::Vec3;

use crate::json::MaterialExtensions;

/// What the core model's dielectric reflects head-on: an index of refraction of 1.5.
pub const DIELECTRIC_REFLECTANCE: f32 = 0.04;

/// A difference in the weight that is too small to mention.
const NOTICEABLE: f32 = 0.1;

/// The weight, up to 1, that gives the right reflectance head-on.
pub fn weight(json: &MaterialExtensions) -> f32 {
    wanted_weight(json).element_sum().clamp(0.0, 3.0) / 3.0
}

/// Passes to `warn` whatever that weight, and the factor of a transmission, cannot show.
pub fn check(json: &MaterialExtensions, warn: impl Fn(&'static str)) {
    let shown = Vec3::splat(weight(json));
    if !wanted_weight(json).abs_diff_eq(shown, NOTICEABLE) {
        warn("highlights that are tinted, or stronger than those of an ior of 1.5, are approximated");
    }
    let specular = json.specular.as_deref();
    if specular.is_some_and(|it| it.specular_texture.is_some() || it.specular_color_texture.is_some()) {
        warn("the textures of KHR_materials_specular are ignored");
    }
    if json.transmission.as_ref().is_some_and(|it| it.transmission_texture.is_some()) {
        warn("the texture of KHR_materials_transmission is ignored");
    }
}

fn wanted_weight(json: &MaterialExtensions) -> Vec3 {
    let by_ior = json.ior.as_ref().map_or(DIELECTRIC_REFLECTANCE, |json| fresnel_head_on(json.ior));
    let reflectance = match &json.specular {
        Some(specular) => {
            let tinted = (by_ior * Vec3::from(specular.specular_color_factor)).clamp(Vec3::ZERO, Vec3::ONE);
            tinted * specular.specular_factor.clamp(0.0, 1.0)
        }
        None => Vec3::splat(by_ior),
    };
    reflectance / DIELECTRIC_REFLECTANCE
}

fn fresnel_head_on(ior: f32) -> f32 {
    let ior = ior.clamp(0.0, f32::MAX);
    ((ior - 1.0) / (ior + 1.0)).powi(2)
}
