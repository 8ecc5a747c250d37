use lampgrid_gltf::Loaded;
use serde_json::json;

use crate::support::*;

#[test]
fn each_interpolation_has_its_curve_and_time_loops() {
    let spline = [0.0, 0.0, 0.0, 0.0, 8.0, 0.0, 0.0, 0.0, 0.0];
    for (interpolation, keys, x) in [
        ("STEP", &[0.0, 8.0, 0.0][..], 0.0),
        ("LINEAR", &[0.0, 8.0, 0.0], 2.0),
        ("CUBICSPLINE", &spline, 1.25),
    ] {
        let mut file = File::new();
        let values = keys.iter().flat_map(|&x| [x, 0.0, 0.0]).collect::<Vec<f32>>();
        file.animate(json!({"node": 0, "path": "translation"}), interpolation, "VEC3", &values);
        let mut loaded = file.load().unwrap();
        for seconds in [0.5, 4.5, -3.5] {
            loaded.rig.pose(&mut loaded.scene, 0, seconds).unwrap();
            assert_eq!(triangles(&loaded)[0][0].x, x, "{interpolation}");
        }
    }
}

#[test]
fn a_pointer_drives_a_light() {
    let mut file = File::new();
    let pointer =
        json!({"KHR_animation_pointer": {"pointer": "/extensions/KHR_lights_punctual/lights/0/intensity"}});
    file.animate(json!({"path": "pointer", "extensions": pointer}), "LINEAR", "SCALAR", &[0.0, 10.0, 0.0]);
    let mut loaded = file.load().unwrap();
    loaded.rig.pose(&mut loaded.scene, 0, 1.0).unwrap();
    assert_eq!(loaded.scene.lights().at(0).unwrap().intensity, 5.0);
}

#[test]
fn children_follow_and_only_what_moves_is_edited() {
    let mut file = File::new();
    file.push("nodes", json!({"children": [1]}));
    file.0["scenes"][0]["nodes"] = json!([2, 0]);
    file.0["nodes"][1]["translation"] = json!([1, 0, 0]);
    file.animate(
        json!({"node": 2, "path": "rotation"}),
        "LINEAR",
        "VEC4",
        &[0., 0., 0., 1., 0., 0., 1., 0., 0., 0., 0., 1.],
    );
    let mut loaded = file.load().unwrap();
    let still = loaded.scene.instances().revision();
    loaded.rig.pose(&mut loaded.scene, 0, 1.0).unwrap();
    assert!(loaded.scene.lights().at(0).unwrap().position.abs_diff_eq(glam::DVec3::Y, 1e-6));
    assert_eq!(loaded.scene.instances().revision(), still);
}

/// Adds an animation that slides a node from 0 to `far` along x.
fn slide(file: &mut File, node: usize, far: f32) {
    let keys = [0.0, 0.0, 0.0, 0.5 * far, 0.0, 0.0, far, 0.0, 0.0];
    file.animate(json!({"node": node, "path": "translation"}), "LINEAR", "VEC3", &keys);
}

/// Where the triangle and the light are along x.
fn posed(loaded: &mut Loaded, animations: &[usize], seconds: f64) -> (f32, f64) {
    loaded.rig.pose_together(&mut loaded.scene, animations, seconds).unwrap();
    (triangles(loaded)[0][0].x, loaded.scene.lights().at(0).unwrap().position.x)
}

#[test]
fn animations_play_together_and_the_rest_are_at_rest() {
    let mut file = File::new();
    slide(&mut file, 0, 4.0);
    slide(&mut file, 1, 8.0);
    slide(&mut file, 0, 40.0);
    let mut loaded = file.load().unwrap();
    assert_eq!(posed(&mut loaded, &[0, 1], 1.0), (1.0, 2.0));
    assert_eq!(posed(&mut loaded, &[1], 1.0), (0.0, 2.0));
    assert_eq!(posed(&mut loaded, &[0, 2], 1.0), (10.0, 0.0));
    assert_eq!(posed(&mut loaded, &[2, 0], 1.0), (1.0, 0.0));
    assert_eq!(posed(&mut loaded, &[], 1.0), (0.0, 0.0));
    assert!(loaded.rig.pose_together(&mut loaded.scene, &[0, 3], 1.0).is_err());
}

#[test]
fn a_childs_animation_adds_to_its_parents_in_either_order() {
    let mut file = File::new();
    file.0["nodes"][0]["children"] = json!([1]);
    file.0["scenes"][0]["nodes"] = json!([0]);
    slide(&mut file, 0, 4.0);
    slide(&mut file, 1, 8.0);
    let mut loaded = file.load().unwrap();
    assert_eq!(posed(&mut loaded, &[0, 1], 1.0), (1.0, 3.0));
    assert_eq!(posed(&mut loaded, &[1, 0], 2.0), (2.0, 6.0));
}

#[test]
fn the_time_of_the_last_key_shows_the_last_pose() {
    for frames in 1..50 {
        let end = f64::from(frames) / 24.0;
        let mut file = File::new();
        slide(&mut file, 0, 4.0);
        let times = [0.0, 0.01, end as f32];
        file.0["animations"][0]["samplers"][0]["input"] = file.floats("SCALAR", &times).into();
        for interpolation in ["LINEAR", "STEP"] {
            file.0["animations"][0]["samplers"][0]["interpolation"] = json!(interpolation);
            let (x, _) = posed(&mut file.load().unwrap(), &[0], end);
            assert!((x - 4.0).abs() < 1e-4, "{interpolation}, frame {frames}: {x}");
        }
    }
}

#[test]
fn a_shorter_animation_holds_its_end_until_the_longest_loops() {
    let mut file = File::new();
    slide(&mut file, 0, 4.0);
    slide(&mut file, 1, 8.0);
    file.0["animations"][1]["samplers"][0]["input"] = file.floats("SCALAR", &[0.0, 1.0, 2.0]).into();
    let mut loaded = file.load().unwrap();
    assert_eq!(posed(&mut loaded, &[0, 1], 3.0), (3.0, 8.0));
    assert_eq!(posed(&mut loaded, &[0, 1], 5.0), (1.0, 4.0));
}

#[test]
fn animations_are_found_by_name() {
    let mut file = File::new();
    slide(&mut file, 0, 4.0);
    slide(&mut file, 1, 8.0);
    file.0["animations"][1]["name"] = json!("Swing");
    let rig = file.load().unwrap().rig;
    assert_eq!([0, 1, 2].map(|index| rig.animation_name(index)), [None, Some("Swing"), None]);
    assert_eq!(["Swing", "Walk"].map(|name| rig.find_animation(name)), [Some(1), None]);
}
