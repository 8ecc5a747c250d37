//! Lays blended surfaces over the solid ones.

use lampgrid_frame::Show;

use super::Passes;
use crate::gpu::{Commands, Result};
use crate::shaders::BLEND;
use crate::shaders::feature::{ALPHA, FRUSTUM, SHADOWS, SOFT, TEXTURES, UNLIT};

impl Passes<'_> {
    pub(super) fn blend(&self, commands: &mut Commands) -> Result<()> {
        if self.plan.blended && self.settings.show == Show::Shaded && self.gbuffer.is_none() {
            let features = self.features(ALPHA | TEXTURES | UNLIT | SOFT | SHADOWS | FRUSTUM);
            commands.dispatch(&BLEND, features, &(), self.each_pixel())?;
            commands.end_pass("blend");
        }
        Ok(())
    }
}
