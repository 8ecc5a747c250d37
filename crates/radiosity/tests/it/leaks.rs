//! A wall across a room stands on the floor, walls and ceiling without sharing an edge with them.

use glam::{DVec3, Quat, Vec3};
use lampgrid_radiosity::Solver;
use lampgrid_scene::{Light, Scene, Transform};

use crate::support::*;

#[test]
fn no_light_passes_a_wall_and_none_is_missing_before_it() {
    // The second lies along the edges of the floor's patches.
    let walls = [(0.0, 1.07, 0.2), (0.0, 1.0, 0.0), (0.02, 1.07, 0.2), (0.3, 1.13, 0.0)];
    for (thickness, at, yaw) in walls {
        let mut scene = Scene::new();
        room(&mut scene, Vec3::new(2.0, 1.0, 1.0), |_| grey(0.7, 0.0));
        scene.add_light(Light::point(DVec3::new(0.5, 0.5, 0.5), 10.0)).unwrap();
        let mut solver = Solver::new(options(0.35, 128)).unwrap();
        settle(&mut solver, &scene);

        let wall = match thickness {
            0.0 => quad(&mut scene, Vec3::new(0.0, -0.1, -1.0), 2.0 * Vec3::Y, 2.0 * Vec3::Z, grey(0.7, 0.0)),
            _ => cuboid(&mut scene, [0.0, 0.0, -1.0], [thickness, 1.0, 1.0], grey(0.7, 0.0)),
        };
        let foot = Vec3::new(at, 0.0, 0.5);
        let turn = Quat::from_rotation_y(yaw);
        scene.move_instance(wall, Transform::new(foot.as_dvec3(), turn, Vec3::ONE)).unwrap();
        let solution = settle(&mut solver, &scene);
        for probe in probes(&scene, 60).iter().filter(|probe| probe.instance != wall.index()) {
            let past = (turn * Vec3::X).dot(probe.position - foot);
            let lux = probe.read(&solution).x;
            let place = (thickness, at, probe.position);
            assert!(past < thickness + 1e-3 || lux < 0.01, "{lux} lux behind the wall: {place:?}");
            let clear = if thickness > 0.1 { -1e-3 } else { -0.04 };
            assert!(past > clear || lux > 30.0, "only {lux} lux before the wall: {place:?}");
        }
    }
}
