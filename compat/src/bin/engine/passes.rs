//! The engine's own passes: one that draws its G-buffer, and compute passes over lampgrid's buffers.

use anyhow::Result;
use glam::Mat4;
use lampgrid_vulkan::ash::vk;

use crate::SIDE;
use crate::context::Context;

const FORMATS: [vk::Format; 2] = [vk::Format::R16G16B16A16_SFLOAT, vk::Format::D32_SFLOAT];

fn whole(attachment: usize) -> vk::ImageSubresourceRange {
    let aspect = [vk::ImageAspectFlags::COLOR, vk::ImageAspectFlags::DEPTH][attachment];
    vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(1).layer_count(1)
}

pub struct Geometry {
    pipeline: vk::Pipeline,
    layout: vk::PipelineLayout,
    /// Normals and reversed depth.
    pub images: [(vk::Image, vk::ImageView); 2],
}

impl Geometry {
    pub fn new(context: &Context) -> Result<Self> {
        let module = context.shader(&naga::front::wgsl::parse_str(include_str!("gbuffer.wgsl"))?)?;
        let stages =
            [(vk::ShaderStageFlags::VERTEX, c"vertex"), (vk::ShaderStageFlags::FRAGMENT, c"fragment")].map(
                |(stage, name)| {
                    vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(name)
                },
            );
        let bindings = [vk::VertexInputBindingDescription::default().stride(24)];
        let attributes = [0, 1].map(|i| {
            vk::VertexInputAttributeDescription::default()
                .location(i)
                .offset(12 * i)
                .format(vk::Format::R32G32B32_SFLOAT)
        });
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewports = [vk::Viewport::default().width(SIDE as f32).height(SIDE as f32).max_depth(1.0)];
        let scissors = [vk::Extent2D { width: SIDE, height: SIDE }.into()];
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(true)
            .depth_compare_op(vk::CompareOp::GREATER);
        let writes =
            [vk::PipelineColorBlendAttachmentState::default()
                .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&writes);
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(&FORMATS[..1])
            .depth_attachment_format(FORMATS[1]);
        let push =
            [vk::PushConstantRange::default().stage_flags(vk::ShaderStageFlags::ALL_GRAPHICS).size(64)];
        // SAFETY: the infos point only at the locals above.
        let (layout, pipeline) = unsafe {
            let layout = context.device.create_pipeline_layout(
                &vk::PipelineLayoutCreateInfo::default().push_constant_ranges(&push),
                None,
            )?;
            let info = vk::GraphicsPipelineCreateInfo::default()
                .stages(&stages)
                .layout(layout)
                .vertex_input_state(&input)
                .input_assembly_state(&assembly)
                .viewport_state(&viewport)
                .rasterization_state(&raster)
                .multisample_state(&samples)
                .depth_stencil_state(&depth)
                .color_blend_state(&blend)
                .push_next(&mut rendering);
            (
                layout,
                context
                    .device
                    .create_graphics_pipelines(context.cache, &[info], None)
                    .map_err(|error| error.1)?[0],
            )
        };
        let normals =
            context.attachment(SIDE, FORMATS[0], vk::ImageUsageFlags::COLOR_ATTACHMENT, whole(0))?;
        let depth =
            context.attachment(SIDE, FORMATS[1], vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT, whole(1))?;
        Ok(Self { pipeline, layout, images: [normals, depth] })
    }

