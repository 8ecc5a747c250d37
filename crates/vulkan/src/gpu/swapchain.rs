//! The images of a window's surface.

use ash::{khr, vk};
use lampgrid_frame::RenderError;

use super::image::ONE_PICTURE;
use super::surface::Surface;
use super::{Device, Result, failure};

/// An image that is not free after this many nanoseconds is skipped, as a hidden window's may never be.
const PATIENCE: u64 = 250_000_000;

pub(super) struct Swapchain {
    swapchains: khr::swapchain::Device,
    surface: Surface,
    raw: vk::SwapchainKHR,
    acquired: vk::Fence,
    pub format: vk::SurfaceFormatKHR,
    pub extent: vk::Extent2D,
    pub images: Vec<(vk::Image, vk::ImageView)>,
    /// The size that the images were made for, unless they are out of date.
    made_for: Option<[u32; 2]>,
    device: Device,
}

impl Swapchain {
    /// # Safety
    ///
    /// The surface must have opened `device`.
    pub unsafe fn new(device: &Device, surface: Surface) -> Result<Self> {
        let unfit = RenderError::Unsupported("the device cannot draw to this window");
        // SAFETY: the caller's promise.
        let format = unsafe { surface.format(device.0.physical) }.ok_or(unfit)?;
        // SAFETY: the device is valid, and `Drop` destroys the fence.
        let acquired = unsafe { device.raw().create_fence(&Default::default(), None) }.map_err(failure)?;
        Ok(Self {
            swapchains: khr::swapchain::Device::new(&device.0.instance, device.raw()),
            surface,
            raw: vk::SwapchainKHR::null(),
            acquired,
            format,
            extent: vk::Extent2D::default(),
            images: Vec::new(),
            made_for: None,
            device: device.clone(),
        })
    }

    /// The index of an image that is ready to draw to; none while the window has no area or is changing.
    pub fn acquire(&mut self, size: [u32; 2]) -> Result<Option<u32>> {
        if self.made_for != Some(size) && !self.remake(size)? {
            return Ok(None);
        }
        let (device, fences) = (self.device.raw(), [self.acquired]);
        // SAFETY: the fence is unsignalled, and is waited for and reset whenever it has been used.
        unsafe {
            match self.swapchains.acquire_next_image(self.raw, PATIENCE, vk::Semaphore::null(), self.acquired)
            {
                Ok((index, _)) => {
                    device
                        .wait_for_fences(&fences, true, u64::MAX)
                        .and_then(|()| device.reset_fences(&fences))
                        .map_err(failure)?;
                    Ok(Some(index))
                }
                Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => Ok(None),
                Err(error) => self.note(error).map(|()| None),
            }
        }
    }

    /// # Safety
    ///
    /// The image must have been acquired, and all that drew it must have finished, leaving it fit to present.
    pub unsafe fn present(&mut self, queue: vk::Queue, index: u32) -> Result<()> {
        let (chains, indices) = ([self.raw], [index]);
        let info = vk::PresentInfoKHR::default().swapchains(&chains).image_indices(&indices);
        // SAFETY: the caller's promise.
        match unsafe { self.swapchains.queue_present(queue, &info) } {
            Ok(false) => Ok(()),
            Ok(true) => self.note(vk::Result::ERROR_OUT_OF_DATE_KHR),
            Err(error) => self.note(error),
        }
    }

    fn note(&mut self, error: vk::Result) -> Result<()> {
        self.made_for = None;
        if error == vk::Result::ERROR_OUT_OF_DATE_KHR { Ok(()) } else { Err(failure(error)) }
    }

    /// Says whether there are images now.
    fn remake(&mut self, [width, height]: [u32; 2]) -> Result<bool> {
        self.destroy_images();
        // SAFETY: the surface has opened the device.
        let abilities = unsafe { self.surface.abilities(self.device.0.physical) }?;
        let (least, most) = (abilities.min_image_extent, abilities.max_image_extent);
        self.extent = vk::Extent2D {
            width: width.max(least.width).min(most.width),
            height: height.max(least.height).min(most.height),
        };
        if width.min(height).min(self.extent.width).min(self.extent.height) == 0 {
            return Ok(false);
        }
        let alphas = abilities.supported_composite_alpha.as_raw();
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(self.surface.raw)
            .min_image_count(abilities.min_image_count)
            .image_format(self.format.format)
            .image_color_space(self.format.color_space)
            .image_extent(self.extent)
            .image_array_layers(1)
            .image_usage(Surface::USAGE)
            .pre_transform(abilities.current_transform)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(alphas & alphas.wrapping_neg()))
            .present_mode(vk::PresentModeKHR::FIFO);
        // SAFETY: `info` lies within what the surface can do, and each handle is stored as it is made.
        unsafe {
            self.raw = self.swapchains.create_swapchain(&info, None).map_err(failure)?;
            for image in self.swapchains.get_swapchain_images(self.raw).map_err(failure)? {
                let view = vk::ImageViewCreateInfo::default()
                    .image(image)
                    .view_type(vk::ImageViewType::TYPE_2D)
                    .format(self.format.format)
                    .subresource_range(ONE_PICTURE);
                self.images.push((image, self.device.raw().create_image_view(&view, None).map_err(failure)?));
            }
        }
        self.made_for = Some([width, height]);
        Ok(true)
    }

    fn destroy_images(&mut self) {
        self.made_for = None;
        // SAFETY: nothing uses the images once the device is idle or lost. A null swapchain is allowed.
        unsafe {
            _ = self.device.raw().device_wait_idle();
            self.images.drain(..).for_each(|(_, view)| self.device.raw().destroy_image_view(view, None));
            self.swapchains.destroy_swapchain(std::mem::take(&mut self.raw), None);
        }
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        self.destroy_images();
        // SAFETY: the fence is not pending.
        unsafe { self.device.raw().destroy_fence(self.acquired, None) };
    }
}
