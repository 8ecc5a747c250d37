//! What shadows and bounce light need of Bevy's materials.
//!
//! A scene's mesh has its material built in. Opaque materials all cast the same shadow, so they share one, and their
//! entities share meshes, until some camera asks for bounce light.

use bevy::mesh::UvChannel;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_asset::ExtractedAssets;
use bevy::render::render_resource::{DefaultImageSamplerDescriptor, Face};
use bevy::render::texture::GpuImage;
use lampgrid_scene::{AlphaMode as Alpha, Handle, Material, Scene, SceneError, TextureUse};

use super::Mirror;
use super::textures::{Detail, Images, TextureError, Textures};
use crate::Lampgrid;

/// The colour from which light bounces off a material that is not a `StandardMaterial`.
const PLAIN_ALBEDO: f32 = 0.5;
/// Without MSAA, Bevy draws `AlphaToCoverage` as a mask with this cutoff.
const COVERAGE_CUTOFF: f32 = 0.5;

type MaterialId = AssetId<StandardMaterial>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Look {
    Plain,
    Own(Handle<Material>),
}

#[derive(Default)]
pub(super) struct Looks {
    /// A material that casts no shadow has none.
    looks: HashMap<MaterialId, Look>,
    plain: Option<Handle<Material>>,
    /// Kept for reuse, since removing a material from a scene visits every mesh.
    spare: Vec<Handle<Material>>,
    textures: Textures,
    /// The materials that have asked for each image.
    readers: HashMap<AssetId<Image>, HashSet<MaterialId>>,
    has_colors: bool,
}

fn plain() -> Material {
    let mut material = Material::diffuse(glam::Vec3::splat(PLAIN_ALBEDO));
    material.double_sided = true;
    material
}

impl Looks {
    /// `None` stands for a material of another type.
    pub fn of(&self, material: Option<MaterialId>) -> Option<Look> {
        material.map_or(Some(Look::Plain), |id| self.looks.get(&id).copied())
    }

    pub fn handle(&mut self, scene: &mut Scene, look: Look) -> Result<Handle<Material>, SceneError> {
        match (look, self.plain) {
            (Look::Own(handle), _) | (Look::Plain, Some(handle)) => Ok(handle),
            (Look::Plain, None) => Ok(*self.plain.insert(scene.add_material(plain())?)),
        }
    }

    /// Says whether the material's entities need other meshes.
    fn refresh(
        &mut self,
        scene: &mut Scene,
        images: &Images,
        id: MaterialId,
        source: Option<&StandardMaterial>,
    ) -> bool {
        let before = self.looks.remove(&id);
        let after = source.and_then(|source| {
            self.look(scene, images, (id, source), before).unwrap_or_else(|error| {
                warn_once!("the material {id} casts a plain shadow, as does any like it: {error}");
                Some(Look::Plain)
            })
        });
        self.looks.extend(after.map(|look| (id, look)));
        if let Some(Look::Own(handle)) = before.filter(|_| before != after) {
            scene.set_material(handle, plain()).ok();
            self.spare.push(handle);
        }
        before != after
    }

    fn look(
        &mut self,
        scene: &mut Scene,
        images: &Images,
        (id, source): (MaterialId, &StandardMaterial),
        before: Option<Look>,
    ) -> Result<Option<Look>, SceneError> {
        let Some(mut material) = untextured(source) else { return Ok(None) };
        let is_solid = material.alpha_mode == Alpha::Opaque && !material.is_translucent();
        if is_solid && !self.has_colors {
            return Ok(Some(Look::Plain));
        }
        if let Some(image) = source.base_color_texture.as_ref().map(bevy::asset::Handle::id) {
            self.readers.entry(image).or_default().insert(id);
            let detail = if is_solid { Detail::Coarse } else { Detail::Whole };
            match self.textures.get(scene, images, image, detail) {
                Ok(texture) => material.base_color_texture = Some(laid_on(texture, source)),
                // Nor does Bevy draw it yet.
                Err(TextureError::NotLoaded) => return Ok(None),
                Err(error) => {
                    warn_once!("shadows and bounce light ignore the image {image}, and any like it: {error}")
                }
            }
        }
        let handle = match before {
            Some(Look::Own(handle)) => handle,
            _ => self.spare.pop().map_or_else(|| scene.add_material(plain()), Ok)?,
        };
        if scene.materials().get(handle) != Some(&material) {
            scene.set_material(handle, material)?;
        }
        Ok(Some(Look::Own(handle)))
    }
}

/// An additive material blocks no light. Nor does an unlit one that shows its inside: an outline, or a sky dome.
fn untextured(source: &StandardMaterial) -> Option<Material> {
    if source.cull_mode == Some(Face::Front) {
        if source.unlit {
            return None;
        }
        warn_once!(
            "a mesh whose front faces are culled still blocks light; NotShadowCaster lets light into it"
        );
    }
    let mut material = plain();
    material.base_color = source.base_color.to_linear().to_f32_array().into();
    material.double_sided = source.cull_mode.is_none();
    material.transmission = source.specular_transmission;
    // With a texture the factor is mostly 1, and says nothing.
    material.metallic = if source.metallic_roughness_texture.is_some() { 0.0 } else { source.metallic };
    match source.alpha_mode {
        AlphaMode::Opaque => {}
        AlphaMode::Mask(cutoff) => material.alpha_mode = Alpha::Mask { cutoff },
        AlphaMode::AlphaToCoverage => material.alpha_mode = Alpha::Mask { cutoff: COVERAGE_CUTOFF },
        AlphaMode::Blend | AlphaMode::Premultiplied => material.alpha_mode = Alpha::Blend,
        AlphaMode::Multiply => {
            material.alpha_mode = Alpha::Blend;
            material.transmission = 1.0;
        }
        AlphaMode::Add => return None,
    }
    Some(material)
}

fn laid_on(mut texture: TextureUse, source: &StandardMaterial) -> TextureUse {
    texture.uv_set = u8::from(source.base_color_channel == UvChannel::Uv1);
    texture.transform = glam::Affine2::from_cols_array(&source.uv_transform.to_cols_array());
    texture
}

pub(super) fn follow(
    mut mirror: ResMut<Mirror>,
    (passing, default_sampler): (Res<ExtractedAssets<GpuImage>>, Res<DefaultImageSamplerDescriptor>),
    mut events: Extract<MessageReader<AssetEvent<StandardMaterial>>>,
    materials: Extract<Res<Assets<StandardMaterial>>>,
    kept: Extract<Res<Assets<Image>>>,
    cameras: Extract<Query<&Lampgrid>>,
) {
    let Mirror { scene, looks, casters, .. } = &mut *mirror;
    let mut stale: HashSet<MaterialId> = events
        .read()
        .filter_map(|event| match *event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } | AssetEvent::Removed { id } => Some(id),
            AssetEvent::Unused { .. } | AssetEvent::LoadedWithDependencies { .. } => None,
        })
        .collect();
    for &image in passing.added.iter().chain(&passing.removed) {
        looks.textures.retire(image);
        stale.extend(looks.readers.remove(&image).into_iter().flatten());
    }
    if !looks.has_colors && cameras.iter().any(|options| options.bounce) {
        looks.has_colors = true;
        stale.extend(materials.ids());
    }
    let images = Images { kept: &kept, passing: &passing.extracted, default_sampler: &default_sampler.0 };
    for id in stale {
        if looks.refresh(scene, &images, id, materials.get(id)) {
            casters.note_asset(id.untyped());
        }
    }
    looks.textures.sweep(scene);
}
