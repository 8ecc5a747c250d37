use std::sync::Arc;

use glam::{Affine2, Vec3, Vec4};

use crate::error::{count, in_range};
use crate::{Handle, SceneError};

/// Decodes one sRGB channel in 0..=1.
#[inline]
pub fn linear_from_srgb(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

/// Encodes one linear channel in 0..=1 as sRGB.
#[inline]
pub fn srgb_from_linear(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

/// An RGBA8 picture with its mipmaps. Copies share their texels.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    size: [u32; 2],
    srgb: bool,
    texels: Arc<[[u8; 4]]>,
}

impl Texture {
    /// The greatest width and height.
    pub const MAX_SIDE: u32 = 16_384;

    /// Takes rows from the top, and makes the mipmaps. `srgb` says how red, green and blue are
    /// encoded: colours are sRGB, and normals, roughness and occlusion are not.
    pub fn new(width: u32, height: u32, mut texels: Vec<[u8; 4]>, srgb: bool) -> Result<Self, SceneError> {
        let sides = 1..=Self::MAX_SIDE;
        in_range(
            sides.contains(&width) && sides.contains(&height),
            "its sides must be from 1 to 16,384 texels",
        )?;
        let (mut wide, mut high) = (width as usize, height as usize);
        count("texels", texels.len(), wide * high)?;
        texels.reserve_exact(wide * high / 3 + wide.max(high));
        let decoded: [f32; 256] =
            std::array::from_fn(
                |code| if srgb { linear_from_srgb(code as f32 / 255.0) } else { code as f32 },
            );
        while wide * high > 1 {
            let start = texels.len() - wide * high;
            let (next_wide, next_high) = ((wide / 2).max(1), (high / 2).max(1));
            for (y, x) in (0..next_high).flat_map(|y| (0..next_wide).map(move |x| (y, x))) {
                // Where a side is odd, the last texel takes in the one that is left over.
                let columns = 2 * x..if x + 1 == next_wide { wide } else { 2 * x + 2 };
                let rows = 2 * y..if y + 1 == next_high { high } else { 2 * y + 2 };
                let share = 1.0 / (columns.len() * rows.len()) as f32;
                let mut sum = Vec4::ZERO;
                for row in rows {
                    for &[r, g, b, a] in &texels[start + row * wide..][columns.clone()] {
                        sum += Vec3::from([r, g, b].map(|code| decoded[usize::from(code)])).extend(a.into());
                    }
                }
                let [r, g, b, a] = (sum * share).to_array();
                let [r, g, b] =
                    [r, g, b].map(|mean| if srgb { 255.0 * srgb_from_linear(mean) } else { mean });
                texels.push([r, g, b, a].map(|code| (code + 0.5) as u8));
            }
            (wide, high) = (next_wide, next_high);
        }
        Ok(Self { size: [width, height], srgb, texels: texels.into() })
    }

    /// The width and height of the finest level.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Whether red, green and blue are sRGB-encoded.
    pub fn is_srgb(&self) -> bool {
        self.srgb
    }

    /// Every level's rows, finest level first. Each level halves both sides, rounding down, to 1×1.
    pub fn texels(&self) -> &[[u8; 4]] {
        &self.texels
    }
}

/// What lies beyond a texture's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// The texture, mirrored every other time.
    Mirror,
    /// The edge's texels.
    Clamp,
}

/// How a texture is filtered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sampler {
    /// Along u, and along v.
    pub wrap: [Wrap; 2],
    /// Whether magnified texels are blended, rather than shown as squares.
    pub smooth: bool,
    /// Whether a shrunken texture is read from its mipmaps.
    pub mipmaps: bool,
}

impl Default for Sampler {
    fn default() -> Self {
        Self { wrap: [Wrap::Repeat; 2], smooth: true, mipmaps: true }
    }
}

/// A texture as one material lays it on a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextureUse {
    /// The picture.
    pub texture: Handle<Texture>,
    /// How it is filtered.
    pub sampler: Sampler,
    /// Which of the mesh's UV sets is read: 0 or 1.
    pub uv_set: u8,
    /// Applied to the UVs first.
    pub transform: Affine2,
}

impl TextureUse {
    /// The texture, repeating and smooth, on UV set 0.
    pub fn new(texture: Handle<Texture>) -> Self {
        Self { texture, sampler: Sampler::default(), uv_set: 0, transform: Affine2::IDENTITY }
    }
}
