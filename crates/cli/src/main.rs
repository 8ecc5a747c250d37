//! The `lampgrid` program. Each subcommand is a file under `commands`.

mod args;
mod commands;
mod demo;
mod output;
mod report;
mod subject;

use std::process::ExitCode;
use std::time::Instant;

use clap::{Parser, Subcommand};

use crate::commands::{bench, completions, info, render};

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
    Demo(commands::demo::Args),
    /// Render a scene to a PNG or OpenEXR file
    Render(render::Args),
    /// Time the frames of a scene
    Bench(bench::Args),
    /// Say what a scene holds
    Info(info::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let started = Instant::now();
    let outcome = match Cli::parse().command {
        Command::Demo(args) => commands::demo::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Bench(args) => bench::run(&args, started),
        Command::Info(args) => info::run(&args),
        Command::Completions(args) => completions::run(&args),
    };
    outcome.map_or_else(|error| report::failure(&error), |()| ExitCode::SUCCESS)
}
