//! Opens the best device present.

use std::ffi::{CStr, c_char, c_void};
use std::sync::{Mutex, PoisonError};

use ash::vk;
use lampgrid_frame::RenderError;

use super::{Device, DeviceDesc, Features, Result, failure};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

type Messages = Mutex<Vec<String>>;

/// The handles that were made here, and so are destroyed here.
pub(super) struct Owned {
    device: Option<ash::Device>,
    messenger: Option<(ash::ext::debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    instance: ash::Instance,
    /// Boxed, since the layer keeps its address.
    messages: Box<Messages>,
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "it keeps the loader loaded"))]
    pub library: ash::Entry,
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: everything made from the device has held it alive, so none of that is left.
        unsafe {
            if let Some(device) = &self.device {
                device.destroy_device(None);
            }
            if let Some((utils, messenger)) = &self.messenger {
                utils.destroy_debug_utils_messenger(*messenger, None);
            }
            self.instance.destroy_instance(None);
        }
    }
}

unsafe extern "system" fn keep_message(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and the pointer that it was given, which outlives the messenger.
    let (text, messages) = unsafe { ((*data).message_as_c_str(), &*messages.cast::<Messages>()) };
    messages
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .push(text.unwrap_or_default().to_string_lossy().into());
    vk::FALSE
}

pub(super) fn no_device(cause: impl ToString) -> RenderError {
    RenderError::NoDevice(cause.to_string())
}

impl Owned {
    fn new(validation: Validation, for_window: &[*const c_char]) -> Result<Self> {
        let validate = validation == Validation::On;
        // SAFETY: loading the system's Vulkan loader runs its initialisers, as every Vulkan program does.
        let library =
            unsafe { ash::Entry::load() }.map_err(|_| no_device("the Vulkan loader is not installed"))?;
        let application =
            vk::ApplicationInfo::default().engine_name(c"lampgrid").api_version(vk::API_VERSION_1_3);
        let layers = [VALIDATION_LAYER.as_ptr()];
        let mut extensions = for_window.to_vec();
        if validate {
            extensions
                .extend([ash::ext::debug_utils::NAME.as_ptr(), ash::ext::validation_features::NAME.as_ptr()]);
        }
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut features = vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        let mut info = vk::InstanceCreateInfo::default()
            .application_info(&application)
            .enabled_extension_names(&extensions);
        if validate {
            info = info.enabled_layer_names(&layers).push_next(&mut features);
        }
        // SAFETY: `info` points only at the locals above.
        let instance = unsafe { library.create_instance(&info, None) }.map_err(|error| match error {
            vk::Result::ERROR_LAYER_NOT_PRESENT => {
                RenderError::Validation("the layer is not installed".into())
            }
            vk::Result::ERROR_INCOMPATIBLE_DRIVER => no_device("no driver is installed"),
            other => no_device(other),
        })?;
        let utils = ash::ext::debug_utils::Instance::new(&library, &instance);
        let mut owned = Self { device: None, messenger: None, instance, messages: Box::default(), library };
        if validate {
            let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
                .message_severity(
                    vk::DebugUtilsMessageSeverityFlagsEXT::WARNING
                        | vk::DebugUtilsMessageSeverityFlagsEXT::ERROR,
                )
                .message_type(
                    vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION
                        | vk::DebugUtilsMessageTypeFlagsEXT::PERFORMANCE,
                )
                .pfn_user_callback(Some(keep_message))
                .user_data(std::ptr::from_ref::<Messages>(&owned.messages).cast_mut().cast());
            // SAFETY: the extension is enabled, and `messages` is dropped after the messenger.
            let messenger = unsafe { utils.create_debug_utils_messenger(&info, None) }.map_err(failure)?;
            owned.messenger = Some((utils, messenger));
        }
        Ok(owned)
    }

