use fastrand::Rng;
use glam::{DVec3, Vec3};
use lampgrid_cpu::Cpu;
use lampgrid_frame::{Backend, Bits, Receiver, Shadows};
use lampgrid_scene::{AlphaMode, Layers, Light, Material, Scene};
use proptest::prelude::*;

use crate::support::{add_square, any_point, assert_near, draw, exact, light_at, seeded};

/// A floor, a roof of 2 × 2 at a height of 1, and 100 candela at a height of 2.
fn shelter(origin: DVec3) -> Scene {
    let mut scene = Scene::new();
    add_square(&mut scene, origin, 10.0, Material::default());
    add_square(&mut scene, origin + DVec3::Y, 1.0, Material::default());
    scene.add_light(Light::point(origin + 2.0 * DVec3::Y, 100.0)).unwrap();
    scene
}

#[test]
fn receivers_are_shadowed_by_other_surfaces_but_not_by_their_own() {
    for origin in [DVec3::ZERO, DVec3::splat(1e7)] {
        let on_roof = origin + DVec3::Y;
        let in_the_open = origin + 4.0 * DVec3::X;
        let expected = [
            (Receiver::on_surface(on_roof, Vec3::Y * 1e-30), 100.0),
            (Receiver::on_surface(on_roof, Vec3::NEG_Y), 0.0),
            (Receiver::on_surface(origin, Vec3::Y), 0.0),
            (Receiver::in_air(origin + 0.5 * DVec3::Y), 0.0),
            (Receiver::on_surface(in_the_open, Vec3::Y), 5.0 * 2.0 / 20_f32.sqrt()),
            (Receiver::in_air(in_the_open + 2.0 * DVec3::Y), 100.0 / 16.0),
        ];
        let found = light_at(&shelter(origin), &expected.map(|(receiver, _)| receiver), &exact());
        for (found, (_, lux)) in found.into_iter().zip(expected) {
            assert_near(found, Vec3::splat(lux), 1e-4);
        }
    }
}

#[test]
fn receivers_follow_layers_and_the_switch_for_shadows() {
    let mut settings = exact();
    settings.shadows = Shadows::Off;
    let covered = Receiver::on_surface(DVec3::ZERO, Vec3::Y);
    let mut on_no_layer = covered;
    on_no_layer.layers = Layers(0);
    let found = light_at(&shelter(DVec3::ZERO), &[covered, on_no_layer], &settings);
    assert_eq!(found, [Vec3::splat(25.0), Vec3::ZERO]);
}

#[test]
fn bad_receivers_are_refused_and_far_ones_are_dark() {
    let scene = shelter(DVec3::ZERO);
    for bad in [Receiver::in_air(DVec3::NAN), Receiver::on_surface(DVec3::ZERO, Vec3::ZERO)] {
        assert!(Cpu::new().light_at(&scene, &[bad], &exact()).is_err());
    }
    assert_eq!(light_at(&scene, &[], &exact()), []);
    let far = [Receiver::in_air(DVec3::MAX), Receiver::on_surface(DVec3::MIN, Vec3::ONE)];
    for lux in light_at(&scene, &far, &exact()) {
        assert!(lux.abs_diff_eq(Vec3::ZERO, 1e-20), "{lux}");
    }
}

#[test]
fn bands_leave_the_image_as_it_is() {
    let random = &mut Rng::with_seed(1);
    let mut scene = shelter(DVec3::ZERO);
    let mut veil = Material::diffuse(Vec3::ONE);
    veil.alpha_mode = AlphaMode::Blend;
    veil.base_color.w = 0.5;
    add_square(&mut scene, 1.5 * DVec3::Y, 1.0, veil);
    for _ in 0..150 {
        let light = Light::point((any_point(random, 3.0) + 3.0 * Vec3::Y).into(), 1.0);
        scene.add_light(light.with_shadow(random.u8(..16) == 0)).unwrap();
    }
    // 96² pixels with 151 bytes each take 1.3 MiB.
    let mut settings = exact();
    settings.mask_bits = Some(Bits::Eight);
    let whole = draw(&scene, 8.0 * DVec3::Y, 96, &settings);
    settings.band_memory_mib = 1;
    assert!(draw(&scene, 8.0 * DVec3::Y, 96, &settings) == whole);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn in_the_open_a_receiver_gets_the_sum_of_all_lights(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let mut scene = Scene::new();
        scene.add_light(Light::directional(any_point(random, 1.0), 0.1)).unwrap();
        for _ in 0..20 {
            let position = any_point(random, 8.0).into();
            scene.add_light(Light::point(position, 10.0).with_range(6.0)).unwrap();
            scene.add_light(Light::spot(position, any_point(random, 1.0), 10.0, 0.3, 0.9)).unwrap();
        }
        let any_receiver = |_| {
            let mut receiver = Receiver::in_air(any_point(random, 8.0).into());
            receiver.normal = random.bool().then(|| any_point(random, 1.0));
            receiver
        };
        let receivers: Vec<Receiver> = (0..150).map(any_receiver).collect();
        for (found, receiver) in light_at(&scene, &receivers, &exact()).into_iter().zip(receivers) {
            let terms = scene.lights().iter().map(|(_, light)| match receiver.normal {
                Some(normal) => light.irradiance(receiver.position, normal.normalize()),
                None => light.incident(receiver.position).lux,
            });
            assert_near(found, terms.sum(), 1e-3);
        }
    }

    #[test]
    fn neighbours_do_not_change_what_a_receiver_gets(seed: u64, radius in prop_oneof![Just(0.0_f32), Just(0.2)]) {
        let random = &mut Rng::with_seed(seed);
        let mut scene = shelter(DVec3::ZERO);
        for _ in 0..40 {
            let mut light = Light::point(any_point(random, 8.0).into(), 2.0).with_radius(radius);
            light.caster_layers = Layers(random.u8(1..4));
            scene.add_light(light).unwrap();
        }
        let mut settings = exact();
        settings.cutoff_lux = Some(0.02);
        let normal = any_point(random, 1.0);
        let nearby = |_| {
            let position = 0.5 + any_point(random, 0.3);
            Receiver::on_surface(position.into(), normal + any_point(random, 0.1))
        };
        let receivers: Vec<Receiver> = (0..40).map(nearby).collect();
        for (together, receiver) in light_at(&scene, &receivers, &settings).into_iter().zip(receivers) {
            prop_assert_eq!(together, light_at(&scene, &[receiver], &settings)[0]);
        }
    }

    #[test]
    fn a_light_fades_out_between_twice_the_cutoff_and_the_cutoff(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let mut scene = Scene::new();
        for _ in 0..200 {
            scene.add_light(Light::point(any_point(random, 8.0).into(), 2.0)).unwrap();
        }
        let mut settings = exact();
        settings.cutoff_lux = Some(0.02);
        let normal = any_point(random, 1.0).normalize();
        let receivers = [0; 20].map(|_| Receiver::on_surface((0.5 + any_point(random, 0.1)).into(), normal));
        for (found, receiver) in light_at(&scene, &receivers, &settings).into_iter().zip(receivers) {
            let unfaded = scene.lights().iter().map(|(_, light)| light.irradiance(receiver.position, normal));
            assert_near(found, unfaded.map(|lux| lux * (lux.x / 0.02 - 1.0).clamp(0.0, 1.0)).sum(), 1e-4);
        }
    }
}
