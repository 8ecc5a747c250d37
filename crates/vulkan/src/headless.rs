//! The stages on a device and a queue of their own.
#![allow(unsafe_code)]

use bytemuck::Pod;
use lampgrid_frame::{Backend, Image, Picture, RenderError, Settings, Stats, View};
use lampgrid_scene::Scene;

use crate::gpu::{Device, Queue, Result};
use crate::stages::{Drawn, Stages};

/// Each try has up to eight times the room of the one before, first for cells, then lists, then masks.
const MOST_TRIES: usize = 24;

/// A backend that opens the best Vulkan device, and waits for each frame.
pub struct Headless {
    /// First, so that it is idle before the stages are dropped.
    queue: Queue,
    stages: Stages,
}

impl Headless {
    /// Opens the device as [`Device::open`] does.
    pub fn new() -> Result<Self> {
        let device = Device::open()?;
        Ok(Self { queue: Queue::new(&device)?, stages: Stages::new(&device, 1)? })
    }

    /// The device.
    pub fn device(&self) -> &Device {
        self.stages.device()
    }

    /// Draws until a frame has had all the room that it needs.
    fn run(&mut self, scene: &Scene, view: &View, settings: &Settings, reshade: bool) -> Result<Stats> {
        for _ in 0..MOST_TRIES {
            // SAFETY: the queue gives a command buffer that is recording, submits it, and waits for it.
            let ran = self
                .queue
                .run(|raw| unsafe { self.stages.record_passes(raw, 0, scene, view, settings, reshade) });
            ran.inspect_err(|_| self.stages.forget())?;
            // SAFETY: the queue has waited.
            let report = unsafe { self.stages.report(0) }.inspect_err(|_| self.stages.drawn = None)?;
            if let Some(report) = report.filter(|report| report.complete) {
                return Ok(report.stats);
            }
            self.stages.drawn = None;
        }
        Err(RenderError::OutOfMemory)
    }

    fn drawn(&self) -> Result<Drawn> {
        self.stages.drawn.ok_or(RenderError::NoFrame)
    }

    /// One value for each pixel of the last frame.
    fn read<T: Pod>(&mut self, name: &str) -> Result<Vec<T>> {
        let bytes = (self.drawn()?.region.pixels() * size_of::<T>()) as u64;
        // SAFETY: as in `run`.
        let staged = self.queue.run(|raw| unsafe { self.stages.download(raw, name, bytes) })?;
        Ok(bytemuck::pod_collect_to_vec(self.stages.downloaded(staged)))
    }
}

impl Backend for Headless {
    fn device_name(&self) -> &str {
        self.device().name()
    }

    fn draw(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Stats> {
        self.run(scene, view, settings, false)
    }

    fn reshade(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Stats> {
        self.run(scene, view, settings, true)
    }

    fn image(&mut self) -> Result<Image> {
        let Drawn { region, radiance, unlit, .. } = self.drawn()?;
        let unlit = unlit.map(|name| self.read(name)).transpose()?;
        Image::new(region, self.read(radiance)?, unlit.unwrap_or_default())
    }

    fn picture(&mut self) -> Result<Picture> {
        let region = self.drawn()?.region;
        Ok(Picture { width: region.width, height: region.height, pixels: self.read("picture")? })
    }
}
