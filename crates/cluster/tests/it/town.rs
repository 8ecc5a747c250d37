//! The lights of the benchmark town: 16 to a block of 24 m, in rooms, on street poles and on walls.

use lampgrid_cluster::Light;
use lampgrid_cluster::glam::{DVec3, Vec3, dvec3};

pub fn town_lights(count: usize) -> Vec<Light> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut between = |low: f64, high: f64| low + (high - low) * random.f64();
    let side = (count.div_ceil(16) as f64).sqrt().ceil() as usize;
    let place = |block: usize| 24.0 * (block as f64 - (side - 1) as f64 / 2.0);
    (0..count)
        .map(|n| {
            let center = dvec3(place(n / 16 % side), 0.0, place(n / 16 / side));
            let turned = |at: DVec3| center + (0..n % 4).fold(at, |at, _| dvec3(at.z, at.y, -at.x));
            let position = match n % 16 {
                slot @ 0..4 => {
                    let x = if slot % 2 == 1 { between(-3.5, -0.5) } else { between(2.6, 3.8) };
                    center + dvec3(x, 1.9 + 3.0 * (slot / 2) as f64, between(-3.0, 3.0))
                }
                4..8 => {
                    let position = turned(dvec3(between(-8.0, 8.0), 5.0, 10.0));
                    let candela = between(120.0, 200.0) as f32;
                    let outer = between(0.8, 1.1) as f32;
                    return Light::spot(position, Vec3::NEG_Y, candela, 0.5, outer).with_range(10.0);
                }
                8..12 => turned(dvec3(between(-4.5, 4.5), between(0.9, 1.9), between(5.7, 6.1))),
                _ => turned(dvec3(between(-4.5, 4.5), between(0.9, 1.9), between(9.3, 9.9))),
            };
            Light::point(position, between(20.0, 60.0) as f32).with_range(between(6.0, 9.0) as f32)
        })
        .collect()
}
