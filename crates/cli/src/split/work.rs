//! What one worker does.

use std::time::Instant;

use anyhow::Result;
use lampgrid::{BackendChoice, OutputFile, Scene, Settings, View};
use lampgrid_composite::{Layer, ShadowBuffers};
use lampgrid_cpu::{Sheet, Subscene};

use super::job::{Job, Slice, Stage, Task};
use crate::args::choices::BounceMethod;
use crate::args::{Exchange, SplitKind};
use crate::layer_file;
use crate::render_session::{RenderSession, open_renderer};
use crate::report::{self, require_usage, say};
use crate::scene_source::{FileSource, SceneSource};

pub fn tile(job: &Job, source: &FileSource, index: u32) -> Result<Layer> {
    let mut args = job.settings_args(index);
    args.bounce = args.indirect.then_some(BounceMethod::Radiosity);
    let size = job.args.size(&source.level);
    let region = job.region(size, index);
    let mut session = RenderSession::new(&args, args.still(source.look()))?;
    let image = session.render(source.scene(), &source.view(size)?.with_region(region)?)?;
    let mut layer = Layer::empty([size.width, size.height]);
    layer.window = [region.x, region.y, region.width, region.height];
    layer.exposure_ev = session.settings.exposure_ev;
    [layer.color, layer.unlit] = image.into_parts();
    layer.label = job.label(Task { stage: Stage::Tile, index }, session.renderer.backend());
    Ok(layer)
}

fn shot(job: &Job, source: &FileSource) -> Result<(View, Settings)> {
    let mut settings = job.args.settings.live(source.look());
    settings.flatten = job.args.settings.flatten.unwrap_or(false);
    settings.scene_bounds = Some(source.level.bounds);
    // A buffer cannot hold what glass lets through, and a part's own glass must do as the others' does.
    settings.translucent_shadows &= job.args.split.exchange == Exchange::Masks;
    Ok((source.view(job.args.size(&source.level))?, settings))
}

/// Fails as every worker would, before any is started.
pub fn validate(job: &Job, source: &FileSource) -> Result<()> {
    let (view, settings) = shot(job, source)?;
    if job.kind == SplitKind::Subscenes {
        Subscene::new(&Scene::new(), &view, &settings)?;
        let samples = view.whole().pixels() as u64 * job.samples as u64;
        require_usage(samples <= Layer::MAX_PIXELS, "a subscene's image has at most 536,870,912 samples")?;
        if job.args.split.exchange == Exchange::Buffers && !job.args.settings.no_glass_shadows {
            say("note: through shadow buffers, any blended surfaces and glass cast no shadow");
        }
    }
    Ok(settings.validate()?)
}

pub fn run(job: &Job, task: Task) -> Result<()> {
    let started = Instant::now();
    match task.stage {
        Stage::Tile => {
            let tile = tile(job, &job.load(task.index)?, task.index)?;
            layer_file::write(&tile, &job.file(task, Slice::ONLY))?;
        }
        Stage::Nearest => write_each(job, task, |slice| {
            let files: Vec<_> = job.tasks(Stage::Receivers).map(|part| job.file(part, slice)).collect();
            layer_file::join(&files)
        })?,
        _ => run_on_subscene(job, task)?,
    }
    let peak = report::peak_memory_bytes().map(|bytes| format!(", at most {} MiB", bytes >> 20));
    say(format_args!("{task}: {:.2} s{}", started.elapsed().as_secs_f32(), peak.unwrap_or_default()));
    Ok(())
}

fn run_on_subscene(job: &Job, task: Task) -> Result<()> {
    let source = job.load(task.index)?;
    let (view, settings) = shot(job, &source)?;
    let mut part = Subscene::new(source.scene(), &view, &settings)?;
    match task.stage {
        Stage::Shadows => {
            let mut buffers = part.shadow_buffers();
            buffers.label = job.label(task, job.backend);
            let file = OutputFile::new(job.file(task, Slice::ONLY))?;
            Ok(file.write(|file| buffers.write(file).map_err(std::io::Error::other))?)
        }
        Stage::Receivers => write_each(job, task, |Slice { sheet, sample }| {
            part.select_sample(sample)?;
            Ok(part.receivers(sheet))
        }),
        Stage::Mask => {
            let mut renderer =
                open_renderer(job.backend, &job.settings_args(task.index).device(), &settings)?;
            write_each(job, task, |slice| {
                let nearest = read(job, Stage::Nearest, 0, slice)?;
                Ok(match renderer.backend() {
                    // The part has the hierarchy that this backend would build again.
                    BackendChoice::Cpu => part.mask(&nearest)?,
                    _ => part.mask_on(renderer.as_backend(), &nearest)?,
                })
            })
        }
        Stage::Reach => write_each(job, task, |slice| {
            let mut mask = read(job, Stage::Mask, 0, slice)?;
            for index in 1..job.count {
                part.combine(&mut mask, &read(job, Stage::Mask, index, slice)?)?;
            }
            Ok(mask)
        }),
        _ => write_each(job, task, |_| {
            let mut layer = lit_layer(job, task, &mut part)?;
            layer.exposure_ev = settings.exposure_ev;
            Ok(layer)
        }),
    }
}

fn write_each(job: &Job, task: Task, mut make: impl FnMut(Slice) -> Result<Layer>) -> Result<()> {
    for slice in job.slices(task.stage) {
        let mut layer = make(slice)?;
        layer.label = job.label(task, job.backend);
        layer_file::write(&layer, &job.file(task, slice))?;
    }
    Ok(())
}

fn read(job: &Job, stage: Stage, index: u32, slice: Slice) -> Result<Layer> {
    let task = Task { stage, index };
    let layer = layer_file::read(&job.file(task, slice))?;
    job.check_label(task, slice, &layer.label).map(|()| layer)
}

/// With all its samples.
fn lit_layer(job: &Job, task: Task, part: &mut Subscene) -> Result<Layer> {
    let has_buffers = job.args.split.exchange == Exchange::Buffers;
    let buffers = has_buffers.then(|| buffers_of_others(job, task, part)).transpose()?;
    let mut draw = |sample: usize| {
        part.select_sample(sample)?;
        match &buffers {
            Some(buffers) => Ok(part.layer_from_buffers(buffers)?),
            None => layer_from_masks(job, part, sample),
        }
    };
    let mut layer = draw(0)?;
    for sample in 1..job.samples {
        layer.push_sample(&draw(sample)?)?;
    }
    Ok(layer)
}

fn buffers_of_others(job: &Job, task: Task, part: &Subscene) -> Result<ShadowBuffers> {
    let mut buffers = ShadowBuffers::default();
    for other in job.tasks(Stage::Shadows).filter(|other| other.index != task.index) {
        let others = job.read_shadows(other, |light| part.is_reached_by(light))?;
        job.check_label(other, Slice::ONLY, &others.label)?;
        buffers.merge(others)?;
    }
    Ok(buffers)
}

fn layer_from_masks(job: &Job, part: &Subscene, sample: usize) -> Result<Layer> {
    let nearest = |sheet| read(job, Stage::Nearest, 0, Slice { sheet, sample });
    let mask = |sheet| read(job, Stage::Reach, 0, Slice { sheet, sample });
    Ok(part.layer_from_masks([
        (&nearest(Sheet::Solid)?, &mask(Sheet::Solid)?),
        (&nearest(Sheet::Blended)?, &mask(Sheet::Blended)?),
    ])?)
}
