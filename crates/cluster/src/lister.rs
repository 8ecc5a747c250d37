//! The second half of assignment: from a tile's covers to each cell's list.

use lampgrid_grid::{Cell, Grid, Tile};
use lampgrid_light::{Light, LightId};

use crate::impact::Score;
use crate::lit::is_sun;
use crate::tiles::Cover;
use crate::{Options, Rank, Span};

/// What is being assigned. Until the lists are done, a light's id is its place in `lights`.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub grid: &'a Grid,
    pub lights: &'a [Light],
    pub options: &'a Options,
}

/// Makes lists, adding the directional lights and applying the capacity.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lister {
    /// The directional lights, in ascending order.
    pub suns: Vec<LightId>,
    /// Cell-light pairs that did not fit.
    pub dropped: u64,
    with_suns: Vec<Cover>,
    ranked: Vec<(Score, LightId)>,
}

/// Each bit of a byte, in a byte of its own.
static SPREAD: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = table[byte >> 1] << 8 | byte as u64 & 1;
        byte += 1;
    }
    table
};

impl Lister {
    pub fn reset(&mut self, lights: &[Light]) {
        self.dropped = 0;
        self.suns.clear();
        self.suns.extend((0..).zip(lights).filter(|(_, light)| is_sun(light)).map(|(id, _)| LightId(id)));
    }

    /// Appends the lists of a tile's cells in use to `ids`, and says where each lies.
    #[inline]
    pub fn list(
        &mut self,
        job: Job,
        (tile, used): (Tile, u64),
        covers: &[Cover],
        ids: &mut Vec<LightId>,
    ) -> [Span; 64] {
        let mut spans = if self.suns.is_empty() {
            transpose(covers, ids)
        } else {
            self.with_suns.clear();
            let mut rest = covers;
            for &LightId(light) in &self.suns {
                let before;
                (before, rest) = rest.split_at(rest.partition_point(|cover| cover.light < light));
                self.with_suns.extend_from_slice(before);
                self.with_suns.push(Cover { tile: 0, light, cells: used });
            }
            self.with_suns.extend_from_slice(rest);
            transpose(&self.with_suns, ids)
        };
        if covers.len() + self.suns.len() > job.options.capacity.room() as usize {
            let mut end = spans[0].offset;
            for (bit, span) in (0..).zip(&mut spans) {
                let count = self.keep_strongest(job, tile.cell(bit), &mut ids[span.range()]);
                self.dropped += u64::from(span.count - count);
                if end != span.offset {
                    ids.copy_within(Span { count, ..*span }.range(), end as usize);
                }
                *span = Span { offset: end, count };
                end += count;
            }
            ids.truncate(end as usize);
        }
        spans
    }

    /// Moves the lights that fit in the cell to the front, in ascending order, and says how many. The
    /// outcome is that of offering them one by one to a cell that evicts its weakest.
    #[inline]
    pub fn keep_strongest(&mut self, job: Job, cell: Cell, ids: &mut [LightId]) -> u32 {
        let room = job.options.capacity.room() as usize;
        if ids.len() <= room {
            return ids.len() as u32;
        }
        let light = |id: LightId| &job.lights[id.0 as usize];
        self.ranked.clear();
        self.ranked
            .extend(ids.iter().map(|&id| (job.options.impact.rank(job.grid, cell, light(id)).score, id)));
        let rank = |&(score, id): &(Score, LightId)| Rank { score, light: light(id) };
        self.ranked.select_nth_unstable_by(room - 1, |a, b| rank(b).cmp(&rank(a)).then(a.1.cmp(&b.1)));
        for (id, &(_, kept)) in ids.iter_mut().zip(&self.ranked[..room]) {
            *id = kept;
        }
        ids[..room].sort_unstable();
        room as u32
    }
}

/// Turns a mask of cells for each light into a list of lights for each cell.
#[inline]
fn transpose(covers: &[Cover], ids: &mut Vec<LightId>) -> [Span; 64] {
    // A row's eight counts are the bytes of one sum, so 255 lights can be counted at a time.
    let mut counts = [0_u32; 64];
    for chunk in covers.chunks(255) {
        let mut rows = [0_u64; 8];
        for cover in chunk {
            for (sum, byte) in rows.iter_mut().zip(cover.cells.to_le_bytes()) {
                *sum += SPREAD[usize::from(byte)];
            }
        }
        for (count, &more) in counts.iter_mut().zip(rows.map(u64::to_le_bytes).as_flattened()) {
            *count += u32::from(more);
        }
    }
    let (mut spans, mut next, mut end) = ([Span::default(); 64], [0; 64], ids.len() as u32);
    for bit in 0..64 {
        (spans[bit], next[bit]) = (Span { offset: end, count: counts[bit] }, end);
        end += counts[bit];
    }
    ids.resize(end as usize, LightId(0));
    let ids = ids.as_mut_slice();
    for cover in covers {
        for bit in Tile::bits(cover.cells) {
            let next = &mut next[bit as usize];
            ids[*next as usize] = LightId(cover.light);
            *next += 1;
        }
    }
    spans
}
