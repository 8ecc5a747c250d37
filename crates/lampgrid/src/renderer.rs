use std::fmt;

use glam::Vec3;
use lampgrid_cpu::Cpu;

use crate::{Backend, Image, Picture, Receiver, RenderError, Scene, Settings, Stats, View};

/// Which backend a [`Renderer`] is to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackendChoice {
    /// The best Vulkan device, or else wgpu's. The CPU backend steps in if neither has one, or if the
    /// device is itself software and would be the slower.
    #[default]
    Auto,
    /// The best Vulkan device, or else an error.
    Vulkan,
    /// Threads on the CPU.
    Cpu,
    /// wgpu's best adapter, or else an error.
    Wgpu,
    /// The caller's own, which only [`Renderer::with_backend`] can take.
    Other,
}

/// Draws scenes. It keeps what it made from one frame's scene, so the next frame costs only its edits.
pub struct Renderer {
    backend: Box<dyn Backend>,
    kind: BackendChoice,
    stats: Stats,
}

impl Renderer {
    /// Starts a backend. `settings` are what it will mostly draw with, which guides
    /// [`BackendChoice::Auto`]; each frame may have others.
    pub fn new(choice: BackendChoice, settings: &Settings) -> Result<Self, RenderError> {
        let cpu = || Self::of(BackendChoice::Cpu, Box::new(Cpu::new()));
        match choice {
            BackendChoice::Cpu => Ok(cpu()),
            BackendChoice::Vulkan => Ok(open_vulkan()?.renderer),
            BackendChoice::Wgpu => Ok(open_wgpu()?.renderer),
            BackendChoice::Other => Err(RenderError::Invalid("one's own backend is given to `with_backend`")),
            BackendChoice::Auto => match open_any_device()? {
                Some(device) if device.is_software && cpu_beats_software_devices(settings) => Ok(cpu()),
                Some(device) => Ok(device.renderer),
                None => Ok(cpu()),
            },
        }
    }

    /// Draws with the caller's own backend, such as one on an engine's device.
    pub fn with_backend(backend: impl Backend + 'static) -> Self {
        Self::of(BackendChoice::Other, Box::new(backend))
    }

    fn of(kind: BackendChoice, backend: Box<dyn Backend>) -> Self {
        Self { backend, kind, stats: Stats::default() }
    }

    /// The backend in use, which is never [`BackendChoice::Auto`].
    pub fn backend(&self) -> BackendChoice {
        self.kind
    }

    /// The device's name.
    pub fn device_name(&self) -> &str {
        self.backend.device_name()
    }

    /// Draws a view of any size, chunk by chunk, and reads back its linear light.
    pub fn render(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Image, RenderError> {
        if view.chunk().is_ok() {
            self.draw(scene, view, settings)?;
            return self.image();
        }
        let mut image = Image::blank(view.region())?;
        for chunk in view.chunks() {
            self.draw(scene, &chunk, settings)?;
            image.paste(&self.image()?);
        }
        Ok(image)
    }

    /// Draws a view of one [chunk](View::chunks), and returns once its picture is finished on the device.
    pub fn draw(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Stats, RenderError> {
        self.stats = self.backend.draw(scene, view, settings)?;
        Ok(self.stats.clone())
    }

    /// What the last frame, or the last chunk of one, did.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Shades the last frame again from its own mask, with another [`Settings::show`]. All else must
    /// be as it was.
    pub fn reshade(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Stats, RenderError> {
        self.backend.reshade(scene, view, settings)
    }

    /// The shadowed lux that arrives at each receiver. See [`Backend::light_at`].
    pub fn light_at(
        &mut self,
        scene: &Scene,
        receivers: &[Receiver],
        settings: &Settings,
    ) -> Result<Vec<Vec3>, RenderError> {
        self.backend.light_at(scene, receivers, settings)
    }

    /// The last frame's linear light.
    pub fn image(&mut self) -> Result<Image, RenderError> {
        self.backend.image()
    }

    /// The last frame's tone-mapped picture.
    pub fn picture(&mut self) -> Result<Picture, RenderError> {
        self.backend.picture()
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Renderer").field(&self.kind).field(&self.device_name()).finish()
    }
}

/// Whether the CPU backend can draw with these settings, and faster than a GPU that is software.
fn cpu_beats_software_devices(settings: &Settings) -> bool {
    use crate::{Assign, Shadows, Surfaces};
    matches!(settings.shadows, Shadows::Auto | Shadows::Rays | Shadows::Off)
        && settings.surfaces != Surfaces::Raster
        && settings.assign == Assign::Grid
}

struct Device {
    renderer: Renderer,
    is_software: bool,
}

/// wgpu may reach hardware that has no Vulkan 1.3, so it is asked before software is taken.
fn open_any_device() -> Result<Option<Device>, RenderError> {
    let mut software = None;
    for open in [open_vulkan, open_wgpu] {
        match open() {
            Ok(device) if device.is_software && !wgpu_may_find_hardware() => return Ok(Some(device)),
            Ok(device) if device.is_software => software = software.or(Some(device)),
            Ok(device) => return Ok(Some(device)),
            Err(RenderError::NoDevice(_) | RenderError::NoAdapter(_) | RenderError::Lacks { .. }) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(software)
}

/// On Linux wgpu has only Vulkan's devices, and asking it makes Mesa complain where there is no display.
fn wgpu_may_find_hardware() -> bool {
    #[cfg(all(feature = "vulkan", target_os = "linux"))]
    if let Ok(devices) = lampgrid_vulkan::devices() {
        return devices.iter().any(|device| device.kind != lampgrid_vulkan::ash::vk::PhysicalDeviceType::CPU);
    }
    true
}

#[cfg(feature = "wgpu")]
fn open_wgpu() -> Result<Device, RenderError> {
    let backend = lampgrid_wgpu::Headless::new()?;
    let is_software = backend.device().adapter_info().device_type == lampgrid_wgpu::wgpu::DeviceType::Cpu;
    Ok(Device { renderer: Renderer::of(BackendChoice::Wgpu, Box::new(backend)), is_software })
}

#[cfg(not(feature = "wgpu"))]
fn open_wgpu() -> Result<Device, RenderError> {
    Err(RenderError::NoAdapter("lampgrid was built without its `wgpu` feature".to_owned()))
}

#[cfg(feature = "vulkan")]
fn open_vulkan() -> Result<Device, RenderError> {
    let backend = lampgrid_vulkan::Headless::new()?;
    let is_software = backend.device().is_software();
    Ok(Device { renderer: Renderer::of(BackendChoice::Vulkan, Box::new(backend)), is_software })
}

#[cfg(not(feature = "vulkan"))]
fn open_vulkan() -> Result<Device, RenderError> {
    Err(RenderError::NoDevice("lampgrid was built without its `vulkan` feature".to_owned()))
}
