//! Makes each pipeline when it is first needed.

use lampgrid_frame::RenderError;
use lampgrid_gpu::encoder::{Call, Cull, DepthTest, Draw, Format, Program, Stages, Target};
use rustc_hash::FxHashMap;
use wgpu::ShaderStages;

use super::Result;
use super::formats::{binding_type, texture_format};

/// What all pipelines of one program share.
pub(super) struct Module {
    shader: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    pub group_layout: wgpu::BindGroupLayout,
}

/// What tells render pipelines of one program apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RasterState {
    color: Option<Format>,
    depth: Option<Format>,
    cull: Cull,
    depth_test: DepthTest,
}

#[derive(Default)]
pub(super) struct Pipelines {
    modules: FxHashMap<&'static str, Module>,
    compute: FxHashMap<(&'static str, Vec<u32>), wgpu::ComputePipeline>,
    render: FxHashMap<(&'static str, Vec<u32>, RasterState), wgpu::RenderPipeline>,
}

const WRONG_STAGES: RenderError = RenderError::Invalid("a program has the wrong stages for its command");

impl Module {
    fn new(device: &wgpu::Device, program: &Program) -> Self {
        let label = Some(program.name);
        let visibility = match program.stages {
            Stages::Compute(_) => ShaderStages::COMPUTE,
            Stages::Render { .. } => ShaderStages::VERTEX_FRAGMENT,
        };
        let params =
            wgpu::BufferSize::new(program.params_bytes.into()).map(|bytes| wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: true,
                min_binding_size: Some(bytes),
            });
        let types = program.bindings.iter().copied().map(binding_type).chain(params);
        let entry = |(ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = types.zip(0..).map(entry).collect();
        let group_layout =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries });
        let layout = wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(&group_layout)],
            immediate_size: 0,
        };
        let source = wgpu::ShaderSource::Wgsl(program.wgsl.into());
        Self {
            shader: device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
            layout: device.create_pipeline_layout(&layout),
            group_layout,
        }
    }
}

fn constants_of(call: &Call) -> Vec<(&'static str, f64)> {
    call.program.constants.iter().zip(&call.constants).map(|(&name, &value)| (name, value.into())).collect()
}

fn options<'a>(constants: &'a [(&'a str, f64)]) -> wgpu::PipelineCompilationOptions<'a> {
    wgpu::PipelineCompilationOptions { constants, zero_initialize_workgroup_memory: false }
}

impl Pipelines {
    pub fn module(&mut self, device: &wgpu::Device, program: &'static Program) -> &Module {
        self.modules.entry(program.name).or_insert_with(|| Module::new(device, program))
    }

    pub fn compute(&mut self, device: &wgpu::Device, call: &Call) -> Result<wgpu::ComputePipeline> {
        let key = (call.program.name, call.constants.clone());
        if let Some(made) = self.compute.get(&key) {
            return Ok(made.clone());
        }
        let Stages::Compute(entry_point) = call.program.stages else { return Err(WRONG_STAGES) };
        let module = self.module(device, call.program);
        let made = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(call.program.name),
            layout: Some(&module.layout),
            module: &module.shader,
            entry_point: Some(entry_point),
            compilation_options: options(&constants_of(call)),
            cache: None,
        });
        Ok(self.compute.entry(key).or_insert(made).clone())
    }

    pub fn render(
        &mut self,
        device: &wgpu::Device,
        target: &Target,
        draw: &Draw,
    ) -> Result<wgpu::RenderPipeline> {
        let Draw { ref call, cull, depth_test, .. } = *draw;
        let [color, depth] = [target.color, target.depth].map(|texture| Some(texture?.desc.format));
        let state = RasterState { color, depth, cull, depth_test };
        let key = (call.program.name, call.constants.clone(), state);
        if let Some(made) = self.render.get(&key) {
            return Ok(made.clone());
        }
        let made = state.create_pipeline(device, self.module(device, call.program), call)?;
        Ok(self.render.entry(key).or_insert(made).clone())
    }
}

impl RasterState {
    fn create_pipeline(
        self,
        device: &wgpu::Device,
        module: &Module,
        call: &Call,
    ) -> Result<wgpu::RenderPipeline> {
        let Stages::Render { vertex, fragment } = call.program.stages else { return Err(WRONG_STAGES) };
        let constants = constants_of(call);
        let one = wgpu::BlendFactor::One;
        let sum =
            wgpu::BlendComponent { src_factor: one, dst_factor: one, operation: wgpu::BlendOperation::Add };
        let target = self.color.map(|format| {
            Some(wgpu::ColorTargetState {
                format: texture_format(format),
                blend: (format == Format::Rgba32Float).then_some(wgpu::BlendState { color: sum, alpha: sum }),
                write_mask: wgpu::ColorWrites::ALL,
            })
        });
        let cull_mode = match self.cull {
            Cull::None => None,
            Cull::Front => Some(wgpu::Face::Front),
            Cull::Back => Some(wgpu::Face::Back),
        };
        let compare = match self.depth_test {
            DepthTest::Always => wgpu::CompareFunction::Always,
            DepthTest::Greater => wgpu::CompareFunction::Greater,
        };
        Ok(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(call.program.name),
            layout: Some(&module.layout),
            vertex: wgpu::VertexState {
                module: &module.shader,
                entry_point: Some(vertex),
                compilation_options: options(&constants),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState { cull_mode, ..Default::default() },
            depth_stencil: self.depth.map(|format| wgpu::DepthStencilState {
                format: texture_format(format),
                depth_write_enabled: Some(true),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: fragment.map(|fragment| wgpu::FragmentState {
                module: &module.shader,
                entry_point: Some(fragment),
                compilation_options: options(&constants),
                targets: target.as_slice(),
            }),
            multiview_mask: None,
            cache: None,
        }))
    }
}
