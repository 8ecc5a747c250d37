//! The engine's own device, memory and queue.

use std::ffi::c_void;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Context as _, Result, anyhow};
use lampgrid_vulkan::ash::{self, ext, vk};
use lampgrid_vulkan::gpu_allocator::MemoryLocation;
use lampgrid_vulkan::gpu_allocator::vulkan::{
    Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc,
};
use lampgrid_vulkan::{DeviceDesc, Features};

/// How often the validation layer, if it is on, has objected.
pub static OBJECTIONS: AtomicU32 = AtomicU32::new(0);

/// Nothing here is destroyed: it lasts as long as the program.
pub struct Context {
    pub device: ash::Device,
    pub queue: vk::Queue,
    pub pool: vk::CommandPool,
    pub cache: vk::PipelineCache,
    allocator: Arc<Mutex<Allocator>>,
}

unsafe extern "system" fn object(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    _: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data.
    eprintln!("{:?}", unsafe { (*data).message_as_c_str() });
    OBJECTIONS.fetch_add(1, Ordering::Relaxed);
    vk::FALSE
}

fn instance() -> Result<ash::Instance> {
    let validate = std::env::var_os("LAMPGRID_VALIDATE").is_some();
    let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
    let (layers, extensions) = (
        [c"VK_LAYER_KHRONOS_validation".as_ptr()],
        [ext::debug_utils::NAME.as_ptr(), ext::validation_features::NAME.as_ptr()],
    );
    let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
    let mut checks = vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
    let mut info = vk::InstanceCreateInfo::default().application_info(&application);
    if validate {
        info = info.enabled_layer_names(&layers).enabled_extension_names(&extensions).push_next(&mut checks);
    }
    let listener = vk::DebugUtilsMessengerCreateInfoEXT::default()
        .message_severity(
            vk::DebugUtilsMessageSeverityFlagsEXT::WARNING | vk::DebugUtilsMessageSeverityFlagsEXT::ERROR,
        )
        .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
        .pfn_user_callback(Some(object));
    // SAFETY: the infos point only at locals, and the loader is never unloaded.
    unsafe {
        let library = Box::leak(Box::new(ash::Entry::load()?));
        let instance = library.create_instance(&info, None)?;
        if validate {
            ext::debug_utils::Instance::new(library, &instance)
                .create_debug_utils_messenger(&listener, None)?;
        }
        Ok(instance)
    }
}

