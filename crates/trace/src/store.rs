use std::ops::{Deref, Range};

use bytemuck::Pod;
use range_alloc::RangeAllocator;
use rayon::prelude::*;

/// The items in one thread's task.
const TASK: usize = 1024;
/// Fewer items than this are edited before other threads would wake.
const PARALLEL: usize = 8 * TASK;

/// What has been written to a [`Store`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Edits {
    /// Runs of items, which may overlap.
    pub runs: Vec<Range<u32>>,
    /// Single items, which may repeat.
    pub items: Vec<u32>,
}

/// An array that remembers what was written to it, so that a copy on a GPU can follow cheaply.
#[derive(Debug)]
pub struct Store<T> {
    items: Vec<T>,
    space: RangeAllocator<u32>,
    edits: Edits,
}

impl<T> Default for Store<T> {
    fn default() -> Self {
        Self { items: Vec::new(), space: RangeAllocator::new(0..u32::MAX), edits: Edits::default() }
    }
}

impl<T> Deref for Store<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T: Pod> Store<T> {
    /// Writes one item, first growing the array with zeros if it is too short.
    #[inline]
    pub fn set(&mut self, index: u32, item: T) {
        *self.edit(index) = item;
    }

    /// One item to change, first growing the array with zeros if it is too short.
    #[inline]
    pub fn edit(&mut self, index: u32) -> &mut T {
        self.grow_to(index as usize + 1);
        self.bound_edits();
        self.edits.items.push(index);
        &mut self.items[index as usize]
    }

    /// A run of items to change, first growing the array with zeros if it is too short.
    pub fn edit_run(&mut self, run: Range<u32>) -> &mut [T] {
        if run.is_empty() {
            return &mut [];
        }
        self.grow_to(run.end as usize);
        self.bound_edits();
        match self.edits.runs.last_mut() {
            Some(last) if last.end == run.start => last.end = run.end,
            _ => self.edits.runs.push(run.clone()),
        }
        &mut self.items[run.start as usize..run.end as usize]
    }

    /// Several allocated runs to change at once, in the order given.
    pub(crate) fn edit_runs(&mut self, runs: impl Iterator<Item = Range<u32>>) -> Vec<&mut [T]> {
        let mut runs: Vec<(usize, Range<u32>)> = runs.enumerate().collect();
        let mut slices: Vec<&mut [T]> = runs.iter().map(|_| Default::default()).collect();
        runs.retain(|(_, run)| !run.is_empty());
        runs.sort_unstable_by_key(|(_, run)| run.start);
        for (_, run) in &runs {
            self.edit_run(run.clone());
        }
        let mut before = self.items.as_mut_slice();
        for (position, run) in runs.into_iter().rev() {
            (before, slices[position]) = before[..run.end as usize].split_at_mut(run.start as usize);
        }
        slices
    }

    /// Calls `edit` for each of some distinct, ascending indices, on several threads if they are many. Gives what
    /// it returns, in order.
    pub(crate) fn edit_each<R: Send>(
        &mut self,
        indices: &[u32],
        edit: impl Fn(u32, &mut T) -> Option<R> + Sync,
    ) -> Vec<Vec<R>>
    where
        T: Send,
    {
        self.grow_to(indices.last().map_or(0, |&last| last as usize + 1));
        self.bound_edits();
        self.edits.items.extend_from_slice(indices);
        let mut before = self.items.as_mut_slice();
        let mut tasks = Vec::new();
        for indices in indices.chunks(TASK).rev() {
            let items;
            (before, items) = before.split_at_mut(indices[0] as usize);
            tasks.push((indices, items));
        }
        tasks.reverse();
        let run = |(indices, items): (&[u32], &mut [T])| -> Vec<R> {
            indices
                .iter()
                .filter_map(|&index| edit(index, &mut items[(index - indices[0]) as usize]))
                .collect()
        };
        if indices.len() < PARALLEL {
            tasks.into_iter().map(run).collect()
        } else {
            tasks.into_par_iter().map(run).collect()
        }
    }

    /// Finds room for `count` items in a row. The run is empty if 32-bit indices cannot hold them.
    pub fn allocate(&mut self, count: usize) -> Range<u32> {
        let count = u32::try_from(count).ok().filter(|&count| count > 0);
        count.and_then(|count| self.space.allocate_range(count).ok()).unwrap_or(0..0)
    }

    /// Gives back a run that [`allocate`](Self::allocate) returned.
    pub fn release(&mut self, run: Range<u32>) {
        if !run.is_empty() {
            self.space.free_range(run);
        }
    }

    /// What has been written since [`forget_edits`](Self::forget_edits).
    pub fn edits(&self) -> &Edits {
        &self.edits
    }

    /// Says that the copy is up to date.
    pub fn forget_edits(&mut self) {
        self.edits.runs.clear();
        self.edits.items.clear();
    }

    #[inline]
    fn grow_to(&mut self, length: usize) {
        if self.items.len() < length {
            self.items.resize(length, T::zeroed());
        }
    }

    /// Keeps the record from outgrowing the array when nobody reads it.
    #[inline]
    fn bound_edits(&mut self) {
        if self.edits.items.len() + self.edits.runs.len() > 2 * self.items.len() {
            self.forget_edits();
            self.edits.runs.push(0..self.items.len() as u32);
        }
    }
}
