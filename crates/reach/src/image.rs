use std::ops::Range;

use crate::tile::{TILE_PIXELS, offset_in_tile};
use crate::{Bits, ReachError, Slot, TILE_SIDE, TileMut};

/// A mask for each pixel of an image.
///
/// The image is cut into tiles of 8×8 pixels, in rows. Each tile is `[first word, words a pixel]`, so
/// a crowded cell costs memory only where it is seen. Word `w` of the pixel at `(x, y)` within its
/// tile is at `first + w * 64 + y * 8 + x`. Tiles at the edges have all 64 pixels' words too.
///
/// Two images are equal when their pixels have the same words, wherever those lie.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(try_from = "Unchecked"))]
pub struct MaskImage {
    width: u32,
    height: u32,
    bits: Bits,
    tiles: Vec<[u32; 2]>,
    words: Vec<u32>,
}

impl MaskImage {
    /// The most words that [`from_slot_counts`](Self::from_slot_counts) makes: 4 GiB.
    pub const MAX_WORDS: u32 = 1 << 30;

    /// An image that no light reaches, with room for `slots[y * width + x]` lights at each pixel.
    pub fn from_slot_counts(width: u32, height: u32, bits: Bits, slots: &[u32]) -> Result<Self, ReachError> {
        expect("slot counts", slots.len(), u64::from(width) * u64::from(height))?;
        let mut tiles = vec![[0, 0]; tile_count(width, height) as usize];
        let across = width.div_ceil(TILE_SIDE) as usize;
        for (y, row) in slots.chunks(width.max(1) as usize).enumerate() {
            let tiles = &mut tiles[y / TILE_SIDE as usize * across..];
            for ([_, most], counts) in tiles.iter_mut().zip(row.chunks(TILE_SIDE as usize)) {
                *most = counts.iter().copied().fold(*most, u32::max);
            }
        }
        let mut total = 0;
        for tile in &mut tiles {
            *tile = [total as u32, bits.words_for(tile[1])];
            total += u64::from(tile[1]) * TILE_PIXELS as u64;
            if total > u64::from(Self::MAX_WORDS) {
                return Err(ReachError::TooLarge);
            }
        }
        Ok(Self { width, height, bits, tiles, words: vec![0; total as usize] })
    }

    /// An image from its parts, as a GPU wrote them. Tiles may lie in any order and with gaps, but
    /// may not overlap. The first word of a tile that has none is ignored.
    pub fn from_raw(
        width: u32,
        height: u32,
        bits: Bits,
        tiles: Vec<[u32; 2]>,
        words: Vec<u32>,
    ) -> Result<Self, ReachError> {
        expect("tiles", tiles.len(), tile_count(width, height))?;
        let end = |[first, stride]: [u32; 2]| u64::from(first) + u64::from(stride) * TILE_PIXELS as u64;
        let order = in_memory_order(&tiles);
        if let Some(&tile) = order.iter().find(|&&tile| end(tiles[tile]) > words.len() as u64) {
            return Err(ReachError::TileOutside(tile));
        }
        if let Some(pair) = order.windows(2).find(|pair| end(tiles[pair[0]]) > u64::from(tiles[pair[1]][0])) {
            return Err(ReachError::TilesOverlap(pair[0], pair[1]));
        }
        Ok(Self { width, height, bits, tiles, words })
    }

    /// The tiles and the words.
    pub fn into_raw(self) -> (Vec<[u32; 2]>, Vec<u32>) {
        (self.tiles, self.words)
    }

    /// The width in pixels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The bits that each light has.
    #[inline]
    pub fn bits(&self) -> Bits {
        self.bits
    }

    /// Each tile's `[first word, words a pixel]`, row by row.
    #[inline]
    pub fn tiles(&self) -> &[[u32; 2]] {
        &self.tiles
    }

    /// The words of all tiles.
    #[inline]
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The reachability of a pixel's slot, from 0 to 1. It is 0 where there is no such pixel or slot.
    #[inline]
    pub fn get(&self, x: u32, y: u32, slot: Slot) -> f32 {
        self.bits.get_strided(&self.words[self.starting_at(x, y).unwrap_or_default()], TILE_PIXELS, slot)
    }

    /// Replaces the reachability of a pixel's slot.
    #[inline]
    pub fn set(&mut self, x: u32, y: u32, slot: Slot, reachability: f32) -> Result<(), ReachError> {
        let words = self.starting_at(x, y).ok_or(ReachError::Pixel(x, y))?;
        self.bits.set_strided(&mut self.words[words], TILE_PIXELS, slot, reachability)
    }

    /// A pixel's words, low word first. There are none outside the image.
    #[inline]
    pub fn pixel(&self, x: u32, y: u32) -> impl ExactSizeIterator<Item = u32> {
        self.words[self.starting_at(x, y).unwrap_or_default()].iter().step_by(TILE_PIXELS).copied()
    }

