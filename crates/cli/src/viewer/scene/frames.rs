//! Draws a frame when something has changed.

use std::sync::Arc;

use anyhow::Result;
use lampgrid::glam::Vec2;
use lampgrid::{Backend, LiveBounce, LiveBouncer, RenderError, Scene, Settings, Stats, View};

use crate::args::choices::BounceMethod;
use crate::args::{SettingsArgs, Size};

const MAX_FRAME_SIDE: f32 = 8192.0;
/// Radiosity is followed until less than this is unshot.
const SETTLED: f32 = 0.01;

#[derive(Default)]
pub struct Frames {
    bouncer: Option<LiveBouncer>,
    /// Those that are still to be drawn after the last change, for live bounce light.
    settling: u32,
    /// The last one's view, and all else that it was drawn from.
    drawn: Option<(View, String)>,
    pub stats: Stats,
    /// Why the last one could not be drawn.
    pub problem: Option<String>,
}

impl Frames {
    pub fn view(&self) -> Option<View> {
        self.drawn.as_ref().map(|(view, _)| *view)
    }

    pub fn unshot(&self) -> Option<f32> {
        self.bouncer.as_ref().and_then(LiveBouncer::unshot)
    }

    pub fn is_settling(&self) -> bool {
        self.settling > 0 || self.unshot().is_some_and(|unshot| unshot > SETTLED)
    }

    pub fn stop_bounce(&mut self) {
        self.bouncer = None;
    }

    /// Puts bounce light into the settings, by the method that the options choose.
    pub fn add_bounce(
        &mut self,
        scene: &Scene,
        options: &SettingsArgs,
        settings: &mut Settings,
    ) -> Result<()> {
        settings.reflections = options.reflections.unwrap_or(true);
        if options.bounce_method() != Some(BounceMethod::Radiosity) {
            settings.live_bounce = Some(options.live_bounce());
            return Ok(());
        }
        let mut bouncer =
            self.bouncer.take().map_or_else(|| LiveBouncer::start(options.bounce_options()), Ok)?;
        settings.bounce = bouncer.update(scene)?;
        self.bouncer = Some(bouncer);
        Ok(())
    }

    /// Says whether anything had changed.
    pub fn draw(
        &mut self,
        backend: &mut dyn Backend,
        scene: &Scene,
        view: View,
        settings: &Settings,
    ) -> Result<bool> {
        let mut plain = settings.clone();
        let bounce = plain.bounce.take();
        let edits = [
            scene.lights().revision(),
            scene.instances().revision(),
            scene.meshes().revision(),
            scene.materials().revision(),
        ];
        let sky = scene.sky().map(|sky| (Arc::as_ptr(&sky.image), sky.intensity, sky.rotation));
        let world = (sky, scene.fog(), scene.ambient());
        let now = Some((view, format!("{:?}", (edits, world, plain, bounce.as_ref().map(Arc::as_ptr)))));
        let is_changed = std::mem::replace(&mut self.drawn, now) != self.drawn;
        if is_changed || self.settling > 0 {
            self.problem = None;
            match backend.draw(scene, &view, settings) {
                Ok(stats) => self.stats = stats,
                Err(
                    error @ (RenderError::DeviceLost | RenderError::Validation(_) | RenderError::Driver(_)),
                ) => {
                    return Err(error.into());
                }
                Err(error) => self.problem = Some(error.to_string()),
            }
        }
        let wanted = if settings.live_bounce.is_some() { LiveBounce::FRAMES_TO_SETTLE } else { 0 };
        self.settling = if is_changed { wanted } else { self.settling.saturating_sub(1) };
        Ok(is_changed)
    }
}

/// The window's size times `resolution`, shrunk further if one frame cannot hold it.
pub fn frame_size(window: Size, resolution: f32) -> [u32; 2] {
    let sides = Vec2::new(window.width as f32, window.height as f32);
    let fits_a_side = MAX_FRAME_SIDE / sides.max_element();
    // A little less, so that rounding cannot pass the limit.
    let fits_the_area = 0.999 * (View::CHUNK_PIXELS as f32 / sides.element_product()).sqrt();
    let scale = resolution.min(fits_a_side).min(fits_the_area);
    (sides * scale).max(Vec2::ONE).as_uvec2().into()
}
