//! Resolves the imports of WGSL files.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use naga::Module;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

/// The folder of shaders.
pub struct Sources {
    root: PathBuf,
}

impl Sources {
    pub fn new(root: PathBuf) -> Self {
        Self { root }
    }

    /// The names of a folder's WGSL files, sorted.
    pub fn stems_in(&self, folder: &str) -> Result<Vec<String>> {
        let mut stems = Vec::new();
        for entry in fs::read_dir(self.root.join(folder))? {
            let name = entry?.file_name();
            stems.extend(name.to_string_lossy().strip_suffix(".wgsl").map(str::to_owned));
        }
        stems.sort();
        Ok(stems)
    }

    /// `module` is a path without its ending, as in `lib/frame`.
    pub fn read(&self, module: &str) -> Result<String> {
        Ok(fs::read_to_string(self.root.join(module).with_extension("wgsl"))?)
    }

    /// The directives and declarations that `wanted` need, or else all that the entry points need.
    /// Names are kept.
    pub fn link(&self, module: &str, wanted: Option<Vec<String>>) -> Result<Vec<String>> {
        let options = wesl::CompileOptions { validate: false, keep: wanted, ..Default::default() };
        let mut linker = wesl::Wesl::new(&self.root);
        linker.set_options(options).set_mangler(wesl::ManglerKind::None);
        let path = format!("package::{}", module.replace('/', "::"));
        let path = path.parse().map_err(|error| anyhow!("{error}"))?;
        let unit = linker.compile(&path).map_err(|error| anyhow!("{error}"))?.syntax;
        let mut directives: Vec<String> = unit.global_directives.iter().map(ToString::to_string).collect();
        let mut declarations: Vec<String> =
            unit.global_declarations.iter().map(ToString::to_string).collect();
        declarations.retain(|declaration| !declaration.trim_matches([';', ' ', '\n']).is_empty());
        // The linker's own order differs from run to run.
        declarations.sort();
        directives.append(&mut declarations);
        Ok(directives)
    }
}

/// Parses and validates. Sources declare every resource as binding 0, so bindings are not checked.
pub fn parse(text: &str) -> Result<(Module, ModuleInfo)> {
    let module = naga::front::wgsl::parse_str(text).map_err(|error| anyhow!(error.emit_to_string(text)))?;
    let mut validator =
        Validator::new(ValidationFlags::all() - ValidationFlags::BINDINGS, Capabilities::all());
    let info = validator.validate(&module).map_err(|error| anyhow!(error.emit_to_string(text)))?;
    Ok((module, info))
}

/// The name of the resource that a line or a declaration declares, if it declares one.
pub fn resource_name(declaration: &str) -> Option<&str> {
    let (head, _) = declaration.strip_prefix("@group")?.split_once(':')?;
    head.split_whitespace().last()
}
