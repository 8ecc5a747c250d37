use std::path::PathBuf;

use anyhow::Result;
use lampgrid::Look;

use crate::args::LookArgs;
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
    /// Smooth the edges where the surfaces of two layers cross
    #[arg(long)]
    pub smooth: bool,
    #[command(flatten)]
    pub look: LookArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let output = ImageOutput::new(&args.output)?;
    output.refuse_to_overwrite(&args.parts)?;
    let look = args.look.over(Look::default());
    if args.smooth {
        save(join_smoothly(&args.parts)?, look, &output)
    } else {
        join_into(&args.parts, look, &output)
    }
}
