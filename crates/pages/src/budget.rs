//! What gives way when the pool is short.

use rustc_hash::FxHashMap;

use crate::Page;

const FARTHEST: u32 = 31;
/// Steps of shortage from one level of coarsening to the next.
const STEPS_A_LEVEL: u32 = 8;
/// A light that would lose this many levels gives up its map.
const LEVELS: u8 = 4;

/// How much each light's map is coarsened. Far lights go first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    shortage: u32,
}

/// Four steps for each doubling of the distance.
fn farness(distance: f32) -> u32 {
    ((4.0 * (1.0 + distance).log2()) as u32).min(FARTHEST)
}

impl Budget {
    /// The least coarsening with which the `wanted` pages fit a pool of `pool` pages. Each comes with its
    /// light's distance from the camera, in units of about half a light's range.
    pub fn fitting(wanted: impl IntoIterator<Item = (Page, f32)>, pool: usize) -> Self {
        let mut needs: FxHashMap<(Page, u8), u32> = FxHashMap::default();
        for (page, distance) in wanted {
            needs.extend((0..LEVELS).map(|lost| ((page.coarser(lost), lost), farness(distance))));
        }
        let mut counts = [[0; LEVELS as usize]; FARTHEST as usize + 1];
        needs.iter().for_each(|(&(_, lost), &farness)| counts[farness as usize][usize::from(lost)] += 1);
        let pages = |budget: Self| -> usize {
            counts
                .iter()
                .zip(0..)
                .filter_map(|(row, farness)| Some(row[usize::from(budget.lost(farness)?)]))
                .sum()
        };
        (0..).map(|shortage| Self { shortage }).find(|&budget| pages(budget) <= pool).unwrap_or_default()
    }

    /// The levels that a light at this distance loses. With `None` it gets no pages, and its shadow
    /// must come from rays.
    pub fn levels_lost(self, distance: f32) -> Option<u8> {
        self.lost(farness(distance))
    }

    fn lost(self, farness: u32) -> Option<u8> {
        let lost = (self.shortage + farness).saturating_sub(FARTHEST).div_ceil(STEPS_A_LEVEL);
        (lost < LEVELS.into()).then_some(lost as u8)
    }
}
