//! The second half of assignment: from a tile's covers to each cell's list.

use lampgrid_grid::{Cell, Grid, Tile};
use lampgrid_light::{Light, LightId};

use crate::impact::Score;
use crate::lit::is_sun;
use crate::tiles::Cover;
use crate::{Options, Rank, Span};

/// What is being assigned. Until the lists are done, a light's id is its index in `lights`.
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
    quads: Vec<Quad>,
    ranked: Vec<(Score, LightId)>,
}

/// Each bit of a byte, in a byte of its own.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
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
        let first = ids.len();
        let mut spans = if self.suns.is_empty() {
            transpose(&mut self.quads, covers, used, ids)
        } else {
            self.with_suns.clear();
            let mut later = covers;
            for &LightId(light) in &self.suns {
                let before;
                (before, later) = later.split_at(later.partition_point(|cover| cover.light < light));
                self.with_suns.extend_from_slice(before);
                self.with_suns.push(Cover { tile: 0, light, cells: used });
            }
            self.with_suns.extend_from_slice(later);
            transpose(&mut self.quads, &self.with_suns, used, ids)
        };
        if covers.len() + self.suns.len() > job.options.capacity.most_lights() as usize {
            let mut end = first as u32;
            for bit in Tile::bits(used) {
                let span = &mut spans[bit as usize];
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
        let capacity = job.options.capacity.most_lights() as usize;
        if ids.len() <= capacity {
            return ids.len() as u32;
        }
        let light = |id: LightId| &job.lights[id.0 as usize];
        self.ranked.clear();
        self.ranked
            .extend(ids.iter().map(|&id| (job.options.impact.rank(job.grid, cell, light(id)).score, id)));
        let rank = |&(score, id): &(Score, LightId)| Rank { score, light: light(id) };
        self.ranked.select_nth_unstable_by(capacity - 1, |a, b| rank(b).cmp(&rank(a)).then(a.1.cmp(&b.1)));
        for (id, &(_, kept)) in ids.iter_mut().zip(&self.ranked[..capacity]) {
            *id = kept;
        }
        ids[..capacity].sort_unstable();
        capacity as u32
    }
}

/// Up to four lights on one tile.
#[derive(Clone, Debug)]
struct Quad {
    /// For each cell, a bit for each of the lights that covers it.
    subsets: [[u8; 8]; 8],
    /// For each such set of bits, those lights first, and then filler.
    lists: [[LightId; 4]; 16],
}

impl Quad {
    #[inline]
    fn new(covers: &[Cover]) -> Self {
        let mut rows = [0_u64; 8];
        let mut ids = [LightId(0); 4];
        for (lane, id) in ids.iter_mut().enumerate() {
            let (light, cells) = covers.get(lane).map_or((0, 0), |cover| (cover.light, cover.cells));
            *id = LightId(light);
            for (row, byte) in rows.iter_mut().zip(cells.to_le_bytes()) {
                *row |= SPREAD[usize::from(byte)] << lane;
            }
        }
        let [a, b, c, d] = ids;
        #[rustfmt::skip]
        let lists = [
            [a, b, c, d], [a, b, c, d], [b, c, d, d], [a, b, c, d],
            [c, d, d, d], [a, c, d, d], [b, c, d, d], [a, b, c, d],
            [d, d, d, d], [a, d, d, d], [b, d, d, d], [a, b, d, d],
            [c, d, d, d], [a, c, d, d], [b, c, d, d], [a, b, c, d],
        ];
        Self { subsets: rows.map(u64::to_le_bytes), lists }
    }
}

/// Turns a mask of cells for each light into a list of lights for each cell. Four ids are always
/// written, and the next write covers those that were not wanted, so no branch depends on a mask.
#[inline]
fn transpose(quads: &mut Vec<Quad>, covers: &[Cover], used: u64, ids: &mut Vec<LightId>) -> [Span; 64] {
    const SIZES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
    quads.clear();
    quads.extend(covers.chunks(4).map(Quad::new));
    let mut spans = [Span::default(); 64];
    let mut end = ids.len();
    let pairs: usize = covers.iter().map(|cover| cover.cells.count_ones() as usize).sum();
    ids.resize(end + pairs + 4, LightId(0));
    let output = ids.as_mut_slice();
    for bit in Tile::bits(used).map(|bit| bit as usize) {
        let start = end;
        for quad in quads.iter() {
            let subset = usize::from(quad.subsets.as_flattened()[bit] & 15);
            output[end..end + 4].copy_from_slice(&quad.lists[subset]);
            end += usize::from(SIZES[subset]);
        }
        spans[bit] = Span { offset: start as u32, count: (end - start) as u32 };
    }
    ids.truncate(end);
    spans
}
