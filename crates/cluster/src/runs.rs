use std::ops::Range;

use bytemuck::{Pod, Zeroable};

/// Where one cell's list lies in the flat list of light ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Span {
    /// The index of its first id.
    pub offset: u32,
    /// How many ids it has.
    pub count: u32,
}

impl Span {
    /// The indices of its ids.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.offset as usize..self.offset as usize + self.count as usize
    }
}

/// Many short lists in one buffer. A list that outgrows its capacity moves to the end and leaves a gap.
#[derive(Clone, Debug)]
pub(crate) struct Runs<T> {
    pub spans: Vec<Span>,
    pub items: Vec<T>,
    /// Spare capacity after each list; those past the end of this have none.
    spare: Vec<u8>,
}

impl<T> Default for Runs<T> {
    fn default() -> Self {
        Self { spans: Vec::new(), items: Vec::new(), spare: Vec::new() }
    }
}

impl<T: Copy + Zeroable> Runs<T> {
    pub fn clear(&mut self) {
        self.spans.clear();
        self.items.clear();
        self.spare.clear();
    }

    #[inline]
    pub fn get(&self, run: usize) -> &[T] {
        &self.items[self.spans[run].range()]
    }

    #[inline]
    pub fn get_mut(&mut self, run: usize) -> &mut [T] {
        &mut self.items[self.spans[run].range()]
    }

    /// Puts `item` before the trailing items for which `later` holds.
    #[inline]
    pub fn insert(&mut self, run: usize, item: T, later: impl Fn(&T) -> bool) {
        let mut at = self.spans[run].count as usize;
        let items = self.resize(run, at + 1);
        while at > 0 && later(&items[at - 1]) {
            items[at] = items[at - 1];
            at -= 1;
        }
        items[at] = item;
    }

    /// Takes out the item for which `unwanted` holds, which must be there.
    #[inline]
    pub fn remove(&mut self, run: usize, unwanted: impl Fn(&T) -> bool) {
        let items = self.get_mut(run);
        let mut kept = 0;
        for at in 0..items.len() {
            let item = items[at];
            items[kept] = item;
            kept += usize::from(!unwanted(&item));
        }
        self.resize(run, kept);
    }

    /// Changes a list's length, keeping as many of its items as fit.
    #[inline]
    pub fn resize(&mut self, run: usize, count: usize) -> &mut [T] {
        if self.spare.len() <= run {
            self.spare.resize(self.spans.len(), 0);
        }
        let span = &mut self.spans[run];
        let mut capacity = span.count as usize + usize::from(self.spare[run]);
        if count > capacity {
            let offset = self.items.len();
            capacity = count + (2 + count / 4).min(u8::MAX.into());
            self.items.extend_from_within(span.range());
            self.items.resize(offset + capacity, T::zeroed());
            span.offset = offset as u32;
        }
        span.count = count as u32;
        self.spare[run] = u8::try_from(capacity - count).unwrap_or(u8::MAX);
        &mut self.items[span.range()]
    }
}