    /// Those of a pixel's slots whose reachability is above 0, in ascending order. Its cost follows
    /// their number, which makes it the fastest way to shade from a long list.
    #[inline]
    pub fn reached(&self, x: u32, y: u32) -> impl Iterator<Item = (Slot, f32)> {
        let bits = self.bits.count();
        let greatest_level = self.bits.full();
        let first_slots = (0..).step_by((u32::BITS / bits) as usize);
        self.pixel(x, y).zip(first_slots).flat_map(move |(mut word, first_slot): (u32, u32)| {
            std::iter::from_fn(move || {
                let slot = (word != 0).then(|| word.trailing_zeros() / bits)?;
                let level = word >> (slot * bits) & greatest_level;
                word ^= level << (slot * bits);
                Some((Slot(first_slot + slot), level as f32 / greatest_level as f32))
            })
        })
    }

    /// Every tile, row by row, each borrowed apart from the rest so that threads can share them out.
    pub fn tiles_mut(&mut self) -> Vec<TileMut<'_>> {
        let width = self.width;
        let height = self.height;
        let bits = self.bits;
        let across = width.div_ceil(TILE_SIDE) as usize;
        let side = |tile: usize, size: u32| {
            let start = tile as u32 * TILE_SIDE;
            start..start.saturating_add(TILE_SIDE).min(size)
        };
        let mut tiles: Vec<_> = (0..self.tiles.len())
            .map(|n| TileMut {
                bits,
                columns: side(n % across, width),
                rows: side(n / across, height),
                words: &mut [],
            })
            .collect();
        let mut rest = self.words.as_mut_slice();
        for tile in in_memory_order(&self.tiles).into_iter().rev() {
            let range = words_of(self.tiles[tile]);
            (rest, tiles[tile].words) = rest[..range.end].split_at_mut(range.start);
        }
        tiles
    }

    /// Lowers each slot to that of `other`, where that is less. This joins masks of the same surfaces
    /// and lights that were shadowed by different parts of a scene. On an error nothing changes.
    pub fn combine_min(&mut self, other: &Self) -> Result<(), ReachError> {
        self.match_shape(other)?;
        for (&ours, &theirs) in self.tiles.iter().zip(&other.tiles) {
            self.bits.combine_min(&mut self.words[words_of(ours)], &other.words[words_of(theirs)])?;
        }
        Ok(())
    }

    fn match_shape(&self, other: &Self) -> Result<(), ReachError> {
        if (self.width, self.height) != (other.width, other.height) {
            Err(ReachError::Mismatch("size"))
        } else if self.bits != other.bits {
            Err(ReachError::Mismatch("bits a light"))
        } else if self.tiles.iter().zip(&other.tiles).any(|(ours, theirs)| ours[1] != theirs[1]) {
            Err(ReachError::Mismatch("words a pixel"))
        } else {
            Ok(())
        }
    }

    /// From a pixel's first word to the end of its tile.
    #[inline]
    fn starting_at(&self, x: u32, y: u32) -> Option<Range<usize>> {
        (x < self.width && y < self.height).then(|| {
            let across = self.width.div_ceil(TILE_SIDE) as usize;
            let tile = words_of(self.tiles[(y / TILE_SIDE) as usize * across + (x / TILE_SIDE) as usize]);
            (tile.start + offset_in_tile(x, y)).min(tile.end)..tile.end
        })
    }
}

impl PartialEq for MaskImage {
    fn eq(&self, other: &Self) -> bool {
        self.match_shape(other).is_ok()
            && (0..self.height).all(|y| (0..self.width).all(|x| self.pixel(x, y).eq(other.pixel(x, y))))
    }
}

impl Eq for MaskImage {}

#[inline]
fn words_of([first, stride]: [u32; 2]) -> Range<usize> {
    if stride == 0 { 0..0 } else { first as usize..first as usize + stride as usize * TILE_PIXELS }
}

fn tile_count(width: u32, height: u32) -> u64 {
    u64::from(width.div_ceil(TILE_SIDE)) * u64::from(height.div_ceil(TILE_SIDE))
}

/// The indices of the tiles that have words, by their first word.
fn in_memory_order(tiles: &[[u32; 2]]) -> Vec<usize> {
    let mut order: Vec<_> = (0..tiles.len()).filter(|&tile| tiles[tile][1] > 0).collect();
    order.sort_by_key(|&tile| tiles[tile][0]);
    order
}

fn expect(what: &'static str, found: usize, expected: u64) -> Result<(), ReachError> {
    let found = found as u64;
    if found == expected { Ok(()) } else { Err(ReachError::Count { what, found, expected }) }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Unchecked {
    width: u32,
    height: u32,
    bits: Bits,
    tiles: Vec<[u32; 2]>,
    words: Vec<u32>,
}

#[cfg(feature = "serde")]
impl TryFrom<Unchecked> for MaskImage {
    type Error = ReachError;

    fn try_from(raw: Unchecked) -> Result<Self, ReachError> {
        Self::from_raw(raw.width, raw.height, raw.bits, raw.tiles, raw.words)
    }
}
