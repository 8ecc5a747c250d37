//! The page table: which page has which index in the pool.

use rustc_hash::FxHashMap;

use crate::Page;

#[derive(Clone, Copy, Debug)]
struct Entry {
    index: u32,
    /// The last frame that needed the page.
    last_needed: u64,
}

/// The page table of one pool. A page stays until it goes stale or its memory is needed.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    pages: FxHashMap<Page, Entry>,
    free: Vec<u32>,
    /// Indices from this one on have never been used.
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

    /// A page's index in the pool, if the last frame needed it and it has been drawn.
    pub fn index_of(&self, page: Page) -> Option<u32> {
        self.pages.get(&page).filter(|entry| entry.last_needed == self.frame).map(|entry| entry.index)
    }

    /// The former name of [`index_of`](Self::index_of).
    #[deprecated(note = "renamed to `index_of`")]
    pub fn place(&self, page: Page) -> Option<u32> {
        self.index_of(page)
    }

    /// Forgets the pages that an edit has made stale.
    pub fn invalidate(&mut self, mut is_stale: impl FnMut(Page) -> bool) {
        self.free.extend(self.pages.extract_if(|&page, _| is_stale(page)).map(|(_, entry)| entry.index));
    }

    /// Starts a frame that needs these pages, and gives those to draw with their indices: at most
    /// `most_drawn`, and no more than fit. The pages that have gone unused for longest make way.
    pub fn keep(&mut self, needed: impl IntoIterator<Item = Page>, most_drawn: usize) -> Vec<(Page, u32)> {
        self.frame += 1;
        let mut absent = Vec::new();
        for page in needed {
            match self.pages.get_mut(&page) {
                Some(entry) => entry.last_needed = self.frame,
                None => absent.push(page),
            }
        }
        absent.sort_unstable();
        absent.dedup();
        absent.truncate(most_drawn);

        let vacant = self.free.len() + (self.size - self.unused) as usize;
        if absent.len() > vacant {
            self.evict(absent.len() - vacant);
        }
        absent.into_iter().map_while(|page| Some((page, self.insert(page)?))).collect()
    }

    /// Frees up to `count` pages that this frame does not need.
    fn evict(&mut self, count: usize) {
        let idle = self.pages.iter().filter(|(_, entry)| entry.last_needed < self.frame);
        let mut idle: Vec<(u64, Page)> = idle.map(|(&page, entry)| (entry.last_needed, page)).collect();
        idle.sort_unstable();
        let evicted = idle.iter().take(count).filter_map(|(_, page)| self.pages.remove(page));
        self.free.extend(evicted.map(|entry| entry.index));
    }

    fn insert(&mut self, page: Page) -> Option<u32> {
        let index = self.free.pop().or_else(|| (self.unused < self.size).then_some(self.unused))?;
        self.unused = self.unused.max(index + 1);
        self.pages.insert(page, Entry { index, last_needed: self.frame });
        Some(index)
    }
}
