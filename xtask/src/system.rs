//! What the tests need of the system.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};

use crate::shell::Run;

/// Debian's and Ubuntu's name for each thing, and what it is.
const NEEDS: [(&str, &str); 8] = [
    ("libvulkan1", "the Vulkan loader"),
    ("mesa-vulkan-drivers", "a Vulkan 1.3 driver, such as Mesa's lavapipe"),
    ("vulkan-validationlayers", "the Khronos validation layer"),
    ("xvfb", "Xvfb (Linux only)"),
    ("xdotool", "xdotool (Linux only)"),
    ("libxkbcommon-x11-0", "libxkbcommon-x11 (Linux only)"),
    ("libxcursor1", "libXcursor (Linux only)"),
    ("libxi6", "libXi (Linux only)"),
];

/// Installs what is missing where there is apt. Elsewhere it names what the tests need.
pub fn prepare() -> Result<()> {
    if !Path::new("/usr/bin/apt-get").exists() {
        eprintln!("note: the tests need {}", NEEDS.map(|(_, what)| what).join("; "));
        return Ok(());
    }
    install(&NEEDS.map(|(package, _)| package))
}

/// Installs those of Debian's packages that are missing.
pub fn install(packages: &[&str]) -> Result<()> {
    let missing: Vec<&str> = packages.iter().copied().filter(|package| !is_installed(package)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let installed = apt_get(&["update"])
        .run()
        .and_then(|()| apt_get(&["install", "--yes", "--no-install-recommends"]).args(&missing).run());
    if let Err(error) = installed {
        bail!("{error:#}; run `sudo apt-get install {}`", missing.join(" "));
    }
    Ok(())
}

fn is_installed(package: &str) -> bool {
    let query =
        Command::new("dpkg-query").args(["--show", "--showformat=${db:Status-Status}\n", package]).output();
    query.is_ok_and(|query| query.stdout.split(|&byte| byte == b'\n').any(|status| status == b"installed"))
}

fn apt_get(arguments: &[&str]) -> Command {
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0");
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]).args(arguments);
    command
}
