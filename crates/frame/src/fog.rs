//! Where fog is sampled.
//!
//! A *column* is the camera's ray through the middle of a square of pixels, up to the first solid surface. It is
//! cut into equal *slices*, and each slice has one receiver. Of each 2 × 2 columns, each puts its receivers in
//! another quarter of the slice. A pixel mixes 3 × 3 columns, so that all four quarters count alike.

use glam::{UVec2, Vec2, uvec2};
use lampgrid_scene::{Fog, Scene};

use crate::{Settings, Show, View};

/// The fog that an image shows. To show a scene's fog where it has none is to show clear air.
pub(crate) fn shown(scene: &Scene, settings: &Settings) -> Option<Fog> {
    match settings.show {
        Show::Shaded => scene.fog().filter(|fog| fog.density > 0.0),
        Show::Fog => scene.fog().or(Some(Fog::even(0.0))),
        _ => None,
    }
}

/// The columns of fog that a region needs (`shaders/lib/fog.wgsl`). They depend on the whole image alone, so
/// every region has the same ones.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FogGrid {
    /// The pixels from one column to the next.
    pub spacing: u32,
    /// The first column's place among those of the whole image, which start with one outside it.
    pub first: UVec2,
    /// How many there are each way.
    pub size: UVec2,
    /// The slices of each.
    pub slices: u32,
}

impl FogGrid {
    /// The parts of a slice, in one of which its receiver lies.
    pub const QUARTERS: u32 = 4;

    /// Those of a view's region, and one more on each side.
    pub fn new(view: &View, settings: &Settings) -> Self {
        let region = view.region();
        let spacing = view.whole().width.max(view.whole().height).div_ceil(settings.fog_columns);
        let first = uvec2(region.x, region.y) / spacing;
        let last = uvec2(region.x + region.width - 1, region.y + region.height - 1) / spacing;
        Self { spacing, first, size: last - first + 3, slices: settings.fog_slices }
    }

    /// The first pixel of a view's region, counted from the corner of the first column's square.
    pub fn corner_of(&self, view: &View) -> UVec2 {
        uvec2(view.region().x, view.region().y) + self.spacing - self.first * self.spacing
    }

    /// Where a column's ray passes through a view's region, in pixels from the centre of its first.
    pub fn pixel_of(&self, column: UVec2, view: &View) -> Vec2 {
        (column.as_vec2() + 0.5) * self.spacing as f32 - 0.5 - self.corner_of(view).as_vec2()
    }

    /// The quarter of each slice in which a column has its receivers.
    pub fn quarter_of(&self, column: UVec2) -> u32 {
        let odd = (self.first + column) & 1;
        2 * (odd.x ^ odd.y) + odd.y
    }
}
