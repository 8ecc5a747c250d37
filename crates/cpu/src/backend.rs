use std::time::Instant;

use lampgrid_frame::{
    Assign, Backend, Image, Picture, Planner, RenderError, Settings, Show, Stats, Surfaces, View,
};
use lampgrid_scene::Scene;

use crate::pages::Pool;
use crate::shade::Sample;
use crate::stage::{Stage, pack_lights};

/// The backend that needs no GPU. It finds surfaces and shadows with rays, on every core.
#[derive(Debug, Default)]
pub struct Cpu {
    planner: Planner,
    pool: Pool,
    last: Option<(Image, Picture)>,
}

impl Cpu {
    /// A backend that has seen no scene yet.
    pub fn new() -> Self {
        Self::default()
    }
}

/// Gives each pass the time since the one before.
struct Laps(Instant);

impl Laps {
    fn end(&mut self, pass: &'static str, stats: &mut Stats) {
        stats.add_time(pass, 1e3 * std::mem::replace(&mut self.0, Instant::now()).elapsed().as_secs_f32());
    }
}

impl Stage<'_> {
    fn run(&self, pool: &mut Pool, laps: &mut Laps, stats: &mut Stats) -> Result<Vec<Sample>, RenderError> {
        let shaded = self.settings.show == Show::Shaded;
        let mut surfaces = self.surfaces();
        laps.end("surfaces", stats);

        let lit = surfaces
            .iter()
            .map(|surface| surface.filter(|it| !(shaded && it.is_unlit)).map(|it| it.position));
        let clusters = self.assign(lit, self.settings.capacity)?;
        stats.cells = clusters.occupied.cells.len() as u32;
        stats.dropped_lights = clusters.lists.dropped();
        stats.most_lights_in_a_cell =
            clusters.lists.spans().iter().map(|span| span.range().len() as u32).max().unwrap_or(0);
        laps.end("assign", stats);

        if self.settings.blends_overflow() {
            self.rest(&mut surfaces, &clusters)?;
            laps.end("rest", stats);
        }
        let mapped = self.plan.changes.is_some();
        if mapped {
            self.pages(pool, &surfaces, &clusters, stats);
            laps.end("pages", stats);
        }
        let masks = self.reach(&surfaces, &clusters, mapped.then_some(pool))?;
        laps.end("reach", stats);

        let mut samples = self.shade(&surfaces, &clusters, &masks);
        laps.end("shade", stats);

        if shaded && self.plan.blended {
            let ends: Vec<f32> =
                surfaces.iter().map(|it| it.map_or(f32::INFINITY, |it| it.distance)).collect();
            self.blend(&ends, &mut samples)?;
            laps.end("blend", stats);
        }
        Ok(samples)
    }
}

impl Backend for Cpu {
    fn device_name(&self) -> &str {
        "CPU"
    }

    fn draw(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Stats, RenderError> {
        let mut laps = Laps(Instant::now());
        view.chunk()?;
        if settings.assign != Assign::Grid {
            return Err(RenderError::Unsupported(
                "the CPU backend assigns lights by the grid only; use Vulkan",
            ));
        }
        let settings = &settings.with_source_chosen(false);
        let plan = self.planner.plan(scene, view, settings)?;
        self.planner.forget_edits();
        let lights = pack_lights(scene, &plan);
        let mut stats = plan.stats.clone();
        stats.surfaces = Surfaces::Rays;
        match &plan.changes {
            Some(changes) => self.pool.invalidate(changes, &lights, settings.shadow_memory_mib),
            None => self.pool = Pool::default(),
        }
        laps.end("update", &mut stats);

        let mut means = vec![Sample::default(); view.region().pixels()];
        for (offset, count) in settings.sample_offsets().into_iter().zip(1u16..) {
            let (camera_ray, bvh) = (&view.rays(plan.origin, offset), self.planner.bvh());
            let stage =
                Stage { scene, view, settings, plan: &plan, bvh, lights: &lights, camera_ray, outside: None };
            for (mean, sample) in means.iter_mut().zip(stage.run(&mut self.pool, &mut laps, &mut stats)?) {
                mean.radiance += (sample.radiance - mean.radiance) / f32::from(count);
                mean.unlit += (sample.unlit - mean.unlit) / f32::from(count);
            }
        }
        let unlit =
            means.iter().filter(|_| plan.unlit).map(|mean| mean.unlit.extend(0.0).to_array()).collect();
        let image =
            Image::new(view.region(), means.iter().map(|mean| mean.radiance.to_array()).collect(), unlit)?;
        let picture = image.to_picture(settings.exposure_ev);
        self.last = Some((image, picture));
        laps.end("tone", &mut stats);
        Ok(stats)
    }

    fn image(&mut self) -> Result<Image, RenderError> {
        self.last.as_ref().map(|(image, _)| image.clone()).ok_or(RenderError::NoFrame)
    }

    fn picture(&mut self) -> Result<Picture, RenderError> {
        self.last.as_ref().map(|(_, picture)| picture.clone()).ok_or(RenderError::NoFrame)
    }
}
