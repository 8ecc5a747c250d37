//! What following costs, counted in the scene's edits. It needs no device.

use bevy::image::ImageSamplerDescriptor;
use bevy::prelude::*;
use bevy::render::MainWorld;
use bevy::render::mesh::RenderMesh;
use bevy::render::render_asset::ExtractedAssets;
use bevy::render::render_resource::DefaultImageSamplerDescriptor;
use bevy::render::texture::GpuImage;
use lampgrid_scene::Scene;

use super::{Mirror, follow};

const COUNT: usize = 50;

struct Worlds {
    render: World,
    schedule: Schedule,
    cubes: Vec<Entity>,
    lamps: Vec<Entity>,
}

impl Worlds {
    /// Cubes of one mesh, each with an opaque material of its own, and as many lamps.
    fn new() -> Self {
        let mut main = MainWorld::default();
        main.init_resource::<Assets<Image>>();
        main.init_resource::<Assets<StandardMaterial>>();
        main.init_resource::<Assets<bevy::mesh::skinning::SkinnedMeshInverseBindposes>>();
        main.init_resource::<Messages<AssetEvent<StandardMaterial>>>();
        let mesh = Handle::<Mesh>::default();
        let placed = (GlobalTransform::IDENTITY, InheritedVisibility::VISIBLE);
        let mut cubes = Vec::new();
        for _ in 0..COUNT {
            let material = main.resource_mut::<Assets<StandardMaterial>>().add(StandardMaterial::default());
            main.write_message(AssetEvent::Added { id: material.id() });
            cubes.push(main.spawn((Mesh3d(mesh.clone()), MeshMaterial3d(material), placed)).id());
        }
        let lamps = (0..COUNT).map(|_| main.spawn((PointLight::default(), placed)).id()).collect();

        let mut render = World::new();
        render.insert_resource(main);
        render.init_resource::<Mirror>();
        render.init_resource::<ExtractedAssets<GpuImage>>();
        render.insert_resource(DefaultImageSamplerDescriptor(ImageSamplerDescriptor::default()));
        let extracted = vec![(mesh.id(), Cuboid::default().into())];
        render.insert_resource(ExtractedAssets::<RenderMesh> { extracted, ..default() });
        let mut schedule = Schedule::default();
        schedule.add_systems(follow());
        schedule.run(&mut render);
        render.insert_resource(ExtractedAssets::<RenderMesh>::default());
        Self { render, schedule, cubes, lamps }
    }

    fn scene(&self) -> &Scene {
        &self.render.resource::<Mirror>().scene
    }

    /// How many meshes, instances and lights are edited for a change to the main world.
    fn edits(&mut self, change: impl FnOnce(&mut World)) -> [usize; 3] {
        let scene = self.scene();
        let before = [scene.meshes().revision(), scene.instances().revision(), scene.lights().revision()];
        change(&mut self.render.resource_mut::<MainWorld>());
        self.schedule.run(&mut self.render);
        let scene = self.scene();
        [
            scene.meshes().edited_since(before[0]),
            scene.instances().edited_since(before[1]),
            scene.lights().edited_since(before[2]),
        ]
        .map(|edited| edited.unwrap().len())
    }
}

#[test]
fn the_scene_is_edited_only_where_the_app_was() {
    let mut worlds = Worlds::new();
    let (cube, lamp) = (worlds.cubes[7], worlds.lamps[7]);
    let moved = GlobalTransform::from_xyz(1.0, 2.0, 3.0);
    assert_eq!(worlds.edits(|_| ()), [0, 0, 0]);
    assert_eq!(worlds.edits(|main| _ = main.entity_mut(cube).insert(moved)), [0, 1, 0]);
    assert_eq!(worlds.edits(|main| _ = main.entity_mut(cube).insert(InheritedVisibility::HIDDEN)), [0, 1, 0]);
    assert_eq!(worlds.edits(|main| _ = main.entity_mut(lamp).insert(moved)), [0, 0, 1]);
    assert_eq!(worlds.edits(|main| _ = main.despawn(cube)), [0, 1, 0]);
    assert_eq!(worlds.edits(|_| ()), [0, 0, 0]);
}

#[test]
fn entities_share_a_mesh_which_goes_with_the_last_of_them() {
    let mut worlds = Worlds::new();
    let counts = |scene: &Scene| [scene.meshes().len(), scene.instances().len(), scene.lights().len()];
    assert_eq!(counts(worlds.scene()), [1, COUNT, COUNT]);
    for entity in [worlds.cubes.clone(), worlds.lamps.clone()].concat() {
        worlds.edits(|main| _ = main.despawn(entity));
    }
    assert_eq!(counts(worlds.scene()), [0, 0, 0]);
}
