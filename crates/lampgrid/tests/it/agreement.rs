//! Every way to a frame gives the same one.

use std::io::Write;

use fastrand::Rng;
use lampgrid::*;
use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::random;
use crate::support::*;

/// A property of seeds. Renderers are slow to start, so it may keep some from case to case.
pub fn for_seeds(cases: u32, property: impl FnMut(&mut Rng)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Config::default()
    };
    let property = std::cell::RefCell::new(property);
    let run = |seed: u64| {
        property.borrow_mut()(&mut Rng::with_seed(seed));
        Ok(())
    };
    TestRunner::new(config).run(&any::<u64>(), run).unwrap();
}

#[test]
fn the_gpu_backends_agree_with_the_cpu() {
    let mut eyes = BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays));
    for_seeds(32, |random| {
        let (scene, view, mut settings) =
            (random::scene(random), random::view(random, 96, 56), Settings::default());
        settings.show = [Show::Shaded, Show::Irradiance][random.usize(..2)];
        settings.shadows =
            [Shadows::Rays, Shadows::Rays, Shadows::Maps, Shadows::Hybrid, Shadows::Off][random.usize(..5)];
        settings.order = Some([Order::CellMajor, Order::LightMajor][random.usize(..2)]);
        settings.mask_bits = Some([Bits::One, Bits::Two, Bits::Four, Bits::Eight][random.usize(..4)]);
        settings.capacity =
            if random.bool() { Capacity::at_most(random.u32(1..5)).unwrap() } else { Capacity::UNLIMITED };
        settings.overflow = [Overflow::Drop, Overflow::Blend][random.usize(..2)];
        settings.ranking = [Ranking::Distance, Ranking::InverseSquare][random.usize(..2)];
        (settings.samples, settings.surfaces) = (random.u32(1..3), Surfaces::Rays);
        let [cpu, on_gpus @ ..] = eyes.each_mut().map(|eye| {
            let image = eye.renderer.render(&scene, &view, &settings).unwrap();
            (image, eye.renderer.stats().dropped_lights, eye.renderer.picture().unwrap().pixels)
        });
        for (image, dropped, picture) in on_gpus {
            assert!(wrong(&image, &cpu.0) < 0.3, "{} {settings:?}", wrong(&image, &cpu.0));
            assert!(settings.samples > 1 || dropped.abs_diff(cpu.1) <= cpu.1 / 50, "{dropped} {}", cpu.1);
            let apart = cpu.2.iter().zip(&picture).filter(|(a, b)| a[2].abs_diff(b[2]) > 3).count();
            assert!(apart < 60, "{apart} {settings:?}");
        }
    });
}

#[test]
fn ray_queries_agree_with_rays_in_compute() {
    let mut eyes = [true, false].map(|wanted| {
        let mut eye = Eye::new(BackendChoice::Vulkan, Shadows::Rays);
        eye.settings.ray_queries = wanted;
        eye
    });
    eyes[0].see(&base(Default::default()).scene, &floor_view(Default::default(), 1.0, 8));
    if !eyes[0].renderer.stats().ray_queries {
        assert!(std::env::var_os("LAMPGRID_REQUIRE_RAY_QUERIES").is_none(), "the device has no ray queries");
        // The test harness hides what `eprintln!` writes.
        writeln!(std::io::stderr(), "SKIPPED ray_queries_agree_with_rays_in_compute: the device has none")
            .unwrap();
        return;
    }
    for_seeds(4, |random| {
        let (scene, view) = (random::scene(random), random::view(random, 96, 56));
        assert!(wrong(&eyes[0].see(&scene, &view), &eyes[1].see(&scene, &view)) < 0.1);
    });
    assert_eq!(eyes.map(|eye| eye.renderer.stats().ray_queries), [true, false]);
}

#[test]
fn every_assignment_and_both_ways_to_find_surfaces_agree() {
    GPU_BACKENDS.into_iter().for_each(assignments_agree_on);
}

