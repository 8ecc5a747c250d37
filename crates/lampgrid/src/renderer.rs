use std::fmt;

use glam::Vec3;

use crate::{
    Backend, DeviceChoice, Image, Opened, Picture, Receiver, RenderError, Scene, Settings, Stats, View,
    devices,
};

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
    is_software: bool,
    stats: Stats,
}

impl Renderer {
    /// Starts a backend. `settings` are what it will mostly draw with, which guides
    /// [`BackendChoice::Auto`]; each frame may have others.
    pub fn new(choice: BackendChoice, settings: &Settings) -> Result<Self, RenderError> {
        Ok(Self::open(choice, &DeviceChoice::default(), settings)?.value)
    }

    /// Likewise, on one of the backend's [`devices`](crate::devices). With [`BackendChoice::Auto`], a number
    /// or a name means one of Vulkan's, or of wgpu's if Vulkan has none, and the CPU does not step in.
    pub fn open(
        choice: BackendChoice,
        device: &DeviceChoice,
        settings: &Settings,
    ) -> Result<Opened<Self>, RenderError> {
        Ok(devices::start(choice, device, settings)?.map(|started| Self {
            is_software: started.is_software,
            ..Self::of(started.kind, started.backend)
        }))
    }

    /// Draws with the caller's own backend, such as one on an engine's device.
    pub fn with_backend(backend: impl Backend + 'static) -> Self {
        Self::of(BackendChoice::Other, Box::new(backend))
    }

    fn of(kind: BackendChoice, backend: Box<dyn Backend>) -> Self {
        Self { backend, kind, is_software: false, stats: Stats::default() }
    }

    /// The backend in use, which is never [`BackendChoice::Auto`].
    pub fn backend(&self) -> BackendChoice {
        self.kind
    }

    /// Whether it draws on the host's own cores, by the CPU backend or by a device that is software.
    pub fn is_software(&self) -> bool {
        self.is_software
    }

    /// The backend itself, for what takes any.
    pub fn as_backend(&mut self) -> &mut dyn Backend {
        &mut *self.backend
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
