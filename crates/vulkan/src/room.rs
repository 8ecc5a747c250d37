//! How large the buffers are whose need only the device finds out.
//!
//! Nothing is read back in mid-frame. A frame that runs out of room leaves lights out and counts
//! what it would have needed; the next one has that much.

use lampgrid_frame::{Region, RenderError, Settings};

use crate::gpu::{Device, Result};
use crate::shaders::shared;

/// Masks take at most this many bytes; a frame that needs more is shaded in bands.
const MASK_BYTES: u64 = 256 << 20;
/// One triangle in one page.
pub(crate) const CASTER_BYTES: u64 = 72;
/// A frame that would draw more casters than fit in this many bytes draws fewer pages.
const MOST_CASTER_BYTES: u64 = 256 << 20;
/// Lavapipe 22 silently ends a shader's loops after 65,535 turns in all.
const LONGEST_SOFTWARE_LIST: u32 = 8192;

shared! {
    /// What one sample asked for.
    pub(crate) struct Counters {
        cells: u32,
        entries: u32,
        most_entries: u32,
        longest_list: u32,
        dropped: u32,
        band_words: u32,
        most_band_words: u32,
        wide_lights: u32,
        pages_listed: u32,
        pages_needed: u32,
        pages_absent: u32,
        pages_failed: u32,
        batches: u32,
        casters: u32,
    }
}

impl Counters {
    pub fn max(self, other: Self) -> Self {
        let [a, b]: [[u32; 14]; 2] = [self, other].map(bytemuck::cast);
        bytemuck::cast::<[u32; 14], _>(std::array::from_fn(|i| a[i].max(b[i])))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Room {
    pub cells: u64,
    /// Pairs of cell and light.
    pub pairs: u64,
    pub mask_words: u64,
    /// The most rows of tiles whose masks exist at once, or 0 for all.
    band_rows: u32,
    /// Entries of the page table, and the batches and triangles that are drawn into pages.
    pub pages: u64,
    pub batches: u64,
    pub casters: u64,
    /// The most pages whose casters are likely to fit.
    page_limit: Option<u32>,
}

/// Room for `need` and half as much again, unless `room` is enough and not wasteful.
fn fitted(room: u64, need: u64, most: u64) -> u64 {
    if (need..=8 * need).contains(&room) { room } else { (need + need / 2).min(most).max(need) }
}

impl Room {
    /// This room, but no less than most frames of the region need.
    pub fn for_region(self, region: Region) -> Self {
        let pixels =
            u64::from(region.width.next_multiple_of(8)) * u64::from(region.height.next_multiple_of(8));
        let cells = pixels / 32 + 1024;
        Self {
            cells: self.cells.max(cells),
            pairs: self.pairs.max(8 * cells),
            mask_words: self.mask_words.max(2 * pixels + 128),
            band_rows: if self.band_rows == 0 { u32::MAX } else { self.band_rows }
                .min(region.height.div_ceil(8)),
            pages: self.pages.max(pixels / 64 + 1024),
            batches: self.batches.max(1 << 15),
            casters: self.casters.max(1 << 16),
            ..self
        }
    }

    /// The first row of tiles and the number of rows of each band.
    pub fn bands(self, region: Region) -> impl ExactSizeIterator<Item = (u32, u32)> {
        let rows = region.height.div_ceil(8);
        (0..rows).step_by(self.band_rows as usize).map(move |first| (first, self.band_rows.min(rows - first)))
    }

    pub fn most_pages(&self, settings: &Settings) -> u32 {
        self.page_limit.into_iter().chain(settings.pages_a_frame).min().unwrap_or(u32::MAX)
    }

    /// `most_pages` is what [`most_pages`](Self::most_pages) gave.
    pub fn holds(&self, asked: &Counters, most_pages: u32) -> bool {
        let held_back = asked.pages_absent > most_pages && self.page_limit == Some(most_pages);
        asked.pages_failed == 0
            && !held_back
            && u64::from(asked.pages_listed) <= self.pages
            && u64::from(asked.cells) <= self.cells
            && u64::from(asked.most_entries) <= self.pairs
            && 64 * u64::from(asked.most_band_words) <= self.mask_words
    }

    /// The room for the next frame, after one in this room has `asked` for so much.
    pub fn after(self, asked: &Counters, region: Region, device: &Device) -> Result<Self> {
        if device.is_software() && asked.longest_list > LONGEST_SOFTWARE_LIST {
            let [needed, limit] = [asked.longest_list, LONGEST_SOFTWARE_LIST].map(u64::from);
            return Err(RenderError::TooLarge { what: "one cell", needed, limit, unit: "lights" });
        }
        let (bytes, words) = (device.buffer_limit(), 64 * u64::from(asked.most_band_words));
        let most_words = bytes.min(MASK_BYTES) / 4;
        let rows = match self.band_rows {
            rows if words > most_words => (u64::from(rows) * most_words / (words + words / 4)).max(1) as u32,
            rows if 4 * words < most_words => 2 * rows,
            rows => rows,
        };
        let whole = rows >= region.height.div_ceil(8);
        let words = if rows < self.band_rows { most_words } else { words };
        let doubled = rows > self.band_rows && self.bands(region).len() > 1;
        // What is drawn into pages changes from frame to frame, so its room shrinks only slowly.
        let eased =
            |room: u64, need: u32, most: u64| (room - room / 64).max(3 * u64::from(need) / 2).min(most);
        let most_casters = bytes.min(MOST_CASTER_BYTES) / CASTER_BYTES;
        let load = f64::from(asked.casters.max(asked.batches)) / most_casters as f64;
        let drawn = f64::from(asked.pages_absent.min(self.page_limit.unwrap_or(u32::MAX)));
        Ok(Self {
            pages: fitted(self.pages, asked.pages_listed.into(), bytes / 64),
            batches: eased(self.batches, asked.batches, most_casters),
            casters: eased(self.casters, asked.casters, most_casters),
            page_limit: (load > 0.25).then(|| (0.7 * drawn / load).max(1.0) as u32),
            // A full table counts a cell once for each pixel that finds no place for it.
            cells: fitted(self.cells, u64::from(asked.cells).min(8 * self.cells), bytes / 32),
            pairs: fitted(self.pairs, asked.most_entries.into(), bytes / 8),
            mask_words: fitted(self.mask_words, words << u32::from(doubled), most_words),
            band_rows: if whole { 0 } else { rows },
        })
    }
}
