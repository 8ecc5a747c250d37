//! In a large picture, pixels share work on their shadows. The CPU backend shares none.

use lampgrid::glam::{DVec3, Vec3, dvec3, vec3};
use lampgrid::*;

use crate::support::*;

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn pixels_that_share_their_cones_have_the_shadows_of_single_pixels() {
    let Base { mut scene, grey, light, .. } = base(DVec3::ZERO);
    for step in 0..12 {
        let at = dvec3(0.25 * f64::from(step) - 1.4, 0.2 * f64::from(step), 0.0);
        place(&mut scene, Mesh::cuboid(vec3(0.0, 0.0, -2.0), vec3(0.05, 0.3, 2.0), grey), at);
    }
    scene.add_light(Light::directional(vec3(1.0, -1.0, 0.3), 5.0).with_color(Vec3::X)).unwrap();
    let camera = Camera::looking_at(dvec3(0.3, 1.0, 4.0), DVec3::ZERO, Vec3::Y, 0.7);
    let view = View::new(camera, 400, 400).unwrap();
    let above = dvec3(0.4, 4.0, 0.2);
    scene.set_light(light, Light::point(above, 100.0).with_radius(0.3)).unwrap();
    let mut neon = Material::diffuse(Vec3::ZERO);
    neon.emission = Vec3::splat(100.0);
    let neon = scene.add_material(neon).unwrap();
    for (source, most) in [("a soft light", 0.1), ("an emitter", 0.5)] {
        let truth = Eye::new(BackendChoice::Cpu, Shadows::Rays).see(&scene, &view);
        for backend in GPU_BACKENDS {
            let mut eye = Eye::new(backend, Shadows::Rays);
            eye.settings.shared_cones = true;
            let found = wrong(&eye.see(&scene, &view), &truth);
            assert!(found < most, "{found}% on {backend:?} under {source}");
        }
        scene.set_light(light, Light::point(above, 0.0)).unwrap();
        place(&mut scene, Mesh::cuboid(Vec3::ZERO, vec3(1.0, 0.1, 0.3), neon), above);
    }
}
