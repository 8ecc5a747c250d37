use ash::vk;
use lampgrid_gpu::encoder::{Finished, Handle};

use super::descriptors::Descriptors;
use super::staging::Staging;
use super::{Device, Result, failure};

const TIMESTAMPS: u32 = 1024;

/// What one frame owns from its recording until the device has finished it.
pub(crate) struct InFlight {
    pub(super) staging: Staging,
    pub(super) descriptors: Descriptors,
    held: Vec<Handle>,
    queries: vk::QueryPool,
    /// The pass that ends at each timestamp.
    passes: Vec<&'static str>,
    device: Device,
}

impl InFlight {
    pub fn new(device: &Device) -> Result<Self> {
        let info =
            vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(TIMESTAMPS);
        // SAFETY: `info` is complete.
        let queries = unsafe { device.raw().create_query_pool(&info, None) }.map_err(failure)?;
        Ok(Self {
            staging: Staging::new(device),
            descriptors: Descriptors::new(device),
            held: Vec::new(),
            queries,
            passes: Vec::new(),
            device: device.clone(),
        })
    }

    /// # Safety
    ///
    /// The device must have finished the frame that was last recorded with this, and `commands` must be recording.
    pub(super) unsafe fn restart(&mut self, commands: vk::CommandBuffer) -> Result<()> {
        self.held.clear();
        self.passes.clear();
        // SAFETY: the caller's promise.
        unsafe {
            self.staging.restart()?;
            self.descriptors.restart()?;
            self.device.raw().cmd_reset_query_pool(commands, self.queries, 0, TIMESTAMPS);
        }
        Ok(())
    }

    pub(super) fn hold(&mut self, resource: Handle) {
        self.held.push(resource);
    }

    /// Takes the frame's results, and lets go of what it held.
    ///
    /// # Safety
    ///
    /// The device must have finished the frame.
    pub unsafe fn finish(&mut self) -> Result<Finished> {
        let mut finished = Finished::default();
        let copied = self.staging.downloads().try_for_each(|bytes| finished.push_readback(bytes));
        finished.pass_ms = self.pass_ms();
        self.held.clear();
        self.staging.release();
        finished.memory_bytes = self.device.memory_bytes();
        copied.map(|()| finished)
    }

    /// # Safety
    ///
    /// `commands` must be the one given to [`restart`](Self::restart), and still recording.
    pub(super) unsafe fn end_pass(&mut self, commands: vk::CommandBuffer, pass: &'static str) {
        let query = self.passes.len() as u32;
        if query < TIMESTAMPS && self.device.0.timestamp_bits > 0 {
            let after_all = vk::PipelineStageFlags::BOTTOM_OF_PIPE;
            // SAFETY: the caller's promise; the query has been reset and not written since.
            unsafe { self.device.raw().cmd_write_timestamp(commands, after_all, self.queries, query) };
            self.passes.push(pass);
        }
    }

    /// Milliseconds in each pass of the finished frame; none if the device cannot tell.
    fn pass_ms(&self) -> Vec<(&'static str, f32)> {
        let Some((_start, passes)) = self.passes.split_first() else { return Vec::new() };
        let mut ticks = vec![0_u64; self.passes.len()];
        let wide = vk::QueryResultFlags::TYPE_64;
        // SAFETY: the queries exist, and the call does not wait for any that are unwritten.
        if unsafe { self.device.raw().get_query_pool_results(self.queries, 0, &mut ticks, wide) }.is_err() {
            return Vec::new();
        }
        let valid_bits = u64::MAX >> (u64::BITS - self.device.0.timestamp_bits);
        let ms_a_tick = self.device.0.limits.timestamp_period * 1e-6;
        let ms = |pair: &[u64]| (pair[1].wrapping_sub(pair[0]) & valid_bits) as f32 * ms_a_tick;
        passes.iter().copied().zip(ticks.windows(2).map(ms)).collect()
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        // SAFETY: whoever recorded the frame has promised to wait for it before dropping the stages.
        unsafe { self.device.raw().destroy_query_pool(self.queries, None) };
    }
}
