//! A window's surface, and what a device needs in order to show frames on it.

use std::sync::Arc;

use ash::{khr, vk};
use lampgrid_frame::{DeviceChoice, Opened};
use raw_window_handle::{RawDisplayHandle, RawWindowHandle};

use super::instance::{Instance, Validation};
use super::survey::Candidate;
use super::{Device, Result, failure, has_extension, no_device};

/// The picture is sRGB already.
const PLAIN_FORMATS: [vk::Format; 2] = [vk::Format::B8G8R8A8_UNORM, vk::Format::R8G8B8A8_UNORM];

pub(super) struct Surface {
    pub raw: vk::SurfaceKHR,
    api: khr::surface::Instance,
    instance: Arc<Instance>,
}

impl Surface {
    /// The picture is copied to an image, and the interface is drawn on it. Vulkan promises only the latter.
    pub const USAGE: vk::ImageUsageFlags = vk::ImageUsageFlags::from_raw(
        vk::ImageUsageFlags::COLOR_ATTACHMENT.as_raw() | vk::ImageUsageFlags::TRANSFER_DST.as_raw(),
    );

    /// # Safety
    ///
    /// The window must be on the display, and must outlive the result.
    pub unsafe fn new(display: RawDisplayHandle, window: RawWindowHandle) -> Result<Self> {
        let extensions = ash_window::enumerate_required_extensions(display).map_err(no_device)?;
        let instance = Arc::new(Instance::new(Validation::from_environment(), extensions)?);
        // SAFETY: the caller's promise, and the instance has the display's extensions.
        let raw =
            unsafe { ash_window::create_surface(&instance.library, &instance.raw, display, window, None) };
        let api = khr::surface::Instance::new(&instance.library, &instance.raw);
        Ok(Self { raw: raw.map_err(no_device)?, api, instance })
    }

    /// Opens a device that can present here.
    pub fn open_device(&self, choice: &DeviceChoice) -> Result<Opened<Device>> {
        Device::open_in(&self.instance, choice, Some(&|candidate| self.flaw_of(candidate)))
    }

    fn flaw_of(&self, Candidate { physical, family }: Candidate) -> Option<&'static str> {
        // SAFETY: the device is the instance's, and is asked more only if it supports the surface.
        unsafe {
            let supports =
                self.api.get_physical_device_surface_support(physical, family, self.raw) == Ok(true);
            if !supports || !has_extension(&self.instance.raw, physical, khr::swapchain::NAME) {
                Some("it cannot present to this window")
            } else if self.format(physical).is_none() {
                Some("it has no 8-bit format for this window")
            } else if !self.abilities(physical).is_ok_and(|it| it.supported_usage_flags.contains(Self::USAGE))
            {
                Some("it cannot copy to this window's images")
            } else {
                None
            }
        }
    }

    /// # Safety
    ///
    /// The device must be of the surface's instance, and support the surface.
    pub unsafe fn format(&self, physical: vk::PhysicalDevice) -> Option<vk::SurfaceFormatKHR> {
        // SAFETY: the caller's promise.
        let formats = unsafe { self.api.get_physical_device_surface_formats(physical, self.raw) }.ok()?;
        formats.into_iter().find(|it| PLAIN_FORMATS.contains(&it.format))
    }

    /// # Safety
    ///
    /// As [`format`](Self::format).
    pub unsafe fn abilities(&self, physical: vk::PhysicalDevice) -> Result<vk::SurfaceCapabilitiesKHR> {
        // SAFETY: the caller's promise.
        unsafe { self.api.get_physical_device_surface_capabilities(physical, self.raw) }.map_err(failure)
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: a swapchain owns its surface, and so has gone first.
        unsafe { self.api.destroy_surface(self.raw, None) };
    }
}
