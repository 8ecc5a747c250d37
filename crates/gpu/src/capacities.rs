//! How large the buffers are whose need only the device finds out.
//!
//! Nothing is read back in mid-frame. A frame that overflows a buffer leaves lights out and counts
//! what it would have needed; the next one has that much.

use std::ops::Range;

use lampgrid_frame::{RenderError, Settings, Show};

use crate::encoder::{Capabilities, Result};
use crate::interface::{CasterCorner, Cell, Counters, MOST_GROUPS, Pair, TILE_RECEIVERS, TILE_SIDE};
use crate::passes::reach::SPARE_WORDS;

/// Lavapipe 22 silently ends a shader's loops after 65,535 turns in all.
const LONGEST_SOFTWARE_LIST: u32 = 8192;
/// A frame that would draw more casters than fit in this many bytes draws fewer pages.
const MOST_CASTER_BYTES: u64 = 256 << 20;
/// Triangle ids, link, tint, position, material, radiance, unlit colour and span.
const FRAGMENT_BYTES: u64 = 92;
/// The most receivers that lie in one column of tiles, which one dispatch must cover.
pub(crate) const MOST_LISTED_RECEIVERS: u64 = MOST_GROUPS as u64 * TILE_RECEIVERS as u64;
/// Lists are pruned once the longest has so many lights.
const PRUNED_FROM: u32 = 96;
/// A capacity grows at most so many times in one frame, and shrinks when it is so many times too large.
const SLACK: u64 = 8;

/// What capacities stay within.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    binding_bytes: u64,
    band_bytes: u64,
    caster_bytes: u64,
    is_software: bool,
}

impl Limits {
    pub fn new(capabilities: &Capabilities, settings: &Settings) -> Self {
        let Capabilities { binding_bytes, is_software, .. } = *capabilities;
        let band_bytes =
            binding_bytes.min(capabilities.affordable(u64::from(settings.band_memory_mib) << 20));
        let caster_bytes = binding_bytes.min(capabilities.affordable(MOST_CASTER_BYTES));
        Self { binding_bytes, band_bytes, caster_bytes, is_software }
    }

    fn most<T>(&self) -> u64 {
        self.binding_bytes / size_of::<T>() as u64
    }

    fn most_mask_words(&self) -> u64 {
        self.band_bytes / size_of::<u32>() as u64 - u64::from(SPARE_WORDS)
    }

    fn most_fragments(&self) -> u64 {
        (self.band_bytes / FRAGMENT_BYTES).min(MOST_LISTED_RECEIVERS)
    }
}

/// The greater of each count.
pub(crate) fn greatest(a: Counters, b: Counters) -> Counters {
    let mut most = a;
    let words: &mut [u32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut most));
    for (word, &other) in words.iter_mut().zip(bytemuck::cast_slice::<_, u32>(&[b])) {
        *word = other.max(*word);
    }
    most
}

/// Half as much again as `need`, unless `capacity` is enough and not wasteful.
fn fitted(capacity: u64, need: u64, most: u64) -> u64 {
    if (need..=SLACK * need).contains(&capacity) { capacity } else { (need + need / 2).min(most).max(need) }
}

fn padded_area(size: [u32; 2]) -> u64 {
    size.map(|side| u64::from(side.next_multiple_of(TILE_SIDE))).iter().product()
}

/// Rows of tiles that are worked on together.
#[derive(Clone, Copy)]
pub(crate) struct Band {
    pub first_row: u32,
    pub rows: u32,
}

impl Band {
    /// Its rows of receivers, of which there are `height` in all.
    pub fn receiver_rows(self, height: u32) -> Range<u32> {
        TILE_SIDE * self.first_row..height.min(TILE_SIDE * (self.first_row + self.rows))
    }
}

/// A buffer that is filled anew for each band.
#[derive(Clone, Copy, Default)]
pub(crate) struct Banded {
    pub items: u64,
    /// The most rows of tiles in a band, if there are several.
    rows: Option<u32>,
}

impl Banded {
    /// The bands that cover `height` rows of receivers.
    pub fn bands(self, height: u32) -> impl ExactSizeIterator<Item = Band> {
        let all = height.div_ceil(TILE_SIDE);
        let rows = self.rows.unwrap_or(all);
        (0..all)
            .step_by(rows as usize)
            .map(move |first_row| Band { first_row, rows: rows.min(all - first_row) })
    }

    fn at_least(self, items: u64) -> Self {
        Self { items: self.items.max(items), ..self }
    }

