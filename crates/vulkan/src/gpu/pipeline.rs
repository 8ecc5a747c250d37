use std::ffi::CString;

use ash::vk;
use lampgrid_frame::RenderError;

use super::{Device, Result, failure};

/// Every pipeline has this many bytes of push constants, which is all that Vulkan promises.
pub(super) const PUSH_BYTES: u32 = 128;

/// One compiled entry point.
pub(crate) struct Shader {
    pub name: &'static str,
    pub spirv: &'static [u8],
    /// By ascending number.
    pub bindings: &'static [(vk::DescriptorType, &'static str)],
    pub texels: Option<Texels>,
}

/// A twin of a shader that reads its read-only buffers as texels, which lavapipe does faster.
pub(crate) struct Texels {
    pub spirv: &'static [u8],
    /// For each binding, the words in a texel, or 0 if it is bound as before.
    pub widths: &'static [u8],
}

impl Shader {
    fn twin(&self, device: &Device) -> Option<&Texels> {
        self.texels.as_ref().filter(|_| device.favours_texels())
    }

    /// The words in a texel of the binding with this number, if the device reads it so.
    pub(super) fn texel_words(&self, device: &Device, number: usize) -> Option<u8> {
        self.twin(device).map(|twin| twin.widths[number]).filter(|&words| words > 0)
    }

    pub(super) fn kind(&self, device: &Device, number: usize) -> vk::DescriptorType {
        let as_texels = self.texel_words(device, number).is_some();
        if as_texels { vk::DescriptorType::UNIFORM_TEXEL_BUFFER } else { self.bindings[number].0 }
    }
}

/// A pipeline whose one set of descriptors is that of one shader.
pub(super) struct Pipeline {
    pub raw: vk::Pipeline,
    pub layout: vk::PipelineLayout,
    pub set_layout: vk::DescriptorSetLayout,
    pub stages: vk::ShaderStageFlags,
    modules: Vec<(vk::ShaderModule, CString)>,
    device: Device,
}

impl Pipeline {
    pub fn compute(device: &Device, shader: &Shader, features: u32) -> Result<Self> {
        Self::new(device, &[(vk::ShaderStageFlags::COMPUTE, shader)], features, |stages, layout| {
            let info = vk::ComputePipelineCreateInfo::default().stage(stages[0]).layout(layout);
            // SAFETY: the stage and the layout were made for each other.
            unsafe { device.raw().create_compute_pipelines(device.0.pipeline_cache, &[info], None) }
        })
    }

    /// The last of `shaders` gives the bindings, and `features` is every stage's specialisation constant 0.
    pub fn new(
        device: &Device,
        shaders: &[(vk::ShaderStageFlags, &Shader)],
        features: u32,
        create: impl FnOnce(
            &[vk::PipelineShaderStageCreateInfo],
            vk::PipelineLayout,
        ) -> std::result::Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>,
    ) -> Result<Self> {
        let stages = shaders.iter().fold(vk::ShaderStageFlags::empty(), |all, (stage, _)| all | *stage);
        let (raw, layout, set_layout) = Default::default();
        let mut pipeline =
            Self { raw, layout, set_layout, stages, modules: Vec::new(), device: device.clone() };
        let binding = |(kind, number)| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(number)
                .descriptor_type(kind)
                .descriptor_count(1)
                .stage_flags(stages)
        };
        let last = shaders.last().into_iter();
        let kinds = last.flat_map(|(_, it)| (0..it.bindings.len()).map(|number| it.kind(device, number)));
        let bindings: Vec<_> = kinds.zip(0..).map(binding).collect();
        let push = [vk::PushConstantRange::default().stage_flags(stages).size(PUSH_BYTES)];
        // SAFETY: the infos point only at locals, the code is the project's own SPIR-V, and `Drop`
        // destroys each handle from the moment that it is stored.
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            pipeline.set_layout = device.raw().create_descriptor_set_layout(&info, None).map_err(failure)?;
            let sets = [pipeline.set_layout];
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&push);
            pipeline.layout = device.raw().create_pipeline_layout(&info, None).map_err(failure)?;
            for (_, shader) in shaders {
                let spirv = shader.twin(device).map_or(shader.spirv, |twin| twin.spirv);
                let code = ash::util::read_spv(&mut std::io::Cursor::new(spirv));
                let code = code.map_err(|error| RenderError::Driver(error.to_string()))?;
                let module = device
                    .raw()
                    .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&code), None);
                pipeline
                    .modules
                    .push((module.map_err(failure)?, CString::new(shader.name).unwrap_or_default()));
            }
        }
        let entries = [vk::SpecializationMapEntry::default().size(4)];
        let constants =
            vk::SpecializationInfo::default().map_entries(&entries).data(bytemuck::bytes_of(&features));
        let infos: Vec<_> = std::iter::zip(shaders, &pipeline.modules)
            .map(|((stage, _), (module, name))| {
                vk::PipelineShaderStageCreateInfo::default()
                    .stage(*stage)
                    .module(*module)
                    .name(name)
                    .specialization_info(&constants)
            })
            .collect();
        pipeline.raw = create(&infos, pipeline.layout).map_err(|(_, result)| failure(result))?[0];
        Ok(pipeline)
    }
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        let device = self.device.raw();
        // SAFETY: a frame that uses the pipeline holds it until the device has finished. Null handles are allowed.
        unsafe {
            device.destroy_pipeline(self.raw, None);
            device.destroy_pipeline_layout(self.layout, None);
            device.destroy_descriptor_set_layout(self.set_layout, None);
            self.modules.iter().for_each(|(module, _)| device.destroy_shader_module(*module, None));
        }
    }
}
