//! Lists the occupied cells, gives each its lights, and gives each receiver its cell's list.

use super::Inputs;
use super::assign_lists::assign_lists;
use super::receivers::ReceiverArray;
use crate::capacities::ListCapacities;
use crate::encoder::{Buffer, Result};
use crate::gpu::{Gpu, over_items};
use crate::interface::{
    AssignParams, CELLS_AROUND, Cells, GROUP_ITEMS, LANES_A_LIGHT, Lists, OWN_CELL, OccupyParams, Pair,
    Receivers, call,
};
use crate::scene_data::{DeviceLights, LightTrees};

/// The workgroups that share out the lights that cover very many cells.
const WIDE_GROUPS: u32 = 2048;
const WIDE_GROUPS_IN_SOFTWARE: u32 = 256;

pub(crate) fn occupy(
    gpu: &mut Gpu,
    array: &ReceiverArray,
    receivers: &Receivers,
    capacities: &ListCapacities,
) -> Result<Cells> {
    let slots = (2 * capacities.cells).next_power_of_two();
    let claims = &gpu.zeroed("the cells' claims", slots)?;
    let cells = Cells {
        bricks: gpu.zeroed("the bricks", slots / 2)?,
        cell_list: gpu.buffer("the cells", capacities.cells)?,
        cell_table: gpu.zeroed("the table of cells", slots)?,
    };
    let own = OccupyParams { first: OWN_CELL, end: OWN_CELL + 1 };
    let neighbours = array.features.has_residual.then_some(OccupyParams { first: 0, end: CELLS_AROUND });
    if neighbours.is_some() {
        gpu.encoder.clear(cells.cell_list.slice())?;
    }
    for params in std::iter::once(own).chain(neighbours) {
        let occupy = call::Occupy {
            cells: &cells,
            claims,
            counters: &array.counters,
            frame: &array.frame,
            params,
            receivers,
        };
        gpu.dispatch(&array.features, &occupy, array.each())?;
    }
    gpu.end_pass("occupy");
    Ok(cells)
}

/// Pairs of cell and light in any order.
pub(super) struct Found {
    pub pairs: Buffer<Pair>,
    /// How many each cell has.
    pub cell_counts: Buffer<u32>,
}

fn find_pairs(
    gpu: &mut Gpu,
    inputs: &Inputs,
    array: &ReceiverArray,
    cells: &Cells,
    capacities: &ListCapacities,
) -> Result<Found> {
    let ReceiverArray { features, frame, counters, .. } = array;
    let DeviceLights { records: lights, count, trees, .. } = &inputs.on_device.lights;
    let found = Found {
        pairs: gpu.buffer("the pairs as they were found", capacities.pairs)?,
        cell_counts: gpu.zeroed("the cells' counts", capacities.cells)?,
    };
    let Found { pairs: found_pairs, cell_counts } = &found;
    if let Some(LightTrees { nodes: box_nodes, bounded_root, boundless_root }) = trees {
        let params =
            AssignParams { lights: *count, bounded_root: *bounded_root, boundless_root: *boundless_root };
        let by_cell = call::AssignByCell {
            box_nodes,
            cell_counts,
            cells,
            counters,
            found_pairs,
            frame,
            lights,
            params,
        };
        gpu.dispatch(features, &by_cell, over_items(capacities.cells))?;
        return Ok(found);
    }
    let params = AssignParams { lights: *count, bounded_root: 0, boundless_root: 0 };
    let candidates = &gpu.buffer("the lights that may meet cells", *count)?;
    let cull = call::AssignCandidates { candidates, cells, counters, frame, lights, params };
    gpu.dispatch(features, &cull, over_items(*count))?;
    let by_light =
        call::AssignByLight { candidates, cell_counts, cells, counters, found_pairs, frame, lights, params };
    gpu.dispatch(features, &by_light, over_items(u64::from(LANES_A_LIGHT) * u64::from(*count)))?;
    let groups = if features.in_software { WIDE_GROUPS_IN_SOFTWARE } else { WIDE_GROUPS };
    let wide = call::AssignWide { candidates, cell_counts, cells, counters, found_pairs, frame, lights };
    gpu.dispatch(features, &wide, over_items(groups * GROUP_ITEMS))?;
    Ok(found)
}

pub(crate) fn assign(
    gpu: &mut Gpu,
    inputs: &Inputs,
    array: &ReceiverArray,
    receivers: &Receivers,
    cells: &Cells,
    capacities: &ListCapacities,
) -> Result<Lists> {
    let found = find_pairs(gpu, inputs, array, cells, capacities)?;
    let lists = assign_lists(gpu, inputs, array, cells, &found, capacities.tile_ids)?;
    gpu.end_pass("assign");

    let slots = call::SlotsOfReceivers { cells, frame: &array.frame, lists: &lists, receivers };
    gpu.dispatch(&array.features, &slots, array.each())?;
    gpu.end_pass("slots");
    Ok(lists)
}
