//! Materials, and the textures that they use.

use std::collections::{BTreeMap, BTreeSet};
use std::slice::from_mut;

use glam::{Affine2, Vec3, Vec4};
use lampgrid_scene::{AlphaMode, Handle, Material, Sampler, Scene, TextureUse, Wrap};
use rayon::prelude::*;

use crate::data::Data;
use crate::error::{Result, Within};
use crate::json::{self, Index, TextureInfo, extras};

/// By index in the file; `None` is glTF's default material.
pub type Materials = BTreeMap<Option<Index>, Handle<Material>>;

/// Which slots hold sRGB, in the order of [`Material::textures`].
const SRGB: [bool; 5] = [true, false, false, false, true];

fn infos(json: &json::Material) -> [Option<&TextureInfo>; 5] {
    let pbr = &json.pbr_metallic_roughness;
    let (base, metallic) = match &json.extensions.glossy {
        Some(glossy) => (&glossy.diffuse_texture, &None),
        None => (&pbr.base_color_texture, &pbr.metallic_roughness_texture),
    };
    [base, metallic, &json.normal_texture, &json.occlusion_texture, &json.emissive_texture]
        .map(Option::as_deref)
}

fn slots(material: &mut Material) -> [&mut Option<TextureUse>; 5] {
    [
        &mut material.base_color_texture,
        &mut material.metallic_roughness_texture,
        &mut material.normal_texture,
        &mut material.occlusion_texture,
        &mut material.emission_texture,
    ]
}

/// A slot's texture before its image is decoded.
#[derive(Clone, Copy)]
struct Wanted {
    slot: usize,
    image: Index,
    sampler: Sampler,
    uv_set: u8,
}

/// Adds the materials that are `used`, and a texture for each image and encoding among them.
pub fn add_all(data: &Data, scene: &mut Scene, used: BTreeSet<Option<Index>>) -> Result<Materials> {
    let mut materials = Materials::new();
    if used.contains(&None) {
        materials.insert(None, scene.add_material(Material::default())?);
    }
    let mut plans = Vec::new();
    for index in used.into_iter().flatten() {
        let json = data.document.materials.at(index)?;
        plans.push((index, json, wanted(data, index, json).within("material", index)?));
    }
    let images = plans.iter().flat_map(|(.., wanted)| wanted).map(|wanted| (wanted.image, SRGB[wanted.slot]));
    let images = Vec::from_iter(images.collect::<BTreeSet<_>>());
    let decoded: Vec<_> =
        images.par_iter().with_max_len(1).map(|&(image, srgb)| data.texture(image, srgb)).collect();
    let mut textures = BTreeMap::new();
    for (key, texture) in images.into_iter().zip(decoded) {
        textures.insert(key, scene.add_texture(texture?));
    }
    for (index, json, wanted) in plans {
        let mut material = Material::default();
        for Wanted { slot, image, sampler, uv_set } in wanted {
            let used = slots(&mut material)[slot].insert(TextureUse::new(textures[&(image, SRGB[slot])]));
            used.sampler = sampler;
            used.uv_set = uv_set;
        }
        set_factors(json, &mut material);
        material.casts_shadow =
            json.extras.get(&extras::CAST_SHADOW, &data.warnings, "material", index.0).unwrap_or(true);
        materials.insert(Some(index), scene.add_material(material).within("material", index)?);
    }
    Ok(materials)
}

fn wanted(data: &Data, material: Index, json: &json::Material) -> Result<Vec<Wanted>> {
    let mut wanted = Vec::new();
    for (slot, info) in infos(json).into_iter().enumerate() {
        let Some(info) = info else { continue };
        let texture = data.document.textures.at(info.index)?;
        let sampler = texture.sampler.map(|index| data.document.samplers.at(index)).transpose();
        let sampler = sampler.within("texture", info.index)?.map_or_else(Sampler::default, self::sampler);
        match (texture.image(), info.uv_set()) {
            (None, _) => data.warnings.add("texture", info.index.0, "it has no image in a supported format"),
            (_, 2..) => data.warnings.add("material", material.0, "textures on UV sets above 1 are ignored"),
            (Some(image), uv_set) => {
                data.document.images.at(image).within("texture", info.index)?;
                wanted.push(Wanted { slot, image, sampler, uv_set: uv_set as u8 });
            }
        }
    }
    Ok(wanted)
}

fn sampler(json: &json::Sampler) -> Sampler {
    const NEAREST: Index = Index(9728);
    const LINEAR: Index = Index(9729);
    let mut sampler = Sampler::default();
    sampler.wrap = [json.wrap_s, json.wrap_t].map(|code| match code.0 {
        33071 => Wrap::Clamp,
        33648 => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    sampler.smooth = json.mag_filter != NEAREST;
    sampler.mipmaps = !matches!(json.min_filter, NEAREST | LINEAR);
    sampler
}

/// Sets all but which textures are used.
pub fn set_factors(json: &json::Material, material: &mut Material) {
    let pbr = &json.pbr_metallic_roughness;
    let (color, metallic, roughness) = match &json.extensions.glossy {
        Some(glossy) => {
            // The factor usually stands at 1 when a texture holds the gloss, and that is not read.
            let mean = if glossy.specular_glossiness_texture.is_some() { 0.5 } else { 1.0 };
            (glossy.diffuse_factor.unwrap_or([1.0; 4]), 0.0, 1.0 - mean * glossy.glossiness_factor)
        }
        None => (pbr.base_color_factor, pbr.metallic_factor, pbr.roughness_factor),
    };
    material.base_color = Vec4::from(color).clamp(Vec4::ZERO, Vec4::ONE);
    material.metallic = metallic.clamp(0.0, 1.0);
    material.roughness = roughness.clamp(0.0, 1.0);
    let strength = json.extensions.emissive.as_ref().map_or(1.0, |emissive| emissive.strength);
    material.emission = (strength * Vec3::from(json.emissive_factor)).max(Vec3::ZERO);
    material.alpha_mode = match json.alpha_mode {
        json::AlphaMode::Opaque => AlphaMode::Opaque,
        json::AlphaMode::Mask => AlphaMode::Mask { cutoff: json.alpha_cutoff },
        json::AlphaMode::Blend => AlphaMode::Blend,
    };
    material.double_sided = json.double_sided;
    material.unlit = json.extensions.unlit.is_some();
    material.normal_scale = json.normal_texture.as_ref().map_or(1.0, |info| info.scale);
    material.occlusion_strength =
        json.occlusion_texture.as_ref().map_or(1.0, |info| info.strength.clamp(0.0, 1.0));
    for (slot, info) in slots(material).into_iter().zip(infos(json)) {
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
        _ => return None,
    })
}
