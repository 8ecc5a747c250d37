//! A backend that waits for each frame.

use std::borrow::Cow;
use std::ops::Range;
use std::time::Instant;

use bytemuck::Pod;
use glam::{DVec3, Vec3};
use lampgrid_frame::{Backend, Image, Picture, Receiver, RenderError, Settings, Show, Stats, View};
use lampgrid_scene::{LightId, Scene};

use crate::capacities::{Limits, ListCapacities, MOST_LISTED_RECEIVERS, column_of};
use crate::encoder::{Buffer, BufferSlice, Capabilities, Encoder, Finished, Result};
use crate::interface::{TILE_RECEIVERS, TILE_SIDE};
use crate::order::{PointPasses, lux_of_points, masks_of_points};
use crate::point_masks::absent_words;
use crate::{Job, Outputs, Recorder, Report};

/// Each try has more room than the one before, or draws more of the pages that did not fit.
const MOST_TRIES: usize = 256;
/// Textures are uploaded in parts of about this size, so that few are staged at once.
const TEXTURE_BYTES_A_RUN: u64 = 256 << 20;
/// A device that runs out of memory with no more than this in textures is not helped by fewer.
const FEWEST_TEXTURE_MIB: u32 = 32;

/// A device that runs one recording at a time.
pub trait Queue: Send {
    /// What the device has.
    fn capabilities(&self) -> &Capabilities;

    /// Calls `record` once, runs what it has recorded unless it failed, and waits for that.
    fn run(&mut self, record: &mut dyn FnMut(&mut dyn Encoder) -> Result<()>) -> Result<Finished>;
}

/// A backend that waits for each frame, and draws it again until it has had all the room that it needs.
pub struct Blocking<Q> {
    queue: Q,
    recorder: Recorder,
    outputs: Option<Outputs>,
    point_capacities: ListCapacities,
    /// What textures are held to, since the device ran out of memory with more.
    texture_mib: Option<u32>,
}

impl<Q: Queue> Blocking<Q> {
    /// A backend that holds nothing yet.
    pub fn new(queue: Q) -> Self {
        let recorder = Recorder::default();
        Self {
            queue,
            recorder,
            outputs: None,
            point_capacities: ListCapacities::default(),
            texture_mib: None,
        }
    }

    /// What it runs on.
    pub fn queue(&self) -> &Q {
        &self.queue
    }

    /// What it runs on, for running commands of one's own between frames.
    pub fn queue_mut(&mut self) -> &mut Q {
        &mut self.queue
    }

    /// What the last frame has left on the device.
    pub fn outputs(&self) -> Result<&Outputs> {
        self.outputs.as_ref().ok_or(RenderError::NoFrame)
    }

    /// The lights of a pixel's cell in the last frame, each with the share of it that the mask lets through.
    /// With shared shadows, a long list may lack those that add nothing there.
    pub fn lights_at(&mut self, x: u32, y: u32) -> Result<Vec<(LightId, f32)>> {
        let Outputs { region, masks, .. } = self.outputs()?.clone();
        let masks = masks.filter(|masks| x < region.width && masks.rows.contains(&y));
        let masks = masks.ok_or(RenderError::Invalid("the last frame has no mask for that pixel"))?;
        let pixel = y * region.width + x;
        let tile = y / TILE_SIDE * region.width.div_ceil(TILE_SIDE) + x / TILE_SIDE;
        let [first_id, id_count] = self.read_part::<[u32; 2]>(&masks.pixel_lists, pixel..pixel + 1)?[0];
        let [first_word, word_count] = self.read_part::<[u32; 2]>(&masks.tiles, tile..tile + 1)?[0];
        let of_tile: Vec<u32> =
            self.read_part(&masks.words, first_word..first_word + TILE_RECEIVERS * word_count)?;
        let in_tile = TILE_SIDE * (y % TILE_SIDE) + x % TILE_SIDE;
        let own: Vec<u32> =
            of_tile.into_iter().skip(in_tile as usize).step_by(TILE_RECEIVERS as usize).collect();
        let ids: Vec<u32> = self.read_part(&masks.lists, first_id..first_id + id_count)?;
        Ok(ids.into_iter().map(LightId).zip(masks.bits.unpack(&own)).collect())
    }

    fn read_part<T: Pod>(&mut self, whole: &BufferSlice, items: Range<u32>) -> Result<Vec<T>> {
        if items.is_empty() {
            return Ok(Vec::new());
        }
        let whole = Buffer::<T>::new(whole.clone(), None);
        if u64::from(items.end) > whole.len() {
            return Err(absent_words());
        }
        self.read(whole.part(items.start.into()..items.end.into()).slice())
    }

