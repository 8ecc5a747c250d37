//! Each command of an [`Encoder`], in wgpu.

use std::sync::mpsc::channel;

use lampgrid_frame::RenderError;
use lampgrid_gpu::encoder::{
    BufferSlice, Call, Capabilities, CopyRegion, Draw, Encoder, Groups, Handle, Target, Technique, Texture,
    TextureDesc, TextureRows,
};
use wgpu::BufferUsages;

use super::commands::{Bound, Commands};
use super::{Result, raw};

/// A texture is staged in parts of at most this size, since a buffer may be smaller than a texture.
const MOST_STAGED_TEXTURE_BYTES: usize = 16 << 20;

impl Encoder for Commands<'_> {
    fn capabilities(&self) -> &Capabilities {
        &self.device.capabilities
    }

    fn require(&self, technique: Technique) -> Result<()> {
        self.device.require(technique)
    }

    fn create_buffer(&mut self, label: &'static str, bytes: u64) -> Result<Handle> {
        let bound = BufferUsages::STORAGE | BufferUsages::UNIFORM | BufferUsages::INDIRECT;
        Ok(self.device.create_buffer(label, bytes, bound | BufferUsages::COPY_SRC | BufferUsages::COPY_DST))
    }

    fn create_texture(&mut self, label: &'static str, desc: &TextureDesc) -> Result<Handle> {
        Ok(self.device.create_texture(label, desc))
    }

    fn create_sampler(&mut self, filter: lampgrid_scene::Sampler, anisotropy: u32) -> Result<Handle> {
        Ok(self.device.create_sampler(filter, anisotropy))
    }

    fn stage(&mut self, bytes: u64, fill: &mut dyn FnMut(&mut [u8])) -> Result<BufferSlice> {
        self.frame.staged.push(self.device, bytes, fill)
    }

    fn copy(&mut self, from: &BufferSlice, to: &BufferSlice, regions: &[CopyRegion]) -> Result<()> {
        let source = raw(&from.handle)?;
        let destination = raw(&to.handle)?;
        let encoder = self.outside_pass();
        for region in regions {
            encoder.copy_buffer_to_buffer(
                source,
                from.offset + region.from,
                destination,
                to.offset + region.to,
                region.bytes,
            );
        }
        Ok(())
    }

    fn clear(&mut self, buffer: &BufferSlice) -> Result<()> {
        self.outside_pass().clear_buffer(raw(&buffer.handle)?, buffer.offset, Some(buffer.bytes));
        Ok(())
    }

    fn write_texture(&mut self, texture: &Texture, rows: TextureRows, bytes: &[u8]) -> Result<()> {
        let view: &wgpu::TextureView = raw(&texture.handle)?;
        let block_side = texture.desc.format.block_side();
        let blocks_a_row = texture.desc.level_size(rows.level)[0].div_ceil(block_side);
        let row_bytes = (blocks_a_row * texture.desc.format.block_bytes()) as usize;
        let row_pitch = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        let mut y = rows.first;
        for part in bytes.chunks(MOST_STAGED_TEXTURE_BYTES / row_pitch * row_bytes) {
            let block_rows = part.len() / row_bytes;
            let staged = self.stage((block_rows * row_pitch) as u64, &mut |staged| {
                for (padded, row) in staged.chunks_exact_mut(row_pitch).zip(part.chunks_exact(row_bytes)) {
                    padded[..row_bytes].copy_from_slice(row);
                }
            })?;
            let layout = wgpu::TexelCopyBufferLayout {
                offset: staged.offset,
                bytes_per_row: Some(row_pitch as u32),
                rows_per_image: None,
            };
            let source = wgpu::TexelCopyBufferInfo { buffer: raw(&staged.handle)?, layout };
            let destination = wgpu::TexelCopyTextureInfo {
                mip_level: rows.level,
                origin: wgpu::Origin3d { x: 0, y, z: rows.layer },
                ..view.texture().as_image_copy()
            };
            let height = block_rows as u32 * block_side;
            let size = wgpu::Extent3d { width: blocks_a_row * block_side, height, depth_or_array_layers: 1 };
            self.outside_pass().copy_buffer_to_texture(source, destination, size);
            y += height;
        }
        Ok(())
    }

    fn dispatch(&mut self, call: &Call<'_>, groups: Groups<'_>) -> Result<()> {
        let pipeline = self.lasting.pipelines.compute(&self.device.raw, call)?;
        let Bound { group, params_offset } = self.bind(call)?;
        let pass = self.in_compute_pass();
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, params_offset.as_slice());
        match groups {
            Groups::Known([x, y]) => pass.dispatch_workgroups(x, y, 1),
            Groups::Indirect(counts) => {
                pass.dispatch_workgroups_indirect(raw(&counts.handle)?, counts.offset)
            }
        }
        Ok(())
    }

    fn draw(&mut self, target: &Target<'_>, draws: &[Draw<'_>]) -> Result<()> {
        self.render(target, draws)
    }

    fn read_back(&mut self, buffer: &BufferSlice) -> Result<usize> {
        self.download(buffer)
    }

    fn end_pass(&mut self, pass: &'static str) {
        if let Some(timer) = &mut self.frame.timer {
            timer.end_pass(pass);
            self.outside_pass();
        }
    }

    fn can_run_so_far(&self) -> bool {
        self.has_own_queue
    }

    fn run_so_far(&mut self) -> Result<()> {
        let device = self.device;
        let next = device.raw.create_command_encoder(&Default::default());
        let recorded = std::mem::replace(self.outside_pass(), next);
        self.frame.send_uploads(device)?;
        device.run(recorded)
    }

    fn read_groups_now(&mut self, counts: &BufferSlice) -> Result<[u32; 3]> {
        let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
        let handle = self.device.create_buffer("the counts of a dispatch", counts.bytes, usage);
        let copy: &wgpu::Buffer = raw(&handle)?;
        let (sender, mapped) = channel();
        let encoder = self.outside_pass();
        encoder.copy_buffer_to_buffer(raw(&counts.handle)?, counts.offset, copy, 0, counts.bytes);
        encoder.map_buffer_on_submit(copy, wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome));
        self.run_so_far()?;
        match mapped.try_recv() {
            Ok(Ok(())) => Ok(Groups::counts_in(&copy.get_mapped_range(..))),
            _ => Err(RenderError::DeviceLost),
        }
    }

    fn write_masks(&mut self, masks: &lampgrid_gpu::Masks) -> Result<()> {
        let write = self.mask_writer.ok_or(RenderError::Invalid("nothing was given to write the masks"))?;
        write(self.outside_pass(), &crate::Masks::of(masks)?);
        Ok(())
    }
}
