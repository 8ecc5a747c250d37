//! The alpha of textures with holes, and the colours of those on glass, along one row of addresses (`shaders/lib/alpha.wgsl`).

use lampgrid_frame::RenderError;
use lampgrid_scene::{Scene, Texture as SceneTexture};
use rustc_hash::FxHashMap;

use crate::encoder::{Format, Result, Texture, TextureDesc, TextureRows, TextureUsage};
use crate::gpu::Gpu;
use crate::interface::ALPHA_SIDE;

/// Addresses have 32 bits.
const MOST_ROWS: u64 = (1 << u32::BITS) / ALPHA_SIDE as u64;

/// Which of a texture's channels rays need. Each lies whole after the one before.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Channels {
    Alpha,
    AlphaAndColor,
}

impl Channels {
    fn indices(self) -> &'static [usize] {
        match self {
            Self::Alpha => &[3],
            Self::AlphaAndColor => &[3, 0, 1, 2],
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct AlphaPlace {
    /// Counted through all layers.
    first_row: u64,
    level: u32,
    pub size: [u32; 2],
}

impl AlphaPlace {
    pub fn address(&self) -> u32 {
        (self.first_row * u64::from(ALPHA_SIDE)) as u32
    }
}

#[derive(Default)]
pub(super) struct AlphaAtlas {
    /// By texture index; `None` for one that has been found opaque.
    places: FxHashMap<(u32, Channels), Option<AlphaPlace>>,
    rows: u64,
    /// The rows that the device has.
    uploaded_rows: u64,
    texture: Option<Texture>,
}

impl AlphaAtlas {
    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    /// Starts afresh if any of these textures lies in it.
    pub fn forget(&mut self, edited: &[u32]) {
        let mut keys =
            edited.iter().flat_map(|&index| [(index, Channels::Alpha), (index, Channels::AlphaAndColor)]);
        if keys.any(|key| self.places.remove(&key).flatten().is_some()) {
            *self = Self::default();
        }
    }

    pub fn place_of(
        &mut self,
        index: u32,
        texture: &SceneTexture,
        level: u32,
        channels: Channels,
    ) -> Option<AlphaPlace> {
        *self.places.entry((index, channels)).or_insert_with(|| {
            let texels = &texture.texels()[texture.level_range(level)];
            let has_holes = texels.iter().any(|&[.., alpha]| alpha < u8::MAX);
            (has_holes || channels == Channels::AlphaAndColor).then(|| {
                let place = AlphaPlace { first_row: self.rows, level, size: texture.level_size(level) };
                self.rows += (texels.len() * channels.indices().len()).div_ceil(ALPHA_SIDE as usize) as u64;
                place
            })
        })
    }

    pub fn upload(&mut self, gpu: &mut Gpu, scene: &Scene) -> Result<Texture> {
        if self.rows > MOST_ROWS {
            let [needed, limit] = [self.rows, MOST_ROWS].map(|rows| rows * u64::from(ALPHA_SIDE));
            return Err(RenderError::TooLarge {
                what: "the cut-out textures",
                needed,
                limit,
                unit: "texels",
            });
        }
        let rows = self.rows.max(1) as u32;
        let size = [ALPHA_SIDE, rows.next_power_of_two().min(ALPHA_SIDE)];
        let layers = rows.div_ceil(ALPHA_SIDE);
        let desc = TextureDesc::single(Format::R8Unorm, size, TextureUsage::Uploaded).with_layers(layers);
        let atlas = match self.texture.take().filter(|texture| texture.desc == desc) {
            Some(kept) => kept,
            None => {
                self.uploaded_rows = 0;
                gpu.lasting_texture("the cut-out textures", desc)?
            }
        };
        if self.uploaded_rows < self.rows {
            for (&(index, channels), &place) in &self.places {
                let place = place.filter(|place| place.first_row >= self.uploaded_rows);
                if let Some((place, texture)) = place.zip(scene.textures().at(index)) {
                    write(gpu, &atlas, place, texture, channels)?;
                }
            }
            self.uploaded_rows = self.rows;
        }
        Ok(self.texture.insert(atlas).clone())
    }
}

fn write(
    gpu: &mut Gpu,
    atlas: &Texture,
    place: AlphaPlace,
    texture: &SceneTexture,
    channels: Channels,
) -> Result<()> {
    let texels = &texture.texels()[texture.level_range(place.level)];
    let plane = |&channel: &usize| texels.iter().map(move |texel| texel[channel]);
    let mut alphas: Vec<u8> = channels.indices().iter().flat_map(plane).collect();
    alphas.resize(alphas.len().next_multiple_of(ALPHA_SIDE as usize), 0);
    let mut row = place.first_row as u32;
    let mut left = &alphas[..];
    while !left.is_empty() {
        let first = row % ALPHA_SIDE;
        let count = (ALPHA_SIDE - first).min(left.len() as u32 / ALPHA_SIDE);
        let (in_layer, rest) = left.split_at((count * ALPHA_SIDE) as usize);
        gpu.encoder.write_texture(
            atlas,
            TextureRows { level: 0, layer: row / ALPHA_SIDE, first, count },
            in_layer,
        )?;
        row += count;
        left = rest;
    }
    Ok(())
}
