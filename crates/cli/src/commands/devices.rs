use anyhow::Result;
use lampgrid::{BackendChoice, DeviceInfo};

use crate::args::choices::BACKEND;
use crate::report;

pub fn run() -> Result<()> {
    print_row("backend", "device", "kind", "name")?;
    for backend in [BackendChoice::Vulkan, BackendChoice::Wgpu] {
        let backend_name = BACKEND.name(backend);
        match lampgrid::devices(backend) {
            Ok(devices) if devices.is_empty() => print_row(backend_name, "-", "-", "none was found")?,
            Ok(devices) => {
                for (index, DeviceInfo { name, kind, flaw, .. }) in devices.into_iter().enumerate() {
                    let flaw = flaw.map(|flaw| format!(" (unusable: {flaw})")).unwrap_or_default();
                    print_row(backend_name, &index.to_string(), &kind.to_string(), &(name + &flaw))?;
                }
            }
            Err(error) => print_row(backend_name, "-", "-", &error.to_string())?,
        }
    }
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    print_row(BACKEND.name(BackendChoice::Cpu), "-", "-", &format!("CPU, {threads} threads"))
}

fn print_row(backend: &str, device: &str, kind: &str, name: &str) -> Result<()> {
    report::print(format_args!("{backend:7}  {device:6}  {kind:10}  {name}"))
}
