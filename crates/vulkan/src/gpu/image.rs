use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocation;
use lampgrid_gpu::encoder::{Format, Handle, TextureDesc, TextureShape, TextureUsage};
use lampgrid_scene::BlockFormat;

use super::device::Tiling;
use super::{Device, Result, failure, own};

/// All of a colour image that has one level and one layer.
pub(super) const ONE_PICTURE: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: 1,
};

pub(super) fn vulkan_format(format: Format) -> vk::Format {
    match format {
        Format::R8Unorm => vk::Format::R8_UNORM,
        Format::R32Uint => vk::Format::R32_UINT,
        Format::R32Float => vk::Format::R32_SFLOAT,
        Format::Rg32Uint => vk::Format::R32G32_UINT,
        Format::Rgba8Unorm => vk::Format::R8G8B8A8_UNORM,
        Format::Rgba8UnormSrgb => vk::Format::R8G8B8A8_SRGB,
        Format::Rgba16Float => vk::Format::R16G16B16A16_SFLOAT,
        Format::Rgba32Uint => vk::Format::R32G32B32A32_UINT,
        Format::Rgba32Float => vk::Format::R32G32B32A32_SFLOAT,
        Format::Depth32Float => vk::Format::D32_SFLOAT,
        Format::Blocks(BlockFormat::Astc4x4) => vk::Format::ASTC_4X4_UNORM_BLOCK,
        Format::SrgbBlocks(BlockFormat::Astc4x4) => vk::Format::ASTC_4X4_SRGB_BLOCK,
        Format::Blocks(BlockFormat::Etc2Rgba8) => vk::Format::ETC2_R8G8B8A8_UNORM_BLOCK,
        Format::SrgbBlocks(BlockFormat::Etc2Rgba8) => vk::Format::ETC2_R8G8B8A8_SRGB_BLOCK,
        // `Features` names no other.
        Format::Blocks(_) => vk::Format::BC7_UNORM_BLOCK,
        Format::SrgbBlocks(_) => vk::Format::BC7_SRGB_BLOCK,
    }
}

/// How a shader sees an [`Image`], or an engine's view, whose handle is this very descriptor.
pub(super) fn descriptor_of(handle: &Handle) -> Result<vk::DescriptorImageInfo> {
    if let Some(&of_engine) = handle.downcast_ref() {
        return Ok(of_engine);
    }
    let image: &Image = own(handle)?;
    Ok(vk::DescriptorImageInfo::default().image_view(image.view).image_layout(image.layout()))
}

/// An image and its one view.
pub(super) struct Image {
    pub raw: vk::Image,
    pub view: vk::ImageView,
    pub desc: TextureDesc,
    allocation: Allocation,
    device: Device,
}

impl Image {
    pub fn new(device: &Device, desc: &TextureDesc) -> Result<Self> {
        type Use = vk::ImageUsageFlags;
        let usage = match desc.usage {
            TextureUsage::Uploaded => Use::TRANSFER_DST | Use::TRANSFER_SRC,
            TextureUsage::Storage => Use::STORAGE,
            TextureUsage::Target if desc.format == Format::Depth32Float => Use::DEPTH_STENCIL_ATTACHMENT,
            TextureUsage::Target => Use::COLOR_ATTACHMENT,
        };
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(vulkan_format(desc.format))
            .extent(vk::Extent3D { width: desc.size[0], height: desc.size[1], depth: 1 })
            .mip_levels(desc.levels)
            .array_layers(desc.layers)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage | Use::SAMPLED);
        let vulkan = device.raw();
        // SAFETY: callers keep the size within the device's limits. From here on `Drop` destroys the image.
        let raw = unsafe { vulkan.create_image(&info, None) }.map_err(failure)?;
        let mut image = Self {
            raw,
            view: vk::ImageView::null(),
            desc: *desc,
            allocation: Allocation::default(),
            device: device.clone(),
        };
        let view_type = match desc.shape {
            TextureShape::Single => vk::ImageViewType::TYPE_2D,
            TextureShape::Array => vk::ImageViewType::TYPE_2D_ARRAY,
        };
        let view = vk::ImageViewCreateInfo::default()
            .image(raw)
            .view_type(view_type)
            .format(info.format)
            .subresource_range(image.whole());
        // SAFETY: the memory meets the image's own requirements, and is bound before the view is made.
        unsafe {
            let requirements = vulkan.get_image_memory_requirements(raw);
            image.allocation = device.allocate(requirements, MemoryLocation::GpuOnly, Tiling::Optimal)?;
            vulkan
                .bind_image_memory(raw, image.allocation.memory(), image.allocation.offset())
                .map_err(failure)?;
            image.view = vulkan.create_image_view(&view, None).map_err(failure)?;
        }
        Ok(image)
    }

    /// Its layout between commands. What the device writes stays general, so memory barriers are all it needs.
    pub fn layout(&self) -> vk::ImageLayout {
        match self.desc.usage {
            TextureUsage::Uploaded => vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
            TextureUsage::Storage | TextureUsage::Target => vk::ImageLayout::GENERAL,
        }
    }

    pub fn whole(&self) -> vk::ImageSubresourceRange {
        let whole = ONE_PICTURE.level_count(self.desc.levels).layer_count(self.desc.layers);
        if self.desc.format == Format::Depth32Float {
            whole.aspect_mask(vk::ImageAspectFlags::DEPTH)
        } else {
            whole
        }
    }
}

/// Records a change of layout, between full barriers.
///
/// # Safety
///
/// `commands` must be recording, outside any render pass, and `image` must last until it has run.
pub(super) unsafe fn transition(
    device: &Device,
    commands: vk::CommandBuffer,
    image: vk::Image,
    part: vk::ImageSubresourceRange,
    [from, to]: [vk::ImageLayout; 2],
) {
    let barrier = [vk::ImageMemoryBarrier::default()
        .image(image)
        .subresource_range(part)
        .old_layout(from)
        .new_layout(to)
        .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
        .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE)];
    let all = vk::PipelineStageFlags::ALL_COMMANDS;
    // SAFETY: the caller's promise.
    unsafe { device.raw().cmd_pipeline_barrier(commands, all, all, Default::default(), &[], &[], &barrier) };
}

impl Drop for Image {
    fn drop(&mut self) {
        // SAFETY: a frame that uses the image holds it until the device has finished. A null view is allowed.
        unsafe {
            self.device.raw().destroy_image_view(self.view, None);
            self.device.raw().destroy_image(self.raw, None);
        }
        self.device.free(std::mem::take(&mut self.allocation));
    }
}
