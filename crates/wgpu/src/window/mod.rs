//! Shows frames in a window, under an `egui` interface. The picture never leaves the device.

mod painter;

use lampgrid_frame::{DeviceChoice, Opened, RenderError};
use wgpu::CurrentSurfaceTexture;

use self::painter::{Canvas, Painter};
use crate::Headless;
use crate::adapters::{no_adapter, open_adapter, open_instance};
use crate::gpu::{Result, catching_errors};

/// A backend whose frames can be shown in a window.
pub struct Window {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    painter: Painter,
    backend: Headless,
}

const UNFIT: RenderError = RenderError::Unsupported("the device cannot draw to this window");

/// The picture and the interface are both encoded already.
fn plain_format(surface: &wgpu::Surface, adapter: &wgpu::Adapter) -> Option<wgpu::TextureFormat> {
    let takes_bytes =
        |format: &_| matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm);
    surface.get_capabilities(adapter).formats.into_iter().find(takes_bytes)
}

impl Window {
    /// Opens the best adapter that can present to `window`.
    pub fn new(window: impl Into<wgpu::SurfaceTarget<'static>>) -> Result<Self> {
        Ok(Self::open(window, &DeviceChoice::default())?.value)
    }

    /// Opens one of the [`devices`](crate::devices) that can present to `window`.
    pub fn open(
        window: impl Into<wgpu::SurfaceTarget<'static>>,
        choice: &DeviceChoice,
    ) -> Result<Opened<Self>> {
        let instance = open_instance()?;
        let surface = instance.create_surface(window).map_err(no_adapter)?;
        let flaw_of = |adapter: &wgpu::Adapter| {
            plain_format(&surface, adapter).is_none().then_some("it cannot present to this window")
        };
        let Opened { value: (backend, adapter), passed_over } =
            open_adapter(&instance, choice, Some(&flaw_of))?;
        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or(UNFIT)?;
        config.format = plain_format(&surface, &adapter).ok_or(UNFIT)?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let painter =
            catching_errors(backend.device(), || Ok(Painter::new(backend.device(), config.format)))?;
        Ok(Opened { value: Self { surface, config, is_configured: false, painter, backend }, passed_over })
    }

    /// What draws the frames.
    pub fn backend(&mut self) -> &mut Headless {
        &mut self.backend
    }

    /// Stretches the backend's last frame over a window of `size` pixels, and draws the interface on it.
    /// It says whether the window could take an image.
    pub fn present(
        &mut self,
        size: [u32; 2],
        context: &egui::Context,
        output: egui::FullOutput,
    ) -> Result<bool> {
        let mut textures = output.textures_delta;
        let canvas = Canvas { size, pixels_per_point: output.pixels_per_point };
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        catching_errors(&self.backend.device().clone(), || {
            for (id, deltas) in std::mem::take(&mut textures.set) {
                for delta in &deltas {
                    self.painter.set_texture(&self.backend.0.queue().device.queue, id, delta);
                }
            }
            let freed = std::mem::take(&mut textures.free);
            let image = self.acquire(size)?;
            let is_shown = image.is_some();
            if let Some(image) = image {
                self.draw(&image.texture, canvas, &shapes)?;
                image.present();
            }
            freed.into_iter().for_each(|id| self.painter.free_texture(id));
            Ok(is_shown)
        })
    }

    fn acquire(&mut self, [width, height]: [u32; 2]) -> Result<Option<wgpu::SurfaceTexture>> {
        if width.min(height) == 0 {
            return Ok(None);
        }
        if !self.is_configured || [width, height] != [self.config.width, self.config.height] {
            self.config.width = width;
            self.config.height = height;
            self.surface.configure(self.backend.device(), &self.config);
        }
        let current = self.surface.get_current_texture();
        self.is_configured =
            !matches!(current, CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Suboptimal(_));
        match current {
            CurrentSurfaceTexture::Success(image) | CurrentSurfaceTexture::Suboptimal(image) => {
                Ok(Some(image))
            }
            CurrentSurfaceTexture::Lost => Err(RenderError::DeviceLost),
            _ => Ok(None),
        }
    }

    fn draw(&self, target: &wgpu::Texture, canvas: Canvas, shapes: &[egui::ClippedPrimitive]) -> Result<()> {
        let device = &self.backend.0.queue().device;
        let view = &target.create_view(&Default::default());
        let ops =
            wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
        let color = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let mut encoder = device.raw.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            ..Default::default()
        });
        self.painter.paint(&mut pass, canvas, self.backend.0.outputs().ok(), shapes)?;
        drop(pass);
        device.queue.submit([encoder.finish()]);
        Ok(())
    }
}
