//! Cells with more lights than they may keep.

use fastrand::Rng;
use lampgrid::glam::{DVec3, Vec3, dvec3};
use lampgrid::*;

use crate::support::*;

/// 200 lights over a floor, all at an x below `end`.
fn crowd(end: f64) -> Base {
    let (mut base, mut random) = (base(DVec3::ZERO), Rng::with_seed(2));
    base.scene.remove_instance(base.plate).unwrap();
    base.scene.remove_light(base.light).unwrap();
    for _ in 0..200 {
        let at = dvec3(-8.0 + (end + 8.0) * random.f64(), 2.0 + random.f64(), 16.0 * random.f64() - 8.0);
        base.scene.add_light(Light::point(at, 4.0).with_range(12.0)).unwrap();
    }
    base
}

fn limited(backend: BackendChoice, overflow: Overflow) -> Eye {
    let mut eye = Eye::new(backend, Shadows::Rays);
    (eye.settings.capacity, eye.settings.cell_size) = (Capacity::at_most(16).unwrap(), Some(2.0));
    eye.settings.overflow = overflow;
    eye
}

#[test]
fn a_full_cell_shows_no_border_and_keeps_its_brightness_unless_it_drops() {
    let (scene, view) = (crowd(8.0).scene, floor_view(DVec3::ZERO, 3.0, 96));
    let truth = Eye::new(BackendChoice::Cpu, Shadows::Rays).see(&scene, &view);
    for (backend, overflow) in
        BACKENDS.into_iter().flat_map(|it| [(it, Overflow::Blend), (it, Overflow::Drop)])
    {
        let mut eye = limited(backend, overflow);
        let image = eye.see(&scene, &view);
        let values = scaled(&image, &truth);
        let step = values
            .chunks(96)
            .flat_map(|row| row.windows(2))
            .map(|pair| (pair[0] - pair[1]).x.abs())
            .fold(0.0, f32::max);
        let blends = overflow == Overflow::Blend;
        assert_eq!((step < 0.01, wrong(&image, &truth) < 1.0), (blends, blends), "{backend:?} {step}");
        assert!(eye.renderer.stats().dropped_lights > 16 * 100);
    }
}

#[test]
fn the_smooth_term_does_not_leak_through_a_wall() {
    // Through the middle of cells, and along their borders.
    for (backend, at) in BACKENDS.into_iter().flat_map(|it| [(it, 0.7_f32), (it, 0.0), (it, 1.97)]) {
        let Base { mut scene, grey, .. } = crowd(f64::from(at) - 0.3);
        place(
            &mut scene,
            Mesh::cuboid(Vec3::new(at, 0.0, -30.0), Vec3::new(at + 0.02, 30.0, 30.0), grey),
            DVec3::ZERO,
        );
        let view = floor_view(f64::from(at) * DVec3::X, 3.0, 60);
        let truth = Eye::new(BACKENDS[0], Shadows::Rays).see(&scene, &view);
        let mut eye = limited(backend, Overflow::Blend);
        for is_shared in [false, true] {
            eye.settings.shared_shadows = is_shared;
            let image = eye.see(&scene, &view);
            assert_shadow(&image, 3.0, [[0.0, -3.0], [3.0, 3.0]], 1e-3);
            assert!(wrong(&image, &truth) < 1.0, "{backend:?} {at} {is_shared} {}", wrong(&image, &truth));
        }
    }
}

#[test]
fn a_floor_point_keeps_its_value_as_the_camera_turns() {
    let (scene, point) = (crowd(8.0).scene, dvec3(0.7, 0.0, -0.4));
    for mut eye in every_eye() {
        for (lights, overflow) in [(u32::MAX, Overflow::Drop), (4, Overflow::Drop), (16, Overflow::Blend)] {
            (eye.settings.capacity, eye.settings.overflow) = (Capacity::at_most(lights).unwrap(), overflow);
            let values = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0_f64].map(|turn| {
                let camera = Camera::looking_at(
                    point + dvec3(3.0 * turn.cos(), 1.5, 3.0 * turn.sin()),
                    point,
                    Vec3::Y,
                    0.8,
                );
                eye.see(&scene, &View::new(camera, 5, 5).unwrap()).pixels()[12][0]
            });
            assert!(values.iter().all(|value| (value / values[0] - 1.0).abs() < 2e-3), "{lights} {values:?}");
        }
    }
}
