//! Long, thin triangles, as on the cap and the side of a cylinder.

use glam::{DVec3, Vec2, Vec3};
use lampgrid_radiosity::{Solution, Solver};
use lampgrid_scene::{Handle, Instance, Light, Mesh, Scene};

use crate::support::*;

const SIDE: f32 = 4.0;
const ELEMENT: f32 = 0.25;

/// The floor of a room, as this many strips along z.
fn striped_floor(scene: &mut Scene, strips: u32) -> Handle<Instance> {
    let material = scene.add_material(grey(0.6, 0.0)).unwrap();
    let ends = |line: u32| [0.0, SIDE].map(|z| Vec3::new(SIDE * line as f32 / strips as f32, 0.0, z));
    let triangles =
        (0..strips).flat_map(|strip| [[0, 1, 3], [0, 3, 2]].map(|it| it.map(|corner| 2 * strip + corner)));
    place(scene, Mesh::new((0..=strips).flat_map(ends).collect(), triangles.collect(), material))
}

/// The walls and the ceiling come first, so that they have the same indices whatever the floor.
fn lit_room(strips: u32) -> (Scene, Handle<Instance>) {
    let mut scene = Scene::new();
    let [_, _, plain_floor, ..] = room(&mut scene, Vec3::new(SIDE, 2.0, SIDE), |_| grey(0.6, 0.0));
    scene.remove_instance(plain_floor).unwrap();
    scene.add_light(Light::point(DVec3::new(1.5, 1.0, 1.0), 10.0)).unwrap();
    let floor = striped_floor(&mut scene, strips);
    (scene, floor)
}

fn on_plain_floor(solution: &Solution, floor: Handle<Instance>, position: Vec3) -> f32 {
    let at = Vec2::new(position.x, position.z) / SIDE;
    let (triangle, weights) =
        if at.y > at.x { (0, Vec2::new(at.y - at.x, at.x)) } else { (1, Vec2::new(at.y, at.x - at.y)) };
    solution.irradiance(floor.index(), triangle, lampgrid_radiosity::Side::Front, weights).x
}

#[test]
fn slivers_cost_few_elements_and_are_lit_like_a_plain_surface() {
    const STRIPS: u32 = 400;
    let (plain, plain_floor) = lit_room(1);
    let (striped, floor) = lit_room(STRIPS);
    let mut solvers = [(); 2].map(|()| Solver::new(options(ELEMENT, 256)).unwrap());
    let truth = settle(&mut solvers[0], &plain);
    let solution = settle(&mut solvers[1], &striped);

    let [few, many] = solvers.map(|solver| solver.statistics().elements);
    assert!(many - few < 15 * 2 * STRIPS as usize, "{many} elements against {few}");

    let mut sums = [Vec2::ZERO; 2];
    for probe in probes(&striped, 8) {
        let is_floor = probe.instance == floor.index();
        let wanted =
            if is_floor { on_plain_floor(&truth, plain_floor, probe.position) } else { probe.read(&truth).x };
        sums[usize::from(is_floor)] +=
            Vec2::new((probe.read(&solution).x - wanted).abs(), wanted) * probe.area;
    }
    let [elsewhere, on_floor] = sums.map(|sum| sum.x / sum.y);
    assert!(elsewhere < 0.015 && on_floor < 0.05, "{elsewhere} and {on_floor}");
}

#[test]
fn no_light_runs_along_slivers_under_a_wall() {
    let (mut scene, floor) = lit_room(200);
    cuboid(&mut scene, [-1.0, -1.0, 2.3], [5.0, 3.0, 2.4], grey(0.6, 0.0));
    let solution = solve(&scene, options(ELEMENT, 64));
    let beyond =
        probes(&scene, 16).into_iter().filter(|it| it.instance == floor.index() && it.position.z > 2.4);
    let brightest = beyond.map(|probe| probe.read(&solution).x).fold(0.0, f32::max);
    assert!(brightest < 0.001 * mean(&scene, &solution, floor), "{brightest}");
}
