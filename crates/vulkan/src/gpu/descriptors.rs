//! The sets of descriptors that one frame binds.

use ash::vk;
use lampgrid_gpu::ALL_PROGRAMS;
use lampgrid_gpu::encoder::Program;

use super::pipeline::descriptor_type;
use super::{Device, Result, failure};

const SETS_A_POOL: u32 = 64;

pub(super) struct Descriptors {
    pools: Vec<vk::DescriptorPool>,
    sets: u32,
    device: Device,
}

impl Descriptors {
    pub fn new(device: &Device) -> Self {
        Self { pools: Vec::new(), sets: 0, device: device.clone() }
    }

    /// # Safety
    ///
    /// The device must have finished with every set.
    pub unsafe fn restart(&mut self) -> Result<()> {
        self.sets = 0;
        for &pool in &self.pools {
            // SAFETY: the caller's promise.
            unsafe { self.device.raw().reset_descriptor_pool(pool, Default::default()) }.map_err(failure)?;
        }
        Ok(())
    }

    pub fn allocate(&mut self, layout: vk::DescriptorSetLayout) -> Result<vk::DescriptorSet> {
        let pool = (self.sets / SETS_A_POOL) as usize;
        if pool == self.pools.len() {
            self.pools.push(self.create_pool()?);
        }
        self.sets += 1;
        let layouts = [layout];
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(self.pools[pool]).set_layouts(&layouts);
        // SAFETY: the pool and the layout are this device's.
        Ok(unsafe { self.device.raw().allocate_descriptor_sets(&info) }.map_err(failure)?[0])
    }

    /// With room for the most of each type that any program binds.
    fn create_pool(&self) -> Result<vk::DescriptorPool> {
        let types_of = |program: &Program| program.bindings.iter().copied().map(descriptor_type);
        let mut types: Vec<_> = ALL_PROGRAMS.iter().flat_map(|program| types_of(program)).collect();
        types.sort_unstable();
        types.dedup();
        types.retain(|&ty| {
            ty != vk::DescriptorType::ACCELERATION_STRUCTURE_KHR || self.device.features().ray_queries
        });
        let size_of_type = |ty| {
            let counts = ALL_PROGRAMS.iter().map(|program| types_of(program).filter(|&it| it == ty).count());
            let most = counts.max().unwrap_or(0) as u32 + Program::ADDED_OF_A_KIND;
            vk::DescriptorPoolSize { ty, descriptor_count: most * SETS_A_POOL }
        };
        let sizes: Vec<_> = types.into_iter().map(size_of_type).collect();
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(SETS_A_POOL).pool_sizes(&sizes);
        // SAFETY: `info` points only at a local.
        unsafe { self.device.raw().create_descriptor_pool(&info, None) }.map_err(failure)
    }
}

impl Drop for Descriptors {
    fn drop(&mut self) {
        for &pool in &self.pools {
            // SAFETY: whoever recorded the frame has promised to wait for it before dropping the stages.
            unsafe { self.device.raw().destroy_descriptor_pool(pool, None) };
        }
    }
}