    /// For the frame after one whose fullest band had `need` items. Only a band of one row passes `most`.
    fn after(self, need: u64, most: u64, height: u32) -> Self {
        let all = height.div_ceil(TILE_SIDE);
        let old_rows = self.rows.unwrap_or(all).min(all);
        let (rows, items) = if need > most && old_rows > 1 {
            let fitting = u64::from(old_rows) * most / (need + need / 4);
            (fitting.max(1) as u32, most)
        } else if 4 * need < most && old_rows < all {
            (2 * old_rows, fitted(self.items, 2 * need, most))
        } else {
            (old_rows, fitted(self.items, need, most))
        };
        Self { items, rows: (rows < all).then_some(rows) }
    }
}

/// For lighting one array of receivers.
#[derive(Clone, Copy, Default)]
pub(crate) struct ListCapacities {
    pub cells: u64,
    /// Of cell and light.
    pub pairs: u64,
    /// In the pruned lists of tiles; 0 if none is pruned. Running out costs only time.
    pub tile_ids: u64,
    /// Whether some cell had a list that is worth pruning.
    has_long_lists: bool,
    pub mask_words: Banded,
}

impl ListCapacities {
    /// No less than most arrays of this size need.
    pub fn for_size(self, size: [u32; 2], limits: &Limits) -> Self {
        let receivers = padded_area(size);
        let usual_cells = receivers / 32 + 1024;
        Self {
            cells: self.cells.max(usual_cells),
            pairs: self.pairs.max(8 * usual_cells),
            mask_words: self.mask_words.at_least((2 * receivers).min(limits.most_mask_words())),
            ..self
        }
    }

    /// With room for the tiles' own lists, if those are wanted and worth making.
    fn pruned_if(self, is_wanted: bool, size: [u32; 2], limits: &Limits) -> Self {
        let room = self.tile_ids.max(padded_area(size)).min(limits.most::<u32>().saturating_sub(self.pairs));
        Self { tile_ids: if is_wanted && self.has_long_lists { room } else { 0 }, ..self }
    }

    fn words_of(asked: &Counters) -> u64 {
        u64::from(TILE_RECEIVERS) * u64::from(asked.most_band_words)
    }

    pub fn holds(&self, asked: &Counters) -> bool {
        u64::from(asked.cells) <= self.cells
            && u64::from(asked.most_pairs) <= self.pairs
            && Self::words_of(asked) <= self.mask_words.items
    }

    /// For the frame after one with these capacities and `height` rows that has `asked` for so much.
    pub fn after(self, asked: &Counters, height: u32, limits: &Limits) -> Result<Self> {
        if limits.is_software && asked.longest_list > LONGEST_SOFTWARE_LIST {
            let [needed, limit] = [asked.longest_list, LONGEST_SOFTWARE_LIST].map(u64::from);
            return Err(RenderError::TooLarge { what: "one cell", needed, limit, unit: "lights" });
        }
        // A full table counts a cell once for each receiver that finds no place for it.
        let cells = u64::from(asked.cells).min(SLACK * self.cells);
        Ok(Self {
            cells: fitted(self.cells, cells, limits.most::<Cell>()),
            pairs: fitted(self.pairs, asked.most_pairs.into(), limits.most::<Pair>()),
            tile_ids: fitted(self.tile_ids, asked.tile_ids.into(), limits.most::<u32>()),
            has_long_lists: asked.longest_list >= PRUNED_FROM,
            mask_words: self.mask_words.after(Self::words_of(asked), limits.most_mask_words(), height),
        })
    }
}

/// The size of an array of receivers that are not pixels: one tile wide.
pub(crate) fn column_of(receivers: u64) -> [u32; 2] {
    [TILE_SIDE, receivers.max(1).div_ceil(TILE_RECEIVERS.into()) as u32 * TILE_SIDE]
}

/// For lighting the fragments of blended surfaces.
#[derive(Clone, Copy, Default)]
pub(crate) struct FragmentCapacities {
    pub fragments: Banded,
    pub lists: ListCapacities,
}

impl FragmentCapacities {
    /// No less than most frames of this size need.
    pub fn for_size(self, size: [u32; 2], limits: &Limits) -> Self {
        let fragments = self.fragments.at_least((padded_area(size) / 4).min(limits.most_fragments()));
        Self { fragments, lists: self.lists.for_size(column_of(fragments.items), limits) }
    }

    pub fn holds(&self, asked: &Counters) -> bool {
        u64::from(asked.fragments) <= self.fragments.items && self.lists.holds(asked)
    }

