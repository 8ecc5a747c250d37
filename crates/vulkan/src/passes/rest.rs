//! The smooth term of full cells.

use super::Passes;
use crate::gpu::{Commands, Groups, Result};
use crate::shaders::feature::{IRRADIANCE, SHADOWS};
use crate::shaders::{REST_OF_CORNERS, REST_OF_PIXELS};

const CORNER_BYTES: u64 = 208;

impl Passes<'_> {
    pub(super) fn rest_of_corners(&self, commands: &mut Commands) -> Result<()> {
        if self.settings.blends_overflow() {
            commands.buffer("cell_corners", CORNER_BYTES * self.room.cells)?;
            let features = self.ray_features() | self.features(SHADOWS);
            commands.dispatch(&REST_OF_CORNERS, features, &(), Groups::Items(self.room.cells))?;
        }
        Ok(())
    }

    pub(super) fn rest_of_pixels(&self, commands: &mut Commands) -> Result<()> {
        if self.settings.blends_overflow() {
            let features = self.ray_features() | self.features(SHADOWS | IRRADIANCE);
            commands.dispatch(&REST_OF_PIXELS, features, &(), self.each_pixel())?;
            commands.end_pass("rest");
        }
        Ok(())
    }
}

#[test]
fn a_corner_is_as_large_as_in_the_shaders() {
    crate::shaders::assert_layout(
        "CellCorner",
        CORNER_BYTES as usize,
        &[("unshadowed", 0), ("shadowed", 96), ("floor", 192)],
    );
}
