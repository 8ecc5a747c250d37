use glam::{DVec3, Vec3};
use lampgrid_light::{Layers, Light, LightError};

#[test]
fn each_bad_field_is_named() {
    let lamp = Light::point(DVec3::ZERO, 1.0);
    let spot = |inner, outer| Light::spot(DVec3::ZERO, Vec3::X, 1.0, inner, outer);
    let mut cases = vec![
        (Light::point(DVec3::NAN, 1.0), LightError::Position),
        (Light::directional(Vec3::ZERO, 1.0), LightError::Direction),
        (Light::directional(Vec3::NAN, 1.0), LightError::Direction),
        (Light::point(DVec3::ZERO, 1e30).with_color(Vec3::splat(1e30)), LightError::Brightness),
        (lamp.with_range(0.0), LightError::Range),
        (lamp.with_range(f32::NAN), LightError::Range),
        (spot(0.5, 0.4), LightError::Cone),
        (spot(0.5, 1.6), LightError::Cone),
    ];
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        cases.extend([
            (Light::point(DVec3::ZERO, bad), LightError::Brightness),
            (lamp.with_color(Vec3::new(1.0, bad, 1.0)), LightError::Brightness),
            (lamp.with_radius(bad), LightError::Radius),
            (spot(bad, 1.0), LightError::Cone),
            (spot(0.0, bad), LightError::Cone),
        ]);
    }
    for (light, error) in cases {
        assert_eq!(light.validate(), Err(error), "{light:?}");
    }
}

#[test]
fn dark_lights_and_a_right_angle_as_exporters_print_it_are_valid() {
    let printed = "1.5708".parse().unwrap();
    assert_eq!(Light::spot(DVec3::ZERO, Vec3::X, 0.0, printed, printed).validate(), Ok(()));
}

#[test]
fn layers_meet_when_they_share_a_bit() {
    assert!(Layers::ALL.meets(Layers::FIRST) && Layers(0b110).meets(Layers(0b011)));
    assert!(!Layers(0b110).meets(Layers::FIRST) && !Layers::ALL.meets(Layers(0)));
}
