use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use glam::DVec3;
use lampgrid_light::{Light, LightId};

use crate::{Deformation, batch};

/// Names one item of a scene. It goes stale when the item is removed, even if its index is reused.
pub struct Handle<T> {
    index: u32,
    generation: u32,
    item: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    /// The item's position in its [`Table`], which never changes.
    #[inline]
    pub fn index(self) -> u32 {
        self.index
    }
}

impl Handle<Light> {
    /// The id by which clusters list this light.
    pub fn id(self) -> LightId {
        LightId(self.index)
    }
}

// Derives would ask the same traits of `T`.
impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.index, self.generation) == (other.index, other.generation)
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.index, self.generation).hash(state);
    }
}

impl<T> std::fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{}.{}", self.index, self.generation)
    }
}

/// A moment in one table's history. The default is before any table existed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    table: u64,
    edits: u64,
}

/// An item in the pose that a deformation gives it. That is worked out only if somebody looks.
#[derive(Clone, Debug)]
struct Deformed<T> {
    deformation: Deformation,
    apply: fn(&T, &Deformation) -> T,
    posed: OnceLock<T>,
}

/// Items at fixed indices, with a journal of the indices that were edited.
#[derive(Debug)]
pub struct Table<T> {
    items: Vec<Option<T>>,
    /// By index. It ends at the last item that has ever been deformed.
    deformed: Vec<Option<Deformed<T>>>,
    generations: Vec<u32>,
    free: Vec<u32>,
    identity: u64,
    journal: Vec<u32>,
    forgotten: u64,
    /// The number of edits up to the last that did more than change a position.
    reshaped: u64,
}

fn new_identity() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            deformed: Vec::new(),
            generations: Vec::new(),
            free: Vec::new(),
            identity: new_identity(),
            journal: Vec::new(),
            forgotten: 0,
            reshaped: 0,
        }
    }
}

/// A copy honours the original's handles, but starts a history of its own.
impl<T: Clone> Clone for Table<T> {
    fn clone(&self) -> Self {
        let items = self.items.clone();
        let generations = self.generations.clone();
        let free = self.free.clone();
        Self { items, deformed: self.deformed.clone(), generations, free, ..Self::default() }
    }
}

impl<T> Table<T> {
    /// The item, unless it has been removed.
    #[inline]
    pub fn get(&self, handle: Handle<T>) -> Option<&T> {
        if self.contains(handle) { self.at(handle.index) } else { None }
    }

    #[inline]
    pub(crate) fn contains(&self, handle: Handle<T>) -> bool {
        self.handle_at(handle.index) == Some(handle)
    }

    /// Whatever is at `index` now.
    #[inline]
    pub fn at(&self, index: u32) -> Option<&T> {
        let item = self.undeformed(index)?;
        Some(match self.deformed.get(index as usize) {
            Some(Some(Deformed { deformation, apply, posed })) => {
                posed.get_or_init(|| apply(item, deformation))
            }
            _ => item,
        })
    }

    #[inline]
    pub(crate) fn undeformed(&self, index: u32) -> Option<&T> {
        self.items.get(index as usize)?.as_ref()
    }

    #[inline]
    pub(crate) fn deformation(&self, index: u32) -> Option<&Deformation> {
        Some(&self.deformed.get(index as usize)?.as_ref()?.deformation)
    }

    /// From now on the item reads as `apply` makes it. The handle must be current. Returns the
    /// deformation that it had.
    pub(crate) fn deform(
        &mut self,
        handle: Handle<T>,
        deformation: Deformation,
        apply: fn(&T, &Deformation) -> T,
    ) -> Option<Deformation> {
        self.edit(handle);
        self.deformed.resize_with(self.deformed.len().max(handle.index as usize + 1), || None);
        let deformed = Deformed { deformation, apply, posed: OnceLock::new() };
        self.deformed[handle.index as usize].replace(deformed).map(|former| former.deformation)
    }

    /// Makes the item read as it is stored.
    pub(crate) fn end_deformation(&mut self, index: u32) {
        if let Some(deformed) = self.deformed.get_mut(index as usize) {
            *deformed = None;
        }
    }

    /// The handle of whatever is at `index` now.
    #[inline]
    pub fn handle_at(&self, index: u32) -> Option<Handle<T>> {
        self.undeformed(index)?;
        Some(Handle { index, generation: self.generations[index as usize], item: PhantomData })
    }

    /// Every item, by ascending index.
    pub fn iter(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        (0..self.index_end()).filter_map(|index| Some((self.handle_at(index)?, self.at(index)?)))
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.items.len() - self.free.len()
    }

    /// Whether there is no item.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One more than the highest index ever used.
    pub fn index_end(&self) -> u32 {
        self.items.len() as u32
    }

    /// The present moment.
    pub fn revision(&self) -> Revision {
        Revision { table: self.identity, edits: self.forgotten + self.journal.len() as u64 }
    }

    /// The former name of [`revision`](Self::revision).
    #[deprecated(note = "renamed to `revision`")]
    pub fn mark(&self) -> Revision {
        self.revision()
    }

    /// The indices added, changed or removed since `revision`, in order and with repeats. `None` means
    /// that the revision is another table's, or so old that reading everything again is as cheap.
    pub fn edited_since(&self, revision: Revision) -> Option<&[u32]> {
        let start = revision.edits.checked_sub(self.forgotten).filter(|_| revision.table == self.identity)?;
        self.journal.get(start as usize..)
    }

