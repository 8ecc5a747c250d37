use half::f16;
use lampgrid_scene::{BlockFormat, BlockSource, Texture, linear_from_srgb, srgb_from_linear};
use proptest::prelude::*;

#[test]
fn srgb_round_trips_every_code() {
    for code in (0..=255_u8).map(f32::from) {
        assert_eq!((srgb_from_linear(linear_from_srgb(code / 255.0)) * 255.0).round(), code);
    }
}

#[test]
fn colours_are_averaged_as_light_and_alpha_as_it_is() {
    let coarsest = |srgb| Texture::new(2, 1, vec![[0; 4], [255; 4]], srgb).unwrap().texels()[2];
    assert_eq!((coarsest(true), coarsest(false)), ([188, 188, 188, 128], [128; 4]));
}

#[test]
fn wrong_sizes_are_refused() {
    for (width, height, texels) in [(0, 0, 0), (2, 2, 3), (16_385, 1, 16_385), (u32::MAX, u32::MAX, 1)] {
        assert!(Texture::new(width, height, vec![[0; 4]; texels], true).is_err());
    }
}

#[test]
fn hdr_texels_keep_their_range_through_the_mipmaps() {
    let texture = Texture::hdr(2, 1, vec![[1000.0, 0.5, 1e9, 1.0], [3000.0, 0.5, 1e9, 0.0]]).unwrap();
    let coarsest = texture.hdr_texels().unwrap()[2];
    assert_eq!(coarsest.map(f16::to_f32), [2000.0, 0.5, 65_504.0, 0.5]);
    assert!(!texture.is_srgb());
    assert_eq!(texture.texels()[2], [255, 128, 255, 128]);
}

#[test]
fn hdr_texels_must_be_finite_and_fill_the_picture() {
    assert!(Texture::hdr(1, 1, vec![[f32::NAN; 4]]).is_err());
    assert!(Texture::hdr(1, 1, vec![[f32::INFINITY; 4]]).is_err());
    assert!(Texture::hdr(2, 1, vec![[0.0; 4]]).is_err());
}

/// Gives two blocks of BC7, whatever the level.
struct TwoBlocks;

impl BlockSource for TwoBlocks {
    fn blocks(&self, format: BlockFormat, _level: u32) -> Option<Vec<u8>> {
        (format == BlockFormat::Bc7).then(|| vec![7; 32])
    }
}

#[test]
fn only_blocks_that_fit_their_level_are_handed_on() {
    let plain = Texture::new(5, 4, vec![[0; 4]; 20], true).unwrap();
    assert!(!plain.is_compressed());
    assert_eq!(plain.blocks(BlockFormat::Bc7, 0), None);

    let compressed = plain.with_blocks(TwoBlocks);
    assert!(compressed.is_compressed());
    assert_eq!(compressed.blocks(BlockFormat::Bc7, 0), Some(vec![7; 32]));
    assert_eq!(compressed.blocks(BlockFormat::Bc7, 1), None);
    assert_eq!(compressed.blocks(BlockFormat::Bc7, u32::MAX), None);
    assert_eq!(compressed.blocks(BlockFormat::Astc4x4, 0), None);
}

#[test]
fn levels_follow_one_another_in_the_texels() {
    let texture = Texture::new(5, 2, vec![[0; 4]; 10], false).unwrap();
    assert_eq!(texture.level_count(), 3);
    assert_eq!([0, 1, 2].map(|level| texture.level_size(level)), [[5, 2], [2, 1], [1, 1]]);
    assert_eq!([0, 1, 2, u32::MAX].map(|level| texture.level_range(level)), [0..10, 10..12, 12..13, 13..13]);
    assert_eq!(texture.level_size(u32::MAX), [1, 1]);
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn a_plain_texture_is_plain_down_to_one_texel(width in 1..40_u32, height in 1..40_u32, texel: [u8; 4], srgb: bool) {
        let texture = Texture::new(width, height, vec![texel; (width * height) as usize], srgb).unwrap();
        let levels = (0..=width.max(height).ilog2()).map(|level| (width >> level).max(1) * (height >> level).max(1));
        prop_assert_eq!(texture.texels(), vec![texel; levels.sum::<u32>() as usize]);
    }

    #[test]
    fn every_texel_counts_in_the_next_level(width in 2..12_u32, height in 1..12_u32, which: usize) {
        let mut texels = vec![[0; 4]; (width * height) as usize];
        let count = texels.len();
        texels[which % count] = [255; 4];
        let texture = Texture::new(width, height, texels, false).unwrap();
        prop_assert!(texture.texels()[count..].iter().any(|texel| texel[0] > 0));
    }
}
