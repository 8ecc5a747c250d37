use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{Run, cargo};
use crate::{conda, system};

/// Under this, the Vulkan backend runs with the validation layer, and any message is an error.
pub const VALIDATE: (&str, &str) = ("LAMPGRID_VALIDATE", "1");

/// Whatever needs the program builds it through this too, since another choice of packages or
/// features would compile the dependencies again.
pub fn cargo_test() -> Command {
    on_tested_packages("test")
}

pub fn on_tested_packages(subcommand: &str) -> Command {
    // The shader compiler takes long to build, and its one test is among the lints.
    cargo([subcommand, "--workspace", "--exclude", "xtask-shaders", "--all-features"])
}

pub fn run(options: &[&str]) -> Result<()> {
    system::prepare()?;
    cargo_test().arg("--no-fail-fast").args(options).envs([VALIDATE]).run()
}

/// The tests that `run` passes over, since each takes from twenty seconds to minutes on two cores.
pub fn long() -> Result<()> {
    run(&["--tests", "--", "--ignored"])
}

/// Every test, on conda-forge's lavapipe.
pub fn on_newer_lavapipe() -> Result<()> {
    newer_lavapipe_tests()?.args(["--", "--include-ignored"]).run()
}

/// The tests whose names hold `ray_queries`, on conda-forge's lavapipe.
pub fn ray_queries() -> Result<()> {
    const FILTER: &str = "ray_queries";
    let listed = cargo_test().args(["--quiet", "--tests", FILTER, "--", "--list"]).text()?;
    ensure!(listed.contains(FILTER), "no test has `{FILTER}` in its name");
    newer_lavapipe_tests()?.arg(FILTER).run()
}

/// That driver has ray queries, so a test that finds none must fail rather than be skipped.
fn newer_lavapipe_tests() -> Result<Command> {
    system::prepare()?;
    let folder = conda::environment("lavapipe", &["mesa-lavapipe"])?;
    let driver = folder.join(format!("share/vulkan/icd.d/lvp_icd.{}.json", std::env::consts::ARCH));
    let mut test = cargo_test();
    test.args(["--no-fail-fast", "--tests"]).envs([VALIDATE, ("LAMPGRID_REQUIRE_RAY_QUERIES", "1")]);
    test.envs(["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|name| (name, &driver)));
    Ok(test)
}