    /// Whether every edit since `revision` came from [`Scene::move_light`](crate::Scene::move_light) or
    /// [`Scene::move_lights`](crate::Scene::move_lights).
    pub fn only_moved_since(&self, revision: Revision) -> bool {
        revision.table == self.identity && self.reshaped <= revision.edits
    }

    pub(crate) fn insert(&mut self, item: T) -> Handle<T> {
        let index = self.free.pop().unwrap_or_else(|| {
            self.items.push(None);
            self.generations.push(0);
            self.index_end() - 1
        });
        self.items[index as usize] = Some(item);
        self.note(index);
        self.note_reshaped();
        Handle { index, generation: self.generations[index as usize], item: PhantomData }
    }

    #[inline]
    pub(crate) fn edit(&mut self, handle: Handle<T>) -> Option<&mut T> {
        self.reshaped = self.revision().edits + 1;
        self.edit_position(handle)
    }

    #[inline]
    pub(crate) fn edit_position(&mut self, handle: Handle<T>) -> Option<&mut T> {
        self.contains(handle).then_some(())?;
        self.note(handle.index);
        self.items[handle.index as usize].as_mut()
    }

    pub(crate) fn remove(&mut self, handle: Handle<T>) -> Option<T> {
        self.edit(handle)?;
        self.generations[handle.index as usize] = handle.generation.wrapping_add(1);
        self.free.push(handle.index);
        let item = self.items[handle.index as usize].take()?;
        let deformed = self.deformed.get_mut(handle.index as usize).and_then(Option::take);
        Some(deformed.map(|it| (it.apply)(&item, &it.deformation)).unwrap_or(item))
    }

    /// Sets the `point` of each of `handles` to its `place`. Returns whether all places were finite.
    pub(crate) fn place_all(
        &mut self,
        handles: &[Handle<T>],
        place: impl Fn(usize) -> DVec3 + Sync,
        point: impl Fn(&mut T) -> &mut DVec3 + Sync,
    ) -> bool
    where
        T: Send,
    {
        self.trim_journal();
        let generations = &self.generations;
        let all_finite = AtomicBool::new(true);
        let edit = |i: usize, item: &mut T| {
            let Handle { index, generation, .. } = handles[i];
            if generations[index as usize] != generation {
                return false;
            }
            let place = place(i);
            if !place.is_finite() {
                all_finite.store(false, Ordering::Relaxed);
                return false;
            }
            std::mem::replace(point(item), place) != place
        };
        for edited in batch::edit_all(&mut self.items, handles, edit) {
            self.journal.extend_from_slice(&edited);
        }
        all_finite.into_inner()
    }

    /// The last edit did more than change a light's position.
    pub(crate) fn note_reshaped(&mut self) {
        self.reshaped = self.revision().edits;
    }

    #[inline]
    fn note(&mut self, index: u32) {
        self.trim_journal();
        self.journal.push(index);
    }

    /// The journal always holds enough for every item to be edited twice between two readings.
    #[inline]
    fn trim_journal(&mut self) {
        let kept = 2 * self.items.len() + 256;
        if self.journal.len() >= 2 * kept {
            let excess = self.journal.len() - kept;
            self.journal.drain(..excess);
            self.forgotten += excess as u64;
        }
    }
}

/// A copy of what one index of a table holds.
struct Entry<T> {
    index: u32,
    generation: u32,
    item: Option<T>,
}

/// Copies of a table's edited entries.
pub(crate) struct Delta<T> {
    replaces_table: bool,
    entries: Vec<Entry<T>>,
}

/// What applying a [`Delta`] did.
pub(crate) struct Applied<T> {
    pub edited: Vec<u32>,
    pub replaced: Vec<T>,
}

impl<T: Clone> Table<T> {
    /// What has been edited since `seen`, which moves on.
    pub(crate) fn delta(&self, seen: &mut Revision) -> Delta<T> {
        let edited = self.edited_since(std::mem::replace(seen, self.revision()));
        let mut indices = edited.map_or_else(|| (0..self.index_end()).collect(), <[u32]>::to_vec);
        indices.sort_unstable();
        indices.dedup();
        let copy = |index: u32| Entry {
            index,
            generation: self.generations[index as usize],
            item: self.at(index).cloned(),
        };
        Delta { replaces_table: edited.is_none(), entries: indices.into_iter().map(copy).collect() }
    }

    pub(crate) fn apply(&mut self, delta: Delta<T>) -> Applied<T> {
        let mut replaced = Vec::new();
        if delta.replaces_table {
            replaced.extend(std::mem::take(self).items.into_iter().flatten());
        }
        let edited = delta.entries.iter().map(|entry| entry.index).collect();
        for Entry { index, generation, item } in delta.entries {
            let length = self.items.len().max(index as usize + 1);
            self.free.extend(self.index_end()..length as u32);
            self.free.extend(item.is_none().then_some(index));
            self.items.resize_with(length, || None);
            self.generations.resize(length, 0);
            self.generations[index as usize] = generation;
            self.end_deformation(index);
            if let Some(old) = std::mem::replace(&mut self.items[index as usize], item) {
                replaced.push(old);
            } else if let Some(at) = self.free.iter().rposition(|&free| free == index) {
                self.free.swap_remove(at);
            }
            self.note(index);
            self.note_reshaped();
        }
        Applied { edited, replaced }
    }
}

impl<T> Delta<T> {
    pub(crate) fn is_empty(&self) -> bool {
        !self.replaces_table && self.entries.is_empty()
    }
}
