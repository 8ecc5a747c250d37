//! Compiles a program's WGSL to SPIR-V.

use lampgrid_frame::RenderError;
use lampgrid_gpu::encoder::Program;
use naga::back::{pipeline_constants, spv};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{AddressSpace, Module, ResourceBinding};

use super::Result;

/// One module with all the program's entry points, in which `params` are push constants.
pub(super) fn compile(program: &Program, constants: &[u32]) -> Result<Vec<u32>> {
    let failed = |cause: &dyn std::fmt::Display| RenderError::Driver(format!("in {}: {cause}", program.name));
    let mut module = naga::front::wgsl::parse_str(program.wgsl).map_err(|cause| failed(&cause))?;
    push_params(&mut module, program);
    let validated = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
    let info = validated.map_err(|cause| failed(&cause))?;
    let values = program.constants.iter().zip(constants).map(|(&name, &value)| (name.into(), value.into()));
    let specialised = pipeline_constants::process_overrides(&module, &info, None, &values.collect());
    let (module, info) = specialised.map_err(|cause| failed(&cause))?;
    let options = spv::Options {
        lang_version: (1, 5),
        flags: spv::WriterFlags::ADJUST_COORDINATE_SPACE,
        force_loop_bounding: false,
        ray_query_initialization_tracking: false,
        zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::None,
        ..Default::default()
    };
    let words = spv::write_vec(&module, &info, &options, None).map_err(|cause| failed(&cause))?;
    Ok(without_zeroed_stacks(&words))
}

fn push_params(module: &mut Module, program: &Program) {
    let params = Some(ResourceBinding { group: 0, binding: program.bindings.len() as u32 });
    for (_, variable) in module.global_variables.iter_mut().filter(|(_, it)| it.binding == params) {
        variable.space = AddressSpace::Immediate;
        variable.binding = None;
    }
}

/// Leaves private arrays uninitialised, which naga cannot be asked for. They are traversal stacks, and
/// zeroing one costs more than the ray that uses it.
fn without_zeroed_stacks(words: &[u32]) -> Vec<u32> {
    const HEADER_WORDS: usize = 5;
    const OP_TYPE_ARRAY: u32 = 28;
    const OP_TYPE_POINTER: u32 = 32;
    const OP_VARIABLE: u32 = 59;
    const PRIVATE: u32 = 6;
    let (header, mut rest) = words.split_at(HEADER_WORDS);
    let mut patched = header.to_vec();
    let mut arrays = Vec::new();
    let mut pointers_to_arrays = Vec::new();
    // An instruction's first word holds its length above its opcode.
    while let Some(instruction) = rest.first().and_then(|first| rest.split_off(..(first >> 16) as usize)) {
        match (instruction[0] & 0xffff, &instruction[1..]) {
            (OP_TYPE_ARRAY, &[id, ..]) => arrays.push(id),
            (OP_TYPE_POINTER, &[id, PRIVATE, to]) if arrays.contains(&to) => pointers_to_arrays.push(id),
            (OP_VARIABLE, &[pointer, id, PRIVATE, _zeros]) if pointers_to_arrays.contains(&pointer) => {
                patched.extend([4 << 16 | OP_VARIABLE, pointer, id, PRIVATE]);
                continue;
            }
            _ => {}
        }
        patched.extend(instruction);
    }
    patched
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_program_compiles_with_its_features_off_and_on() {
        for program in lampgrid_gpu::ALL_PROGRAMS {
            for value in [0, 1] {
                assert!(!compile(program, &vec![value; program.constants.len()]).unwrap().is_empty());
            }
        }
    }
}
