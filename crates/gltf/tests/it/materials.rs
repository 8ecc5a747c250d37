use glam::{Vec3, vec3};
use image::{Rgba, RgbaImage};
use lampgrid_scene::Material;
use serde_json::{Value, json};

use crate::support::*;

const GLOSSY: &str = "KHR_materials_pbrSpecularGlossiness";
const GOLD: [u8; 4] = [255, 220, 150, 255];
const RED: [u8; 4] = [200, 0, 0, 255];

fn material(extensions: Value) -> Material {
    let mut file = File::new();
    file.paint(json!({"extensions": extensions}));
    materials(&file.load().unwrap())[0].clone()
}

#[test]
fn a_specular_glossiness_metal_takes_its_specular_colour() {
    let gold = vec3(1.0, 0.766, 0.336);
    let factors =
        json!({"diffuseFactor": [0, 0, 0, 1], "specularFactor": gold.to_array(), "glossinessFactor": 0.75});
    let metal = material(json!({GLOSSY: factors}));
    assert!(metal.base_color.truncate().abs_diff_eq(gold, 1e-3), "{metal:?}");
    assert!(metal.metallic > 0.999 && metal.roughness == 0.25, "{metal:?}");
}

#[test]
fn a_specular_glossiness_dielectric_keeps_its_diffuse_colour() {
    let paint =
        material(json!({GLOSSY: {"diffuseFactor": [0.5, 0.25, 0, 1], "specularFactor": [0.02, 0.02, 0.02]}}));
    assert_eq!(
        (paint.base_color.truncate(), paint.metallic, paint.specular),
        (vec3(0.5, 0.25, 0.0), 0.0, 0.5)
    );
}

#[test]
fn specular_glossiness_textures_are_converted_texel_by_texel() {
    const BLACK: [u8; 4] = [0, 0, 0, 255];
    let pair = |texels: [[u8; 4]; 2]| png(RgbaImage::from_fn(2, 1, |x, _| Rgba(texels[x as usize])));
    let mut file = File::new();
    let diffuse = file.embedded_texture(&pair([BLACK, RED]));
    let specular = file.embedded_texture(&pair([GOLD, [56, 56, 56, 55]]));
    file.paint(
        json!({"extensions": {GLOSSY: {"diffuseTexture": diffuse, "specularGlossinessTexture": specular}}}),
    );

    let loaded = file.load_strictly().unwrap();
    let material = materials(&loaded)[0];
    let texels = |slot: usize| {
        &loaded.scene.textures().get(material.textures()[slot].unwrap().texture).unwrap().texels()[..2]
    };
    assert_eq!(
        (material.base_color.truncate(), material.metallic, material.roughness),
        (Vec3::ONE, 1.0, 1.0)
    );
    assert_eq!(texels(0), [GOLD, RED]);
    assert_eq!(texels(1), [[255, 0, 255, 255], [255, 200, 0, 255]]);
}

#[test]
fn specular_and_ior_set_the_reflectance_head_on() {
    for (extensions, reflectance) in [
        (json!({"KHR_materials_ior": {}}), 0.04),
        (json!({"KHR_materials_ior": {"ior": 1}}), 0.0),
        (json!({"KHR_materials_ior": {"ior": 1.33}}), 0.02006),
        (json!({"KHR_materials_specular": {"specularFactor": 0}}), 0.0),
        (json!({"KHR_materials_specular": {"specularColorFactor": [0.5, 0.5, 0.5]}}), 0.02),
        (
            json!({"KHR_materials_specular": {"specularFactor": 0.5}, "KHR_materials_ior": {"ior": 1.33}}),
            0.01003,
        ),
    ] {
        let loaded = material(extensions.clone());
        let found = loaded.specular * loaded.reflectance().x;
        assert!((found - reflectance).abs() < 1e-5, "{extensions}: {found}");
    }
}

#[test]
fn transmission_makes_glass_of_an_opaque_material() {
    for (glass, transmission) in [(json!({}), 0.0), (json!({"transmissionFactor": 0.75}), 0.75)] {
        let mut file = File::new();
        file.0["extensionsRequired"] = json!(["KHR_materials_transmission"]);
        file.paint(json!({"extensions": {"KHR_materials_transmission": glass}}));
        assert_eq!(materials(&file.load_strictly().unwrap())[0].transmission, transmission);
    }
}

#[test]
fn coats_and_sheens_are_read_with_their_textures() {
    let mut file = File::new();
    let [first, second] =
        [RED, GOLD].map(|texel| file.embedded_texture(&png(RgbaImage::from_pixel(1, 1, Rgba(texel)))));
    file.0["extensionsRequired"] = json!(["KHR_materials_clearcoat", "KHR_materials_sheen"]);
    file.paint(json!({"extensions": {
        "KHR_materials_specular": {"specularTexture": first, "specularColorTexture": second},
        "KHR_materials_clearcoat": {
            "clearcoatFactor": 0.5,
            "clearcoatRoughnessFactor": 0.25,
            "clearcoatTexture": first,
            "clearcoatRoughnessTexture": second,
            "clearcoatNormalTexture": first,
        },
        "KHR_materials_sheen": {
            "sheenColorFactor": [1, 0.5, 0],
            "sheenRoughnessFactor": 0.75,
            "sheenColorTexture": first,
            "sheenRoughnessTexture": second,
        },
    }}));
    let loaded = file.load_strictly().unwrap();
    let material = &materials(&loaded)[0];
    assert_eq!((material.clearcoat, material.clearcoat_roughness), (0.5, 0.25));
    assert_eq!((material.sheen_color, material.sheen_roughness), (Vec3::new(1.0, 0.5, 0.0), 0.75));
    let textures =
        material.finish_textures().map(|used| loaded.scene.textures().get(used.unwrap().texture).unwrap());
    assert_eq!(textures.map(|texture| texture.texels()[0]), [RED, GOLD, RED, GOLD, RED, RED, GOLD]);
    assert_eq!(textures.map(|texture| texture.is_srgb()), [false, true, false, false, false, true, false]);
}
