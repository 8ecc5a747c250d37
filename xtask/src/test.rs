use std::process::Command;

use anyhow::Result;

use crate::shell::{Run, cargo};
use crate::system;

/// Under this, the Vulkan backend runs with the validation layer, and any message is an error.
pub const VALIDATE: (&str, &str) = ("LAMPGRID_VALIDATE", "1");

/// Whatever needs the program builds it through this too, since another choice of packages or
/// features would compile the dependencies again.
pub fn cargo_test() -> Command {
    cargo(["test", "--workspace", "--all-features"])
}

pub fn run(options: &[&str]) -> Result<()> {
    system::prepare()?;
    cargo_test().arg("--no-fail-fast").args(options).envs([VALIDATE]).run()
}
