//! Records frames, and keeps a scene on the device from one to the next.

use glam::Vec3A;
use lampgrid_frame::{
    Guiding, Plan, Planner, Receiver, Region, RenderError, Settings, Shadows, Surfaces, View,
};
use lampgrid_scene::Scene;
use lampgrid_trace::Aabb;
use web_time::Instant;

use crate::capacities::{Capacities, Limits, ListCapacities};
use crate::encoder::{Buffer, Capabilities, Encoder, Finished, Result};
use crate::gpu::Gpu;
use crate::interface::{Colors, Hits};
use crate::live_bounce::PatchCache;
use crate::order::{self, Clusters, CounterReadbacks, Order, PointPasses, Sample};
use crate::passes::pages::PageCache;
use crate::passes::{self, Inputs};
use crate::pool::Pool;
use crate::scene_data::{DeviceScene, SceneData};
use crate::supervision::{Pace, Supervised, Timings, Work};
use crate::trial::{self, Trial};
use crate::{Delivery, Job, Occlusion, Outputs, Pending, Report};

/// Shadow rays are the faster wherever that has been measured.
const MAPS_ARE_FASTER: bool = false;

const ENDLESS: Aabb = Aabb { min: Vec3A::splat(-1e18), max: Vec3A::splat(1e18) };

/// Keeps the pool from giving out the last frame's buffers.
struct LastFrame {
    sample: Sample,
    _results: (Colors, Buffer<u32>),
    /// The region and the source of its masks, if they are all still there.
    whole_masks: Option<(Region, Shadows)>,
}

impl LastFrame {
    fn into_masks(self, region: Region, source: Shadows) -> Option<(Hits, Clusters)> {
        let Sample { hits, clusters, .. } = self.sample;
        hits.zip(clusters).filter(|_| self.whole_masks == Some((region, source)))
    }
}

/// Where a caller's points will be read back.
pub(crate) struct PointReadbacks<T> {
    pub found: T,
    pub counters: usize,
    pub supervised: Supervised,
}

/// A flat tree takes so small a part of the nodes' buffer that a scene's triangles fill theirs first.
const FLAT_TREES_A_BINDING: u64 = 4;

/// Follows a scene's edits, on the host and on the device.
pub(crate) struct Follower {
    pub planner: Planner,
    data: SceneData,
}

impl Default for Follower {
    fn default() -> Self {
        Self { planner: Planner::for_device(), data: SceneData::default() }
    }
}

impl Follower {
    pub fn follow(
        &mut self,
        gpu: &mut Gpu,
        scene: &Scene,
        view: &View,
        settings: &Settings,
        occlusion: Occlusion,
    ) -> Result<(Plan, DeviceScene)> {
        let bindable = gpu.capabilities().affordable(gpu.capabilities().binding_bytes);
        self.planner.limit_flat_tree(bindable / FLAT_TREES_A_BINDING);
        let plan = self.planner.plan(scene, view, settings)?;
        let on_device = self.data.upload(gpu, scene, self.planner.bvh(), &plan, settings, occlusion)?;
        self.planner.forget_edits();
        gpu.end_pass("upload");
        Ok((plan, on_device))
    }
}

/// What the device holds, but for the pool.
#[derive(Default)]
struct Held {
    follower: Follower,
    capacities: Capacities,
    page_cache: PageCache,
    patch_cache: PatchCache,
    last: Option<LastFrame>,
    awaits_trial: bool,
    timings: Timings,
    /// See [`Supervision::spares_turns`](crate::supervision::Supervision::spares_turns).
    spares_turns: bool,
}

/// Records frames, and keeps a scene on the device from one to the next. It never waits.
///
/// Every encoder that it is given must be of one device, and what they record must run once, in order.
#[derive(Default)]
pub struct Recorder {
    pool: Pool,
    held: Held,
}

