//! IES files, against the numbers in them, and pictures.

use glam::{DVec3, Vec2, Vec3, vec3};
use lampgrid_light::Light;
use lampgrid_profile::{Profile, ProfileError};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const QUADRANT: &str = "IESNA:LM-63-2002\n[TEST] ours\nTILT=INCLUDE\n1\n2\n0 90\n1 .5\n1 -1 2 3 2 1 2 0 0 0\n0.5 7 10\n\
                        0 45 90\n0 90\n100 60 20\n100 40 0\n";

/// Two vertical angles, with the same value in each plane.
fn file(photometry: u32, verticals: [i32; 2], planes: &[(i32, u32)]) -> Profile {
    let angles: String = planes.iter().map(|(angle, _)| format!("{angle} ")).collect();
    let values: String = planes.iter().map(|(_, value)| format!("{value} {value}\n")).collect();
    let [low, high] = verticals;
    let count = planes.len();
    let text =
        format!("TILT=NONE\n1 -1 1 2 {count} {photometry} 2 0 0 0\n1 1 0\n{low} {high}\n{angles}\n{values}");
    Profile::from_ies(text.as_bytes()).unwrap()
}

fn candela(profile: &Profile, way: Vec3) -> f32 {
    (profile.peak() * profile.towards(way).x).round()
}

#[test]
fn each_symmetry_fills_the_circle() {
    let around = |planes: &[(i32, u32)]| {
        let profile = file(1, [0, 180], planes);
        [0, 45, 90, 180, 270, 315]
            .map(|turn| candela(&profile, Vec2::from_angle((turn as f32).to_radians()).extend(-1.0)))
    };
    assert_eq!(around(&[(0, 7)]), [7.0; 6]);
    assert_eq!(around(&[(0, 10), (90, 20)]), [10.0, 15.0, 20.0, 10.0, 20.0, 15.0]);
    assert_eq!(around(&[(0, 0), (180, 40)]), [0.0, 10.0, 20.0, 40.0, 20.0, 10.0]);
    assert_eq!(around(&[(90, 0), (270, 40)]), [20.0, 10.0, 0.0, 20.0, 40.0, 30.0]);
    assert_eq!(around(&[(0, 0), (270, 60)]), [0.0, 10.0, 20.0, 40.0, 60.0, 30.0]);
    assert_eq!(around(&[(0, 0), (360, 80)])[1..], [10.0, 20.0, 40.0, 60.0, 70.0]);
}

#[test]
fn floodlights_turn_clockwise_about_their_own_axes() {
    let planes = [(-90, 0), (90, 180)];
    let way = vec3(1.0, -1.0, -1.0);
    assert_eq!(candela(&file(2, [-90, 90], &planes), way), 125.0);
    assert_eq!(candela(&file(3, [-90, 90], &planes), way), 135.0);
    assert_eq!(candela(&file(2, [-90, 0], &planes), way), 0.0);
    assert_eq!(candela(&file(2, [-90, 90], &planes), -way), 0.0);
    let mirrored = file(2, [-90, 90], &[(1, 1), (90, 90)]);
    assert_eq!([-1.0, 0.0, 1.0].map(|y| candela(&mirrored, vec3(0.0, y, -1.0))), [45.0, 1.0, 45.0]);
}

#[test]
fn factors_count_by_the_year() {
    let profile = Profile::from_ies(QUADRANT.as_bytes()).unwrap();
    assert_eq!(
        [Vec3::NEG_Z, vec3(-1.0, 0.0, -1.0), Vec3::X, Vec3::Z].map(|way| candela(&profile, way)),
        [100.0, 60.0, 20.0, 0.0]
    );
    assert_eq!([0.0, 45.0, 170.0].map(|tilt| profile.tilt_factor(tilt)), [1.0, 0.75, 0.5]);
    let early = Profile::from_ies(QUADRANT.replace("IESNA:LM-63-2002", "IESNA91").as_bytes()).unwrap();
    assert_eq!(early.peak(), 700.0);
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let clean = Profile::from_ies(QUADRANT.as_bytes()).unwrap();
    let saved = [
        QUADRANT.replace('\n', "\r\n"),
        QUADRANT.replace('\n', "\r"),
        QUADRANT.replace(' ', ",\t"),
        QUADRANT.replace("TILT=INCLUDE", " Tilt = include "),
        format!("\u{feff}\n{QUADRANT}END\n\u{1a}"),
    ];
    for text in saved {
        assert_eq!(Profile::from_ies(text.as_bytes()).as_ref(), Ok(&clean), "{text:?}");
    }
}

#[test]
fn a_flaw_is_named_with_its_line() {
    let cases = [
        ("100 60", "100 6o", "line 12: a candela value should be a number, and is \"6o\""),
        ("40 0", "40", "line 13: the file ends where a candela value should be"),
        ("40 0", "40,5 0", "line 13: there are more numbers"),
        ("0 45 90", "0 95 90", "line 10: a vertical angle should be from 95 to 180"),
        ("0 90\n100", "0 30\n100", "line 11: the horizontal angles"),
        ("3 2 1 2", "3 2 4 2", "line 8: the photometric type"),
        ("3 2 1 2", "1e9 2 1 2", "line 8: the number of vertical angles"),
        ("TILT", "TINT", "no line starts with TILT="),
    ];
    for (from, to, expected) in cases {
        let message = Profile::from_ies(QUADRANT.replace(from, to).as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_picture_is_upright_and_a_panel_blurs_it_with_distance() {
    let picture = Profile::from_picture(2, 2, &[Vec3::X, Vec3::Y, Vec3::Z, Vec3::ZERO]).unwrap();
    assert_eq!(picture.towards(vec3(0.6, 0.6, -1.0)), Vec3::Y);
    let panel = Light::rectangle(DVec3::ZERO, Vec3::NEG_Z, Vec3::X, Vec2::new(4.0, 2.0), 1.0);
    assert_eq!(picture.share(&panel, DVec3::new(-1.5, -0.7, -0.1)), Vec3::Z);
    assert_eq!(picture.share(&panel, DVec3::new(-1.5, -0.7, -9.0)), Vec3::splat(0.25));
    assert_eq!(Profile::from_picture(2, 0, &[]), Err(ProfileError::PictureSize));
    assert_eq!(Profile::from_picture(1, 1, &[Vec3::NAN]), Err(ProfileError::PictureColor));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_mutated_file_is_refused_or_gives_shares(
        edits in prop::collection::vec((0..QUADRANT.len(), prop::sample::select(b"0123456789.-e, \n\xff".as_slice())), 1..5),
        way in [-1.0_f32..1.0, -1.0..1.0, -1.0..1.0],
    ) {
        let mut bytes = QUADRANT.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        if let Ok(profile) = Profile::from_ies(&bytes) {
            prop_assert!((0.0..=1.001).contains(&profile.towards(way.into()).x));
            prop_assert!(profile.peak().is_finite() && profile.tilt_factor(100.0 * way[0]).is_finite());
        }
    }

    #[test]
    fn a_picture_of_any_shape_keeps_its_mean(width in 1_usize..9, height in 1_usize..9) {
        let colors: Vec<Vec3> = (0..width * height).map(|texel| Vec3::splat((texel % 3) as f32 / 2.0)).collect();
        let mean = colors.iter().sum::<Vec3>() / colors.len() as f32;
        let table = Profile::from_picture(width, height, &colors).unwrap().table();
        prop_assert!(table[table.len() - 1].abs_diff_eq(mean, 1e-5));
    }
}
