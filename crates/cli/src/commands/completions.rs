use anyhow::Result;

use clap_complete::Shell;

use crate::report;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(args: &Args, mut program: clap::Command) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "lampgrid", &mut script);
    report::print(String::from_utf8(script)?.trim_end())
}
