use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use ash::vk;
use gpu_allocator::vulkan::{
    Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc,
};
use gpu_allocator::{AllocationError, AllocationSizes, MemoryLocation};
use lampgrid_frame::RenderError;
use lampgrid_gpu::encoder::Capabilities;

use super::heaps::Heaps;
use super::open::Owned;
use super::survey::{flaw_of, kind_of};
use super::{Features, Result};

/// A device that somebody else has made, and what may be used on it.
#[non_exhaustive]
pub struct DeviceDesc {
    /// An instance made for Vulkan 1.3 or later.
    pub instance: ash::Instance,
    /// What `device` was made from.
    pub physical_device: vk::PhysicalDevice,
    /// The device.
    pub device: ash::Device,
    /// The family of the queue that will run the commands. It does graphics and compute.
    pub queue_family: u32,
    /// The optional features that are enabled on it.
    pub features: Features,
    /// The allocator to take memory from; by default one is made.
    pub allocator: Option<Arc<Mutex<Allocator>>>,
    /// The cache to make pipelines through, or null.
    pub pipeline_cache: vk::PipelineCache,
}

impl DeviceDesc {
    /// A device with no optional feature.
    pub fn new(
        instance: ash::Instance,
        physical_device: vk::PhysicalDevice,
        device: ash::Device,
        queue_family: u32,
    ) -> Self {
        let pipeline_cache = vk::PipelineCache::null();
        Self {
            instance,
            physical_device,
            device,
            queue_family,
            features: Features::default(),
            allocator: None,
            pipeline_cache,
        }
    }
}

/// A Vulkan device, opened here or borrowed. Copies are the same device.
#[derive(Clone)]
pub struct Device(pub(super) Arc<Shared>);

pub(super) struct Shared {
    pub raw: ash::Device,
    pub queue_family: u32,
    pub pipeline_cache: vk::PipelineCache,
    pub limits: vk::PhysicalDeviceLimits,
    pub timestamp_bits: u32,
    capabilities: Capabilities,
    features: Features,
    pub instance: ash::Instance,
    pub physical: vk::PhysicalDevice,
    pub structures: ash::khr::acceleration_structure::Device,
    bytes: AtomicU64,
    heaps: Heaps,
    allocator: Arc<Mutex<Allocator>>,
    /// Last, so that the allocator is dropped while the device still exists.
    pub owned: Option<Owned>,
}