    fn read<T: Pod>(&mut self, slice: &BufferSlice) -> Result<Vec<T>> {
        let (readback, finished) = self.run(|_, encoder| encoder.read_back(slice))?;
        finished.values(readback)
    }

    fn run<T>(
        &mut self,
        mut record: impl FnMut(&mut Recorder, &mut dyn Encoder) -> Result<T>,
    ) -> Result<(T, Finished)> {
        let mut recorded = None;
        let ran = self.queue.run(&mut |encoder| {
            recorded = Some((record(&mut self.recorder, encoder)?, Instant::now()));
            Ok(())
        });
        if ran.is_err() {
            self.recorder.forget();
            self.outputs = None;
        }
        let mut finished = ran?;
        let (recorded, end) = recorded.ok_or(RenderError::NoFrame)?;
        finished.waited_ms = 1e3 * end.elapsed().as_secs_f32();
        Ok((recorded, finished))
    }

    /// Calls `attempt` with the job's textures on the device, and with ever smaller ones while memory runs out.
    fn with_textures<T>(
        &mut self,
        job: &Job,
        mut attempt: impl FnMut(&mut Self, &Job) -> Result<T>,
    ) -> Result<T> {
        job.validate()?;
        loop {
            let mut job = job.clone();
            if let Some(most) = self.texture_mib {
                let asked = job.settings.texture_memory_mib;
                job.settings.to_mut().texture_memory_mib = Some(asked.map_or(most, |asked| asked.min(most)));
            }
            let backlog = self.recorder.texture_backlog(self.queue.capabilities(), &job);
            let outcome = self.upload_textures(&job).and_then(|()| attempt(self, &job));
            let backlog_mib = (backlog >> 20) as u32;
            match outcome {
                Err(RenderError::OutOfMemory) if backlog_mib > FEWEST_TEXTURE_MIB => {
                    self.texture_mib =
                        Some(self.texture_mib.map_or(backlog_mib, |most| most.min(backlog_mib)) / 2);
                }
                outcome => return outcome,
            }
        }
    }

    fn upload_textures(&mut self, job: &Job) -> Result<()> {
        let bytes = self.queue.capabilities().affordable(TEXTURE_BYTES_A_RUN);
        while self.recorder.texture_backlog(self.queue.capabilities(), job) > bytes {
            self.run(|recorder, encoder| recorder.upload_textures(encoder, job.scene, bytes))?;
        }
        Ok(())
    }

    fn complete_frame(&mut self, job: &Job) -> Result<Stats> {
        self.outputs = None;
        let mut pages_drawn = 0;
        for _ in 0..MOST_TRIES {
            let ((outputs, pending), finished) =
                self.run(|recorder, encoder| recorder.record(encoder, job))?;
            // A trial decides how this frame, too, should find its surfaces.
            let is_final = pending.trial.is_none();
            let Report { mut stats, complete } = self.recorder.report(pending, &finished)?;
            pages_drawn += stats.pages_drawn;
            if complete && is_final {
                stats.pages_drawn = pages_drawn;
                self.outputs = Some(outputs);
                return Ok(stats);
            }
        }
        Err(RenderError::OutOfMemory)
    }

    /// Draws the job's [settling frames](lampgrid_frame::LiveBounce::settling_frames), and then the job.
    fn settled_frame(&mut self, job: &Job) -> Result<Stats> {
        let frames = job.settings.live_bounce.map_or(0, |options| options.settling_frames);
        let mut left = frames;
        while left > 0 {
            let mut settling = Job { is_settling: true, ..job.clone() };
            settling.settings.to_mut().samples = 1;
            self.complete_frame(&settling)?;
            // Patches start afresh when they get more room.
            let age = self.recorder.bounce_age();
            let is_shown = matches!(job.settings.show, Show::Shaded | Show::Irradiance);
            left = if is_shown { (left - 1).max(frames.saturating_sub(age)) } else { 0 };
        }
        self.complete_frame(job)
    }

    /// Runs `passes` on at most [`MOST_LISTED_RECEIVERS`] valid points.
    fn run_on_points<T>(
        &mut self,
        scene: &Scene,
        near: DVec3,
        points: &[Receiver],
        settings: &Settings,
        passes: PointPasses<T>,
    ) -> Result<(T, Finished)> {
        let view = View::at(near)?;
        let job = Job { settings: Cow::Owned(settings.for_receivers()), ..Job::new(scene, &view, settings) };
        self.with_textures(&job, |backend, job| backend.complete_points(job, points, passes))
    }

