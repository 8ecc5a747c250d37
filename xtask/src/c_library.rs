//! The C library's header, and its installation.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, cargo, root, target};

const CBINDGEN: &str = "cbindgen@0.29.4";
const HEADER: &str = "crates/capi/include/lampgrid.h";
/// The name that `crates/capi/build.rs` gives the shared library.
const SONAME: &str = "liblampgrid_c.so.0";

/// Each file of `crates/capi/install`, and its folder under the prefix.
const DESCRIPTIONS: [(&str, &str); 4] = [
    ("lampgrid.pc", "lib/pkgconfig"),
    ("lampgrid-static.pc", "lib/pkgconfig"),
    ("lampgrid-config.cmake", "lib/cmake/lampgrid"),
    ("lampgrid-config-version.cmake", "lib/cmake/lampgrid"),
];

pub fn write_header() -> Result<()> {
    Ok(fs::write(root().join(HEADER), generate_header()?)?)
}

pub fn check_header() -> Result<()> {
    let is_current = fs::read_to_string(root().join(HEADER))? == generate_header()?;
    ensure!(is_current, "{HEADER} is stale; run `cargo xtask c-header`");
    Ok(())
}

/// cbindgen is a program of its own, so that neither users nor the tests wait for it to build.
fn generate_header() -> Result<String> {
    let home = target()?.join("cbindgen");
    cargo(["install", "--quiet", "--locked", "--debug", CBINDGEN, "--root"]).arg(&home).run()?;
    let mut generate = Command::new(home.join("bin/cbindgen"));
    // It would warn of each of Vulkan's types, which the header takes from Vulkan's own.
    generate.current_dir(root().join("crates/capi")).args([
        "--quiet",
        "--config",
        "cbindgen.toml",
        "src/lib.rs",
    ]);
    generate.text()
}

pub fn install_release(prefix: &str) -> Result<()> {
    require_linux()?;
    fs::create_dir_all(prefix).with_context(|| format!("cannot make the folder {prefix}"))?;
    cargo(["build", "--release", "--package", "lampgrid-capi"]).run()?;
    install(&target()?.join("release"), Path::new(prefix))
}

pub fn require_linux() -> Result<()> {
    let advice = "elsewhere use `cargo build --release --package lampgrid-capi` and";
    ensure!(cfg!(target_os = "linux"), "the C library is installed only on Linux; {advice} {HEADER}");
    Ok(())
}

/// Installs the libraries of the folder `built`. Nothing names the prefix, so it can be moved.
pub fn install(built: &Path, prefix: &Path) -> Result<()> {
    let copy = |from: &Path, to: &str| put(&prefix.join(to), &fs::read(from)?);
    copy(&root().join(HEADER), "include/lampgrid.h")?;
    copy(&root().join("crates/gpu/include/lampgrid.glsl"), "share/lampgrid/lampgrid.glsl")?;
    copy(&built.join("liblampgrid_c.a"), "lib/liblampgrid_c.a")?;
    copy(&built.join("liblampgrid_c.so"), &format!("lib/{SONAME}"))?;
    Command::new("ln").args(["-sf", "--", SONAME]).arg(prefix.join("lib/liblampgrid_c.so")).text()?;
    for (name, folder) in DESCRIPTIONS {
        let text = fs::read_to_string(root().join("crates/capi/install").join(name))?;
        let text = text.replace("@VERSION@", env!("CARGO_PKG_VERSION"));
        put(&prefix.join(folder).join(name), text.as_bytes())?;
    }
    Ok(())
}

/// By renaming, so that a program that is running on the old library keeps it.
fn put(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_added_extension("new");
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&draft, bytes));
    written
        .and_then(|()| fs::rename(&draft, path))
        .with_context(|| format!("cannot write {}", path.display()))
}
