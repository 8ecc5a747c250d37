//! Builds what `benches/compare.py` times, and runs it.

use std::process::Command;

use anyhow::Result;

use crate::python;
use crate::shell::{Run, build_release, cargo, root, target};

/// `--with-bevy` is for this command. Other options go to the script, and override those given here.
pub fn run(options: &[&str]) -> Result<()> {
    let mut compare = Command::new(python::interpreter()?);
    compare.arg(root().join("benches/compare.py"));
    if options.contains(&"--help") {
        println!(
            "`cargo xtask bench` supplies --lampgrid and --out. With --with-bevy it builds and supplies --bevy.\n"
        );
        return compare.arg("--help").run();
    }
    let target = target()?;
    compare.arg("--lampgrid").arg(build_release()?);
    compare.arg("--out").arg(target.join("bench")).arg("--scenes").arg(target.join("towns"));
    if options.contains(&"--with-bevy") {
        let folder = target.join("bevy");
        let mut build =
            cargo(["build", "--release", "--locked", "--manifest-path", "benches/bevy/Cargo.toml"]);
        build.arg("--target-dir").arg(&folder).run()?;
        compare
            .arg("--bevy")
            .arg(folder.join("release/bevy-peer").with_extension(std::env::consts::EXE_EXTENSION));
    }
    compare.args(options.iter().filter(|&&option| option != "--with-bevy")).run()
}
