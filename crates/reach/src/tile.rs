use std::ops::Range;

use crate::{Bits, ReachError, Slot};

/// The side of a tile, in pixels.
pub const TILE_SIDE: u32 = 8;

/// The pixels of a tile, and so the distance between one pixel's words.
pub(crate) const TILE_PIXELS: usize = 64;

/// Where a pixel's first word lies in its tile.
#[inline]
pub(crate) fn offset_in_tile(x: u32, y: u32) -> usize {
    (y % TILE_SIDE * TILE_SIDE + x % TILE_SIDE) as usize
}

/// One tile of a [`MaskImage`](crate::MaskImage), which a thread can fill while others fill the
/// rest. Pixels are named by their position in the whole image.
#[derive(Debug)]
pub struct TileMut<'a> {
    pub(crate) bits: Bits,
    pub(crate) columns: Range<u32>,
    pub(crate) rows: Range<u32>,
    pub(crate) words: &'a mut [u32],
}

impl TileMut<'_> {
    /// The `(x, y)` of its pixels, row by row, less those beyond the image's edges.
    #[inline]
    pub fn pixels(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        let columns = self.columns.clone();
        self.rows.clone().flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    /// How many words each of its pixels has.
    #[inline]
    pub fn words_per_pixel(&self) -> u32 {
        (self.words.len() / TILE_PIXELS) as u32
    }

    /// Replaces the reachability of one slot of a pixel.
    #[inline]
    pub fn set(&mut self, x: u32, y: u32, slot: Slot, reachability: f32) -> Result<(), ReachError> {
        self.bits.set_strided(self.starting_at(x, y)?, TILE_PIXELS, slot, reachability)
    }

    /// Replaces a pixel's whole mask, as [`Bits::pack`] does.
    #[inline]
    pub fn pack(&mut self, x: u32, y: u32, values: impl IntoIterator<Item = f32>) -> Result<(), ReachError> {
        self.bits.pack_into(values, self.starting_at(x, y)?.iter_mut().step_by(TILE_PIXELS))
    }

    /// Its words. Word `w` of the pixel at `(x, y)` within the tile is at `w * 64 + y * 8 + x`.
    #[inline]
    pub fn words_mut(&mut self) -> &mut [u32] {
        self.words
    }

    #[inline]
    fn starting_at(&mut self, x: u32, y: u32) -> Result<&mut [u32], ReachError> {
        if self.columns.contains(&x) && self.rows.contains(&y) {
            Ok(self.words.get_mut(offset_in_tile(x, y)..).unwrap_or_default())
        } else {
            Err(ReachError::Pixel(x, y))
        }
    }
}
