//! Draws wide walls in batches, so that many of them take time in proportion to their number.
//!
//! Drawing a wall visits every span that it covers, which is quadratic if most walls cover most spans.
//! A batch's own horizon is found by halving, as in a merge sort, and is then merged in one pass.

use crate::View;
use crate::horizon::Horizon;
use crate::wall::Blocker;

/// Each wall pays for visits to this many spans in the next merge.
const SPANS_A_WALL: usize = 32;

/// This many walls are drawn one by one.
const FEW_WALLS: usize = 32;

pub(crate) struct Batches<'a> {
    view: &'a View,
    /// It lacks the walls that wait, so it may hide less than it will.
    pub horizon: Horizon,
    waiting: Vec<&'a Blocker>,
    /// The visits that have been paid for and not yet made.
    credit: usize,
}

impl<'a> Batches<'a> {
    pub fn new(view: &'a View) -> Self {
        Self { view, horizon: Horizon::new(view), waiting: Vec::new(), credit: 0 }
    }

    /// No part of the wall is nearer than given.
    #[inline]
    pub fn draw(&mut self, wall: &'a Blocker, nearest_squared: f64) {
        self.credit = self.credit.saturating_add(SPANS_A_WALL);
        if self.horizon.is_wide(wall) {
            self.waiting.push(wall);
        } else {
            self.horizon.draw(wall, nearest_squared);
        }
        if !self.waiting.is_empty() && self.credit >= self.horizon.most_spans() {
            self.credit -= self.horizon.most_spans();
            self.merge_waiting();
        }
    }

    pub fn finish(mut self) -> Horizon {
        if !self.waiting.is_empty() {
            self.merge_waiting();
        }
        self.horizon
    }

    #[cold]
    fn merge_waiting(&mut self) {
        self.horizon.merge(horizon_of(&self.waiting, self.view));
        self.waiting.clear();
    }
}

fn horizon_of(walls: &[&Blocker], view: &View) -> Horizon {
    if walls.len() <= FEW_WALLS {
        let mut horizon = Horizon::new(view);
        walls.iter().for_each(|wall| horizon.draw(wall, 0.0));
        return horizon;
    }
    let (first, second) = walls.split_at(walls.len() / 2);
    let mut horizon = horizon_of(first, view);
    horizon.merge(horizon_of(second, view));
    horizon
}
