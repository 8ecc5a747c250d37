//! Hands out parts of a few buffers for one frame.

use lampgrid_gpu::encoder::{BufferSlice, Handle};
use wgpu::BufferUsages;

use super::{Device, Result, raw};

/// Enough for any use of a buffer.
const ALIGNMENT: u64 = 256;
const LEAST_BYTES: u64 = 64 << 10;
/// Buffers beyond this many bytes, which loading a scene needs, are not kept.
const MOST_KEPT_BYTES: u64 = 32 << 20;

pub(super) struct Block {
    pub handle: Handle,
    size: u64,
    pub used: u64,
}

pub(super) struct Arena {
    pub blocks: Vec<Block>,
    label: &'static str,
    usage: BufferUsages,
    /// The least size of a new block.
    block_bytes: u64,
}

impl Arena {
    pub fn new(label: &'static str, usage: BufferUsages) -> Self {
        Self { blocks: Vec::new(), label, usage, block_bytes: LEAST_BYTES }
    }

    /// Frees everything. The next frame gets one block that this one would have fitted in.
    pub fn restart(&mut self) {
        let used: u64 = self.blocks.iter().map(|block| block.used + ALIGNMENT).sum();
        if self.blocks.len() > 1 || used > MOST_KEPT_BYTES {
            self.blocks.clear();
            let fitting = (2 * used).next_multiple_of(ALIGNMENT).clamp(LEAST_BYTES, MOST_KEPT_BYTES);
            self.block_bytes = if used > MOST_KEPT_BYTES { LEAST_BYTES } else { fitting };
        }
        self.blocks.iter_mut().for_each(|block| block.used = 0);
    }

    pub fn reserve(&mut self, device: &Device, bytes: u64) -> BufferSlice {
        if self.blocks.last().is_none_or(|last| last.used.next_multiple_of(ALIGNMENT) + bytes > last.size) {
            let size = bytes.max(self.block_bytes);
            self.blocks.push(Block {
                handle: device.create_buffer(self.label, size, self.usage),
                size,
                used: 0,
            });
        }
        let last = self.blocks.len() - 1;
        let block = &mut self.blocks[last];
        let offset = block.used.next_multiple_of(ALIGNMENT);
        block.used = offset + bytes;
        BufferSlice { handle: block.handle.clone(), offset, bytes }
    }
}

/// An arena that the host fills. The queue writes each block at once, before the frame runs.
pub(super) struct Uploads {
    arena: Arena,
    /// The last bytes of the last block, that block, and where they start in it.
    unwritten: Vec<u8>,
    destination: Option<(Handle, u64)>,
}

impl Uploads {
    pub fn new(label: &'static str, usage: BufferUsages) -> Self {
        Self {
            arena: Arena::new(label, usage | BufferUsages::COPY_DST),
            unwritten: Vec::new(),
            destination: None,
        }
    }

    pub fn restart(&mut self) {
        self.arena.restart();
        self.destination = None;
        self.unwritten.clear();
        self.unwritten.shrink_to(MOST_KEPT_BYTES as usize);
    }

    pub fn push(
        &mut self,
        device: &Device,
        bytes: u64,
        fill: &mut dyn FnMut(&mut [u8]),
    ) -> Result<BufferSlice> {
        let slice = self.arena.reserve(device, bytes);
        if slice.offset == 0 {
            self.flush(device)?;
        }
        let (_, first) = self.destination.get_or_insert_with(|| (slice.handle.clone(), slice.offset));
        let start = (slice.offset - *first) as usize;
        self.unwritten.resize(start + bytes as usize, 0);
        fill(&mut self.unwritten[start..]);
        Ok(slice)
    }

    pub fn flush(&mut self, device: &Device) -> Result<()> {
        if let Some((destination, first)) = self.destination.take() {
            device.queue.write_buffer(raw(&destination)?, first, &self.unwritten);
        }
        self.unwritten.clear();
        Ok(())
    }
}
