//! Lists and opens the devices of the backends that were built in.

use crate::{Backend, BackendChoice, DeviceChoice, DeviceInfo, DeviceKind, Opened, RenderError, Settings};

/// A backend that has been started.
pub(crate) struct Started {
    pub kind: BackendChoice,
    pub backend: Box<dyn Backend>,
    pub is_software: bool,
}

/// The devices of [`BackendChoice::Vulkan`] or [`BackendChoice::Wgpu`], usable or not, in the order that
/// [`DeviceChoice::numbered`] counts them. Other backends have none to choose from.
pub fn devices(backend: BackendChoice) -> Result<Vec<DeviceInfo>, RenderError> {
    match backend {
        BackendChoice::Vulkan => vulkan::devices(),
        BackendChoice::Wgpu => wgpu::devices(),
        _ => Ok(Vec::new()),
    }
}

pub(crate) fn start(
    backend: BackendChoice,
    device: &DeviceChoice,
    settings: &Settings,
) -> Result<Opened<Started>, RenderError> {
    match backend {
        BackendChoice::Cpu if device.allows_any() => Ok(Opened { value: cpu(), passed_over: Vec::new() }),
        BackendChoice::Cpu => Err(RenderError::Invalid("the CPU backend has no devices to choose from")),
        BackendChoice::Vulkan => vulkan::start(device),
        BackendChoice::Wgpu => wgpu::start(device),
        BackendChoice::Other => Err(RenderError::Invalid("one's own backend is given to `with_backend`")),
        BackendChoice::Auto => start_any(device, settings),
    }
}

fn cpu() -> Started {
    Started { kind: BackendChoice::Cpu, backend: Box::new(lampgrid_cpu::Cpu::new()), is_software: true }
}

/// wgpu may reach hardware that has no Vulkan 1.3, so it is asked before software is taken.
fn start_any(device: &DeviceChoice, settings: &Settings) -> Result<Opened<Started>, RenderError> {
    let mut passed_over = Vec::new();
    let mut software = None;
    for start in [vulkan::start, wgpu::start] {
        match start(device) {
            Ok(opened) => {
                passed_over.extend(opened.passed_over);
                if !opened.value.is_software || !device.allows_any() {
                    return Ok(Opened { value: opened.value, passed_over });
                }
                software.get_or_insert(opened.value);
            }
            Err(error @ (RenderError::NoDevice(_) | RenderError::NoAdapter(_))) if device.allows_any() => {
                passed_over.push(error.to_string());
            }
            // Its number or name means one of Vulkan's devices, wherever there are any.
            Err(error @ RenderError::NoDevice(_)) if vulkan::devices().is_ok_and(|all| !all.is_empty()) => {
                return Err(error);
            }
            Err(error @ RenderError::NoDevice(_)) => passed_over.push(error.to_string()),
            Err(error) => return Err(error),
        }
        if software.is_some() && !wgpu_may_find_hardware() {
            break;
        }
    }
    if let Some(slower) = software.take_if(|_| cpu_beats_software_devices(settings)) {
        let name = slower.backend.device_name();
        passed_over.push(format!("{name} is passed over: it is software, and the CPU backend is faster"));
    }
    Ok(Opened { value: software.unwrap_or_else(cpu), passed_over })
}

/// Whether the CPU backend can draw with these settings, and faster than a GPU that is software.
fn cpu_beats_software_devices(settings: &Settings) -> bool {
    use crate::{Assign, Shadows, Surfaces};
    matches!(settings.shadows, Shadows::Auto | Shadows::Rays | Shadows::Off)
        && settings.surfaces != Surfaces::Raster
        && settings.assign == Assign::Grid
        && settings.live_bounce.is_none()
}

/// On Linux wgpu has only Vulkan's devices, and asking it makes Mesa complain where there is no display.
fn wgpu_may_find_hardware() -> bool {
    let is_all_software = |all: Vec<DeviceInfo>| all.iter().all(|it| it.kind == DeviceKind::Software);
    !(cfg!(target_os = "linux") && vulkan::devices().is_ok_and(is_all_software))
}

#[cfg(feature = "vulkan")]
mod vulkan {
    pub use lampgrid_vulkan::devices;

    use super::{BackendChoice, DeviceChoice, Opened, RenderError, Started};

    pub fn start(device: &DeviceChoice) -> Result<Opened<Started>, RenderError> {
        Ok(lampgrid_vulkan::Headless::open(device)?.map(|backend| {
            let is_software = backend.device().is_software();
            Started { kind: BackendChoice::Vulkan, backend: Box::new(backend), is_software }
        }))
    }
}

#[cfg(feature = "wgpu")]
mod wgpu {
    pub use lampgrid_wgpu::devices;
    use lampgrid_wgpu::wgpu::DeviceType;

    use super::{BackendChoice, DeviceChoice, Opened, RenderError, Started};

    pub fn start(device: &DeviceChoice) -> Result<Opened<Started>, RenderError> {
        Ok(lampgrid_wgpu::Headless::open(device)?.map(|backend| {
            let is_software = backend.device().adapter_info().device_type == DeviceType::Cpu;
            Started { kind: BackendChoice::Wgpu, backend: Box::new(backend), is_software }
        }))
    }
}

/// Stands in for the module of a backend that was left out, and fails with `RenderError::$error`.
macro_rules! absent {
    ($feature:literal, $module:ident, $error:ident) => {
        #[cfg(not(feature = $feature))]
        mod $module {
            use super::{DeviceChoice, DeviceInfo, Opened, RenderError, Started};

            const REASON: &str = concat!("lampgrid was built without its `", $feature, "` feature");

            pub fn devices() -> Result<Vec<DeviceInfo>, RenderError> {
                Err(RenderError::$error(REASON.to_owned()))
            }

            pub fn start(_: &DeviceChoice) -> Result<Opened<Started>, RenderError> {
                Err(RenderError::$error(REASON.to_owned()))
            }
        }
    };
}

absent!("vulkan", vulkan, NoDevice);
absent!("wgpu", wgpu, NoAdapter);
