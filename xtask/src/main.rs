//! The repository's own commands.

mod shaders;

use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["shaders"] => shaders::run(&root(), false),
        ["shaders", "--check"] => shaders::run(&root(), true),
        _ => anyhow::bail!("usage: cargo xtask shaders [--check]"),
    }
}
