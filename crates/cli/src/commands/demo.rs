use std::path::PathBuf;

use anyhow::Result;

use super::render::still;
use crate::args::values::within;
use crate::args::{SettingsArgs, Size};
use crate::demo::{DEFAULT_LIGHTS, Town};
use crate::output::ImageOutput;
use crate::scene_source::SceneSource;

const SKY_DIRECTIONS: u32 = 64;
const FOG_COLUMNS: u32 = 160;
const FEWEST_FOG_COLUMNS: u32 = 16;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The town grows until it has this many lights
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIGHTS, value_parser = within(1..=1_000_000_u32))]
    pub lights: u32,
    /// The .png or .exr file to write
    #[arg(short, long, value_name = "FILE", default_value = "demo.png")]
    pub output: PathBuf,
    /// The image's size; the vertical field of view is kept
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    pub size: Size,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let output = ImageOutput::new(&args.output)?;
    // A dim sky and thin mist need few rays.
    let mut options = args.settings.clone();
    options.sky_directions.get_or_insert(SKY_DIRECTIONS);
    options.fog_columns.get_or_insert(FOG_COLUMNS.min(args.size.width / 2).max(FEWEST_FOG_COLUMNS));
    let mut town = Town::new(args.lights)?;
    options.look.clear_background(town.scene_mut())?;
    let mut settings = options.still(SceneSource::look(&town));
    // The signs then fade out sooner, which takes a third of the time on a CPU.
    settings.shared_shadows = true;
    still(&town, args.size, &options, settings, &output)
}
