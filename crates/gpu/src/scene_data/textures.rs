//! Keeps a scene's textures in images, and binds those in banks (`shaders/lib/bank.wgsl`).

use lampgrid_frame::Settings;
use lampgrid_scene::{Handle, Revision, Sampler as Filter, Scene, Texture as SceneTexture, TextureUse};
use rustc_hash::{FxHashMap, FxHashSet};

use super::alpha_atlas::{AlphaAtlas, AlphaPlace, Channels};
use super::images::{Stored, longest_side};
use super::{every_index, take_edits};
use crate::encoder::{Capabilities, Format, Result, Sampler, Texture, TextureDesc, TextureUsage};
use crate::gpu::Gpu;
use crate::interface::{BANK_SIZE, Bank};

pub(crate) struct TextureBank {
    pub bank: Bank,
    /// How many of its images are in use.
    pub images: u32,
}

/// Where a material finds a texture.
pub(super) struct Place {
    /// An image with a sampler, counted through all banks.
    pub slot: u32,
    pub layer: u32,
}

#[derive(Clone, Copy)]
struct Layer {
    stored: Stored,
    image: usize,
    layer: u32,
}

struct Image {
    desc: TextureDesc,
    /// It is made when its first layer is uploaded.
    texture: Option<Texture>,
}

#[derive(Default)]
pub(crate) struct Textures {
    pub(super) alpha: AlphaAtlas,
    /// By texture index.
    layers: Vec<Option<Layer>>,
    images: Vec<Image>,
    /// The textures that are still to be uploaded.
    backlog: Vec<u32>,
    slots: Vec<(usize, Filter)>,
    samplers: Vec<((Filter, u32), Sampler)>,
    budget: u64,
    longest_side: u32,
    levels_dropped: u32,
    layout: u64,
    seen: Revision,
}

impl Textures {
    /// A number that changes whenever earlier [`Place`]s go stale.
    pub(super) fn layout(&self) -> u64 {
        self.layout
    }

    /// The most levels that any texture has lost.
    pub fn levels_dropped(&self) -> u32 {
        self.levels_dropped
    }

    /// The bytes that are still to be uploaded.
    pub fn backlog_bytes(&self) -> u64 {
        let layers = self.backlog.iter().filter_map(|&index| self.layers[index as usize]);
        layers.map(|layer| layer.stored.desc.bytes()).sum()
    }

    /// Gives each new or edited texture a layer.
    pub fn lay_out(&mut self, capabilities: &Capabilities, scene: &Scene, settings: &Settings) {
        let table = scene.textures();
        let budget =
            settings.texture_memory_mib.map_or(capabilities.texture_bytes, |mib| u64::from(mib) << 20);
        let edited = take_edits(table, &mut self.seen);
        if edited.as_ref().is_some_and(Vec::is_empty) && budget == self.budget {
            return;
        }
        let side = longest_side(table, capabilities, budget);
        let edited = edited.filter(|_| side == self.longest_side);
        self.budget = budget;
        self.longest_side = side;
        if let Some(edited) = &edited {
            self.alpha.forget(edited);
            self.place(capabilities, scene, edited);
        }
        if edited.is_none() || self.is_fragmented() {
            self.alpha = AlphaAtlas::default();
            self.layers.clear();
            self.images.clear();
            self.backlog.clear();
            self.place(capabilities, scene, &every_index(table));
        }
        let first_levels = self.layers.iter().flatten().map(|layer| layer.stored.first_level);
        self.levels_dropped = first_levels.max().unwrap_or(0);
        self.slots.clear();
        self.layout += 1;
    }

    /// A texture stays in its layer if it still fits there. The others go into new images.
    fn place(&mut self, capabilities: &Capabilities, scene: &Scene, indices: &[u32]) {
        self.layers.resize(scene.textures().index_end() as usize, None);
        let mut homeless: FxHashMap<TextureDesc, Vec<(u32, Stored)>> = FxHashMap::default();
        for &index in indices {
            let old = self.layers[index as usize].take();
            let Some(texture) = scene.textures().at(index) else { continue };
            let stored = Stored::new(texture, self.longest_side, capabilities);
            self.backlog.push(index);
            match old.filter(|old| old.stored == stored) {
                Some(old) => self.layers[index as usize] = Some(old),
                None => homeless.entry(stored.desc).or_default().push((index, stored)),
            }
        }
        for (desc, alike) in homeless {
            for members in alike.chunks(alike[0].1.most_layers(capabilities)) {
                for (&(index, stored), layer) in members.iter().zip(0..) {
                    self.layers[index as usize] = Some(Layer { stored, image: self.images.len(), layer });
                }
                self.images.push(Image { desc: desc.with_layers(members.len() as u32), texture: None });
            }
        }
    }

