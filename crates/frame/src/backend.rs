use glam::{DVec3, Vec3};
use lampgrid_scene::{LightId, Scene};

use crate::{Image, Picture, Receiver, RenderError, Settings, Shadows, Surfaces, View};

/// What a frame did.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// The lights in the scene.
    pub lights: u32,
    /// Those whose shadows were drawn.
    pub shadowed_lights: u32,
    /// The further lights that its emissive surfaces were merged into.
    pub emitters: u32,
    /// The instances that shared a [flat tree](Settings::flatten).
    pub flattened_instances: u32,
    /// The patches that held its [live bounce light](Settings::live_bounce).
    pub patches: u32,
    /// The pairs of visible cell and light that did not fit the capacity.
    pub dropped_lights: u64,
    /// The cells that got a list.
    pub cells: u32,
    /// The longest list.
    pub most_lights_in_a_cell: u32,
    /// The side of a cell.
    pub cell_size: f32,
    /// The cut-off that was used.
    pub cutoff_lux: f32,
    /// The source that was used.
    pub shadows: Shadows,
    /// Whether its rays were the device's ray queries.
    pub ray_queries: bool,
    /// The pages of shadow maps that the frame read.
    pub pages_needed: u32,
    /// Those of them that it had to draw.
    pub pages_drawn: u32,
    /// How surfaces were found.
    pub surfaces: Surfaces,
    /// The device memory that the backend holds.
    pub gpu_memory_bytes: u64,
    /// The most of its finest levels that any texture lost in order to fit.
    pub texture_levels_dropped: u32,
    /// Milliseconds in each pass, in order. `update` is the host's time to follow the scene's edits.
    pub pass_ms: Vec<(&'static str, f32)>,
}

impl Stats {
    /// Adds time to a pass, which is listed if it is new.
    pub fn add_time(&mut self, pass: &'static str, ms: f32) {
        match self.pass_ms.iter_mut().find(|(name, _)| *name == pass) {
            Some((_, sum)) => *sum += ms,
            None => self.pass_ms.push((pass, ms)),
        }
    }
}

/// Runs the stages of a frame, and keeps what it made from a scene for the next one.
pub trait Backend: Send {
    /// The device's name.
    fn device_name(&self) -> &str;

    /// Draws one [chunk](View::chunk), and returns once its tone-mapped picture is finished.
    fn draw(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Stats, RenderError>;

    /// Shades the last frame again from its own mask, with another [`Settings::show`]. All else
    /// must be as it was. Where the mask has not been kept, the frame is drawn anew.
    fn reshade(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Stats, RenderError> {
        self.draw(scene, view, settings)
    }

    /// The shadowed lux, in linear RGB, that arrives at each receiver: on its normal, or with no normal
    /// the sum of the lux that faces each light. Ambient and bounce light are left out.
    ///
    /// The settings are taken [for receivers](Settings::for_receivers). The last frame stays as it is.
    fn light_at(
        &mut self,
        scene: &Scene,
        receivers: &[Receiver],
        settings: &Settings,
    ) -> Result<Vec<Vec3>, RenderError> {
        let _ = (scene, receivers, settings);
        Err(RenderError::Unsupported("this backend cannot measure the light at given points"))
    }

    /// The masks behind [`light_at`](Self::light_at). For each light that reaches a receiver, `visit` gets the
    /// receiver's index, the light, and the share of its red, green and blue that the scene lets through.
    /// Ids past those of the scene's lights are its [emitters](crate::EmitterLights).
    ///
    /// Positions are most precise around `near`, as they are around a frame's camera.
    fn lights_reaching(
        &mut self,
        scene: &Scene,
        near: DVec3,
        receivers: &[Receiver],
        settings: &Settings,
        visit: &mut dyn FnMut(usize, LightId, Vec3),
    ) -> Result<(), RenderError> {
        let _ = (scene, near, receivers, settings, visit);
        Err(RenderError::Unsupported("this backend cannot tell which lights reach given points"))
    }

    /// The last frame's linear light.
    fn image(&mut self) -> Result<Image, RenderError>;

    /// The last frame's tone-mapped picture.
    fn picture(&mut self) -> Result<Picture, RenderError>;
}
