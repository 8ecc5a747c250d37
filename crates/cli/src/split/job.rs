//! A split render's stages, and their files.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use lampgrid::{BackendChoice, Region};
use lampgrid_composite::{Label, ShadowBuffers};
use xxhash_rust::xxh3::Xxh3;

use super::{Exchange, Way};
use crate::commands::{composite, render};
use crate::report::{require_usage, say};
use crate::subject::FileSubject;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Tile,
    /// Each part's nearest points, and then the nearest of all.
    Receivers,
    Nearest,
    /// Each part's mask for those, and then the masks combined.
    Mask,
    Reach,
    Shadows,
    Layer,
}

impl Stage {
    pub fn name(self) -> &'static str {
        ["tile", "receivers", "nearest", "mask", "reach", "shadows", "layer"][self as usize]
    }

    /// Whether each file that a task writes is for blended surfaces.
    pub fn sheets(self) -> &'static [bool] {
        if matches!(self, Self::Tile | Self::Shadows | Self::Layer) { &[false] } else { &[false, true] }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub stage: Stage,
    pub index: u32,
}

impl Display for Task {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}-{}", self.stage.name(), self.index)
    }
}

pub struct Job<'a> {
    pub args: &'a render::Args,
    pub way: Way,
    pub count: u32,
    pub folder: PathBuf,
    /// Of the scene's files, and of every option that changes the picture.
    fingerprint: String,
}

impl<'a> Job<'a> {
    pub fn new(args: &'a render::Args) -> Result<Self> {
        let ((way, count), size) = (args.split.way().context("no part was asked for")?, args.size());
        if way == Way::Tiles {
            require_usage(
                u64::from(count) <= u64::from(size.width) * u64::from(size.height),
                "there are more tiles than pixels",
            )?;
        } else {
            let settings = &args.settings;
            require_usage(!settings.indirect, "bounce light cannot cross between subscenes; use tiles")?;
            require_usage(
                settings.backend != BackendChoice::Vulkan,
                "subscenes are drawn by the CPU backend",
            )?;
            require_usage(
                settings.samples.is_none_or(|samples| samples == 1),
                "subscenes take one sample a pixel",
            )?;
        }
        let folder = args.split.parts.clone().unwrap_or_else(|| args.output.with_added_extension("parts"));
        Ok(Self { args, way, count, folder, fingerprint: String::new() })
    }

    /// Loads what one part needs of the scene.
    pub fn open(&self, index: u32, says_warnings: bool) -> Result<FileSubject> {
        let (args, subscene) = (self.args, (self.way == Way::Subscenes).then_some((index, self.count)));
        args.shot.open_with(&args.file, &args.settings, subscene, says_warnings)
    }

    pub fn fingerprint(&mut self, files: &[PathBuf]) -> Result<()> {
        let (mut hash, args) = (Xxh3::new(), self.args);
        for path in files.iter().filter(|path| path.is_file()) {
            let copied = File::open(path).and_then(|mut file| std::io::copy(&mut file, &mut hash));
            copied.with_context(|| format!("cannot read {}", path.display()))?;
        }
        let bounce = args.settings.indirect.then(|| args.settings.bounce_options());
        let picture = (args.size(), args.file.scene, &args.shot, args.settings.still(None), bounce);
        write!(
            hash,
            "{:?}",
            (env!("CARGO_PKG_VERSION"), picture, self.way, self.count, args.split.exchange)
        )?;
        self.fingerprint = format!("{:032x}", hash.digest128());
        Ok(())
    }

    /// The arguments of a stage's workers, to which each adds its index.
    pub fn worker_arguments(&self, stage: Stage) -> Vec<OsString> {
        let mut words: Vec<OsString> = std::env::args_os().skip(1).collect();
        // After `--`, all would be taken for files.
        let files = words.iter().position(|word| word == "--").map(|at| words.split_off(at));
        words.extend(files.into_iter().flatten().skip(1).map(|file| PathBuf::from(".").join(file).into()));
        words.extend(["--worker", &self.fingerprint, stage.name()].map(OsString::from));
        words
    }

