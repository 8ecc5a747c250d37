//! Host memory through which one frame uploads and reads back.

use std::ops::Range;
use std::sync::Arc;

use lampgrid_gpu::encoder::BufferSlice;

use super::buffer::Buffer;
use super::{Device, Result};

/// Enough for any use of a buffer.
const ALIGNMENT: u64 = 256;
const LEAST_BYTES: u64 = 1 << 20;
/// Buffers beyond this many bytes, which loading a scene needs, are not kept.
const MOST_KEPT_BYTES: u64 = 32 << 20;

pub(super) struct Staging {
    buffers: Vec<Arc<Buffer>>,
    used_of_last: u64,
    used_in_all: u64,
    downloads: Vec<(Arc<Buffer>, Range<u64>)>,
    device: Device,
}

impl Staging {
    pub fn new(device: &Device) -> Self {
        Self {
            buffers: Vec::new(),
            used_of_last: 0,
            used_in_all: 0,
            downloads: Vec::new(),
            device: device.clone(),
        }
    }

    /// Makes one buffer that the last frame would have fitted in.
    ///
    /// # Safety
    ///
    /// The device must have finished with all that was staged.
    pub unsafe fn restart(&mut self) -> Result<()> {
        self.release();
        let used = std::mem::take(&mut self.used_in_all);
        self.used_of_last = 0;
        if self.buffers.is_empty() && used <= MOST_KEPT_BYTES {
            let bytes = (2 * used).clamp(LEAST_BYTES, MOST_KEPT_BYTES);
            self.buffers.push(Arc::new(Buffer::on_host(&self.device, bytes)?));
        }
        Ok(())
    }

    /// Lets go of buffers that the next frame would not use.
    pub fn release(&mut self) {
        self.downloads.clear();
        if self.buffers.len() > 1 || self.used_in_all > MOST_KEPT_BYTES {
            self.buffers.clear();
        }
    }

    fn reserve(&mut self, bytes: u64) -> Result<(Arc<Buffer>, Range<u64>)> {
        let mut start = self.used_of_last.next_multiple_of(ALIGNMENT);
        if self.buffers.last().is_none_or(|last| start + bytes > last.size) {
            self.buffers.push(Arc::new(Buffer::on_host(&self.device, bytes.max(LEAST_BYTES))?));
            start = 0;
        }
        self.used_of_last = start + bytes;
        self.used_in_all += bytes + ALIGNMENT;
        Ok((self.buffers[self.buffers.len() - 1].clone(), start..start + bytes))
    }

    pub fn upload(&mut self, bytes: u64, fill: &mut dyn FnMut(&mut [u8])) -> Result<BufferSlice> {
        let (buffer, range) = self.reserve(bytes)?;
        // SAFETY: the range has just been reserved, so neither the host nor the device uses it.
        unsafe { buffer.fill(range.clone(), fill) };
        Ok(BufferSlice { handle: buffer, offset: range.start, bytes })
    }

    /// Room for the device to copy into, and its place among the [`downloads`](Self::downloads).
    pub fn download(&mut self, bytes: u64) -> Result<(usize, BufferSlice)> {
        let (buffer, range) = self.reserve(bytes)?;
        let slice = BufferSlice { handle: buffer.clone(), offset: range.start, bytes };
        self.downloads.push((buffer, range));
        Ok((self.downloads.len() - 1, slice))
    }

    /// One of the [`downloads`](Self::downloads).
    pub fn downloaded(&self, place: usize) -> Vec<u8> {
        self.downloads
            .get(place)
            .map(|(buffer, range)| buffer.read(range.clone()).to_vec())
            .unwrap_or_default()
    }

    /// They are stale until the device has finished.
    pub fn downloads(&self) -> impl Iterator<Item = &[u8]> {
        self.downloads.iter().map(|(buffer, range)| buffer.read(range.clone()))
    }
}
