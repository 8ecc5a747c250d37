use image::{DynamicImage, GrayImage, RgbImage, Rgba, RgbaImage};
use lampgrid_gltf::ErrorKind;
use serde_json::{Value, json};

use crate::support::*;

fn painted_with(image: &[u8]) -> File {
    let mut file = File::new();
    let texture = file.embedded_texture(image);
    file.paint(json!({"pbrMetallicRoughness": {"baseColorTexture": texture}}));
    file
}

/// A PNG whose header is whole, and whose pixels are cut off.
fn header_only(side: u32) -> Vec<u8> {
    const HEADERS: usize = 48;
    png(GrayImage::new(side, side))[..HEADERS].to_vec()
}

#[test]
fn every_kind_of_pixel_becomes_rgba() {
    let colors = RgbaImage::from_fn(3, 2, |x, y| Rgba([40 * x as u8, 90 * y as u8, 200, 100 + x as u8]));
    let colors = DynamicImage::from(colors);
    let kinds: [DynamicImage; 5] = [
        colors.to_luma8().into(),
        colors.to_luma_alpha8().into(),
        colors.to_rgb8().into(),
        colors.to_rgba16().into(),
        colors,
    ];
    for image in kinds {
        let loaded = painted_with(&png(image.clone())).load_strictly().unwrap();
        let texels = loaded.scene.textures().at(0).unwrap().texels();
        assert_eq!(texels[..6].as_flattened(), image.to_rgba8().as_raw(), "{:?}", image.color());
    }
}

#[test]
fn an_unusable_image_is_named_and_left_out_of_any_slot() {
    type Image = fn(&mut File) -> Value;
    let images: [(&str, Image); 7] = [
        ("absent.png", |_| json!({"uri": "absent.png"})),
        ("wood.png", |_| json!({"uri": "data:image/png;base64,!", "name": "wood.png"})),
        ("example.com", |_| json!({"uri": "https://example.com/a.png"})),
        ("image 0", |_| json!({})),
        ("image 0", |file| json!({"bufferView": file.view(b"<html>Not Found</html>")})),
        ("image 0", |file| json!({"bufferView": file.view(b"DDS |\0\0\0")})),
        ("image 0", |file| json!({"bufferView": file.view(&header_only(64))})),
    ];
    let slots: [fn(Value) -> Value; 6] = [
        |texture| json!({"pbrMetallicRoughness": {"baseColorTexture": texture}}),
        |texture| json!({"pbrMetallicRoughness": {"metallicRoughnessTexture": texture}}),
        |texture| json!({"normalTexture": texture}),
        |texture| json!({"occlusionTexture": texture}),
        |texture| json!({"emissiveTexture": texture}),
        |texture| json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": texture}}}),
    ];
    for (name, image) in images {
        for slot in slots {
            let mut file = File::new();
            let image = image(&mut file);
            let texture = file.texture(image);
            file.paint(slot(texture));
            let loaded = file.load().unwrap();
            assert!(loaded.warnings.len() == 1 && loaded.warnings[0].contains(name), "{:?}", loaded.warnings);
            assert_eq!(materials(&loaded)[0].textures(), [None; 5]);
            assert!(file.load_strictly().unwrap_err().to_string().contains(name));
        }
    }
}

#[test]
fn too_long_a_side_is_refused() {
    let error = painted_with(&png(GrayImage::new(20_000, 1))).load().unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("image 0"), "{error:?}");
}

/// Had any been decoded first, it would have been found broken and left out.
#[test]
fn images_that_together_pass_the_limit_are_refused_from_their_headers() {
    let mut file = File::new();
    let [first, second] = [(); 2].map(|()| file.embedded_texture(&header_only(512)));
    file.paint(json!({"emissiveTexture": first, "occlusionTexture": second}));
    let error = file.load_with(|options| options.memory_limit = 2 << 20).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("2 images"), "{error:?}");
    assert_eq!(file.load_with(|options| options.memory_limit = 3 << 20).unwrap().warnings.len(), 2);
}

#[test]
fn an_image_counts_once_however_many_textures_use_it() {
    let mut file = painted_with(&png(RgbImage::new(512, 512)));
    let again = file.append("textures", json!({"source": 0}));
    file.0["materials"][0]["emissiveTexture"] = json!({"index": again});
    let loaded = file.load_with(|options| options.memory_limit = 2 << 20).unwrap();
    assert_eq!(loaded.scene.textures().len(), 1);
}
