//! Gives a compute program a new entry point, which calls the old one, and one more binding.
//!
//! It relies on the form that `cargo xtask shaders` writes: one declaration a line.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use lampgrid_frame::RenderError;

use crate::encoder::{BindingKind, Program, Result, Stages};

/// A compute entry point, taken apart.
pub(super) struct EntryPoint<'a> {
    /// The numbers in its `@workgroup_size`.
    pub workgroup_size: &'a str,
    /// With their attributes.
    pub parameters: &'a str,
    body: &'a str,
}

impl<'a> EntryPoint<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (workgroup_size, rest) = line.strip_prefix("@compute @workgroup_size(")?.split_once(')')?;
        let (parameters, body) = rest.split_once('(')?.1.split_once(") {")?;
        Some(Self { workgroup_size, parameters, body })
    }

    /// Each parameter's built-in value, and its name and type.
    pub fn builtins(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let parameters = self.parameters.split("@builtin(").filter_map(|text| text.split_once(") "));
        parameters.map(|(builtin, declaration)| (builtin, declaration.trim_end_matches([',', ' '])))
    }
}

/// What is put round an entry point.
pub(super) struct Wrapper {
    /// It starts the new program's name.
    pub name: &'static str,
    pub binding: BindingKind,
    /// That binding's declaration, from `var` on.
    pub variable: &'static str,
    /// The WGSL of `program`'s new entry point, which is named `outer` and calls `inner`.
    pub write: fn(program: &Program, entry: &EntryPoint, outer: &str, inner: &str) -> String,
}

impl Wrapper {
    /// Each such program is made once, and lasts as long as the process.
    pub fn around(&self, program: &'static Program) -> Result<&'static Program> {
        static MADE: Mutex<BTreeMap<(&str, &str), &Program>> = Mutex::new(BTreeMap::new());
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(wrapped) = made.get(&(self.name, program.name)) {
            return Ok(wrapped);
        }
        let unfit = || RenderError::Driver(format!("{} cannot be {}", program.name, self.name));
        let wrapped = Box::leak(Box::new(self.wrap(program).ok_or_else(unfit)?));
        made.insert((self.name, program.name), wrapped);
        Ok(wrapped)
    }

    fn wrap(&self, program: &Program) -> Option<Program> {
        let line = program.wgsl.lines().find(|line| line.starts_with("@compute"))?;
        let entry = EntryPoint::parse(line)?;
        let name: &'static str = format!("{}_{}", self.name, program.name).leak();
        let parameters: Vec<&str> = entry.builtins().map(|(_, declaration)| declaration).collect();
        let function = format!("fn {}({}) {{{}", program.name, parameters.join(", "), entry.body);
        // The new binding takes the number of `params`, which stay the last.
        let number = program.bindings.len();
        let [old_params, new_params] = [number, number + 1].map(|number| format!("@binding({number})"));
        let mut wgsl = program.wgsl.replace(line, &function).replace(&old_params, &new_params);
        wgsl += &format!("@group(0) @binding({number}) {};\n", self.variable);
        wgsl += &(self.write)(program, &entry, name, program.name);
        Some(Program {
            name,
            wgsl: wgsl.leak(),
            stages: Stages::Compute(name),
            bindings: [program.bindings, &[self.binding]].concat().leak(),
            ..*program
        })
    }
}

#[cfg(test)]
mod tests {
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    use crate::ALL_PROGRAMS;
    use crate::encoder::Stages;
    use crate::supervision::{slices, watch};

    #[test]
    fn every_compute_program_stays_valid_in_both_wrappers() {
        for &program in ALL_PROGRAMS.iter().filter(|it| matches!(it.stages, Stages::Compute(_))) {
            let wrapped = slices::SLICED.around(watch::WATCHED.around(program).unwrap()).unwrap();
            let module = naga::front::wgsl::parse_str(wrapped.wgsl).expect(wrapped.name);
            Validator::new(ValidationFlags::all(), Capabilities::all())
                .validate(&module)
                .expect(wrapped.name);
            assert_eq!(module.entry_points.len(), 1);
        }
    }

    #[test]
    fn a_program_has_a_loop_if_naga_finds_one() {
        for program in ALL_PROGRAMS.iter().filter(|it| !it.has_loops()) {
            let module = naga::front::wgsl::parse_str(program.wgsl).unwrap();
            assert!(!format!("{module:?}").contains("Loop {"), "{}", program.name);
        }
    }
}
