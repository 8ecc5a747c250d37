//! What the program says: results on standard output, and all else on standard error.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lampgrid::{Assign, Look, Opened, Settings, Shadows, Stats, ToneMap};

use crate::args::choices::SHADOWS;

/// Wrong usage that the argument parser cannot see. It ends the program with status 2.
#[derive(Debug)]
pub struct Usage(pub String);

impl Display for Usage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for Usage {}

pub fn require_usage(holds: bool, rule: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Usage(rule.to_owned()).into()) }
}

/// Writes one line to standard error, whatever line breaks or terminal codes a file's name holds.
pub fn say(message: impl Display) {
    let shown =
        |letter: char| if letter.is_control() { letter.escape_default().to_string() } else { letter.into() };
    let line: String = message.to_string().chars().map(shown).collect();
    // With standard error closed there is nobody to tell.
    let _ = writeln!(io::stderr(), "{line}");
}

/// Says why better devices were not taken, and gives what was opened.
pub fn passed_over<T>(opened: Opened<T>) -> T {
    opened.passed_over.iter().for_each(|line| say(format_args!("note: {line}")));
    opened.value
}

/// Says how a frame was lit, and what it left out.
pub fn frame(stats: &Stats, settings: &Settings) {
    let queries = if stats.ray_queries { ", by ray queries" } else { "" };
    let source = SHADOWS.name(stats.shadows);
    say(format_args!(
        "lights: {}, {} shadowed; shadows: {source}{queries}",
        stats.lights, stats.shadowed_lights
    ));
    if stats.emitters > 0 {
        say(format_args!("emitters: {} more lights, from emissive surfaces", stats.emitters));
    }
    if settings.assign == Assign::Proxies && settings.shadows == Shadows::Auto {
        say("note: proxies cannot cast shadows");
    }
    if stats.texture_levels_dropped > 0 {
        let shrink = 1_u64 << stats.texture_levels_dropped;
        say(format_args!(
            "note: textures did not fit the device; the largest are drawn at 1/{shrink} of their width"
        ));
    }
    if stats.dropped_lights > 0 && !settings.blends_overflow() {
        say(format_args!("note: full cells left out a light {} times", stats.dropped_lights));
    }
}

/// Says how a picture was exposed. `ev` is the exposure before the look's stops, if it is a PNG.
pub fn look(look: &Look, ev: Option<f32>) {
    match ev {
        None if look.bloom > 0.0 || look.exposure_stops != 0.0 || look.tone_map == ToneMap::FalseColor => {
            say("note: an .exr holds linear light, without stops, bloom or false colour");
        }
        None => {}
        Some(_) if look.tone_map == ToneMap::FalseColor => {
            const NAMES: [&str; ToneMap::FALSE_COLORS.len()] =
                ["black", "violet", "blue", "cyan", "green", "yellow", "red", "white"];
            let keys =
                NAMES.iter().zip(ToneMap::FALSE_COLORS).map(|(name, (level, _))| format!("{name} {level}"));
            say(format_args!("false colour: {}", keys.collect::<Vec<_>>().join(", ")));
        }
        Some(ev) => {
            let source =
                if look.exposure_ev.is_none() { "metered" } else { "set by the scene or --exposure" };
            let stops = look.exposure_stops;
            let shift = if stops == 0.0 {
                String::new()
            } else {
                format!("; EV {:.2} with {stops:+} stops", ev - stops)
            };
            say(format_args!("exposure: EV {ev:.2}, {source}{shift}"));
        }
    }
}

/// Reports an error with its causes, and gives the exit status for it.
pub fn failure(error: &anyhow::Error) -> ExitCode {
    say(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

/// Writes a result to standard output. A reader that stops early, as `head` does, is no failure.
pub fn print(result: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{result}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Prints names and values in two columns.
pub fn print_table(rows: &[(impl AsRef<str>, String)]) -> Result<()> {
    let width = rows.iter().map(|(name, _)| name.as_ref().len()).max().unwrap_or(0);
    rows.iter().try_for_each(|(name, value)| print(format_args!("{:width$}  {value}", name.as_ref())))
}

/// A bar that counts `things`, drawn only if standard error is a terminal.
pub fn progress(count: u64, things: &'static str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left")?;
    Ok(ProgressBar::new(count).with_style(style).with_message(things).with_finish(ProgressFinish::AndClear))
}

/// The first word of a field of the process's status, where the system tells it as Linux does.
pub fn process_status(field: &str) -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?;
    line.split_whitespace().next().map(str::to_owned)
}

/// The most memory that the process has held.
pub fn peak_memory_bytes() -> Option<u64> {
    Some(1024 * process_status("VmHWM")?.parse::<u64>().ok()?)
}
