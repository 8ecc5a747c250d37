//! The heaps that a device's resources may lie in.

use ash::vk;
use lampgrid_frame::DeviceKind;

/// An integrated GPU may call as little as 256 MiB its own, but reaches the rest of the host's memory about as fast.
pub(super) struct Heaps {
    /// Of the largest that is used.
    pub bytes: u64,
    /// The bits of the memory types that take what the device's own have no room for.
    pub spare_types: u32,
}

impl Heaps {
    pub fn new(memory: &vk::PhysicalDeviceMemoryProperties, kind: DeviceKind) -> Self {
        let heaps = memory.memory_heaps_as_slice();
        let is_shared = kind == DeviceKind::Integrated;
        let is_used =
            |heap: &&vk::MemoryHeap| is_shared || heap.flags.contains(vk::MemoryHeapFlags::DEVICE_LOCAL);
        let types = memory.memory_types_as_slice();
        let is_own = |it: &&vk::MemoryType| it.property_flags.contains(vk::MemoryPropertyFlags::DEVICE_LOCAL);
        // The allocator takes the first such type, and tries no other.
        let own_heap = types.iter().find(is_own).map(|it| it.heap_index);
        let spare = types.iter().zip(0..).filter(|(it, _)| is_shared && Some(it.heap_index) != own_heap);
        Self {
            bytes: heaps.iter().filter(is_used).map(|heap| heap.size).max().unwrap_or(0),
            spare_types: spare.fold(0, |bits, (_, index): (_, u32)| bits | 1 << index),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_integrated_gpu_spills_into_the_hosts_heap() {
        let own = vk::MemoryHeap { size: 256 << 20, flags: vk::MemoryHeapFlags::DEVICE_LOCAL };
        let hosts = vk::MemoryHeap { size: 4 << 30, flags: vk::MemoryHeapFlags::empty() };
        let local = vk::MemoryType { property_flags: vk::MemoryPropertyFlags::DEVICE_LOCAL, heap_index: 0 };
        let visible = vk::MemoryType { property_flags: vk::MemoryPropertyFlags::HOST_VISIBLE, heap_index: 1 };
        let memory = vk::PhysicalDeviceMemoryProperties::default()
            .memory_heaps(&[own, hosts])
            .memory_types(&[local, visible, local]);
        let of = |kind| {
            let heaps = Heaps::new(&memory, kind);
            (heaps.bytes, heaps.spare_types)
        };
        assert_eq!(of(DeviceKind::Integrated), (hosts.size, 0b010));
        assert_eq!(of(DeviceKind::Discrete), (own.size, 0));
    }
}
