//! How a material reads a texture.

use glam::Affine2;

use crate::{Handle, Texture};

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
