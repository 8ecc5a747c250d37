//! A material's textures, in the order of [`Material::textures`] and [`Material::finish_textures`].

use lampgrid_scene::{Material, Sampler, TextureUse, Wrap};

use crate::data::{Data, Encoding};
use crate::error::{Result, Within};
use crate::json::{self, Index, TextureInfo};

pub const BASE_COLOR: usize = 0;
pub const METALLIC_ROUGHNESS: usize = 1;
const EMISSION: usize = 4;
const SPECULAR_COLOR: usize = 6;
const SHEEN_COLOR: usize = 10;
const SLOTS: usize = 12;

/// A slot's texture before its image is decoded.
#[derive(Clone, Copy)]
pub struct PlannedTexture {
    pub image: (Index, Encoding),
    pub sampler: Sampler,
    pub uv_set: u8,
}

pub type PlannedSlots = [Option<PlannedTexture>; SLOTS];

/// A specular-glossiness material has its diffuse and its specular texture in the first two slots.
pub fn infos(json: &json::Material) -> [Option<&TextureInfo>; SLOTS] {
    let pbr = &json.pbr_metallic_roughness;
    let [first, second] = match &json.extensions.glossy {
        Some(glossy) => [&glossy.diffuse_texture, &glossy.specular_glossiness_texture],
        None => [&pbr.base_color_texture, &pbr.metallic_roughness_texture],
    };
    let json::MaterialExtensions { specular, clearcoat, sheen, .. } = &json.extensions;
    [
        first.as_deref(),
        second.as_deref(),
        json.normal_texture.as_deref(),
        json.occlusion_texture.as_deref(),
        json.emissive_texture.as_deref(),
        specular.as_ref().and_then(|it| it.specular_texture.as_ref()),
        specular.as_ref().and_then(|it| it.specular_color_texture.as_ref()),
        clearcoat.as_ref().and_then(|it| it.clearcoat_texture.as_ref()),
        clearcoat.as_ref().and_then(|it| it.clearcoat_roughness_texture.as_ref()),
        clearcoat.as_ref().and_then(|it| it.clearcoat_normal_texture.as_ref()),
        sheen.as_ref().and_then(|it| it.sheen_color_texture.as_ref()),
        sheen.as_ref().and_then(|it| it.sheen_roughness_texture.as_ref()),
    ]
}

pub fn slots(material: &mut Material) -> [&mut Option<TextureUse>; SLOTS] {
    [
        &mut material.base_color_texture,
        &mut material.metallic_roughness_texture,
        &mut material.normal_texture,
        &mut material.occlusion_texture,
        &mut material.emission_texture,
        &mut material.specular_texture,
        &mut material.specular_color_texture,
        &mut material.clearcoat_texture,
        &mut material.clearcoat_roughness_texture,
        &mut material.clearcoat_normal_texture,
        &mut material.sheen_color_texture,
        &mut material.sheen_roughness_texture,
    ]
}

pub fn plan(data: &Data, material: Index, json: &json::Material) -> Result<PlannedSlots> {
    let mut planned = PlannedSlots::default();
    for (slot, info) in infos(json).into_iter().enumerate() {
        let Some(info) = info else { continue };
        let texture = data.document.textures.at(info.index)?;
        let sampler = texture.sampler.map(|index| data.document.samplers.at(index)).transpose();
        let sampler = sampler.within("texture", info.index)?.map_or_else(Sampler::default, self::sampler);
        let encoding = match slot {
            BASE_COLOR | EMISSION | SPECULAR_COLOR | SHEEN_COLOR => Encoding::Srgb,
            METALLIC_ROUGHNESS if json.extensions.glossy.is_some() => Encoding::Srgb,
            _ => Encoding::Linear,
        };
        match (texture.image(), info.uv_set()) {
            (None, _) => data.warnings.add("texture", info.index.0, "it has no image in a supported format"),
            (_, 2..) => data.warnings.add("material", material.0, "textures on UV sets above 1 are ignored"),
            (Some(image), uv_set) => {
                data.document.images.at(image).within("texture", info.index)?;
                planned[slot] =
                    Some(PlannedTexture { image: (image, encoding), sampler, uv_set: uv_set as u8 });
            }
        }
    }
    Ok(planned)
}

fn sampler(json: &json::Sampler) -> Sampler {
    const NEAREST: Index = Index(9728);
    const LINEAR: Index = Index(9729);
    const CLAMP_TO_EDGE: Index = Index(33071);
    const MIRRORED_REPEAT: Index = Index(33648);
    let mut sampler = Sampler::default();
    sampler.wrap = [json.wrap_s, json.wrap_t].map(|code| match code {
        CLAMP_TO_EDGE => Wrap::Clamp,
        MIRRORED_REPEAT => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    sampler.smooth = json.mag_filter != NEAREST;
    sampler.mipmaps = !matches!(json.min_filter, NEAREST | LINEAR);
    sampler
}
