//! A split render's stages, and their files.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use lampgrid::{BackendChoice, Level, Look, Region};
use lampgrid_composite::{Label, ShadowBuffers};
use lampgrid_cpu::Sheet;
use xxhash_rust::xxh3::Xxh3;

use crate::args::choices::BACKEND;
use crate::args::{Exchange, RenderArgs, SettingsArgs, Size, SplitKind};
use crate::layer_file;
use crate::render_session::open_renderer;
use crate::report::{require_usage, say};
use crate::scene_source::FileSource;

const DRAWING_BACKENDS: [BackendChoice; 3] = [BackendChoice::Cpu, BackendChoice::Vulkan, BackendChoice::Wgpu];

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
        match self {
            Self::Tile => "tile",
            Self::Receivers => "receivers",
            Self::Nearest => "nearest",
            Self::Mask => "mask",
            Self::Reach => "reach",
            Self::Shadows => "shadows",
            Self::Layer => "layer",
        }
    }
}

/// Tells a task's files apart.
#[derive(Clone, Copy, Debug)]
pub struct Slice {
    pub sheet: Sheet,
    pub sample: usize,
}

impl Slice {
    /// Of a task that writes one file.
    pub const ONLY: Self = Self { sheet: Sheet::Solid, sample: 0 };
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
    pub args: &'a RenderArgs,
    pub kind: SplitKind,
    pub count: u32,
    pub folder: PathBuf,
    /// Of the scene's files, and of every option that changes the picture.
    fingerprint: String,
    /// What draws the tiles, or traces the masks. Under Slurm it may be left to each node.
    pub backend: BackendChoice,
    /// Of each pixel of a subscene.
    pub samples: usize,
}

impl<'a> Job<'a> {
    pub fn new(args: &'a RenderArgs) -> Result<Self> {
        let (kind, count) = args.split.kind().context("no part was asked for")?;
        let mut backend = args.settings.backend;
        if kind == SplitKind::Subscenes {
            require_usage(!args.settings.indirect, "bounce light cannot cross between subscenes; use tiles")?;
            if args.split.exchange == Exchange::Buffers {
                require_usage(
                    matches!(backend, BackendChoice::Auto | BackendChoice::Cpu)
                        && args.settings.device.is_none(),
                    "shadow buffers are drawn by the CPU backend; for a GPU use --exchange masks",
                )?;
                backend = BackendChoice::Cpu;
            }
        }
        let is_live = args.settings.live(Look::default()).live_bounce.is_some();
        require_usage(!is_live, "live bounce light would differ from part to part; use --bounce radiosity")?;
        let samples = args.settings.live(Look::default()).sample_offsets().len();
        let folder = args.split.parts.clone().unwrap_or_else(|| args.output.with_added_extension("parts"));
        Ok(Self { args, kind, count, folder, fingerprint: String::new(), backend, samples })
    }

    /// Loads what one part needs of the scene.
    pub fn load(&self, index: u32) -> Result<FileSource> {
        let args = self.args;
        let subscene = (self.kind == SplitKind::Subscenes).then_some((index, self.count));
        FileSource::load(&args.file, &args.shot, &args.settings, subscene)
    }

    pub fn fingerprint(&mut self, level: &Level) -> Result<()> {
        let mut hash = Xxh3::new();
        let args = self.args;
        for path in level.files.iter().chain(args.shot.sky.file()).filter(|path| path.is_file()) {
            let copied = File::open(path).and_then(|mut file| std::io::copy(&mut file, &mut hash));
            copied.with_context(|| format!("cannot read {}", path.display()))?;
        }
        let bounce = args.settings.indirect.then(|| args.settings.bounce_options());
        let loaded = (
            args.file.load.scene,
            &args.file.load.variant,
            args.file.load.sealed_lamps,
            args.settings.look.transparent,
        );
        let picture = (args.size(level), loaded, &args.shot, args.settings.still(Look::default()), bounce);
        write!(
            hash,
            "{:?}",
            (env!("CARGO_PKG_VERSION"), picture, self.kind, self.count, args.split.exchange, self.samples)
        )?;
        self.fingerprint = format!("{:032x}", hash.digest128());
        Ok(())
    }

    /// Makes `auto` the backend that it stands for here, so that all local workers use the same.
    pub fn settle_backend(&mut self) -> Result<()> {
        if self.backend == BackendChoice::Auto && !self.args.split.slurm {
            let args = &self.args.settings;
            self.backend =
                open_renderer(self.backend, &args.device(), &args.still(Look::default()))?.backend();
        }
        Ok(())
    }

    /// The options of the worker that draws a part. Those that run side by side take the devices in turn.
    pub fn settings_args(&self, index: u32) -> SettingsArgs {
        let mut args = self.args.settings.clone();
        args.backend = self.backend;
        args.device = Some(args.device().for_worker(self.args.split.lane.unwrap_or(index as usize)));
        args
    }

    /// The arguments of a stage's workers, to which each adds its index.
    pub fn worker_arguments(&self, stage: Stage) -> Vec<OsString> {
        let mut words: Vec<OsString> = std::env::args_os().skip(1).collect();
        // After `--`, all would be taken for files.
        let files = words.iter().position(|word| word == "--").map(|at| words.split_off(at));
        words.extend(files.into_iter().flatten().skip(1).map(|file| PathBuf::from(".").join(file).into()));
        words.extend(
            ["--worker", &self.fingerprint, BACKEND.name(self.backend), stage.name()].map(OsString::from),
        );
        words
    }

