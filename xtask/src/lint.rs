use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::python;
use crate::shell::{Run, cargo, root, target};

pub fn rust() -> Result<()> {
    cargo(["fmt", "--all", "--check"]).run()?;
    cargo(["clippy", "--workspace", "--all-targets", "--all-features", "--", "--deny", "warnings"]).run()?;
    cargo(["doc", "--all-features", "--no-deps"]).env("RUSTDOCFLAGS", "--deny warnings").run()?;
    cargo(["check", "--no-default-features"]).run()?;
    cargo(["test", "--package", "xtask-shaders"]).run()
}

/// Every Python file in the repository. Scripts import their neighbours, so mypy takes a folder at a time.
pub fn python() -> Result<()> {
    let interpreter = python::interpreter()?;
    let mut install = Command::new(&interpreter);
    install
        .args(["-m", "pip", "install", "--quiet", "--requirement"])
        .arg(root().join(".ci/requirements.txt"))
        .run()?;
    let tool = |name: &str| {
        let mut command = Command::new(&interpreter);
        command.current_dir(root()).args(["-m", name]);
        command
    };
    tool("ruff").args(["check", "--no-cache", "--config", ".ci/ruff.toml"]).run()?;
    let listed = Command::new("git").current_dir(root()).args(["ls-files", "-z", "*.py"]).text()?;
    let mut by_folder: BTreeMap<Option<&Path>, Vec<&Path>> = BTreeMap::new();
    for file in listed.split_terminator('\0').map(Path::new) {
        by_folder.entry(file.parent()).or_default().push(file);
    }
    for files in by_folder.values() {
        let mut mypy = tool("mypy");
        mypy.args(["--config-file", ".ci/mypy.ini", "--cache-dir"]).arg(target()?.join("mypy"));
        mypy.args(files).run()?;
    }
    Ok(())
}
