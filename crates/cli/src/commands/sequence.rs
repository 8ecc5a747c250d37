//! `render --frame-range`: one file a frame, all with one exposure.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Result;
use lampgrid::Format;

use crate::args::{SequenceArgs, SettingsArgs, Size};
use crate::output::ImageOutput;
use crate::render_session::RenderSession;
use crate::report::{self, Usage, say};
use crate::scene_source::SceneSource;

/// The exposure is metered on this many frames, with sides of at most this many pixels.
const METERED_FRAMES: u32 = 5;
const METERED_SIDE: u32 = 192;

#[derive(Debug)]
pub struct Sequence {
    frames: RangeInclusive<u32>,
    fps: f64,
    pattern: PathBuf,
    /// The file's name before and after its last run of `#`.
    around: [String; 2],
    digits: usize,
}

impl Sequence {
    /// The sequence that was asked for, if any, once its first file is known to be writable.
    pub fn new(args: &SequenceArgs, pattern: &Path) -> Result<Option<Self>> {
        let Some(frames) = args.frame_range.clone() else { return Ok(None) };
        let name = pattern.file_name().unwrap_or_default().to_string_lossy();
        let (head, tail) = name.rsplit_once('#').ok_or_else(|| {
            Usage(
                "--frame-range needs #s for the frame's number in the output's name, as in frame-####.png"
                    .into(),
            )
        })?;
        let before = head.trim_end_matches('#');
        let around = [before.to_owned(), tail.to_owned()];
        let digits = head.len() - before.len() + 1;
        let sequence = Self { frames, fps: args.fps, pattern: pattern.to_owned(), around, digits };
        sequence.output(*sequence.frames.start())?;
        Ok(Some(sequence))
    }

    /// Checks each frame's file that is there already, and refuses to overwrite any of `inputs`.
    pub fn refuse_to_overwrite(&self, inputs: &[PathBuf]) -> Result<()> {
        let folder =
            self.pattern.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let check = |frame: u32| {
            if self.path(frame).exists() { self.output(frame)?.refuse_to_overwrite(inputs) } else { Ok(()) }
        };
        // A long range is far slower to try name by name than the folder is to list.
        let Ok(entries) = folder.read_dir() else { return self.frames.clone().try_for_each(check) };
        let listed = entries.filter_map(|entry| self.frame_of(&entry.ok()?.file_name().to_string_lossy()));
        listed.filter(|frame| self.frames.contains(frame)).try_for_each(check)
    }

    /// The frame whose file this may be, on a file system that ignores case.
    fn frame_of(&self, name: &str) -> Option<u32> {
        let [before, after] = &self.around;
        name.get(before.len()..name.len().checked_sub(after.len())?)?.parse().ok()
    }

    pub fn render(&self, source: &mut dyn SceneSource, size: Size, args: &SettingsArgs) -> Result<()> {
        let mut session = RenderSession::new(args, args.still(source.exposure_ev()))?;
        if session.settings.exposure_ev.is_none() && Format::of(&self.pattern)? == Format::Png {
            session.settings.exposure_ev = Some(self.meter(source, size, &mut session)?);
        }
        let first = *self.frames.start();
        let last = *self.frames.end();
        let bar = report::progress(u64::from(last - first) + 1, "frames")?;
        for frame in self.frames.clone() {
            source.pose(f64::from(frame) / self.fps)?;
            session.render_to(source.scene(), &source.view(size)?, &self.output(frame)?)?;
            bar.inc(1);
        }
        bar.finish_and_clear();
        session.report();
        say(format_args!("wrote {} to {}", self.path(first).display(), self.path(last).display()));
        Ok(())
    }

    /// The median exposure of small frames spread over the sequence, so that a dark start does not decide it.
    fn meter(&self, source: &mut dyn SceneSource, size: Size, session: &mut RenderSession) -> Result<f32> {
        let shrink = size.width.max(size.height).div_ceil(METERED_SIDE);
        let small = Size { width: size.width.div_ceil(shrink), height: size.height.div_ceil(shrink) };
        let step = (self.frames.end() - self.frames.start() + 1).div_ceil(METERED_FRAMES);
        let mut readings = Vec::new();
        for frame in self.frames.clone().step_by(step as usize) {
            source.pose(f64::from(frame) / self.fps)?;
            let image = session.render(source.scene(), &source.view(small)?)?;
            if image.pixels().iter().any(|pixel| pixel[..3] != [0.0; 3]) {
                readings.push(image.metered_ev());
            }
        }
        readings.sort_by(f32::total_cmp);
        Ok(readings.get(readings.len() / 2).copied().unwrap_or(0.0))
    }

    fn output(&self, frame: u32) -> Result<ImageOutput> {
        ImageOutput::new(&self.path(frame))
    }

    fn path(&self, frame: u32) -> PathBuf {
        let [before, after] = &self.around;
        self.pattern.with_file_name(format!("{before}{frame:0digits$}{after}", digits = self.digits))
    }
}
