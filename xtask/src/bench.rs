//! Builds what `benches/compare.py` times, and runs it.

use std::process::Command;

use anyhow::Result;

use crate::shell::{Run, build_release, root, target};
use crate::{bevy, python};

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
        compare.arg("--bevy").arg(bevy::build_benchmark()?);
    }
    compare.args(options.iter().filter(|&&option| option != "--with-bevy")).run()
}
