//! The numbers by which C knows a scene's items. Unlike a `Handle`, one never fits an item of another scene.

use std::collections::HashMap;

use lampgrid::{Handle, Instance, Light, Material, Mesh, Texture};

use crate::registry::{bad_handle, new_id};
use crate::status::Result;

pub(super) trait Item {
    const WHAT: &str;
}

impl Item for Texture {
    const WHAT: &str = "texture";
}

impl Item for Material {
    const WHAT: &str = "material";
}

impl Item for Mesh {
    const WHAT: &str = "mesh";
}

impl Item for Instance {
    const WHAT: &str = "instance";
}

impl Item for Light {
    const WHAT: &str = "light";
}

pub(super) struct Names<T> {
    handles: HashMap<u64, Handle<T>>,
    ids: HashMap<Handle<T>, u64>,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self { handles: HashMap::new(), ids: HashMap::new() }
    }
}

impl<T: Item> Names<T> {
    /// An item gets its number when that is first asked for, so those of a file cost nothing until then.
    pub fn id(&mut self, handle: Handle<T>) -> u64 {
        let id = *self.ids.entry(handle).or_insert_with(new_id);
        self.handles.insert(id, handle);
        id
    }

    pub fn handle(&self, id: u64) -> Result<Handle<T>> {
        let otherwise = "is stale: it has been removed, or is of another scene";
        self.handles.get(&id).copied().ok_or_else(|| bad_handle(T::WHAT, id, otherwise))
    }

    /// Forgets the number, if `remove` can take its item out of the scene.
    pub fn remove(&mut self, id: u64, remove: impl FnOnce(Handle<T>) -> Result<T>) -> Result<()> {
        let handle = self.handle(id)?;
        remove(handle)?;
        self.handles.remove(&id);
        self.ids.remove(&handle);
        Ok(())
    }
}
