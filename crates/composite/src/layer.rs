use std::collections::BTreeMap;

use crate::Label;
use crate::error::{Result, require};

/// A rectangle of an image. Each list has one value a pixel, in rows from the top, or else none.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// The whole image's width and height.
    pub size: [u32; 2],
    /// The rectangle's column, row, width and height.
    pub window: [u32; 4],
    /// Linear RGB premultiplied by alpha, and alpha. A layer without it is opaque wherever it has a depth.
    pub color: Vec<[f32; 4]>,
    /// Premultiplied RGB that is added after tone mapping. The fourth value is unused.
    pub unlit: Vec<[f32; 4]>,
    /// The share of red, green and blue that passes a pixel which is not opaque, as through coloured glass. The
    /// fourth value is unused. Without it, the share is what alpha leaves.
    pub passed: Vec<[f32; 4]>,
    /// The distance along the camera's axis, or [`FAR`](Self::FAR). A layer without it lies in front.
    pub depth: Vec<f32>,
    /// Further channels by name, which a merge takes from the nearest opaque layer.
    pub words: BTreeMap<String, Vec<u32>>,
    /// Above 1, the image is so many of equal height, one below the other: one for each sample of a pixel.
    /// They are merged apart, and their [mean](Self::mean) is taken last.
    pub samples: u32,
    /// Which part it is.
    pub label: Option<Label>,
    /// The exposure that the whole is meant to have, in EV100.
    pub exposure_ev: Option<f32>,
}

impl Layer {
    /// The depth of an empty pixel. It is finite, so that depths can be subtracted.
    pub const FAR: f32 = 1e30;
    /// The most pixels of an image.
    pub const MAX_PIXELS: u64 = 1 << 29;

    /// A layer that covers none of an image of this size.
    pub fn empty(size: [u32; 2]) -> Self {
        let (color, unlit, passed, depth, words) = Default::default();
        Self {
            size,
            window: [0; 4],
            color,
            unlit,
            passed,
            depth,
            words,
            samples: 1,
            label: None,
            exposure_ev: None,
        }
    }

    /// A layer whose window is the whole image, and whose lists are still to be given.
    pub fn whole(size: [u32; 2]) -> Self {
        Self { window: [0, 0, size[0], size[1]], ..Self::empty(size) }
    }

    /// The number of pixels in the window.
    pub fn pixels(&self) -> usize {
        self.window[2] as usize * self.window[3] as usize
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let [x, y, width, height] = self.window.map(u64::from);
        let [columns, rows] = self.size.map(u64::from);
        require(
            (1..=Self::MAX_PIXELS).contains(&(columns * rows)),
            "an image has from 1 to 536,870,912 pixels",
        )?;
        require(x + width <= columns && y + height <= rows, "a layer's window must lie inside its image")?;
        require(
            self.samples > 0 && self.size[1].is_multiple_of(self.samples),
            "each sample needs the same number of rows",
        )?;
        let lengths = [self.color.len(), self.unlit.len(), self.passed.len(), self.depth.len()];
        let mut lengths = lengths.into_iter().chain(self.words.values().map(Vec::len));
        require(
            lengths.all(|length| length == 0 || length == self.pixels()),
            "a channel needs one value for each pixel",
        )
    }
}

/// `front` over `back`, where `alpha` is the front's.
pub(crate) fn over(front: [f32; 4], alpha: f32, back: [f32; 4]) -> [f32; 4] {
    (glam::Vec4::from(front) + (1.0 - alpha) * glam::Vec4::from(back)).into()
}
