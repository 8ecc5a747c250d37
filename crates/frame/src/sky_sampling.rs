//! How the shadows of a sky are found.
//!
//! The pixels of each square of `spacing` × `spacing` share out one set of directions, and trace a few each.
//! A pixel then gathers every share from the nearest pixels that have it and lie on its own surface, along
//! its row and then along its column. So all pixels see the same directions, and there is no noise.
//! The light that got through, over that which was tested, dims the sky's exact, unshadowed light.

use lampgrid_scene::{Scene, SkyImage};

use crate::error::require;
use crate::{Quality, Region, RenderError, Settings, Shadows, View};

/// The spacing is the least at which a set of 256 directions takes no more rays than this in the whole image.
const RAYS_AN_IMAGE: usize = 1 << 23;
/// A pixel has one ray for its highlight to this many for the rest.
const RAYS_A_GLOSS_RAY: u32 = 4;
const MOST_GLOSS_RAYS: u32 = 16;
/// Fragments share nothing, so each takes this fraction of the directions, and in real time that fraction again.
const FRAGMENT_THINNING: u32 = 4;

/// What every backend's sky passes go by (`shaders/sky*.wgsl`).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkySampling {
    /// The size of the set of [directions](SkyImage::directions).
    pub directions: u32,
    /// The samples of a pixel take turns at so many parts of that set.
    pub parts: u32,
    /// The side of the squares of pixels that share a part. It is a power of two.
    pub spacing: u32,
    /// The directions of one receiver. Those under its horizon cost nothing.
    pub rays: u32,
    /// A glossy receiver's further rays, around its reflection.
    pub gloss_rays: u32,
}

impl SkySampling {
    /// The default of [`Settings::sky_directions`].
    pub const DIRECTIONS: u32 = 256;
    /// The greatest [`spacing`](Self::spacing).
    pub const WIDEST_SPACING: u32 = 16;
    /// Pixels of one surface have normals with at least this cosine.
    pub const LEAST_COSINE: f32 = 0.85;
    /// The step between two neighbours on one surface leaves it at no more than this slope.
    pub const MOST_SLOPE: f32 = 0.25;
    /// A surface too narrow to hold every share fills in from others within so many spacings.
    pub const NEAR_SPACINGS: f32 = 3.0;
    /// Between these roughnesses, a reflection's shadow goes from a pixel's own to its neighbours' mean.
    pub const SHARED_GLOSS: [f32; 2] = [0.04, 0.08];
    /// Between these, its rays spread from the mirror's direction over the highlight.
    pub const SPREAD_GLOSS: [f32; 2] = [0.08, 0.16];
    /// Between these, the shadow of diffuse light takes its place.
    pub const MATT_GLOSS: [f32; 2] = [0.5, 0.7];
    /// Glass that scatters less than this share of the light behind it is taken as clear.
    pub const LEAST_FROST: f32 = 0.01;

    fn new(settings: &Settings, directions: u32, parts: u32, spacing: u32) -> Self {
        if settings.shadows == Shadows::Off {
            return Self { directions, parts: 1, spacing: 1, rays: 0, gloss_rays: 0 };
        }
        let rays = directions / (spacing * spacing);
        let gloss_rays = (rays / RAYS_A_GLOSS_RAY).clamp(1, MOST_GLOSS_RAYS);
        Self { directions: directions * parts, parts, spacing, rays, gloss_rays }
    }

    /// For the solid surfaces of a view. The sharp shadows of a spotty sky take half the spacing.
    pub fn of_pixels(scene: &Scene, view: &View, settings: &Settings) -> Self {
        let directions = settings.sky_directions;
        let rays_at = |spacing: u32| view.whole().pixels() * (Self::DIRECTIONS / spacing.pow(2)) as usize;
        let mut spacings = (0..Self::WIDEST_SPACING.ilog2()).map(|halvings| 1 << halvings);
        let natural = spacings.find(|&spacing| rays_at(spacing) <= RAYS_AN_IMAGE);
        let is_spotty = scene.sky().is_some_and(|sky| sky.image.is_spotty());
        let natural = (natural.unwrap_or(Self::WIDEST_SPACING) >> u32::from(is_spotty)).max(1);
        let chosen = natural << u32::from(settings.quality == Quality::Fast);
        let spacing =
            settings.sky_spacing.unwrap_or(chosen).min(Self::WIDEST_SPACING).min(directions.isqrt());
        let samples = settings.sample_offsets().len() as u32;
        let sets = SkyImage::DIRECTION_COUNTS.into_iter().filter(|&count| count >= directions);
        let parts = sets.map(|count| count / directions).rfind(|&parts| samples.is_multiple_of(parts));
        Self::new(settings, directions, parts.unwrap_or(1), spacing)
    }

    /// For the fragments of blended surfaces and glass.
    pub fn of_fragments(settings: &Settings) -> Self {
        let directions = (settings.sky_directions / FRAGMENT_THINNING).max(SkyImage::DIRECTION_COUNTS[0]);
        let parts = if settings.shared_shadows { FRAGMENT_THINNING } else { 1 };
        Self::new(settings, directions / parts, parts, 1)
    }

    /// For a caller's points.
    pub fn of_points(settings: &Settings) -> Self {
        Self::new(settings, settings.sky_directions, 1, 1)
    }

    /// The part of the directions that the sample at this [offset](Settings::sample_offsets) takes.
    pub fn part_at(&self, settings: &Settings, offset: glam::Vec2) -> u32 {
        let sample = settings.sample_offsets().iter().position(|&other| other == offset);
        sample.unwrap_or(0) as u32 % self.parts
    }

    /// What a share counts for if it is filled in from another surface. The more rays a pixel has, the less.
    pub fn loose_weight(&self) -> f32 {
        1.0 / self.rays.max(2) as f32
    }

    /// What must be traced for a region to come out as it does in the whole, within its [chunk](View::chunk).
    pub fn view(&self, view: &View) -> Result<View, RenderError> {
        // Walls are sought between multiples of the spacing, so those beyond the farthest share count too.
        let margin = 2 * (self.spacing - 1);
        let region = view.region();
        let x = region.x.saturating_sub(margin);
        let y = region.y.saturating_sub(margin);
        let width = region.x + region.width + margin - x;
        let height = region.y + region.height + margin - y;
        view.with_region(Region { x, y, width, height }.intersection(view.chunk()?).unwrap_or(region))
    }

    pub(crate) fn validate(settings: &Settings) -> Result<(), RenderError> {
        let is_a_set = SkyImage::DIRECTION_COUNTS.contains(&settings.sky_directions);
        require(is_a_set, "a sky takes 64, 256, 1,024 or 4,096 directions")?;
        let is_usable = |spacing: u32| spacing.is_power_of_two() && spacing <= Self::WIDEST_SPACING;
        require(settings.sky_spacing.is_none_or(is_usable), "the sky's spacing must be 1, 2, 4, 8 or 16")
    }
}
