//! Checks that programs written against the release still work.

use std::fs;

use anyhow::Result;

use crate::shell::{Run, cargo, root, target};
use crate::system;

/// The commit whose `examples` are kept in `compat`.
const RELEASE: &str = "aea98ef";

const RELEASED_LIBRARIES: [&str; 17] = [
    "lampgrid",
    "lampgrid-cluster",
    "lampgrid-composite",
    "lampgrid-cpu",
    "lampgrid-forest",
    "lampgrid-frame",
    "lampgrid-gltf",
    "lampgrid-grid",
    "lampgrid-light",
    "lampgrid-map",
    "lampgrid-pages",
    "lampgrid-radiosity",
    "lampgrid-reach",
    "lampgrid-scene",
    "lampgrid-trace",
    "lampgrid-vulkan",
    "lampgrid-walls",
];

pub fn run() -> Result<()> {
    run_released_examples()?;
    compare_public_api()
}

fn run_released_examples() -> Result<()> {
    system::prepare()?;
    // The same versions as the workspace's, so that what it has compiled serves here too.
    fs::copy(root().join("Cargo.lock"), root().join("compat/Cargo.lock"))?;
    let mut test = cargo(["test", "--manifest-path", "compat/Cargo.toml", "--test", "run"]);
    test.arg("--target-dir").arg(target()?).run()
}

fn compare_public_api() -> Result<()> {
    let is_installed = cargo(["semver-checks", "--version"]).output()?.status.success();
    if !is_installed {
        eprintln!(
            "note: the public API was not compared with {RELEASE}: cargo-semver-checks is not installed"
        );
        return Ok(());
    }
    let mut compare = cargo(["semver-checks", "--baseline-rev", RELEASE, "--release-type", "minor"]);
    for name in RELEASED_LIBRARIES {
        compare.args(["--package", name]);
    }
    compare.run()
}
