//! Keeps a frame's buffers and textures for the frames after it.
//!
//! Commands run in order, so whatever no pass holds any more may be given out again at once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::encoder::{Handle, Lease, TextureDesc};

/// What goes unused for this many recordings is let go.
const IDLE_RECORDINGS: u64 = 8;

struct Entry<Shape> {
    handle: Handle,
    shape: Shape,
    lease: Lease,
    last_used: u64,
}

impl<Shape> Entry<Shape> {
    fn is_free(&self) -> bool {
        Arc::strong_count(&self.lease) == 1
    }
}

/// Resources of one kind, by label.
pub(crate) struct Shelf<Shape> {
    entries: FxHashMap<&'static str, Vec<Entry<Shape>>>,
    recording: u64,
}

impl<Shape> Default for Shelf<Shape> {
    fn default() -> Self {
        Self { entries: FxHashMap::default(), recording: 0 }
    }
}

impl<Shape: Copy> Shelf<Shape> {
    /// A free one that `fits`.
    pub fn take(&mut self, label: &'static str, fits: impl Fn(Shape) -> bool) -> Option<(Handle, Lease)> {
        let entries = self.entries.get_mut(label)?;
        let entry = entries.iter_mut().find(|entry| entry.is_free() && fits(entry.shape))?;
        entry.last_used = self.recording;
        Some((entry.handle.clone(), entry.lease.clone()))
    }

    /// Lets go of the free ones that a new one will replace, and says whether there were any.
    pub fn evict(&mut self, label: &'static str, is_replaced: impl Fn(Shape) -> bool) -> bool {
        let entries = self.entries.entry(label).or_default();
        let before = entries.len();
        let is_idle = |entry: &Entry<Shape>| entry.is_free() && entry.last_used < self.recording;
        entries.retain(|entry| !(is_idle(entry) && is_replaced(entry.shape)));
        entries.len() < before
    }

    pub fn insert(&mut self, label: &'static str, handle: Handle, shape: Shape) -> (Handle, Lease) {
        let lease = Lease::default();
        let entry = Entry { handle: handle.clone(), shape, lease: lease.clone(), last_used: self.recording };
        self.entries.entry(label).or_default().push(entry);
        (handle, lease)
    }

    fn next_recording(&mut self) {
        self.recording += 1;
        for entries in self.entries.values_mut() {
            entries.retain(|entry| self.recording - entry.last_used <= IDLE_RECORDINGS);
        }
    }
}

#[derive(Default)]
pub(crate) struct Pool {
    /// With their bytes.
    pub buffers: Shelf<u64>,
    pub textures: Shelf<TextureDesc>,
}

impl Pool {
    pub fn next_recording(&mut self) {
        self.buffers.next_recording();
        self.textures.next_recording();
    }
}
