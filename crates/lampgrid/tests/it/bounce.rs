//! Bounce light on its way from the solver to the picture.

use std::time::Duration;

use lampgrid::glam::{DVec3, Vec3};
use lampgrid::*;

use crate::support::*;

fn options() -> BounceOptions {
    BounceOptions::default().with_element_size(1.0).with_rays(128)
}

/// The base under a red ceiling, which lights its shadow.
fn roofed() -> (Scene, Handle<Instance>) {
    let mut scene = base(DVec3::ZERO).scene;
    let red = scene.add_material(Material::diffuse(Vec3::new(0.8, 0.0, 0.0))).unwrap();
    let roof = place(
        &mut scene,
        Mesh::cuboid(Vec3::new(-4.0, 4.0, -4.0), Vec3::new(4.0, 4.1, 4.0), red),
        DVec3::ZERO,
    );
    (scene, roof)
}

#[test]
fn every_backend_adds_it_and_it_follows_edits() {
    let ((mut scene, roof), view) = (roofed(), floor_view(DVec3::ZERO, 2.0, 15));
    let (mut bouncer, mut eyes) =
        (Bouncer::new(options()).unwrap(), BACKENDS.map(|it| Eye::new(it, Shadows::Rays)));
    for roofed in [true, false] {
        let bounce = bouncer.converge(&scene, |_| ()).unwrap();
        let [cpu, vulkan, wgpu] = eyes.each_mut().map(|eye| {
            eye.settings.bounce = Some(bounce.clone());
            eye.see(&scene, &view)
        });
        let [red, green, ..] = vulkan.pixels()[112];
        assert_eq!(
            (wrong(&vulkan, &cpu).max(wrong(&wgpu, &cpu)), red > green + 3.0),
            (0.0, roofed),
            "{red} {green}"
        );
        _ = scene.remove_instance(roof);
    }
}

#[test]
fn the_live_solver_reaches_the_same_light_through_edits() {
    let ((mut scene, roof), mut live) = (roofed(), LiveBouncer::start(options()).unwrap());
    live.update(&scene).unwrap();
    scene.move_instance(roof, Transform::from_translation(DVec3::new(2.0, -0.5, 0.0))).unwrap();
    let under = |bounce: &Bounce| bounce.lux(0, 0, true, Vec3::new(0.45, 0.05, 0.5)).x;
    let truth = under(&Bouncer::new(options()).unwrap().converge(&scene, |_| ()).unwrap());
    let settles = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        live.update(&scene).unwrap().is_some_and(|bounce| (under(&bounce) / truth - 1.0).abs() < 0.01)
    });
    assert!(settles && truth > 1.0);
}

#[test]
fn light_that_passes_a_shadowless_surface_bounces() {
    let (mut scene, mut bouncer) = (roofed().0, Bouncer::new(options()).unwrap());
    let mut under =
        |scene: &Scene| bouncer.converge(scene, |_| ()).unwrap().lux(0, 0, true, Vec3::new(0.4, 0.2, 0.4)).x;
    let (bare, mut glass) = (under(&scene), Material::diffuse(Vec3::ZERO));
    let handle = scene.add_material(glass.clone()).unwrap();
    place(&mut scene, Mesh::cuboid(Vec3::splat(-0.05), Vec3::splat(0.05), handle), 3.0 * DVec3::Y);
    assert!(under(&scene) < 0.01 * bare);
    glass.casts_shadow = false;
    scene.set_material(handle, glass).unwrap();
    assert!((under(&scene) / bare - 1.0).abs() < 0.03);
}

#[test]
fn a_black_glossy_floor_shows_bounce_light_and_the_more_at_a_slant() {
    let (mut scene, _) = roofed();
    let mut lacquer = Material::diffuse(Vec3::ZERO);
    lacquer.specular = 1.0;
    lacquer.roughness = 0.4;
    scene.set_material(scene.materials().handle_at(0).unwrap(), lacquer).unwrap();
    let bounce = Bouncer::new(options()).unwrap().converge(&scene, |_| ()).unwrap();
    for backend in BACKENDS {
        let mut eye = Eye::new(backend, Shadows::Rays);
        eye.settings.bounce = Some(bounce.clone());
        // The middle of the plate's shadow, head on and at a cosine of 0.2.
        let mut red = |show: Show, from: DVec3| {
            eye.settings.show = show;
            let camera = Camera::looking_at(from, DVec3::ZERO, Vec3::Z, 0.01);
            eye.see(&scene, &View::new(camera, 1, 1).unwrap()).pixels()[0][0]
        };
        let luminance = red(Show::Irradiance, DVec3::Y) / std::f32::consts::PI;
        for (from, reflectance) in [(DVec3::Y, 0.04), (DVec3::new(0.96_f64.sqrt(), 0.2, 0.0), 0.229)] {
            assert!(
                (red(Show::Shaded, from) / luminance / reflectance - 1.0).abs() < 0.02,
                "{backend:?} {from}"
            );
        }
    }
}
