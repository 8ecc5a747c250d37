use std::collections::BTreeMap;

use glam::DVec3;
use lampgrid_scene::{Light, Revision, Scene, SceneError};
use proptest::prelude::*;

fn lamp(x: usize) -> Light {
    Light::point(DVec3::X * x as f64, 1.0)
}

#[test]
fn the_journal_forgets_only_what_is_long_past() {
    let mut scene = Scene::new();
    let handles: Vec<_> = (0..300).map(|x| scene.add_light(lamp(x)).unwrap()).collect();
    let first = scene.lights().revision();
    for _ in 0..20 {
        let revision = scene.lights().revision();
        handles.iter().chain(&handles).for_each(|&handle| scene.move_light(handle, DVec3::Y).unwrap());
        assert_eq!(scene.lights().edited_since(revision).map(<[u32]>::len), Some(600));
    }
    assert_eq!(scene.lights().edited_since(first), None);
}

#[test]
fn a_copy_keeps_handles_but_not_marks() {
    let mut scene = Scene::new();
    let revision = scene.lights().revision();
    let handle = scene.add_light(lamp(1)).unwrap();
    let copy = scene.clone();
    assert_eq!(copy.lights().get(handle), Some(&lamp(1)));
    assert_eq!(copy.lights().edited_since(revision), None);
    assert_eq!(scene.lights().edited_since(Revision::default()), None);
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn a_reader_that_follows_the_journal_sees_every_edit(edits in prop::collection::vec((0..5, 0..1000_usize), 0..200)) {
        let mut scene = Scene::new();
        let mut handles = Vec::new();
        let mut model = BTreeMap::new();
        let mut mirror = BTreeMap::new();
        let mut revision = scene.lights().revision();
        for (kind, n) in edits {
            let Some(&handle) = handles.get(n % handles.len().max(1)).filter(|_| kind > 0) else {
                handles.push(scene.add_light(lamp(n)).unwrap());
                let handle = handles[handles.len() - 1];
                prop_assert!(model.insert(handle.id().0, (handle, lamp(n))).is_none());
                continue;
            };
            let held = model.get(&handle.index()).filter(|(held, _)| *held == handle).map(|&(_, light)| light);
            let expected = held.ok_or(SceneError::Missing("light"));
            match kind {
                1 => {
                    prop_assert_eq!(scene.remove_light(handle), expected);
                    model.retain(|_, (held, _)| *held != handle);
                }
                2 | 3 => {
                    let outcome = if kind == 2 { scene.set_light(handle, lamp(n)) } else { scene.move_light(handle, lamp(n).position) };
                    prop_assert_eq!(outcome, expected.map(|_| model.extend([(handle.index(), (handle, lamp(n)))])));
                }
                _ => {
                    let lights = scene.lights();
                    for &index in lights.edited_since(revision).unwrap() {
                        mirror.remove(&index);
                        mirror.extend(lights.handle_at(index).zip(lights.at(index).copied()).map(|item| (index, item)));
                    }
                    revision = lights.revision();
                    prop_assert_eq!(&mirror, &model);
                }
            }
            prop_assert_eq!(scene.lights().len(), model.len());
            prop_assert!(scene.lights().iter().map(|(handle, &light)| (handle, light)).eq(model.values().copied()));
        }
    }
}
