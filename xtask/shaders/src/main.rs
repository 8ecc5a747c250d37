//! Links `crates/gpu/shaders` into one WGSL program for each entry point, and writes the Rust types that
//! bind them and the public includes. All of that is checked in, so that users need no linker.

mod includes;
mod interface;
mod link;
mod program;
mod rust_types;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::link::Sources;

const CRATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/gpu");
/// The folders of that crate that hold nothing but what is written here.
const FOLDERS: [&str; 2] = ["generated", "include"];

/// Contents by path within the crate.
type Files = BTreeMap<PathBuf, String>;

fn main() -> Result<()> {
    let old = checked_in()?;
    let new = generate()?;
    for path in old.keys().filter(|path| !new.contains_key(*path)) {
        fs::remove_file(Path::new(CRATE).join(path))?;
    }
    for (path, text) in new.iter().filter(|&(path, text)| old.get(path) != Some(text)) {
        fs::write(Path::new(CRATE).join(path), text)?;
    }
    Ok(())
}

fn checked_in() -> Result<Files> {
    let mut files = Files::new();
    for folder in FOLDERS {
        for entry in fs::read_dir(Path::new(CRATE).join(folder))? {
            let entry = entry?;
            files.insert(Path::new(folder).join(entry.file_name()), fs::read_to_string(entry.path())?);
        }
    }
    Ok(files)
}

fn generate() -> Result<Files> {
    let sources = Sources::new(Path::new(CRATE).join("shaders"));
    let mut programs = Vec::new();
    for pass in sources.stems_in("")? {
        programs.extend(program::all_in(&sources, &pass).with_context(|| format!("in {pass}.wgsl"))?);
    }
    let mut files = Files::new();
    for program in &programs {
        let path = format!("generated/{}.wgsl", program.name);
        ensure!(files.insert(path.into(), program.text.clone()).is_none(), "{} is there twice", program.name);
    }
    files.insert("generated/interface.rs".into(), interface::write(&sources, &programs)?);
    let includes = includes::write(&sources).context("in the includes")?;
    files.insert("include/lampgrid.wgsl".into(), includes.wgsl);
    files.insert("include/lampgrid.glsl".into(), includes.glsl);
    Ok(files)
}

#[test]
fn what_is_checked_in_is_current() {
    assert!(checked_in().unwrap() == generate().unwrap(), "run `cargo xtask shaders`");
}
