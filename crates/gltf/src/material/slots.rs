//! A material's five textures, in the order of [`Material::textures`].

use lampgrid_scene::{Material, Sampler, TextureUse, Wrap};

use crate::data::{Data, Encoding};
use crate::error::{Result, Within};
use crate::json::{self, Index, TextureInfo};

pub const BASE_COLOR: usize = 0;
pub const METALLIC_ROUGHNESS: usize = 1;
const EMISSION: usize = 4;

/// A slot's texture before its image is decoded.
#[derive(Clone, Copy)]
pub struct PlannedTexture {
    pub image: (Index, Encoding),
    pub sampler: Sampler,
    pub uv_set: u8,
}

pub type PlannedSlots = [Option<PlannedTexture>; 5];

/// A specular-glossiness material has its diffuse and its specular texture in the first two slots.
pub fn infos(json: &json::Material) -> [Option<&TextureInfo>; 5] {
    let pbr = &json.pbr_metallic_roughness;
    let [first, second] = match &json.extensions.glossy {
        Some(glossy) => [&glossy.diffuse_texture, &glossy.specular_glossiness_texture],
        None => [&pbr.base_color_texture, &pbr.metallic_roughness_texture],
    };
    [first, second, &json.normal_texture, &json.occlusion_texture, &json.emissive_texture]
        .map(Option::as_deref)
}

pub fn slots(material: &mut Material) -> [&mut Option<TextureUse>; 5] {
    [
        &mut material.base_color_texture,
        &mut material.metallic_roughness_texture,
        &mut material.normal_texture,
        &mut material.occlusion_texture,
        &mut material.emission_texture,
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
            BASE_COLOR | EMISSION => Encoding::Srgb,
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
