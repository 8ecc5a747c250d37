//! The optional features of a device that lampgrid can use.

use std::ffi::CStr;

use ash::{khr, vk};
use lampgrid_scene::BlockFormat;

use super::is_listed;

/// What is enabled on a device. Without any of it, everything but shadow maps and proxies works.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Features {
    /// `dynamicRendering`, `multiDrawIndirect`, `drawIndirectFirstInstance` and `drawIndirectCount`:
    /// for rasterised surfaces, shadow maps and proxies.
    pub raster: bool,
    /// `rayQuery`, `accelerationStructure` and `bufferDeviceAddress`, with the
    /// [`extensions`](Self::extensions): for hardware shadow rays. An allocator must then give addresses.
    pub ray_queries: bool,
    /// `samplerAnisotropy`: for sharp textures at a slant.
    pub anisotropy: bool,
    /// `textureCompressionBC`, `textureCompressionASTC_LDR` or `textureCompressionETC2`: compressed
    /// textures then stay compressed.
    pub block_format: Option<BlockFormat>,
}

const QUERY_EXTENSIONS: [&CStr; 3] =
    [khr::ray_query::NAME, khr::acceleration_structure::NAME, khr::deferred_host_operations::NAME];

impl Features {
    /// Those that a device has.
    ///
    /// # Safety
    ///
    /// `device` must be the instance's, and both must have Vulkan 1.3.
    pub unsafe fn supported(instance: &ash::Instance, device: vk::PhysicalDevice) -> Self {
        // SAFETY: the caller's promise.
        let listed = unsafe { instance.enumerate_device_extension_properties(device) }.unwrap_or_default();
        let mut twelve = vk::PhysicalDeviceVulkan12Features::default();
        let mut all = vk::PhysicalDeviceFeatures2::default().push_next(&mut twelve);
        // SAFETY: the caller's promise.
        unsafe { instance.get_physical_device_features2(device, &mut all) };
        let core = all.features;
        let indirect =
            core.multi_draw_indirect & core.draw_indirect_first_instance & twelve.draw_indirect_count;
        let block_formats = [
            (BlockFormat::Bc7, core.texture_compression_bc),
            (BlockFormat::Astc4x4, core.texture_compression_astc_ldr),
            (BlockFormat::Etc2Rgba8, core.texture_compression_etc2),
        ];
        Self {
            raster: indirect == vk::TRUE,
            // Each of the extensions requires its own feature, and Vulkan 1.3 requires addresses.
            ray_queries: QUERY_EXTENSIONS.iter().all(|name| is_listed(&listed, name)),
            anisotropy: core.sampler_anisotropy == vk::TRUE,
            block_format: block_formats
                .into_iter()
                .find(|&(_, has)| has == vk::TRUE)
                .map(|(format, _)| format),
        }
    }

    /// The device extensions that these features need.
    pub fn extensions(self) -> &'static [&'static CStr] {
        if self.ray_queries { &QUERY_EXTENSIONS } else { &[] }
    }

    /// Turns these features on in the structures that a device will be made from. The last two
    /// must be in its chain only with [`ray_queries`](Self::ray_queries).
    pub fn enable(
        self,
        core: &mut vk::PhysicalDeviceFeatures,
        twelve: &mut vk::PhysicalDeviceVulkan12Features<'_>,
        thirteen: &mut vk::PhysicalDeviceVulkan13Features<'_>,
        structures: &mut vk::PhysicalDeviceAccelerationStructureFeaturesKHR<'_>,
        queries: &mut vk::PhysicalDeviceRayQueryFeaturesKHR<'_>,
    ) {
        let raster = u32::from(self.raster);
        let rays = u32::from(self.ray_queries);
        let samples = |format| u32::from(self.block_format == Some(format));
        core.sampler_anisotropy |= u32::from(self.anisotropy);
        core.texture_compression_bc |= samples(BlockFormat::Bc7);
        core.texture_compression_astc_ldr |= samples(BlockFormat::Astc4x4);
        core.texture_compression_etc2 |= samples(BlockFormat::Etc2Rgba8);
        core.multi_draw_indirect |= raster;
        core.draw_indirect_first_instance |= raster;
        twelve.draw_indirect_count |= raster;
        thirteen.dynamic_rendering |= raster;
        twelve.buffer_device_address |= rays;
        structures.acceleration_structure |= rays;
        queries.ray_query |= rays;
    }
}
