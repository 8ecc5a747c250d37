//! From WGSL with imports to SPIR-V.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use naga::back::spv;
use naga::valid::{Capabilities, GlobalUse, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, Module, ResourceBinding, StorageAccess, TypeInner};

pub struct Shader {
    pub words: Vec<u32>,
    /// Each binding's kind and name as the backend's `shader!` takes them, by ascending number.
    pub bindings: Vec<String>,
}

/// One file with all that it imports. Names are kept, since the backend binds by them.
pub fn link(sources: &Path, stem: &str) -> Result<Module> {
    let options = wesl::CompileOptions { validate: false, ..Default::default() };
    let mut linker = wesl::Wesl::new(sources);
    linker.set_options(options).set_mangler(wesl::ManglerKind::None);
    let root = format!("package::{stem}").parse().map_err(|error| anyhow!("{error}"))?;
    let text = linker.compile(&root).map_err(|error| anyhow!("{error}"))?.to_string();
    let module = naga::front::wgsl::parse_str(&text).map_err(|error| anyhow!(error.emit_to_string(&text)))?;
    validator().validate(&module).map_err(|error| anyhow!(error.emit_to_string(&text)))?;
    Ok(module)
}

/// Every resource is declared as binding 0, and numbered here.
fn validator() -> Validator {
    Validator::new(ValidationFlags::all() - ValidationFlags::BINDINGS, Capabilities::all())
}

fn validate(module: &Module) -> Result<ModuleInfo> {
    validator().validate(module).map_err(|error| anyhow!("{error:?}"))
}

pub fn entry_point(linked: &Module, name: &str) -> Result<Shader> {
    let mut module = linked.clone();
    module.entry_points.retain(|entry| entry.name == name);
    naga::compact::compact(&mut module, naga::compact::KeepUnused::No);
    let info = validate(&module)?;
    let mut resources: Vec<_> =
        module.global_variables.iter_mut().filter(|(_, it)| it.binding.is_some()).collect();
    resources.sort_by(|a, b| a.1.name.cmp(&b.1.name));
    let mut bindings = Vec::new();
    for (handle, variable) in resources {
        variable.binding = Some(ResourceBinding { group: 0, binding: bindings.len() as u32 });
        let kind = match (&mut variable.space, &module.types[variable.ty].inner) {
            (AddressSpace::Uniform, _) => "UNIFORM_BUFFER",
            (AddressSpace::Storage { access }, _) => {
                // Drivers cache a buffer better when they know that the pass only reads it.
                let written =
                    info.get_entry_point(0)[handle].intersects(GlobalUse::WRITE | GlobalUse::ATOMIC);
                if !written && !holds_atomics(&module.types, variable.ty) {
                    *access = StorageAccess::LOAD;
                }
                "STORAGE_BUFFER"
            }
            (_, TypeInner::Image { .. }) => "SAMPLED_IMAGE",
            (_, TypeInner::AccelerationStructure { .. }) => "ACCELERATION_STRUCTURE_KHR",
            _ => bail!("the backend cannot bind {:?}", variable.name),
        };
        bindings.push(format!("{kind} {:?}", variable.name.as_deref().unwrap_or_default()));
    }
    let options = spv::Options {
        lang_version: (1, 5),
        flags: spv::WriterFlags::empty(),
        force_loop_bounding: false,
        emit_int_div_checks: false,
        ray_query_initialization_tracking: false,
        zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::None,
        ..Default::default()
    };
    Ok(Shader { words: spv::write_vec(&module, &validate(&module)?, &options, None)?, bindings })
}

fn holds_atomics(types: &naga::UniqueArena<naga::Type>, of: naga::Handle<naga::Type>) -> bool {
    match &types[of].inner {
        TypeInner::Atomic(_) => true,
        TypeInner::Array { base, .. } => holds_atomics(types, *base),
        TypeInner::Struct { members, .. } => members.iter().any(|member| holds_atomics(types, member.ty)),
        _ => false,
    }
}

/// A line for each struct: its name and size, then each field's name and offset.
pub fn layouts(module: &Module) -> Vec<String> {
    let structs = module.types.iter().filter_map(|(_, ty)| {
        let TypeInner::Struct { members, span } = &ty.inner else { return None };
        let name = ty.name.as_ref().filter(|name| !name.starts_with('_'))?;
        let fields =
            members.iter().map(|it| format!(" {}@{}", it.name.as_deref().unwrap_or_default(), it.offset));
        Some(format!("{name} {span}{}\n", fields.collect::<String>()))
    });
    structs.collect()
}
