//! Frames whose overlapping instances share a flat tree, against frames that have none.

use lampgrid::glam::{DVec3, Quat, Vec3, dvec3, vec3};
use lampgrid::*;

use crate::support::*;

/// Long, thin bars through one another over the floor: solid, of glass, and casting no shadow, in turn.
pub fn add_bars(scene: &mut Scene, grey: Handle<Material>) -> Vec<Handle<Instance>> {
    let mut shadowless = Material::diffuse(Vec3::X);
    shadowless.casts_shadow = false;
    let others = [Material::glass(vec3(0.9, 0.6, 0.3)), shadowless].map(|it| scene.add_material(it).unwrap());
    let half = vec3(1.6, 0.03, 0.06);
    let meshes =
        [grey, others[0], others[1]].map(|it| scene.add_mesh(Mesh::cuboid(-half, half, it)).unwrap());
    let bar = |index: usize| {
        let turn = Quat::from_rotation_y(0.4 * index as f32) * Quat::from_rotation_z(0.3);
        let place = Transform::new(dvec3(0.01 * index as f64, 0.7, 0.0), turn, Vec3::ONE);
        scene.add_instance(Instance::new(meshes[index % 3], place)).unwrap()
    };
    (0..24).map(bar).collect()
}

#[test]
fn a_flat_tree_changes_no_picture_as_the_scene_is_edited() {
    let camera = Camera::looking_at(dvec3(0.5, 3.0, 3.0), DVec3::ZERO, Vec3::Y, 0.9);
    let view = View::new(camera, 48, 48).unwrap();
    for backend in BACKENDS {
        let Base { mut scene, grey, plate, light } = base(DVec3::ZERO);
        scene.remove_instance(plate).unwrap();
        // Red is the hard light's alone, and blue the soft one's.
        let hard = scene.lights().get(light).unwrap().with_color(Vec3::X);
        scene.set_light(light, hard).unwrap();
        scene
            .add_light(Light::point(dvec3(2.0, 3.0, 0.0), 60.0).with_radius(0.2).with_color(Vec3::Z))
            .unwrap();
        let bars = add_bars(&mut scene, grey);
        let mut plain = Eye::new(backend, Shadows::Rays);
        let mut flat = Eye::new(backend, Shadows::Rays);
        flat.settings.flatten = true;
        let mut compare = |scene: &Scene, flattened: u32| {
            let [found, truth] = [&mut flat, &mut plain].map(|eye| eye.see(scene, &view));
            let mut pairs = found.pixels().iter().zip(truth.pixels());
            assert!(pairs.all(|(found, truth)| found[0] == truth[0]), "on {backend:?} with {flattened}");
            // A GPU's cone rounds its samples and its tints by the order in which it meets triangles.
            assert_eq!(wrong(&found, &truth), 0.0, "on {backend:?} with {flattened}");
            assert_eq!([&flat, &plain].map(|eye| eye.renderer.stats().flattened_instances), [flattened, 0]);
        };
        compare(&scene, 25);
        scene.move_instance(bars[0], Transform::from_translation(dvec3(0.0, 1.0, 1.0))).unwrap();
        scene.remove_instance(bars[3]).unwrap();
        compare(&scene, 23);
        let shadowless = scene.materials().handle_at(2).unwrap();
        scene.set_material(shadowless, Material::diffuse(Vec3::X)).unwrap();
        scene.set_material(grey, Material::glass(Vec3::splat(0.7))).unwrap();
        scene.add_material(Material::default()).unwrap();
        compare(&scene, 23);
    }
}
