//! Seeded scenes, and edits to them.

use fastrand::Rng;
use lampgrid::glam::{DVec3, Quat, Vec3, dvec3};
use lampgrid::*;

fn point(random: &mut Rng) -> DVec3 {
    dvec3(12.0 * random.f64() - 6.0, 0.2 + 3.0 * random.f64(), 12.0 * random.f64() - 6.0)
}

fn light(random: &mut Rng) -> Light {
    let (at, aim) = (point(random), (point(random).as_vec3().with_y(-5.0)).normalize());
    let light = match random.u8(..16) {
        0 => Light::directional(aim, 0.5),
        1..6 => Light::spot(at, aim, 60.0, 0.1, 0.2 + 1.3 * random.f32()).with_range(9.0),
        _ => Light::point(at, 10.0 + 20.0 * random.f32()).with_range(3.0 + 5.0 * random.f32()),
    };
    light.with_color(Vec3::new(random.f32(), random.f32(), 1.0)).with_shadow(random.u8(..8) > 0)
}

fn transform(random: &mut Rng) -> Transform {
    let scale = Vec3::new(if random.bool() { 1.0 } else { -0.6 }, 0.3 + random.f32(), 1.0);
    Transform::new(point(random).with_y(random.f64()), Quat::from_rotation_y(6.0 * random.f32()), scale)
}

/// A floor with boxes on it, under lights of every kind.
pub fn scene(random: &mut Rng) -> Scene {
    let mut scene = Scene::new();
    let grey = scene.add_material(Material::diffuse(Vec3::splat(0.6))).unwrap();
    let meshes =
        [(Vec3::new(-8.0, -1.0, -8.0), Vec3::new(8.0, 0.0, 8.0)), (Vec3::splat(-0.5), Vec3::splat(0.5))];
    let [floor, cube] = meshes.map(|(min, max)| scene.add_mesh(Mesh::cuboid(min, max, grey)).unwrap());
    scene.add_instance(Instance::new(floor, Transform::IDENTITY)).unwrap();
    for _ in 0..12 {
        scene.add_instance(Instance::new(cube, transform(random))).unwrap();
        scene.add_light(light(random)).unwrap();
    }
    scene
}

pub fn view(random: &mut Rng, width: u32, height: u32) -> View {
    let eye = point(random).with_y(7.0) + 6.0 * DVec3::Z;
    View::new(Camera::looking_at(eye, DVec3::ZERO, Vec3::Y, 0.8), width, height).unwrap()
}

/// One edit of any kind. The floor stays, and the scene stays small.
pub fn edit(scene: &mut Scene, random: &mut Rng) {
    let instances: Vec<_> = scene.instances().iter().skip(1).map(|(handle, it)| (handle, *it)).collect();
    let lights: Vec<_> = scene.lights().iter().map(|(handle, _)| handle).collect();
    let ((handle, mut instance), lamp) =
        (instances[random.usize(..instances.len())], lights[random.usize(..lights.len())]);
    match random.u8(..11) {
        0 if instances.len() > 4 => {
            scene.remove_instance(handle).unwrap();
            _ = scene.remove_mesh(instance.mesh).map(|mesh| scene.remove_material(mesh.parts[0].material));
        }
        1 if instances.len() < 24 => {
            _ = scene.add_instance(Instance::new(instance.mesh, transform(random))).unwrap()
        }
        2 if lights.len() > 4 => _ = scene.remove_light(lamp).unwrap(),
        3 if lights.len() < 24 => _ = scene.add_light(light(random)).unwrap(),
        4 => scene.set_light(lamp, light(random)).unwrap(),
        5 => scene.move_light(lamp, point(random)).unwrap(),
        6 => {
            instance.visible = !instance.visible;
            scene.set_instance(handle, instance).unwrap();
        }
        7 => {
            let material = scene.meshes().get(instance.mesh).unwrap().parts[0].material;
            let pose = Mesh::cuboid(Vec3::splat(-0.5), Vec3::splat(0.2 + random.f32()), material).pose;
            scene.pose_mesh(instance.mesh, pose).unwrap();
        }
        8 => {
            let material = scene.add_material(Material::diffuse(Vec3::splat(random.f32()))).unwrap();
            let new = scene
                .add_mesh(Mesh::cuboid(Vec3::splat(-0.2 - random.f32()), Vec3::splat(0.3), material))
                .unwrap();
            let old = std::mem::replace(&mut instance.mesh, new);
            scene.set_instance(handle, instance).unwrap();
            _ = scene.remove_mesh(old).map(|mesh| scene.remove_material(mesh.parts[0].material));
        }
        _ => scene.move_instance(handle, transform(random)).unwrap(),
    }
}