impl Device {
    /// Borrows a device.
    ///
    /// # Safety
    ///
    /// The handles must be valid and belong together, the features must be enabled as described, and
    /// all must outlive this value and everything made from it.
    pub unsafe fn adopt(desc: DeviceDesc) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe { Self::new(desc, None) }
    }

    /// # Safety
    ///
    /// As [`adopt`](Self::adopt).
    pub(super) unsafe fn new(desc: DeviceDesc, owned: Option<Owned>) -> Result<Self> {
        // SAFETY: the physical device is the instance's.
        let (properties, families) = unsafe {
            let families = desc.instance.get_physical_device_queue_family_properties(desc.physical_device);
            (desc.instance.get_physical_device_properties(desc.physical_device), families)
        };
        if let Some(flaw) = flaw_of(&properties) {
            return Err(RenderError::NoDevice(flaw));
        }
        // SAFETY: the physical device is the instance's.
        let memory = unsafe { desc.instance.get_physical_device_memory_properties(desc.physical_device) };
        let heaps = Heaps::new(&memory, kind_of(&properties));
        let allocator = match desc.allocator {
            Some(allocator) => allocator,
            None => Allocator::new(&AllocatorCreateDesc {
                instance: desc.instance.clone(),
                device: desc.device.clone(),
                physical_device: desc.physical_device,
                debug_settings: Default::default(),
                buffer_device_address: desc.features.ray_queries,
                allocation_sizes: AllocationSizes::new(4 << 20, 4 << 20),
            })
            .map(|allocator| Arc::new(Mutex::new(allocator)))
            .map_err(allocation_failure)?,
        };
        Ok(Self(Arc::new(Shared {
            structures: ash::khr::acceleration_structure::Device::new(&desc.instance, &desc.device),
            raw: desc.device,
            queue_family: desc.queue_family,
            pipeline_cache: desc.pipeline_cache,
            limits: properties.limits,
            timestamp_bits: families
                .get(desc.queue_family as usize)
                .map_or(0, |family| family.timestamp_valid_bits),
            capabilities: capabilities(&properties, &heaps, desc.features),
            features: desc.features,
            physical: desc.physical_device,
            instance: desc.instance,
            bytes: AtomicU64::new(0),
            heaps,
            allocator,
            owned,
        })))
    }

    /// The name that the driver gives it.
    pub fn name(&self) -> &str {
        &self.0.capabilities.name
    }

    /// Whether it runs on the CPU, as lavapipe does.
    pub fn is_software(&self) -> bool {
        self.0.capabilities.is_software
    }

    /// The memory of every buffer and image that lampgrid holds on it.
    pub fn memory_bytes(&self) -> u64 {
        self.0.bytes.load(Ordering::Relaxed)
    }

    /// The optional features that are in use.
    pub fn features(&self) -> Features {
        self.0.features
    }

    pub(crate) fn capabilities(&self) -> &Capabilities {
        &self.0.capabilities
    }

    pub(crate) fn blends_floats(&self) -> bool {
        let format = vk::Format::R32G32B32A32_SFLOAT;
        // SAFETY: the physical device is the instance's.
        let abilities =
            unsafe { self.0.instance.get_physical_device_format_properties(self.0.physical, format) };
        abilities.optimal_tiling_features.contains(vk::FormatFeatureFlags::COLOR_ATTACHMENT_BLEND)
    }

    pub(super) fn raw(&self) -> &ash::Device {
        &self.0.raw
    }

    pub(super) fn allocate(
        &self,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        tiling: Tiling,
    ) -> Result<Allocation> {
        let linear = matches!(tiling, Tiling::Linear);
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let desc =
            AllocationCreateDesc { name: "lampgrid", requirements, location, linear, allocation_scheme };
        let mut allocator = self.0.allocator.lock().unwrap_or_else(PoisonError::into_inner);
        let spare_types = requirements.memory_type_bits & self.0.heaps.spare_types;
        let allocation = match allocator.allocate(&desc) {
            Err(AllocationError::OutOfMemory) if location == MemoryLocation::GpuOnly && spare_types != 0 => {
                let requirements = requirements.memory_type_bits(spare_types);
                allocator.allocate(&AllocationCreateDesc {
                    requirements,
                    location: MemoryLocation::Unknown,
                    ..desc
                })
            }
            outcome => outcome,
        };
        let allocation = allocation.map_err(allocation_failure)?;
        self.0.bytes.fetch_add(allocation.size(), Ordering::Relaxed);
        Ok(allocation)
    }

    pub(super) fn free(&self, allocation: Allocation) {
        self.0.bytes.fetch_sub(allocation.size(), Ordering::Relaxed);
        // It fails only for another allocator's memory.
        _ = self.0.allocator.lock().unwrap_or_else(PoisonError::into_inner).free(allocation);
    }
}

/// How a resource lies in memory.
pub(super) enum Tiling {
    Linear,
    Optimal,
}

fn capabilities(
    properties: &vk::PhysicalDeviceProperties,
    heaps: &Heaps,
    features: Features,
) -> Capabilities {
    let limits = &properties.limits;
    let mut capabilities =
        Capabilities::least(properties.device_name_as_c_str().unwrap_or_default().to_string_lossy());
    capabilities.is_software = properties.device_type == vk::PhysicalDeviceType::CPU;
    capabilities.binding_bytes = u64::from(limits.max_storage_buffer_range) & !255;
    capabilities.texture_side =
        limits.max_image_dimension2_d.min(limits.max_framebuffer_width).min(limits.max_framebuffer_height);
    capabilities.texture_layers = limits.max_image_array_layers;
    capabilities.memory_bytes = Some(heaps.bytes);
    capabilities.texture_bytes = heaps.bytes / 4 * 3;
    capabilities.block_format = features.block_format;
    capabilities.ray_queries = features.ray_queries;
    capabilities
}

fn allocation_failure(error: AllocationError) -> RenderError {
    match error {
        AllocationError::OutOfMemory => RenderError::OutOfMemory,
        other => RenderError::Driver(other.to_string()),
    }
}
