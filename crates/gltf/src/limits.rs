//! What a file may ask for. `docs/gltf.md` lists the same figures.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{ErrorKind, GltfError, Result};

const MIB: u64 = 1 << 20;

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

    /// Checks that the limit leaves room for `bytes`, whether or not the machine does.
    pub fn check(&self, bytes: u64) -> Result<()> {
        if bytes <= self.left() {
            return Ok(());
        }
        let needed = bytes.div_ceil(MIB);
        let limit = self.limit / MIB;
        Err(ErrorKind::Limit
            .because(format_args!("its {needed} MiB would take the scene past the limit of {limit} MiB")))
    }

    /// Checks that there is room for bytes that will soon be freed.
    pub fn borrow(&self, bytes: u64) -> Result<()> {
        self.check(bytes)?;
        available(bytes)
    }

    /// Like [`borrow`](Self::borrow), for a file's own bytes, which do not count against what is decoded.
    pub fn admit_passing(&self, bytes: u64) -> Result<()> {
        Self::new(self.limit).borrow(bytes)
    }

    /// Accounts for bytes that need not be allocated now.
    pub fn reserve(&self, bytes: u64) -> Result<()> {
        self.check(bytes)?;
        self.spent.fetch_add(bytes, Ordering::Relaxed);
        Ok(())
    }

    /// Accounts for `count` values that will be kept.
    pub fn spend<T>(&self, count: usize) -> Result<()> {
        let bytes = (count as u64).saturating_mul(size_of::<T>() as u64);
        self.reserve(bytes)?;
        available(bytes)
    }
}

/// Tries a large allocation where failure is an error, before it is made where failure aborts.
pub fn available(bytes: u64) -> Result<()> {
    const WORTH_TRYING: u64 = 32 * MIB;
    if bytes >= WORTH_TRYING {
        let count = usize::try_from(bytes).map_err(|_| out_of_memory(bytes))?;
        std::hint::black_box(with_capacity::<u8>(count)?);
    }
    Ok(())
}

pub fn with_capacity<T>(count: usize) -> Result<Vec<T>> {
    let mut values = Vec::new();
    let bytes = (count as u64).saturating_mul(size_of::<T>() as u64);
    values.try_reserve_exact(count).map_err(|_| out_of_memory(bytes))?;
    Ok(values)
}

fn out_of_memory(bytes: u64) -> GltfError {
    let mib = bytes / MIB;
    ErrorKind::Limit.because(format_args!(
        "there is no memory for its {mib} MiB; free some, use smaller textures, or load a subscene at a time"
    ))
}
