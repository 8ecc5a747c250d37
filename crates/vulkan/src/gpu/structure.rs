//! Acceleration structures for ray queries.

use std::ops::Range;
use std::sync::Arc;

use ash::vk;

use super::{Binding, Buffer, Commands, Device, Result, failure};

/// The most that a device may ask of the address of scratch memory.
const SCRATCH_ALIGNMENT: u64 = 256;

pub(crate) struct Structure {
    raw: vk::AccelerationStructureKHR,
    pub address: u64,
    _buffer: Buffer,
    /// The structures that it names.
    _parts: Arc<[Option<Arc<Structure>>]>,
    device: Device,
}

impl Drop for Structure {
    fn drop(&mut self) {
        // SAFETY: a frame that uses the structure holds it until the device has finished.
        unsafe { self.device.0.structures.destroy_acceleration_structure(self.raw, None) };
    }
}

impl Commands<'_> {
    fn address(&self, name: &str) -> Result<u64> {
        let info = vk::BufferDeviceAddressInfo::default().buffer(self.range(name)?.buffer);
        // SAFETY: on a device with ray queries, every buffer is made to have an address.
        Ok(unsafe { self.device.raw().get_buffer_device_address(&info) })
    }

    /// A structure over a run of `triangles`, whose corners are 16 bytes apart.
    pub fn structure_of_triangles(&mut self, run: Range<u32>) -> Result<Arc<Structure>> {
        let device_address = self.address("triangles")? + 48 * u64::from(run.start);
        let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
            .vertex_format(vk::Format::R32G32B32_SFLOAT)
            .vertex_data(vk::DeviceOrHostAddressConstKHR { device_address })
            .vertex_stride(16)
            .max_vertex(3 * run.len() as u32 - 1)
            .index_type(vk::IndexType::NONE_KHR);
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::TRIANGLES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { triangles });
        self.build(vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL, geometry, run.len() as u32, Arc::new([]))
    }

    /// A structure over the first `count` of `query_instances`, which name only `meshes`.
    pub fn structure_of_instances(
        &mut self,
        count: u32,
        meshes: Arc<[Option<Arc<Structure>>]>,
    ) -> Result<Arc<Structure>> {
        let data = vk::DeviceOrHostAddressConstKHR { device_address: self.address("query_instances")? };
        let instances = vk::AccelerationStructureGeometryInstancesDataKHR::default().data(data);
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::INSTANCES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { instances });
        self.build(vk::AccelerationStructureTypeKHR::TOP_LEVEL, geometry, count, meshes)
    }

    /// Lets the next dispatch see a structure as `name`.
    pub fn with_structure(&mut self, name: &'static str, structure: &Arc<Structure>) -> &mut Self {
        self.frame.held.push(structure.clone());
        self.lend(name, Binding::Structure(structure.raw))
    }

    fn build(
        &mut self,
        level: vk::AccelerationStructureTypeKHR,
        geometry: vk::AccelerationStructureGeometryKHR,
        count: u32,
        parts: Arc<[Option<Arc<Structure>>]>,
    ) -> Result<Arc<Structure>> {
        let (structures, geometries) = (&self.device.0.structures, [geometry]);
        let info = vk::AccelerationStructureBuildGeometryInfoKHR::default()
            .ty(level)
            .flags(vk::BuildAccelerationStructureFlagsKHR::PREFER_FAST_TRACE)
            .geometries(&geometries);
        let (on_device, mut sizes) = (vk::AccelerationStructureBuildTypeKHR::DEVICE, Default::default());
        // SAFETY: `info` has one geometry, and there is one count.
        unsafe { structures.get_acceleration_structure_build_sizes(on_device, &info, &[count], &mut sizes) };
        let held = self.range("scratch").map_or(0, |scratch| scratch.range);
        self.buffer("scratch", held.max(sizes.build_scratch_size + SCRATCH_ALIGNMENT))?;
        let device_address = self.address("scratch")?.next_multiple_of(SCRATCH_ALIGNMENT);
        let buffer = Buffer::on_device(self.device, sizes.acceleration_structure_size)?;
        // Lavapipe 26 crashes in a structure that is built over old data.
        // SAFETY: the command buffer is recording, and the frame will hold the buffer.
        unsafe { self.device.raw().cmd_fill_buffer(self.raw, buffer.raw, 0, vk::WHOLE_SIZE, 0) };
        self.barrier();
        let create =
            vk::AccelerationStructureCreateInfoKHR::default().ty(level).buffer(buffer.raw).size(buffer.size);
        // SAFETY: the buffers have the sizes that the device asked for, and the frame holds them.
        let structure = unsafe {
            let raw = structures.create_acceleration_structure(&create, None).map_err(failure)?;
            let info = info
                .dst_acceleration_structure(raw)
                .scratch_data(vk::DeviceOrHostAddressKHR { device_address });
            let range = vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count);
            structures.cmd_build_acceleration_structures(self.raw, &[info], &[&[range]]);
            let asked = vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(raw);
            let address = structures.get_acceleration_structure_device_address(&asked);
            Arc::new(Structure { raw, address, _buffer: buffer, _parts: parts, device: self.device.clone() })
        };
        self.frame.held.push(structure.clone());
        self.barrier();
        Ok(structure)
    }
}
