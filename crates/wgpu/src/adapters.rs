//! Lists wgpu's adapters, and opens one.

use lampgrid_frame::{DeviceChoice, DeviceInfo, DeviceKind, Opened, RenderError};

use crate::Headless;
use crate::gpu::{Result, name_of, require_defaults};

/// Says why an adapter cannot show its frames in a window.
pub(crate) type WindowFlaw<'a> = &'a dyn Fn(&wgpu::Adapter) -> Option<&'static str>;

/// Every adapter that wgpu finds, usable or not.
pub fn devices() -> Result<Vec<DeviceInfo>> {
    Ok(adapters(&open_instance()?).iter().map(|adapter| describe(adapter, None)).collect())
}

pub(crate) fn no_adapter(cause: impl ToString) -> RenderError {
    RenderError::NoAdapter(cause.to_string())
}

pub(crate) fn open_instance() -> Result<wgpu::Instance> {
    if wgpu::Instance::enabled_backend_features().is_empty() {
        return Err(no_adapter("wgpu was built without a backend for this system"));
    }
    let mut desc = wgpu::InstanceDescriptor::new_without_display_handle();
    // The passes write only sound indirect calls, which wgpu would check in passes of its own.
    desc.flags = wgpu::InstanceFlags::empty();
    Ok(wgpu::Instance::new(desc.with_env()))
}

pub(crate) fn open_adapter(
    instance: &wgpu::Instance,
    choice: &DeviceChoice,
    window: Option<WindowFlaw>,
) -> Result<Opened<(Headless, wgpu::Adapter)>> {
    let adapters = adapters(instance);
    let devices: Vec<DeviceInfo> = adapters.iter().map(|adapter| describe(adapter, window)).collect();
    let open = |index: usize| Ok((Headless::on_adapter(&adapters[index])?, adapters[index].clone()));
    choice.open(&devices, open).map_err(no_adapter)
}

fn adapters(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()))
}

fn describe(adapter: &wgpu::Adapter, window: Option<WindowFlaw>) -> DeviceInfo {
    let info = adapter.get_info();
    let kind = match info.device_type {
        wgpu::DeviceType::DiscreteGpu => DeviceKind::Discrete,
        wgpu::DeviceType::IntegratedGpu => DeviceKind::Integrated,
        wgpu::DeviceType::Cpu => DeviceKind::Software,
        wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => DeviceKind::Other,
    };
    let lack = require_defaults(&adapter.limits()).err().map(|error| error.to_string());
    let flaw = lack.or_else(|| window.and_then(|flaw_of| flaw_of(adapter)).map(str::to_owned));
    DeviceInfo::new(name_of(&info), kind, flaw)
}