    pub fn after(self, asked: &Counters, height: u32, limits: &Limits) -> Result<Self> {
        Ok(Self {
            fragments: self.fragments.after(asked.fragments.into(), limits.most_fragments(), height),
            lists: self.lists.after(asked, column_of(self.fragments.items)[1], limits)?,
        })
    }
}

/// For drawing pages of shadow maps.
#[derive(Clone, Copy, Default)]
pub(crate) struct PageCapacities {
    /// In the page table.
    pub entries: u64,
    pub caster_batches: u64,
    /// Triangles in pages.
    pub casters: u64,
    /// The most pages whose casters are likely to fit.
    fitting_pages: Option<u32>,
    /// See [`Settings::pages_a_frame`].
    allowed_pages: Option<u32>,
}

impl PageCapacities {
    /// No less than most frames of this size need.
    pub fn for_size(self, size: [u32; 2], settings: &Settings) -> Self {
        Self {
            entries: self.entries.max(padded_area(size) / 64 + 1024),
            caster_batches: self.caster_batches.max(1 << 15),
            casters: self.casters.max(1 << 16),
            allowed_pages: settings.pages_a_frame,
            ..self
        }
    }

    /// The most pages that one sample draws.
    pub fn most_drawn(&self) -> u32 {
        self.fitting_pages.into_iter().chain(self.allowed_pages).min().unwrap_or(u32::MAX)
    }

    pub fn holds(&self, asked: &Counters) -> bool {
        let held_back =
            asked.pages_absent > self.most_drawn() && self.fitting_pages == Some(self.most_drawn());
        asked.pages_failed == 0 && !held_back && u64::from(asked.pages_listed) <= self.entries
    }

    pub fn after(self, asked: &Counters, limits: &Limits) -> Self {
        // The fractions of the casters' memory from which pages are rationed, and that they then take.
        const RATIONED_FROM: f64 = 0.25;
        const RATIONED_TO: f64 = 0.7;
        // The table has up to four places for each entry.
        let most_entries = limits.most::<[[u32; 4]; 4]>();
        let most_casters = limits.caster_bytes / size_of::<[CasterCorner; 3]>() as u64;
        // What is drawn into pages changes from frame to frame, so its buffers shrink only slowly.
        let eased = |held: u64, need: u32| (held - held / 64).max(3 * u64::from(need) / 2).min(most_casters);
        let load = f64::from(asked.casters.max(asked.caster_batches)) / most_casters as f64;
        let drawn = f64::from(asked.pages_absent.min(self.fitting_pages.unwrap_or(u32::MAX)));
        Self {
            entries: fitted(self.entries, asked.pages_listed.into(), most_entries),
            caster_batches: eased(self.caster_batches, asked.caster_batches),
            casters: eased(self.casters, asked.casters),
            fitting_pages: (load > RATIONED_FROM).then(|| (RATIONED_TO * drawn / load).max(1.0) as u32),
            ..self
        }
    }
}

/// The arrays of receivers that a frame may light beside its pixels and fragments.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Further {
    Fog,
    Sources,
    MirroredByPixels,
    MirroredByFragments,
}

impl Further {
    pub const ALL: [Self; 4] = [Self::Fog, Self::Sources, Self::MirroredByPixels, Self::MirroredByFragments];
}

/// All that a frame needs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Capacities {
    pub pixels: ListCapacities,
    pub blended: FragmentCapacities,
    pub pages: PageCapacities,
    pub further: [ListCapacities; Further::ALL.len()],
}

impl Capacities {
    /// No less than most frames of this size need.
    pub fn for_size(self, size: [u32; 2], settings: &Settings, limits: &Limits) -> Self {
        let shows_lists = !matches!(settings.show, Show::Shaded | Show::Irradiance);
        let prunes = settings.shared_shadows && settings.capacity.limit().is_none() && !shows_lists;
        Self {
            pixels: self.pixels.for_size(size, limits).pruned_if(prunes, size, limits),
            blended: self.blended.for_size(size, limits),
            pages: self.pages.for_size(size, settings),
            further: self.further,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn by_default_a_small_heap_holds_the_pool_of_maps_and_every_working_buffer() {
        const HEAP_BYTES: u64 = 246 << 20;
        let settings = Settings::default();
        let mut capabilities = Capabilities::least("small");
        capabilities.memory_bytes = Some(HEAP_BYTES);
        let Limits { band_bytes, caster_bytes, .. } = Limits::new(&capabilities, &settings);
        let pool_bytes = capabilities.affordable(u64::from(settings.shadow_memory_mib) << 20);
        assert!(band_bytes + caster_bytes + pool_bytes < HEAP_BYTES);
    }
}
