//! Moves data to, from and within the device.

use std::ops::Range;

use ash::vk;
use bytemuck::Pod;
use lampgrid_frame::Region;
use lampgrid_trace::Store;

use super::{Binding, Commands, Groups, Result, Staged};
use crate::shaders::SCATTER;

fn color_layer(layer: u32) -> vk::ImageSubresourceLayers {
    vk::ImageSubresourceLayers::default()
        .aspect_mask(vk::ImageAspectFlags::COLOR)
        .base_array_layer(layer)
        .layer_count(1)
}

impl Commands<'_> {
    /// Makes sure of each buffer, and fills it with a word.
    pub fn fill(&mut self, buffers: &[(&'static str, u64, u32)]) -> Result<()> {
        for &(name, bytes, word) in buffers {
            self.buffer(name, bytes)?;
            let range = self.range(name)?;
            // SAFETY: the range lies in the buffer.
            unsafe { self.device.raw().cmd_fill_buffer(self.raw, range.buffer, 0, range.range & !3, word) };
        }
        self.barrier();
        Ok(())
    }

    /// Writes a few words at `offset`, through the command buffer itself.
    pub fn write(&mut self, name: &'static str, offset: u64, value: &impl Pod) -> Result<()> {
        self.buffer(name, offset + size_of_val(value) as u64)?;
        // SAFETY: the buffer is long enough, and no value here is near the limit of 64 KiB.
        unsafe {
            self.device.raw().cmd_update_buffer(
                self.raw,
                self.range(name)?.buffer,
                offset,
                bytemuck::bytes_of(value),
            )
        };
        self.barrier();
        Ok(())
    }

    /// Replaces a buffer's contents.
    pub fn upload<T: Pod>(&mut self, name: &'static str, items: &[T]) -> Result<()> {
        self.buffer(name, size_of_val(items) as u64)?;
        self.copy_runs(name, items, std::slice::from_ref(&(0..items.len() as u32)))
    }

    /// Brings a buffer up to date with the edits that `store` remembers.
    pub fn mirror<T: Pod>(&mut self, name: &'static str, store: &Store<T>) -> Result<()> {
        let edits = store.edits();
        let edited = edits.items.len() + edits.runs.iter().map(Range::len).sum::<usize>();
        if self.buffer(name, size_of_val(&store[..]) as u64)? || 4 * edited > 3 * store.len() {
            return self.upload(name, store);
        }
        self.copy_runs(name, store, &edits.runs)?;
        self.scatter::<T, T>(name, &edits.items, |index| store[index as usize])
    }

    /// Overwrites the start of some of a buffer's `Item`s.
    pub fn scatter<Item, Start: Pod>(
        &mut self,
        name: &str,
        indices: &[u32],
        value_of: impl Fn(u32) -> Start,
    ) -> Result<()> {
        let most = self.device.buffer_limit() as usize / (4 + size_of::<Start>());
        for indices in indices.chunks(most) {
            let (staged, bytes) = self.frame.stage((indices.len() * (4 + size_of::<Start>())) as u64)?;
            let (head, values) = bytes.split_at_mut(size_of_val(indices));
            head.copy_from_slice(bytemuck::cast_slice(indices));
            for (slot, &index) in values.chunks_exact_mut(size_of::<Start>()).zip(indices) {
                slot.copy_from_slice(bytemuck::bytes_of(&value_of(index)));
            }
            let job = [indices.len(), size_of::<Start>() / 4, size_of::<Item>() / 4].map(|it| it as u32);
            self.lend("source", Binding::Buffer(self.staged_range(staged)));
            let words = Groups::Items(u64::from(job[0]) * u64::from(job[1]));
            self.with("destination", name)?.dispatch(&SCATTER, 0, &job, words)?;
        }
        Ok(())
    }

    fn staged_range(&self, staged: Staged) -> vk::DescriptorBufferInfo {
        vk::DescriptorBufferInfo {
            buffer: self.frame.staging[staged.buffer].raw,
            offset: staged.offset,
            range: staged.size,
        }
    }

    fn copy_runs<T: Pod>(&mut self, name: &str, items: &[T], runs: &[Range<u32>]) -> Result<()> {
        // The regions of one copy must not overlap.
        let mut runs = runs.to_vec();
        runs.sort_unstable_by_key(|run| run.start);
        runs.dedup_by(|next, run| (next.start <= run.end).then(|| run.end = run.end.max(next.end)).is_some());
        let total: usize = runs.iter().map(|run| run.len() * size_of::<T>()).sum();
        if total == 0 {
            return Ok(());
        }
        let (staged, room) = self.frame.stage(total as u64)?;
        let (mut regions, mut at) = (Vec::new(), 0);
        for run in runs {
            let bytes: &[u8] = bytemuck::cast_slice(&items[run.start as usize..run.end as usize]);
            room[at..][..bytes.len()].copy_from_slice(bytes);
            let dst_offset = u64::from(run.start) * size_of::<T>() as u64;
            regions.push(vk::BufferCopy {
                src_offset: staged.offset + at as u64,
                dst_offset,
                size: bytes.len() as u64,
            });
            at += bytes.len();
        }
        // SAFETY: the buffer holds all of `items`, and the regions are disjoint runs of them.
        unsafe {
            self.device.raw().cmd_copy_buffer(
                self.raw,
                self.staged_range(staged).buffer,
                self.range(name)?.buffer,
                &regions,
            )
        };
        self.barrier();
        Ok(())
    }

    /// Writes texels into whole rows of an image, whose layers count as further rows.
    pub fn upload_rows(&mut self, name: &str, first_row: u32, texels: &[[u8; 4]]) -> Result<()> {
        let [width, height, _] = self.find_image(name)?.size;
        let end_row = first_row + texels.len().div_ceil(width as usize) as u32;
        let offset_of = |row: u32| 4 * u64::from(row - first_row) * u64::from(width);
        let (staged, room) = self.frame.stage(offset_of(end_row))?;
        room[..size_of_val(texels)].copy_from_slice(texels.as_flattened());
        let regions = (first_row / height..end_row.div_ceil(height)).map(|layer| {
            let (start, end) = (first_row.max(layer * height), end_row.min((layer + 1) * height));
            vk::BufferImageCopy::default()
                .buffer_offset(staged.offset + offset_of(start))
                .image_subresource(color_layer(layer))
                .image_offset(vk::Offset3D { x: 0, y: (start % height) as i32, z: 0 })
                .image_extent(vk::Extent3D { width, height: end - start, depth: 1 })
        });
        let (source, regions) = (self.staged_range(staged).buffer, regions.collect::<Vec<_>>());
        let (image, layout) = (self.find_image(name)?, vk::ImageLayout::TRANSFER_DST_OPTIMAL);
        self.transition(image, vk::ImageLayout::GENERAL, layout);
        // SAFETY: the caller has made the image large enough for these rows.
        unsafe { self.device.raw().cmd_copy_buffer_to_image(self.raw, source, image.raw, layout, &regions) };
        self.transition(image, layout, vk::ImageLayout::GENERAL);
        self.barrier();
        Ok(())
    }

    /// Copies a region of an image to the start of a buffer that is large enough.
    pub fn copy_to_buffer(&mut self, image: &str, region: Region, buffer: &str) -> Result<()> {
        let copy = vk::BufferImageCopy::default()
            .image_subresource(color_layer(0))
            .image_offset(vk::Offset3D { x: region.x as i32, y: region.y as i32, z: 0 })
            .image_extent(vk::Extent3D { width: region.width, height: region.height, depth: 1 });
        let (image, buffer) = (self.find_image(image)?, self.range(buffer)?.buffer);
        let layout = vk::ImageLayout::TRANSFER_SRC_OPTIMAL;
        self.transition(image, vk::ImageLayout::GENERAL, layout);
        // SAFETY: the caller has sized both.
        unsafe { self.device.raw().cmd_copy_image_to_buffer(self.raw, image.raw, layout, buffer, &[copy]) };
        self.transition(image, layout, vk::ImageLayout::GENERAL);
        self.barrier();
        Ok(())
    }

    /// Copies some `bytes` of a buffer to where the host can read them once the frame is finished.
    pub fn download(&mut self, name: &str, bytes: Range<u64>) -> Result<Staged> {
        let source = self.range(name)?;
        let (staged, _) = self.frame.stage(bytes.end.min(source.range).saturating_sub(bytes.start))?;
        if staged.size == 0 {
            return Ok(staged);
        }
        let copy = vk::BufferCopy { src_offset: bytes.start, dst_offset: staged.offset, size: staged.size };
        // SAFETY: both buffers hold that many bytes.
        unsafe {
            self.device.raw().cmd_copy_buffer(
                self.raw,
                source.buffer,
                self.staged_range(staged).buffer,
                &[copy],
            )
        };
        self.barrier_for(vk::PipelineStageFlags::HOST, vk::AccessFlags::HOST_READ);
        self.barrier();
        Ok(staged)
    }
}
