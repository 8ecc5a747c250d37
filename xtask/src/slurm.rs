//! Renders through a real Slurm of one node, which `xtask/slurm.py` starts and stops.

use std::process::Command;

use anyhow::Result;

use crate::shell::{Run, build_release, root};
use crate::{python, system};

pub fn run() -> Result<()> {
    system::install(&["slurm-wlm", "munge"])?;
    Command::new(python::interpreter()?).arg(root().join("xtask/slurm.py")).arg(build_release()?).run()
}
