//! `cargo check` for the platforms on which the tests do not run.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::conda;
use crate::shell::{Run, cargo, target};

const TARGETS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

/// A standard library serves only the compiler of its own version, so conda-forge supplies both.
const CONDA_RUST: &str = "1.96.0";

pub fn run() -> Result<()> {
    let mut check = cargo(["check", "--all-features"]);
    check.arg("--target-dir").arg(target()?.join("cross"));
    for triple in TARGETS {
        check.args(["--target", triple]);
    }
    if !TARGETS.into_iter().all(has_standard_library) {
        check.env("RUSTC", conda_rust("cross-rust", &TARGETS)?.join("bin/rustc"));
    }
    check.run()
}

/// The environment `name`, with a compiler and the standard libraries of the host and these targets.
pub fn conda_rust(name: &str, triples: &[&str]) -> Result<PathBuf> {
    let mut packages = vec!["rust".to_owned(), format!("rust-std-{}", host()?)];
    packages.extend(triples.iter().map(|triple| format!("rust-std-{triple}")));
    let pinned: Vec<String> = packages.iter().map(|name| format!("{name}={CONDA_RUST}")).collect();
    // The Windows library depends on being installed on Windows, and the compiler on a C toolchain.
    let mut specification = vec!["--no-deps"];
    specification.extend(pinned.iter().map(String::as_str));
    conda::environment(name, &specification)
}

pub fn has_standard_library(triple: &str) -> bool {
    let folder = print(&["target-libdir", "--target", triple]);
    folder.is_ok_and(|folder| Path::new(&folder).is_dir())
}

fn host() -> Result<String> {
    print(&["host-tuple"])
}

fn print(request: &[&str]) -> Result<String> {
    Ok(Command::new("rustc").arg("--print").args(request).text()?.trim().to_owned())
}
