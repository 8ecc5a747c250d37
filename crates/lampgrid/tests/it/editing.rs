use std::fs;
use std::path::Path;

use lampgrid::glam::{DVec3, Vec3};
use lampgrid::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn write(path: &Path, names: &[&str], intensity: u32) {
    let node = |name: &&str| {
        format!(r#"{{"name": "{name}", "extensions": {{"KHR_lights_punctual": {{"light": 0}}}}}}"#)
    };
    let nodes = names.iter().map(node).collect::<Vec<_>>().join(",");
    let lights = format!(
        r#"{{"KHR_lights_punctual": {{"lights": [{{"type": "point", "intensity": {intensity}}}]}}}}"#
    );
    fs::write(
        path,
        format!(r#"{{"asset": {{"version": "2.0"}}, "nodes": [{nodes}], "extensions": {lights}}}"#),
    )
    .unwrap();
}

fn open(path: &Path) -> (Scene, Editor) {
    let mut options = OpenOptions::default();
    options.default_light = false;
    let level = Level::open_with(path, &options).unwrap();
    let editor = Editor::of_level(&level);
    (level.scene, editor)
}

fn light(scene: &Scene, editor: &Editor, key: LightKey) -> Light {
    *scene.lights().get(editor.handle(key).unwrap()).unwrap()
}

fn state(scene: &Scene, editor: &Editor) -> String {
    let line = |(key, name): (LightKey, &str)| {
        let Light { position, intensity, color, .. } = light(scene, editor, key);
        format!("{name} {position} {intensity} {color}")
    };
    let mut lines: Vec<String> = editor.lights().map(line).collect();
    lines.sort();
    assert_eq!(lines.len(), scene.lights().len());
    format!("{lines:?} {:?} {:?}", scene.fog(), editor.exposure_ev())
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_edits_are_saved_carried_over_undone_and_redone(steps in prop::collection::vec((0..9, 0..9_usize), 1..14)) {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("room.gltf");
        write(&path, &["a", "b", "c"], 5);
        let (mut scene, mut editor) = open(&path);
        let first = state(&scene, &editor);
        for (step, (kind, which)) in steps.into_iter().enumerate() {
            let keys: Vec<LightKey> = editor.lights().map(|(key, _)| key).collect();
            let name = format!("new {step}");
            let scene = &mut scene;
            match (kind, keys.get(which % keys.len().max(1)).copied()) {
                (0, Some(key)) => editor.remove_light(scene, key)?,
                (1, Some(key)) => _ = editor.duplicate_light(scene, key, &name)?,
                (2, Some(key)) => editor.rename_light(scene, key, &name)?,
                (3, Some(key)) => editor.set_light(scene, key, Light::point(DVec3::X * step as f64, which as f32))?,
                (4, _) => editor.set_fog(scene, Some(Fog::even(which as f32)))?,
                (5, _) => editor.set_exposure(scene, Some(which as f32))?,
                (6, _) => editor.undo(scene)?,
                (7, _) => prop_assert!(editor.save(&path)?.is_empty() && !editor.has_unsaved_edits()),
                _ => _ = editor.add_light(scene, &name, Light::point(DVec3::Y, 3.0))?,
            }
        }
        let last = state(&scene, &editor);
        let (mut newer_scene, mut newer) = open(&path);
        prop_assert!(newer.carry_over(&mut newer_scene, &editor).is_empty());
        prop_assert_eq!(&state(&newer_scene, &newer), &last);

        let [done, _] = editor.steps();
        for (is_undo, wanted) in [(true, first), (false, last)] {
            (0..done).try_for_each(|_| if is_undo { editor.undo(&mut scene) } else { editor.redo(&mut scene) })?;
            prop_assert_eq!(&state(&scene, &editor), &wanted);
            editor.save(&path)?;
            let (saved_scene, saved) = open(&path);
            prop_assert_eq!(state(&saved_scene, &saved), wanted);
        }
    }
}

#[test]
fn a_file_that_another_program_has_changed_is_not_overwritten_and_the_edits_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("room.gltf");
    write(&path, &["a", "gone"], 5);
    let (mut scene, mut editor) = open(&path);
    for key in editor.lights().map(|(key, _)| key).collect::<Vec<_>>() {
        let red = light(&scene, &editor, key).with_color(Vec3::X);
        editor.set_light(&mut scene, key, red).unwrap();
    }
    write(&path, &["b", "a"], 70);
    let theirs = fs::read(&path).unwrap();
    assert!(editor.save(&path).unwrap_err().to_string().contains("has changed since"));
    assert_eq!(fs::read(&path).unwrap(), theirs);

    let (mut scene, mut newer) = open(&path);
    newer.carry_over(&mut scene, &editor);
    let wanted =
        r#"["a [0, 0, 0] 70 [1, 0, 0]", "b [0, 0, 0] 70 [1, 1, 1]", "gone [0, 0, 0] 5 [1, 0, 0]"] None None"#;
    assert_eq!((state(&scene, &newer).as_str(), newer.steps()), (wanted, [1, 0]));
    assert!(newer.save(folder.path().join("room.glb")).unwrap_err().to_string().contains(".gltf"));
    assert!(newer.add_light(&mut scene, "bad", Light::point(DVec3::NAN, 1.0)).is_err());
    assert_eq!(state(&scene, &newer), wanted);
}

#[test]
fn a_sky_is_named_if_it_lies_beside_the_scene_and_embedded_if_not() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path().join("scene");
    fs::create_dir(&home).unwrap();
    let path = home.join("room.gltf");
    for (sky, files) in [(home.join("50% grey #1.exr"), 2), (folder.path().join("far.exr"), 1)] {
        write(&path, &["a"], 5);
        let grey =
            Image::new(Region { x: 0, y: 0, width: 8, height: 4 }, vec![[0.5; 4]; 32], Vec::new()).unwrap();
        save(&grey, None, &sky).unwrap();
        let (mut scene, mut editor) = open(&path);
        let mut edit = SkyEdit::default();
        edit.source = Some(SkySource::File(sky));
        edit.intensity = 4.0;
        editor.set_sky(&mut scene, edit).unwrap();
        editor.save(&path).unwrap();
        let level = Level::open(&path).unwrap();
        assert!(level.scene.sky().unwrap().background(Vec3::Y).abs_diff_eq(Vec3::splat(2.0), 0.01));
        assert_eq!(level.files.len(), files);
    }
}

