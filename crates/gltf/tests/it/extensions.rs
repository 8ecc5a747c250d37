use lampgrid_gltf::ErrorKind;
use serde_json::json;

use crate::support::*;

#[test]
fn a_required_extension_that_changes_no_pixel_is_accepted_in_silence() {
    for name in [
        "KHR_xmp_json_ld",
        "KHR_node_selectability",
        "KHR_node_hoverability",
        "KHR_physics_rigid_bodies",
        "KHR_audio_emitter",
        "EXT_structural_metadata",
    ] {
        let mut file = File::new();
        file.0["extensionsRequired"] = json!([name]);
        assert_eq!(area(&file.load_strictly().unwrap()), 0.5, "{name}");
    }
}

#[test]
fn a_variant_is_chosen_by_name() {
    let mut file = File::new();
    file.0["extensions"]["KHR_materials_variants"] =
        json!({"variants": [{"name": "day"}, {"name": "night"}]});
    file.paint(json!({"emissiveFactor": [0, 0, 0]}));
    let glowing = file.append("materials", json!({"emissiveFactor": [1, 0, 0]}));
    file.primitive()["extensions"] =
        json!({"KHR_materials_variants": {"mappings": [{"material": glowing, "variants": [1]}]}});
    let load = |name: Option<&str>| file.load_with(|options| options.variant = name.map(str::to_owned));
    for (name, emission) in [(None, 0.0), (Some("day"), 0.0), (Some("night"), 1.0)] {
        let loaded = load(name).unwrap();
        assert_eq!(loaded.variants, ["day", "night"]);
        assert_eq!(materials(&loaded)[0].emission.x, emission);
    }
    let error = load(Some("dusk")).unwrap_err();
    assert!(error.kind() == ErrorKind::Request && error.to_string().contains("day, night"), "{error:?}");
}
