//! The plain wgpu that the renderer is made of.

use anyhow::Result;
use lampgrid_wgpu::wgpu;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

pub const SIDE: u32 = 512;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;
/// A position and a normal.
pub type Vertex = [glam::Vec3; 2];

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// With WebGPU's default limits, and no optional feature.
    pub fn open() -> Result<Self> {
        let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        Ok(Self { device, queue })
    }

    pub fn buffer<T: bytemuck::Pod>(&self, items: &[T], usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(items),
            usage,
        })
    }

    pub fn target(&self, format: TextureFormat) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::TEXTURE_BINDING
                | TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    pub fn pipeline(
        &self,
        module: &wgpu::ShaderModule,
        fragment: &str,
        color: &wgpu::TextureView,
    ) -> wgpu::RenderPipeline {
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
        };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[vertices],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(color.texture().format().into())],
            }),
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    /// Clears both targets and draws. Each of `groups` lists its bindings in order.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        pipeline: &wgpu::RenderPipeline,
        groups: &[&[wgpu::BindingResource]],
        vertices: &wgpu::Buffer,
        [color, depth]: [&wgpu::TextureView; 2],
    ) {
        let color = wgpu::RenderPassColorAttachment {
            view: color,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let far = wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store };
        let depth =
            wgpu::RenderPassDepthStencilAttachment { view: depth, depth_ops: Some(far), stencil_ops: None };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(depth),
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        for (resources, group) in groups.iter().zip(0..) {
            let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
            let entries: Vec<_> = resources.iter().cloned().zip(0..).map(entry).collect();
            let layout = &pipeline.get_bind_group_layout(group);
            let desc = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
            pass.set_bind_group(group, &self.device.create_bind_group(&desc), &[]);
        }
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.draw(0..(vertices.size() / size_of::<Vertex>() as u64) as u32, 0..1);
    }

    /// The rows of a target that has four bytes a pixel.
    pub fn read(&self, target: &wgpu::TextureView) -> Result<Vec<u8>> {
        let buffer = &self
            .buffer(&vec![0_u32; (SIDE * SIDE) as usize], BufferUsages::COPY_DST | BufferUsages::MAP_READ);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIDE), ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let texture = target.texture();
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(buffer.get_mapped_range(..).to_vec())
    }
}
