//! Keeps the mean of a pixel's samples.

use bytemuck::Zeroable;
use lampgrid_frame::Region;

use crate::encoder::Result;
use crate::gpu::{Gpu, over_items};
use crate::interface::{AverageParams, Colors, call};

/// The means of the samples of a region so far. They lie in the buffers of the first.
pub(crate) struct Means {
    pub colors: Colors,
    region: Region,
    count: u32,
}

impl Means {
    pub fn of(first: &Colors, region: Region) -> Self {
        Self { colors: first.clone(), region, count: 1 }
    }

    /// Brings in a sample of the pixels `covered`, which include the region's.
    pub fn add(&mut self, gpu: &mut Gpu, sample: &Colors, covered: Region) -> Result<()> {
        self.count += 1;
        let params = AverageParams {
            corner: [self.region.x - covered.x, self.region.y - covered.y],
            sample_columns: covered.width,
            columns: self.region.width,
            weight: 1.0 / self.count as f32,
            ..Zeroable::zeroed()
        };
        let Colors { radiance, unlit } = &self.colors;
        // Where nothing is unlit, that buffer holds one item.
        let pairs = [(radiance, &sample.radiance), (unlit, &sample.unlit)];
        let is_whole = |items: u64| items >= covered.pixels() as u64;
        for (means, samples) in pairs.into_iter().filter(|(_, samples)| is_whole(samples.len())) {
            gpu.run(&call::Average { means, params, samples }, over_items(means.len()))?;
        }
        gpu.end_pass("average");
        Ok(())
    }
}
