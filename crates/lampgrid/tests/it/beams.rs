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
    let mut bars = crate::flat::add_bars(&mut scene, grey);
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
            eye.settings.shared_shadows = true;
            eye.settings.flatten = true;
            let image = eye.see(&scene, &view);
            assert_eq!(eye.renderer.stats().flattened_instances > 0, !bars.is_empty());
            assert!(
                image.pixels() == eye.see(&scene, &view).pixels(),
                "a still view shimmers on {backend:?}"
            );
            let found = wrong(&image, &truth);
            assert!(found < most, "{found}% on {backend:?} under {source}");
        }
        for bar in bars.drain(..) {
            scene.remove_instance(bar).unwrap();
        }
        scene.set_light(light, Light::point(above, 0.0)).unwrap();
        place(&mut scene, Mesh::cuboid(Vec3::ZERO, vec3(1.0, 0.1, 0.3), neon), above);
    }
}

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn an_emitter_a_few_times_above_its_cut_off_keeps_its_shared_shadows() {
    let Base { mut scene, grey, light, plate } = base(DVec3::ZERO);
    scene.remove_light(light).unwrap();
    scene.remove_instance(plate).unwrap();
    for step in 0..24 {
        let at = dvec3(0.13 * f64::from(step) - 1.5, 0.05 * f64::from(step % 8), 0.0);
        place(&mut scene, Mesh::cuboid(vec3(0.0, 0.0, -2.0), vec3(0.03, 0.02, 2.0), grey), at);
    }
    let mut neon = Material::diffuse(Vec3::ZERO);
    neon.emission = Vec3::splat(800.0);
    let neon = scene.add_material(neon).unwrap();
    place(&mut scene, Mesh::cuboid(Vec3::ZERO, vec3(0.2, 0.02, 0.2), neon), 4.0 * DVec3::Y);
    let view =
        View::new(Camera::looking_at(dvec3(0.3, 2.0, 3.0), DVec3::ZERO, Vec3::Y, 0.7), 160, 400).unwrap();
    let mut oracle = Eye::new(BackendChoice::Cpu, Shadows::Rays);
    for mut eye in GPU_BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
        eye.settings.shared_shadows = true;
        // The floor gets 2 lux.
        for cutoff_lux in [0.02, 0.15] {
            oracle.settings.cutoff_lux = Some(cutoff_lux);
            eye.settings.cutoff_lux = Some(cutoff_lux);
            let found = wrong(&eye.see(&scene, &view), &oracle.see(&scene, &view));
            assert!(found < 0.5, "{found}% at {cutoff_lux} lux on {:?}", eye.renderer);
        }
    }
}

/// Closed rooms, and so many endless lights in and between them that lists are pruned.
fn lit_rooms(random: &mut fastrand::Rng, radius: f32) -> (Scene, Vec<Handle<Instance>>) {
    let Base { mut scene, grey, .. } = base(DVec3::ZERO);
    let mut spread =
        |half: f64| dvec3(half * (2.0 * random.f64() - 1.0), 0.0, half * (2.0 * random.f64() - 1.0));
    let mut walls = Vec::new();
    for room in 0..6 {
        let at = spread(6.0);
        let mesh = scene.add_mesh(Mesh::cuboid(vec3(-0.8, 0.0, -0.8), vec3(0.8, 1.5, 0.8), grey)).unwrap();
        let mut transform = Transform::from_translation(at);
        transform.linear = glam::Mat3::from_rotation_y(room as f32);
        walls.push(scene.add_instance(Instance::new(mesh, transform)).unwrap());
        for lamp in 0..20 {
            let position = at + spread(if lamp % 2 == 0 { 0.5 } else { 2.0 }) + 0.7 * DVec3::Y;
            scene.add_light(Light::point(position, 5.0).with_radius(radius)).unwrap();
        }
    }
    (scene, walls)
}

#[test]
fn pruned_lists_change_no_pixel_as_walls_move() {
    let view =
        View::new(Camera::looking_at(dvec3(1.0, 5.0, 6.0), DVec3::ZERO, Vec3::Y, 0.25), 32, 24).unwrap();
    for (backend, radius) in
        [(BackendChoice::Vulkan, 0.0), (BackendChoice::Vulkan, 0.1), (BackendChoice::Wgpu, 0.0)]
    {
        let mut random = fastrand::Rng::with_seed(3);
        let (mut scene, walls) = lit_rooms(&mut random, radius);
        let mut whole = Eye::new(backend, Shadows::Rays);
        let mut pruning = Eye::new(backend, Shadows::Rays);
        pruning.settings.shared_shadows = true;
        for &wall in &walls[..3] {
            pruning.see(&scene, &view);
            assert_eq!(pruning.see(&scene, &view).pixels(), whole.see(&scene, &view).pixels());
            scene.move_instance(wall, Transform::from_translation(random.f64() * DVec3::X)).unwrap();
            assert_eq!(pruning.see(&scene, &view).pixels(), whole.see(&scene, &view).pixels());
        }
    }
}

#[test]
fn pruning_takes_out_the_lights_behind_walls() {
    let (scene, _) = lit_rooms(&mut fastrand::Rng::with_seed(3), 0.0);
    let view = floor_view(7.5 * DVec3::X, 0.2, 16);
    let mut backend = lampgrid_vulkan::Headless::new().unwrap();
    let mut settings = Eye::new(BackendChoice::Cpu, Shadows::Rays).settings;
    let [whole, pruned] = [false, true].map(|is_shared| {
        settings.shared_shadows = is_shared;
        (0..3).for_each(|_| drop(backend.draw(&scene, &view, &settings).unwrap()));
        backend.lights_at(4, 4).unwrap()
    });
    let blocked = |lights: &[(LightId, f32)]| lights.iter().filter(|(_, share)| *share == 0.0).count();
    assert!(blocked(&whole) >= 60 && 2 * blocked(&pruned) < blocked(&whole), "{pruned:?}");
    assert_eq!(pruned.len() - blocked(&pruned), whole.len() - blocked(&whole));
}

#[test]
fn dropped_lights_that_share_their_shadows_keep_the_picture() {
    let (scene, _) = lit_rooms(&mut fastrand::Rng::with_seed(4), 0.0);
    let view =
        View::new(Camera::looking_at(dvec3(1.0, 5.0, 6.0), DVec3::ZERO, Vec3::Y, 0.5), 96, 64).unwrap();
    let truth = Eye::new(BackendChoice::Cpu, Shadows::Rays).see(&scene, &view);
    for backend in GPU_BACKENDS {
        let mut eye = Eye::new(backend, Shadows::Rays);
        eye.settings.shared_shadows = true;
        eye.settings.capacity = Capacity::at_most(8).unwrap();
        let blended = wrong(&eye.see(&scene, &view), &truth);
        eye.settings.overflow = Overflow::Drop;
        let dropped = wrong(&eye.see(&scene, &view), &truth);
        assert!(blended < 2.0 && dropped > 20.0, "{blended}% and {dropped}% on {backend:?}");
    }
}
