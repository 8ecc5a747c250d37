//! The order of the passes.

use std::time::Instant;

use lampgrid_frame::{RenderError, Show, Stats};
use rayon::prelude::*;

use crate::fog::FogVolume;
use crate::gbuffer::Surface;
use crate::guide::Role;
use crate::lighting::Lighting;
use crate::mirror::Reflections;
use crate::pages::PagePool;
use crate::reach::{ShadowMaps, Sources};
use crate::shade::Sample;
use crate::viewport::Viewport;
use crate::{blend, clusters, gbuffer, reach, residual, shade};

/// Gives each pass the time since the one before.
pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn lap(&mut self, pass: &'static str, stats: &mut Stats) {
        let started = std::mem::replace(&mut self.0, Instant::now());
        stats.add_time(pass, 1e3 * started.elapsed().as_secs_f32());
    }
}

/// One sample of every pixel. There is a `pool` if shadows come from maps.
pub(crate) fn draw(
    lighting: &Lighting,
    viewport: &Viewport,
    role: Role,
    mut pool: Option<&mut PagePool>,
    fog: Option<&FogVolume>,
    stopwatch: &mut Stopwatch,
    stats: &mut Stats,
) -> Result<Vec<Sample>, RenderError> {
    let settings = lighting.settings;
    let shaded = settings.show == Show::Shaded;
    let mut gbuffer = gbuffer::draw(lighting, viewport);
    stopwatch.lap("surfaces", stats);
    let sky_light = crate::sky::on_pixels(lighting, viewport, &gbuffer)?;
    if !sky_light.is_empty() {
        stopwatch.lap("sky", stats);
    }
    let reflections =
        Reflections::new(lighting, viewport, gbuffer.len(), |pixel| Some((pixel, gbuffer[pixel].as_ref()?)))?;
    if lighting.plan.reflects {
        stopwatch.lap("mirrors", stats);
    }
    let borrowed = role.borrow_light(viewport, &mut gbuffer);

    if let Some(fog) = fog.filter(|_| settings.show == Show::Fog) {
        let mut samples = vec![Sample::default(); gbuffer.len()];
        fog.lay_over_pixels(lighting, viewport, &gbuffer, &mut samples);
        stopwatch.lap("veil", stats);
        return Ok(samples);
    }

    let needs_light = |surface: &&Surface| !(shaded && surface.is_unlit);
    let positions = gbuffer.iter().map(|surface| Some(surface.as_ref().filter(needs_light)?.point.position));
    let clusters = clusters::assign(lighting, positions, settings.capacity)?;
    stats.cells = clusters.occupied.cells.len() as u32;
    stats.dropped_lights = clusters.lists.dropped();
    stats.most_lights_in_a_cell = clusters.longest_list() as u32;
    stopwatch.lap("assign", stats);

    if settings.blends_overflow() {
        residual::run(lighting, &mut gbuffer, &clusters)?;
        stopwatch.lap("rest", stats);
    }
    if let Some(pool) = &mut pool {
        pool.draw_missing(lighting, viewport, &gbuffer, &clusters, stats);
        stopwatch.lap("pages", stats);
    }

    let surfaces = &gbuffer;
    let maps = pool.as_deref().map(|pool| {
        move |pixel: usize, id| pool.visibility(lighting, viewport, surfaces[pixel].as_ref()?, id)
    });
    let sources = Sources { maps: maps.as_ref().map(|maps| maps as ShadowMaps), ..Sources::default() };
    let mut samples = Vec::with_capacity(gbuffer.len());
    for band in reach::bands(lighting, &clusters) {
        let mask = reach::run(lighting, surfaces, &clusters, band, sources)?;
        stopwatch.lap("reach", stats);
        samples.par_extend(shade::run(lighting, viewport, surfaces, &mask));
        stopwatch.lap("shade", stats);
    }
    role.finish(viewport, borrowed, &mut gbuffer, &mut samples);
    crate::sky::add(&sky_light, &mut samples);
    reflections.add_to(&mut samples);

    if let Some(fog) = fog {
        fog.lay_over_pixels(lighting, viewport, &gbuffer, &mut samples);
        stopwatch.lap("veil", stats);
    }
    if shaded && lighting.plan.blended {
        let distance = |surface: &Option<Surface>| surface.map_or(f32::INFINITY, |surface| surface.distance);
        let solid_distances: Vec<f32> = gbuffer.iter().map(distance).collect();
        blend::run(lighting, viewport, &solid_distances, None, fog, &mut samples)?;
        stopwatch.lap("blend", stats);
    }
    Ok(samples)
}
