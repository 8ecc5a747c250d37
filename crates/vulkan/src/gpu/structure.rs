//! Acceleration structures for ray queries.

use std::mem::offset_of;
use std::sync::Arc;

use ash::vk;
use lampgrid_gpu::encoder::{AccelerationStructure, BufferSlice, Handle, Motion};
use lampgrid_trace::Triangle;

use super::buffer::Buffer;
use super::commands::Commands;
use super::{Device, Result, failure, own, raw_buffer};

/// The most that a device may ask of the address of scratch memory.
const SCRATCH_ALIGNMENT: u64 = 256;
const CORNER_STRIDE: usize = offset_of!(Triangle, b);
const _: () =
    assert!(offset_of!(Triangle, c) == 2 * CORNER_STRIDE && size_of::<Triangle>() == 3 * CORNER_STRIDE);

pub(super) struct Structure {
    pub raw: vk::AccelerationStructureKHR,
    update_scratch_bytes: u64,
    _buffer: Buffer,
    /// The structures that it names.
    _parts: Option<Handle>,
    device: Device,
}

impl Drop for Structure {
    fn drop(&mut self) {
        // SAFETY: a frame that uses the structure holds it until the device has finished.
        unsafe { self.device.0.structures.destroy_acceleration_structure(self.raw, None) };
    }
}

fn flags_for(motion: Motion) -> vk::BuildAccelerationStructureFlagsKHR {
    type Flags = vk::BuildAccelerationStructureFlagsKHR;
    match motion {
        Motion::Rigid => Flags::PREFER_FAST_TRACE,
        Motion::Deforming => Flags::PREFER_FAST_TRACE | Flags::ALLOW_UPDATE,
    }
}

