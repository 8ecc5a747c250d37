//! Surfaces that must stay free of shadow.

use bevy::light::NotShadowReceiver;
use bevy::prelude::*;
use bevy_lampgrid::{Lampgrid, Shadows};

use crate::stage::{LAMP, LUMENS, Picture, SHADE, Stage, at, matt};

fn assert_as_without_shadows(stage: &mut Stage, shadowed: &Picture, what: &str) {
    stage.insert(stage.camera, Lampgrid::default().with_shadows(Shadows::Off));
    let difference = shadowed.difference(&stage.settled());
    assert!(difference < 0.002, "{what} differs by {difference}; see {}", shadowed.keep(what));
    stage.insert(stage.camera, Lampgrid::default());
}

/// So many that lampgrid drops the hidden ones from the pixels' lists.
#[test]
fn a_not_shadow_receiver_gets_every_one_of_many_hidden_lights() {
    const LAMPS: usize = 120;
    let mut stage = Stage::with_plugin();
    for index in 0..LAMPS {
        let lamp = PointLight { intensity: LUMENS / LAMPS as f32, ..default() };
        stage.spawn((lamp, at(LAMP + 0.002 * index as f32 * Vec3::Z)));
    }
    let aimed = at(LAMP).looking_at(SHADE, Vec3::Y);
    stage.spawn((SpotLight { intensity: LUMENS, ..default() }, aimed));
    stage.spawn((RectLight { intensity: LUMENS / 8.0, width: 0.2, height: 0.1, ..default() }, aimed));
    stage.spawn((DirectionalLight { illuminance: 500.0, ..default() }, aimed));
    let wall = stage.solid(Cuboid::new(0.1, 12.0, 30.0), matt(Color::BLACK), Vec3::ZERO);
    stage.insert(wall, NotShadowReceiver);
    stage.next().assert_dark(SHADE, "behind a wall");
    stage.insert(stage.floor, NotShadowReceiver);
    let picture = stage.settled();
    assert_as_without_shadows(&mut stage, &picture, "not a receiver of many lights");
}

/// Bevy's G-buffer has only the shading normal, along which shadow rays must then start.
#[test]
fn a_floor_does_not_shadow_itself_whatever_its_normals_or_its_distance() {
    let mut stage = Stage::with_plugin();
    let lamp = stage.lamp();
    let floor = Plane3d::new(Vec3::Y, Vec2::splat(20.0)).mesh().build();
    let leaning = vec![Vec3::new(-0.8, 0.4, 0.4).normalize(); floor.count_vertices()];
    let floor = stage.add(floor.with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, leaning));
    stage.insert(stage.floor, Mesh3d(floor));
    let eye = at(Vec3::new(3.0, 1.0, 9.0)).looking_at(Vec3::ZERO, Vec3::Y);
    stage.insert(stage.camera, eye);

    let all = stage.spawn((Transform::default(), Visibility::Visible));
    for entity in [lamp, stage.floor, stage.camera] {
        stage.insert(entity, ChildOf(all));
    }
    let turned = Quat::from_euler(EulerRot::XYZ, 0.3, 0.5, 0.7);
    for (what, metres) in [("leaning normals", 0.0), ("far from the origin", 2000.0)] {
        stage.insert(all, at(Vec3::splat(metres)).with_rotation(turned));
        let picture = stage.settled();
        assert_as_without_shadows(&mut stage, &picture, what);
    }
}
