//! naga translates every shader that wgpu runs into the languages of Metal and Direct3D.

use lampgrid_gpu::ALL_PROGRAMS;
use lampgrid_gpu::encoder::{BindingKind, Program};
use naga::back::{hlsl, msl, pipeline_constants};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

fn for_wgpu() -> impl Iterator<Item = &'static Program> {
    ALL_PROGRAMS
        .iter()
        .copied()
        .filter(|program| !program.bindings.contains(&BindingKind::AccelerationStructure))
}

/// With every feature off, and with every feature on.
fn variants(program: &Program) -> [(naga::Module, ModuleInfo); 2] {
    let module = naga::front::wgsl::parse_str(program.wgsl).unwrap();
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).unwrap();
    [0.0, 1.0].map(|value| {
        let constants = program.constants.iter().map(|&name| (name.to_owned(), value)).collect();
        let (module, info) = pipeline_constants::process_overrides(&module, &info, None, &constants).unwrap();
        (module.into_owned(), info.into_owned())
    })
}

#[test]
fn every_shader_becomes_msl() {
    assert!(for_wgpu().count() > 50);
    let options = msl::Options { lang_version: (2, 4), ..Default::default() };
    for program in for_wgpu() {
        for (module, info) in variants(program) {
            let written = msl::write_string(&module, &info, &options, &Default::default());
            let (_, translated) = written.unwrap_or_else(|error| panic!("{}: {error}", program.name));
            assert!(translated.entry_point_names.iter().all(Result::is_ok), "{}", program.name);
        }
    }
}

#[test]
fn every_shader_becomes_hlsl() {
    for program in for_wgpu() {
        for (module, info) in variants(program) {
            let mut source = String::new();
            let written = hlsl::Writer::new(&mut source, &Default::default(), &Default::default())
                .write(&module, &info, None);
            let translated = written.unwrap_or_else(|error| panic!("{}: {error}", program.name));
            assert!(translated.entry_point_names.iter().all(Result::is_ok), "{}", program.name);
        }
    }
}
