use glam::{DVec3, Vec3};
use lampgrid_scene::{Feed, Instance, Light, Material, Mesh, Scene, Transform};

fn contents(scene: &Scene) -> String {
    let (instances, lights): (Vec<_>, Vec<_>) =
        (scene.instances().iter().collect(), scene.lights().iter().collect());
    format!(
        "{:?}",
        (instances, lights, scene.lights().len(), scene.meshes().len(), scene.bounds(), scene.ambient())
    )
}

#[test]
fn a_replica_follows_every_kind_of_edit_and_another_scene() {
    let mut scene = Scene::new();
    let (mut feed, mut replica) = Feed::new();
    let mut follow = |scene: &Scene| {
        assert!(feed.send(scene) && !feed.send(scene));
        assert_eq!(replica.catch_up(false), Some(1));
        assert_eq!(contents(replica.scene()), contents(scene));
        replica.scene().clone()
    };
    let material = scene.add_material(Material::default()).unwrap();
    let mesh = scene.add_mesh(Mesh::cuboid(Vec3::ZERO, Vec3::ONE, material)).unwrap();
    let instance = scene.add_instance(Instance::new(mesh, Transform::IDENTITY)).unwrap();
    let lights = [1.0, 2.0, 3.0].map(|candela| scene.add_light(Light::point(DVec3::Y, candela)).unwrap());
    scene.remove_light(lights[1]).unwrap();
    assert!(follow(&scene).remove_mesh(mesh).is_err());
    scene.move_light(lights[0], DVec3::X).unwrap();
    scene.add_light(Light::point(DVec3::Z, 9.0)).unwrap();
    scene.pose_mesh(mesh, Mesh::cuboid(Vec3::ZERO, Vec3::splat(2.0), material).pose).unwrap();
    follow(&scene);
    scene.remove_instance(instance).unwrap();
    scene.set_ambient(Vec3::ONE).unwrap();
    assert!(follow(&scene).remove_mesh(mesh).is_ok());
    follow(&Scene::new());
    drop(feed);
    assert_eq!(replica.catch_up(true), None);
}
