//! A frame's stages, recorded into a command encoder that somebody else submits.

use std::collections::VecDeque;

use lampgrid_frame::{Settings, View};
use lampgrid_gpu::{Delivery, Job, Pending, Recorder, Report};
use lampgrid_scene::Scene;

use crate::engine::{GBuffer, Outputs};
use crate::gpu::{Commands, Device, InFlight, Lasting, MaskWriter, Progress, Result};

/// Reports that nobody asks for are dropped beyond this many, the oldest first.
const MOST_REPORTS: usize = 64;

/// Records frames, and keeps a scene on the device from one to the next. It never waits.
///
/// Frames must be submitted in the order of their recording. If one is dropped instead, the first frame
/// that is recorded after that uploads everything anew.
pub struct Stages {
    pub(crate) device: Device,
    recorder: Recorder,
    lasting: Lasting,
    /// The oldest first.
    running: VecDeque<(InFlight, Pending)>,
    spare: Vec<InFlight>,
    reports: VecDeque<Report>,
}

impl Stages {
    /// Stages on a device with at least WebGPU's default limits, and any of the
    /// [`USEFUL_FEATURES`](crate::USEFUL_FEATURES).
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        Ok(Self {
            device: Device::new(device, queue)?,
            recorder: Recorder::default(),
            lasting: Lasting::default(),
            running: VecDeque::new(),
            spare: Vec::new(),
            reports: VecDeque::new(),
        })
    }

    /// Records one [chunk](View::chunk) of a frame. After an error, what it has recorded does no harm.
    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        view: &View,
        settings: &Settings,
    ) -> Result<Outputs> {
        self.record_job(encoder, Job::new(scene, view, settings), None)
    }

    /// As [`record`](Self::record), but for surfaces that the caller has drawn. The scene gives the
    /// lights and the casters.
    pub fn record_over(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        gbuffer: &GBuffer,
        settings: &Settings,
    ) -> Result<Outputs> {
        self.record_job(encoder, Job::over(scene, &gbuffer.for_passes()?, settings)?, None)
    }

    /// As [`record_over`](Self::record_over), for an engine that shades from the [masks](Outputs::masks)
    /// itself. The radiance then holds all but the direct light of the scene's lights.
    pub fn record_unshaded(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        gbuffer: &GBuffer,
        settings: &Settings,
    ) -> Result<Outputs> {
        self.record_job(encoder, Job::over(scene, &gbuffer.for_passes()?, settings)?.unshaded(), None)
    }

    pub(crate) fn record_job(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        job: Job,
        mask_writer: Option<MaskWriter>,
    ) -> Result<Outputs> {
        self.collect_finished()?;
        let mut frame = self.spare.pop().unwrap_or_else(|| InFlight::new(&self.device));
        let mut commands = Commands::new(&self.device, encoder, &mut frame, &mut self.lasting);
        commands.mask_writer = mask_writer;
        let recorded = self.recorder.record(&mut commands, &job.delivered_as(Delivery::Textures));
        // Even after an error, so that commands which are submitted all the same find their parameters.
        commands.finish()?;
        let (outputs, pending) = recorded?;
        self.running.push_back((frame, pending));
        Outputs::of(&outputs)
    }

    /// Reports the oldest frame that has finished and has not been reported. wgpu learns of finished
    /// frames when the device is polled, or the queue is submitted to. Frames get the room that earlier
    /// ones lacked whether or not this is called.
    pub fn report(&mut self) -> Result<Option<Report>> {
        self.collect_finished()?;
        Ok(self.reports.pop_front())
    }

    fn collect_finished(&mut self) -> Result<()> {
        let mut index = 0;
        while let Some((frame, _)) = self.running.get_mut(index) {
            let progress = frame.progress(&self.device);
            if matches!(progress, Ok(Progress::Running)) {
                index += 1;
                continue;
            }
            let Some((frame, pending)) = self.running.remove(index) else { break };
            let Progress::Finished(finished) = progress? else {
                self.recorder.forget();
                continue;
            };
            self.spare.push(frame);
            if self.reports.len() == MOST_REPORTS {
                self.reports.pop_front();
            }
            self.reports.push_back(self.recorder.report(pending, &finished)?);
        }
        Ok(())
    }
}
