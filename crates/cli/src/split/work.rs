//! What one worker does.

use std::time::Instant;

use anyhow::Result;
use lampgrid::{OutputFile, Scene, Settings, View};
use lampgrid_composite::{Layer, ShadowBuffers};
use lampgrid_cpu::{Sheet, Subscene};

use super::Way;
use super::job::{Job, Stage, Task};
use crate::commands::composite;
use crate::painter::Painter;
use crate::report::{self, say};
use crate::subject::{FileSubject, Subject};

pub fn tile(job: &Job, subject: &FileSubject, index: u32) -> Result<Layer> {
    let (args, region, size) = (&job.args.settings, job.region(index), job.args.size());
    let mut painter = Painter::new(args, args.still(subject.exposure_ev()))?;
    let image = painter.render(subject.scene(), &subject.view(size)?.with_region(region)?)?;
    let mut layer = Layer::empty([size.width, size.height]);
    (layer.window, layer.exposure_ev) =
        ([region.x, region.y, region.width, region.height], painter.settings.exposure_ev);
    ([layer.color, layer.unlit], layer.label) =
        (image.into_parts(), job.label(Task { stage: Stage::Tile, index }));
    Ok(layer)
}

fn shot(job: &Job, subject: &FileSubject) -> Result<(View, Settings)> {
    let mut settings = job.args.settings.live(subject.exposure_ev());
    settings.scene_bounds = Some(subject.level.bounds);
    Ok((subject.view(job.args.size())?, settings))
}

/// Fails as every worker would, before any is started.
pub fn rehearse(job: &Job, subject: &FileSubject) -> Result<()> {
    let (view, settings) = shot(job, subject)?;
    if job.way == Way::Subscenes {
        Subscene::new(&Scene::new(), &view, &settings)?;
    }
    Ok(settings.validate()?)
}

pub fn run(job: &Job, task: Task) -> Result<()> {
    let started = Instant::now();
    let write = |mut layer: Layer, blended: bool| {
        layer.label = job.label(task);
        composite::write(&layer, &job.file(task, blended))
    };
    if task.stage == Stage::Nearest {
        for &blended in task.stage.sheets() {
            let files: Vec<_> = job.tasks(Stage::Receivers).map(|part| job.file(part, blended)).collect();
            write(composite::join(&files)?, blended)?;
        }
    } else if task.stage == Stage::Tile {
        write(tile(job, &job.open(task.index, false)?, task.index)?, false)?;
    } else {
        let subject = job.open(task.index, false)?;
        let (view, settings) = shot(job, &subject)?;
        let part = Subscene::new(subject.scene(), &view, &settings)?;
        if task.stage == Stage::Shadows {
            let mut buffers = part.shadow_buffers();
            buffers.label = job.label(task);
            OutputFile::new(job.file(task, false))?
                .write(|file| buffers.write(file).map_err(std::io::Error::other))?;
        } else {
            for &blended in task.stage.sheets() {
                let mut layer = layer_of(job, task, &part, blended)?;
                layer.exposure_ev = settings.exposure_ev;
                write(layer, blended)?;
            }
        }
    }
    let peak = report::peak_memory_bytes().map(|bytes| format!(", at most {} MiB", bytes >> 20));
    say(format_args!("{task}: {:.2} s{}", started.elapsed().as_secs_f32(), peak.unwrap_or_default()));
    Ok(())
}

fn read(job: &Job, stage: Stage, index: u32, blended: bool) -> Result<Layer> {
    let task = Task { stage, index };
    let layer = composite::read(&job.file(task, blended))?;
    job.check_label(task, blended, &layer.label).map(|()| layer)
}

fn layer_of(job: &Job, task: Task, part: &Subscene, blended: bool) -> Result<Layer> {
    Ok(match task.stage {
        Stage::Receivers => part.receivers(if blended { Sheet::Blended } else { Sheet::Solid }),
        Stage::Mask => part.mask(&read(job, Stage::Nearest, 0, blended)?)?,
        Stage::Reach => {
            let mut mask = read(job, Stage::Mask, 0, blended)?;
            for index in 1..job.count {
                part.combine(&mut mask, &read(job, Stage::Mask, index, blended)?)?;
            }
            mask
        }
        _ if job.stages().contains(&Stage::Shadows) => {
            let mut buffers = ShadowBuffers::default();
            for other in job.tasks(Stage::Shadows).filter(|other| other.index != task.index) {
                let others = job.read_shadows(other, |light| part.is_reached_by(light))?;
                job.check_label(other, false, &others.label)?;
                buffers.merge(others)?;
            }
            part.layer_from_buffers(&buffers)?
        }
        _ => {
            let sheet = |blended| {
                Ok::<_, anyhow::Error>((
                    read(job, Stage::Nearest, 0, blended)?,
                    read(job, Stage::Reach, 0, blended)?,
                ))
            };
            let (solid, blended) = (sheet(false)?, sheet(true)?);
            part.layer_from_masks([(&solid.0, &solid.1), (&blended.0, &blended.1)])?
        }
    })
}
