//! What one worker does.

use std::time::Instant;

use anyhow::Result;
use lampgrid::{BackendChoice, OutputFile, Scene, Settings, View};
use lampgrid_composite::{Layer, ShadowBuffers};
use lampgrid_cpu::{Sheet, Subscene};

use super::job::{Job, Stage, Task};
use crate::args::SplitKind;
use crate::layer_file;
use crate::render_session::RenderSession;
use crate::report::{self, say};
use crate::scene_source::{FileSource, SceneSource};

pub fn tile(job: &Job, source: &FileSource, index: u32) -> Result<Layer> {
    let args = job.settings_args(index);
    let size = job.args.size(&source.level);
    let region = job.region(size, index);
    let mut session = RenderSession::new(&args, args.still(source.exposure_ev()))?;
    let image = session.render(source.scene(), &source.view(size)?.with_region(region)?)?;
    let mut layer = Layer::empty([size.width, size.height]);
    layer.window = [region.x, region.y, region.width, region.height];
    layer.exposure_ev = session.settings.exposure_ev;
    [layer.color, layer.unlit] = image.into_parts();
    layer.label = job.label(Task { stage: Stage::Tile, index }, session.renderer.backend());
    Ok(layer)
}

fn shot(job: &Job, source: &FileSource) -> Result<(View, Settings)> {
    let mut settings = job.args.settings.live(source.exposure_ev());
    settings.scene_bounds = Some(source.level.bounds);
    Ok((source.view(job.args.size(&source.level))?, settings))
}

/// Fails as every worker would, before any is started.
pub fn validate(job: &Job, source: &FileSource) -> Result<()> {
    let (view, settings) = shot(job, source)?;
    if job.kind == SplitKind::Subscenes {
        Subscene::new(&Scene::new(), &view, &settings)?;
        if settings.translucent_shadows {
            crate::report::say("note: in subscenes, any blended surfaces and glass cast no shadow");
        }
    }
    Ok(settings.validate()?)
}

pub fn run(job: &Job, task: Task) -> Result<()> {
    let started = Instant::now();
    let write = |mut layer: Layer, sheet: Sheet| {
        layer.label = job.label(task, BackendChoice::Cpu);
        layer_file::write(&layer, &job.file(task, sheet))
    };
    if task.stage == Stage::Nearest {
        for &sheet in task.stage.sheets() {
            let files: Vec<_> = job.tasks(Stage::Receivers).map(|part| job.file(part, sheet)).collect();
            write(layer_file::join(&files)?, sheet)?;
        }
    } else if task.stage == Stage::Tile {
        layer_file::write(&tile(job, &job.load(task.index)?, task.index)?, &job.file(task, Sheet::Solid))?;
    } else {
        let source = job.load(task.index)?;
        let (view, settings) = shot(job, &source)?;
        let part = Subscene::new(source.scene(), &view, &settings)?;
        if task.stage == Stage::Shadows {
            let mut buffers = part.shadow_buffers();
            buffers.label = job.label(task, BackendChoice::Cpu);
            OutputFile::new(job.file(task, Sheet::Solid))?
                .write(|file| buffers.write(file).map_err(std::io::Error::other))?;
        } else {
            for &sheet in task.stage.sheets() {
                let mut layer = layer_of(job, task, &part, sheet)?;
                layer.exposure_ev = settings.exposure_ev;
                write(layer, sheet)?;
            }
        }
    }
    let peak = report::peak_memory_bytes().map(|bytes| format!(", at most {} MiB", bytes >> 20));
    say(format_args!("{task}: {:.2} s{}", started.elapsed().as_secs_f32(), peak.unwrap_or_default()));
    Ok(())
}

fn read(job: &Job, stage: Stage, index: u32, sheet: Sheet) -> Result<Layer> {
    let task = Task { stage, index };
    let layer = layer_file::read(&job.file(task, sheet))?;
    job.check_label(task, sheet, &layer.label).map(|()| layer)
}

fn layer_of(job: &Job, task: Task, part: &Subscene, sheet: Sheet) -> Result<Layer> {
    Ok(match task.stage {
        Stage::Receivers => part.receivers(sheet),
        Stage::Mask => part.mask(&read(job, Stage::Nearest, 0, sheet)?)?,
        Stage::Reach => {
            let mut mask = read(job, Stage::Mask, 0, sheet)?;
            for index in 1..job.count {
                part.combine(&mut mask, &read(job, Stage::Mask, index, sheet)?)?;
            }
            mask
        }
        _ if job.stages().contains(&Stage::Shadows) => {
            let mut buffers = ShadowBuffers::default();
            for other in job.tasks(Stage::Shadows).filter(|other| other.index != task.index) {
                let others = job.read_shadows(other, |light| part.is_reached_by(light))?;
                job.check_label(other, Sheet::Solid, &others.label)?;
                buffers.merge(others)?;
            }
            part.layer_from_buffers(&buffers)?
        }
        _ => {
            let nearest = |sheet| read(job, Stage::Nearest, 0, sheet);
            let mask = |sheet| read(job, Stage::Reach, 0, sheet);
            part.layer_from_masks([
                (&nearest(Sheet::Solid)?, &mask(Sheet::Solid)?),
                (&nearest(Sheet::Blended)?, &mask(Sheet::Blended)?),
            ])?
        }
    })
}
