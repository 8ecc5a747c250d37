//! Keeps the mean of a pixel's samples.

use lampgrid_frame::Region;

use crate::shade::Sample;

/// The means of the samples of a region so far.
pub(crate) struct Means {
    pub pixels: Vec<Sample>,
    region: Region,
    count: u16,
}

impl Means {
    pub fn new(region: Region) -> Self {
        Self { pixels: vec![Sample::default(); region.pixels()], region, count: 0 }
    }

    /// Brings in a sample of the pixels `covered`, which include the region's.
    pub fn add(&mut self, samples: &[Sample], covered: Region) {
        self.count += 1;
        let rows = samples.chunks(covered.width as usize).skip((self.region.y - covered.y) as usize);
        for (means, row) in self.pixels.chunks_mut(self.region.width as usize).zip(rows) {
            for (mean, sample) in means.iter_mut().zip(&row[(self.region.x - covered.x) as usize..]) {
                mean.radiance += (sample.radiance - mean.radiance) / f32::from(self.count);
                mean.unlit += (sample.unlit - mean.unlit) / f32::from(self.count);
            }
        }
    }
}
