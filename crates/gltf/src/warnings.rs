//! What was mended or left out, and the choice between a warning and an error.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{ErrorKind, GltfError, Result};

/// How many items that were left out get a line of their own.
const MOST_NAMED: usize = 20;

#[derive(Default)]
struct Found {
    /// The indices of the items that have each flaw, by their kind and the flaw's text.
    mended: BTreeMap<(&'static str, &'static str), BTreeSet<u32>>,
    /// Why each item is unusable, by its kind and index.
    left_out: BTreeMap<(&'static str, u32), GltfError>,
}

/// Gathers flaws from any thread into lines, in an order that does not depend on timing.
#[derive(Default)]
pub struct Warnings(Mutex<Found>);

impl Warnings {
    fn found(&self) -> MutexGuard<'_, Found> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, kind: &'static str, index: u32, flaw: &'static str) {
        self.found().mended.entry((kind, flaw)).or_default().insert(index);
    }

    /// `None`, with a warning, for an absent or broken item that the scene can do without. What the
    /// caller's options forbid is still an error.
    pub fn optional<T>(&self, kind: &'static str, index: u32, item: Result<T>) -> Result<Option<T>> {
        match item {
            Ok(item) => Ok(Some(item)),
            Err(error) if matches!(error.kind(), ErrorKind::Limit | ErrorKind::OutsideFile) => Err(error),
            Err(error) => {
                self.found().left_out.entry((kind, index)).or_insert(error);
                Ok(None)
            }
        }
    }

    /// Why the first item that was left out is unusable.
    pub fn first_left_out(&self) -> Option<GltfError> {
        self.found().left_out.values().next().cloned()
    }

    pub fn lines(&self) -> Vec<String> {
        let found = self.found();
        let named = found.left_out.iter().take(MOST_NAMED);
        let mut lines: Vec<String> =
            named.map(|((kind, _), error)| format!("{error}; the {kind} is left out")).collect();
        if found.left_out.len() > MOST_NAMED {
            lines.push(format!("{} more unusable items are left out", found.left_out.len() - MOST_NAMED));
        }
        lines.extend(found.mended.iter().filter_map(|((kind, flaw), items)| {
            let others =
                if items.len() > 1 { format!(" and {} more", items.len() - 1) } else { String::new() };
            Some(format!("{kind} {}{others}: {flaw}", items.first()?))
        }));
        lines
    }
}
