//! The town's air: a moonlit sky with clouds, and mist.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles, vec3};
use lampgrid_scene::{Fog, Light, Scene, Sky, SkyImage};

use crate::Result;

const SKY_WIDTH: usize = 2048;
const TO_MOON: Vec3 = vec3(-0.9, 0.1, -0.42);
/// In radians.
const MOON_RADIUS: f32 = 0.018;
/// Luminances in cd/m².
const MOON: Vec3 = vec3(2.6, 2.7, 2.9);
const MOON_LUX: f32 = 0.9;
const MOONLIGHT: Vec3 = vec3(0.45, 0.6, 1.0);
const ZENITH: Vec3 = vec3(0.014, 0.026, 0.08);
const HORIZON: Vec3 = vec3(0.07, 0.075, 0.17);
const HALO: Vec3 = vec3(0.22, 0.27, 0.4);
const CLOUD: Vec3 = vec3(0.05, 0.045, 0.075);

fn smooth_step(low: f32, high: f32, value: f32) -> f32 {
    let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// From 0 to 1, with a random height at each whole coordinate.
fn hills(at: Vec2) -> f32 {
    let corner = at.floor().as_ivec2();
    let height =
        |x: i32, y: i32| fastrand::Rng::with_seed(u64::from(x as u32) << 32 | u64::from(y as u32)).f32();
    let within = (at - at.floor()).map(|share| smooth_step(0.0, 1.0, share));
    let in_row = |y: i32| height(corner.x, y).lerp(height(corner.x + 1, y), within.x);
    in_row(corner.y).lerp(in_row(corner.y + 1), within.y)
}

fn luminance(direction: Vec3) -> Vec3 {
    let height = direction.y.abs();
    let clear = ZENITH.lerp(HORIZON, (-7.0 * height).exp());
    if direction.y < 0.0 {
        return clear;
    }
    let from_moon = direction.distance(TO_MOON.normalize());
    let halo = HALO * (-9.0 * from_moon).exp();
    let overhead = 2.0 * direction.xz() / (height + 0.1);
    let billows: f32 = [1.0, 2.1, 4.3, 8.9].into_iter().map(|scale| hills(scale * overhead) / scale).sum();
    let cover = smooth_step(0.85, 1.25, billows) * smooth_step(0.0, 0.08, height);
    let moon = MOON * smooth_step(MOON_RADIUS, 0.7 * MOON_RADIUS, from_moon);
    (clear + halo).lerp(CLOUD + 2.0 * halo, cover) + moon
}

pub fn sky() -> Result<Sky> {
    Ok(Sky::new(SkyImage::from_fn(SKY_WIDTH, luminance)?))
}

/// The moon in the image is only bright enough to look white. A hard light, which is quick, gives its shadows.
pub fn add_to(scene: &mut Scene, sky: Option<Sky>) -> Result<()> {
    scene.add_light(Light::directional(-TO_MOON, MOON_LUX).with_color(MOONLIGHT))?;
    scene.set_sky(sky)?;
    let mut mist = Fog::even(0.012);
    mist.range = 120.0;
    mist.falloff_height = Some(6.0);
    mist.anisotropy = 0.2;
    scene.set_fog(Some(mist))
}
