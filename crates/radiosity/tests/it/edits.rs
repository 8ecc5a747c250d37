use glam::{DVec3, Quat, Vec3};
use lampgrid_radiosity::{Budget, Solver, Strategy};
use lampgrid_scene::{Handle, Instance, Light, Material, Pose, Scene, Transform};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

#[derive(Clone, Copy, Debug)]
enum Edit {
    Add,
    Remove,
    Move,
    Reshape,
    Hide,
    Recolor,
    Glow,
    AddLight,
    MoveLight,
    RemoveLight,
}

const EDITS: [Edit; 10] = {
    use Edit::*;
    [Add, Remove, Move, Reshape, Hide, Recolor, Glow, AddLight, MoveLight, RemoveLight]
};

fn somewhere(random: &mut fastrand::Rng) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| 0.3 + 1.4 * random.f64()))
}

fn pose(random: &mut fastrand::Rng) -> Transform {
    let standing = DVec3::new(1.0, if random.bool() { 0.0 } else { 0.7 }, 1.0);
    let mirror = Vec3::new(if random.bool() { -1.0 } else { 1.0 }, 1.0, 1.0);
    Transform::new(somewhere(random) * standing, Quat::from_rotation_y(6.0 * random.f32()), mirror)
}

fn apply(edit: Edit, scene: &mut Scene, random: &mut fastrand::Rng) {
    let boxes: Vec<(Handle<Instance>, Instance)> =
        scene.instances().iter().skip(6).map(|it| (it.0, *it.1)).collect();
    let material = random.choice(scene.materials().iter().map(|it| it.0).collect::<Vec<_>>()).unwrap();
    let light = random.choice(scene.lights().iter().map(|it| it.0).collect::<Vec<_>>());
    match (edit, random.choice(boxes), light) {
        (Edit::Remove, Some((handle, _)), _) => drop(scene.remove_instance(handle).unwrap()),
        (Edit::Move, Some((handle, _)), _) => scene.move_instance(handle, pose(random)).unwrap(),
        (Edit::Reshape, Some((_, instance)), _) => {
            let old = &scene.meshes().get(instance.mesh).unwrap().pose.positions;
            let positions =
                old.iter().map(|point| *point * Vec3::new(1.3, 0.8, 1.0) + Vec3::Z * 0.2 * point.y).collect();
            scene.pose_mesh(instance.mesh, Pose { positions, ..Pose::default() }).unwrap();
        }
        (Edit::Hide, Some((handle, mut instance)), _) => {
            instance.visible ^= true;
            scene.set_instance(handle, instance).unwrap();
        }
        (Edit::Recolor, ..) => {
            let color = if random.bool() { Vec3::ZERO } else { somewhere(random).as_vec3() / 2.0 };
            scene.set_material(material, Material::diffuse(color)).unwrap();
        }
        (Edit::Glow, ..) => scene.set_material(material, grey(0.4, 20.0 * random.f32())).unwrap(),
        (Edit::MoveLight, _, Some(light)) => scene.move_light(light, somewhere(random)).unwrap(),
        (Edit::RemoveLight, _, Some(light)) => drop(scene.remove_light(light).unwrap()),
        (Edit::AddLight | Edit::MoveLight | Edit::RemoveLight, ..) => {
            scene.add_light(Light::point(somewhere(random), 5.0).with_range(1.5)).unwrap();
        }
        _ => {
            let new = cuboid(scene, [-0.15, 0.0, -0.3], [0.15, 0.5, 0.3], grey(0.7, 0.0));
            scene.move_instance(new, pose(random)).unwrap();
        }
    }
}

fn any_edits() -> impl proptest::strategy::Strategy<Value = Vec<(Edit, Option<u64>)>> {
    let budget = prop::option::of(prop_oneof![0..3000u64, 0..200_000u64]);
    prop::collection::vec((prop::sample::select(&EDITS[..]), budget), 1..8)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 16,
        ..ProptestConfig::default()
    })]

    /// An edit without a budget is read together with the next.
    #[test]
    fn any_edits_converge_to_the_fresh_solution(edits in any_edits(), seed: u64, interleave: bool, warm: bool) {
        let strategy = if interleave { Strategy::Interleave } else { Strategy::RedistributeFirst };
        let options = options(0.7, 128).with_strategy(strategy);
        let mut scene = furnished().0;
        let mut random = fastrand::Rng::with_seed(seed);
        let mut solver = Solver::new(options).unwrap();
        solver.sync(&scene).unwrap();
        solver.step(if warm { Budget::Unlimited } else { Budget::Rays(15_000) });
        for (edit, budget) in edits {
            apply(edit, &mut scene, &mut random);
            if let Some(rays) = budget {
                solver.sync(&scene).unwrap();
                solver.step(Budget::Rays(rays));
                let shown = solver.solution();
                let is_fit = |lux: Vec3| lux.is_finite() && lux.min_element() > -1e-3;
                prop_assert!(probes(&scene, 2).iter().all(|probe| is_fit(probe.read(&shown))));
            }
        }
        let error = error(&scene, &settle(&mut solver, &scene), &solve(&scene, options));
        prop_assert!(error < 0.01, "{error}");
    }
}

