//! The unlit map: its picture, or else a plain floor with the walls drawn on it.

use glam::{DVec2, UVec2};
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage, Rgba, RgbaImage};

use crate::{Map, MapError, memory};

const FLOOR: [Rgb<u8>; 2] = [Rgb([150; 3]), Rgb([144; 3])];
const WALL: Rgb<u8> = Rgb([28, 28, 34]);
const OUTLINE: Rgb<u8> = Rgb([80, 80, 88]);
const CLOSED_PORTAL: Rgb<u8> = Rgb([140, 72, 20]);
const OPEN_PORTAL: Rgb<u8> = Rgb([110, 170, 200]);

/// Where the pixels of an image that just covers a map lie on it.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub origin: DVec2,
    pub squares_per_pixel: DVec2,
}

impl Placement {
    pub fn new(map: &Map, size: UVec2) -> Self {
        Self { origin: map.origin, squares_per_pixel: map.size / size.as_dvec2() }
    }

    pub fn map_from_pixel(&self, pixel: DVec2) -> DVec2 {
        self.origin + pixel * self.squares_per_pixel
    }
}

pub(crate) fn unlit(map: &Map, size: UVec2) -> Result<RgbImage, MapError> {
    let Some(picture) = &map.picture else { return plan(map, size) };
    let mut picture = picture.decode()?;
    for pixel in picture.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
        pixel.0 = pixel.0.map(|channel| (u16::from(channel) * u16::from(pixel[3]) / 255) as u8);
    }
    let fitted = fitted(picture, size)?;
    let mut image = memory::black_image(size)?;
    for (pixel, &Rgba([red, green, blue, _])) in image.pixels_mut().zip(fitted.pixels()) {
        *pixel = Rgb([red, green, blue]);
    }
    Ok(image)
}

fn fitted(picture: RgbaImage, size: UVec2) -> Result<RgbaImage, MapError> {
    if UVec2::from(picture.dimensions()) == size {
        return Ok(picture);
    }
    let fitted_bytes = size.as_u64vec2().element_product() * size_of::<Rgba<u8>>() as u64;
    // `resize` works through an image of floats, which is too large for a great reduction.
    if picture.width() >= 2 * size.x && picture.height() >= 2 * size.y {
        memory::available(fitted_bytes)?;
        return Ok(imageops::thumbnail(&picture, size.x, size.y));
    }
    let float_bytes = u64::from(picture.width()) * u64::from(size.y) * size_of::<Rgba<f32>>() as u64;
    memory::available(fitted_bytes + float_bytes)?;
    Ok(imageops::resize(&picture, size.x, size.y, FilterType::Triangle))
}

fn plan(map: &Map, size: UVec2) -> Result<RgbImage, MapError> {
    let placement = Placement::new(map, size);
    let mut image = memory::black_image(size)?;
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let square = placement.map_from_pixel(UVec2::new(x, y).as_dvec2() + 0.5).floor();
        *pixel = FLOOR[(square.element_sum() as i64 & 1) as usize];
    }
    let half_width = (0.05 / placement.squares_per_pixel.x).max(0.6);
    let layers = [(&map.outlines, OUTLINE), (&map.portals, CLOSED_PORTAL), (&map.walls, WALL)];
    for (walls, color) in layers {
        for wall in walls {
            let ends = wall.ends.map(|end| (end - placement.origin) / placement.squares_per_pixel);
            stroke(&mut image, ends, half_width, if wall.open { OPEN_PORTAL } else { color });
        }
    }
    Ok(image)
}

/// Draws a smooth line with round ends, visiting only the pixels near it.
fn stroke(image: &mut RgbImage, [a, b]: [DVec2; 2], half_width: f64, color: Rgb<u8>) {
    let along = b - a;
    let radius = half_width + 0.5;
    let pixels = |p: f64, q: f64, limit: u32| {
        (p.min(q) - radius) as u32..((p.max(q) + radius + 1.0) as u32).min(limit)
    };
    for y in pixels(a.y, b.y, image.height()) {
        let row = f64::from(y) + 0.5;
        let x_at = |height: f64| a.x + along.x * ((height - a.y) / along.y).clamp(0.0, 1.0);
        let (left, right) =
            if along.y == 0.0 { (a.x, b.x) } else { (x_at(row - radius), x_at(row + radius)) };
        for x in pixels(left, right, image.width()) {
            let offset = DVec2::new(f64::from(x) + 0.5, row) - a;
            let fraction =
                (offset.dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            let cover = (radius - offset.distance(along * fraction)).clamp(0.0, 1.0);
            for (channel, ink) in image[(x, y)].0.iter_mut().zip(color.0) {
                *channel = (f64::from(*channel) * (1.0 - cover) + f64::from(ink) * cover).round() as u8;
            }
        }
    }
}
