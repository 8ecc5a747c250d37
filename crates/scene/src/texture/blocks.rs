//! Block compression, in which a GPU stores and samples a texture at a quarter of the size.

use std::panic::RefUnwindSafe;

/// A format of 16 bytes for each block of 4×4 RGBA texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlockFormat {
    /// BC7, which desktop GPUs have.
    Bc7,
    /// ASTC with 4×4 blocks, which Apple's and most mobile GPUs have.
    Astc4x4,
    /// ETC2 with EAC alpha, which older mobile GPUs have.
    Etc2Rgba8,
}

impl BlockFormat {
    /// The bytes of a level of this size. Blocks at its right and bottom edges may be partly unused.
    pub(super) fn level_bytes(self, [width, height]: [u32; 2]) -> usize {
        let (block_side, block_bytes) = match self {
            Self::Bc7 | Self::Astc4x4 | Self::Etc2Rgba8 => (4, 16),
        };
        width.div_ceil(block_side) as usize * height.div_ceil(block_side) as usize * block_bytes
    }
}

/// A texture's compressed form, such as a KTX2 file that is transcoded on demand.
pub trait BlockSource: Send + Sync + RefUnwindSafe {
    /// A mip level's rows of blocks from the top, or `None` if it lacks that level or format.
    fn blocks(&self, format: BlockFormat, level: u32) -> Option<Vec<u8>>;
}
