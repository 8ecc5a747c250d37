//! Recording into the caller's own Vulkan command buffer.

mod device;
mod gbuffer;
mod lighting;
mod occlusion;
mod outputs;
mod stages;

use lampgrid_vulkan::ash::vk::Handle;

use crate::status::{LampgridStatus, Result};

/// One of Vulkan's handles, of which only this much can be checked.
fn not_null<H: Handle + Copy>(handle: H, name: &str) -> Result<H> {
    if handle.is_null() {
        return Err(LampgridStatus::BadHandle.because(format_args!("`{name}` is null")));
    }
    Ok(handle)
}
