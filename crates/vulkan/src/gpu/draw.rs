//! Rasterises indirect draws.

use ash::vk;
use lampgrid_frame::Region;

use super::pipeline::Pipeline;
use super::{Commands, Device, ImageKind, Result, Shader};

/// The bytes from one corner of a triangle to the next, and from one drawn instance to the next.
const STRIDES: [u32; 2] = [16, 80];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RasterState {
    pub cull_back: bool,
}

/// Lists of draws over `triangles` and `drawn`. List `i` starts at draw `i × room` of `draws`, and
/// word `i` of `tallies` is its length.
pub(crate) struct Draws<'a> {
    pub vertex: &'a Shader,
    /// Each list's fragment shader, with its features.
    pub lists: &'a [(&'a Shader, u32, RasterState)],
    pub room: u32,
}

fn graphics(
    device: &Device,
    vertex: &Shader,
    fragment: &Shader,
    features: u32,
    state: RasterState,
) -> Result<Pipeline> {
    let shaders = [(vk::ShaderStageFlags::VERTEX, vertex), (vk::ShaderStageFlags::FRAGMENT, fragment)];
    Pipeline::new(device, &shaders, features, |stages, layout| {
        let rates = [vk::VertexInputRate::VERTEX, vk::VertexInputRate::INSTANCE];
        let bindings = [0, 1].map(|i| vk::VertexInputBindingDescription {
            binding: i as u32,
            stride: STRIDES[i],
            input_rate: rates[i],
        });
        let attributes = [0, 1, 2, 3, 4, 5].map(|location| {
            let (binding, format) = match location {
                0 => (0, vk::Format::R32G32B32_SFLOAT),
                5 => (1, vk::Format::R32_UINT),
                _ => (1, vk::Format::R32G32B32A32_SFLOAT),
            };
            vk::VertexInputAttributeDescription {
                location,
                binding,
                format,
                offset: 16 * location.saturating_sub(1),
            }
        });
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let cull = if state.cull_back { vk::CullModeFlags::BACK } else { vk::CullModeFlags::NONE };
        let raster = vk::PipelineRasterizationStateCreateInfo::default().cull_mode(cull).line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(true)
            .depth_compare_op(vk::CompareOp::GREATER);
        let attachments =
            [vk::PipelineColorBlendAttachmentState::default()
                .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&attachments);
        let dynamic = [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR];
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
        let formats = [ImageKind::Ids.format()];
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(&formats)
            .depth_attachment_format(ImageKind::Depth.format());
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(stages)
            .layout(layout)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .push_next(&mut rendering);
        // SAFETY: `info` points only at the locals above.
        unsafe { device.raw().create_graphics_pipelines(device.0.pipeline_cache, &[info], None) }
    })
}

impl Commands<'_> {
    /// Clears `area` of the images `ids` and `depth`, and draws into it.
    pub fn draw(&mut self, ids: &str, depth: &str, area: Region, draws: &Draws) -> Result<()> {
        let mut pipelines = Vec::new();
        for &(fragment, features, state) in draws.lists {
            let make = |device: &Device| graphics(device, draws.vertex, fragment, features, state);
            pipelines.push((self.pipeline(fragment, features, Some(state), make)?, fragment));
        }
        let attachment = |name: &str, clear: u32, store| -> Result<_> {
            Ok(vk::RenderingAttachmentInfo::default()
                .image_view(self.find_image(name)?.view)
                .image_layout(vk::ImageLayout::GENERAL)
                .load_op(vk::AttachmentLoadOp::CLEAR)
                .store_op(store)
                .clear_value(vk::ClearValue { color: vk::ClearColorValue { uint32: [clear; 4] } }))
        };
        let colors = [attachment(ids, u32::MAX, vk::AttachmentStoreOp::STORE)?];
        let depth = attachment(depth, 0, vk::AttachmentStoreOp::DONT_CARE)?;
        let [width, height, _] = self.find_image(ids)?.size.map(|side| side as f32);
        let area = vk::Rect2D {
            offset: vk::Offset2D { x: area.x as i32, y: area.y as i32 },
            extent: vk::Extent2D { width: area.width, height: area.height },
        };
        let info = vk::RenderingInfo::default()
            .render_area(area)
            .layer_count(1)
            .color_attachments(&colors)
            .depth_attachment(&depth);
        let vertices = [self.range("triangles")?.buffer, self.range("drawn")?.buffer];
        let (commands, counts) = (self.range("draws")?.buffer, self.range("tallies")?.buffer);
        let (device, raw) = (self.device.raw(), self.raw);
        // SAFETY: the area lies in the images, the frame holds all that is named, and the culling
        // shaders write only draws that lie within the vertex buffers.
        unsafe {
            device.cmd_begin_rendering(raw, &info);
            device.cmd_set_viewport(
                raw,
                0,
                &[vk::Viewport { width, height, max_depth: 1.0, ..Default::default() }],
            );
            device.cmd_set_scissor(raw, 0, &[area]);
            device.cmd_bind_vertex_buffers(raw, 0, &vertices, &[0, 0]);
            let drawn = pipelines.iter().zip(0..).try_for_each(|((pipeline, fragment), list): (_, u64)| {
                self.bind(vk::PipelineBindPoint::GRAPHICS, pipeline, fragment, &[])?;
                device.cmd_draw_indirect_count(
                    raw,
                    commands,
                    16 * list * u64::from(draws.room),
                    counts,
                    4 * list,
                    draws.room,
                    16,
                );
                Ok(())
            });
            device.cmd_end_rendering(raw);
            self.barrier();
            drawn
        }
    }
}
