//! `render --frame-range` and `--turntable`: one file a frame, all with one exposure.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Result;
use lampgrid::{Format, Image};

use crate::args::{SequenceArgs, SettingsArgs, Size};
use crate::output::ImageOutput;
use crate::render_session::RenderSession;
use crate::report::{self, Usage, say};
use crate::scene_source::{FileSource, SceneSource};

/// The exposure is metered on this many frames, with sides of at most this many pixels.
const METERED_FRAMES: u32 = 5;
const METERED_SIDE: u32 = 192;

#[derive(Debug)]
pub struct Sequence {
    frames: RangeInclusive<u32>,
    /// `None` if the animation does not play.
    fps: Option<f64>,
    turntable: Option<u32>,
    resume: bool,
    pattern: PathBuf,
    /// The file's name before and after its last run of `#`.
    around: [String; 2],
    digits: usize,
}

impl Sequence {
    /// The sequence that was asked for, if any, once its first file is known to be writable.
    pub fn new(args: &SequenceArgs, pattern: &Path) -> Result<Option<Self>> {
        let Some(frames) = args.frame_range.clone().or(args.turntable.map(|count| 0..=count - 1)) else {
            return Ok(None);
        };
        let name = pattern.file_name().unwrap_or_default().to_string_lossy();
        let (head, tail) = name.rsplit_once('#').ok_or_else(|| {
            Usage(
                "a sequence needs #s for the frame's number in the output's name, as in frame-####.png"
                    .into(),
            )
        })?;
        let before = head.trim_end_matches('#');
        let around = [before.to_owned(), tail.to_owned()];
        let digits = head.len() - before.len() + 1;
        let fps = args.frame_range.is_some().then_some(args.fps);
        let sequence = Self {
            frames,
            fps,
            turntable: args.turntable,
            resume: args.resume,
            pattern: pattern.to_owned(),
            around,
            digits,
        };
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

    pub fn render(&self, source: &mut FileSource, size: Size, args: &SettingsArgs) -> Result<()> {
        let mut session = RenderSession::new(args, args.still(source.look()))?;
        let asked = args.look(source.look());
        let is_png = Format::of(&self.pattern)? == Format::Png;
        let mut look = asked;
        if is_png && look.exposure_ev.is_none() {
            look.exposure_ev = Some(self.meter(source, size, &mut session, args)?);
        }
        report::look(&asked, look.exposure_ev.filter(|_| is_png));
        let first = *self.frames.start();
        let last = *self.frames.end();
        let bar = report::progress(u64::from(last - first) + 1, "frames")?;
        let mut kept = 0;
        for frame in self.frames.clone() {
            // A file appears whole or not at all.
            if self.resume && self.path(frame).is_file() {
                kept += 1;
            } else {
                self.go_to(source, frame)?;
                session.render_to(source.scene(), &source.view(size)?, &look, &self.output(frame)?)?;
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        if kept <= last - first {
            session.report();
        }
        let kept = if self.resume { format!(", of which {kept} were there") } else { String::new() };
        say(format_args!("wrote {} to {}{kept}", self.path(first).display(), self.path(last).display()));
        Ok(())
    }

    fn go_to(&self, source: &mut FileSource, frame: u32) -> Result<()> {
        source.turn = self.turntable.map_or(0.0, |count| TAU * f64::from(frame % count) / f64::from(count));
        self.fps.map_or(Ok(()), |fps| source.pose(f64::from(frame) / fps))
    }

    /// The median exposure of small frames spread over the sequence, so that a dark start does not decide it. Bounce light
    /// is solved for the first alone, which needs it next, and is taken to add as many stops to the others.
    fn meter(
        &self,
        source: &mut FileSource,
        size: Size,
        session: &mut RenderSession,
        args: &SettingsArgs,
    ) -> Result<f32> {
        let shrink = size.width.max(size.height).div_ceil(METERED_SIDE);
        let small = Size { width: size.width.div_ceil(shrink), height: size.height.div_ceil(shrink) };
        let reading = |image: Image| {
            image.pixels().iter().any(|pixel| pixel[..3] != [0.0; 3]).then(|| image.metered_ev())
        };
        let step = (self.frames.end() - self.frames.start() + 1).div_ceil(METERED_FRAMES);
        let mut readings = Vec::new();
        let mut first = None;
        for frame in self.frames.clone().step_by(step as usize).collect::<Vec<_>>().into_iter().rev() {
            self.go_to(source, frame)?;
            first = reading(session.render_direct(source.scene(), &source.view(small)?)?);
            readings.extend(first);
        }
        readings.sort_by(f32::total_cmp);
        let median = readings.get(readings.len() / 2).copied();
        let bounced =
            if args.indirect { reading(session.render(source.scene(), &source.view(small)?)?) } else { None };
        let gain = bounced.zip(first).map_or(0.0, |(bounced, direct)| bounced - direct);
        Ok(median.map(|median| median + gain).or(bounced).unwrap_or(0.0))
    }

    fn output(&self, frame: u32) -> Result<ImageOutput> {
        ImageOutput::new(&self.path(frame))
    }

    fn path(&self, frame: u32) -> PathBuf {
        let [before, after] = &self.around;
        self.pattern.with_file_name(format!("{before}{frame:0digits$}{after}", digits = self.digits))
    }
}
