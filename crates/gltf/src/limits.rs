//! What a file may ask for. `docs/gltf.md` lists the same figures.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{ErrorKind, Result};

pub const JSON_BYTES: u64 = 2 << 30;
pub const NODE_DEPTH: u64 = 4096;
pub const ACCESSOR_ELEMENTS: u64 = 1 << 28;
/// An accessor with no buffer view costs the file nothing, however long it is.
pub const UNSTORED_ELEMENTS: u64 = 1 << 24;
pub const INSTANCES: u64 = 1 << 26;
pub const INSTANCED_TRIANGLES: u64 = 1 << 36;

pub fn at_most(found: u64, limit: u64, what: &str) -> Result<()> {
    if found <= limit {
        return Ok(());
    }
    Err(ErrorKind::Limit.because(format_args!("it has {found} {what}, and the limit is {limit}")))
}

/// Counts decoded bytes before they are allocated, so that a small file cannot ask for all memory.
pub struct Budget {
    limit: u64,
    spent: AtomicU64,
}

impl Budget {
    pub fn new(limit: u64) -> Self {
        Self { limit, spent: AtomicU64::new(0) }
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent.load(Ordering::Relaxed))
    }

    /// Checks that there is room for bytes that will soon be freed.
    pub fn borrow(&self, bytes: u64) -> Result<()> {
        if bytes > self.left() {
            let mib = self.limit >> 20;
            return Err(
                ErrorKind::Limit.because(format_args!("it takes the scene past the limit of {mib} MiB"))
            );
        }
        available(bytes)
    }

    /// Accounts for `count` values that will be kept.
    pub fn spend<T>(&self, count: usize) -> Result<()> {
        let bytes = (count as u64).saturating_mul(size_of::<T>() as u64);
        self.borrow(bytes)?;
        self.spent.fetch_add(bytes, Ordering::Relaxed);
        Ok(())
    }
}

/// Tries a large allocation where failure is an error, before it is made where failure aborts.
pub fn available(bytes: u64) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    if bytes >= 32 << 20 && !usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok())
    {
        return Err(ErrorKind::Limit.because(format_args!("there is no memory for its {} MiB", bytes >> 20)));
    }
    std::hint::black_box(trial);
    Ok(())
}
