//! The stages on a device and a queue of their own.
#![allow(unsafe_code)]

use std::ops::Range;

use bytemuck::Pod;
use lampgrid_frame::{Backend, Image, Picture, RenderError, Settings, Stats, View};
use lampgrid_scene::{LightId, Scene};

use crate::engine::Outputs;
use crate::gpu::{Device, Queue, Result};
use crate::stages::{Drawn, Job, Report, Stages};

/// Each try has more room than the one before, or draws more of the pages that did not fit.
const MOST_TRIES: usize = 256;

/// A backend that opens the best Vulkan device, and waits for each frame.
pub struct Headless {
    /// First, so that it is idle before the stages are dropped.
    pub(crate) queue: Queue,
    stages: Stages,
    pub(crate) outputs: Option<Outputs>,
}

impl Headless {
    /// Opens the device as [`Device::open`] does.
    pub fn new() -> Result<Self> {
        Self::on(&Device::open()?)
    }

    pub(crate) fn on(device: &Device) -> Result<Self> {
        Ok(Self { queue: Queue::new(device)?, stages: Stages::new(device, 1)?, outputs: None })
    }

    /// The device.
    pub fn device(&self) -> &Device {
        self.stages.device()
    }

    /// The lights of a pixel's cell in the last frame, each with the share of it that the mask lets through.
    pub fn lights_at(&mut self, x: u32, y: u32) -> Result<Vec<(LightId, f32)>> {
        let region = self.drawn()?.region;
        let masks = self.outputs.as_ref().and_then(|outputs| outputs.masks.as_ref());
        let masks = masks.filter(|masks| x < region.width && masks.rows.contains(&y));
        let bits = masks.ok_or(RenderError::Invalid("the last frame has no mask for that pixel"))?.bits;
        let (pixel, tile) = (y * region.width + x, y / 8 * region.width.div_ceil(8) + x / 8);
        let [list, slots] = self.read::<[u32; 2]>("pixel_lists", pixel..pixel + 1)?[0];
        let [first, count] = self.read::<[u32; 2]>("mask_tiles", tile..tile + 1)?[0];
        let words: Vec<u32> = self.read("masks", first..first + 64 * count)?;
        let own: Vec<u32> = words.into_iter().skip((8 * (y % 8) + x % 8) as usize).step_by(64).collect();
        Ok(self.read("lists", list..list + slots)?.into_iter().map(LightId).zip(bits.unpack(&own)).collect())
    }

    /// Draws until a frame has had all the room that it needs.
    fn run(&mut self, job: &Job) -> Result<Stats> {
        let mut pages_drawn = 0;
        for _ in 0..MOST_TRIES {
            // SAFETY: the queue gives a command buffer that is recording, submits it, and waits for it.
            let ran = self.queue.run(|raw| unsafe { self.stages.record_job(raw, 0, job) });
            self.outputs = Some(ran.inspect_err(|_| self.stages.forget())?);
            // SAFETY: the queue has waited.
            let report = unsafe { self.stages.report(0) }.inspect_err(|_| self.stages.drawn = None)?;
            let Report { mut stats, complete } = report.ok_or(RenderError::NoFrame)?;
            pages_drawn += stats.pages_drawn;
            if complete {
                stats.pages_drawn = pages_drawn;
                return Ok(stats);
            }
            self.stages.drawn = None;
        }
        Err(RenderError::OutOfMemory)
    }

    pub(crate) fn drawn(&self) -> Result<Drawn> {
        self.stages.drawn.ok_or(RenderError::NoFrame)
    }

    fn read<T: Pod>(&mut self, name: &str, items: Range<u32>) -> Result<Vec<T>> {
        let [start, end] = [items.start, items.end].map(|item| u64::from(item) * size_of::<T>() as u64);
        // SAFETY: as in `run`.
        let staged = self.queue.run(|raw| unsafe { self.stages.download(raw, name, start..end) })?;
        Ok(bytemuck::pod_collect_to_vec(self.stages.downloaded(staged)))
    }

    /// One value for each pixel of the last frame.
    fn read_pixels<T: Pod>(&mut self, name: &str) -> Result<Vec<T>> {
        self.read(name, 0..self.drawn()?.region.pixels() as u32)
    }
}

impl Backend for Headless {
    fn device_name(&self) -> &str {
        self.device().name()
    }

    fn draw(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Stats> {
        self.run(&Job::new(scene, view, settings))
    }

    fn reshade(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Stats> {
        self.run(&Job { reshade: true, ..Job::new(scene, view, settings) })
    }

    fn image(&mut self) -> Result<Image> {
        let Drawn { region, radiance, unlit, .. } = self.drawn()?;
        let unlit = unlit.map(|name| self.read_pixels(name)).transpose()?;
        Image::new(region, self.read_pixels(radiance)?, unlit.unwrap_or_default())
    }

    fn picture(&mut self) -> Result<Picture> {
        let region = self.drawn()?.region;
        Ok(Picture { width: region.width, height: region.height, pixels: self.read_pixels("picture")? })
    }
}
