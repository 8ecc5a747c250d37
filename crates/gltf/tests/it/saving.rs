//! Files as people save them, and the files that they name.

use std::fs;

use lampgrid_gltf::{ErrorKind, Options, load};
use serde_json::json;

use crate::support::*;

const CORNERS: [f32; 9] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];

fn naming(uri: &str) -> String {
    let mut file = File::new();
    file.0["buffers"][0]["uri"] = json!(uri);
    format!("{:#}", file.0)
}

#[test]
fn marks_line_ends_case_spaces_and_accents_change_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("ma scène");
    let plain = triangles(&File::new().load().unwrap());
    fs::create_dir(&inner).unwrap();
    fs::write(inner.join("café noir.bin"), bytes_of(&CORNERS)).unwrap();
    for uri in ["café noir.bin", "caf%C3%A9%20noir.bin", "./café noir.bin"] {
        for text in [naming(uri), format!("\u{feff}{}", naming(uri)), naming(uri).replace('\n', "\r\n")] {
            fs::write(inner.join("ÉTÉ 2.GLTF"), text).unwrap();
            assert_eq!(triangles(&load(inner.join("ÉTÉ 2.GLTF"), &Options::default()).unwrap()), plain);
        }
    }
}

#[test]
fn a_uri_leaves_the_folder_only_when_that_is_allowed() {
    let folder = tempfile::tempdir().unwrap();
    let mut allowing = Options::default();
    let outside = folder.path().join("outside.bin");
    let scene = folder.path().join("inner/scene.gltf");
    allowing.allow_outside_files = true;
    fs::create_dir(folder.path().join("inner")).unwrap();
    fs::write(&outside, bytes_of(&CORNERS)).unwrap();
    for uri in ["../outside.bin", "%2E%2E/outside.bin", outside.to_str().unwrap()] {
        fs::write(&scene, naming(uri)).unwrap();
        let error = load(&scene, &Options::default()).unwrap_err();
        assert!(
            error.kind() == ErrorKind::OutsideFile && error.to_string().contains("--allow-outside-files"),
            "{error}"
        );
        assert_eq!(area(&load(&scene, &allowing).unwrap()), 0.5);
    }
    fs::write(&scene, naming("absent.bin")).unwrap();
    assert!(load(&scene, &allowing).unwrap_err().to_string().contains("absent.bin"));
}

#[test]
fn a_glb_that_is_cut_off_anywhere_is_refused() {
    let whole = fs::read("tests/files/meshopt-ext.glb").unwrap();
    for length in 0..whole.len() - 3 {
        assert!(lampgrid_gltf::load_bytes(&whole[..length], None, &Options::default()).is_err(), "{length}");
    }
}
