//! Keeps the mean of a pixel's samples.

use crate::encoder::Result;
use crate::gpu::{Gpu, over_items};
use crate::interface::{AverageParams, Colors, call};

/// Brings one more sample into the means of `earlier` ones.
pub(crate) fn average(gpu: &mut Gpu, means: &Colors, sample: &Colors, earlier: u32) -> Result<()> {
    let params = AverageParams { weight: 1.0 / (earlier + 1) as f32 };
    for (means, samples) in [(&means.radiance, &sample.radiance), (&means.unlit, &sample.unlit)] {
        gpu.run(&call::Average { means, params, samples }, over_items(means.len()))?;
    }
    gpu.end_pass("average");
    Ok(())
}