impl Commands<'_> {
    fn address(&self, buffer: vk::Buffer) -> u64 {
        let info = vk::BufferDeviceAddressInfo::default().buffer(buffer);
        // SAFETY: on a device with ray queries, every buffer is made to have an address.
        unsafe { self.device.raw().get_buffer_device_address(&info) }
    }

    fn input(&mut self, slice: &BufferSlice) -> Result<vk::DeviceOrHostAddressConstKHR> {
        self.frame.hold(slice.handle.clone());
        Ok(vk::DeviceOrHostAddressConstKHR {
            device_address: self.address(raw_buffer(slice)?) + slice.offset,
        })
    }

    /// The address of so many bytes.
    fn scratch(&mut self, bytes: u64) -> Result<u64> {
        let bytes = bytes + SCRATCH_ALIGNMENT;
        let scratch = match self.lasting.scratch.take().filter(|kept| kept.size >= bytes) {
            Some(kept) => kept,
            None => Arc::new(Buffer::on_device(self.device, bytes)?),
        };
        let device_address = self.address(scratch.raw).next_multiple_of(SCRATCH_ALIGNMENT);
        self.frame.hold(scratch.clone());
        self.lasting.scratch = Some(scratch);
        Ok(device_address)
    }

    /// With their count.
    fn geometry_of(
        &mut self,
        slice: &BufferSlice,
    ) -> Result<(vk::AccelerationStructureGeometryKHR<'static>, u32)> {
        let count = (slice.bytes / size_of::<Triangle>() as u64) as u32;
        let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
            .vertex_format(vk::Format::R32G32B32_SFLOAT)
            .vertex_data(self.input(slice)?)
            .vertex_stride(CORNER_STRIDE as u64)
            .max_vertex(3 * count - 1)
            .index_type(vk::IndexType::NONE_KHR);
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::TRIANGLES)
            .flags(vk::GeometryFlagsKHR::NO_DUPLICATE_ANY_HIT_INVOCATION)
            .geometry(vk::AccelerationStructureGeometryDataKHR { triangles });
        Ok((geometry, count))
    }

    pub(super) fn structure_of_triangles(
        &mut self,
        slice: &BufferSlice,
        motion: Motion,
    ) -> Result<AccelerationStructure> {
        let (geometry, count) = self.geometry_of(slice)?;
        self.build(vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL, motion, geometry, count, None)
    }

    /// In one command, in which each has scratch memory of its own.
    pub(super) fn update_structures(&mut self, batch: &[(AccelerationStructure, BufferSlice)]) -> Result<()> {
        let mut updates = Vec::with_capacity(batch.len());
        let mut scratch_bytes = 0;
        for (structure, triangles) in batch {
            self.frame.hold(structure.handle.clone());
            let structure: &Structure = own(&structure.handle)?;
            let (geometry, count) = self.geometry_of(triangles)?;
            let range = vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count);
            updates.push((structure.raw, [geometry], [range], scratch_bytes));
            scratch_bytes += structure.update_scratch_bytes.next_multiple_of(SCRATCH_ALIGNMENT);
        }
        let scratch = self.scratch(scratch_bytes)?;
        let infos: Vec<_> = updates
            .iter()
            .map(|(raw, geometries, _, offset)| {
                vk::AccelerationStructureBuildGeometryInfoKHR::default()
                    .ty(vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL)
                    .flags(flags_for(Motion::Deforming))
                    .mode(vk::BuildAccelerationStructureModeKHR::UPDATE)
                    .src_acceleration_structure(*raw)
                    .dst_acceleration_structure(*raw)
                    .geometries(geometries)
                    .scratch_data(vk::DeviceOrHostAddressKHR { device_address: scratch + offset })
            })
            .collect();
        let ranges: Vec<&[_]> = updates.iter().map(|(_, _, ranges, _)| &ranges[..]).collect();
        self.barrier();
        // SAFETY: each was built with these flags from as many triangles, and the frame holds all that is named.
        unsafe { self.device.0.structures.cmd_build_acceleration_structures(self.raw, &infos, &ranges) };
        self.barrier();
        Ok(())
    }

    pub(super) fn structure_of_instances(
        &mut self,
        slice: &BufferSlice,
        count: u32,
        meshes: Handle,
    ) -> Result<AccelerationStructure> {
        let instances = vk::AccelerationStructureGeometryInstancesDataKHR::default().data(self.input(slice)?);
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::INSTANCES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { instances });
        self.build(vk::AccelerationStructureTypeKHR::TOP_LEVEL, Motion::Rigid, geometry, count, Some(meshes))
    }

    fn build(
        &mut self,
        level: vk::AccelerationStructureTypeKHR,
        motion: Motion,
        geometry: vk::AccelerationStructureGeometryKHR,
        count: u32,
        parts: Option<Handle>,
    ) -> Result<AccelerationStructure> {
        let structures = &self.device.0.structures;
        let geometries = [geometry];
        let info = vk::AccelerationStructureBuildGeometryInfoKHR::default()
            .ty(level)
            .flags(flags_for(motion))
            .geometries(&geometries);
        let on_device = vk::AccelerationStructureBuildTypeKHR::DEVICE;
        let mut sizes = vk::AccelerationStructureBuildSizesInfoKHR::default();
        // SAFETY: `info` has one geometry, and there is one count.
        unsafe { structures.get_acceleration_structure_build_sizes(on_device, &info, &[count], &mut sizes) };
        let scratch = self.scratch(sizes.build_scratch_size)?;
        let buffer = Buffer::on_device(self.device, sizes.acceleration_structure_size)?;
        // Lavapipe 26 crashes in a structure that is built over old data.
        // SAFETY: the command buffer is recording, and the frame will hold the buffer.
        unsafe { self.device.raw().cmd_fill_buffer(self.raw, buffer.raw, 0, vk::WHOLE_SIZE, 0) };
        self.barrier();
        let create =
            vk::AccelerationStructureCreateInfoKHR::default().ty(level).buffer(buffer.raw).size(buffer.size);
        // SAFETY: the buffers have the sizes that the device asked for, and the frame holds them.
        let (raw, address) = unsafe {
            let raw = structures.create_acceleration_structure(&create, None).map_err(failure)?;
            let info = info
                .dst_acceleration_structure(raw)
                .scratch_data(vk::DeviceOrHostAddressKHR { device_address: scratch });
            let range = vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count);
            structures.cmd_build_acceleration_structures(self.raw, &[info], &[&[range]]);
            let asked = vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(raw);
            (raw, structures.get_acceleration_structure_device_address(&asked))
        };
        let handle: Handle = Arc::new(Structure {
            raw,
            update_scratch_bytes: sizes.update_scratch_size,
            _buffer: buffer,
            _parts: parts,
            device: self.device.clone(),
        });
        self.frame.hold(handle.clone());
        self.barrier();
        Ok(AccelerationStructure { handle, address })
    }
}
