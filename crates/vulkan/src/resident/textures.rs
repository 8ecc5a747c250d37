//! Lays every texture's texels along one row of addresses (`shaders/lib/texture.wgsl`).

use std::ops::Range;

use lampgrid_frame::RenderError;
use lampgrid_scene::{Mark, Scene};
use range_alloc::RangeAllocator;

use super::take_edits;
use crate::gpu::{Commands, ImageKind, Result};

/// The width and the greatest height of a layer.
const SIDE: u32 = 2048;
/// Addresses have 32 bits.
const MOST_ROWS: u32 = 1 << 21;

pub(super) struct Textures {
    /// By texture index.
    rows: Vec<Range<u32>>,
    space: RangeAllocator<u32>,
    /// The highest row ever used, plus one.
    end: u32,
    seen: Mark,
}

impl Default for Textures {
    fn default() -> Self {
        Self { rows: Vec::new(), space: RangeAllocator::new(0..MOST_ROWS), end: 1, seen: Mark::default() }
    }
}

impl Textures {
    pub fn address(&self, texture: u32) -> u32 {
        self.rows[texture as usize].start * SIDE
    }

    /// Says whether every address is new.
    pub fn upload(&mut self, commands: &mut Commands, scene: &Scene) -> Result<bool> {
        let (table, limit) =
            (scene.textures(), MOST_ROWS.min(commands.device.layer_limit().saturating_mul(SIDE)));
        let edits = take_edits(table, &mut self.seen);
        let afresh = edits.is_none();
        let mut edited = edits.unwrap_or_else(|| {
            *self = Self { seen: self.seen, ..Self::default() };
            (0..table.index_end()).collect()
        });
        self.rows.resize(table.index_end() as usize, 0..0);
        for &index in &edited {
            let old = std::mem::take(&mut self.rows[index as usize]);
            if !old.is_empty() {
                self.space.free_range(old);
            }
            let Some(texture) = table.at(index) else { continue };
            let count = texture.texels().len().div_ceil(SIDE as usize) as u32;
            let rows = self.space.allocate_range(count).ok().filter(|rows| rows.end <= limit);
            let [needed, limit] = [self.end + count, limit].map(|rows| u64::from(rows) * u64::from(SIDE));
            let rows =
                rows.ok_or(RenderError::TooLarge { what: "the textures", needed, limit, unit: "texels" })?;
            self.end = self.end.max(rows.end);
            self.rows[index as usize] = rows;
        }
        let size = [SIDE, self.end.next_power_of_two().min(SIDE), self.end.div_ceil(SIDE)];
        if commands.image("texels", ImageKind::Texels, size)? {
            edited = (0..table.index_end()).collect();
        }
        for (index, texture) in edited.into_iter().filter_map(|index| Some((index, table.at(index)?))) {
            commands.upload_rows("texels", self.rows[index as usize].start, texture.texels())?;
        }
        Ok(afresh)
    }
}
