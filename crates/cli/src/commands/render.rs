use anyhow::Result;
use lampgrid::Settings;

use super::map;
use super::sequence::Sequence;
use crate::args::{RenderArgs, SettingsArgs, Size};
use crate::output::ImageOutput;
use crate::render_session::RenderSession;
use crate::report::{self, say};
use crate::scene_source::{FileSource, SceneSource};
use crate::split;

/// `given` names the options that were on the command line.
pub fn run(args: &RenderArgs, given: &[String]) -> Result<()> {
    if map::is_map(&args.file.path) {
        return map::render(args, given);
    }
    map::refuse_game_options(given)?;
    if args.split.is_asked() {
        return split::run(args);
    }
    if let Some(sequence) = Sequence::new(&args.sequence, &args.output)? {
        let mut source = FileSource::open(&args.file, &args.shot, &args.settings)?;
        sequence.refuse_to_overwrite(&source.level.files)?;
        let size = args.size(&source.level);
        return sequence.render(&mut source, size, &args.settings);
    }
    let output = ImageOutput::new(&args.output)?;
    let source = FileSource::open(&args.file, &args.shot, &args.settings)?;
    output.refuse_to_overwrite(&source.level.files)?;
    let settings = args.settings.still(source.look());
    still(&source, args.size(&source.level), &args.settings, settings, &output)
}

/// Renders one picture of `source` as it is posed.
pub fn still(
    source: &dyn SceneSource,
    size: Size,
    args: &SettingsArgs,
    settings: Settings,
    output: &ImageOutput,
) -> Result<()> {
    let view = source.view(size)?;
    let mut session = RenderSession::new(args, settings)?;
    let look = args.look(source.look());
    let (drawing, exposure_ev) = session.render_to(source.scene(), &view, &look, output)?;
    let seconds = drawing.as_secs_f32();
    session.report();
    report::look(&look, exposure_ev);
    say(format_args!("wrote {}: {size}, {seconds:.2} s", output.path().display()));
    Ok(())
}