    /// Reads the end of [`worker_arguments`](Self::worker_arguments).
    pub fn take_up(&mut self, words: &[String]) -> Result<Task> {
        let stage =
            self.stages().iter().find(|stage| stage.name() == words[1]).context("there is no such stage")?;
        self.fingerprint.clone_from(&words[0]);
        self.tasks(*stage).nth(words[2].parse()?).context("there is no such part")
    }

    pub fn stages(&self) -> &'static [Stage] {
        match (self.way, self.args.split.exchange) {
            (Way::Tiles, _) => &[Stage::Tile],
            (_, Exchange::Buffers) => &[Stage::Shadows, Stage::Layer],
            (_, Exchange::Masks) => {
                &[Stage::Receivers, Stage::Nearest, Stage::Mask, Stage::Reach, Stage::Layer]
            }
        }
    }

    pub fn tasks(&self, stage: Stage) -> impl ExactSizeIterator<Item = Task> + use<> {
        let count = if matches!(stage, Stage::Nearest | Stage::Reach) { 1 } else { self.count };
        (0..count).map(move |index| Task { stage, index })
    }

    /// Bands of whole rows, which are cut into columns if there are more tiles than rows.
    pub fn region(&self, index: u32) -> Region {
        let (size, count) = (self.args.size(), self.count);
        let bands = count.min(size.height);
        let share = |whole: u32, part: u32, parts: u32| {
            (u64::from(whole) * u64::from(part) / u64::from(parts)) as u32
        };
        let (band, column, columns) = (index % bands, index / bands, (count - index % bands).div_ceil(bands));
        let [x, right] = [column, column + 1].map(|column| share(size.width, column, columns));
        let [y, bottom] = [band, band + 1].map(|band| share(size.height, band, bands));
        Region { x, y, width: right - x, height: bottom - y }
    }

    pub fn label(&self, task: Task) -> Option<Label> {
        let job = format!("{}-{}", self.fingerprint, task.stage.name());
        Some(Label::new(job, task.index, self.tasks(task.stage).len() as u32))
    }

    pub fn check_label(&self, task: Task, blended: bool, label: &Option<Label>) -> Result<()> {
        let file = self.file(task, blended);
        ensure!(
            *label == self.label(task),
            "{} is from another scene, other options or another split",
            file.display()
        );
        Ok(())
    }

    pub fn file(&self, task: Task, blended: bool) -> PathBuf {
        self.folder.join(format!("{task}{}.exr", if blended { "-blended" } else { "" }))
    }

    pub fn log(&self, task: Task) -> PathBuf {
        self.folder.join(format!("{task}.log"))
    }

    pub fn make_folder(&self) -> Result<()> {
        fs::create_dir_all(&self.folder).with_context(|| format!("cannot make {}", self.folder.display()))
    }

    pub fn read_shadows(&self, task: Task, wanted: impl Fn(u32) -> bool) -> Result<ShadowBuffers> {
        let path = self.file(task, false);
        let attempt = || Ok::<_, anyhow::Error>(ShadowBuffers::read(File::open(&path)?, wanted)?);
        attempt().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn is_there(&self, task: Task) -> bool {
        task.stage.sheets().iter().all(|&blended| self.file(task, blended).is_file())
    }

    /// Whether an earlier run has left the task's files, whole. Any that will not do is named and removed.
    pub fn keeps(&self, task: Task) -> bool {
        for &blended in task.stage.sheets().iter().filter(|&&blended| self.file(task, blended).exists()) {
            let label = match task.stage {
                Stage::Shadows => self.read_shadows(task, |_| false).map(|buffers| buffers.label),
                _ => composite::read(&self.file(task, blended)).map(|layer| layer.label),
            };
            if let Err(flaw) = label.and_then(|label| self.check_label(task, blended, &label)) {
                say(format_args!("note: {flaw:#}; it is made again"));
                _ = fs::remove_file(self.file(task, blended));
            }
        }
        if !self.is_there(task) {
            _ = fs::remove_file(self.log(task));
        }
        self.is_there(task)
    }

    /// The error that the task's worker ended with, if it got to say one.
    pub fn failure(&self, task: Task) -> Option<String> {
        let log = fs::read(self.log(task)).ok()?;
        let log = String::from_utf8_lossy(&log);
        Some(format!("{task} failed: {}", log.lines().find_map(|line| line.strip_prefix("error: "))?))
    }
}