impl Recorder {
    /// Records one frame. After an error, nothing that `encoder` has recorded may run.
    pub fn record(&mut self, encoder: &mut dyn Encoder, job: &Job<'_>) -> Result<(Outputs, Pending)> {
        job.validate()?;
        let recorded = self.held.frame(&mut Gpu::new(encoder, &mut self.pool), job);
        recorded.inspect_err(|_| self.forget())
    }

    /// Reports a frame that the device has finished, and makes more room if it needed more.
    pub fn report(&mut self, pending: Pending, finished: &Finished) -> Result<Report> {
        if self.was_cut_short(&pending.supervised, finished)? {
            return Ok(Report { stats: pending.stats, complete: false });
        }
        let report = pending.report(
            finished,
            &mut self.held.capacities,
            &mut self.held.patch_cache,
            &mut self.held.timings,
        );
        if !report.as_ref().is_ok_and(|report| report.complete) {
            self.held.spoil_masks();
        }
        report
    }

    /// If so, later frames spare their turns. It is an error if this one did.
    pub(crate) fn was_cut_short(&mut self, supervised: &Supervised, finished: &Finished) -> Result<bool> {
        let Some(shader) = finished.cut_short(supervised.verdict)? else { return Ok(false) };
        // The shader may have been one that leaves its results for later frames.
        self.forget();
        self.held.spares_turns = true;
        if supervised.spared_turns { Err(RenderError::CutShort { shader }) } else { Ok(true) }
    }

    /// The frames that its live bounce light has had.
    pub(crate) fn bounce_age(&self) -> u32 {
        self.held.patch_cache.age()
    }

    pub(crate) fn timings(&mut self) -> &mut Timings {
        &mut self.held.timings
    }

    /// Gives up all that the device holds. Call it when something that was recorded will never run.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// The bytes of textures that the next frame would upload.
    pub(crate) fn texture_backlog(&mut self, capabilities: &Capabilities, job: &Job) -> u64 {
        let textures = &mut self.held.follower.data.textures;
        textures.lay_out(capabilities, job.scene, &job.settings);
        textures.backlog_bytes()
    }

    /// Uploads about `bytes` of that backlog.
    pub(crate) fn upload_textures(
        &mut self,
        encoder: &mut dyn Encoder,
        scene: &Scene,
        bytes: u64,
    ) -> Result<()> {
        self.held.follower.data.textures.upload(&mut Gpu::new(encoder, &mut self.pool), scene, bytes)
    }

    /// Records `passes` on `points`, which lie around the job's camera.
    pub(crate) fn record_points<T>(
        &mut self,
        encoder: &mut dyn Encoder,
        job: &Job,
        points: &[Receiver],
        capacities: &ListCapacities,
        passes: PointPasses<T>,
    ) -> Result<PointReadbacks<T>> {
        // The origin may move.
        self.held.spoil_masks();
        let gpu = &mut Gpu::new(encoder, &mut self.pool);
        gpu.supervision.spares_turns = self.held.spares_turns;
        let follower = &mut self.held.follower;
        let (plan, on_device) = &follower.follow(gpu, job.scene, &job.view, &job.settings, job.occlusion)?;
        let bounds = follower.planner.bvh().bounds();
        let inputs =
            Inputs { scene: job.scene, on_device, bounds, view: &job.view, settings: &job.settings, plan };
        let work = Work::of_points(&inputs, points.len());
        gpu.supervision.pace = Pace::new(gpu.encoder, &self.held.timings, work, job.settings.submission_ms);
        gpu.start_sample()?;
        let (found, counters) = order::run_on_points(gpu, &inputs, points, capacities, passes)?;
        Ok(PointReadbacks { found, counters, supervised: gpu.end_supervision()? })
    }
}

impl Held {
    fn spoil_masks(&mut self) {
        if let Some(last) = &mut self.last {
            last.whole_masks = None;
        }
    }

