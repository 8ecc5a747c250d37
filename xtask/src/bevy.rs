//! The Bevy plug-in, which is a workspace of its own.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::shell::{Run, cargo, root};
use crate::system;

/// Renders with no window and checks the pictures. It builds the examples too.
pub fn test(names: &[&str]) -> Result<()> {
    system::prepare()?;
    // Bevy is too slow unoptimised, and this is the build that its examples are run from.
    in_workspace(["test", "--release", "--locked", "--"]).args(names).run()
}

/// Gives the program that times Bevy with and without the plug-in.
pub fn build_benchmark() -> Result<PathBuf> {
    let folder = root().join("bevy/target");
    in_workspace(["build", "--release", "--locked", "--example", "bench", "--target-dir"])
        .arg(&folder)
        .run()?;
    Ok(folder.join("release/examples/bench").with_extension(std::env::consts::EXE_EXTENSION))
}

pub fn lint() -> Result<()> {
    in_workspace(["fmt", "--check"]).run()?;
    in_workspace(["clippy", "--release", "--locked", "--all-targets", "--", "--deny", "warnings"]).run()?;
    in_workspace(["doc", "--release", "--locked", "--no-deps"]).env("RUSTDOCFLAGS", "--deny warnings").run()
}

fn in_workspace<const N: usize>(arguments: [&str; N]) -> Command {
    let mut command = cargo(arguments);
    command.current_dir(root().join("bevy"));
    command
}
