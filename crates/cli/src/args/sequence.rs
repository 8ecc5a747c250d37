use std::ops::RangeInclusive;

use super::values::within;

const LAST_FRAME: u32 = 9_999_999;

#[derive(Clone, Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("frames").args(["frame_range", "turntable"]).multiple(true))]
pub struct SequenceArgs {
    /// Render frames A to B, both included; the #s in the output's name become each one's number
    #[arg(long, help_heading = "Animation", value_name = "A..B", conflicts_with_all = ["time", "part"], value_parser = frame_range)]
    pub frame_range: Option<RangeInclusive<u32>>,
    /// Frames a second; frame 0 is at time 0
    #[arg(long, help_heading = "Animation", value_name = "N", requires = "frame_range", default_value = "24", value_parser = within(1e-3..=1e6_f64))]
    pub fps: f64,
    /// Go round the --target, or the middle of the scene, in so many frames; with --frame-range the animation plays too
    #[arg(long, help_heading = "Animation", value_name = "FRAMES", conflicts_with = "part", value_parser = within(1..=LAST_FRAME))]
    pub turntable: Option<u32>,
    /// Keep the frames that are there already, and render the rest
    #[arg(long, help_heading = "Animation", requires = "frames")]
    pub resume: bool,
}

fn frame_range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once("..").ok_or("expected FIRST..LAST, such as 0..47")?;
    let first = within(0..=LAST_FRAME)(first)?;
    Ok(first..=within(first..=LAST_FRAME)(last)?)
}