#[test]
fn each_kind_of_edit_changes_the_light_and_converges() {
    let mut scene = furnished().0;
    let mut random = fastrand::Rng::with_seed(1);
    let mut solver = Solver::new(options(0.7, 64)).unwrap();
    let mut before = settle(&mut solver, &scene);
    for edit in EDITS {
        apply(edit, &mut scene, &mut random);
        let after = settle(&mut solver, &scene);
        let fresh = solve(&scene, options(0.7, 64));
        let left = error(&scene, &after, &fresh);
        let change = error(&scene, &before, &fresh);
        assert!(left < 0.01 && left <= 0.5 * change + 1e-3, "{edit:?} changed {change} and left {left}");
        before = after;
    }
}

#[test]
fn adding_and_removing_an_object_restores_the_light() {
    let (mut scene, _) = furnished();
    let mut solver = Solver::new(options(0.5, 64)).unwrap();
    let before = settle(&mut solver, &scene);
    let patches = solver.statistics().patches;
    let screen = cuboid(&mut scene, [1.2, 0.0, 0.2], [1.3, 1.5, 1.8], grey(0.1, 0.0));
    let during = settle(&mut solver, &scene);
    scene.remove_instance(screen).unwrap();
    assert!(error(&scene, &during, &before) > 0.1);
    assert!(error(&scene, &settle(&mut solver, &scene), &before) < 0.01);
    assert_eq!((solver.statistics().patches, solver.statistics().pending_edits), (patches, 0));
}

#[test]
fn a_thousand_edits_leave_neither_error_nor_memory() {
    let (mut scene, chest) = furnished();
    let mut random = fastrand::Rng::with_seed(3);
    let options = options(1.0, 64);
    let lamp = scene.lights().handle_at(0).unwrap();
    let start = scene.clone();
    let mut solver = Solver::new(options).unwrap();
    let fresh = settle(&mut solver, &start);
    let mut checks = Vec::new();
    for count in 1..=1000 {
        match count % 4 {
            0 => scene.move_light(lamp, somewhere(&mut random)).unwrap(),
            _ => scene.move_instance(chest, pose(&mut random)).unwrap(),
        }
        solver.sync(&scene).unwrap();
        solver.step(Budget::Rays(random.u64(..1000)));
        assert!(solver.statistics().pending_edits <= 32);
        if count % 250 == 0 {
            checks.push((
                error(&start, &settle(&mut solver, &start), &fresh),
                solver.statistics().memory_bytes,
            ));
        }
    }
    assert!(checks.iter().all(|&(error, bytes)| error < 0.005 && bytes < checks[0].1 * 5 / 4), "{checks:?}");
}

#[test]
fn a_move_shows_for_a_small_share_of_the_rays_of_a_restart() {
    let (mut scene, chest) = furnished();
    let mut solver = Solver::new(options(0.25, 128)).unwrap();
    let before = settle(&mut solver, &scene);
    let restart = solver.statistics().rays_traced;
    scene.move_instance(chest, Transform::from_translation(DVec3::new(1.4, 0.0, 1.2))).unwrap();
    solver.sync(&scene).unwrap();
    while solver.statistics().rays_traced < restart + restart / 8 {
        solver.step(Budget::Rays(1000));
    }
    let early = solver.solution();
    let after = settle(&mut solver, &scene);
    assert!(error(&scene, &early, &after) < 0.4 * error(&scene, &before, &after));
}

#[test]
fn slices_of_any_size_give_the_same_solution_and_report_what_is_unshot() {
    let (scene, _) = furnished();
    let mut solver = Solver::new(options(0.7, 64)).unwrap();
    solver.sync(&scene).unwrap();
    let reports: Vec<_> =
        std::iter::repeat_with(|| solver.step(Budget::Rays(200))).take_while(|it| !it.converged).collect();
    assert!(reports.len() > 50 && reports[0].unshot > 0.9 && solver.progress().unshot < 0.005);
    assert!(reports.is_sorted_by(|a, b| a.done <= b.done));
    assert_eq!(solver.solution(), solve(&scene, options(0.7, 64)));
}

#[test]
fn a_copy_of_the_scene_or_an_edit_that_changes_nothing_costs_nothing() {
    let (mut scene, chest) = furnished();
    let mut solver = Solver::new(options(1.0, 16)).unwrap();
    settle(&mut solver, &scene);
    scene.set_instance(chest, *scene.instances().get(chest).unwrap()).unwrap();
    for scene in [&scene, &scene.clone()] {
        solver.sync(scene).unwrap();
        assert!(solver.progress().converged);
    }
}

#[test]
fn the_light_goes_out_with_the_last_lamp() {
    let (mut scene, _) = furnished();
    let mut solver = Solver::new(options(0.7, 64)).unwrap();
    settle(&mut solver, &scene);
    scene.remove_light(scene.lights().handle_at(0).unwrap()).unwrap();
    let dark = settle(&mut solver, &scene);
    assert!(probes(&scene, 8).iter().all(|probe| probe.read(&dark).max_element() < 1e-5));
}
