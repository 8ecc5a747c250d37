//! Crowds are posed in batches and in parallel, and each member must move as it would alone.

use glam::{Quat, Vec3};
use serde_json::json;

use crate::support::*;

/// In radians a second.
fn speed(person: usize) -> f32 {
    0.1 + 0.2 * (person % 7) as f32
}

/// Triangles that follow the second of two joints, which both turn about z. Each has a light on that joint.
/// All stand in a row under one still node.
fn crowd(people: usize) -> File {
    let mut file = File::new();
    let joints = file.accessor("VEC4", 5121, 3, &[1, 0, 0, 0].repeat(3));
    let weights = file.floats("VEC4", &[1.0, 0.0, 0.0, 0.0].repeat(3));
    file.primitive()["attributes"] = json!({"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights});
    let input = file.floats("SCALAR", &[0.0, 1.0, 2.0]);
    let sampler = |person: usize| {
        let keys = [0.0, 1.0, 2.0].map(|time| Quat::from_rotation_z(time * speed(person)).to_array());
        json!({"input": input, "output": file.floats("VEC4", keys.as_flattened())})
    };
    let samplers: Vec<_> = (0..7).map(sampler).collect();
    let mut channels = Vec::new();
    let mut children = Vec::new();
    for person in 0..people {
        let light = json!({"KHR_lights_punctual": {"light": 0}});
        let hand = file.push("nodes", json!({"translation": [1, 0, 0], "extensions": light}));
        let arm = file.push("nodes", json!({"translation": [0, 0, person], "children": [hand]}));
        let skin = file.append("skins", json!({"joints": [arm, hand]}));
        children.extend([arm, file.push("nodes", json!({"mesh": 0, "skin": skin}))]);
        for node in [hand, arm] {
            channels.push(json!({"sampler": person % 7, "target": {"node": node, "path": "rotation"}}));
        }
    }
    let root = file.push("nodes", json!({"translation": [0, 5, 0], "children": children}));
    file.0["scenes"][0]["nodes"] = json!([root]);
    file.append("animations", json!({"samplers": samplers, "channels": channels}));
    file
}

#[test]
fn each_member_of_a_crowd_follows_its_own_joints() {
    for people in [3, 300, 7400] {
        let mut loaded = crowd(people).load().unwrap();
        for (animations, seconds) in [(&[0][..], 0.3), (&[0], 1.6), (&[0], 0.9), (&[], 0.0), (&[0], 2.0)] {
            loaded.rig.pose_together(&mut loaded.scene, animations, f64::from(seconds)).unwrap();
            let triangles = triangles(&loaded);
            assert_eq!(triangles.len(), people);
            for (person, triangle) in triangles.into_iter().enumerate() {
                let turn = Quat::from_rotation_z(seconds * speed(person));
                let hand = Vec3::new(0.0, 5.0, person as f32) + turn * Vec3::X;
                assert!(triangle[1].abs_diff_eq(hand + turn * turn * Vec3::X, 1e-4), "{person}, {seconds} s");
                let light = loaded.scene.lights().at(person as u32).unwrap();
                assert!(light.position.as_vec3().abs_diff_eq(hand, 1e-4), "{person}, {seconds} s");
            }
        }
    }
}

#[test]
fn a_crowd_that_keeps_its_pose_is_not_edited() {
    let mut loaded = crowd(3).load().unwrap();
    loaded.rig.pose(&mut loaded.scene, 0, 0.5).unwrap();
    let posed = loaded.scene.meshes().revision();
    loaded.rig.pose(&mut loaded.scene, 0, 0.5).unwrap();
    assert_eq!(loaded.scene.meshes().revision(), posed);
}
