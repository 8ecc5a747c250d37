//! Area lights, against sums over many points of their surfaces.

use std::f32::consts::{PI, TAU};

use glam::{DVec3, Vec2, Vec3};
use lampgrid_light::{Light, LightError, LightKind, axes_across};
use proptest::prelude::*;

const STEPS: u32 = 160;

/// The point of a light's surface at coordinates from 0 to 1, and its normal times the whole area.
fn surface(light: &Light, at: Vec2) -> (Vec3, Vec3) {
    let axis = light.direction;
    let [x, y] = axes_across(axis);
    let outwards = x * (TAU * at.y).cos() + y * (TAU * at.y).sin();
    let signed = 2.0 * at - 1.0;
    match light.kind {
        LightKind::Rectangle { right, width, height } => {
            (0.5 * (right * width * signed.x + axis.cross(right) * height * signed.y), axis * width * height)
        }
        LightKind::Disc { radius } => (outwards * radius * at.x.sqrt(), axis * PI * radius * radius),
        LightKind::Sphere { radius } => {
            let normal = axis * signed.x + outwards * (1.0 - signed.x * signed.x).sqrt();
            (normal * radius, normal * 2.0 * TAU * radius * radius)
        }
        LightKind::Tube { radius, length } => {
            (0.5 * axis * length * signed.x + outwards * radius, outwards * TAU * radius * length)
        }
        _ => unreachable!(),
    }
}

fn summed(light: &Light, normal: Vec3) -> f32 {
    let term = |step: u32| {
        let (offset, area) =
            surface(light, (Vec2::new((step % STEPS) as f32, (step / STEPS) as f32) + 0.5) / STEPS as f32);
        let path = light.position.as_vec3() + offset;
        f64::from(normal.dot(path).max(0.0) * (-area.dot(path)).max(0.0) / path.length_squared().powi(2))
    };
    light.intensity * (0..STEPS * STEPS).map(term).sum::<f64>() as f32 / (STEPS * STEPS) as f32
}

fn any_direction() -> impl Strategy<Value = Vec3> {
    [-1.0_f32..1.0, -1.0..1.0, -1.0..1.0].prop_map(|it| Vec3::from(it).normalize_or(Vec3::X))
}

/// Each lies about 1 from the origin.
fn any_light() -> impl Strategy<Value = Light> {
    let size = prop_oneof![0.05_f32..0.9, (-12.0_f32..-3.0).prop_map(f32::exp)];
    (0..4, any_direction(), any_direction(), size, 0.05_f32..2.0).prop_map(
        |(shape, at, axis, size, aspect)| {
            let position = at.as_dvec3();
            let end = (axis * size).as_dvec3();
            match shape {
                0 => Light::rectangle(position, axis, at, Vec2::new(size, size * aspect), 7.0),
                1 => Light::disc(position, axis, size, 7.0),
                2 => Light::sphere(position, size, 7.0),
                _ => Light::tube(position - 0.5 * end, position + 0.5 * end, 0.02 * size, 7.0),
            }
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn irradiance_is_the_integral_over_the_part_above_the_horizon(light in any_light(), normal in any_direction()) {
        prop_assert_eq!(light.validate(), Ok(()));
        let truth = summed(&light, normal);
        let error = (light.irradiance(DVec3::ZERO, normal).x - truth).abs();
        prop_assert!(error <= 0.004 * truth + 0.002 * light.peak_intensity(), "{error} of {truth}");
    }

    #[test]
    fn nothing_above_the_cut_off_lies_beyond_the_bounds(light in any_light(), way in any_direction(), share in 0.01_f32..2.0) {
        let cutoff_lux = share * light.peak_intensity();
        let bounds = light.bounds(cutoff_lux).unwrap();
        let is_aside = f64::from(way.angle_between(light.direction)) > bounds.half_angle + 1e-3;
        let position = bounds.center + way.as_dvec3() * if is_aside { 0.1 } else { bounds.radius };
        let most = if is_aside { 0.0 } else { 1.001 * cutoff_lux };
        prop_assert!(light.irradiance(position, -way).x <= most);
    }
}

#[test]
fn a_size_that_is_out_of_range_is_named() {
    for size in [-1.0, f32::NAN, f32::INFINITY, 2.0 * Light::LARGEST_SIZE] {
        assert_eq!(Light::sphere(DVec3::ZERO, size, 1.0).validate(), Err(LightError::Shape));
    }
    let mut panel = Light::rectangle(DVec3::ZERO, Vec3::Y, Vec3::X, Vec2::ONE, 1.0);
    panel.direction = Vec3::X;
    assert_eq!(panel.validate(), Err(LightError::Shape));
}
