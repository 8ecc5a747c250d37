//! A command encoder being recorded: its passes and its bindings.

use lampgrid_gpu::encoder::{BufferSlice, Call, Draw, DrawCount, Load, Resource, Target};

use super::bind_groups::BindGroups;
use super::pipelines::Pipelines;
use super::timer::Timer;
use super::{Device, InFlight, Result, raw};
use crate::Masks;

/// What all frames of one recorder share.
#[derive(Default)]
pub(crate) struct Lasting {
    pub(super) pipelines: Pipelines,
    bind_groups: BindGroups,
}

/// An engine's own commands, which write masks.
pub(crate) type MaskWriter<'a> = &'a dyn Fn(&mut wgpu::CommandEncoder, &Masks);

pub(crate) struct Commands<'a> {
    pub mask_writer: Option<MaskWriter<'a>>,
    /// Whether the commands may be submitted here, as an engine's may not.
    pub has_own_queue: bool,
    pub(super) device: &'a Device,
    pub(super) frame: &'a mut InFlight,
    pub(super) lasting: &'a mut Lasting,
    /// Dispatches share one for as long as nothing else comes between.
    compute_pass: Option<wgpu::ComputePass<'static>>,
    encoder: &'a mut wgpu::CommandEncoder,
}

/// A call's bindings, and where its parameters lie.
pub(super) struct Bound {
    pub group: wgpu::BindGroup,
    pub params_offset: Option<u32>,
}

impl<'a> Commands<'a> {
    pub fn new(
        device: &'a Device,
        encoder: &'a mut wgpu::CommandEncoder,
        frame: &'a mut InFlight,
        lasting: &'a mut Lasting,
    ) -> Self {
        lasting.bind_groups.next_recording();
        Self { mask_writer: None, has_own_queue: false, device, frame, lasting, compute_pass: None, encoder }
    }

    pub fn finish(mut self) -> Result<()> {
        self.compute_pass = None;
        self.frame.seal(self.device, self.encoder)
    }

    pub(super) fn outside_pass(&mut self) -> &mut wgpu::CommandEncoder {
        self.compute_pass = None;
        self.encoder
    }

    pub(super) fn in_compute_pass(&mut self) -> &mut wgpu::ComputePass<'static> {
        self.compute_pass.get_or_insert_with(|| {
            let indices = self.frame.timer.as_mut().and_then(Timer::next_indices);
            let timestamp_writes = indices.map(|(query_set, start, end)| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: start,
                end_of_pass_write_index: Some(end),
            });
            let desc = wgpu::ComputePassDescriptor { label: Some("lampgrid"), timestamp_writes };
            self.encoder.begin_compute_pass(&desc).forget_lifetime()
        })
    }

    pub(super) fn download(&mut self, buffer: &BufferSlice) -> Result<usize> {
        self.compute_pass = None;
        self.frame.read_back(self.device, self.encoder, buffer)
    }

    pub(super) fn bind(&mut self, call: &Call) -> Result<Bound> {
        let mut resources = call.resources.clone();
        let mut params_offset = None;
        let first_params;
        if !call.params.is_empty() {
            let bytes = call.params.len() as u64;
            let params =
                self.frame.params.push(self.device, bytes, &mut |room| room.copy_from_slice(call.params))?;
            params_offset = Some(params.offset as u32);
            first_params = BufferSlice { offset: 0, ..params };
            resources.push(Resource::Buffer(&first_params));
        }
        let device = &self.device.raw;
        let layout = &self.lasting.pipelines.module(device, call.program).group_layout;
        let group = self.lasting.bind_groups.get(device, call.program.name, layout, &resources)?;
        Ok(Bound { group, params_offset })
    }

    pub(super) fn render(&mut self, target: &Target, draws: &[Draw]) -> Result<()> {
        let mut pass = self.begin_render_pass(target)?;
        pass.set_scissor_rect(target.area.x, target.area.y, target.area.width, target.area.height);
        for draw in draws {
            pass.set_pipeline(&self.lasting.pipelines.render(&self.device.raw, target, draw)?);
            let Bound { group, params_offset } = self.bind(&draw.call)?;
            pass.set_bind_group(0, &group, params_offset.as_slice());
            match draw.count {
                DrawCount::Known { vertices, instances } => pass.draw(0..vertices, 0..instances),
                DrawCount::Indirect { draws, count } => {
                    let list = raw(&draws.handle)?;
                    let most = (draws.bytes / DrawCount::INDIRECT_BYTES) as u32;
                    if self.device.features.contains(wgpu::Features::MULTI_DRAW_INDIRECT_COUNT) {
                        pass.multi_draw_indirect_count(
                            list,
                            draws.offset,
                            raw(&count.handle)?,
                            count.offset,
                            most,
                        );
                    } else {
                        pass.multi_draw_indirect(list, draws.offset, most);
                    }
                }
            }
        }
        Ok(())
    }

    fn begin_render_pass(&mut self, target: &Target) -> Result<wgpu::RenderPass<'static>> {
        fn operations<Texel: Default>(load: Load) -> wgpu::Operations<Texel> {
            let load = match load {
                Load::Clear => wgpu::LoadOp::Clear(Texel::default()),
                Load::Keep => wgpu::LoadOp::Load,
            };
            wgpu::Operations { load, store: wgpu::StoreOp::Store }
        }
        self.compute_pass = None;
        let color = target.color.map(|texture| raw(&texture.handle)).transpose()?.map(|view| {
            let ops = operations(target.load);
            Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
        });
        let depth = target.depth.map(|texture| raw(&texture.handle)).transpose()?.map(|view| {
            wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(operations(target.load)),
                stencil_ops: None,
            }
        });
        let indices = self.frame.timer.as_mut().and_then(Timer::next_indices);
        let desc = wgpu::RenderPassDescriptor {
            label: Some("lampgrid"),
            color_attachments: color.as_slice(),
            depth_stencil_attachment: depth,
            timestamp_writes: indices.map(|(query_set, start, end)| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: start,
                end_of_pass_write_index: Some(end),
            }),
            ..Default::default()
        };
        Ok(self.encoder.begin_render_pass(&desc).forget_lifetime())
    }
}
