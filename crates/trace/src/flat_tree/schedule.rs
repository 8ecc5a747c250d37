//! When a flat tree is built. A build holds up its frame, so no run of edits may cause many.

use std::collections::HashSet;

use lampgrid_scene::{Handle, Instance, Revision, Scene};

/// After the first spoilt tree the next is built at once. After each further one, the wait is so many times longer.
const PATIENCE: u32 = 32;

#[derive(Debug, Default)]
pub(super) struct Schedule {
    /// The scene's meshes and instances when it was last considered; `None` if the tree has been spoilt since.
    considered: Option<[usize; 2]>,
    spoilt_trees: u32,
    frames_to_wait: u32,
    instances_seen: Revision,
    /// Those that have moved or left a tree, and join no other.
    pub restless: HashSet<Handle<Instance>>,
}

impl Schedule {
    pub fn note_spoilt_tree(&mut self) {
        self.considered = None;
        self.frames_to_wait = PATIENCE.saturating_pow(self.spoilt_trees) - 1;
        self.spoilt_trees = self.spoilt_trees.saturating_add(1);
    }

    /// Counts a frame, and says whether to consider the scene in it.
    pub fn advance(&mut self, scene: &Scene) -> bool {
        let instances = scene.instances();
        let seen = std::mem::replace(&mut self.instances_seen, instances.revision());
        let size = [scene.meshes().len(), instances.len()];
        match self.considered {
            Some(then) if size.iter().zip(then).all(|(&now, then)| now <= 2 * then) => return false,
            None if self.frames_to_wait > 0 => {
                self.frames_to_wait -= 1;
                return false;
            }
            None if self.spoilt_trees > 0 => {
                let edited = instances.edited_since(seen).unwrap_or_default();
                self.restless.extend(edited.iter().filter_map(|&index| instances.handle_at(index)));
            }
            _ => {}
        }
        self.considered = Some(size);
        self.restless.retain(|&handle| instances.get(handle).is_some());
        true
    }
}
