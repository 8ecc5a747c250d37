//! The order of the passes of fog.

use lampgrid_frame::{FogGrid, RenderError};
use lampgrid_scene::Fog;

use crate::Occlusion;
use crate::capacities::{Limits, ListCapacities};
use crate::encoder::Result;
use crate::gpu::Gpu;
use crate::order::{Order, cluster};
use crate::passes::fog::FogVolume;
use crate::passes::reach::Source;
use crate::passes::receivers::{GBuffer, ReceiverArray};
use crate::passes::{self, Inputs};

/// Where the counters of the fog's receivers will be read back, and what they are held against.
pub(crate) struct FogReadback {
    pub counters: usize,
    pub capacities: ListCapacities,
    pub rows: u32,
}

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
        let capacities = self.capacities.fog.for_size(array.size, &Limits::new(gpu.capabilities(), settings));
        let clusters = cluster(gpu, inputs, &array, &gbuffer, &capacities)?;
        let clustered = clusters.of(&array, &gbuffer);
        let rows = array.size[1];
        for band in capacities.mask_words.bands(rows) {
            passes::reach::reach(gpu, inputs, clustered, Source::Rays, band)?;
            volume.scatter(gpu, inputs, clustered, band)?;
        }
        volume.sum(gpu)?;
        let counters = gpu.encoder.read_back(array.counters.slice())?;
        self.readbacks.fog = Some(FogReadback { counters, capacities, rows });
        Ok(volume)
    }
}
