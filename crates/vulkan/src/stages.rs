//! A frame's stages, recorded into a command buffer that somebody else submits.
#![allow(unsafe_code)]

use std::ops::Range;
use std::time::Instant;

use ash::vk;
use lampgrid_frame::{Assign, Planner, Region, RenderError, Settings, Shadows, Stats, View};
use lampgrid_scene::Scene;

use crate::engine::{GBuffer, Masks, Occlusion, Outputs};
use crate::gpu::{Commands, Device, InFlight, Resources, Result, Staged};
use crate::passes::Passes;
use crate::resident::Resident;
use crate::room::{Counters, Room};

/// What a finished frame did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Its counts and times.
    pub stats: Stats,
    /// False if it ran out of room, and so left light out or traced rays in place of pages. The frames
    /// that are recorded after this report have more.
    pub complete: bool,
}

/// A frame that has been recorded and not yet reported.
struct Pending {
    stats: Stats,
    counters: Vec<Staged>,
    room: Room,
    most_pages: u32,
    region: Region,
}

struct Slot {
    frame: InFlight,
    pending: Option<Pending>,
}

/// What the last frame left in the buffers.
#[derive(Clone, Copy)]
pub(crate) struct Drawn {
    pub region: Region,
    pub radiance: &'static str,
    pub unlit: Option<&'static str>,
    /// The room that its masks lie in and their source, if they are all still there.
    kept: Option<(Room, Shadows)>,
}

/// What one frame is made from.
pub(crate) struct Job<'a> {
    pub scene: &'a Scene,
    pub view: &'a View,
    pub settings: &'a Settings,
    /// Whether the last frame's masks are used if they are still there.
    pub reshade: bool,
    pub gbuffer: Option<&'a GBuffer>,
    /// What casts, if not the scene.
    pub occlusion: Option<Occlusion<'a>>,
}

impl<'a> Job<'a> {
    pub fn new(scene: &'a Scene, view: &'a View, settings: &'a Settings) -> Self {
        Self { scene, view, settings, reshade: false, gbuffer: None, occlusion: None }
    }
}

/// Records frames, and keeps a scene on the device from one to the next.
///
/// It must not be dropped before the device has finished every frame that it has recorded.
pub struct Stages {
    slots: Vec<Slot>,
    resources: Resources,
    resident: Resident,
    planner: Planner,
    room: Room,
    pub(crate) drawn: Option<Drawn>,
    device: Device,
}

impl Stages {
    /// Stages for a caller that has at most `slots` frames or views unfinished at once.
    pub fn new(device: &Device, slots: usize) -> Result<Self> {
        if !(1..=64).contains(&slots) {
            return Err(RenderError::Invalid("there must be from 1 to 64 slots"));
        }
        let slots = (0..slots).map(|_| Ok(Slot { frame: InFlight::new(device)?, pending: None }));
        let (resources, resident, planner, room) = Default::default();
        Ok(Self {
            slots: slots.collect::<Result<_>>()?,
            resources,
            resident,
            planner,
            room,
            drawn: None,
            device: device.clone(),
        })
    }

    /// The device.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Records one [chunk](View::chunk) of a frame into `commands`, using the frame-in-flight `slot`.
    /// After an error, `commands` must not be submitted.
    ///
    /// # Safety
    ///
    /// `commands` must be recording, outside any render pass, and must be submitted once, to the same
    /// queue as the frames before it and after them. The device must have finished the last frame in `slot`.
    pub unsafe fn record(
        &mut self,
        commands: vk::CommandBuffer,
        slot: usize,
        scene: &Scene,
        view: &View,
        settings: &Settings,
    ) -> Result<Outputs> {
        // SAFETY: the caller's promise.
        unsafe { self.record_job(commands, slot, &Job::new(scene, view, settings)) }
    }

    /// As [`record`](Self::record), but for surfaces that the caller has drawn. The scene gives the
    /// lights and the casters.
    ///
    /// # Safety
    ///
    /// As [`record`](Self::record). The images must be as `gbuffer` describes them when the commands
    /// run, and must last until the frame has finished.
    pub unsafe fn record_over(
        &mut self,
        commands: vk::CommandBuffer,
        slot: usize,
        scene: &Scene,
        gbuffer: &GBuffer,
        settings: &Settings,
    ) -> Result<Outputs> {
        let view = gbuffer.view()?;
        // SAFETY: the caller's promise.
        unsafe {
            self.record_job(
                commands,
                slot,
                &Job { gbuffer: Some(gbuffer), ..Job::new(scene, &view, settings) },
            )
        }
    }

    /// # Safety
    ///
    /// As [`record_over`](Self::record_over).
    pub(crate) unsafe fn record_job(
        &mut self,
        raw: vk::CommandBuffer,
        slot: usize,
        job: &Job,
    ) -> Result<Outputs> {
        job.view.chunk()?;
        job.settings.validate()?;
        if job.gbuffer.is_some() && (job.settings.samples > 1 || job.settings.assign == Assign::Proxies) {
            return Err(RenderError::Invalid(
                "surfaces that are handed over take one sample, and no proxies",
            ));
        }
        // SAFETY: the caller's promise.
        let recorded = unsafe { self.report(slot).and_then(|_| self.record_passes(raw, slot, job)) };
        self.planner.forget_edits();
        recorded.inspect_err(|_| self.forget())
    }

