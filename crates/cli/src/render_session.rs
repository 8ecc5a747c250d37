//! A renderer with its settings, and the bounce light that they may ask for.

use std::time::{Duration, Instant};

use anyhow::Result;
use lampgrid::{BackendChoice, Bouncer, DeviceChoice, Image, Look, Renderer, Scene, Settings, View};

use crate::args::SettingsArgs;
use crate::args::choices::BACKEND;
use crate::output::ImageOutput;
use crate::pieces::Pieces;
use crate::report::{self, require_usage, say};

pub struct RenderSession {
    pub renderer: Renderer,
    pub settings: Settings,
    device: DeviceChoice,
    pieces: Pieces,
    bouncer: Option<Bouncer>,
}

/// Starts a backend, and names its device.
pub fn open_renderer(backend: BackendChoice, device: &DeviceChoice, settings: &Settings) -> Result<Renderer> {
    require_usage(backend != BackendChoice::Cpu || device.allows_any(), "--device is for the GPU backends")?;
    let renderer = report::passed_over(Renderer::open(backend, device, settings)?);
    say(format_args!("device: {} ({} backend)", renderer.device_name(), BACKEND.name(renderer.backend())));
    Ok(renderer)
}

impl RenderSession {
    pub fn new(args: &SettingsArgs, mut settings: Settings) -> Result<Self> {
        settings.validate()?;
        let device = args.device();
        let renderer = open_renderer(args.backend, &device, &settings)?;
        // Live bounce light settles in a second or two on a GPU, and in minutes in software.
        if args.indirect && args.bounce_method().is_none() && !renderer.is_software() {
            settings.live_bounce = Some(args.live_bounce().settled());
        }
        let is_radiosity = args.indirect && settings.live_bounce.is_none();
        let bouncer = is_radiosity.then(|| Bouncer::new(args.bounce_options())).transpose()?;
        Ok(Self { renderer, settings, device, pieces: Pieces::default(), bouncer })
    }

    /// Brings any bounce light up to date. Only the first solution, which is the slow one, shows a bar.
    pub fn follow(&mut self, scene: &Scene) -> Result<()> {
        let Some(bouncer) = &mut self.bouncer else { return Ok(()) };
        let bar = self
            .settings
            .bounce
            .is_none()
            .then(|| report::progress(100, "of the bounce light"))
            .transpose()?;
        let show = |done: f32| bar.iter().for_each(|bar| bar.set_position((100.0 * done) as u64));
        self.settings.bounce = Some(bouncer.converge(scene, show)?);
        Ok(())
    }

    pub fn render(&mut self, scene: &Scene, view: &View) -> Result<Image> {
        self.follow(scene)?;
        self.render_in_pieces(scene, view)
    }

    fn render_in_pieces(&mut self, scene: &Scene, view: &View) -> Result<Image> {
        let Self { renderer, settings, device, pieces, .. } = self;
        let backend = renderer.backend();
        let reopen = || open_renderer(backend, device, &Settings::default());
        pieces.render(renderer, reopen, scene, view, settings)
    }

    /// Without bounce light, which is slow to solve.
    pub fn render_direct(&mut self, scene: &Scene, view: &View) -> Result<Image> {
        let bounce = (self.settings.bounce.take(), self.settings.live_bounce.take());
        let image = self.render_in_pieces(scene, view);
        (self.settings.bounce, self.settings.live_bounce) = bounce;
        image
    }

    /// Draws a whole view into a file, band by band. It gives the time that the drawing took, and a PNG's exposure.
    pub fn render_to(
        &mut self,
        scene: &Scene,
        view: &View,
        look: &Look,
        output: &ImageOutput,
    ) -> Result<(Duration, Option<f32>)> {
        let started = Instant::now();
        self.follow(scene)?;
        let mut drawing = started.elapsed();
        let size = [view.region().width, view.region().height];
        let exposure_ev = lampgrid::save_in_bands_with(size, look, output.path(), |band| {
            let started = Instant::now();
            let image = self.render_in_pieces(scene, &view.with_region(band)?)?;
            drawing += started.elapsed();
            anyhow::Ok(image)
        })?;
        Ok((drawing, exposure_ev))
    }

    /// Says how the last frame was lit.
    pub fn report(&self) {
        report::frame(self.renderer.stats(), &self.settings);
    }
}
