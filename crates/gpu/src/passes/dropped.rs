//! The lights that full cells drop, with shadows that pixels share.

use super::Inputs;
use super::receivers::{GBuffer, ReceiverArray};
use crate::encoder::{Format, Result, Texture};
use crate::gpu::{Gpu, over_grid};
use crate::interface::{Cells, Lists, Receivers, call};
use crate::scene_data::DeviceScene;

/// Where each pixel's dropped lights lie in its cell's list.
pub(crate) struct DroppedLists(Texture);

impl DroppedLists {
    pub fn find(gpu: &mut Gpu, array: &ReceiverArray, receivers: &Receivers, cells: &Cells) -> Result<Self> {
        let lists = gpu.texture("the pixels' dropped lights", array.texture_desc(Format::Rg32Uint))?;
        let find = call::DroppedOfPixels { cells, dropped_out: &lists, frame: &array.frame, receivers };
        gpu.dispatch(&array.features, &find, array.each())?;
        Ok(Self(lists))
    }

    /// Adds their light to the radiance.
    pub fn shade(
        &self,
        gpu: &mut Gpu,
        inputs: &Inputs,
        array: &ReceiverArray,
        lists: &Lists,
        gbuffer: &GBuffer,
    ) -> Result<()> {
        let DeviceScene { attributes, bvh, highlight_table, lights, .. } = inputs.on_device;
        let GBuffer { receivers, colors } = gbuffer;
        let (dropped_lists, frame, lights) = (&self.0, &array.frame, &lights.records);
        let shares = &gpu.texture("the dropped lights' shares", array.coarse_desc(Format::Rgba16Float))?;
        let trace = call::DroppedShares {
            attributes,
            bvh,
            dropped_lists,
            frame,
            lights,
            lists,
            receivers,
            shares_out: shares,
        };
        gpu.dispatch(&array.features, &trace, over_grid(shares.desc.size))?;
        let shade = call::DroppedLight {
            attributes,
            bvh,
            colors,
            dropped_lists,
            frame,
            highlight_table,
            lights,
            lists,
            receivers,
            shares,
        };
        gpu.dispatch(&array.features, &shade, array.each())?;
        gpu.end_pass("rest");
        Ok(())
    }
}
