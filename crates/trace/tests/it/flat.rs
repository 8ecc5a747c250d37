//! A flattened hierarchy, against one that is not.

use fastrand::Rng;
use glam::{DVec3, Quat, Vec3};
use lampgrid_scene::{Handle, Instance, Layers, Material, Mesh, Scene, Transform};
use lampgrid_trace::{Cone, Hit, Node, Ray, SceneBvh};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::point;

fn transform(random: &mut Rng, at: DVec3) -> Transform {
    let scale = point(random, 1.0).signum() + point(random, 0.3);
    Transform::new(at + point(random, 0.7).as_dvec3(), Quat::from_scaled_axis(point(random, 2.0)), scale)
}

/// Triangles of every size, through one another.
fn soup(random: &mut Rng, material: Handle<Material>) -> Mesh {
    let triangle = |_| {
        let center = point(random, 2.0);
        let size = 2.0 * random.f32().powi(3);
        [0; 3].map(|_| center + point(random, size))
    };
    Mesh::new(
        (0..20).flat_map(triangle).collect(),
        (0..20).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect(),
        material,
    )
}

fn material(random: &mut Rng) -> Material {
    let mut material = if random.u8(..3) == 0 { Material::glass(Vec3::ONE) } else { Material::default() };
    material.casts_shadow = random.u8(..4) != 0;
    material
}

/// So many copies of a few soups, one in the other.
fn heap(random: &mut Rng, count: usize) -> Scene {
    let mut scene = Scene::new();
    let soup = |_| {
        let material = scene.add_material(material(random)).unwrap();
        scene.add_mesh(soup(random, material)).unwrap()
    };
    let meshes: Vec<_> = (0..6).map(soup).collect();
    for &mesh in meshes.iter().cycle().take(count) {
        scene.add_instance(Instance::new(mesh, transform(random, DVec3::ZERO))).unwrap();
    }
    scene
}

fn flattened(scene: &Scene, most_bytes: u64) -> SceneBvh {
    let mut bvh = SceneBvh::default();
    bvh.sync(scene, DVec3::ZERO);
    bvh.flatten(scene, most_bytes);
    bvh
}

fn material_of<'a>(scene: &'a Scene, bvh: &SceneBvh, triangle: u32) -> &'a Material {
    scene.materials().at(bvh.triangles()[triangle as usize].material).unwrap()
}

/// What a camera, a shadow ray and a cone find. Each pane counts as often as it is met.
fn found(
    scene: &Scene,
    bvh: &SceneBvh,
    ray: Ray,
    layers: Layers,
) -> impl PartialEq + std::fmt::Debug + use<> {
    let named =
        |hit: &Hit| (hit.instance, bvh.triangles()[hit.triangle as usize].source, hit.distance.to_bits());
    let nearest = bvh.closest(ray, |_| true).as_ref().map(named);
    let mut casters = Vec::new();
    bvh.any(ray, layers, |hit| {
        let material = material_of(scene, bvh, hit.triangle);
        if material.casts_shadow && (material.is_translucent() || !casters.contains(&named(hit))) {
            casters.push(named(hit));
        }
        false
    });
    casters.sort_unstable();
    let open = bvh.trace_cone(&Cone::new(ray, 0.1), layers, u64::MAX, |hit| {
        if material_of(scene, bvh, hit.triangle).casts_shadow { hit.samples } else { 0 }
    });
    (nearest, casters, open)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn queries_find_the_same_after_any_edits_and_from_any_origin(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let mut scene = heap(random, 30);
        let mut flat = flattened(&scene, u64::MAX);
        prop_assert_eq!(flat.flattened_instances(), 30);
        let mut plain = SceneBvh::default();
        let mut origin = DVec3::ZERO;
        for _ in 0..40 {
            let (handle, mut instance) = random.choice(scene.instances().iter().map(|(at, it)| (at, *it)).collect::<Vec<_>>()).unwrap();
            let some_material = scene.materials().handle_at(random.u32(..6)).unwrap();
            match random.u8(..10) {
                0 => _ = scene.remove_instance(handle),
                1 => _ = scene.move_instance(handle, transform(random, DVec3::ZERO)),
                2 if random.bool() => scene.pose_mesh(instance.mesh, soup(random, some_material).pose).unwrap(),
                3 => origin = point(random, 30.0).into(),
                4 => scene.set_material(some_material, material(random)).unwrap(),
                5 | 6 => {
                    instance.visible = random.u8(..4) != 0;
                    instance.layers = Layers(random.u8(1..4));
                    scene.set_instance(handle, instance).unwrap();
                }
                _ => _ = scene.add_instance(Instance::new(instance.mesh, transform(random, DVec3::ZERO))),
            }
            plain.sync(&scene, origin);
            flat.sync(&scene, origin);
            if random.bool() {
                flat.flatten(&scene, u64::MAX);
            }
            for _ in 0..8 {
                let ray = Ray::new((point(random, 3.0).as_dvec3() - origin).as_vec3(), point(random, 1.0).normalize(), 4.0);
                let layers = Layers(random.u8(1..4));
                prop_assert_eq!(found(&scene, &flat, ray, layers), found(&scene, &plain, ray, layers));
            }
        }
    }

    #[test]
    fn no_ray_slips_between_pieces_however_far_it_comes(seed: u64, decades in 0..5, is_off_origin: bool) {
        let random = &mut Rng::with_seed(seed);
        let mut scene = Scene::new();
        let material = scene.add_material(Material::default()).unwrap();
        let at = if is_off_origin { point(random, 1000.0).as_dvec3() } else { DVec3::ZERO };
        let center = point(random, 1000.0);
        let cuboid = Mesh::cuboid(center - 1.0, center + 1.0, material);
        let corners = cuboid.pose.positions.clone();
        let mesh = scene.add_mesh(cuboid).unwrap();
        // Square to the axes, so that the faces' boxes are flat and only just touch.
        let square = |_| {
            let scale = 1.0 + point(random, 0.05);
            Transform::new(at + (point(random, 0.05) - scale * center).as_dvec3(), Quat::IDENTITY, scale)
        };
        let places: Vec<Transform> = (0..12).map(square).collect();
        places.iter().for_each(|&place| _ = scene.add_instance(Instance::new(mesh, place)));
        let flat = flattened(&scene, u64::MAX);
        prop_assert_eq!(flat.flattened_instances(), 12);
        let plain = flattened(&scene, 0);
        for _ in 0..2000 {
            let instance = random.u32(..12);
            let [from, to] = [0; 2].map(|_| corners[random.usize(..corners.len())]);
            let aim = places[instance as usize].point(from.lerp(to, random.f32())).as_vec3();
            // From an edge inwards, so that the ray is no tangent.
            let direction = (at.as_vec3() + point(random, 0.5) - aim).normalize();
            let ray = Ray::new(aim - direction * 10_f32.powi(decades), direction, f32::INFINITY);
            let enters = |bvh: &SceneBvh| bvh.closest(ray, |hit| hit.instance == instance && hit.front).is_some();
            prop_assert!(enters(&flat) || !enters(&plain), "{ray:?}");
        }
    }
}

