//! Takes small, strong sources out of an image.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use crate::Panorama;

/// Each costs a shadow test in every pixel.
const MOST_SUNS: usize = 3;
/// The brightest spots that are tried.
const CANDIDATES: usize = 6;
/// A sun has at least this share of the whole sky's light.
const LEAST_SHARE: f32 = 0.1;
/// It lies within this angle of its brightest texel.
const REACH: f32 = 2.0 * PI / 180.0;
/// What is dimmer than this share of that texel is its halo, and stays in the image.
const HALO: f32 = 0.005;
/// A spot is this many times as bright as the mean.
const SPOT_CONTRAST: f32 = 30.0;
/// A sky is spotty if those give this share of its light.
const SPOTTY_SHARE: f32 = 0.25;

/// A small part of a sky that is bright enough to be a light of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sun {
    /// The unit vector to it.
    pub towards: Vec3,
    /// On a surface that faces it.
    pub lux: Vec3,
    /// In radians, of an even disc that is as spread out.
    pub radius: f32,
}

/// What one texel gives to a sun.
struct Part {
    index: usize,
    towards: Vec3,
    solid_angle: f32,
    excess: Vec3,
}

impl Part {
    fn lux(&self) -> Vec3 {
        self.excess * self.solid_angle
    }
}

fn parts_around(image: &Panorama, peak: usize) -> Vec<Part> {
    let peak_row = peak / image.width;
    let center = image.direction(peak % image.width, peak_row);
    let floor = HALO * image.texels[peak].element_sum();
    let rows = (REACH / PI * image.height as f32).ceil() as usize;
    let first = peak_row.saturating_sub(rows) * image.width;
    let end = (peak_row + rows + 1).min(image.height) * image.width;
    let part = |index: usize| {
        let texel = image.texels[index];
        let row = index / image.width;
        let towards = image.direction(index % image.width, row);
        (texel.element_sum() > floor && towards.distance(center) <= REACH).then(|| Part {
            index,
            towards,
            solid_angle: image.solid_angle(row),
            excess: texel * (1.0 - floor / texel.element_sum()),
        })
    };
    (first..end).filter_map(part).collect()
}

fn sun_of(parts: &[Part]) -> Sun {
    let lux: Vec3 = parts.iter().map(Part::lux).sum();
    let share = |part: &Part| part.lux().element_sum() / lux.element_sum();
    let towards = parts.iter().map(|part| part.towards * share(part)).sum::<Vec3>().normalize_or(Vec3::Y);
    // The mean square distance from the centre of a square is a sixth of its area, and of a disc half its radius².
    let spread = |part: &Part| part.towards.distance_squared(towards) + part.solid_angle / 6.0;
    let variance: f32 = parts.iter().map(|part| share(part) * spread(part)).sum();
    Sun { towards, lux, radius: (2.0 * variance).sqrt() }
}

/// Leaves the rest in `image`.
pub(crate) fn extract(image: &mut Panorama) -> Vec<Sun> {
    let least_lux = LEAST_SHARE * image.total().element_sum();
    let least_peak = least_lux / (TAU * (1.0 - REACH.cos()));
    let brightness = |image: &Panorama, index: usize| image.texels[index].element_sum();
    let mut bright: Vec<usize> =
        (0..image.texels.len()).filter(|&index| brightness(image, index) > least_peak).collect();
    bright.sort_by(|&a, &b| brightness(image, b).total_cmp(&brightness(image, a)));
    let mut suns = Vec::new();
    for _ in 0..CANDIDATES {
        let Some(&peak) = bright.first().filter(|_| suns.len() < MOST_SUNS) else { break };
        let parts = parts_around(image, peak);
        bright.retain(|index| parts.binary_search_by_key(index, |part| part.index).is_err());
        let sun = sun_of(&parts);
        if sun.lux.element_sum() > least_lux {
            parts.iter().for_each(|part| image.texels[part.index] -= part.excess);
            suns.push(sun);
        }
    }
    suns
}

pub(crate) fn is_spotty(image: &Panorama) -> bool {
    let total = image.total().element_sum();
    let least = SPOT_CONTRAST * total / (2.0 * TAU);
    let spots =
        image.texels.iter().map(|texel| texel.element_sum()).enumerate().filter(|&(_, it)| it > least);
    spots.map(|(index, it)| it * image.solid_angle(index / image.width)).sum::<f32>() > SPOTTY_SHARE * total
}
