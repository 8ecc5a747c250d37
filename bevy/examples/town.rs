//! A town at night to walk through, in which each of 576 lights casts a shadow.

#[path = "common/controls.rs"]
mod controls;

use std::f32::consts::FRAC_PI_2;

use bevy::camera::Exposure;
use bevy::prelude::*;
use bevy_lampgrid::{Lampgrid, LampgridPlugin};

const BLOCKS_A_SIDE: i32 = 12;
/// From one street to the next, in metres.
const BLOCK: f32 = 16.0;
const HOUSE: f32 = 8.0;
const WALL: f32 = 0.25;
const PILLARS_A_WALL: i32 = 5;

/// It drives round its block.
#[derive(Component)]
struct Cart {
    lead: f32,
}

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, LampgridPlugin, controls::plugin))
        .insert_resource(ClearColor(Color::srgb(0.01, 0.015, 0.04)))
        .insert_resource(GlobalAmbientLight {
            color: Color::srgb(0.6, 0.7, 1.0),
            brightness: 0.4,
            ..default()
        })
        .add_systems(Startup, build)
        .add_systems(Update, drive)
        .run()
}

fn build(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let eye = Transform::from_xyz(7.0, 1.7, 11.0).looking_at(Vec3::new(5.0, 1.5, -8.0), Vec3::Y);
    commands.spawn((Camera3d::default(), Lampgrid::default(), Exposure { ev100: 3.0 }, eye));

    let cube = meshes.add(Cuboid::default());
    let mut matt =
        |base_color| materials.add(StandardMaterial { base_color, perceptual_roughness: 0.8, ..default() });
    let [paving, plaster, wood] =
        [Color::srgb(0.5, 0.5, 0.5), Color::srgb(0.85, 0.8, 0.7), Color::srgb(0.4, 0.25, 0.15)]
            .map(&mut matt);
    let solid = |material: &Handle<StandardMaterial>, middle: Vec3, size: Vec3| {
        (
            Mesh3d(cube.clone()),
            MeshMaterial3d(material.clone()),
            Transform::from_translation(middle).with_scale(size),
        )
    };
    let span = (BLOCKS_A_SIDE + 2) as f32 * BLOCK;
    commands.spawn(solid(&paving, Vec3::new(0.0, -0.5, 0.0), Vec3::new(span, 1.0, span)));

    let glow = materials.add(StandardMaterial { emissive: LinearRgba::rgb(8.0, 6.0, 3.0), ..default() });
    let bulb = (Mesh3d(meshes.add(Sphere::new(0.12))), MeshMaterial3d(glow));
    let lamp = |color, intensity| PointLight { color, intensity, range: 14.0, radius: 0.12, ..default() };
    let warm = Color::srgb(1.0, 0.85, 0.6);

    for index in 0..BLOCKS_A_SIDE * BLOCKS_A_SIDE {
        let place =
            (IVec2::new(index % BLOCKS_A_SIDE, index / BLOCKS_A_SIDE) - BLOCKS_A_SIDE / 2).as_vec2() * BLOCK;
        let tint = Color::hsl((index * 67 % 360) as f32, 0.8, 0.7);
        commands.spawn((Transform::from_xyz(place.x, 0.0, place.y), Visibility::default())).with_children(
            |block| {
                for side in 0..4 {
                    let turned = Transform::from_rotation(Quat::from_rotation_y(side as f32 * FRAC_PI_2));
                    block.spawn((turned, Visibility::default())).with_children(|wall| {
                        let out = 0.5 * HOUSE;
                        wall.spawn(solid(&plaster, Vec3::new(0.0, 0.4, out), Vec3::new(HOUSE, 0.8, WALL)));
                        wall.spawn(solid(&plaster, Vec3::new(0.0, 3.2, out), Vec3::new(HOUSE, 1.6, WALL)));
                        for pillar in 0..PILLARS_A_WALL {
                            let along = HOUSE * pillar as f32 / PILLARS_A_WALL as f32 - out;
                            wall.spawn(solid(&plaster, Vec3::new(along, 2.0, out), Vec3::new(0.6, 4.0, 0.6)));
                        }
                    });
                }
                block.spawn(solid(&wood, Vec3::new(0.0, 4.1, 0.0), Vec3::new(HOUSE + 1.0, 0.2, HOUSE + 1.0)));
                block.spawn((lamp(tint, 12_000.0), bulb.clone(), Transform::from_xyz(1.0, 2.4, 0.5)));

                for corner in [Vec3::new(5.5, 0.0, -5.5), Vec3::new(-5.5, 0.0, 5.5)] {
                    block.spawn(solid(&wood, corner.with_y(1.6), Vec3::new(0.1, 3.2, 0.1)));
                    block.spawn((
                        lamp(warm, 2_500.0),
                        bulb.clone(),
                        Transform::from_translation(corner.with_y(3.5)),
                    ));
                }

                let beam = SpotLight {
                    intensity: 15_000.0,
                    range: 16.0,
                    radius: 0.05,
                    outer_angle: 0.6,
                    ..default()
                };
                block.spawn((
                    Cart { lead: index as f32 },
                    Transform::default(),
                    Visibility::default(),
                    children![
                        solid(&wood, Vec3::new(0.0, 0.5, 0.0), Vec3::new(0.8, 0.6, 1.4)),
                        (beam, Transform::from_xyz(0.0, 0.7, -0.8)),
                    ],
                ));
            },
        );
    }
}

fn drive(time: Res<Time>, mut carts: Query<(&Cart, &mut Transform)>) {
    const RADIANS_A_SECOND: f32 = 0.2;
    const RADIUS: f32 = 6.8;
    for (cart, mut placed) in &mut carts {
        placed.rotation = Quat::from_rotation_y(cart.lead + RADIANS_A_SECOND * time.elapsed_secs());
        placed.translation = placed.rotation * Vec3::X * RADIUS;
    }
}
