//! Rays through the hierarchy, against a loop over every triangle.

mod flat;

use std::sync::LazyLock;

use fastrand::Rng;
use glam::{DVec3, Quat, Vec3};
use lampgrid_scene::{Instance, Layers, Material, Mesh, Scene, Transform};
use lampgrid_trace::{DiscSamples, Ray, SceneBvh};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn point(random: &mut Rng, half: f32) -> Vec3 {
    half * (2.0 * Vec3::new(random.f32(), random.f32(), random.f32()) - 1.0)
}

fn transform(random: &mut Rng) -> Transform {
    Transform::new(
        point(random, 5.0).into(),
        Quat::from_scaled_axis(point(random, 2.0)),
        point(random, 1.0).signum() * (0.5 + random.f32()),
    )
}

/// The nearest hit, in double precision.
fn by_brute_force(scene: &Scene, from: DVec3, direction: DVec3) -> Option<f64> {
    let visible = scene.instances().iter().map(|(_, instance)| instance).filter(|instance| instance.visible);
    let triangles = visible.flat_map(|instance| {
        let mesh = scene.meshes().get(instance.mesh).unwrap();
        mesh.triangles
            .iter()
            .map(|corners| corners.map(|i| instance.transform.point(mesh.pose.positions[i as usize])))
    });
    let hits = triangles.filter_map(|[a, b, c]| {
        let solved = glam::DMat3::from_cols(b - a, c - a, -direction).inverse() * (from - a);
        (solved.min_element() >= 0.0 && solved.x + solved.y <= 1.0).then_some(solved.z)
    });
    hits.reduce(f64::min)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_ray_meets_a_fan_whose_slivers_are_sliced(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let mut scene = Scene::new();
        let material = scene.add_material(Material::default()).unwrap();
        let turn = Quat::from_scaled_axis(point(random, 2.0));
        let rim = (0..400).map(|step| turn * glam::Vec2::from_angle(step as f32 / 64.0).extend(0.0));
        let fan = Mesh::new(rim.chain([Vec3::ZERO]).collect(), (1..400).map(|step| [400, step - 1, step]).collect(), material);
        let fan = scene.add_mesh(fan).unwrap();
        scene.add_instance(Instance::new(fan, Transform::IDENTITY)).unwrap();
        let mut bvh = SceneBvh::with_sliced_slivers();
        bvh.sync(&scene, DVec3::ZERO);
        prop_assert!(bvh.triangles().len() > 1000);
        for _ in 0..100 {
            let from = point(random, 2.0);
            let direction = (point(random, 0.7) - from).normalize();
            let found = bvh.closest(Ray::new(from, direction, f32::INFINITY), |_| true).map(|hit| f64::from(hit.distance));
            let expected = by_brute_force(&scene, from.into(), direction.into());
            prop_assert!((found.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs() < 1e-2, "{found:?} for {expected:?}");
        }
    }

    #[test]
    fn a_ray_meets_the_nearest_triangle_after_any_edits_and_from_any_origin(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let mut scene = Scene::new();
        let mut bvh = SceneBvh::default();
        let material = scene.add_material(Material::default()).unwrap();
        let soup = |random: &mut Rng| {
            Mesh::new((0..90).map(|_| point(random, 1.0)).collect(), (0..30).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect(), material)
        };
        let mesh = scene.add_mesh(soup(random)).unwrap();
        let mut instances = Vec::new();
        let mut origin = DVec3::ZERO;
        for _ in 0..60 {
            match (random.u8(..8), random.choice(instances.clone())) {
                (0, Some(handle)) => _ = scene.remove_instance(handle),
                (1 | 2, Some(handle)) => _ = scene.move_instance(handle, transform(random)),
                (3, _) => scene.pose_mesh(mesh, soup(random).pose).unwrap(),
                (4, _) => origin = point(random, 30.0).into(),
                _ => instances.push(scene.add_instance(Instance::new(mesh, transform(random))).unwrap()),
            }
            bvh.sync(&scene, origin);
            for _ in 0..8 {
                let from = point(random, 6.0).as_dvec3();
                let direction = point(random, 1.0).normalize();
                let ray = Ray::new((from - origin).as_vec3(), direction, 1e3);
                let truth = by_brute_force(&scene, from, direction.into());
                let found = bvh.closest(ray, |_| true).map(|hit| f64::from(hit.distance));
                prop_assert!((found.unwrap_or(-1.0) - truth.unwrap_or(-1.0)).abs() < 1e-2, "{found:?} {truth:?}");
                prop_assert_eq!(bvh.any(ray, Layers::ALL, |_| true), truth.is_some());
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_table_errs_only_beside_an_edge_and_leaves_no_gap_there(seed: u64) {
        static TABLE: LazyLock<Vec<u64>> = LazyLock::new(|| DiscSamples::get().half_plane_table());
        let samples = DiscSamples::get();
        let half_plane = point(&mut Rng::with_seed(seed), 3.0);
        let looked_up = DiscSamples::look_up(&TABLE, half_plane);
        prop_assert_eq!(DiscSamples::look_up(&TABLE, -half_plane), !looked_up);
        for index in 0..64 {
            let height = half_plane.dot(samples.point(index).extend(1.0)) / half_plane.truncate().length();
            prop_assert_eq!(samples.in_half_plane(half_plane) >> index & 1 == 1, height >= 0.0);
            prop_assert!((looked_up >> index & 1 == 1) == (height >= 0.0) || height.abs() < 0.025);
        }
    }
}
