//! Edits that are written into a file's own text.

use std::path::Path;

use glam::{DVec3, Quat, Vec2, Vec3};
use lampgrid_gltf::{Edit, Loaded, SkyEdit, SkySource, load_bytes, rewrite};
use lampgrid_scene::{Fog, Handle, Light, LightKind, ToneMap};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::support::*;

fn open(bytes: &[u8]) -> Loaded {
    let mut options = lampgrid_gltf::Options::default();
    options.strict = true;
    load_bytes(bytes, None, &options).unwrap()
}

fn edited(bytes: &[u8], edits: impl FnOnce(&Loaded) -> Vec<Edit>) -> Vec<u8> {
    let loaded = open(bytes);
    rewrite(bytes, &loaded.names, &edits(&loaded), Path::new("")).unwrap().bytes
}

fn named(loaded: &Loaded, name: &str) -> (Handle<Light>, Light) {
    let mut lights = loaded.scene.lights().iter();
    lights
        .find(|(handle, _)| loaded.names.light(*handle).unwrap() == name)
        .map(|(handle, light)| (handle, *light))
        .unwrap()
}

fn change(loaded: &Loaded, name: &str, edit: impl FnOnce(&mut Light)) -> Edit {
    let (handle, from) = named(loaded, name);
    let mut to = from;
    edit(&mut to);
    Edit::SetLight { handle, name: None, from, to }
}

/// Under a turned and stretched parent: a lamp that shares its light, one on a mesh, a panel with a matrix, and a luminaire.
fn awkward() -> File {
    let mut file = File::new();
    let view = file.view(b"TILT=NONE\n1 -1 1 2 1 1 2 0 0 0\n1 1 10\n0 90\n0\n800 400");
    let punctual = json!({"KHR_lights_punctual": {"light": 0}});
    file.0["nodes"] = json!([
        {"children": [1, 2, 3, 4], "rotation": [0.5, 0.5, -0.5, 0.5], "scale": [1, 3, -2], "translation": [1, 2, 3]},
        {"name": "shared", "extensions": punctual, "extras": {"radius": 0.25}, "scale": [-1, 2, 1]},
        {"name": "on a mesh", "mesh": 0, "extensions": punctual, "translation": [0, 1, 0]},
        {"name": "panel", "extensions": {"EXT_lights_area": {"light": 0}}, "matrix": [2, 0, 0, 0, 0, 0, 2, 0, 0, -2, 0, 0, 4, 5, 6, 1]},
        {"name": "luminaire", "extensions": {"EXT_lights_ies": {"light": 0, "multiplier": 2}}},
    ]);
    file.0["scenes"] = json!([{"nodes": [0]}]);
    file.0["extensions"]["EXT_lights_area"] =
        json!({"lights": [{"type": "rect", "size": 0.5, "rect": {"aspect": 2}}]});
    file.0["extensions"]["EXT_lights_ies"] = json!({"lights": [{"bufferView": view}]});
    file
}

const NAMES: [&str; 4] = ["shared", "on a mesh", "panel", "luminaire"];

#[track_caller]
fn assert_alike(found: &Light, wanted: &Light) {
    let numbers = |light: &Light| {
        let outline = light.irradiance(light.position + DVec3::new(0.3, 0.7, 0.2), Vec3::NEG_Y);
        let other_side = light.irradiance(light.position - DVec3::new(0.3, 0.7, 0.2), Vec3::Y);
        let shape = Vec3::new(light.kind.extent(), light.radius, light.range.unwrap_or(0.0));
        [light.position.as_vec3(), light.direction, light.color * light.intensity, outline, other_side, shape]
    };
    let is_alike = numbers(found)
        .into_iter()
        .zip(numbers(wanted))
        .all(|(a, b)| a.abs_diff_eq(b, 1e-3 * b.length().max(1.0)));
    let facts = |light: &Light| {
        (std::mem::discriminant(&light.kind), light.casts_shadow, light.lit_layers, light.profile.is_some())
    };
    assert!(is_alike && facts(found) == facts(wanted), "{found:?}\n{wanted:?}");
}

