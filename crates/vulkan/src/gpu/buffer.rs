use std::ops::Range;

use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocation;

use super::device::Tiling;
use super::{Device, Result, failure};

/// A buffer that is fit for every use here.
pub(crate) struct Buffer {
    pub(super) raw: vk::Buffer,
    pub(super) size: u64,
    allocation: Allocation,
    device: Device,
}

impl Buffer {
    pub fn on_device(device: &Device, size: u64) -> Result<Self> {
        Self::new(device, size, MemoryLocation::GpuOnly)
    }

    /// In cached, coherent memory of the host.
    pub fn on_host(device: &Device, size: u64) -> Result<Self> {
        Self::new(device, size, MemoryLocation::GpuToCpu)
    }

    fn new(device: &Device, size: u64, location: MemoryLocation) -> Result<Self> {
        type Use = vk::BufferUsageFlags;
        let usage = Use::STORAGE_BUFFER | Use::UNIFORM_BUFFER | Use::INDIRECT_BUFFER;
        let for_queries = Use::SHADER_DEVICE_ADDRESS
            | Use::ACCELERATION_STRUCTURE_STORAGE_KHR
            | Use::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
        let usage = if device.features().ray_queries { usage | for_queries } else { usage };
        let size = size.max(4);
        let info =
            vk::BufferCreateInfo::default().size(size).usage(usage | Use::TRANSFER_SRC | Use::TRANSFER_DST);
        // SAFETY: the size is not 0. From here on `Drop` destroys the buffer.
        let raw = unsafe { device.raw().create_buffer(&info, None) }.map_err(failure)?;
        let mut buffer = Self { raw, size, allocation: Allocation::default(), device: device.clone() };
        // SAFETY: the memory meets the buffer's own requirements, and is freed only with it.
        unsafe {
            buffer.allocation = device.allocate(
                device.raw().get_buffer_memory_requirements(raw),
                location,
                Tiling::Linear,
            )?;
            device
                .raw()
                .bind_buffer_memory(raw, buffer.allocation.memory(), buffer.allocation.offset())
                .map_err(failure)?;
        }
        Ok(buffer)
    }

    /// Some bytes of a buffer on the host. They are stale unless the device has finished with them.
    pub(super) fn read(&self, range: Range<u64>) -> &[u8] {
        let mapped = self.allocation.mapped_slice().unwrap_or_default();
        mapped.get(range.start as usize..range.end as usize).unwrap_or_default()
    }

    /// Lets `fill` write some bytes of a buffer on the host.
    ///
    /// # Safety
    ///
    /// The range must lie in the buffer, and nothing else may use it meanwhile.
    pub(super) unsafe fn fill(&self, range: Range<u64>, fill: &mut dyn FnMut(&mut [u8])) {
        if let Some(mapped) = self.allocation.mapped_ptr() {
            let len = (range.end - range.start) as usize;
            // SAFETY: the caller's promise.
            fill(unsafe {
                std::slice::from_raw_parts_mut(mapped.cast::<u8>().add(range.start as usize).as_ptr(), len)
            });
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: a frame that uses the buffer holds it until the device has finished.
        unsafe { self.device.raw().destroy_buffer(self.raw, None) };
        self.device.free(std::mem::take(&mut self.allocation));
    }
}
