//! Shades one band from its masks.

use lampgrid_frame::Show;

use super::Passes;
use crate::gpu::{Commands, Groups, Result};
use crate::shaders::feature::{FRUSTUM, IRRADIANCE, REST};
use crate::shaders::{SHADE, SHOW_CELLS, SHOW_LIGHTS, SHOW_MASK, shared};

shared! {
    struct Shade {
        first_row: u32,
    }
}

impl Passes<'_> {
    pub(super) fn shade(&self, commands: &mut Commands, (first_row, rows): (u32, u32)) -> Result<()> {
        let (shader, features) = match self.settings.show {
            Show::Lights => (&SHOW_LIGHTS, 0),
            Show::Cells => (&SHOW_CELLS, self.features(FRUSTUM)),
            Show::Mask => (&SHOW_MASK, 0),
            _ => (&SHADE, self.features(IRRADIANCE | REST)),
        };
        commands.dispatch(
            shader,
            features,
            &Shade { first_row },
            Groups::Pixels(self.view.region().width, 8 * rows),
        )?;
        commands.end_pass("shade");
        Ok(())
    }
}
