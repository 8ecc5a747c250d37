use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;

use super::sequence::{Sequence, SequenceArgs};
use crate::args::{FileArgs, SettingsArgs, ShotArgs, Size};
use crate::output::ImageOutput;
use crate::report::{self, say};
use crate::subject::Subject;

#[derive(Clone, Debug, clap::Args)]
pub struct Args {
    /// The .png or .exr file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The image's size; the vertical field of view is kept
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    pub size: Size,
    #[command(flatten)]
    pub file: FileArgs,
    #[command(flatten)]
    pub shot: ShotArgs,
    #[command(flatten)]
    pub sequence: SequenceArgs,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(sequence) = Sequence::new(&args.sequence, &args.output)? {
        let mut subject = args.shot.open(&args.file)?;
        sequence.spare(&subject.level.files)?;
        return sequence.render(&mut subject, args.size, &args.settings);
    }
    let output = ImageOutput::new(&args.output)?;
    let subject = args.shot.open(&args.file)?;
    output.spare(&subject.level.files)?;
    still(&subject, args.size, &args.settings, &output)
}

/// Renders one picture of `subject` as it is posed.
pub fn still(subject: &dyn Subject, size: Size, args: &SettingsArgs, output: &ImageOutput) -> Result<()> {
    let (view, settings) = (subject.view(size)?, args.still(subject.exposure_ev()));
    let mut renderer = args.renderer(&settings)?;
    let started = Instant::now();
    let image = renderer.render(subject.scene(), &view, &settings)?;
    let seconds = started.elapsed().as_secs_f32();
    output.save(&image, settings.exposure_ev)?;
    report::frame(renderer.stats(), &settings);
    say(format_args!("wrote {}: {size}, {seconds:.2} s", output.path().display()));
    Ok(())
}
