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