    /// Leaves the images fit for shaders to read.
    ///
    /// # Safety
    ///
    /// `commands` must be recording.
    pub unsafe fn draw(
        &self,
        context: &Context,
        commands: vk::CommandBuffer,
        vertices: vk::DescriptorBufferInfo,
        clip_from_world: Mat4,
    ) {
        let (device, all) = (&context.device, vk::PipelineStageFlags::ALL_COMMANDS);
        let drawing =
            [vk::ImageLayout::COLOR_ATTACHMENT_OPTIMAL, vk::ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL];
        let barrier = |i: usize| {
            let barrier =
                vk::ImageMemoryBarrier::default().image(self.images[i].0).subresource_range(whole(i));
            barrier
                .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
                .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE)
        };
        let before = [0, 1].map(|i| barrier(i).new_layout(drawing[i]));
        let after = [0, 1]
            .map(|i| barrier(i).old_layout(drawing[i]).new_layout(vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL));
        let attachments = [0, 1].map(|i| {
            vk::RenderingAttachmentInfo::default()
                .image_view(self.images[i].1)
                .image_layout(drawing[i])
                .load_op(vk::AttachmentLoadOp::CLEAR)
        });
        let rendering = vk::RenderingInfo::default()
            .render_area(vk::Extent2D { width: SIDE, height: SIDE }.into())
            .layer_count(1);
        // SAFETY: the caller's promise; all that is named lasts as long as the program.
        unsafe {
            device.cmd_pipeline_barrier(commands, all, all, Default::default(), &[], &[], &before);
            device.cmd_begin_rendering(
                commands,
                &rendering.color_attachments(&attachments[..1]).depth_attachment(&attachments[1]),
            );
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, self.pipeline);
            device.cmd_push_constants(
                commands,
                self.layout,
                vk::ShaderStageFlags::ALL_GRAPHICS,
                0,
                bytemuck::bytes_of(&clip_from_world),
            );
            device.cmd_bind_vertex_buffers(commands, 0, &[vertices.buffer], &[0]);
            device.cmd_draw(commands, vertices.range as u32 / 24, 1, 0, 0);
            device.cmd_end_rendering(commands);
            device.cmd_pipeline_barrier(commands, all, all, Default::default(), &[], &[], &after);
        }
    }
}

/// Runs a shader over the image, with `buffers` as its bindings and the width and `bits` as its constants.
///
/// # Safety
///
/// `commands` must be recording, and the buffers must last until it has run.
pub unsafe fn dispatch(
    context: &Context,
    commands: vk::CommandBuffer,
    module: vk::ShaderModule,
    buffers: &[vk::DescriptorBufferInfo],
    bits: u32,
) -> Result<()> {
    let (device, stage, kind) =
        (&context.device, vk::ShaderStageFlags::COMPUTE, vk::DescriptorType::STORAGE_BUFFER);
    let binding = |number| {
        vk::DescriptorSetLayoutBinding::default()
            .binding(number)
            .descriptor_type(kind)
            .descriptor_count(1)
            .stage_flags(stage)
    };
    let bindings: Vec<_> = (0..buffers.len() as u32).map(binding).collect();
    let (push, sizes) = (
        [vk::PushConstantRange::default().stage_flags(stage).size(8)],
        [vk::DescriptorPoolSize { ty: kind, descriptor_count: 8 }],
    );
    // SAFETY: the caller's promise; the infos point only at locals.
    unsafe {
        let sets = [device.create_descriptor_set_layout(
            &vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings),
            None,
        )?];
        let layout = device.create_pipeline_layout(
            &vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&push),
            None,
        )?;
        let shader = vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main");
        let info = [vk::ComputePipelineCreateInfo::default().stage(shader).layout(layout)];
        let pipeline =
            device.create_compute_pipelines(context.cache, &info, None).map_err(|error| error.1)?[0];
        let pool = device.create_descriptor_pool(
            &vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes),
            None,
        )?;
        let set = device.allocate_descriptor_sets(
            &vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&sets),
        )?;
        device.update_descriptor_sets(
            &[vk::WriteDescriptorSet::default().dst_set(set[0]).descriptor_type(kind).buffer_info(buffers)],
            &[],
        );
        device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
        device.cmd_bind_descriptor_sets(commands, vk::PipelineBindPoint::COMPUTE, layout, 0, &set, &[]);
        device.cmd_push_constants(commands, layout, stage, 0, bytemuck::bytes_of(&[SIDE, bits]));
        device.cmd_dispatch(commands, SIDE / 8, SIDE / 8, 1);
    }
    Ok(())
}
