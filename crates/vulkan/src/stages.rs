//! A frame's stages, recorded into a command buffer that somebody else submits.
#![allow(unsafe_code)]

use ash::vk;
use lampgrid_frame::{RenderError, Settings, Stats, View};
use lampgrid_gpu::{Job, Pending, Recorder};
use lampgrid_scene::Scene;

use crate::engine::{GBuffer, Outputs};
use crate::gpu::{Commands, Device, InFlight, Lasting, MaskWriter, Result};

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

struct Slot {
    frame: InFlight,
    pending: Option<Pending>,
}

/// Records frames, and keeps a scene on the device from one to the next.
///
/// It must not be dropped before the device has finished every frame that it has recorded.
pub struct Stages {
    slots: Vec<Slot>,
    recorder: Recorder,
    lasting: Lasting,
    device: Device,
}

impl Stages {
    /// Stages for a caller that has at most `slots` frames or views unfinished at once.
    pub fn new(device: &Device, slots: usize) -> Result<Self> {
        if !(1..=64).contains(&slots) {
            return Err(RenderError::Invalid("there must be from 1 to 64 slots"));
        }
        let slots = (0..slots).map(|_| Ok(Slot { frame: InFlight::new(device)?, pending: None }));
        Ok(Self {
            slots: slots.collect::<Result<_>>()?,
            recorder: Recorder::default(),
            lasting: Lasting::default(),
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
        unsafe { self.record_job(commands, slot, &Job::new(scene, view, settings), None) }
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
        let gbuffer = gbuffer.for_passes();
        // SAFETY: the caller's promise.
        unsafe { self.record_job(commands, slot, &Job::over(scene, &gbuffer, settings)?, None) }
    }

    /// # Safety
    ///
    /// As [`record_over`](Self::record_over).
    pub(crate) unsafe fn record_job(
        &mut self,
        raw: vk::CommandBuffer,
        slot: usize,
        job: &Job,
        mask_writer: Option<MaskWriter>,
    ) -> Result<Outputs> {
        // SAFETY: the caller's promise.
        unsafe { self.report(slot) }?;
        let Slot { frame, pending } = &mut self.slots[slot];
        // SAFETY: the caller's promise.
        let mut commands = unsafe { Commands::new(&self.device, raw, frame, &mut self.lasting) }?;
        commands.mask_writer = mask_writer;
        let (outputs, recorded) = self.recorder.record(&mut commands, job)?;
        commands.finish();
        *pending = Some(recorded);
        Outputs::of(&outputs)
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
        let Some(pending) = pending.take() else { return Ok(None) };
        // SAFETY: the caller's promise.
        let finished = unsafe { frame.finish() }?;
        let lampgrid_gpu::Report { stats, complete, .. } = self.recorder.report(pending, &finished)?;
        Ok(Some(Report { stats, complete }))
    }
}