    /// Whether edits have left the images half empty or over budget, or have spread them over more banks.
    fn is_fragmented(&self) -> bool {
        let layers = self.layers.iter().flatten();
        let used_bytes: u64 = layers.clone().map(|layer| layer.stored.desc.bytes()).sum();
        let held_bytes: u64 = self.images.iter().map(|image| image.desc.bytes()).sum();
        let kinds = layers.map(|layer| layer.stored.desc).collect::<FxHashSet<_>>().len();
        held_bytes > self.budget.min(2 * used_bytes)
            || self.images.len() > (2 * kinds).max(BANK_SIZE as usize)
    }

    /// Uploads the backlog, until `most_bytes` have been sent.
    pub fn upload(&mut self, gpu: &mut Gpu, scene: &Scene, most_bytes: u64) -> Result<()> {
        let mut sent = 0;
        while sent < most_bytes
            && let Some(index) = self.backlog.pop()
        {
            let Some((texture, layer)) = scene.textures().at(index).zip(self.layers[index as usize]) else {
                continue;
            };
            let image = &mut self.images[layer.image];
            let target = match &image.texture {
                Some(made) => made,
                None => image.texture.insert(gpu.lasting_texture("the textures", image.desc)?),
            };
            layer.stored.write(gpu, texture, target, layer.layer)?;
            sent += layer.stored.desc.bytes();
        }
        Ok(())
    }

    pub(super) fn place_of(&mut self, used: &TextureUse) -> Option<Place> {
        let layer = self.layer_of(used.texture)?;
        let wanted = (layer.image, used.sampler);
        let slot = self.slots.iter().position(|&slot| slot == wanted).unwrap_or_else(|| {
            self.slots.push(wanted);
            self.slots.len() - 1
        });
        Some(Place { slot: slot as u32, layer: layer.layer })
    }

    /// Where rays find a texture's alpha, unless that alone is wanted and is 1 everywhere.
    pub(super) fn alpha_of(
        &mut self,
        scene: &Scene,
        texture: Handle<SceneTexture>,
        channels: Channels,
    ) -> Option<AlphaPlace> {
        let level = self.layer_of(texture)?.stored.first_level;
        self.alpha.place_of(texture.index(), scene.textures().get(texture)?, level, channels)
    }

    fn layer_of(&self, texture: Handle<SceneTexture>) -> Option<Layer> {
        *self.layers.get(texture.index() as usize)?
    }

    pub(super) fn banks(&mut self, gpu: &mut Gpu, settings: &Settings) -> Result<Vec<TextureBank>> {
        let unused = TextureDesc::single(Format::Rgba8Unorm, [1, 1], TextureUsage::Uploaded).with_layers(1);
        let no_image = gpu.texture("no image", unused)?;
        let no_sampler = self.sampler(gpu, Filter::default(), 1)?;
        let empty = Bank {
            images: std::array::from_fn(|_| no_image.clone()),
            samplers: std::array::from_fn(|_| no_sampler.clone()),
        };
        let bank_count = self.slots.len().div_ceil(BANK_SIZE as usize).max(1);
        let mut banks: Vec<_> =
            (0..bank_count).map(|_| TextureBank { bank: empty.clone(), images: 0 }).collect();
        for (slot, (image, filter)) in self.slots.clone().into_iter().enumerate() {
            let TextureBank { bank, images } = &mut banks[slot / BANK_SIZE as usize];
            // Hardware filters along a slant only where every filter is linear. In software the shader does.
            let is_anisotropic = filter.smooth && filter.mipmaps && !gpu.capabilities().is_software;
            let anisotropy = if is_anisotropic { settings.anisotropy } else { 1 };
            bank.images[*images as usize] = self.images[image].texture.as_ref().unwrap_or(&no_image).clone();
            bank.samplers[*images as usize] = self.sampler(gpu, filter, anisotropy)?;
            *images += 1;
        }
        Ok(banks)
    }

    fn sampler(&mut self, gpu: &mut Gpu, filter: Filter, anisotropy: u32) -> Result<Sampler> {
        if let Some((_, made)) = self.samplers.iter().find(|(key, _)| *key == (filter, anisotropy)) {
            return Ok(made.clone());
        }
        let made = Sampler(gpu.encoder.create_sampler(filter, anisotropy)?);
        self.samplers.push(((filter, anisotropy), made.clone()));
        Ok(made)
    }
}
