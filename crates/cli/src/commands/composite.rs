use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lampgrid::{Format, Image, Region};
use lampgrid_composite::{Layer, Roll, Stack};

use crate::args::values::within;
use crate::output::ImageOutput;
use crate::report::say;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Tiles or layers as OpenEXR, in any order
    #[arg(value_name = "PART", required = true)]
    pub parts: Vec<PathBuf>,
    /// The .png or .exr file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// EV100; higher is darker [default: that of the parts, or metered]
    #[arg(long, value_name = "EV", allow_negative_numbers = true, value_parser = within(-64.0..=64_f32))]
    pub exposure: Option<f32>,
    /// Smooth the edges where the surfaces of two layers cross
    #[arg(long)]
    pub smooth: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let output = ImageOutput::new(&args.output)?;
    output.spare(&args.parts)?;
    let mut whole = if args.smooth { join_smoothly(&args.parts) } else { join(&args.parts) }?;
    whole.exposure_ev = args.exposure.or(whole.exposure_ev);
    save(whole, &output)
}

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

fn join_smoothly(parts: &[PathBuf]) -> Result<Layer> {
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