#[test]
fn what_an_animation_does_between_edits_is_neither_saved_nor_undone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("room.gltf");
    write(&path, &["a"], 5);
    let (mut scene, mut editor) = open(&path);
    let (key, _) = editor.lights().next().unwrap();
    let edits: [fn(&mut Light); 3] =
        [|it| it.color = Vec3::X, |it| it.position.x += 2.0, |it| it.color = Vec3::Y];
    for edit in edits {
        let mut edited = light(&scene, &editor, key);
        edit(&mut edited);
        editor.set_light(&mut scene, key, edited).unwrap();
        edited.position.y += 1.0;
        edited.intensity += 1.0;
        scene.set_light(editor.handle(key).unwrap(), edited).unwrap();
    }
    editor.remove_light(&mut scene, key).unwrap();
    editor.undo(&mut scene).unwrap();
    editor.undo(&mut scene).unwrap();
    assert_eq!(light(&scene, &editor, key).position, DVec3::new(2.0, 3.0, 0.0));
    editor.save(&path).unwrap();
    let (scene, editor) = open(&path);
    let Light { position, intensity, color, .. } = light(&scene, &editor, key);
    assert_eq!((position, intensity, color), (2.0 * DVec3::X, 5.0, Vec3::X));
}

#[test]
fn only_the_unsaved_part_of_a_sky_or_a_fog_is_carried_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("room.gltf");
    write(&path, &["a"], 5);
    let (mut scene, mut editor) = open(&path);
    let mut sky = SkyEdit::default();
    sky.source = Some(SkySource::Color(Vec3::ONE));
    editor.set_sky(&mut scene, sky).unwrap();
    editor.set_fog(&mut scene, Some(Fog::even(1.0))).unwrap();
    editor.save(&path).unwrap();

    let (mut scene, mut editor) = open(&path);
    let mut sky = SkyEdit::default();
    for factor in [2.0, 3.0] {
        editor.save(&path).unwrap();
        (sky.intensity, sky.degrees) = (factor, 10.0 * factor);
        editor.set_sky(&mut scene, sky.clone()).unwrap();
    }
    editor.set_fog(&mut scene, Some(Fog::even(2.0))).unwrap();
    let (mut newer_scene, mut newer) = open(&path);
    let mut fog = Fog::even(1.0);
    fog.range = 7.0;
    newer_scene.set_fog(Some(fog)).unwrap();
    assert!(newer.carry_over(&mut newer_scene, &editor).is_empty());
    assert_eq!((newer.sky().intensity, newer.sky().degrees), (1.5, 10.0));
    assert_eq!(newer_scene.fog().map(|fog| (fog.density, fog.range)), Some((2.0, 7.0)));
}

#[test]
fn a_save_names_what_will_not_look_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("room.gltf");
    write(&path, &[], 5);
    let mut level = Level::open(&path).unwrap();
    let mut editor = Editor::of_level(&level);
    assert!(editor.save(&path).unwrap().is_empty());
    editor.add_light(&mut level.scene, "a", Light::point(DVec3::Y, 3.0)).unwrap();
    assert!(editor.save(&path).unwrap()[0].contains("is given a sun"));

    write(&path, &["a"], 5);
    let turn = r#""accessors": [{"componentType": 5126, "count": 1, "type": "SCALAR"},
        {"componentType": 5126, "count": 1, "type": "VEC3"}], "animations": [{"samplers": [{"input": 0, "output": 1}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]}], "nodes""#;
    fs::write(&path, fs::read_to_string(&path).unwrap().replace(r#""nodes""#, turn)).unwrap();
    let (mut scene, mut editor) = open(&path);
    let (key, _) = editor.lights().next().unwrap();
    editor.set_light(&mut scene, key, Light::point(DVec3::X, 5.0)).unwrap();
    assert!(editor.save(&path).unwrap()[0].contains("at rest"));
}
