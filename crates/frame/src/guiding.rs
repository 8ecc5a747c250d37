//! Which of a pixel's samples are lit in full, and when another may borrow their light.
//!
//! Every sample finds its own surface and material. The first of each group, its *guide*, is lit in every
//! pixel. The others take the guide's light, interpolated, wherever it is smooth over 3 × 3 pixels and they
//! lie on the same surface. So only the edges of objects, shadows and highlights are lit again.

use glam::Vec2;

use crate::{Assign, Region, RenderError, Settings, View};

/// What every backend's guides go by (`shaders/guide.wgsl`).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Guiding;

impl Guiding {
    /// The samples of one group. With more, a shadow that one guide misses would never be found.
    const GROUP: usize = 4;
    /// Light is kept over the base colour plus this, so that a texture is no edge, and black has highlights.
    pub const COLOR_FLOOR: f32 = 0.02;
    /// Light is smooth where no second difference is more than this fraction of it.
    pub const MOST_BEND: f32 = 0.03;
    /// A sample on the guide's surface lies within so many pixels of its plane.
    pub const MOST_HEIGHT: f32 = 0.25;
    /// Its shading normal has at least this cosine with the guide's.
    pub const LEAST_COSINE: f32 = 0.99;
    /// Its colour is within this factor of the guide's.
    pub const MOST_COLOR_RATIO: f32 = 2.0;
    /// Its roughness and its metalness are within this of the guide's.
    pub const MOST_FINISH_STEP: f32 = 0.1;

    /// The [offsets](Settings::sample_offsets) in groups. In one of several, the first is the guide.
    pub fn groups(settings: &Settings) -> Vec<Vec<Vec2>> {
        // Proxies light whatever they cover.
        let is_guided = !settings.light_every_sample && settings.assign != Assign::Proxies;
        let size = if is_guided { Self::GROUP } else { 1 };
        settings.sample_offsets().chunks(size).map(<[Vec2]>::to_vec).collect()
    }

    /// What a guide must cover for a region to come out as it does in the whole: a pixel more on each side,
    /// within its [chunk](View::chunk).
    pub fn view(view: &View) -> Result<View, RenderError> {
        let region = view.region();
        let x = region.x.saturating_sub(1);
        let y = region.y.saturating_sub(1);
        let width = region.x + region.width + 1 - x;
        let height = region.y + region.height + 1 - y;
        let bordered = Region { x, y, width, height };
        view.with_region(bordered.intersection(view.chunk()?).unwrap_or(region))
    }
}
