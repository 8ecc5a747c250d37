//! `KHR_materials_specular`, `_ior`, `_clearcoat` and `_sheen`.

use std::slice::from_mut;

use glam::Vec3;
use lampgrid_scene::Material;

use crate::json::MaterialExtensions;

/// Sets the factors of those that the material has.
pub fn set_factors(json: &MaterialExtensions, material: &mut Material) {
    if let Some(json) = &json.ior {
        material.ior = json.ior.clamp(0.0, f32::MAX);
    }
    if let Some(json) = &json.specular {
        material.specular = json.specular_factor.clamp(0.0, 1.0);
        material.specular_color = Vec3::from(json.specular_color_factor).clamp(Vec3::ZERO, Vec3::MAX);
    }
    if let Some(json) = &json.clearcoat {
        material.clearcoat = json.clearcoat_factor.clamp(0.0, 1.0);
        material.clearcoat_roughness = json.clearcoat_roughness_factor.clamp(0.0, 1.0);
        material.clearcoat_normal_scale =
            json.clearcoat_normal_texture.as_ref().map_or(1.0, |info| info.scale);
    }
    if let Some(json) = &json.sheen {
        material.sheen_color = Vec3::from(json.sheen_color_factor).clamp(Vec3::ZERO, Vec3::ONE);
        material.sheen_roughness = json.sheen_roughness_factor.clamp(0.0, 1.0);
    }
}

/// What an animation pointer's `path` names among them.
pub fn field<'a>(json: &'a mut MaterialExtensions, path: &str) -> Option<&'a mut [f32]> {
    Some(match path.strip_prefix("extensions/KHR_materials_")? {
        "ior/ior" => from_mut(&mut json.ior.as_mut()?.ior),
        "specular/specularFactor" => from_mut(&mut json.specular.as_mut()?.specular_factor),
        "specular/specularColorFactor" => &mut json.specular.as_mut()?.specular_color_factor,
        "clearcoat/clearcoatFactor" => from_mut(&mut json.clearcoat.as_mut()?.clearcoat_factor),
        "clearcoat/clearcoatRoughnessFactor" => {
            from_mut(&mut json.clearcoat.as_mut()?.clearcoat_roughness_factor)
        }
        "sheen/sheenColorFactor" => &mut json.sheen.as_mut()?.sheen_color_factor,
        "sheen/sheenRoughnessFactor" => from_mut(&mut json.sheen.as_mut()?.sheen_roughness_factor),
        _ => return None,
    })
}
