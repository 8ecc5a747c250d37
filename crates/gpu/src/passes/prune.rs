//! Shortens one band's long lists, tile by tile.

use super::Inputs;
use super::reach::{Clustered, occluder_cache};
use crate::capacities::Band;
use crate::encoder::Result;
use crate::gpu::Gpu;
use crate::interface::{PruneParams, call};

pub(super) fn prune(gpu: &mut Gpu, inputs: &Inputs, clustered: Clustered, band: Band) -> Result<()> {
    let Clustered { array, receivers, lists, first_tile_id, .. } = clustered;
    let Some(first_id) = first_tile_id else { return Ok(()) };
    let occluder_cache = &occluder_cache(gpu, clustered)?;
    let scene = inputs.on_device;
    let prune = call::Prune {
        attributes: &scene.attributes,
        bvh: &scene.bvh,
        counters: &array.counters,
        frame: &array.frame,
        lights: &scene.lights.records,
        lists,
        occluder_cache,
        params: PruneParams { first_row: band.first_row, first_id },
        receivers,
    };
    gpu.dispatch(&array.features, &prune, array.each_in(band.rows))?;
    gpu.end_pass("prune");
    Ok(())
}
