//! The passes of live bounce light (`shaders/lib/patches.wgsl`). `live_bounce/` keeps its buffers, and has their order.

use super::Inputs;
use super::reach::{ALL_SLOTS, Clustered};
use super::receivers::{GBuffer, ReceiverArray};
use super::resolve::ray_hits;
use crate::capacities::Band;
use crate::encoder::{Buffer, Groups, Result};
use crate::gpu::{Gpu, over_items};
use crate::interface::{
    Hits, PHASES, PHOTONS_A_PHASE, PatchParams, Patches, REFRESH_FRAMES, ReachParams, SHOWN, SOURCE_LINKS,
    SOURCE_SAMPLES, call,
};

pub(crate) const PHOTONS: u32 = PHASES * PHOTONS_A_PHASE;

/// The patches, as one frame has them.
#[derive(Clone)]
pub(crate) struct PatchPasses {
    pub patches: Patches,
    /// Of each kind.
    pub slots: u32,
    pub shown_links: u32,
    /// About how wide a patch is in the image.
    pub pixels: f32,
}

impl PatchPasses {
    fn each_of_a_kind(&self) -> Groups<'static> {
        over_items(self.slots)
    }

    fn each(&self) -> Groups<'static> {
        over_items(2 * self.slots)
    }

    /// Here and below, `array` only tells of the scene and its features.
    pub fn keep_up(&self, gpu: &mut Gpu, inputs: &Inputs, array: &ReceiverArray) -> Result<()> {
        let upkeep =
            call::PatchUpkeep { bvh: &inputs.on_device.bvh, frame: &array.frame, patches: &self.patches };
        gpu.dispatch(&array.features, &upkeep, self.each())
    }

    pub fn seat(&self, gpu: &mut Gpu, inputs: &Inputs, array: &ReceiverArray, kind: u32) -> Result<()> {
        let seat = call::PatchSeat {
            attributes: &inputs.on_device.attributes,
            bvh: &inputs.on_device.bvh,
            frame: &array.frame,
            params: PatchParams { kind },
            patches: &self.patches,
        };
        gpu.dispatch(&array.features, &seat, self.each_of_a_kind())
    }

    pub fn find_neighbors(&self, gpu: &mut Gpu, inputs: &Inputs, array: &ReceiverArray) -> Result<()> {
        let find = call::PatchFindNeighbors {
            attributes: &inputs.on_device.attributes,
            bvh: &inputs.on_device.bvh,
            frame: &array.frame,
            patches: &self.patches,
        };
        gpu.dispatch(&array.features, &find, self.each())
    }

    pub fn trace(&self, gpu: &mut Gpu, inputs: &Inputs, array: &ReceiverArray, kind: u32) -> Result<()> {
        let trace = call::PatchTrace {
            attributes: &inputs.on_device.attributes,
            bvh: &inputs.on_device.bvh,
            frame: &array.frame,
            params: PatchParams { kind },
            patches: &self.patches,
        };
        let links = if kind == SHOWN { self.shown_links } else { SOURCE_LINKS };
        gpu.dispatch(&array.features, &trace, over_items(self.slots * (links / REFRESH_FRAMES)))
    }

    /// Finds the surfaces of the sources' samples and of the photons.
    pub fn sample(&self, gpu: &mut Gpu, inputs: &Inputs, samples: &ReceiverArray) -> Result<Hits> {
        let found = ray_hits(gpu, samples)?;
        let scene = inputs.on_device;
        let (attributes, bvh, frame, patches) =
            (&scene.attributes, &scene.bvh, &samples.frame, &self.patches);
        let hits = &found;
        let sample = call::SourceSample { attributes, bvh, frame, hits, patches };
        gpu.dispatch(&samples.features, &sample, over_items(SOURCE_SAMPLES * self.slots))?;
        let shoot =
            call::PhotonShoot { attributes, bvh, frame, hits, lights: &scene.lights.records, patches };
        gpu.dispatch(&samples.features, &shoot, over_items(PHOTONS))?;
        Ok(found)
    }

    pub fn shade_samples(
        &self,
        gpu: &mut Gpu,
        inputs: &Inputs,
        clustered: Clustered,
        (gbuffer, shot_light): (&GBuffer, &Buffer<[f32; 4]>),
        band: Band,
    ) -> Result<()> {
        let shade = call::SourceShade {
            colors: &gbuffer.colors,
            frame: &clustered.array.frame,
            highlight_table: &inputs.on_device.highlight_table,
            lights: &inputs.on_device.lights.records,
            lists: clustered.lists,
            params: ReachParams { first_row: band.first_row, slots: ALL_SLOTS, rows: band.rows, spacing: 1 },
            patches: &self.patches,
            reach_pass: clustered.masks,
            receivers: clustered.receivers,
            shot_light,
        };
        gpu.dispatch(&clustered.array.features, &shade, clustered.array.each_in(band.rows))
    }

    pub fn collect(
        &self,
        gpu: &mut Gpu,
        samples: &ReceiverArray,
        gbuffer: &GBuffer,
        shot_light: &Buffer<[f32; 4]>,
    ) -> Result<()> {
        let (frame, patches, receivers) = (&samples.frame, &self.patches, &gbuffer.receivers);
        let collect = call::SourceCollect { colors: &gbuffer.colors, frame, patches, receivers, shot_light };
        gpu.dispatch(&samples.features, &collect, self.each_of_a_kind())?;
        gpu.dispatch(
            &samples.features,
            &call::PhotonReflect { frame, patches, receivers },
            over_items(PHOTONS),
        )
    }

    pub fn gather_photons(&self, gpu: &mut Gpu, inputs: &Inputs, array: &ReceiverArray) -> Result<()> {
        let gather = call::PhotonGather {
            attributes: &inputs.on_device.attributes,
            bvh: &inputs.on_device.bvh,
            frame: &array.frame,
            patches: &self.patches,
        };
        gpu.dispatch(&array.features, &gather, over_items(2 * self.slots * REFRESH_FRAMES))
    }

    pub fn bounce(&self, gpu: &mut Gpu, kind: u32) -> Result<()> {
        let (params, patches) = (PatchParams { kind }, &self.patches);
        gpu.run(&call::PatchGather { params, patches }, self.each_of_a_kind())?;
        gpu.run(&call::PatchShare { params, patches }, self.each_of_a_kind())?;
        gpu.run(&call::PatchFinish { params, patches }, self.each_of_a_kind())
    }
}
