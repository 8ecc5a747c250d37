use std::any::Any;
use std::sync::Arc;

use ash::vk;

use super::{Buffer, Device, Result, failure};

const SETS_A_POOL: u32 = 64;
const TIMESTAMPS: u32 = 1024;
const STAGING_BYTES: u64 = 1 << 20;
/// Staging buffers beyond this many bytes, which loading a scene needs, are not kept.
const KEPT_STAGING_BYTES: u64 = 32 << 20;

/// Where some bytes lie in a staging buffer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Staged {
    pub(super) buffer: usize,
    pub(super) offset: u64,
    pub(super) size: u64,
}

/// What one frame owns from its recording until the device has finished it.
pub(crate) struct InFlight {
    pub(super) held: Vec<Arc<dyn Any + Send + Sync>>,
    pub(super) staging: Vec<Buffer>,
    /// The bytes used of the last staging buffer, and of all.
    staged: (u64, u64),
    pools: Vec<vk::DescriptorPool>,
    sets: u32,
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
        let (held, staging, pools, passes) = Default::default();
        Ok(Self { held, staging, staged: (0, 0), pools, sets: 0, queries, passes, device: device.clone() })
    }

    /// # Safety
    ///
    /// The device must have finished the frame that was last recorded with this, and `commands` must be recording.
    pub(super) unsafe fn restart(&mut self, commands: vk::CommandBuffer) -> Result<()> {
        self.release();
        self.passes.clear();
        let used = std::mem::take(&mut self.staged).1;
        if self.staging.is_empty() && used <= KEPT_STAGING_BYTES {
            self.staging
                .push(Buffer::on_host(&self.device, (2 * used).clamp(STAGING_BYTES, KEPT_STAGING_BYTES))?);
        }
        self.sets = 0;
        // SAFETY: the caller's promise.
        unsafe {
            for &pool in &self.pools {
                self.device.raw().reset_descriptor_pool(pool, Default::default()).map_err(failure)?;
            }
            self.device.raw().cmd_reset_query_pool(commands, self.queries, 0, TIMESTAMPS);
        }
        Ok(())
    }

    /// Lets go of what the finished frame held, and of staging buffers that the next would not fit.
    pub fn release(&mut self) {
        self.held.clear();
        if self.staging.len() > 1 || self.staged.1 > KEPT_STAGING_BYTES {
            self.staging.clear();
        }
    }

    /// Room in host memory, aligned for any use.
    pub(super) fn stage(&mut self, size: u64) -> Result<(Staged, &mut [u8])> {
        let mut offset = self.staged.0.next_multiple_of(256);
        if self.staging.last().is_none_or(|buffer| offset + size > buffer.size) {
            self.staging.push(Buffer::on_host(&self.device, size.max(STAGING_BYTES))?);
            offset = 0;
        }
        self.staged = (offset + size, self.staged.1 + size + 256);
        let buffer = self.staging.len() - 1;
        Ok((
            Staged { buffer, offset, size },
            &mut self.staging[buffer].bytes_mut()[offset as usize..][..size as usize],
        ))
    }

    /// What the frame has copied to the host. It is stale until the device has finished.
    pub fn downloaded(&self, staged: Staged) -> &[u8] {
        self.staging
            .get(staged.buffer)
            .map_or(&[], |it| &it.bytes()[staged.offset as usize..][..staged.size as usize])
    }

    pub(super) fn descriptor_set(&mut self, layout: vk::DescriptorSetLayout) -> Result<vk::DescriptorSet> {
        type Kind = vk::DescriptorType;
        let pool = (self.sets / SETS_A_POOL) as usize;
        if pool == self.pools.len() {
            let sizes = [(Kind::STORAGE_BUFFER, 32), (Kind::UNIFORM_BUFFER, 2), (Kind::SAMPLED_IMAGE, 4)]
                .into_iter()
                .chain([(Kind::UNIFORM_TEXEL_BUFFER, 32)])
                .chain(self.device.features().ray_queries.then_some((Kind::ACCELERATION_STRUCTURE_KHR, 1)))
                .map(|(ty, each)| vk::DescriptorPoolSize { ty, descriptor_count: each * SETS_A_POOL })
                .collect::<Vec<_>>();
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(SETS_A_POOL).pool_sizes(&sizes);
            // SAFETY: `info` points only at a local.
            self.pools
                .push(unsafe { self.device.raw().create_descriptor_pool(&info, None) }.map_err(failure)?);
        }
        self.sets += 1;
        let layouts = [layout];
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(self.pools[pool]).set_layouts(&layouts);
        // SAFETY: the pool and the layout are this device's.
        Ok(unsafe { self.device.raw().allocate_descriptor_sets(&info) }.map_err(failure)?[0])
    }

    /// # Safety
    ///
    /// `commands` must be the one given to [`restart`](Self::restart), and still recording.
    pub(super) unsafe fn end_pass(&mut self, commands: vk::CommandBuffer, pass: &'static str) {
        let query = self.passes.len() as u32;
        if query < TIMESTAMPS && self.device.0.timestamp_bits > 0 {
            // SAFETY: the caller's promise; the query has been reset and not written since.
            unsafe {
                self.device.raw().cmd_write_timestamp(
                    commands,
                    vk::PipelineStageFlags::BOTTOM_OF_PIPE,
                    self.queries,
                    query,
                )
            };
            self.passes.push(pass);
        }
    }

    /// Milliseconds in each pass of the finished frame; none if the device cannot tell.
    pub fn pass_times(&self) -> Vec<(&'static str, f32)> {
        let mut ticks = vec![0u64; self.passes.len()];
        // SAFETY: the queries exist, and the call does not wait for any that are unwritten.
        let read = || unsafe {
            self.device.raw().get_query_pool_results(
                self.queries,
                0,
                &mut ticks,
                vk::QueryResultFlags::TYPE_64,
            )
        };
        if self.passes.is_empty() || { read }().is_err() {
            return Vec::new();
        }
        let valid = u64::MAX >> (64 - self.device.0.timestamp_bits);
        let ms = |pair: &[u64]| {
            (pair[1].wrapping_sub(pair[0]) & valid) as f32 * self.device.0.limits.timestamp_period * 1e-6
        };
        self.passes[1..].iter().copied().zip(ticks.windows(2).map(ms)).collect()
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        // SAFETY: whoever recorded the frame has promised to wait for it before dropping the stages.
        unsafe {
            self.pools.iter().for_each(|&pool| self.device.raw().destroy_descriptor_pool(pool, None));
            self.device.raw().destroy_query_pool(self.queries, None);
        }
    }
}
