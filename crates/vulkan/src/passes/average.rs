//! Keeps the mean of a pixel's samples.

use super::Passes;
use crate::gpu::{Commands, Groups, Result};
use crate::shaders::{AVERAGE, shared};

shared! {
    struct Average {
        sample: u32,
    }
}

impl Passes<'_> {
    /// The buffers that hold the finished frame's radiance and unlit colour.
    pub fn results(&self) -> [&'static str; 2] {
        let averaged = self.settings.sample_offsets().len() > 1;
        if averaged {
            ["mean_radiance", if self.plan.unlit { "mean_unlit" } else { "unlit" }]
        } else {
            ["radiance", "unlit"]
        }
    }

    pub(super) fn average(&self, commands: &mut Commands, sample: u32) -> Result<()> {
        for (source, mean) in
            ["radiance", "unlit"].into_iter().zip(self.results()).filter(|(source, mean)| source != mean)
        {
            commands.buffer(mean, 16 * self.pixels())?;
            commands.with("source", source)?.with("destination", mean)?;
            commands.dispatch(&AVERAGE, 0, &Average { sample }, Groups::Items(self.pixels()))?;
            commands.end_pass("average");
        }
        Ok(())
    }
}
