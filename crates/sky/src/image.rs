use std::fmt;

use glam::Vec3;

use crate::prefilter::Quadtree;
use crate::{Panorama, SkyDirection, SkyError, Sun, directions, suns};

/// A wider background is averaged down to this.
const WIDEST_BACKGROUND: usize = 4096;
/// Light is worked out from a copy whose width is a power of two in this range.
const WORKING_WIDTHS: [usize; 2] = [128, 1024];
/// Of the blurred levels. The last has an alpha of 1, and each before it half that of the next.
const BLURRED_WIDTHS: [usize; SkyImage::LEVELS - 1] = [256, 256, 128, 128, 64, 64, 64];
const BRIGHTEST: f32 = 1e20;

/// A sky's picture, and all that is worked out from it once.
#[derive(Clone, PartialEq)]
pub struct SkyImage {
    background: Panorama,
    suns: Vec<Sun>,
    levels: Vec<Panorama>,
    direction_sets: Vec<Vec<SkyDirection>>,
    total: Vec3,
    is_spotty: bool,
    pub(crate) brightest: f32,
}

impl SkyImage {
    /// The most columns of an image.
    pub const MAX_WIDTH: usize = 16_384;
    /// The most rows.
    pub const MAX_HEIGHT: usize = 8_192;
    /// How many [`levels`](Self::levels) there are.
    pub const LEVELS: usize = 8;
    /// The sizes of the sets of [`directions`](Self::directions).
    pub const DIRECTION_COUNTS: [u32; 4] = [64, 256, 1024, 4096];

    /// From the texels of a [`Panorama`], in cd/m² and linear RGB. Negative values count as 0.
    pub fn new(width: usize, height: usize, mut texels: Vec<Vec3>) -> Result<Self, SkyError> {
        Self::check_size(width, height)?;
        if texels.len() != width * height {
            return Err(SkyError::Count { found: texels.len(), expected: width * height });
        }
        if let Some(index) = texels.iter().position(|texel| !texel.cmple(Vec3::splat(BRIGHTEST)).all()) {
            return Err(SkyError::Texel { column: index % width, row: index / width });
        }
        texels.iter_mut().for_each(|texel| *texel = texel.max(Vec3::ZERO));
        let brightest = texels.iter().fold(0.0, |most, texel| texel.max_element().max(most));
        let mut background = Panorama { width, height, texels };

        let [narrowest, widest] = WORKING_WIDTHS;
        let working_width = width.max(2 * height).next_power_of_two().clamp(narrowest, widest);
        let mut rest = background.resized(working_width, working_width / 2);
        let suns = suns::extract(&mut rest);
        let direction_sets = directions::sets(&rest, &Self::DIRECTION_COUNTS);
        let total = rest.total();
        let is_spotty = suns::is_spotty(&rest);
        let is_one_color = background.texels.len() == 1;
        let levels = if is_one_color { vec![background.clone(); Self::LEVELS] } else { levels_of(rest) };
        if width.max(height) > WIDEST_BACKGROUND {
            background = background.resized(width.min(WIDEST_BACKGROUND), height.min(WIDEST_BACKGROUND / 2));
        }
        Ok(Self { background, suns, levels, direction_sets, total, is_spotty, brightest })
    }

    /// The same luminance from everywhere.
    pub fn uniform(luminance: Vec3) -> Result<Self, SkyError> {
        Self::new(1, 1, vec![luminance])
    }

    /// Asks `luminance` for the direction of each texel, of so many in a row.
    pub fn from_fn(width: usize, luminance: impl Fn(Vec3) -> Vec3 + Sync) -> Result<Self, SkyError> {
        let height = width.div_ceil(2);
        Self::check_size(width, height)?;
        let shape = Panorama { width, height, texels: Vec::new() };
        let image = Panorama::from_fn(width, height, |column, row| luminance(shape.direction(column, row)));
        Self::new(width, height, image.texels)
    }

    pub(crate) fn check_size(width: usize, height: usize) -> Result<(), SkyError> {
        let fits = (1..=Self::MAX_WIDTH).contains(&width) && (1..=Self::MAX_HEIGHT).contains(&height);
        if fits { Ok(()) } else { Err(SkyError::Size { width, height }) }
    }

    /// What a camera sees, with the suns.
    pub fn background(&self) -> &Panorama {
        &self.background
    }

    /// The small sources that each have a tenth of all the light; at most three.
    pub fn suns(&self) -> &[Sun] {
        &self.suns
    }

    /// The image without its suns: first as a mirror shows it, then blurred by GGX lobes of alpha 1/64,
    /// 1/32 and so on to 1. The last, times π, is the irradiance.
    pub fn levels(&self) -> &[Panorama] {
        &self.levels
    }

    /// The smallest set that has at least `count` directions, or else the largest.
    pub fn directions(&self, count: u32) -> &[SkyDirection] {
        let smaller = Self::DIRECTION_COUNTS.partition_point(|&size| size < count);
        &self.direction_sets[smaller.min(self.direction_sets.len() - 1)]
    }

    /// The integral of the luminance over the sphere, without the suns.
    pub fn total(&self) -> Vec3 {
        self.total
    }

    /// Whether small sources that are no suns give much of that, so that its shadows have sharp edges.
    pub fn is_spotty(&self) -> bool {
        self.is_spotty
    }

    /// Interpolates between the levels.
    pub fn blurred(&self, direction: Vec3, roughness: f32) -> Vec3 {
        let last = Self::LEVELS - 1;
        let over_first = roughness.clamp(0.0, 1.0).powi(2) * (1 << (last - 1)) as f32;
        let level = if over_first < 1.0 { over_first } else { 1.0 + over_first.log2() };
        let finer = (level as usize).min(last - 1);
        let sample = |level: usize| self.levels[level].sample(direction);
        sample(finer).lerp(sample(finer + 1), level - finer as f32)
    }
}

fn levels_of(rest: Panorama) -> Vec<Panorama> {
    let tree = Quadtree::new(&rest);
    let widest = rest.width;
    let blurred = BLURRED_WIDTHS.iter().enumerate().map(|(index, &width)| {
        let halvings = BLURRED_WIDTHS.len() - 1 - index;
        tree.blurred(0.5_f32.powi(halvings as i32), width.min(widest))
    });
    std::iter::once(rest).chain(blurred).collect()
}

impl fmt::Debug for SkyImage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("SkyImage");
        fields.field("size", &self.background.size()).field("suns", &self.suns).finish_non_exhaustive()
    }
}
