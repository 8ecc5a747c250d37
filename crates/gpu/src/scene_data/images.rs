//! How a scene's textures become the layers of images: in which format, and from which level on.

use lampgrid_frame::RenderError;
use lampgrid_scene::{BlockFormat, Table, Texture as SceneTexture};

use crate::encoder::{Capabilities, Format, Result, Texture, TextureDesc, TextureRows, TextureUsage};
use crate::gpu::Gpu;

/// No image is larger, unless one layer is, since drivers limit the size of one allocation.
const MOST_IMAGE_BYTES: u64 = 1 << 30;

/// A texture as the device holds it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stored {
    /// Of an image that has it as its only layer.
    pub desc: TextureDesc,
    /// How many of its finest levels are left out.
    pub first_level: u32,
}

impl Stored {
    /// Without the levels that have a side longer than `longest_side`.
    pub fn new(texture: &SceneTexture, longest_side: u32, capabilities: &Capabilities) -> Self {
        let last_level = texture.level_count() - 1;
        let fits = |&level: &u32| texture.level_size(level).iter().all(|&side| side <= longest_side);
        let first_level = (0..last_level).find(fits).unwrap_or(last_level);
        let size = texture.level_size(first_level);
        // WebGPU takes only whole blocks, and a file may lack the coarser levels.
        let has_blocks = |&blocks: &BlockFormat| {
            let side = Format::Blocks(blocks).block_side();
            size.iter().all(|it| it.is_multiple_of(side)) && texture.blocks(blocks, last_level).is_some()
        };
        // Lavapipe filters linear bytes in 8 bits, which is too coarse for roughness and normals.
        let is_widened = capabilities.is_software && !texture.is_srgb() && !texture.is_compressed();
        let format = match capabilities.block_format.filter(has_blocks) {
            _ if is_widened || texture.hdr_texels().is_some() => Format::Rgba16Float,
            Some(blocks) if texture.is_srgb() => Format::SrgbBlocks(blocks),
            Some(blocks) => Format::Blocks(blocks),
            None if texture.is_srgb() => Format::Rgba8UnormSrgb,
            None => Format::Rgba8Unorm,
        };
        let single = TextureDesc::single(format, size, TextureUsage::Uploaded).with_layers(1);
        Self { desc: TextureDesc { levels: texture.level_count() - first_level, ..single }, first_level }
    }

    /// How many such layers one image may have.
    pub fn most_layers(&self, capabilities: &Capabilities) -> usize {
        (MOST_IMAGE_BYTES / self.desc.bytes()).clamp(1, capabilities.texture_layers.into()) as usize
    }

    pub fn write(&self, gpu: &mut Gpu, texture: &SceneTexture, image: &Texture, layer: u32) -> Result<()> {
        for level in 0..self.desc.levels {
            let source = self.first_level + level;
            let range = texture.level_range(source);
            let rows = TextureRows { level, layer, first: 0, count: self.desc.level_size(level)[1] };
            let mut write = |bytes: &[u8]| gpu.encoder.write_texture(image, rows, bytes);
            if let Format::Blocks(format) | Format::SrgbBlocks(format) = self.desc.format {
                let blocks = texture.blocks(format, source);
                write(&blocks.ok_or(RenderError::Invalid("a compressed texture has a broken level"))?)?;
            } else if let Some(halves) = texture.hdr_texels() {
                let channels = halves[range].as_flattened().iter();
                write(&channels.flat_map(|half| half.to_le_bytes()).collect::<Vec<u8>>())?;
            } else if self.desc.format == Format::Rgba16Float {
                let halves: [_; 256] =
                    std::array::from_fn(|code| half::f16::from_f32(code as f32 / 255.0).to_le_bytes());
                let codes = texture.texels()[range].as_flattened().iter();
                write(codes.map(|&code| halves[usize::from(code)]).collect::<Vec<_>>().as_flattened())?;
            } else {
                write(texture.texels()[range].as_flattened())?;
            }
        }
        Ok(())
    }
}

/// The longest side that textures can keep, if all are to fit in `budget` bytes. Only the largest lose levels.
pub(super) fn longest_side(textures: &Table<SceneTexture>, capabilities: &Capabilities, budget: u64) -> u32 {
    let stored = |texture, side| Stored::new(texture, side, capabilities);
    let bytes_at = |side: u32| textures.iter().map(|(_, it)| stored(it, side).desc.bytes()).sum::<u64>();
    let longest = capabilities.texture_side.min(SceneTexture::MAX_SIDE);
    let mut halvings = std::iter::successors(Some(longest), |&side| (side > 1).then_some(side / 2));
    halvings.find(|&side| bytes_at(side) <= budget).unwrap_or(1)
}
