use lampgrid_gltf::Rig;
use lampgrid_scene::Lens;
use serde_json::{Value, json};

use crate::support::File;

fn rig(kind: &str, lens: Value) -> Rig {
    let mut file = File::new();
    file.0["cameras"] = json!([{"type": kind, kind: lens}]);
    file.0["nodes"][1]["camera"] = json!(0);
    file.load_strictly().unwrap().rig
}

/// Half the width and height that an image of this aspect shows, 1 m away.
fn seen(rig: &Rig, aspect: f32) -> glam::Vec2 {
    let half_height = match rig.camera_fitting(0, aspect).unwrap().lens {
        Lens::Perspective { fov_y } => (0.5 * fov_y).tan(),
        Lens::Orthographic { half_height } => half_height,
        _ => unreachable!(),
    };
    glam::vec2(aspect * half_height, half_height)
}

#[test]
fn no_image_crops_a_camera() {
    let perspective = json!({"yfov": std::f32::consts::FRAC_PI_2, "aspectRatio": 4, "znear": 0.1});
    let orthographic = json!({"xmag": 4, "ymag": 1, "znear": 0.1, "zfar": 9});
    for rig in [rig("perspective", perspective), rig("orthographic", orthographic)] {
        assert_eq!(rig.camera_aspect(0), Some(4.0));
        for (aspect, expected) in [(0.5, [4.0, 8.0]), (2.0, [4.0, 2.0]), (4.0, [4.0, 1.0]), (8.0, [8.0, 1.0])]
        {
            assert!(seen(&rig, aspect).abs_diff_eq(expected.into(), 1e-4), "{aspect}");
        }
    }
}

#[test]
fn a_camera_with_no_aspect_keeps_its_height() {
    for lens in [json!({"yfov": 1, "znear": 0.1}), json!({"yfov": 1, "znear": 0.1, "aspectRatio": 0})] {
        let rig = rig("perspective", lens);
        assert_eq!(rig.camera_aspect(0), None);
        assert_eq!(rig.camera_fitting(0, 0.25), rig.camera(0));
    }
}
