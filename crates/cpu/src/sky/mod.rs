//! The light of the sky without its suns, and the background. [`SkySampling`] has the rules.

mod gather;
mod links;
mod rays;
mod shading;

use glam::{UVec2, Vec3};
use lampgrid_frame::{RenderError, Show, SkySampling};
use rayon::prelude::*;

use self::rays::{Rays, Sums};
use crate::gbuffer::{self, Surface};
use crate::lighting::Lighting;
use crate::point::Point;
use crate::shade::{BRIGHTEST, Sample};
use crate::viewport::Viewport;

/// What the sky adds to each pixel of a G-buffer. It is empty if there is no sky.
pub(crate) fn on_pixels(
    lighting: &Lighting,
    viewport: &Viewport,
    gbuffer: &[Option<Surface>],
) -> Result<Vec<Vec3>, RenderError> {
    let show = lighting.settings.show;
    let Some(sky) = lighting.scene.sky().filter(|_| matches!(show, Show::Shaded | Show::Irradiance)) else {
        return Ok(Vec::new());
    };
    let sampling = SkySampling::of_pixels(lighting.scene, &viewport.view, lighting.settings);
    let rays = Rays::new(lighting, sky, sampling, sampling.part_at(lighting.settings, viewport.offset));
    let bordered = Viewport::new(&sampling.view(&viewport.view)?, lighting.plan.origin, viewport.offset);
    let with_border = (bordered.view != viewport.view).then(|| gbuffer::draw(lighting, &bordered));
    let sums = sums_of_pixels(&rays, &bordered, with_border.as_deref().unwrap_or(gbuffer));

    let [region, outer] = [viewport, &bordered].map(|viewport| viewport.view.region());
    let light = |(pixel, surface): (usize, &Option<Surface>)| {
        let to_eye = viewport.towards_eye(pixel);
        let column = pixel % region.width as usize + (region.x - outer.x) as usize;
        let row = pixel / region.width as usize + (region.y - outer.y) as usize;
        match (surface, &sums[row * outer.width as usize + column]) {
            (Some(surface), Some(sums)) if show == Show::Shaded => {
                shading::reflected(sky, &surface.brdf, to_eye, rays.openness(sums))
            }
            (Some(surface), Some(sums)) => rays.irradiance(&surface.point, sums),
            (None, _) if show == Show::Shaded && sky.visible => sky.background(-to_eye),
            _ => Vec3::ZERO,
        }
    };
    Ok(gbuffer.par_iter().enumerate().map(light).collect())
}

pub(crate) fn add(light: &[Vec3], samples: &mut [Sample]) {
    for (sample, light) in samples.iter_mut().zip(light) {
        sample.radiance += light.min(Vec3::splat(BRIGHTEST)).extend(0.0);
    }
}

fn sums_of_pixels(rays: &Rays, viewport: &Viewport, gbuffer: &[Option<Surface>]) -> Vec<Option<Sums>> {
    let is_shaded = rays.lighting.settings.show == Show::Shaded;
    let is_lit = |surface: &&Surface| !(is_shaded && surface.is_unlit);
    let lit: Vec<Option<&Surface>> = gbuffer.iter().map(|surface| surface.as_ref().filter(is_lit)).collect();
    let region = viewport.view.region();
    let trace = |(pixel, surface): (usize, &Option<&Surface>)| {
        let Surface { point, brdf, .. } = (*surface)?;
        let within = UVec2::new(pixel as u32 % region.width, pixel as u32 / region.width);
        let share = rays.share_of(UVec2::new(region.x, region.y) + within);
        let gloss = is_shaded.then(|| rays.gloss(point, brdf, viewport.towards_eye(pixel), share));
        Some(rays.diffuse(point, share) + gloss.unwrap_or_default())
    };
    let own = lit.par_iter().enumerate().map(trace).collect();
    gather::run(rays, viewport, &lit, own)
}

/// What the sky adds to a fragment of a blended surface, from both sides.
pub(crate) fn on_fragment(lighting: &Lighting, surface: &Surface, to_eye: Vec3) -> Vec3 {
    let Some(sky) = lighting.scene.sky().filter(|_| !surface.is_unlit) else { return Vec3::ZERO };
    let rays = Rays::new(lighting, sky, SkySampling::of_fragments(lighting.settings), 0);
    let Surface { point, brdf, .. } = surface;
    let diffuse = shading::needs_diffuse(brdf).then(|| rays.diffuse(point, 0));
    let sums = diffuse.unwrap_or_default() + rays.gloss(point, brdf, to_eye, 0);
    let mut light = shading::reflected(sky, brdf, to_eye, rays.openness(&sums));
    if shading::is_frosted(brdf) {
        light += shading::transmitted(sky, brdf, to_eye, rays.openness(&rays.diffuse(&surface.back(), 0)));
    }
    light.min(Vec3::splat(BRIGHTEST))
}

/// The lux that the sky gives a caller's point.
pub(crate) fn on_point(lighting: &Lighting, point: &Point) -> Vec3 {
    let Some(sky) = lighting.scene.sky() else { return Vec3::ZERO };
    let rays = Rays::new(lighting, sky, SkySampling::of_points(lighting.settings), 0);
    rays.irradiance(point, &rays.diffuse(point, 0))
}
