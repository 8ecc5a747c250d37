use glam::{DVec3, Vec3};
use image::{Rgba, RgbaImage};
use serde_json::json;

use crate::support::*;

/// 800 cd ahead. At a right angle it has 400 towards ±x, and none towards ±y.
const LUMINAIRE: &str =
    "TILT=INCLUDE\n1 2 0 90 1 0.5\n1 -1 1 2 2 1 2 0 0 0\n1 1 10\n0 90\n0 90\n800 400\n800 0";

fn with_luminaire(text: &str) -> File {
    let mut file = File::new();
    let view = file.view(text.as_bytes());
    file.0["extensionsRequired"] = json!(["EXT_lights_ies"]);
    file.0["extensions"]["EXT_lights_ies"] = json!({"lights": [{"bufferView": view}]});
    file.0["nodes"][1]["extensions"] =
        json!({"EXT_lights_ies": {"light": 0, "multiplier": 3, "color": [1, 0.5, 2]}});
    file
}

#[test]
fn a_luminaire_has_its_files_candela_and_turns_with_its_node() {
    let mut file = with_luminaire(LUMINAIRE);
    file.0["nodes"][1]["extras"] = json!({"tilt": 90, "range": 5});
    let half = std::f32::consts::FRAC_1_SQRT_2;
    file.animate(json!({"node": 1, "path": "rotation"}), "STEP", "VEC4", &[0.0, 0.0, half, half].repeat(3));
    let mut loaded = file.load_strictly().unwrap();
    for bright in [DVec3::X, DVec3::Y] {
        let light = loaded.scene.lights().at(0).unwrap();
        assert_eq!(
            (light.intensity, light.color, light.range),
            (1200.0, Vec3::new(1.0, 0.5, 1.0), Some(5.0))
        );
        let share = loaded.scene.profile_share(light, light.position + bright);
        assert!(share.abs_diff_eq(Vec3::splat(0.5), 1e-3), "{share}");
        loaded.rig.pose(&mut loaded.scene, 0, 1.0).unwrap();
    }
}

#[test]
fn a_broken_one_is_named_with_its_line() {
    let message = with_luminaire(&LUMINAIRE.replace("400", "4x0")).load().unwrap_err().to_string();
    assert!(message.contains("IES profile 0: line 7: a candela value"), "{message}");
}

#[test]
fn a_spot_projects_an_image_and_a_point_light_refuses_to() {
    let mut file = File::new();
    let view = file.view(&png(RgbaImage::from_fn(2, 1, |x, _| Rgba([255, 255 * x as u8, 0, 255]))));
    let image = file.append("images", json!({"bufferView": view}));
    file.0["extensions"]["KHR_lights_punctual"]["lights"][0] =
        json!({"type": "spot", "extras": {"projectedImage": image}});
    let scene = file.load_strictly().unwrap().scene;
    let light = scene.lights().at(0).unwrap();
    assert_eq!(scene.profile_share(light, light.position + DVec3::new(-0.7, 0.0, -1.0)), Vec3::X);
    file.0["extensions"]["KHR_lights_punctual"]["lights"][0]["type"] = "point".into();
    assert!(file.load().unwrap_err().to_string().contains("a picture only spots"));
}
