//! Each command of an [`Encoder`], in Vulkan.

use std::sync::Arc;

use ash::vk;
use lampgrid_frame::RenderError;
use lampgrid_gpu::encoder::{
    AccelerationStructure, BufferSlice, Call, Capabilities, CopyRegion, Draw, Encoder, Groups, Handle,
    Motion, Target, Technique, Texture, TextureDesc, TextureRows,
};

use super::buffer::Buffer;
use super::commands::Commands;
use super::hazards::{Access, accesses_of};
use super::image::{Image, transition};
use super::sampler::Sampler;
use super::{Result, own, raw_buffer};

impl Encoder for Commands<'_> {
    fn capabilities(&self) -> &Capabilities {
        self.device.capabilities()
    }

    fn require(&self, technique: Technique) -> Result<()> {
        let rasterises = self.device.features().raster;
        let (is_present, refusal) = match technique {
            Technique::Raster => (rasterises, "this device cannot draw indirectly; use rays"),
            Technique::ShadowMaps => (rasterises, "this device cannot draw shadow maps; use rays"),
            Technique::Proxies => (
                rasterises && self.device.blends_floats(),
                "proxies need a device that rasterises and blends 32-bit floats",
            ),
        };
        if is_present { Ok(()) } else { Err(RenderError::Unsupported(refusal)) }
    }

    fn create_buffer(&mut self, _label: &'static str, bytes: u64) -> Result<Handle> {
        Ok(Arc::new(Buffer::on_device(self.device, bytes)?))
    }

    fn create_texture(&mut self, _label: &'static str, desc: &TextureDesc) -> Result<Handle> {
        let image = Arc::new(Image::new(self.device, desc)?);
        self.frame.hold(image.clone());
        let layouts = [vk::ImageLayout::UNDEFINED, image.layout()];
        // SAFETY: the command buffer is recording, and the frame holds the image.
        unsafe { transition(self.device, self.raw, image.raw, image.whole(), layouts) };
        Ok(image)
    }

    fn create_sampler(&mut self, filter: lampgrid_scene::Sampler, anisotropy: u32) -> Result<Handle> {
        Ok(Arc::new(Sampler::new(self.device, filter, anisotropy)?))
    }

    fn stage(&mut self, bytes: u64, fill: &mut dyn FnMut(&mut [u8])) -> Result<BufferSlice> {
        self.frame.staging.upload(bytes, fill)
    }

    fn copy(&mut self, from: &BufferSlice, to: &BufferSlice, regions: &[CopyRegion]) -> Result<()> {
        self.prepare(&[Access::Read(&from.handle), Access::Write(&to.handle)]);
        self.copy_regions(from, to, regions)
    }

    fn clear(&mut self, buffer: &BufferSlice) -> Result<()> {
        self.prepare(&[Access::Write(&buffer.handle)]);
        // SAFETY: the slice lies in its buffer, which the frame holds.
        unsafe {
            self.device.raw().cmd_fill_buffer(self.raw, raw_buffer(buffer)?, buffer.offset, buffer.bytes, 0)
        };
        Ok(())
    }

    fn write_texture(&mut self, texture: &Texture, rows: TextureRows, bytes: &[u8]) -> Result<()> {
        let image: &Image = own(&texture.handle)?;
        self.frame.hold(texture.handle.clone());
        let staged = self.stage(bytes.len() as u64, &mut |staged| staged.copy_from_slice(bytes))?;
        let part = image
            .whole()
            .base_mip_level(rows.level)
            .level_count(1)
            .base_array_layer(rows.layer)
            .layer_count(1);
        let layer = vk::ImageSubresourceLayers::default()
            .aspect_mask(part.aspect_mask)
            .mip_level(rows.level)
            .base_array_layer(rows.layer)
            .layer_count(1);
        let copy = vk::BufferImageCopy::default()
            .buffer_offset(staged.offset)
            .image_subresource(layer)
            .image_offset(vk::Offset3D { x: 0, y: rows.first as i32, z: 0 })
            .image_extent(vk::Extent3D {
                width: texture.desc.level_size(rows.level)[0],
                height: rows.count,
                depth: 1,
            });
        let source = raw_buffer(&staged)?;
        let writable = vk::ImageLayout::TRANSFER_DST_OPTIMAL;
        // SAFETY: the rows lie in the image, and the bytes are theirs. The frame holds both.
        unsafe {
            transition(self.device, self.raw, image.raw, part, [image.layout(), writable]);
            self.device.raw().cmd_copy_buffer_to_image(self.raw, source, image.raw, writable, &[copy]);
            transition(self.device, self.raw, image.raw, part, [writable, image.layout()]);
        }
        Ok(())
    }

    fn dispatch(&mut self, call: &Call<'_>, groups: Groups<'_>) -> Result<()> {
        let mut accesses: Vec<_> = accesses_of(call).collect();
        if let Groups::Indirect(counts) = groups {
            accesses.push(Access::Read(&counts.handle));
        }
        self.prepare(&accesses);
        self.bind(call, None)?;
        let device = self.device.raw();
        // SAFETY: the pipeline and all its bindings are bound. The passes keep each count within the
        // 65,535 that Vulkan promises.
        unsafe {
            match groups {
                Groups::Known([x, y]) => device.cmd_dispatch(self.raw, x, y, 1),
                Groups::Indirect(counts) => {
                    device.cmd_dispatch_indirect(self.raw, raw_buffer(counts)?, counts.offset)
                }
            }
        }
        Ok(())
    }

    fn draw(&mut self, target: &Target<'_>, draws: &[Draw<'_>]) -> Result<()> {
        self.render(target, draws)
    }

    fn read_back(&mut self, buffer: &BufferSlice) -> Result<usize> {
        let (readback, staged) = self.frame.staging.download(buffer.bytes)?;
        // No other command touches the staged bytes.
        self.prepare(&[Access::Read(&buffer.handle)]);
        self.copy_regions(buffer, &staged, &[CopyRegion { from: 0, to: 0, bytes: buffer.bytes }])?;
        Ok(readback)
    }

    fn end_pass(&mut self, pass: &'static str) {
        self.timestamp(pass);
    }

    fn can_run_so_far(&self) -> bool {
        self.own_queue.is_some()
    }

    fn run_so_far(&mut self) -> Result<()> {
        self.publish();
        self.own_queue
            .as_mut()
            .ok_or(RenderError::Invalid("an engine's commands have no queue"))?
            .run_so_far()
    }

    fn read_groups_now(&mut self, counts: &BufferSlice) -> Result<[u32; 3]> {
        let readback = self.read_back(counts)?;
        self.run_so_far()?;
        Ok(Groups::counts_in(&self.frame.staging.downloaded(readback)))
    }

    fn write_masks(&mut self, masks: &lampgrid_gpu::Masks) -> Result<()> {
        let write = self.mask_writer.ok_or(RenderError::Invalid("nothing was given to write the masks"))?;
        self.barrier();
        write(self.raw, &crate::Masks::of(masks)?);
        self.barrier();
        Ok(())
    }

    fn build_triangles(&mut self, triangles: &BufferSlice, motion: Motion) -> Result<AccelerationStructure> {
        self.structure_of_triangles(triangles, motion)
    }

    fn refit_triangles(&mut self, batch: &[(AccelerationStructure, BufferSlice)]) -> Result<()> {
        self.update_structures(batch)
    }

    fn build_instances(
        &mut self,
        instances: &BufferSlice,
        count: u32,
        meshes: Handle,
    ) -> Result<AccelerationStructure> {
        self.structure_of_instances(instances, count, meshes)
    }
}

impl Commands<'_> {
    /// Both buffers must be held by the frame.
    fn copy_regions(&mut self, from: &BufferSlice, to: &BufferSlice, regions: &[CopyRegion]) -> Result<()> {
        let copy_of = |region: &CopyRegion| vk::BufferCopy {
            src_offset: from.offset + region.from,
            dst_offset: to.offset + region.to,
            size: region.bytes,
        };
        let copies: Vec<_> = regions.iter().filter(|region| region.bytes > 0).map(copy_of).collect();
        if !copies.is_empty() {
            // SAFETY: the regions lie in their slices, and do not overlap.
            unsafe {
                self.device.raw().cmd_copy_buffer(self.raw, raw_buffer(from)?, raw_buffer(to)?, &copies)
            };
        }
        Ok(())
    }
}
