use glam::{DVec3, Vec3, dvec3};
use lampgrid_light::Light;
use proptest::prelude::*;

fn vector(size: f64) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-size..size).prop_map(DVec3::from_array)
}

fn any_lamp() -> impl Strategy<Value = Light> {
    let cone = prop::option::of((vector(1.0), 0.0..0.9_f32, 0.2..1.57_f32));
    (vector(5.0), cone, 0.1..500.0_f32, prop::option::of(0.5..20.0_f32), vector(1.0)).prop_map(
        |(position, cone, candela, range, color)| {
            let mut light = cone.map_or(Light::point(position, candela), |(axis, share, outer)| {
                Light::spot(position, axis.as_vec3(), candela, share * outer, outer)
            });
            light.range = range;
            light.with_color(2.0 * color.abs().as_vec3())
        },
    )
}

#[test]
fn a_point_light_follows_the_inverse_square_the_window_and_the_cosine() {
    let lamp = Light::point(dvec3(0.0, 2.0, 0.0), 64.0).with_color(Vec3::new(1.0, 0.5, 0.0));
    assert_eq!(lamp.irradiance(DVec3::ZERO, Vec3::Y), Vec3::new(16.0, 8.0, 0.0));
    assert_eq!(lamp.with_range(4.0).irradiance(DVec3::ZERO, Vec3::Y).x, 15.0);
    assert_eq!(lamp.with_range(2.0).irradiance(DVec3::ZERO, Vec3::Y), Vec3::ZERO);
    assert_eq!(lamp.irradiance(DVec3::ZERO, Vec3::new(0.75_f32.sqrt(), 0.5, 0.0)).x, 8.0);
    assert_eq!(lamp.irradiance(DVec3::ZERO, Vec3::NEG_Y), Vec3::ZERO);
}

#[test]
fn a_spot_fades_as_the_square_between_its_angles() {
    let lux = |spot: Light, angle: f64| spot.incident(dvec3(angle.cos(), angle.sin(), 0.0)).lux.x;
    let soft = Light::spot(DVec3::ZERO, 3.0 * Vec3::X, 1.0, 0.4, 0.8);
    let midway = (0.5 * (0.4_f64.cos() + 0.8_f64.cos())).acos();
    for (angle, expected) in [(0.0, 1.0), (0.4, 1.0), (midway, 0.25), (0.8, 0.0), (3.0, 0.0)] {
        assert!((lux(soft, angle) - expected).abs() < 1e-5, "{angle}");
    }
    let hard = Light::spot(DVec3::ZERO, Vec3::X, 1.0, 0.8, 0.8);
    assert!((lux(hard, 0.79) - 1.0).abs() < 1e-5 && lux(hard, 0.81) == 0.0);
}

#[test]
fn a_sun_is_the_same_everywhere() {
    let sun = Light::directional(Vec3::NEG_Y, 5.0).with_range(1.0);
    let incident = sun.incident(DVec3::splat(1e9));
    assert_eq!(
        (incident.towards, incident.distance, incident.lux),
        (Vec3::Y, f32::INFINITY, Vec3::splat(5.0))
    );
    assert_eq!(sun.effective_range(100.0), f32::INFINITY);
}

#[test]
fn reach_is_the_nearer_of_the_range_and_the_cut_off() {
    let lamp = Light::point(DVec3::ZERO, 50.0).with_color(Vec3::new(0.0, 2.0, 1.0));
    assert_eq!([0.0, 1.0].map(|cutoff| lamp.effective_range(cutoff)), [f32::INFINITY, 10.0]);
    assert_eq!([0.0, 1.0, 25.0].map(|cutoff| lamp.with_range(6.0).effective_range(cutoff)), [6.0, 6.0, 2.0]);
}

proptest! {
    #![proptest_config(crate::seeded(512))]

    #[test]
    fn beyond_its_reach_a_light_is_below_the_cut_off(
        light in any_lamp(), cutoff in 0.01..5.0_f32, way in vector(1.0), beyond in 1.001..1.2_f64,
    ) {
        let at = light.position + way.normalize() * beyond * f64::from(light.effective_range(cutoff));
        prop_assert!(light.incident(at).lux.max_element() < cutoff);
    }

    #[test]
    fn light_is_finite_even_at_its_source_and_fades_with_distance(light in any_lamp(), step in vector(4.0)) {
        prop_assert_eq!(light.validate(), Ok(()));
        let [source, near, far] = [0.0, 1.0, 2.0].map(|steps| light.incident(light.position + steps * step));
        prop_assert!(source.lux.is_finite() && source.towards.is_finite());
        prop_assert!(far.lux.min_element() >= 0.0 && far.lux.cmple(0.2501 * near.lux).all());
    }

    #[test]
    fn far_from_the_origin_a_light_is_as_exact(light in any_lamp(), at in vector(8.0), shift in vector(1e8)) {
        let mut far = light;
        far.position += shift;
        let expected = light.incident(at).lux;
        prop_assert!(far.incident(at + shift).lux.abs_diff_eq(expected, 1e-4 * (1.0 + expected.max_element())));
    }
}