    /// Each device, and the family of its queue that does graphics and compute.
    fn survey(&self) -> Result<Vec<(DeviceInfo, vk::PhysicalDevice, u32)>> {
        // SAFETY: the instance is valid.
        let devices = unsafe { self.instance.enumerate_physical_devices() }.map_err(no_device)?;
        let describe = |device| {
            // SAFETY: the device is the instance's.
            let (properties, families) = unsafe {
                let families = self.instance.get_physical_device_queue_family_properties(device);
                (self.instance.get_physical_device_properties(device), families)
            };
            let both = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
            let family = families.iter().position(|family| family.queue_flags.contains(both));
            let flaw = match family {
                _ if properties.api_version < vk::API_VERSION_1_3 => Some("it is older than Vulkan 1.3"),
                None => Some("it has no queue for both graphics and compute"),
                Some(_) => None,
            };
            let name = properties.device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned();
            (DeviceInfo { name, kind: properties.device_type, flaw }, device, family.unwrap_or(0) as u32)
        };
        Ok(devices.into_iter().map(describe).collect())
    }

    /// The strongest kind of device that is usable, and its queue family.
    fn best(&self) -> Result<(vk::PhysicalDevice, u32)> {
        let rank = |info: &DeviceInfo| match info.kind {
            vk::PhysicalDeviceType::DISCRETE_GPU => 0,
            vk::PhysicalDeviceType::INTEGRATED_GPU => 1,
            vk::PhysicalDeviceType::CPU => 3,
            _ => 2,
        };
        let usable = self.survey()?.into_iter().filter(|(info, ..)| info.flaw.is_none());
        let best = usable.min_by_key(|(info, ..)| rank(info));
        best.map(|(_, device, family)| (device, family)).ok_or(no_device("none has Vulkan 1.3"))
    }
}

/// A device that the system has.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// The name that the driver gives it.
    pub name: String,
    /// Whether it is discrete, integrated or software.
    pub kind: vk::PhysicalDeviceType,
    /// Why lampgrid cannot use it, if it cannot.
    pub flaw: Option<&'static str>,
}

/// Every Vulkan device of the system, usable or not.
pub fn devices() -> Result<Vec<DeviceInfo>> {
    Ok(Owned::new(Validation::Off, &[])?.survey()?.into_iter().map(|(info, ..)| info).collect())
}

#[derive(PartialEq)]
enum Validation {
    Off,
    On,
}

impl Device {
    /// Opens the best device present. With `LAMPGRID_VALIDATE=1` in the environment it runs under
    /// the validation layer, synchronisation checks included, and any message becomes an error.
    pub fn open() -> Result<Self> {
        Self::open_for(&[])
    }

    /// With the instance extensions that a window needs, the device can also present.
    pub(crate) fn open_for(window: &[*const c_char]) -> Result<Self> {
        let is_asked = std::env::var_os("LAMPGRID_VALIDATE").is_some_and(|value| value == "1");
        let mut owned = Owned::new(if is_asked { Validation::On } else { Validation::Off }, window)?;
        let (physical, family) = owned.best()?;
        // SAFETY: `best` gives a device of the instance that has Vulkan 1.3.
        let features = unsafe { Features::supported(&owned.instance, physical) };
        let (mut core, mut twelve, mut thirteen, mut structures, mut queries) = Default::default();
        features.enable(&mut core, &mut twelve, &mut thirteen, &mut structures, &mut queries);
        thirteen.dynamic_rendering = vk::TRUE;
        let swapchain = (!window.is_empty()).then_some(&ash::khr::swapchain::NAME);
        let extensions: Vec<_> =
            features.extensions().iter().chain(swapchain).map(|name| name.as_ptr()).collect();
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
        let device = unsafe { owned.instance.create_device(physical, &info, None) };
        let device = owned.device.insert(device.map_err(no_device)?).clone();
        let desc =
            DeviceDesc { features, ..DeviceDesc::new(owned.instance.clone(), physical, device, family) };
        // SAFETY: the handles were just made as described, and `owned` keeps them.
        unsafe { Self::new(desc, Some(owned)) }
    }

    /// Fails with whatever the validation layer has said since the last call.
    pub(crate) fn check_validation(&self) -> Result<()> {
        let Some(owned) = &self.0.owned else { return Ok(()) };
        let messages = std::mem::take(&mut *owned.messages.lock().unwrap_or_else(PoisonError::into_inner));
        messages.into_iter().next().map_or(Ok(()), |first| Err(RenderError::Validation(first)))
    }
}
