//! The Rust twins of the types and constants that shaders share with the host.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Result, bail, ensure};
use naga::{ArraySize, Expression, Handle, Literal, Module, ScalarKind, StructMember, Type, TypeInner};

/// Structs that are defined by hand, and for which only a check of the layout is written.
const DEFINED_ELSEWHERE: [(&str, &str); 4] = [
    ("GpuInstance", "lampgrid_trace::GpuInstance"),
    ("Light", "lampgrid_frame::PackedLight"),
    ("Node", "lampgrid_trace::Node"),
    ("Triangle", "lampgrid_trace::Triangle"),
];
/// Their fields that Rust calls otherwise, or keeps private.
const OTHER_FIELD_NAMES: [(&str, Option<&str>); 4] =
    [("range", Some("reach")), ("parent", None), ("first_triangle_below", None), ("triangles_below", None)];
/// Structs that lie in textures, so that no binding names them.
const IN_TEXTURES: [&str; 2] = ["Material", "Vertex"];

/// Rust items by name.
#[derive(Default)]
pub struct Items(BTreeMap<String, String>);

impl Items {
    pub fn text(&self) -> String {
        self.0.values().map(String::as_str).collect()
    }

    fn define(&mut self, name: &str, text: String) -> Result<()> {
        let known = self.0.entry(name.to_owned()).or_insert_with(|| text.clone());
        ensure!(*known == text, "{name} has two different definitions");
        Ok(())
    }

    /// Defines a module's `u32` constants, and its structs that lie in textures.
    pub fn add_unbound(&mut self, module: &Module) -> Result<()> {
        for (_, constant) in module.constants.iter() {
            let value = &module.global_expressions[constant.init];
            if let (Some(name), Expression::Literal(Literal::U32(value))) = (&constant.name, value) {
                self.define(name, format!("pub const {name}: u32 = {value};\n"))?;
            }
        }
        for (handle, ty) in module.types.iter() {
            if ty.name.as_deref().is_some_and(|name| IN_TEXTURES.contains(&name)) {
                self.name_of(module, handle)?;
            }
        }
        Ok(())
    }

    /// A type as Rust writes it, with any structs in it defined. An array of no fixed length is its item.
    pub fn name_of(&mut self, module: &Module, ty: Handle<Type>) -> Result<String> {
        Ok(match &module.types[ty].inner {
            TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => scalar_name(scalar.kind)?.into(),
            TypeInner::Vector { size, scalar } => format!("[{}; {}]", scalar_name(scalar.kind)?, *size as u8),
            TypeInner::Matrix { columns, rows: naga::VectorSize::Quad, .. } => {
                format!("[[f32; 4]; {}]", *columns as u8)
            }
            TypeInner::Array { base, size, stride } => {
                let item_bytes = module.types[*base].inner.size(module.to_ctx());
                ensure!(item_bytes == *stride, "the items of an array must need no padding");
                match size {
                    ArraySize::Constant(length) => format!("[{}; {length}]", self.name_of(module, *base)?),
                    _ => self.name_of(module, *base)?,
                }
            }
            TypeInner::Struct { members, span } => {
                let name = module.types[ty].name.clone().unwrap_or_default();
                match DEFINED_ELSEWHERE.iter().find(|(known, _)| *known == name) {
                    Some(&(_, path)) => {
                        self.define(&name, layout_check(path, members, *span)?).map(|()| path.into())?
                    }
                    None => self.define_struct(module, &name, members, *span).map(|()| name)?,
                }
            }
            other => bail!("{other:?} cannot be shared with Rust"),
        })
    }

    fn define_struct(
        &mut self,
        module: &Module,
        name: &str,
        members: &[StructMember],
        bytes: u32,
    ) -> Result<()> {
        let mut text =
            format!("#[derive(Clone, Copy, Debug, Pod, Zeroable)]\n#[repr(C)]\npub struct {name} {{\n");
        let ends = members.iter().skip(1).map(|next| next.offset).chain([bytes]);
        for (member, end) in members.iter().zip(ends) {
            let field = member.name.as_deref().unwrap_or_default();
            writeln!(text, "    pub {field}: {},", self.name_of(module, member.ty)?)?;
            let padding = end - member.offset - module.types[member.ty].inner.size(module.to_ctx());
            if padding > 0 {
                writeln!(text, "    pub padding_after_{field}: [u8; {padding}],")?;
            }
        }
        self.define(name, text + "}\n")
    }
}

pub fn scalar_name(kind: ScalarKind) -> Result<&'static str> {
    Ok(match kind {
        ScalarKind::Uint => "u32",
        ScalarKind::Sint => "i32",
        ScalarKind::Float => "f32",
        other => bail!("{other:?} cannot be shared with Rust"),
    })
}

fn layout_check(path: &str, members: &[StructMember], bytes: u32) -> Result<String> {
    let mut text = format!("const _: () = {{\n    assert!(size_of::<{path}>() == {bytes});\n");
    for member in members {
        let name = member.name.as_deref();
        let other = OTHER_FIELD_NAMES.iter().find(|(known, _)| Some(*known) == name);
        if let Some(field) = other.map_or(name, |&(_, field)| field) {
            writeln!(text, "    assert!(std::mem::offset_of!({path}, {field}) == {});", member.offset)?;
        }
    }
    Ok(text + "};\n")
}
