//! The devices of an instance, and what keeps each from being used.

use ash::vk;
use lampgrid_frame::{DeviceInfo, DeviceKind};
use lampgrid_gpu::encoder::Program;

use super::instance::{Instance, Validation};
use super::{Result, no_device};

/// A device, and the family of the queue to use on it.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub physical: vk::PhysicalDevice,
    pub family: u32,
}

/// Says why a candidate cannot show its frames in a window.
pub(super) type WindowFlaw<'a> = &'a dyn Fn(Candidate) -> Option<&'static str>;

/// Every Vulkan device of the system, usable or not.
pub fn devices() -> Result<Vec<DeviceInfo>> {
    Ok(survey(&Instance::new(Validation::Off, &[])?, None)?.0)
}

/// Both lists are in the order of the instance's own.
pub(super) fn survey(
    instance: &Instance,
    window: Option<WindowFlaw>,
) -> Result<(Vec<DeviceInfo>, Vec<Candidate>)> {
    // SAFETY: the instance is valid.
    let devices = unsafe { instance.raw.enumerate_physical_devices() }.map_err(no_device)?;
    let describe = |physical| {
        // SAFETY: the device is the instance's.
        let (properties, families) = unsafe {
            let families = instance.raw.get_physical_device_queue_family_properties(physical);
            (instance.raw.get_physical_device_properties(physical), families)
        };
        let queue = choose_family(physical, &families, window);
        let flaw = flaw_of(&properties).or(queue.err().map(str::to_owned));
        let name = properties.device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned();
        let info = DeviceInfo::new(name, kind_of(&properties), flaw);
        (info, Candidate { physical, family: queue.unwrap_or_default() })
    };
    Ok(devices.into_iter().map(describe).unzip())
}

fn choose_family(
    physical: vk::PhysicalDevice,
    families: &[vk::QueueFamilyProperties],
    window: Option<WindowFlaw>,
) -> std::result::Result<u32, &'static str> {
    let both = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
    let mut flaw = "it has no queue for both graphics and compute";
    for (_, family) in families.iter().zip(0..).filter(|(it, _)| it.queue_flags.contains(both)) {
        match window.and_then(|flaw_of| flaw_of(Candidate { physical, family })) {
            Some(found) => flaw = found,
            None => return Ok(family),
        }
    }
    Err(flaw)
}

pub(super) fn kind_of(properties: &vk::PhysicalDeviceProperties) -> DeviceKind {
    match properties.device_type {
        vk::PhysicalDeviceType::DISCRETE_GPU => DeviceKind::Discrete,
        vk::PhysicalDeviceType::INTEGRATED_GPU => DeviceKind::Integrated,
        vk::PhysicalDeviceType::CPU => DeviceKind::Software,
        _ => DeviceKind::Other,
    }
}

/// Why the shaders cannot run on a device. They need more storage buffers than the 4 that Vulkan promises.
pub(super) fn flaw_of(properties: &vk::PhysicalDeviceProperties) -> Option<String> {
    let version = properties.api_version;
    if version < vk::API_VERSION_1_3 {
        let [major, minor] = [vk::api_version_major(version), vk::api_version_minor(version)];
        return Some(format!("its driver has Vulkan {major}.{minor}, and 1.3 is needed"));
    }
    let allowed = properties.limits.max_per_stage_descriptor_storage_buffers;
    let needed = Program::most_storage_buffers();
    (allowed < needed)
        .then(|| format!("a shader may bind {allowed} storage buffers on it, and {needed} are needed"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_driver_and_too_few_storage_buffers_are_flaws() {
        let flaw = |api_version, buffers| {
            let limits =
                vk::PhysicalDeviceLimits::default().max_per_stage_descriptor_storage_buffers(buffers);
            flaw_of(&vk::PhysicalDeviceProperties::default().api_version(api_version).limits(limits))
        };
        assert!(flaw(vk::API_VERSION_1_2, 31).unwrap().contains("Vulkan 1.2"));
        assert!(flaw(vk::API_VERSION_1_3, 4).unwrap().contains("4 storage buffers"));
        assert_eq!(flaw(vk::API_VERSION_1_3, 16), None);
    }

    #[test]
    fn a_window_gets_a_family_that_can_present() {
        let both = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        let families = [vk::QueueFlags::COMPUTE, both, both]
            .map(|flags| vk::QueueFamilyProperties::default().queue_flags(flags));
        let family = |window| choose_family(vk::PhysicalDevice::null(), &families, window);
        assert_eq!(family(None), Ok(1));
        assert_eq!(family(Some(&|it| (it.family == 1).then_some("hidden"))), Ok(2));
        assert_eq!(family(Some(&|_| Some("hidden"))), Err("hidden"));
    }
}
