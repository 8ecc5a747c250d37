//! The thin layer that owns Vulkan's handles, barriers and destruction. The passes are in `lampgrid-gpu`.
//!
//! Every resource holds its device alive, and every frame holds the resources that it uses alive
//! until the device has finished it. So dropping a resource is always sound.
#![allow(unsafe_code)]

mod buffer;
mod commands;
mod descriptors;
mod device;
mod draw;
mod encoder;
mod features;
mod hazards;
mod heaps;
mod image;
mod in_flight;
mod instance;
mod open;
mod pipeline;
mod queue;
mod sampler;
mod spirv;
mod staging;
mod structure;
#[cfg(feature = "window")]
mod surface;
mod survey;
#[cfg(feature = "window")]
mod swapchain;
#[cfg(feature = "window")]
pub(crate) mod window;

use std::ffi::CStr;

use ash::vk;
use lampgrid_frame::RenderError;
pub(crate) use lampgrid_gpu::encoder::Result;
use lampgrid_gpu::encoder::{BufferSlice, Handle};

pub(crate) use self::commands::{Commands, Lasting, MaskWriter};
pub use self::device::{Device, DeviceDesc};
pub use self::features::Features;
pub(crate) use self::in_flight::InFlight;
pub(crate) use self::queue::Queue;
pub use self::survey::devices;

/// The object behind a handle that this backend has made.
fn own<T: 'static>(handle: &Handle) -> Result<&T> {
    handle.downcast_ref().ok_or(RenderError::Invalid("a resource belongs to another backend"))
}

/// The handle of an engine's buffer is the `vk::Buffer` itself.
fn raw_buffer(slice: &BufferSlice) -> Result<vk::Buffer> {
    match slice.handle.downcast_ref() {
        Some(&of_engine) => Ok(of_engine),
        None => Ok(own::<buffer::Buffer>(&slice.handle)?.raw),
    }
}

pub(crate) fn buffer_info(slice: &BufferSlice) -> Result<vk::DescriptorBufferInfo> {
    Ok(vk::DescriptorBufferInfo { buffer: raw_buffer(slice)?, offset: slice.offset, range: slice.bytes })
}

fn is_listed(extensions: &[vk::ExtensionProperties], name: &CStr) -> bool {
    extensions.iter().any(|it| it.extension_name_as_c_str() == Ok(name))
}

/// # Safety
///
/// `device` must be the instance's.
unsafe fn has_extension(instance: &ash::Instance, device: vk::PhysicalDevice, name: &CStr) -> bool {
    // SAFETY: the caller's promise.
    unsafe { instance.enumerate_device_extension_properties(device) }.is_ok_and(|all| is_listed(&all, name))
}

fn no_device(cause: impl ToString) -> RenderError {
    RenderError::NoDevice(cause.to_string())
}

fn failure(result: vk::Result) -> RenderError {
    match result {
        vk::Result::ERROR_DEVICE_LOST | vk::Result::TIMEOUT => RenderError::DeviceLost,
        vk::Result::ERROR_OUT_OF_DEVICE_MEMORY | vk::Result::ERROR_OUT_OF_HOST_MEMORY => {
            RenderError::OutOfMemory
        }
        other => RenderError::Driver(other.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_device_and_exhausted_memory_are_told_apart_from_other_failures() {
        assert!(matches!(failure(vk::Result::ERROR_DEVICE_LOST), RenderError::DeviceLost));
        assert!(matches!(failure(vk::Result::TIMEOUT), RenderError::DeviceLost));
        assert!(matches!(failure(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY), RenderError::OutOfMemory));
        assert!(matches!(failure(vk::Result::ERROR_UNKNOWN), RenderError::Driver(_)));
    }
}
