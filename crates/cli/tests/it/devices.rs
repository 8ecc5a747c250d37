//! Listing and choosing devices, among copies of lavapipe.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::*;

const RENDER: &str = "render scene.gltf --size 8x8 --samples 1 -o out.png";

fn lavapipe() -> PathBuf {
    let manifests = fs::read_dir("/usr/share/vulkan/icd.d").unwrap().flatten();
    manifests.map(|it| it.path()).find(|path| path.to_string_lossy().contains("lvp_icd")).unwrap()
}

/// Writes a manifest for lavapipe that says, as MoltenVK's does, that the driver lies over another API.
fn portability_driver(desk: &Desk, name: &str) -> PathBuf {
    let mut manifest: Value = serde_json::from_slice(&fs::read(lavapipe()).unwrap()).unwrap();
    manifest["file_format_version"] = "1.0.1".into();
    manifest["ICD"]["is_portability_driver"] = true.into();
    desk.write(name, manifest.to_string());
    desk.path(name)
}

/// Standard output and then standard error, where the loader knows these drivers alone.
#[track_caller]
fn with_drivers(desk: &Desk, drivers: &[PathBuf], status: i32, line: &str) -> String {
    let list = std::env::join_paths(drivers).unwrap();
    let mut command = desk.command(line);
    let output = command.env("VK_DRIVER_FILES", &list).env("VK_ICD_FILENAMES", &list).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{line}: {said}");
    said
}

#[test]
fn a_portability_driver_is_listed_and_can_be_chosen() {
    let desk = Desk::new();
    let drivers = [portability_driver(&desk, "driver.json")];
    let run = |status, line: &str| with_drivers(&desk, &drivers, status, line);
    assert!(run(0, "devices").contains("vulkan   0       software    llvmpipe"));
    for device in ["0", "LLVMpipe"] {
        assert!(run(0, &format!("{RENDER} --device {device}")).contains("(vulkan backend)"));
    }
}

#[test]
fn no_other_device_stands_in_for_one_that_is_absent() {
    let desk = Desk::new();
    for backend in ["auto", "vulkan", "wgpu"] {
        let said = with_drivers(&desk, &[lavapipe()], 1, &format!("{RENDER} --backend {backend} --device 1"));
        assert!(said.contains("there is no device 1, only 0: llvmpipe"), "{said}");
    }
    desk.expect(2, &format!("{RENDER} --backend cpu --device 0"));
}

#[test]
fn auto_says_why_it_takes_the_cpu() {
    let desk = Desk::new();
    for (driver, reason) in [
        (portability_driver(&desk, "driver.json"), "it is software"),
        (desk.path("absent.json"), "no driver is installed"),
    ] {
        let said = with_drivers(&desk, &[driver], 0, RENDER);
        assert!(said.contains(reason) && said.contains("(cpu backend)"), "{said}");
    }
    assert!(
        with_drivers(&desk, &[desk.path("absent.json")], 0, "devices").contains("no driver is installed")
    );
}
