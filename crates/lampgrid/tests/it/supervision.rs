//! Long frames: none is silently cut short, and submitting one in pieces does not change it.

use lampgrid::glam::{DVec3, Vec3, dvec3};
use lampgrid::*;

use crate::support::*;

/// The base under 32 lights. Before each lies a pile of sheets that are cut away whole, which no ray can skip.
fn under_a_pile(sheets: u32) -> Scene {
    let Base { mut scene, light, .. } = base(DVec3::ZERO);
    let lamp = *scene.lights().get(light).unwrap();
    for _ in 1..32 {
        scene.add_light(lamp).unwrap();
    }
    let mut hole = Material::diffuse(Vec3::ONE);
    hole.alpha_mode = AlphaMode::Mask { cutoff: 0.5 };
    hole.base_color.w = 0.0;
    let hole = scene.add_material(hole).unwrap();
    let pile = scene.add_mesh(sheet(4.0, 2.0, hole)).unwrap();
    for index in 0..sheets {
        let lift = Transform::from_translation(DVec3::Y * 0.5 * f64::from(index) / f64::from(sheets));
        scene.add_instance(Instance::new(pile, lift)).unwrap();
    }
    scene
}

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn long_walks_give_the_right_light_or_an_error() {
    let view = floor_view(DVec3::ZERO, 2.0, 4);
    let point = [Receiver::on_surface(dvec3(1.5, 0.0, 1.5), Vec3::Y)];
    let truth = Eye::new(BackendChoice::Cpu, Shadows::Rays).see(&under_a_pile(0), &view);
    let long = under_a_pile(1500);
    let endless = under_a_pile(30_000);
    for backend in GPU_BACKENDS {
        let mut eye = Eye::new(backend, Shadows::Rays);
        eye.settings.surfaces = Surfaces::Rays;
        eye.settings.ray_queries = false;
        let lux = eye.renderer.light_at(&long, &point, &eye.settings).unwrap()[0];
        assert!((lux.x / truth.pixels()[0][0] - 1.0).abs() < 0.01, "{backend:?}: {lux}");
        assert_eq!(beyond_a_percent(&eye.afresh(&long, &view), &truth), 0.0, "{backend:?}");
        match eye.renderer.render(&endless, &view, &eye.settings) {
            Ok(image) => assert_eq!(beyond_a_percent(&image, &truth), 0.0, "{backend:?}"),
            Err(error) => assert!(matches!(error, RenderError::CutShort { .. }), "{error}"),
        }
        eye.renderer.retire();
    }
}

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn a_frame_that_is_submitted_in_pieces_is_the_same() {
    let Base { mut scene, .. } = base(DVec3::ZERO);
    for index in 0..40 {
        let light = Light::point(dvec3(0.1 * f64::from(index) - 2.0, 2.5, 0.3), 10.0).with_range(20.0);
        scene.add_light(light.with_radius(if index == 7 { 0.2 } else { 0.0 })).unwrap();
    }
    let view = floor_view(DVec3::ZERO, 2.0, 77);
    for backend in GPU_BACKENDS {
        let mut eye = Eye::new(backend, Shadows::Rays);
        eye.settings.show = Show::Shaded;
        eye.settings.surfaces = Surfaces::Rays;
        eye.settings.samples = 3;
        let whole = eye.see(&scene, &view);
        // Only the first sample of unknown work is sliced, and then all are.
        for ms in [1e5, 0.01] {
            eye.settings.submission_ms = Some(ms);
            assert!(eye.see(&scene, &view) == whole, "{backend:?}, {ms} ms");
        }
    }
}
