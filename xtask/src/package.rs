//! Tries both ways in which users get the program: from its packages, and from git.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{Run, cargo, program_in, root, target};

pub fn run() -> Result<()> {
    // This also builds each crate alone, from what its package holds.
    cargo(["package", "--workspace", "--exclude", "xtask*", "--exclude", "examples"]).run()?;

    // Outside the checkout, where neither its workspace nor its settings are found.
    let scratch = std::env::temp_dir().join(format!("lampgrid-package-{}", std::process::id()));
    fs::create_dir(&scratch)?;
    let outcome = from_packages(&scratch).and_then(|()| from_git(&scratch));
    fs::remove_dir_all(&scratch)?;
    outcome
}

fn from_packages(scratch: &Path) -> Result<()> {
    let mut install = cargo(["install"]);
    let ending = format!("-{}", env!("CARGO_PKG_VERSION"));
    for entry in fs::read_dir(target()?.join("package"))? {
        let archive = entry?.path();
        let suffix = format!("{ending}.crate");
        let file = archive.file_name().unwrap_or_default().to_string_lossy();
        let Some(name) = file.strip_suffix(&suffix) else { continue };
        Command::new("tar").current_dir(scratch).arg("-xzf").arg(&archive).run()?;
        if name != "lampgrid-cli" {
            install.arg(format!("--config=patch.crates-io.{name}.path='{name}{ending}'"));
        }
    }
    try_demo(install.arg(format!("--path=lampgrid-cli{ending}")), scratch, "packages")
}

fn from_git(scratch: &Path) -> Result<()> {
    let url = format!("file://{}", root().display());
    try_demo(&mut cargo(["install", "--locked", "--git", &url, "lampgrid-cli"]), scratch, "git")
}

fn try_demo(install: &mut Command, scratch: &Path, name: &str) -> Result<()> {
    let home = scratch.join(name);
    // Unoptimised, and in the folder where `cargo package` has built the same dependencies.
    install
        .current_dir(scratch)
        .arg("--debug")
        .arg("--target-dir")
        .arg(target()?)
        .arg("--root")
        .arg(&home)
        .run()?;
    Command::new(program_in(&home.join("bin"))).current_dir(&home).args(["demo", "--size", "96x54"]).run()?;
    ensure!(home.join("demo.png").is_file(), "the program from {name} wrote no picture");
    Ok(())
}