fn any_light() -> impl Strategy<Value = Light> {
    (0..7, prop::array::uniform8(0.1..1.4_f32), any::<[bool; 2]>()).prop_map(
        |(kind, [a, b, c, d, e, f, g, h], flags)| {
            let place = DVec3::new(a.into(), b.into(), c.into());
            let turn = Quat::from_euler(glam::EulerRot::XYZ, 4.0 * d, 4.0 * e, 4.0 * f);
            let ahead = turn * Vec3::NEG_Z;
            let mut light = match kind {
                0 => Light::point(place, 40.0 * g).with_radius(0.1 * h),
                1 => Light::spot(place, ahead, 40.0, 0.5 * g, g),
                2 => Light::directional(ahead, g),
                3 => Light::rectangle(place, ahead, turn * Vec3::X, Vec2::new(g, h), 40.0),
                4 => Light::disc(place, ahead, g, 40.0),
                5 => Light::sphere(place, 0.1 * g, 40.0),
                _ => Light::tube(place, place + (h * ahead).as_dvec3(), 0.1 * g, 40.0),
            };
            light.range = (flags[0] && kind != 2).then_some(9.0 * h);
            light.with_color(Vec3::new(a, b, c)).with_shadow(flags[1])
        },
    )
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_light_becomes_any_other_and_nothing_else_changes(which in 0..4_usize, to in any_light(), added in any_light()) {
        let bytes = awkward().0.to_string().into_bytes();
        let before = open(&bytes);
        let after = open(&edited(&bytes, |loaded| {
            let copy_of = Some(named(loaded, NAMES[which]));
            vec![
                change(loaded, NAMES[which], |light| *light = to),
                Edit::AddLight { name: "a \"new\" one".into(), light: added, copy_of: None },
                Edit::AddLight { name: "copy".into(), light: named(loaded, NAMES[which]).1, copy_of },
            ]
        }));
        for (index, name) in NAMES.into_iter().enumerate() {
            assert_alike(&named(&after, name).1, &if index == which { to } else { named(&before, name).1 });
        }
        assert_alike(&named(&after, "a \"new\" one").1, &added);
        assert_alike(&named(&after, "copy").1, &named(&before, NAMES[which]).1);
        prop_assert_eq!(triangles(&after), triangles(&before));
    }
}

#[test]
fn only_the_edited_text_differs() {
    let mut file = File::new();
    file.0["extensions"]["KHR_lights_punctual"]["lights"][0] =
        json!({"type": "point", "intensity": 7, "extensions": {"ACME_x": 1}});
    file.0["nodes"][1]["name"] = json!("lamp");
    file.0["extras"] = json!("ODD");
    let text = format!("\u{feff}{:#}\n", file.0)
        .replace('\n', "\r\n")
        .replace("\"ODD\"", "{ \"z\":1.50e0 ,\"a\":123456789012345678901234567890}");
    assert_eq!(edited(text.as_bytes(), |_| Vec::new()), text.as_bytes());
    let brighter = |loaded: &Loaded| vec![change(loaded, "lamp", |light| light.intensity = 0.1)];
    let wanted = text.replace("\"intensity\": 7", "\"intensity\": 0.1");
    assert_eq!(String::from_utf8(edited(text.as_bytes(), brighter)).unwrap(), wanted);

    let glb = |text: &str| {
        let text = format!("{text:<width$}", width = text.len().next_multiple_of(4));
        let rest = b"\x04\0\0\0BIN\0data\x04\0\0\0ODD\0more";
        let [whole, json] =
            [20 + text.len() + rest.len(), text.len()].map(|length| (length as u32).to_le_bytes());
        [&b"glTF\x02\0\0\0"[..], &whole, &json, b"JSON", text.as_bytes(), rest].concat()
    };
    let bare = |text: &str| text.trim_start_matches('\u{feff}').trim().to_owned();
    assert_eq!(edited(&glb(&bare(&text)), brighter), glb(&bare(&wanted)));
}

#[test]
fn an_edited_light_keeps_its_animations() {
    let mut file = File::new();
    file.0["nodes"][1]["name"] = json!("lamp");
    file.0["nodes"][0]["extensions"] = file.0["nodes"][1]["extensions"].clone();
    file.animate(json!({"node": 1, "path": "translation"}), "STEP", "VEC3", &[5.0; 9]);
    let pointer =
        json!({"KHR_animation_pointer": {"pointer": "/extensions/KHR_lights_punctual/lights/0/intensity"}});
    file.animate(json!({"path": "pointer", "extensions": pointer}), "STEP", "SCALAR", &[9.0; 3]);
    let mut loaded = open(&edited(file.0.to_string().as_bytes(), |loaded| {
        vec![change(loaded, "lamp", |light| (light.position.y, light.color) = (1.0, Vec3::X))]
    }));
    loaded.rig.pose_together(&mut loaded.scene, &[0, 1], 1.0).unwrap();
    let (_, lamp) = named(&loaded, "lamp");
    assert_eq!((lamp.position, lamp.intensity, lamp.color), (DVec3::new(5.0, 6.0, 5.0), 9.0, Vec3::X));
    assert_eq!(named(&loaded, "node 0").1.color, Vec3::ONE);
}

