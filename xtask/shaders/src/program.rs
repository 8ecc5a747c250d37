//! Cuts a pass's file into programs: a compute entry point, or a vertex one with or without a fragment one.

use anyhow::{Context, Result, bail};
use naga::valid::GlobalUse;
use naga::{AddressSpace, EntryPoint, ImageClass, Module, ShaderStage, TypeInner};

use crate::link::{Sources, parse, resource_name};

/// What a uniform is called whose few bytes come with each call.
pub const PARAMS: &str = "params";

pub struct Program {
    /// That of its last entry point.
    pub name: String,
    /// WGSL, with the bindings numbered and no more access than they need.
    pub text: String,
    pub module: Module,
    /// By number. [`PARAMS`] is the last, if it is there.
    pub bindings: Vec<Binding>,
}

pub struct Binding {
    pub name: String,
    pub ty: naga::Handle<naga::Type>,
    /// The variant of `BindingKind`, as Rust.
    pub kind: String,
}

pub fn all_in(sources: &Sources, pass: &str) -> Result<Vec<Program>> {
    let (module, _) = parse(&sources.link(pass, None)?.join("\n"))?;
    let program = |entry: &EntryPoint| {
        let mut names = vec![entry.name.clone()];
        if entry.stage == ShaderStage::Fragment {
            names.push(vertex_stage_of(&module, entry)?.name.clone());
        }
        cut(&entry.name, sources.link(pass, Some(names))?).with_context(|| format!("in {}", entry.name))
    };
    module.entry_points.iter().map(program).collect()
}

/// The entry point that returns what `fragment` takes first.
fn vertex_stage_of<'a>(module: &'a Module, fragment: &EntryPoint) -> Result<&'a EntryPoint> {
    let taken = fragment.function.arguments.first().map(|argument| argument.ty);
    let feeds = |entry: &&EntryPoint| entry.function.result.as_ref().map(|result| result.ty) == taken;
    let mut vertex_stages = module.entry_points.iter().filter(|entry| entry.stage == ShaderStage::Vertex);
    vertex_stages.find(feeds).with_context(|| format!("no vertex stage feeds {}", fragment.name))
}

fn cut(name: &str, mut declarations: Vec<String>) -> Result<Program> {
    let (module, info) = parse(&declarations.join("\n"))?;
    let mut bindings = Vec::new();
    for (handle, variable) in module.global_variables.iter().filter(|(_, it)| it.binding.is_some()) {
        let uses = (0..module.entry_points.len()).map(|entry| info.get_entry_point(entry)[handle]);
        let written = uses.into_iter().any(|used| used.intersects(GlobalUse::WRITE | GlobalUse::ATOMIC));
        let name = variable.name.clone().unwrap_or_default();
        bindings.push(Binding { kind: kind_of(&module, variable, written)?, name, ty: variable.ty });
    }
    bindings.sort_by_key(|binding| (binding.name == PARAMS, binding.name.clone()));

    for declaration in &mut declarations {
        let declared = resource_name(declaration);
        if let Some(number) = bindings.iter().position(|binding| Some(&*binding.name) == declared) {
            *declaration = declaration.replace("@binding(0)", &format!("@binding({number})"));
            // Drivers cache a buffer better when they know that the program only reads it.
            if bindings[number].kind == "ReadBuffer" {
                *declaration = declaration.replace("read_write", "read");
            }
        }
    }
    let one_line = |declaration: &String| declaration.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    let text: String = declarations.iter().map(one_line).collect();
    parse(&text)?;
    Ok(Program { name: name.to_owned(), text, module, bindings })
}

fn kind_of(module: &Module, variable: &naga::GlobalVariable, written: bool) -> Result<String> {
    Ok(match (variable.space, &module.types[variable.ty].inner) {
        (AddressSpace::Uniform, _) => "UniformBuffer".into(),
        (AddressSpace::Storage { .. }, _) if written || holds_atomics(module, variable.ty) => {
            "WriteBuffer".into()
        }
        (AddressSpace::Storage { .. }, _) => "ReadBuffer".into(),
        (_, &TypeInner::Image { arrayed, class, .. }) => {
            let shape = if arrayed { "TextureShape::Array" } else { "TextureShape::Single" };
            match class {
                ImageClass::Storage { format, access } => {
                    let read = access.contains(naga::StorageAccess::LOAD);
                    let kind = if read { "ReadWriteTexture" } else { "WriteTexture" };
                    format!("{kind}({shape}, Format::{format:?})")
                }
                ImageClass::Depth { .. } => format!("ReadTexture({shape}, SampleKind::Depth)"),
                ImageClass::Sampled { kind: naga::ScalarKind::Uint, .. } => {
                    format!("ReadTexture({shape}, SampleKind::Uint)")
                }
                // Only arrays of images are ever filtered.
                _ if arrayed => format!("ReadTexture({shape}, SampleKind::FilteredFloat)"),
                _ => format!("ReadTexture({shape}, SampleKind::Float)"),
            }
        }
        (_, TypeInner::Sampler { .. }) => "Sampler".into(),
        (_, TypeInner::AccelerationStructure { .. }) => "AccelerationStructure".into(),
        _ => bail!("no encoder can bind {:?}", variable.name),
    })
}

fn holds_atomics(module: &Module, ty: naga::Handle<naga::Type>) -> bool {
    match &module.types[ty].inner {
        TypeInner::Atomic(_) => true,
        TypeInner::Array { base, .. } => holds_atomics(module, *base),
        TypeInner::Struct { members, .. } => members.iter().any(|member| holds_atomics(module, member.ty)),
        _ => false,
    }
}
