//! A quick, seeded stand-in for the fuzz target.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::*;

/// Says whether the bytes were accepted.
fn load_and_pose(bytes: &[u8]) -> bool {
    let mut options = lampgrid_gltf::Options::default();
    options.memory_limit = 64 << 20;
    let Ok(mut loaded) = lampgrid_gltf::load_bytes(bytes, None, &options) else { return false };
    _ = loaded.rig.pose(&mut loaded.scene, 0, 0.7);
    _ = loaded.rig.camera(0);
    true
}

fn mutate(value: &mut Value, random: &mut Rng) {
    let odd = [
        json!(0),
        json!(1),
        json!(2),
        json!(-1),
        json!(5121),
        json!(4_294_967_295_u32),
        json!(1e38),
        json!(null),
        json!([]),
        json!("MAT4"),
    ];
    let child = match value {
        Value::Array(items) => random.choice(items.iter_mut()),
        Value::Object(fields) => random.choice(fields.values_mut()),
        _ => None,
    };
    match child.filter(|_| random.u8(..12) > 0) {
        Some(child) => mutate(child, random),
        None => *value = odd[random.usize(..odd.len())].clone(),
    }
}

#[test]
fn no_damage_makes_the_loader_panic() {
    let random = &mut Rng::with_seed(1);
    let mut rich = File::new();
    rich.primitive()["indices"] = rich.accessor("SCALAR", 5121, 3, &[0, 1, 2]).into();
    rich.primitive()["attributes"]["JOINTS_0"] = rich.accessor("VEC4", 5121, 3, &[0; 12]).into();
    rich.primitive()["attributes"]["WEIGHTS_0"] = rich.floats("VEC4", &[0.25; 12]).into();
    rich.primitive()["targets"] = json!([{"POSITION": 0}]);
    rich.0["skins"] = json!([{"joints": [1]}]);
    rich.0["nodes"][0]["skin"] = json!(0);
    rich.0["nodes"][1]["camera"] = json!(0);
    rich.0["cameras"] = json!([{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}]);
    rich.animate(json!({"node": 0, "path": "weights"}), "LINEAR", "SCALAR", &[0.0, 1.0, 0.0]);
    let packed = ["draco", "meshopt-ext", "meshopt-khr"]
        .map(|name| std::fs::read(format!("tests/files/{name}.glb")).unwrap());
    let accepted = (0..6000).filter(|&round| {
        let mut document = rich.0.clone();
        let mut bytes = packed[round % 3].clone();
        for _ in 0..random.u8(1..4) {
            mutate(&mut document, random);
            let at = bytes.len() - 1 - random.usize(..bytes.len() / 4);
            bytes[at] = random.u8(..);
        }
        load_and_pose(&bytes);
        load_and_pose(document.to_string().as_bytes())
    });
    assert!((200..5800).contains(&accepted.count()));
}
