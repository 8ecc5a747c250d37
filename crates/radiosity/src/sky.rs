//! The sky without its suns, as directional lights.

use glam::{DVec3, Vec3};
use lampgrid_scene::{Light, Scene, SkyImage};

/// Patches share their rays out among their lights, so more would not be sampled better.
pub const SKY_LIGHTS: usize = SkyImage::DIRECTION_COUNTS[0] as usize;

pub fn sky_lights(scene: &Scene) -> [Option<Light>; SKY_LIGHTS] {
    let Some(sky) = scene.sky() else { return [None; SKY_LIGHTS] };
    let directions = sky.image.directions(SKY_LIGHTS as u32);
    let all_weights: Vec3 = directions.iter().map(|direction| direction.weight).sum();
    let lux_a_weight = sky.irradiance(Vec3::ZERO) / all_weights.max(Vec3::splat(1e-6));
    std::array::from_fn(|index| {
        let lux = directions[index].weight * lux_a_weight;
        let peak = lux.max_element();
        let mut light =
            Light::directional(-(sky.rotation * directions[index].towards), peak).with_color(lux / peak);
        // A light's position seeds the points at which it is sampled.
        light.position = DVec3::X * index as f64;
        (peak > 0.0).then_some(light)
    })
}
