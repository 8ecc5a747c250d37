//! Joins the tiles of a large image band by band, holding only those that the band crosses.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lampgrid::{Image, Region};
use lampgrid_composite::{CompositeError, Layer, Stack};

use crate::layer_file;

struct Tile<'a> {
    path: &'a Path,
    rows: Range<u32>,
    held: Option<Layer>,
}

pub struct Tiles<'a> {
    size: [u32; 2],
    tiles: Vec<Tile<'a>>,
    pub exposure_ev: Option<f32>,
}

impl<'a> Tiles<'a> {
    /// Checks the parts. `None` if any has depth, or has no colour.
    pub fn survey(parts: &'a [PathBuf], size: [u32; 2]) -> Result<Option<Self>> {
        let mut rows = Vec::new();
        let mut exposure_ev = None;
        let mut are_tiles = true;
        layer_file::each(parts, |layer| {
            if layer.size != size {
                return Err(CompositeError::Size { found: layer.size, expected: size }.into());
            }
            let [_, top, _, height] = layer.window;
            rows.push(top..top + height);
            exposure_ev = exposure_ev.into_iter().chain(layer.exposure_ev).reduce(f32::max);
            are_tiles &= layer.depth.is_empty() && !layer.color.is_empty();
            Ok(())
        })?;
        let tiles = parts.iter().zip(rows).map(|(path, rows)| Tile { path, rows, held: None }).collect();
        Ok(are_tiles.then_some(Self { size, tiles, exposure_ev }))
    }

    /// Asked for from the top down, each tile is read once.
    pub fn band(&mut self, band: Region) -> Result<Image> {
        let bottom = band.y + band.height;
        let mut stack = Stack::of_window(self.size, [band.x, band.y, band.width, band.height])?;
        for tile in &mut self.tiles {
            let held = tile.held.take();
            if tile.rows.start < bottom && band.y < tile.rows.end {
                let layer = held.map_or_else(|| layer_file::read(tile.path), Ok)?;
                stack.add(&layer).with_context(|| format!("cannot merge {}", tile.path.display()))?;
                tile.held = (bottom < tile.rows.end).then_some(layer);
            }
        }
        let Layer { mut color, unlit, .. } = stack.finish();
        color.resize(band.pixels(), [0.0; 4]);
        Ok(Image::new(band, color, unlit)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_band_is_that_of_the_joined_image() {
        let folder = tempfile::tempdir().unwrap();
        let mut parts = Vec::new();
        for (index, window) in [[0, 6, 4, 3], [0, 0, 1, 5], [1, 0, 3, 4]].into_iter().enumerate() {
            let mut tile = Layer::empty([4, 9]);
            tile.window = window;
            tile.color = (0..tile.pixels()).map(|pixel| [index as f32, pixel as f32, 0.0, 1.0]).collect();
            parts.push(folder.path().join(format!("{index}.exr")));
            layer_file::write(&tile, &parts[index]).unwrap();
        }
        let whole = layer_file::join(&parts).unwrap().color;
        let mut tiles = Tiles::survey(&parts, [4, 9]).unwrap().unwrap();
        for height in [1, 3, 9] {
            let regions = (0..9).step_by(height as usize).map(|y| Region { x: 0, y, width: 4, height });
            let bands = regions.flat_map(|band| tiles.band(band).unwrap().pixels().to_vec());
            assert_eq!(bands.collect::<Vec<_>>(), whole);
        }
    }
}
