//! The Blender add-on's zip, and its tests in PyPI's `bpy`.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, build_release, program_in, root, target};
use crate::{checks, test};

/// The oldest first. The room's script needs the newest.
const VERSIONS: [&str; 2] = ["4.5.18", "5.0.1"];
const NEWEST: &str = VERSIONS[VERSIONS.len() - 1];
/// The only Python for which they are built.
const PYTHON: &str = "python3.11";
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// The add-on's tests in every version, and then the room beside Cycles.
pub fn check() -> Result<()> {
    let tools = checks::shared()?.join("tools");
    let archive = zip()?;
    let program = given_program()?.map_or_else(build_release, Ok)?;
    for version in VERSIONS {
        script(version, "run.py", &archive, &program)?.run()?;
    }
    let pictures = target()?.join("blender/pictures");
    script(NEWEST, "room.py", &archive, &program)?.env("PYTHONPATH", tools).arg(pictures).run()
}

/// Only the add-on's tests, in the newest version. A debug build is quick enough for them.
pub fn quick() -> Result<()> {
    let program = given_program()?.map_or_else(debug_program, Ok)?;
    script(NEWEST, "run.py", &zip()?, &program)?.run()
}

pub fn zip() -> Result<PathBuf> {
    let folder = target()?.join("blender");
    fs::create_dir_all(&folder)?;
    let mut files = LICENCES.map(|licence| root().join(licence)).to_vec();
    for entry in fs::read_dir(root().join("blender/lampgrid"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "py" || extension == "toml") {
            files.push(path);
        }
    }
    files.sort();
    let version = env!("CARGO_PKG_VERSION");
    let manifest = fs::read_to_string(root().join("blender/lampgrid/blender_manifest.toml"))?;
    ensure!(
        manifest.lines().any(|line| line == format!("version = \"{version}\"")),
        "the version in blender_manifest.toml must be {version}"
    );
    let draft = folder.join("draft.zip");
    let archive = folder.join(format!("lampgrid-blender-{version}.zip"));
    let python = if cfg!(windows) { "python" } else { "python3" };
    Command::new(python).args(["-m", "zipfile", "--create"]).arg(&draft).args(files).text()?;
    fs::rename(draft, &archive)?;
    eprintln!("xtask: the add-on is {}", archive.display());
    Ok(archive)
}

fn given_program() -> Result<Option<PathBuf>> {
    Ok(env::var_os("LAMPGRID_PROGRAM").map(std::path::absolute).transpose()?)
}

fn debug_program() -> Result<PathBuf> {
    test::cargo_test().args(["--no-run", "--quiet"]).run()?;
    Ok(program_in(&target()?.join("debug")))
}

/// A script of `blender/tests`, which installs the add-on from `archive`.
fn script(version: &str, name: &str, archive: &Path, program: &Path) -> Result<Command> {
    let mut command = Command::new(interpreter(version)?);
    command.arg("-B").arg(root().join("blender/tests").join(name));
    command.env("LAMPGRID_ADDON", archive).env("LAMPGRID_PROGRAM", program);
    Ok(command)
}

/// That of an environment under `target` which has this version of `bpy`.
fn interpreter(version: &str) -> Result<PathBuf> {
    let folder = target()?.join(format!("blender/bpy-{version}"));
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if !python.exists() {
        let mut create = Command::new(PYTHON);
        create.args(["-m", "venv"]).arg(&folder).run().context("bpy needs Python 3.11")?;
    }
    let mut install = Command::new(&python);
    install.args(["-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check"]);
    install.arg(format!("bpy=={version}")).run()?;
    Ok(python)
}