    /// Reads the end of [`worker_arguments`](Self::worker_arguments).
    pub fn worker_task(&mut self, words: &[String]) -> Result<Task> {
        let [fingerprint, backend, name, index] = words else { bail!("--worker takes four values") };
        let named = DRAWING_BACKENDS.into_iter().find(|&it| BACKEND.name(it) == backend);
        self.backend = named.unwrap_or(self.backend);
        let stage =
            self.stages().iter().find(|stage| stage.name() == name).context("there is no such stage")?;
        self.fingerprint.clone_from(fingerprint);
        self.tasks(*stage).nth(index.parse()?).context("there is no such part")
    }

    pub fn stages(&self) -> &'static [Stage] {
        match (self.kind, self.args.split.exchange) {
            (SplitKind::Tiles, _) => &[Stage::Tile],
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
    pub fn region(&self, size: Size, index: u32) -> Region {
        let count = self.count;
        let bands = count.min(size.height);
        let boundary = |whole: u32, part: u32, parts: u32| {
            (u64::from(whole) * u64::from(part) / u64::from(parts)) as u32
        };
        let band = index % bands;
        let column = index / bands;
        let columns = (count - band).div_ceil(bands);
        let [x, right] = [column, column + 1].map(|column| boundary(size.width, column, columns));
        let [y, bottom] = [band, band + 1].map(|band| boundary(size.height, band, bands));
        Region { x, y, width: right - x, height: bottom - y }
    }

    /// Backends differ in their rounding, so tiles of two would show a seam.
    pub fn label(&self, task: Task, backend: BackendChoice) -> Option<Label> {
        let job = format!("{}-{}-{}", self.fingerprint, task.stage.name(), BACKEND.name(backend));
        Some(Label::new(job, task.index, self.tasks(task.stage).len() as u32))
    }

    /// A tile's label names the backend that drew it, and any other part's the job's.
    pub fn check_label(&self, task: Task, slice: Slice, label: &Option<Label>) -> Result<()> {
        let is_open = task.stage == Stage::Tile && self.backend == BackendChoice::Auto;
        let backends = if is_open { &DRAWING_BACKENDS[..] } else { &[self.backend] };
        ensure!(
            backends.iter().any(|&backend| *label == self.label(task, backend)),
            "{} is from another scene, other options, another backend or another split",
            self.file(task, slice).display()
        );
        Ok(())
    }

    /// A task writes one file for each. Masks are exchanged sample by sample, so that a worker holds only one.
    pub fn slices(&self, stage: Stage) -> impl Iterator<Item = Slice> + use<> {
        let (sheets, samples): (&[Sheet], usize) = match stage {
            Stage::Tile | Stage::Shadows | Stage::Layer => (&[Sheet::Solid], 1),
            _ => (&[Sheet::Solid, Sheet::Blended], self.samples),
        };
        (0..samples).flat_map(move |sample| sheets.iter().map(move |&sheet| Slice { sheet, sample }))
    }

    pub fn file(&self, task: Task, Slice { sheet, sample }: Slice) -> PathBuf {
        let sheet = if sheet == Sheet::Blended { "-blended" } else { "" };
        let sample = if sample > 0 { format!("-sample-{sample}") } else { String::new() };
        self.folder.join(format!("{task}{sheet}{sample}.exr"))
    }

    pub fn log(&self, task: Task) -> PathBuf {
        self.folder.join(format!("{task}.log"))
    }

    pub fn make_folder(&self) -> Result<()> {
        fs::create_dir_all(&self.folder).with_context(|| format!("cannot make {}", self.folder.display()))
    }

    pub fn read_shadows(&self, task: Task, wanted: impl Fn(u32) -> bool) -> Result<ShadowBuffers> {
        let path = self.file(task, Slice::ONLY);
        let attempt = || Ok::<_, anyhow::Error>(ShadowBuffers::read(File::open(&path)?, wanted)?);
        attempt().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn is_done(&self, task: Task) -> bool {
        self.slices(task.stage).all(|slice| self.file(task, slice).is_file())
    }

    /// Whether an earlier run has left the task's files, whole. If one will not do, it is named and all are removed.
    pub fn reuse(&self, task: Task) -> bool {
        let check = |slice: Slice| {
            let label = match task.stage {
                Stage::Shadows => self.read_shadows(task, |_| false)?.label,
                _ => layer_file::read(&self.file(task, slice))?.label,
            };
            self.check_label(task, slice, &label)
        };
        let mut present = self.slices(task.stage).filter(|&slice| self.file(task, slice).exists());
        if let Err(flaw) = present.try_for_each(check) {
            say(format_args!("note: {flaw:#}; it is made again"));
            self.slices(task.stage).for_each(|slice| _ = fs::remove_file(self.file(task, slice)));
        }
        if !self.is_done(task) {
            _ = fs::remove_file(self.log(task));
        }
        self.is_done(task)
    }

    /// The error that the task's worker ended with, if it got to say one.
    pub fn failure(&self, task: Task) -> Option<String> {
        let log = fs::read(self.log(task)).ok()?;
        let log = String::from_utf8_lossy(&log);
        Some(format!("{task} failed: {}", log.lines().find_map(|line| line.strip_prefix("error: "))?))
    }
}
