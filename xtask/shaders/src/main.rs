//! Compiles `shaders/` to the SPIR-V, and the table of bindings, that are checked in beside the backend.

mod compile;
mod spirv;
mod texels;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shaders");
const COMPILED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/vulkan/compiled");

fn main() -> Result<()> {
    let (old, new) = (checked_in()?, outputs(Path::new(SOURCES))?);
    for name in old.keys().filter(|name| !new.contains_key(*name)) {
        fs::remove_file(Path::new(COMPILED).join(name))?;
    }
    for (name, bytes) in new.iter().filter(|&(name, bytes)| old.get(name) != Some(bytes)) {
        fs::write(Path::new(COMPILED).join(name), bytes)?;
    }
    Ok(())
}

fn checked_in() -> Result<BTreeMap<String, Vec<u8>>> {
    let read =
        |entry: fs::DirEntry| Ok((entry.file_name().to_string_lossy().into_owned(), fs::read(entry.path())?));
    fs::read_dir(COMPILED)?.map(|entry| read(entry?)).collect()
}

fn outputs(sources: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut paths: Vec<_> = fs::read_dir(sources)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "wgsl"));
    paths.sort();
    let (mut files, mut layouts) = (BTreeMap::new(), BTreeMap::new());
    let mut table = String::from("// Made by `cargo xtask shaders`.\n");
    for path in paths {
        let stem = path.file_stem().context("a shader has no name")?.to_string_lossy();
        let module = compile::link(sources, &stem).with_context(|| format!("in {}", path.display()))?;
        layouts.extend(compile::layouts(&module).into_iter().map(|line| (line, ())));
        for entry in &module.entry_points {
            let name = &entry.name;
            let shader = compile::entry_point(&module, name).with_context(|| format!("in {name}"))?;
            let words = spirv::patch(&shader.words);
            ensure!(
                files.insert(format!("{name}.spv"), bytes_of(&words)).is_none(),
                "two entry points are called {name}"
            );
            write!(table, "shader!({}, {name:?}, [{}]", name.to_uppercase(), shader.bindings.join(", "))?;
            // Passes over pixels and casters do nearly all the reading.
            let twin =
                (entry.workgroup_size == [8, 8, 1] || stem == "casters").then(|| texels::rewrite(&words));
            if let Some((words, widths)) = twin.filter(|(_, widths)| !widths.is_empty()) {
                files.insert(format!("{name}.texels.spv"), bytes_of(&words));
                let numbers = 0..shader.bindings.len() as u32;
                write!(table, ", {:?}", numbers.map(|it| widths.get(&it).unwrap_or(&0)).collect::<Vec<_>>())?;
            }
            table += ");\n";
        }
    }
    files.insert("shaders.rs".into(), table.into_bytes());
    files.insert("layouts.txt".into(), layouts.into_keys().collect::<String>().into_bytes());
    Ok(files)
}

fn bytes_of(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn the_spirv_that_is_checked_in_is_current() {
    assert!(checked_in().unwrap() == outputs(Path::new(SOURCES)).unwrap(), "run `cargo xtask shaders`");
}
