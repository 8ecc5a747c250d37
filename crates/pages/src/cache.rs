//! Which page lies in which place of the pool.

use rustc_hash::FxHashMap;

use crate::Page;

/// The page table of one pool. A page stays until it goes stale or its place is needed.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    /// Each page's place, and the last frame that needed it.
    pages: FxHashMap<Page, (u32, u64)>,
    free: Vec<u32>,
    /// Places from this one on have never been used.
    unused: u32,
    size: u32,
    frame: u64,
}

impl Cache {
    /// An empty pool with room for this many pages.
    pub fn new(size: u32) -> Self {
        Self { size, ..Self::default() }
    }

    /// How many pages it has room for.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// Where a page lies, if the last frame needed it and it has been drawn.
    pub fn place(&self, page: Page) -> Option<u32> {
        self.pages.get(&page).filter(|(_, frame)| *frame == self.frame).map(|(place, _)| *place)
    }

    /// Forgets the pages that an edit has made stale.
    pub fn invalidate(&mut self, mut is_stale: impl FnMut(Page) -> bool) {
        self.free.extend(self.pages.extract_if(|&page, _| is_stale(page)).map(|(_, (place, _))| place));
    }

    /// Starts a frame that needs these pages, and gives those to draw with their places: at most
    /// `most_drawn`, and no more than fit. The pages that have gone unused for longest make way.
    pub fn keep(&mut self, needed: impl IntoIterator<Item = Page>, most_drawn: usize) -> Vec<(Page, u32)> {
        self.frame += 1;
        let is_absent = |page: &Page| self.pages.get_mut(page).map(|held| held.1 = self.frame).is_none();
        let mut absent: Vec<Page> = needed.into_iter().filter(is_absent).collect();
        absent.sort_unstable();
        absent.dedup();
        absent.truncate(most_drawn);

        let short = absent.len().saturating_sub(self.free.len() + (self.size - self.unused) as usize);
        if short > 0 {
            let idle = self.pages.iter().filter(|(_, held)| held.1 < self.frame);
            let mut idle: Vec<(u64, Page)> = idle.map(|(&page, held)| (held.1, page)).collect();
            idle.sort_unstable();
            let evicted = idle.iter().take(short).filter_map(|(_, page)| self.pages.remove(page));
            self.free.extend(evicted.map(|(place, _)| place));
        }
        let placed = absent.into_iter().map_while(|page| {
            let place = self.free.pop().or_else(|| (self.unused < self.size).then_some(self.unused))?;
            self.unused = self.unused.max(place + 1);
            self.pages.insert(page, (place, self.frame));
            Some((page, place))
        });
        placed.collect()
    }
}
