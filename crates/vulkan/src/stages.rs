//! A frame's stages, recorded into a command buffer that somebody else submits.
#![allow(unsafe_code)]

use std::time::Instant;

use ash::vk;
use lampgrid_frame::{Planner, Region, RenderError, Settings, Stats, View};
use lampgrid_scene::Scene;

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
    /// False if it ran out of room for cells, lists or masks, and so left light out. The frames that
    /// are recorded after this report have more.
    pub complete: bool,
}

/// A frame that has been recorded and not yet reported.
struct Pending {
    stats: Stats,
    counters: Vec<Staged>,
    room: Room,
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
    /// The room that its masks lie in, if they are all still there.
    kept: Option<Room>,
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
    /// Stages for a caller that has at most `frames_in_flight` frames unfinished at once.
    pub fn new(device: &Device, frames_in_flight: usize) -> Result<Self> {
        if !(1..=64).contains(&frames_in_flight) {
            return Err(RenderError::Invalid("there must be from 1 to 64 frames in flight"));
        }
        let slots = (0..frames_in_flight).map(|_| Ok(Slot { frame: InFlight::new(device)?, pending: None }));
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
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.record_passes(commands, slot, scene, view, settings, false) }
    }

    /// As [`record`](Self::record); with `reshade`, the last frame's masks are used if they are still there.
    pub(crate) unsafe fn record_passes(
        &mut self,
        raw: vk::CommandBuffer,
        slot: usize,
        scene: &Scene,
        view: &View,
        settings: &Settings,
        reshade: bool,
    ) -> Result<()> {
        let start = Instant::now();
        view.chunk()?;
        // SAFETY: the caller's promise.
        unsafe { self.report(slot)? };
        let region = view.region();
        let kept =
            self.drawn.take().filter(|last| reshade && last.region == region).and_then(|last| last.kept);
        let kept = kept.filter(|_| settings.sample_offsets().len() == 1);
        let plan = self.planner.plan(scene, view, settings)?;
        let Slot { frame, pending } = &mut self.slots[slot];
        // SAFETY: the caller's promise.
        let recorded = unsafe { Commands::new(&self.device, raw, frame, &mut self.resources) }.and_then(
            |mut commands| {
                let geometry = self.planner.geometry();
                self.resident.upload(&mut commands, scene, geometry, &plan, settings)?;
                commands.end_pass("upload");
                let (room, light_roots) =
                    (kept.unwrap_or(self.room.for_region(region)), self.resident.lights.roots());
                let passes = Passes { scene, geometry, view, settings, plan: &plan, light_roots, room };
                let mut stats = plan.stats.clone();
                (stats.shadows, stats.surfaces) = (passes.shadows(), passes.surfaces_by(&self.device));
                stats.add_time("update", 1e3 * start.elapsed().as_secs_f32());
                let counters = match kept {
                    Some(_) => passes.reshade(&mut commands).map(|()| Vec::new())?,
                    None => passes.draw(&mut commands)?,
                };
                let ([radiance, unlit], whole) =
                    (passes.results(), counters.len() <= 1 && room.bands(region).len() == 1);
                self.drawn = Some(Drawn {
                    region,
                    radiance,
                    unlit: plan.unlit.then_some(unlit),
                    kept: whole.then_some(room),
                });
                *pending = Some(Pending { stats, counters, room, region });
                Ok(())
            },
        );
        self.planner.forget_edits();
        recorded.inspect_err(|_| self.forget())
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
        let Some(Pending { mut stats, counters, room, region }) = pending.take() else { return Ok(None) };
        let samples =
            counters.iter().map(|&staged| bytemuck::pod_read_unaligned::<Counters>(frame.downloaded(staged)));
        let asked = samples.reduce(Counters::max);
        if let Some(asked) = &asked {
            self.room = room.after(asked, region, &self.device)?;
            (stats.cells, stats.dropped_lights) = (asked.cells, asked.dropped.into());
            stats.most_lights_in_a_cell = asked.longest_list;
        }
        frame.pass_times().into_iter().for_each(|(pass, ms)| stats.add_time(pass, ms));
        frame.release();
        stats.gpu_memory_bytes = self.device.memory_bytes();
        Ok(Some(Report { stats, complete: asked.is_none_or(|asked| room.holds(&asked)) }))
    }

    /// Gives up all that the device holds, since uploads that were recorded will never run.
    pub(crate) fn forget(&mut self) {
        self.resources.clear();
        (self.resident, self.room, self.drawn) = Default::default();
        self.slots.iter_mut().for_each(|slot| slot.pending = None);
    }

    /// Records copies of the first bytes of buffers, for [`downloaded`](Self::downloaded).
    ///
    /// # Safety
    ///
    /// As [`record`](Self::record), in slot 0.
    pub(crate) unsafe fn download(
        &mut self,
        raw: vk::CommandBuffer,
        name: &str,
        bytes: u64,
    ) -> Result<Staged> {
        // SAFETY: the caller's promise.
        unsafe { Commands::new(&self.device, raw, &mut self.slots[0].frame, &mut self.resources) }?
            .download(name, bytes)
    }

    pub(crate) fn downloaded(&self, staged: Staged) -> &[u8] {
        self.slots[0].frame.downloaded(staged)
    }
}