    fn complete_points<T>(
        &mut self,
        job: &Job,
        points: &[Receiver],
        passes: PointPasses<T>,
    ) -> Result<(T, Finished)> {
        let limits = Limits::new(self.queue.capabilities(), &job.settings);
        let size = column_of(points.len() as u64);
        for _ in 0..MOST_TRIES {
            let capacities = self.point_capacities.for_size(size, &limits);
            let (readbacks, finished) = self
                .run(|recorder, encoder| recorder.record_points(encoder, job, points, &capacities, passes))?;
            if self.recorder.was_cut_short(&readbacks.supervised, &finished)? {
                continue;
            }
            let asked = finished.value(readbacks.counters)?;
            self.point_capacities = capacities.after(&asked, size[1], &limits)?;
            if capacities.holds(&asked) {
                self.recorder.timings().learn(&readbacks.supervised, &finished);
                return Ok((readbacks.found, finished));
            }
        }
        Err(RenderError::OutOfMemory)
    }
}

impl<Q: Queue> Backend for Blocking<Q> {
    fn device_name(&self) -> &str {
        &self.queue.capabilities().name
    }

    fn draw(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Stats> {
        self.with_textures(&Job::new(scene, view, settings), Self::settled_frame)
    }

    fn reshade(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Stats> {
        self.with_textures(
            &Job { reuses_masks: true, ..Job::new(scene, view, settings) },
            Self::complete_frame,
        )
    }

    fn light_at(&mut self, scene: &Scene, receivers: &[Receiver], settings: &Settings) -> Result<Vec<Vec3>> {
        settings.validate()?;
        receivers.iter().try_for_each(Receiver::validate)?;
        let mut lux = Vec::with_capacity(receivers.len());
        for batch in receivers.chunks(MOST_LISTED_RECEIVERS as usize) {
            let (readback, finished) =
                self.run_on_points(scene, batch[0].position, batch, settings, lux_of_points)?;
            let colors: Vec<[f32; 4]> = finished.values(readback)?;
            lux.extend(colors.iter().take(batch.len()).map(|rgba| Vec3::from_slice(rgba)));
        }
        Ok(lux)
    }

    fn lights_reaching(
        &mut self,
        scene: &Scene,
        near: DVec3,
        receivers: &[Receiver],
        settings: &Settings,
        visit: &mut dyn FnMut(usize, LightId, Vec3),
    ) -> Result<()> {
        settings.validate()?;
        receivers.iter().try_for_each(Receiver::validate)?;
        let batch_points = MOST_LISTED_RECEIVERS as usize;
        for (batch, first) in receivers.chunks(batch_points).zip((0..).step_by(batch_points)) {
            let (bands, finished) = self.run_on_points(scene, near, batch, settings, masks_of_points)?;
            for band in bands {
                band.visit(&finished, &mut |point, light, share| visit(first + point, light, share))?;
            }
        }
        Ok(())
    }

    fn image(&mut self) -> Result<Image> {
        let Outputs { region, radiance, unlit, .. } = self.outputs()?.clone();
        let unlit = unlit.map(|unlit| self.read(&unlit)).transpose()?;
        Image::new(region, self.read(&radiance)?, unlit.unwrap_or_default())
    }

    fn picture(&mut self) -> Result<Picture> {
        let Outputs { region, picture, .. } = self.outputs()?.clone();
        Ok(Picture { width: region.width, height: region.height, pixels: self.read(&picture)? })
    }
}

/// Implements [`Backend`] for a struct whose field 0 is a [`Blocking`]. Its crate must depend on `glam`,
/// `lampgrid-frame` and `lampgrid-scene`.
#[macro_export]
macro_rules! backend_by_blocking {
    ($wrapper:ty) => {
        const _: () = {
            use ::lampgrid_frame::{Backend, Image, Picture, Receiver, Settings, Stats, View};
            use ::lampgrid_scene::{LightId, Scene};
            use $crate::encoder::Result;

            impl Backend for $wrapper {
                fn device_name(&self) -> &str {
                    self.0.device_name()
                }

                fn draw(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Stats> {
                    self.0.draw(scene, view, settings)
                }

                fn reshade(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Stats> {
                    self.0.reshade(scene, view, settings)
                }

                fn light_at(
                    &mut self,
                    scene: &Scene,
                    receivers: &[Receiver],
                    settings: &Settings,
                ) -> Result<Vec<::glam::Vec3>> {
                    self.0.light_at(scene, receivers, settings)
                }

                fn lights_reaching(
                    &mut self,
                    scene: &Scene,
                    near: ::glam::DVec3,
                    receivers: &[Receiver],
                    settings: &Settings,
                    visit: &mut dyn FnMut(usize, LightId, ::glam::Vec3),
                ) -> Result<()> {
                    self.0.lights_reaching(scene, near, receivers, settings, visit)
                }

                fn image(&mut self) -> Result<Image> {
                    self.0.image()
                }

                fn picture(&mut self) -> Result<Picture> {
                    self.0.picture()
                }
            }
        };
    };
}
