use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocation;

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
        let usage = Use::STORAGE_BUFFER | Use::UNIFORM_BUFFER | Use::VERTEX_BUFFER | Use::INDIRECT_BUFFER;
        let for_queries = Use::SHADER_DEVICE_ADDRESS
            | Use::ACCELERATION_STRUCTURE_STORAGE_KHR
            | Use::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
        let usage = if device.features().ray_queries { usage | for_queries } else { usage };
        let usage = if device.favours_texels() { usage | Use::UNIFORM_TEXEL_BUFFER } else { usage };
        let size = size.max(4);
        let info =
            vk::BufferCreateInfo::default().size(size).usage(usage | Use::TRANSFER_SRC | Use::TRANSFER_DST);
        // SAFETY: the size is not 0. From here on `Drop` destroys the buffer.
        let raw = unsafe { device.raw().create_buffer(&info, None) }.map_err(failure)?;
        let mut buffer = Self { raw, size, allocation: Allocation::default(), device: device.clone() };
        // SAFETY: the memory meets the buffer's own requirements, and is freed only with it.
        unsafe {
            buffer.allocation =
                device.allocate(device.raw().get_buffer_memory_requirements(raw), location, true)?;
            device
                .raw()
                .bind_buffer_memory(raw, buffer.allocation.memory(), buffer.allocation.offset())
                .map_err(failure)?;
        }
        Ok(buffer)
    }

    /// The contents of a buffer on the host. The device must have finished with it.
    pub(super) fn bytes(&self) -> &[u8] {
        self.allocation.mapped_slice().map_or(&[], |bytes| &bytes[..self.size as usize])
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        self.allocation.mapped_slice_mut().map_or(&mut [], |bytes| &mut bytes[..self.size as usize])
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: a frame that uses the buffer holds it until the device has finished.
        unsafe { self.device.raw().destroy_buffer(self.raw, None) };
        self.device.free(std::mem::take(&mut self.allocation));
    }
}

/// A buffer as texels of one or four words. It must not outlive a frame that holds the buffer.
pub(super) struct TexelView {
    pub raw: vk::BufferView,
    device: Device,
}

impl TexelView {
    /// # Safety
    ///
    /// `of` must be the start of a [`Buffer`] on a device that [favours texels](Device::favours_texels).
    pub unsafe fn new(device: &Device, of: vk::DescriptorBufferInfo, words: u8) -> Result<Self> {
        let format = if words == 4 { vk::Format::R32G32B32A32_UINT } else { vk::Format::R32_UINT };
        let range = of.range - of.range % (4 * u64::from(words));
        let info = vk::BufferViewCreateInfo::default().buffer(of.buffer).format(format).range(range);
        // SAFETY: the caller's promise. Every device has both formats.
        let raw = unsafe { device.raw().create_buffer_view(&info, None) }.map_err(failure)?;
        Ok(Self { raw, device: device.clone() })
    }
}

impl Drop for TexelView {
    fn drop(&mut self) {
        // SAFETY: a frame that uses the view holds it until the device has finished.
        unsafe { self.device.raw().destroy_buffer_view(self.raw, None) };
    }
}
