//! The scripts of `xtask/checks`, which try the program on outside data. Each is run as
//! `NAME.py PROGRAM SHARED WORK`, and one whose name starts with `_` is only imported by the others.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{Run, build_release, program_in, root, target};
use crate::{python, system, test};

/// The folder of test scenes and reference tools, which is no part of the repository.
pub fn shared() -> Result<PathBuf> {
    let folder = std::env::var_os("LAMPGRID_SHARED").map_or_else(|| root().join("../shared"), PathBuf::from);
    ensure!(
        folder.join("tools").is_dir(),
        "there is no test data in {}; set LAMPGRID_SHARED",
        folder.display()
    );
    Ok(std::path::absolute(folder)?)
}

/// Runs the checks with these names, or all. One that fails does not stop the others.
pub fn run(names: &[&str]) -> Result<()> {
    let shared = shared()?;
    let all = all_names()?;
    for name in names {
        ensure!(
            all.iter().any(|known| known == name),
            "there is no check {name}; there are {}",
            all.join(", ")
        );
    }
    system::prepare()?;
    test::cargo_test().args(["--no-run", "--quiet"]).run()?;
    let program = program_in(&target()?.join("debug"));
    let mut failed = Vec::new();
    for name in all.iter().filter(|name| names.is_empty() || names.contains(&name.as_str())) {
        if let Err(error) = script(name, &program, &shared)?.run() {
            eprintln!("error: {error:#}");
            failed.push(name.as_str());
        }
    }
    ensure!(failed.is_empty(), "these checks failed: {}", failed.join(", "));
    Ok(())
}

pub fn whole_reference(scenes: &[&str]) -> Result<()> {
    let shared = shared()?;
    system::prepare()?;
    script("reference", &build_release()?, &shared)?.arg("--all").args(scenes).run()
}

fn all_names() -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(root().join("xtask/checks"))? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        names.extend(file.strip_suffix(".py").filter(|name| !name.starts_with('_')).map(str::to_owned));
    }
    names.sort();
    Ok(names)
}

/// A check's command, with an empty folder to work in.
fn script(name: &str, program: &Path, shared: &Path) -> Result<Command> {
    let work = target()?.join("checks").join(name);
    if work.exists() {
        fs::remove_dir_all(&work)?;
    }
    fs::create_dir_all(&work)?;
    let mut command = Command::new(python::interpreter()?);
    command.current_dir(root()).arg(format!("xtask/checks/{name}.py")).args([program, shared, &work]);
    command.envs([test::VALIDATE, ("PYTHONDONTWRITEBYTECODE", "1"), ("PYTHONUNBUFFERED", "1")]);
    Ok(command)
}
