use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

/// The indices of the items that have each flaw, by their kind and the flaw's text.
type Flaws = BTreeMap<(&'static str, &'static str), BTreeSet<u32>>;

/// Gathers flaws from any thread into one line each, in an order that does not depend on timing.
#[derive(Default)]
pub struct Warnings(Mutex<Flaws>);

impl Warnings {
    pub fn add(&self, kind: &'static str, index: u32, flaw: &'static str) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry((kind, flaw)).or_default().insert(index);
    }

    pub fn lines(&self) -> Vec<String> {
        let flaws = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let lines = flaws.iter().filter_map(|((kind, flaw), items)| {
            let others =
                if items.len() > 1 { format!(" and {} more", items.len() - 1) } else { String::new() };
            Some(format!("{kind} {}{others}: {flaw}", items.first()?))
        });
        lines.collect()
    }
}
