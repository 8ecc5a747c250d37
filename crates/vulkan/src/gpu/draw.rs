//! Rasterises lists of triangles.

use ash::vk;
use lampgrid_gpu::encoder::{Cull, DepthTest, Draw, DrawCount, Format, Load, Target, Texture};

use super::commands::Commands;
use super::hazards::{Access, accesses_of};
use super::image::{Image, vulkan_format};
use super::{Device, Result, failure, own, raw_buffer};

/// What tells graphics pipelines of one program apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct RasterState {
    color: Option<Format>,
    depth: Option<Format>,
    cull: Cull,
    depth_test: DepthTest,
}

impl RasterState {
    pub fn create_pipeline(
        self,
        device: &Device,
        shaders: &[vk::PipelineShaderStageCreateInfo],
        layout: vk::PipelineLayout,
    ) -> Result<vk::Pipeline> {
        let input = vk::PipelineVertexInputStateCreateInfo::default();
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let cull = match self.cull {
            Cull::None => vk::CullModeFlags::NONE,
            Cull::Front => vk::CullModeFlags::FRONT,
            Cull::Back => vk::CullModeFlags::BACK,
        };
        let raster = vk::PipelineRasterizationStateCreateInfo::default().cull_mode(cull).line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let compare = match self.depth_test {
            DepthTest::Always => vk::CompareOp::ALWAYS,
            DepthTest::Greater => vk::CompareOp::GREATER,
        };
        let test = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(self.depth.is_some())
            .depth_write_enable(self.depth.is_some())
            .depth_compare_op(compare);
        let attachment = self.color.map(|format| {
            vk::PipelineColorBlendAttachmentState::default()
                .color_write_mask(vk::ColorComponentFlags::RGBA)
                .blend_enable(format == Format::Rgba32Float)
                .src_color_blend_factor(vk::BlendFactor::ONE)
                .dst_color_blend_factor(vk::BlendFactor::ONE)
                .src_alpha_blend_factor(vk::BlendFactor::ONE)
                .dst_alpha_blend_factor(vk::BlendFactor::ONE)
        });
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(attachment.as_slice());
        let dynamic = [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR];
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
        let color = self.color.map(vulkan_format);
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(color.as_slice())
            .depth_attachment_format(self.depth.map(vulkan_format).unwrap_or_default());
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(shaders)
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
        let made = unsafe { device.raw().create_graphics_pipelines(device.0.pipeline_cache, &[info], None) };
        Ok(made.map_err(|(_, result)| failure(result))?[0])
    }
}

fn attachment(texture: &Texture, load: Load) -> Result<vk::RenderingAttachmentInfo<'static>> {
    let load = match load {
        Load::Clear => vk::AttachmentLoadOp::CLEAR,
        Load::Keep => vk::AttachmentLoadOp::LOAD,
    };
    let image: &Image = own(&texture.handle)?;
    Ok(vk::RenderingAttachmentInfo::default()
        .image_view(image.view)
        .image_layout(image.layout())
        .load_op(load))
}

impl Commands<'_> {
    pub(super) fn render(&mut self, target: &Target, draws: &[Draw]) -> Result<()> {
        let textures = target.color.into_iter().chain(target.depth);
        let mut accesses: Vec<_> = textures.clone().map(|texture| Access::Write(&texture.handle)).collect();
        for draw in draws {
            accesses.extend(accesses_of(&draw.call));
            if let DrawCount::Indirect { draws, count } = draw.count {
                accesses.extend([Access::Read(&draws.handle), Access::Read(&count.handle)]);
            }
        }
        self.prepare(&accesses);

        let color = target.color.map(|texture| attachment(texture, target.load)).transpose()?;
        let depth = target.depth.map(|texture| attachment(texture, target.load)).transpose()?;
        let area = vk::Rect2D {
            offset: vk::Offset2D { x: target.area.x as i32, y: target.area.y as i32 },
            extent: vk::Extent2D { width: target.area.width, height: target.area.height },
        };
        let mut info =
            vk::RenderingInfo::default().render_area(area).layer_count(1).color_attachments(color.as_slice());
        if let Some(depth) = &depth {
            info = info.depth_attachment(depth);
        }
        let [width, height] =
            textures.last().map_or([0; 2], |texture| texture.desc.size).map(|side| side as f32);
        let viewport = vk::Viewport { width, height, max_depth: 1.0, ..Default::default() };
        let device = self.device.raw();
        // SAFETY: the area lies in the images, which the frame holds.
        unsafe {
            device.cmd_begin_rendering(self.raw, &info);
            device.cmd_set_viewport(self.raw, 0, &[viewport]);
            device.cmd_set_scissor(self.raw, 0, &[area]);
        }
        let drawn = draws.iter().try_for_each(|draw| self.draw_one(target, draw));
        // SAFETY: rendering has begun.
        unsafe { device.cmd_end_rendering(self.raw) };
        drawn
    }

    fn draw_one(&mut self, target: &Target, draw: &Draw) -> Result<()> {
        let state = RasterState {
            color: target.color.map(|texture| texture.desc.format),
            depth: target.depth.map(|texture| texture.desc.format),
            cull: draw.cull,
            depth_test: draw.depth_test,
        };
        self.bind(&draw.call, Some(state))?;
        let device = self.device.raw();
        // SAFETY: the frame holds all that is named, and the list of draws lies in its buffer.
        unsafe {
            match draw.count {
                DrawCount::Known { vertices, instances } => {
                    device.cmd_draw(self.raw, vertices, instances, 0, 0)
                }
                // Even a lone draw is counted, since lavapipe 22 applies the last count to a draw that has none.
                DrawCount::Indirect { draws, count } => device.cmd_draw_indirect_count(
                    self.raw,
                    raw_buffer(draws)?,
                    draws.offset,
                    raw_buffer(count)?,
                    count.offset,
                    (draws.bytes / DrawCount::INDIRECT_BYTES) as u32,
                    DrawCount::INDIRECT_BYTES as u32,
                ),
            }
        }
        Ok(())
    }
}
