//! Writes a Rust struct for each program, whose fields are what it binds.
//!
//! The resources of a file in `lib` that declares several travel together, as one struct named after the
//! file. Resources that differ only by a number at the end are one array.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::Result;
use naga::{ShaderStage, TypeInner};

use crate::link::{Sources, resource_name};
use crate::program::{Binding, PARAMS, Program};
use crate::rust_types::{Items, scalar_name};

/// Types by field name.
type Fields = BTreeMap<String, String>;

#[derive(Default)]
struct Interface {
    items: Items,
    /// The file of each resource that travels in a group.
    files: BTreeMap<String, String>,
    groups: BTreeMap<String, Fields>,
    features: Fields,
}

pub fn write(sources: &Sources, programs: &[Program]) -> Result<String> {
    let mut interface = Interface::default();
    for file in sources.stems_in("lib")? {
        let text = sources.read(&format!("lib/{file}"))?;
        let names: Vec<&str> = text.lines().filter_map(resource_name).collect();
        if names.len() > 1 {
            interface.files.extend(names.into_iter().map(|name| (name.to_owned(), file.clone())));
        }
    }
    let calls = programs.iter().map(|program| interface.call(program)).collect::<Result<String>>()?;

    let mut text = String::from("// Made by `cargo xtask shaders`.\n");
    text += &interface.items.text();
    text += "#[derive(Clone, Copy, Debug, Default)]\n";
    text += &struct_of("Features", &interface.features);
    for (file, fields) in &interface.groups {
        text += "#[derive(Clone)]\n";
        text += &struct_of(&camel_case(file), fields);
    }
    let all: Vec<String> = programs.iter().map(|it| format!("&{}", it.name.to_uppercase())).collect();
    writeln!(text, "/// Every shader that a frame may run.")?;
    writeln!(text, "pub static ALL_PROGRAMS: &[&Program] = &[{}];", all.join(", "))?;
    Ok(text + "pub mod call {\nuse super::*;\n" + &calls + "}\n" + &statics(programs)?)
}

impl Interface {
    fn call(&mut self, program: &Program) -> Result<String> {
        self.items.add_unbound(&program.module)?;
        let mut fields = Fields::new();
        let mut resources = Vec::new();
        let mut params = "&[]";
        for binding in &program.bindings {
            let ty = self.type_of(program, binding)?;
            if binding.name == PARAMS {
                fields.insert(PARAMS.into(), self.items.name_of(&program.module, binding.ty)?);
                params = "bytemuck::bytes_of(&self.params)";
            } else if let Some(file) = self.files.get(&binding.name).cloned() {
                fields.insert(file.clone(), format!("&'a super::{}", camel_case(&file)));
                resources.push(format!("self.{file}.{}.resource()", self.add_to_group(&file, binding, &ty)));
            } else {
                fields.insert(binding.name.clone(), format!("&'a {ty}"));
                resources.push(format!("self.{}.resource()", binding.name));
            }
        }
        let mut constants = Vec::new();
        for (name, is_bool) in overrides(program) {
            let ty = if is_bool { "bool" } else { scalar_name(naga::ScalarKind::Uint)? };
            self.features.insert(name.to_lowercase(), ty.into());
            constants.push(format!(
                "features.{}{}",
                name.to_lowercase(),
                if is_bool { ".into()" } else { "" }
            ));
        }

        let name = camel_case(&program.name);
        let mut text = struct_of(&format!("{name}<'a>"), &fields);
        writeln!(text, "impl Bindings for {name}<'_> {{")?;
        writeln!(text, "    fn program(&self) -> &'static Program {{ &{} }}", program.name.to_uppercase())?;
        writeln!(text, "    fn resources(&self) -> Vec<Resource<'_>> {{ vec![{}] }}", resources.join(", "))?;
        writeln!(text, "    fn params(&self) -> &[u8] {{ {params} }}")?;
        let argument = if constants.is_empty() { "_" } else { "features" };
        let constants = constants.join(", ");
        writeln!(text, "    fn constants(&self, {argument}: &Features) -> Vec<u32> {{ vec![{constants}] }}")?;
        Ok(text + "}\n")
    }

    fn type_of(&mut self, program: &Program, binding: &Binding) -> Result<String> {
        Ok(match program.module.types[binding.ty].inner {
            TypeInner::Image { .. } => "Texture".into(),
            TypeInner::Sampler { .. } => "Sampler".into(),
            TypeInner::AccelerationStructure { .. } => "AccelerationStructure".into(),
            _ => format!("Buffer<{}>", self.items.name_of(&program.module, binding.ty)?),
        })
    }

    /// Gives the expression that finds the resource in its group.
    fn add_to_group(&mut self, file: &str, binding: &Binding, ty: &str) -> String {
        let fields = self.groups.entry(file.to_owned()).or_default();
        let Some((family, index)) = numbered(&binding.name) else {
            fields.insert(binding.name.clone(), ty.to_owned());
            return binding.name.clone();
        };
        let members = self.files.keys().filter(|name| numbered(name).is_some_and(|(it, _)| it == family));
        fields.insert(format!("{family}s"), format!("[{ty}; {}]", members.count()));
        format!("{family}s[{index}]")
    }
}

fn numbered(name: &str) -> Option<(&str, usize)> {
    let (family, number) = name.rsplit_once('_')?;
    Some((family, number.parse().ok()?))
}

/// Each one's name, and whether it is a `bool`.
fn overrides(program: &Program) -> BTreeSet<(String, bool)> {
    let is_bool = |ty| program.module.types[ty].inner.scalar_kind() == Some(naga::ScalarKind::Bool);
    let all = program.module.overrides.iter();
    all.map(|(_, it)| (it.name.clone().unwrap_or_default(), is_bool(it.ty))).collect()
}

fn statics(programs: &[Program]) -> Result<String> {
    let mut text = String::new();
    for program in programs {
        let entry = |stage: ShaderStage| {
            let found = program.module.entry_points.iter().find(|entry| entry.stage == stage);
            found.map(|entry| entry.name.as_str())
        };
        let stages = match (entry(ShaderStage::Vertex), entry(ShaderStage::Fragment)) {
            (Some(vertex), fragment) => format!("Render {{ vertex: {vertex:?}, fragment: {fragment:?} }}"),
            (None, _) => format!("Compute({:?})", program.name),
        };
        let bound = program.bindings.iter().filter(|binding| binding.name != PARAMS);
        let kinds: Vec<String> = bound.map(|binding| format!("BindingKind::{}", binding.kind)).collect();
        let params = program.bindings.iter().find(|binding| binding.name == PARAMS);
        let params_bytes =
            params.map_or(0, |it| program.module.types[it.ty].inner.size(program.module.to_ctx()));
        let constants: Vec<String> = overrides(program).into_iter().map(|(name, _)| name).collect();
        writeln!(text, "static {}: Program = Program {{", program.name.to_uppercase())?;
        writeln!(text, "    name: {:?},\n    wgsl: include_str!(\"{}.wgsl\"),", program.name, program.name)?;
        writeln!(text, "    stages: Stages::{stages},\n    bindings: &[{}],", kinds.join(", "))?;
        writeln!(text, "    params_bytes: {params_bytes},\n    constants: &{constants:?},\n}};")?;
    }
    Ok(text)
}

fn struct_of(name: &str, fields: &Fields) -> String {
    let fields: String = fields.iter().map(|(field, ty)| format!("    pub {field}: {ty},\n")).collect();
    format!("pub struct {name} {{\n{fields}}}\n")
}

fn camel_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}
