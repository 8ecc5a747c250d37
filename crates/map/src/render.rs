use glam::{DVec2, DVec3, UVec2, Vec3};
use image::{ImageBuffer, Pixel, Rgb, RgbImage, imageops};
use lampgrid_cluster::{Capacity, ClusterError, Clusters, Grid, Light, Plane};
use lampgrid_reach::Slot;
use lampgrid_scene::{linear_from_srgb, srgb_from_linear};
use lampgrid_walls::{View, Visibility, Walls};
use rayon::prelude::*;

use crate::canvas::{self, Placement};
use crate::obstacles::{Obstacles, Outlines};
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
    /// A picture whose lighting is baked is not lit a second time. An outlined object is itself seen and lit.
    pub fn render(&self, options: &RenderOptions) -> Result<RgbImage, MapError> {
        self.corners()?;
        let (frame, size) = self.sizes(options.size)?;
        let (ambient, lamps) = self.lighting(options.ambient)?;
        let walls = Obstacles::new(self, Outlines::Objects)?.walls;
        let in_view = options.observer.map(|view| walls.visibility(view)).transpose()?;
        let mut image = canvas::unlit(self, size)?;
        self.light(&mut image, &walls, ambient, lamps, in_view)?;
        framed(image, frame, Rgb([0; 3]))
    }

    /// The ambient light and the lamps that are still to be added to the picture.
    pub(crate) fn lighting(&self, ambient: Option<f32>) -> Result<(Vec3, &[Lamp]), MapError> {
        Ok(match ambient {
            Some(level) if level.is_finite() && level >= 0.0 => (Vec3::splat(level), &self.lamps),
            Some(_) => return Err(MapError::Ambient),
            None if self.baked_lighting && self.picture.is_some() => (Vec3::ONE, &[]),
            None => (self.ambient, &self.lamps),
        })
    }

    /// Lights an image that just covers the map.
    pub(crate) fn light(
        &self,
        image: &mut RgbImage,
        walls: &Walls,
        ambient: Vec3,
        lamps: &[Lamp],
        in_view: Option<Visibility>,
    ) -> Result<(), MapError> {
        let size = UVec2::from(image.dimensions());
        let lamps: Vec<Lamp> = lamps.iter().filter(|lamp| lamp.range as f32 != 0.0).copied().collect();
        let lights: Vec<Light> = lamps.iter().map(light).collect();
        let corners = self.corners()?.map(|corner| corner.extend(0.0));
        let grid = Grid::covering(Plane::XY, corners, self.size.max_element() / CELLS);
        let clusters = Clusters::assign(&grid.map_err(ClusterError::from)?, &lights, Capacity::UNLIMITED)?;
        let shader = Shader {
            shadows: WallShadows::new(walls, &clusters)?,
            clusters: &clusters,
            lamps: &lamps,
            placement: Placement::new(self, size),
            width: size.x,
            linear: linear_levels(),
            ambient,
            in_view,
        };
        let bands = image.par_chunks_mut((3 * size.x * BAND_ROWS) as usize).enumerate();
        bands.try_for_each(|(band, bytes)| shader.light(band as u32 * BAND_ROWS, bytes))
    }

    /// The size of the image, and that of the map within it.
    pub(crate) fn sizes(&self, asked: Option<[u32; 2]>) -> Result<(UVec2, UVec2), MapError> {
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

/// What each sRGB byte stands for.
pub(crate) fn linear_levels() -> [f32; 256] {
    std::array::from_fn(|level| linear_from_srgb(level as f32 / 255.0))
}

pub(crate) fn srgb_byte(linear: f32) -> u8 {
    (srgb_from_linear(linear.min(1.0)) * 255.0).round() as u8
}

/// The image in the middle of one of the size `frame`.
pub(crate) fn framed<P: Pixel<Subpixel = u8>>(
    image: ImageBuffer<P, Vec<u8>>,
    frame: UVec2,
    border: P,
) -> Result<ImageBuffer<P, Vec<u8>>, MapError> {
    let size = UVec2::from(image.dimensions());
    if frame == size {
        return Ok(image);
    }
    let mut framed = memory::filled_image(frame, border)?;
    let margin = (frame - size) / 2;
    imageops::replace(&mut framed, &image, margin.x.into(), margin.y.into());
    Ok(framed)
}

fn light(lamp: &Lamp) -> Light {
    Light::point(lamp.position.extend(0.0), lamp.intensity)
        .with_color(lamp.color)
        .with_range(lamp.range as f32)
        .with_shadow(lamp.casts_shadow)
}

struct Shader<'a> {
    clusters: &'a Clusters,
    /// By id.
    lamps: &'a [Lamp],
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
                let lamp = &self.lamps[id.0 as usize];
                sum + lamp.glow().at(lamp.position.distance(position.truncate()), lamp.range).as_vec3()
            })
        };
        for (index, pixel) in (0..).zip(pixels) {
            let x = index % self.width * SAMPLES;
            let y = index / self.width * SAMPLES;
            let sum: Vec3 = (0..SAMPLES * SAMPLES).map(|n| received(x + n % SAMPLES, y + n / SAMPLES)).sum();
            for (channel, light) in pixel.iter_mut().zip((sum / (SAMPLES * SAMPLES) as f32).to_array()) {
                *channel = srgb_byte(self.linear[usize::from(*channel)] * light);
            }
        }
        Ok(())
    }
}
