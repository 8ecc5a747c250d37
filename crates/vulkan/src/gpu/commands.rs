//! A command buffer being recorded: its barriers and its bindings.

use std::sync::Arc;

use ash::vk;
use lampgrid_gpu::encoder::{Call, Resource};

use super::buffer::Buffer;
use super::draw::RasterState;
use super::hazards::{Access, Hazards};
use super::image::descriptor_of;
use super::pipeline::{Pipelines, descriptor_type};
use super::queue::Recording;
use super::sampler::Sampler;
use super::structure::Structure;
use super::{Device, InFlight, Result, buffer_info, own};
use crate::Masks;

/// What all frames of one recorder share. It must last until the device has finished them.
#[derive(Default)]
pub(crate) struct Lasting {
    pipelines: Pipelines,
    /// For building acceleration structures.
    pub(super) scratch: Option<Arc<Buffer>>,
}

/// An engine's own commands, which write masks.
pub(crate) type MaskWriter<'a> = &'a dyn Fn(vk::CommandBuffer, &Masks);

/// The [`Encoder`](lampgrid_gpu::encoder::Encoder) for Vulkan.
pub(crate) struct Commands<'a> {
    pub mask_writer: Option<MaskWriter<'a>>,
    /// Unless the commands are an engine's to submit.
    pub own_queue: Option<Recording<'a>>,
    pub(super) device: &'a Device,
    pub(super) raw: vk::CommandBuffer,
    pub(super) frame: &'a mut InFlight,
    pub(super) lasting: &'a mut Lasting,
    hazards: Hazards,
}

enum Descriptor {
    Buffer(vk::DescriptorBufferInfo),
    Image(vk::DescriptorImageInfo),
    Structure(vk::AccelerationStructureKHR),
}

impl Descriptor {
    fn of(resource: &Resource) -> Result<Self> {
        Ok(match *resource {
            Resource::Buffer(slice) => Self::Buffer(buffer_info(slice)?),
            Resource::Texture(handle) => Self::Image(descriptor_of(handle)?),
            Resource::Sampler(handle) => {
                Self::Image(vk::DescriptorImageInfo::default().sampler(own::<Sampler>(handle)?.raw))
            }
            Resource::AccelerationStructure(handle) => Self::Structure(own::<Structure>(handle)?.raw),
        })
    }
}

impl<'a> Commands<'a> {
    /// # Safety
    ///
    /// `raw` must be recording, outside any render pass, for as long as the result lives. The device
    /// must have finished whatever was last recorded with `frame`.
    pub unsafe fn new(
        device: &'a Device,
        raw: vk::CommandBuffer,
        frame: &'a mut InFlight,
        lasting: &'a mut Lasting,
    ) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe { frame.restart(raw)? };
        let mut commands = Self {
            mask_writer: None,
            own_queue: None,
            device,
            raw,
            frame,
            lasting,
            hazards: Hazards::default(),
        };
        commands.barrier();
        commands.timestamp("");
        Ok(commands)
    }

    /// Lets later commands, and the host, see all that was written.
    pub fn finish(mut self) {
        self.publish();
    }

    pub(super) fn publish(&mut self) {
        self.barrier_for(vk::PipelineStageFlags::HOST, vk::AccessFlags::HOST_READ);
        self.barrier();
    }

    pub(super) fn timestamp(&mut self, pass: &'static str) {
        // SAFETY: the command buffer is recording.
        unsafe { self.frame.end_pass(self.raw, pass) };
        if self.device.is_software() {
            // Lavapipe reads its clock at the next barrier.
            self.barrier();
        }
    }

    /// Holds what the next command uses, and records a barrier if it needs one.
    pub(super) fn prepare(&mut self, accesses: &[Access]) {
        if accesses.iter().any(|&access| self.hazards.conflicts_with(access)) {
            self.barrier();
        }
        for &access in accesses {
            self.hazards.note(access);
            self.frame.hold(access.handle().clone());
        }
    }

    /// Binds a call's pipeline and all that it is given, which must have been [prepared](Self::prepare).
    pub(super) fn bind(&mut self, call: &Call, raster: Option<RasterState>) -> Result<()> {
        let pipeline = self.lasting.pipelines.get(self.device, call, raster)?;
        let set = self.frame.descriptors.allocate(pipeline.set_layout)?;
        let descriptors = call.resources.iter().map(Descriptor::of).collect::<Result<Vec<_>>>()?;
        let mut extensions =
            vec![vk::WriteDescriptorSetAccelerationStructureKHR::default(); descriptors.len()];
        let writes =
            descriptors.iter().zip(&mut extensions).enumerate().map(|(number, (descriptor, extension))| {
                let write = vk::WriteDescriptorSet::default()
                    .dst_set(set)
                    .dst_binding(number as u32)
                    .descriptor_type(descriptor_type(call.program.bindings[number]))
                    .descriptor_count(1);
                match descriptor {
                    Descriptor::Buffer(info) => write.buffer_info(std::slice::from_ref(info)),
                    Descriptor::Image(info) => write.image_info(std::slice::from_ref(info)),
                    Descriptor::Structure(raw) => {
                        *extension = extension.acceleration_structures(std::slice::from_ref(raw));
                        write.push_next(extension)
                    }
                }
            });
        let point =
            if raster.is_some() { vk::PipelineBindPoint::GRAPHICS } else { vk::PipelineBindPoint::COMPUTE };
        let device = self.device.raw();
        // SAFETY: the set has the pipeline's layout, and the frame holds all that it names.
        unsafe {
            device.update_descriptor_sets(&writes.collect::<Vec<_>>(), &[]);
            device.cmd_bind_pipeline(self.raw, point, pipeline.raw);
            device.cmd_bind_descriptor_sets(self.raw, point, pipeline.layout, 0, &[set], &[]);
            if !call.params.is_empty() {
                device.cmd_push_constants(self.raw, pipeline.layout, pipeline.stages, 0, call.params);
            }
        }
        Ok(())
    }

    pub(super) fn barrier(&mut self) {
        let access = vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE;
        self.barrier_for(vk::PipelineStageFlags::ALL_COMMANDS, access);
        self.hazards.clear();
    }

    fn barrier_for(&self, stages: vk::PipelineStageFlags, access: vk::AccessFlags) {
        let barrier = [vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(access)];
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        let device = self.device.raw();
        // SAFETY: the command buffer is recording, outside any render pass.
        unsafe { device.cmd_pipeline_barrier(self.raw, all, stages, Default::default(), &barrier, &[], &[]) };
    }
}
