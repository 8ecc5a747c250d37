//! The repository's own commands.

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args().skip(1);
    anyhow::ensure!(arguments.next().as_deref() == Some("shaders"), "usage: cargo xtask shaders [--check]");
    let mut cargo = std::process::Command::new(env!("CARGO"));
    let status = cargo.args(["run", "--quiet", "--package", "xtask-shaders", "--"]).args(arguments).status()?;
    anyhow::ensure!(status.success(), "the shaders did not compile");
    Ok(())
}
