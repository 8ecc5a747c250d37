//! Renders a picture in parts: tiles of the image, or subscenes of the objects.

mod job;
mod local;
mod slurm;
mod work;

use std::path::PathBuf;

use anyhow::{Result, bail};
use lampgrid::Format;

use self::job::{Job, Task};
use crate::args::values::within;
use crate::commands::{composite, render};
use crate::output::ImageOutput;
use crate::report::{self, require_usage, say};

const MOST_PARTS: u32 = 100_000;
/// A part that is killed is started again, up to this many times in all.
const TRIES: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Tiles,
    Subscenes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Exchange {
    /// Reachability masks for the merged surfaces, which is exact
    Masks,
    /// Shadow buffers, which takes fewer stages
    Buffers,
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Parts", group = clap::ArgGroup::new("part").args(["tile", "subscene", "split"]))]
pub struct SplitArgs {
    /// Render one region, counted from 0, to an .exr file for `lampgrid composite`
    #[arg(long, value_name = "I/N", value_parser = part)]
    pub tile: Option<[u32; 2]>,
    /// Render one share of the objects likewise, under the shadows of the others
    #[arg(long, value_name = "I/N", value_parser = part)]
    pub subscene: Option<[u32; 2]>,
    /// Render every part in a process of its own, and join them
    #[arg(long, value_name = "tiles:N|subscenes:N", value_parser = split)]
    pub split: Option<(Way, u32)>,
    /// Submit the processes as Slurm job arrays; SBATCH_* variables choose the partition and the like
    #[arg(long, requires = "split")]
    pub slurm: bool,
    /// How shadows cross between subscenes
    #[arg(long, value_enum, default_value = "masks", requires = "part", conflicts_with = "tile")]
    pub exchange: Exchange,
    /// The folder in which finished parts are kept [default: the output's name and .parts]
    #[arg(long, value_name = "DIR", requires = "part", conflicts_with = "tile")]
    pub parts: Option<PathBuf>,
    /// Local processes at a time
    #[arg(long, value_name = "N", default_value = "1", requires = "part", conflicts_with_all = ["tile", "slurm"], value_parser = within(1..=1024_usize))]
    pub jobs: usize,
    /// This process is a worker: its job's fingerprint, its stage and its index
    #[arg(long, hide = true, num_args = 3, requires = "part")]
    pub worker: Option<Vec<String>>,
}

fn part(text: &str) -> Result<[u32; 2], String> {
    let (index, count) = text.split_once('/').ok_or("expected I/N, such as 0/4")?;
    let count = within(1..=MOST_PARTS)(count)?;
    Ok([within(0..=count - 1)(index)?, count])
}

fn split(text: &str) -> Result<(Way, u32), String> {
    let (way, count) = match text.split_once(':') {
        Some(("tiles", count)) => (Way::Tiles, count),
        Some(("subscenes", count)) => (Way::Subscenes, count),
        _ => return Err("expected tiles:N or subscenes:N".to_owned()),
    };
    Ok((way, within(1..=MOST_PARTS)(count)?))
}

impl SplitArgs {
    pub fn is_asked(&self) -> bool {
        self.way().is_some()
    }

    /// With the number of parts.
    fn way(&self) -> Option<(Way, u32)> {
        let one = self.tile.map(|it| (Way::Tiles, it[1])).or(self.subscene.map(|it| (Way::Subscenes, it[1])));
        self.split.or(one)
    }
}

pub fn run(args: &render::Args) -> Result<()> {
    let mut job = Job::new(args)?;
    if let Some(words) = &args.split.worker {
        let task = job.take_up(words)?;
        return work::run(&job, task);
    }
    let (output, one) = (ImageOutput::new(&args.output)?, args.split.tile.or(args.split.subscene));
    require_usage(one.is_none() || output.format == Format::Exr, "a part is written to an .exr file")?;
    let subject = job.open(one.map_or(0, |[index, _]| index), true)?;
    output.spare(&subject.level.files)?;
    job.fingerprint(&subject.level.files)?;
    if let Some([index, _]) = args.split.tile {
        composite::write(&work::tile(&job, &subject, index)?, output.path())?;
        say(format_args!("wrote {}", output.path().display()));
        return Ok(());
    }
    work::rehearse(&job, &subject)?;
    drop(subject);

    let mut stages: Vec<Vec<Task>> = job.stages().iter().map(|&stage| job.tasks(stage).collect()).collect();
    let mut last = stages.pop().unwrap_or_default();
    last.retain(|task| one.is_none_or(|[index, _]| task.index == index));
    let files: Vec<PathBuf> = last.iter().map(|&task| job.file(task, false)).collect();
    stages.push(last);
    finish(&job, stages)?;
    if one.is_none() {
        return composite::save(composite::join(&files)?, &output);
    }
    files.iter().try_for_each(|file| composite::write(&composite::read(file)?, output.path()))?;
    say(format_args!("wrote {}", output.path().display()));
    Ok(())
}

/// Runs whatever of each stage has no whole file of this job yet.
fn finish(job: &Job, mut stages: Vec<Vec<Task>>) -> Result<()> {
    job.make_folder()?;
    let all: usize = stages.iter().map(Vec::len).sum();
    stages.iter_mut().for_each(|tasks| tasks.retain(|&task| !job.keeps(task)));
    let left: usize = stages.iter().map(Vec::len).sum();
    say(format_args!("parts: {} of {all} are in {} already", all - left, job.folder.display()));
    let bar = report::progress(left as u64, "parts")?;
    for _ in 0..TRIES {
        stages.retain(|tasks| !tasks.is_empty());
        if job.args.split.slurm { slurm::run(job, &stages, &bar) } else { local::run(job, &stages, &bar) }?;
        stages.iter_mut().for_each(|tasks| tasks.retain(|&task| !job.is_there(task)));
        let Some(&task) = stages.iter().flatten().next() else { return Ok(()) };
        if let Some(failure) = stages.iter().flatten().find_map(|&task| job.failure(task)) {
            bail!(failure);
        }
        bar.suspend(|| say(format_args!("note: {task} was stopped before it finished")));
    }
    bail!(
        "parts were stopped {TRIES} times, perhaps for want of memory; their logs are in {}",
        job.folder.display()
    )
}
