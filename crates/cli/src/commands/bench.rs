use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use lampgrid::{Format, Show, Stats, View};
use serde_json::{Map, Value, json};

use crate::args::choices::{ASSIGN, BACKEND, SHADOWS, SURFACES};
use crate::args::values::within;
use crate::args::{FileArgs, SettingsArgs, ShotArgs, Size};
use crate::output::ImageOutput;
use crate::render_session::RenderSession;
use crate::report;
use crate::scene_source::{FileSource, SceneSource};

const FRAMES_A_SECOND: f64 = 60.0;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Frames that are timed
    #[arg(long, value_name = "N", default_value = "100", value_parser = within(1..=10_000_000_u32))]
    pub frames: u32,
    /// Frames that are drawn first, and not timed
    #[arg(long, value_name = "N", default_value = "10", value_parser = within(0..=10_000_000_u32))]
    pub warmup: u32,
    /// Play the animation, 1/60 s a frame
    #[arg(long)]
    pub animate: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Also write the last timed frame, as --show asks, to this .png or .exr file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The image's size; the camera's view is never cropped
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    pub size: Size,
    #[command(flatten)]
    pub file: FileArgs,
    #[command(flatten)]
    pub shot: ShotArgs,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

/// What a run of frames measured.
#[derive(Default)]
struct Run {
    first_image_ms: f64,
    frame_ms: Vec<f64>,
    /// Each pass's time in every timed frame that ran it.
    pass_ms: Vec<(&'static str, Vec<f64>)>,
    slowest: SlowestFrame,
    last: Stats,
    last_time: Option<f64>,
}

/// Where to look for a hitch.
#[derive(Default)]
struct SlowestFrame {
    ms: f64,
    /// Counted from the first frame of the warm-up.
    number: u32,
    longest_pass: (&'static str, f64),
}

/// `started` is when the program began.
pub fn run(args: &Args, started: Instant) -> Result<()> {
    report::require_usage(
        !args.settings.look.transparent,
        "bench times opaque frames; --transparent is for render",
    )?;
    let output = args.output.as_deref().map(ImageOutput::new).transpose()?;
    let mut source = FileSource::open(&args.file, &args.shot, &args.settings)?;
    let load_ms = ms_since(started);
    output.iter().try_for_each(|output| output.refuse_to_overwrite(&source.level.files))?;
    let fits = source.view(args.size)?.chunk().is_ok();
    ensure!(fits, "bench times frames of at most {} pixels, and 8192 a side", View::CHUNK_PIXELS);

    let mut shown = args.settings.live(source.look());
    shown.validate()?;
    let mut timed = shown.clone();
    timed.show = Show::Shaded;
    if shown.show == Show::Irradiance {
        timed.shadows = shown.with_source_chosen(false).shadows;
    }
    let mut session = RenderSession::new(&args.settings, timed)?;
    session.settings.live_bounce.iter_mut().for_each(|options| options.settling_frames = 0);
    let mut run = measure(args, &mut source, &mut session, started)?;
    let RenderSession { mut renderer, settings: timed, .. } = session;
    shown.bounce.clone_from(&timed.bounce);
    shown.live_bounce = timed.live_bounce;
    let peak_host_memory_bytes = report::peak_memory_bytes();

    if let Some(output) = output {
        if shown.show != timed.show {
            renderer.reshade(source.scene(), &source.view(args.size)?, &shown)?;
        }
        match output.format {
            Format::Png => lampgrid::save_picture(&renderer.picture()?, output.path())?,
            _ => output.save(&renderer.image()?, &shown.look())?,
        }
    }

    run.frame_ms.sort_by(f64::total_cmp);
    let stats = &run.last;
    let fields = [
        ("device", json!(renderer.device_name())),
        ("backend", json!(BACKEND.name(renderer.backend()))),
        ("shadows", json!(SHADOWS.name(stats.shadows))),
        ("ray_queries", json!(stats.ray_queries)),
        ("pages_needed", json!(stats.pages_needed)),
        ("pages_drawn", json!(stats.pages_drawn)),
        ("surfaces", json!(SURFACES.name(stats.surfaces))),
        ("assign", json!(ASSIGN.name(timed.assign))),
        ("size", json!(args.size.to_string())),
        ("samples", json!(timed.samples)),
        ("triangles", json!(source.scene().triangle_count())),
        ("lights", json!(stats.lights)),
        ("emitters", json!(stats.emitters)),
        ("patches", json!(stats.patches)),
        ("shadowed_lights", json!(stats.shadowed_lights)),
        ("flattened_instances", json!(stats.flattened_instances)),
        ("dropped_lights", json!(stats.dropped_lights)),
        ("cells", json!(stats.cells)),
        ("cell_size", json!(stats.cell_size)),
        ("most_lights_in_a_cell", json!(stats.most_lights_in_a_cell)),
        ("cutoff_lux", json!(stats.cutoff_lux)),
        ("gpu_memory_bytes", json!(stats.gpu_memory_bytes)),
        ("peak_host_memory_bytes", json!(peak_host_memory_bytes)),
        ("load_ms", rounded(load_ms)),
        ("first_image_ms", rounded(run.first_image_ms)),
        ("frames", json!(args.frames)),
        ("last_time", json!(run.last_time)),
        ("frame_ms_median", rounded(median(&run.frame_ms))),
        ("frame_ms_p99", rounded(percentile(&run.frame_ms, 99))),
        ("slowest_frame", json!(run.slowest.number)),
        ("its_longest_pass", json!(run.slowest.longest_pass.0)),
        ("its_longest_pass_ms", rounded(run.slowest.longest_pass.1)),
    ];
    let passes = run.pass_ms.iter_mut().map(|(name, times)| {
        // A pass took no time in the frames that left it out.
        times.resize(args.frames as usize, 0.0);
        times.sort_by(f64::total_cmp);
        (*name, rounded(median(times)))
    });
    print(args.json, &fields, &passes.collect::<Vec<_>>())
}

fn measure(
    args: &Args,
    source: &mut dyn SceneSource,
    session: &mut RenderSession,
    started: Instant,
) -> Result<Run> {
    let mut run = Run { last_time: args.shot.time(), ..Run::default() };
    let first_time = args.shot.time().unwrap_or(0.0);
    for frame in 0..args.warmup + args.frames {
        let frame_started = Instant::now();
        if args.animate {
            source.pose(*run.last_time.insert(first_time + f64::from(frame) / FRAMES_A_SECOND))?;
        }
        if args.animate || frame == 0 {
            session.follow(source.scene())?;
        }
        let animate_ms = ms_since(frame_started);
        let stats = session.renderer.draw(source.scene(), &source.view(args.size)?, &session.settings)?;
        let frame_ms = ms_since(frame_started);

        if frame == 0 {
            run.first_image_ms = ms_since(started);
        }
        if frame >= args.warmup {
            let drawn = stats.pass_ms.iter().map(|&(pass, ms)| (pass, f64::from(ms)));
            run.add_frame(frame, frame_ms, std::iter::once(("animate", animate_ms)).chain(drawn));
        }
        run.last = stats;
    }
    Ok(run)
}

impl Run {
    fn add_frame(&mut self, number: u32, ms: f64, passes: impl Iterator<Item = (&'static str, f64)> + Clone) {
        self.frame_ms.push(ms);
        if ms > self.slowest.ms {
            let longest_pass = passes.clone().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
            self.slowest = SlowestFrame { ms, number, longest_pass };
        }
        passes.for_each(|(pass, ms)| self.add_time(pass, ms));
    }

    fn add_time(&mut self, pass: &'static str, ms: f64) {
        match self.pass_ms.iter_mut().find(|(name, _)| *name == pass) {
            Some((_, times)) => times.push(ms),
            None => self.pass_ms.push((pass, vec![ms])),
        }
    }
}

fn print(json: bool, fields: &[(&str, Value)], passes: &[(&str, Value)]) -> Result<()> {
    if json {
        let object = |pairs: &[(&str, Value)]| -> Map<String, Value> {
            pairs.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect()
        };
        let mut all = object(fields);
        all.insert("pass_ms".to_owned(), object(passes).into());
        return report::print(Value::from(all));
    }
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let known = fields.iter().filter(|(_, value)| !value.is_null());
    let rows = known.map(|(name, value)| (name.replace('_', " "), text(value)));
    let passes = passes.iter().map(|(name, ms)| (format!("  {name} ms"), text(ms)));
    report::print_table(&rows.chain(passes).collect::<Vec<_>>())
}

fn ms_since(moment: Instant) -> f64 {
    moment.elapsed().as_secs_f64() * 1e3
}

/// Milliseconds, to a tenth of a microsecond.
fn rounded(ms: f64) -> Value {
    json!((ms * 1e4).round() / 1e4)
}

/// By the nearest rank.
fn percentile(sorted: &[f64], percent: usize) -> f64 {
    sorted[(sorted.len() * percent).div_ceil(100) - 1]
}

fn median(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}
