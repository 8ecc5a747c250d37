//! Light at a caller's own points.

use lampgrid::glam::{DVec3, Vec3, dvec3};
use lampgrid::*;

use crate::agreement::for_seeds;
use crate::random;
use crate::support::*;

#[test]
fn points_get_the_inverse_square_their_cosine_and_their_shadow() {
    for at in [DVec3::ZERO, dvec3(1e5, 0.0, -1e5)] {
        let scene = base(at).scene;
        let mut under_leaf = Receiver::on_surface(at + 1.5 * DVec3::Y, -Vec3::Y);
        under_leaf.smooth_normal = Some(Vec3::new(3.0, 4.0, 0.0));
        under_leaf.bulge = -1e-6;
        let cases = [
            (under_leaf, 0.8 * 100.0 / 2.25),
            (Receiver::in_air(at + 2.0 * DVec3::Y), 100.0),
            (Receiver::in_air(at + dvec3(4.0, 3.0, 0.0)), 6.25),
            (Receiver::in_air(at + DVec3::Y), 0.0),
            (Receiver::on_surface(at + 4.0 * DVec3::X, Vec3::Y), 2.4),
            (Receiver::on_surface(at + 4.0 * DVec3::X, -Vec3::Y), 0.0),
            (Receiver::on_surface(at + 1.5 * DVec3::Y, 7.0 * Vec3::Y), 100.0 / 2.25),
            (Receiver::on_surface(at, Vec3::Y), 0.0),
        ];
        for mut eye in BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
            let lux = eye.renderer.light_at(&scene, &cases.map(|case| case.0), &eye.settings).unwrap();
            assert_eq!(lux.len(), cases.len());
            for (found, (receiver, expected)) in lux.into_iter().zip(cases) {
                assert!(found.abs_diff_eq(Vec3::splat(expected), 0.01 * expected), "{receiver:?}: {found}");
            }
        }
    }
}

#[test]
fn the_backends_agree_on_any_points_and_keep_the_last_frame() {
    let mut eyes = BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays));
    for_seeds(4, |random| {
        let scene = random::scene(random);
        let view = random::view(random, 32, 24);
        let receiver = |_| {
            let at = dvec3(14.0 * random.f64() - 7.0, 3.0 * random.f64(), 14.0 * random.f64() - 7.0);
            let normal = Vec3::new(random.f32() - 0.5, 0.4, random.f32() - 0.5);
            if random.bool() { Receiver::in_air(at) } else { Receiver::on_surface(at, normal) }
        };
        let receivers: Vec<_> = (0..3001).map(receiver).collect();
        let [cpu, on_gpus @ ..] = eyes.each_mut().map(|eye| {
            let image = eye.see(&scene, &view);
            let lux = eye.renderer.light_at(&scene, &receivers, &eye.settings).unwrap();
            assert!(eye.renderer.image().unwrap() == image);
            lux
        });
        for lux in on_gpus {
            let apart =
                lux.iter().zip(&cpu).filter(|(a, b)| !a.abs_diff_eq(**b, 0.01 * b.max_element() + 1e-3));
            assert!(apart.count() <= 3 && lux.len() == cpu.len());
        }
    });
}

#[test]
fn each_point_is_told_its_lights_and_their_tint_in_any_number_of_bands() {
    const GREEN: Vec3 = Vec3::new(0.2, 0.9, 0.5);
    const LIGHTS: usize = 40;
    let Base { mut scene, light, .. } = base(DVec3::ZERO);
    let lamp = *scene.lights().get(light).unwrap();
    for _ in 1..LIGHTS {
        scene.add_light(lamp).unwrap();
    }
    let mut glass = Material::diffuse(GREEN);
    glass.transmission = 1.0;
    let glass = scene.add_material(glass).unwrap();
    place(&mut scene, sheet(0.5, 1.5, glass), 2.0 * DVec3::X);
    // Under the plate, in the open, and under the glass. Their masks take 1.2 MB.
    let places = [0.0, 2.0, 4.0].map(|x| Receiver::on_surface(x * DVec3::X, Vec3::Y));
    let receivers: Vec<Receiver> = places.into_iter().cycle().take(10_001).collect();
    for mut eye in BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
        eye.settings.band_memory_mib = 1;
        let mut sums = vec![Vec3::ZERO; receivers.len()];
        let mut add = |index: usize, _, share: Vec3| sums[index] += share / LIGHTS as f32;
        let backend = eye.renderer.as_backend();
        backend.lights_reaching(&scene, DVec3::ZERO, &receivers, &eye.settings, &mut add).unwrap();
        for (sum, expected) in sums.into_iter().zip([Vec3::ZERO, Vec3::ONE, GREEN].into_iter().cycle()) {
            assert!(sum.abs_diff_eq(expected, 0.05), "{:?}: {sum}", eye.renderer);
        }
    }
}

#[test]
fn no_points_get_no_light_and_bad_ones_are_refused() {
    let scene = base(DVec3::ZERO).scene;
    for mut eye in BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
        assert!(eye.renderer.light_at(&scene, &[], &eye.settings).unwrap().is_empty());
        for bad in [Receiver::in_air(DVec3::NAN), Receiver::on_surface(DVec3::ZERO, Vec3::ZERO)] {
            assert!(matches!(
                eye.renderer.light_at(&scene, &[bad], &eye.settings),
                Err(RenderError::Invalid(_))
            ));
        }
    }
}
