//! The objects behind handles. C holds only numbers, so a stale handle is an error and never a dangling pointer.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::status::{Failure, LampgridStatus, Result};

pub(crate) const NULL_ID: u64 = 0;

/// A number that no handle of any kind has had.
pub(crate) fn new_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(NULL_ID + 1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// The failure for the handle of a `what` that was not found.
pub(crate) fn bad_handle(what: &str, id: u64, otherwise: &str) -> Failure {
    let cause = if id == NULL_ID { "is null" } else { otherwise };
    LampgridStatus::BadHandle.because(format_args!("the handle of the {what} {cause}"))
}

/// Every living object of one kind.
pub(crate) struct Registry<T> {
    what: &'static str,
    objects: Mutex<BTreeMap<u64, Arc<Mutex<T>>>>,
}

impl<T> Registry<T> {
    pub const fn new(what: &'static str) -> Self {
        Self { what, objects: Mutex::new(BTreeMap::new()) }
    }

    pub fn add(&self, object: T) -> u64 {
        let id = new_id();
        self.objects().insert(id, Arc::new(Mutex::new(object)));
        id
    }

    /// Waits for the object, and lends it. Whoever needs a scene and something else takes the scene last.
    pub fn with<R>(&self, id: u64, work: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        let object = self.objects().get(&id).cloned().ok_or_else(|| self.missing(id))?;
        let mut locked = object.lock().map_err(|_| {
            LampgridStatus::Panic.because(format_args!("an earlier bug has spoilt the {}", self.what))
        })?;
        work(&mut locked)
    }

    /// Like `free`, it passes over null. A call that has the object on another thread finishes first.
    pub fn destroy(&self, id: u64) -> Result<()> {
        let removed = self.objects().remove(&id);
        if removed.is_none() && id != NULL_ID {
            return Err(self.missing(id));
        }
        Ok(())
    }

    fn objects(&self) -> MutexGuard<'_, BTreeMap<u64, Arc<Mutex<T>>>> {
        self.objects.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn missing(&self, id: u64) -> Failure {
        bad_handle(self.what, id, "is stale: it has been destroyed, or was never made")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::status::guard;

    #[test]
    fn an_object_that_a_panic_has_touched_can_only_be_destroyed() {
        let registry = Registry::new("thing");
        let [spoilt, other] = [registry.add(()), registry.add(())];
        assert_eq!(guard(|| registry.with(spoilt, |()| panic!())), LampgridStatus::Panic);
        assert_eq!(guard(|| registry.with(spoilt, |()| Ok(()))), LampgridStatus::Panic);
        assert_eq!(guard(|| registry.with(other, |()| Ok(()))), LampgridStatus::Ok);
        assert_eq!(guard(|| registry.destroy(spoilt)), LampgridStatus::Ok);
        assert_eq!(guard(|| registry.destroy(spoilt)), LampgridStatus::BadHandle);
    }
}
