use std::fmt;

use lampgrid_cpu::Cpu;

use crate::{Backend, Image, Picture, RenderError, Scene, Settings, Stats, View};

/// Which backend a [`Renderer`] is to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackendChoice {
    /// The best Vulkan device. The CPU backend steps in if there is none, or if the device is
    /// itself software and would be the slower.
    #[default]
    Auto,
    /// The best Vulkan device, or else an error.
    Vulkan,
    /// Threads on the CPU.
    Cpu,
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
        let vulkan = match choice {
            BackendChoice::Cpu => None,
            BackendChoice::Vulkan => Some(open_vulkan()?.backend),
            BackendChoice::Auto => match open_vulkan() {
                Ok(device) if device.is_software && cpu_beats_software_vulkan(settings) => None,
                Ok(device) => Some(device.backend),
                Err(RenderError::NoDevice(_)) => None,
                Err(error) => return Err(error),
            },
        };
        Ok(match vulkan {
            Some(backend) => Self { backend, kind: BackendChoice::Vulkan, stats: Stats::default() },
            None => Self { backend: Box::new(Cpu::new()), kind: BackendChoice::Cpu, stats: Stats::default() },
        })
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

/// Whether the CPU backend can draw with these settings, and faster than a software Vulkan device.
fn cpu_beats_software_vulkan(settings: &Settings) -> bool {
    use crate::{Assign, Shadows, Surfaces};
    matches!(settings.shadows, Shadows::Auto | Shadows::Rays | Shadows::Off)
        && settings.surfaces != Surfaces::Raster
        && settings.assign == Assign::Grid
}

struct Device {
    backend: Box<dyn Backend>,
    is_software: bool,
}

#[cfg(feature = "vulkan")]
fn open_vulkan() -> Result<Device, RenderError> {
    let backend = lampgrid_vulkan::Headless::new()?;
    Ok(Device { is_software: backend.device().is_software(), backend: Box::new(backend) })
}

#[cfg(not(feature = "vulkan"))]
fn open_vulkan() -> Result<Device, RenderError> {
    Err(RenderError::NoDevice("lampgrid was built without its `vulkan` feature".to_owned()))
}
