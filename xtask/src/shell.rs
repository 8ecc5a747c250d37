//! Folders, and the running of other programs.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("."))
}

/// Cargo's target folder, in whose `debug` this program lies.
pub fn target() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.ancestors().nth(2).context("xtask is not in a target folder")?.to_owned())
}

/// The `lampgrid` program in a folder.
pub fn program_in(folder: &Path) -> PathBuf {
    folder.join("lampgrid").with_extension(std::env::consts::EXE_EXTENSION)
}

pub fn build_release() -> Result<PathBuf> {
    let without_window = ["--no-default-features", "--features", "vulkan,wgpu"];
    cargo(["build", "--release", "--package", "lampgrid-cli"]).args(without_window).run()?;
    Ok(program_in(&target()?.join("release")))
}

/// Cargo, in the repository's root.
pub fn cargo<const N: usize>(arguments: [&str; N]) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(root()).args(arguments);
    command
}

pub trait Run {
    /// Runs to the end, and says how long that took. Any status but 0 is an error.
    fn run(&mut self) -> Result<()>;

    /// Runs to the end, and gives its standard output. Any status but 0 is an error.
    fn text(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let line = command_line(self);
        let started = Instant::now();
        let status = self.status().with_context(|| format!("cannot start `{line}`"))?;
        ensure!(status.success(), "`{line}` failed ({status})");
        eprintln!("xtask: {:.0} s for `{line}`", started.elapsed().as_secs_f32());
        Ok(())
    }

    fn text(&mut self) -> Result<String> {
        let line = command_line(self);
        let output =
            self.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start `{line}`"))?;
        ensure!(output.status.success(), "`{line}` failed ({})", output.status);
        Ok(String::from_utf8(output.stdout)?)
    }
}

fn command_line(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name();
    let words: Vec<_> = program.into_iter().chain(command.get_args()).map(OsStr::to_string_lossy).collect();
    words.join(" ")
}
