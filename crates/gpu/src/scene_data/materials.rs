//! The materials, as `shaders/lib/attributes.wgsl` reads them.

use bytemuck::Zeroable;
use lampgrid_scene::{AlphaMode, Revision, Scene, Wrap};
use rustc_hash::FxHashSet;

use super::alpha_atlas::Channels;
use super::textures::Textures;
use super::{every_index, take_edits};
use crate::encoder::{Result, Texture};
use crate::gpu::Gpu;
use crate::interface::{
    BLENDED, DOUBLE_SIDED, HAS_TINT_TEXELS, LAYER_SHIFT, MASKED, MIPMAPPED, Material, NONE, SECOND_UV,
    SHADOWLESS, SMOOTH, SRGB_TINT, TRANSLUCENT, TRANSMISSION_SHIFT, TextureUse, UNLIT, WRAP_BITS, WRAP_CLAMP,
    WRAP_MIRROR,
};
use crate::mirror::TexelArray;

fn flag_if(applies: bool, flag: u32) -> u32 {
    if applies { flag } else { 0 }
}

fn pack_use(used: &lampgrid_scene::TextureUse, scene: &Scene, textures: &mut Textures) -> Option<TextureUse> {
    scene.textures().get(used.texture)?;
    let place = textures.place_of(used)?;
    let wrap_flags =
        |wrap| flag_if(wrap == Wrap::Mirror, WRAP_MIRROR) | flag_if(wrap == Wrap::Clamp, WRAP_CLAMP);
    let [wrap_u, wrap_v] = used.sampler.wrap.map(wrap_flags);
    Some(TextureUse {
        linear: used.transform.matrix2.to_cols_array(),
        offset: used.transform.translation.to_array(),
        image: place.slot,
        flags: wrap_u
            | wrap_v << WRAP_BITS
            | flag_if(used.sampler.smooth, SMOOTH)
            | flag_if(used.sampler.mipmaps, MIPMAPPED)
            | flag_if(used.uv_set == 1, SECOND_UV)
            | place.layer << LAYER_SHIFT,
    })
}

fn pack(material: &lampgrid_scene::Material, scene: &Scene, textures: &mut Textures) -> Material {
    let (alpha_flags, alpha_cutoff) = match material.alpha_mode {
        AlphaMode::Mask { cutoff } => (MASKED, cutoff),
        AlphaMode::Blend => (BLENDED, 0.0),
        _ => (0, 0.0),
    };
    let transmission = (material.transmission.clamp(0.0, 1.0) * f32::from(u16::MAX)).ceil() as u32;
    let channels = if transmission > 0 { Channels::AlphaAndColor } else { Channels::Alpha };
    let traced_use = material.base_color_texture.filter(|_| alpha_flags != 0 || transmission > 0);
    let alpha = traced_use.and_then(|used| textures.alpha_of(scene, used.texture, channels));
    let is_srgb =
        traced_use.and_then(|used| scene.textures().get(used.texture)).is_some_and(|it| it.is_srgb());
    let no_texture = TextureUse { image: NONE, ..Zeroable::zeroed() };
    let mut uses = material.textures().into_iter().chain(material.finish_textures());
    Material {
        base_color: material.base_color.to_array(),
        emission: material.emission.to_array(),
        flags: alpha_flags
            | transmission << TRANSMISSION_SHIFT
            | flag_if(material.is_translucent(), TRANSLUCENT)
            | flag_if(alpha.is_some() && transmission > 0, HAS_TINT_TEXELS)
            | flag_if(is_srgb, SRGB_TINT)
            | flag_if(material.double_sided, DOUBLE_SIDED)
            | flag_if(material.unlit, UNLIT)
            | flag_if(!material.casts_shadow, SHADOWLESS),
        metallic: material.metallic,
        roughness: material.roughness,
        specular: material.specular,
        normal_scale: material.normal_scale,
        occlusion_strength: material.occlusion_strength,
        alpha_cutoff,
        alpha_address: alpha.map_or(0, |alpha| alpha.address()),
        alpha_size: alpha.map_or(0, |alpha| alpha.size[0] | alpha.size[1] << u16::BITS),
        reflectance: material.reflectance().to_array(),
        clearcoat: material.clearcoat,
        sheen_color: material.sheen_color.to_array(),
        sheen_roughness: material.sheen_roughness,
        clearcoat_roughness: material.clearcoat_roughness,
        clearcoat_normal_scale: material.clearcoat_normal_scale,
        textures: std::array::from_fn(|_| {
            uses.next().flatten().and_then(|used| pack_use(used, scene, textures)).unwrap_or(no_texture)
        }),
        ..Zeroable::zeroed()
    }
}

pub(super) struct DeviceMaterials {
    pub texture: Texture,
    /// Of some material that was already there.
    pub flags_changed: bool,
    pub has_transmission: bool,
}

#[derive(Default)]
pub(super) struct Materials {
    packed: TexelArray<Material>,
    transmissive: FxHashSet<u32>,
    seen: Revision,
    /// The [`Textures::layout`] that they name places in.
    texture_layout: u64,
}

impl Materials {
    pub fn flags(&self, material: u32) -> u32 {
        self.packed.store[material as usize].flags
    }

    pub fn upload(
        &mut self,
        gpu: &mut Gpu,
        scene: &Scene,
        textures: &mut Textures,
    ) -> Result<DeviceMaterials> {
        let table = scene.materials();
        let textures_stayed =
            std::mem::replace(&mut self.texture_layout, textures.layout()) == textures.layout();
        let edited = take_edits(table, &mut self.seen).filter(|_| textures_stayed);
        if edited.is_none() {
            self.transmissive.clear();
        }
        let mut flags_changed = false;
        for index in edited.unwrap_or_else(|| every_index(table)) {
            self.transmissive.remove(&index);
            let Some(material) = table.at(index) else { continue };
            if material.transmission > 0.0 {
                self.transmissive.insert(index);
            }
            let packed = pack(material, scene, textures);
            flags_changed |=
                self.packed.store.get(index as usize).is_some_and(|old| old.flags != packed.flags);
            self.packed.store.set(index, packed);
        }
        Ok(DeviceMaterials {
            texture: self.packed.upload(gpu, "the materials")?,
            flags_changed,
            has_transmission: !self.transmissive.is_empty(),
        })
    }
}
