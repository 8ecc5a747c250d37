//! A scene's materials and textures.

use lampgrid::glam::Vec3;
use lampgrid::{AlphaMode, Material, Texture, TextureUse};

use super::{Held, LampgridScene, with_scene};
use crate::border::{self, Growing, Out, struct_size};
use crate::status::{LampgridStatus, Result, guard, unknown};
use crate::values::{LampgridBool, LampgridVec3, unless_zero};

/// A texture in a scene.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LampgridTextureId {
    pub id: u64,
}

/// A material in a scene.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LampgridMaterialId {
    pub id: u64,
}

/// One of the `LAMPGRID_ALPHA_` constants.
pub type LampgridAlphaMode = u32;
/// Alpha means nothing.
pub const LAMPGRID_ALPHA_OPAQUE: LampgridAlphaMode = 0;
/// The surface and its shadow exist only where alpha is at least the cutoff.
pub const LAMPGRID_ALPHA_MASK: LampgridAlphaMode = 1;
/// The surface is laid over what is behind it.
pub const LAMPGRID_ALPHA_BLEND: LampgridAlphaMode = 2;

/// glTF's metallic-roughness material. Each texture is optional, repeats, and multiplies its factor. By default it
/// is a rough, white dielectric.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridMaterial {
    pub struct_size: u32,
    pub base_color: LampgridVec3,
    pub alpha: f32,
    pub alpha_mode: LampgridAlphaMode,
    pub alpha_cutoff: f32,
    /// From 0, a dielectric, to 1.
    pub metallic: f32,
    /// Perceptual roughness, from 0 to 1.
    pub roughness: f32,
    /// Scales a dielectric's highlights, from 0 to 1.
    pub specular: f32,
    /// From 0 to 1, how much light passes through, as thin glass of the base colour.
    pub transmission: f32,
    /// In nits.
    pub emission: LampgridVec3,
    /// Whether cameras see the back too. Light is always blocked by both sides.
    pub double_sided: LampgridBool,
    /// Shows the base colour as it is, whatever the lights and the exposure.
    pub unlit: LampgridBool,
    pub casts_shadow: LampgridBool,
    /// Scales the normal texture's x and y.
    pub normal_scale: f32,
    pub base_color_texture: LampgridTextureId,
    /// Roughness in green, and metalness in blue.
    pub metallic_roughness_texture: LampgridTextureId,
    /// In tangent space.
    pub normal_texture: LampgridTextureId,
    /// In red, the share of ambient light that arrives.
    pub occlusion_texture: LampgridTextureId,
    pub emission_texture: LampgridTextureId,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Growing for LampgridMaterial {}

impl Default for LampgridMaterial {
    fn default() -> Self {
        let none = LampgridTextureId::default();
        Self {
            struct_size: struct_size::<Self>(),
            base_color: Vec3::ONE.into(),
            alpha: 1.0,
            alpha_mode: LAMPGRID_ALPHA_OPAQUE,
            alpha_cutoff: 0.5,
            metallic: 0.0,
            roughness: 1.0,
            specular: 1.0,
            transmission: 0.0,
            emission: Vec3::ZERO.into(),
            double_sided: false.into(),
            unlit: false.into(),
            casts_shadow: true.into(),
            normal_scale: 1.0,
            base_color_texture: none,
            metallic_roughness_texture: none,
            normal_texture: none,
            occlusion_texture: none,
            emission_texture: none,
        }
    }
}

impl LampgridMaterial {
    fn within(&self, held: &Held) -> Result<Material> {
        let laid = |texture: LampgridTextureId| {
            unless_zero(texture.id).map(|id| held.textures.handle(id).map(TextureUse::new)).transpose()
        };
        let mut material = Material::default();
        material.base_color = Vec3::from(self.base_color).extend(self.alpha);
        material.alpha_mode = match self.alpha_mode {
            LAMPGRID_ALPHA_OPAQUE => AlphaMode::Opaque,
            LAMPGRID_ALPHA_MASK => AlphaMode::Mask { cutoff: self.alpha_cutoff },
            LAMPGRID_ALPHA_BLEND => AlphaMode::Blend,
            other => return Err(unknown("alpha mode", other)),
        };
        material.metallic = self.metallic;
        material.roughness = self.roughness;
        material.specular = self.specular;
        material.transmission = self.transmission;
        material.emission = self.emission.into();
        material.double_sided = self.double_sided != 0;
        material.unlit = self.unlit != 0;
        material.casts_shadow = self.casts_shadow != 0;
        material.normal_scale = self.normal_scale;
        material.base_color_texture = laid(self.base_color_texture)?;
        material.metallic_roughness_texture = laid(self.metallic_roughness_texture)?;
        material.normal_texture = laid(self.normal_texture)?;
        material.occlusion_texture = laid(self.occlusion_texture)?;
        material.emission_texture = laid(self.emission_texture)?;
        Ok(material)
    }
}

/// Adds a texture of four bytes a texel, in rows from the top, and makes its mipmaps. Colours are `srgb`; normals,
/// roughness and occlusion are not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_add_texture(
    scene: LampgridScene,
    width: u32,
    height: u32,
    texels: *const u8,
    srgb: LampgridBool,
    id: *mut LampgridTextureId,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { Out::new(id, "id") }?;
        // A size that will be refused may be a mistake, so nothing is read for it.
        let count = if width.max(height) <= Texture::MAX_SIDE { width * height } else { 0 };
        // SAFETY: the caller's promise.
        let texels = unsafe { border::slice(texels.cast(), count as usize, "texels") }?;
        let texture = Texture::new(width, height, texels.to_vec(), srgb != 0)?;
        let id = with_scene(scene, |held| Ok(held.textures.id(held.scene.add_texture(texture))))?;
        out.set(LampgridTextureId { id });
        Ok(())
    })
}

/// Removes a texture that no material uses.
#[unsafe(no_mangle)]
pub extern "C" fn lampgrid_scene_remove_texture(
    scene: LampgridScene,
    id: LampgridTextureId,
) -> LampgridStatus {
    guard(|| with_scene(scene, |held| held.textures.remove(id.id, |it| Ok(held.scene.remove_texture(it)?))))
}

/// Fills a material of `size` bytes with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_material_defaults(
    material: *mut LampgridMaterial,
    size: usize,
) -> LampgridStatus {
    // SAFETY: the caller's promise.
    unsafe { border::write_defaults(material, size) }
}

/// Adds a material.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_add_material(
    scene: LampgridScene,
    material: *const LampgridMaterial,
    id: *mut LampgridMaterialId,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let (out, given) = unsafe { (Out::new(id, "id")?, border::read(material, "material")?) };
        with_scene(scene, |held| {
            let handle = held.scene.add_material(given.within(held)?)?;
            out.set(LampgridMaterialId { id: held.materials.id(handle) });
            Ok(())
        })
    })
}

/// Replaces a material.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_set_material(
    scene: LampgridScene,
    id: LampgridMaterialId,
    material: *const LampgridMaterial,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let given = unsafe { border::read(material, "material") }?;
        with_scene(scene, |held| {
            Ok(held.scene.set_material(held.materials.handle(id.id)?, given.within(held)?)?)
        })
    })
}

/// Removes a material that no mesh uses.
#[unsafe(no_mangle)]
pub extern "C" fn lampgrid_scene_remove_material(
    scene: LampgridScene,
    id: LampgridMaterialId,
) -> LampgridStatus {
    guard(|| {
        with_scene(scene, |held| held.materials.remove(id.id, |it| Ok(held.scene.remove_material(it)?)))
    })
}
