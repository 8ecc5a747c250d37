use serde_json::Value;

use crate::support::*;

#[test]
fn the_demo_is_drawn_with_or_without_a_driver() {
    let desk = Desk::new();
    let mut without = desk.command("demo --size 64x36");
    let output = without.env("VK_ICD_FILENAMES", "none").env("VK_DRIVER_FILES", "none").output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("lights: 2048, 2048 shadowed"));
    desk.expect(0, "demo --size 64x36 --backend vulkan --shadows rays -o vulkan.png");
    let cpu = desk.png("demo.png");
    let vulkan = desk.png("vulkan.png");
    assert!(cpu.iter().filter(|pixel| pixel[0] > 60).count() > 800);
    assert!(cpu.iter().zip(vulkan).filter(|(a, b)| a[0].abs_diff(b[0]) > 12).count() < 46);
    let mut insisting = desk.command("demo --backend vulkan");
    assert_eq!(
        insisting
            .env("VK_ICD_FILENAMES", "none")
            .env("VK_DRIVER_FILES", "none")
            .output()
            .unwrap()
            .status
            .code(),
        Some(1)
    );
}

#[test]
fn bad_input_is_one_line_and_spoils_no_file() {
    let desk = Desk::new();
    desk.write("old.png", "precious");
    desk.write("cut.gltf", &desk.read("scene.gltf")[..300]);
    desk.write("text.glb", "hello");
    desk.refuse("render absent.glb -o old.png", "absent.glb");
    desk.refuse("render cut.gltf -o old.png", "cut.gltf");
    desk.refuse("render text.glb -o old.png", "text.glb");
    desk.refuse("render scene.gltf -o old.png --camera 1", "no camera 1");
    desk.refuse("render scene.gltf -o nowhere/new.png", "nowhere");
    desk.refuse("render scene.gltf -o new.jpg", ".png or .exr");
    desk.refuse("render scene.gltf -o old.png --assign proxies --shadows rays", "cannot cast shadows");
    for usage in [
        "--size 0x5",
        "--size 65536x65536",
        "--cell nan",
        "--frame-range 0..2",
        "--from 1,1",
        "--tile 2/2",
        "--slurm",
    ] {
        desk.expect(2, &format!("render scene.gltf -o old.png {usage}"));
    }
    assert_eq!(desk.read("old.png"), b"precious");
}

#[test]
fn bench_reports_its_fields_and_writes_the_frame_that_it_timed() {
    let desk = Desk::new();
    for backend in ["cpu", "vulkan"] {
        let options = format!("scene.gltf --size 48x32 --show irradiance --backend {backend}");
        let [out, _] =
            desk.expect(0, &format!("bench {options} --frames 3 --warmup 28 --animate --json -o timed.exr"));
        let report: Value = serde_json::from_str(&out).unwrap();
        for field in ["device", "frame_ms_median", "frame_ms_p99", "gpu_memory_bytes", "pages_drawn"] {
            assert!(!report[field].is_null(), "{field}");
        }
        let counts = ["lights", "shadowed_lights", "triangles", "dropped_lights", "last_time"]
            .map(|it| report[it].as_f64().unwrap());
        assert_eq!(counts, [2.0, 2.0, 6.0, 0.0, 0.5]);
        assert!(
            report["backend"] == backend
                && report["shadows"] == "rays"
                && report["pass_ms"]["reach"].is_number()
        );
        desk.expect(0, &format!("render {options} --time 0.5 -o posed.exr"));
        assert_eq!(desk.exr("timed.exr"), desk.exr("posed.exr"));
    }
}

#[test]
fn each_frame_of_a_sequence_is_the_still_of_its_time() {
    let desk = Desk::new();
    desk.expect(0, "render scene.gltf --size 48x32 --frame-range 1..3 --fps 4 -o frame-###.exr");
    desk.expect(0, "render scene.gltf --size 48x32 --time 0.75 -o still.exr");
    assert!(
        desk.exr("frame-003.exr") == desk.exr("still.exr")
            && desk.exr("frame-001.exr") != desk.exr("still.exr")
    );
}

#[test]
fn a_scene_with_no_light_or_camera_gets_both_and_a_note() {
    let desk = Desk::new();
    let mut bare = scene();
    bare["scenes"][0]["nodes"] = serde_json::json!([0, 2]);
    desk.write("bare.gltf", bare.to_string());
    assert!(
        desk.expect(0, "render bare.gltf --size 48x32 -o bare.png")[1]
            .contains("note: the scene has no light")
    );
    assert!(desk.png("bare.png").iter().filter(|pixel| pixel[1] > 100).count() > 400);
    let report: Value = serde_json::from_str(&desk.expect(0, "info bare.gltf --json")[0]).unwrap();
    assert!(report["lights"] == 0 && report["triangles"] == 4);
}

#[test]
fn a_forest_is_green_and_completions_name_the_commands() {
    let desk = Desk::new();
    desk.expect(0, "forest --trees 9 --particles 2000 --size 64x36 -o forest.png");
    assert!(desk.png("forest.png").iter().filter(|pixel| pixel[1] > pixel[2]).count() > 1000);
    assert!(desk.expect(0, "completions bash")[0].contains("composite"));
}

#[test]
fn extras_switch_off_the_shadows_of_materials() {
    let desk = Desk::new();
    let mut file = scene();
    let render = |name: &str, options: &str| {
        desk.expect(0, &format!("render scene.gltf --backend cpu --size 48x32 -o {name}{options}"));
        desk.exr(name)
    };
    let shadowed = render("on.exr", "");
    let unshadowed = render("off.exr", " --shadows off");
    for material in 0..2 {
        file["materials"][material]["extras"] = serde_json::json!({"castShadow": false});
    }
    desk.write("scene.gltf", file.to_string());
    assert!(render("extras.exr", "") == unshadowed && shadowed != unshadowed);
}

#[test]
fn both_kinds_of_bounce_light_brighten_a_corner_alike() {
    let desk = Desk::new();
    let mut corner = scene();
    let half = std::f32::consts::FRAC_1_SQRT_2;
    corner["nodes"][1] = serde_json::json!({"mesh": 0, "scale": [4, 4, 4], "translation": [0, -2, 4], "rotation": [-half, 0, 0, half]});
    corner.as_object_mut().unwrap().remove("animations");
    desk.write("corner.gltf", corner.to_string());
    let line = "render corner.gltf --size 24x24 --samples 1 --exposure 1 -o corner.png";
    let [direct, solved, live] =
        ["", " --indirect", " --indirect --bounce live --patch-rows 8"].map(|options| {
            desk.expect(0, &format!("{line}{options}"));
            desk.png("corner.png").iter().map(|pixel| f32::from(pixel[1])).sum::<f32>()
        });
    assert!(
        solved > 1.02 * direct && (live - solved).abs() < 0.2 * (solved - direct),
        "{direct} {solved} {live}"
    );
    let [_, said] = desk.expect(1, &format!("{line} --indirect --bounce live --backend cpu"));
    assert!(said.contains("live bounce light needs Vulkan or wgpu"), "{said}");
}
