//! Lights the columns of fog, and lays them over pixels.

use glam::{UVec2, Vec2, Vec3, Vec4, uvec2};
use lampgrid_frame::{FogGrid, RenderError, Show, View};
use lampgrid_scene::Fog;
use rayon::prelude::*;

use super::medium::{Column, Medium, opacity_of};
use super::scatter::Slice;
use crate::gbuffer::Surface;
use crate::lighting::Lighting;
use crate::point::Point;
use crate::reach::Sources;
use crate::shade::Sample;
use crate::viewport::Viewport;
use crate::{receivers, tracer};

/// About so many receivers are lit at once.
const BAND_RECEIVERS: usize = 1 << 19;
/// A column that reaches this fraction of the way to a pixel's surface is stretched to it. So on a slope the
/// shorter columns count as the longer ones do.
const LONG_ENOUGH: f32 = 0.9;
/// A shorter one knows nothing of the fog behind its end, so its weight falls with this power of its length.
const SHORTNESS_POWER: i32 = 16;
/// It falls no further below this fraction, and so never to 0.
const SHORTEST: f32 = 0.05;

/// A frame's fog, which all its samples share.
pub(crate) struct FogVolume {
    medium: Medium,
    grid: FogGrid,
    columns: Vec<Column>,
    /// For each column, from the camera to the end of each slice.
    scattered: Vec<Vec3>,
}

fn place_of(grid: &FogGrid, index: usize) -> UVec2 {
    uvec2(index as u32 % grid.size.x, index as u32 / grid.size.x)
}

impl FogVolume {
    pub fn new(lighting: &Lighting, view: &View, fog: Fog) -> Result<Self, RenderError> {
        let medium = Medium::new(fog, lighting.plan.origin);
        let grid = FogGrid::new(view, lighting.settings);
        let rays = view.rays(lighting.plan.origin, Vec2::ZERO);
        let column = |index: usize| {
            let ray = rays(grid.pixel_of(place_of(&grid, index), view));
            let solid = tracer::nearest_solid(lighting, ray);
            medium.column_along(ray, solid.map_or(f32::INFINITY, |hit| hit.distance))
        };
        let columns = (0..grid.size.element_product() as usize).into_par_iter().map(column).collect();
        let mut volume = Self { medium, grid, columns, scattered: Vec::new() };

        let band_columns = BAND_RECEIVERS / grid.slices as usize;
        for first in (0..volume.columns.len()).step_by(band_columns) {
            let count = band_columns.min(volume.columns.len() - first);
            let slices = volume.light_band(lighting, view, first, count)?;
            for column in 0..count {
                let mut sum = Vec3::ZERO;
                for own in slices[column..].iter().step_by(count) {
                    sum += own;
                    volume.scattered.push(sum);
                }
            }
        }
        Ok(volume)
    }

    /// The light of `count` columns, slice by slice, so that receivers in a row are neighbours in the world.
    fn light_band(
        &self,
        lighting: &Lighting,
        view: &View,
        first: usize,
        count: usize,
    ) -> Result<Vec<Vec3>, RenderError> {
        let Self { medium, grid, columns, .. } = self;
        let column_and_slice = |index: usize| (first + index % count, (index / count) as u32);
        let point = |index: usize| {
            let (column, slice) = column_and_slice(index);
            let quarter = grid.quarter_of(place_of(grid, column));
            Point::new(columns[column].quarter_position(grid, slice, quarter), Vec3::ZERO)
        };
        let points: Vec<Point> = (0..count * grid.slices as usize).into_par_iter().map(point).collect();
        receivers::light(lighting, &points, Sources { is_hard: true, ..Sources::default() }, |index, mask| {
            let mut lights = mask.visible_lights(index).peekable();
            if lights.peek().is_none() {
                return Vec3::ZERO;
            }
            let (column, slice) = column_and_slice(index);
            Slice::new(medium, grid, view, &columns[column], slice).scattered(lighting, lights)
        })
    }

    /// From the camera to `share` of a column's length.
    fn scattered_in(&self, column: usize, share: f32) -> Vec3 {
        let count = self.grid.slices as usize;
        let sums = &self.scattered[column * count..][..count];
        let slices = share.min(1.0) * count as f32;
        let slice = (slices as usize).min(count - 1);
        let before = slice.checked_sub(1).map_or(Vec3::ZERO, |before| sums[before]);
        before.lerp(sums[slice], slices - slice as f32) * share.clamp(1.0, 1.0 / LONG_ENOUGH)
    }

    /// Each way, the middle column weighs as much as the two beside it, whose receivers lie in other quarters.
    fn scattered_to(&self, view: &View, pixel: usize, distance: f32) -> Vec3 {
        let FogGrid { spacing, size, .. } = self.grid;
        let width = view.region().width as usize;
        let at = uvec2((pixel % width) as u32, (pixel / width) as u32) + self.grid.corner_of(view);
        let onwards = ((at % spacing).as_vec2() + 0.5) / spacing as f32;
        let nearby = [1.0 - onwards, Vec2::ONE, onwards];
        let mut sum = Vec4::ZERO;
        for around in 0..9 {
            let step = uvec2(around % 3, around / 3);
            let place = at / spacing + step - 1;
            let column = (place.y * size.x + place.x) as usize;
            let share = distance / self.columns[column].length.max(1e-20);
            let alike = (share * LONG_ENOUGH).recip().clamp(SHORTEST, 1.0).powi(SHORTNESS_POWER);
            let weight = nearby[step.x as usize].x * nearby[step.y as usize].y * alike;
            sum += self.scattered_in(column, share).extend(1.0) * weight;
        }
        sum.truncate() / sum.w
    }

    pub fn lay_over_pixels(
        &self,
        lighting: &Lighting,
        viewport: &Viewport,
        gbuffer: &[Option<Surface>],
        samples: &mut [Sample],
    ) {
        samples.par_iter_mut().zip(gbuffer).enumerate().for_each(|(pixel, (sample, surface))| {
            let distance = surface.as_ref().map_or(f32::INFINITY, |surface| surface.distance);
            *sample = self.over(lighting, viewport, pixel, distance, *sample, Vec3::ONE);
        });
    }

    /// A surface at `distance` along a pixel's ray, as the camera sees it. What shows through the surface has the
    /// fog in front of it already, so only the share that it leaves `hidden` gets that fog here.
    pub fn over(
        &self,
        lighting: &Lighting,
        viewport: &Viewport,
        pixel: usize,
        distance: f32,
        sample: Sample,
        hidden: Vec3,
    ) -> Sample {
        let own = self.medium.column_along(viewport.ray(pixel), distance);
        let light = self.scattered_to(&viewport.view, pixel, own.length);
        if lighting.settings.show == Show::Fog {
            return Sample { radiance: light.extend(1.0), unlit: Vec3::ZERO };
        }
        let depth = self.medium.optical_depth(&own, 0.0, own.length);
        let passed = (-depth).exp();
        let glow = light + lighting.scene.ambient() * self.medium.fog.color * opacity_of(depth);
        let radiance = sample.radiance.truncate() * passed + glow * hidden;
        Sample { radiance: radiance.extend(sample.radiance.w), unlit: sample.unlit * passed }
    }
}
