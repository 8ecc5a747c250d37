//! Which extensions are read, which are passed over, and which stop a file from loading.

use std::collections::BTreeSet;

use crate::error::{ErrorKind, Result, one_line};
use crate::json::Document;

const SUPPORTED: [&str; 18] = [
    "EXT_lights_area",
    "EXT_lights_ies",
    "EXT_lights_image_based",
    "EXT_mesh_gpu_instancing",
    "KHR_animation_pointer",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
];

/// Each with its cargo feature, and whether that is on.
const OPTIONAL: [(&str, &str, bool); 5] = [
    ("EXT_meshopt_compression", "meshopt", cfg!(feature = "meshopt")),
    ("KHR_meshopt_compression", "meshopt", cfg!(feature = "meshopt")),
    ("EXT_texture_webp", "webp", cfg!(feature = "webp")),
    ("KHR_draco_mesh_compression", "draco", cfg!(feature = "draco")),
    ("KHR_texture_basisu", "ktx2", cfg!(feature = "ktx2")),
];

/// `KHR_materials_*` that only refine a surface, so that a file makes sense without them even if it
/// calls them required.
const REFINEMENTS: [&str; 5] = ["anisotropy", "diffuse_transmission", "dispersion", "iridescence", "volume"];

/// Metadata, picking, sound, physics and coarser levels of detail, none of which changes a pixel.
/// A name that ends with `_` stands for all that start with it.
const INVISIBLE: [&str; 21] = [
    "AGI_stk_metadata",
    "EXT_instance_features",
    "EXT_mesh_features",
    "EXT_mesh_manifold",
    "EXT_structural_metadata",
    "KHR_audio",
    "KHR_audio_",
    "KHR_collision_shapes",
    "KHR_implicit_shapes",
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "KHR_physics_",
    "KHR_xmp",
    "KHR_xmp_json_ld",
    "MSFT_audio_emitter",
    "MSFT_lod",
    "OMI_audio_",
    "OMI_collider",
    "OMI_physics_",
    "OMI_seat",
    "OMI_spawn_point",
];

fn is_invisible(name: &str) -> bool {
    INVISIBLE.iter().any(|&known| name == known || (known.ends_with('_') && name.starts_with(known)))
}

/// Refuses a file that cannot be shown, and warns of each extension that would have changed its look.
pub fn check(document: &Document) -> Result<Vec<String>> {
    let refuse = |problem: String| Err(ErrorKind::Unsupported.because(problem));
    let asset = &document.asset;
    if asset.version.split('.').next() != Some("2") {
        return refuse(format!("it is glTF {}, and only glTF 2 is supported", asset.version));
    }
    if let Some(version) = asset.min_version.as_ref().filter(|&version| version != "2.0") {
        return refuse(format!("it needs glTF {version}, and only glTF 2.0 is supported"));
    }
    for name in &document.extensions_required {
        let refines = name.strip_prefix("KHR_materials_").is_some_and(|rest| REFINEMENTS.contains(&rest));
        match OPTIONAL.iter().find(|(optional, ..)| optional == name) {
            Some((_, feature, false)) => {
                return refuse(format!("it requires {name}, and the cargo feature `{feature}` is off"));
            }
            None if !refines && !is_invisible(name) && !SUPPORTED.contains(&name.as_str()) => {
                return refuse(format!("it requires the extension {name}, which is not supported"));
            }
            _ => {}
        }
    }
    let named: BTreeSet<_> = document.extensions_used.iter().chain(&document.extensions_required).collect();
    let seen = named.into_iter().filter(|name| name.contains("_materials_") || name.contains("_lights_"));
    let ignored = seen.filter(|name| !SUPPORTED.contains(&name.as_str()));
    Ok(ignored
        .map(|name| one_line(&format!("the extension {name} is not supported, and is ignored")))
        .collect())
}