    fn start_trial(&mut self, gpu: &mut Gpu, job: &Job) -> Result<Option<Trial>> {
        if job.settings.surfaces != Surfaces::Auto || job.gbuffer.is_some() || self.awaits_trial {
            return Ok(None);
        }
        let trial = Trial::record(gpu)?;
        self.awaits_trial = trial.is_some();
        Ok(trial)
    }

    fn frame(&mut self, gpu: &mut Gpu, job: &Job) -> Result<(Outputs, Pending)> {
        let start = Instant::now();
        let &Job { scene, ref view, occlusion, .. } = job;
        let region = view.region();
        let mut settings = job.settings.with_source_chosen(MAPS_ARE_FASTER);
        let has_one_sample = settings.sample_offsets().len() == 1;
        let last = self.last.take().filter(|_| job.reuses_masks && has_one_sample);
        let kept = last.and_then(|last| last.into_masks(region, settings.shadows));

        gpu.supervision.spares_turns = self.spares_turns;
        let trial = self.start_trial(gpu, job)?;
        let (plan, on_device) = &self.follower.follow(gpu, scene, view, &settings, occlusion)?;
        let bvh = self.follower.planner.bvh();
        if settings.surfaces == Surfaces::Auto {
            settings.surfaces = trial::faster_surfaces(gpu, scene, bvh, view);
        }
        if !plan.stats.shadows.uses_maps() {
            self.page_cache = PageCache::default();
        }
        if settings.live_bounce.is_none() {
            self.patch_cache = PatchCache::default();
        }
        let mut stats = plan.stats.clone();
        stats.surfaces = settings.surfaces;
        stats.ray_queries = on_device.acceleration_structure.is_some();
        stats.texture_levels_dropped = self.follower.data.textures.levels_dropped();
        stats.add_time("update", 1e3 * start.elapsed().as_secs_f32());

        let bounds = if matches!(occlusion, Occlusion::Scene) { bvh.bounds() } else { ENDLESS };
        let inputs = Inputs { scene, on_device, bounds, view, settings: &settings, plan };
        let limits = Limits::new(gpu.capabilities(), &settings);
        let capacities = self.capacities.for_size(inputs.size(), &settings, &limits);
        gpu.supervision.pace =
            Pace::new(gpu.encoder, &self.timings, Work::of_pixels(&inputs), settings.submission_ms);
        let mut order = Order {
            inputs,
            guide_view: &Guiding::view(view)?,
            external: job.gbuffer,
            occlusion,
            capacities,
            page_cache: &mut self.page_cache,
            patch_cache: &mut self.patch_cache,
            fog: None,
            patches: None,
            is_settling: job.is_settling,
            shades: job.shades,
            readbacks: CounterReadbacks::default(),
        };
        let (colors, sample) = match kept {
            Some((hits, clusters)) => order.reshade(gpu, hits, clusters)?,
            None => order.frame(gpu)?,
        };
        let picture = passes::tone::tone(gpu, &inputs, &sample.pixels, &colors)?;
        let textures = match job.delivery {
            Delivery::Buffers => None,
            Delivery::Textures => Some(passes::tone::to_textures(gpu, &sample.pixels, &colors, &picture)?),
        };
        let outputs = Outputs {
            region,
            radiance: colors.radiance.slice().clone(),
            unlit: plan.unlit.then(|| colors.unlit.slice().clone()),
            picture: picture.slice().clone(),
            textures,
            masks: order.masks(&sample),
        };
        let readbacks = order.readbacks;
        let has_one_band = capacities.pixels.mask_words.bands(region.height).len() == 1;
        let whole_masks = (has_one_sample && has_one_band).then_some((region, settings.shadows));
        self.last = Some(LastFrame { sample, _results: (colors, picture), whole_masks });
        let supervised = gpu.end_supervision()?;
        Ok((
            outputs,
            Pending { stats, readbacks, capacities, limits, height: region.height, trial, supervised },
        ))
    }
}
