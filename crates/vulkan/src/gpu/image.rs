use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocation;

use super::{Device, Result, failure};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ImageKind {
    /// Layers of RGBA8 for shaders to read.
    Texels,
    /// An attachment of instance and triangle.
    Ids,
    /// An attachment of reversed depth.
    Depth,
    /// The same, but kept from frame to frame and read by shaders.
    Pages,
    /// An attachment to which light is added.
    Sum,
    /// RGBA8 on its way to a window.
    #[cfg(feature = "window")]
    Picture,
}

impl ImageKind {
    pub(super) fn format(self) -> vk::Format {
        match self {
            Self::Texels => vk::Format::R8G8B8A8_UNORM,
            Self::Ids => vk::Format::R32G32_UINT,
            Self::Depth | Self::Pages => vk::Format::D32_SFLOAT,
            #[cfg(feature = "window")]
            Self::Picture => vk::Format::R8G8B8A8_UNORM,
            Self::Sum => vk::Format::R32G32B32A32_SFLOAT,
        }
    }

    fn usage(self) -> vk::ImageUsageFlags {
        match self {
            Self::Texels => vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST,
            Self::Ids => vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC,
            Self::Depth => vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT,
            Self::Pages => vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT | vk::ImageUsageFlags::SAMPLED,
            #[cfg(feature = "window")]
            Self::Picture => {
                vk::ImageUsageFlags::SAMPLED
                    | vk::ImageUsageFlags::TRANSFER_DST
                    | vk::ImageUsageFlags::TRANSFER_SRC
            }
            Self::Sum => vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::SAMPLED,
        }
    }

    pub(super) fn whole(self) -> vk::ImageSubresourceRange {
        let aspect = if matches!(self, Self::Depth | Self::Pages) {
            vk::ImageAspectFlags::DEPTH
        } else {
            vk::ImageAspectFlags::COLOR
        };
        vk::ImageSubresourceRange::default()
            .aspect_mask(aspect)
            .level_count(1)
            .layer_count(vk::REMAINING_ARRAY_LAYERS)
    }
}

/// An image and its one view. Between commands it is in the general layout, so that memory barriers are all it needs.
pub(crate) struct Image {
    pub(super) raw: vk::Image,
    pub(super) view: vk::ImageView,
    /// Width, height and layers.
    pub(super) size: [u32; 3],
    pub(super) kind: ImageKind,
    allocation: Allocation,
    device: Device,
}

impl Image {
    pub(super) fn new(device: &Device, kind: ImageKind, size: [u32; 3]) -> Result<Self> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(kind.format())
            .extent(vk::Extent3D { width: size[0], height: size[1], depth: 1 })
            .mip_levels(1)
            .array_layers(size[2])
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(kind.usage());
        // SAFETY: callers keep the size within the device's limits. From here on `Drop` destroys the image.
        let raw = unsafe { device.raw().create_image(&info, None) }.map_err(failure)?;
        let (view, allocation) = (vk::ImageView::null(), Allocation::default());
        let mut image = Self { raw, view, size, kind, allocation, device: device.clone() };
        let view_type = if kind == ImageKind::Texels {
            vk::ImageViewType::TYPE_2D_ARRAY
        } else {
            vk::ImageViewType::TYPE_2D
        };
        let view = vk::ImageViewCreateInfo::default().image(raw).view_type(view_type).format(kind.format());
        // SAFETY: the memory meets the image's own requirements, and is bound before the view is made.
        unsafe {
            let requirements = device.raw().get_image_memory_requirements(raw);
            image.allocation = device.allocate(requirements, MemoryLocation::GpuOnly, false)?;
            device
                .raw()
                .bind_image_memory(raw, image.allocation.memory(), image.allocation.offset())
                .map_err(failure)?;
            image.view = device
                .raw()
                .create_image_view(&view.subresource_range(kind.whole()), None)
                .map_err(failure)?;
        }
        Ok(image)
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
    kind: ImageKind,
    [from, to]: [vk::ImageLayout; 2],
) {
    let barrier = [vk::ImageMemoryBarrier::default()
        .image(image)
        .subresource_range(kind.whole())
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
