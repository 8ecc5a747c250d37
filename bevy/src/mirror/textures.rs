//! Bevy's images as lampgrid's textures.

use bevy::image::{
    ImageAddressMode, ImageFilterMode, ImageSampler, ImageSamplerDescriptor, TextureAccessError,
};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use lampgrid_scene::{Handle, Scene, SceneError, Texture, TextureUse, Wrap};

/// What a texture is wanted for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Detail {
    /// The holes in a shadow.
    Whole,
    /// The colour of bounce light.
    Coarse,
}

impl Detail {
    fn longest_side(self) -> u32 {
        match self {
            Self::Whole => Texture::MAX_SIDE,
            Self::Coarse => 64,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum TextureError {
    #[error("it is not loaded")]
    NotLoaded,
    #[error("it is compressed, or kept only in the render world ({0})")]
    Unreadable(#[from] TextureAccessError),
    #[error(transparent)]
    Scene(#[from] SceneError),
}

/// Where images are found.
pub(super) struct Images<'a> {
    pub kept: &'a Assets<Image>,
    /// Those on their way to the render world, which may have left their texels nowhere else.
    pub passing: &'a [(AssetId<Image>, Image)],
    pub default_sampler: &'a ImageSamplerDescriptor,
}

#[derive(Default)]
pub(super) struct Textures {
    made: HashMap<(AssetId<Image>, Detail), TextureUse>,
    retired: Vec<Handle<Texture>>,
}

impl Textures {
    pub fn get(
        &mut self,
        scene: &mut Scene,
        images: &Images,
        id: AssetId<Image>,
        detail: Detail,
    ) -> Result<TextureUse, TextureError> {
        if let Some(&made) = self.made.get(&(id, detail)) {
            return Ok(made);
        }
        let passing = images.passing.iter().find(|(passing, _)| *passing == id).map(|(_, image)| image);
        let image = passing.or(images.kept.get(id)).ok_or(TextureError::NotLoaded)?;
        let sampler = match &image.sampler {
            ImageSampler::Default => images.default_sampler,
            ImageSampler::Descriptor(own) => own,
        };
        let mut made = TextureUse::new(scene.add_texture(texture(image, detail)?));
        made.sampler.wrap = [sampler.address_mode_u, sampler.address_mode_v].map(wrap);
        made.sampler.smooth = matches!(sampler.mag_filter, ImageFilterMode::Linear);
        self.made.insert((id, detail), made);
        Ok(made)
    }

    /// The image has changed, or is gone.
    pub fn retire(&mut self, id: AssetId<Image>) {
        let made = [Detail::Whole, Detail::Coarse].map(|detail| self.made.remove(&(id, detail)));
        self.retired.extend(made.into_iter().flatten().map(|made| made.texture));
    }

    /// Frees the retired ones that no material uses any more.
    pub fn sweep(&mut self, scene: &mut Scene) {
        self.retired.retain(|&texture| scene.remove_texture(texture).is_err());
    }
}

fn texture(image: &Image, detail: Detail) -> Result<Texture, TextureError> {
    let size = image.size();
    let step = size.max_element().div_ceil(detail.longest_side()).max(1) as usize;
    let mut texels = Vec::new();
    for y in (0..size.y).step_by(step) {
        for x in (0..size.x).step_by(step) {
            texels.push(image.get_color_at(x, y)?.to_srgba().to_u8_array());
        }
    }
    let is_srgb = true;
    Ok(Texture::new(size.x.div_ceil(step as u32), size.y.div_ceil(step as u32), texels, is_srgb)?)
}

fn wrap(mode: ImageAddressMode) -> Wrap {
    match mode {
        ImageAddressMode::Repeat => Wrap::Repeat,
        ImageAddressMode::MirrorRepeat => Wrap::Mirror,
        ImageAddressMode::ClampToEdge | ImageAddressMode::ClampToBorder => Wrap::Clamp,
    }
}
