use glam::{DVec3, Quat, Vec3};
use lampgrid_scene::{Bounds, Camera, Instance, Lens, Material, Mesh, Pose, Scene, Transform};
use proptest::prelude::*;

fn vector(size: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-size..size).prop_map(Vec3::from_array)
}

fn any_transform() -> impl Strategy<Value = Transform> {
    (vector(1e6), vector(3.0), vector(2.0))
        .prop_map(|(at, turn, scale)| Transform::new(at.as_dvec3(), Quat::from_scaled_axis(turn), scale))
}

fn cuboid(scene: &mut Scene, a: Vec3, b: Vec3) -> Mesh {
    Mesh::cuboid(a, b, scene.add_material(Material::default()).unwrap())
}

#[test]
fn bounds_and_counts_follow_poses_and_hidden_instances() {
    let mut scene = Scene::new();
    assert!(scene.bounds().is_empty());
    let cube = cuboid(&mut scene, Vec3::ZERO, Vec3::ONE);
    let positions = cube.pose.positions.iter().map(|at| 2.0 * at).collect();
    let cube = scene.add_mesh(cube).unwrap();
    let mut far = Instance::new(cube, Transform::from_translation(DVec3::splat(9.0)));
    scene.add_instance(Instance::new(cube, Transform::IDENTITY)).unwrap();
    let handle = scene.add_instance(far).unwrap();
    assert_eq!((scene.bounds().size(), scene.triangle_count()), (DVec3::splat(10.0), 24));
    far.visible = false;
    scene.set_instance(handle, far).unwrap();
    scene.pose_mesh(cube, Pose { positions, ..Pose::default() }).unwrap();
    assert_eq!((scene.bounds().size(), scene.triangle_count()), (DVec3::splat(2.0), 12));
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn a_cuboid_faces_outwards_whichever_corners_it_is_given(a in vector(5.0), b in vector(5.0)) {
        let mesh = cuboid(&mut Scene::new(), a, b);
        let six_volumes: f32 = mesh.faces()
            .map(|(corners, _)| corners.map(|index| mesh.pose.positions[index as usize] - 0.5 * (a + b)))
            .map(|[p, q, r]| p.dot(q.cross(r)))
            .sum();
        prop_assert!((six_volumes / 6.0 - (a - b).abs().element_product()).abs() < 1e-2);
    }

    #[test]
    fn transformed_bounds_are_those_of_the_corners(a in vector(5.0), b in vector(5.0), transform in any_transform()) {
        let corners = cuboid(&mut Scene::new(), a, b).pose.positions;
        let bounds = Bounds::around([a.as_dvec3(), b.as_dvec3()]).transformed(&transform);
        let expected = Bounds::around(corners.into_iter().map(|corner| transform.point(corner)));
        prop_assert!(bounds.min.abs_diff_eq(expected.min, 1e-6) && bounds.max.abs_diff_eq(expected.max, 1e-6));
    }

    #[test]
    fn a_product_applies_the_child_first(parent in any_transform(), mut child in any_transform(), at in vector(5.0)) {
        child.translation *= 1e-5;
        prop_assert!((parent * child).point(at).abs_diff_eq(parent.point(child.point(at).as_vec3()), 1e-4));
    }

    #[test]
    fn a_camera_faces_its_target_whatever_is_up(
        eye in vector(50.0), target in vector(50.0), lean in vector(1.0), share in prop::sample::select(vec![0.0, 1e-7, 1e-6, 1.0]),
    ) {
        let forward = (target - eye).normalize();
        let camera = Camera::looking_at(eye.as_dvec3(), target.as_dvec3(), forward + share * lean, 1.0);
        prop_assert_eq!(camera.validate(), Ok(()));
        prop_assert!((camera.rotation * Vec3::NEG_Z).abs_diff_eq(forward, 1e-3));
    }

    #[test]
    fn a_framing_camera_just_holds_the_bounds(a in vector(50.0), b in vector(50.0), forward in vector(1.0), aspect in 0.3..3.0_f32) {
        let camera = Camera::framing(Bounds::around([a.as_dvec3(), b.as_dvec3()]), forward, Vec3::Y, aspect);
        let Lens::Perspective { fov_y } = camera.lens else { panic!("{camera:?}") };
        let mut widest = 0.0_f32;
        for corner in cuboid(&mut Scene::new(), a, b).pose.positions {
            let seen = camera.rotation.inverse() * (corner - camera.position.as_vec3());
            prop_assert!(-seen.z > camera.near);
            widest = widest.max((seen.x.abs() / aspect).max(seen.y.abs()) / -seen.z / (0.5 * fov_y).tan());
        }
        prop_assert!((0.9..1.0).contains(&widest), "{widest}");
    }
}
