//! What a glTF file's cameras, animations, variants and flaws do to a render.

use serde_json::json;

use crate::support::*;

const RENDER: &str = "render scene.gltf --size 24x16 --samples 1 --backend cpu -o out.exr";

#[test]
fn animations_are_chosen_by_number_by_name_or_all_and_the_rest_are_mentioned() {
    let desk = Desk::new();
    let mut file = scene();
    let mut second = file["animations"][0].clone();
    second["name"] = json!("Lamp");
    second["channels"][0]["target"]["node"] = json!(3);
    file["animations"].as_array_mut().unwrap().push(second);
    desk.write("scene.gltf", file.to_string());
    let posed = |options: &str| {
        let [_, said] = desk.expect(0, &format!("{RENDER} --time 1{options}"));
        (desk.exr("out.exr"), said.contains("--animation all"))
    };
    let [first, named, all] = ["", " --animation Lamp", " --animation all"].map(posed);
    assert!(first.1 && named.1 && !all.1);
    assert!(first.0 != all.0 && named.0 != all.0 && first.0 != named.0);
    assert!(posed(" --animation 1") == named);
    assert!(posed(" --animation Lamp --animation 0") == all);
    desk.refuse(&format!("{RENDER} --animation Door"), "no animation Door");
    assert!(desk.expect(0, "info scene.gltf")[0].contains("Lamp"));
}

#[test]
fn a_camera_is_not_cropped_and_gives_the_default_size() {
    let desk = Desk::new();
    let mut file = scene();
    let lens = json!({"xmag": 4, "ymag": 0.025, "znear": 0.1, "zfar": 20});
    file["cameras"][0] = json!({"type": "orthographic", "orthographic": lens});
    desk.write("scene.gltf", file.to_string());
    for parts in ["", " --split tiles:2"] {
        let line = format!("render scene.gltf --samples 1 --backend cpu -o out.png{parts}");
        assert!(desk.expect(0, &line)[1].contains("1920x12"));
    }
    // The floor is as wide as the view, so it fills a square in the middle of a tall image.
    desk.expect(0, "render scene.gltf --samples 1 --backend cpu -o out.exr --size 8x16");
    assert_eq!(desk.exr("out.exr").iter().filter(|pixel| pixel[3] > 0.0).count(), 64);
}

#[test]
fn a_variant_changes_the_picture_and_its_parts() {
    let desk = Desk::new();
    let mut file = scene();
    file["extensions"]["KHR_materials_variants"] = json!({"variants": [{"name": "red"}]});
    file["meshes"][0]["primitives"][0]["extensions"] =
        json!({"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}});
    desk.write("scene.gltf", file.to_string());
    desk.expect(0, &format!("{RENDER} --split tiles:2"));
    let plain = desk.exr("out.exr");
    desk.expect(0, &format!("{RENDER} --split tiles:2 --variant red"));
    assert!(desk.exr("out.exr") != plain);
    desk.refuse(&format!("{RENDER} --variant blue"), "blue");
    assert!(desk.expect(0, "info scene.gltf")[0].contains("red"));
}

#[test]
fn strict_makes_an_error_of_a_warning() {
    let desk = Desk::new();
    let mut file = scene();
    file["images"] = json!([{"uri": "absent.png"}]);
    file["textures"] = json!([{"source": 0}]);
    file["materials"][0]["emissiveTexture"] = json!({"index": 0});
    desk.write("scene.gltf", file.to_string());
    assert!(desk.expect(0, RENDER)[1].contains("absent.png"));
    desk.refuse(&format!("{RENDER} --strict"), "absent.png");
}

#[cfg(unix)]
#[test]
fn a_link_to_nothing_is_followed() {
    let desk = Desk::new();
    std::os::unix::fs::symlink("next.exr", desk.path("out.exr")).unwrap();
    std::os::unix::fs::symlink("end.exr", desk.path("next.exr")).unwrap();
    desk.expect(0, RENDER);
    assert!(desk.path("out.exr").is_symlink() && desk.path("end.exr").is_file());
}
