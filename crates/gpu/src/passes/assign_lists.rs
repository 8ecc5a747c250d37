//! Turns the pairs that were found into each cell's list, and drops what a full cell cannot keep.

use lampgrid_frame::Ranking;

use super::Inputs;
use super::assign::Found;
use super::receivers::ReceiverArray;
use crate::encoder::{Buffer, Groups, Result};
use crate::gpu::{Gpu, over_items};
use crate::interface::{Cells, LONGEST_SHORT_LIST, Lists, RankParams, call};

/// The workgroups along three axes, and then the count of long lists.
const NO_LONG_LISTS: [u32; 4] = [0, 1, 1, 0];

pub(super) fn assign_lists(
    gpu: &mut Gpu,
    inputs: &Inputs,
    array: &ReceiverArray,
    cells: &Cells,
    found: &Found,
    tile_ids: u64,
) -> Result<Lists> {
    let ReceiverArray { features, frame, counters, .. } = array;
    let Found { pairs: found_pairs, cell_counts } = found;
    let capacity = found_pairs.len();
    let pairs = &gpu.buffer("the pairs of cell and light", capacity)?;
    let long_lists = &gpu.buffer("the long lists", capacity / u64::from(LONGEST_SHORT_LIST))?;
    let long_groups: &Buffer<u32> = &gpu.upload("the workgroups for long lists", &NO_LONG_LISTS)?;
    let each_long_list = Groups::Indirect(long_groups.slice());
    let lists = array.lists(gpu, capacity + tile_ids)?;

    let spans = call::AssignSpans {
        cell_counts,
        cells,
        counters,
        frame,
        long_groups_out: long_groups,
        long_lists_out: long_lists,
    };
    gpu.run(&spans, over_items(cell_counts.len()))?;
    gpu.run(&call::AssignPlace { cell_counts, cells, counters, found_pairs, pairs }, over_items(capacity))?;
    if let Some(tie_keys) = inputs.settings.capacity.limit().and(inputs.on_device.lights.tie_keys.as_ref()) {
        let lights = &inputs.on_device.lights.records;
        let params = RankParams { by_distance: (inputs.settings.ranking == Ranking::Distance).into() };
        let short = call::AssignDrop { cells, counters, frame, lights, pairs, params, tie_keys };
        gpu.dispatch(features, &short, over_items(capacity))?;
        let long =
            call::AssignDropLong { cells, frame, lights, long_groups, long_lists, pairs, params, tie_keys };
        gpu.dispatch(features, &long, each_long_list)?;
    }
    gpu.run(&call::AssignSort { cells, counters, lists: &lists, pairs }, over_items(capacity))?;
    gpu.run(&call::AssignSortLong { lists: &lists, long_groups, long_lists, pairs }, each_long_list)?;
    Ok(lists)
}
