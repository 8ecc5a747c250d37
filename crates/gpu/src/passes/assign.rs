//! Lists the occupied cells, gives each its lights, and gives each receiver its cell's list.

use lampgrid_frame::Ranking;

use super::Inputs;
use super::receivers::ReceiverArray;
use crate::capacities::ListCapacities;
use crate::encoder::{Buffer, Result};
use crate::gpu::{Gpu, over_items};
use crate::interface::{
    AssignParams, CELLS_AROUND, Cells, GROUP_ITEMS, LANES_A_LIGHT, Lists, OWN_CELL, OccupyParams, Pair,
    Receivers, call,
};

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

/// The search for pairs of cell and light, which runs twice: to count them, and to store them.
struct Search<'a> {
    inputs: &'a Inputs<'a>,
    array: &'a ReceiverArray,
    cells: &'a Cells,
    cell_counts: &'a Buffer<u32>,
    pairs: &'a Buffer<Pair>,
    candidates: &'a Buffer<u32>,
}

impl Search<'_> {
    fn run(&self, gpu: &mut Gpu, params: AssignParams) -> Result<()> {
        let Self { cells, cell_counts, pairs, candidates, .. } = *self;
        let ReceiverArray { features, frame, counters, .. } = self.array;
        let device_lights = &self.inputs.on_device.lights;
        let lights = &device_lights.records;
        if let Some(trees) = &device_lights.trees {
            let params = AssignParams {
                bounded_root: trees.bounded_root,
                boundless_root: trees.boundless_root,
                ..params
            };
            let by_cell = call::AssignByCell {
                box_nodes: &trees.nodes,
                cell_counts,
                cells,
                counters,
                frame,
                lights,
                pairs,
                params,
            };
            return gpu.dispatch(features, &by_cell, over_items(cells.cell_list.len()));
        }
        let by_light =
            call::AssignByLight { cell_counts, cells, counters, frame, lights, pairs, params, candidates };
        gpu.dispatch(features, &by_light, over_items(u64::from(LANES_A_LIGHT) * u64::from(params.lights)))?;
        let groups = if features.in_software { WIDE_GROUPS_IN_SOFTWARE } else { WIDE_GROUPS };
        let wide = call::AssignWide { cell_counts, cells, counters, frame, lights, pairs, candidates };
        gpu.dispatch(features, &wide, over_items(groups * GROUP_ITEMS))
    }
}

pub(crate) fn assign(
    gpu: &mut Gpu,
    inputs: &Inputs,
    array: &ReceiverArray,
    receivers: &Receivers,
    cells: &Cells,
    capacities: &ListCapacities,
) -> Result<Lists> {
    let ReceiverArray { features, frame, counters, .. } = array;
    let lights = &inputs.on_device.lights;
    let cell_counts = &gpu.zeroed("the cells' counts", capacities.cells)?;
    let pairs = &gpu.buffer("the pairs of cell and light", capacities.pairs)?;
    let candidates = &gpu.buffer("the lights that may meet cells", lights.count)?;
    let lists = array.lists(gpu, capacities.pairs)?;
    let search = Search { inputs, array, cells, cell_counts, pairs, candidates };
    let by_distance = (inputs.settings.ranking == Ranking::Distance).into();
    let params = AssignParams { lights: lights.count, by_distance, bounded_root: 0, boundless_root: 0 };

    if lights.trees.is_none() {
        let cull =
            call::AssignCandidates { candidates, cells, counters, frame, lights: &lights.records, params };
        gpu.dispatch(features, &cull, over_items(lights.count))?;
    }
    search.run(gpu, params)?;
    gpu.run(&call::AssignSpans { cell_counts, cells, counters, frame, pairs }, over_items(capacities.cells))?;
    search.run(gpu, params)?;
    if let Some(tie_keys) = inputs.settings.capacity.limit().and(lights.tie_keys.as_ref()) {
        let drop =
            call::AssignDrop { cells, counters, frame, lights: &lights.records, pairs, params, tie_keys };
        gpu.dispatch(features, &drop, over_items(capacities.pairs))?;
    }
    gpu.run(&call::AssignSort { cells, counters, lists: &lists, pairs }, over_items(capacities.pairs))?;
    gpu.end_pass("assign");

    gpu.dispatch(features, &call::SlotsOfReceivers { cells, frame, lists: &lists, receivers }, array.each())?;
    gpu.end_pass("slots");
    Ok(lists)
}
