use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;

use super::map::{self, SightArgs};
use super::sequence::{Sequence, SequenceArgs};
use crate::args::{FileArgs, SettingsArgs, ShotArgs, Size};
use crate::output::ImageOutput;
use crate::painter::Painter;
use crate::report::{require_usage, say};
use crate::split::{self, SplitArgs};
use crate::subject::Subject;

#[derive(Clone, Debug, clap::Args)]
pub struct Args {
    /// The .png or .exr file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The image's size; the vertical field of view is kept [default: 1920x1080, or a map's own]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    #[command(flatten)]
    pub file: FileArgs,
    #[command(flatten)]
    pub shot: ShotArgs,
    #[command(flatten)]
    pub sequence: SequenceArgs,
    #[command(flatten)]
    pub sight: SightArgs,
    #[command(flatten)]
    pub split: SplitArgs,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

impl Args {
    pub fn size(&self) -> Size {
        self.size.unwrap_or(Size { width: 1920, height: 1080 })
    }
}

/// `given` names the options that were on the command line.
pub fn run(args: &Args, given: &[String]) -> Result<()> {
    if map::is_map(&args.file.path) {
        return map::render(args, given);
    }
    require_usage(args.sight.from.is_none(), "--from is for Universal VTT maps")?;
    if args.split.is_asked() {
        return split::run(args);
    }
    if let Some(sequence) = Sequence::new(&args.sequence, &args.output)? {
        let mut subject = args.shot.open(&args.file, &args.settings)?;
        sequence.spare(&subject.level.files)?;
        return sequence.render(&mut subject, args.size(), &args.settings);
    }
    let output = ImageOutput::new(&args.output)?;
    let subject = args.shot.open(&args.file, &args.settings)?;
    output.spare(&subject.level.files)?;
    still(&subject, args.size(), &args.settings, &output)
}

/// Renders one picture of `subject` as it is posed.
pub fn still(subject: &dyn Subject, size: Size, args: &SettingsArgs, output: &ImageOutput) -> Result<()> {
    let view = subject.view(size)?;
    let mut painter = Painter::new(args, args.still(subject.exposure_ev()))?;
    let started = Instant::now();
    let image = painter.render(subject.scene(), &view)?;
    let seconds = started.elapsed().as_secs_f32();
    output.save(&image, painter.settings.exposure_ev)?;
    painter.report();
    say(format_args!("wrote {}: {size}, {seconds:.2} s", output.path().display()));
    Ok(())
}
