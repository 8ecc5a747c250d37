//! The Python that runs checks and benchmarks.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::shell::{Run, root, target};

/// The interpreter of an environment under `target` that has all of `xtask/requirements.txt`.
pub fn interpreter() -> Result<PathBuf> {
    let folder = target()?.join("python");
    let requirements = root().join("xtask/requirements.txt");
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let installed = folder.join("requirements.txt");
    if !python.exists() || fs::read(&installed).ok() != Some(fs::read(&requirements)?) {
        let system = if cfg!(windows) { "python" } else { "python3" };
        Command::new(system).args(["-m", "venv", "--clear", "--system-site-packages"]).arg(&folder).run()?;
        Command::new(&python)
            .args(["-m", "pip", "install", "--quiet", "--requirement"])
            .arg(&requirements)
            .run()?;
        fs::copy(requirements, installed)?;
    }
    Ok(python)
}
