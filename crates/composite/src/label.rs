use std::collections::BTreeMap;

use crate::error::{CompositeError, Result, require};

/// Which part of which job a file is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The same for all parts that belong together, and for no other. It is ASCII.
    pub job: String,
    /// Counted from 0.
    pub index: u32,
    /// How many parts the job has.
    pub count: u32,
}

impl Label {
    /// Part `index` of `count`.
    pub fn new(job: impl Into<String>, index: u32, count: u32) -> Self {
        Self { job: job.into(), index, count }
    }
}

/// Checks that the parts of a job are all there, each once. Parts without a label pass if none has one.
#[derive(Clone, Debug, Default)]
pub struct Roll {
    first: Option<(String, Option<Label>)>,
    names: BTreeMap<u32, String>,
}

impl Roll {
    /// Enters a part under a name, such as its file's.
    pub fn enter(&mut self, name: &str, label: Option<&Label>) -> Result<()> {
        let (first, expected) = self.first.get_or_insert_with(|| (name.to_owned(), label.cloned()));
        if expected.as_ref().map(|it| (&it.job, it.count)) != label.map(|it| (&it.job, it.count)) {
            return Err(CompositeError::Mismatched { name: name.to_owned(), first: first.clone() });
        }
        let Some(&Label { index, count, .. }) = label else { return Ok(()) };
        require(index < count, "a part's number must be below the number of parts")?;
        let first = self.names.insert(index, name.to_owned());
        first.map_or(Ok(()), |first| Err(CompositeError::Repeated { name: name.to_owned(), first, index }))
    }

    /// Fails if any part has not been entered.
    pub fn finish(&self) -> Result<()> {
        let count = self.first.as_ref().and_then(|(_, label)| label.as_ref()).map_or(0, |label| label.count);
        let first: Vec<u32> = (0..count).filter(|index| !self.names.contains_key(index)).take(16).collect();
        let absent = count - self.names.len() as u32;
        if absent == 0 { Ok(()) } else { Err(CompositeError::Missing { first, absent, count }) }
    }
}
