//! Makes each pipeline when it is first needed.

use std::collections::hash_map::Entry;
use std::ffi::CString;

use ash::vk;
use lampgrid_gpu::encoder::{BindingKind, Call, Program, Stages};
use rustc_hash::FxHashMap;

use super::draw::RasterState;
use super::{Device, Result, failure, spirv};

/// The handles of a pipeline whose one set of descriptors is that of a program.
#[derive(Clone, Copy, Default)]
pub(super) struct Pipeline {
    pub raw: vk::Pipeline,
    pub layout: vk::PipelineLayout,
    pub set_layout: vk::DescriptorSetLayout,
    pub stages: vk::ShaderStageFlags,
}

struct Owned {
    pipeline: Pipeline,
    module: vk::ShaderModule,
    device: Device,
}

/// It must last until the device has finished every frame that uses one of them.
#[derive(Default)]
pub(super) struct Pipelines(FxHashMap<(&'static str, Vec<u32>, Option<RasterState>), Owned>);

impl Pipelines {
    /// A compute pipeline has no `raster` state.
    pub fn get(&mut self, device: &Device, call: &Call, raster: Option<RasterState>) -> Result<Pipeline> {
        Ok(match self.0.entry((call.program.name, call.constants.clone(), raster)) {
            Entry::Occupied(made) => made.get().pipeline,
            Entry::Vacant(place) => place.insert(Owned::new(device, call, raster)?).pipeline,
        })
    }
}

pub(super) fn descriptor_type(kind: BindingKind) -> vk::DescriptorType {
    match kind {
        BindingKind::UniformBuffer => vk::DescriptorType::UNIFORM_BUFFER,
        BindingKind::ReadBuffer | BindingKind::WriteBuffer => vk::DescriptorType::STORAGE_BUFFER,
        BindingKind::ReadTexture(..) => vk::DescriptorType::SAMPLED_IMAGE,
        BindingKind::WriteTexture(..) | BindingKind::ReadWriteTexture(..) => {
            vk::DescriptorType::STORAGE_IMAGE
        }
        BindingKind::Sampler => vk::DescriptorType::SAMPLER,
        BindingKind::AccelerationStructure => vk::DescriptorType::ACCELERATION_STRUCTURE_KHR,
    }
}

fn entry_points(program: &Program) -> Vec<(vk::ShaderStageFlags, CString)> {
    let named = |stage, name: &str| (stage, CString::new(name).unwrap_or_default());
    match program.stages {
        Stages::Compute(name) => vec![named(vk::ShaderStageFlags::COMPUTE, name)],
        Stages::Render { vertex, fragment } => {
            let fragment = fragment.map(|name| named(vk::ShaderStageFlags::FRAGMENT, name));
            [named(vk::ShaderStageFlags::VERTEX, vertex)].into_iter().chain(fragment).collect()
        }
    }
}

impl Owned {
    fn new(device: &Device, call: &Call, raster: Option<RasterState>) -> Result<Self> {
        let program = call.program;
        let code = spirv::compile(program, &call.constants)?;
        let entry_points = entry_points(program);
        let stages = entry_points.iter().fold(vk::ShaderStageFlags::empty(), |all, (stage, _)| all | *stage);
        let binding = |(&kind, number)| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(number)
                .descriptor_type(descriptor_type(kind))
                .descriptor_count(1)
                .stage_flags(stages)
        };
        let bindings: Vec<_> = program.bindings.iter().zip(0..).map(binding).collect();
        let params = vk::PushConstantRange::default().stage_flags(stages).size(program.params_bytes);
        let params = (params.size > 0).then_some(params);

        let pipeline = Pipeline { stages, ..Pipeline::default() };
        let mut owned = Self { pipeline, module: vk::ShaderModule::null(), device: device.clone() };
        let Self { pipeline, module, .. } = &mut owned;
        let raw = device.raw();
        // SAFETY: the infos point only at locals, the code is compiled from the project's own shaders, and
        // `Drop` destroys each handle from the moment that it is stored.
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            pipeline.set_layout = raw.create_descriptor_set_layout(&info, None).map_err(failure)?;
            let sets = [pipeline.set_layout];
            let info = vk::PipelineLayoutCreateInfo::default()
                .set_layouts(&sets)
                .push_constant_ranges(params.as_slice());
            pipeline.layout = raw.create_pipeline_layout(&info, None).map_err(failure)?;
            let info = vk::ShaderModuleCreateInfo::default().code(&code);
            *module = raw.create_shader_module(&info, None).map_err(failure)?;
        }
        let shaders: Vec<_> = entry_points
            .iter()
            .map(|(stage, name)| {
                vk::PipelineShaderStageCreateInfo::default().stage(*stage).module(*module).name(name)
            })
            .collect();
        pipeline.raw = match raster {
            Some(state) => state.create_pipeline(device, &shaders, pipeline.layout)?,
            None => {
                let info = vk::ComputePipelineCreateInfo::default().stage(shaders[0]).layout(pipeline.layout);
                // SAFETY: the stage and the layout were made for each other.
                let made = unsafe { raw.create_compute_pipelines(device.0.pipeline_cache, &[info], None) };
                made.map_err(|(_, result)| failure(result))?[0]
            }
        };
        Ok(owned)
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        let device = self.device.raw();
        // SAFETY: the owner of the `Pipelines` waits for the device first. Null handles are allowed.
        unsafe {
            device.destroy_pipeline(self.pipeline.raw, None);
            device.destroy_pipeline_layout(self.pipeline.layout, None);
            device.destroy_descriptor_set_layout(self.pipeline.set_layout, None);
            device.destroy_shader_module(self.module, None);
        }
    }
}
