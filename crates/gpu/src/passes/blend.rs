//! Lists the fragments of blended surfaces, and once they are lit lays them over the solid ones.

use super::Inputs;
use super::receivers::ReceiverArray;
use crate::capacities::Band;
use crate::encoder::{Format, Result, Texture};
use crate::gpu::Gpu;
use crate::interface::{BlendParams, Colors, Hits, call};

/// Those of one band of pixels.
pub(crate) struct FragmentLists {
    pub hits: Hits,
    /// For each pixel, where its list starts.
    farthest: Texture,
    band: Band,
}

/// They are counted in the counters of `fragments`.
pub(crate) fn list_fragments(
    gpu: &mut Gpu,
    inputs: &Inputs,
    pixels: &ReceiverArray,
    solid: &Hits,
    fragments: &ReceiverArray,
    band: Band,
) -> Result<FragmentLists> {
    let hits = Hits {
        triangle_ids: gpu.buffer("the fragments' triangles", fragments.count())?,
        fragments: gpu.buffer("the fragments", fragments.count())?,
    };
    gpu.fill_with_none(&hits.triangle_ids)?;
    let farthest = gpu.texture("the farthest fragments", pixels.texture_desc(Format::R32Uint))?;
    let list = call::BlendList {
        attributes: &inputs.on_device.attributes,
        bvh: &inputs.on_device.bvh,
        counters: &fragments.counters,
        farthest_out: &farthest,
        frame: &pixels.frame,
        hits: &hits,
        params: BlendParams { first_row: band.first_row },
        solid_ids: &solid.triangle_ids,
    };
    gpu.dispatch(&pixels.features, &list, pixels.each_in(band.rows))?;
    Ok(FragmentLists { hits, farthest, band })
}

pub(crate) fn lay_over(
    gpu: &mut Gpu,
    pixels: &ReceiverArray,
    colors: &Colors,
    lists: &FragmentLists,
    fragment_colors: &Colors,
) -> Result<()> {
    let over = call::BlendOver {
        colors,
        farthest: &lists.farthest,
        fragment_radiance: &fragment_colors.radiance,
        fragment_unlit: &fragment_colors.unlit,
        frame: &pixels.frame,
        hits: &lists.hits,
        params: BlendParams { first_row: lists.band.first_row },
    };
    gpu.dispatch(&pixels.features, &over, pixels.each_in(lists.band.rows))
}
