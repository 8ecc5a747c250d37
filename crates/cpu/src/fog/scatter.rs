//! What one slice of fog sends to the camera.
//!
//! Only its shadows come from its one receiver. All else is summed over its four quarters, so that the pattern
//! of the receivers shows nowhere but at the edges of shadows.

use glam::Vec3;
use lampgrid_frame::{FogGrid, PackedLight, View};
use lampgrid_scene::LightId;

use super::medium::{Column, Medium, opacity_of};
use crate::lighting::Lighting;
use crate::point::kept_in_air;

const QUARTERS: usize = FogGrid::QUARTERS as usize;
/// A column passes no nearer to a light than this fraction of its width, so that a lamp's glow does not flare
/// as a column crosses it.
const BLUR: f32 = 0.25;
/// A light that is so many times as far as a quarter is large lights it evenly.
const FAR: f32 = 10.0;
/// So that the sum of a column's slices stays finite.
const BRIGHTEST: f32 = 1e34;

impl Column {
    fn quarter_length(&self, grid: &FogGrid) -> f32 {
        self.length / (FogGrid::QUARTERS * grid.slices) as f32
    }

    /// The middle of one quarter of a slice.
    pub fn quarter_position(&self, grid: &FogGrid, slice: u32, quarter: u32) -> Vec3 {
        let quarters = (slice * FogGrid::QUARTERS + quarter) as f32 + 0.5;
        self.origin + self.direction * (quarters * self.quarter_length(grid))
    }
}

struct Quarter {
    middle: Vec3,
    /// What it takes out of the ray that reaches the camera.
    share: f32,
    blur: f32,
}

pub(super) struct Slice<'a> {
    medium: &'a Medium,
    direction: Vec3,
    quarter_length: f32,
    quarters: [Quarter; QUARTERS],
}

impl<'a> Slice<'a> {
    pub fn new(medium: &'a Medium, grid: &FogGrid, view: &View, column: &Column, slice: u32) -> Self {
        let span = column.quarter_length(grid);
        let first = slice * FogGrid::QUARTERS;
        let forward = view.axes()[2];
        let mut passed = (-medium.optical_depth(column, 0.0, first as f32 * span)).exp();
        let quarters = std::array::from_fn(|quarter| {
            let start = (first + quarter as u32) as f32 * span;
            let share = passed * opacity_of(medium.optical_depth(column, start, span));
            passed -= share;
            let middle = column.quarter_position(grid, slice, quarter as u32);
            let depth = view.camera().near + forward.dot(middle - column.origin);
            let pixel_size = view.pixel_size() * if view.is_orthographic() { 1.0 } else { depth };
            Quarter { middle, share, blur: BLUR * grid.spacing as f32 * pixel_size }
        });
        Self { medium, direction: column.direction, quarter_length: span, quarters }
    }

    /// The sum for `lights`, each of which reaches the receiver with some visibility.
    pub fn scattered(&self, lighting: &Lighting, lights: impl Iterator<Item = (LightId, Vec3)>) -> Vec3 {
        let sum: Vec3 = lights.map(|(id, visibility)| visibility * self.unshadowed(lighting, id)).sum();
        sum.min(Vec3::splat(BRIGHTEST)) * self.medium.fog.color
    }

    /// A light that shines on only some quarters is found by only the columns whose receiver lies in one of
    /// those, so they make up for the others.
    fn unshadowed(&self, lighting: &Lighting, id: LightId) -> Vec3 {
        let light = lighting.light(id);
        let mut sum = Vec3::ZERO;
        let mut lit = 0_u32;
        for quarter in &self.quarters {
            let incident = lighting.incident(light, quarter.middle);
            let kept = kept_in_air(light, quarter.middle, &incident, lighting.plan.cutoff_lux);
            let lux = incident.lux * lighting.profile_share(id, quarter.middle) * kept;
            let turned = self.medium.phase(incident.towards.dot(self.direction));
            sum += lux * (self.nearness(light, quarter) * turned * quarter.share);
            lit += u32::from(lux != Vec3::ZERO);
        }
        sum * (QUARTERS as f32 / lit.max(1) as f32)
    }

    /// The mean of 1 ÷ distance² over a quarter, over its value at the middle. That mean is the angle that the
    /// quarter fills as seen from the light, over its length and the gap between the light and the column.
    fn nearness(&self, light: &PackedLight, quarter: &Quarter) -> f32 {
        let offset = light.position - quarter.middle;
        let squared = offset.length_squared();
        let span = self.quarter_length;
        let blur = quarter.blur;
        if light.is_directional() || squared > FAR * FAR * (span * span + blur * blur) {
            return 1.0;
        }
        let along = offset.dot(self.direction);
        let gap = (offset.cross(self.direction).length_squared() + blur * blur + 1e-30).sqrt();
        let angle = (gap * span).atan2(gap * gap + along * along - 0.25 * span * span);
        squared * angle / (gap * span).max(1e-30)
    }
}
