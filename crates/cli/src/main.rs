//! The `lampgrid` program. Each subcommand is a file under `commands`.

mod account;
mod args;
mod commands;
mod demo;
mod game_file;
mod interrupt;
mod layer_file;
mod output;
mod pieces;
mod render_session;
mod report;
mod scene_source;
mod split;
mod tiles;
#[cfg(feature = "viewer")]
mod viewer;

use std::process::ExitCode;
use std::time::Instant;

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::commands::{bench, completions, composite, devices, explain, forest, info, map, render};

/// Renders scenes in which every light casts a shadow
#[derive(Debug, Parser)]
#[command(name = "lampgrid", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Render the built-in night town
    Demo(Box<commands::demo::Args>),
    /// Render a scene or a map to a PNG or OpenEXR file
    Render(Box<args::RenderArgs>),
    /// Light a scene, or play on a map, in a window
    #[cfg(feature = "viewer")]
    View(Box<viewer::Args>),
    /// Say which lights reach a pixel, and why the others do not
    Explain(Box<explain::Args>),
    /// Time the frames of a scene
    Bench(Box<bench::Args>),
    /// Say what a scene or a map holds
    Info(info::Args),
    /// List the devices that --device can name, and say why any cannot be used
    Devices,
    /// Print what is lit, seen and explored on a map, as GeoJSON
    Visible(map::VisibleArgs),
    /// Join tiles, or merge layers by depth
    Composite(composite::Args),
    /// Render a forest of particle trees
    Forest(forest::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

/// The ids of the subcommand's arguments that the user gave.
fn given(matches: &ArgMatches) -> Vec<String> {
    let Some((name, matches)) = matches.subcommand() else { return Vec::new() };
    let cli = Cli::command();
    let arguments = cli.find_subcommand(name).into_iter().flat_map(clap::Command::get_arguments);
    let ids = arguments.map(|argument| argument.get_id().to_string());
    ids.filter(|id| matches.value_source(id) == Some(ValueSource::CommandLine)).collect()
}

fn main() -> ExitCode {
    let started = Instant::now();
    let matches = Cli::command().get_matches();
    interrupt::watch_signals();
    let outcome = match Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command {
        Command::Demo(args) => commands::demo::run(&args),
        Command::Render(args) => render::run(&args, &given(&matches)),
        #[cfg(feature = "viewer")]
        Command::View(args) => viewer::run(*args, &given(&matches)),
        Command::Explain(args) => explain::run(&args),
        Command::Bench(args) => bench::run(&args, started),
        Command::Info(args) => info::run(&args),
        Command::Devices => devices::run(),
        Command::Visible(args) => map::visible(&args),
        Command::Composite(args) => composite::run(&args),
        Command::Forest(args) => forest::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
    };
    interrupt::yield_to_clean_up();
    outcome.map_or_else(|error| report::failure(&error), |()| ExitCode::SUCCESS)
}
