//! Lets a pixel's further samples borrow the light of its guide. [`Guiding`] has the rules.

use glam::{Vec2, Vec3};
use lampgrid_frame::{Guiding, Region};
use rayon::prelude::*;

use crate::gbuffer::Surface;
use crate::shade::Sample;
use crate::viewport::Viewport;

/// What a sample is to the others.
pub(crate) enum Role<'a> {
    Alone,
    /// It leaves its light here.
    Guide(&'a mut Option<Guide>),
    Follower(&'a Guide),
}

/// A sample that needs no lighting, with its surface.
pub(crate) struct Borrowed {
    pixel: usize,
    surface: Surface,
    light: Vec3,
}

impl Role<'_> {
    /// Takes out of `gbuffer` the surfaces that can do with a guide's light.
    pub fn borrow_light(&self, viewport: &Viewport, gbuffer: &mut [Option<Surface>]) -> Vec<Borrowed> {
        let Self::Follower(guide) = self else { return Vec::new() };
        let borrow = |(pixel, slot): (usize, &mut Option<Surface>)| {
            let light = guide.light_on(viewport, pixel, slot.as_ref()?)?;
            Some(Borrowed { pixel, surface: slot.take()?, light })
        };
        gbuffer.par_iter_mut().enumerate().filter_map(borrow).collect()
    }

    /// Puts those back once the others are lit, and before blended surfaces are laid on.
    pub fn finish(
        self,
        viewport: &Viewport,
        borrowed: Vec<Borrowed>,
        gbuffer: &mut [Option<Surface>],
        samples: &mut [Sample],
    ) {
        for Borrowed { pixel, surface, light } in borrowed {
            gbuffer[pixel] = Some(surface);
            samples[pixel] = Sample { radiance: light.extend(1.0), unlit: Vec3::ZERO };
        }
        if let Self::Guide(kept) = self {
            *kept = Some(Guide::new(viewport, gbuffer, samples));
        }
    }
}

/// The light on the solid surfaces of one sample.
pub(crate) struct Guide {
    /// Luminance over colour, where there is something to light.
    light: Vec<Option<Vec3>>,
    surfaces: Vec<Option<Surface>>,
    region: Region,
    offset: Vec2,
}

fn floored_color(surface: &Surface) -> Vec3 {
    surface.brdf.color + Guiding::COLOR_FLOOR
}

fn is_same_surface(own: &Surface, guide: &Surface, pixel_size: f32) -> bool {
    let height = (own.point.position - guide.point.position).dot(guide.point.normal);
    let ratio = floored_color(own) / floored_color(guide);
    let roughness_step = (own.brdf.roughness - guide.brdf.roughness).abs();
    let metallic_step = (own.brdf.metallic - guide.brdf.metallic).abs();
    own.point.layers == guide.point.layers
        && height.abs() <= Guiding::MOST_HEIGHT * pixel_size
        && own.brdf.shading_normal.dot(guide.brdf.shading_normal) >= Guiding::LEAST_COSINE
        && ratio.max(ratio.recip()).max_element() <= Guiding::MOST_COLOR_RATIO
        && roughness_step.max(metallic_step) <= Guiding::MOST_FINISH_STEP
}

impl Guide {
    fn new(viewport: &Viewport, gbuffer: &[Option<Surface>], samples: &[Sample]) -> Self {
        let light_over_color = |(surface, sample): (&Option<Surface>, &Sample)| {
            let surface = surface.as_ref().filter(|surface| !surface.is_unlit)?;
            Some(sample.radiance.truncate() / floored_color(surface))
        };
        Self {
            light: gbuffer.par_iter().zip(samples).map(light_over_color).collect(),
            surfaces: gbuffer.to_vec(),
            region: viewport.view.region(),
            offset: viewport.offset,
        }
    }

    /// The 3 × 3 pixels around one, by rows, if their light is smooth.
    fn smooth_patch(&self, column: usize, row: usize) -> Option<[Vec3; 9]> {
        let columns = self.region.width as usize;
        if column == 0 || row == 0 || column + 1 == columns || row + 1 == self.region.height as usize {
            return None;
        }
        let mut patch = [Vec3::ZERO; 9];
        for (place, light) in patch.iter_mut().enumerate() {
            *light = self.light[(row + place / 3 - 1) * columns + column + place % 3 - 1]?;
        }
        let own = patch[4];
        let is_straight = |place: usize| {
            (patch[place] + patch[8 - place] - 2.0 * own).abs().cmple(Guiding::MOST_BEND * own).all()
        };
        (0..4).all(is_straight).then_some(patch)
    }

    fn light_on(&self, viewport: &Viewport, pixel: usize, surface: &Surface) -> Option<Vec3> {
        let view = &viewport.view;
        let region = view.region();
        let column = pixel % region.width as usize + (region.x - self.region.x) as usize;
        let row = pixel / region.width as usize + (region.y - self.region.y) as usize;
        let patch = self.smooth_patch(column, row)?;
        let guide = self.surfaces[row * self.region.width as usize + column].as_ref()?;
        let depth = if view.is_orthographic() { 1.0 } else { viewport.depth(surface.distance) };
        if surface.is_unlit || !is_same_surface(surface, guide, view.pixel_size() * depth) {
            return None;
        }
        let step = viewport.offset - self.offset;
        let beside = step.to_array().map(|along| if along < 0.0 { 0 } else { 2 });
        let along_row = |row: usize| patch[3 * row + 1].lerp(patch[3 * row + beside[0]], step.x.abs());
        let light = along_row(1).lerp(along_row(beside[1]), step.y.abs()) * floored_color(surface);
        // It may glow where the guide does not.
        surface.glow.cmple(light * (1.0 + Guiding::MOST_BEND)).all().then_some(light)
    }
}
