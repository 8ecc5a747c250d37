//! The order of the passes of live bounce light.

mod cache;
mod stirring;

use glam::Vec2;
use lampgrid_frame::{LiveBounce, Show};

pub(crate) use self::cache::{PatchCache, PatchReadback};
use crate::capacities::{Further, column_of};
use crate::encoder::Result;
use crate::gpu::Gpu;
use crate::interface::{SHOWN, SOURCE, SOURCE_SAMPLES};
use crate::order::Order;
use crate::passes::patches::{PHOTONS, PatchPasses};
use crate::passes::receivers::{GBuffer, ReceiverArray, ReceiverKind};
use crate::passes::{self, Inputs};

/// Among the sources. One more brings the light to what is shown.
const BOUNCES_A_FRAME: usize = 2;

impl Order<'_> {
    /// Brings the patches up to date for these pixels, unless an earlier sample has.
    pub fn update_bounce(&mut self, gpu: &mut Gpu, pixels: &ReceiverArray, gbuffer: &GBuffer) -> Result<()> {
        let is_shown = matches!(self.inputs.settings.show, Show::Shaded | Show::Irradiance);
        match self.inputs.settings.live_bounce {
            Some(options) if is_shown && self.patches.is_none() => {
                self.update_patches(gpu, &options, pixels, gbuffer)
            }
            _ => Ok(()),
        }
    }

    /// Adds the frame's live bounce light, if it has any.
    pub fn add_bounce(&self, gpu: &mut Gpu, array: &ReceiverArray, gbuffer: &GBuffer) -> Result<()> {
        self.patches.iter().try_for_each(|patches| patches.show(gpu, &self.inputs, array, gbuffer))
    }

    fn update_patches(
        &mut self,
        gpu: &mut Gpu,
        options: &LiveBounce,
        pixels: &ReceiverArray,
        gbuffer: &GBuffer,
    ) -> Result<()> {
        let inputs = &{ self.inputs };
        let patches = self.patch_cache.advance(gpu, &Inputs { view: self.guide_view, ..*inputs }, options)?;
        patches.keep_up(gpu, inputs, pixels)?;
        patches.ask(gpu, inputs, pixels, gbuffer)?;
        patches.seat(gpu, inputs, pixels, SHOWN)?;
        gpu.end_pass("patches");
        patches.trace(gpu, inputs, pixels, SHOWN)?;
        gpu.end_pass("trace");
        // Before the sources' own links, so that new ones have them at once.
        patches.seat(gpu, inputs, pixels, SOURCE)?;
        patches.find_neighbors(gpu, inputs, pixels)?;
        gpu.end_pass("patches");
        patches.trace(gpu, inputs, pixels, SOURCE)?;
        gpu.end_pass("trace");
        gpu.as_one_pass("sources", |gpu| self.light_sources(gpu, &patches))?;
        patches.gather_photons(gpu, inputs, pixels)?;
        gpu.end_pass("photons");
        for kind in [SOURCE; BOUNCES_A_FRAME].into_iter().chain([SHOWN]) {
            patches.bounce(gpu, kind)?;
        }
        gpu.end_pass("solve");
        self.readbacks.patches = Some(PatchReadback::record(gpu, &patches, options)?);
        self.patches = Some(patches);
        Ok(())
    }

    /// Sources get every light of their cells of the grid, and rays.
    fn light_sources(&mut self, gpu: &mut Gpu, patches: &PatchPasses) -> Result<()> {
        let settings = &self.inputs.settings.for_receivers();
        let inputs = &Inputs { settings, ..self.inputs };
        let size = column_of((SOURCE_SAMPLES * patches.slots + PHOTONS).into());
        let samples = &ReceiverArray::new(gpu, inputs, ReceiverKind::Sources, size, Vec2::ZERO)?;
        let found = patches.sample(gpu, inputs, samples)?;
        let gbuffer = &passes::resolve::resolve(gpu, inputs, samples, &found)?;
        let shot_light = &gpu.buffer("the sources' shot light", samples.count())?;
        self.light_further(gpu, inputs, Further::Sources, (samples, gbuffer), |gpu, clustered, band| {
            patches.shade_samples(gpu, inputs, clustered, (gbuffer, shot_light), band)
        })?;
        patches.collect(gpu, samples, gbuffer, shot_light)
    }
}
