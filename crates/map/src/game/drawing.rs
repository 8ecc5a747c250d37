//! The players' view, and the fog alone.

use glam::{DVec2, UVec2, Vec3};
use image::{Rgb, RgbImage, Rgba, RgbaImage};
use lampgrid_scene::luminance;
use lampgrid_walls::Region;
use rayon::prelude::*;
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

use super::{Game, Token};
use crate::canvas::{self, Placement};
use crate::render::{framed, linear_levels, srgb_byte};
use crate::{Lamp, MapError, memory};

/// The light in which ground is shown, in grey, where it is only remembered and where darkvision sees it.
const REMEMBERED_LIGHT: f32 = 0.06;
const DARKVISION_LIGHT: f32 = 0.3;
/// The alpha of an overlay over remembered ground.
const REMEMBERED_FOG: f32 = 0.6;

/// The unlit map, which is slow to decode.
#[derive(Clone, Debug)]
pub(super) struct Canvas(RgbImage);

/// The share of each pixel that a region covers.
struct Coverage(Mask);

impl Coverage {
    fn new(region: &Region, placement: Placement, size: UVec2) -> Result<Self, MapError> {
        memory::available(size.as_u64vec2().element_product())?;
        let mut mask = Mask::new(size.x, size.y).ok_or(MapError::ImageSize(size.x, size.y))?;
        let in_pixels = |point: &DVec2| ((*point - placement.origin) / placement.squares_per_pixel).as_vec2();
        let mut path = PathBuilder::new();
        for ring in region.polygons().iter().flatten() {
            let mut corners = ring.iter().map(in_pixels);
            corners.next().into_iter().for_each(|first| path.move_to(first.x, first.y));
            corners.for_each(|corner| path.line_to(corner.x, corner.y));
            path.close();
        }
        if let Some(path) = path.finish() {
            let is_smooth = true;
            mask.fill_path(&path, FillRule::EvenOdd, is_smooth, Transform::identity());
        }
        Ok(Self(mask))
    }

    fn at(&self, pixel: usize) -> f32 {
        f32::from(self.0.data()[pixel]) / 255.0
    }
}

impl Game {
    /// What the players see after the last [`look`](Self::look), in sRGB: the lit map where it is seen, a dim grey one
    /// where it is remembered, and black elsewhere. `size` is as in [`RenderOptions`](crate::RenderOptions::size).
    pub fn players_view(&mut self, size: Option<[u32; 2]>) -> Result<RgbImage, MapError> {
        let (frame, size) = self.map.sizes(size)?;
        let mut image = self.lit_picture(size, 0.0)?;
        let in_darkvision = self.union_of_sights(|token| {
            let view = token.view(&self.map);
            let near = view.with_radius(token.darkvision.min(view.radius.unwrap_or(f64::INFINITY)));
            Ok(self.lighting.walls().visibility(near)?.region()?)
        })?;
        let coverage = |region: &Region| Coverage::new(region, Placement::new(&self.map, size), size);
        let seen = coverage(self.memory.now())?;
        let explored = coverage(self.memory.explored())?;
        let darkvision = coverage(&in_darkvision)?;
        let levels = linear_levels();
        let linear =
            |bytes: &[u8]| Vec3::from_array([0, 1, 2].map(|channel| levels[usize::from(bytes[channel])]));
        let unlit = self.unlit_picture(size)?;
        image.par_chunks_mut(3).zip(unlit.par_chunks(3)).enumerate().for_each(|(pixel, (shown, unlit))| {
            let grey = luminance(linear(unlit));
            let least = REMEMBERED_LIGHT + (DARKVISION_LIGHT - REMEMBERED_LIGHT) * darkvision.at(pixel);
            let lit = linear(shown);
            let present = lit + (grey * least - luminance(lit)).max(0.0);
            let remembered = grey * REMEMBERED_LIGHT * (explored.at(pixel) - seen.at(pixel)).max(0.0);
            shown.copy_from_slice(&(present * seen.at(pixel) + remembered).to_array().map(srgb_byte));
        });
        framed(image, frame, Rgb([0; 3]))
    }

    /// The whole map in its present light, with at least `least_ambient`, by which a game master can see in the dark.
    pub fn whole_view(&mut self, size: Option<[u32; 2]>, least_ambient: f32) -> Result<RgbImage, MapError> {
        let (frame, size) = self.map.sizes(size)?;
        framed(self.lit_picture(size, least_ambient)?, frame, Rgb([0; 3]))
    }

    /// Black to lay over the map: clear where it is seen, thin where it is remembered, and solid elsewhere.
    pub fn fog_overlay(&self, size: Option<[u32; 2]>) -> Result<RgbaImage, MapError> {
        const SOLID: Rgba<u8> = Rgba([0, 0, 0, u8::MAX]);
        let (frame, size) = self.map.sizes(size)?;
        let placement = Placement::new(&self.map, size);
        let seen = Coverage::new(self.memory.now(), placement, size)?;
        let explored = Coverage::new(self.memory.explored(), placement, size)?;
        let mut image = memory::filled_image(size, SOLID)?;
        for (index, pixel) in image.pixels_mut().enumerate() {
            let remembered = (explored.at(index) - seen.at(index)).max(0.0);
            let clear = seen.at(index) + (1.0 - REMEMBERED_FOG) * remembered;
            pixel[3] = (255.0 * (1.0 - clear)).round() as u8;
        }
        framed(image, frame, SOLID)
    }

    fn unlit_picture(&mut self, size: UVec2) -> Result<&RgbImage, MapError> {
        let kept = self.canvas.take().filter(|canvas| UVec2::from(canvas.0.dimensions()) == size);
        let canvas = kept.map_or_else(|| canvas::unlit(&self.map, size).map(Canvas), Ok)?;
        Ok(&self.canvas.insert(canvas).0)
    }

    fn lit_picture(&mut self, size: UVec2, least_ambient: f32) -> Result<RgbImage, MapError> {
        let mut image = memory::black_image(size)?;
        image.copy_from_slice(self.unlit_picture(size)?);
        let (ambient, lamps) = self.map.lighting(self.ambient)?;
        let lamps: Vec<Lamp> =
            lamps.iter().copied().chain(self.tokens.iter().filter_map(Token::torch)).collect();
        self.map.light(
            &mut image,
            self.lighting.walls(),
            ambient.max(Vec3::splat(least_ambient)),
            &lamps,
            None,
        )?;
        Ok(image)
    }
}
