use lampgrid_gltf::ErrorKind::{self, *};
use serde_json::{Value, json};

use crate::support::*;

type Flaw = fn(&mut File);

#[test]
fn an_error_names_the_item() {
    let flaws: [(ErrorKind, &str, Flaw); 12] = [
        (Invalid, "node 0", |file| file.0["nodes"][0]["mesh"] = json!(7)),
        (Invalid, "mesh 0", |file| file.primitive()["attributes"]["POSITION"] = json!(7)),
        (Invalid, "mesh 0", |file| {
            file.primitive()["indices"] = file.accessor("SCALAR", 5121, 3, &[0, 1, 3]).into()
        }),
        (Invalid, "node", |file| file.0["nodes"] = json!([{}, {}, {"children": [3]}, {"children": [2]}])),
        (Invalid, "accessor 1", |file| {
            file.primitive()["attributes"]["POSITION"] = file.floats("VEC3", &[f32::NAN; 9]).into()
        }),
        (Invalid, "accessor 0", |file| file.0["accessors"][0]["count"] = json!(6)),
        (Invalid, "buffer", |file| file.0["bufferViews"][0]["byteOffset"] = json!(400)),
        (Invalid, "animation 0", |file| {
            file.animate(json!({"node": 9, "path": "scale"}), "STEP", "VEC3", &[1.0; 9])
        }),
        (Unsupported, "ACME_magic", |file| file.0["extensionsRequired"] = json!(["ACME_magic"])),
        (Unsupported, "buffer 0", |file| file.0["buffers"][0]["uri"] = json!("https://example.com/a.bin")),
        (Limit, "limit", |file| {
            file.0["accessors"][0] =
                json!({"componentType": 5126, "count": 3_000_000_000_u32, "type": "VEC3"})
        }),
        (Limit, "limit", |file| {
            file.0["nodes"] =
                (1..=5000).map(|child| json!({"children": [child]})).chain([json!({})]).collect();
            file.0["scenes"][0]["nodes"] = json!([0]);
        }),
    ];
    for (kind, item, flaw) in flaws {
        let mut file = File::new();
        flaw(&mut file);
        let error = file.load().err().unwrap_or_else(|| panic!("{item} was accepted"));
        assert!(error.kind() == kind && error.to_string().contains(item), "{kind:?} {item}: {error:?}");
    }
}

fn set_attribute(file: &mut File, name: &str, shape: &str, values: &[f32]) {
    file.primitive()["attributes"][name] = file.floats(shape, values).into();
}

fn set_normals(file: &mut File, length: f32) {
    set_attribute(file, "NORMAL", "VEC3", &[0.0, 0.0, length].repeat(3));
}

fn set_weights(file: &mut File, weights: [f32; 4]) {
    file.primitive()["attributes"]["JOINTS_0"] = file.accessor("VEC4", 5121, 3, &[0; 12]).into();
    set_attribute(file, "WEIGHTS_0", "VEC4", &weights.repeat(3));
    file.0["skins"] = json!([{"joints": [1]}]);
    file.0["nodes"][0]["skin"] = json!(0);
}

fn set_lens(file: &mut File, lens: Value) {
    file.0["cameras"] = json!([{"type": "perspective", "perspective": lens}]);
    file.0["nodes"][1]["camera"] = json!(0);
}

#[test]
fn what_other_viewers_survive_is_one_warning_or_strictly_an_error() {
    let flaws: &[(&str, Flaw)] = &[
        ("normal", |file| set_normals(file, 3.0)),
        ("normal", |file| set_normals(file, f32::NAN)),
        ("tangent", |file| {
            set_normals(file, 1.0);
            set_attribute(file, "TANGENT", "VEC4", &[f32::NAN; 12]);
        }),
        ("wrong type", |file| {
            set_normals(file, 1.0);
            set_attribute(file, "TANGENT", "VEC3", &[1.0; 9]);
        }),
        ("texture coordinates", |file| set_attribute(file, "TEXCOORD_0", "VEC2", &[f32::INFINITY; 6])),
        ("colours", |file| set_attribute(file, "COLOR_0", "VEC3", &[f32::NAN; 9])),
        ("morph target", |file| {
            file.primitive()["targets"] = json!([{"POSITION": file.floats("VEC3", &[f32::NAN; 9])}]);
            file.0["meshes"][0]["weights"] = json!([1]);
        }),
        ("weights", |file| set_weights(file, [0.125; 4])),
        ("weights", |file| set_weights(file, [1.0, f32::NAN, 0.0, 0.0])),
        ("light 0", |file| file.0["extensions"]["KHR_lights_punctual"]["lights"][0]["intensity"] = json!(-1)),
        ("light 0", |file| file.0["extensions"]["KHR_lights_punctual"]["lights"][0]["range"] = json!(-1)),
        ("camera 0", |file| set_lens(file, json!({"yfov": 1, "znear": 0}))),
        ("camera 0", |file| set_lens(file, json!({"yfov": 1, "znear": 1, "zfar": 0}))),
        ("camera 0", |file| set_lens(file, json!({"yfov": 0, "znear": 1}))),
        ("animation 0", |file| {
            file.animate(json!({"node": 0, "path": "scale"}), "STEP", "VEC3", &[f32::NAN; 9])
        }),
        ("KHR_materials_iridescence", |file| file.0["extensionsUsed"] = json!(["KHR_materials_iridescence"])),
    ];
    assert!(File::new().load_strictly().is_ok());
    for (word, flaw) in flaws {
        let mut file = File::new();
        flaw(&mut file);
        let loaded = file.load().unwrap_or_else(|error| panic!("{word}: {error}"));
        assert!(
            loaded.warnings.len() == 1 && loaded.warnings[0].contains(word),
            "{word}: {:?}",
            loaded.warnings
        );
        assert_eq!(area(&loaded), 0.5, "{word}");
        let error = file.load_strictly().unwrap_err();
        assert!(error.to_string().contains(word), "{word}: {error}");
    }
}

#[test]
fn broken_tangents_are_made_anew_for_a_normal_map() {
    let mut file = File::new();
    set_normals(&mut file, 1.0);
    set_attribute(&mut file, "TEXCOORD_0", "VEC2", &[0.0, 1.0, 1.0, 1.0, 0.0, 0.0]);
    set_attribute(&mut file, "TANGENT", "VEC4", &[f32::NAN; 12]);
    let texture = file.embedded_texture(&png(image::RgbImage::new(1, 1)));
    file.paint(json!({"normalTexture": texture}));
    let loaded = file.load().unwrap();
    assert_eq!(loaded.scene.meshes().at(0).unwrap().pose.tangents, [glam::vec4(1.0, 0.0, 0.0, 1.0); 3]);
}
