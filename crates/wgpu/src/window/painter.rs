//! Draws a frame and an `egui` interface into one target. `egui-wgpu` needs another version of wgpu.

use egui::epaint::{ImageDelta, Primitive, Vertex};
use egui::{ClippedPrimitive, ImageData, TextureId};
use lampgrid_gpu::Outputs;
use rustc_hash::FxHashMap;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindingResource, BufferUsages};

use crate::gpu::{Result, raw};

pub(super) struct Painter {
    device: wgpu::Device,
    picture: wgpu::RenderPipeline,
    interface: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
    textures: FxHashMap<TextureId, wgpu::Texture>,
}

/// The window that is drawn to.
#[derive(Clone, Copy)]
pub(super) struct Canvas {
    pub size: [u32; 2],
    pub pixels_per_point: f32,
}

impl Painter {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("window.wgsl"));
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = &[Some(wgpu::ColorTargetState { blend, ..format.into() })];
        let pipeline = |vertex, fragment, buffers: &[wgpu::VertexBufferLayout]| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: None,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers,
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets,
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let linear = wgpu::FilterMode::Linear;
        Self {
            device: device.clone(),
            picture: pipeline("picture_corner", "picture_color", &[]),
            interface: pipeline("interface_corner", "interface_color", &[vertices]),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                ..Default::default()
            }),
            textures: FxHashMap::default(),
        }
    }

    pub fn set_texture(&mut self, queue: &wgpu::Queue, id: TextureId, delta: &ImageDelta) {
        let ImageData::Color(image) = &delta.image;
        let [width, height] = image.size.map(|side| side as u32);
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        if delta.is_whole() {
            let texture = self.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("the interface"),
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: wgpu::TextureFormat::Rgba8Unorm,
                usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
                view_formats: &[],
            });
            self.textures.insert(id, texture);
        }
        let Some(texture) = self.textures.get(&id) else { return };
        let [x, y] = delta.pos.unwrap_or_default().map(|at| at as u32);
        let destination =
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() };
        let bytes_per_row = Some(width * size_of::<egui::Color32>() as u32);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        queue.write_texture(destination, bytemuck::cast_slice(&image.pixels), layout, size);
    }

    pub fn free_texture(&mut self, id: TextureId) {
        self.textures.remove(&id);
    }

    fn buffer<T: bytemuck::Pod>(&self, items: &[T], usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(items),
            usage,
        })
    }

    fn bind(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        group: u32,
        resources: &[(u32, BindingResource)],
    ) {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = resources.iter().cloned().map(entry).collect();
        let layout = &pipeline.get_bind_group_layout(group);
        let desc = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        pass.set_bind_group(group, &self.device.create_bind_group(&desc), &[]);
    }

    pub fn paint(
        &self,
        pass: &mut wgpu::RenderPass,
        canvas: Canvas,
        frame: Option<&Outputs>,
        shapes: &[ClippedPrimitive],
    ) -> Result<()> {
        let picture_size = frame.map_or([1; 2], |frame| [frame.region.width, frame.region.height]);
        let points = canvas.size.map(|side| side as f32 / canvas.pixels_per_point);
        let sizes = self.buffer(&[picture_size.map(|side| side as f32), points], BufferUsages::UNIFORM);
        if let Some(frame) = frame {
            let pixels: &wgpu::Buffer = raw(&frame.picture.handle)?;
            pass.set_pipeline(&self.picture);
            self.bind(pass, &self.picture, 0, &[(0, sizes.as_entire_binding())]);
            self.bind(pass, &self.picture, 1, &[(0, pixels.as_entire_binding())]);
            pass.draw(0..3, 0..1);
        }
        pass.set_pipeline(&self.interface);
        self.bind(pass, &self.interface, 0, &[(0, sizes.as_entire_binding())]);
        for shape in shapes {
            self.paint_shape(pass, canvas, shape);
        }
        Ok(())
    }

    fn paint_shape(&self, pass: &mut wgpu::RenderPass, canvas: Canvas, shape: &ClippedPrimitive) {
        let Primitive::Mesh(mesh) = &shape.primitive else { return };
        let Some(texture) = self.textures.get(&mesh.texture_id).filter(|_| !mesh.is_empty()) else { return };
        let pixel_of = |corner: egui::Pos2| {
            [0, 1]
                .map(|axis| ((corner[axis] * canvas.pixels_per_point).round() as u32).min(canvas.size[axis]))
        };
        let [left, top] = pixel_of(shape.clip_rect.min);
        let [right, bottom] = pixel_of(shape.clip_rect.max);
        pass.set_scissor_rect(left, top, right.saturating_sub(left), bottom.saturating_sub(top));
        let view = texture.create_view(&Default::default());
        let resources =
            [(1, BindingResource::TextureView(&view)), (2, BindingResource::Sampler(&self.sampler))];
        self.bind(pass, &self.interface, 1, &resources);
        pass.set_vertex_buffer(0, self.buffer(&mesh.vertices, BufferUsages::VERTEX).slice(..));
        pass.set_index_buffer(
            self.buffer(&mesh.indices, BufferUsages::INDEX).slice(..),
            wgpu::IndexFormat::Uint32,
        );
        pass.draw_indexed(0..mesh.indices.len() as u32, 0, 0..1);
    }
}
