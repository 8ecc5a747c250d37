//! Gives each pixel the shares of the directions that its neighbours have traced.

use glam::{Vec3, Vec4};
use lampgrid_frame::SkySampling;
use rayon::prelude::*;

use super::links::{self, Link};
use super::rays::{Rays, Sums};
use super::shading::{ramp, sharpest_lobe};
use crate::gbuffer::Surface;
use crate::point::Point;
use crate::viewport::Viewport;

/// One row or column of pixels.
struct Line<'a> {
    sampling: SkySampling,
    viewport: &'a Viewport,
    surfaces: Vec<Option<&'a Surface>>,
    sums: Vec<Option<Sums>>,
    /// From each pixel but the last to the next.
    links: Vec<Link>,
}

/// How many pixels on one side of a pixel can lend it their sums.
struct Reach {
    on_surface: usize,
    before_wall: usize,
}

impl Line<'_> {
    fn pixel_size_at(&self, point: &Point) -> f32 {
        let view = &self.viewport.view;
        let depth = view.axes()[2].dot(point.position - self.viewport.eye);
        view.pixel_size() * if view.is_orthographic() { 1.0 } else { depth }
    }

    /// `first` is the place of its first pixel in the whole image.
    fn link(&mut self, rays: &Rays, first: usize) {
        let spacing = self.sampling.spacing as usize;
        let mut start = 0;
        while start + 1 < self.surfaces.len() {
            let end = ((first + start + 1).next_multiple_of(spacing) - first).min(self.surfaces.len() - 1);
            let span =
                links::of_span(rays.lighting, &self.surfaces[start..=end], |it| self.pixel_size_at(it));
            self.links.extend(span);
            start = end;
        }
    }

    /// `steps` are the further pixels, each with the link that leads to it.
    fn reach(&self, own: &Point, steps: impl Iterator<Item = (usize, Link)> + Clone) -> Reach {
        let steps = steps.take(self.sampling.spacing as usize - 1);
        let is_alike = |other: &Surface| other.point.normal.dot(own.normal) >= SkySampling::LEAST_COSINE;
        let is_on_surface = |&(pixel, link): &(usize, Link)| {
            link == Link::Joined && self.surfaces[pixel].is_some_and(is_alike)
        };
        Reach {
            on_surface: steps.clone().take_while(is_on_surface).count(),
            before_wall: steps.take_while(|&(_, link)| link != Link::Walled).count(),
        }
    }

    fn gathered(&self, at: usize) -> Option<Sums> {
        let Surface { point, brdf, .. } = self.surfaces[at]?;
        let spacing = self.sampling.spacing as usize;
        let ahead =
            self.reach(point, (at + 1..self.surfaces.len()).map(|pixel| (pixel, self.links[pixel - 1])));
        let behind = self.reach(point, (0..at).rev().map(|pixel| (pixel, self.links[pixel])));
        let farthest = SkySampling::NEAR_SPACINGS * spacing as f32 * self.pixel_size_at(point);
        let is_near = |pixel: usize| {
            self.surfaces[pixel]
                .is_some_and(|other| other.point.position.distance(point.position) <= farthest)
        };
        let mut lent = Sums::default();
        // The pixels `forth` ahead and `back` behind have the same share.
        for forth in 1..spacing {
            let back = spacing - forth;
            let mut lenders = [forth <= ahead.on_surface, back <= behind.on_surface];
            let mut trust = 1.0;
            if lenders == [false; 2] {
                lenders = [
                    forth <= ahead.before_wall && is_near(at + forth),
                    back <= behind.before_wall && is_near(at - back),
                ];
                trust = self.sampling.loose_weight();
            }
            let weights = [back * usize::from(lenders[0]), forth * usize::from(lenders[1])];
            for (weight, pixel) in weights.into_iter().zip([at + forth, at.wrapping_sub(back)]) {
                if weight > 0 {
                    let share = trust * weight as f32 / (weights[0] + weights[1]) as f32;
                    lent = lent + self.sums[pixel].unwrap_or_default() * Vec4::splat(share);
                }
            }
        }
        let shared_gloss = ramp(SkySampling::SHARED_GLOSS, sharpest_lobe(brdf).1);
        Some(self.sums[at]? + lent * Vec3::ONE.extend(shared_gloss))
    }
}

/// Along the rows, and then along the columns.
pub(super) fn run(
    rays: &Rays,
    viewport: &Viewport,
    surfaces: &[Option<&Surface>],
    own: Vec<Option<Sums>>,
) -> Vec<Option<Sums>> {
    let sampling = rays.sampling;
    if sampling.spacing == 1 {
        return own;
    }
    let region = viewport.view.region();
    let [width, height] = [region.width as usize, region.height as usize];
    let gather =
        |surfaces: Vec<Option<&Surface>>, sums: Vec<Option<Sums>>, first: u32| -> Vec<Option<Sums>> {
            let mut line = Line { sampling, viewport, surfaces, sums, links: Vec::new() };
            line.link(rays, first as usize);
            (0..line.sums.len()).map(|at| line.gathered(at)).collect()
        };
    let rows = surfaces.par_chunks(width).zip(own.par_chunks(width));
    let rows: Vec<_> =
        rows.map(|(surfaces, sums)| gather(surfaces.to_vec(), sums.to_vec(), region.x)).collect();
    let of_column = |column: usize| {
        let surfaces = surfaces[column..].iter().step_by(width).copied().collect();
        gather(surfaces, rows.iter().map(|row| row[column]).collect(), region.y)
    };
    let columns: Vec<_> = (0..width).into_par_iter().map(of_column).collect();
    (0..width * height).into_par_iter().map(|pixel| columns[pixel % width][pixel / width]).collect()
}
