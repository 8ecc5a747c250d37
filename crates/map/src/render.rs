use glam::{DVec2, DVec3, UVec2, Vec3};
use image::{RgbImage, imageops};
use lampgrid_cluster::{Capacity, ClusterError, Clusters, Grid, Light, Plane};
use lampgrid_reach::Slot;
use lampgrid_scene::{linear_from_srgb, srgb_from_linear};
use lampgrid_walls::{View, Visibility};
use rayon::prelude::*;

use crate::canvas::{self, Placement};
use crate::{Lamp, Map, MapError, WallShadows, memory};

/// Light is sampled this many times each way in a pixel, to smooth the edges of shadows.
const SAMPLES: u32 = 2;
/// The image is lit in bands of this many rows, so that the mask stays small.
const BAND_ROWS: u32 = 8;
/// Cells of the grid along the map's longer side.
const CELLS: f64 = 128.0;
const DEFAULT_SIDE: f64 = 2048.0;

/// How a [`Map`] is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RenderOptions {
    /// Width and height in pixels. The map keeps its shape, and is centred on black. By default it has
    /// the size at which it was exported, reduced to at most 2,048 each way.
    pub size: Option<[u32; 2]>,
    /// Whatever this observer has no line of sight to is black.
    pub observer: Option<View>,
    /// White ambient light of this level, in place of the map's. With it, a picture whose lighting is
    /// baked is lit again.
    pub ambient: Option<f32>,
}

impl RenderOptions {
    /// The greatest width or height of an image.
    pub const MAX_SIDE: u32 = 16_384;
}

impl Map {
    /// Draws the map, in sRGB, lit by its ambient light and its lamps.
    ///
    /// A picture whose lighting is baked is not lit a second time.
    pub fn render(&self, options: &RenderOptions) -> Result<RgbImage, MapError> {
        let corners = self.corners()?;
        let (frame, size) = self.sizes(options.size)?;
        let (ambient, lamps) = match options.ambient {
            Some(level) if level.is_finite() && level >= 0.0 => (Vec3::splat(level), &self.lamps[..]),
            Some(_) => return Err(MapError::Ambient),
            None if self.baked_lighting && self.picture.is_some() => (Vec3::ONE, &[][..]),
            None => (self.ambient, &self.lamps[..]),
        };
        let walls = self.blockers()?;
        let in_view = options.observer.map(|view| walls.visibility(view)).transpose()?;

        let lights: Vec<Light> = lamps.iter().filter(|lamp| lamp.range as f32 != 0.0).map(light).collect();
        let grid = Grid::covering(
            Plane::XY,
            corners.map(|corner| corner.extend(0.0)),
            self.size.max_element() / CELLS,
        );
        let clusters = Clusters::assign(&grid.map_err(ClusterError::from)?, &lights, Capacity::UNLIMITED)?;
        let shader = Shader {
            shadows: WallShadows::new(&walls, &clusters)?,
            clusters: &clusters,
            placement: Placement::new(self, size),
            width: size.x,
            linear: std::array::from_fn(|level| linear_from_srgb(level as f32 / 255.0)),
            ambient,
            in_view,
        };

        let mut image = canvas::unlit(self, size)?;
        let bands = image.par_chunks_mut((3 * size.x * BAND_ROWS) as usize).enumerate();
        bands.try_for_each(|(band, bytes)| shader.light(band as u32 * BAND_ROWS, bytes))?;
        if frame == size {
            return Ok(image);
        }
        let mut framed = memory::black_image(frame)?;
        let margin = (frame - size) / 2;
        imageops::replace(&mut framed, &image, margin.x.into(), margin.y.into());
        Ok(framed)
    }

    /// The size of the image, and that of the map within it.
    fn sizes(&self, asked: Option<[u32; 2]>) -> Result<(UVec2, UVec2), MapError> {
        let scaled = |scale: f64| (self.size * scale).round().as_uvec2().max(UVec2::ONE);
        match asked.map(UVec2::from) {
            Some(frame) if frame.min_element() == 0 || frame.max_element() > RenderOptions::MAX_SIDE => {
                Err(MapError::ImageSize(frame.x, frame.y))
            }
            Some(frame) => Ok((frame, scaled((frame.as_dvec2() / self.size).min_element()).min(frame))),
            None => {
                let size = scaled(self.pixels_per_square.min(DEFAULT_SIDE / self.size.max_element()));
                Ok((size, size))
            }
        }
    }
}

fn light(lamp: &Lamp) -> Light {
    Light::point(lamp.position.extend(0.0), lamp.intensity)
        .with_color(lamp.color)
        .with_range(lamp.range as f32)
        .with_shadow(lamp.casts_shadow)
}

struct Shader<'a> {
    clusters: &'a Clusters,
    shadows: WallShadows<'a>,
    placement: Placement,
    width: u32,
    linear: [f32; 256],
    ambient: Vec3,
    in_view: Option<Visibility>,
}

impl Shader<'_> {
    /// Lights whole rows of RGB pixels, the first of which is row `top`.
    fn light(&self, top: u32, bytes: &mut [u8]) -> Result<(), MapError> {
        let (pixels, _) = bytes.as_chunks_mut::<3>();
        let across = self.width * SAMPLES;
        let down = pixels.len() as u32 / self.width * SAMPLES;
        let position = |sample: u32| {
            let sample = DVec2::new((sample % across).into(), (sample / across + top * SAMPLES).into());
            self.placement.map_from_pixel((sample + 0.5) / f64::from(SAMPLES)).extend(0.0)
        };
        let positions: Vec<DVec3> = (0..across * down).map(position).collect();
        let mask = self.shadows.mask(across, down, &positions)?;

        let received = |x: u32, y: u32| {
            let position = positions[(y * across + x) as usize];
            if self.in_view.as_ref().is_some_and(|in_view| !in_view.contains(position.truncate())) {
                return Vec3::ZERO;
            }
            let reaching =
                (0..).zip(self.clusters.at(position)).filter(|&(slot, _)| mask.get(x, y, Slot(slot)) > 0.0);
            reaching.fold(self.ambient, |sum, (_, id)| {
                sum + glow(&self.clusters.lights()[id.0 as usize], position)
            })
        };
        for (index, pixel) in (0..).zip(pixels) {
            let x = index % self.width * SAMPLES;
            let y = index / self.width * SAMPLES;
            let sum: Vec3 = (0..SAMPLES * SAMPLES).map(|n| received(x + n % SAMPLES, y + n / SAMPLES)).sum();
            for (channel, light) in pixel.iter_mut().zip((sum / (SAMPLES * SAMPLES) as f32).to_array()) {
                let lit = (self.linear[usize::from(*channel)] * light).min(1.0);
                *channel = (srgb_from_linear(lit) * 255.0).round() as u8;
            }
        }
        Ok(())
    }
}

/// A map's lamps have no physical unit: each fades smoothly from its full colour to nothing.
fn glow(light: &Light, position: DVec3) -> Vec3 {
    let fraction = light.position.distance(position) as f32 / light.range.unwrap_or(f32::INFINITY);
    light.color * (light.intensity * (1.0 - fraction * fraction).max(0.0).powi(2))
}
