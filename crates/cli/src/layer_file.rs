//! Reads, joins and writes the OpenEXR files of a render's parts.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lampgrid::{Format, Image, Look, Region, View};
use lampgrid_composite::{Layer, Roll, Stack};

use crate::output::ImageOutput;
use crate::report::{self, say};
use crate::tiles::Tiles;

pub fn read(path: &Path) -> Result<Layer> {
    let attempt = || Ok::<_, anyhow::Error>(Layer::read(File::open(path)?)?);
    attempt().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads one part at a time, and checks that together they are one whole job.
pub fn each(parts: &[PathBuf], mut take: impl FnMut(Layer) -> Result<()>) -> Result<()> {
    let mut roll = Roll::default();
    for path in parts {
        let layer = read(path)?;
        roll.enter(&path.display().to_string(), layer.label.as_ref())?;
        take(layer).with_context(|| format!("cannot merge {}", path.display()))?;
    }
    Ok(roll.finish()?)
}

pub fn join(parts: &[PathBuf]) -> Result<Layer> {
    let mut stack: Option<Stack> = None;
    each(parts, |layer| {
        let held = stack.take().map_or_else(|| Stack::new(layer.size), Ok)?;
        Ok(stack.insert(held).add(&layer)?)
    })?;
    stack.map(Stack::finish).context("there is no part")
}

/// Joins the parts into a file. The look's exposure overrides their own.
pub fn join_into(parts: &[PathBuf], mut look: Look, output: &ImageOutput) -> Result<()> {
    let first = read(parts.first().context("there is no part")?)?;
    let [width, height] = first.size;
    let is_large = width as usize * height as usize > View::CHUNK_PIXELS;
    let is_tile = first.depth.is_empty() && first.window != [0, 0, width, height];
    drop(first);
    if is_large
        && is_tile
        && let Some(mut tiles) = Tiles::survey(parts, [width, height])?
    {
        look.exposure_ev = look.exposure_ev.or(tiles.exposure_ev);
        let exposure_ev =
            lampgrid::save_in_bands_with([width, height], &look, output.path(), |band| tiles.band(band))?;
        report::look(&look, exposure_ev);
        say(format_args!("wrote {}: {width}x{height}", output.path().display()));
        return Ok(());
    }
    save(join(parts)?, look, output)
}

pub fn join_smoothly(parts: &[PathBuf]) -> Result<Layer> {
    let mut whole: Option<Layer> = None;
    each(parts, |layer| {
        whole = Some(whole.as_ref().map(|whole| whole.merge_smoothly(&layer)).transpose()?.unwrap_or(layer));
        Ok(())
    })?;
    whole.context("there is no part")
}

/// Only now are its samples averaged, and is it exposed and tone-mapped.
pub fn save(whole: Layer, mut look: Look, output: &ImageOutput) -> Result<()> {
    let mut whole = whole.mean()?;
    look.exposure_ev = look.exposure_ev.or(whole.exposure_ev);
    whole.exposure_ev = look.exposure_ev;
    ensure!(!whole.color.is_empty(), "the parts have no colour");
    let [_, _, width, height] = whole.window;
    if output.format == Format::Exr && !whole.depth.is_empty() {
        for (color, unlit) in whole.color.iter_mut().zip(std::mem::take(&mut whole.unlit)) {
            (0..3).for_each(|channel| color[channel] += unlit[channel]);
        }
        whole.label = None;
        write(&whole, output.path())?;
    } else {
        output.save(&Image::new(Region { x: 0, y: 0, width, height }, whole.color, whole.unlit)?, &look)?;
    }
    say(format_args!("wrote {}: {width}x{height}", output.path().display()));
    Ok(())
}

pub fn write(layer: &Layer, path: &Path) -> Result<()> {
    Ok(lampgrid::OutputFile::new(path)?.write(|file| layer.write(file).map_err(std::io::Error::other))?)
}
