//! Renders a picture in parts: tiles of the image, or subscenes of the objects.

mod job;
mod local;
mod slurm;
mod work;

use std::path::PathBuf;

use anyhow::{Result, bail};
use lampgrid::{Format, Look};

use self::job::{Job, Slice, Task};
use crate::args::choices::TONE_MAP;
use crate::args::{RenderArgs, SplitKind};
use crate::output::ImageOutput;
use crate::report::{self, require_usage, say};
use crate::scene_source::SceneSource;
use crate::{interrupt, layer_file};

/// A part that is killed is started again, up to this many times in all.
const TRIES: u32 = 3;

pub fn run(args: &RenderArgs) -> Result<()> {
    let mut job = Job::new(args)?;
    if let Some(words) = &args.split.worker {
        let task = job.worker_task(words)?;
        if !args.split.slurm {
            interrupt::watch_parent()?;
        }
        return work::run(&job, task);
    }
    let output = ImageOutput::new(&args.output)?;
    let one = args.split.tile.or(args.split.subscene);
    require_usage(one.is_none() || output.format == Format::Exr, "a part is written to an .exr file")?;
    let source = job.load(one.map_or(0, |[index, _]| index))?;
    source.report_warnings();
    output.refuse_to_overwrite(&source.level.files)?;
    let look = args.settings.look(source.look());
    if one.is_some() && look != Look::exposed(look.exposure_ev) {
        let tone_map = TONE_MAP.name(look.tone_map);
        say(format_args!(
            "note: a part keeps only its exposure; give composite --tone-map {tone_map} and any other option of the picture"
        ));
    }
    let size = args.size(&source.level);
    let pixels = u64::from(size.width) * u64::from(size.height);
    require_usage(
        job.kind != SplitKind::Tiles || u64::from(job.count) <= pixels,
        "there are more tiles than pixels",
    )?;
    job.fingerprint(&source.level)?;
    if let Some([index, _]) = args.split.tile {
        layer_file::write(&work::tile(&job, &source, index)?, output.path())?;
        say(format_args!("wrote {}", output.path().display()));
        return Ok(());
    }
    work::validate(&job, &source)?;
    drop(source);
    job.settle_backend()?;

    let mut stages: Vec<Vec<Task>> = job.stages().iter().map(|&stage| job.tasks(stage).collect()).collect();
    let mut last = stages.pop().unwrap_or_default();
    last.retain(|task| one.is_none_or(|[index, _]| task.index == index));
    let files: Vec<PathBuf> = last.iter().map(|&task| job.file(task, Slice::ONLY)).collect();
    stages.push(last);
    finish(&job, stages)?;
    if one.is_none() {
        return layer_file::join_into(&files, look, &output);
    }
    files.iter().try_for_each(|file| layer_file::write(&layer_file::read(file)?, output.path()))?;
    say(format_args!("wrote {}", output.path().display()));
    Ok(())
}

/// Runs whatever of each stage has no whole file of this job yet.
fn finish(job: &Job, mut stages: Vec<Vec<Task>>) -> Result<()> {
    job.make_folder()?;
    let all: usize = stages.iter().map(Vec::len).sum();
    stages.iter_mut().for_each(|tasks| tasks.retain(|&task| !job.reuse(task)));
    let left: usize = stages.iter().map(Vec::len).sum();
    say(format_args!("parts: {} of {all} are in {} already", all - left, job.folder.display()));
    let bar = report::progress(left as u64, "parts")?;
    for _ in 0..TRIES {
        stages.retain(|tasks| !tasks.is_empty());
        if job.args.split.slurm { slurm::run(job, &stages, &bar) } else { local::run(job, &stages, &bar) }?;
        stages.iter_mut().for_each(|tasks| tasks.retain(|&task| !job.is_done(task)));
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