    /// # Safety
    ///
    /// As [`record_over`](Self::record_over), and `slot` must have been reported.
    unsafe fn record_passes(&mut self, raw: vk::CommandBuffer, slot: usize, job: &Job) -> Result<Outputs> {
        let (start, &Job { scene, view, gbuffer, occlusion, .. }) = (Instant::now(), job);
        let (settings, region) =
            (&job.settings.with_source_chosen(self.device.favours_maps()), view.region());
        let last = self.drawn.take().filter(|last| job.reshade && last.region == region);
        let kept = last.and_then(|last| last.kept).filter(|&(_, source)| source == settings.shadows);
        let kept = kept.filter(|_| settings.sample_offsets().len() == 1).map(|(room, _)| room);
        let plan = self.planner.plan(scene, view, settings)?;

        let (Slot { frame, pending }, geometry) = (&mut self.slots[slot], self.planner.geometry());
        // SAFETY: the caller's promise.
        let mut commands = unsafe { Commands::new(&self.device, raw, frame, &mut self.resources) }?;
        self.resident.upload(&mut commands, scene, geometry, &plan, settings, occlusion)?;
        commands.end_pass("upload");
        let (room, resident) = (kept.unwrap_or(self.room.for_region(region)), &self.resident);
        let (plan, software) = (&plan, self.device.is_software());
        let passes =
            Passes { scene, geometry, view, settings, plan, resident, room, software, gbuffer, occlusion };
        let mut stats = plan.stats.clone();
        (stats.surfaces, stats.ray_queries) =
            (passes.surfaces_by(&self.device), resident.structures.top.is_some());
        stats.add_time("update", 1e3 * start.elapsed().as_secs_f32());
        let counters = match kept {
            Some(_) => passes.reshade(&mut commands).map(|()| Vec::new())?,
            None => passes.draw(&mut commands)?,
        };

        let ([radiance, unlit], has_masks) = (passes.results(), settings.assign != Assign::Proxies);
        let whole = has_masks && counters.len() <= 1 && room.bands(region).len() == 1;
        let (unlit, kept) = (plan.unlit.then_some(unlit), whole.then_some((room, settings.shadows)));
        self.drawn = Some(Drawn { region, radiance, unlit, kept });
        *pending = Some(Pending { stats, counters, room, most_pages: room.most_pages(settings), region });
        let last_band = room.bands(region).last().filter(|_| has_masks);
        Ok(Outputs {
            radiance: self.resources.range(radiance).ok_or(RenderError::NoFrame)?,
            picture: self.resources.range("picture").ok_or(RenderError::NoFrame)?,
            masks: last_band
                .and_then(|(first, _)| Masks::of(&self.resources, plan, 8 * first..region.height)),
        })
    }

    /// Reports the last frame in `slot`, once, and makes more room if it needed more. If this is not
    /// called, the next [`record`](Self::record) in that slot still makes the room.
    ///
    /// # Safety
    ///
    /// The device must have finished that frame.
    pub unsafe fn report(&mut self, slot: usize) -> Result<Option<Report>> {
        let Slot { frame, pending } =
            self.slots.get_mut(slot).ok_or(RenderError::Invalid("there is no such slot"))?;
        let Some(Pending { mut stats, counters, room, most_pages, region }) = pending.take() else {
            return Ok(None);
        };
        let samples =
            counters.iter().map(|&staged| bytemuck::pod_read_unaligned::<Counters>(frame.downloaded(staged)));
        stats.pages_drawn = samples.clone().map(|sample| sample.pages_absent.min(most_pages)).sum();
        let asked = samples.reduce(Counters::max);
        if let Some(asked) = &asked {
            self.room = room.after(asked, region, &self.device)?;
            (stats.cells, stats.dropped_lights) = (asked.cells, asked.dropped.into());
            (stats.most_lights_in_a_cell, stats.pages_needed) = (asked.longest_list, asked.pages_needed);
        }
        frame.pass_times().into_iter().for_each(|(pass, ms)| stats.add_time(pass, ms));
        frame.release();
        stats.gpu_memory_bytes = self.device.memory_bytes();
        Ok(Some(Report { stats, complete: asked.is_none_or(|asked| room.holds(&asked, most_pages)) }))
    }

    /// Gives up all that the device holds, since uploads that were recorded will never run.
    pub(crate) fn forget(&mut self) {
        self.resources.clear();
        (self.resident, self.room, self.drawn) = Default::default();
        self.slots.iter_mut().for_each(|slot| slot.pending = None);
    }

    /// Records a copy of part of a buffer, for [`downloaded`](Self::downloaded).
    ///
    /// # Safety
    ///
    /// As [`record`](Self::record), in slot 0.
    pub(crate) unsafe fn download(
        &mut self,
        raw: vk::CommandBuffer,
        name: &str,
        bytes: Range<u64>,
    ) -> Result<Staged> {
        // SAFETY: the caller's promise.
        unsafe { Commands::new(&self.device, raw, &mut self.slots[0].frame, &mut self.resources) }?
            .download(name, bytes)
    }

    pub(crate) fn downloaded(&self, staged: Staged) -> &[u8] {
        self.slots[0].frame.downloaded(staged)
    }
}
