use lampgrid_gltf::ErrorKind::{self, *};
use serde_json::json;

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

#[test]
fn what_other_viewers_tolerate_is_one_warning() {
    let flaws: [(&str, Flaw); 3] = [
        ("normal", |file| {
            file.primitive()["attributes"]["NORMAL"] =
                file.floats("VEC3", &[0., 0., 3., 0., 0., 3., 0., 0., 3.]).into()
        }),
        ("KHR_materials_sheen", |file| file.0["extensionsUsed"] = json!(["KHR_materials_sheen"])),
        ("weights", |file| {
            file.primitive()["attributes"]["JOINTS_0"] = file.accessor("VEC4", 5121, 3, &[0; 12]).into();
            file.primitive()["attributes"]["WEIGHTS_0"] = file.floats("VEC4", &[0.125; 12]).into();
            file.0["skins"] = json!([{"joints": [1]}]);
            file.0["nodes"][0]["skin"] = json!(0);
        }),
    ];
    for (word, flaw) in flaws {
        let mut file = File::new();
        flaw(&mut file);
        let loaded = file.load().unwrap();
        assert!(loaded.warnings.len() == 1 && loaded.warnings[0].contains(word), "{:?}", loaded.warnings);
        assert_eq!(area(&loaded), 0.5);
    }
}

#[test]
fn an_image_past_the_limit_is_refused_from_its_header() {
    let mut png = Vec::new();
    image::GrayImage::new(20_000, 1)
        .write_to(&mut std::io::Cursor::new(&mut png), image::ImageFormat::Png)
        .unwrap();
    let mut file = File::new();
    file.0["images"] = json!([{"bufferView": file.view(&png), "mimeType": "image/png"}]);
    file.0["textures"] = json!([{"source": 0}]);
    file.0["materials"] = json!([{"emissiveTexture": {"index": 0}, "emissiveFactor": [1, 1, 1]}]);
    file.primitive()["material"] = json!(0);
    let error = file.load().unwrap_err();
    assert!(error.kind() == Limit && error.to_string().contains("image 0"), "{error:?}");
}
