//! A window's surface and its images.

use ash::{khr, vk};
use lampgrid_frame::RenderError;
use raw_window_handle::{RawDisplayHandle, RawWindowHandle};

use super::image::ONE_PICTURE;
use super::{Device, Result, failure};

/// An image that is not free after this many nanoseconds is skipped, as a hidden window's may never be.
const PATIENCE: u64 = 250_000_000;

pub(super) struct Swapchain {
    surfaces: khr::surface::Instance,
    swapchains: khr::swapchain::Device,
    surface: vk::SurfaceKHR,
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
    /// The window must outlive the result, and `device` must have been opened for its display.
    pub unsafe fn new(device: &Device, display: RawDisplayHandle, window: RawWindowHandle) -> Result<Self> {
        let (shared, unfit) = (&device.0, RenderError::Unsupported("the device cannot draw to this window"));
        let Some(owned) = &shared.owned else { return Err(unfit) };
        let (surface, raw, acquired, format, extent) = Default::default();
        let mut chain = Self {
            surfaces: khr::surface::Instance::new(&owned.library, &shared.instance),
            swapchains: khr::swapchain::Device::new(&shared.instance, device.raw()),
            surface,
            raw,
            acquired,
            format,
            extent,
            images: Vec::new(),
            made_for: None,
            device: device.clone(),
        };
        // SAFETY: the caller's promise. `Drop` destroys each handle from the moment that it is stored.
        let formats = unsafe {
            chain.acquired = device.raw().create_fence(&Default::default(), None).map_err(failure)?;
            chain.surface =
                ash_window::create_surface(&owned.library, &shared.instance, display, window, None)
                    .map_err(failure)?;
            match chain.surfaces.get_physical_device_surface_support(
                shared.physical,
                shared.queue_family,
                chain.surface,
            ) {
                Ok(true) => chain
                    .surfaces
                    .get_physical_device_surface_formats(shared.physical, chain.surface)
                    .map_err(failure)?,
                _ => Vec::new(),
            }
        };
        // The picture is sRGB already.
        let plain = [vk::Format::B8G8R8A8_UNORM, vk::Format::R8G8B8A8_UNORM];
        chain.format = formats.into_iter().find(|it| plain.contains(&it.format)).ok_or(unfit)?;
        Ok(chain)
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
        // SAFETY: the surface is of the device's instance.
        let abilities = unsafe {
            self.surfaces.get_physical_device_surface_capabilities(self.device.0.physical, self.surface)
        };
        let abilities = abilities.map_err(failure)?;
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
            .surface(self.surface)
            .min_image_count(abilities.min_image_count)
            .image_format(self.format.format)
            .image_color_space(self.format.color_space)
            .image_extent(self.extent)
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_DST)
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
        // SAFETY: the swapchain is gone, and the fence is not pending. Null handles are allowed.
        unsafe {
            self.surfaces.destroy_surface(self.surface, None);
            self.device.raw().destroy_fence(self.acquired, None);
        }
    }
}
