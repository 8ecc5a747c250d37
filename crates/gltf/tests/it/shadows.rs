use serde_json::json;

use crate::support::*;

/// The triangle on three nodes: a parent, its child, and one that stands alone.
fn family() -> File {
    let mut file = File::new();
    file.paint(json!({}));
    let child = file.push("nodes", json!({"mesh": 0}));
    let alone = file.push("nodes", json!({"mesh": 0}));
    file.0["nodes"][0]["children"] = json!([child]);
    file.0["scenes"][0]["nodes"] = json!([0, 1, alone]);
    file
}

fn casting(file: &File) -> Vec<bool> {
    materials(&file.load_strictly().unwrap()).iter().map(|material| material.casts_shadow).collect()
}

#[test]
fn cast_shadow_on_a_node_holds_for_it_and_its_children_alone() {
    let mut file = family();
    file.0["nodes"][0]["extras"] = json!({"castShadow": false});
    assert_eq!(casting(&file), [false, false, true]);
    file.0["nodes"][2]["extras"] = json!({"castShadow": true});
    assert_eq!(casting(&file), [false, true, true]);
}

#[test]
fn cast_shadow_on_a_lights_node_leaves_its_children_casting() {
    let mut file = File::new();
    file.0["scenes"][0]["nodes"] = json!([1]);
    file.0["nodes"][1]["children"] = json!([0]);
    file.0["nodes"][1]["extras"] = json!({"castShadow": false});
    assert_eq!(casting(&file), [true]);
    assert!(!file.load().unwrap().scene.lights().at(0).unwrap().casts_shadow);
}

#[test]
fn an_animated_material_changes_on_nodes_that_cast_and_on_those_that_do_not() {
    let mut file = family();
    file.0["nodes"][0]["extras"] = json!({"castShadow": false});
    let pointer = json!({"KHR_animation_pointer": {"pointer": "/materials/0/emissiveFactor"}});
    file.animate(json!({"path": "pointer", "extensions": pointer}), "STEP", "VEC3", &[0.5; 9]);
    let mut loaded = file.load().unwrap();
    loaded.rig.pose(&mut loaded.scene, 0, 1.0).unwrap();
    let posed: Vec<_> = materials(&loaded).iter().map(|it| (it.emission.x, it.casts_shadow)).collect();
    assert_eq!(posed, [(0.5, false), (0.5, false), (0.5, true)]);
}
