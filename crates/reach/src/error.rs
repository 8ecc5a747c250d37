/// Why a mask cannot be made or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReachError {
    /// The number of bits is not one of the four.
    #[error("a light takes 1, 2, 4 or 8 bits, not {0}")]
    Bits(u32),
    /// The pixel's words end before this slot.
    #[error("the mask has no room for slot {0}")]
    Slot(u32),
    /// The pixel lies outside the image or the tile.
    #[error("there is no pixel ({0}, {1}) here")]
    Pixel(u32, u32),
    /// A list has the wrong number of items.
    #[error("there are {found} {what} where {expected} are needed")]
    Count {
        /// What the list holds.
        what: &'static str,
        /// Its length.
        found: u64,
        /// The length that it should have.
        expected: u64,
    },
    /// The tile with this index runs past the last word.
    #[error("tile {0} runs past the end of the words")]
    TileOutside(usize),
    /// The tiles with these indices share a word.
    #[error("tiles {0} and {1} overlap")]
    TilesOverlap(usize, usize),
    /// The image would need more than [`MaskImage::MAX_WORDS`](crate::MaskImage::MAX_WORDS).
    #[error("the masks need over 4 GiB; use a smaller image, fewer bits or fewer lights a cell")]
    TooLarge,
    /// Two images cannot be combined.
    #[error("the masks differ in their {0}")]
    Mismatch(&'static str),
}
