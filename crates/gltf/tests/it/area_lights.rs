use glam::Vec3;
use lampgrid_scene::{Light, LightKind};
use serde_json::{Value, json};

use crate::support::*;

/// The area light is on the punctual light's node, which is scaled by 1, 2 and 1.
fn with_area_light(light: Value) -> File {
    let mut file = File::new();
    file.0["extensionsRequired"] = json!(["EXT_lights_area"]);
    file.0["extensions"]["EXT_lights_area"] = json!({"lights": [light]});
    file.0["nodes"][1]["extensions"]["EXT_lights_area"] = json!({"light": 0});
    file.0["nodes"][1]["scale"] = json!([1, 2, 1]);
    file
}

fn loaded(light: Value) -> Light {
    *with_area_light(light).load_strictly().unwrap().scene.lights().at(1).unwrap()
}

#[test]
fn each_shape_is_read_and_grows_by_the_largest_scale() {
    let panel = loaded(json!({"type": "rect", "size": 0.5, "rect": {"aspect": 3}}));
    assert_eq!(panel.kind, LightKind::Rectangle { right: Vec3::X, width: 3.0, height: 1.0 });
    assert_eq!((panel.intensity, panel.direction, panel.range), (1000.0, Vec3::NEG_Z, None));
    assert_eq!(loaded(json!({"type": "disk"})).kind, LightKind::Disc { radius: 1.0 });
    let ball =
        loaded(json!({"type": "disk", "extras": {"shape": "sphere", "range": 9, "castShadow": false}}));
    assert_eq!(
        (ball.kind, ball.range, ball.casts_shadow),
        (LightKind::Sphere { radius: 1.0 }, Some(9.0), false)
    );
    let tube = loaded(json!({"type": "rect", "rect": {"aspect": 8}, "extras": {"shape": "tube"}}));
    assert_eq!((tube.kind, tube.direction), (LightKind::Tube { radius: 1.0, length: 16.0 }, Vec3::X));
}

#[test]
fn flaws_are_named() {
    for flawed in [json!({"type": "disk", "size": -1}), json!({"type": "disk", "extras": {"shape": "cube"}})]
    {
        assert_eq!(with_area_light(flawed).load().unwrap().warnings.len(), 1);
    }
    let mut file = with_area_light(json!({"type": "disk"}));
    file.0["nodes"][1]["extensions"]["KHR_lights_punctual"]["light"] = json!(1);
    assert!(file.load().unwrap_err().to_string().contains("there is no light 1; the file has 1"));
    let unknown = with_area_light(json!({"type": "cube"})).load().unwrap_err();
    assert!(unknown.to_string().contains("area light 0"), "{unknown}");
}

#[test]
fn it_follows_its_node_and_pointers() {
    let mut file = with_area_light(json!({"type": "rect"}));
    let pointer =
        json!({"KHR_animation_pointer": {"pointer": "/extensions/EXT_lights_area/lights/0/intensity"}});
    file.animate(json!({"path": "pointer", "extensions": pointer}), "STEP", "SCALAR", &[5.0; 3]);
    file.animate(json!({"node": 1, "path": "scale"}), "STEP", "VEC3", &[3.0; 9]);
    let mut loaded = file.load().unwrap();
    let [[lamp, dimmed], [_, grown]] = [0, 1].map(|animation| {
        loaded.rig.pose(&mut loaded.scene, animation, 1.0).unwrap();
        [0, 1].map(|index| *loaded.scene.lights().at(index).unwrap())
    });
    assert_eq!(grown.kind, LightKind::Rectangle { right: Vec3::X, width: 3.0, height: 3.0 });
    assert_eq!(dimmed.intensity, 5.0);
    assert_ne!(lamp.intensity, 5.0);
}
