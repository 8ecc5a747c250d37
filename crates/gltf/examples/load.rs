//! Loads glTF files, and prints what each holds and how long loading and posing it take.
//!
//! `cargo run --release -p lampgrid-gltf --example load -- [--subscene=I/N] FILE…`

use std::process::ExitCode;
use std::time::Instant;

use lampgrid_gltf::{GltfError, Loaded, Options};

fn report(path: &str, options: &Options) -> Result<(), GltfError> {
    let start = Instant::now();
    let Loaded { mut scene, mut rig, warnings, .. } = lampgrid_gltf::load(path, options)?;
    let seconds = start.elapsed().as_secs_f64();
    let triangles = scene.triangle_count();
    let lights = scene.lights().len();
    let cameras = rig.camera_count();
    println!("{path}: {triangles} triangles, {lights} lights, {cameras} cameras, loaded in {seconds:.3} s");
    for warning in warnings {
        println!("  warning: {warning}");
    }
    for animation in 0..rig.animation_count() {
        let mut frames = Vec::new();
        for frame in 0..241 {
            let start = Instant::now();
            rig.pose(&mut scene, animation, f64::from(frame) / 60.0)?;
            frames.push(start.elapsed());
        }
        frames.sort();
        println!("  animation {animation}: the median pose takes {:.1?}", frames[frames.len() / 2]);
    }
    Ok(())
}

fn main() -> ExitCode {
    let mut options = Options::default();
    let mut status = ExitCode::SUCCESS;
    for argument in std::env::args().skip(1) {
        let part = argument.strip_prefix("--subscene=").and_then(|part| part.split_once('/'));
        if let Some(part) = part.and_then(|(i, n)| i.parse().ok().zip(n.parse().ok())) {
            options.subscene = Some(part);
        } else if let Err(error) = report(&argument, &options) {
            eprintln!("error: cannot read {argument}: {error}");
            status = ExitCode::FAILURE;
        }
    }
    status
}
