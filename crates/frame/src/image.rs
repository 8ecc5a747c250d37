use glam::Vec3;

use crate::error::require;
use crate::exposure::{meter, meter_stride};
use crate::{Region, RenderError};

/// Linear light, before exposure, for one region of an image. Rows run from the top.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Image {
    region: Region,
    pixels: Vec<[f32; 4]>,
    unlit: Vec<[f32; 4]>,
}

/// An image for the screen: sRGB, in rows from the top.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// Its columns.
    pub width: u32,
    /// Its rows.
    pub height: u32,
    /// Red, green, blue and alpha, not premultiplied. The alpha is 255 unless the [background](crate::Background) is transparent.
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// An image of these [`pixels`](Self::pixels) and [`unlit`](Self::unlit) colours.
    pub fn new(region: Region, pixels: Vec<[f32; 4]>, unlit: Vec<[f32; 4]>) -> Result<Self, RenderError> {
        let fits = pixels.len() == region.pixels() && (unlit.is_empty() || unlit.len() == pixels.len());
        require(fits, "an image needs one value for each pixel")?;
        Ok(Self { region, pixels, unlit })
    }

    /// An image that shows nothing.
    pub fn blank(region: Region) -> Result<Self, RenderError> {
        require(region.pixels() <= crate::View::MAX_PIXELS, "an image may have at most 536,870,912 pixels")?;
        let mut pixels = Vec::new();
        pixels.try_reserve_exact(region.pixels()).map_err(|_| RenderError::OutOfMemory)?;
        pixels.resize(region.pixels(), [0.0; 4]);
        Self::new(region, pixels, Vec::new())
    }

    /// Where it lies in the whole image.
    pub fn region(&self) -> Region {
        self.region
    }

    /// Linear RGB in the unit that was [shown](crate::Show), premultiplied by alpha, which is the
    /// share of the pixel that surfaces cover.
    pub fn pixels(&self) -> &[[f32; 4]] {
        &self.pixels
    }

    /// Linear RGB that is added after tone mapping: unlit materials, and the views of lights and
    /// masks. The fourth value is unused. It is empty if there is none.
    pub fn unlit(&self) -> &[[f32; 4]] {
        &self.unlit
    }

    /// Its [`pixels`](Self::pixels) and [`unlit`](Self::unlit) colours.
    pub fn into_parts(self) -> [Vec<[f32; 4]>; 2] {
        [self.pixels, self.unlit]
    }

    /// Copies in the pixels that `part` has in common with this image.
    pub fn paste(&mut self, part: &Self) {
        let Some(common) = self.region.intersection(part.region) else { return };
        if !part.unlit.is_empty() {
            self.unlit.resize(self.pixels.len(), [0.0; 4]);
        }
        for y in common.y..common.y + common.height {
            let [to, from] = [self.region, part.region].map(|region| {
                let start = (y - region.y) as usize * region.width as usize + (common.x - region.x) as usize;
                start..start + common.width as usize
            });
            self.pixels[to.clone()].copy_from_slice(&part.pixels[from.clone()]);
            match (self.unlit.get_mut(to), part.unlit.get(from)) {
                (Some(row), Some(colors)) => row.copy_from_slice(colors),
                (Some(row), None) => row.fill([0.0; 4]),
                (None, _) => {}
            }
        }
    }

    /// The EV100 that automatic exposure chooses.
    pub fn metered_ev(&self) -> f32 {
        let stride = meter_stride(self.region) as usize;
        let rows = self.pixels.chunks(self.region.width.max(1) as usize).step_by(stride);
        meter(
            rows.flat_map(|row| row.iter().step_by(stride))
                .map(|pixel| Vec3::from_slice(pixel).max_element()),
        )
    }
}
