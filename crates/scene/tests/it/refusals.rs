use glam::{DVec3, Quat, Vec2, Vec3};
use lampgrid_scene::*;

#[test]
fn nothing_is_removed_while_it_is_used_or_used_once_it_is_removed() {
    let mut scene = Scene::new();
    let texture = scene.add_texture(Texture::new(1, 1, vec![[0; 4]], true).unwrap());
    let mut textured = Material::default();
    textured.emission_texture = Some(TextureUse::new(texture));
    let material = scene.add_material(textured.clone()).unwrap();
    let cube = Mesh::cuboid(Vec3::ZERO, Vec3::ONE, material);
    let [first, second] = [(); 2].map(|()| scene.add_mesh(cube.clone()).unwrap());
    let instance = scene.add_instance(Instance::new(first, Transform::IDENTITY)).unwrap();

    assert_eq!(scene.remove_texture(texture), Err(SceneError::InUse("texture")));
    assert_eq!(scene.remove_material(material), Err(SceneError::InUse("material")));
    assert_eq!(scene.remove_mesh(first), Err(SceneError::InUse("mesh")));
    scene.set_instance(instance, Instance::new(second, Transform::IDENTITY)).unwrap();
    assert_eq!(scene.remove_mesh(second), Err(SceneError::InUse("mesh")));
    assert_eq!(scene.remove_mesh(first), Ok(cube.clone()));
    scene.remove_instance(instance).unwrap();
    scene.remove_mesh(second).unwrap();
    scene.remove_material(material).unwrap();
    scene.remove_texture(texture).unwrap();

    assert_eq!(scene.add_material(textured), Err(SceneError::Missing("texture")));
    assert_eq!(scene.add_mesh(cube), Err(SceneError::Missing("material")));
    assert_eq!(
        scene.add_instance(Instance::new(first, Transform::IDENTITY)),
        Err(SceneError::Missing("mesh"))
    );
    assert_eq!(scene.move_instance(instance, Transform::IDENTITY), Err(SceneError::Missing("instance")));
    assert!(scene.mesh_bounds(first).is_empty());
}

#[test]
fn broken_meshes_are_refused_with_their_cause() {
    let mut scene = Scene::new();
    let cube = Mesh::cuboid(Vec3::ZERO, Vec3::ONE, scene.add_material(Material::default()).unwrap());
    let mut refusal = |edit: fn(&mut Mesh)| {
        let mut mesh = cube.clone();
        edit(&mut mesh);
        scene.add_mesh(mesh).unwrap_err().to_string()
    };
    assert_eq!(refusal(|mesh| mesh.triangles[3][1] = 8), "it uses vertex 8, but has only 8 vertices");
    assert_eq!(
        refusal(|mesh| mesh.pose.positions[7].y = f32::NAN),
        "there is a NaN or an infinity in its positions"
    );
    assert_eq!(
        refusal(|mesh| mesh.uvs[1] = vec![Vec2::ZERO; 7]),
        "it has 7 texture coordinates where 8 are needed"
    );
    assert_eq!(refusal(|mesh| mesh.parts.clear()), "it has 0 triangles in its parts where 12 are needed");
    assert!(scene.meshes().is_empty());
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut scene = Scene::new();
    let material = scene.add_material(Material::default()).unwrap();
    let mesh = scene.add_mesh(Mesh::cuboid(Vec3::ZERO, Vec3::ONE, material)).unwrap();
    let instance = scene.add_instance(Instance::new(mesh, Transform::IDENTITY)).unwrap();
    let light = scene.add_light(Light::point(DVec3::ZERO, 1.0)).unwrap();
    let state = |scene: &Scene| format!("{scene:?}");
    let before = state(&scene);
    let outcomes = [
        scene.set_material(material, Material::diffuse(Vec3::NAN)),
        scene.pose_mesh(mesh, Pose::default()),
        scene.move_instance(instance, Transform::from_translation(DVec3::INFINITY)),
        scene.set_instance(instance, Instance::new(mesh, Transform::from_translation(DVec3::NAN))),
        scene.set_light(light, Light::point(DVec3::ZERO, -1.0)),
        scene.move_light(light, DVec3::NAN),
        scene.set_ambient(Vec3::NEG_X),
    ];
    assert!(outcomes.iter().all(Result::is_err), "{outcomes:?}");
    assert_eq!(state(&scene), before);
}

#[test]
fn cameras_that_see_nothing_are_refused() {
    let camera = |lens, near| Camera::new(DVec3::ZERO, Quat::IDENTITY, lens, near).validate();
    assert_eq!(camera(Lens::Orthographic { half_height: 1.0 }, 0.0), Ok(()));
    assert!(camera(Lens::Perspective { fov_y: 1.0 }, 0.0).is_err());
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(camera(Lens::Perspective { fov_y: bad }, 0.1).is_err());
        assert!(camera(Lens::Orthographic { half_height: bad }, 0.1).is_err());
    }
}
