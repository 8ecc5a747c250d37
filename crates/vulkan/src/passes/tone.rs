//! Meters, exposes and tone-maps.

use lampgrid_frame::{exposure_scale, meter_stride};

use super::Passes;
use crate::gpu::{Commands, Groups, Result};
use crate::shaders::feature::UNLIT;
use crate::shaders::{TONE_COUNT, TONE_MAP, TONE_METER, shared};

shared! {
    struct Tone {
        stride: u32,
        scale: f32,
    }
}

impl Passes<'_> {
    pub(super) fn tone(&self, commands: &mut Commands) -> Result<()> {
        let (region, [radiance, unlit]) = (self.view.region(), self.results());
        let job = Tone {
            stride: meter_stride(region),
            scale: self.settings.exposure_ev.map_or(0.0, exposure_scale),
        };
        commands.buffer("metered_scale", 4)?;
        commands.buffer("picture", 4 * self.pixels())?;
        if self.settings.exposure_ev.is_none() {
            commands.fill(&[("histogram", 4 * 256, 0)])?;
            let metered =
                Groups::Pixels(region.width.div_ceil(job.stride), region.height.div_ceil(job.stride));
            commands.with("radiance", radiance)?.dispatch(&TONE_COUNT, 0, &job, metered)?;
            commands.dispatch(&TONE_METER, 0, &job, Groups::Items(1))?;
        }
        commands.with("radiance", radiance)?.with("unlit", unlit)?;
        commands.dispatch(&TONE_MAP, self.features(UNLIT), &job, self.each_pixel())?;
        commands.end_pass("tone");
        Ok(())
    }
}
