//! Adds up the light that one band's masks let through, or paints its cells, lists or masks.

use lampgrid_frame::Show;

use super::Inputs;
use super::reach::Clustered;
use crate::capacities::Band;
use crate::encoder::Result;
use crate::gpu::Gpu;
use crate::interface::{Colors, ShadeParams, call};

pub(crate) fn shade(
    gpu: &mut Gpu,
    inputs: &Inputs,
    clustered: Clustered,
    colors: &Colors,
    band: Band,
) -> Result<()> {
    let Clustered { array, receivers, lists, masks: reach_pass, .. } = clustered;
    let (features, frame) = (&array.features, &array.frame);
    let params = ShadeParams { first_row: band.first_row };
    let groups = array.each_in(band.rows);
    match inputs.settings.show {
        Show::Lights => gpu.dispatch(features, &call::ShowLights { colors, frame, lists, params }, groups)?,
        Show::Cells => {
            gpu.dispatch(features, &call::ShowCells { colors, frame, params, receivers }, groups)?
        }
        Show::Mask => {
            gpu.dispatch(features, &call::ShowMask { colors, frame, lists, params, reach_pass }, groups)?
        }
        _ => {
            let lights = &inputs.on_device.lights.records;
            let highlight_table = &inputs.on_device.highlight_table;
            gpu.dispatch(
                features,
                &call::Shade { colors, frame, highlight_table, lights, lists, params, reach_pass, receivers },
                groups,
            )?;
        }
    }
    gpu.end_pass("shade");
    Ok(())
}
