//! The residual irradiance of full cells.

use super::Inputs;
use super::receivers::{GBuffer, ReceiverArray};
use crate::encoder::{Buffer, Result};
use crate::gpu::{Gpu, over_items};
use crate::interface::{CellCorner, Cells, Lists, call};

/// What each cell's least corner has of the lights that were faded or dropped.
pub(crate) struct Residual {
    cells: Cells,
    corners: Buffer<CellCorner>,
}

pub(crate) fn residual_of_corners(
    gpu: &mut Gpu,
    inputs: &Inputs,
    array: &ReceiverArray,
    cells: Cells,
    lists: &Lists,
) -> Result<Residual> {
    let scene = inputs.on_device;
    let corners = gpu.buffer("the cells' corners", cells.cell_list.len())?;
    let sum = call::ResidualOfCorners {
        attributes: &scene.attributes,
        bvh: &scene.bvh,
        cell_corners: &corners,
        cells: &cells,
        frame: &array.frame,
        lights: &scene.lights.records,
        lists,
    };
    gpu.dispatch(&array.features, &sum, over_items(corners.len()))?;
    Ok(Residual { cells, corners })
}

/// Adds it to the radiance, and sets the fade thresholds.
pub(crate) fn residual_of_pixels(
    gpu: &mut Gpu,
    inputs: &Inputs,
    array: &ReceiverArray,
    residual: &Residual,
    gbuffer: &GBuffer,
) -> Result<()> {
    let add = call::ResidualOfPixels {
        attributes: &inputs.on_device.attributes,
        bvh: &inputs.on_device.bvh,
        cell_corners: &residual.corners,
        cells: &residual.cells,
        colors: &gbuffer.colors,
        frame: &array.frame,
        receivers: &gbuffer.receivers,
        thresholds_out: &gbuffer.receivers.fade_thresholds,
    };
    gpu.dispatch(&array.features, &add, array.each())?;
    gpu.end_pass("rest");
    Ok(())
}
