//! Samples that borrow their light give the picture of samples that are all lit.

use lampgrid::glam::{DVec3, Vec3, dvec3};
use lampgrid::*;

use crate::agreement::for_seeds;
use crate::random;
use crate::support::*;

/// With borrowed light, and with every sample lit.
fn both_ways(eye: &mut Eye, scene: &Scene, view: &View) -> [Image; 2] {
    eye.settings.show = Show::Shaded;
    [false, true].map(|every| {
        eye.settings.light_every_sample = every;
        eye.see(scene, view)
    })
}

#[test]
fn edges_of_objects_and_shadows_are_as_smooth() {
    for mut eye in BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
        for_seeds(3, |random| {
            eye.settings.samples = random.choice([3, 4, 5]).unwrap();
            let scene = random::scene(random);
            let [guided, every] = both_ways(&mut eye, &scene, &random::view(random, 96, 56));
            assert!(wrong(&guided, &every) < 0.1, "{}", wrong(&guided, &every));
            assert!(beyond_a_percent(&guided, &every) < 0.5, "{}", beyond_a_percent(&guided, &every));
        });
    }
}

#[test]
fn a_glowing_wire_between_the_guides_shows() {
    const SIDE: u32 = 32;
    let Base { mut scene, .. } = base(DVec3::ZERO);
    let mut neon = Material::diffuse(Vec3::splat(0.5));
    neon.emission = Vec3::splat(50.0);
    let neon = scene.add_material(neon).unwrap();
    let pixel = 4.0 / SIDE as f32;
    let wire = Mesh::cuboid(Vec3::new(0.8 * pixel, 0.0, -2.0), Vec3::new(0.95 * pixel, 1e-3, 2.0), neon);
    place(&mut scene, wire, dvec3(1.5, 0.0, 0.0));
    for mut eye in BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
        eye.settings.samples = 4;
        let [guided, every] = both_ways(&mut eye, &scene, &floor_view(DVec3::ZERO, 2.0, SIDE));
        assert!(every.pixels().iter().any(|pixel| pixel[0] > 10.0));
        assert!(guided != every, "no light was borrowed");
        assert_eq!(beyond_a_percent(&guided, &every), 0.0);
    }
}

#[test]
fn any_region_with_any_samples_keeps_its_masks() {
    let scene = base(DVec3::ZERO).scene;
    let whole = floor_view(DVec3::ZERO, 2.0, 32);
    // Its corner is lit, and its pixel (12, 12) lies under the plate.
    let part = whole.with_region(Region { x: 3, y: 3, width: 20, height: 20 }).unwrap();
    let mut backend = lampgrid_vulkan::Headless::new().unwrap();
    let mut settings = Settings::default();
    for (view, samples) in [(whole, 4), (part, 1), (part, 2), (part, 4), (part, 5), (part, 8)] {
        settings.samples = samples;
        backend.draw(&scene, &view, &settings).unwrap();
        let reach = [0, 12].map(|at| backend.lights_at(at, at).unwrap()[0].1);
        assert_eq!(reach, [1.0, 0.0], "{samples} samples");
    }
}
