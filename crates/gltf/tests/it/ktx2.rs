use lampgrid_gltf::{ErrorKind, GltfError};
use lampgrid_scene::{BlockFormat, Texture};
use serde_json::json;

use crate::support::File;

const ORANGE: [u8; 4] = [255, 128, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const LEVEL_INDEX: usize = 80;
const LEVEL_ENTRY: usize = 24;

/// A 4×4 UASTC file with one block of one colour for each level.
fn ktx2(levels: &[[u8; 4]]) -> Vec<u8> {
    const UASTC_MODEL: u32 = 166;
    const SRGB_TRANSFER: u32 = 2 << 16;
    const SOLID_MODE: u128 = 0b10111;
    let descriptor =
        [44, 0, 2 | 40 << 16, UASTC_MODEL | SRGB_TRANSFER, 0x0303, 16, 0, 127 << 16, 0, 0, u32::MAX];
    let descriptor_offset = LEVEL_INDEX + LEVEL_ENTRY * levels.len();
    let blocks_offset = descriptor_offset + size_of_val(&descriptor);

    let mut bytes = b"\xabKTX 20\xbb\r\n\x1a\n".to_vec();
    let header = [0, 1, 4, 4, 0, 0, 1, levels.len(), 0, descriptor_offset, size_of_val(&descriptor)];
    bytes.extend(header.iter().flat_map(|&word| (word as u32).to_le_bytes()));
    bytes.resize(LEVEL_INDEX, 0);
    for level in 0..levels.len() {
        let entry = [blocks_offset + 16 * level, 16, 16];
        bytes.extend(entry.iter().flat_map(|&word| (word as u64).to_le_bytes()));
    }
    bytes.extend(descriptor.iter().flat_map(|word| word.to_le_bytes()));
    for &color in levels {
        bytes.extend((SOLID_MODE | u128::from(u32::from_le_bytes(color)) << 5).to_le_bytes());
    }
    bytes
}

fn load(image: &[u8]) -> Result<Texture, GltfError> {
    let mut file = File::new();
    file.0["images"] = json!([{"bufferView": file.view(image)}]);
    file.0["textures"] = json!([{"extensions": {"KHR_texture_basisu": {"source": 0}}}]);
    file.0["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
    file.primitive()["material"] = json!(0);
    Ok(file.load_strictly()?.scene.textures().at(0).unwrap().clone())
}

/// ASTC stores a plain block as a fixed header and four 16-bit channels.
fn plain_astc(color: [u8; 4]) -> Vec<u8> {
    let header = [0xfc, 0xfd, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff];
    header.into_iter().chain(color.into_iter().flat_map(|channel| [channel; 2])).collect()
}

#[test]
fn a_ktx2_image_gives_texels_and_the_blocks_of_the_levels_that_it_has() {
    let texture = load(&ktx2(&[ORANGE, BLUE])).unwrap();
    assert_eq!(texture.texels()[texture.level_range(0)], [ORANGE; 16]);
    assert_eq!(texture.blocks(BlockFormat::Astc4x4, 0), Some(plain_astc(ORANGE)));
    assert_eq!(texture.blocks(BlockFormat::Astc4x4, 1), Some(plain_astc(BLUE)));
    for format in [BlockFormat::Bc7, BlockFormat::Astc4x4, BlockFormat::Etc2Rgba8] {
        assert_eq!([0, 1, 2].map(|level| texture.blocks(format, level).is_some()), [true, true, false]);
    }
}

#[test]
fn a_level_that_claims_too_many_bytes_is_never_inflated() {
    let oversized = |level: usize| {
        let mut image = ktx2(&[ORANGE, BLUE]);
        image[LEVEL_INDEX + LEVEL_ENTRY * level + 16..][..8].copy_from_slice(&(1_u64 << 30).to_le_bytes());
        load(&image)
    };
    assert_eq!(oversized(0).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(oversized(1).unwrap().blocks(BlockFormat::Bc7, 1), None);
}

#[test]
fn a_cut_off_ktx2_image_is_a_flaw() {
    let image = ktx2(&[ORANGE]);
    for length in 1..image.len() {
        assert!(load(&image[..length]).is_err(), "{length} bytes");
    }
}
