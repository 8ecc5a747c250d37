//! A sky's tables against sums over its texels.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};
use lampgrid_sky::{Lobe, Sky, SkyError, SkyImage};
use proptest::prelude::*;

/// Each texel's direction, and its luminance times its solid angle.
fn beams(image: &SkyImage) -> impl Iterator<Item = (Vec3, Vec3)> {
    let [width, height] = image.background().size().map(|side| side as usize);
    image.background().texels().iter().enumerate().map(move |(index, &texel)| {
        let down = PI * ((index / width) as f32 + 0.5) / height as f32;
        let around = TAU * (((index % width) as f32 + 0.5) / width as f32 - 0.5);
        let direction = Vec3::new(down.sin() * around.cos(), down.cos(), down.sin() * around.sin());
        (direction, texel * down.sin() * TAU * PI / (width * height) as f32)
    })
}

fn any_direction() -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-1.0..1.0_f32).prop_filter_map("zero", |it| Vec3::from_array(it).try_normalize())
}

/// Blue above, with a spot of this radius that gives about 10 lux.
fn with_spot(towards: Vec3, radius: f32) -> SkyImage {
    let spot =
        |direction: Vec3| f32::from(direction.distance(towards) < radius) * 10.0 / (PI * radius * radius);
    SkyImage::from_fn(128, |it| Vec3::new(0.1, 0.2, 0.6 + 0.5 * it.y) + spot(it)).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn suns_and_the_rest_give_the_images_light(
        spot in any_direction(),
        radius in prop::sample::select(vec![0.036, 0.3]),
        normals in prop::array::uniform8(any_direction()),
        axis in any_direction(),
    ) {
        let rotation = Quat::from_axis_angle(axis, 1.0);
        let sky = Sky::new(with_spot(spot, radius)).with_rotation(rotation).with_intensity(3.0);
        for normal in normals {
            let on_surface = |(towards, lux): (Vec3, Vec3)| lux * normal.dot(towards).max(0.0);
            let placed = beams(&sky.image).map(|(towards, lux)| (rotation * towards, 3.0 * lux));
            let expected: Vec3 = placed.map(on_surface).sum();
            let of_suns: Vec3 = sky.suns().map(|sun| on_surface((sun.towards, sun.lux))).sum();
            let found = sky.irradiance(normal) + of_suns;
            prop_assert!(found.abs_diff_eq(expected, 0.02 * expected.max_element() + 0.3), "{found} {expected}");
        }
    }

    #[test]
    fn directions_share_out_the_light(spot in any_direction(), axis in any_direction()) {
        let image = with_spot(spot, 0.3);
        let share = |beams: &[(Vec3, Vec3)]| {
            let ahead = beams.iter().filter(|beam| beam.0.dot(axis) > 0.3).map(|beam| beam.1);
            ahead.sum::<Vec3>() / beams.iter().map(|beam| beam.1).sum::<Vec3>()
        };
        let set: Vec<_> = image.directions(1024).iter().map(|it| (it.towards, it.weight)).collect();
        prop_assert!(share(&set).abs_diff_eq(share(&beams(&image).collect::<Vec<_>>()), 0.015));
    }
}

#[test]
fn only_a_small_strong_spot_is_a_sun() {
    let mut texels = vec![Vec3::ONE; 128 * 64];
    texels[16 * 128 + 96] = Vec3::new(9000.0, 6000.0, 3000.0);
    let image = SkyImage::new(128, 64, texels).unwrap();
    let [sun] = image.suns() else { panic!("{image:?}") };
    assert!(sun.towards.abs_diff_eq(Vec3::new(0.0, 0.7, 0.7), 0.04) && sun.radius < 0.03, "{sun:?}");
    assert!(with_spot(Vec3::X, 0.3).suns().is_empty());
}

#[test]
fn a_white_metal_reflects_what_is_known() {
    assert!((Lobe::new(0.0, 0.5).albedo - 1.0).abs() < 1e-3);
    assert!((Lobe::new(0.0, 0.5).grazing - 0.5_f32.powi(5)).abs() < 1e-3);
    // The integral has a closed form for an alpha of 1, head on.
    assert!((Lobe::new(1.0, 1.0).albedo - (1.0 - 2.0_f32.ln())).abs() < 0.01);
}

#[test]
fn unusable_skies_are_refused() {
    assert_eq!(SkyImage::new(0, 1, Vec::new()), Err(SkyError::Size { width: 0, height: 1 }));
    assert_eq!(SkyImage::new(2, 1, vec![Vec3::ONE]), Err(SkyError::Count { found: 1, expected: 2 }));
    assert_eq!(SkyImage::new(2, 1, vec![Vec3::ONE, Vec3::NAN]), Err(SkyError::Texel { column: 1, row: 0 }));
    let black = Sky::new(SkyImage::uniform(Vec3::NEG_ONE).unwrap());
    assert_eq!(black.irradiance(Vec3::Y), Vec3::ZERO);
    assert!(
        black.image.directions(64).iter().all(|it| it.towards.is_normalized() && it.weight == Vec3::ZERO)
    );
    assert_eq!(black.clone().with_intensity(f32::INFINITY).validated(), Err(SkyError::Intensity));
    assert_eq!(black.with_rotation(Quat::from_array([0.0; 4])).validated(), Err(SkyError::Rotation));
}

#[cfg(feature = "decode")]
#[test]
fn radiance_files_load_as_people_save_them() {
    let texels = [128, 64, 32, 129, 128, 128, 128, 131];
    let file = |header: &str| [header.as_bytes(), &texels].concat();
    let clean = file("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n");
    let image = SkyImage::decode(&clean).unwrap();
    assert_eq!(image.background().texels(), [Vec3::new(1.0, 0.5, 0.25), Vec3::splat(4.0)]);
    for header in [
        "#?RGBE\n# a comment\nEXPOSURE=2\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n",
        "#?RADIANCE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 1 +X 2\r\n",
        "\u{feff}#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n",
    ] {
        assert_eq!(SkyImage::decode(&file(header)).as_ref(), Ok(&image), "{header}");
    }
    assert!((0..clean.len()).all(|length| SkyImage::decode(&clean[..length]).is_err()));
    let vast = SkyImage::decode(&file("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 20000 +X 40000\n"));
    assert_eq!(vast, Err(SkyError::Size { width: 40_000, height: 20_000 }));
    assert_eq!(SkyImage::decode(b"\x89PNG"), Err(SkyError::Format));
}

#[test]
fn a_sky_of_many_lamps_is_spotty_and_one_with_a_sun_is_not() {
    let is_near_an_axis = |way: Vec3| way.abs().max_element() > 0.997;
    let lamps = |way: Vec3| Vec3::splat(if is_near_an_axis(way) { 1.0 } else { 1e-4 });
    let street = SkyImage::from_fn(256, lamps).unwrap();
    assert!(street.suns().is_empty() && street.is_spotty());
    assert!(!SkyImage::uniform(Vec3::ONE).unwrap().is_spotty());
    assert!(!with_spot(Vec3::X, 0.02).is_spotty());
}
