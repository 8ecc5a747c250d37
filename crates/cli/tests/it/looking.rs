//! Cameras, looks, sequences and `explain`.

use serde_json::Value;

use crate::support::*;

const SMALL: &str = "render scene.gltf --backend cpu --samples 1 --size 40x30";

fn drawn(desk: &Desk, options: &str) -> Vec<[u8; 3]> {
    desk.expect(0, &format!("{SMALL} -o a.png {options}"));
    desk.png("a.png")
}

fn are_alike(one: &[[u8; 3]], other: &[[u8; 3]]) -> bool {
    one.as_flattened().iter().zip(other.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1)
}

#[test]
fn a_camera_is_found_by_name_placed_and_turned() {
    let desk = Desk::new();
    assert!(desk.expect(0, "info scene.gltf")[0].contains("\"Front\""));
    let own = drawn(&desk, "--exposure 1 --camera Front");
    assert!(are_alike(&own, &drawn(&desk, "--exposure 1 --eye 0,0,9 --target 0,0,0 --fov 45.8366")));
    assert!(!are_alike(&own, &drawn(&desk, "--exposure 1 --fov 30")));
    desk.expect(0, &format!("{SMALL} --exposure 1 --eye -6,1,6 --target 0,0,0 --turntable 4 -o turn-#.png"));
    assert!(are_alike(&desk.png("turn-1.png"), &drawn(&desk, "--exposure 1 --eye 6,1,6 --target 0,0,0")));
    assert!(desk.path("turn-3.png").exists() && !desk.path("turn-4.png").exists());
    desk.refuse(&format!("{SMALL} -o a.png --camera Back"), "no camera \"Back\"");
    desk.expect(2, &format!("{SMALL} -o a.png --eye 1,2,3 --target 1,2,3"));
}

#[test]
fn the_metered_exposure_is_printed_and_stops_start_from_it() {
    let desk = Desk::new();
    let [_, said] = desk.expect(0, &format!("{SMALL} -o a.png"));
    let ev: f32 =
        said.split_once("exposure: EV ").unwrap().1.split_once(", metered").unwrap().0.parse().unwrap();
    assert!(are_alike(&drawn(&desk, "--stops 1.5"), &drawn(&desk, &format!("--exposure {}", ev - 1.5))));
}

#[test]
fn a_look_is_the_same_from_the_scene_the_options_and_parts() {
    let desk = Desk::new();
    let wanted = drawn(&desk, "--tone-map agx --bloom 0.2");
    assert!(
        !are_alike(&wanted, &drawn(&desk, "--bloom 0.2"))
            && !are_alike(&wanted, &drawn(&desk, "--tone-map agx"))
    );
    let mut file = scene();
    file["scenes"][0]["extras"] = serde_json::json!({"toneMap": "agx"});
    desk.write("scene.gltf", file.to_string());
    assert_eq!(drawn(&desk, "--bloom 0.2 --split tiles:2"), wanted);

    desk.expect(0, &format!("{SMALL} -o clear.png --sky 1 --transparent"));
    let clear = desk.pixels::<4>("clear.png");
    let middle = 15 * 40 + 10;
    assert_eq!((clear[0], clear[middle][3]), ([0; 4], 255));
    desk.expect(2, "bench scene.gltf --transparent");
}

#[test]
fn a_resumed_sequence_makes_just_the_missing_frames_as_they_would_have_been() {
    let desk = Desk::new();
    let line = format!("{SMALL} --frame-range 0..3 --fps 2 -o f#.png");
    desk.expect(0, &line);
    let third = desk.read("f2.png");
    std::fs::remove_file(desk.path("f2.png")).unwrap();
    desk.write("f0.png", "kept");
    assert!(desk.expect(0, &format!("{line} --resume"))[1].contains("3 were there"));
    assert_eq!((desk.read("f0.png"), desk.read("f2.png")), (b"kept".to_vec(), third));
}

#[test]
fn explain_names_the_lights_and_what_blocks_them() {
    let desk = Desk::new();
    let line = "explain scene.gltf --size 101x101 --pixel 50,50 --eye 1.5,-0.3,0.5 --target 1.5,-0.3,0";
    let answer: Value = serde_json::from_str(&desk.expect(0, &format!("{line} --json"))[0]).unwrap();
    let lights = &answer["surface"]["lights"];
    assert_eq!(
        [&lights[1]["name"], &lights[1]["reason"], &lights[1]["blocked_by"]],
        ["node 3", "blocked", "Plate"]
    );
    assert!(
        lights[1]["lux"] == 0.0
            && lights[0]["lux"] == answer["surface"]["lux"]
            && lights[0]["lux"].as_f64() > Some(0.1)
    );
    assert!(desk.expect(0, line)[0].contains("0 lx  blocked by \"Plate\""));
    assert!(desk.expect(0, "explain scene.gltf --pixel 0,0")[0].contains("no surface"));
    desk.expect(2, "explain scene.gltf --pixel 1920,0");
}
