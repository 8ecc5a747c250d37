//! Packages from conda-forge, through `micromamba`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::shell::{Run, target};

/// The folder `name` under `target`, in which `specification` is installed. That lists packages,
/// and may hold options of `micromamba create`.
pub fn environment(name: &str, specification: &[&str]) -> Result<PathBuf> {
    let folder = target()?.join(name);
    let record = folder.join("specification.txt");
    let wanted = specification.join("\n");
    if fs::read_to_string(&record).is_ok_and(|installed| installed == wanted) {
        return Ok(folder);
    }
    let mut create = Command::new("micromamba");
    create.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]);
    create.arg("--prefix").arg(&folder).args(specification).run()?;
    fs::write(record, wanted)?;
    Ok(folder)
}
