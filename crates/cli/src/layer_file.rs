//! Reads, joins and writes the OpenEXR files of a render's parts.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lampgrid::{Format, Image, Region};
use lampgrid_composite::{Layer, Roll, Stack};

use crate::output::ImageOutput;
use crate::report::say;

pub fn read(path: &Path) -> Result<Layer> {
    let attempt = || Ok::<_, anyhow::Error>(Layer::read(File::open(path)?)?);
    attempt().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads one part at a time, and checks that together they are one whole job.
fn each(parts: &[PathBuf], mut take: impl FnMut(Layer) -> Result<()>) -> Result<()> {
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

pub fn join_smoothly(parts: &[PathBuf]) -> Result<Layer> {
    let mut whole: Option<Layer> = None;
    each(parts, |layer| {
        whole = Some(whole.as_ref().map(|whole| whole.merge_smoothly(&layer)).transpose()?.unwrap_or(layer));
        Ok(())
    })?;
    whole.context("there is no part")
}

/// Only now is it exposed and tone-mapped.
pub fn save(mut whole: Layer, output: &ImageOutput) -> Result<()> {
    ensure!(!whole.color.is_empty(), "the parts have no colour");
    let [_, _, width, height] = whole.window;
    if output.format == Format::Exr && !whole.depth.is_empty() {
        for (color, unlit) in whole.color.iter_mut().zip(std::mem::take(&mut whole.unlit)) {
            (0..3).for_each(|channel| color[channel] += unlit[channel]);
        }
        whole.label = None;
        write(&whole, output.path())?;
    } else {
        output.save(
            &Image::new(Region { x: 0, y: 0, width, height }, whole.color, whole.unlit)?,
            whole.exposure_ev,
        )?;
    }
    say(format_args!("wrote {}: {width}x{height}", output.path().display()));
    Ok(())
}

pub fn write(layer: &Layer, path: &Path) -> Result<()> {
    Ok(lampgrid::OutputFile::new(path)?.write(|file| layer.write(file).map_err(std::io::Error::other))?)
}