#[test]
fn a_luminaire_keeps_its_profile_and_a_light_can_go() {
    let after = open(&edited(awkward().0.to_string().as_bytes(), |loaded| {
        let dimmer = change(loaded, "luminaire", |light| {
            *light = light.with_range(3.0).with_radius(0.5).with_color(Vec3::Y)
        });
        vec![dimmer, Edit::RemoveLight(named(loaded, "on a mesh").0)]
    }));
    let (_, light) = named(&after, "luminaire");
    assert_eq!(
        (light.kind, light.intensity, light.range, light.radius),
        (LightKind::Point, 1600.0, Some(3.0), 0.5)
    );
    assert_eq!(
        (light.profile.is_some(), after.scene.lights().len(), after.scene.instances().len()),
        (true, 3, 1)
    );
}

#[test]
fn the_scenes_settings_are_written_also_where_there_is_no_scene() {
    let mut fog = Fog::even(0.25);
    fog.falloff_height = Some(2.0);
    fog.color = Vec3::X;
    let mut sky = SkyEdit::default();
    sky.source = Some(SkySource::Color(Vec3::ONE));
    sky.intensity = 3.0;
    for scenes in [json!([{"nodes": [0, 1], "extras": {"mine": 1}}]), json!([])] {
        let mut file = File::new();
        file.0["scenes"] = scenes;
        let bytes = edited(file.0.to_string().as_bytes(), |loaded| {
            let moved = Edit::MoveInstance(loaded.scene.instances().handle_at(0).unwrap(), DVec3::Z);
            vec![
                Edit::Fog(Some(fog)),
                Edit::Sky(sky.clone()),
                Edit::Exposure(Some(4.5)),
                Edit::ToneMap(ToneMap::Agx),
                moved,
            ]
        });
        let loaded = open(&bytes);
        assert_eq!(
            (loaded.scene.fog(), loaded.exposure_ev, loaded.tone_map),
            (Some(fog), Some(4.5), Some(ToneMap::Agx))
        );
        assert_eq!(
            (loaded.scene.sky().unwrap().intensity, triangles(&loaded)[0][0], loaded.scene.lights().len()),
            (3.0, Vec3::Z, 1)
        );
        let mut none = SkyEdit::default();
        none.source = Some(SkySource::None);
        let bare = edited(&bytes, |_| vec![Edit::Fog(None), Edit::Sky(none), Edit::Exposure(None)]);
        let extras = serde_json::from_slice::<Value>(&bare).unwrap()["scenes"][0]["extras"].take();
        assert!(
            extras.as_object().unwrap().keys().all(|key| ["mine", "toneMap"].contains(&key.as_str())),
            "{extras}"
        );
    }
}

#[test]
fn what_a_file_cannot_hold_is_named() {
    let bytes = awkward().0.to_string().into_bytes();
    let loaded = open(&bytes);
    let edits = [Edit::MoveInstance(loaded.scene.instances().handle_at(0).unwrap(), DVec3::X)];
    let rewritten = rewrite(&bytes, &loaded.names, &edits, Path::new("")).unwrap();
    assert!(rewritten.bytes == bytes && rewritten.left_out[0].contains("on a mesh"));
    let other = File::new().0.to_string();
    assert!(
        rewrite(other.as_bytes(), &loaded.names, &[], Path::new(""))
            .unwrap_err()
            .to_string()
            .contains("not the file")
    );
}

#[test]
fn a_plain_export_from_blender_gets_one_note() {
    let mut file = File::new();
    assert!(file.load().unwrap().notes.is_empty());
    file.0["asset"]["generator"] = json!("Khronos glTF Blender I/O v5.0.21");
    assert!(matches!(&file.load_strictly().unwrap().notes[..], [note] if note.contains("area lights")));
    file.0["asset"]["extras"] = json!({"lampgrid": {"addon": 1}});
    assert!(file.load().unwrap().notes.is_empty());
}
