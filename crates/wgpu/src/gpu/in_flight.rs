//! What one frame owns from its recording until it has been read back.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use lampgrid_frame::RenderError;
use lampgrid_gpu::encoder::{BufferSlice, Finished};
use wgpu::{BufferAsyncError, BufferUsages};

use super::arena::{Arena, Uploads};
use super::timer::{TICK_BYTES, Timer};
use super::{Device, Result, raw};

/// How far the device is with a frame.
pub(crate) enum Progress {
    Running,
    Finished(Finished),
    /// Its commands were dropped, and never submitted.
    Abandoned,
}

pub(crate) struct InFlight {
    pub(super) staged: Uploads,
    pub(super) params: Uploads,
    pub(super) timer: Option<Timer>,
    downloads: Arena,
    readbacks: Vec<BufferSlice>,
    timestamps: Option<BufferSlice>,
    /// For each block of downloads that is not yet mapped, where wgpu will say that it is.
    mappings: Vec<Receiver<std::result::Result<(), BufferAsyncError>>>,
}

impl InFlight {
    pub fn new(device: &Device) -> Self {
        Self {
            staged: Uploads::new("the staged bytes", BufferUsages::STORAGE | BufferUsages::COPY_SRC),
            params: Uploads::new("the parameters", BufferUsages::UNIFORM),
            timer: Timer::new(device),
            downloads: Arena::new("the downloads", BufferUsages::MAP_READ | BufferUsages::COPY_DST),
            readbacks: Vec::new(),
            timestamps: None,
            mappings: Vec::new(),
        }
    }

    fn download(
        &mut self,
        device: &Device,
        commands: &mut wgpu::CommandEncoder,
        from: wgpu::BufferSlice,
    ) -> Result<BufferSlice> {
        let to = self.downloads.reserve(device, from.size().get());
        commands.copy_buffer_to_buffer(from.buffer(), from.offset(), raw(&to.handle)?, to.offset, to.bytes);
        Ok(to)
    }

    pub(super) fn read_back(
        &mut self,
        device: &Device,
        commands: &mut wgpu::CommandEncoder,
        from: &BufferSlice,
    ) -> Result<usize> {
        let buffer: &wgpu::Buffer = raw(&from.handle)?;
        let to = self.download(device, commands, buffer.slice(from.offset..from.offset + from.bytes))?;
        self.readbacks.push(to);
        Ok(self.readbacks.len() - 1)
    }

    pub(super) fn send_uploads(&mut self, device: &Device) -> Result<()> {
        self.staged.flush(device)?;
        self.params.flush(device)
    }

    /// Sends the uploads, and has the downloads mapped once `commands` have run.
    pub(super) fn seal(&mut self, device: &Device, commands: &mut wgpu::CommandEncoder) -> Result<()> {
        self.send_uploads(device)?;
        if let Some(timer) = self.timer.as_ref().filter(|timer| timer.written > 0) {
            commands.resolve_query_set(&timer.queries, 0..timer.written, &timer.resolved, 0);
            let resolved = timer.resolved.clone();
            let bytes = TICK_BYTES * u64::from(timer.written);
            self.timestamps = Some(self.download(device, commands, resolved.slice(..bytes))?);
        }
        for block in self.downloads.blocks.iter().filter(|block| block.used > 0) {
            let (sender, receiver) = channel();
            let say = move |outcome| _ = sender.send(outcome);
            commands.map_buffer_on_submit(raw(&block.handle)?, wgpu::MapMode::Read, ..block.used, say);
            self.mappings.push(receiver);
        }
        Ok(())
    }

    /// It never waits. Once the frame is finished this may be used for another; after an error or
    /// [`Progress::Abandoned`] it may not.
    pub fn progress(&mut self, device: &Device) -> Result<Progress> {
        while let Some(mapping) = self.mappings.last() {
            match mapping.try_recv() {
                Ok(Ok(())) => drop(self.mappings.pop()),
                Ok(Err(BufferAsyncError)) => return Err(RenderError::DeviceLost),
                Err(TryRecvError::Empty) => return Ok(Progress::Running),
                Err(TryRecvError::Disconnected) => return Ok(Progress::Abandoned),
            }
        }
        let mut finished = Finished::default();
        for readback in &self.readbacks {
            finished.push_readback(&mapped_bytes(readback)?)?;
        }
        if let Some((timer, resolved)) = self.timer.as_ref().zip(self.timestamps.as_ref()) {
            finished.pass_ms = timer.pass_ms(&mapped_bytes(resolved)?, device.queue.get_timestamp_period());
        }
        self.restart()?;
        finished.memory_bytes = device.memory_bytes();
        Ok(Progress::Finished(finished))
    }

    fn restart(&mut self) -> Result<()> {
        for block in self.downloads.blocks.iter().filter(|block| block.used > 0) {
            raw::<wgpu::Buffer>(&block.handle)?.unmap();
        }
        self.downloads.restart();
        self.staged.restart();
        self.params.restart();
        self.readbacks.clear();
        self.timestamps = None;
        self.timer.iter_mut().for_each(Timer::restart);
        Ok(())
    }
}

fn mapped_bytes(slice: &BufferSlice) -> Result<wgpu::BufferView> {
    let buffer: &wgpu::Buffer = raw(&slice.handle)?;
    Ok(buffer.get_mapped_range(slice.offset..slice.offset + slice.bytes))
}
