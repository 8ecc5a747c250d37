//! Keys and the mouse, for a camera with `Lampgrid`.

use bevy::camera::Exposure;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use bevy_lampgrid::{Fog, Lampgrid, Quality, Shadows};

const HELP: &str = "drag to look; W A S D, Q and E move, and Shift hurries; 1 shadows, 2 fast, 3 bounce, 4 fog; - = exposure";
const METRES_A_SECOND: f32 = 4.0;
const HURRY: f32 = 5.0;
const RADIANS_A_PIXEL: f32 = 0.004;
const STEEPEST: f32 = 1.5;
const FOG_DENSITY: f32 = 0.03;

pub fn plugin(app: &mut App) {
    println!("{HELP}");
    app.add_systems(Update, (walk, switch));
}

fn walk(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    motion: Res<AccumulatedMouseMotion>,
    mut camera: Single<&mut Transform, With<Lampgrid>>,
) {
    if buttons.pressed(MouseButton::Left) {
        let (yaw, pitch, _) = camera.rotation.to_euler(EulerRot::YXZ);
        let turn = RADIANS_A_PIXEL * motion.delta;
        camera.rotation =
            Quat::from_euler(EulerRot::YXZ, yaw - turn.x, (pitch - turn.y).clamp(-STEEPEST, STEEPEST), 0.0);
    }
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let ahead = camera.forward().with_y(0.0).normalize_or_zero();
    let way = ahead * axis(KeyCode::KeyS, KeyCode::KeyW)
        + ahead.cross(Vec3::Y) * axis(KeyCode::KeyA, KeyCode::KeyD)
        + Vec3::Y * axis(KeyCode::KeyQ, KeyCode::KeyE);
    let speed = METRES_A_SECOND * if keys.pressed(KeyCode::ShiftLeft) { HURRY } else { 1.0 };
    camera.translation += way * speed * time.delta_secs();
}

fn switch(keys: Res<ButtonInput<KeyCode>>, camera: Single<(&mut Lampgrid, &mut Exposure)>) {
    let (mut options, mut exposure) = camera.into_inner();
    for key in keys.get_just_pressed() {
        match key {
            KeyCode::Digit1 => {
                options.shadows = match options.shadows {
                    Shadows::Hard => Shadows::Soft,
                    Shadows::Soft => Shadows::Off,
                    _ => Shadows::Hard,
                }
            }
            KeyCode::Digit2 => {
                options.quality =
                    if options.quality == Quality::Fast { Quality::Exact } else { Quality::Fast }
            }
            KeyCode::Digit3 => options.bounce = !options.bounce,
            KeyCode::Digit4 => options.fog = options.fog.xor(Some(Fog::even(FOG_DENSITY))),
            KeyCode::Minus => exposure.ev100 += 1.0,
            KeyCode::Equal => exposure.ev100 -= 1.0,
            _ => continue,
        }
        println!("{:?} at {} EV", *options, exposure.ev100);
    }
}
