//! The thin layer that owns Vulkan's handles, barriers and destruction. The passes above it are safe Rust.
//!
//! Every resource holds its device alive, and every frame holds the resources that it uses alive
//! until the device has finished it. So dropping a resource is always sound.
#![allow(unsafe_code)]

mod buffer;
mod commands;
mod device;
mod draw;
mod features;
mod image;
mod in_flight;
mod open;
mod pipeline;
mod queue;
mod structure;
#[cfg(feature = "window")]
mod swapchain;
mod transfer;
#[cfg(feature = "window")]
pub(crate) mod window;

use buffer::{Buffer, TexelView};
pub(crate) use commands::{Binding, Commands, Groups, Resources};
pub use device::{Device, DeviceDesc};
pub(crate) use draw::{Count, Draw, Input, Target};
pub use features::Features;
use image::Image;
pub(crate) use image::ImageKind;
pub(crate) use in_flight::{InFlight, Staged};
pub(crate) use pipeline::{Shader, Texels};
pub(crate) use queue::Queue;
pub(crate) use structure::Structure;

use ash::vk;
use lampgrid_frame::RenderError;

pub(crate) type Result<T> = std::result::Result<T, RenderError>;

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
