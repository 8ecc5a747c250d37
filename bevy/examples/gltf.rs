//! Walk through any glTF file: `cargo run --release --example gltf -- level.glb`.

#[path = "common/controls.rs"]
mod controls;
#[path = "common/level.rs"]
mod level;

use std::f32::consts::PI;
use std::path::PathBuf;

use bevy::camera::Exposure;
use bevy::camera::primitives::Aabb;
use bevy::light::WithLight;
use bevy::prelude::*;
use bevy_lampgrid::{Lampgrid, LampgridPlugin};

use crate::level::Level;

/// The exposure is guessed from the light at this distance from a lamp, in metres.
const LAMP_DISTANCE: f32 = 2.0;
/// The lux that EV100 0 is meant for.
const LUX_AT_EV_0: f32 = 2.5;

fn main() -> AppExit {
    let file = std::env::args_os().nth(1).map(PathBuf::from).ok_or_else(|| "usage: gltf FILE".into());
    let (assets, name) = match file.and_then(|file| level::locate(&file)) {
        Ok(located) => located,
        Err(error) => {
            eprintln!("error: {error}");
            return AppExit::error();
        }
    };
    let mut app = App::new();
    app.add_plugins((DefaultPlugins.set(assets), LampgridPlugin, controls::plugin))
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, move |world: &mut World| {
            world.insert_resource(Level::load(world, name.clone()))
        })
        .add_systems(Update, spawn.run_if(resource_exists::<Level>))
        // Once the level's transforms and bounds are known.
        .add_systems(Last, look.run_if(resource_removed::<Level>))
        .run()
}

fn spawn(world: &mut World) {
    if world.resource::<Level>().loaded(world).is_some()
        && let Some(level) = world.remove_resource::<Level>()
        && let Err(error) = level::spawn(world, &level)
    {
        eprintln!("error: {error}");
        world.write_message(AppExit::error());
    }
}

/// From the file's first camera, or else at all of it. A file with no light gets a sun.
fn look(
    mut commands: Commands,
    cameras: Query<(Entity, &Camera, &GlobalTransform)>,
    meshes: Query<(&Aabb, &GlobalTransform), With<Mesh3d>>,
    lights: Query<AnyOf<(&PointLight, &SpotLight, &DirectionalLight)>, WithLight>,
) {
    let lux_of_lamp = |lumens: f32| lumens / (4.0 * PI * LAMP_DISTANCE * LAMP_DISTANCE);
    let mut lux: Vec<f32> = (lights.iter())
        .filter_map(|(point, spot, sun)| {
            let lumens = point.map(|light| light.intensity).or(spot.map(|light| light.intensity));
            lumens.map(lux_of_lamp).or(sun.map(|light| light.illuminance))
        })
        .filter(|&lux| lux > 0.0)
        .collect();
    if lux.is_empty() {
        let sun = DirectionalLight::default();
        lux.push(sun.illuminance);
        commands.spawn((sun, Transform::from_xyz(1.0, 2.0, 1.5).looking_at(Vec3::ZERO, Vec3::Y)));
    }
    lux.sort_by(f32::total_cmp);
    let median_lux = lux[lux.len() / 2];
    commands.insert_resource(GlobalAmbientLight { brightness: 0.005 * median_lux, ..default() });

    let lit = (Lampgrid::default(), Exposure { ev100: (median_lux / LUX_AT_EV_0).log2().round() });
    if let Some((camera, _, placed)) = cameras.iter().find(|(_, camera, _)| camera.is_active) {
        commands.entity(camera).remove::<ChildOf>().insert((lit, placed.compute_transform()));
        return;
    }
    let corners = meshes
        .iter()
        .flat_map(|(aabb, placed)| [aabb.min(), aabb.max()].map(|at| placed.transform_point(at.into())));
    let (min, max) = corners
        .map(|at| (at, at))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or((-Vec3::ONE, Vec3::ONE));
    let middle = min.midpoint(max);
    let eye = middle + min.distance(max) * Vec3::new(0.5, 0.5, 0.9);
    commands.spawn((Camera3d::default(), lit, Transform::from_translation(eye).looking_at(middle, Vec3::Y)));
}
