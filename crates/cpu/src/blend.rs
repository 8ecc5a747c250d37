//! Lays blended surfaces over the solid ones, in exact order along each pixel's ray.

use lampgrid_frame::RenderError;
use rayon::prelude::*;

use crate::external::{ExternalShadows, Shade};
use crate::gbuffer::{self, Surface};
use crate::lighting::Lighting;
use crate::point::{AsPoint, Point};
use crate::reach::Sources;
use crate::shade::{self, Sample};
use crate::viewport::Viewport;
use crate::{receivers, tracer};

/// Any further layers are left out.
const MOST_LAYERS: usize = 32;
/// So are layers that show less than this.
const LEAST_TRANSMITTANCE: f32 = 1e-3;
/// Rays go this fraction beyond the solid surface, so that a decal in its plane is drawn.
const DECAL_SLACK: f32 = 1e-5;
/// The next layer is this fraction farther, so that the triangle across a shared edge does not count again.
const LAYER_GAP: f32 = 4e-6;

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
            *behind = behind.lerp(layer, fragment.surface.alpha);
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
    let sources = Sources { maps: None, external: by_fragment.as_ref().map(|it| it as ExternalShadows) };
    receivers::light(lighting, fragments, sources, |index, mask| {
        let Fragment { pixel, surface } = &fragments[index];
        shade::shaded(lighting, surface, viewport.towards_eye(*pixel), mask, index)
    })
}

/// The blended surfaces in front of a pixel's solid one, the nearest first.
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
        let hit = tracer::nearest_blended(lighting, ray, after)?;
        let surface = gbuffer::surface_at(lighting, viewport, pixel, &hit)?;
        after = hit.distance * (1.0 + LAYER_GAP);
        transmittance *= 1.0 - surface.alpha;
        Some(surface)
    };
    std::iter::from_fn(next).take(MOST_LAYERS)
}