impl Context {
    /// Also gives what lampgrid must know to borrow the device.
    pub fn new() -> Result<(Self, DeviceDesc)> {
        let instance = instance()?;
        // SAFETY: the infos point only at locals, and ask only for what the device has.
        unsafe {
            let physical =
                *instance.enumerate_physical_devices()?.first().context("there is no Vulkan device")?;
            let families = instance.get_physical_device_queue_family_properties(physical);
            let both = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
            let family =
                families.iter().position(|it| it.queue_flags.contains(both)).context("no queue can draw")?
                    as u32;

            // lampgrid says beforehand what it can use, and the engine decides.
            let mut features = Features::supported(&instance, physical);
            features.ray_queries = false;
            let (mut core, mut twelve, mut thirteen) = Default::default();
            features.enable(
                &mut core,
                &mut twelve,
                &mut thirteen,
                &mut Default::default(),
                &mut Default::default(),
            );
            thirteen.dynamic_rendering = vk::TRUE;
            let queues =
                [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_features(&core);
            let device = instance.create_device(
                physical,
                &info.push_next(&mut twelve).push_next(&mut thirteen),
                None,
            )?;

            let allocator = Arc::new(Mutex::new(Allocator::new(&AllocatorCreateDesc {
                instance: instance.clone(),
                device: device.clone(),
                physical_device: physical,
                debug_settings: Default::default(),
                buffer_device_address: false,
                allocation_sizes: Default::default(),
            })?));
            let cache = device.create_pipeline_cache(&Default::default(), None)?;
            let mut desc = DeviceDesc::new(instance, physical, device.clone(), family);
            (desc.features, desc.allocator, desc.pipeline_cache) = (features, Some(allocator.clone()), cache);
            let pool = device.create_command_pool(
                &vk::CommandPoolCreateInfo::default().queue_family_index(family),
                None,
            )?;
            Ok((Self { queue: device.get_device_queue(family, 0), device, pool, cache, allocator }, desc))
        }
    }

    fn allocate(
        &self,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Allocation> {
        let desc = AllocationCreateDesc {
            name: "engine",
            requirements,
            location,
            linear,
            allocation_scheme: AllocationScheme::GpuAllocatorManaged,
        };
        Ok(self.allocator.lock().map_err(|_| anyhow!("the allocator is poisoned"))?.allocate(&desc)?)
    }

    /// A buffer that the host can read and write.
    pub fn buffer(&self, size: usize) -> Result<(vk::DescriptorBufferInfo, Allocation)> {
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER
            | vk::BufferUsageFlags::VERTEX_BUFFER
            | vk::BufferUsageFlags::TRANSFER_DST;
        // SAFETY: the memory meets the buffer's own requirements.
        unsafe {
            let buffer = self
                .device
                .create_buffer(&vk::BufferCreateInfo::default().size(size as u64).usage(usage), None)?;
            let memory = self.allocate(
                self.device.get_buffer_memory_requirements(buffer),
                MemoryLocation::GpuToCpu,
                true,
            )?;
            self.device.bind_buffer_memory(buffer, memory.memory(), memory.offset())?;
            Ok((vk::DescriptorBufferInfo { buffer, offset: 0, range: size as u64 }, memory))
        }
    }

    /// A square attachment that shaders can read.
    pub fn attachment(
        &self,
        side: u32,
        format: vk::Format,
        usage: vk::ImageUsageFlags,
        range: vk::ImageSubresourceRange,
    ) -> Result<(vk::Image, vk::ImageView)> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(vk::Extent3D { width: side, height: side, depth: 1 })
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage | vk::ImageUsageFlags::SAMPLED);
        // SAFETY: the memory meets the image's own requirements, and is bound before the view is made.
        unsafe {
            let image = self.device.create_image(&info, None)?;
            let memory = self.allocate(
                self.device.get_image_memory_requirements(image),
                MemoryLocation::GpuOnly,
                false,
            )?;
            self.device.bind_image_memory(image, memory.memory(), memory.offset())?;
            let view = vk::ImageViewCreateInfo::default()
                .image(image)
                .view_type(vk::ImageViewType::TYPE_2D)
                .format(format);
            Ok((image, self.device.create_image_view(&view.subresource_range(range), None)?))
        }
    }

    pub fn shader(&self, module: &naga::Module) -> Result<vk::ShaderModule> {
        use naga::back::spv;
        use naga::valid::{Capabilities, ValidationFlags, Validator};
        let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(module)?;
        let options =
            spv::Options { flags: spv::WriterFlags::empty(), lang_version: (1, 3), ..Default::default() };
        let code = spv::write_vec(module, &info, &options, None)?;
        // SAFETY: `naga` has validated the code.
        Ok(unsafe {
            self.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&code), None)
        }?)
    }

    /// Records and submits a command buffer without waiting for it. The host may read what it wrote.
    pub fn submit(&self, record: impl FnOnce(vk::CommandBuffer) -> Result<()>) -> Result<()> {
        let info = vk::CommandBufferAllocateInfo::default().command_pool(self.pool).command_buffer_count(1);
        let visible = [vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::HOST_READ)];
        let (all, host) = (vk::PipelineStageFlags::ALL_COMMANDS, vk::PipelineStageFlags::HOST);
        // SAFETY: the command buffer is new, and this thread is the queue's only user.
        unsafe {
            let commands = self.device.allocate_command_buffers(&info)?;
            self.device.begin_command_buffer(commands[0], &Default::default())?;
            record(commands[0])?;
            self.device.cmd_pipeline_barrier(commands[0], all, host, Default::default(), &visible, &[], &[]);
            self.device.end_command_buffer(commands[0])?;
            Ok(self.device.queue_submit(
                self.queue,
                &[vk::SubmitInfo::default().command_buffers(&commands)],
                vk::Fence::null(),
            )?)
        }
    }
}
