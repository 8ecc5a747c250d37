//! Decides, from measured times, where a recording is submitted.
//!
//! Work that is like some that was quick runs whole, as many samples to a submission as fit. Any other is
//! [sliced](super::slices). The first sample of a frame tells how long the others will take.

use std::time::Instant;

use lampgrid_frame::{Assign, Quality, Settings, Shadows};

use super::Supervised;
use crate::encoder::{Encoder, Finished, Result};
use crate::passes::Inputs;

/// Times are kept for so many kinds of work.
const MOST_KINDS: usize = 64;
/// The name under which a device's clock has the time of sliced samples, which the host has taken itself.
pub(crate) const TIMED_BY_HOST: &str = "sliced";

/// What must be equal for one time to tell another.
#[derive(Clone, Copy, PartialEq)]
struct Kind {
    /// The first pixel of the region, unless the receivers are points.
    corner: Option<[u32; 2]>,
    shadows: Shadows,
    quality: Quality,
    assign: Assign,
    capacity: Option<u32>,
    /// To each soft light, if there are any. A cone counts as none.
    soft_rays: Option<u32>,
    has_layers: bool,
    reflects: bool,
    live_bounce: Option<lampgrid_frame::LiveBounce>,
    /// The sky's directions and spacing, if there is one.
    sky: Option<(u32, Option<u32>)>,
    /// Its columns and slices.
    fog: Option<[u32; 2]>,
}

/// The work of one sample.
#[derive(Clone, Copy)]
pub(crate) struct Work {
    kind: Kind,
    /// Of receivers, lights and instances. Time grows no faster than their product.
    counts: [usize; 3],
}

impl Work {
    pub fn of_pixels(inputs: &Inputs) -> Self {
        let region = inputs.view.region();
        Self::new(inputs, Some([region.x, region.y]), region.pixels())
    }

    pub fn of_points(inputs: &Inputs, points: usize) -> Self {
        Self::new(inputs, None, points)
    }

    fn new(inputs: &Inputs, corner: Option<[u32; 2]>, receivers: usize) -> Self {
        let Inputs { scene, settings, plan, .. } = *inputs;
        let kind = Kind {
            corner,
            shadows: settings.shadows,
            quality: settings.quality,
            assign: settings.assign,
            capacity: settings.capacity.limit(),
            soft_rays: plan.soft.then_some(if settings.traces_cones() { 0 } else { settings.soft_rays }),
            has_layers: plan.blended,
            reflects: plan.reflects,
            live_bounce: settings.live_bounce,
            sky: scene.sky().map(|_| (settings.sky_directions, settings.sky_spacing)),
            fog: plan.fog.map(|_| [settings.fog_columns, settings.fog_slices]),
        };
        Self { kind, counts: [receivers, scene.lights().len(), scene.instances().len()] }
    }

    fn times_as_long_as(&self, other: &Self) -> f32 {
        let ratio = |(&own, other): (&usize, usize)| (own as f32 / other.max(1) as f32).max(1.0);
        self.counts.iter().zip(other.counts).map(ratio).product()
    }
}

/// How long earlier work took, in milliseconds.
#[derive(Default)]
pub(crate) struct Timings(Vec<(Work, f32)>);

impl Timings {
    fn expected_ms(&self, work: &Work) -> Option<f32> {
        let (earlier, ms) = self.0.iter().find(|(earlier, _)| earlier.kind == work.kind)?;
        Some(ms * work.times_as_long_as(earlier))
    }

    /// Learns from a recording that left nothing out.
    pub fn learn(&mut self, supervised: &Supervised, finished: &Finished) {
        let Some(pace) = supervised.pace.as_ref().filter(|pace| pace.samples > 0) else { return };
        self.0.retain(|(earlier, _)| earlier.kind != pace.work.kind);
        self.0.truncate(MOST_KINDS - 1);
        self.0.insert(0, (pace.work, (pace.waited_ms + finished.waited_ms) / pace.samples as f32));
    }
}

/// The submissions of one recording.
pub(crate) struct Pace {
    pub submission_ms: f32,
    /// Whether the present sample's dispatches are cut into slices.
    pub is_slicing: bool,
    /// Once the sliced programs are compiled, they serve for whole dispatches too.
    pub has_sliced: bool,
    /// Of the sliced samples.
    pub pass_ms: Vec<(&'static str, f32)>,
    work: Work,
    sample_ms: Option<f32>,
    samples: u32,
    unsubmitted_samples: u32,
    waited_ms: f32,
    /// What `waited_ms` was at the start of the present sample, and of the present pass.
    sample_start_ms: f32,
    pass_start_ms: f32,
}

impl Pace {
    /// `None` where all is one submission: in an engine's commands, and by default in software.
    pub fn new(encoder: &dyn Encoder, timings: &Timings, work: Work, asked_ms: Option<f32>) -> Option<Self> {
        let by_default = (!encoder.capabilities().is_software).then_some(Settings::SUBMISSION_MS_ON_A_GPU);
        Some(Self {
            submission_ms: asked_ms.or(by_default).filter(|_| encoder.can_run_so_far())?,
            is_slicing: false,
            has_sliced: false,
            pass_ms: Vec::new(),
            work,
            sample_ms: timings.expected_ms(&work),
            samples: 0,
            unsubmitted_samples: 0,
            waited_ms: 0.0,
            sample_start_ms: 0.0,
            pass_start_ms: 0.0,
        })
    }

    pub fn start_sample(&mut self, encoder: &mut dyn Encoder) -> Result<()> {
        if self.is_slicing {
            self.submit(encoder)?;
            self.sample_ms = Some(self.waited_ms - self.sample_start_ms);
            encoder.end_pass(TIMED_BY_HOST);
        }
        let fitting_samples = self.sample_ms.map_or(0, |ms| (self.submission_ms / ms) as u32);
        self.is_slicing = fitting_samples == 0;
        self.has_sliced |= self.is_slicing;
        if self.unsubmitted_samples >= fitting_samples {
            self.submit(encoder)?;
            self.unsubmitted_samples = 0;
        }
        // Uploads are no part of a sample.
        if self.samples == 0 {
            self.waited_ms = 0.0;
        }
        self.samples += 1;
        self.unsubmitted_samples += u32::from(!self.is_slicing);
        self.sample_start_ms = self.waited_ms;
        self.pass_start_ms = self.waited_ms;
        Ok(())
    }

    pub fn end_pass(&mut self, pass: &'static str) {
        self.pass_ms.push((pass, self.waited_ms - self.pass_start_ms));
        self.pass_start_ms = self.waited_ms;
    }

    /// Runs what has been recorded, and gives its milliseconds.
    pub fn submit(&mut self, encoder: &mut dyn Encoder) -> Result<f32> {
        let start = Instant::now();
        encoder.run_so_far()?;
        let ms = 1e3 * start.elapsed().as_secs_f32();
        self.waited_ms += ms;
        Ok(ms)
    }
}
