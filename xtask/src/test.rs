use std::process::Command;

use anyhow::Result;

use crate::shell::{Run, cargo, target};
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

/// The tests on conda-forge's lavapipe, which has ray queries. It needs `micromamba`.
pub fn on_newer_lavapipe() -> Result<()> {
    system::prepare()?;
    let folder = target()?.join("lavapipe");
    let driver = folder.join(format!("share/vulkan/icd.d/lvp_icd.{}.json", std::env::consts::ARCH));
    if !driver.exists() {
        let create = ["create", "--yes", "--quiet", "--channel", "conda-forge", "mesa-lavapipe", "--prefix"];
        Command::new("micromamba").args(create).arg(&folder).run()?;
    }
    let mut test = cargo_test();
    test.args(["--no-fail-fast", "--tests"]).envs([VALIDATE, ("LAMPGRID_EXPECT_RAY_QUERIES", "1")]);
    test.envs(["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|name| (name, &driver))).run()
}
