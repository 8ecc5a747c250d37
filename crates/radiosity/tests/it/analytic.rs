//! A black surface lit by an exitance of 1 has its form factor as its irradiance.

use std::f32::consts::PI;

use glam::{DVec3, Vec2, Vec3};
use lampgrid_scene::{Light, Mesh, Scene};

use crate::support::*;

#[test]
fn facing_squares_have_their_form_factors() {
    for (distance, form_factor) in [(0.5, 0.415253), (1.0, 0.199825), (2.0, 0.068590)] {
        let mut scene = Scene::new();
        let receiver = quad(&mut scene, Vec3::ZERO, Vec3::X, Vec3::Y, grey(0.0, 0.0));
        quad(&mut scene, Vec3::Z * distance, Vec3::Y, Vec3::X, grey(0.0, 1.0));
        assert_within_a_percent(mean(&scene, &solve(&scene, options(0.2, 512)), receiver), form_factor);
    }
}

/// A disc of 2 cm that faces up.
fn add_point(scene: &mut Scene) -> lampgrid_scene::Handle<lampgrid_scene::Instance> {
    let black = scene.add_material(grey(0.0, 0.0)).unwrap();
    let rim = (0..128).map(|step| (0.01 * Vec2::from_angle(step as f32 * PI / 64.0)).extend(0.0));
    let fan = (0..128).map(|step| [128, step, (step + 1) % 128]).collect();
    place(scene, Mesh::new(rim.chain([Vec3::ZERO]).collect(), fan, black))
}

#[test]
fn a_point_below_a_square_has_its_form_factor() {
    let mut scene = Scene::new();
    let point = add_point(&mut scene);
    quad(&mut scene, Vec3::new(-0.5, -0.5, 1.0), Vec3::Y, Vec3::X, grey(0.0, 1.0));
    assert_within_a_percent(mean(&scene, &solve(&scene, options(1.0, 1024)), point), 0.239456);
}

#[test]
fn a_small_bright_emitter_is_aimed_at() {
    let mut scene = Scene::new();
    let floor = quad(&mut scene, Vec3::new(-0.5, -0.5, 0.0), Vec3::X, Vec3::Y, grey(0.0, 0.0));
    quad(&mut scene, Vec3::new(-0.005, -0.005, 2.0), Vec3::Y * 0.01, Vec3::X * 0.01, grey(0.0, 1e4));
    let solution = solve(&scene, options(0.1, 32));
    let inner = |probe: &Probe| probe.instance == floor.index() && probe.position.abs().max_element() < 0.4;
    for probe in probes(&scene, 8).into_iter().filter(inner) {
        let squared = probe.position.distance_squared(2.0 * Vec3::Z);
        assert_within_a_percent(probe.read(&solution).x, 4.0 / (PI * squared * squared));
    }
}

#[test]
fn a_cube_has_its_form_factors_and_they_give_its_radiosities() {
    let mut scene = Scene::new();
    let faces = room(&mut scene, Vec3::ONE, |face| grey(0.0, if face == 0 { 1.0 } else { 0.0 }));
    let solution = solve(&scene, options(0.15, 256));
    let row = faces.map(|face| mean(&scene, &solution, face));
    assert_eq!(row[0], 0.0);
    assert_within_a_percent(row[1], 0.199825);
    row[2..].iter().for_each(|&side| assert_within_a_percent(side, 0.200044));
    assert_within_a_percent(row.iter().sum(), 1.0);

    // The textbook answer is for one patch a face, which no mesh of triangles has.
    let across = row[1];
    let beside = row[2..].iter().sum::<f32>() / 4.0;
    let mut emitter = 1.0;
    let mut opposite = 0.0;
    let mut side = 0.0;
    for _ in 0..50 {
        emitter = 1.0 + 0.5 * (across * opposite + 4.0 * beside * side);
        opposite = 0.5 * (across * emitter + 4.0 * beside * side);
        side = 0.5 * (across * side + beside * (emitter + opposite + 2.0 * side));
    }
    assert_within_a_percent(emitter, 1.090909);
    assert_within_a_percent(opposite, 0.181746);
    assert_within_a_percent(side, 0.181836);
}

#[test]
fn a_cube_with_one_emitting_face_keeps_its_energy() {
    let mut scene = Scene::new();
    let faces = room(&mut scene, Vec3::ONE, |face| grey(0.5, if face == 0 { 1.0 } else { 0.0 }));
    let solution = solve(&scene, options(0.25, 256));
    let reflected = faces.map(|face| 0.5 * mean(&scene, &solution, face));
    // Two million random walks give this. It is above the answer for one patch a face, since light
    // that lands beside the emitter is the likeliest to return.
    assert_within_a_percent(1.0 + reflected[0], 1.1044);
    assert_within_a_percent(1.0 + reflected.iter().sum::<f32>(), 2.0);
}

#[test]
fn a_furnace_glows_evenly_whatever_is_in_it() {
    let mut scene = Scene::new();
    room(&mut scene, Vec3::ONE, |_| grey(0.5, 1.0));
    cuboid(&mut scene, [0.3, -0.1, 0.3], [0.63, 0.5, 0.58], grey(0.5, 1.0));
    let solution = solve(&scene, options(0.3, 256));
    for probe in probes(&scene, 8).iter().filter(|probe| probe.instance < 6) {
        if probe.position.y > 1e-3 || probe.position.distance(Vec3::new(0.465, 0.0, 0.44)) > 0.25 {
            assert_within_a_percent(1.0 + 0.5 * probe.read(&solution).x, 2.0);
        }
    }
}

#[test]
fn a_closed_room_returns_all_of_a_lamps_light_however_near_the_wall() {
    for height in [0.5, 0.003] {
        let mut scene = Scene::new();
        let faces = room(&mut scene, Vec3::ONE, |_| grey(0.6, 0.0));
        scene.add_light(Light::point(DVec3::new(0.4, height, 0.45), 1.0)).unwrap();
        let solution = solve(&scene, options(0.12, 128));
        let bounced: f32 = faces.iter().map(|&face| mean(&scene, &solution, face)).sum();
        let share = bounced / (4.0 * PI * 0.6 / (1.0 - 0.6));
        assert!((share - 1.0).abs() < if height > 0.1 { 0.01 } else { 0.05 }, "{share} at {height} m");
    }
}

#[test]
fn a_small_bright_spot_lights_a_far_wall_evenly() {
    const HEIGHT: f32 = 2.0;
    let mut scene = Scene::new();
    quad(&mut scene, Vec3::ZERO, 2.0 * Vec3::X, 2.0 * Vec3::Y, grey(0.5, 0.0));
    let ceiling = quad(&mut scene, HEIGHT * Vec3::Z, 2.0 * Vec3::Y, 2.0 * Vec3::X, grey(0.0, 0.0));
    let spot = Vec3::new(0.9, 1.2, 0.0);
    scene.add_light(Light::point(spot.as_dvec3() + 0.02 * DVec3::Z, 1.0)).unwrap();
    let solution = solve(&scene, options(0.15, 64));
    let shares: Vec<f32> = probes(&scene, 6)
        .iter()
        .filter(|probe| probe.instance == ceiling.index())
        .map(|probe| probe.read(&solution).x * (probe.position.distance_squared(spot) / HEIGHT).powi(2))
        .collect();
    // The floor takes half of the lamp's 4π lumens, and sends half of that on, over π.
    assert!(shares.len() > 50 && shares.iter().all(|share| (share - 1.0).abs() < 0.1), "{shares:?}");
}
