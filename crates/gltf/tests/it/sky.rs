use base64::Engine;
use glam::{Vec3, vec3};
use image::{Rgba, RgbaImage};
use serde_json::json;

use crate::support::*;

#[test]
fn extras_give_a_color_or_a_panorama() {
    let mut file = File::new();
    file.0["scenes"][0]["extras"] = json!({"sky": [1, 2, 3], "skyIntensity": 2});
    assert_eq!(file.load_strictly().unwrap().scene.sky().unwrap().background(Vec3::Y), vec3(2.0, 4.0, 6.0));

    // Black towards −z, and white towards +z.
    let bytes = [b"#?RADIANCE\n\n-Y 1 +X 2\n".as_slice(), &[0, 0, 0, 0, 128, 128, 128, 129]].concat();
    let uri = format!("data:;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes));
    file.0["scenes"][0]["extras"] = json!({"sky": uri, "skyRotation": 90});
    assert!(file.load_strictly().unwrap().scene.sky().unwrap().background(Vec3::X).x > 0.99);

    file.0["scenes"][0]["extras"] = json!({"sky": "absent.hdr"});
    assert!(file.load().unwrap_err().to_string().contains("absent.hdr"));
    file.0["scenes"][0]["extras"] = json!({"sky": "sunny"});
    assert!(file.load().unwrap().warnings[0].contains("`sky`"));
}

#[test]
fn an_image_based_light_is_a_cube_of_rgbd_images() {
    let mut file = File::new();
    let faces = [1, 2, 3, 4, 5, 6].map(|brightness: u8| {
        // Red in the saved image's lower half, and green in its right half.
        let texel = |x, y| Rgba([255 * u8::from(y >= 8), 255 * u8::from(x >= 8), 255, 255 / brightness]);
        let view = file.view(&png(RgbaImage::from_fn(16, 16, texel)));
        file.append("images", json!({"bufferView": view}))
    });
    file.0["extensionsRequired"] = json!(["EXT_lights_image_based"]);
    file.0["extensions"]["EXT_lights_image_based"] =
        json!({"lights": [{"specularImages": [faces], "intensity": 2}]});
    file.0["scenes"][0]["extensions"] = json!({"EXT_lights_image_based": {"light": 0}});
    let loaded = file.load_strictly().unwrap();
    let sky = loaded.scene.sky().unwrap();
    let axes = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];
    assert_eq!(axes.map(|axis| sky.background(axis).z.round()), [2.0, 4.0, 6.0, 8.0, 10.0, 12.0]);
    assert!(sky.background(vec3(1.0, 0.5, 0.5)).abs_diff_eq(vec3(2.0, 0.0, 2.0), 0.01));

    file.0["scenes"][0]["extensions"]["EXT_lights_image_based"]["light"] = 1.into();
    assert!(file.load().unwrap_err().to_string().contains("there is no image-based light 1"));
}
