use std::path::PathBuf;

use anyhow::Result;

use crate::args::values::within;
use crate::layer_file::{join_into, join_smoothly, save};
use crate::output::ImageOutput;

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
    output.refuse_to_overwrite(&args.parts)?;
    if !args.smooth {
        return join_into(&args.parts, args.exposure, &output);
    }
    let mut whole = join_smoothly(&args.parts)?;
    whole.exposure_ev = args.exposure.or(whole.exposure_ev);
    save(whole, &output)
}
