use glam::{Vec2, Vec3};
use lampgrid_scene::{AlphaMode, Mark, Scene, Wrap};
use lampgrid_trace::Store;

use super::take_edits;
use super::textures::Textures;
use crate::gpu::{Commands, Result};
use crate::shaders::shared;

pub(super) const DOUBLE_SIDED: u32 = 1;
pub(super) const MASKED: u32 = 2;
pub(super) const BLENDED: u32 = 4;
const UNLIT: u32 = 8;
const SHADOWLESS: u32 = 16;

shared! {
    struct TextureUse {
        linear: [f32; 4],
        offset: Vec2,
        first: u32,
        size: u32,
        flags: u32,
        _padding: [u32; 3],
    }

    struct Material {
        base_color: [f32; 4],
        emission: Vec3,
        flags: u32,
        metallic: f32,
        roughness: f32,
        specular: f32,
        alpha_cutoff: f32,
        normal_scale: f32,
        occlusion_strength: f32,
        _padding: [u32; 2],
        textures: [TextureUse; 5],
    }
}

fn pack_use(used: &lampgrid_scene::TextureUse, scene: &Scene, textures: &Textures) -> Option<TextureUse> {
    let (texture, sampler) = (scene.textures().get(used.texture)?, used.sampler);
    let [u, v] =
        sampler.wrap.map(|wrap| u32::from(wrap == Wrap::Mirror) | u32::from(wrap == Wrap::Clamp) << 1);
    let switches = [sampler.smooth, sampler.mipmaps, texture.is_srgb(), used.uv_set == 1];
    Some(TextureUse {
        linear: used.transform.matrix2.to_cols_array(),
        offset: used.transform.translation,
        first: textures.address(used.texture.index()),
        size: texture.size()[0] | texture.size()[1] << 16,
        flags: switches
            .into_iter()
            .zip(4..)
            .fold(u | v << 2, |flags, (on, bit)| flags | u32::from(on) << bit),
        ..TextureUse::default()
    })
}

fn pack(material: &lampgrid_scene::Material, scene: &Scene, textures: &Textures) -> Material {
    let (alpha, alpha_cutoff) = match material.alpha_mode {
        AlphaMode::Mask { cutoff } => (MASKED, cutoff),
        AlphaMode::Blend => (BLENDED, 0.0),
        _ => (0, 0.0),
    };
    Material {
        base_color: material.base_color.to_array(),
        emission: material.emission,
        flags: alpha
            | (u32::from(material.double_sided) * DOUBLE_SIDED)
            | (u32::from(material.unlit) * UNLIT)
            | (u32::from(!material.casts_shadow) * SHADOWLESS),
        metallic: material.metallic,
        roughness: material.roughness,
        specular: material.specular,
        alpha_cutoff,
        normal_scale: material.normal_scale,
        occlusion_strength: material.occlusion_strength,
        textures: material
            .textures()
            .map(|used| used.and_then(|it| pack_use(it, scene, textures)).unwrap_or_default()),
        ..Material::default()
    }
}

#[derive(Default)]
pub(super) struct Materials {
    packed: Store<Material>,
    seen: Mark,
}

impl Materials {
    pub fn flags(&self, material: u32) -> u32 {
        self.packed[material as usize].flags
    }

    /// Says whether the flags of some material that was already there have changed.
    pub fn upload(
        &mut self,
        commands: &mut Commands,
        scene: &Scene,
        textures: &Textures,
        all: bool,
    ) -> Result<bool> {
        let table = scene.materials();
        let edited = take_edits(table, &mut self.seen).filter(|_| !all);
        let mut flags_changed = false;
        for index in edited.unwrap_or_else(|| (0..table.index_end()).collect()) {
            let Some(material) = table.at(index).map(|material| pack(material, scene, textures)) else {
                continue;
            };
            flags_changed |= self.packed.get(index as usize).is_some_and(|old| old.flags != material.flags);
            self.packed.set(index, material);
        }
        commands.mirror("materials", &self.packed)?;
        self.packed.forget_edits();
        Ok(flags_changed)
    }
}
