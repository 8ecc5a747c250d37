//! The numbers of a material, all of which an animation may drive.

use std::slice::from_mut;

use glam::{Affine2, Vec3, Vec4};
use lampgrid_scene::{AlphaMode, Material};

use super::slots::{BASE_COLOR, METALLIC_ROUGHNESS, infos, slots};
use super::{finish, glossy};
use crate::json;

/// Sets all but which textures are used.
pub fn set_factors(json: &json::Material, material: &mut Material) {
    let mut infos = infos(json);
    if let Some(glossy) = &json.extensions.glossy {
        glossy::set_factors(glossy, material);
        // Both textures are made from whichever the file has.
        infos[BASE_COLOR] = infos[BASE_COLOR].or(infos[METALLIC_ROUGHNESS]);
        infos[METALLIC_ROUGHNESS] = infos[BASE_COLOR];
    } else {
        let pbr = &json.pbr_metallic_roughness;
        material.base_color = Vec4::from(pbr.base_color_factor).clamp(Vec4::ZERO, Vec4::ONE);
        material.metallic = pbr.metallic_factor.clamp(0.0, 1.0);
        material.roughness = pbr.roughness_factor.clamp(0.0, 1.0);
    }
    finish::set_factors(&json.extensions, material);
    let strength = json.extensions.emissive.as_ref().map_or(1.0, |emissive| emissive.strength);
    material.emission = (strength * Vec3::from(json.emissive_factor)).max(Vec3::ZERO);
    material.alpha_mode = match json.alpha_mode {
        json::AlphaMode::Opaque => AlphaMode::Opaque,
        json::AlphaMode::Mask => AlphaMode::Mask { cutoff: json.alpha_cutoff },
        json::AlphaMode::Blend => AlphaMode::Blend,
    };
    material.double_sided = json.double_sided;
    material.unlit = json.extensions.unlit.is_some();
    material.transmission =
        json.extensions.transmission.as_ref().map_or(0.0, |it| it.transmission_factor.clamp(0.0, 1.0));
    material.normal_scale = json.normal_texture.as_ref().map_or(1.0, |info| info.scale);
    material.occlusion_strength =
        json.occlusion_texture.as_ref().map_or(1.0, |info| info.strength.clamp(0.0, 1.0));
    for (slot, info) in slots(material).into_iter().zip(infos) {
        if let (Some(used), Some(info)) = (slot, info) {
            // The rotation is counter-clockwise as seen in the image, where v points down.
            let json::UvTransform { offset, rotation, scale, .. } = info.extensions.transform;
            used.transform = Affine2::from_scale_angle_translation(scale.into(), -rotation, offset.into());
        }
    }
}

/// What an animation pointer's `path` names within a material.
pub fn field<'a>(json: &'a mut json::Material, path: &str) -> Option<&'a mut [f32]> {
    let pbr = &mut json.pbr_metallic_roughness;
    if let Some((texture, name)) = path.split_once("/extensions/KHR_texture_transform/") {
        let info = match texture {
            "pbrMetallicRoughness/baseColorTexture" => &mut pbr.base_color_texture,
            "pbrMetallicRoughness/metallicRoughnessTexture" => &mut pbr.metallic_roughness_texture,
            "normalTexture" => &mut json.normal_texture,
            "occlusionTexture" => &mut json.occlusion_texture,
            "emissiveTexture" => &mut json.emissive_texture,
            _ => return None,
        };
        let transform = &mut info.as_mut()?.extensions.transform;
        return match name {
            "offset" => Some(&mut transform.offset),
            "rotation" => Some(from_mut(&mut transform.rotation)),
            "scale" => Some(&mut transform.scale),
            _ => None,
        };
    }
    Some(match path {
        "pbrMetallicRoughness/baseColorFactor" => &mut pbr.base_color_factor,
        "pbrMetallicRoughness/metallicFactor" => from_mut(&mut pbr.metallic_factor),
        "pbrMetallicRoughness/roughnessFactor" => from_mut(&mut pbr.roughness_factor),
        "emissiveFactor" => &mut json.emissive_factor,
        "alphaCutoff" => from_mut(&mut json.alpha_cutoff),
        "normalTexture/scale" => from_mut(&mut json.normal_texture.as_mut()?.scale),
        "occlusionTexture/strength" => from_mut(&mut json.occlusion_texture.as_mut()?.strength),
        "extensions/KHR_materials_emissive_strength/emissiveStrength" => {
            from_mut(&mut json.extensions.emissive.as_mut()?.strength)
        }
        _ => return finish::field(&mut json.extensions, path),
    })
}
