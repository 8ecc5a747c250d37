//! Layers that hold several samples of each pixel.

use glam::Vec4;

use crate::error::{Result, require};
use crate::{Layer, memory};

impl Layer {
    /// Puts the image of one more [sample](Self::samples) below the others. Both layers must cover their
    /// images, and have the same channels but no [`words`](Self::words).
    pub fn push_sample(&mut self, sample: &Self) -> Result<()> {
        self.validate().and(sample.validate())?;
        let has_channels =
            |it: &Self| [it.color.len(), it.unlit.len(), it.passed.len(), it.depth.len()].map(|n| n > 0);
        let is_plain = [&*self, sample].iter().all(|it| it.is_whole() && it.words.is_empty());
        let is_alike = sample.size == self.sample_size() && has_channels(self) == has_channels(sample);
        require(is_plain && is_alike, "samples need whole layers of one size, with the same channels")?;
        memory::append(&mut self.color, &sample.color)?;
        memory::append(&mut self.unlit, &sample.unlit)?;
        memory::append(&mut self.passed, &sample.passed)?;
        memory::append(&mut self.depth, &sample.depth)?;
        self.samples += 1;
        self.size[1] += sample.size[1];
        self.window[3] = self.size[1];
        self.validate()
    }

    /// One image of the mean colour of the [samples](Self::samples), and their least depth.
    pub fn mean(mut self) -> Result<Self> {
        if self.samples == 1 {
            return Ok(self);
        }
        self.validate()?;
        require(self.is_whole(), "a layer with samples must cover its image")?;
        let size = self.sample_size();
        let pixels = size[0] as usize * size[1] as usize;
        for colors in [&mut self.color, &mut self.unlit, &mut self.passed] {
            fold(colors, pixels, |mean, color, count| {
                (Vec4::from(mean) + (Vec4::from(color) - Vec4::from(mean)) / count).into()
            });
        }
        fold(&mut self.depth, pixels, |least, depth, _| least.min(depth));
        self.words.values_mut().for_each(|words| words.truncate(pixels));
        Ok(Self { size, window: [0, 0, size[0], size[1]], samples: 1, ..self })
    }

    fn is_whole(&self) -> bool {
        self.window == [0, 0, self.size[0], self.size[1]]
    }

    fn sample_size(&self) -> [u32; 2] {
        [self.size[0], self.size[1] / self.samples]
    }
}

/// Leaves one value a pixel. `take` gets what is held, the next sample, and the count of samples with that one.
fn fold<T: Copy>(values: &mut Vec<T>, pixels: usize, take: impl Fn(T, T, f32) -> T) {
    for index in pixels..values.len() {
        let pixel = index % pixels;
        values[pixel] = take(values[pixel], values[index], (index / pixels + 1) as f32);
    }
    values.truncate(pixels);
    values.shrink_to_fit();
}
