//! The built-in night town.

use anyhow::Result;
use lampgrid::{Look, Scene, View};
pub use lampgrid_town::Town;

use crate::args::Size;
use crate::scene_source::SceneSource;

pub const DEFAULT_LIGHTS: u32 = 2048;

impl SceneSource for Town {
    fn scene(&self) -> &Scene {
        Town::scene(self)
    }

    fn scene_mut(&mut self) -> &mut Scene {
        Town::scene_mut(self)
    }

    fn pose(&mut self, seconds: f64) -> Result<()> {
        Ok(Town::pose(self, seconds)?)
    }

    fn view(&self, size: Size) -> Result<View> {
        Ok(View::new(Town::camera(), size.width, size.height)?)
    }

    fn look(&self) -> Look {
        Look::exposed(Some(Town::EXPOSURE_EV))
    }
}