fn assignments_agree_on(backend: BackendChoice) {
    let mut eye = Eye::new(backend, Shadows::Off);
    for_seeds(6, |random| {
        let (mut scene, view) = (random::scene(random), random::view(random, 160, 90));
        let lights: Vec<_> = scene.lights().iter().skip(8).map(|(handle, _)| handle).collect();
        lights.into_iter().for_each(|light| _ = scene.remove_light(light));
        // The camera is inside this one.
        scene
            .set_light(
                scene.lights().handle_at(0).unwrap(),
                Light::point(view.camera().position, 90.0).with_range(14.0),
            )
            .unwrap();
        for shadows in [Shadows::Off, Shadows::Rays] {
            (eye.settings.shadows, eye.settings.assign, eye.settings.surfaces) =
                (shadows, Assign::Grid, Surfaces::Rays);
            let traced = eye.see(&scene, &view);
            eye.settings.surfaces = Surfaces::Raster;
            let grid = eye.see(&scene, &view);
            assert!(wrong(&grid, &traced) < 0.1);
            for assign in [Assign::Frustum, Assign::Blocks, Assign::Proxies] {
                eye.settings.assign = assign;
                match eye.renderer.render(&scene, &view, &eye.settings) {
                    Ok(image) => assert_eq!(wrong(&image, &grid), 0.0, "{assign:?}"),
                    Err(error) => {
                        assert!(shadows == Shadows::Rays && error.to_string().contains("proxies cannot cast"))
                    }
                }
            }
        }
    });
}

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn after_any_edits_the_next_frame_is_a_cold_one() {
    for mut eye in every_eye() {
        let mut cold = Eye::new(eye.renderer.backend(), eye.settings.shadows);
        for_seeds(4, |random| {
            let (mut scene, mut view) = (random::scene(random), random::view(random, 64, 40));
            for _ in 0..12 {
                (0..random.u8(1..4)).for_each(|_| random::edit(&mut scene, random));
                view = if random.u8(..4) == 0 { random::view(random, 64, 40) } else { view };
                // A copy of a scene shares no history with it, so nothing is kept for it.
                assert!(wrong(&eye.see(&scene, &view), &cold.see(&scene.clone(), &view)) < 0.1);
            }
        });
    }
}

#[test]
fn the_order_of_the_lights_does_not_matter() {
    for mut eye in every_eye() {
        for_seeds(3, |random| {
            let (scene, view) = (random::scene(random), random::view(random, 64, 40));
            let (mut other, mut lights): (_, Vec<_>) =
                (scene.clone(), scene.lights().iter().map(|(_, it)| *it).collect());
            random.shuffle(&mut lights);
            scene
                .lights()
                .iter()
                .zip(lights)
                .for_each(|((handle, _), light)| other.set_light(handle, light).unwrap());
            for capacity in [Capacity::UNLIMITED, Capacity::at_most(3).unwrap()] {
                eye.settings.capacity = capacity;
                assert_eq!(wrong(&eye.see(&other, &view), &eye.see(&scene, &view)), 0.0);
            }
        });
    }
}

#[test]
fn a_region_is_exactly_that_part_of_the_whole() {
    let traced = BACKENDS.map(|backend| (backend, Surfaces::Rays));
    for (backend, surfaces) in
        traced.into_iter().chain(GPU_BACKENDS.map(|backend| (backend, Surfaces::Raster)))
    {
        let mut eye = Eye::new(backend, Shadows::Rays);
        (eye.settings.surfaces, eye.settings.show, eye.settings.samples) = (surfaces, Show::Shaded, 2);
        for_seeds(4, |random| {
            let (scene, view) = (random::scene(random), random::view(random, 101, 57));
            let (x, y) = (random.u32(..100), random.u32(..56));
            let region = Region { x, y, width: random.u32(1..=101 - x), height: random.u32(1..=57 - y) };
            let mut cut = Image::blank(region).unwrap();
            cut.paste(&eye.see(&scene, &view));
            assert!(eye.see(&scene, &view.with_region(region).unwrap()) == cut, "{backend:?} {surfaces:?}");
        });
    }
}

#[test]
fn shading_again_from_the_mask_gives_the_frame_itself() {
    for mut eye in every_eye() {
        let random = &mut Rng::with_seed(5);
        let (scene, view) = (random::scene(random), random::view(random, 64, 40));
        for show in [Show::Irradiance, Show::Lights, Show::Cells, Show::Mask] {
            eye.settings.show = Show::Shaded;
            eye.see(&scene, &view);
            eye.settings.show = show;
            eye.renderer.reshade(&scene, &view, &eye.settings).unwrap();
            let again = eye.renderer.image().unwrap();
            assert!(
                again == eye.see(&scene, &view) && again.to_picture(None).pixels.iter().any(|it| it[2] > 50),
                "{show:?}"
            );
        }
    }
}
