use lampgrid_scene::{Texture, linear_from_srgb, srgb_from_linear};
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
