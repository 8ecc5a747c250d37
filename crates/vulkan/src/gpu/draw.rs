//! Rasterises lists of triangles.

use ash::vk;
use lampgrid_frame::Region;

use super::pipeline::Pipeline;
use super::{Commands, Device, ImageKind, Result, Shader};

/// A vertex buffer. Its attributes take the next locations, each with its format and offset.
pub(crate) struct Input {
    pub buffer: &'static str,
    pub stride: u32,
    pub rate: vk::VertexInputRate,
    pub attributes: &'static [(vk::Format, u32)],
}

/// How many vertices and instances are drawn.
#[derive(Clone, Copy)]
pub(crate) enum Count {
    Known {
        vertices: u32,
        instances: u32,
    },
    /// List `list` starts at draw `list × room` of `draws`, and word `list` of `tallies` is its length.
    /// A lone draw is a list too, since lavapipe 22 applies the last count to a draw that has none.
    Listed {
        draws: &'static str,
        tallies: &'static str,
        list: u64,
        room: u32,
    },
}

/// Only the fragment shader has bindings. Pipelines are told apart by shaders, features and culling.
#[derive(Clone, Copy)]
pub(crate) struct Draw<'a> {
    pub vertex: &'a Shader,
    pub fragment: Option<&'a Shader>,
    pub features: u32,
    pub inputs: &'a [Input],
    pub cull: vk::CullModeFlags,
    pub depth_test: vk::CompareOp,
    pub push: &'a [u8],
    pub count: Count,
}

/// Images that are drawn to. All but a pool of pages are cleared first.
pub(crate) struct Target {
    pub color: Option<&'static str>,
    pub depth: Option<&'static str>,
    pub area: Region,
}

fn graphics(device: &Device, draw: &Draw, [color, depth]: [Option<ImageKind>; 2]) -> Result<Pipeline> {
    let fragment = draw.fragment.map(|shader| (vk::ShaderStageFlags::FRAGMENT, shader));
    let shaders: Vec<_> = [(vk::ShaderStageFlags::VERTEX, draw.vertex)].into_iter().chain(fragment).collect();
    Pipeline::new(device, &shaders, draw.features, |stages, layout| {
        let (mut bindings, mut attributes) = (Vec::new(), Vec::new());
        for (input, binding) in draw.inputs.iter().zip(0..) {
            bindings.push(vk::VertexInputBindingDescription {
                binding,
                stride: input.stride,
                input_rate: input.rate,
            });
            for &(format, offset) in input.attributes {
                let location = attributes.len() as u32;
                attributes.push(vk::VertexInputAttributeDescription { location, binding, format, offset });
            }
        }
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().cull_mode(draw.cull).line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let test = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(depth.is_some())
            .depth_write_enable(depth.is_some())
            .depth_compare_op(draw.depth_test);
        let blend_of = |kind: ImageKind| {
            vk::PipelineColorBlendAttachmentState::default()
                .color_write_mask(vk::ColorComponentFlags::RGBA)
                .blend_enable(kind == ImageKind::Sum)
                .src_color_blend_factor(vk::BlendFactor::ONE)
                .dst_color_blend_factor(vk::BlendFactor::ONE)
        };
        let (attachments, format) = (color.map(blend_of), color.map(ImageKind::format));
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(attachments.as_slice());
        let dynamic = [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR];
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(format.as_slice())
            .depth_attachment_format(depth.map(ImageKind::format).unwrap_or_default());
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(stages)
            .layout(layout)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&test)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .push_next(&mut rendering);
        // SAFETY: `info` points only at the locals above.
        unsafe { device.raw().create_graphics_pipelines(device.0.pipeline_cache, &[info], None) }
    })
}

impl Commands<'_> {
    pub fn draw(&mut self, target: &Target, draws: &[Draw]) -> Result<()> {
        let (mut size, mut kinds, mut attachments) = ([0.0; 3], [None; 2], [None; 2]);
        for (place, name) in [target.color, target.depth].into_iter().enumerate() {
            let Some(image) = name.map(|name| self.find_image(name)).transpose()? else { continue };
            let clear = if image.kind == ImageKind::Ids { u32::MAX } else { 0 };
            let kept = image.kind == ImageKind::Pages;
            let attachment = vk::RenderingAttachmentInfo::default()
                .image_view(image.view)
                .image_layout(vk::ImageLayout::GENERAL)
                .load_op(if kept { vk::AttachmentLoadOp::LOAD } else { vk::AttachmentLoadOp::CLEAR })
                .clear_value(vk::ClearValue { color: vk::ClearColorValue { uint32: [clear; 4] } });
            (size, kinds[place]) = (image.size.map(|side| side as f32), Some(image.kind));
            attachments[place] = Some(attachment);
        }
        let area = vk::Rect2D {
            offset: vk::Offset2D { x: target.area.x as i32, y: target.area.y as i32 },
            extent: vk::Extent2D { width: target.area.width, height: target.area.height },
        };
        let [color, depth] = &attachments;
        let mut info =
            vk::RenderingInfo::default().render_area(area).layer_count(1).color_attachments(color.as_slice());
        if let Some(depth) = depth {
            info = info.depth_attachment(depth);
        }
        let viewport = vk::Viewport { width: size[0], height: size[1], max_depth: 1.0, ..Default::default() };
        let (device, raw) = (self.device.raw(), self.raw);
        // SAFETY: the area lies in the images, which the frame holds.
        unsafe {
            device.cmd_begin_rendering(raw, &info);
            device.cmd_set_viewport(raw, 0, &[viewport]);
            device.cmd_set_scissor(raw, 0, &[area]);
        }
        let drawn = draws.iter().try_for_each(|draw| self.draw_one(draw, kinds));
        // SAFETY: rendering has begun.
        unsafe { device.cmd_end_rendering(raw) };
        self.barrier();
        drawn
    }

    fn draw_one(&mut self, draw: &Draw, kinds: [Option<ImageKind>; 2]) -> Result<()> {
        let last = draw.fragment.unwrap_or(draw.vertex);
        let pipeline =
            self.pipeline(last, draw.features, draw.cull, |device| graphics(device, draw, kinds))?;
        self.bind(vk::PipelineBindPoint::GRAPHICS, &pipeline, last, draw.push)?;
        let (device, raw) = (self.device.raw(), self.raw);
        // SAFETY: the frame holds all that is named, and the passes write only draws that lie within
        // their vertex buffers.
        unsafe {
            for (input, binding) in draw.inputs.iter().zip(0..) {
                device.cmd_bind_vertex_buffers(raw, binding, &[self.range(input.buffer)?.buffer], &[0]);
            }
            match draw.count {
                Count::Known { vertices, instances } => device.cmd_draw(raw, vertices, instances, 0, 0),
                Count::Listed { draws, tallies, list, room } => {
                    let (draws, tallies) = (self.range(draws)?.buffer, self.range(tallies)?.buffer);
                    device.cmd_draw_indirect_count(
                        raw,
                        draws,
                        16 * list * u64::from(room),
                        tallies,
                        4 * list,
                        room,
                        16,
                    );
                }
            }
        }
        Ok(())
    }
}
