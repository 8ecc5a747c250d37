//! Borrows the caller's device.

use lampgrid_scene::BlockFormat;
use lampgrid_vulkan::ash::vk::{
    self, Device as VkDevice, Instance as VkInstance, PhysicalDevice as VkPhysicalDevice,
    PipelineCache as VkPipelineCache,
};
use lampgrid_vulkan::{Device, DeviceDesc, Features, ash};

use super::not_null;
use crate::border::{self, Growing, struct_size};
use crate::status::{LampgridStatus, Result, unknown};

/// The header takes this type from Vulkan's own, where it may be null.
/// cbindgen:ignore
#[allow(non_camel_case_types)]
type PFN_vkGetInstanceProcAddr = Option<vk::PFN_vkGetInstanceProcAddr>;

/// Any of the `LAMPGRID_FEATURE_` bits: what you have enabled on your device. None is required.
pub type LampgridFeatures = u32;
/// `dynamicRendering`, `multiDrawIndirect`, `drawIndirectFirstInstance` and `drawIndirectCount`: for rasterised
/// surfaces and shadow maps.
pub const LAMPGRID_FEATURE_RASTER: LampgridFeatures = 1;
/// `rayQuery`, `accelerationStructure` and `bufferDeviceAddress`, with `VK_KHR_ray_query`,
/// `VK_KHR_acceleration_structure` and `VK_KHR_deferred_host_operations`: for hardware shadow rays.
pub const LAMPGRID_FEATURE_RAY_QUERIES: LampgridFeatures = 2;
/// `samplerAnisotropy`: for sharp textures at a slant.
pub const LAMPGRID_FEATURE_ANISOTROPY: LampgridFeatures = 4;
/// `textureCompressionBC`: compressed textures stay compressed.
pub const LAMPGRID_FEATURE_BC: LampgridFeatures = 8;
/// `textureCompressionASTC_LDR`, likewise.
pub const LAMPGRID_FEATURE_ASTC: LampgridFeatures = 16;
/// `textureCompressionETC2`, likewise.
pub const LAMPGRID_FEATURE_ETC2: LampgridFeatures = 32;

/// Your device. The handles must belong together, and outlive all that lampgrid makes on them. It destroys none.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridVulkanDevice {
    pub struct_size: u32,
    /// The family of the queue that will run the commands. It does graphics and compute.
    pub queue_family: u32,
    /// Your loader's `vkGetInstanceProcAddr`.
    pub get_instance_proc_addr: PFN_vkGetInstanceProcAddr,
    /// Made with an `apiVersion` of 1.3 or later.
    pub instance: VkInstance,
    pub physical_device: VkPhysicalDevice,
    pub device: VkDevice,
    /// Optional.
    pub pipeline_cache: VkPipelineCache,
    pub features: LampgridFeatures,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and pointers that may be null.
unsafe impl Growing for LampgridVulkanDevice {}

impl Default for LampgridVulkanDevice {
    fn default() -> Self {
        Self {
            struct_size: struct_size::<Self>(),
            queue_family: 0,
            get_instance_proc_addr: None,
            instance: VkInstance::null(),
            physical_device: VkPhysicalDevice::null(),
            device: VkDevice::null(),
            pipeline_cache: VkPipelineCache::null(),
            features: 0,
        }
    }
}

fn features(bits: LampgridFeatures) -> Result<Features> {
    if bits >= 2 * LAMPGRID_FEATURE_ETC2 {
        return Err(unknown("set of features", bits));
    }
    let has = |feature| bits & feature != 0;
    let block_formats = [
        (LAMPGRID_FEATURE_BC, BlockFormat::Bc7),
        (LAMPGRID_FEATURE_ASTC, BlockFormat::Astc4x4),
        (LAMPGRID_FEATURE_ETC2, BlockFormat::Etc2Rgba8),
    ];
    let mut features = Features::default();
    features.raster = has(LAMPGRID_FEATURE_RASTER);
    features.ray_queries = has(LAMPGRID_FEATURE_RAY_QUERIES);
    features.anisotropy = has(LAMPGRID_FEATURE_ANISOTROPY);
    features.block_format = block_formats.into_iter().find(|&(bit, _)| has(bit)).map(|(_, format)| format);
    Ok(features)
}

/// # Safety
///
/// The device must also be as its struct's comments ask.
pub(super) unsafe fn adopt(device: *const LampgridVulkanDevice) -> Result<Device> {
    // SAFETY: the caller's promise.
    let given = unsafe { border::read(device, "device") }?;
    let get_instance_proc_addr = given
        .get_instance_proc_addr
        .ok_or_else(|| LampgridStatus::BadPointer.because("`get_instance_proc_addr` is null"))?;
    let instance = not_null(given.instance, "instance")?;
    let physical_device = not_null(given.physical_device, "physical_device")?;
    let device = not_null(given.device, "device")?;
    // SAFETY: the caller's promise.
    let mut desc = unsafe {
        let instance = ash::Instance::load(&ash::StaticFn { get_instance_proc_addr }, instance);
        let device = ash::Device::load(instance.fp_v1_0(), device);
        DeviceDesc::new(instance, physical_device, device, given.queue_family)
    };
    desc.features = features(given.features)?;
    desc.pipeline_cache = given.pipeline_cache;
    // SAFETY: the caller's promise.
    unsafe {
        check(&desc)?;
        Ok(Device::adopt(desc)?)
    }
}

/// Finds what it can of a false description. `ash` would abort at the first call of a function that is not there.
///
/// # Safety
///
/// The handles must be valid and belong together.
unsafe fn check(desc: &DeviceDesc) -> Result<()> {
    let instance = &desc.instance;
    // SAFETY: the caller's promise.
    let lacks = |name: &std::ffi::CStr| unsafe {
        instance.get_device_proc_addr(desc.device.handle(), name.as_ptr()).is_none()
    };
    if lacks(c"vkCmdBeginRendering") {
        let cause = "the device must have Vulkan 1.3, and its instance an `apiVersion` of 1.3 or later";
        return Err(LampgridStatus::NoDevice.because(cause));
    }
    if desc.features.ray_queries && lacks(c"vkCmdBuildAccelerationStructuresKHR") {
        return Err(LampgridStatus::Unsupported.because("the extensions for ray queries are not enabled"));
    }
    // SAFETY: the caller's promise.
    let families = unsafe { instance.get_physical_device_queue_family_properties(desc.physical_device) };
    let needed = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
    if !families.get(desc.queue_family as usize).is_some_and(|family| family.queue_flags.contains(needed)) {
        return Err(unknown("queue family with graphics and compute", desc.queue_family));
    }
    Ok(())
}

/// Fills a device of `size` bytes with nulls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_vulkan_device_defaults(
    device: *mut LampgridVulkanDevice,
    size: usize,
) -> LampgridStatus {
    // SAFETY: the caller's promise.
    unsafe { border::write_defaults(device, size) }
}
