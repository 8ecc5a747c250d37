//! The npm package and the static page, and their tests in Chromium.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{Run, program_in, root, target};
use crate::wasm::Toolchain;
use crate::{python, system, test};

const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];
/// The small fair that the tests load: its lights, and how `benches/fair.py` fills it.
const FAIR_LIGHTS: &str = "16";
const FAIR_OPTIONS: [&str; 7] = ["--textured", "--people", "4", "--leaves", "20", "--radius", "0.3"];

pub fn check() -> Result<()> {
    let toolchain = Toolchain::find()?;
    let site = build(&toolchain)?;
    toolchain.lint()?;
    npm(["run", "lint"]).run()?;

    let work = emptied(target()?.join("web/pictures"))?;
    let mut fair = Command::new(python::interpreter()?);
    fair.arg("-B").arg(root().join("benches/fair.py")).arg(FAIR_LIGHTS).arg(work.join("fair.glb"));
    fair.args(FAIR_OPTIONS).run()?;
    let paths = [
        ("LAMPGRID_SITE", site),
        ("LAMPGRID_WORK", work),
        ("LAMPGRID_PROGRAM", program()?),
        ("CHROMIUM", chromium()?),
    ];
    npm(["test"]).envs(paths).run()
}

pub fn serve() -> Result<()> {
    let site = build(&Toolchain::find()?)?;
    npm(["run", "serve", "--"]).arg(site).run()
}

/// Gives the site's folder, beside which lies the package's archive.
fn build(toolchain: &Toolchain) -> Result<PathBuf> {
    if on_path("npm").is_none() {
        system::install(&["nodejs", "npm"])?;
    }
    npm(["ci"]).run()?;
    let package = web().join("package");
    toolchain.build_modules(&emptied(package.join("wasm"))?)?;
    emptied(package.join("dist"))?;
    let scripts = emptied(web().join("page/dist"))?;
    npm(["run", "build"]).run()?;
    for licence in LICENCES {
        fs::copy(root().join(licence), package.join(licence))?;
    }

    // The site takes the package from its archive, so that the tests try what users install.
    let folder = target()?.join("web");
    let archive = npm(["pack", "--workspace", "package", "--pack-destination"]).arg(&folder).text()?;
    let site = emptied(folder.join("site"))?;
    let mut unpack = Command::new("tar");
    unpack.current_dir(emptied(site.join("lampgrid"))?).arg("-xzf").arg(folder.join(archive.trim()));
    unpack.arg("--strip-components=1").run()?;
    copy_files(&web().join("page/static"), &site)?;
    copy_files(&scripts, &site)?;
    eprintln!("xtask: the site is {}, and the package is {} beside it", site.display(), archive.trim());
    Ok(site)
}

/// The command line whose CPU backend the canvas is compared with.
fn program() -> Result<PathBuf> {
    if let Some(given) = env::var_os("LAMPGRID_PROGRAM") {
        return Ok(std::path::absolute(given)?);
    }
    test::cargo_test().args(["--no-run", "--quiet"]).run()?;
    Ok(program_in(&target()?.join("debug")))
}

fn chromium() -> Result<PathBuf> {
    if let Some(found) = env::var_os("CHROMIUM").map(PathBuf::from).or_else(|| on_path("chromium")) {
        return Ok(found);
    }
    system::install(&["chromium"])?;
    on_path("chromium").context("there is no chromium on the PATH; set CHROMIUM")
}

fn on_path(program: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}

pub fn web() -> PathBuf {
    root().join("web")
}

fn npm<const N: usize>(arguments: [&str; N]) -> Command {
    let mut command = Command::new("npm");
    command.current_dir(web()).env("npm_config_loglevel", "warn").args(arguments);
    command
}

fn emptied(folder: PathBuf) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn copy_files(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        fs::copy(entry.path(), to.join(entry.file_name()))?;
    }
    Ok(())
}
