//! Edits many items of a table at once. Ascending handles cut the table into parts that no two threads share.

use rayon::prelude::*;

use crate::Handle;

/// The handles in one thread's task.
const PART: usize = 2048;
/// Fewer handles than this are done before other threads would wake.
const PARALLEL: usize = 16 * PART;

/// A run of handles, and the run of items that they name.
struct Part<'a, T> {
    first_handle: usize,
    handles: &'a [Handle<T>],
    first_item: usize,
    items: &'a mut [Option<T>],
}

impl<T> Part<'_, T> {
    fn edit(self, edit: &impl Fn(usize, &mut T) -> bool) -> Vec<u32> {
        let mut edited = Vec::with_capacity(self.handles.len());
        for (i, handle) in (self.first_handle..).zip(self.handles) {
            if let Some(Some(item)) = self.items.get_mut(handle.index() as usize - self.first_item)
                && edit(i, item)
            {
                edited.push(handle.index());
            }
        }
        edited
    }
}

/// Calls `edit` with each handle's place in `handles` and the item at its index, if there is one. Returns the
/// indices for which it answered `true`, in order.
pub(crate) fn edit_all<T: Send>(
    mut items: &mut [Option<T>],
    handles: &[Handle<T>],
    edit: impl Fn(usize, &mut T) -> bool + Sync,
) -> Vec<Vec<u32>> {
    if handles.len() < PARALLEL || !handles.is_sorted_by(|a, b| a.index() < b.index()) {
        return vec![Part { first_handle: 0, handles, first_item: 0, items }.edit(&edit)];
    }
    let mut parts = Vec::new();
    let mut first_item = 0;
    for (first_handle, handles) in (0..).step_by(PART).zip(handles.chunks(PART)) {
        let end = handles[handles.len() - 1].index() as usize + 1;
        let (own, later) = items.split_at_mut(items.len().min(end - first_item));
        parts.push(Part { first_handle, handles, first_item, items: own });
        items = later;
        first_item = end;
    }
    parts.into_par_iter().map(|part| part.edit(&edit)).collect()
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::PARALLEL;
    use crate::{Light, Scene};

    #[test]
    fn moving_lights_at_once_is_moving_them_one_by_one() {
        for (count, reversed) in [(30, false), (3 * PARALLEL + 7, false), (3 * PARALLEL, true)] {
            let mut scene = Scene::new();
            let light = Light::point(DVec3::ZERO, 1.0);
            let all: Vec<_> = (0..count).map(|_| scene.add_light(light).unwrap()).collect();
            let mut handles: Vec<_> = all.into_iter().step_by(2).collect();
            if reversed {
                handles.reverse();
            }
            scene.remove_light(handles[3]).unwrap();
            scene.add_light(light).unwrap();
            scene.remove_light(handles[4]).unwrap();
            let position = |i: usize| DVec3::splat(if i == 8 { f64::NAN } else { (i % 5) as f64 });

            let mut expected = scene.clone();
            let moving = (0..handles.len()).filter(|&i| position(i) != DVec3::ZERO);
            let moved = moving.filter(|&i| expected.move_light(handles[i], position(i)).is_ok());
            let edited: Vec<u32> = moved.map(|i| handles[i].index()).collect();

            let before = scene.lights().revision();
            assert!(scene.move_lights(&handles, position).is_err());
            assert!(scene.lights().iter().eq(expected.lights().iter()));
            assert_eq!(scene.lights().edited_since(before), Some(&edited[..]));
            assert!(scene.lights().only_moved_since(before));
        }
    }
}
