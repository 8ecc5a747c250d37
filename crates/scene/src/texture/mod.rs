//! Pictures with their mipmaps.

mod blocks;
mod mipmaps;
mod sampler;
mod srgb;

use std::fmt;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

use glam::{Vec3, Vec4};
use half::f16;

pub use self::blocks::{BlockFormat, BlockSource};
pub use self::sampler::{Sampler, TextureUse, Wrap};
pub use self::srgb::{linear_from_srgb, luminance, srgb_from_linear};
use crate::SceneError;
use crate::error::{count, finite, in_range};

/// An RGBA picture with its mipmaps, in 8 bits or half floats. Copies share their texels, and
/// textures with the same texels are equal.
#[derive(Clone)]
pub struct Texture {
    size: [u32; 2],
    srgb: bool,
    texels: Arc<Texels>,
    blocks: Option<Arc<dyn BlockSource>>,
}

enum Texels {
    Bytes(Vec<[u8; 4]>),
    /// `clamped` is made when [`Texture::texels`] first asks for it.
    Halves {
        halves: Vec<[f16; 4]>,
        clamped: OnceLock<Vec<[u8; 4]>>,
    },
    /// So are `bytes`.
    Deferred {
        decode: Box<dyn Fn() -> Vec<[u8; 4]> + Send + Sync + UnwindSafe + RefUnwindSafe>,
        bytes: OnceLock<Vec<[u8; 4]>>,
    },
}

impl Texture {
    /// The greatest width and height.
    pub const MAX_SIDE: u32 = 16_384;

    /// Takes rows from the top, and makes the mipmaps. `srgb` says how red, green and blue are
    /// encoded: colours are sRGB, and normals, roughness and occlusion are not.
    pub fn new(width: u32, height: u32, mut texels: Vec<[u8; 4]>, srgb: bool) -> Result<Self, SceneError> {
        let size = checked_size(width, height, texels.len())?;
        append_byte_mipmaps(&mut texels, size, srgb);
        Ok(Self { size, srgb, texels: Arc::new(Texels::Bytes(texels)), blocks: None })
    }

    /// Like [`new`](Self::new), but `decode` is called only if the [`texels`](Self::texels) are asked
    /// for, so a texture whose [blocks](Self::with_blocks) serve never takes their memory. Any texels
    /// that it fails to give are white.
    pub fn deferred(
        width: u32,
        height: u32,
        decode: impl Fn() -> Vec<[u8; 4]> + Send + Sync + UnwindSafe + RefUnwindSafe + 'static,
        srgb: bool,
    ) -> Result<Self, SceneError> {
        let size = checked_sides(width, height)?;
        let texels = Texels::Deferred { decode: Box::new(decode), bytes: OnceLock::new() };
        Ok(Self { size, srgb, texels: Arc::new(texels), blocks: None })
    }

    /// Takes rows of linear values from the top, and makes the mipmaps. They are stored as half
    /// floats, so values beyond ±65,504 are clamped.
    pub fn hdr(width: u32, height: u32, texels: Vec<[f32; 4]>) -> Result<Self, SceneError> {
        let size = checked_size(width, height, texels.len())?;
        finite(texels.as_flattened().iter().all(|value| value.is_finite()), "texels")?;
        let largest = Vec4::splat(f16::MAX.to_f32());
        let encode = |value: Vec4| value.clamp(-largest, largest).to_array().map(f16::from_f32);
        let mut halves = texels.into_iter().map(Vec4::from).map(encode).collect();
        mipmaps::append(&mut halves, size, widened, encode);
        let texels = Texels::Halves { halves, clamped: OnceLock::new() };
        Ok(Self { size, srgb: false, texels: Arc::new(texels), blocks: None })
    }

