//! Lays blended and transmissive surfaces over the solid ones, in exact order along each pixel's ray.

use glam::Vec3;
use lampgrid_frame::RenderError;
use rayon::prelude::*;

use crate::area_shading::Transmission;
use crate::external::{ExternalShadows, Shade};
use crate::fog::FogVolume;
use crate::gbuffer::{self, Surface};
use crate::lighting::Lighting;
use crate::mirror::Reflections;
use crate::point::{AsPoint, Point};
use crate::reach::Sources;
use crate::shade::{self, Sample};
use crate::viewport::Viewport;
use crate::{receivers, sky, tracer};

/// Any further layers are left out.
const MOST_LAYERS: usize = 32;
/// So are layers that show less than this.
const LEAST_TRANSMITTANCE: f32 = 1e-3;
/// Rays go this fraction beyond the solid surface, so that a decal in its plane is drawn.
const DECAL_SLACK: f32 = 1e-5;

/// One layer of one pixel.
struct Fragment {
    pixel: usize,
    surface: Surface,
}

impl AsPoint for Fragment {
    fn point(&self) -> Option<&Point> {
        (!self.surface.is_unlit).then_some(&self.surface.point)
    }
}

/// `solid_distances` has the distance to each pixel's solid surface.
pub(crate) fn run(
    lighting: &Lighting,
    viewport: &Viewport,
    solid_distances: &[f32],
    external: Option<ExternalShadows>,
    fog: Option<&FogVolume>,
    samples: &mut [Sample],
) -> Result<(), RenderError> {
    let budget_bytes = (lighting.settings.band_memory_mib as usize).saturating_mul(1 << 20);
    let band_pixels = (budget_bytes / (MOST_LAYERS * size_of::<Fragment>())).max(1);
    for first in (0..samples.len()).step_by(band_pixels) {
        let band = first..samples.len().min(first + band_pixels);
        let of_pixel = |pixel: usize| {
            let surfaces = layers(lighting, viewport, pixel, solid_distances[pixel]);
            surfaces.map(move |surface| Fragment { pixel, surface })
        };
        let fragments: Vec<Fragment> = band.into_par_iter().flat_map_iter(of_pixel).collect();
        let shaded = shade_fragments(lighting, viewport, &fragments, external)?;
        for (fragment, layer) in fragments.iter().zip(shaded).rev() {
            let behind = &mut samples[fragment.pixel];
            let see_through = fragment.surface.brdf.see_through(viewport.towards_eye(fragment.pixel));
            let Fragment { pixel, surface } = fragment;
            let layer = fog.map_or(layer, |fog| {
                fog.over(lighting, viewport, *pixel, surface.distance, layer, 1.0 - see_through)
            });
            *behind = layer.over(*behind, fragment.surface.coverage, see_through);
        }
    }
    Ok(())
}

fn shade_fragments(
    lighting: &Lighting,
    viewport: &Viewport,
    fragments: &[Fragment],
    external: Option<ExternalShadows>,
) -> Result<Vec<Sample>, RenderError> {
    if fragments.is_empty() {
        return Ok(Vec::new());
    }
    let by_fragment = external.map(|external| {
        move |query: &Shade| external(&Shade { pixel: fragments[query.pixel].pixel, blended: true, ..*query })
    });
    let sources =
        Sources { external: by_fragment.as_ref().map(|it| it as ExternalShadows), ..Sources::default() };
    let mut samples = receivers::light(lighting, fragments, sources, |index, mask| {
        let Fragment { pixel, surface } = &fragments[index];
        let to_eye = viewport.towards_eye(*pixel);
        let mut sample = shade::shaded(lighting, surface, to_eye, mask, index);
        sample.radiance += sky::on_fragment(lighting, surface, to_eye).extend(0.0);
        sample
    })?;
    let surface = |index: usize| Some((fragments[index].pixel, &fragments[index].surface));
    Reflections::new(lighting, viewport, fragments.len(), surface)?.add_to(&mut samples);
    for (sample, glow) in samples.iter_mut().zip(light_from_behind(lighting, viewport, fragments)?) {
        sample.radiance += glow.min(Vec3::splat(shade::BRIGHTEST)).extend(0.0);
    }
    Ok(samples)
}

/// What each fragment of glass sends to the eye of the lights behind it. It is empty if none is glass.
fn light_from_behind(
    lighting: &Lighting,
    viewport: &Viewport,
    fragments: &[Fragment],
) -> Result<Vec<Vec3>, RenderError> {
    let is_glass =
        |fragment: &Fragment| fragment.surface.brdf.transmission > 0.0 && !fragment.surface.is_unlit;
    if !fragments.iter().any(is_glass) {
        return Ok(Vec::new());
    }
    let backs: Vec<Option<Point>> =
        fragments.iter().map(|fragment| is_glass(fragment).then(|| fragment.surface.back())).collect();
    receivers::light(lighting, &backs, Sources::default(), |index, mask| {
        let Some(back) = &backs[index] else { return Vec3::ZERO };
        let Fragment { pixel, surface } = &fragments[index];
        let to_eye = viewport.towards_eye(*pixel);
        mask.sum(lighting, index, back, Transmission { brdf: &surface.brdf, to_eye })
    })
}

/// The translucent surfaces in front of a pixel's solid one, the nearest first.
pub(crate) fn layers(
    lighting: &Lighting,
    viewport: &Viewport,
    pixel: usize,
    solid_distance: f32,
) -> impl Iterator<Item = Surface> {
    let mut ray = viewport.ray(pixel);
    ray.length = ray.length.min(solid_distance * (1.0 + DECAL_SLACK));
    let mut after = 0.0;
    let mut transmittance = 1.0;
    let next = move || {
        if transmittance <= LEAST_TRANSMITTANCE {
            return None;
        }
        let hit = tracer::nearest_translucent(lighting, ray, after)?;
        let surface = gbuffer::surface_at(lighting, viewport, pixel, &hit)?;
        after = hit.distance * (1.0 + tracer::SAME_SURFACE);
        transmittance *= 1.0 - surface.coverage * (1.0 - surface.brdf.transmission);
        Some(surface)
    };
    std::iter::from_fn(next).take(MOST_LAYERS)
}