#[test]
fn instances_that_stand_apart_are_left_alone() {
    let random = &mut Rng::with_seed(1);
    let mut scene = heap(random, 30);
    for index in 0..30 {
        let handle = scene.instances().handle_at(index).unwrap();
        scene.move_instance(handle, transform(random, 20.0 * f64::from(index) * DVec3::X)).unwrap();
    }
    assert_eq!(flattened(&scene, u64::MAX).flat_roots(), None);
}

#[test]
fn it_keeps_within_its_bytes() {
    let scene = heap(&mut Rng::with_seed(1), 300);
    let unflattened = flattened(&scene, 0).nodes().len();
    let counts = [0, 100, 1_000, 2_000, 3_000, 10_000].map(|nodes| {
        let bvh = flattened(&scene, (nodes * size_of::<Node>()) as u64);
        assert!(bvh.nodes().len() <= unflattened + nodes);
        bvh.flattened_instances()
    });
    assert!(
        counts.is_sorted() && counts[0] == 0 && (1..300).contains(&counts[3]) && counts[5] == 300,
        "{counts:?}"
    );
}

#[test]
fn what_has_moved_stays_out_of_the_next_tree_and_what_is_added_joins_it() {
    let random = &mut Rng::with_seed(1);
    let mut scene = heap(random, 60);
    let mut bvh = flattened(&scene, u64::MAX);
    let mut flattened_in = |scene: &Scene| {
        bvh.sync(scene, DVec3::ZERO);
        bvh.flatten(scene, u64::MAX);
        bvh.flattened_instances()
    };
    for moved in 1..=40 {
        let handle = scene.instances().handle_at(moved).unwrap();
        scene.move_instance(handle, transform(random, DVec3::ZERO)).unwrap();
        assert_eq!(flattened_in(&scene), 60 - moved);
    }
    let mesh = scene.meshes().handle_at(0).unwrap();
    let mut counts = (0..61).map(|_| {
        scene.add_instance(Instance::new(mesh, transform(random, DVec3::ZERO))).unwrap();
        flattened_in(&scene)
    });
    assert!(counts.by_ref().take(60).all(|count| count == 20));
    assert_eq!(counts.next(), Some(81));
}

/// How often a flat tree appears in 200 frames, each with that edit.
fn builds_under(mut edit: impl FnMut(&mut Scene, &mut Rng, u32) -> DVec3) -> usize {
    let random = &mut Rng::with_seed(1);
    let mut scene = heap(random, 30);
    let mut bvh = flattened(&scene, u64::MAX);
    let builds = |&frame: &u32| {
        let origin = edit(&mut scene, random, frame);
        bvh.sync(&scene, origin);
        let had_none = bvh.flat_roots().is_none();
        bvh.flatten(&scene, u64::MAX);
        had_none && bvh.flat_roots().is_some()
    };
    (0..200).filter(builds).count()
}

#[test]
fn edits_that_spoil_every_tree_cause_few_builds() {
    let debris = builds_under(|scene, random, _| {
        for (handle, mesh) in
            scene.instances().iter().map(|(handle, it)| (handle, it.mesh)).collect::<Vec<_>>()
        {
            scene.remove_instance(handle).unwrap();
            scene.add_instance(Instance::new(mesh, transform(random, DVec3::ZERO))).unwrap();
        }
        DVec3::ZERO
    });
    let fading = builds_under(|scene, random, _| {
        (0..6).for_each(|at| {
            scene.set_material(scene.materials().handle_at(at).unwrap(), material(random)).unwrap()
        });
        DVec3::ZERO
    });
    let leaping = builds_under(|_, _, frame| f64::from(frame % 2) * DVec3::splat(1e5));
    assert!(
        debris <= 2 && (1..=2).contains(&fading) && (1..=2).contains(&leaping),
        "{debris}, {fading}, {leaping}"
    );
}

#[test]
fn what_is_too_fine_for_its_distance_is_left_alone() {
    let scene = heap(&mut Rng::with_seed(1), 30);
    let mut bvh = SceneBvh::default();
    bvh.sync(&scene, DVec3::splat(1e6));
    bvh.flatten(&scene, u64::MAX);
    assert_eq!(bvh.flat_roots(), None);
}