    /// Adds a compressed form of the same picture, for devices that can sample it.
    #[must_use]
    pub fn with_blocks(self, source: impl BlockSource + 'static) -> Self {
        Self { blocks: Some(Arc::new(source)), ..self }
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
    /// An [HDR](Self::hdr) texture gives its values clamped to 0..=1.
    pub fn texels(&self) -> &[[u8; 4]] {
        match &*self.texels {
            Texels::Bytes(bytes) => bytes,
            Texels::Halves { halves, clamped } => {
                clamped.get_or_init(|| halves.iter().map(|&texel| rounded(255.0 * widened(texel))).collect())
            }
            Texels::Deferred { decode, bytes } => bytes.get_or_init(|| {
                let mut texels = decode();
                texels.resize(self.level_range(0).len(), [u8::MAX; 4]);
                append_byte_mipmaps(&mut texels, self.size, self.srgb);
                texels
            }),
        }
    }

    /// An [HDR](Self::hdr) texture's levels, laid out like [`texels`](Self::texels).
    pub fn hdr_texels(&self) -> Option<&[[f16; 4]]> {
        match &*self.texels {
            Texels::Bytes(_) | Texels::Deferred { .. } => None,
            Texels::Halves { halves, .. } => Some(halves),
        }
    }

    /// How many mip levels there are.
    pub fn level_count(&self) -> u32 {
        mipmaps::level_count(self.size)
    }

    /// A mip level's width and height. Level 0 is the finest, and any past the last is 1×1.
    pub fn level_size(&self, level: u32) -> [u32; 2] {
        mipmaps::level_size(self.size, level)
    }

    /// Where a mip level lies in the texels. It is empty past the last level.
    pub fn level_range(&self, level: u32) -> Range<usize> {
        mipmaps::level_start(self.size, level)..mipmaps::level_start(self.size, level.saturating_add(1))
    }

    /// Whether it has a [compressed form](Self::with_blocks).
    pub fn is_compressed(&self) -> bool {
        self.blocks.is_some()
    }

    /// A mip level's rows of blocks, exactly as many as cover it, or `None`. The compressed form may
    /// have fewer levels than the texels, and each call may transcode it anew.
    pub fn blocks(&self, format: BlockFormat, level: u32) -> Option<Vec<u8>> {
        let source = self.blocks.as_ref().filter(|_| level < self.level_count())?;
        let expected = format.level_bytes(self.level_size(level));
        source.blocks(format, level).filter(|bytes| bytes.len() == expected)
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        if Arc::ptr_eq(&self.texels, &other.texels) {
            return true;
        }
        self.size == other.size
            && self.srgb == other.srgb
            && self.hdr_texels() == other.hdr_texels()
            && (self.hdr_texels().is_some() || self.texels() == other.texels())
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Texture")
            .field("size", &self.size)
            .field("srgb", &self.srgb)
            .field("hdr", &self.hdr_texels().is_some())
            .field("compressed", &self.is_compressed())
            .finish_non_exhaustive()
    }
}

fn checked_sides(width: u32, height: u32) -> Result<[u32; 2], SceneError> {
    let sides = 1..=Texture::MAX_SIDE;
    in_range(sides.contains(&width) && sides.contains(&height), "its sides must be from 1 to 16,384 texels")?;
    Ok([width, height])
}

fn checked_size(width: u32, height: u32, texels: usize) -> Result<[u32; 2], SceneError> {
    let size = checked_sides(width, height)?;
    count("texels", texels, width as usize * height as usize)?;
    Ok(size)
}

fn append_byte_mipmaps(texels: &mut Vec<[u8; 4]>, size: [u32; 2], srgb: bool) {
    let decode_channel = |code: f32| if srgb { linear_from_srgb(code / 255.0) } else { code };
    let encode_channel = |mean: f32| if srgb { 255.0 * srgb_from_linear(mean) } else { mean };
    let decoded: [f32; 256] = std::array::from_fn(|code| decode_channel(code as f32));
    let decode = |[r, g, b, a]: [u8; 4]| {
        let color = Vec3::new(decoded[usize::from(r)], decoded[usize::from(g)], decoded[usize::from(b)]);
        color.extend(a.into())
    };
    let encode = |mean: Vec4| rounded(mean.truncate().map(encode_channel).extend(mean.w));
    mipmaps::append(texels, size, decode, encode);
}

fn widened(texel: [f16; 4]) -> Vec4 {
    texel.map(f16::to_f32).into()
}

/// The nearest codes, saturating at 0 and 255.
fn rounded(codes: Vec4) -> [u8; 4] {
    codes.to_array().map(|code| (code + 0.5) as u8)
}
