//! What shadow maps keep, and what gives way when they are short.

use fastrand::Rng;
use lampgrid::glam::DVec3;
use lampgrid::*;

use crate::random;
use crate::support::*;

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn a_still_scene_draws_no_page_and_an_edit_only_those_that_it_touches() {
    for backend in [BackendChoice::Cpu, BackendChoice::Vulkan] {
        let (mut eye, Base { mut scene, plate, light, .. }) =
            (Eye::new(backend, Shadows::Maps), base(DVec3::ZERO));
        let mut drawn = |scene: &Scene| {
            eye.renderer.draw(scene, &floor_view(DVec3::ZERO, 6.0, 192), &eye.settings).unwrap().pages_drawn
        };
        let all = drawn(&scene);
        assert!(all > 50 && (0..100).all(|_| drawn(&scene) == 0));
        scene.move_instance(plate, Transform::from_translation(0.1 * DVec3::X)).unwrap();
        assert!((1..all / 4).contains(&drawn(&scene)));
        scene
            .set_light(light, scene.lights().get(light).unwrap().with_color([1.0, 0.5, 0.0].into()))
            .unwrap();
        assert_eq!(drawn(&scene), 0);
        scene.move_light(light, 3.01 * DVec3::Y).unwrap();
        assert!(drawn(&scene) > all / 2);
    }
}

#[test]
fn no_light_loses_its_shadow_to_a_small_pool_or_to_a_limit_on_drawing() {
    let random = &mut Rng::with_seed(3);
    let (scene, view) = (random::scene(random), random::view(random, 240, 140));
    let [exact, none] =
        [Shadows::Rays, Shadows::Off].map(|shadows| Eye::new(BackendChoice::Cpu, shadows).see(&scene, &view));
    let needed = BACKENDS.map(|backend| {
        let mut eye = Eye::new(backend, Shadows::Maps);
        eye.settings.pages_a_frame = Some(300);
        assert!(wrong(&eye.see(&scene, &view), &exact) < wrong(&none, &exact) / 10.0);
        let (first, plenty) = (eye.renderer.stats().pages_drawn, eye.renderer.stats().pages_needed);
        let later: u32 = (0..plenty / 300)
            .map(|_| eye.renderer.draw(&scene, &view, &eye.settings).unwrap().pages_drawn)
            .sum();
        assert_eq!((first, first + later), (300, plenty));

        (eye.settings.shadow_memory_mib, eye.settings.pages_a_frame) = (1, None);
        assert!(wrong(&eye.see(&scene, &view), &exact) < wrong(&none, &exact) / 5.0);
        assert!(plenty > 600 && (100..=256).contains(&eye.renderer.stats().pages_needed));
        [plenty, eye.renderer.stats().pages_needed]
    });
    assert!((0..2).all(|i| needed[0][i].abs_diff(needed[1][i]) < 8), "{needed:?}");
}

#[test]
fn edges_are_filtered() {
    for backend in BACKENDS {
        let mut eye = Eye::new(backend, Shadows::Maps);
        let mut scene = base(DVec3::ZERO);
        scene
            .scene
            .move_instance(
                scene.plate,
                Transform::new(DVec3::ZERO, glam::Quat::from_rotation_y(0.3), glam::Vec3::ONE),
            )
            .unwrap();
        let image = eye.see(&scene.scene, &floor_view(DVec3::ZERO, 1.5, 64));
        assert!(image.pixels().iter().filter(|pixel| (0.5..6.0).contains(&pixel[0])).count() > 10);
    }
}

#[test]
fn irradiance_stays_on_an_exact_source() {
    for backend in BACKENDS {
        let mut eye = Eye::new(backend, Shadows::Auto);
        eye.see(&base(DVec3::ZERO).scene, &floor_view(DVec3::ZERO, 2.0, 8));
        assert_eq!(eye.renderer.stats().shadows, Shadows::Rays);
    }
}
