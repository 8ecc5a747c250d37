//! The order of the passes of fog.

use lampgrid_frame::{FogGrid, RenderError};
use lampgrid_scene::Fog;

use crate::Occlusion;
use crate::capacities::Further;
use crate::encoder::Result;
use crate::gpu::Gpu;
use crate::order::Order;
use crate::passes::Inputs;
use crate::passes::fog::FogVolume;
use crate::passes::receivers::{GBuffer, ReceiverArray};

impl Order<'_> {
    /// Lays the frame's fog, if it has any, over one sample's solid surfaces.
    pub fn lay_fog(&mut self, gpu: &mut Gpu, pixels: &ReceiverArray, gbuffer: &GBuffer) -> Result<()> {
        let Some(fog) = self.inputs.plan.fog else { return Ok(()) };
        let volume = match self.fog.take() {
            Some(volume) => volume,
            None => gpu.as_one_pass("fog", |gpu| self.light_fog(gpu, &fog, pixels, gbuffer))?,
        };
        self.fog.insert(volume).lay_over_pixels(gpu, &self.inputs, pixels, gbuffer)
    }

    /// Fog gets every light of its cells of the grid, and rays.
    fn light_fog(
        &mut self,
        gpu: &mut Gpu,
        fog: &Fog,
        pixels: &ReceiverArray,
        solid: &GBuffer,
    ) -> Result<FogVolume> {
        if matches!(self.occlusion, Occlusion::Written) {
            return Err(RenderError::Unsupported(
                "fog needs casters for its shadows, not masks that an engine writes",
            ));
        }
        let settings = &self.inputs.settings.for_receivers();
        let inputs = &Inputs { settings, view: self.guide_view, ..self.inputs };
        let volume = FogVolume::new(gpu, inputs, fog, FogGrid::new(inputs.view, settings))?;
        let (array, gbuffer) = volume.receivers(gpu, inputs, self.external.map(|_| (pixels, solid)))?;
        self.light_further(gpu, inputs, Further::Fog, (&array, &gbuffer), |gpu, clustered, band| {
            volume.scatter(gpu, inputs, clustered, band)
        })?;
        volume.sum(gpu)?;
        Ok(volume)
    }
}
