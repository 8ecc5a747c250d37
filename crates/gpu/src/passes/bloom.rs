//! Spreads a share of the light around each pixel.

use lampgrid_frame::BloomLevel;

use crate::encoder::{Buffer, Result};
use crate::gpu::{Gpu, over_grid};
use crate::interface::{BloomParams, call};

/// `fine` has the size of the first of the `levels`, and stays as it is.
pub(crate) fn bloom(
    gpu: &mut Gpu,
    fine: &Buffer<[f32; 4]>,
    levels: &[BloomLevel],
) -> Result<Buffer<[f32; 4]>> {
    let [level, next, ..] = levels else { return Ok(fine.clone()) };
    let params = BloomParams {
        fine_size: level.size,
        coarse_size: next.size,
        share: level.share,
        padding_after_share: [0; 4],
    };
    let halved = &gpu.buffer("a level of bloom", next.size[0] * next.size[1])?;
    gpu.run(&call::BloomHalve { coarse: halved, fine, params }, over_grid(next.size))?;
    let coarse = &bloom(gpu, halved, &levels[1..])?;
    let blended = gpu.buffer("a blend of bloom", level.size[0] * level.size[1])?;
    gpu.run(&call::BloomBlend { blended: &blended, coarse, fine, params }, over_grid(level.size))?;
    Ok(blended)
}
