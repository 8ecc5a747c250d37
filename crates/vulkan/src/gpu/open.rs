//! Opens one of the devices present.

use std::ffi::CStr;
use std::sync::Arc;

use ash::{khr, vk};
use lampgrid_frame::{DeviceChoice, Opened};

use super::instance::{Instance, Validation};
use super::survey::{Candidate, WindowFlaw, survey};
use super::{Device, DeviceDesc, Features, Result, failure, has_extension, no_device};

/// A device that was made here, and so is destroyed here.
pub(super) struct Owned {
    device: ash::Device,
    instance: Arc<Instance>,
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: everything made from the device has held it alive, so none of that is left.
        unsafe { self.device.destroy_device(None) };
    }
}

impl Device {
    /// Opens the best device present. With `LAMPGRID_VALIDATE=1` in the environment it runs under
    /// the validation layer, synchronisation checks included, and any message becomes an error.
    pub fn open() -> Result<Self> {
        Ok(Self::open_chosen(&DeviceChoice::default())?.value)
    }

    pub(crate) fn open_chosen(choice: &DeviceChoice) -> Result<Opened<Self>> {
        Self::open_in(&Arc::new(Instance::new(Validation::from_environment(), &[])?), choice, None)
    }

    /// For a `window`, the device can also make swapchains.
    pub(super) fn open_in(
        instance: &Arc<Instance>,
        choice: &DeviceChoice,
        window: Option<WindowFlaw>,
    ) -> Result<Opened<Self>> {
        let (devices, candidates) = survey(instance, window)?;
        let swapchain = window.map(|_| khr::swapchain::NAME);
        // SAFETY: only candidates without a flaw are opened, and those have Vulkan 1.3.
        let open = |index: usize| unsafe { Self::create(instance, candidates[index], swapchain) };
        choice.open(&devices, open).map_err(no_device)
    }

    /// # Safety
    ///
    /// The candidate must be the instance's, and have Vulkan 1.3.
    unsafe fn create(
        instance: &Arc<Instance>,
        candidate: Candidate,
        extension: Option<&CStr>,
    ) -> Result<Self> {
        let Candidate { physical, family } = candidate;
        // SAFETY: the caller's promise.
        let (features, is_subset) = unsafe {
            let is_subset = has_extension(&instance.raw, physical, khr::portability_subset::NAME);
            (Features::supported(&instance.raw, physical), is_subset)
        };
        let (mut core, mut twelve, mut thirteen, mut structures, mut queries) = Default::default();
        features.enable(&mut core, &mut twelve, &mut thirteen, &mut structures, &mut queries);
        thirteen.dynamic_rendering = vk::TRUE;
        // A device that has it must be made with it. Nothing here needs what such a device may leave out.
        let subset = is_subset.then_some(khr::portability_subset::NAME);
        let names = features.extensions().iter().copied().chain(extension).chain(subset);
        let extensions: Vec<_> = names.map(CStr::as_ptr).collect();
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
        let mut info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&core)
            .push_next(&mut twelve)
            .push_next(&mut thirteen);
        if features.ray_queries {
            info = info.push_next(&mut structures).push_next(&mut queries);
        }
        // SAFETY: the device has each feature that is asked for; it refuses an extension that it lacks.
        let device = unsafe { instance.raw.create_device(physical, &info, None) }.map_err(failure)?;
        let owned = Owned { device: device.clone(), instance: instance.clone() };
        let desc = DeviceDesc { features, ..DeviceDesc::new(instance.raw.clone(), physical, device, family) };
        // SAFETY: the handles were just made as described, and `owned` keeps them.
        unsafe { Self::new(desc, Some(owned)) }
    }

    /// Fails with whatever the validation layer has said since the last call.
    pub(crate) fn check_validation(&self) -> Result<()> {
        self.0.owned.as_ref().map_or(Ok(()), |owned| owned.instance.check_validation())
    }
}
